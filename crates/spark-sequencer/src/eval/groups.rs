//! A child that blends in or out is a **group**: all that it drives is worked out at full weight, and the result is
//! blended over what lay under the child. Weighing each of its tracks instead would let those that it hides show through.

use spark_curves::Time;

use super::clocks::Clocks;
use crate::index::InstanceId;
use crate::sequence::{Envelope, Program};

/// What [`walk`] meets.
pub(super) enum Visit<Item> {
    /// A group begins. Remember the value so far.
    Open,
    Item(Item),
    /// The innermost group ends. Blend the value over the one that was remembered, by this weight.
    Close {
        group: InstanceId,
        weight: f32,
    },
}

/// Visits `items`, which are in track order and each of some instance, with the groups that they lie in.
pub(super) fn walk<Item>(
    program: &Program,
    clocks: &Clocks,
    items: impl Iterator<Item = (InstanceId, Item)>,
    mut visit: impl FnMut(Visit<Item>),
) {
    let close = |group: &InstanceId| {
        let weight = envelope_of(program, clocks, *group).map_or(1.0, |(envelope, time)| envelope.weight_at(time));
        Visit::Close { group: *group, weight }
    };
    let mut open: &[InstanceId] = &[];
    for (instance, item) in items {
        let groups = &program.instances[instance].blended;
        let shared = open.iter().zip(groups).take_while(|(open, own)| open == own).count();
        open[shared..].iter().rev().map(close).for_each(&mut visit);
        groups[shared..].iter().for_each(|_| visit(Visit::Open));
        visit(Visit::Item(item));
        open = groups;
    }
    open.iter().rev().map(close).for_each(visit);
}

/// The envelope of each group that an instance lies in, with the time to sample it at.
pub(super) fn envelopes<'a>(
    program: &'a Program,
    clocks: &'a Clocks,
    instance: InstanceId,
) -> impl Iterator<Item = (&'a Envelope, Time)> {
    program.instances[instance].blended.iter().filter_map(|&group| envelope_of(program, clocks, group))
}

/// The product of the weights of the groups that an instance lies in.
pub(super) fn weight(program: &Program, clocks: &Clocks, instance: InstanceId) -> f32 {
    envelopes(program, clocks, instance).map(|(envelope, time)| envelope.weight_at(time)).product()
}

fn envelope_of<'a>(program: &'a Program, clocks: &Clocks, group: InstanceId) -> Option<(&'a Envelope, Time)> {
    let link = program.instances[group].parent.as_ref()?;
    let outer = clocks.of(link.instance);
    let is_weighed = outer.is_present() && !clocks.of(group).is_trimmed_off;
    Some((link.envelope.as_deref().filter(|_| is_weighed)?, outer.time))
}

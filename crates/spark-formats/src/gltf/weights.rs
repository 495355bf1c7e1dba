//! Joining the channels of single morph weights into one curve of all a node's weights.
//!
//! The channels may differ in their times and interpolations. The curve has a key wherever any of them has one, and two
//! where one jumps. It is cubic if any of them is, since a cubic can also follow a line or stand still.

use spark_sequencer::Interp;

use super::samples::{Point, Samples, Side, push_key};
use crate::limits;

/// What gives one weight its value.
#[derive(Clone, Copy)]
enum Source<'a, 'd> {
    Rest(f32),
    Column(&'a Samples<'d>, usize),
}

/// `all` drives every weight that `singles`, each with its index, do not. The others stay at `rest`, or else at 0.
pub(super) fn join<'d>(
    rest: &[f32],
    all: Option<&Samples<'d>>,
    singles: &[(usize, Samples<'d>)],
) -> Option<Samples<'d>> {
    let mut sources: Vec<_> = match all {
        Some(all) => (0..all.width).map(|column| Source::Column(all, column)).collect(),
        None => rest.iter().copied().map(Source::Rest).collect(),
    };
    for (index, samples) in singles {
        sources.resize(sources.len().max(index + 1), Source::Rest(0.0));
        sources[*index] = Source::Column(samples, 0);
    }
    let channels: Vec<_> = all.into_iter().chain(singles.iter().map(|(_, samples)| samples)).collect();
    let is_used = |interp: &Interp| channels.iter().any(|samples| samples.interp == *interp);
    let interp = [Interp::Hermite, Interp::Linear].into_iter().find(is_used).unwrap_or(Interp::Step);
    let mut times: Vec<_> = channels.iter().flat_map(|samples| samples.times.iter().copied()).collect();
    times.sort_unstable();
    times.dedup();

    let (node, width) = (channels.first()?.node, sources.len());
    let values_per_key = if interp == Interp::Hermite { 3 } else { 1 };
    let mut joined = Samples { node, times: Vec::new(), numbers: Vec::new(), interp, width };
    let mut add = |time, before: &[Point], after: &[Point]| {
        node.spend_keys(values_per_key * width.div_ceil(limits::NUMBERS_PER_KEY))?;
        node.need_room(joined.numbers.try_reserve(values_per_key * width))?;
        joined.times.push(time);
        push_key(&mut joined.numbers, interp, before, after);
        Some(())
    };
    for time in times {
        let points = |side| {
            let point = |source: &Source<'_, '_>| match *source {
                Source::Rest(weight) => Point::flat(weight.into()),
                Source::Column(samples, column) => samples.point(time, side, column),
            };
            sources.iter().map(point).collect::<Vec<_>>()
        };
        let before = points(Side::Before);
        let after = points(Side::After);
        let jumps = before.iter().zip(&after).any(|(before, after)| before.value as f32 != after.value as f32);
        if jumps && interp != Interp::Step {
            add(time, &before, &before)?;
        }
        add(time, &before, &after)?;
    }
    Some(joined)
}

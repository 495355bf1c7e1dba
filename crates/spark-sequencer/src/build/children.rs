//! Sequence tracks.

use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Ratio, Time};
use spark_timeline::{Channel, Repeat};

use super::checker::item;
use super::plan::{ChildPlan, Plan, Planner, plan};
use crate::draft::{SequenceClip, SequenceTrack};
use crate::wire::MAX_DEPTH;

impl Planner<'_> {
    pub(super) fn children(&mut self, track: &SequenceTrack) -> Vec<ChildPlan> {
        let mut children: Vec<_> =
            track.clips.iter().enumerate().filter_map(|(index, clip)| self.child(index, clip)).collect();
        children.sort_by_key(|child| child.channel.start());
        children
    }

    fn child(&mut self, index: usize, clip: &SequenceClip) -> Option<ChildPlan> {
        let at = |field| item("clips", index, field);
        let sound = self.checker.time(&at("start"), clip.start)
            & self.checker.time(&at("duration"), clip.duration.unwrap_or_default())
            & self.checker.require(clip.rate != Ratio::ZERO, &at("rate"), "a child's rate cannot be 0")
            & self.checker.require(
                clip.roles.values().all(|role| !role.is_empty()),
                &at("roles"),
                "a role needs a name",
            );

        let address = Arc::as_ptr(&clip.sequence);
        if self.depth < MAX_DEPTH && !self.plans.contains_key(&address) {
            let outside = self.checker.enter(&at("sequence"));
            let (child, _) = plan(&clip.sequence, self.checker, self.plans, self.depth + 1);
            self.checker.leave(outside);
            self.plans.insert(address, Rc::new(child));
        }
        let child = self.plans.get(&address).filter(|child| self.depth + child.height < MAX_DEPTH).cloned();
        self.checker.require(
            child.is_some(),
            &at("sequence"),
            format_args!("child sequences nest at most {MAX_DEPTH} deep"),
        );
        let child = child.filter(|_| sound)?;

        let one_play = clip.duration.unwrap_or_else(|| natural_length(&child, clip.rate));
        let runs_on = clip.duration.is_none()
            && child.duration.is_none()
            && clip.repeat == Repeat::ONCE
            && clip.rate.numerator() > 0;
        let builder = Channel::builder().delay(clip.start).rate(clip.rate).repeat(clip.repeat);
        let channel = if runs_on { builder } else { builder.duration(one_play) }.build();
        let channel = channel.inspect_err(|error| self.checker.report(&at("repeat"), error)).ok()?;
        self.reach(channel.end().unwrap_or(clip.start + one_play));
        Some(ChildPlan { channel, plan: child, renames: clip.roles.clone() })
    }
}

/// Rounded up, so that a cue on the child's last tick is reached.
fn natural_length(child: &Plan, rate: Ratio) -> Time {
    let scaled = u128::from(child.end.ticks().unsigned_abs()) * u128::from(rate.denominator().unsigned_abs());
    Time::from_ticks(scaled.div_ceil(rate.numerator().unsigned_abs().into()).try_into().unwrap_or(i64::MAX))
}

//! Sequence tracks.

use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Ratio, Time};
use spark_timeline::{Channel, Repeat};

use super::checker::{Checker, item};
use super::plan::{ChildPlan, Plan};
use super::planner::Planner;
use crate::draft::{Draft, SequenceClip, SequenceTrack};
use crate::wire::MAX_DEPTH;

impl Planner<'_> {
    /// `plan_child` gives `None` for a child that lies too deep.
    pub(super) fn children(
        &mut self,
        track: &SequenceTrack,
        mut plan_child: impl FnMut(&Arc<Draft>, &mut Checker) -> Option<Rc<Plan>>,
    ) -> Vec<ChildPlan> {
        let mut children = Vec::new();
        for (index, clip) in track.clips.iter().enumerate() {
            let is_valid = self.check_clip(index, clip);
            let outside = self.checker.enter(&item("clips", index, "sequence"));
            let plan = plan_child(&clip.sequence, self.checker);
            self.checker.require(plan.is_some(), &[], format_args!("child sequences nest at most {MAX_DEPTH} deep"));
            self.checker.leave(outside);

            let Some(plan) = plan.filter(|_| is_valid) else { continue };
            if let Some(channel) = self.channel(index, clip, &plan) {
                children.push(ChildPlan { channel, plan, renames: clip.roles.clone() });
            }
        }
        children.sort_by_key(|child| child.channel.start());
        children
    }

    fn check_clip(&mut self, index: usize, clip: &SequenceClip) -> bool {
        let at = |field| item("clips", index, field);
        let has_names = clip.roles.values().all(|role| !role.is_empty());
        let mut is_valid = self.checker.time(&at("start"), clip.start);
        is_valid &= self.checker.time(&at("duration"), clip.duration.unwrap_or_default());
        is_valid &= self.checker.require(clip.rate != Ratio::ZERO, &at("rate"), "a child's rate cannot be 0");
        is_valid &= self.checker.require(has_names, &at("roles"), "a role needs a name");
        is_valid
    }

    fn channel(&mut self, index: usize, clip: &SequenceClip, child: &Plan) -> Option<Channel> {
        let one_play = clip.duration.unwrap_or_else(|| natural_length(child, clip.rate));
        let is_endless = clip.duration.is_none()
            && child.duration.is_none()
            && clip.repeat == Repeat::ONCE
            && clip.rate.numerator() > 0;
        let mut builder = Channel::builder().delay(clip.start).rate(clip.rate).repeat(clip.repeat);
        if !is_endless {
            builder = builder.duration(one_play);
        }
        let report = |error: &_| self.checker.report(&item("clips", index, "repeat"), error);
        let channel = builder.build().inspect_err(report).ok()?;
        self.reach(channel.end().unwrap_or(clip.start + one_play));
        Some(channel)
    }
}

/// Rounded up, so that a cue on the child's last tick is reached.
fn natural_length(child: &Plan, rate: Ratio) -> Time {
    let scaled = u128::from(child.end.ticks().unsigned_abs()) * u128::from(rate.denominator().unsigned_abs());
    let ticks = scaled.div_ceil(rate.numerator().unsigned_abs().into());
    Time::from_ticks(ticks.try_into().unwrap_or(i64::MAX))
}

//! Sequence tracks.

use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Curve, Easing, Extend, Ratio, Time};
use spark_timeline::{Channel, Repeat};

use super::checker::{Checker, item};
use super::plan::{ChildPlan, Plan};
use super::planner::Planner;
use super::shared::Shared;
use super::warp::{MAX_WARP_PIECES, integrate};
use crate::draft::{Draft, SequenceClip, SequenceTrack};
use crate::error::PathStep::{Field, Index};
use crate::sequence::{ClipTime, Envelope, Shift, Warp};
use crate::wire::MAX_DEPTH;

impl Planner<'_> {
    /// `plan_child` gives `None` for a child that lies too deep.
    pub(super) fn children(
        &mut self,
        track: &SequenceTrack,
        mut plan_child: impl FnMut(&Arc<Draft>, &mut Checker, &mut Shared) -> Option<Rc<Plan>>,
    ) -> Vec<ChildPlan> {
        let mut children = Vec::new();
        for (index, clip) in track.clips.iter().enumerate() {
            let is_valid = self.check_clip(index, clip);
            let when = self.condition(&item("clips", index, "when"), &clip.when);
            let outside = self.checker.enter(&item("clips", index, "sequence"));
            let plan = plan_child(&clip.sequence, self.checker, self.shared);
            self.checker.require(plan.is_some(), &[], format_args!("child sequences nest at most {MAX_DEPTH} deep"));
            self.checker.leave(outside);

            let Some(plan) = plan.filter(|_| is_valid) else { continue };
            let outside = self.checker.enter(&[Field("clips"), Index(index)]);
            if let Some(time) = self.clip_time(clip, &plan) {
                let envelope = self.envelope(clip, &time);
                children.push(ChildPlan { when, time, envelope, plan, renames: clip.roles.clone() });
            }
            self.checker.leave(outside);
        }
        children.sort_by_key(|child| child.time.channel.start());
        children
    }

    fn check_clip(&mut self, index: usize, clip: &SequenceClip) -> bool {
        let at = |field| item("clips", index, field);
        let has_names = clip.roles.values().all(|role| !role.is_empty());
        let mut is_valid = self.checker.time(&at("start"), clip.start);
        is_valid &= self.checker.time(&at("duration"), clip.duration.unwrap_or_default());
        for (field, time) in [("offset", clip.offset), ("blendIn", clip.blend_in), ("blendOut", clip.blend_out)] {
            is_valid &= self.checker.time(&at(field), time);
        }
        is_valid &= self.checker.require(clip.rate != Ratio::ZERO, &at("rate"), "a child's rate cannot be 0");
        is_valid &= self.checker.require(has_names, &at("roles"), "a role needs a name");
        is_valid
    }

    fn clip_time(&mut self, clip: &SequenceClip, child: &Plan) -> Option<ClipTime> {
        let warp = if clip.rate_curve.is_empty() { None } else { Some(Arc::new(self.warp(clip)?)) };
        let left = (child.end - clip.offset).max(Time::ZERO);
        let natural = || match &warp {
            Some(warp) => warp.elapsed_until(left).unwrap_or_default(),
            None => time_to_reach_end(left, clip.rate),
        };
        let one_play = clip.duration.unwrap_or_else(natural);
        let is_endless = clip.duration.is_none()
            && child.duration.is_none()
            && clip.repeat == Repeat::ONCE
            && clip.rate.numerator() > 0;
        let mut builder = Channel::builder().delay(clip.start).rate(clip.rate).repeat(clip.repeat);
        if !is_endless {
            builder = builder.duration(one_play);
        }
        let channel = builder.build().inspect_err(|error| self.checker.report(&[Field("repeat")], error)).ok()?;
        self.reach(channel.end().unwrap_or(clip.start + one_play));
        let shift = Shift::of(&channel, clip.offset, child.compiled.length).filter(|_| warp.is_none());
        Some(ClipTime { channel, warp, offset: clip.offset, shift })
    }

    fn warp(&mut self, clip: &SequenceClip) -> Option<Warp> {
        let keys = &clip.rate_curve;
        let holds = keys.before == Extend::Hold && keys.after == Extend::Hold;
        let mut is_valid = self.checker.require(holds, &[Field("rate")], "a rate curve holds outside its keys");
        is_valid &= self.checker.require(
            clip.rate == Ratio::ONE,
            &[Field("rate")],
            "a clip cannot have both a rate and a rate curve",
        );
        is_valid &= self.checker.require(
            clip.repeat == Repeat::ONCE,
            &[Field("repeat")],
            "a clip whose rate is a curve cannot `repeat`",
        );
        let outside = self.checker.enter(&[Field("rate")]);
        is_valid &= self.checker.keys(keys);
        self.checker.leave(outside);
        let curve = Curve::new(keys.clone()).ok().filter(|_| is_valid)?;

        let warp = integrate(&curve, &mut self.shared.warp_pieces_left).ok();
        let too_many = format_args!("the rate curves of a sequence come to at most {MAX_WARP_PIECES} straight pieces");
        self.checker.require(warp.is_some(), &[Field("rate")], too_many);
        warp.filter(|warp| {
            let ends = warp.last_rate != Ratio::ZERO || clip.duration.is_some();
            self.checker.require(ends, &[Field("rate")], "this rate ends at 0, so the clip needs a `duration`")
        })
    }

    fn envelope(&mut self, clip: &SequenceClip, time: &ClipTime) -> Option<Envelope> {
        let SequenceClip { start, blend_in, blend_out, .. } = *clip;
        if blend_in == Time::ZERO && blend_out == Time::ZERO {
            return None;
        }
        let end = time.channel.end();
        self.checker.require(
            blend_out == Time::ZERO || end.is_some(),
            &[Field("blendOut")],
            "`blendOut` needs a clip that ends, and this one is endless",
        );
        let envelope = Envelope { start, end: end.unwrap_or(Time::MAX), blend_in, blend_out, easing: Easing::LINEAR };
        self.reach((start + blend_in).min(envelope.end));
        self.switch_times.extend(envelope.edges());
        Some(envelope)
    }
}

/// Rounded up, so that a cue on the child's last tick is reached.
fn time_to_reach_end(length: Time, rate: Ratio) -> Time {
    let scaled = u128::from(length.ticks().unsigned_abs()) * u128::from(rate.denominator().unsigned_abs());
    let ticks = scaled.div_ceil(rate.numerator().unsigned_abs().into());
    Time::from_ticks(ticks.try_into().unwrap_or(i64::MAX))
}

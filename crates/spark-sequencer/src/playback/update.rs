//! A player's part in the first phase of an update: letting time pass.

use spark_curves::Time;

use super::state::{Lifetime, Playback, WrittenPose};
use crate::cues::Moment;
use crate::mixer::LayerFrame;
use crate::transport::Run;

impl Playback {
    /// Whether an update has nothing to do for it.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        !self.is_active() && self.transport.steps.is_empty() && !self.inputs.has_pending()
    }

    /// Whether its director should drop it, once it has been updated.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        match self.lifetime {
            Lifetime::UntilRemoved => false,
            Lifetime::WhileActive => !self.is_active(),
            Lifetime::Removed => true,
        }
    }

    /// Lets `step` pass, and says what to show.
    #[inline]
    pub(crate) fn advance(&mut self, step: Time) -> LayerFrame {
        let is_entering =
            self.written.is_none() && self.blend.elapsed == Time::ZERO && self.blend.blend_in > Time::ZERO;
        let was_leaving = self.blend.leaving.is_some();

        // The step divides into the part before the player ends or hands over, and the part in which it blends out.
        let until_handover = self.blend.handover.map_or(step, |left| left.min(step));
        let mut before_blend_out = Time::ZERO;
        match self.transport.run {
            Run::Playing => before_blend_out = self.play_for(until_handover),
            Run::Paused => {
                self.transport.show_subtitles();
                self.shown = Some(self.time());
            }
            Run::Stopped | Run::Finished => {}
        }
        if let Some(left) = self.blend.handover.filter(|_| self.transport.run != Run::Paused) {
            before_blend_out = until_handover;
            self.advance_handover(left, step);
        }
        self.blend.advance_blend_out(step - before_blend_out);

        let is_under_way = self.transport.run.is_under_way();
        let pose_at = if is_under_way { Some(self.time()) } else { self.blend.leaving.map(|leaving| leaving.pose_at) };
        let time = pose_at.filter(|_| self.weight > 0.0);
        let effective_weight = self.weight * self.blend.weight();
        self.written = time.map(|time| WrittenPose { time, effective_weight });
        self.pose_dirty = false;
        LayerFrame {
            time,
            weight: self.weight,
            effective_weight,
            jumped: core::mem::take(&mut self.transport.jumped),
            is_entering,
            is_leaving: !is_under_way && (was_leaving || self.blend.leaving.is_some()),
            keeps_fade: self.is_finished() && !self.is_spent(),
        }
    }

    /// Gives the part of `step` that passed before it finished, which is all of it if it did not.
    #[inline]
    fn play_for(&mut self, step: Time) -> Time {
        let played = self.transport.play_for(self.inputs.sequence.program(), step).unwrap_or(step);
        let already_counted = played.min(self.advanced);
        self.advanced -= already_counted;
        self.blend.elapsed += played - already_counted;
        self.moved(Moment::InStep(played));
        played
    }

    /// The end of a crossfade is a stop that blends out.
    fn advance_handover(&mut self, left: Time, step: Time) {
        if left > step {
            self.blend.handover = Some(left - step);
            return;
        }
        self.blend.handover = None;
        if self.transport.run == Run::Playing {
            let time = self.time();
            self.stop_at(Moment::InStep(left));
            self.blend.begin_blend_out(time);
        }
    }
}

//! A player's share of an update.

use spark_curves::Time;

use super::Playback;
use crate::mixer::Showing;
use crate::transport::Run;

impl Playback {
    /// Whether an update has nothing to do for it.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        !self.is_active()
            && self.transport.steps.is_empty()
            && self.directions.partings.is_empty()
            && self.directions.found.is_none()
    }

    /// Whether its director should drop it, now that it has been updated.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.removed || (self.fire_and_forget && !self.is_active())
    }

    /// Lets `step` pass, and says what to show.
    #[inline]
    pub(crate) fn advance(&mut self, step: Time) -> Showing {
        let entering = self.written.is_none() && self.blend.elapsed == Time::ZERO && self.blend.blend_in > Time::ZERO;
        let was_leaving = self.blend.outro.is_some();
        let own = self.blend.handover.map_or(step, |left| left.min(step));
        // How much of the step passed before it ended.
        let mut lived = Time::ZERO;
        match self.transport.run {
            Run::Playing => {
                lived = self.transport.play_for(&self.directions.sequence.0, own).unwrap_or(own);
                let counted = lived.min(self.advanced);
                self.advanced -= counted;
                self.blend.elapsed += lived - counted;
                self.moved();
            }
            Run::Paused => {
                self.transport.show();
                self.shown = Some(self.time());
            }
            Run::Stopped => {}
        }
        if let Some(left) = self.blend.handover.filter(|_| self.transport.run != Run::Paused) {
            lived = own;
            self.blend.handover = (left > step).then_some(left - step);
            if self.blend.handover.is_none() && self.transport.run == Run::Playing {
                self.hand_over();
            }
        }
        self.blend.pass(step - lived);

        let time = if self.transport.run == Run::Stopped {
            self.blend.outro.map(|outro| outro.pose_at)
        } else {
            Some(self.time())
        };
        let (time, share) = (time.filter(|_| self.weight > 0.0), self.weight * self.blend.share());
        (self.written, self.restaged) = (time.map(|time| (time, share)), false);
        Showing {
            time,
            weight: self.weight,
            share,
            jumped: core::mem::take(&mut self.transport.jumped),
            entering,
            leaving: self.transport.run == Run::Stopped && (was_leaving || self.blend.outro.is_some()),
            keeps_fade: self.transport.finished && !self.is_spent(),
        }
    }

    /// The end of a crossfade is a stop that blends out.
    fn hand_over(&mut self) {
        let time = self.time();
        self.stop();
        self.blend.end(time);
    }
}

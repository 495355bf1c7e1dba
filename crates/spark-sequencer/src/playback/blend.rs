//! A player's blends. They are counted in the game's time, so speed and holds do not stall them.

use spark_curves::{Easing, IntoTime, Time};

#[derive(Clone, Debug)]
pub(crate) struct Blend {
    pub(crate) blend_in: Time,
    pub(crate) blend_out: Time,
    pub(crate) easing: Easing,
    /// How much of the blend-in has passed. [`Time::MAX`] shows in full.
    pub(crate) elapsed: Time,
    /// In a crossfade: how long until the other player has taken over.
    pub(crate) handover: Option<Time>,
    pub(crate) leaving: Option<BlendOut>,
}

/// After the end, while the last pose blends out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlendOut {
    pub(crate) pose_at: Time,
    pub(crate) elapsed: Time,
}

impl Blend {
    pub(super) fn new(blend_in: Time, blend_out: Time) -> Self {
        Self { blend_in, blend_out, easing: Easing::LINEAR, elapsed: Time::ZERO, handover: None, leaving: None }
    }

    #[inline]
    fn progress(&self, elapsed: Time, length: Time) -> f32 {
        if elapsed >= length { 1.0 } else { self.easing.apply_between(elapsed, length).clamp(0.0, 1.0) }
    }

    /// From 0 to 1. In a crossfade, the blend-out waits for the handover.
    #[inline]
    pub(super) fn weight(&self) -> f32 {
        let rising = self.progress(self.elapsed, self.blend_in);
        match (self.leaving, self.handover) {
            (Some(leaving), None) => rising * (1.0 - self.progress(leaving.elapsed, self.blend_out)),
            _ => rising,
        }
    }

    /// During a blend-out, it goes on from the weight that the player has.
    pub(super) fn begin_blend_in(&mut self) {
        self.elapsed = if self.leaving.is_some() { self.time_to_reach(self.weight()) } else { Time::ZERO };
        self.cancel();
    }

    /// A time in the blend-in at which its eased progress reaches `weight`. An easing need not rise steadily, but it
    /// goes from 0 to 1, so halving always finds a tick where it crosses.
    fn time_to_reach(&self, weight: f32) -> Time {
        if weight <= 0.0 {
            return Time::ZERO;
        }
        if weight >= 1.0 {
            return self.blend_in;
        }
        let mut below = 0_i64;
        let mut reached = self.blend_in.ticks();
        while reached - below > 1 {
            let middle = below.midpoint(reached);
            if self.progress(Time::from_ticks(middle), self.blend_in) < weight {
                below = middle;
            } else {
                reached = middle;
            }
        }
        Time::from_ticks(reached)
    }

    /// Drops a blend-out and a handover.
    pub(super) fn cancel(&mut self) {
        self.leaving = None;
        self.handover = None;
    }

    pub(super) fn begin_blend_out(&mut self, pose_at: Time) {
        self.leaving = Some(BlendOut { pose_at, elapsed: Time::ZERO });
        self.advance_blend_out(Time::ZERO);
    }

    /// Lets `step` of the blend-out pass, unless a crossfade is still under way.
    #[inline]
    pub(super) fn advance_blend_out(&mut self, step: Time) {
        if let (Some(leaving), None) = (&mut self.leaving, self.handover) {
            leaving.elapsed += step;
            if leaving.elapsed >= self.blend_out {
                self.leaving = None;
            }
        }
    }
}

/// A length of time, in which a negative or non-finite value counts as zero.
#[inline]
pub(crate) fn length_of(time: impl IntoTime) -> Time {
    time.into_time().unwrap_or_default().max(Time::ZERO)
}

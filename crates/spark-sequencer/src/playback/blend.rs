use spark_curves::{Easing, Time};

/// A player's blends. They are counted in the game's time, so speed and holds do not stall them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blend {
    pub(crate) blend_in: Time,
    pub(crate) blend_out: Time,
    pub(crate) easing: Easing,
    /// How much of the blend-in has passed. [`Time::MAX`] shows in full.
    pub(crate) elapsed: Time,
    /// In a crossfade: how long until the other player has taken over.
    pub(crate) handover: Option<Time>,
    pub(crate) outro: Option<Outro>,
}

/// After the end, while the last pose blends out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outro {
    pub(crate) pose_at: Time,
    pub(crate) elapsed: Time,
}

impl Blend {
    pub(super) fn new(blend_in: Time, blend_out: Time) -> Self {
        Self { blend_in, blend_out, easing: Easing::LINEAR, elapsed: Time::ZERO, handover: None, outro: None }
    }

    #[inline]
    fn progress(&self, elapsed: Time, length: Time) -> f32 {
        if elapsed >= length { 1.0 } else { self.easing.apply_between(elapsed, length).clamp(0.0, 1.0) }
    }

    #[inline]
    pub(super) fn share(&self) -> f32 {
        let outro = self.outro.filter(|_| self.handover.is_none());
        self.progress(self.elapsed, self.blend_in)
            * outro.map_or(1.0, |outro| 1.0 - self.progress(outro.elapsed, self.blend_out))
    }

    /// Begins the blend-in, from as far as a blend-out had got.
    pub(super) fn start(&mut self) {
        let share = if self.outro.is_some() { f64::from(self.share()) } else { 0.0 };
        self.elapsed = Time::from_ticks((self.blend_in.ticks() as f64 * share) as i64);
        self.cancel();
    }

    pub(super) fn cancel(&mut self) {
        (self.outro, self.handover) = (None, None);
    }

    pub(super) fn end(&mut self, pose_at: Time) {
        self.outro = Some(Outro { pose_at, elapsed: Time::ZERO });
        self.pass(Time::ZERO);
    }

    /// Lets `step` of the blend-out pass, unless a crossfade is still under way.
    pub(super) fn pass(&mut self, step: Time) {
        if self.handover.is_none() {
            let outro = self.outro.map(|outro| Outro { elapsed: outro.elapsed + step, ..outro });
            self.outro = outro.filter(|outro| outro.elapsed < self.blend_out);
        }
    }
}

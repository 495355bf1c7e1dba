//! Sampling all that a picture needs.

use spark_sequencer::{IntoTime, Pose, Sampler};

/// A sequence at one time, in both spaces.
#[derive(Clone, Debug, Default)]
pub struct PosePair {
    /// Every role that exists, in the world. Its camera, subtitles and fade are those that are drawn.
    pub world: Pose,
    /// What a game would be sent: the driven channels alone, each in its parent's space. A model's nodes take these, so
    /// that the rest of them is left to their clips.
    pub local: Pose,
}

/// Samples [`PosePair`]s.
#[derive(Clone, Debug)]
pub struct PairSampler {
    world: Sampler,
    local: Sampler,
}

impl PairSampler {
    /// `sampler` may have any options but `world_space`.
    pub fn new(sampler: Sampler) -> Self {
        Self { world: sampler.clone().world_space(), local: sampler }
    }

    /// The poses at `time`.
    pub fn sample(&mut self, time: impl IntoTime + Copy) -> PosePair {
        PosePair { world: self.world.sample(time), local: self.local.sample(time) }
    }
}

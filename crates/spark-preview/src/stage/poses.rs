//! Sampling all that a picture needs.

use glam::Affine3A;
use spark_sequencer::{IntoTime, Pose, Sampler, Transform};

/// A sequence at one time, in both spaces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PosePair {
    /// Every role that exists, in the world. Its camera, subtitles and fade are those that are drawn.
    pub world: Pose,
    /// What a game would be sent: the driven channels alone, each in its parent's space. A model's nodes take these, so
    /// that the rest of them is left to their clips.
    pub local: Pose,
}

/// Where one role is drawn, with what clips do to it and to its parents.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// In its parent's space.
    pub local: Transform,
    /// From its own space.
    pub to_world: Affine3A,
    /// From its parent's.
    pub parent_to_world: Affine3A,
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

//! Looking at a sequence with no player: its pose at a time, and the cues between two.

mod pose;
mod sampler;
mod voices;

pub use pose::{Cue, Pose, RolePose, SampledClip, TimedCue};
pub use sampler::Sampler;
pub use voices::SampledVoice;

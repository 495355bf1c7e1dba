//! How time passes, and what all the players of a crowd have in common.

use spark_curves::Time;

use crate::crowd::Pose;
use crate::random::Random;

/// The length of every crowd's animation, which loops.
pub const DURATION: Time = Time::from_secs(10);
/// One frame at 60 Hz.
pub const FRAME: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 60);

/// The order in which a crowd's times are visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// At 60 Hz.
    Forwards,
    /// At 60 Hz, from the end.
    Backwards,
    /// A seek in every frame.
    Random,
    /// Forwards, with a clock for each entity and no two at the same time.
    Staggered,
}

impl Motion {
    /// An entity's time in a frame, counting frames from 1.
    pub fn time(self, frame: i64, entity: usize) -> Time {
        let (passed, lap) = (frame * FRAME.ticks(), DURATION.ticks());
        let somewhere = |seed: u64| (f64::from(Random(seed).within(0.0..1.0)) * lap as f64) as i64;
        Time::from_ticks(match self {
            Self::Forwards => passed % lap,
            Self::Backwards => lap - passed % lap,
            Self::Random => somewhere(frame as u64),
            Self::Staggered => (somewhere(entity as u64) + passed) % lap,
        })
    }
}

/// Something that animates the entities of a world.
pub trait Playing {
    /// Does the part of the next frame's work that is not to be timed.
    fn prepare(&mut self) {}

    /// Writes the next frame.
    fn frame(&mut self);

    /// What the world holds, in the order of the crowd.
    fn poses(&self) -> Vec<Pose>;
}

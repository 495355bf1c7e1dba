//! Entities whose position, rotation and scale are all animated.

use glam::{Quat, Vec3};
use spark_curves::{Easing, Interp, Key, Keys};
use spark_sequencer::{Draft, LoopMode, Sequence, TransformTrack};

use crate::motion::DURATION;
use crate::random::Random;

/// The component that every contender writes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    /// The greatest difference in any number, where a quaternion equals its negation. NaN gives infinity.
    pub fn distance(&self, other: &Self) -> f32 {
        let turned = self.rotation - other.rotation * self.rotation.dot(other.rotation).signum();
        let gaps =
            [(self.position - other.position).extend(0.0), (self.scale - other.scale).extend(0.0), turned.into()];
        gaps.map(|gap| if gap.is_nan() { f32::INFINITY } else { gap.abs().max_element() })
            .into_iter()
            .fold(0.0, f32::max)
    }
}

/// What a crowd's keys are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// 32 linear keys a channel, at irregular times.
    Linear,
    /// Linear keys at 30 frames a second.
    Baked,
    /// As `Linear`, with one of eight easings on every key.
    Eased,
    /// As `Linear`, with Catmull-Rom interpolation.
    Cubic,
}

const EASINGS: [Easing; 8] = [
    Easing::EASE,
    Easing::EASE_IN,
    Easing::EASE_OUT,
    Easing::EASE_IN_OUT,
    Easing::IN_QUAD,
    Easing::OUT_CUBIC,
    Easing::IN_OUT_SINE,
    Easing::OUT_BACK,
];

/// The raw keys of one channel.
#[derive(Clone, Debug)]
pub struct Channel<T> {
    /// In seconds.
    pub times: Vec<f32>,
    /// One for each time.
    pub values: Vec<T>,
    /// One for each time, or none.
    pub easings: Vec<Easing>,
}

impl<T: Copy> Channel<T> {
    fn new(shape: Shape, random: &mut Random, mut value: impl FnMut(&mut Random) -> T) -> Self {
        let times = match shape {
            Shape::Baked => (0..=300).map(|frame| frame as f32 / 30.0).collect(),
            _ => random.times(32, DURATION.as_secs_f32()),
        };
        let eased = times.iter().filter(|_| shape == Shape::Eased);
        let easings = eased.map(|_| EASINGS[random.within(0.0..8.0) as usize].clone()).collect();
        Self { values: times.iter().map(|_| value(random)).collect(), easings, times }
    }

    pub(crate) fn keys<U: From<T>>(&self, interp: Interp) -> Keys<U> {
        let keys = self.times.iter().zip(&self.values).enumerate().map(|(index, (&time, &value))| {
            Key::new(time, U::from(value)).interp(interp).easing(self.easings.get(index).cloned().unwrap_or_default())
        });
        keys.collect()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.times[..]) + size_of_val(&self.values[..])
    }
}

/// One entity's animation.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields explain themselves")]
pub struct Actor {
    pub position: Channel<Vec3>,
    pub rotation: Channel<Quat>,
    pub scale: Channel<Vec3>,
}

impl Actor {
    pub(crate) fn track(&self, role: &str, interp: Interp) -> TransformTrack {
        let track = TransformTrack::new(role).position(self.position.keys::<[f32; 3]>(interp));
        track.quaternion(self.rotation.keys(interp)).scale(self.scale.keys::<[f32; 3]>(interp))
    }
}

/// The animations of many entities, all different.
#[derive(Clone, Debug)]
pub struct Crowd {
    /// What the keys are like.
    pub shape: Shape,
    /// Each plays the role that is named by its index.
    pub actors: Vec<Actor>,
}

impl Crowd {
    /// The same crowd for the same arguments.
    pub fn new(count: usize, shape: Shape, seed: u64) -> Self {
        let random = &mut Random(seed);
        let vector = |random: &mut Random| Vec3::from_array([(); 3].map(|()| random.within(-1.0..1.0)));
        let actors = (0..count).map(|_| {
            let mut heading = Quat::IDENTITY;
            // Baked keys are close together, which lets a slerp take its cheap way out.
            let turn = if shape == Shape::Baked { 0.1 } else { 1.0 };
            Actor {
                position: Channel::new(shape, random, vector),
                rotation: Channel::new(shape, random, |random| {
                    heading = (heading * Quat::from_scaled_axis(vector(random) * turn)).normalize();
                    heading
                }),
                scale: Channel::new(shape, random, |random| Vec3::ONE + vector(random) / 2.0),
            }
        });
        Self { shape, actors: actors.collect() }
    }

    /// The crowd as a looping sequence.
    pub fn sequence(&self, name: &str) -> Sequence {
        let interp = if self.shape == Shape::Cubic { Interp::CatmullRom } else { Interp::Linear };
        let mut draft = Draft::new(name).duration(DURATION).looping(LoopMode::Repeat, 0);
        for (index, actor) in self.actors.iter().enumerate() {
            draft = draft.track("", actor.track(&index.to_string(), interp));
        }
        draft.build().expect("a crowd is a valid draft")
    }

    /// The size of the keys as `f32` times and values.
    pub fn raw_bytes(&self) -> usize {
        self.actors.iter().map(|actor| actor.position.bytes() + actor.rotation.bytes() + actor.scale.bytes()).sum()
    }
}

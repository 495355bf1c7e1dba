//! What games really play: a crowd's keys, put to every other use.
//!
//! Each workload says what it should write, so that nothing wrong is timed. For smooth and Bézier keys that is what a lone
//! `Curve` gives, which checks only the batching: the curves' own tests compare the values with Blender's.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use spark_curves::{Color, Curve, Extend, Handle, Interp, Key, Keys, Time};
use spark_sequencer::{
    AttachTrack, Attachment, Draft, FollowTrack, LoopMode, PropertyTrack, Role, SequenceClip, SequenceTrack, Start,
    TrackLayer, Transform, TransformTrack, VectorKeys,
};

use crate::crowd::{Actor, Channel, Crowd, Pose, Shape};
use crate::motion::{DURATION, Motion};
use crate::played::{Played, Scene};
use crate::stage::Hecs;

/// Each is a change to a crowd of linear keys on position, rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Everyday {
    /// No change.
    Linear,
    /// Smooth keys on all three.
    Smooth,
    /// One entity in a hundred has smooth keys.
    MostlyLinear,
    /// The rotation is keyed as angles.
    Euler,
    /// Nine curves of Bézier keys, as Blender has them.
    Bezier,
    /// The position's keys repeat three times and a third.
    Repeating,
    /// Only the height is keyed, so the rest is read from the game.
    OneAxis,
    /// All but the first look at the first.
    LookAt,
    /// The player is moved and turned.
    Origin,
    /// The player is blended half-way over what the game had.
    HalfWeight,
    /// Chains of five, for a sink that wants world transforms.
    Hierarchy,
    /// One number property, and no transform.
    Number,
    /// One colour property, and no transform.
    Color,
    /// Each entity plays one shared child sequence, a little later than the last.
    Children,
    /// A second track adds to each position.
    Additive,
    /// Every second entity follows the one before it, with damping.
    Follow,
    /// Every second entity is carried by the one before it.
    Attached,
}

const PLACE: Vec3 = Vec3::new(4.0, 0.0, 3.0);
const TURN: Quat = Quat::from_xyzw(0.0, 0.6, 0.0, 0.8);
const CHAIN: usize = 5;
const ODD_ONE: usize = 11;
/// How much faster than the others the repeating keys run.
const REPEAT_RATE: f32 = 1.0 / 0.3;
const DEGREES: f32 = 90.0;
/// In seconds.
const DAMPING: f32 = 0.3;

/// What the game has given an entity, where that shows.
fn games_own(index: usize) -> Pose {
    let position = Vec3::new(1.0 + index as f32 / 1000.0, 2.0, -3.0);
    Pose { position, rotation: TURN, scale: Vec3::splat(1.5) }
}

fn delay(index: usize) -> Time {
    Time::from_ticks(index as i64 * Time::TICKS_PER_SECOND / 20_000)
}

fn vectors(channel: &Channel<Vec3>, interp: Interp) -> Keys<[f32; 3]> {
    channel.keys(interp)
}

fn heights(actor: &Actor) -> Keys<f32> {
    vectors(&actor.position, Interp::Linear).map(|value| value[1])
}

/// With flat handles, of lengths that differ from key to key.
fn bezier(channel: &Channel<Vec3>, axis: usize, size: f32) -> Keys<f32> {
    let key = |(&time, value): (&f32, &Vec3)| {
        let [left, right] = [-0.02 - 0.03 * value.x.abs(), 0.02 + 0.03 * value.y.abs()];
        let value = value[axis] * size;
        Key::new(time, value)
            .interp(Interp::Bezier)
            .handles(Handle::new(time + left, value), Handle::new(time + right, value))
    };
    channel.times.iter().zip(&channel.values).map(key).collect()
}

fn beziers(channel: &Channel<Vec3>, size: f32) -> VectorKeys {
    VectorKeys::axes(bezier(channel, 0, size), bezier(channel, 1, size), bezier(channel, 2, size))
}

fn from_degrees(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// A curve on its own, which shares no code with the batches that a player uses but the formula.
fn alone<T: spark_curves::Animatable>(keys: Keys<T>, time: f32) -> T {
    Curve::new(keys).expect("a channel has valid keys").sample(time)
}

impl Everyday {
    /// Every workload.
    pub const ALL: [Self; 17] = [
        Self::Linear,
        Self::Smooth,
        Self::MostlyLinear,
        Self::Euler,
        Self::Bezier,
        Self::Repeating,
        Self::OneAxis,
        Self::LookAt,
        Self::Origin,
        Self::HalfWeight,
        Self::Hierarchy,
        Self::Number,
        Self::Color,
        Self::Children,
        Self::Additive,
        Self::Follow,
        Self::Attached,
    ];

    /// Plays it into hecs. `crowd` must have linear keys.
    pub fn play(self, crowd: &Crowd) -> Played<Hecs> {
        let count = crowd.actors.len();
        let scene = match self {
            Self::Hierarchy => Hecs::new(count).in_world_space(),
            Self::Number | Self::Color => Hecs::new(count).with_glows(),
            Self::OneAxis | Self::HalfWeight => Hecs::new(count).posed(games_own),
            _ => Hecs::new(count),
        };
        self.play_in(scene, crowd)
    }

    /// The same in any world.
    pub fn play_in<S: Scene>(self, scene: S, crowd: &Crowd) -> Played<S> {
        let sequence = self.draft(crowd).build().expect("a workload is a valid draft");
        Played::started(scene, &sequence, Motion::Forwards, |start: Start| match self {
            Self::Origin => start.origin(Transform::at(PLACE).with_rotation(TURN)),
            Self::HalfWeight => start.weight(0.5),
            _ => start,
        })
    }

    fn draft(self, crowd: &Crowd) -> Draft {
        let mut draft = Draft::new("everyday").duration(DURATION).looping(LoopMode::Repeat, 0);
        let child = std::sync::Arc::new(Draft::new("child").track("", crowd.actors[0].track("0", Interp::Linear)));
        for (index, actor) in crowd.actors.iter().enumerate() {
            let role = &index.to_string();
            let previous = index.wrapping_sub(1).to_string();
            let bare = TransformTrack::new(role);
            let linear = actor.track(role, Interp::Linear);
            let unturned = linear.clone().quaternion(Keys::new());
            let colors = || vectors(&actor.position, Interp::Linear).map(|value| tint(Vec3::from(*value)));
            draft = match self {
                Self::Smooth => draft.track("", actor.track(role, Interp::Smooth)),
                Self::MostlyLinear if index % 100 == ODD_ONE => draft.track("", actor.track(role, Interp::Smooth)),
                Self::Euler => {
                    let angles = vectors(&actor.position, Interp::Linear).map(|value| value.map(|part| part * DEGREES));
                    draft.track("", unturned.rotation(angles))
                }
                Self::Bezier => {
                    let moved = bare.position(beziers(&actor.position, 1.0)).scale(beziers(&actor.scale, 1.0));
                    draft.track("", moved.rotation(beziers(&actor.position, DEGREES)))
                }
                Self::Repeating => {
                    let times = actor.position.times.iter().map(|time| time / REPEAT_RATE).collect();
                    let keys = vectors(&Channel { times, ..actor.position.clone() }, Interp::Linear);
                    draft.track("", linear.position(keys.after(Extend::Repeat)))
                }
                Self::OneAxis => draft.track("", bare.position(VectorKeys::y(heights(actor)))),
                Self::LookAt if index > 0 => draft.track("", unturned.look_at("0")),
                Self::Hierarchy if index % CHAIN > 0 => draft.role(Role::new(role).parent(previous)).track("", linear),
                Self::Number => draft.track("", PropertyTrack::new(role, "glow").keys(heights(actor))),
                Self::Color => draft.track("", PropertyTrack::new(role, "tint").keys(colors())),
                Self::Children => {
                    let clip = SequenceClip::new(delay(index), child.clone()).rename("0", role);
                    draft.track("", SequenceTrack::new().clip(clip))
                }
                Self::Additive => {
                    let added = bare.position(vectors(&actor.scale, Interp::Linear)).layer(TrackLayer::additive());
                    draft.track("", linear).track("", added)
                }
                Self::Follow if index % 2 == 1 => draft.track("", FollowTrack::new(role).of(previous).damping(DAMPING)),
                Self::Attached if index % 2 == 1 => {
                    let span = Attachment::new(0.0, previous).offset(Vec3::Y, Quat::IDENTITY);
                    draft.track("", AttachTrack::new(role).span(span))
                }
                _ => draft.track("", linear),
            };
        }
        draft
    }

    /// What an entity should hold at a time in seconds, after the first second. A property stands in the position.
    ///
    /// `None` for a damped follower, whose filter has tests of its own.
    pub fn expected(self, crowd: &Crowd, index: usize, time: f32) -> Option<Pose> {
        let actor = &crowd.actors[index];
        let linear = |index: usize, time: f32| crowd.actors[index].sample(Shape::Linear, time);
        let own = linear(index, time);
        let games = games_own(index);
        let still = |position: Vec3| Pose { position, ..Pose::default() };
        let matrix = |pose: Pose| Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, pose.position);
        Some(match self {
            Self::Smooth => Pose {
                position: alone(vectors(&actor.position, Interp::Smooth), time).into(),
                rotation: alone(actor.rotation.keys(Interp::Smooth), time),
                scale: alone(vectors(&actor.scale, Interp::Smooth), time).into(),
            },
            Self::MostlyLinear if index % 100 == ODD_ONE => return Self::Smooth.expected(crowd, index, time),
            Self::Euler => Pose { rotation: from_degrees(own.position * DEGREES), ..own },
            Self::Bezier => {
                let at = |channel, size| Vec3::from([0, 1, 2].map(|axis| alone(bezier(channel, axis, size), time)));
                let rotation = from_degrees(at(&actor.position, DEGREES));
                Pose { position: at(&actor.position, 1.0), rotation, scale: at(&actor.scale, 1.0) }
            }
            Self::Repeating => {
                Pose { position: linear(index, time * REPEAT_RATE % DURATION.as_secs_f32()).position, ..own }
            }
            Self::OneAxis => Pose { position: games.position.with_y(own.position.y), ..games },
            Self::Number => still(own.position * Vec3::Y),
            Self::LookAt if index > 0 => {
                let line = (linear(0, time).position - own.position).normalize();
                Pose { rotation: Quat::from_euler(EulerRot::YXZ, (-line.x).atan2(-line.z), line.y.asin(), 0.0), ..own }
            }
            Self::Origin => Pose { position: PLACE + TURN * own.position, rotation: TURN * own.rotation, ..own },
            Self::HalfWeight => Pose {
                position: games.position.midpoint(own.position),
                rotation: games.rotation.slerp(own.rotation, 0.5),
                scale: games.scale.midpoint(own.scale),
            },
            Self::Hierarchy => {
                let chain = || (index - index % CHAIN..=index).map(|link| linear(link, time));
                Pose {
                    position: chain().map(matrix).fold(Affine3A::IDENTITY, |outer, own| outer * own).translation.into(),
                    rotation: chain().map(|link| link.rotation).product(),
                    scale: chain().map(|link| link.scale).product(),
                }
            }
            Self::Color => still(own.position / 2.0 + 0.5),
            Self::Children => linear(0, time - delay(index).as_secs_f32()),
            Self::Additive => Pose { position: own.position + own.scale, ..own },
            Self::Follow if index % 2 == 1 => return None,
            Self::Attached if index % 2 == 1 => {
                let carrier = linear(index - 1, time);
                Pose { rotation: carrier.rotation, ..still(carrier.position + carrier.rotation * Vec3::Y) }
            }
            _ => own,
        })
    }
}

/// The colour whose linear light is a position, brought from -1..1 to 0..1.
fn tint(position: Vec3) -> Color {
    Color::from_linear((position / 2.0 + 0.5).extend(1.0).into())
}

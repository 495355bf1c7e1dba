//! What a game would write by hand, and the least that any runtime must do.

use glam::{Quat, Vec3, Vec4};
use hecs::{Entity, PreparedQuery, World};

use crate::crowd::{Actor, Channel, Crowd, Pose, Shape};
use crate::motion::{Motion, Playing};
use crate::played::Scene;
use crate::stage::Hecs;

impl<T: Copy> Channel<T> {
    /// The key before a time, and the progress to the next.
    #[inline]
    fn find(&self, time: f32) -> (usize, f32) {
        let index = self.times.partition_point(|&key| key <= time).clamp(1, self.times.len() - 1) - 1;
        (index, ((time - self.times[index]) / (self.times[index + 1] - self.times[index])).clamp(0.0, 1.0))
    }

    #[inline]
    fn linear(&self, time: f32, mix: impl Fn(T, T, f32) -> T) -> T {
        let (index, progress) = self.find(time);
        mix(self.values[index], self.values[index + 1], progress)
    }

    fn eased(&self, time: f32, mix: impl Fn(T, T, f32) -> T) -> T {
        let (index, progress) = self.find(time);
        mix(self.values[index], self.values[index + 1], self.easings[index].apply(progress))
    }

    /// Catmull-Rom's slope at a key, per second.
    pub fn tangent(&self, key: usize, widen: impl Fn(T) -> Vec4) -> Vec4 {
        let (before, after) = (key.saturating_sub(1), (key + 1).min(self.times.len() - 1));
        (widen(self.values[after]) - widen(self.values[before])) / (self.times[after] - self.times[before])
    }

    fn cubic(&self, time: f32, widen: impl Fn(T) -> Vec4) -> Vec4 {
        let ((index, u), value) = (self.find(time), |key: usize| widen(self.values[key]));
        let tangent = |key: usize| self.tangent(key, &widen);
        let bulge = (tangent(index) * (1.0 - u) - tangent(index + 1) * u) * (self.times[index + 1] - self.times[index]);
        value(index).lerp(value(index + 1), u * u * (3.0 - 2.0 * u)) + bulge * u * (1.0 - u)
    }
}

impl Actor {
    /// The pose at a time in seconds, by a binary search and glam's interpolation.
    #[inline]
    pub fn sample(&self, shape: Shape, time: f32) -> Pose {
        let vector = |channel: &Channel<Vec3>| match shape {
            Shape::Linear | Shape::Baked => channel.linear(time, Vec3::lerp),
            Shape::Eased => channel.eased(time, Vec3::lerp),
            Shape::Cubic => channel.cubic(time, |value| value.extend(0.0)).truncate(),
        };
        let rotation = match shape {
            Shape::Linear | Shape::Baked => self.rotation.linear(time, Quat::slerp),
            Shape::Eased => self.rotation.eased(time, Quat::slerp),
            Shape::Cubic => Quat::from_vec4(self.rotation.cubic(time, Vec4::from).normalize()),
        };
        Pose { position: vector(&self.position), rotation, scale: vector(&self.scale) }
    }
}

/// For each entity: a binary search in each channel, glam's `lerp` and `slerp`, and `World::get`.
#[expect(missing_debug_implementations, reason = "a hecs world has none")]
pub struct Naive {
    crowd: Crowd,
    motion: Motion,
    frame: i64,
    scene: Hecs,
}

impl Naive {
    /// Plays a crowd whose entities share one clock.
    pub fn new(crowd: &Crowd, motion: Motion) -> Self {
        Self { crowd: crowd.clone(), motion, frame: 0, scene: Hecs::new(crowd.actors.len()) }
    }
}

impl Playing for Naive {
    fn frame(&mut self) {
        self.frame += 1;
        let time = self.motion.time(self.frame, 0).as_secs_f32();
        for (actor, &entity) in self.crowd.actors.iter().zip(&self.scene.entities) {
            if let Ok(mut pose) = self.scene.world.get::<&mut Pose>(entity) {
                *pose = actor.sample(self.crowd.shape, time);
            }
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.scene.poses()
    }
}

/// Animates nothing: it only copies a finished pose to each entity, through a hecs `View`.
#[expect(missing_debug_implementations, reason = "a hecs world has none")]
pub struct CopyFloor {
    source: Vec<(Entity, Pose)>,
    world: World,
    query: PreparedQuery<&'static mut Pose>,
}

impl CopyFloor {
    /// Copies the crowd's first pose.
    pub fn new(crowd: &Crowd) -> Self {
        let Hecs { world, entities, .. } = Hecs::new(crowd.actors.len());
        let poses = crowd.actors.iter().map(|actor| actor.sample(crowd.shape, 0.0));
        Self { source: entities.into_iter().zip(poses).collect(), world, query: PreparedQuery::new() }
    }
}

impl Playing for CopyFloor {
    fn frame(&mut self) {
        let mut view = self.query.view_mut(&mut self.world);
        for (entity, source) in std::hint::black_box(&self.source) {
            if let Some(pose) = view.get_mut(*entity) {
                *pose = *source;
            }
        }
    }

    fn poses(&self) -> Vec<Pose> {
        self.source.iter().filter_map(|(entity, _)| self.world.get::<&Pose>(*entity).ok().map(|pose| *pose)).collect()
    }
}

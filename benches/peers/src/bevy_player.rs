//! bevy_animation, headless and on one thread, with the curves that Bevy's glTF loader makes.
//!
//! Only `animate_targets` is timed. Its clocks are set beforehand, and no schedule runs.

use bevy_animation::gltf_curves::{CubicKeyframeCurve, CubicRotationCurve};
use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex};
use bevy_animation::prelude::AnimatableCurve;
use bevy_animation::{
    AnimatedBy, AnimationClip, AnimationPlayer, AnimationPlugin, AnimationTargetId, animate_targets, animated_field,
};
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets};
use bevy_color::{ColorToComponents, LinearRgba};
use bevy_curve::UnevenSampleAutoCurve;
use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bevy_math::{Quat, Vec3, Vec4};
use bevy_time::TimePlugin;
use bevy_transform::components::Transform;
use spark_benches::{Channel, Crowd, Everyday, Motion, Playing, Pose, Shape};

use crate::glow::{Field, Glow};

pub struct BevyPlayer {
    app: App,
    system: BoxedSystem,
    node: AnimationNodeIndex,
    players: Vec<Entity>,
    targets: Vec<Entity>,
    motion: Motion,
    frame: i64,
}

fn target(index: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([index.to_string()])
}

fn curve<T: Copy, U>(channel: &Channel<T>, convert: impl Fn(T) -> U) -> UnevenSampleAutoCurve<U> {
    let keys = channel.times.iter().zip(&channel.values).map(|(&time, &value)| (time, convert(value)));
    UnevenSampleAutoCurve::new(keys).expect("a channel has several keys")
}

/// Each key's tangent, value and tangent again, as glTF has them.
fn with_tangents<T: Copy>(channel: &Channel<T>, widen: impl Fn(T) -> [f32; 4]) -> Vec<Vec4> {
    let key = |(index, value): (usize, &T)| {
        let tangent = channel.tangent(index, |value| widen(value).into()).to_array();
        [tangent, widen(*value), tangent].map(Vec4::from)
    };
    channel.values.iter().enumerate().flat_map(key).collect()
}

fn cubic_clip(crowd: &Crowd) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for (index, actor) in crowd.actors.iter().enumerate() {
        let [position, scale] = [&actor.position, &actor.scale].map(|channel| {
            let values = with_tangents(channel, |value| value.extend(0.0).into()).into_iter().map(Vec4::truncate);
            CubicKeyframeCurve::new(channel.times.clone(), values).expect("a channel has several keys")
        });
        let rotation =
            CubicRotationCurve::new(actor.rotation.times.clone(), with_tangents(&actor.rotation, Into::into))
                .expect("a channel has several keys");
        let id = target(index);
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::translation), position));
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::rotation), rotation));
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::scale), scale));
    }
    clip
}

fn glow_clip(crowd: &Crowd, workload: Everyday) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for (index, actor) in crowd.actors.iter().enumerate() {
        if workload == Everyday::Number {
            let heights = curve(&actor.position, |value| value.y);
            clip.add_curve_to_target(target(index), AnimatableCurve::new(Field(|glow| &mut glow.number), heights));
        } else {
            let colors =
                curve(&actor.position, |value| LinearRgba::from_f32_array_no_alpha((value / 2.0 + 0.5).into()));
            clip.add_curve_to_target(target(index), AnimatableCurve::new(Field(|glow| &mut glow.linear), colors));
        }
    }
    clip
}

fn clip(crowd: &Crowd) -> AnimationClip {
    if crowd.shape == Shape::Cubic {
        return cubic_clip(crowd);
    }
    let mut clip = AnimationClip::default();
    for (index, actor) in crowd.actors.iter().enumerate() {
        let [position, scale] =
            [&actor.position, &actor.scale].map(|channel| curve(channel, |value| Vec3::from(value.to_array())));
        let (rotation, id) = (curve(&actor.rotation, |value| Quat::from_array(value.to_array())), target(index));
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::translation), position));
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::rotation), rotation));
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::scale), scale));
    }
    clip
}

/// Crowds that bevy_animation plays, looping.
pub struct Animated {
    pub node: AnimationNodeIndex,
    pub players: Vec<Entity>,
    pub targets: Vec<Entity>,
}

impl Animated {
    pub fn spawn(world: &mut World, crowd: &Crowd, players: usize) -> Self {
        Self::with_clip(world, crowd, clip(crowd), players)
    }

    fn with_clip(world: &mut World, crowd: &Crowd, clip: AnimationClip, players: usize) -> Self {
        let (graph, node) = AnimationGraph::from_clip(world.resource_mut::<Assets<AnimationClip>>().add(clip));
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
        let mut player = AnimationPlayer::default();
        player.play(node).repeat();
        let players: Vec<_> = (0..players).map(|_| world.spawn((player.clone(), graph.clone())).id()).collect();
        let parts = players.iter().flat_map(|&player| (0..crowd.actors.len()).map(move |index| (index, player)));
        let targets = parts
            .map(|(index, player)| world.spawn((Transform::IDENTITY, target(index), AnimatedBy(player))).id())
            .collect();
        Self { node, players, targets }
    }
}

impl BevyPlayer {
    /// Each of `players` plays the one clip on a crowd of its own.
    pub fn new(crowd: &Crowd, players: usize, motion: Motion) -> Self {
        Self::with_clip(crowd, clip(crowd), players, motion)
    }

    /// One player of a workload of properties.
    pub fn of_glows(crowd: &Crowd, workload: Everyday) -> Self {
        let mut own = Self::with_clip(crowd, glow_clip(crowd, workload), 1, Motion::Forwards);
        own.targets.iter().for_each(|&entity| _ = own.app.world_mut().entity_mut(entity).insert(Glow::DARK));
        own
    }

    fn with_clip(crowd: &Crowd, clip: AnimationClip, players: usize, motion: Motion) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, AssetPlugin::default(), AnimationPlugin));
        let Animated { node, players, targets } = Animated::with_clip(app.world_mut(), crowd, clip, players);
        // A graph is prepared in the frame after its asset's event.
        (0..3).for_each(|_| app.update());
        let mut system: BoxedSystem = Box::new(IntoSystem::into_system(animate_targets));
        system.initialize(app.world_mut());
        Self { app, system, node, players, targets, motion, frame: 0 }
    }
}

impl Playing for BevyPlayer {
    fn prepare(&mut self) {
        self.frame += 1;
        for (index, &entity) in self.players.iter().enumerate() {
            let mut player = self.app.world_mut().get_mut::<AnimationPlayer>(entity).expect("it was spawned with one");
            player.play(self.node).set_seek_time(self.motion.time(self.frame, index).as_secs_f32());
        }
    }

    fn frame(&mut self) {
        self.system.run((), self.app.world_mut()).expect("the plugin made the system's resources");
    }

    fn poses(&self) -> Vec<Pose> {
        crate::bevy_scene::poses(self.app.world(), &self.targets)
    }
}

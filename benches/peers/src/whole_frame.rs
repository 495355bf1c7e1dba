//! One Bevy app with both animation systems in it, of which one has the work. All of `App::update` is timed, on one thread: time,
//! assets, both plugins, and the propagation of transforms.

use std::time::Duration;

use bevy_animation::{AnimationPlayer, AnimationPlugin};
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use spark_benches::{Crowd, FRAME, Motion, Playing, Pose};
use spark_bevy::{Cutscene, CutscenePlayer, SparkPlugin};

use crate::bevy_player::Animated;

#[derive(Clone, Copy)]
pub enum Animator {
    Spark,
    Bevy,
}

pub struct BevyApp {
    app: App,
    targets: Vec<Entity>,
}

impl BevyApp {
    /// Each of `players` plays on a crowd of its own.
    pub fn new(animator: Animator, crowd: &Crowd, players: usize, motion: Motion) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AssetPlugin::default()));
        app.add_plugins((AnimationPlugin, SparkPlugin));
        let targets = match animator {
            Animator::Spark => spawn_cutscenes(app.world_mut(), crowd, players, motion),
            Animator::Bevy => spawn_animations(app.world_mut(), crowd, players, motion),
        };
        // A graph is prepared in the frame after its asset's event.
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        (0..3).for_each(|_| app.update());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(FRAME.as_secs_f64())));
        Self { app, targets }
    }
}

fn spawn_cutscenes(world: &mut World, crowd: &Crowd, players: usize, motion: Motion) -> Vec<Entity> {
    let sequence = crowd.sequence("crowd");
    let cutscene = world.resource_mut::<Assets<Cutscene>>().add(sequence.clone());
    let mut targets = Vec::new();
    for index in 0..players {
        let mut player = CutscenePlayer::new(cutscene.clone()).with(|start| start.from_time(motion.time(0, index)));
        for role in sequence.roles() {
            let target = world.spawn(Transform::IDENTITY).id();
            player = player.bind(role, target);
            targets.push(target);
        }
        world.spawn(player);
    }
    targets
}

fn spawn_animations(world: &mut World, crowd: &Crowd, players: usize, motion: Motion) -> Vec<Entity> {
    let Animated { node, players, targets } = Animated::spawn(world, crowd, players);
    for (index, entity) in players.into_iter().enumerate() {
        let mut player = world.get_mut::<AnimationPlayer>(entity).expect("it was spawned with one");
        player.play(node).set_seek_time(motion.time(0, index).as_secs_f32());
    }
    targets
}

impl Playing for BevyApp {
    fn frame(&mut self) {
        self.app.update();
    }

    fn poses(&self) -> Vec<Pose> {
        crate::bevy_scene::poses(self.app.world(), &self.targets)
    }
}

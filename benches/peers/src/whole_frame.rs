//! One Bevy app with both animation systems in it, of which one has the work. All of `App::update` is timed, on one thread: time,
//! assets, both plugins, and the propagation of transforms.

use std::time::Duration;

use bevy_animation::graph::AnimationNodeIndex;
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
    /// Bevy's players, with the node that each plays.
    clocks: Vec<(Entity, AnimationNodeIndex)>,
    motion: Motion,
    frame: i64,
}

impl BevyApp {
    /// Each of `players` plays on a crowd of its own.
    pub fn new(animator: Animator, crowd: &Crowd, players: usize, motion: Motion) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, AssetPlugin::default()));
        app.add_plugins((AnimationPlugin, SparkPlugin));
        let (targets, clocks) = match animator {
            Animator::Spark => (spawn_cutscenes(app.world_mut(), crowd, players, motion), Vec::new()),
            Animator::Bevy => {
                let Animated { node, players, targets } = Animated::spawn(app.world_mut(), crowd, players);
                (targets, players.into_iter().map(|player| (player, node)).collect())
            }
        };
        // A graph is prepared in the frame after its asset's event.
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        (0..3).for_each(|_| app.update());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(FRAME.as_secs_f64())));
        Self { app, targets, clocks, motion, frame: 0 }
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

impl Playing for BevyApp {
    /// Bevy adds up its steps in `f32`, and would drift from the expected poses. Each timed frame still takes one step itself.
    fn prepare(&mut self) {
        for (index, &(entity, node)) in self.clocks.iter().enumerate() {
            let mut player = self.app.world_mut().get_mut::<AnimationPlayer>(entity).expect("it was spawned with one");
            player.play(node).set_seek_time(self.motion.time(self.frame, index).as_secs_f32());
        }
        self.frame += 1;
    }

    fn frame(&mut self) {
        self.app.update();
    }

    fn poses(&self) -> Vec<Pose> {
        crate::bevy_scene::poses(self.app.world(), &self.targets)
    }
}

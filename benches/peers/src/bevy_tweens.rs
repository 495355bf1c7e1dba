//! bevy_tweening, with each tween on the entity that it moves, which is its cheapest way. No schedule runs.

use std::time::Duration;

use bevy_app::App;
use bevy_curve::EaseFunction;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_tweening::lens::TransformPositionLens;
use bevy_tweening::{AnimCompletedEvent, CycleCompletedEvent, Tween, TweenAnim, TweeningPlugin};
use spark_benches::{FRAME, Playing, Pose, TWEEN_LENGTH, TWEENED, TWEENS_EACH_FRAME, tween_goal};

pub struct BevyTweens {
    app: App,
    entities: Vec<Entity>,
    begun: usize,
}

impl BevyTweens {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(TweeningPlugin);
        let entities = (0..TWEENED).map(|_| app.world_mut().spawn(Transform::IDENTITY).id()).collect();
        Self { app, entities, begun: 0 }
    }
}

impl Playing for BevyTweens {
    fn prepare(&mut self) {
        self.app.world_mut().resource_mut::<Messages<AnimCompletedEvent>>().clear();
        self.app.world_mut().resource_mut::<Messages<CycleCompletedEvent>>().clear();
    }

    fn frame(&mut self) {
        let world = self.app.world_mut();
        for index in (self.begun..self.begun + TWEENS_EACH_FRAME).map(|number| number % TWEENED) {
            let lens = TransformPositionLens { start: Vec3::ZERO, end: tween_goal(index).into() };
            let tween = Tween::new(EaseFunction::CubicOut, Duration::from_secs_f32(TWEEN_LENGTH), lens);
            world.entity_mut(self.entities[index]).insert(TweenAnim::new(tween));
        }
        self.begun += TWEENS_EACH_FRAME;
        TweenAnim::step_all(world, Duration::from_secs_f64(FRAME.as_secs_f64()));
    }

    fn poses(&self) -> Vec<Pose> {
        crate::bevy_scene::poses(self.app.world(), &self.entities)
    }
}

//! The least game that the tests need.

use hecs::{Component, DynamicBundle, Entity, World};
use spark_hecs_adapter::{Adapter, Name};
use spark_sequencer::{Director, Draft, Transform, TransformTrack};

#[derive(Default)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) director: Director,
    pub(crate) adapter: Adapter,
    pub(crate) notices: Vec<String>,
}

impl Game {
    pub(crate) fn with(adapter: Adapter) -> Self {
        Self { adapter, ..Self::default() }
    }

    pub(crate) fn spawn(&mut self, name: &str, components: impl DynamicBundle) -> Entity {
        let entity = self.world.spawn(components);
        self.world.insert_one(entity, Name::new(name)).unwrap();
        entity
    }

    pub(crate) fn add(&mut self, draft: Draft) {
        self.director.add(draft.build().unwrap());
    }

    pub(crate) fn play(&mut self, draft: Draft) {
        let name = draft.name.clone();
        self.add(draft);
        self.director.start(name).unwrap();
    }

    pub(crate) fn frame(&mut self, seconds: f64) {
        let stage = self.adapter.stage(&mut self.world);
        self.director.update(seconds, &mut stage.on_notice(|_, notice| self.notices.push(notice.kind().to_string())));
        self.adapter.run_triggers(&mut self.world, &mut self.director).unwrap();
    }

    pub(crate) fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        C::clone(&self.world.get::<&C>(entity).unwrap())
    }

    pub(crate) fn position(&self, entity: Entity) -> [f32; 3] {
        self.get::<Transform>(entity).position
    }

    pub(crate) fn put(&mut self, entity: Entity, position: [f32; 3]) {
        self.world.get::<&mut Transform>(entity).unwrap().position = position;
    }
}

/// Along X at one unit a second, for four seconds.
pub(crate) fn slide(role: &str) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, [0.0; 3]), (4.0, [4.0, 0.0, 0.0])])
}

pub(crate) fn sliding(name: &str, roles: impl IntoIterator<Item = impl AsRef<str>>) -> Draft {
    roles.into_iter().fold(Draft::new(name), |draft, role| draft.track("", slide(role.as_ref())))
}

#[track_caller]
pub(crate) fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} is not {expected:?}");
}

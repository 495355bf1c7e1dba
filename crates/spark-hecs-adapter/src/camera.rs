//! The cutscene's camera, kept apart from the game's own.

use hecs::{Component, Entity, World};
use spark_sequencer::__internal::Space;
use spark_sequencer::{Camera, Transform};

use crate::components::{GameCamera, Jumped};
use crate::hierarchy::Hierarchy;

type Gameplay = Box<dyn Fn(&World, &Hierarchy) -> Option<Camera> + Send + Sync>;

pub(crate) struct Cameras {
    gameplay: Gameplay,
    cutscene: Option<Camera>,
    /// Whether the last update went back to the game's camera by a cut.
    cut_back: bool,
    /// Leaving a world is no frame, so its cut lasts through the next update.
    has_left_world: bool,
    /// Whether the view has jumped since the game last asked.
    jumped: Jumped,
}

impl Cameras {
    pub(crate) fn new<C: Component>(
        describe: impl Fn(&C, Transform) -> Option<Camera> + Send + Sync + 'static,
    ) -> Self {
        let gameplay: Gameplay = Box::new(move |world, hierarchy| {
            world.query::<(Entity, &C)>().iter().find_map(|(entity, component)| {
                describe(
                    component,
                    hierarchy.space(world, entity).map_or(Transform::IDENTITY, Space::to_view_transform),
                )
            })
        });
        Self { gameplay, cutscene: None, cut_back: false, has_left_world: false, jumped: Jumped(false) }
    }

    pub(crate) fn ready_made() -> Self {
        Self::new(|own: &GameCamera, placed| {
            let mut camera = Camera::new(placed.position, placed.rotation, own.projection);
            camera.near = Some(own.near);
            camera.far = Some(own.far);
            camera.look_at = own.look_at.unwrap_or(camera.look_at);
            camera.focus = own.focus;
            camera.f_stop = own.f_stop;
            camera.aspect = own.aspect;
            own.active.then_some(camera)
        })
    }

    pub(crate) fn begin_update(&mut self) {
        self.cut_back = self.has_left_world;
        self.has_left_world = false;
    }

    pub(crate) fn leave_world(&mut self) {
        self.has_left_world = true;
        self.jumped.0 = true;
    }

    pub(crate) fn blend_base(&self, world: &World, hierarchy: &Hierarchy) -> Option<Camera> {
        (self.gameplay)(world, hierarchy)
    }

    pub(crate) fn set(&mut self, camera: &Camera) {
        self.cutscene = Some(camera.clone());
        self.jumped.0 |= camera.jump;
    }

    pub(crate) fn release(&mut self, jump: bool) {
        self.cutscene = None;
        self.cut_back = jump;
        self.jumped.0 |= jump;
    }

    pub(crate) fn take_jump(&mut self) -> bool {
        self.jumped.take()
    }

    pub(crate) fn view(&self, world: &World, hierarchy: &Hierarchy) -> Option<Camera> {
        match (self.cutscene.clone(), (self.gameplay)(world, hierarchy)) {
            (Some(mut camera), Some(own)) => {
                camera.near = camera.near.or(own.near);
                camera.far = camera.far.or(own.far);
                Some(camera)
            }
            (None, Some(mut own)) => {
                own.jump |= self.cut_back;
                Some(own)
            }
            (camera, None) => camera,
        }
    }
}

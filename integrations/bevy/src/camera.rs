//! Shows the cutscene's view through the game's own camera.
//!
//! The camera is borrowed for the part of each frame that draws, and given back at the start of the next:
//!
//! ```text
//! First        Update               PostUpdate                          render
//! give back    the game moves it    read it, blend, save it, write it   the cutscene's view
//! ```
//!
//! So the game's controller never sees the cutscene's view, and a blend never feeds on its own output.

use bevy_camera::{
    Camera, CameraProjection, OrthographicProjection, PerspectiveProjection, Projection, ScalingMode, Viewport,
};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemId;
use bevy_math::{Quat, UVec2, Vec2, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::{GlobalTransform, Transform};
use spark_sequencer::{Camera as View, Fit, Projection as ViewProjection};

use crate::convert::overlay;
use crate::hierarchy::{parent_space, world_space};

/// Marks the game's camera as the one that cutscenes blend from, take over, and blend back to. Of several, the first that is
/// active is used.
///
/// The game goes on moving it as ever. Only its `GlobalTransform` shows the cutscene's view to systems before `PostUpdate`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug)]
#[require(Transform, Projection)]
pub struct CutsceneCamera;

/// Beside a [`CutsceneCamera`]: how a shot is fitted into a window of another shape. Without one, the whole shot is seen and
/// more around it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CutsceneFit(pub Fit);

/// Beside a [`CutsceneCamera`]: the point in the world that the game aims it at. A blend then keeps that point in view.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct GameplayLookAt(pub Vec3);

/// A sphere that a camera would move through the world, from what it looks at to where it wants to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The point that it looks at.
    pub from: Vec3,
    /// Where it wants to be.
    pub to: Vec3,
    /// How much room it needs.
    pub radius: f32,
}

/// The game's sphere cast, for cameras that avoid walls. The system gives the fraction of the way at which the sphere first
/// touches something, or `None` if the way is clear.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::{CameraSweep, Sweep};
///
/// fn under_the_ceiling(In(sweep): In<Sweep>) -> Option<f32> {
///     let highest = 3.0 - sweep.radius;
///     (sweep.from.y < highest && highest < sweep.to.y).then(|| (highest - sweep.from.y) / (sweep.to.y - sweep.from.y))
/// }
///
/// fn setup(mut commands: Commands) {
///     let sweep = commands.register_system(under_the_ceiling);
///     commands.insert_resource(CameraSweep(sweep));
/// }
/// ```
#[derive(Resource, Clone, Copy, Debug)]
pub struct CameraSweep(pub SystemId<In<Sweep>, Option<f32>>);

/// The camera as the game left it, while it shows a cutscene.
#[derive(Debug)]
struct GameView {
    transform: Transform,
    projection: Projection,
    viewport: Option<Viewport>,
}

/// `None` between the start of a frame and the pose.
#[derive(Resource, Debug, Default)]
pub(crate) struct Borrowed(Option<(Entity, GameView)>);

pub(crate) fn find_camera(world: &mut World) -> Option<Entity> {
    let first_active = |cameras: Query<(Entity, Option<&Camera>), With<CutsceneCamera>>| {
        cameras.iter().find(|(_, camera)| camera.is_none_or(|camera| camera.is_active)).map(|(entity, _)| entity)
    };
    world.run_system_cached(first_active).ok()?
}

/// The game's own view, which blends start from and return to.
pub(crate) fn gameplay_view(world: &World, camera: Entity) -> Option<View> {
    let place = world_space(world, camera)?.to_view_transform();
    let own = world.get::<Camera>(camera);
    let size = own.and_then(Camera::logical_viewport_size).filter(|size| size.min_element() > 0.0);
    let mut view = View::new(place.position, place.rotation, ViewProjection::default());
    match world.get::<Projection>(camera)? {
        Projection::Perspective(own) => {
            view.projection = ViewProjection::Perspective { fov: own.fov.to_degrees() };
            view.near = Some(own.near);
            view.far = Some(own.far);
        }
        Projection::Orthographic(own) => {
            let mut fitted = own.clone();
            let size = size.unwrap_or(Vec2::ONE);
            fitted.update(size.x, size.y);
            view.projection = ViewProjection::Orthographic { height: fitted.area.height() };
        }
        Projection::Custom(_) => {}
    }
    view.aspect = size.map(|size| size.x / size.y);
    if let Some(GameplayLookAt(point)) = world.get(camera) {
        view.look_at = point.to_array();
    }
    Some(view)
}

pub(crate) fn show_view(world: &mut World, camera: Entity, view: &View) {
    let in_world = Transform::from_translation(view.position.into()).with_rotation(Quat::from_array(view.rotation));
    let local = match parent_space(world, camera) {
        Some(parent) => {
            let parent = overlay(&Transform::IDENTITY, parent.to_transform().into());
            GlobalTransform::from(in_world).reparented_to(&parent.into())
        }
        None => in_world,
    };
    let mut entity = world.entity_mut(camera);
    let (Some(transform), Some(projection)) = (entity.get::<Transform>(), entity.get::<Projection>()) else { return };
    let viewport = entity.get::<Camera>().and_then(|own| own.viewport.clone());
    let saved = GameView { transform: *transform, projection: projection.clone(), viewport };

    let fit = entity.get::<CutsceneFit>().copied().unwrap_or_default().0;
    let window = entity.get::<Camera>().and_then(Camera::physical_viewport_rect).unwrap_or_default();
    let fitted = view.fit(window.size().as_vec2(), fit);
    let [x, y, width, height] = fitted.viewport.map(|edge| edge.round() as u32);
    if let Some(mut own) = entity.get_mut::<Camera>().filter(|_| UVec2::new(width, height) != window.size()) {
        let mut viewport = saved.viewport.clone().unwrap_or_default();
        viewport.physical_position = window.min + UVec2::new(x, y);
        viewport.physical_size = UVec2::new(width, height).max(UVec2::ONE);
        own.viewport = Some(viewport);
    }
    if let Some(mut projection) = entity.get_mut::<Projection>() {
        *projection = projection_for(fitted.projection, view, &saved.projection);
    }
    if let Some(mut transform) = entity.get_mut::<Transform>() {
        *transform = local;
    }
    world.resource_mut::<Borrowed>().0 = Some((camera, saved));
}

/// What the cutscene leaves open is as the game has it.
fn projection_for(wanted: ViewProjection, view: &View, games: &Projection) -> Projection {
    if let Some(height) = wanted.ortho_height() {
        let own =
            if let Projection::Orthographic(own) = games { own.clone() } else { OrthographicProjection::default_3d() };
        return Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::FixedVertical { viewport_height: height },
            scale: 1.0,
            near: view.near.unwrap_or(own.near),
            far: view.far.unwrap_or(own.far),
            ..own
        });
    }
    let own = if let Projection::Perspective(own) = games { own.clone() } else { PerspectiveProjection::default() };
    Projection::Perspective(PerspectiveProjection {
        fov: wanted.fov().map_or(own.fov, f32::to_radians),
        near: view.near.unwrap_or(own.near),
        far: view.far.unwrap_or(own.far),
        ..own
    })
}

pub(crate) fn give_camera_back(
    mut borrowed: ResMut<Borrowed>,
    mut cameras: Query<(&mut Transform, &mut Projection, Option<&mut Camera>)>,
) {
    let Some((entity, saved)) = borrowed.0.take() else { return };
    let Ok((mut transform, mut projection, camera)) = cameras.get_mut(entity) else { return };
    *transform = saved.transform;
    *projection = saved.projection;
    if let Some(mut camera) = camera {
        camera.viewport = saved.viewport;
    }
}

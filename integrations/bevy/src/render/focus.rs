//! Depth of field. As with the rest of the camera, the game's own is given back at the start of each frame.

use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_post_process::dof::DepthOfField;
use spark_sequencer::Camera as View;

/// In metres. A view does not say what its sensor was, and this is the default of Spark's files and of Blender.
const SENSOR_WIDTH: f32 = 0.036;

#[derive(Resource, Default)]
pub(super) enum BorrowedFocus {
    #[default]
    No,
    /// The game's, to give back.
    Replaced(Entity, DepthOfField),
    /// The camera had none. Ours stays between frames, since adding it anew in each would move the entity between tables.
    Added(Entity),
}

fn sensor_height(view: &View) -> f32 {
    SENSOR_WIDTH / view.aspect.unwrap_or(View::DEFAULT_ASPECT)
}

fn games_focus(world: &World, camera: Entity) -> Option<DepthOfField> {
    let is_ours = matches!(world.resource::<BorrowedFocus>(), BorrowedFocus::Added(entity) if *entity == camera);
    world.get::<DepthOfField>(camera).copied().filter(|_| !is_ours)
}

/// The game's view, with its own depth of field.
pub(crate) fn with_games_focus(world: &World, camera: Entity, mut view: View) -> View {
    if let Some(own) = games_focus(world, camera) {
        view.focus = Some(own.focal_distance);
        // At one field of view, blur goes as the sensor's size over the f-stop. This stop blurs as much on our sensor.
        view.f_stop = Some(own.aperture_f_stops * sensor_height(&view) / own.sensor_height);
    }
    view
}

/// `shown` is the camera with its cutscene's view, if it has one in this frame. Its projection has been written.
pub(crate) fn show_focus(world: &mut World, shown: Option<(Entity, &View)>) {
    let wanted = shown.and_then(|(camera, view)| Some((camera, focus_for(world, camera, view)?)));
    if let BorrowedFocus::Added(entity) = *world.resource::<BorrowedFocus>()
        && wanted.is_none_or(|(camera, _)| camera != entity)
    {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            entity.remove::<DepthOfField>();
        }
        *world.resource_mut() = BorrowedFocus::No;
    }
    if let Some((camera, focus)) = wanted {
        let borrowed =
            games_focus(world, camera).map_or(BorrowedFocus::Added(camera), |own| BorrowedFocus::Replaced(camera, own));
        *world.resource_mut() = borrowed;
        world.entity_mut(camera).insert(focus);
    }
}

fn focus_for(world: &World, camera: Entity, view: &View) -> Option<DepthOfField> {
    let games = games_focus(world, camera);
    let (Some(focal_distance), Some(aperture_f_stops)) = (view.focus, view.f_stop) else {
        // The shot is sharp, whatever the game has.
        return games.map(|own| DepthOfField { aperture_f_stops: f32::MAX, ..own });
    };
    let Projection::Perspective(fitted) = world.get::<Projection>(camera)? else { return None };
    // A window of another shape sees more or less of the world through the same lens, as another sensor would.
    let widening = (fitted.fov / 2.0).tan() / (view.projection.fov()?.to_radians() / 2.0).tan();
    let sensor_height = sensor_height(view) * widening;
    Some(DepthOfField { focal_distance, aperture_f_stops, sensor_height, ..games.unwrap_or_default() })
}

pub(super) fn give_focus_back(mut borrowed: ResMut<BorrowedFocus>, mut cameras: Query<&mut DepthOfField>) {
    if let BorrowedFocus::Replaced(camera, own) = *borrowed {
        *borrowed = BorrowedFocus::No;
        if let Ok(mut focus) = cameras.get_mut(camera) {
            *focus = own;
        }
    }
}

//! What needs Bevy's renderer: lights, materials, depth of field, and cuts that do not smear.

mod focus;
mod lights;
mod materials;
mod smear;

use bevy_app::prelude::*;
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
pub(crate) use focus::{show_focus, with_games_focus};

use crate::properties::CutsceneProperties;

pub(crate) fn add_to(app: &mut App) {
    let mut properties = app.world_mut().resource_mut::<CutsceneProperties>();
    lights::add_lenses(&mut properties);
    materials::add_lenses(&mut properties);
    let forget_motion = (smear::forget_camera_motion, smear::forget_mesh_motion);
    app.init_resource::<focus::BorrowedFocus>()
        .add_systems(First, focus::give_focus_back)
        .add_systems(PostUpdate, forget_motion.after(TransformSystems::Propagate).after(CameraUpdateSystems));
}

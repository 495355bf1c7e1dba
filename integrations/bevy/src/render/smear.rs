//! Motion blur and TAA compare each frame with the last. After a jump there is nothing to compare with.

use bevy_anti_alias::taa::TemporalAntiAliasing;
use bevy_camera::Camera;
use bevy_core_pipeline::prepass::PreviousViewData;
use bevy_ecs::prelude::*;
use bevy_math::Mat4;
use bevy_pbr::PreviousGlobalTransform;
use bevy_transform::components::GlobalTransform;

use crate::events::CutsceneJump;

pub(super) fn forget_camera_motion(
    mut jumps: MessageReader<CutsceneJump>,
    mut cameras: Query<(&Camera, &GlobalTransform, Option<&mut PreviousViewData>, Option<&mut TemporalAntiAliasing>)>,
) {
    for jump in jumps.read() {
        let Ok((camera, transform, previous, taa)) = cameras.get_mut(jump.entity) else { continue };
        if let Some(mut previous) = previous {
            let world_from_view = Mat4::from(transform.affine());
            let view_from_world = Mat4::from(transform.affine().inverse());
            let clip_from_view = camera.clip_from_view();
            let view_from_clip = clip_from_view.inverse();
            *previous = PreviousViewData {
                view_from_world,
                clip_from_world: clip_from_view * view_from_world,
                unjittered_clip_from_world: clip_from_view * view_from_world,
                clip_from_view,
                world_from_clip: world_from_view * view_from_clip,
                view_from_clip,
            };
        }
        if let Some(mut taa) = taa {
            taa.reset = true;
        }
    }
}

pub(super) fn forget_mesh_motion(
    mut jumps: MessageReader<CutsceneJump>,
    children: Query<&Children>,
    mut meshes: Query<(&GlobalTransform, &mut PreviousGlobalTransform)>,
) {
    for jump in jumps.read() {
        for entity in std::iter::once(jump.entity).chain(children.iter_descendants(jump.entity)) {
            if let Ok((now, mut previous)) = meshes.get_mut(entity) {
                previous.0 = now.affine();
            }
        }
    }
}

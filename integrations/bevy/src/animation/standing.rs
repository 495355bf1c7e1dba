//! Blends clips with the pose that an actor stood in, for an actor that the game does not animate.

use std::collections::BTreeMap;

use bevy_animation::{AnimationClip, AnimationTargetId};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::hierarchy::subtree;

/// By actor.
#[derive(Resource, Debug, Default)]
pub(super) struct Standing(BTreeMap<Entity, Pose>);

#[derive(Debug, Default)]
struct Pose {
    /// Each bone that a clip has moved, as it was before.
    bones: Vec<(Entity, Transform)>,
    /// The clips' share, in this frame if they play in it, and in the last.
    share: Option<f32>,
    last_share: f32,
}

impl Standing {
    /// Call it in each frame for each clip, before that is sampled.
    pub(super) fn note(
        &mut self,
        world: &World,
        actor: Entity,
        clip: AssetId<AnimationClip>,
        share: f32,
        may_be_new: bool,
    ) {
        let is_new_actor = !self.0.contains_key(&actor);
        let pose = self.0.entry(actor).or_default();
        pose.share = Some(share);
        let Some(clip) = world.resource::<Assets<AnimationClip>>().get(clip).filter(|_| may_be_new || is_new_actor)
        else {
            return;
        };
        for bone in subtree(world, actor) {
            let is_moved = world.get::<AnimationTargetId>(bone).is_some_and(|id| clip.curves_for_target(*id).is_some());
            if is_moved && !pose.bones.iter().any(|(known, _)| *known == bone) {
                pose.bones.extend(world.get::<Transform>(bone).map(|transform| (bone, *transform)));
            }
        }
    }
}

pub(super) fn blend_from_standing(mut standing: ResMut<Standing>, mut transforms: Query<&mut Transform>) {
    standing.0.retain(|_, pose| {
        let share = pose.share.take();
        // Clips that blend out end at no weight, which may fall between two frames. Others leave their last pose.
        let shown = share.unwrap_or(if is_full(pose.last_share) { 1.0 } else { 0.0 });
        pose.last_share = shown;
        for (bone, stood) in pose.bones.iter().filter(|_| !is_full(shown)) {
            if let Ok(mut transform) = transforms.get_mut(*bone) {
                transform.set_if_neq(blend(stood, &transform, shown));
            }
        }
        share.is_some()
    });
}

/// Two clips that cross-fade add up to 1 only within rounding.
fn is_full(share: f32) -> bool {
    share > 0.9999
}

fn blend(from: &Transform, to: &Transform, share: f32) -> Transform {
    if share == 0.0 {
        return *from;
    }
    Transform {
        translation: from.translation.lerp(to.translation, share),
        rotation: from.rotation.slerp(to.rotation, share),
        scale: from.scale.lerp(to.scale, share),
    }
}

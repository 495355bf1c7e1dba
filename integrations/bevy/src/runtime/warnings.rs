//! Says what is wrong in Bevy's terms, and what to do about it.

use bevy_ecs::prelude::*;
use spark_sequencer::{NoticeKind, Playback};

use crate::properties::CutsceneProperties;

/// `None` for a notice that is no fault.
pub(super) fn describe_fault(world: &World, playback: &Playback, notice: &NoticeKind) -> Option<String> {
    Some(match notice {
        NoticeKind::Unbound { .. } => format!("{notice}. Give one that `Name`, or bind it"),
        NoticeKind::Gone { .. } => notice.to_string(),
        NoticeKind::Missing { role, property: None, .. } => format!("the role {role:?} has no `Transform`"),
        NoticeKind::Missing { role, property: Some(path), .. } => {
            match world.resource::<CutsceneProperties>().refusal(path) {
                Some(reason) => format!("the role {role:?} cannot take {path:?}: {reason}"),
                None => notice.to_string(),
            }
        }
        NoticeKind::NoClips { role, .. } if cfg!(feature = "animation") => {
            format!("the role {role:?} cannot play clips: no `AnimationPlayer` animates its entity or a descendant")
        }
        NoticeKind::NoClips { role, .. } => {
            format!("the role {role:?} cannot play clips without the feature `animation`")
        }
        NoticeKind::UnknownClip { role, .. } => format!("{notice}. It has {:?}", clip_names(world, playback, role)),
        NoticeKind::UnknownPrefab { .. } => format!("{notice}. Add it to `CutscenePrefabs`"),
        _ => return None,
    })
}

#[cfg(feature = "animation")]
fn clip_names(world: &World, playback: &Playback, role: &str) -> Vec<String> {
    let entity = playback.entity(role).and_then(crate::convert::bevy_entity);
    entity.map(|entity| crate::clips::clip_names(world, entity)).unwrap_or_default()
}

#[cfg(not(feature = "animation"))]
fn clip_names(_: &World, _: &Playback, _: &str) -> Vec<String> {
    Vec::new()
}

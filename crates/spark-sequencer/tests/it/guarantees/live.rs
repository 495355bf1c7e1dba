//! What the manual calls live in a camera, and which comparisons between two ways to one time therefore leave out.
//! Snapshots, reloads and the guarantees about one run keep it all.

use std::sync::Arc;

use spark_sequencer::*;

use crate::random::{KEYED_ROLES, Show};

/// Takes away collision, and the damping of each follow of a role that the game may have a part in.
pub(super) fn leave_out_live(draft: &mut Draft) {
    for track in &mut draft.tracks {
        match &mut track.kind {
            TrackKind::Camera(camera) => camera.avoid = None,
            TrackKind::Follow(follow) if !follow.of.iter().all(|source| KEYED_ROLES.contains(&&*source.role)) => {
                follow.damping = Time::ZERO;
            }
            TrackKind::Sequence(children) => {
                children.clips.iter_mut().for_each(|clip| leave_out_live(Arc::make_mut(&mut clip.sequence)));
            }
            _ => {}
        }
    }
}

pub(super) fn leave_out_live_in(show: &mut Show) {
    for script in &mut show.scripts {
        leave_out_live(&mut script.original);
        leave_out_live(&mut script.edited);
    }
}

/// Against another player or the gameplay camera, the way round of a blend depends on the frames that it was seen in.
pub(super) fn without_its_turn(mut camera: Camera) -> Camera {
    camera.rotation = Transform::IDENTITY.rotation;
    camera.roll = 0.0;
    camera
}

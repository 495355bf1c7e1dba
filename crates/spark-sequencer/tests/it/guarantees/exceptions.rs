//! The situations in which a guarantee does not hold for staged sequences, and which comparisons leave out.

use spark_sequencer::*;

use super::world::World;
use crate::random::Command;

/// A new origin in mid-play is the game moving things, as the sequence sees it.
///
/// - The game's own roles move in the sequence's space, so what an attachment or an ended look-at has captured of them
///   is not what it would capture now.
/// - A spawned entity is placed when it is made, and only what tracks drive follows the origin. Where the rest of it
///   stands depends on when it was last made, which a load changes, and so do laps that share a spawn.
pub(super) fn moves_what_was_captured(player: &Playback, command: &Command) -> bool {
    let captures = |track: &Track| match &track.kind {
        TrackKind::Attach(_) => true,
        TrackKind::Transform(track) => track.look_at.is_some() && track.layer.end.is_some(),
        _ => false,
    };
    let is_affected = |draft: &Draft| spawns(draft).next().is_some() || draft.tracks.iter().any(captures);
    matches!(command, Command::Origin(_)) && at_any_depth(&player.sequence().draft(), &is_affected)
}

/// A player that has handed a role over may still be blending out on it. After a load it asks the game for that entity
/// by the role's name, and in this game the name is another's.
pub(super) fn writes_to_a_kept_role(player: &Playback) -> bool {
    player.is_finished() && player.is_active() && keeps_a_role(&player.sequence().draft())
}

/// A load flags a jump, which hides any real one in its first update. A camera that a wall had pulled in then eases out,
/// where a cut would have let it go at once.
pub(super) fn may_hold_a_pull(world: &World) -> bool {
    world.has_blocked_a_camera
}

pub(super) fn keeps_a_role(draft: &Draft) -> bool {
    at_any_depth(draft, &|draft| spawns(draft).any(|spawn| spawn.keep))
}

fn spawns(draft: &Draft) -> impl Iterator<Item = &Spawn> {
    draft.roles.iter().flat_map(|role| &role.spawn)
}

pub(super) fn at_any_depth(draft: &Draft, test: &dyn Fn(&Draft) -> bool) -> bool {
    let in_a_child = |track: &Track| match &track.kind {
        TrackKind::Sequence(children) => children.clips.iter().any(|clip| at_any_depth(&clip.sequence, test)),
        _ => false,
    };
    test(draft) || draft.tracks.iter().any(in_a_child)
}

//! Making all that an include brings depend on its `when`.

use crate::json::Node;
use crate::mentions::name_cost;
use crate::places::{Clause, Entry, Part, Place};
use crate::text::quote;

/// Joins `condition`, which is that of `include`, to those of the tracks, holds and `goto`s of `part`.
pub(super) fn gate(Part { draft, places }: &mut Part, condition: String, include: Node<'_>) -> Option<()> {
    let tracks = draft.tracks.iter_mut().map(|track| &mut track.when).zip(&mut places.tracks);
    let markers = draft.markers.iter_mut().zip(&mut places.markers);
    // A marker that is only a name stays one, for whatever leads to it.
    let markers = markers.filter(|(marker, _)| marker.hold || marker.goto.is_some());
    for (when, entry) in tracks.chain(markers.map(|(marker, entry)| (&mut marker.when, entry))) {
        include.spend_keys(name_cost(&condition))?;
        *when = Some(join(&condition, when.take(), entry, &mut places.clauses));
    }
    places.clauses.push(Clause { text: condition, owner: Place::written(include) });

    if let Some((role, when)) = draft.roles.iter().find(|role| role.spawn.is_some()).zip(include.get("when")) {
        let message = format_args!("this include spawns {} whether or not the condition holds", quote(&role.name));
        when.warn(message, "make the file a clip of a \"sequence\" track, and put the \"when\" on that");
    }
    Some(())
}

/// Notes the `own` condition of `entry` among the `clauses`, since its errors can no longer be found by building.
fn join(outer: &str, own: Option<String>, entry: &mut Entry, clauses: &mut Vec<Clause>) -> String {
    let was_joined = std::mem::replace(&mut entry.has_joined_condition, true);
    let Some(own) = own else { return outer.into() };
    let joined = format!("({outer}) and ({own})");
    if !was_joined {
        clauses.push(Clause { text: own, owner: entry.place.clone() });
    }
    joined
}

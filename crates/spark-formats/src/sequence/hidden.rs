//! Warnings about tracks that others hide by accident.

use std::collections::{HashMap, HashSet};

use spark_sequencer::__internal::language_key;
use spark_sequencer::PathStep::Field;
use spark_sequencer::{BlendMode, Track, TrackKind, TrackLayer};

use crate::driven::driven_by;
use crate::json::Node;
use crate::places::Part;
use crate::provenance::Provenance;
use crate::report::Report;
use crate::text::quote;

/// Whether nothing shows through a layer before its first key.
fn covers_from_the_outset(layer: &TrackLayer) -> bool {
    let first_weight = layer.weight.keys.iter().min_by_key(|key| key.time).map_or(1.0, |key| key.value);
    layer.start.is_none() && layer.blend == BlendMode::Override && first_weight >= 1.0
}

/// A curve holds its first value until its first key, so a shifted include does not wait for its turn.
///
/// `starts` has the `start` of each include that is shifted later, by its place in the list.
pub(super) fn warn_of_early_includes(Part { draft, places }: &Part, mut starts: HashMap<usize, Node<'_>>) {
    let mut first_drivers = HashMap::new();
    for (track, entry) in draft.tracks.iter().zip(&places.tracks).filter(|(track, _)| track.enabled) {
        let Provenance::Included { include, .. } = entry.provenance else { break };
        if starts.is_empty() {
            break;
        }
        for driven in driven_by(track) {
            let first = *first_drivers.entry((driven, track.language.as_deref().map(language_key))).or_insert(include);
            if first == include || !track.kind.layer().is_none_or(covers_from_the_outset) {
                continue;
            }
            let Some(start) = starts.remove(&include) else { continue };
            start.warn(
                format_args!("this include drives {driven} before its start too, and so hides an earlier include"),
                "to play files one after another, make them the clips of a \"sequence\" track",
            );
        }
    }
}

/// A shot finds the first camera of its name that plays.
pub(super) fn warn_of_shadowed_cameras(Part { draft, places }: &Part, report: &Report) {
    let mut seen = HashSet::new();
    let is_named_camera =
        |track: &Track| matches!(track.kind, TrackKind::Camera(_)) && track.enabled && !track.name.is_empty();
    for (track, entry) in draft.tracks.iter().zip(&places.tracks).filter(|(track, _)| is_named_camera(track)) {
        if seen.contains(&(&track.name, None)) || !seen.insert((&track.name, track.language.as_deref())) {
            let message = format!("an earlier camera is named {} too, so no shot shows this one", quote(&track.name));
            let help = "give it a name of its own, or play its file as a clip of a \"sequence\" track";
            entry.place.warn(report, &[Field("name")], &message, help);
        }
    }
}

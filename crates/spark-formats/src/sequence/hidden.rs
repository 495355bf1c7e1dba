//! Warnings about tracks that others hide by accident.

use std::collections::{HashMap, HashSet};

use spark_sequencer::PathStep::Field;
use spark_sequencer::{Track, TrackKind, VectorKeys};

use crate::json::Node;
use crate::places::Part;
use crate::provenance::Provenance;
use crate::report::Report;
use crate::text::quote;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Driven<'a> {
    /// A role, its channel, and the axis.
    Transform(&'a str, &'static str, usize),
    Property(&'a str, &'a str),
    Fade,
}

fn driven_by(track: &Track) -> Vec<Driven<'_>> {
    match &track.kind {
        TrackKind::Transform(moved) => {
            let is_turned = !moved.rotation.is_empty() || !moved.quaternion.is_empty() || moved.look_at.is_some();
            let position = if moved.path.is_some() { [true; 3] } else { keyed_axes(&moved.position) };
            let channels = [("position", position), ("rotation", [is_turned; 3]), ("scale", keyed_axes(&moved.scale))];
            let driven = |(channel, keyed): (_, [bool; 3])| {
                (0..3).filter(move |&axis| keyed[axis]).map(move |axis| Driven::Transform(&moved.target, channel, axis))
            };
            channels.into_iter().flat_map(driven).collect()
        }
        TrackKind::Property(set) if !set.keys.is_empty() => vec![Driven::Property(&set.target, &set.property)],
        TrackKind::Fade(fade) if !fade.keys.is_empty() => vec![Driven::Fade],
        _ => Vec::new(),
    }
}

fn keyed_axes(vector: &VectorKeys) -> [bool; 3] {
    match vector {
        VectorKeys::Axes(axes) => axes.each_ref().map(|axis| !axis.is_empty()),
        whole => [!whole.is_empty(); 3],
    }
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
            let first = *first_drivers.entry((driven, track.language.as_deref())).or_insert(include);
            let Some(start) = (first != include).then(|| starts.remove(&include)).flatten() else { continue };
            let value = match driven {
                Driven::Transform(role, channel, _) => format!("the {channel} of {}", quote(role)),
                Driven::Property(role, property) => format!("the {} of {}", quote(property), quote(role)),
                Driven::Fade => "the fade".into(),
            };
            start.warn(
                format_args!("this include drives {value} before its start too, and so hides an earlier include"),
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

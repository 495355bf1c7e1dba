//! The list of the types of track, and picking from it.

use std::sync::LazyLock;

use spark_sequencer::Track;

use super::track_type::TrackType;
use super::{
    attach, audio, camera, children, clip, event, fade, follow, property, shake, shots, span, subtitle, time_scale,
    transform,
};
use crate::json::{Kind, Node, Writer};
use crate::sequence::table::{Reader, Writing};
use crate::text::{choices, did_you_mean, nearest, quote, same_name};

pub(crate) static TRACK_TYPES: LazyLock<Vec<TrackType>> = LazyLock::new(|| {
    vec![
        camera::track(),
        shots::track(),
        transform::track(),
        property::track(),
        clip::track(),
        audio::track(),
        event::track(),
        subtitle::track(),
        fade::track(),
        children::track(),
        attach::track(),
        span::track(),
        time_scale::track(),
        follow::track(),
        shake::track(),
    ]
});

impl TrackType {
    /// Every one, in the order of the schema.
    pub fn all() -> &'static [Self] {
        &TRACK_TYPES
    }

    /// The one with this `type`, whatever its case and its use of `-` and `_`.
    pub fn named(name: &str) -> Option<&'static Self> {
        TRACK_TYPES.iter().find(|track_type| same_name(track_type.name, name.trim()))
    }
}

fn type_names() -> Vec<&'static str> {
    TRACK_TYPES.iter().map(|track_type| track_type.name).collect()
}

pub(crate) fn read_track(reader: &Reader<'_>, node: Node<'_>) -> Option<Track> {
    let name = type_field(node)?;
    let track_type = TrackType::named(&name.text()?).or_else(|| name.unknown("track type", type_names()))?;
    track_type.read(reader, node)
}

pub(crate) fn write_track(writing: Writing, out: &mut Writer, track: &Track) {
    let name = track.kind.type_name();
    out.object(|out| match TrackType::named(name) {
        Some(track_type) => track_type.write(writing, out, track),
        // A kind that is newer than this crate makes a file that refuses to load, rather than an empty track.
        None => out.field("type").text(name),
    });
}

fn type_field(track: Node<'_>) -> Option<Node<'_>> {
    if track.kind() != Kind::Object {
        return track.expected("a track in `{ }`");
    }
    if let Some(field) = track.get("type") {
        return Some(field);
    }
    let mut names = track.members().filter_map(|(node, _)| Some((node, node.as_text()?)));
    match names.find(|(_, name)| name != "type" && (name == "kind" || nearest(name, ["type"]).is_some())) {
        Some((node, name)) => {
            node.error(format_args!("unknown field {} in a track", quote(&name)), Some(did_you_mean("type")))
        }
        None => track.error("a track needs the field \"type\"", choices("", &type_names())),
    }
    None
}

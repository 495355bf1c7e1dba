//! Follow tracks.

use std::sync::LazyLock;

use spark_sequencer::{FollowSource, FollowTrack};

use super::track_type::{TrackType, content};
use crate::json::{Kind, Node, Writer};
use crate::sequence::codecs::{NUMBER, ROLE_NAME, TIME, VECTOR};
use crate::sequence::table::{Codec, Input, Reader, Rows, Table, Writing, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(FollowTrack::new(""));
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that follows.").starts_as(r#""follower""#);
    let about = "The roles whose weighted mean it follows: names, or roles with options.";
    rows.required("of", "Follows", field!(of), SOURCES, about);
    let about = "How long it takes to come to rest after they have. At most 4 seconds. Default {default}, no lag.";
    rows.defaulted("damping", "Damping", field!(damping), TIME, about);
    TrackType::new("a follow track", "one role trails others", rows, content!(Follow))
}

pub(crate) static SOURCE: LazyLock<Table<FollowSource>> = LazyLock::new(|| {
    let mut rows = Rows::new(FollowSource::new(""));
    rows.required("role", "Role", field!(role), ROLE_NAME, "The role that is followed.");
    rows.defaulted("offset", "Offset", field!(offset), VECTOR, "The point that is followed, in that role's space.");
    rows.defaulted("weight", "Weight", field!(weight), NUMBER, "Its share of the mean. Default {default}.");
    rows.into_table("followSource", "a followed role")
});

const SOURCES: Codec<Vec<FollowSource>> = Codec {
    holds: "[source]",
    input: Input::Roles(|| &SOURCE.description.form),
    read: |reader, node| match node.kind() {
        Kind::List => Some(node.list(|source| read_source(reader, source))),
        _ => node.expected("a list of roles, such as [\"hero\"]"),
    },
    write: |writing, out, sources| {
        out.row_list(|out| sources.iter().for_each(|source| write_source(writing, out, source)));
    },
};

fn read_source(reader: &Reader<'_>, node: Node<'_>) -> Option<FollowSource> {
    match node.kind() {
        Kind::Text => node.string().map(FollowSource::new),
        Kind::Object => SOURCE.read(reader, node),
        _ => node.expected("a role's name, or an object such as { \"role\": \"hero\", \"weight\": 2 }"),
    }
}

fn write_source(writing: Writing, out: &mut Writer, source: &FollowSource) {
    if *source == FollowSource::new(&source.role) {
        out.text(&source.role);
    } else {
        out.row_object(|out| SOURCE.write(writing, out, source));
    }
}

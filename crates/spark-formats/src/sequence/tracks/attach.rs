//! Attach tracks.

use std::sync::LazyLock;

use spark_sequencer::{AfterAttach, AttachOffset, AttachTrack, Attachment, Time, Transform};

use super::track_type::{TrackType, content};
use crate::json::{Fields, Kind, Node, Writer};
use crate::sequence::codecs::{INSTANT, QUATERNION, ROLE_NAME, TIME, UNKNOWN, VECTOR, worded};
use crate::sequence::table::{Codec, Input, Mark, Reader, Rows, Table, Writing, field};

const AFTERMATHS: &[(&str, AfterAttach)] = &[("stay", AfterAttach::Stay), ("return", AfterAttach::Return)];
pub(crate) const THEN: Codec<AfterAttach> = worded!(AFTERMATHS, "afterAttach", "ending");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(AttachTrack::new(""));
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that is carried.").starts_as(r#""prop""#);
    rows.list("spans", field!(spans), &ATTACHMENT, "Who carries it, and when. The one that starts latest wins.");
    TrackType::new("an attach track", "one role carries another", rows, content!(Attach))
}

pub(crate) static ATTACHMENT: LazyLock<Table<Attachment>> = LazyLock::new(|| {
    let mut rows = Rows::new(Attachment::new(Time::ZERO, ""));
    rows.required("start", "Start", field!(start), INSTANT, "When it is taken up.").marked(Mark::Start);
    rows.optional("end", "End", field!(end), INSTANT, "When it is let go. Default: never.")
        .starts_as("2")
        .marked(Mark::End);
    rows.required("to", "Carried by", field!(to), ROLE_NAME, "The role that carries it.")
        .starts_as(r#""actor""#)
        .marked(Mark::Caption);
    let about = "Where it sits on its carrier, or \"keep\" for wherever it is at the start. Default: right on it.";
    rows.defaulted("offset", "Keep offset", field!(offset), OFFSET, about)
        .starts_as(r#""keep""#)
        .shown("Offset", Input::Group(|| &FIXED_OFFSET.description.form))
        .starts_as("{}");
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, "How long it takes to get there.");
    let about = "Whether it stays where it is let go, or returns to its tracks. Default {default}.";
    rows.defaulted("then", "Afterwards", field!(then), THEN, about);
    rows.finish_with(|_, fields, attachment| warn_if_never_let_go(fields, attachment));
    rows.into_table("attachment", "an attachment")
});

/// It has no scale, which plays no part in attaching.
pub(crate) static FIXED_OFFSET: LazyLock<Table<Transform>> = LazyLock::new(|| {
    let mut rows = Rows::new(Transform::IDENTITY);
    rows.defaulted("position", "Position", field!(position), VECTOR, "From the carrier's position, in its axes.");
    rows.defaulted("quaternion", "Quaternion", field!(rotation), QUATERNION, "After the carrier's rotation.");
    rows.into_table("fixedOffset", "an offset")
});

/// It is edited as the word, so its row needs a second line for the object.
const OFFSET: Codec<AttachOffset> = Codec {
    holds: "attachOffset",
    input: Input::Choice(|| vec!["keep".into()]),
    read: read_offset,
    write: write_offset,
};

fn read_offset(reader: &Reader<'_>, node: Node<'_>) -> Option<AttachOffset> {
    match node.kind() {
        Kind::Text => node.choice("offset", &[("keep", AttachOffset::Keep)]),
        Kind::Object => {
            let fixed = FIXED_OFFSET.read(reader, node)?;
            Some(AttachOffset::fixed(fixed.position, fixed.rotation))
        }
        _ => node.expected("\"keep\", or an offset such as { \"position\": [0, 1, 0] }"),
    }
}

fn write_offset(writing: Writing, out: &mut Writer, offset: &AttachOffset) {
    match *offset {
        AttachOffset::Keep => out.text("keep"),
        AttachOffset::Fixed { position, quaternion, .. } => {
            let fixed = Transform::new(position, quaternion, Transform::IDENTITY.scale);
            out.row_object(|out| FIXED_OFFSET.write(writing, out, &fixed));
        }
        _ => out.text(UNKNOWN),
    }
}

fn warn_if_never_let_go(fields: &Fields<'_>, attachment: &Attachment) {
    let is_idle = attachment.then == AfterAttach::Return && fields.get("end").is_none();
    if let Some(then) = fields.get("then").filter(|_| is_idle) {
        then.warn("this has no effect, as the role is never let go", "give the attachment an \"end\"");
    }
}

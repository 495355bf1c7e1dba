//! Sequence tracks, which play children.

use std::sync::LazyLock;

use spark_sequencer::{Draft, Repeat, SequenceClip, SequenceTrack, Time};

use super::track_type::{TrackType, content};
use crate::gltf::Animation;
use crate::json::{Fields, Kind};
use crate::places::Child;
use crate::sequence::codecs::{RATIO, TIME, is_endless, write_ratio};
use crate::sequence::renames::read_renames;
use crate::sequence::table::{Codec, Input, Mark, Reader, Rows, Table, field};
use crate::{limits, values};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(SequenceTrack::new());
    // A child takes more than a line.
    rows.list("clips", field!(clips), &SEQUENCE_CLIP, "Child sequences. They may overlap.").write_with(
        |writing, out, track| {
            out.list(&track.clips, |out, clip| out.object(|out| SEQUENCE_CLIP.write(writing, out, clip)));
        },
    );
    TrackType::new("a sequence track", "plays other sequences", rows, content!(Sequence))
}

pub(crate) static SEQUENCE_CLIP: LazyLock<Table<SequenceClip>> = LazyLock::new(|| {
    let mut rows = Rows::new(SequenceClip::new(Time::ZERO, Draft::new("")));
    rows.defaulted("start", "Start", field!(start), TIME, "When it begins. Default {default}.")
        .always_written()
        .marked(Mark::Start);
    rows.irregular("sequence", "child", "A file of any kind, relative to this one, or a sequence written here.")
        .required()
        .read_with(read_child)
        .write_with(|writing, out, clip| (writing.write_sequence)(out, &clip.sequence, Some(writing.fps)))
        .written_last()
        .shown("File", Input::File)
        .starts_as(r#"{ "duration": 2, "tracks": [] }"#)
        .marked(Mark::Caption);
    animation_row(&mut rows);
    let about = "How fast it runs. Default {default}; a negative rate plays it backwards.";
    rows.defaulted("rate", "Rate", field!(rate), RATIO, about);
    let about = "The length of one play in this sequence's time. Default: the child's, over the rate.";
    rows.optional("duration", "Duration", field!(duration), TIME, about).starts_as("2").marked(Mark::Length);
    let about = "How many times it plays, or \"endless\". Default {default}.";
    rows.defaulted("repeat", "Repeat", field!(repeat), REPEAT, about);
    rows.irregular("roles", "renames", "From the child's name for a role to the name that it has here.")
        .written_if(|_, clip| !clip.roles.is_empty())
        .write_with(|_, out, clip| {
            out.row_object(|out| clip.roles.iter().for_each(|(from, to)| out.field(from).text(to)))
        })
        .shown("Renames", Input::Raw)
        .starts_as("{}");
    rows.into_table("sequenceClip", "a sequence clip")
});

/// Whoever opens the file reads this field.
pub(crate) fn animation_row<T: Clone + 'static>(rows: &mut Rows<T>) {
    let about = "Which animation of a glTF file, by name or index. Default: all together.";
    rows.irregular("animation", "animation", about).shown("Animation", Input::Word);
}

const REPEAT: Codec<Repeat> = Codec {
    holds: "repeat",
    input: Input::Word,
    read: |_, node| if is_endless(node) { Some(Repeat::Endless) } else { values::ratio(node).map(Repeat::Times) },
    write: |_, out, repeat| match repeat {
        Repeat::Times(times) => write_ratio(out, *times),
        _ => out.text("endless"),
    },
};

/// Reads `sequence` with its `animation`, and `roles`, which are checked against the child's.
fn read_child(reader: &Reader<'_>, fields: &Fields<'_>, clip: &mut SequenceClip) -> Option<()> {
    let child = open_child(reader, fields);
    fields.set(&mut clip.roles, "roles", |roles| {
        let cast = child.as_ref().and_then(|child| reader.casts.borrow_mut().of_child(&child.draft, roles));
        read_renames(roles, cast.as_deref())
    });
    let child = child?;
    clip.sequence = child.draft;
    // No other field can lose the clip, so there is one of these for each clip of the track.
    reader.child_places.borrow_mut().push(child.places);
    Some(())
}

fn open_child(reader: &Reader<'_>, fields: &Fields<'_>) -> Option<Child> {
    let sequence = fields.get("sequence")?;
    sequence.spend_keys(limits::KEYS_PER_TRACK)?;
    match (sequence.kind(), fields.get("animation")) {
        (Kind::Text, None) => reader.files.open_shared(reader.request(sequence, None)),
        (Kind::Text, Some(pick)) => reader.files.open_shared(reader.request(sequence, Some(&Animation::read(pick)?))),
        (Kind::Object, None) => {
            let inner = Reader { depth: reader.depth + 1, ..*reader };
            (reader.read_sequence)(inner, sequence, "").map(Child::from)
        }
        (Kind::Object, Some(pick)) => pick.fail("only a glTF file has animations to pick from"),
        _ => sequence.expected("a file's name, or a sequence in `{ }`"),
    }
}

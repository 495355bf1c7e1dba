//! Sequence tracks, which play children.

use std::sync::LazyLock;

use spark_sequencer::{Draft, Keys, Ratio, Repeat, SequenceClip, SequenceTrack, Time};

use super::track_type::{TrackType, content};
use crate::gltf::Selection;
use crate::json::{Fields, Kind, Writer};
use crate::placement::Placement;
use crate::places::Child;
use crate::sequence::codecs::{INSTANT, RATIO, TIME, is_endless, write_ratio};
use crate::sequence::curves::{NUMBER_CURVE, is_key_list, write_keyed_curve};
use crate::sequence::renames::read_renames;
use crate::sequence::table::{Codec, Input, Mark, Reader, Rows, Table, Writing, field};
use crate::sequence::variables::when_row;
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
    rows.defaulted("start", "Start", field!(start), INSTANT, "When it begins. Default {default}.")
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
    selection_rows(&mut rows);
    let about = "Where in the child each play begins, as a seek would. At a negative rate it ends there.";
    rows.defaulted("offset", "Offset", field!(offset), TIME, about);
    let about =
        "How fast it runs: a ratio, or keys timed from its start. Default 1; a negative ratio plays it backwards.";
    rows.irregular("rate", "rate", about)
        .read_with(read_rate)
        .written_if(|_, clip| clip.rate != Ratio::ONE || clip.rate_curve != Keys::new())
        .write_with(write_rate)
        .shown("Rate", RATIO.input)
        .defaults_to("1")
        .shown("Rate curve", NUMBER_CURVE.input)
        .starts_as(r#"[{ "time": 0, "value": 1 }]"#);
    let about = "The length of one play in this sequence's time. Default: until the child's end.";
    rows.optional("duration", "Duration", field!(duration), TIME, about).starts_as("2").marked(Mark::Length);
    let about = "How many times it plays, or \"endless\". Default {default}.";
    rows.defaulted("repeat", "Repeat", field!(repeat), REPEAT, about);
    let about = "How long the weight of its transforms, properties and camera takes to rise from 0.";
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, about);
    let about = "How long that weight takes to fall to 0 at the end of its last play.";
    rows.defaulted("blendOut", "Blend out", field!(blend_out), TIME, about);
    rows.irregular("roles", "renames", "From the child's name for a role to the name that it has here.")
        .written_if(|_, clip| !clip.roles.is_empty())
        .write_with(|_, out, clip| {
            out.row_object(|out| clip.roles.iter().for_each(|(from, to)| out.field(from).text(to)))
        })
        .shown("Renames", Input::Raw)
        .starts_as("{}");
    when_row(&mut rows, field!(when), "It plays");
    rows.into_table("sequenceClip", "a sequence clip")
});

/// Whoever opens the file reads these fields.
pub(crate) fn selection_rows<T: Clone + 'static>(rows: &mut Rows<T>) {
    let about = "Which animations of a glTF file play: a name or an index, or a list of them. Default: all. Of two that \
        drive one value, only the first plays.";
    rows.irregular("animation", "animation", about).shown("Animation", Input::Raw);
    let about = "The one scene of a glTF file to read, by name or index. Default: all.";
    rows.irregular("scene", "nameOrIndex", about).shown("Scene", Input::Word);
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

fn read_rate(reader: &Reader<'_>, fields: &Fields<'_>, clip: &mut SequenceClip) -> Option<()> {
    if fields.get("rate").is_some_and(|rate| rate.kind() == Kind::Object || is_key_list(rate)) {
        fields.set(&mut clip.rate_curve, "rate", |curve| (NUMBER_CURVE.read)(&reader.within_item(), curve));
    } else {
        fields.set(&mut clip.rate, "rate", values::ratio);
    }
    Some(())
}

/// A curve is never written as a constant, which would read back as a ratio.
fn write_rate(writing: Writing, out: &mut Writer, clip: &SequenceClip) {
    if clip.rate != Ratio::ONE {
        write_ratio(out, clip.rate);
        if clip.rate_curve.is_empty() {
            return;
        }
        // A clip with both does not build. The field is written twice, so that the file does not load either.
        out.field("rate");
    }
    write_keyed_curve(writing, out, &clip.rate_curve, |out, rate| out.number(*rate));
}

/// Reads `sequence` with its `animation` and `scene`, and `roles`, which are checked against the child's.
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
    let selection = Selection::read(fields)?;
    let placement = Placement::default();
    match (sequence.kind(), selection.first_picks().next()) {
        (Kind::Text, _) => reader.files.open_shared(reader.request(sequence, &selection, &placement)),
        (Kind::Object, None) => {
            let inner = Reader { depth: reader.depth + 1, placement: &placement, ..*reader };
            (reader.read_sequence)(inner, sequence, "").map(Child::from)
        }
        (Kind::Object, Some((things, pick))) => {
            pick.written.unwrap_or(sequence).fail(format_args!("only a glTF file has {things} to pick from"))
        }
        _ => sequence.expected("a file's name, or a sequence in `{ }`"),
    }
}

//! The top level of a sequence: its settings and includes.

use std::sync::LazyLock;

use spark_sequencer::{Draft, FrameRate, Length, LoopMode};

use super::codecs::{ASPECT, FLAG, INSTANT, TEXT, TIME, count, is_endless, named, write_time};
use super::markers::MARKER;
use super::preview::PREVIEW;
use super::roles::ROLE;
use super::table::{Codec, Input, Rows, Table, Writing, field};
use super::tracks::children::selection_rows;
use super::tracks::write_track;
use super::variables::{CONDITION, VARIABLES, about_when};
use crate::json::{Fields, Kind, Node, Writer};
use crate::values;

pub(super) const VERSION: u32 = 1;

/// `read.rs` reads `version` and `fps`, which decide how the rest is read, the lists, whose items need places,
/// and `duration`, which may be relative to a marker.
pub(super) static SEQUENCE: LazyLock<Table<Draft>> = LazyLock::new(|| {
    let mut rows = Rows::new(Draft::new(""));
    rows.irregular("$schema", "text", "Where editors find this schema.").read_with(|_, fields, _| {
        fields.read("$schema", Node::text);
        Some(())
    });
    rows.irregular("version", "version", &format!("The format's version. Default {VERSION}."))
        .written_if(|writing, _| writing.parent_fps.is_none())
        .write_with(|_, out, _| out.raw(VERSION));
    rows.defaulted(
        "name",
        "Name",
        field!(name),
        TEXT,
        "What the game and the console call it. Default: the file's stem.",
    )
    .written_if(|writing, draft| writing.parent_fps.is_none() || !draft.name.is_empty());
    let about = "The rate of times given in frames or timecode. Default {default}, or an inline child's parent's.";
    rows.defaulted("fps", "Frame rate", field!(fps), FRAME_RATE, about)
        .read_with(|reader, _, draft| {
            draft.fps = reader.fps;
            Some(())
        })
        .written_if(|writing, draft| draft.fps != writing.parent_fps.unwrap_or_default());
    let about = "How long it lasts. Default: until the last key, cue or marker.";
    rows.defaulted("duration", "Duration", field!(duration), LENGTH, about)
        .starts_as("10")
        .read_with(|_, _, _| Some(()));
    rows.defaulted("loop", "Loop", field!(loop_mode), LOOP_MODE, "How a player starts out looping.");
    let about = "The total number of plays when looping. Default {default}, which is endless.";
    rows.defaulted("loopCount", "Plays", field!(loop_count), count(), about);
    let about = "How long a player takes to blend in from what the game shows.";
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, about);
    let about = "How long it takes to blend back, after the finish.";
    rows.defaulted("blendOut", "Blend out", field!(blend_out), TIME, about);
    let about = "False for doors and ambience, which should not lock input. Default {default}.";
    rows.defaulted("cutscene", "Cutscene", field!(cutscene), FLAG, about);
    let about = "The width over the height of its cameras' pictures. Default: its parent's, or else 16/9.";
    rows.optional("aspect", "Aspect", field!(aspect), ASPECT, about).starts_as(r#""16/9""#);
    let about = "What the game and choices can set, and conditions test, by name. Each default is true or false, a \
        number or text, and fixes the type.";
    rows.defaulted("variables", "Variables", field!(variables), VARIABLES, about);
    let about = "The folder that its sounds are in, relative to this file. They are also sought beside the file.";
    rows.irregular("sounds", "text", about).shown("Sounds in", Input::Folder);
    rows.irregular("preview", "preview", "Models for the editor and `sparkcine render`. A game never opens them.")
        .shown("Models", Input::Group(|| &PREVIEW.description.form))
        .starts_as("{}");
    rows.irregular(
        "include",
        "[include]",
        "Other files' tracks, roles, markers and variables, which go ahead of this file's own.",
    );
    rows.irregular("roles", "roles", "The parent, rest pose and spawn of each role that needs them, by name.")
        .written_if(|_, draft| !draft.roles.is_empty())
        .write_with(write_roles);
    rows.irregular_list("markers", &MARKER.description, "Named times, holds and branches.")
        .written_if(|_, draft| !draft.markers.is_empty())
        .write_with(write_markers);
    rows.irregular("tracks", "[track]", "Where two drive one value, the later wins.")
        .write_with(|writing, out, draft| out.list(&draft.tracks, |out, track| write_track(writing, out, track)));
    rows.finish_with(|_, fields, draft| warn_of_idle_loop_count(fields, draft));
    rows.into_table("sequence", "a sequence")
});

/// An include leaves no trace of itself in a draft, so this only describes it. `read.rs` reads it.
pub(super) static INCLUDE: LazyLock<Table<()>> = LazyLock::new(|| {
    let mut rows = Rows::new(());
    rows.irregular("file", "text", "A file of any kind, relative to this one.").required().shown("File", Input::File);
    selection_rows(&mut rows);
    rows.irregular("start", TIME.holds, "How much later everything in it happens.")
        .shown("Start", TIME.input)
        .defaults_to("0");
    let about = "Times in that file at which it jumps. Every segment that ends at one becomes a step.";
    rows.irregular("cuts", "[time]", about).shown("Cuts", Input::Raw).starts_as("[]");
    rows.irregular("roles", "renames", "From the file's name for a role to the name that it has here.")
        .shown("Renames", Input::Raw)
        .starts_as("{}");
    rows.irregular("when", CONDITION.holds, &about_when("Its tracks, holds and gotos play"))
        .shown("When", CONDITION.input);
    rows.into_table("include", "an include")
});

const FRAME_RATE: Codec<FrameRate> = Codec {
    holds: "frameRate",
    input: Input::Word,
    read: |_, node| values::frame_rate(node),
    write: |_, out, fps| if fps.denominator() == 1 { out.raw(fps) } else { out.name(fps) },
};

pub(super) const LENGTH: Codec<Length> = Codec {
    holds: "length",
    input: Input::Word,
    read: |reader, node| {
        if is_endless(node) { Some(Length::Endless) } else { (INSTANT.read)(reader, node).map(Length::Fixed) }
    },
    write: |writing, out, length| match length {
        Length::Fixed(time) => write_time(writing, out, *time),
        _ => out.text("endless"),
    },
};

pub(super) const LOOP_MODE: Codec<LoopMode> = {
    const BY_NAME: Codec<LoopMode> = named!(LoopMode, "loopMode", "loop mode");
    Codec {
        read: |reader, node| match node.kind() {
            Kind::Bool => node.fail_with("a loop is not true or false", "write \"repeat\", \"pingpong\" or \"none\""),
            _ => (BY_NAME.read)(reader, node),
        },
        ..BY_NAME
    }
};

fn write_roles(writing: Writing, out: &mut Writer, draft: &Draft) {
    out.object(|out| {
        for role in &draft.roles {
            out.field(&role.name).row_object(|out| ROLE.write(writing, out, role));
        }
    });
}

fn write_markers(writing: Writing, out: &mut Writer, draft: &Draft) {
    out.list(&draft.markers, |out, marker| {
        let fill = |out: &mut Writer| MARKER.write(writing, out, marker);
        // Each choice has a line.
        if marker.choices.is_empty() { out.row_object(fill) } else { out.object(fill) }
    });
}

fn warn_of_idle_loop_count(fields: &Fields<'_>, draft: &Draft) {
    let plays_once = draft.loop_mode == LoopMode::None && !fields.get("loop").is_some_and(Node::is_faulty);
    if let Some(count) = fields.get("loopCount").filter(|_| draft.loop_count > 1 && plays_once) {
        count.warn("this count has no effect, as the sequence does not loop", "add \"loop\": \"repeat\"");
    }
}

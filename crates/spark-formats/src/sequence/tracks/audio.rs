//! Audio tracks.

use std::sync::LazyLock;

use spark_sequencer::{AudioCue, AudioTrack, SoundPosition, Time};

use super::track_type::{TrackType, content};
use crate::json::Kind;
use crate::sequence::codecs::{NUMBER, PARAMS, ROLE_NAME, TEXT, TIME, UNKNOWN, VECTOR};
use crate::sequence::table::{Codec, Mark, Rows, Table, field};

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(AudioTrack::new());
    rows.list("cues", field!(cues), &AUDIO_CUE, "The sounds.");
    TrackType::new("an audio track", "music and sounds", rows, content!(Audio))
}

pub(crate) static AUDIO_CUE: LazyLock<Table<AudioCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(AudioCue::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), TIME, "When it starts.").marked(Mark::Start);
    rows.required("sound", "Sound", field!(sound), TEXT, "The game's name for the sound.")
        .starts_as(r#""sound""#)
        .marked(Mark::Caption);
    rows.defaulted("volume", "Volume", field!(volume), NUMBER, "Linear. Default {default}, as recorded.");
    let about = "How long it lasts. Default: as long as the game says.";
    rows.optional("duration", "Duration", field!(duration), TIME, about).starts_as("1").marked(Mark::Length);
    rows.optional("position", "At role", field!(position), PLACE, "A point or a role, which makes it spatial.")
        .shown("At point", VECTOR.input)
        .starts_as("[0, 0, 0]");
    let about = "Passed on to the game: a bus, looping and the like.";
    rows.defaulted("params", "Parameters", field!(params), PARAMS, about);
    rows.into_table("audioCue", "an audio cue")
});

const PLACE: Codec<SoundPosition> = Codec {
    holds: "place",
    input: ROLE_NAME.input,
    read: |_, node| match node.kind() {
        Kind::Text => node.string().map(SoundPosition::Role),
        _ => node.numbers().map(SoundPosition::Point),
    },
    write: |_, out, position| match position {
        SoundPosition::Point(point) => out.numbers(point),
        SoundPosition::Role(role) => out.text(role),
        _ => out.text(UNKNOWN),
    },
};

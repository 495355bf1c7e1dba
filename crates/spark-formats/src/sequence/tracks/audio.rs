//! Audio tracks.

use std::sync::LazyLock;

use spark_sequencer::{AudioCue, AudioTrack, Duck, Keys, SoundPosition, Time, VoiceClock};

use super::track_type::{TrackType, content};
use crate::json::{Fields, Kind, Node, Writer};
use crate::sequence::codecs::{
    BUS_NAME, FLAG, INSTANT, NUMBER, PARAMS, ROLE_NAME, TEXT, TIME, UNKNOWN, VECTOR, worded,
};
use crate::sequence::curves::{NUMBER_CURVE, is_key_list, write_keyed_curve};
use crate::sequence::table::{Codec, Input, Mark, Names, Reader, Rows, Table, Writing, field};
use crate::sequence::variables::when_row;

const CLOCKS: &[(&str, VoiceClock)] = &[("playhead", VoiceClock::Playhead), ("real", VoiceClock::Real)];
pub(crate) const CLOCK: Codec<VoiceClock> = worded!(CLOCKS, "clock", "clock");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(AudioTrack::new());
    let about = "The game's name for a group of sounds, such as music or voice. A duck or a hold can refer to it.";
    rows.optional("bus", "Bus", field!(bus), BUS_NAME, about);
    let duck = Codec {
        holds: "duck",
        input: Input::Group(|| &DUCK.description.form),
        read: |reader, node| DUCK.read(reader, node),
        write: |writing, out, duck| out.row_object(|out| DUCK.write(writing, out, duck)),
    };
    rows.optional("duck", "Duck", field!(duck), duck, "Lowers its sounds while those of another bus play.")
        .starts_as("{}");
    rows.list("cues", field!(cues), &AUDIO_CUE, "The sounds.");
    TrackType::new("an audio track", "music and sounds", rows, content!(Audio))
}

pub(crate) static DUCK: LazyLock<Table<Duck>> = LazyLock::new(|| {
    let mut rows = Rows::new(Duck::new("voice", 0.3, 0.2, 0.5));
    rows.required("under", "Under bus", field!(under), BUS_NAME, "The bus whose sounds it makes way for.");
    let about = "The linear gain that it falls to, from 0 to 1.";
    rows.required("to", "To gain", field!(to), NUMBER.edited_as(Input::Fraction), about);
    rows.required("attack", "Attack", field!(attack), TIME, "How long it takes to fall, before such a sound starts.");
    rows.required("release", "Release", field!(release), TIME, "How long it takes to recover, after that has ended.");
    rows.into_table("duck", "a duck")
});

pub(crate) static AUDIO_CUE: LazyLock<Table<AudioCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(AudioCue::new(Time::ZERO, ""));
    rows.required("time", "Time", field!(time), INSTANT, "When it starts.").marked(Mark::Start);
    rows.required(
        "sound",
        "Sound",
        field!(sound),
        TEXT.edited_as(Input::Name(Names::Sounds)),
        "The game's name for the sound.",
    )
    .starts_as(r#""sound""#)
    .marked(Mark::Caption);
    rows.irregular("volume", "numberCurve", "Linear: a number, or keys timed from the cue. Default 1, as recorded.")
        .read_with(read_volume)
        .written_if(|_, cue| cue.volume != 1.0 || cue.volume_curve != Keys::new())
        .write_with(write_volume)
        .shown("Volume", NUMBER.input)
        .defaults_to("1")
        .shown("Volume curve", NUMBER_CURVE.input)
        .starts_as(r#"[{ "time": 0, "value": 1 }]"#);
    let about = "How long it lasts. Default: as long as the game says, or with loop until the finish.";
    rows.optional("duration", "Duration", field!(duration), TIME, about).starts_as("1").marked(Mark::Length);
    rows.defaulted("offset", "Offset", field!(offset), TIME, "How much of the sound's start is left out.");
    let about = "Whether the sound starts again when it reaches its end. Default {default}.";
    rows.defaulted("loop", "Loop", field!(looping), FLAG, about);
    let about = "How fast it is played: 2 is an octave higher, and half as long. Default {default}.";
    rows.defaulted("pitch", "Pitch", field!(pitch), NUMBER, about);
    rows.defaulted("fadeIn", "Fade in", field!(fade_in), TIME, "How long its gain takes to rise from 0.");
    let about = "How long its gain takes to fall to 0 at its end, if that is known.";
    rows.defaulted("fadeOut", "Fade out", field!(fade_out), TIME, about);
    let about = "What it keeps time by. On the real clock it ignores the speed, and sounds on through holds, \
        branches and laps. Default {default}.";
    rows.defaulted("clock", "Clock", field!(clock), CLOCK, about);
    rows.optional("position", "At role", field!(position), PLACE, "A point or a role, which makes it spatial.")
        .shown("At point", VECTOR.input)
        .starts_as("[0, 0, 0]");
    let about = "Passed on to the game: text, or any JSON as compact text.";
    rows.defaulted("params", "Parameters", field!(params), PARAMS, about);
    when_row(&mut rows, field!(when), "It sounds");
    rows.finish_with(|_, fields, cue| warn_of_endless_fade(fields, cue));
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

fn read_volume(reader: &Reader<'_>, fields: &Fields<'_>, cue: &mut AudioCue) -> Option<()> {
    if fields.get("volume").is_some_and(|volume| volume.kind() == Kind::Object || is_key_list(volume)) {
        fields.set(&mut cue.volume_curve, "volume", |curve| (NUMBER_CURVE.read)(&reader.within_item(), curve));
    } else {
        fields.set(&mut cue.volume, "volume", Node::number);
    }
    Some(())
}

/// A curve is never written as a constant, which would read back as a number.
fn write_volume(writing: Writing, out: &mut Writer, cue: &AudioCue) {
    if cue.volume != 1.0 {
        out.number(cue.volume);
        if cue.volume_curve.is_empty() {
            return;
        }
        // A cue with both does not build. The field is written twice, so that the file does not load either.
        out.field("volume");
    }
    write_keyed_curve(writing, out, &cue.volume_curve, |out, volume| out.number(*volume));
}

fn warn_of_endless_fade(fields: &Fields<'_>, cue: &AudioCue) {
    // A duration that is wrong or misspelt has an error of its own.
    let is_endless = cue.looping && cue.duration.is_none() && !fields.node.is_faulty();
    if let Some(fade) = fields.get("fadeOut").filter(|_| is_endless && cue.fade_out > Time::ZERO) {
        fade.warn("this has no effect, as a loop with no duration has no end to fade to", "add \"duration\"");
    }
}

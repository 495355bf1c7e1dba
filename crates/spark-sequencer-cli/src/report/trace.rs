//! The trace: a line for each cue and notice that a recorder received.

use spark_sequencer::{Delivery, NoticeKind, Recorder, Subtitle, Voice};

use super::pose;
use crate::json::Object;
use crate::output::Output;
use crate::text;

/// Prints the recorder's log and empties it. `named` puts each line's sequence before people too.
pub(crate) fn print(recorder: &mut Recorder, named: bool, out: &mut Output) {
    for delivery in recorder.take_log() {
        let Some((kind, fields)) = describe(&delivery) else { continue };
        let (sequence, time) = (delivery.source().sequence(), delivery.source().time());
        if out.is_json() {
            out.line(Object::of_kind(kind).with("sequence", sequence).with("time", time).and(fields));
        } else {
            let sequence = if named { format!("{}  ", text::escape(sequence)) } else { String::new() };
            out.line(format!("{time:>9.3}  {sequence}{kind:<14} {}", words(fields)).trim_end());
        }
        if let Delivery::Notice(notice) = &delivery
            && let NoticeKind::SilentLaps { count, .. } = notice.kind()
        {
            out.warn(format_args!("{count} laps passed in one update without their cues; take shorter steps"));
        }
    }
}

/// The first field bare, and the others by name unless they are empty.
fn words(Object(mut fields): Object) -> String {
    let first = (!fields.is_empty()).then(|| fields.remove(0).1.to_string());
    fields.retain(|(_, value)| !matches!(&*value.to_string(), "\"\"" | "0"));
    let others = (!fields.is_empty()).then(|| Object(fields).to_words());
    first.into_iter().chain(others).collect::<Vec<_>>().join(", ")
}

/// Nothing here may depend on the size of the steps, so lateness and the gains and positions of voices are left out.
fn describe(delivery: &Delivery) -> Option<(&'static str, Object)> {
    let fields = Object::default();
    let sound = |voice: &Voice| Object::default().with("sound", voice.sound());
    let line = |line: &Subtitle| pose::subtitle(line.text(), line.speaker());
    Some(match delivery {
        Delivery::Event(event) => {
            let fields = fields.with("name", event.name()).with("params", event.params());
            ("event", fields.maybe("target", event.role()).maybe("skipped", event.was_skipped().then_some(true)))
        }
        Delivery::VoiceStart(voice) => {
            let fields = sound(voice).with("offset", voice.offset()).with("volume", voice.volume());
            let fields = fields.maybe("bus", voice.bus()).maybe("loop", voice.is_looping().then_some(true));
            ("audio_start", fields.maybe("params", Some(voice.params()).filter(|params| !params.is_empty())))
        }
        Delivery::VoiceStop(voice, reason) => {
            ("audio_stop", sound(voice).with("reason", format!("{reason:?}").to_lowercase()))
        }
        Delivery::VoicePause(voice) => ("audio_pause", sound(voice)),
        Delivery::VoiceResume(voice) => ("audio_resume", sound(voice)),
        Delivery::VoiceSpeed(voice) => ("audio_speed", sound(voice).with("speed", voice.speed())),
        Delivery::SubtitleShow(subtitle) => ("subtitle_show", line(subtitle)),
        Delivery::SubtitleHide(subtitle) => ("subtitle_hide", line(subtitle)),
        Delivery::SpanBegin(span) => {
            let fields = fields.with("name", span.name()).with("offset", span.time()).with("params", span.params());
            ("span_begin", fields.maybe("target", span.role()).maybe("skipped", span.was_skipped().then_some(true)))
        }
        Delivery::SpanEnd(span) => {
            ("span_end", fields.with("name", span.name()).maybe("skipped", span.was_skipped().then_some(true)))
        }
        Delivery::Spawn(spawn, _) => {
            let fields = fields.with("role", spawn.role()).with("prefab", spawn.prefab());
            ("spawn", fields.maybe("params", Some(spawn.params()).filter(|params| !params.is_empty())))
        }
        Delivery::Despawn(spawn, _) => ("despawn", fields.with("role", spawn.role())),
        Delivery::Keep(spawn, _) => ("keep", fields.with("role", spawn.role())),
        Delivery::Notice(notice) => match notice.kind() {
            NoticeKind::Hold { marker, .. } => ("hold", fields.with("name", &**marker)),
            NoticeKind::Chosen { marker, choice, by, .. } => {
                let by = format!("{by:?}").to_lowercase();
                ("chosen", fields.with("name", &**marker).with("choice", &**choice).with("by", by))
            }
            NoticeKind::Loop => ("loop", fields),
            NoticeKind::Finished => ("finished", fields),
            NoticeKind::Stopped => ("stopped", fields),
            NoticeKind::SilentLaps { count, .. } => ("silent_laps", fields.with("count", *count)),
            other => ("notice", fields.with("message", other.to_string())),
        },
        _ => return None,
    })
}

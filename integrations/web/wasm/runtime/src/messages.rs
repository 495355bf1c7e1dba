//! Cues and notices as the objects that the page receives. `src/core/cues.ts` has their types.

use spark_sequencer::{
    Event, Notice, NoticeKind, RoleSpawn, SampledSpan, Source, Span, StopReason, Subtitle, Time, Voice,
};
use spark_web_common::Record;
use wasm_bindgen::JsValue;

use crate::convert::{self, entity_number, player_number};

/// `kind` says which method of a sink it is for.
pub fn message(kind: &'static str, body: impl Into<JsValue>) -> Record {
    Record::default().with("kind", kind).with("body", body)
}

/// The TypeScript layer puts its own objects in the places of `player` and `target`.
fn with_source(record: Record, source: &Source) -> Record {
    record
        .with("player", player_number(source.player()))
        .with("playhead", source.time().as_secs_f64())
        .with("late", source.late().as_secs_f64())
}

pub fn event(event: &Event) -> Record {
    with_source(Record::default(), event.source())
        .with("name", event.name())
        .with("params", event.params())
        .with("role", event.role())
        .with("target", event.target().map(entity_number))
        .with("isCosmetic", event.is_cosmetic())
        .with("wasSkipped", event.was_skipped())
}

pub fn notice(notice: &Notice) -> Record {
    let own = with_source(Record::default(), notice.source()).with("message", notice.to_string());
    let about = |own: Record, kind: &str, role: &str| own.with("kind", kind).with("role", role);
    match notice.kind() {
        NoticeKind::Hold { marker, .. } => own.with("kind", "hold").with("marker", &**marker),
        NoticeKind::Chosen { marker, choice, by, .. } => {
            own.with("kind", "chosen").with("marker", &**marker).with("choice", &**choice).with("by", by.to_string())
        }
        NoticeKind::Loop => own.with("kind", "loop"),
        NoticeKind::Finished => own.with("kind", "finished"),
        NoticeKind::Stopped => own.with("kind", "stopped"),
        NoticeKind::SilentLaps { count, .. } => own.with("kind", "silentLaps").with("count", *count as f64),
        NoticeKind::Unbound { role, .. } => about(own, "unbound", role),
        NoticeKind::Gone { role, .. } => about(own, "gone", role),
        NoticeKind::Missing { role, property, .. } => about(own, "missing", role).with("property", property.as_deref()),
        NoticeKind::NoClips { role, .. } => about(own, "noClips", role),
        NoticeKind::UnknownClip { role, clip, .. } => about(own, "unknownClip", role).with("clip", &**clip),
        NoticeKind::UnknownPrefab { role, prefab, .. } => about(own, "unknownPrefab", role).with("prefab", &**prefab),
        _ => own.with("kind", "other"),
    }
}

pub fn voice(voice: &Voice, id: u32) -> Record {
    with_source(Record::default(), voice.source())
        .with("id", id)
        .with("sound", voice.sound())
        .with("params", voice.params())
        .with("bus", voice.bus())
        .with("gain", voice.gain())
        .with("speed", voice.speed())
        .with("offset", voice.offset().as_secs_f64())
        .with("duration", voice.duration().map(Time::as_secs_f64))
        .with("isLooping", voice.is_looping())
        .with("position", voice.position().map(|own| convert::numbers(&own)))
}

pub fn stop_reason(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Ended => "ended",
        StopReason::Seam => "seam",
        StopReason::Finished => "finished",
        StopReason::Seek => "seek",
        StopReason::Skip => "skip",
        StopReason::Branch => "branch",
        StopReason::Reversed => "reversed",
        StopReason::Disabled => "disabled",
        _ => "stopped",
    }
}

pub fn subtitle(subtitle: &Subtitle, id: u32) -> Record {
    with_source(Record::default(), subtitle.source())
        .with("id", id)
        .with("text", subtitle.text())
        .with("speaker", subtitle.speaker())
        .with("color", subtitle.color().map(convert::color))
        .with("textId", subtitle.text_id())
}

pub fn sampled_span(span: &SampledSpan) -> Record {
    Record::default()
        .with("name", span.name())
        .with("params", span.params())
        .with("role", span.role())
        .with("time", span.time().as_secs_f64())
        .with("length", span.length().as_secs_f64())
        .with("weight", span.weight())
        .with("values", convert::map(span.values().map(|(name, value)| (name, convert::value(&value)))))
}

pub fn span(span: &Span, id: u32) -> Record {
    with_source(sampled_span(span), span.source())
        .with("id", id)
        .with("target", span.target().map(entity_number))
        .with("wasSkipped", span.was_skipped())
}

pub fn spawn(spawn: &RoleSpawn) -> Record {
    with_source(Record::default(), spawn.source())
        .with("role", spawn.role())
        .with("prefab", spawn.prefab())
        .with("params", spawn.params())
        .with("transform", convert::transform(spawn.transform()))
        .with("parent", spawn.parent().map(entity_number))
}

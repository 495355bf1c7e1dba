//! What the player has fired.

use spark_sequencer::{ChosenBy, Delivery, NoticeKind, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub time: Time,
    pub kind: &'static str,
    pub text: String,
}

impl LogLine {
    pub(super) fn new(delivery: &Delivery) -> Option<Self> {
        let (kind, text) = match delivery {
            Delivery::Event(event) => {
                let skipped = if event.was_skipped() { "(skipped)" } else { "" };
                let parts = [event.name(), event.params(), skipped].into_iter().filter(|part| !part.is_empty());
                ("event", parts.collect::<Vec<_>>().join(" "))
            }
            Delivery::VoiceStart(voice) => ("sound", voice.sound().into()),
            Delivery::VoiceStop(voice, _) => ("silence", voice.sound().into()),
            Delivery::SubtitleShow(subtitle) => ("subtitle", subtitle.text().replace('\n', " ")),
            Delivery::SpanBegin(span) => ("begin", span.name().into()),
            Delivery::SpanEnd(span) => ("end", span.name().into()),
            Delivery::Notice(notice) => match notice.kind() {
                NoticeKind::Hold { marker, .. } => ("hold", marker.to_string()),
                NoticeKind::Chosen { choice, by: ChosenBy::Timeout, .. } => ("timeout", choice.to_string()),
                NoticeKind::Chosen { choice, .. } => ("choice", choice.to_string()),
                kind @ (NoticeKind::Loop | NoticeKind::Finished) => ("player", kind.to_string()),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self { time: delivery.source().time(), kind, text })
    }
}

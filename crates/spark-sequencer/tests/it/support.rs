//! Text in and text out: console lines go to a director, and what its sinks receive comes back as lines.

use spark_sequencer::{Delivery, NoticeKind};

/// One delivery, without what depends on the frame rate.
pub(crate) fn describe(delivery: &Delivery) -> String {
    let what = match delivery {
        Delivery::Event(event) => format!("event {}", event.name()),
        Delivery::VoiceStart(voice) => format!("start {} +{}", voice.sound(), voice.offset()),
        Delivery::VoiceStop(voice, reason) => format!("stop {} {reason:?}", voice.sound()),
        Delivery::VoicePause(voice) => format!("pause {}", voice.sound()),
        Delivery::VoiceResume(voice) => format!("resume {}", voice.sound()),
        Delivery::VoiceSpeed(voice) => format!("speed {} {}", voice.sound(), voice.speed()),
        Delivery::VoicePosition(voice) => format!("move {} {:?}", voice.sound(), voice.position().unwrap()),
        Delivery::SubtitleShow(subtitle) => format!("show {}", subtitle.text()),
        Delivery::SubtitleHide(subtitle) => format!("hide {}", subtitle.text()),
        Delivery::Notice(notice) => match notice.kind() {
            NoticeKind::Hold { marker, .. } => format!("hold {marker}"),
            kind => kind.to_string(),
        },
        other => panic!("{other:?}"),
    };
    format!("{} {what}", delivery.source().time())
}

//! Cues as text that two games can compare.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::WARPED;
use crate::support::describe;

/// A delivery, and the name that its target had just then.
pub(super) struct Heard {
    pub(super) delivery: Delivery,
    pub(super) target: Option<String>,
}

impl Heard {
    fn describe(&self) -> String {
        let source = self.delivery.source();
        let what = match &self.delivery {
            Delivery::SpanBegin(span) => format!("{} begin {}", source.time(), describe_span(span)),
            Delivery::SpanEnd(span) => format!("{} end {}", source.time(), describe_span(span)),
            Delivery::VoiceStart(voice) => format!("{} at gain {}", describe(&self.delivery), voice.gain()),
            other => describe(other),
        };
        let target = self.target.as_ref().map(|name| format!(", for {name}")).unwrap_or_default();
        format!("player {}: {what}{target}", source.tag())
    }
}

pub(super) fn describe_span(span: &SampledSpan) -> String {
    let values: Vec<_> = span.values().collect();
    format!("{} at tick {}, weight {:?}, {values:?}", span.name(), span.time().ticks(), span.weight())
}

/// Where a player is in its story.
pub(super) fn describe_story(player: &Playback) -> String {
    let variables: Vec<_> = player.variables().collect();
    let left = player.time_left().map(Time::ticks);
    format!("{variables:?}, hold {:?} with {:?}, {left:?} ticks left", player.hold(), player.choices())
}

pub(super) fn describe_voices(player: &Playback) -> Vec<String> {
    player.voices().map(|voice| format!("{} at gain {}", voice.params(), voice.gain())).collect()
}

/// The `wanted` deliveries that have a time, each with its player's tag and its target.
pub(super) fn describe_all(log: &[Heard], wanted: impl Fn(&Delivery) -> bool) -> Result<Vec<String>, TestCaseError> {
    let is_silent = |heard: &Heard| matches!(notice_kind(&heard.delivery), Some(NoticeKind::SilentLaps { .. }));
    prop_assume!(!log.iter().any(is_silent), "the guarantees hold below the limit on laps");
    let cues = log.iter().filter(|heard| is_on_the_timeline(&heard.delivery) && wanted(&heard.delivery));
    Ok(cues.map(Heard::describe).collect())
}

fn notice_kind(delivery: &Delivery) -> Option<&NoticeKind> {
    if let Delivery::Notice(notice) = delivery { Some(notice.kind()) } else { None }
}

/// A voice's place, its gain, its speed under a rate curve, and a missing target are reported by whichever update comes upon
/// them, so they have no time.
fn is_on_the_timeline(delivery: &Delivery) -> bool {
    match delivery {
        Delivery::VoicePosition(_) | Delivery::VoiceGain(_) => false,
        Delivery::VoiceSpeed(voice) => !voice.params().starts_with(WARPED),
        Delivery::Notice(notice) => !matches!(
            notice.kind(),
            NoticeKind::Gone { .. } | NoticeKind::Unbound { .. } | NoticeKind::UnknownPrefab { .. }
        ),
        _ => true,
    }
}

pub(super) fn is_event_or_notice(delivery: &Delivery) -> bool {
    matches!(delivery, Delivery::Event(_) | Delivery::Notice(_))
}

pub(super) fn is_span(delivery: &Delivery) -> bool {
    matches!(delivery, Delivery::SpanBegin(_) | Delivery::SpanEnd(_))
}

/// What a skip must not leave out.
pub(super) fn is_essential(delivery: &Delivery) -> bool {
    match delivery {
        Delivery::Event(event) => !event.is_cosmetic(),
        Delivery::Notice(notice) => matches!(notice.kind(), NoticeKind::Chosen { .. }),
        Delivery::SpanBegin(span) | Delivery::SpanEnd(span) => !span.cue().cosmetic,
        _ => false,
    }
}

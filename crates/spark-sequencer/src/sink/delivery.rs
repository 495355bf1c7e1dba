//! Calls to sinks, as values that can be queued and recorded.

use super::cue::{Event, StopReason, Subtitle, Voice};
use super::notice::Notice;
use super::source::Source;
use super::stage::Stage;

/// One call to an audio, screen or event sink, as a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Delivery {
    /// [`EventSink::event`](super::EventSink::event).
    Event(Event),
    /// [`EventSink::notice`](super::EventSink::notice).
    Notice(Notice),
    /// [`AudioSink::start`](super::AudioSink::start).
    VoiceStart(Voice),
    /// [`AudioSink::stop`](super::AudioSink::stop).
    VoiceStop(Voice, StopReason),
    /// [`AudioSink::pause`](super::AudioSink::pause).
    VoicePause(Voice),
    /// [`AudioSink::resume`](super::AudioSink::resume).
    VoiceResume(Voice),
    /// [`AudioSink::set_speed`](super::AudioSink::set_speed).
    VoiceSpeed(Voice),
    /// [`AudioSink::set_position`](super::AudioSink::set_position).
    VoicePosition(Voice),
    /// [`ScreenSink::show_subtitle`](super::ScreenSink::show_subtitle).
    SubtitleShow(Subtitle),
    /// [`ScreenSink::hide_subtitle`](super::ScreenSink::hide_subtitle).
    SubtitleHide(Subtitle),
}

/// Matches every variant, and binds its source.
macro_rules! any_source {
    ($source:ident) => {
        Delivery::Event(Event { $source, .. })
            | Delivery::Notice(Notice { $source, .. })
            | Delivery::SubtitleShow(Subtitle { $source, .. })
            | Delivery::SubtitleHide(Subtitle { $source, .. })
            | Delivery::VoiceStart(Voice { $source, .. })
            | Delivery::VoiceStop(Voice { $source, .. }, _)
            | Delivery::VoicePause(Voice { $source, .. })
            | Delivery::VoiceResume(Voice { $source, .. })
            | Delivery::VoiceSpeed(Voice { $source, .. })
            | Delivery::VoicePosition(Voice { $source, .. })
    };
}

impl Delivery {
    /// Where and when it came from.
    pub fn source(&self) -> &Source {
        let any_source!(source) = self;
        source
    }

    pub(crate) fn source_mut(&mut self) -> &mut Source {
        let any_source!(source) = self;
        source
    }

    /// Makes the call. `None` if the stage lacks the sink.
    pub(crate) fn send(&self, stage: &mut dyn Stage) -> Option<()> {
        match self {
            Self::Event(event) => stage.events()?.event(event),
            Self::Notice(notice) => stage.events()?.notice(notice),
            Self::VoiceStart(voice) => stage.audio()?.start(voice),
            Self::VoiceStop(voice, reason) => stage.audio()?.stop(voice, *reason),
            Self::VoicePause(voice) => stage.audio()?.pause(voice),
            Self::VoiceResume(voice) => stage.audio()?.resume(voice),
            Self::VoiceSpeed(voice) => stage.audio()?.set_speed(voice),
            Self::VoicePosition(voice) => stage.audio()?.set_position(voice),
            Self::SubtitleShow(subtitle) => stage.screen()?.show_subtitle(subtitle),
            Self::SubtitleHide(subtitle) => stage.screen()?.hide_subtitle(subtitle),
        }
        Some(())
    }
}

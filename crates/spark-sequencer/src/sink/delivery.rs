//! Calls to sinks, as values that can be queued and recorded.

use super::cue::{Event, StopReason, Subtitle, Voice};
use super::notice::Notice;
use super::source::Source;
use super::span::Span;
use super::spawn::RoleSpawn;
use super::stage::Stage;
use crate::ids::EntityId;

/// One call to a sink that is no part of the pose, as a value.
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
    /// [`SpanSink::begin_span`](super::SpanSink::begin_span).
    SpanBegin(Span),
    /// [`SpanSink::end_span`](super::SpanSink::end_span).
    SpanEnd(Span),
    /// [`EntitySink::spawn_role`](super::EntitySink::spawn_role), and the entity that it gave.
    Spawn(RoleSpawn, EntityId),
    /// [`EntitySink::despawn_role`](super::EntitySink::despawn_role).
    Despawn(RoleSpawn, EntityId),
    /// [`EntitySink::keep_role`](super::EntitySink::keep_role).
    Keep(RoleSpawn, EntityId),
    /// [`AudioSink::set_gain`](crate::AudioSink::set_gain).
    VoiceGain(Voice),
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
            | Delivery::VoiceGain(Voice { $source, .. })
            | Delivery::SpanBegin(Span { $source, .. })
            | Delivery::SpanEnd(Span { $source, .. })
            | Delivery::Spawn(RoleSpawn { $source, .. }, _)
            | Delivery::Despawn(RoleSpawn { $source, .. }, _)
            | Delivery::Keep(RoleSpawn { $source, .. }, _)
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

    /// The role of an event or a span.
    pub(crate) fn role(&self) -> Option<&str> {
        match self {
            Self::Event(event) => event.role(),
            Self::SpanBegin(span) | Self::SpanEnd(span) => span.role(),
            _ => None,
        }
    }

    pub(crate) fn set_target(&mut self, entity: Option<EntityId>) {
        if let Self::Event(Event { target, .. })
        | Self::SpanBegin(Span { target, .. })
        | Self::SpanEnd(Span { target, .. }) = self
        {
            *target = entity;
        }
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
            Self::VoiceGain(voice) => stage.audio()?.set_gain(voice),
            Self::SubtitleShow(subtitle) => stage.screen()?.show_subtitle(subtitle),
            Self::SubtitleHide(subtitle) => stage.screen()?.hide_subtitle(subtitle),
            Self::SpanBegin(span) => stage.spans()?.begin_span(span),
            Self::SpanEnd(span) => stage.spans()?.end_span(span),
            // These are never queued. Only a recorder makes values of them.
            Self::Spawn(..) | Self::Despawn(..) | Self::Keep(..) => {}
        }
        Some(())
    }
}

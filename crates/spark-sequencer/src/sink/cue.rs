//! Cues as sinks receive them. They share their text with the sequence, so cloning one allocates nothing.

use alloc::sync::Arc;

use spark_curves::{Color, Time};

use super::source::Source;
use crate::draft::{AudioCue, EventCue, SubtitleCue, VoiceClock};
use crate::ids::{EntityId, SubtitleId, VoiceId};

/// An event cue that fired.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub(crate) source: Source,
    pub(crate) cue: Arc<EventCue>,
    pub(crate) role: Option<Arc<str>>,
    pub(crate) target: Option<EntityId>,
    pub(crate) skipped: bool,
}

impl Event {
    /// Where and when it came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the game knows it by.
    pub fn name(&self) -> &str {
        &self.cue.name
    }

    /// The cue's parameters; empty if it has none.
    pub fn params(&self) -> &str {
        &self.cue.params
    }

    /// The role that it concerns, by the player's name for it.
    pub fn role(&self) -> Option<&str> {
        self.role.as_deref()
    }

    /// The entity that plays that role when the event is delivered.
    pub fn target(&self) -> Option<EntityId> {
        self.target
    }

    /// Whether a skip would have left it out.
    pub fn is_cosmetic(&self) -> bool {
        self.cue.cosmetic
    }

    /// Whether it was passed by a skip and not played.
    pub fn was_skipped(&self) -> bool {
        self.skipped
    }
}

/// What every sounding of one cue has in common. A voice is copied into each call about it, so it is kept small.
#[derive(Debug, PartialEq)]
pub(crate) struct VoiceSettings {
    pub(crate) cue: Arc<AudioCue>,
    pub(crate) bus: Option<Arc<str>>,
    /// The constant, or the curve's greatest.
    pub(crate) volume: f32,
}

/// One sounding of an audio cue.
#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    pub(crate) source: Source,
    pub(crate) serial: u64,
    pub(crate) settings: Arc<VoiceSettings>,
    pub(crate) gain: f32,
    pub(crate) offset: Time,
    pub(crate) speed: f64,
    pub(crate) role: Option<Arc<str>>,
    pub(crate) position: Option<[f32; 3]>,
}

impl Voice {
    /// Where and when this call came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The same from its start to its stop.
    pub fn id(&self) -> VoiceId {
        VoiceId { player: self.source.player, serial: self.serial }
    }

    /// The game's name for the sound.
    pub fn sound(&self) -> &str {
        &self.settings.cue.sound
    }

    /// The cue's volume, or its curve's greatest: a constant, for a sink that does not follow the [`gain`](Self::gain).
    pub fn volume(&self) -> f32 {
        self.settings.volume
    }

    /// How loud it is now: its volume times its fades times its duck. It is linear, where 1 is as recorded.
    pub fn gain(&self) -> f32 {
        self.gain
    }

    /// Its track's bus.
    pub fn bus(&self) -> Option<&str> {
        self.settings.bus.as_deref()
    }

    /// Whether the sound begins again, from its very start, when it reaches its end.
    pub fn is_looping(&self) -> bool {
        self.settings.cue.looping
    }

    /// The `duration` that its cue states, if any. With one, the voice may be meant to end before its sound does.
    pub fn duration(&self) -> Option<Time> {
        self.settings.cue.duration
    }

    /// Whose time it keeps.
    pub fn clock(&self) -> VoiceClock {
        self.settings.cue.clock
    }

    /// The cue's parameters; empty if it has none.
    pub fn params(&self) -> &str {
        &self.settings.cue.params
    }

    /// How far into the sound it started, in the sound's own time. To make up for a late frame too, add
    /// [`Source::late`] times the speed.
    pub fn offset(&self) -> Time {
        self.offset
    }

    /// How fast it plays, where 1 is as recorded: its pitch times, unless it has the real clock, the player's speed and
    /// the rates of the children it is in. It is never negative.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The role that it follows.
    pub fn role(&self) -> Option<&str> {
        self.role.as_deref()
    }

    /// Where it is in the world at the end of this update, if it is spatial.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.position
    }
}

/// Why a [`Voice`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// It lasted its whole length.
    Ended,
    /// A loop began its next lap.
    Seam,
    /// Its sequence, or a play of the child that it is in, finished.
    Finished,
    /// Its player was stopped or removed.
    Stopped,
    /// The playhead was moved by a seek, a restored snapshot or a reload.
    Seek,
    /// The playhead was moved by a skip.
    Skip,
    /// The playhead left by a `goto`, or by resuming at a marker.
    Branch,
    /// Playback turned backwards.
    Reversed,
    /// Its track was disabled, its condition failed, or the language changed.
    Disabled,
}

/// One showing of a subtitle.
#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    pub(crate) source: Source,
    pub(crate) serial: u64,
    pub(crate) cue: Arc<SubtitleCue>,
}

impl Subtitle {
    /// Where and when this call came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The same when it is shown and when it is hidden.
    pub fn id(&self) -> SubtitleId {
        SubtitleId { player: self.source.player, serial: self.serial }
    }

    /// Plain text, which may have several lines.
    pub fn text(&self) -> &str {
        &self.cue.text
    }

    /// Who says it.
    pub fn speaker(&self) -> Option<&str> {
        self.cue.speaker.as_deref()
    }

    /// The colour of the text, if not the game's usual one.
    pub fn color(&self) -> Option<Color> {
        self.cue.color
    }

    /// The cue's `id`: a key for the game's own translation table.
    pub fn text_id(&self) -> Option<&str> {
        self.cue.id.as_deref()
    }
}

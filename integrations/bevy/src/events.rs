//! What players tell the game. Each type is triggered on the player's entity, and also written as a message.
//!
//! They come in the order in which they happened, after the frame's pose is written, so an observer may command any player.

use std::ops::Deref;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use spark_sequencer::{ChosenBy, Event, Notice, OpenChoice, Span, SpanPhase, StopReason, Voice};

use crate::asset::Cutscene;
use crate::convert::bevy_entity;

/// A cue of an event track. It dereferences to the cue's name and parameters.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::prelude::*;
///
/// fn open_doors(cue: On<CutsceneEvent>, mut commands: Commands) {
///     if let ("open", Some(door)) = (cue.name(), cue.target()) {
///         commands.entity(door).despawn();
///     }
/// }
/// ```
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct CutsceneEvent {
    /// The player.
    pub entity: Entity,
    pub(crate) event: Event,
}

impl CutsceneEvent {
    /// The entity that plays the cue's role.
    pub fn target(&self) -> Option<Entity> {
        bevy_entity(self.event.target()?)
    }
}

impl Deref for CutsceneEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

/// A span begins, lasts through a frame, or ends. It dereferences to the span's name, time, weight and values.
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct CutsceneSpan {
    /// The player.
    pub entity: Entity,
    /// Which of the three it is.
    pub phase: SpanPhase,
    pub(crate) span: Span,
}

impl CutsceneSpan {
    /// The entity that plays the span's role.
    pub fn target(&self) -> Option<Entity> {
        bevy_entity(self.span.target()?)
    }
}

impl Deref for CutsceneSpan {
    type Target = Span;

    fn deref(&self) -> &Span {
        &self.span
    }
}

/// News of a player, such as a hold, a loop, or a role that no entity plays. Faults are also in the log.
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct CutsceneNotice {
    /// The player.
    pub entity: Entity,
    pub(crate) notice: Notice,
}

impl Deref for CutsceneNotice {
    type Target = Notice;

    fn deref(&self) -> &Notice {
        &self.notice
    }
}

/// A player has begun, or begun again.
#[derive(EntityEvent, Message, Clone, Debug)]
#[non_exhaustive]
pub struct CutsceneStarted {
    /// The player.
    pub entity: Entity,
}

/// A player is over, and has blended out. One that could not start sends it too, so that no game waits for ever.
#[derive(EntityEvent, Message, Clone, Debug)]
#[non_exhaustive]
pub struct CutsceneEnded {
    /// The player. It may have been despawned.
    pub entity: Entity,
    /// Why.
    pub reason: EndReason,
}

/// Why a player [ended](CutsceneEnded).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EndReason {
    /// It reached its end, by playing or by a skip.
    Finished,
    /// It was stopped, removed or despawned.
    Stopped,
    /// It could not start.
    Failed,
}

/// A player waits at a hold for one of these choices. Answer with [`Playback::choose`](spark_sequencer::Playback::choose).
#[derive(EntityEvent, Message, Clone, Debug)]
#[non_exhaustive]
pub struct ChoicesOffered {
    /// The player.
    pub entity: Entity,
    /// The hold's name.
    pub hold: String,
    /// Those that are open, in the player's language.
    pub choices: Vec<OpenChoice>,
}

/// A player has left a hold by a choice.
#[derive(EntityEvent, Message, Clone, Debug)]
#[non_exhaustive]
pub struct ChoiceMade {
    /// The player.
    pub entity: Entity,
    /// The hold's name.
    pub hold: String,
    /// The choice's id.
    pub choice: String,
    /// Who chose.
    pub by: ChosenBy,
}

/// What a voice is to do. Read these to play sound through another library. It dereferences to the voice as it is now.
#[derive(EntityEvent, Message, Clone, Debug)]
pub struct CutsceneVoice {
    /// The player.
    pub entity: Entity,
    /// What it plays.
    pub cutscene: AssetId<Cutscene>,
    /// What has happened.
    pub action: VoiceAction,
    pub(crate) voice: Voice,
}

impl Deref for CutsceneVoice {
    type Target = Voice;

    fn deref(&self) -> &Voice {
        &self.voice
    }
}

/// What a [`CutsceneVoice`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VoiceAction {
    /// To begin, at its offset.
    Start,
    /// To stand still.
    Pause,
    /// To go on.
    Resume,
    /// To take up a new gain, speed or position.
    Change,
    /// To end. Each voice is told once.
    Stop(StopReason),
}

/// An entity, or the camera, did not move smoothly to where it is in this frame: there was a cut, a seek or a skip. Reset
/// physics interpolation and trails on it. This one is only a message.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CutsceneJump {
    /// What jumped.
    pub entity: Entity,
}

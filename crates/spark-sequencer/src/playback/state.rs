//! What a player is, and what can be asked of it.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;

use spark_curves::Time;
use spark_timeline::{LoopMode, Speed};

use super::blend::Blend;
use super::entrance::Queued;
use crate::cues::CueDispatcher;
use crate::ids::{EntityId, PlayerId};
use crate::mixer::{LayerInputs, Rank};
use crate::sequence::{Selection, Sequence};
use crate::sink::{Source, Span, Subtitle, Voice};
use crate::transport::{Run, Transport};
use crate::value::Transform;

/// Where a player is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Not started, stopped or finished.
    Stopped,
    /// Time passes.
    Playing,
    /// Time stands still, and voices are paused.
    Paused,
    /// Waiting at a hold marker to be resumed. The pose is written and voices go on.
    Holding,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stopped => "stopped",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Holding => "holding",
        })
    }
}

/// The controls of one player. A [`Player`](crate::Player) dereferences to it, and a [`Director`](crate::Director)
/// lends it out.
///
/// Commands need no sinks and show in the queries at once. What they cause reaches the sinks in the next update, in
/// order, even an update of no time. A command that does not apply does nothing.
///
/// ```
/// use spark_sequencer::{Draft, Player, State, Time};
///
/// let mut player = Player::new(Draft::new("intro").duration(10.0).build()?);
/// player.set_speed(2.0).play();
/// player.update(1.0, &mut ());
/// player.pause();
/// assert_eq!((player.state(), player.time()), (State::Paused, Time::from_secs(2)));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
// In the order written, so that all that a cruise touches lies together: the first three, and the start of the transport.
#[repr(C)]
pub struct Playback {
    pub(crate) blend: Blend,
    /// Where this play has been played or skipped to, which is the pose that a stop keeps. `None` before its first update.
    pub(crate) shown: Option<Time>,
    /// The pose that the last update wrote.
    pub(crate) written: Option<WrittenPose>,
    pub(crate) transport: Transport,
    pub(crate) inputs: LayerInputs,
    pub(crate) weight: f32,
    pub(crate) priority: i32,
    pub(crate) id: PlayerId,
    pub(crate) tag: u64,
    /// The ticket of the command that last started it.
    pub(crate) started: u64,
    /// Whether the sinks may lack the pose for another reason than its time or weight, such as a new origin.
    pub(crate) pose_dirty: bool,
    /// How far `advance_to` has taken the blend-in ahead of the game's time.
    pub(crate) advanced: Time,
    pub(crate) lifetime: Lifetime,
    /// False if its director's library does not have its sequence, so that a snapshot must hold that too.
    pub(crate) is_listed: bool,
    pub(crate) queued: Option<Queued>,
    /// Whether it has ever had spawns, spans, a time scale, a place in a queue or an origin to take from a role. An update
    /// looks for those only among such players.
    pub(crate) is_staged: bool,
    pub(crate) selection: Selection,
    pub(crate) dispatcher: CueDispatcher,
    /// A copy of it that runs ahead within an update, to tell a hold when its voices end.
    pub(super) forecast: Option<Box<CueDispatcher>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WrittenPose {
    pub(super) time: Time,
    pub(super) effective_weight: f32,
}

/// How long a director keeps a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lifetime {
    UntilRemoved,
    /// Fire and forget.
    WhileActive,
    /// It is hidden, and is dropped once it has delivered its end.
    Removed,
}

impl Playback {
    pub(crate) fn new(sequence: Sequence, id: PlayerId) -> Self {
        let program = sequence.program();
        let selection = Selection::default();
        let enabled = selection.enabled(program);
        Self {
            is_staged: program.needs_staging(),
            transport: Transport::new(program),
            blend: Blend::new(program.blend_in, program.blend_out),
            dispatcher: CueDispatcher::new(program, enabled.clone()),
            forecast: program.markers.has_limits.then(|| Box::new(CueDispatcher::new(program, enabled.clone()))),
            inputs: LayerInputs::new(sequence, enabled, id),
            weight: 1.0,
            priority: 0,
            id,
            tag: 0,
            started: 0,
            shown: None,
            written: None,
            pose_dirty: false,
            advanced: Time::ZERO,
            lifetime: Lifetime::UntilRemoved,
            is_listed: true,
            queued: None,

            selection,
        }
    }

    /// Its handle in its director.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// What it plays.
    pub fn sequence(&self) -> &Sequence {
        &self.inputs.sequence
    }

    /// Where it is in its life.
    pub fn state(&self) -> State {
        match self.transport.run {
            Run::Stopped | Run::Finished => State::Stopped,
            Run::Paused => State::Paused,
            Run::Playing if self.transport.hold.is_some() => State::Holding,
            Run::Playing => State::Playing,
        }
    }

    /// Whether it is stopped because it reached its end.
    pub fn is_finished(&self) -> bool {
        self.transport.run == Run::Finished
    }

    /// Whether it has any part in what is shown: playing, paused, holding or blending out.
    pub fn is_active(&self) -> bool {
        self.transport.run.is_under_way() || self.blend.leaving.is_some()
    }

    /// The playhead.
    pub fn time(&self) -> Time {
        self.transport.time()
    }

    /// The name of the hold that it waits at, also while paused there.
    pub fn hold(&self) -> Option<&str> {
        self.transport.hold.as_ref().map(|hold| &*hold.name)
    }

    /// How fast time passes.
    pub fn speed(&self) -> Speed {
        self.transport.clock.speed()
    }

    /// Whether the playhead moves towards the start, by a negative speed or on the way back of a ping-pong.
    pub fn is_backwards(&self) -> bool {
        self.transport.playhead.is_backwards()
    }

    /// What happens at the end of a lap.
    pub fn loop_mode(&self) -> LoopMode {
        self.transport.playhead.loop_mode()
    }

    /// The total number of plays when looping, where 0 is endless.
    pub fn loop_count(&self) -> u32 {
        self.transport.playhead.loop_count()
    }

    /// The current lap, counting from 0.
    pub fn lap(&self) -> u64 {
        self.transport.playhead.lap()
    }

    /// Which of the sequence's languages plays. `None` if no track has one, and no choice has the one that was asked for.
    pub fn language(&self) -> Option<&str> {
        self.selection.language_name(self.sequence().program())
    }

    /// Which language's audio tracks play; `None` if the sequence has no language.
    pub fn voice_language(&self) -> Option<&str> {
        let program = self.sequence().program();
        self.selection.voice_language(program).map(|index| &*program.languages[index])
    }

    /// The voices that sound, as of the last update, in track order. It allocates.
    pub fn voices(&self) -> impl Iterator<Item = &Voice> {
        self.dispatcher.voices()
    }

    /// The tag that comes with every cue and notice.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Higher lies over lower.
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// Its weight as set, without its blends.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// Where the sequence's space is in the world.
    pub fn origin(&self) -> Transform {
        self.inputs.origin()
    }

    /// The entity that plays `role`, if it has been bound or found and is not gone.
    pub fn entity(&self, role: &str) -> Option<EntityId> {
        self.inputs.cast.entity(self.sequence().program().role(role)?)
    }

    /// The subtitles showing as of the last update, by start.
    pub fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.dispatcher.subtitles()
    }

    /// The spans that last as of the last update, by start.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.dispatcher.spans()
    }

    /// Whether the player makes the entity for `role` itself, since the sequence spawns it and the game has not bound it.
    pub fn is_spawned(&self, role: &str) -> bool {
        self.inputs.cast.spawns_named(self.sequence().program(), role)
    }

    /// Whether the game has [bound](Self::bind) `role`, so that it is neither found by name nor spawned.
    pub fn is_bound_by_hand(&self, role: &str) -> bool {
        self.inputs.cast.by_hand(role).is_some()
    }

    /// Whether it is stopped, and [waits for another player](crate::Start::after) to finish.
    pub fn is_queued(&self) -> bool {
        self.queued.is_some()
    }

    /// The time whose pose it shows: the playhead, or where it ended while it blends out.
    #[inline]
    pub(crate) fn pose_time(&self) -> Option<Time> {
        if self.transport.run.is_under_way() {
            Some(self.time())
        } else {
            self.blend.leaving.map(|leaving| leaving.pose_at)
        }
    }

    pub(crate) fn rank(&self) -> Rank {
        Rank { priority: self.priority, started: self.started, id: self.id }
    }

    pub(crate) fn is_removed(&self) -> bool {
        self.lifetime == Lifetime::Removed
    }

    pub(crate) fn source(&self) -> Source {
        let sequence = Arc::clone(self.sequence().shared_name());
        Source { sequence, player: self.id, tag: self.tag, time: self.time(), late: Time::ZERO }
    }
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Playback");
        out.field("sequence", &self.sequence().name()).field("state", &self.state()).field("time", &self.time());
        out.finish_non_exhaustive()
    }
}

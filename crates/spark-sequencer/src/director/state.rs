//! The director itself: its library, its update, and what can be asked of it.

use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::library::Library;
use crate::camera::Camera;
use crate::engine::{Engine, Entry};
use crate::playback::{Lifetime, Playback, State, Turn, length_of};
use crate::sequence::Sequence;
use crate::sink::{Event, Notice, Span, Stage, Subtitle};
use crate::value::Fade;

/// Holds sequences by name, runs any number of players, and mixes them into one set of sinks.
///
/// Players are layered by priority and then by start order, each mixed by its weight over what lies beneath. At the
/// bottom is what the game had, read once just before it was first written.
///
/// ```
/// use spark_sequencer::{Director, Draft, Recorder, Start, TransformTrack};
///
/// let lift = TransformTrack::new("gate").position([(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 3.0, 0.0])]);
/// let mut director = Director::new();
/// director.add(Draft::new("open").track("Lift", lift).build()?);
/// director.start(Start::new("open").fire_and_forget())?;
///
/// let mut game = Recorder::new();
/// director.update(1.0, &mut game);
/// assert_eq!(game.entity_mut("gate").transform.position, Some([0.0, 1.5, 0.0]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Director {
    pub(super) library: Library,
    /// By id.
    pub(super) entries: Vec<Entry>,
    pub(super) engine: Engine,
    pub(super) next_id: u64,
    /// Counts the times that a player was reached for, which orders starts and the output of commands.
    pub(super) tickets: u64,
}

impl Director {
    /// A director with no sequences.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sequence under its name. One that had the name is given back, and its players are removed; to keep them
    /// playing, use [`reload`](Self::reload).
    pub fn add(&mut self, sequence: Sequence) -> Option<Sequence> {
        self.players_of(sequence.name()).for_each(Playback::remove);
        self.library.insert(sequence)
    }

    /// Takes a sequence out, and removes its players.
    pub fn remove(&mut self, name: &str) -> Option<Sequence> {
        self.players_of(name).for_each(Playback::remove);
        self.library.remove(name)
    }

    /// The sequence called `name`.
    pub fn sequence(&self, name: &str) -> Option<&Sequence> {
        self.library.sequence(name)
    }

    /// Every sequence, by name.
    pub fn sequences(&self) -> impl ExactSizeIterator<Item = &Sequence> {
        self.library.sequences()
    }

    /// Lets `step` pass, writes the mixed pose, and then delivers all players' cues and notices in the order in which
    /// they happened. A negative or non-finite step counts as zero.
    pub fn update(&mut self, step: impl IntoTime, stage: &mut impl Stage) {
        self.engine.update(&mut self.entries, length_of(step), stage);
        if self.engine.has_spent_players() {
            self.drop_spent_players();
        }
    }

    /// Removes every player for a change of level. Call it when the world is cleared or replaced, or before the director
    /// is dropped.
    ///
    /// Voices, subtitles, the camera and the fade end at once, through `stage`, and events that a command had left
    /// undelivered are delivered, with no target. No entity is read or written, now or later, so it does not matter
    /// whether `stage` has the old world or the new. The sequences stay.
    ///
    /// [`stop_all`](Self::stop_all) is not enough, since the next update gives entities their values back, and in
    /// another world their ids are others'.
    pub fn leave_world(&mut self, stage: &mut impl Stage) {
        self.engine.leave_world(&mut self.entries, stage);
        self.entries.clear();
        self.library.clear_players();
    }

    fn drop_spent_players(&mut self) {
        self.entries.retain_mut(|entry| {
            if !entry.playback.is_spent() {
                return true;
            }
            self.library.remove_player(&entry.playback);
            entry.playback.lifetime = Lifetime::Removed;
            entry.awaits_entity_sink()
        });
    }

    /// Pauses everything for a menu, or goes on. While it is paused no time passes for any player, blend or blend-out,
    /// and every voice is paused. The players keep their own states, so going on starts none that the game had paused.
    ///
    /// Keep updating meanwhile: commands still work, and the pose is still written. A snapshot does not hold this.
    pub fn set_paused(&mut self, paused: bool) {
        self.engine.is_paused = paused;
    }

    /// Whether it is [paused](Self::set_paused) as a whole.
    pub fn is_paused(&self) -> bool {
        self.engine.is_paused
    }

    /// Whether some player is playing or holding.
    pub fn is_playing(&self) -> bool {
        self.players().any(|player| matches!(player.state(), State::Playing | State::Holding))
    }

    /// Whether input should be locked: some cutscene is playing, paused, holding or blending out. Sequences marked as
    /// not cutscenes do not count.
    pub fn is_cutscene_active(&self) -> bool {
        self.players()
            .any(|player| player.sequence().is_cutscene() && (player.is_active() || self.is_about_to_start(player)))
    }

    /// Whether a player waits for one that a command has just finished.
    fn is_about_to_start(&self, player: &Playback) -> bool {
        let Some(queued) = player.queued else { return false };
        let leader = self.entries.binary_search_by_key(&queued.after, |entry| entry.playback.id);
        leader.is_ok_and(|leader| matches!(self.entries[leader].playback.turn_of(queued), Turn::Start(_)))
    }

    /// The cutscene's player: of those whose sequences are cutscenes, the top one that is playing, paused or holding, or
    /// else the top one that is blending out. Ambience that started later does not count.
    pub fn cutscene(&self) -> Option<&Playback> {
        let cutscenes = self.players().filter(|player| player.is_active() && player.sequence().is_cutscene());
        cutscenes.max_by_key(|player| (player.state() != State::Stopped, player.rank()))
    }

    /// The [active](Playback::is_active) player that lies over all others.
    pub fn top(&self) -> Option<&Playback> {
        self.players().filter(|player| player.is_active()).max_by_key(|player| player.rank())
    }

    /// The mixed camera as of the last update, unless it is released.
    pub fn camera(&self) -> Option<&Camera> {
        self.engine.camera()
    }

    /// Whether the camera has jumped, or been released by a cut, in any update since the last call. A game that updates
    /// more often than it draws asks this once for each frame that it draws, since [`Camera::jump`] lasts one update.
    pub fn take_camera_jump(&mut self) -> bool {
        self.engine.take_camera_jump()
    }

    /// The mixed fade as of the last update, unless it is cleared.
    pub fn fade(&self) -> Option<Fade> {
        self.engine.fade()
    }

    /// The subtitles showing as of the last update, player by player.
    pub fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.entries.iter().flat_map(|entry| entry.playback.subtitles())
    }

    /// The spans that last as of the last update, player by player.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.entries.iter().flat_map(|entry| entry.playback.spans())
    }

    /// Whether a track gives the [time scale](Self::time_scale).
    // For `sparkcine`, which depends on this exact version.
    #[doc(hidden)]
    pub fn has_time_scale(&self) -> bool {
        self.engine.time_scale().is_some()
    }

    /// The pace that a time-scale track gives the game, as of the end of the last update; else 1. The track is that of
    /// the top player that has one and is playing or holding.
    pub fn time_scale(&self) -> f32 {
        self.engine.time_scale().unwrap_or(1.0)
    }

    /// How much time the game should let pass for the last update: its step, slowed by the [scale](Self::time_scale) as
    /// that changed. The sum is the same at any frame rate.
    pub fn game_step(&self) -> Time {
        self.engine.game_step()
    }

    /// The events of the last update.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.engine.events()
    }

    /// The notices of the last update.
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.engine.notices()
    }
}

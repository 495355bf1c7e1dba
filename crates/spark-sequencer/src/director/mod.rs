//! A library of named sequences, and the players that run them.

mod players;
mod saving;
mod start;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::IntoTime;

pub use self::start::Start;
use crate::camera::Camera;
use crate::engine::{Engine, Entry};
use crate::playback::{Playback, State, step};
use crate::sequence::Sequence;
use crate::sink::{Event, Notice, Stage, Subtitle};
use crate::value::Fade;

/// Holds sequences by name, runs any number of players, and mixes them into one set of sinks.
///
/// Players are layered by priority and then by start order, each mixed by its weight over what lies beneath. At the
/// bottom is what the game had, read once just before it was first written.
#[derive(Debug, Default)]
pub struct Director {
    library: BTreeMap<String, Sequence>,
    /// By id.
    entries: Vec<Entry>,
    engine: Engine,
    next_id: u64,
    /// Counts the times that a player was reached for, which orders starts and the output of commands.
    tickets: u64,
}

impl Director {
    /// A director with no sequences.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sequence under its name. One that had the name is given back, and its players are removed; to keep them
    /// playing, use [`reload`](Self::reload).
    pub fn add(&mut self, sequence: Sequence) -> Option<Sequence> {
        let replaced = self.remove(sequence.name());
        self.library.insert(sequence.name().into(), sequence);
        replaced
    }

    /// Takes a sequence out, and removes its players.
    pub fn remove(&mut self, name: &str) -> Option<Sequence> {
        self.players_of(name).for_each(Playback::remove);
        self.library.remove(name)
    }

    /// The sequence called `name`.
    pub fn sequence(&self, name: &str) -> Option<&Sequence> {
        self.library.get(name)
    }

    /// Every sequence, by name.
    pub fn sequences(&self) -> impl ExactSizeIterator<Item = &Sequence> {
        self.library.values()
    }

    /// Lets `step` pass, writes the mixed pose, and then delivers all players' cues and notices in the order in which
    /// they happened. A negative or non-finite step counts as zero.
    pub fn update(&mut self, step: impl IntoTime, stage: &mut impl Stage) {
        if self.engine.update(&mut self.entries, self::step(step), stage) {
            self.entries.retain(|entry| !entry.playback.is_spent());
        }
    }

    /// Whether some player is playing or holding.
    pub fn is_playing(&self) -> bool {
        self.players().any(|player| matches!(player.state(), State::Playing | State::Holding))
    }

    /// Whether input should be locked: some cutscene is playing, paused, holding or blending out. Sequences marked as
    /// not cutscenes do not count.
    pub fn is_cutscene_active(&self) -> bool {
        self.players().any(|player| player.is_active() && player.sequence().is_cutscene())
    }

    /// The [active](Playback::is_active) player that lies over all others.
    pub fn top(&self) -> Option<&Playback> {
        self.players().filter(|player| player.is_active()).max_by_key(|player| player.rank())
    }

    /// The mixed camera as of the last update, unless it is released.
    pub fn camera(&self) -> Option<&Camera> {
        self.engine.mixer.overlays.camera.as_ref()
    }

    /// The mixed fade as of the last update, unless it is cleared.
    pub fn fade(&self) -> Option<Fade> {
        self.engine.mixer.overlays.fade
    }

    /// The subtitles showing as of the last update, player by player.
    pub fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.entries.iter().flat_map(|entry| entry.playback.subtitles())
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

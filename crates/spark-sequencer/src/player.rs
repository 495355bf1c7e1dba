//! One sequence, played by itself.

use core::ops::{Deref, DerefMut};

use spark_curves::{IntoTime, Time};

use crate::camera::Camera;
use crate::engine::{Engine, Entry};
use crate::error::Error;
use crate::ids::PlayerId;
use crate::playback::{Lifetime, Playback, length_of};
use crate::sequence::Sequence;
use crate::sink::{Event, Notice, Stage};
use crate::snapshot::{Restored, Snapshot};
use crate::value::Fade;

/// Plays one sequence. Its commands and queries are those of [`Playback`], to which it dereferences.
///
/// Players that may drive the same entities or the camera belong in one [`Director`](crate::Director), which mixes them.
///
/// ```
/// use spark_sequencer::{Draft, EventTrack, Player};
///
/// let bell = Draft::new("bell").track("Chimes", EventTrack::new().event(0.0, "ding").event(1.0, "dong")).build()?;
/// let mut player = Player::new(bell);
/// player.play();
/// player.update(5.0, &mut ());
/// assert!(player.events().map(|event| event.name()).eq(["ding", "dong"]));
/// assert!(player.is_finished());
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Debug)]
pub struct Player {
    entry: Entry,
    engine: Engine,
}

impl Player {
    /// A stopped player.
    pub fn new(sequence: Sequence) -> Self {
        Self { entry: Entry::new(sequence, PlayerId::default()), engine: Engine::default() }
    }

    /// Lets `step` pass, writes the pose, and then delivers cues and notices in the order in which they happened.
    /// A negative or non-finite step counts as zero.
    pub fn update(&mut self, step: impl IntoTime, stage: &mut impl Stage) {
        self.engine.update(core::slice::from_mut(&mut self.entry), length_of(step), stage);
    }

    /// The camera as of the last update, unless it is released.
    pub fn camera(&self) -> Option<&Camera> {
        self.engine.camera()
    }

    /// Whether the camera has jumped, or been released by a cut, in any update since the last call. A game that updates
    /// more often than it draws asks this once for each frame that it draws, since [`Camera::jump`] lasts one update.
    pub fn take_camera_jump(&mut self) -> bool {
        self.engine.take_camera_jump()
    }

    /// The fade as of the last update, unless it is cleared.
    pub fn fade(&self) -> Option<Fade> {
        self.engine.fade()
    }

    /// The pace that a time-scale track gives the game, as of the end of the last update; else 1.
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

    /// Saves everything but the bindings, events not yet delivered too.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(core::slice::from_ref(&self.entry), &self.engine.mixer, self.id().0 + 1)
    }

    /// Becomes the saved player. The sinks see a seek, but fired cues stay fired, a hold stays held, and the voices
    /// that were sounding restart. Roles bound by hand stay so; the others are asked for again.
    ///
    /// # Errors
    /// If it is a director's snapshot, and has no player of this sequence.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Restored, Error> {
        let sequence = self.sequence().clone();
        let saved = match &snapshot.players[..] {
            [only] => Some(only),
            players => players.iter().find(|saved| saved.sequence() == sequence.name()),
        };
        let saved = saved.ok_or_else(|| Error::unknown("saved player of a sequence", sequence.name()))?;
        self.entry.restore(saved, &sequence);
        self.entry.playback.lifetime = Lifetime::UntilRemoved;
        self.entry.playback.is_listed = true;
        self.entry.playback.queued = None;
        Ok(Restored::of(saved, &sequence))
    }

    /// Swaps in an edited sequence. The player keeps its time and state, and fires nothing again.
    pub fn reload(&mut self, sequence: Sequence) {
        self.entry.lend().reload(&sequence);
    }

    /// Stops the player for a change of level, as [`Director::leave_world`](crate::Director::leave_world) does: it ends
    /// voices, subtitles, the camera and the fade at once, touches no entity, and forgets who played its roles.
    pub fn leave_world(&mut self, stage: &mut impl Stage) {
        self.engine.leave_world(core::slice::from_mut(&mut self.entry), stage);
    }
}

impl Deref for Player {
    type Target = Playback;

    fn deref(&self) -> &Playback {
        &self.entry.playback
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Playback {
        self.entry.lend()
    }
}

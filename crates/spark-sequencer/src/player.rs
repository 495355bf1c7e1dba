//! One sequence, played by itself.

use alloc::vec;
use core::ops::{Deref, DerefMut};

use spark_curves::IntoTime;

use crate::camera::Camera;
use crate::engine::{Engine, Entry};
use crate::error::Error;
use crate::ids::PlayerId;
use crate::playback::{Playback, step};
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
        self.engine.update(core::slice::from_mut(&mut self.entry), self::step(step), stage);
    }

    /// The camera as of the last update, unless it is released.
    pub fn camera(&self) -> Option<&Camera> {
        self.engine.mixer.overlays.camera.as_ref()
    }

    /// The fade as of the last update, unless it is cleared.
    pub fn fade(&self) -> Option<Fade> {
        self.engine.mixer.overlays.fade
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
        Snapshot { records: vec![self.entry.record(&self.engine.mixer)], next_id: self.id().0 + 1 }
    }

    /// Becomes the saved player. The sinks see a seek, but fired cues stay fired, a hold stays held, and the voices
    /// that were sounding restart. Roles bound by hand stay so; the others are asked for again.
    ///
    /// # Errors
    /// If it is a director's snapshot, and has no player of this sequence.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<Restored, Error> {
        let sequence = self.sequence().clone();
        let record = match &snapshot.records[..] {
            [only] => Some(only),
            records => records.iter().find(|record| record.sequence == sequence.name()),
        };
        let record = record.ok_or_else(|| Error::unknown("saved player of a sequence", sequence.name()))?;
        let exact = self.entry.playback.restore(record, sequence.clone());
        (self.entry.playback.fire_and_forget, self.entry.playback.removed) = (false, false);
        Ok(Restored { edited: if exact { vec![] } else { vec![sequence.name().into()] } })
    }

    /// Swaps in an edited sequence. The player keeps its time and state, and fires nothing again.
    pub fn reload(&mut self, sequence: Sequence) {
        let record = self.entry.record(&self.engine.mixer);
        self.entry.playback.reload(&record, sequence);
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
        &mut self.entry.playback
    }
}

//! The options of a new player.

use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Easing, IntoTime, Time};
use spark_timeline::{LoopMode, Speed};

use crate::error::Error;
use crate::ids::EntityId;
use crate::playback::{Lifetime, Playback, length_of};
use crate::sequence::Sequence;
use crate::value::Transform;

/// Which sequence a [`Director`](super::Director) should start, and how. It is plain data, so a trigger can keep one.
///
/// Each option does what the [`Playback`] setter of the same name does.
///
/// ```
/// use spark_sequencer::{Start, Transform};
///
/// let door = Start::new("open").bind("gate", 7).origin(Transform::at([10.0, 0.0, 0.0])).fire_and_forget();
/// assert_eq!(door.sequence(), "open");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Start {
    sequence: String,
    bindings: Vec<(String, EntityId)>,
    origin: Option<Transform>,
    tag: u64,
    priority: i32,
    weight: Option<f32>,
    speed: Speed,
    looping: Option<(LoopMode, u32)>,
    language: Option<String>,
    blend: Option<(Time, Time)>,
    blend_easing: Easing,
    marker: Option<String>,
    rereads_base: bool,
    fire_and_forget: bool,
}

impl Start {
    /// Plays the sequence of this name as it stands.
    pub fn new(sequence: impl Into<String>) -> Self {
        Self { sequence: sequence.into(), ..Self::default() }
    }

    /// The name of the sequence.
    pub fn sequence(&self) -> &str {
        &self.sequence
    }

    /// Has `entity` play `role`.
    pub fn bind(mut self, role: impl Into<String>, entity: impl Into<EntityId>) -> Self {
        self.bindings.push((role.into(), entity.into()));
        self
    }

    /// Places the sequence's space in the world.
    pub fn origin(self, origin: Transform) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Sets the number that comes with every cue and notice.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Higher lies over lower.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets how strongly it is mixed, from 0 to 1.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets the speed. At a negative one it starts from the end.
    pub fn speed(self, speed: impl TryInto<Speed>) -> Self {
        Self { speed: speed.try_into().unwrap_or(self.speed), ..self }
    }

    /// Replaces the sequence's own loop. `count` is the total number of plays, where 0 is endless.
    pub fn looping(self, mode: LoopMode, count: u32) -> Self {
        Self { looping: Some((mode, count)), ..self }
    }

    /// Picks the language.
    pub fn language(self, language: impl Into<String>) -> Self {
        Self { language: Some(language.into()), ..self }
    }

    /// Replaces the sequence's own times for blending in and out.
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend: Some((length_of(blend_in), length_of(blend_out))), ..self }
    }

    /// Sets the pace of blending in and out.
    pub fn blend_easing(self, blend_easing: Easing) -> Self {
        Self { blend_easing, ..self }
    }

    /// Reads what lies beneath in every update, for a game that rewrites those values each frame.
    pub fn rereads_base(self) -> Self {
        Self { rereads_base: true, ..self }
    }

    /// Starts from a marker.
    pub fn from_marker(self, marker: impl Into<String>) -> Self {
        Self { marker: Some(marker.into()), ..self }
    }

    /// Removes the player once it has finished and blended out, or is stopped.
    pub fn fire_and_forget(self) -> Self {
        Self { fire_and_forget: true, ..self }
    }

    /// With the origin and bindings of `player` wherever it has none of its own. `sequence` is the one to be started.
    pub(super) fn inheriting(self, player: &Playback, sequence: &Sequence) -> Self {
        let shared = player.inputs.cast.all_by_hand().filter(|(role, _)| sequence.program().role(role).is_some());
        let bindings = shared.map(|(role, entity)| (role.into(), entity)).chain(self.bindings).collect();
        Self { bindings, origin: self.origin.or(Some(player.origin())), ..self }
    }

    pub(super) fn apply(&self, player: &mut Playback) -> Result<(), Error> {
        for (role, entity) in &self.bindings {
            player.bind(role, *entity)?;
        }
        player
            .set_origin(self.origin.unwrap_or_default())
            .set_tag(self.tag)
            .set_priority(self.priority)
            .set_speed(self.speed)
            .set_weight(self.weight.unwrap_or(1.0))
            .set_blend_easing(self.blend_easing.clone())
            .set_rereads_base(self.rereads_base);
        if self.fire_and_forget {
            player.lifetime = Lifetime::WhileActive;
        }
        if let Some((mode, count)) = self.looping {
            player.set_loop(mode, count);
        }
        if let Some(language) = &self.language {
            player.set_language(language);
        }
        if let Some((blend_in, blend_out)) = self.blend {
            player.set_blend(blend_in, blend_out);
        }
        if let Some(marker) = &self.marker {
            player.seek_to(marker)?;
        }
        player.play();
        Ok(())
    }
}

impl From<&str> for Start {
    fn from(sequence: &str) -> Self {
        Self::new(sequence)
    }
}

impl From<String> for Start {
    fn from(sequence: String) -> Self {
        Self::new(sequence)
    }
}

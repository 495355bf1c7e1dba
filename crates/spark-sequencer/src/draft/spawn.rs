use alloc::string::String;

use spark_curves::{IntoTime, Time};

use super::visit::visit_fields;

/// Has the player make a role's entity, and remove it again. The role exists over `[start, end)`.
///
/// ```
/// use spark_sequencer::{Draft, Player, Recorder, Role, Spawn};
///
/// let guard = Role::new("guard").spawn(Spawn::new("npc/guard").start(2.0).end(5.0));
/// let mut player = Player::new(Draft::new("patrol").duration(8.0).role(guard).build()?);
/// let mut game = Recorder::new();
/// player.play();
/// player.update(3.0, &mut game);
/// assert!(game.entity("guard").is_some());
/// player.skip();
/// player.update(0.0, &mut game);
/// assert!(game.entity("guard").is_none());
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// The game's name for what to make.
    pub prefab: String,
    /// Passed on to the sink as it is.
    pub params: String,
    /// When the role appears.
    pub start: Time,
    /// When it is gone. By default it lasts through the sequence's end and its blend-out.
    pub end: Option<Time>,
    /// Whether a finish hands the entity to the game. It then has no `end`.
    pub keep: bool,
}

visit_fields!(Spawn { prefab: plain, params: plain, start: instant, end: optional_instant, keep: plain });

impl Spawn {
    /// Makes `prefab` for the whole sequence.
    pub fn new(prefab: impl Into<String>) -> Self {
        Self { prefab: prefab.into(), params: String::new(), start: Time::ZERO, end: None, keep: false }
    }

    /// Sets the text that is passed on to the sink.
    #[must_use]
    pub fn params(self, params: impl Into<String>) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Sets when the role appears.
    #[must_use]
    pub fn start(self, start: impl IntoTime) -> Self {
        Self { start: super::time(start), ..self }
    }

    /// Sets when it is gone.
    #[must_use]
    pub fn end(self, end: impl IntoTime) -> Self {
        Self { end: Some(super::time(end)), ..self }
    }

    /// Makes a finish hand the entity to the game.
    #[must_use]
    pub fn keep(self) -> Self {
        Self { keep: true, ..self }
    }
}

//! What a game does to a director and its players.

use spark_sequencer::{Rotation, Time, Transform};

use super::commands::{Command, command};
use super::dice::Dice;
use super::maker::{POST, ROLES};

/// The game's entities. The sink finds each by its name, so the understudies play only where they are bound by hand.
pub(crate) const ENTITIES: [&str; 7] = ["a", "b", "c", "d", "understudy 1", "understudy 2", POST];

/// One of the players started so far, counting round from the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Who(pub(crate) usize);

/// Sequences are counted round the show's scripts, roles are indices into `ROLES`, and entities into [`ENTITIES`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Act {
    Update(Time, Offer),
    /// Never a `Command::Wait`.
    Command(Who, Command),
    Start(Options),
    Crossfade(Who, Options, Time),
    Remove(Who),
    StopAll,
    /// Pauses the whole director, or lets it go on.
    Menu {
        is_open: bool,
    },
    Priority(Who, i32),
    /// With no entity, it unbinds.
    Bind {
        who: Who,
        role: usize,
        entity: Option<usize>,
    },
    Despawn {
        entity: usize,
    },
    /// Reloads an equal sequence.
    Reload {
        sequence: usize,
    },
    /// Reloads the other version of a sequence.
    Edit {
        sequence: usize,
    },
    Save,
    Load(Load),
    /// Puts one player back as the last save has it.
    LoadPlayer(Who),
}

impl Act {
    /// An update of no time, with every sink.
    pub(crate) const SETTLE: Self = Self::Update(Time::ZERO, Offer::Everything);
}

/// The sinks that one update is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Offer {
    Everything,
    NoEntities,
    NoCamera,
    NoScreen,
    Nothing,
}

impl Offer {
    pub(crate) fn has_entities(self) -> bool {
        !matches!(self, Self::NoEntities | Self::Nothing)
    }

    pub(crate) fn has_camera(self) -> bool {
        !matches!(self, Self::NoCamera | Self::Nothing)
    }

    pub(crate) fn has_screen(self) -> bool {
        !matches!(self, Self::NoScreen | Self::Nothing)
    }

    pub(crate) fn has_audio_and_events(self) -> bool {
        self != Self::Nothing
    }
}

/// Where a save is loaded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Load {
    /// Into the same director, with the entities left as they are.
    InPlace,
    /// Into the same director, with the saved entities under new ids.
    NewEntities,
    /// Into a new director and a new game, with the saved entities under new ids.
    NewDirector,
}

impl Load {
    pub(crate) const ALL: [Self; 3] = [Self::InPlace, Self::NewEntities, Self::NewDirector];
}

/// How a player is started.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Options {
    pub(crate) sequence: usize,
    pub(crate) priority: i32,
    pub(crate) weight: f32,
    pub(crate) speed: f64,
    pub(crate) origin: Option<Transform>,
    /// In and out.
    pub(crate) blend: Option<(Time, Time)>,
    pub(crate) easing: &'static str,
    pub(crate) plays_once: bool,
    pub(crate) fire_and_forget: bool,
    /// A role and its entity.
    pub(crate) binding: Option<(usize, usize)>,
    /// Whether it is given the sequence itself, and not its name.
    pub(crate) is_unlisted: bool,
    /// The player whose finish it waits for.
    pub(crate) after: Option<Who>,
    pub(crate) entrance: Entrance,
}

/// Where in its sequence a player starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entrance {
    Beginning,
    From(Time),
    CatchUp(Time),
}

pub(crate) fn options(dice: &mut Dice) -> Options {
    let turn = Rotation::from_euler([0.0, 30.0, 0.0], Default::default());
    let origins = [
        Transform::at([5.0, 0.0, 1.0]),
        Transform::at([0.0, 2.0, 0.0]).with_rotation(turn),
        Transform::IDENTITY.with_scale([-1.0, 2.0, 1.0]),
    ];
    Options {
        sequence: dice.below(6),
        priority: dice.pick(&[0, 0, -1, 1]),
        weight: dice.pick(&[1.0, 1.0, 1.0, 0.5, 0.25]),
        speed: dice.pick(&[1.0, 1.0, 1.0, 2.0, 0.7, -1.0]),
        origin: dice.one_in(4).then(|| dice.pick(&origins)),
        blend: dice.one_in(4).then(|| (dice.time(4), dice.time(4))),
        easing: dice.pick(&["linear", "linear", "easeInQuad", "easeOutBack"]),
        plays_once: dice.one_in(2),
        fire_and_forget: dice.one_in(4),
        binding: dice.one_in(4).then(|| (role(dice), actor(dice))),
        is_unlisted: dice.one_in(6),
        after: dice.one_in(5).then(|| Who(dice.below(12))),
        entrance: match dice.below(10) {
            0 => Entrance::From(dice.time(12)),
            1 => Entrance::CatchUp(dice.time(12)),
            _ => Entrance::Beginning,
        },
    }
}

pub(crate) fn act(dice: &mut Dice) -> Act {
    let who = Who(dice.below(12));
    match dice.below(54) {
        0..8 => Act::Update(dice.time(16), offer(dice)),
        8..29 => match command(dice) {
            Command::Wait(time) => Act::Update(time, offer(dice)),
            command => Act::Command(who, command),
        },
        29..32 => Act::Command(who, dice.pick(&[Command::Skip, Command::Stop])),
        32..35 => Act::Start(options(dice)),
        35 | 36 => Act::Crossfade(who, options(dice), dice.time(6)),
        37 => Act::Remove(who),
        38 if dice.one_in(2) => Act::StopAll,
        38 => Act::Despawn { entity: actor(dice) },
        39 => Act::Priority(who, dice.pick(&[-1, 0, 1])),
        40..43 => Act::Bind { who, role: role(dice), entity: Some(actor(dice)) },
        43 => Act::Bind { who, role: role(dice), entity: None },
        44 => Act::Reload { sequence: dice.below(6) },
        45 => Act::Edit { sequence: dice.below(6) },
        46 | 47 => Act::Save,
        48 => Act::LoadPlayer(who),
        49..52 => Act::Menu { is_open: dice.one_in(3) },
        _ => Act::Load(dice.pick(&Load::ALL)),
    }
}

fn offer(dice: &mut Dice) -> Offer {
    let lacking = [Offer::NoEntities, Offer::NoEntities, Offer::NoCamera, Offer::NoScreen, Offer::Nothing];
    if dice.one_in(6) { dice.pick(&lacking) } else { Offer::Everything }
}

/// Mostly the one that most tracks drive.
fn role(dice: &mut Dice) -> usize {
    if dice.one_in(3) { dice.below(ROLES.len()) } else { 0 }
}

/// Any entity but the post.
fn actor(dice: &mut Dice) -> usize {
    dice.below(ENTITIES.len() - 1)
}

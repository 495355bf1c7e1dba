use spark_sequencer::{LoopMode, Playback, Rotation, Time, Transform, VariableValue};

use super::dice::Dice;
use super::story::assignment;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Wait(Time),
    Play,
    Pause,
    Resume,
    ResumeAt(usize),
    Stop,
    Seek(Time),
    Skip,
    SkipTo(usize),
    CatchUp(Time),
    AdvanceTo(Time),
    Speed(f64),
    Loop(LoopMode, u32),
    PassHolds(bool),
    Language(&'static str),
    Enable(usize, bool),
    Weight(f32),
    Origin(f32),
    Set(&'static str, VariableValue),
    /// Counting round the choices that are open.
    Choose(usize),
    Voice(&'static str),
}

pub(crate) fn command(dice: &mut Dice) -> Command {
    if Dice(!dice.0).one_in(6) {
        return story_command(dice);
    }
    match dice.below(37) {
        0..12 => Command::Wait(dice.time(10)),
        12..16 => Command::Play,
        16 => Command::Pause,
        17..20 => Command::Resume,
        20 => Command::ResumeAt(dice.below(4)),
        21 => Command::Stop,
        22..24 => Command::Seek(dice.time(18)),
        24 => Command::Skip,
        25 => Command::SkipTo(dice.below(4)),
        26 => Command::AdvanceTo(dice.time(18)),
        27..30 => Command::Speed(dice.pick(&[1.0, -1.0, 0.0, 2.0, 1.0 / 3.0, -0.7, 1.001])),
        30 => Command::Loop(dice.pick(LoopMode::ALL), dice.below(4) as u32),
        31 => Command::PassHolds(dice.one_in(2)),
        32 => Command::Language(dice.pick(&["en", "de", "fr"])),
        33 => Command::Enable(dice.below(6), dice.one_in(3)),
        34 => Command::Weight(dice.pick(&[1.0, 1.0, 0.5, 0.0])),
        35 => Command::CatchUp(dice.time(18)),
        _ => Command::Origin(dice.pick(&[0.0, 30.0, 180.0])),
    }
}

fn story_command(dice: &mut Dice) -> Command {
    match dice.below(7) {
        0..3 => {
            let (name, value) = assignment(dice);
            Command::Set(name, value)
        }
        3..6 => Command::Choose(dice.below(6)),
        _ => Command::Voice(dice.pick(&["en", "de", "fr"])),
    }
}

impl Command {
    /// Gives the time to wait, if that is what it is.
    pub(crate) fn apply(&self, player: &mut Playback) -> Option<Time> {
        let marker =
            |index: usize| player.sequence().markers().get(index).map(|marker| marker.name.clone()).unwrap_or_default();
        match *self {
            Self::Wait(time) => return Some(time),
            Self::Play => player.play(),
            Self::Pause => player.pause(),
            Self::Resume => player.resume(),
            Self::ResumeAt(index) => drop(player.resume_at(&marker(index))),
            Self::Stop => player.stop(),
            Self::Seek(time) => player.seek(time),
            Self::Skip => player.skip(),
            Self::SkipTo(index) => drop(player.skip_to(&marker(index))),
            Self::CatchUp(time) => player.catch_up(time),
            Self::AdvanceTo(time) => player.advance_to(time),
            Self::Speed(speed) => _ = player.set_speed(speed),
            Self::Loop(mode, count) => _ = player.set_loop(mode, count),
            Self::PassHolds(passes) => _ = player.set_passes_holds(passes),
            Self::Language(language) => _ = player.set_language(language),
            Self::Enable(track, enabled) => drop(player.set_track_enabled(track, enabled)),
            Self::Weight(weight) => _ = player.set_weight(weight),
            Self::Set(name, ref value) => drop(player.set_variable(name, value.clone())),
            Self::Choose(index) => {
                if let Some(choice) = player.choices().iter().cycle().nth(index) {
                    player.choose(&choice.id).unwrap();
                }
            }
            Self::Voice(language) => _ = player.set_voice_language(language),
            Self::Origin(yaw) => {
                let turn = Rotation::from_euler([0.0, yaw, 0.0], Default::default());
                player.set_origin(Transform::at([yaw, 0.0, 1.0]).with_rotation(turn.to_array()));
            }
        }
        None
    }
}

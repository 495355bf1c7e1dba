//! Which time cutscenes run on, and how their time scale reaches the game.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_time::{Real, Time, Virtual};

/// The time that all cutscenes run on.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CutsceneClock {
    /// The game's. Pausing `Time<Virtual>` pauses cutscenes and their sound, and its speed is theirs. After a hitch they go
    /// on from where they were.
    #[default]
    Virtual,
    /// The wall clock's, so that they play while the game is paused. After a hitch they catch up.
    Real,
}

/// How time passes in this frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) step: Duration,
    pub(crate) is_paused: bool,
}

/// The slow motion that a time-scale track asks of the game.
///
/// It is multiplied into the speed of `Time<Virtual>` just while that advances. So the speed that the game reads and sets stays
/// its own, and nothing is left behind however a cutscene ends.
#[derive(Resource, Debug, Default)]
pub(crate) struct TimeScale {
    /// From the last frame's update.
    pub(crate) wanted: Option<f64>,
    /// The game's own speed, if this frame is scaled.
    game_speed: Option<f64>,
}

pub(crate) fn apply_time_scale(mut scale: ResMut<TimeScale>, mut time: ResMut<Time<Virtual>>) {
    let game_speed = time.relative_speed_f64();
    scale.game_speed = scale.wanted.map(|_| game_speed);
    if let Some(wanted) = scale.wanted {
        time.set_relative_speed_f64(game_speed * wanted);
    }
}

pub(crate) fn restore_game_speed(scale: Res<TimeScale>, mut time: ResMut<Time<Virtual>>) {
    if let Some(speed) = scale.game_speed {
        time.set_relative_speed_f64(speed);
    }
}

pub(crate) fn pace(world: &World) -> Pace {
    let real = world.resource::<Time<Real>>();
    let game = world.resource::<Time<Virtual>>();
    match (*world.resource::<CutsceneClock>(), world.resource::<TimeScale>().game_speed) {
        (CutsceneClock::Real, _) => Pace { step: real.delta(), is_paused: false },
        (CutsceneClock::Virtual, None) => Pace { step: game.delta(), is_paused: game.is_paused() },
        // Slow motion does not slow the cutscene that asks for it.
        (CutsceneClock::Virtual, Some(speed)) => {
            Pace { step: real.delta().mul_f64(speed).min(game.max_delta()), is_paused: game.is_paused() }
        }
    }
}

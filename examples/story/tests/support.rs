//! Games at any point of the story, and a player for them.

use std::sync::LazyLock;

use spark_sequencer::{FrameRate, Playback, Sequence, Time};

use crate::game::{Game, Guard, Thing, story, yard};

pub(super) static STORY: LazyLock<Sequence> = LazyLock::new(|| story().unwrap());
/// The world that a whole play leaves, and the number of its frames at 8 a second.
pub(super) static WATCHED: LazyLock<(Vec<Thing>, usize)> = LazyLock::new(|| {
    let mut game = started();
    let frames = play_out(&mut game, steps(8));
    (left_by(&game), frames)
});
pub(super) const HERO_STOOD: [f32; 3] = [7.35, 0.5, 13.6];
/// Nothing holds or branches before it.
pub(super) const MINUTE: Time = Time::from_secs(60);

fn cases() -> Option<usize> {
    std::env::var("SPARK_CASES").ok().map(|cases| cases.parse().unwrap())
}

pub(super) fn frame_rates() -> &'static [u32] {
    if cases().is_some() { &[8, 25, 60, 144] } else { &[8, 25] }
}

/// How far apart the frames are that a test tries, at `fps`.
pub(super) fn stride(fps: u32) -> usize {
    (WATCHED.1 * fps as usize / 8).div_ceil(cases().unwrap_or(36))
}

/// With the key in his pocket, so that the door opens whatever he answers.
pub(super) fn started() -> Game {
    let mut game = Game::new(&STORY, &yard(HERO_STOOD));
    game.start("Ash", true, "en").unwrap();
    game
}

/// Steps at `fps`, for longer than any play takes.
pub(super) fn steps(fps: u32) -> impl Iterator<Item = Time> {
    let rate: FrameRate = fps.to_string().parse().unwrap();
    let frames = 0..120 * i64::from(fps);
    frames.map(move |frame| Time::from_frames(frame + 1, rate) - Time::from_frames(frame, rate))
}

/// One frame, for a player who picks the first line of a menu, and of a timed one in its last second.
pub(super) fn frame_with_input(game: &mut Game, step: Time) {
    let time_left = game.director.cutscene().and_then(Playback::time_left);
    if !game.menu().is_empty() && time_left.is_none_or(|left| left <= Time::from_secs(1)) {
        game.pick(0).unwrap();
    }
    game.frame(step);
}

/// Plays to the finish, and says how many frames that took.
pub(super) fn play_out(game: &mut Game, steps: impl Iterator<Item = Time>) -> usize {
    for (frame, step) in steps.enumerate() {
        frame_with_input(game, step);
        if !game.director.is_cutscene_active() {
            return frame + 1;
        }
    }
    panic!("the story does not finish");
}

/// Plays `length` of the story in one short update, since a camera's trail costs time for each second that passes.
pub(super) fn fast_forward(game: &mut Game, length: Time) {
    const SPEED: u8 = 64;
    game.director.players_mut().for_each(|player| _ = player.set_speed(f64::from(SPEED)));
    game.frame(Time::from_ticks(length.ticks() / i64::from(SPEED)));
    game.director.players_mut().for_each(|player| _ = player.set_speed(1.0));
}

/// A game at the start of a frame, of 8 a second.
pub(super) fn at_frame(frame: usize) -> Game {
    let time = Time::from_ticks(Time::TICKS_PER_SECOND / 8 * frame as i64).min(MINUTE);
    let mut game = started();
    fast_forward(&mut game, time);
    assert_eq!(game.director.cutscene().map(Playback::time), Some(time));
    steps(8).take(frame).skip(8 * 60).for_each(|step| frame_with_input(&mut game, step));
    game
}

/// Some frames of a play at 8 a second, with the game at the start of each.
pub(super) fn tried_frames() -> impl Iterator<Item = (usize, Game)> {
    (0..WATCHED.1).step_by(stride(8)).map(|frame| (frame, at_frame(frame)))
}

/// The whole world, of a game in which nothing should belong to a player any more.
#[track_caller]
pub(super) fn left_by(game: &Game) -> Vec<Thing> {
    let things = game.things();
    assert_eq!(game.world.len() as usize, things.len(), "something spawned is left behind");
    assert!(!game.director.is_cutscene_active() && game.director.spans().next().is_none());
    things
}

pub(super) fn guards(game: &Game) -> usize {
    game.world.query::<&Guard>().iter().count()
}

#[track_caller]
pub(super) fn assert_at(game: &mut Game, name: &str, expected: [f32; 3]) {
    let found = game.position(name).unwrap();
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{name}: {found:?} is not {expected:?}");
}

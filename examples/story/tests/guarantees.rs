//! The guarantees, on the whole story. They try frames spread evenly over it, or with `SPARK_CASES` that many, and then
//! at more frame rates. `cargo xtask soak` tries every frame.

use spark_examples::Result;
use spark_hecs_adapter::{Name, Spawned};
use spark_sequencer::{Playback, Time, Transform};

use super::support::{
    HERO_STOOD, MINUTE, STORY, WATCHED, fast_forward, frame_rates, frame_with_input, guards, left_by, play_out,
    started, steps, stride, tried_frames,
};
use crate::game::{Game, Thing, yard};

#[test]
fn watching_at_any_frame_rate_leaves_the_same_world_and_game_time() {
    let mut clocks = Vec::new();
    for fps in frame_rates() {
        let mut game = started();
        let mut steps = steps(*fps);
        steps.by_ref().take(60 * *fps as usize).for_each(|step| game.frame(step));
        // After the first minute, the time depends on the frames in which the player answers.
        clocks.push(game.clock);
        play_out(&mut game, steps);
        assert_eq!(left_by(&game), WATCHED.0, "at {fps} fps");
    }
    assert!(clocks.iter().all(|clock| *clock == clocks[0]), "{clocks:?}");
    // The game loses three quarters of 3.5 s, and of half of each ramp.
    assert!((clocks[0].as_secs_f64() - 57.0).abs() < 1e-3, "{clocks:?}");
}

#[test]
fn skipping_at_any_frame_leaves_the_same_world() {
    for (frame, mut game) in tried_frames() {
        game.director.cutscene_mut().map(Playback::skip).unwrap();
        game.frame(Time::from_millis(125));
        assert_eq!(left_by(&game), WATCHED.0, "skipped at frame {frame}");
    }
}

#[test]
fn a_save_from_any_frame_plays_on_to_the_same_world() -> Result {
    for (frame, game) in tried_frames() {
        let mut loaded = Game::load(&STORY, &game.save()?)?;
        let time = loaded.director.cutscene().map(Playback::time).unwrap();
        fast_forward(&mut loaded, MINUTE - time.min(MINUTE));
        play_out(&mut loaded, steps(1));
        assert_eq!(left_by(&loaded), WATCHED.0, "saved at frame {frame}");
    }
    Ok(())
}

/// Every entity, spawned or not, in an order that does not depend on ids.
fn seen(game: &Game) -> Vec<String> {
    let mut all = game.world.query::<(&Name, &Transform, Option<&Spawned>)>();
    let line = |(name, transform, spawned): (&Name, &Transform, Option<&Spawned>)| {
        format!("{} {transform:?} {}", name.0, spawned.is_some())
    };
    let mut lines: Vec<_> = all.iter().map(line).collect();
    lines.sort();
    lines.extend(game.director.spans().map(|span| format!("{} {}", span.name(), span.time())));
    // A load is a jump, which is all that may differ about the camera.
    lines.extend(game.director.camera().map(|it| format!("{:?}", (it.position, it.rotation, it.projection, it.focus))));
    if let Some(cutscene) = game.director.cutscene() {
        lines.extend(cutscene.voices().map(|voice| format!("{} at {}", voice.sound(), voice.gain())));
        lines.extend(cutscene.subtitles().map(|line| line.text().to_owned()));
        lines.extend(cutscene.variables().map(|(name, value)| format!("{name} = {value}")));
        lines.push(format!("{:?} for {:?}", game.menu(), cutscene.time_left()));
    }
    lines
}

#[test]
fn saving_and_loading_changes_no_frame() -> Result {
    for fps in frame_rates() {
        let mut watched = started();
        let mut reloaded = started();
        for (frame, step) in steps(*fps).enumerate() {
            let Some(cutscene) = watched.director.cutscene() else { break };
            // Holds are short, and have the most to lose.
            if frame % stride(*fps) == 0 || cutscene.hold().is_some() {
                reloaded = Game::load(&STORY, &reloaded.save()?)?;
            }
            frame_with_input(&mut watched, step);
            frame_with_input(&mut reloaded, step);
            assert_eq!(seen(&reloaded), seen(&watched), "frame {frame} at {fps} fps");
        }
        assert_eq!(left_by(&reloaded), left_by(&watched));
    }
    Ok(())
}

#[test]
fn a_stop_at_any_frame_leaves_no_guard_behind() {
    let names = |things: Vec<Thing>| Vec::from_iter(things.into_iter().map(|thing| thing.name));
    let mut most_guards = 0;
    for (frame, mut game) in tried_frames() {
        most_guards = most_guards.max(guards(&game));
        game.director.stop_all();
        game.frame(Time::from_millis(125));
        assert_eq!(names(left_by(&game)), names(yard(HERO_STOOD)), "stopped at frame {frame}");
    }
    assert_eq!(most_guards, 3);
}

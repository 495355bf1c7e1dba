//! Changing level. The lamp starts at 3, and in the next world its id is a barrel's.

use spark_sequencer::*;

use crate::support::*;

fn scene(on_end: OnEnd) -> Draft {
    steady("s", 9.0, 8.0, on_end)
        .blend(0.0, 2.0)
        .track("Camera", CameraTrack::new().at([1.0, 2.0, 3.0]))
        .track("Fade", FadeTrack::new().key(0.0, 0.5))
        .track("Music", sound(AudioCue::new(0.0, "theme")))
        .track("Line", line(0.0, 8.0, "Farewell."))
}

/// Replaces the bench's world with one whose first entity is a barrel at 50.
fn change_level(bench: &mut Bench) {
    let old_id = bench.game.id("lamp");
    bench.game = Recorder::new();
    assert_eq!(bench.spawn("barrel", 50.0), old_id);
}

#[test]
fn leaving_ends_voices_subtitles_the_camera_and_the_fade_at_once() {
    let mut bench = lit(scene(OnEnd::Restore));
    bench.run("play; 1");
    assert!(bench.game.live_camera().is_some() && bench.game.fade().is_some());

    bench.director.leave_world(&mut bench.game);
    let log: Vec<_> = bench.game.take_log().iter().map(describe).collect();
    assert_eq!(log, ["1s stop theme Stopped", "1s hide Farewell.", "1s stopped"]);
    assert_eq!((bench.game.live_camera(), bench.game.fade()), (None, None));
    assert_eq!((bench.director.camera(), bench.director.fade()), (None, None));
    assert_eq!(bench.director.players().count(), 0);
    assert_eq!(lamp(&mut bench, "1"), 9.0);
    assert_eq!(bench.run("1"), [""; 0]);
}

#[test]
fn no_entity_is_touched_whatever_the_player_was_doing() {
    let scripts = ["play; 1", "play; 1; stop", "play; 1; skip", "play; 1; pause; 1", "play; 9", "play; 20", "play"];
    for script in scripts {
        for on_end in [OnEnd::Keep, OnEnd::Restore] {
            let mut bench = lit(scene(on_end));
            bench.run(script);
            change_level(&mut bench);
            bench.director.leave_world(&mut bench.game);
            bench.run("0; 1; 20");
            assert_eq!(bench.level("barrel"), 50.0, "{script}");
        }
    }
}

#[test]
fn a_sequence_plays_again_in_the_new_world_from_that_worlds_values() {
    let mut bench = lit(scene(OnEnd::Restore));
    bench.run("play; 1");
    bench.director.leave_world(&mut bench.game);
    change_level(&mut bench);
    bench.spawn("lamp", 4.0);
    assert_eq!(lamp(&mut bench, "play; 1"), 9.0);
    assert_eq!(lamp(&mut bench, "20"), 4.0);
    assert_eq!(bench.level("barrel"), 50.0);
}

#[test]
fn a_lone_player_forgets_whom_it_was_bound_to() {
    let mut bench = lit(s());
    let mut player = Player::new(scene(OnEnd::Restore).build().unwrap());
    player.bind("lamp", bench.game.id("lamp")).unwrap().play();
    player.update(1.0, &mut bench.game);
    assert_eq!(bench.level("lamp"), 9.0);

    change_level(&mut bench);
    bench.spawn("lamp", 4.0);
    player.leave_world(&mut bench.game);
    assert_eq!(player.camera(), None);
    player.play();
    player.update(1.0, &mut bench.game);
    assert_eq!((bench.level("barrel"), bench.level("lamp")), (50.0, 9.0));
}

//! Spawned roles: cues' targets, last poses, origins, reloads and saves.

use spark_sequencer::*;

use crate::support::*;

fn guard(spawn: Spawn) -> Draft {
    s().duration(8.0).role(Role::new("guard").spawn(spawn)).track("", slide("guard", &[(0.0, 0.0), (8.0, 8.0)]))
}

fn patrol() -> Draft {
    guard(Spawn::new("npc").start(2.0).end(5.0))
}

fn calls(times: &[f64]) -> EventTrack {
    times
        .iter()
        .fold(EventTrack::new(), |track, time| track.cue(EventCue::new(*time, time.to_string()).target("guard")))
}

/// The events that had a target, after updating by each of `steps`.
fn targeted(bench: &mut Bench, steps: &[f64]) -> Vec<String> {
    let mut names = Vec::new();
    for step in steps {
        bench.director.update(*step, &mut bench.game);
        names.extend(bench.director.events().filter(|event| event.target().is_some()).map(|event| event.name().into()));
    }
    names
}

#[test]
fn a_cue_has_its_target_exactly_within_the_range() {
    let draft = patrol().track("", calls(&[1.99, 2.0, 3.0, 5.0, 5.01]));
    for (script, steps) in [("play", &[8.0][..]), ("play", &[0.25; 32]), ("play; skip", &[0.0])] {
        let mut bench = Bench::new(draft.clone());
        bench.run(script);
        assert_eq!(targeted(&mut bench, steps), ["2", "3", "5"], "{script}");
    }
    let mut bench = Bench::new(draft);
    bench.run("play; time 5");
    assert_eq!(targeted(&mut bench, &[1.0]), ["5"]);
}

#[test]
fn the_events_of_a_skip_that_was_saved_undelivered_have_their_target() {
    let mut bench = Bench::new(patrol().track("", calls(&[1.0, 3.0])));
    bench.run("play; skip");
    bench.save_and_load();
    assert_eq!(targeted(&mut bench, &[0.0]), ["3"]);
    assert!(bench.game.entity("guard").is_none());
}

/// Notes where the guard stands when he is despawned.
#[derive(Default)]
struct Watcher {
    x: f32,
    last_places: Vec<f32>,
}

impl EntitySink for Watcher {
    fn transforms(&mut self, mut batch: Transforms<'_>) {
        self.x = batch.next().and_then(|item| item.position()).map_or(self.x, |position| position[0]);
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        (spawn.prefab() == "npc").then_some(EntityId(0))
    }

    fn despawn_role(&mut self, _: &RoleSpawn, _: EntityId) {
        self.last_places.push(self.x);
    }
}

#[test]
fn a_role_is_despawned_at_the_nearest_time_in_its_range() {
    let mut player = Player::new(patrol().build().unwrap());
    let mut game = Watcher::default();
    let mut run = |command: fn(&mut Playback), step: f64| {
        command(&mut player);
        player.update(step, &mut Entities(&mut game));
    };
    run(Playback::play, 7.0);
    run(|player| player.seek(3.0), 0.0);
    run(|player| player.seek(1.0), 0.0);
    run(Playback::skip, 0.0);
    run(Playback::play, 3.5);
    run(Playback::stop, 0.0);
    assert_eq!(game.last_places, [5.0, 2.0, 5.0, 3.5]);
}

#[test]
fn an_unknown_prefab_is_one_notice() {
    let twin = Role::new("twin").spawn(Spawn::new("ncp").start(1.0));
    let mut player = Player::new(guard(Spawn::new("ncp")).role(twin).looping(LoopMode::Repeat, 3).build().unwrap());
    player.play();
    let mut notices = Vec::new();
    for _ in 0..30 {
        player.update(1.0, &mut Entities(&mut Watcher::default()));
        notices.extend(player.notices().map(|notice| notice.kind().to_string()));
    }
    assert_eq!(notices, [r#"the game knows no prefab "ncp", for the role "guard""#, "looped", "looped", "finished"]);
}

#[test]
fn a_role_with_no_track_is_spawned_at_its_rest_pose_under_the_origin() {
    let statue = Role::new("statue").rest(Transform::at([1.0, 0.0, 2.0])).spawn(Spawn::new("stone"));
    let mut bench = Bench::new(s().duration(2.0).role(statue));
    bench.director.start(Start::new("s").origin(Transform::at([10.0, 0.0, 0.0]))).unwrap();
    bench.run("1");
    assert_eq!(
        bench.game.entity("statue").unwrap().transform,
        PartialTransform::new(Some([11.0, 0.0, 2.0]), None, None)
    );
}

#[test]
fn a_role_that_is_bound_by_hand_is_not_spawned() {
    let mut bench = Bench::new(patrol());
    let captain = bench.game.id("captain");
    bench.director.start(Start::new("s").bind("guard", captain)).unwrap();
    assert_eq!(bench.run("3; 9"), ["8s finished"]);
    assert_eq!(bench.position("captain"), [8.0, 0.0, 0.0]);
}

#[test]
fn a_reload_keeps_the_roles_that_did_not_change() {
    let cast = |prefab: &str| patrol().role(Role::new("dog").spawn(Spawn::new(prefab)));
    let mut bench = Bench::new(cast("pug"));
    bench.run("play; 3");
    let guard = bench.game.id("guard");
    bench.director.reload(cast("wolf").duration(9.0).build().unwrap());
    assert_eq!(bench.run("1"), ["3s spawn dog wolf", "3s despawn dog"]);
    assert_eq!(bench.player().entity("guard"), Some(guard));
    assert_eq!(bench.position("guard"), [4.0, 0.0, 0.0]);
}

#[test]
fn a_restore_despawns_before_it_spawns_again_under_another_id() {
    let mut bench = Bench::new(patrol());
    bench.run("play; 3");
    let saved = bench.director.snapshot();
    bench.director.restore(&saved, |_| {}).unwrap();
    bench.director.update(0.0, &mut bench.game);
    let [Delivery::Despawn(old, _), Delivery::Spawn(new, _)] = bench.game.log() else {
        panic!("{:?}", bench.game.log())
    };
    assert_ne!(old.id(), new.id());
}

#[test]
fn a_stop_and_a_new_play_between_two_updates_spawn_afresh() {
    let mut bench = Bench::new(guard(Spawn::new("npc")));
    bench.run("play; 3");
    assert_eq!(bench.run("stop; play; 1"), ["0s spawn guard npc", "3s stopped", "3s despawn guard"]);
    assert_eq!(bench.position("guard"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_kept_role_is_handed_over_once_by_a_skip_and_not_by_a_stop() {
    let mut bench = Bench::new(guard(Spawn::new("npc").start(2.0).keep()).blend(0.0, 1.0));
    assert_eq!(bench.run("play; 3; stop; 0"), ["2s spawn guard npc", "3s stopped", "3s despawn guard"]);
    assert_eq!(bench.run("play; skip; 0.5"), ["2s spawn guard npc", "8s finished", "8s keep guard"]);
    bench.save_and_load();
    assert!(bench.run("0.25; 1; stop; 0").is_empty());
    assert_eq!(bench.position("guard"), [8.0, 0.0, 0.0]);
}

#[test]
fn a_childs_range_is_in_its_own_time_and_within_its_clip() {
    let clip = SequenceClip::new(1.0, patrol()).offset(3.0).rate(2).duration(2.0).repeat(2);
    let mut bench = Bench::new(s().duration(9.0).track("", child(clip)));
    let mut log = bench.run("play");
    (0..16).for_each(|_| log.extend(bench.run("0.4")));
    assert_eq!(log, ["1s spawn guard npc", "2s despawn guard", "3s spawn guard npc", "4s despawn guard"]);
}

#[test]
fn a_child_that_stands_still_on_the_end_of_a_range_does_not_spawn_again() {
    let mut bench = Bench::new(s().track("", child(SequenceClip::new(0.0, patrol().duration(5.0)).duration(9.0))));
    bench.run("play; 6");
    assert!(bench.run("1; 1").is_empty());
}

#[test]
fn a_removed_player_despawns_in_the_next_update_that_has_an_entity_sink() {
    let mut bench = Bench::new(patrol());
    bench.run("play; 3");
    bench.director.remove("s");
    bench.director.update(1.0, &mut ());
    assert_eq!(bench.run("0"), ["3s despawn guard"]);
}

#[test]
fn a_recorder_finds_the_spawn_that_is_left_at_any_frame_rate() {
    let extra = |length: f64, spawn: Spawn| s().duration(length).role(Role::new("extra").spawn(spawn));
    for (new, script) in
        [(Spawn::new("new"), "play; 1.5; 1.5"), (Spawn::new("new"), "play; 3"), (Spawn::new("new").keep(), "play; 5")]
    {
        let late = SequenceClip::new(0.0, extra(4.0, new.start(2.5)));
        let early = SequenceClip::new(1.0, extra(1.0, Spawn::new("old")));
        let mut bench = Bench::new(s().track("", child(late).clip(early)));
        bench.run(script);
        assert_eq!(bench.game.entity("extra").unwrap().prefab.as_deref(), Some("new"), "{script}");
    }
}

#[test]
fn a_finish_straight_after_a_load_leaves_the_game_s_namesake_of_a_kept_role_alone() {
    let kept = s().duration(4.0).role(Role::new("lamp").spawn(Spawn::new("lamp").start(2.0).keep()));
    let clip = SequenceClip::new(0.0, kept.track("", slide("lamp", &[(0.0, 7.0)]))).duration(1.0);
    let mut bench = lit(s().duration(3.0).track("", child(clip)));
    bench.run("play; 2");
    bench.save_and_load();
    bench.run("skip; 0");
    assert_eq!(bench.position("lamp"), [3.0, 0.0, 0.0]);
}

#[test]
fn an_end_keeps_a_look_at_a_spawn_where_the_game_has_moved_it() {
    for (blend_out, script) in [(0.0, "2"), (0.5, "1; 2"), (0.5, "2"), (0.0, "skip; 0"), (0.0, "stop; 0")] {
        let guard = Role::new("guard").rest(Transform::at([3.0, 0.0, -5.0])).spawn(Spawn::new("guard"));
        let watch = TransformTrack::new("lamp").look_at("guard");
        let mut bench = lit(s().duration(2.0).blend(0.0, blend_out).role(guard).track("", watch));
        bench.run("play; 1");
        bench.game.entity_mut("guard").transform.position = Some([9.0, 0.0, 0.0]);
        bench.run("0.25");
        bench.run(script);
        assert!(bench.game.entity("guard").is_none());
        assert_near(forward(bench.game.entity("lamp").unwrap().transform.rotation.unwrap()), [1.0, 0.0, 0.0]);
    }
}

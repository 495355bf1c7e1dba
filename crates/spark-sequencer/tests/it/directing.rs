//! What a director does beyond starting a named sequence: tweens, menus, chains and joining late.

use spark_sequencer::*;

use crate::support::*;

fn flash(value: f32) -> Sequence {
    let track = glow(&[(0.0, value)]).layer(TrackLayer::additive());
    s().cutscene(false).duration(2.0).track("", track).build().unwrap()
}

fn shot(name: &str, x: f32) -> Draft {
    let cues = events(&[(0.0, &format!("{name} begins")), (1.0, &format!("{name} ends"))]);
    Draft::new(name)
        .track("", CameraTrack::new().position([(0.0, [x, 0.0, 0.0]), (1.0, [x + 1.0, 0.0, 0.0])]))
        .track("", cues)
}

fn chain(start: Start) -> (Bench, PlayerId) {
    let mut bench = lit(shot("s", 0.0));
    let first = bench.director.start("s").unwrap();
    bench.director.add(shot("next", 10.0).build().unwrap());
    let second = bench.director.start(start.after(first)).unwrap();
    (bench, second)
}

#[test]
fn unlisted_sequences_overlap_and_come_back_from_a_save() {
    // They have the name of the library's sequence, and are none of its business.
    let mut bench = lit(s());
    bench.director.start(flash(10.0)).unwrap();
    bench.run("1");
    bench.director.start(flash(100.0)).unwrap();
    bench.run("0.5");
    bench.director.reload(s().duration(5.0).build().unwrap());
    bench.save_and_load();
    bench.run("stop; 0");
    assert_eq!(bench.glow(), Some(113.0));
    bench.run("1");
    assert_eq!(bench.glow(), Some(103.0));
    bench.run("1");
    assert_eq!((bench.glow(), bench.director.players().count()), (Some(3.0), 0));
}

#[test]
fn pausing_the_director_stops_voices_and_blend_outs_and_keeps_what_the_game_paused() {
    let hum = |name: &str| Draft::new(name).track("", sound(AudioCue::new(0.0, name).duration(9.0)));
    let mut bench = lit(hum("s"));
    let radio = bench.start(hum("radio"));
    bench.start(steady("dim", 7.0, 1.0, OnEnd::Restore).blend(0.0, 2.0));
    bench.run("play; 2");
    bench.command(radio).pause();
    bench.director.set_paused(true);
    assert_eq!(bench.run("5; 5"), ["2s pause s", "2s pause radio"]);
    assert_eq!((bench.glow(), bench.director.game_step()), (Some(5.0), Time::ZERO));
    assert!(bench.run("pause; 1; play; 1").is_empty());
    bench.director.set_paused(false);
    assert_eq!(bench.run("0.5"), ["2s resume s"]);
    assert_eq!((bench.glow(), bench.command(radio).state()), (Some(4.0), State::Paused));
}

#[test]
fn a_player_that_starts_in_a_paused_director_waits() {
    let mut bench = lit(shot("s", 0.0));
    bench.director.set_paused(true);
    assert!(bench.run("play; 1").is_empty());
    bench.director.set_paused(false);
    assert_eq!(bench.run("0"), ["0s event s begins"]);
}

#[test]
fn the_cutscene_is_not_the_bird_that_started_later() {
    let mut bench = lit(s());
    let scene = bench.start(shot("scene", 0.0));
    let bird = bench.start(Draft::new("bird").endless().cutscene(false));
    assert_eq!(bench.director.top().map(Playback::id), Some(bird));
    assert_eq!(bench.director.cutscene_mut().map(|player| player.id()), Some(scene));
}

#[test]
fn a_chained_player_starts_on_the_tick_of_the_finish() {
    let (mut bench, _) = chain(Start::new("next"));
    bench.run("0.75");
    bench.save_and_load();
    bench.director.update(0.5, &mut bench.game);
    let lateness: Vec<_> = bench.director.events().map(|event| (event.name(), event.source().late())).collect();
    assert_eq!(lateness, [("s ends", Time::from_millis(250)), ("next begins", Time::from_millis(250))]);
    assert_eq!(bench.camera().position, [10.25, 0.0, 0.0]);
}

#[test]
fn a_whole_chain_fits_in_one_step() {
    let (mut bench, second) = chain(Start::new("next").fire_and_forget());
    bench.director.start(Start::new("s").from_time(0.5).after(second)).unwrap();
    bench.run("2.25");
    assert_eq!(bench.camera().position, [0.75, 0.0, 0.0]);
}

#[test]
fn a_skip_goes_on_with_the_chain_and_never_unlocks_input() {
    let (mut bench, _) = chain(Start::new("next"));
    bench.run("0.5; skip");
    assert!(bench.director.is_cutscene_active());
    assert_eq!(bench.run("0.25"), ["1s event s ends", "1s finished", "0s event next begins"]);
}

#[test]
fn a_stop_ends_the_chain_and_an_earlier_one_does_not() {
    let (mut bench, second) = chain(Start::new("next").fire_and_forget());
    assert_eq!(bench.run("0.5; stop; 9"), ["0s event s begins", "0.5s stopped"]);
    assert!(bench.director.player(second).is_none());

    bench.run("play; 0.5; stop; play");
    let first = bench.player().id();
    bench.director.start(Start::new("next").after(first)).unwrap();
    bench.run("0.5; 0.75");
    assert_eq!(bench.camera().position, [10.25, 0.0, 0.0]);
}

#[test]
fn catching_up_fires_what_matters_and_starting_at_a_time_does_not() {
    let cues = events(&[(1.0, "door")]).cue(EventCue::new(2.0, "spark").cosmetic()).event(4.0, "boss");
    let mut bench = lit(s().duration(9.0).track("", cues));
    bench.director.start(Start::new("s").catch_up(3.0)).unwrap();
    assert_eq!(bench.run("1"), ["1s event door", "4s event boss"]);
    bench.director.start(Start::new("s").from_time(3.0)).unwrap();
    assert_eq!(bench.run("1"), ["4s event boss"]);
}

#[test]
fn one_player_is_restored_beside_the_others() {
    let mut host = lit(shot("s", 0.0));
    host.run("play; 0.5");
    let theirs = host.player().id();
    let saved = host.director.snapshot_of(theirs).unwrap();
    assert!(saved.players().eq([(theirs, "s")]));

    // The guest's own bird has the very same handle.
    let mut guest = lit(shot("s", 0.0));
    let bird = guest.start(Draft::new("bird").endless());
    let (joined, restored) = guest.director.restore_player(&saved, theirs, |_| {}).unwrap();
    assert!(bird == theirs && joined != bird && restored.is_exact());
    assert_eq!(guest.run("0.5"), ["1s event s ends", "1s finished"]);
    assert_eq!(guest.command(bird).state(), State::Playing);

    host.run("0.25");
    assert_eq!(host.director.restore_player(&saved, theirs, |_| {}).unwrap().0, theirs);
    assert_eq!((host.director.players().count(), host.player().time()), (1, Time::from_millis(500)));
}

#[test]
fn a_restored_player_waits_for_its_own_leader_and_not_for_a_stranger_with_that_handle() {
    let mut host = Director::new();
    let first = host.start(Draft::new("first").duration(1.0).build().unwrap()).unwrap();
    let second = host.start(Start::of(Draft::new("second").duration(9.0).build().unwrap()).after(first)).unwrap();
    host.update(0.5, &mut ());
    let saved = host.snapshot();

    for (has_leader, time) in [(true, Some(Time::from_millis(250))), (false, None)] {
        let mut guest = Director::new();
        let bird = guest.start(Draft::new("bird").endless().build().unwrap()).unwrap();
        assert_eq!(bird, first);
        if has_leader {
            guest.restore_player(&saved, first, |_| {}).unwrap();
        }
        let (joined, _) = guest.restore_player(&saved, second, |_| {}).unwrap();
        guest.update(0.75, &mut ());
        assert_eq!(guest.player(joined).map(Playback::time), time);
    }
}

#[test]
fn an_origin_is_taken_once_from_an_actor_that_only_the_cast_list_has() {
    let mut bench = lit(s().duration(9.0).track("", slide("spark", &[(0.0, 1.0)])));
    let cast = [("torch", bench.game.id("lamp")), ("spark", bench.game.id("ember")), ("extra", EntityId(99))];
    bench.director.start(Start::new("s").cast(cast).origin_at("torch")).unwrap();
    bench.run("1");
    bench.spawn("lamp", 50.0);
    bench.run("1");
    assert_eq!(bench.position("ember"), [4.0, 0.0, 0.0]);
}

#[test]
fn a_chained_origin_is_where_the_first_player_leaves_the_actor() {
    let walk = || slide("lamp", &[(0.0, 0.0), (1.0, 8.0)]);
    for script in ["1.5", "0.25; 0.5; 0.75"] {
        let mut bench = lit(s().track("", walk()));
        let first = bench.director.start("s").unwrap();
        bench.director.start(Start::new("s").origin_at("lamp").after(first)).unwrap();
        bench.run(script);
        assert_eq!(bench.position("lamp"), [12.0, 0.0, 0.0], "{script}");
    }
}

/// A game in which each `summon` gives the name `imp` to a new entity.
#[derive(Default)]
struct Summoner {
    imp: Option<EntityId>,
    targets: Vec<Option<EntityId>>,
}

impl EntitySink for Summoner {
    fn transforms(&mut self, _: Transforms<'_>) {}

    fn find_role(&mut self, _: &str) -> Option<EntityId> {
        self.imp
    }

    fn takes_clips(&mut self, _: EntityId) -> bool {
        false
    }
}

impl EventSink for Summoner {
    fn event(&mut self, event: &Event) {
        match event.name() {
            "summon" => self.imp = Some(EntityId(self.targets.len() as u64)),
            _ => self.targets.push(event.target()),
        }
    }
}

#[test]
fn an_events_target_may_be_what_an_earlier_event_of_the_same_update_made() {
    let greet = |time: f64| EventCue::new(time, "greet").target("imp");
    let cues = events(&[(1.0, "summon"), (3.0, "summon")]).cue(greet(2.0)).cue(greet(4.0));
    let mut player = Player::new(s().track("", cues).build().unwrap());
    let mut game = Summoner::default();
    player.play();
    player.update(9.0, &mut Sinks::new(&mut game).with_entities().with_events());
    assert_eq!(game.targets, [Some(EntityId(0)), Some(EntityId(1))]);
}

#[test]
fn an_entity_that_cannot_play_clips_is_reported_once() {
    let mut player =
        Player::new(s().track("", ClipTrack::new("imp").clip(Clip::new(0.0, 9.0, "dance"))).build().unwrap());
    let mut game = Summoner { imp: Some(EntityId(0)), ..Summoner::default() };
    player.play();
    let counts = [(); 3].map(|()| {
        player.update(1.0, &mut Entities(&mut game));
        player.notices().filter(|notice| matches!(notice.kind(), NoticeKind::NoClips { .. })).count()
    });
    assert_eq!(counts, [1, 0, 0]);
}

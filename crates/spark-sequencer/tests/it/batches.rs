//! Short cuts for crowds and for many players change no output.

use spark_sequencer::*;

use crate::random::Dice;
use crate::support::{assert_near, describe, forward, s, slide};

/// Sequences with no cues, which is what a player needs in order to cruise, and one whose camera watches them.
fn library() -> Vec<Sequence> {
    let step = |time: f64, x: f32| Key::new(time, [x, 0.0, 0.0]).interp(Interp::Step);
    let glows =
        (0..9).map(|index| PropertyTrack::new("it", format!("glow{index}")).key(0.0, 0.0).key(1.0, index as f32));
    let spin = TransformTrack::new("it").rotation([(0.0, [0.0; 3]), (3.0, [0.0, 200.0, 0.0])]);
    let drafts = [
        Draft::new("slide").track("", slide("it", &[(0.0, 0.0), (2.0, 4.0)])),
        Draft::new("hop").duration(1.5).track("", TransformTrack::new("it").position([step(0.0, 1.0), step(0.7, 2.0)])),
        Draft::new("spin").track("", spin).track("", PropertyTrack::new("it", "glow3").key(0.0, 5.0).key(3.0, 6.0)),
        glows.fold(Draft::new("glow"), |draft, track| draft.track("", track)),
        Draft::new("watch").duration(2.0).track("", CameraTrack::new().at([0.0, 1.0, 9.0]).look_at("it")),
    ];
    drafts.map(|draft| draft.build().unwrap()).into()
}

fn command(director: &mut Director, game: &mut Recorder, dice: &mut Dice) {
    let entity = game.id(&format!("entity {}", dice.below(9)));
    let ids: Vec<_> = director.players().map(Playback::id).collect();
    let id = ids.get(dice.below(ids.len().max(1))).copied();
    let sequence = dice.pick(&library());
    match (dice.below(22), id) {
        (0..=7, _) => {
            let start = Start::new(sequence.name()).bind("it", entity).speed(dice.pick(&[1.0, 1.0, 0.3, -1.0]));
            let start = start.looping(dice.pick(&[LoopMode::None, LoopMode::Repeat, LoopMode::PingPong]), 2);
            let origin = Transform::at([0.0, dice.below(2) as f32, 0.0]);
            director.start(start.origin(origin).priority(dice.below(3) as i32).fire_and_forget()).unwrap();
        }
        (8, _) => director.set_paused(!director.is_paused() && dice.one_in(2)),
        (9, _) => director.reload(sequence),
        (10, _) => drop(director.restore(&director.snapshot(), |player| _ = player.bind("it", entity))),
        (11, _) => director.update(0.05, &mut ()),
        (12, _) => game.entity_mut(&format!("entity {}", dice.below(30))).gone = true,
        (13, Some(id)) => _ = director.remove_player(id),
        (14, Some(id)) => director.player_mut(id).unwrap().seek(0.5),
        (15, Some(id)) => _ = director.player_mut(id).unwrap().set_weight(dice.pick(&[0.5, 1.0])),
        (16, Some(id)) => _ = director.player_mut(id).unwrap().bind("it", entity),
        (17, Some(id)) => drop(director.crossfade(id, Start::new(sequence.name()), 0.2)),
        (18, Some(id)) => director.player_mut(id).unwrap().stop(),
        _ => {}
    }
}

/// What the game and the players show after each update. A player that is reached for does not cruise.
fn play(seed: u64, reaches_for_players: bool) -> Vec<String> {
    let mut dice = Dice(seed);
    let mut director = Director::new();
    library().into_iter().for_each(|sequence| _ = director.add(sequence));
    let mut game = Recorder::new();
    let update = |_| {
        if dice.one_in(3) {
            command(&mut director, &mut game, &mut dice);
        }
        if reaches_for_players {
            director.players_mut().for_each(drop);
        }
        game.clear_jumps();
        director.update(dice.between(0.0, 0.12), &mut game);
        let log: Vec<_> = game.take_log().iter().map(describe).collect();
        let players: Vec<_> = director.players().collect();
        format!("{log:?} {players:?} {:?} {:?}", game.recorded_entities().collect::<Vec<_>>(), game.live_camera())
    };
    (0..150).map(update).collect()
}

#[test]
fn players_that_are_left_alone_show_what_others_do() {
    for seed in 0..40 {
        for (update, (left_alone, reached_for)) in play(seed, false).iter().zip(play(seed, true)).enumerate() {
            assert_eq!(*left_alone, reached_for, "seed {seed}, update {update}");
        }
    }
}

#[test]
fn a_crowd_of_onlookers_turns_as_roles_that_a_camera_needs_do() {
    let onlooker = |index: usize| {
        let place = [index as f32 - 2.0, 3.0, (index % 3) as f32];
        TransformTrack::new(index.to_string()).position([(0.0, place)]).look_at("hero")
    };
    let crowd = (0..20)
        .map(onlooker)
        .fold(s().track("", slide("hero", &[(0.0, 0.0), (2.0, 2.0)])), |draft, track| draft.track("", track));
    let filmed =
        (0..20).fold(crowd.clone(), |draft, index| draft.track("", CameraTrack::new().attach(index.to_string())));
    // At 1 s the hero is straight below the fourth.
    for time in [0.3, 1.0, 2.0] {
        let [crowd, filmed] = [&crowd, &filmed].map(|draft| draft.build().unwrap().sample(time));
        assert_eq!(crowd.roles, filmed.roles);
        assert_near(forward(crowd.role("2").unwrap().transform.rotation.unwrap()), {
            let line = [time as f32, -3.0, -2.0];
            line.map(|part| part / line.iter().map(|part| part * part).sum::<f32>().sqrt())
        });
    }
}

#[test]
fn a_layers_own_batches_of_properties_give_way_and_give_back() {
    let glow = |index: usize| PropertyTrack::new(index.to_string(), "glow").key(0.0, 0.0).key(4.0, 4.0);
    let crowd = (0..12).fold(s(), |draft, index| draft.track("", Track::new(glow(index)).on_end(OnEnd::Restore)));
    let mut game = Recorder::new();
    (0..12).for_each(|index| _ = game.entity_mut(&index.to_string()).properties.insert("glow".into(), 9.0.into()));
    let mut director = Director::new();
    let id = director.start(crowd.build().unwrap()).unwrap();
    let step = |director: &mut Director, game: &mut Recorder| {
        director.update(1.0, game);
        ["0", "1", "2"].map(|role| game.entity(role).unwrap().properties["glow"].as_number().unwrap())
    };
    assert_eq!(step(&mut director, &mut game), [1.0; 3]);

    game.entity_mut("2").gone = true;
    assert_eq!(step(&mut director, &mut game), [2.0, 2.0, 1.0]);
    let notices: Vec<_> = director.notices().map(Notice::kind).collect();
    assert!(matches!(notices[..], [NoticeKind::Gone { role, .. }] if &**role == "2"), "{notices:?}");

    let over = Draft::new("over").duration(9.0).track("", PropertyTrack::new("1", "glow").key(0.0, 7.0));
    director.start(Start::of(over.build().unwrap()).weight(0.5)).unwrap();
    assert_eq!(step(&mut director, &mut game), [3.0, 5.0, 1.0]);
    director.remove_player(id);
    assert_eq!(step(&mut director, &mut game), [9.0, 8.0, 1.0]);
}

#[test]
fn a_hierarchy_too_large_for_f32_stays_finite() {
    let giant = |name: &str| Role::new(name).rest(Transform::at([1e30; 3]).with_scale([1e30; 3]));
    let draft = s().role(giant("a")).role(giant("b").parent("a")).role(giant("c").parent("b"));
    let pose = draft.track("", slide("a", &[(0.0, 1.0)])).build().unwrap().sampler().world_space().sample(0.0);
    assert_eq!(pose.role("c").unwrap().transform.position, Some([f32::MAX; 3]));
}

fn glowing(name: &str, roles: std::ops::Range<usize>) -> Sequence {
    let glow = |index: usize| PropertyTrack::new(index.to_string(), "glow").key(0.0, 0.0).key(4.0, 4.0);
    let moved = Draft::new(name).track("", slide(&roles.start.to_string(), &[(0.0, 0.0), (4.0, 1.0)]));
    roles.fold(moved, |draft, index| draft.track("", glow(index))).build().unwrap()
}

#[test]
fn properties_come_after_transforms_in_one_batch_for_each_path() {
    #[derive(Default)]
    struct Batches(Vec<(&'static str, usize)>);
    impl EntitySink for Batches {
        fn transforms(&mut self, batch: Transforms<'_>) {
            self.0.push(("transforms", batch.len()));
        }
        fn properties(&mut self, batch: Properties<'_>) {
            self.0.push(("glow", batch.len()));
        }
        fn find_role(&mut self, role: &str) -> Option<EntityId> {
            role.parse().ok().map(EntityId)
        }
    }
    let mut director = Director::new();
    for (players, roles) in (1..).zip([0..10, 10..20, 20..22]) {
        let total = roles.end;
        director.start(glowing(&players.to_string(), roles)).unwrap();
        for _ in 0..4 {
            let mut sink = Batches::default();
            director.update(0.1, &mut Entities(&mut sink));
            assert_eq!(sink.0, [("transforms", players), ("glow", total)]);
        }
    }
}

#[test]
fn the_first_reread_tells_the_games_properties_from_ours_however_many_there_are() {
    for (count, is_saved) in [(2, false), (12, false), (2, true), (12, true)] {
        let mut game = Recorder::new();
        (0..count)
            .for_each(|index| _ = game.entity_mut(&index.to_string()).properties.insert("glow".into(), 8.0.into()));
        let mut player = Player::new(glowing("crowd", 0..count));
        player.play();
        player.update(1.0, &mut game);
        game.entity_mut("0").properties.insert("glow".into(), 6.0.into());
        player.set_rereads_base(true).set_weight(0.5);
        if is_saved {
            let snapshot = player.snapshot();
            player = Player::new(player.sequence().clone());
            player.restore(&snapshot).unwrap();
        }
        player.update(1.0, &mut game);
        let glows = ["0", "1"].map(|role| game.entity(role).unwrap().properties["glow"].as_number().unwrap());
        assert_eq!(glows, [4.0, 5.0], "{count} properties, saved: {is_saved}");
    }
}

#[test]
fn a_child_that_is_written_out_for_each_use_is_compiled_once() {
    let child = |to| std::sync::Arc::new(Draft::new("child").track("", slide("it", &[(0.0, 0.0), (1.0, to)])));
    let bytes_kept = |children: Vec<std::sync::Arc<Draft>>| {
        let clip = |(index, child): (usize, _)| SequenceClip::new(0.0, child).rename("it", index.to_string());
        let clips = children.into_iter().enumerate().map(clip);
        let draft = clips.fold(s(), |draft, clip| draft.track("", SequenceTrack::new().clip(clip)));
        let mut kept = None;
        allocation_counter::measure(|| kept = draft.build().ok()).bytes_current
    };
    let written_out = [1.0, 2.0, 1.0, 2.0, 1.0].map(child);
    let shared = [0, 1, 0, 1, 0].map(|which| written_out[which].clone());
    assert_eq!(bytes_kept(written_out.into()), bytes_kept(shared.into()));
}

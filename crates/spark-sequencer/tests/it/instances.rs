//! What a binding needs in order to play several instances of one scene, and to hand clips to its own animation system.

use std::collections::BTreeMap;

use spark_sequencer::{
    ActiveClip, Audio, AudioCue, AudioSink, AudioTrack, CameraTrack, Clip, ClipTrack, Director, Draft, Entities,
    EntityId, EntitySink, EventTrack, NoticeKind, OnEnd, PartialTransform, PlayerId, Sequence, SequenceClip,
    SequenceTrack, Start, StopReason, Time, Track, TrackLayer, Transform, TransformTrack, Transforms, Voice,
};

const QUARTER_TURN: [f32; 4] = [0.0, std::f32::consts::FRAC_1_SQRT_2, 0.0, std::f32::consts::FRAC_1_SQRT_2];
const HERO: EntityId = EntityId(100);

/// Each player has a boat of its own, numbered as it is, in a scene that stands at `root`. The hero is in no scene.
#[derive(Default)]
struct Harbours {
    root: Transform,
    transforms: BTreeMap<EntityId, PartialTransform>,
    clips: Vec<ActiveClip>,
}

impl Harbours {
    fn position(&self, entity: EntityId) -> [f32; 3] {
        self.transforms[&entity].position.unwrap()
    }
}

impl EntitySink for Harbours {
    fn transforms(&mut self, batch: Transforms<'_>) {
        self.transforms.extend(batch.map(|item| (item.entity(), item.transform())));
    }

    fn find_role_for(&mut self, player: PlayerId, role: &str) -> Option<EntityId> {
        Some(if role == "hero" { HERO } else { EntityId(player.to_bits()) })
    }

    fn takes_origin(&mut self, _: PlayerId, entity: EntityId) -> bool {
        entity == HERO
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        self.transforms.get(&entity).copied().unwrap_or(Transform::IDENTITY.into())
    }

    fn read_parent_transform(&mut self, entity: EntityId) -> Option<Transform> {
        (entity != HERO).then_some(self.root)
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.clips = clips.to_vec();
    }

    fn has_clip(&mut self, _: EntityId, clip: &str) -> bool {
        clip != "wlak"
    }
}

#[track_caller]
fn assert_near(found: [f32; 3], wanted: [f32; 3]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} is not {wanted:?}");
}

fn sail(role: &str) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, [0.0; 3]), (4.0, [4.0, 0.0, 0.0])])
}

/// A quarter turn about Y takes +X to -Z.
fn placed() -> Harbours {
    Harbours { root: Transform::at([10.0, 0.0, 0.0]).with_rotation(QUARTER_TURN), ..Harbours::default() }
}

#[test]
fn each_player_finds_its_own_roles() {
    let mut director = Director::new();
    director.add(Draft::new("sail").track("", sail("boat")).build().unwrap());
    director.start("sail").unwrap();
    director.start(Start::new("sail").speed(2.0)).unwrap();
    let mut game = Harbours::default();
    director.update(1.0, &mut Entities(&mut game));
    assert_eq!(game.position(EntityId(0)), [1.0, 0.0, 0.0]);
    assert_eq!(game.position(EntityId(1)), [2.0, 0.0, 0.0]);
}

#[test]
fn an_origin_leaves_alone_what_the_game_has_placed_and_the_camera_still_finds_it() {
    let camera = CameraTrack::new().at([0.0, 0.0, 5.0]).look_at("boat");
    let draft = Draft::new("sail").track("", sail("boat")).track("", sail("hero")).track("", camera);
    let mut game = placed();
    let mut director = Director::new();
    director.start(Start::of(draft.build().unwrap()).origin(game.root)).unwrap();
    director.update(1.0, &mut Entities(&mut game));

    assert_eq!(game.position(EntityId(0)), [1.0, 0.0, 0.0]);
    assert_near(game.position(HERO), [10.0, 0.0, -1.0]);
    assert_near(director.camera().unwrap().position, [15.0, 0.0, 0.0]);
    assert_near(director.camera().unwrap().look_at, [10.0, 0.0, -1.0]);
}

#[test]
fn a_role_that_the_game_has_placed_is_found_under_any_parent() {
    let draft = Draft::new("sail").track("", sail("boat")).track("", CameraTrack::new().look_at("boat"));
    let mut game = Harbours { root: Transform::at([0.0, 7.0, 0.0]), ..Harbours::default() };
    let mut director = Director::new();
    director.start(Start::of(draft.build().unwrap()).origin(placed().root)).unwrap();
    director.update(1.0, &mut Entities(&mut game));
    assert_near(director.camera().unwrap().look_at, [1.0, 7.0, 0.0]);
}

#[test]
fn layers_over_a_role_that_the_game_has_placed_stay_in_its_own_space() {
    let nudge = Track::new(sail("boat").layer(TrackLayer::additive())).on_end(OnEnd::Keep);
    let mut game = placed();
    game.transforms.insert(EntityId(0), Transform::at([0.5, 0.25, 3.0]).into());
    let mut director = Director::new();
    director.start(Start::of(Draft::new("nudge").track("", nudge).build().unwrap()).origin(game.root)).unwrap();
    director.update(1.0, &mut Entities(&mut game));
    assert_eq!(game.position(EntityId(0)), [1.5, 0.25, 3.0]);
    director.update(9.0, &mut Entities(&mut game));
    assert_eq!(game.position(EntityId(0)), [4.5, 0.25, 3.0]);
}

#[test]
fn a_renamed_sequence_plays_and_is_saved_beside_its_namesake() {
    let intro = Draft::new("intro").track("", EventTrack::new().event(1.0, "go")).duration(5.0).build().unwrap();
    let mut director = Director::new();
    director.add(intro.renamed("a/intro"));
    director.add(intro.renamed("b/intro"));
    director.start(Start::new("intro").tag(7).with_sequence("b/intro")).unwrap();
    director.start(intro.renamed("own")).unwrap();
    director.update(1.0, &mut ());
    let sources: Vec<_> = director.events().map(|event| (event.source().sequence(), event.source().tag())).collect();
    assert_eq!(sources, [("b/intro", 7), ("own", 0)]);

    assert!(director.restore(&director.snapshot(), |_| {}).unwrap().is_exact());
    assert!(director.players().map(|player| player.sequence().name()).eq(["b/intro", "own"]));
    assert_eq!(Sequence::from_bytes(&intro.renamed("c").to_bytes()).unwrap().name(), "c");
}

#[test]
fn a_saved_player_can_be_added_beside_the_one_that_was_saved() {
    let sequence = Draft::new("sail").track("", sail("boat")).build().unwrap();
    let mut director = Director::new();
    director.add(sequence.renamed("moved"));
    let first = director.start(sequence).unwrap();
    director.update(1.0, &mut ());
    let snapshot = director.snapshot();
    director.update(1.0, &mut ());

    assert!(director.add_saved_player("moved", &snapshot, first, None).unwrap().1.is_exact());
    assert!(director.add_saved_player("lost", &snapshot, first, None).is_err());
    assert!(director.players().map(|player| player.time()).eq([2, 1].map(Time::from_secs)));
    assert_eq!(director.players_of("moved").count(), 1);
}

#[test]
fn each_player_is_told_the_length_of_its_own_sound() {
    struct Lines(Vec<(u64, Time)>);
    impl AudioSink for Lines {
        fn start(&mut self, _: &Voice) {}
        fn stop(&mut self, voice: &Voice, _: StopReason) {
            self.0.push((voice.source().player().to_bits(), voice.source().time()));
        }
        fn length_for(&mut self, player: PlayerId, _: &str) -> Option<Time> {
            Some(Time::from_secs(1 + player.to_bits() as i64))
        }
    }
    let mut director = Director::new();
    director.add(
        Draft::new("talk").duration(9.0).track("", AudioTrack::new().cue(AudioCue::new(0.0, "line"))).build().unwrap(),
    );
    director.start("talk").unwrap();
    director.start("talk").unwrap();
    let mut lines = Lines(Vec::new());
    director.update(5.0, &mut Audio(&mut lines));
    assert_eq!(lines.0, [(0, Time::from_secs(1)), (1, Time::from_secs(2))]);
}

#[test]
fn a_clip_keeps_its_id_and_jumps_when_it_begins_and_at_a_seek() {
    let track = ClipTrack::new("hero").clip(Clip::new(0.0, 3.0, "idle")).clip(Clip::new(1.5, 9.0, "idle"));
    let mut director = Director::new();
    let id = director.start(Draft::new("wait").track("", track).build().unwrap()).unwrap();
    let mut game = Harbours::default();
    let mut step = |director: &mut Director, step: f32| -> Vec<_> {
        director.update(step, &mut Entities(&mut game));
        game.clips.iter().map(|clip| (clip.id, clip.jump)).collect()
    };
    let [(first, true)] = step(&mut director, 0.5)[..] else { panic!("one clip begins") };
    assert_eq!(step(&mut director, 0.5), [(first, false)]);
    let [(same, false), (second, true)] = step(&mut director, 1.0)[..] else { panic!("another begins") };
    assert!(same == first && second != first);
    director.player_mut(id).unwrap().seek(2.5);
    assert_eq!(step(&mut director, 0.0), [(first, true), (second, true)]);
    assert_eq!(step(&mut director, 1.0), [(second, false)]);
}

#[test]
fn a_clip_jumps_at_the_seam_of_its_child() {
    let child = Draft::new("step").track("", ClipTrack::new("hero").clip(Clip::new(0.0, 1.0, "walk")));
    let track = SequenceTrack::new().clip(SequenceClip::new(0.0, child).repeat(3));
    let mut director = Director::new();
    director.start(Draft::new("walk").track("", track).build().unwrap()).unwrap();
    let mut game = Harbours::default();
    let jumps = [0.4, 0.4, 0.4, 0.4].map(|step| {
        director.update(step, &mut Entities(&mut game));
        game.clips[0].jump
    });
    assert_eq!(jumps, [true, false, true, false]);
}

#[test]
fn an_unknown_clip_is_reported_once_and_takes_no_weight() {
    let playing =
        |clip| Draft::new(clip).track("", ClipTrack::new("hero").clip(Clip::new(0.0, 9.0, clip))).build().unwrap();
    let mut director = Director::new();
    director.start(playing("idle")).unwrap();
    director.start(playing("wlak")).unwrap();
    let mut game = Harbours::default();
    let mut notices = Vec::new();
    for _ in 0..3 {
        director.update(1.0, &mut Entities(&mut game));
        notices.extend(director.notices().map(|notice| notice.kind().clone()));
    }
    assert!(matches!(notices[..], [NoticeKind::UnknownClip { .. }]));
    assert_eq!(notices[0].to_string(), r#"the role "hero" has no clip "wlak""#);
    assert!(game.clips.iter().map(|clip| (&*clip.clip, clip.weight)).eq([("idle", 1.0)]));
}

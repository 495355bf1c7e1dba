//! Clip tracks on Bevy's animation player.

use bevy::animation::{AnimatedBy, AnimationEvent, AnimationTargetId, animated_field};
use bevy::prelude::*;
use spark_bevy::NamedClips;
use spark_bevy::prelude::*;

use crate::game::{Game, assert_close, assert_logged_once, assert_near, named};

#[derive(AnimationEvent, Clone)]
struct Footstep;

struct Actor {
    root: Entity,
    hand: Entity,
}

/// Takes the hand from `from` to `to` along X in 2 s, with a footstep at 0.1 s.
fn add_clip(game: &mut Game, from: f32, to: f32) -> Handle<AnimationClip> {
    let keys = AnimatableKeyframeCurve::new([(0.0, Vec3::X * from), (2.0, Vec3::X * to)]).unwrap();
    let mut clip = AnimationClip::default();
    clip.add_curve_to_target(
        AnimationTargetId::from_name(&"hand".into()),
        AnimatableCurve::new(animated_field!(Transform::translation), keys),
    );
    clip.add_event(0.1, Footstep);
    game.world_mut().resource_mut::<Assets<AnimationClip>>().add(clip)
}

/// Its hand rests at -8, and its clip `reach` takes that from 0 to 2.
fn spawn_actor(game: &mut Game) -> Actor {
    let clips = NamedClips::from_iter([("reach", add_clip(game, 0.0, 2.0))]);
    let root = game.spawn((named("hero"), AnimationPlayer::default(), clips));
    let target = (AnimationTargetId::from_name(&"hand".into()), AnimatedBy(root));
    let hand = game.spawn((Name::new("hand"), Transform::from_xyz(-8.0, 0.0, 0.0), target, ChildOf(root)));
    Actor { root, hand }
}

fn clips(list: &str) -> String {
    format!(r#"{{ "type": "clip", "target": "hero", "clips": [{list}] }}"#)
}

#[track_caller]
fn assert_hand_after(game: &mut Game, actor: &Actor, steps: &[(f64, f32)]) {
    for &(seconds, x) in steps {
        game.step(seconds);
        assert_close(game.position(actor.hand).x, x);
    }
}

#[test]
fn a_clip_shows_from_its_first_frame_wraps_and_follows_a_seek() {
    let mut game = Game::new();
    let actor = spawn_actor(&mut game);
    let player = game.play("wrap.json", &clips(r#"{ "clip": "reach", "start": 0, "end": 9, "offset": 0.5 }"#));
    assert_eq!(game.position(actor.hand).x, 0.5);
    assert_hand_after(&mut game, &actor, &[(1.0, 1.5), (0.5, 2.0), (0.25, 0.25), (1.5, 1.75), (0.5, 0.25)]);
    game.command(player, |player| player.set_speed(-1.0).seek(1.0));
    assert_hand_after(&mut game, &actor, &[(0.0, 1.5), (0.25, 1.25)]);
    game.command(player, |player| player.stop());
    game.step(0.1);
    assert_eq!(game.get::<AnimationPlayer>(actor.root).playing_animations().count(), 0);
}

#[test]
fn a_clip_cross_fades_with_itself() {
    let mut game = Game::new();
    let actor = spawn_actor(&mut game);
    let list = r#"{ "clip": "reach", "start": 0, "end": 2, "blendOut": 1 }, { "clip": "reach", "start": 1, "end": 3, "blendIn": 1 }"#;
    game.play("itself.json", &clips(list));
    assert_hand_after(&mut game, &actor, &[(1.25, 0.75 * 1.25 + 0.25 * 0.25)]);
}

#[test]
fn a_clip_blends_with_the_games_animation_and_leaves_that_as_it_was() {
    let mut game = Game::new();
    let actor = spawn_actor(&mut game);
    let mut graph = AnimationGraph::new();
    let blend = graph.add_blend(0.5, graph.root);
    let idle = graph.add_clip(add_clip(&mut game, 100.0, 100.0), 1.0, blend);
    let graph = game.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph);
    let mut hero = game.world_mut().entity_mut(actor.root);
    hero.insert(AnimationGraphHandle(graph)).get_mut::<AnimationPlayer>().unwrap().play(idle).repeat();
    game.play("over.json", &clips(r#"{ "clip": "reach", "start": 1, "end": 4, "blendIn": 1 }"#));
    assert_hand_after(
        &mut game,
        &actor,
        &[(0.5, 100.0), (0.75, 0.75 * 100.0 + 0.25 * 0.25), (1.25, 1.5), (2.0, 100.0)],
    );
    assert_eq!(game.get::<AnimationPlayer>(actor.root).animation(idle).unwrap().weight(), 1.0);
}

#[test]
fn with_no_animation_of_the_games_a_clip_blends_with_the_pose_that_the_actor_stood_in() {
    let mut game = Game::new();
    let actor = spawn_actor(&mut game);
    game.play("alone.json", &clips(r#"{ "clip": "reach", "start": 0, "end": 2, "blendIn": 1, "blendOut": 0.5 }"#));
    let steps = [(0.5, 0.5 * -8.0 + 0.5 * 0.5), (0.75, 1.25), (0.5, 0.5 * -8.0 + 0.5 * 1.75), (1.0, -8.0)];
    assert_hand_after(&mut game, &actor, &steps);
}

#[test]
fn a_prop_and_a_track_on_a_bone_see_this_frames_clip() {
    let mut game = Game::new();
    let actor = spawn_actor(&mut game);
    let sword = game.spawn(named("sword"));
    let attach = r#"{ "type": "attach", "target": "sword", "spans": [{ "start": 0, "end": 9, "to": "hand", "offset": { "position": [0, 0, 1] } }] }"#;
    let reach = clips(r#"{ "clip": "reach", "start": 0, "end": 9 }"#);
    game.play("sword.json", &format!("{reach}, {attach}"));
    game.step(1.0);
    assert_near(game.position(sword), [1.0, 0.0, 1.0]);

    let lift = r#"{ "duration": 9, "tracks": [{ "type": "transform", "target": "hand", "blend": "add", "position": [0, 3, 0] }] }"#;
    game.start(game.player("lift.json", lift).with(|start| start.rereads_base()));
    game.step(0.25);
    game.step(0.25);
    assert_near(game.position(actor.hand), [1.5, 3.0, 0.0]);
}

#[test]
fn a_clips_own_events_fire_once_a_lap_and_not_for_a_seek() {
    #[derive(Resource, Default)]
    struct Steps(u32);
    let mut game = Game::new();
    spawn_actor(&mut game);
    game.init_resource::<Steps>().add_observer(|_: On<Footstep>, mut steps: ResMut<Steps>| steps.0 += 1);
    let player = game.play("steps.json", &clips(r#"{ "clip": "reach", "start": 0, "end": 10 }"#));
    (0..17).for_each(|_| game.step(0.3));
    assert_eq!(game.world().resource::<Steps>().0, 3);
    game.command(player, |player| player.seek(8.5));
    game.step(0.3);
    assert_eq!(game.world().resource::<Steps>().0, 3);
}

#[test]
fn cues_come_once_in_a_frame_that_has_clips() {
    let mut game = Game::new();
    spawn_actor(&mut game);
    let cues = r#"{ "type": "event", "cues": [{ "time": 1, "name": "a" }] }, { "type": "span", "spans": [{ "start": 1, "end": 5, "name": "b" }] }"#;
    game.play("once.json", &format!("{cues}, {}", clips(r#"{ "clip": "reach", "start": 0, "end": 9 }"#)));
    game.step(2.0);
    assert_eq!(game.messages::<CutsceneEvent>().len(), 1);
    assert!(game.messages::<CutsceneSpan>().iter().map(|span| span.phase).eq([SpanPhase::Begin, SpanPhase::Update]));
}

#[test]
fn a_misspelt_clip_and_a_role_with_no_animation_player_are_one_warning_each() {
    let mut game = Game::new();
    spawn_actor(&mut game);
    game.spawn(named("rock"));
    let track = clips(r#"{ "clip": "raech", "start": 0, "end": 9 }"#);
    game.play("misspelt.json", &format!("{track}, {}", track.replace("hero", "rock")));
    game.step(1.0);
    assert_logged_once("misspelt.json", r#"has no clip "raech". It has ["reach"]"#);
    assert_logged_once("misspelt.json", r#""rock" cannot play clips"#);
}

use std::fmt::Debug;
use std::sync::Arc;

use spark_hecs_adapter::{Adapter, Field, GameCamera, Letterbox, Light, Material, MorphWeights, Visible};
use spark_sequencer::{Color, Draft, OnEnd, Projection, PropertyTrack, Rotation, Track, Value};

use crate::game::Game;

const RED: Color = Color::srgb(1.0, 0.0, 0.0);

fn set(role: &str, path: &str, value: impl Into<Value>) -> Track {
    Track::new(PropertyTrack::new(role, path).key(0.0, value)).on_end(OnEnd::Restore)
}

fn playing(tracks: impl IntoIterator<Item = Track>) -> Draft {
    tracks.into_iter().fold(Draft::new("s").duration(2.0), |draft, track| draft.track("", track))
}

/// `during` is `None` where the field must refuse the value.
#[track_caller]
fn check<F>(before: F, value: impl Into<Value>, during: Option<F>)
where
    F: Field + Clone + Debug + PartialEq + Send + Sync + 'static,
{
    let mut game = Game::with(Adapter::default().property("field", |own: &mut (F,)| &mut own.0));
    let entity = game.spawn("it", ((before.clone(),),));
    game.play(playing([set("it", "field", value)]));
    game.frame(0.5);
    game.frame(0.5);
    let refusal = r#"the role "it" cannot take "field": its entity has no component for that value"#;
    assert_eq!(game.notices, Vec::from_iter(during.is_none().then_some(refusal)));
    assert_eq!(game.get::<(F,)>(entity).0, during.unwrap_or(before.clone()));
    game.frame(2.0);
    assert_eq!(game.get::<(F,)>(entity).0, before);
}

#[test]
fn every_kind_of_value_is_written_and_given_back() {
    let turn = [0.0, 1.0, 0.0, 0.0];
    check(1.0_f32, 2.0, Some(2.0));
    check(1.0_f64, 2.0, Some(2.0));
    check([0.0; 2], [1.0, 2.0], Some([1.0, 2.0]));
    check([0.0; 3], [1.0, 2.0, 3.0], Some([1.0, 2.0, 3.0]));
    check([0.0; 4], [1.0, 2.0, 3.0, 4.0], Some([1.0, 2.0, 3.0, 4.0]));
    check([0.0, 0.0, 0.0, 1.0], Value::Quaternion(turn), Some(turn));
    check(Rotation::default(), Value::Quaternion(turn), Some(turn.into()));
    check(Color::WHITE, RED, Some(RED));
    check(Color::srgba(0.0, 0.0, 1.0, 0.5), [1.0, 0.0, 0.0], Some(Color::srgba(1.0, 0.0, 0.0, 0.5)));
    check(Color::WHITE, [1.0, 0.0, 0.0, 1.0], Some(RED));
    check(true, false, Some(false));
    check(String::from("shut"), "open", Some("open".into()));
    check(Arc::<str>::from("shut"), "open", Some("open".into()));
    check(vec![], vec![0.5; 5], Some(vec![0.5; 5]));
    check(vec![0.0; 2], [0.5, 1.0], Some(vec![0.5, 1.0]));
    check(vec![0.0; 3], [0.5, 1.0], Some(vec![0.5, 1.0]));
    check(Value::Bool(true), 3.0, Some(Value::Number(3.0)));
}

#[test]
fn a_value_of_another_kind_is_refused_and_reported_once() {
    check(1.0_f32, true, None);
    check([0.0; 3], [1.0, 2.0], None);
    check([0.0; 4], RED, None);
    check(Color::WHITE, 1.0, None);
    check(vec![1.0], "text", None);
}

#[test]
fn a_closure_that_refuses_a_value_is_asked_once() {
    let refuse = |asked: &mut u32, _: &Value| {
        *asked += 1;
        false
    };
    let mut game = Game::with(Adapter::default().property_with("field", refuse, |_| None));
    let roles = ["a", "b", "c", "d"];
    let entities = roles.map(|role| game.spawn(role, (0_u32,)));
    game.play(playing(roles.map(|role| set(role, "field", 1.0))));
    game.frame(0.5);
    assert_eq!(entities.map(|entity| game.get::<u32>(entity)), [1; 4]);
}

#[test]
fn the_usual_paths_drive_the_ready_made_components() {
    let mut game = Game::default();
    let parts = (Light::default(), Material::default(), Visible::default(), MorphWeights::default());
    let it = game.spawn("it", parts);
    game.world.insert(it, (GameCamera::default(), Letterbox::default())).unwrap();
    let paths = "light.intensity light.range material.opacity material.metallic material.roughness \
        material.emissiveStrength material.alphaCutoff camera.fov camera.near camera.far letterbox";
    let numbers = paths.split(' ').zip(2..).map(|(path, n)| set("it", path, n as f32));
    let colors = ["light.color", "material.color", "material.emissive"].map(|path| set("it", path, RED));
    game.play(playing(numbers.chain(colors).chain([set("it", "visible", false), set("it", "weights", vec![0.5])])));
    game.frame(1.0);
    assert_eq!(game.notices, [""; 0]);
    let (light, paint, lens) = (game.get::<Light>(it), game.get::<Material>(it), game.get::<GameCamera>(it));
    assert_eq!([light.intensity, light.range, paint.opacity, paint.metallic], [2.0, 3.0, 4.0, 5.0]);
    assert_eq!([paint.roughness, paint.emissive_strength, paint.alpha_cutoff], [6.0, 7.0, 8.0]);
    assert_eq!((lens.projection, lens.near, lens.far), (Projection::Perspective { fov: 9.0 }, 10.0, 11.0));
    assert_eq!([light.color, paint.color, paint.emissive], [RED; 3]);
    assert_eq!((game.get(it), game.get(it), game.get(it)), (Letterbox(12.0), Visible(false), MorphWeights(vec![0.5])));
}

#[test]
fn each_entity_uses_the_latest_component_that_it_has() {
    let mut game = Game::with(Adapter::default().property("light.intensity", |torch: &mut f64| torch));
    let (lamp, both) = (game.spawn("lamp", (Light::default(),)), game.spawn("both", (Light::default(), 0.0_f64)));
    game.play(playing(["lamp", "both"].map(|role| set(role, "light.intensity", 7.0))));
    game.frame(1.0);
    assert_eq!([lamp, both].map(|entity| game.get::<Light>(entity).intensity), [7.0, 1.0]);
    assert_eq!(game.get::<f64>(both), 7.0);
}

#[test]
fn unknown_paths_absent_components_and_despawned_entities_are_reported_once() {
    let mut game = Game::default();
    let lamp = game.spawn("lamp", (Light::default(),));
    game.play(playing(["light.intensty", "visible", "light.range"].map(|path| set("lamp", path, 1.0))));
    game.frame(0.1);
    game.frame(0.1);
    game.world.despawn(lamp).unwrap();
    game.frame(0.1);
    game.frame(0.1);
    let expected = [
        r#"the role "lamp" cannot take "light.intensty": the game knows no such property"#,
        r#"the role "lamp" cannot take "visible": its entity has no component for that value"#,
        r#"the entity that played the role "lamp" is gone"#,
    ];
    assert_eq!(game.notices, expected);
}

#[test]
fn a_colour_reaches_a_vector_in_linear_light_and_is_given_back() {
    let mut game = Game::with(Adapter::default().linear_color("tint", |own: &mut (glam::Vec3,)| &mut own.0));
    let entity = game.spawn("it", ((glam::Vec3::Z,),));
    game.play(playing([set("it", "tint", Color::srgb(0.5, 1.0, 0.0))]));
    for expected in [[0.214_041, 1.0, 0.0], [0.0, 0.0, 1.0]] {
        game.frame(1.5);
        assert!(game.get::<(glam::Vec3,)>(entity).0.abs_diff_eq(expected.into(), 1e-5));
    }
}

//! Property tracks on the game's own entities.

use std::f32::consts::PI;

use bevy::prelude::*;
use spark_bevy::CutsceneProperties;

use crate::game::{Game, assert_close, assert_logged_once, hold};

#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component)]
struct Door {
    angle: f32,
    hinge: Hinge,
    knocks: u32,
    tint: Color,
    label: String,
    mood: Mood,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
struct Hinge(Vec3);

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Shut,
    Ajar,
}

#[derive(Component, Reflect)]
#[component(immutable)]
#[reflect(Component)]
struct Sealed(f32);

fn play_holding(game: &mut Game, file: &str, values: &[(&str, &str, &str)]) -> Entity {
    let tracks: Vec<_> = values.iter().map(|(role, path, value)| hold(role, path, value)).collect();
    game.play(file, &tracks.join(","))
}

#[test]
fn any_reflected_field_is_driven_by_its_path() {
    let mut game = Game::new();
    let door = game.spawn((Name::new("door"), Door::default()));
    let values = [
        ("door", "Door.angle", "90"),
        ("door", "Door.hinge.0.y", "2"),
        ("door", "Door.knocks", "2.6"),
        ("door", "it::properties::Door.tint", r##""#ff0000""##),
        ("door", "Door.label", r#""Cellar""#),
        ("door", "Door.mood", r#""Ajar""#),
    ];
    play_holding(&mut game, "reflected.json", &values);
    let tint = Color::srgb(1.0, 0.0, 0.0);
    let wanted =
        Door { angle: 90.0, hinge: Hinge(Vec3::Y * 2.0), knocks: 3, tint, label: "Cellar".into(), mood: Mood::Ajar };
    assert_eq!(game.get::<Door>(door), wanted);
    assert!(!game.changes::<Door>(door, 1.0));
}

#[test]
fn a_reflected_field_is_blended_from_and_given_back() {
    let mut game = Game::new();
    let door = game.spawn((Name::new("door"), Door { angle: 10.0, ..default() }));
    let scene = r#"{ "duration": 4, "tracks": [{ "type": "property", "target": "door", "property": "Door.angle", "onEnd": "restore",
        "keys": [{ "time": 0, "value": 50 }] }] }"#;
    game.start(game.player("ajar.json", scene).blend(2.0, 0.0));
    game.step(1.0);
    assert_eq!(game.get::<Door>(door).angle, 30.0);
    game.step(9.0);
    assert_eq!(game.get::<Door>(door).angle, 10.0);
}

#[test]
fn each_path_that_leads_nowhere_is_one_warning_that_says_why() {
    let mut game = Game::new();
    game.spawn((Name::new("door"), Door::default(), Sealed(0.0)));
    let faults = [
        ("Dor.angle", "1", r#"no reflected type is called "Dor""#),
        ("Door.angel", "1", r#"Door has no `.angel`. It has ["angle", "hinge""#),
        ("Door.label", "1", "no value of the kind Number"),
        ("Door.mood", r#""Gaping""#, r#"no plain variant "Gaping""#),
        ("Sealed.0", "1", "immutable"),
        ("light.range", "1", "has the component"),
    ];
    play_holding(&mut game, "paths.json", &faults.map(|(path, value, _)| ("door", path, value)));
    game.step(1.0);
    for (_, _, words) in faults {
        assert_logged_once("paths.json", words);
    }
}

#[test]
fn the_game_can_add_paths() {
    let mut game = Game::new();
    let door = game.spawn((Name::new("door"), Door::default()));
    game.world_mut().resource_mut::<CutsceneProperties>().add("swing", |door: &mut Door| &mut door.angle);
    play_holding(&mut game, "own.json", &[("door", "swing", "45")]);
    assert_eq!(game.get::<Door>(door).angle, 45.0);
    assert!(!game.changes::<Door>(door, 1.0));
}

#[test]
fn lights_take_gltfs_units() {
    let mut game = Game::new();
    let lamp = game.spawn((Name::new("lamp"), PointLight::default()));
    let torch = game.spawn((Name::new("torch"), SpotLight::default()));
    let sun = game.spawn((Name::new("sun"), DirectionalLight::default()));
    let values = [
        ("lamp", "light.intensity", "0.7"),
        ("lamp", "light.range", "3"),
        ("torch", "light.outerConeAngle", "0.5"),
        ("torch", "light.color", r##""#00ff00""##),
        ("sun", "intensity", "683"),
    ];
    play_holding(&mut game, "lights.json", &values);
    assert_close(game.get::<PointLight>(lamp).intensity, 0.7 * 4.0 * PI);
    assert_eq!(game.get::<PointLight>(lamp).range, 3.0);
    assert_eq!(game.get::<SpotLight>(torch).outer_angle, 0.5);
    assert_eq!(game.get::<SpotLight>(torch).color, Color::srgb(0.0, 1.0, 0.0));
    assert_eq!(game.get::<DirectionalLight>(sun).illuminance, 683.0);
    assert!(!game.changes::<PointLight>(lamp, 1.0));
}

#[test]
fn visibility_and_a_cameras_own_lens_are_properties() {
    let mut game = Game::new();
    let shown = game.spawn((Name::new("shown"), Visibility::Visible));
    let hidden = game.spawn((Name::new("hidden"), Visibility::Inherited));
    let mirror = game.spawn((Name::new("mirror"), Projection::default()));
    let values = [
        ("shown", "visible", "true"),
        ("hidden", "visible", "false"),
        ("mirror", "camera.fov", "90"),
        ("mirror", "camera.far", "9"),
    ];
    play_holding(&mut game, "visible.json", &values);
    assert_eq!([shown, hidden].map(|entity| game.get::<Visibility>(entity)), [Visibility::Visible, Visibility::Hidden]);
    assert!(matches!(game.get(mirror), Projection::Perspective(own) if own.fov == PI / 2.0 && own.far == 9.0));
}

#[test]
fn tinting_one_crate_leaves_the_others_and_a_fade_makes_it_see_through() {
    let mut game = Game::new();
    game.init_asset::<StandardMaterial>();
    let wood = game.world_mut().resource_mut::<Assets<StandardMaterial>>().add(Color::WHITE);
    let [tinted, same] = ["tinted", "same"].map(|name| game.spawn((Name::new(name), MeshMaterial3d(wood.clone()))));
    let values = [
        ("tinted", "material.opacity", "0.5"),
        ("tinted", "material.color", r##""#0000ff""##),
        ("same", "material.opacity", "1"),
    ];
    play_holding(&mut game, "crates.json", &values);
    game.step(1.0);

    let materials = game.world().resource::<Assets<StandardMaterial>>();
    let own = materials.get(game.get::<MeshMaterial3d<StandardMaterial>>(tinted)).unwrap();
    assert_eq!((own.base_color, own.alpha_mode), (Color::srgba(0.0, 0.0, 1.0, 0.5), AlphaMode::Blend));
    assert_eq!(materials.get(&wood).unwrap().base_color, Color::WHITE);
    assert_eq!(game.get::<MeshMaterial3d<StandardMaterial>>(same).0, wood);
    game.messages::<AssetEvent<StandardMaterial>>();
    game.step(1.0);
    assert_eq!(game.messages::<AssetEvent<StandardMaterial>>(), []);
}

//! A model's lights, and shadows.
//!
//! A white matte surface gives back `E · cos θ / π` of an illuminance E. The renderer adds an even light of its own,
//! so these tests compare two pixels that both have that.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use serde_json::{Value, json};
use spark_preview::{Canvas, Drawing};

use crate::gltf::Gltf;
use crate::pixels::{assert_bounds_near, bounds_of, linear, pixel};
use crate::scene::{SIZE, Scene, camera};

fn matte() -> Value {
    json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } })
}

fn lit_wall(light: Value, node: Value) -> Gltf {
    let mut model = Gltf::new();
    model.card("Wall", [-9.0, -9.0, 9.0, 9.0], 0.0, matte());
    model.light(light, node);
    model
}

/// A light's node, turned from -Z to this direction.
fn shining(direction: Vec3) -> Value {
    json!({ "rotation": Quat::from_rotation_arc(Vec3::NEG_Z, direction.normalize()).to_array() })
}

/// The red light at a place along the middle of the picture.
fn red_at(drawing: &Drawing, x: usize) -> f32 {
    linear(pixel(drawing, [x, 100]))[0]
}

#[track_caller]
fn assert_near(got: f32, want: f32) {
    assert!((got - want).abs() < 0.015, "{got} != {want}");
}

#[test]
fn sunlight_falls_with_the_cosine_and_has_its_colour() {
    let light_at = |degrees: f32| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let sun = json!({ "type": "directional", "intensity": 2, "color": [1, 0.5, 0] });
        linear(pixel(&Scene::of(&lit_wall(sun, shining(Vec3::new(sin, 0.0, -cos)))).draw(0.0), [100, 100]))
    };
    let from_behind = light_at(150.0);
    for (degrees, cosine) in [(0.0, 1.0), (60.0, 0.5)] {
        let lit = light_at(degrees);
        for (channel, share) in [1.0, 0.5, 0.0].into_iter().enumerate() {
            assert_near(lit[channel] - from_behind[channel], share * 2.0 * cosine / PI);
        }
    }
}

#[test]
fn a_point_light_falls_with_the_square_of_the_distance_and_follows_its_track() {
    let model = lit_wall(json!({ "type": "point" }), json!({ "translation": [0, 0, 2] }));
    let keys = json!([{ "time": 0, "value": 0 }, { "time": 1, "value": 6 }]);
    let dimmer = json!({ "type": "property", "target": "Light", "property": "light.intensity", "keys": keys });
    let scene = Scene::with_tracks(&model, &[camera(), dimmer]);
    let dark = scene.draw(0.0);
    for (time, candela) in [(0.5, 3.0), (1.0, 6.0)] {
        let lit = scene.draw(time);
        for x in [100, 120, 140] {
            let distance = ((x as f32 + 0.5 - 100.0) / 10.0).hypot(2.0);
            let cosine = 2.0 / distance;
            assert_near(red_at(&lit, x) - red_at(&dark, x), candela * cosine / (distance * distance * PI));
        }
    }
}

#[test]
fn a_spot_lights_only_its_cone() {
    // From 4 units away, the inner cone has a radius of 2 on the wall and the outer one of 3.
    let cone = json!({ "innerConeAngle": 0.5_f32.atan(), "outerConeAngle": 0.75_f32.atan() });
    let model = lit_wall(json!({ "type": "spot", "intensity": 16, "spot": cone }), json!({ "translation": [0, 0, 4] }));
    let drawing = Scene::of(&model).draw(0.0);
    let unlit = red_at(&drawing, 180);
    assert_near(red_at(&drawing, 100) - unlit, 1.0 / PI);
    assert_near(red_at(&drawing, 119) - unlit, 16.0 * 4.0 / (1.95_f32.hypot(4.0).powi(3) * PI));
    assert_eq!(red_at(&drawing, 130), unlit);
}

#[test]
fn with_no_light_in_the_file_a_mesh_is_lit_more_from_above() {
    let mut model = Gltf::new();
    model.mat("Floor", [-2.0, -2.0, 2.0, 2.0], -4.0, matte());
    model.quad("Ceiling", [[-2.0, 4.0, -2.0], [2.0, 4.0, -2.0], [2.0, 4.0, 2.0], [-2.0, 4.0, 2.0]], matte());
    let drawing = Scene::of(&model).draw_on(0.0, Canvas { has_shadows: false, ..Canvas::new(SIZE) });
    let [floor, ceiling] = [140, 60].map(|y| linear(pixel(&drawing, [100, y]))[0]);
    assert!(floor > 2.0 * ceiling && ceiling > 0.1, "{floor} {ceiling}");
}

/// What shadows darken, seen from 10 units above the origin with -Z at the top.
fn shadow(model: &Gltf) -> Option<[usize; 4]> {
    let above = json!({ "type": "camera", "position": [0, 10, 0], "quaternion": [-1, 0, 0, 1], "fov": 90 });
    let scene = Scene::with_tracks(model, &[above]);
    let shaded = scene.draw(0.0);
    let plain = scene.draw_on(0.0, Canvas { has_shadows: false, ..Canvas::new(SIZE) });
    bounds_of(&shaded, |place| linear(pixel(&shaded, place))[2] < 0.7 * linear(pixel(&plain, place))[2])
}

#[test]
fn a_shadow_falls_along_the_sunlight_on_a_mesh_or_on_the_bare_ground() {
    let mut model = Gltf::new();
    model.mat("Roof", [-1.0, -2.0, 1.0, 2.0], 4.0, matte());
    model.light(json!({ "type": "directional", "intensity": 3 }), shining(Vec3::new(1.0, -1.0, 0.0)));
    // At 45 degrees it lands 4 units along, from x 3 to 5. The slack is for the texels of the shadow map.
    assert_bounds_near(shadow(&model), [130, 80, 150, 120], 4);
    model.mat("Ground", [-9.0, -9.0, 9.0, 9.0], 0.0, matte());
    assert_bounds_near(shadow(&model), [130, 80, 150, 120], 4);

    model.json["nodes"][0]["extras"] = json!({ "castShadow": false });
    assert_eq!(shadow(&model), None);
}

//! What colour a surface has: textures, alpha, emission, and the tracks that change or hide it.

use serde_json::{Value, json};
use spark_preview::{Drawing, Rgba};

use crate::gltf::Gltf;
use crate::pixels::{BLACK, BLUE, GREEN, RED, WHITE, assert_light, bounds, pixel};
use crate::props::{textured, unlit, with};
use crate::scene::{Scene, camera};

const NEAREST: u32 = 9728;
const CLAMP: u32 = 33071;
const MIRROR: u32 = 33648;
const REPEAT: u32 = 10497;

/// Pixels 60 to 140, both ways.
const SQUARE: [f32; 4] = [-4.0, -4.0, 4.0, 4.0];

fn poster(texels: &[Rgba], sampler: Value) -> Gltf {
    let mut model = Gltf::new();
    let texture = model.texture(texels, sampler);
    model.card("Poster", SQUARE, 0.0, textured(texture));
    model
}

fn transform_texture(model: &mut Gltf, transform: Value) {
    let usage = &mut model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
    usage["extensions"] = json!({ "KHR_texture_transform": transform });
}

/// The top left, top right, bottom left and bottom right of the [`SQUARE`].
fn quarters(drawing: &Drawing) -> [Rgba; 4] {
    [[80, 80], [120, 80], [80, 120], [120, 120]].map(|place| pixel(drawing, place))
}

fn blended(color: Rgba, alpha: f32) -> Value {
    let mut material = with(unlit(color), json!({ "alphaMode": "BLEND" }));
    material["pbrMetallicRoughness"]["baseColorFactor"][3] = alpha.into();
    material
}

#[test]
fn a_texture_starts_at_its_top_left() {
    let drawing = Scene::of(&poster(&[RED, GREEN, BLUE, WHITE], json!({ "magFilter": NEAREST }))).draw(0.0);
    let expected = [[60, 60, 100, 100], [100, 60, 140, 100], [60, 100, 100, 140], [100, 100, 140, 140]];
    assert_eq!([RED, GREEN, BLUE, WHITE].map(|color| bounds(&drawing, color).unwrap()), expected);
}

#[test]
fn a_texture_is_turned_and_then_moved() {
    let mut model = poster(&[RED, GREEN, BLUE, WHITE], json!({ "magFilter": NEAREST, "wrapS": CLAMP, "wrapT": CLAMP }));
    // A quarter turn of the coordinates, anticlockwise as the image is seen, takes (u, v) to (v, -u). The image turns
    // clockwise.
    transform_texture(&mut model, json!({ "rotation": std::f32::consts::FRAC_PI_2, "offset": [0, 1] }));
    assert_eq!(quarters(&Scene::of(&model).draw(0.0)), [BLUE, RED, WHITE, GREEN]);
}

#[test]
fn a_texture_repeats_mirrors_or_clamps_beyond_its_edges() {
    let cases =
        [(REPEAT, [RED, GREEN, RED, GREEN]), (MIRROR, [GREEN, RED, RED, GREEN]), (CLAMP, [RED, RED, RED, GREEN])];
    for (wrap, expected) in cases {
        let mut model = poster(&[RED, GREEN, RED, GREEN], json!({ "magFilter": NEAREST, "wrapS": wrap }));
        // Across the poster, u runs from -1 to 1.
        transform_texture(&mut model, json!({ "scale": [2, 1], "offset": [-1, 0] }));
        let drawing = Scene::of(&model).draw(0.0);
        assert_eq!([70, 90, 110, 130].map(|x| pixel(&drawing, [x, 80])), expected, "{wrap}");
    }
}

#[test]
fn a_texture_recedes_in_perspective() {
    let mut model = Gltf::new();
    let texture = model.texture(&[RED, RED, BLUE, BLUE], json!({ "magFilter": NEAREST }));
    model.mat("Rug", [-2.0, 1.0, 2.0, 7.0], -3.0, textured(texture));
    // It runs from a depth of 9 in row 133 to 3 in row 200. Its middle is at 6, in row 150 and not in row 167.
    let drawing = Scene::of(&model).draw(0.0);
    for x in [75, 100, 125] {
        assert_eq!([149, 150].map(|y| pixel(&drawing, [x, y])), [RED, BLUE], "column {x}");
    }
}

#[test]
fn a_magnified_texture_is_blended_in_linear_light() {
    // The middles of the texels are at columns 80 and 120. glTF asks that sRGB is decoded before it is filtered.
    let drawing = Scene::of(&poster(&[BLACK, WHITE, BLACK, WHITE], json!({ "wrapS": CLAMP }))).draw(0.0);
    for x in 60..140 {
        assert_light(&drawing, [x, 90], [((x as f32 + 0.5 - 80.0) / 40.0).clamp(0.0, 1.0); 3]);
    }
}

#[test]
fn a_pattern_finer_than_the_pixels_is_its_mean_and_does_not_shimmer() {
    let checks: Vec<_> = (0..16 * 16).map(|index| if (index / 16 + index) % 2 == 0 { BLACK } else { WHITE }).collect();
    let mut model = poster(&checks, json!({}));
    // A pixel spans 3.4 texels.
    transform_texture(&mut model, json!({ "scale": [17, 17] }));
    let drawing = Scene::of(&model).draw(0.0);
    for place in (60..140).flat_map(|y| (60..140).map(move |x| [x, y])) {
        assert_light(&drawing, place, [0.5; 3]);
    }
}

#[test]
fn the_factor_the_texture_and_the_vertex_colours_are_multiplied() {
    // In sRGB, 188 is half the light.
    let mut model = poster(&[[255, 188, 188, 255]], json!({}));
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.5, 1, 0.5, 1]);
    model.primitive(0)["attributes"]["COLOR_0"] = model.floats(&[[1.0, 0.8, 0.4]; 4]).into();
    assert_light(&Scene::of(&model).draw(0.0), [90, 90], [0.5, 0.4, 0.1]);
}

#[test]
fn a_mask_cuts_holes_below_its_cutoff_and_an_opaque_material_has_none() {
    let texels = [0, 100, 150, 255].map(|alpha| [255, 0, 0, alpha]);
    let cases = [
        (json!({}), [RED; 4]),
        (json!({ "alphaMode": "MASK" }), [BLUE, BLUE, RED, RED]),
        (json!({ "alphaMode": "MASK", "alphaCutoff": 0.25 }), [BLUE, RED, RED, RED]),
    ];
    for (mode, expected) in cases {
        let mut model = poster(&texels, json!({ "magFilter": NEAREST }));
        model.json["materials"][0] = with(textured(0), mode.clone());
        model.card("Wall", [-9.0, -9.0, 9.0, 9.0], -1.0, unlit(BLUE));
        let drawing = Scene::of(&model).draw(0.0);
        assert_eq!(quarters(&drawing), expected, "{mode}");
        assert_eq!(drawing.role_at([80.0, 80.0]), Some(if expected[0] == RED { "Poster" } else { "Wall" }));
    }
}

#[test]
fn panes_are_blended_from_back_to_front_and_hidden_by_what_is_solid() {
    let cards = [
        ("Wall", [-9.0, -9.0, 9.0, 9.0], -2.0, unlit(BLUE)),
        ("Far", SQUARE, -1.0, blended(GREEN, 0.5)),
        ("Near", SQUARE, 0.0, blended(RED, 0.25)),
        ("Post", [1.0, -9.0, 2.0, 9.0], 1.0, unlit(WHITE)),
    ];
    for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]] {
        let mut model = Gltf::new();
        for (name, rect, z, material) in order.map(|index| cards[index].clone()) {
            model.card(name, rect, z, material);
        }
        let drawing = Scene::of(&model).draw(0.0);
        // The row crosses the seam between each pane's triangles, which must not be blended twice.
        (70..110).for_each(|x| assert_light(&drawing, [x, 110], [0.25, 0.375, 0.375]));
        assert_eq!(pixel(&drawing, [116, 110]), WHITE);
    }
}

#[test]
fn emission_is_its_factor_times_its_strength_and_its_texture() {
    let mut model = Gltf::new();
    let texture = model.texture(&[WHITE, BLACK, RED, GREEN], json!({ "magFilter": NEAREST }));
    let material = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] },
        "emissiveFactor": [0.25, 0.1, 1],
        "emissiveTexture": { "index": texture },
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 2 } },
    });
    model.card("Sign", SQUARE, 0.0, material);
    let drawing = Scene::of(&model).draw(0.0);
    assert_light(&drawing, [80, 80], [0.5, 0.2, 1.0]);
    assert_light(&drawing, [120, 80], [0.0; 3]);
    assert_light(&drawing, [80, 120], [0.5, 0.0, 0.0]);
}

#[test]
fn an_animation_pointer_changes_its_material_and_no_other() {
    let mut model = Gltf::new();
    model.card("Left", [-4.0, -4.0, 0.0, 4.0], 0.0, unlit(GREEN));
    model.card("Right", [0.0, -4.0, 4.0, 4.0], 0.0, unlit(GREEN));
    model.animate("Blush", &[(0, "pointer", [[1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]])]);
    let pointer = json!({ "pointer": "/materials/1/pbrMetallicRoughness/baseColorFactor" });
    model.json["animations"][0]["channels"][0]["target"] =
        json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": pointer } });
    let scene = Scene::of(&model);
    for time in [0.0, 0.25, 1.0] {
        let drawing = scene.draw(time.into());
        assert_light(&drawing, [120, 80], [1.0 - time, 0.0, time]);
        assert_eq!(pixel(&drawing, [80, 80]), GREEN);
    }
}

#[test]
fn property_tracks_colour_and_fade_a_node() {
    let mut model = Gltf::new();
    model.card("Wall", [-9.0, -9.0, 9.0, 9.0], -1.0, unlit(BLUE));
    model.card("Ghost", SQUARE, 0.0, unlit(GREEN));
    let track = |property, keys| json!({ "type": "property", "target": "Ghost", "property": property, "keys": keys });
    let fade = track("material.opacity", json!([{ "time": 0, "value": 1 }, { "time": 1, "value": 0 }]));
    let scene = Scene::with_tracks(&model, &[camera(), track("material.color", json!("#ff0000")), fade]);
    for time in [0.0, 0.25, 1.0] {
        assert_light(&scene.draw(time.into()), [80, 80], [1.0 - time, 0.0, time]);
    }
}

#[test]
fn hiding_a_node_hides_all_that_is_under_it() {
    let mut model = Gltf::new();
    let grandchild = model.card("Grandchild", [-4.0, 0.0, -2.0, 2.0], 0.0, unlit(RED));
    let child = model.add("nodes", json!({ "name": "Child", "children": [grandchild] }));
    let parent = model.add("nodes", json!({ "name": "Parent", "children": [child] }));
    model.card("Stranger", [2.0, 0.0, 4.0, 2.0], 0.0, unlit(GREEN));
    let shown = |drawing: Drawing| [RED, GREEN].map(|color| bounds(&drawing, color).is_some());

    let track = |target, keys| json!({ "type": "property", "target": target, "property": "visible", "keys": keys });
    let blink = track("Parent", json!([{ "time": 0, "value": true }, { "time": 1, "value": false }]));
    let scene = Scene::with_tracks(&model, &[camera(), blink, track("Grandchild", json!(true))]);
    assert_eq!([0.5, 1.5].map(|time| shown(scene.draw(time))), [[true, true], [false, true]]);

    model.json["nodes"][parent]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    assert_eq!(shown(Scene::of(&model).draw(0.0)), [false, true]);
}

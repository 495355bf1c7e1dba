//! Where triangles land: depth, clipping, skins, morph targets and edges.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::json;
use spark_preview::Canvas;

use crate::gltf::Gltf;
use crate::pixels::{
    BLACK, BLUE, GREEN, RED, WHITE, assert_bounds_near, assert_light, bounds, bounds_of, linear, pixel,
};
use crate::props::{unlit, with};
use crate::scene::{SIZE, Scene, camera};

#[test]
fn a_mesh_covers_exactly_its_pixels_under_its_parents() {
    let mut model = Gltf::new();
    let card = model.card("Card", [0.0, 0.0, 2.0, 1.0], 0.0, unlit(RED));
    model.json["nodes"][card]["scale"] = json!([2, 1, 1]);
    let turn = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    model.add("nodes", json!({ "translation": [3, 1, 0], "rotation": turn, "children": [card] }));
    // It is stretched to 4 by 1, stood on end and moved, so it spans x 2 to 3 and y 1 to 5.
    let scene = Scene::of(&model);
    assert_eq!(bounds(&scene.draw(0.0), RED), Some([120, 50, 130, 90]));

    let coarse = scene.draw_on(0.0, Canvas { detail: 0.5, ..Canvas::new(SIZE) });
    assert_eq!(bounds(&coarse, RED), Some([60, 25, 65, 45]));
    assert_eq!([[125.0, 70.0], [62.0, 35.0]].map(|place| coarse.role_at(place)), [Some("Card"), None]);
}

#[test]
fn the_nearest_mesh_shows_in_whatever_order_they_are_drawn() {
    // Their right edges are at 100 + 100 · 1/5, 100 + 100 · 4/10 and 100 + 100 · 12/20.
    let cards = [("Near", 1.0, 5.0, RED), ("Middle", 4.0, 0.0, GREEN), ("Far", 12.0, -10.0, BLUE)];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut model = Gltf::new();
        for (name, half, z, color) in order.map(|index| cards[index]) {
            model.card(name, [-half, -half, half, half], z, unlit(color));
        }
        let drawing = Scene::of(&model).draw(0.0);
        let colors = [100, 119, 120, 139, 140, 159].map(|x| pixel(&drawing, [x, 95]));
        assert_eq!(colors, [RED, RED, GREEN, GREEN, BLUE, BLUE], "{order:?}");
        let roles = [110.0, 130.0, 150.0].map(|x| drawing.role_at([x, 95.0]).unwrap());
        assert_eq!(roles, ["Near", "Middle", "Far"], "{order:?}");
    }
}

#[test]
fn crossing_triangles_meet_where_their_planes_do() {
    let mut model = Gltf::new();
    model.card("Flat", [-6.0, -2.0, 6.0, 2.0], 0.0, unlit(BLUE));
    // It lies in z = x - 2, so it comes out in front at x = 2, in column 120. Depth that was linear on the screen
    // would put that in column 139.
    model.quad("Slanted", [[-4.0, -1.0, -6.0], [5.0, -1.0, 3.0], [5.0, 1.0, 3.0], [-4.0, 1.0, -6.0]], unlit(RED));
    let drawing = Scene::of(&model).draw(0.0);
    for y in [95, 100, 104] {
        assert_eq!([80, 119, 120, 150].map(|x| pixel(&drawing, [x, y])), [BLUE, BLUE, RED, RED], "row {y}");
    }
}

/// A road a unit below the eye, from 10 units ahead to 10 behind. What is at a depth of d is in row 100 + 100 / d.
fn road() -> Gltf {
    let mut model = Gltf::new();
    model.mat("Road", [-0.5, 0.0, 0.5, 20.0], -1.0, with(unlit(RED), json!({ "doubleSided": true })));
    model
}

#[test]
fn a_triangle_that_passes_the_eye_reaches_the_edge_and_does_not_wrap_round() {
    let drawing = Scene::of(&road()).draw(0.0);
    assert_bounds_near(bounds(&drawing, RED), [50, 110, 150, 200], 1);
    for y in 111..200 {
        let half = (y - 100) / 2;
        assert!((101 - half..99 + half).all(|x| pixel(&drawing, [x, y]) == RED), "a hole in row {y}");
        assert!([98 - half, 101 + half].iter().all(|x| pixel(&drawing, [*x, y]) != RED), "a spill in row {y}");
    }
}

#[test]
fn the_near_and_far_planes_cut_a_triangle() {
    let scene = Scene::with_tracks(&road(), &[with(camera(), json!({ "near": 2, "far": 5 }))]);
    let [_, top, _, bottom] = bounds(&scene.draw(0.0), RED).unwrap();
    assert_eq!([top, bottom], [120, 150]);
}

#[test]
fn a_back_shows_only_if_it_is_double_sided_and_a_mirror_makes_no_back() {
    let shows = |node, is_double_sided: bool| {
        let mut model = Gltf::new();
        model.card("Card", [-1.0, -1.0, 1.0, 1.0], 0.0, with(unlit(RED), json!({ "doubleSided": is_double_sided })));
        model.json["nodes"][0] = with(model.json["nodes"][0].take(), node);
        pixel(&Scene::of(&model).draw(0.0), [100, 95]) == RED
    };
    assert!(!shows(json!({ "rotation": [0, 1, 0, 0] }), false));
    assert!(shows(json!({ "rotation": [0, 1, 0, 0] }), true));
    assert!(shows(json!({ "scale": [-1, 1, 1] }), false));
}

#[test]
fn a_strip_and_a_fan_fill_the_same_square() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut model = Gltf::new();
        let card = model.card("Card", [-2.0, -2.0, 2.0, 2.0], 0.0, unlit(RED));
        model.primitive(card)["indices"] = model.indices(&indices).into();
        model.primitive(card)["mode"] = mode.into();
        let drawing = Scene::of(&model).draw(0.0);
        assert!((80..120).all(|y| (80..120).all(|x| pixel(&drawing, [x, y]) == RED)), "mode {mode}");
    }
}

/// A forearm from x 2 to 6, whose elbow at x = 2 turns a quarter about Z in a second.
fn arm(elbow_weight: f32) -> Gltf {
    let mut model = Gltf::new();
    let forearm = model.card("Forearm", [2.0, -1.0, 6.0, 1.0], 0.0, unlit(RED));
    // glTF ignores the transform of a skinned mesh's own node.
    model.json["nodes"][forearm]["translation"] = json!([-5, 0, 0]);
    let elbow = model.add("nodes", json!({ "name": "Elbow", "translation": [1, 0, 0] }));
    let shoulder = model.add("nodes", json!({ "name": "Shoulder", "translation": [1, 0, 0], "children": [elbow] }));
    model.skin(forearm, [(shoulder, [1.0, 0.0, 0.0]), (elbow, [2.0, 0.0, 0.0])], [elbow_weight; 4]);
    model.animate("Bend", &[(elbow, "rotation", [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]])]);
    model
}

#[test]
fn a_skinned_vertex_turns_about_its_joint() {
    let scene = Scene::of(&arm(1.0));
    assert_eq!(bounds(&scene.draw(0.0), RED), Some([120, 90, 160, 110]));
    assert_eq!(bounds(&scene.draw(1.0), RED), Some([110, 60, 130, 100]));
}

#[test]
fn a_vertex_of_two_joints_is_at_their_weighted_mean() {
    // The shoulder leaves (x, y) alone and the elbow takes it to (2 - y, x - 2). A quarter of the first and three
    // quarters of the second put the corners at (2.75, -0.25), (3.75, 2.75), (2.25, 3.25) and (1.25, 0.25).
    let drawing = Scene::of(&arm(0.75)).draw(1.0);
    assert_bounds_near(bounds_of(&drawing, |place| pixel(&drawing, place)[0] > 128), [112, 67, 138, 103], 1);
}

#[test]
fn morph_targets_add_up_by_the_weights_of_the_mesh_the_node_or_a_track() {
    let mut model = Gltf::new();
    let card = model.card("Card", [0.0, 0.0, 1.0, 1.0], 0.0, unlit(RED));
    let widen = [[0.0; 3], [4.0, 0.0, 0.0], [4.0, 0.0, 0.0], [0.0; 3]];
    model.morph(card, &[widen, [[0.0, 2.0, 0.0]; 4]]);
    assert_eq!(bounds(&Scene::of(&model).draw(0.0), RED), Some([100, 90, 110, 100]));
    model.json["meshes"][0]["weights"] = json!([0.5, 1]);
    assert_eq!(bounds(&Scene::of(&model).draw(0.0), RED), Some([100, 70, 130, 80]));
    model.json["nodes"][card]["weights"] = json!([1, -0.5]);
    assert_eq!(bounds(&Scene::of(&model).draw(0.0), RED), Some([100, 100, 150, 110]));

    let track = json!({
        "type": "property", "target": "Card", "property": "weights", "valueType": "weights", "keys": [0.25, 2],
    });
    assert_eq!(bounds(&Scene::with_tracks(&model, &[camera(), track]).draw(0.0), RED), Some([100, 50, 120, 60]));
}

#[test]
fn a_vertex_is_morphed_before_it_is_skinned() {
    let mut model = arm(1.0);
    model.morph(0, &[[[2.0, 0.0, 0.0]; 4]]);
    model.json["meshes"][0]["weights"] = json!([1]);
    // The move along the forearm is upward once that has turned.
    assert_eq!(bounds(&Scene::of(&model).draw(1.0), RED), Some([110, 40, 130, 80]));
}

#[test]
fn an_edge_gives_a_pixel_the_share_of_light_that_it_covers() {
    let mut model = Gltf::new();
    model.card("Night", [-20.0, -20.0, 20.0, 20.0], -1.0, unlit(BLACK));
    // Its right side halves column 140, and its top falls from row 60 to row 62 between columns 20 and 140.5.
    model.quad("Card", [[-8.0, 0.0, 0.0], [4.05, 0.0, 0.0], [4.05, 3.8, 0.0], [-8.0, 4.0, 0.0]], unlit(WHITE));
    let drawing = Scene::of(&model).draw(0.0);
    for (x, share) in [(139, 1.0), (140, 0.5), (141, 0.0)] {
        assert_light(&drawing, [x, 80], [share; 3]);
    }
    for x in 20..140 {
        let height: f32 = (55..65).map(|y| linear(pixel(&drawing, [x, y]))[0]).sum();
        let want = 5.0 - 2.0 * (x as f32 + 0.5 - 20.0) / 120.5;
        // Whole pixels would be out by up to a half, and four rows of samples by an eighth.
        assert!((height - want).abs() < 0.15, "column {x}: {height} != {want}");
    }
}

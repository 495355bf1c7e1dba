//! Damaged models are drawn or refused, and never panic. The fuzz target `meshes` searches further.

use serde_json::{Value, json};
use spark_formats::Loader;
use spark_preview::{Canvas, Library, PairSampler, Stagehand, View};

use crate::gltf::Gltf;
use crate::pixels::{BLUE, GREEN, RED, WHITE};
use crate::props::{textured, with};
use crate::scene::camera;

/// It has a skin, a morph target, a texture with alpha, a light and an animation.
fn puppet() -> Gltf {
    let mut model = Gltf::new();
    let texture = model.texture(&[RED, GREEN, BLUE, WHITE], json!({}));
    let body = model.card("Body", [-6.0, -6.0, 6.0, 6.0], 0.0, with(textured(texture), json!({ "alphaMode": "MASK" })));
    model.mat("Ground", [-9.0, -9.0, 9.0, 20.0], -6.0, json!({ "alphaMode": "BLEND" }));
    let head = model.add("nodes", json!({ "name": "Head", "translation": [0, 2, 0] }));
    let hips = model.add("nodes", json!({ "name": "Hips", "children": [head] }));
    model.skin(body, [(hips, [0.0; 3]), (head, [0.0, 2.0, 0.0])], [0.0, 0.25, 0.5, 1.0]);
    model.morph(body, &[[[1.0, 0.0, 1.0]; 4]]);
    model.json["meshes"][0]["weights"] = json!([0.5]);
    model.light(json!({ "type": "point", "intensity": 9 }), json!({ "translation": [1, 3, 2] }));
    model.animate("Nod", &[(head, "rotation", [[0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8]])]);
    model
}

/// Draws `file` as a role's model from inside and outside. Gives whether the role is in the middle, with no warning.
fn draw(file: &[u8]) -> bool {
    let clip = json!({ "type": "clip", "target": "hero", "clips": [{ "start": 0, "end": 1, "clip": "Nod" }] });
    let lens = with(camera(), json!({ "focus": 2, "fStop": 1 }));
    let sequence = json!({ "preview": { "models": { "hero": "hero.glb" } }, "tracks": [lens, clip] }).to_string();
    let loaded = Loader::new().load_bytes("scene.json", sequence.as_bytes(), |_| unreachable!()).unwrap();
    let scenery = Library::scenery_with(&loaded, |_| Ok(file.into()));
    let stagehand = Stagehand::with_scenery(loaded.sequence(), &scenery);
    let poses = PairSampler::new(loaded.sequence().sampler()).sample(0.5);
    let [live, _] = [View::Live, View::Orbit(stagehand.overview())]
        .map(|view| stagehand.draw(&poses, None, &view, Canvas::new([21.0, 13.0])).unwrap());
    scenery.warnings.is_empty() && live.role_at([10.0, 6.0]) == Some("hero")
}

#[test]
fn random_bytes_in_a_model() {
    const WORDS: [f32; 6] = [f32::NAN, f32::INFINITY, f32::MAX, -1e19, 1e-40, 0.0];
    let whole = puppet().glb();
    assert!(draw(&whole));
    let binary = 28 + u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;

    // Marsaglia's xorshift.
    let mut state = 0x5eed_u64;
    let mut below = |limit: usize| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state % limit as u64) as usize
    };
    let mut drawn = 0;
    for _ in 0..400 {
        let mut file = whole.clone();
        for _ in 0..=below(3) {
            let word = binary + 4 * below((whole.len() - binary) / 4);
            match below(5) {
                0 => file[below(whole.len())] = below(256) as u8,
                1 | 2 => file[word + below(4)] = below(256) as u8,
                _ => file[word..word + 4].copy_from_slice(&WORDS[below(WORDS.len())].to_le_bytes()),
            }
        }
        drawn += usize::from(draw(&file));
    }
    assert!((20..380).contains(&drawn), "the damage should reach both the reader and the renderer: {drawn}");
}

/// The JSON pointer of every number in `value`.
fn numbers(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![at.into()],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(index, item)| numbers(item, &format!("{at}/{index}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| numbers(field, &format!("{at}/{name}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_wrong_number_anywhere_in_its_json() {
    let whole = puppet();
    for pointer in numbers(&whole.json, "") {
        for number in [json!(0), json!(3), json!(u32::MAX), json!(-3e38)] {
            let mut model = whole.clone();
            *model.json.pointer_mut(&pointer).unwrap() = number.clone();
            assert!(std::panic::catch_unwind(|| draw(&model.glb())).is_ok(), "{number} at {pointer}");
        }
    }
}

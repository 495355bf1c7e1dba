//! What a frame of skinned, textured triangles costs: `cargo bench -p spark-preview`.
//!
//! Ten swaying columns, each of 16 bones, stand on textured ground. The camera circles them, and they fill about a third of
//! the picture. A frame is all of it: sampling, skinning, shadows, four samples a pixel, and shading.

#[path = "../tests/it/gltf.rs"]
mod gltf;

use std::f32::consts::TAU;
use std::time::Instant;

use glam::{Mat4, Quat, Vec3};
use serde_json::json;
use spark_formats::Loader;
use spark_preview::{Canvas, Library, PairSampler, Stagehand, View};

use crate::gltf::Gltf;

const COLUMNS: usize = 10;
const BONES: usize = 16;
const HEIGHT: f32 = 3.0;
const FRAMES: u32 = 60;

fn checked_material(file: &mut Gltf) -> usize {
    let texel = |index: usize| {
        if (index / 32 + index / 512 / 32).is_multiple_of(2) { [230, 160, 60, 255] } else { [60, 90, 160, 255] }
    };
    let texture = file.texture(&(0..512 * 512).map(texel).collect::<Vec<_>>(), json!({}));
    file.add("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } } }))
}

/// A tube of about `triangles`, whose rings each follow two bones.
fn column(file: &mut Gltf, material: usize, triangles: usize) -> usize {
    let around = (triangles / 4).isqrt();
    let rings = triangles.div_ceil(2 * around);
    let grid = (0..=rings)
        .flat_map(|ring| (0..=around).map(move |step| [step as f32 / around as f32, ring as f32 / rings as f32]));
    let uvs: Vec<_> = grid.collect();
    let normals: Vec<_> = uvs.iter().map(|[u, _]| [(u * TAU).sin(), 0.0, (u * TAU).cos()]).collect();
    let positions: Vec<_> =
        uvs.iter().zip(&normals).map(|([_, v], [x, _, z])| [0.4 * x, v * HEIGHT, 0.4 * z]).collect();
    let along = |[_, v]: &[f32; 2]| v * (BONES as f32 - 1.001);
    let joints: Vec<_> = uvs.iter().map(|uv| [along(uv) as u8, along(uv) as u8 + 1, 0, 0]).collect();
    let weights: Vec<_> = uvs.iter().map(|uv| [1.0 - along(uv).fract(), along(uv).fract(), 0.0, 0.0]).collect();
    let row = around as u32 + 1;
    let corners = (0..rings as u32).flat_map(|ring| (0..around as u32).map(move |step| ring * row + step));
    let indices: Vec<_> = corners.flat_map(|at| [at, at + 1, at + row + 1, at, at + row + 1, at + row]).collect();
    let attributes = json!({
        "POSITION": file.floats(&positions), "NORMAL": file.floats(&normals), "TEXCOORD_0": file.floats(&uvs),
        "JOINTS_0": file.joints(&joints), "WEIGHTS_0": file.floats(&weights),
    });
    let indices = file.indices(&indices);
    file.add(
        "meshes",
        json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] }),
    )
}

fn model(triangles: usize) -> Vec<u8> {
    let mut file = Gltf::new();
    let material = checked_material(&mut file);
    let mesh = column(&mut file, material, triangles / COLUMNS);
    let bone_length = HEIGHT / (BONES - 1) as f32;
    let unbind = |bone: usize| Mat4::from_translation(Vec3::NEG_Y * bone as f32 * bone_length).to_cols_array();
    let inverse_binds = file.floats(&(0..BONES).map(unbind).collect::<Vec<_>>());
    let mut sways = Vec::new();
    for number in 0..COLUMNS {
        let mut joints: Vec<usize> = Vec::new();
        for bone in (0..BONES).rev() {
            let foot = [(number % 5) as f32 * 1.6 - 3.2, 0.0, (number / 5) as f32 * 2.0 - 1.0];
            let translation = if bone == 0 { foot } else { [0.0, bone_length, 0.0] };
            joints.insert(
                0,
                file.add("nodes", json!({ "translation": translation, "children": Vec::from_iter(joints.first()) })),
            );
            sways.push((joints[0], "rotation", [-0.03, 0.03].map(|angle| Quat::from_rotation_z(angle).to_array())));
        }
        let skin = file.add("skins", json!({ "joints": joints, "inverseBindMatrices": inverse_binds }));
        file.add("nodes", json!({ "mesh": mesh, "skin": skin }));
    }
    file.animate("sway", &sways);
    let corners = [[-30.0, 30.0], [30.0, 30.0], [30.0, -30.0], [-30.0, -30.0]];
    let attributes = json!({ "POSITION": file.floats(&corners.map(|[x, z]| [x, 0.0, z])), "TEXCOORD_0": file.floats(&corners.map(|at| at.map(|part| part / 10.0))) });
    let ground =
        file.add("meshes", json!({ "primitives": [{ "attributes": attributes, "mode": 6, "material": material }] }));
    file.add("nodes", json!({ "mesh": ground }));
    file.glb()
}

/// The median, in milliseconds.
fn cost(model: &[u8], is_blurred: bool, canvas: Canvas) -> f64 {
    let position = json!([{ "time": 0, "value": [-2, 2.5, 7] }, { "time": 1, "value": [2, 2.5, 7] }]);
    let mut camera = json!({ "type": "camera", "position": position, "lookAt": [0, 1.4, 0], "fov": 40 });
    if is_blurred {
        camera["focus"] = 6.into();
        camera["fStop"] = 0.3.into();
    }
    let file = json!({ "include": [{ "file": "model.glb" }], "tracks": [camera] }).to_string();
    let loaded = Loader::new().load_bytes("scene.json", file.as_bytes(), |_| Ok(model.into())).unwrap();
    let scenery = Library::scenery_with(&loaded, |_| Ok(model.into()));
    assert!(scenery.warnings.is_empty(), "{:?}", scenery.warnings);
    let stagehand = Stagehand::with_scenery(loaded.sequence(), &scenery);
    let mut sampler = PairSampler::new(loaded.sequence().sampler());
    let frame = |frame: u32| {
        let start = Instant::now();
        let poses = sampler.sample(f64::from(frame) / f64::from(FRAMES));
        std::hint::black_box(stagehand.draw(&poses, None, &View::Live, canvas).unwrap());
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut costs: Vec<_> = (0..FRAMES).map(frame).collect();
    costs.sort_by(f64::total_cmp);
    costs[costs.len() / 2]
}

fn main() {
    let full = Canvas::new([960.0, 540.0]);
    let usual = model(100_000);
    let heavy = model(1_000_000);
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    println!("960x540 on {} threads, median of {FRAMES} frames", rayon::current_num_threads());
    println!("100,000 triangles: {:.1} ms", cost(&usual, false, full));
    println!("  on one thread: {:.1} ms", one_core.install(|| cost(&usual, false, full)));
    println!("  without shadows: {:.1} ms", cost(&usual, false, Canvas { has_shadows: false, ..full }));
    println!("  with depth of field: {:.1} ms", cost(&usual, true, full));
    println!("1,000,000 triangles: {:.1} ms", cost(&heavy, false, full));
    let draft = Canvas { detail: 1.0 / 3.0, has_shadows: false, ..full };
    println!("  at a third of the size, without shadows: {:.1} ms", cost(&heavy, false, draft));
}

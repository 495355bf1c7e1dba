//! The quads, materials and skins that the tests' models are made of.

use glam::{Mat4, Vec3};
use serde_json::{Value, json};
use spark_preview::Rgba;

use crate::gltf::Gltf;
use crate::pixels::linear;

/// A material that shows its colour whatever the light.
pub(crate) fn unlit(color: Rgba) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorFactor": linear(color) }, "extensions": { "KHR_materials_unlit": {} } })
}

pub(crate) fn textured(texture: usize) -> Value {
    json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": texture } },
        "extensions": { "KHR_materials_unlit": {} },
    })
}

/// `object` with more fields.
pub(crate) fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

impl Gltf {
    /// Adds a node with a mesh and a material of its own, and gives its index. Seen from its front, the corners are the
    /// bottom left, bottom right, top right and top left, and a texture is upright.
    pub(crate) fn quad(&mut self, name: &str, corners: [[f32; 3]; 4], material: Value) -> usize {
        let positions = self.floats(&corners);
        let points = corners.map(Vec3::from);
        self.json["accessors"][positions]["min"] = json!(points.into_iter().reduce(Vec3::min).unwrap().to_array());
        self.json["accessors"][positions]["max"] = json!(points.into_iter().reduce(Vec3::max).unwrap().to_array());
        let uvs = self.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
        let primitive = json!({
            "attributes": { "POSITION": positions, "TEXCOORD_0": uvs },
            "indices": self.indices(&[0, 1, 2, 0, 2, 3]),
            "material": self.add("materials", material),
        });
        let mesh = self.add("meshes", json!({ "primitives": [primitive] }));
        self.add("nodes", json!({ "name": name, "mesh": mesh }))
    }

    /// A quad that faces +Z.
    pub(crate) fn card(&mut self, name: &str, [left, bottom, right, top]: [f32; 4], z: f32, material: Value) -> usize {
        self.quad(name, [[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]], material)
    }

    /// A quad that faces +Y. The top of its texture is at `back`, its least Z.
    pub(crate) fn mat(&mut self, name: &str, [left, back, right, front]: [f32; 4], y: f32, material: Value) -> usize {
        self.quad(name, [[left, y, front], [right, y, front], [right, y, back], [left, y, back]], material)
    }

    pub(crate) fn primitive(&mut self, node: usize) -> &mut Value {
        let mesh = self.json["nodes"][node]["mesh"].as_u64().unwrap() as usize;
        &mut self.json["meshes"][mesh]["primitives"][0]
    }

    /// Binds a quad to two joints, each a node with the place in the world at which it was bound. `share` is the
    /// second's weight at each corner.
    pub(crate) fn skin(&mut self, quad: usize, joints: [(usize, [f32; 3]); 2], share: [f32; 4]) {
        let inverse_binds = joints.map(|(_, place)| Mat4::from_translation(-Vec3::from(place)).to_cols_array());
        let skin =
            json!({ "joints": joints.map(|(node, _)| node), "inverseBindMatrices": self.floats(&inverse_binds) });
        self.json["nodes"][quad]["skin"] = self.add("skins", skin).into();
        let indices = self.joints(&[[0, 1, 0, 0]; 4]);
        let weights = self.floats(&share.map(|share| [1.0 - share, share, 0.0, 0.0]));
        let attributes = &mut self.primitive(quad)["attributes"];
        attributes["JOINTS_0"] = indices.into();
        attributes["WEIGHTS_0"] = weights.into();
    }

    /// Gives a quad morph targets, each of which is a move for each corner.
    pub(crate) fn morph(&mut self, quad: usize, targets: &[[[f32; 3]; 4]]) {
        let targets = targets.iter().map(|moves| json!({ "POSITION": self.floats(moves) })).collect();
        self.primitive(quad)["targets"] = targets;
    }

    /// Adds a node that carries a light of `KHR_lights_punctual`. There can be only one.
    pub(crate) fn light(&mut self, light: Value, node: Value) {
        self.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [light] } });
        self.add(
            "nodes",
            with(node, json!({ "name": "Light", "extensions": { "KHR_lights_punctual": { "light": 0 } } })),
        );
    }
}

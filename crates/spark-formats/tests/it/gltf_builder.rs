//! Makes small glTF files.

use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) bytes: Vec<u8>,
}

impl Gltf {
    pub(crate) fn new(nodes: Value) -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "nodes": nodes, "animations": [], "accessors": [], "bufferViews": [] });
        Self { json, bytes: Vec::new() }
    }

    /// One node, `a`, that moves from the origin to (1, 2, 3) in a second. Accessor 0 has the times.
    pub(crate) fn moving() -> Self {
        let mut gltf = Self::new(json!([{ "name": "a" }]));
        gltf.animate(node(0, "translation"), "LINEAR", &[0.0, 1.0], "VEC3", &[0.0, 0.0, 0.0, 1.0, 2.0, 3.0]);
        gltf
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        self.push("bufferViews", view)
    }

    pub(crate) fn floats(&mut self, numbers: &[f32]) -> usize {
        self.view(&numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
    }

    fn accessor(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let (view, width) = (self.floats(numbers), kind.strip_prefix("VEC").map_or(1, |width| width.parse().unwrap()));
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": 5126, "count": numbers.len() / width, "type": kind }),
        )
    }

    /// Adds an animation of one channel.
    pub(crate) fn animate(&mut self, target: Value, interpolation: &str, times: &[f32], kind: &str, values: &[f32]) {
        let sampler = json!({ "input": self.accessor("SCALAR", times), "output": self.accessor(kind, values), "interpolation": interpolation });
        self.push("animations", json!({ "samplers": [sampler], "channels": [{ "sampler": 0, "target": target }] }));
    }

    /// Makes one animation of all so far.
    pub(crate) fn join_animations(&mut self) {
        let mut animations = self.json["animations"].take().as_array().unwrap().clone();
        for (index, animation) in animations.iter_mut().enumerate() {
            animation["channels"][0]["sampler"] = index.into();
        }
        let all = |list: &str| animations.iter().map(|animation| animation[list][0].clone()).collect::<Vec<_>>();
        self.json["animations"] = json!([{ "samplers": all("samplers"), "channels": all("channels") }]);
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let chunk = |tag: &[u8], body: &[u8], padding: u8| {
            let length = body.len().next_multiple_of(4);
            [&(length as u32).to_le_bytes(), tag, body, &vec![padding; length - body.len()]].concat()
        };
        let chunks = [chunk(b"JSON", self.json.to_string().as_bytes(), b' '), chunk(b"BIN\0", &self.bytes, 0)].concat();
        [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat()
    }

    /// As text whose buffer is at `uri`.
    pub(crate) fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string().into()
    }
}

pub(crate) fn node(index: usize, path: &str) -> Value {
    json!({ "node": index, "path": path })
}

pub(crate) fn pointer(pointer: &str) -> Value {
    json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": { "pointer": pointer } } })
}

//! Makes small glTF files with meshes. The benchmark uses it too.

use std::io::Cursor;

use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) json: Value,
    bytes: Vec<u8>,
}

impl Gltf {
    pub(crate) fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" } }), bytes: Vec::new() }
    }

    /// Gives its index.
    pub(crate) fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() });
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        self.add("bufferViews", view)
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, count: usize, width: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.view(bytes);
        self.add("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }))
    }

    pub(crate) fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(&bytes, 5126, elements.len(), N)
    }

    pub(crate) fn joints(&mut self, joints: &[[u8; 4]]) -> usize {
        self.accessor(joints.as_flattened(), 5121, joints.len(), 4)
    }

    pub(crate) fn indices(&mut self, indices: &[u32]) -> usize {
        let bytes: Vec<_> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        self.accessor(&bytes, 5125, indices.len(), 1)
    }

    /// A square texture, whose texels go row by row from the top.
    pub(crate) fn texture(&mut self, texels: &[[u8; 4]], sampler: Value) -> usize {
        let side = texels.len().isqrt() as u32;
        let mut file = Cursor::new(Vec::new());
        let image = image::RgbaImage::from_raw(side, side, texels.concat()).unwrap();
        image.write_to(&mut file, image::ImageFormat::Png).unwrap();
        let view = self.view(file.get_ref());
        let source = self.add("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let sampler = self.add("samplers", sampler);
        self.add("textures", json!({ "source": source, "sampler": sampler }))
    }

    /// An animation whose channels are each a node, a path and its values at 0 s and at 1 s.
    pub(crate) fn animate<const N: usize>(&mut self, name: &str, channels: &[(usize, &str, [[f32; N]; 2])]) {
        let times = self.floats(&[[0.0], [1.0]]);
        let mut animation = Self::new();
        for (node, path, values) in channels {
            let sampler = animation.add("samplers", json!({ "input": times, "output": self.floats(values) }));
            animation.add("channels", json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
        }
        let [samplers, channels] = ["samplers", "channels"].map(|list| animation.json[list].take());
        self.add("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + self.bytes.len()), word(json.len()), *b"JSON"];
        [header.as_flattened(), &json, &word(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}

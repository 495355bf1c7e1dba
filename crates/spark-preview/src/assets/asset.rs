//! One glTF file, ready to draw.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use image::{ImageReader, Limits};
use spark_formats::__internal::{Model, NodeId, TextureUse, file_warning};
use spark_formats::Diagnostic;
use spark_sequencer::{Pose, Sampler, Time};

use crate::render::{Map, Texture};

/// A small file can hold a vast image, which takes four bytes a pixel while it is decoded.
const LONGEST_IMAGE_SIDE: u32 = 8192;

/// A gigabyte of texels, for all the images of one file.
const MOST_TEXELS: usize = 1 << 28;

#[derive(Debug)]
pub(crate) struct Asset {
    pub(crate) model: Model,
    /// One for each of the model's images.
    textures: Vec<Option<Texture>>,
    clips: HashMap<String, Clip>,
    nodes: HashMap<String, NodeId>,
}

#[derive(Debug)]
struct Clip {
    length: Time,
    sampler: Mutex<Sampler>,
}

impl Asset {
    /// An image that cannot be decoded is a warning, and its material keeps its plain colour.
    pub(super) fn new(mut model: Model, file: &Path, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut textures = Vec::new();
        let mut texels = 0;
        for (index, bytes) in std::mem::take(&mut model.images).into_iter().enumerate() {
            let decoded = match texels {
                _ if bytes.is_empty() => Ok(None),
                MOST_TEXELS.. => Err("the images before it have used up the memory for textures".into()),
                _ => decode(&bytes).map(Some),
            };
            let texture = decoded.unwrap_or_else(|cause| {
                let message = format!("image {index} cannot be read: {cause}; the preview goes on without it");
                warnings.push(file_warning(file, &message, Some("the preview reads PNG, JPEG and WebP")));
                None
            });

            texels += texture.as_ref().map_or(0, Texture::texel_count);
            textures.push(texture);
        }
        let clips = std::mem::take(&mut model.clips).into_iter();
        let clips = clips.map(|(name, clip)| (name, Clip { length: clip.end(), sampler: Mutex::new(clip.sampler()) }));
        let named = model.nodes.iter().enumerate().filter(|(_, node)| node.is_in_scene);
        let nodes = named.map(|(index, node)| (node.name.clone(), NodeId(index))).collect();
        Self { clips: clips.collect(), nodes, model, textures }
    }

    /// A file without any is only motion, and its nodes need stand-ins.
    pub(crate) fn has_meshes(&self) -> bool {
        self.model.meshes.iter().any(|mesh| !mesh.is_empty())
    }

    pub(crate) fn map<'a>(&'a self, usage: &'a Option<TextureUse>) -> Option<Map<'a>> {
        let usage = usage.as_ref()?;
        Some(Map { texture: self.textures[usage.image.0].as_ref()?, usage })
    }

    pub(crate) fn node_named(&self, name: &str) -> Option<NodeId> {
        self.nodes.get(name).copied()
    }

    pub(crate) fn has_clip(&self, name: &str) -> bool {
        self.clips.contains_key(name)
    }

    /// What a clip does to the nodes, by their names. It repeats.
    pub(crate) fn sample_clip(&self, name: &str, time: Time) -> Option<Pose> {
        let Clip { length, sampler } = self.clips.get(name)?;
        let time = Time::from_ticks(time.ticks().checked_rem_euclid(length.ticks()).unwrap_or(0));
        Some(sampler.lock().unwrap_or_else(PoisonError::into_inner).sample(time))
    }
}

fn decode(bytes: &[u8]) -> Result<Texture, String> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_IMAGE_SIDE);
    limits.max_image_height = Some(LONGEST_IMAGE_SIDE);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
    reader.limits(limits);
    // The decoders are not ours, and a damaged image must not take the editor down with them.
    let decoded = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| reader.decode()));
    let image = decoded.map_err(|_| "the decoder failed")?.map_err(|error| error.to_string())?.into_rgba8();
    let size = [image.width() as usize, image.height() as usize];
    if size.contains(&0) {
        return Err("it has no pixels".into());
    }

    Ok(Texture::new(size, image.as_raw().as_chunks().0))
}

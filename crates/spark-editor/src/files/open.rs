//! Making a tree of a file of any kind.

use std::io::ErrorKind;
use std::path::Path;

use spark_formats::__internal::model_sources;
use spark_formats::{Format, Loaded, Loader, to_json};

use super::digest::{Digest, read};
use crate::json::{Json, Tree};

#[derive(Debug)]
pub enum Opened {
    /// Sequence JSON, which is edited in place, however many problems it has.
    Sequence(Tree, Digest),
    /// There is no such file yet.
    Missing,
    /// Another format, written out as JSON. The file itself is never changed.
    Converted(Tree, Option<Format>),
}

/// A file with nothing in it is an empty sequence.
pub fn parse(bytes: &[u8]) -> Result<Tree, String> {
    let text = std::str::from_utf8(bytes).map_err(|_| "it is not UTF-8")?;
    if text.trim().is_empty() { Ok(Tree::empty()) } else { Tree::parse(text) }
}

/// The error is ready to show, with the place and the cause.
pub fn open(path: &Path, loader: &Loader) -> Result<Opened, String> {
    let is_named_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    let bytes = match read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound && is_named_json => return Ok(Opened::Missing),
        Err(error) => return Err(format!("Cannot read {}: {error}", path.display())),
    };
    let tree = parse(&bytes).ok().filter(|_| is_named_json || !bytes.trim_ascii().is_empty());
    let has = |tree: &Tree, names: &[&str]| names.iter().any(|name| tree.root().get(name).is_some());
    let foreign =
        ["asset", "accessors", "bufferViews", "nodes", "meshes", "camera", "lights", "animations", "composition"];
    if let Some(tree) = tree.clone().filter(|tree| has(tree, &["tracks", "include", "markers"]) || !has(tree, &foreign))
    {
        return Ok(Opened::Sequence(tree, Digest::of(&bytes)));
    }
    match loader.load(path) {
        Ok(loaded) => {
            Ok(Opened::Converted(with_set(Tree::parse(&to_json(loaded.draft()))?, &loaded), Some(loaded.format())))
        }
        Err(error) => {
            Ok(Opened::Converted(Tree::parse(&to_json(error.draft().ok_or_else(|| error.to_string())?.0))?, None))
        }
    }
}

/// A converted glTF file stays as the set, so that its meshes are still seen.
fn with_set(mut tree: Tree, loaded: &Loaded) -> Tree {
    if let Some(source) = model_sources(loaded).first().filter(|_| loaded.format() == Format::Gltf) {
        let file = ("set", Json::text(&source.file.file_name().unwrap_or_default().to_string_lossy()));
        let scene = source.scene.as_ref().map(|scene| ("scene", Json::text(scene.as_str())));
        tree.cursor().set("preview", Json::object([file].into_iter().chain(scene)));
    }
    tree
}

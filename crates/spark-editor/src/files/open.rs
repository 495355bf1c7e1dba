//! Making a tree of a file of any kind.

use std::io::ErrorKind;
use std::path::Path;

use spark_formats::{Format, Loader, to_json};

use super::stamp::{Digest, read};
use crate::json::Tree;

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
    let (text, format) = match loader.load(path) {
        Ok(loaded) => (to_json(loaded.draft()), Some(loaded.format())),
        Err(error) => (to_json(error.draft().ok_or_else(|| error.to_string())?.0), None),
    };
    Ok(Opened::Converted(Tree::parse(&text)?, format))
}

//! Telling kinds of text apart by their content.

use crate::format::Format;
use crate::json::Node;
use crate::keyframes::is_keyframes;

pub(crate) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    ["{", "//", "/*"].iter().any(|start| text.starts_with(start))
}

pub(crate) fn kind_of_json(root: Node<'_>) -> Format {
    let has_any = |names: &[&str]| names.iter().any(|name| root.get(name).is_some());
    if has_any(&["tracks", "include", "markers"]) {
        Format::Json
    } else if has_any(&["asset", "accessors", "bufferViews", "nodes"]) {
        Format::Gltf
    } else if is_keyframes(root) {
        Format::Keyframes
    } else {
        Format::Json
    }
}

/// The message and the help for a file that people may well try, but that is none of ours.
pub(crate) fn foreign(start: &[u8]) -> Option<(&'static str, &'static str)> {
    const EXPORT: &str = "export the scene as glTF 2.0";
    const ADD_ON: &str = "export the scene as glTF 2.0, or with its cuts and markers through Spark's add-on";
    const KNOWN: &[(&[u8], &str, &str)] = &[
        (b"BLENDER", "this is a Blender file", ADD_ON),
        (b"\x28\xb5\x2f\xfd", "this file is compressed, as Blender's own files are", ADD_ON),
        (b"Kaydara FBX", "this is an FBX file", EXPORT),
        (b"; FBX", "this is an FBX file", EXPORT),
        (b"PK\x03\x04", "this is a zip archive or an office document", "unpack it, or save it as plain text"),
        (b"\x1f\x8b", "this file is compressed with gzip", "unpack it first"),
        (b"{\\rtf", "this is rich text", "save it as plain text"),
        (b"```", "this file starts with a Markdown fence", "remove the lines of backticks"),
        (b"[Script Info]", "these are ASS or SSA subtitles", "save them as SRT or WebVTT"),
        (b"version https://git-lfs", "this is a Git LFS pointer, not the file itself", "run `git lfs pull`"),
    ];
    let start = start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start);
    KNOWN.iter().find(|(magic, ..)| start.starts_with(magic)).map(|(_, message, help)| (*message, *help))
}

//! Takes out of a glTF file the two extensions for which Bevy refuses all of it. Spark reads the file for itself, whole.

use std::borrow::Cow;

use bevy_gltf::gltf::binary::Glb;
use serde_json::Value;

const POINTER: &str = "KHR_animation_pointer";
pub(super) const VISIBILITY: &str = "KHR_node_visibility";
/// The magic, the version and the length.
const GLB_HEADER_SIZE: usize = 12;

/// `None` if the file needs no change, or is so damaged that Bevy had better say how.
pub(super) fn without_pointers(bytes: &[u8]) -> Option<Vec<u8>> {
    if !bytes.starts_with(b"glTF") {
        return mend_json(bytes);
    }
    // The `gltf` crate subtracts the header from the stated length without looking.
    let stated_length = u32::from_le_bytes(*bytes.get(8..)?.first_chunk()?) as usize;
    let glb = Glb::from_slice(bytes.get(..stated_length).filter(|whole| whole.len() >= GLB_HEADER_SIZE)?).ok()?;
    let json = Cow::Owned(mend_json(&glb.json)?);
    Glb { json, ..glb }.to_vec().ok()
}

fn mend_json(json: &[u8]) -> Option<Vec<u8>> {
    let text = std::str::from_utf8(json).ok().filter(|text| text.contains(POINTER) || text.contains(VISIBILITY))?;
    let mut root: Value = serde_json::from_str(text).ok()?;
    if let Some(required) = list(&mut root, "extensionsRequired") {
        required.retain(|name| name != POINTER && name != VISIBILITY);
    }
    for animation in list(&mut root, "animations").into_iter().flatten() {
        if let Some(channels) = list(animation, "channels") {
            channels.retain_mut(|channel| channel.get_mut("target").is_none_or(make_plain));
        }
    }
    serde_json::to_vec(&root).ok()
}

fn list<'a>(object: &'a mut Value, name: &str) -> Option<&'a mut Vec<Value>> {
    object.get_mut(name)?.as_array_mut()
}

/// A pointer to what a plain channel can drive becomes one, so that clips keep it. Says whether the target is plain now.
fn make_plain(target: &mut Value) -> bool {
    let Some(pointer) = target.get("extensions").and_then(|all| all.get(POINTER)?.get("pointer")?.as_str()) else {
        return true;
    };
    let Some((node, path)) = pointer.strip_prefix("/nodes/").and_then(|rest| rest.split_once('/')) else {
        return false;
    };
    let (Ok(node), "translation" | "rotation" | "scale" | "weights") = (node.parse::<u32>(), path) else {
        return false;
    };
    *target = serde_json::json!({ "node": node, "path": path });
    true
}

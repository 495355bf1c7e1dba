//! Keyframe JSON: a three.js-style scene whose `meshes`, `camera` and `lights` have `animations`.
//!
//! What describes the scene (geometry, materials) is passed over. What describes an animation is checked strictly.

mod animation;
mod object;
mod read;
mod unread;

pub(crate) use animation::Options;
pub(crate) use read::{is_keyframes, read};

//! Keyframe JSON: a three.js-style scene whose `meshes`, `camera` and `lights` have `animations`, or a video
//! template that holds such scenes.
//!
//! What describes the scene (geometry, materials) is passed over. So is other motion, with a warning.

mod animation;
mod object;
mod read;
mod scene;
mod spin;
mod template;
mod unread;

pub(crate) use animation::Options;
pub(crate) use read::{is_keyframes, read};

//! The runtime, for the TypeScript layer in `src/core`, which is its only caller.
//!
//! ```text
//! commands  ---> RawDirector ---> Bridge: the six sinks ---> the pose, in one buffer
//!                                    |   ^              ---> messages, such as events
//!                                    v   |
//!                                    Host: questions about the page's objects
//! ```

mod bridge;
mod commands;
mod convert;
mod director;
mod host;
mod messages;
mod pose;
mod sequence;
mod start;

use spark_sequencer::{Camera, Fit, Projection};
use spark_web_common::failure;
use wasm_bindgen::prelude::*;

/// The roles of a glTF file's nodes, or the names of its materials.
#[wasm_bindgen(js_name = gltfNames)]
pub fn gltf_names(given: Vec<String>) -> Vec<String> {
    spark_formats::__internal::gltf_names(&given, &vec![true; given.len()])
}

/// The files that may hold a sound, in the order in which to try them.
#[wasm_bindgen(js_name = soundFiles)]
pub fn sound_files(sound: &str) -> Result<Vec<String>, JsValue> {
    spark_sequencer::__internal::sound_files(sound).map_err(failure)
}

/// The field of view, or the height of an orthographic view, for a window of another shape.
#[wasm_bindgen(js_name = fitView)]
pub fn fit_view(size: f32, is_orthographic: bool, composed_for: Option<f32>, window: f32, covers: bool) -> f32 {
    let mut camera = Camera::default();
    camera.projection = convert::projection(size, is_orthographic);
    camera.aspect = composed_for;
    let fitted: Projection = camera.fit([window, 1.0], if covers { Fit::Cover } else { Fit::Contain }).projection;
    fitted.fov().or(fitted.ortho_height()).unwrap_or(size)
}

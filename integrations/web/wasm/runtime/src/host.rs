//! What the runtime asks of the page during an update. `src/core/host.ts` answers, and never throws.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type Host;

    /// Takes the next text of the table that poses refer to.
    #[wasm_bindgen(method, js_name = addText)]
    pub fn add_text(this: &Host, text: &str);

    /// Takes something to deliver after the pose.
    #[wasm_bindgen(method)]
    pub fn post(this: &Host, message: JsValue);

    #[wasm_bindgen(method, js_name = findRole)]
    pub fn find_role(this: &Host, player: f64, role: &str) -> Option<u32>;

    #[wasm_bindgen(method, js_name = takesOrigin)]
    pub fn takes_origin(this: &Host, entity: u32) -> bool;

    #[wasm_bindgen(method, js_name = takesProperty)]
    pub fn takes_property(this: &Host, entity: u32, path: &str, kind: u8) -> bool;

    #[wasm_bindgen(method, js_name = takesClips)]
    pub fn takes_clips(this: &Host) -> bool;

    #[wasm_bindgen(method, js_name = hasClip)]
    pub fn has_clip(this: &Host, entity: u32, clip: u32) -> bool;

    /// These give a position, a rotation and a scale in ten numbers, with NaN for what is not known.
    #[wasm_bindgen(method, js_name = readTransform)]
    pub fn read_transform(this: &Host, entity: u32) -> Option<Vec<f32>>;

    #[wasm_bindgen(method, js_name = readWorldTransform)]
    pub fn read_world_transform(this: &Host, entity: u32) -> Option<Vec<f32>>;

    #[wasm_bindgen(method, js_name = readParentTransform)]
    pub fn read_parent_transform(this: &Host, entity: u32) -> Option<Vec<f32>>;

    #[wasm_bindgen(method, js_name = readProperty)]
    pub fn read_property(this: &Host, entity: u32, path: u32, kind: u8) -> JsValue;

    #[wasm_bindgen(method)]
    pub fn spawn(this: &Host, spawn: JsValue) -> Option<u32>;

    /// A position, a rotation and a point that it looks at; then its field of view, orthographic height, near and far planes
    /// and aspect. What it lacks is NaN.
    #[wasm_bindgen(method, js_name = gameplayCamera)]
    pub fn gameplay_camera(this: &Host) -> Option<Vec<f32>>;

    #[wasm_bindgen(method)]
    pub fn sweep(this: &Host, from: JsValue, to: JsValue, radius: f32) -> Option<f32>;

    #[wasm_bindgen(method, js_name = soundLength)]
    pub fn sound_length(this: &Host, sound: &str) -> Option<f64>;
}

//! The options of a start. Each method is [`Start`]'s of that name.

use spark_sequencer::Start;
use wasm_bindgen::prelude::*;

use crate::convert::{self, entity_id, player_id};
use crate::sequence::RawSequence;

#[wasm_bindgen]
pub struct RawStart(pub(crate) Start);

#[wasm_bindgen]
impl RawStart {
    pub fn named(sequence: &str) -> Self {
        Self(Start::new(sequence))
    }

    pub fn of(sequence: &RawSequence) -> Self {
        Self(Start::of(sequence.sequence.clone()))
    }

    pub fn bind(self, role: &str, entity: u32) -> Self {
        Self(self.0.bind(role, entity_id(entity)))
    }

    pub fn origin(self, transform: &[f32]) -> Self {
        Self(self.0.origin(convert::read_whole_transform(transform)))
    }

    #[wasm_bindgen(js_name = originAt)]
    pub fn origin_at(self, role: &str) -> Self {
        Self(self.0.origin_at(role))
    }

    pub fn priority(self, priority: i32) -> Self {
        Self(self.0.priority(priority))
    }

    pub fn speed(self, speed: f64) -> Self {
        Self(self.0.speed(speed))
    }

    pub fn weight(self, weight: f32) -> Self {
        Self(self.0.weight(weight))
    }

    pub fn looping(self, mode: &str, count: u32) -> Result<Self, JsValue> {
        Ok(Self(self.0.looping(convert::read_loop_mode(mode)?, count)))
    }

    pub fn language(self, language: &str) -> Self {
        Self(self.0.language(language))
    }

    #[wasm_bindgen(js_name = voiceLanguage)]
    pub fn voice_language(self, language: &str) -> Self {
        Self(self.0.voice_language(language))
    }

    pub fn variable(self, name: &str, value: &JsValue) -> Result<Self, JsValue> {
        Ok(Self(self.0.variable(name, convert::read_variable(name, value)?)))
    }

    pub fn blend(self, blend_in: f64, blend_out: f64) -> Self {
        Self(self.0.blend(blend_in, blend_out))
    }

    #[wasm_bindgen(js_name = rereadsBase)]
    pub fn rereads_base(self) -> Self {
        Self(self.0.rereads_base())
    }

    #[wasm_bindgen(js_name = fromMarker)]
    pub fn at_marker(self, marker: &str) -> Self {
        Self(self.0.from_marker(marker))
    }

    #[wasm_bindgen(js_name = fromTime)]
    pub fn at_time(self, time: f64) -> Self {
        Self(self.0.from_time(time))
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(self, time: f64) -> Self {
        Self(self.0.catch_up(time))
    }

    pub fn after(self, player: f64) -> Self {
        Self(self.0.after(player_id(player)))
    }

    #[wasm_bindgen(js_name = fireAndForget)]
    pub fn fire_and_forget(self, is_removed_at_end: bool) -> Self {
        Self(if is_removed_at_end { self.0.fire_and_forget() } else { self.0.until_removed() })
    }
}

//! Plain JavaScript objects, and diagnostics as such objects. `src/core` has their types.

use std::fmt::Display;

use js_sys::{Array, Object, Reflect};
use spark_formats::Diagnostic;
use spark_sequencer::FrameRate;
use wasm_bindgen::JsValue;

/// An object in the making. Its keys are ours: names from a file go in a `Map`.
#[derive(Default)]
pub struct Record(Object);

impl Record {
    #[must_use]
    pub fn with(self, key: &'static str, value: impl Into<JsValue>) -> Self {
        self.set(key, &value.into());
        self
    }

    fn set(&self, key: &str, value: &JsValue) {
        if !value.is_undefined() {
            // It fails only for what is no object.
            _ = Reflect::set(&self.0, &key.into(), value);
        }
    }
}

impl From<Record> for JsValue {
    fn from(record: Record) -> Self {
        record.0.into()
    }
}

pub fn list(items: impl IntoIterator<Item = impl Into<JsValue>>) -> Array {
    items.into_iter().map(Into::into).collect()
}

/// What is thrown to the TypeScript layer, which makes a `SparkError` of it.
pub fn failure(cause: impl Display) -> JsValue {
    Record::default().with("sparkFailure", cause.to_string()).into()
}

pub fn load_failure(error: &spark_formats::Error) -> JsValue {
    Record::default()
        .with("sparkFailure", error.to_string())
        .with("diagnostics", diagnostics(error.diagnostics()))
        .into()
}

pub fn diagnostics(all: &[Diagnostic]) -> Array {
    list(all.iter().map(|one| {
        Record::default()
            .with("severity", one.severity().to_string())
            .with("message", one.message())
            .with("help", one.help())
            .with("file", &*one.file().to_string_lossy())
            .with("line", one.line())
            .with("column", one.column())
            .with("text", one.to_string())
    }))
}

/// # Errors
/// If it is given, and is no frame rate.
pub fn frame_rate(fps: Option<f64>) -> Result<Option<FrameRate>, JsValue> {
    fps.map(FrameRate::from_f64).transpose().map_err(failure)
}

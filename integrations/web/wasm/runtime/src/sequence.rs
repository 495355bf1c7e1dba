//! A built sequence, and sampling it with no player.

use spark_formats::__internal::load_keyframes;
use spark_sequencer::{Draft, Pose, RolePose, Sequence, Time};
use spark_web_common::{Record, diagnostics, failure, frame_rate, list, load_failure};
use wasm_bindgen::prelude::*;

use crate::{convert, messages};

#[wasm_bindgen]
pub struct RawSequence {
    pub(crate) sequence: Sequence,
    warnings: JsValue,
}

#[wasm_bindgen]
impl RawSequence {
    #[wasm_bindgen(js_name = isBinary)]
    pub fn is_binary(start: &[u8]) -> bool {
        Draft::is_binary(start)
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, JsValue> {
        Ok(Self { sequence: Sequence::from_bytes(bytes).map_err(failure)?, warnings: JsValue::UNDEFINED })
    }

    #[wasm_bindgen(js_name = fromKeyframes)]
    pub fn from_keyframes(
        name: &str,
        json: String,
        fps: Option<f64>,
        easing_ends_at_key: bool,
    ) -> Result<Self, JsValue> {
        let loaded = load_keyframes(name, json, frame_rate(fps)?, easing_ends_at_key);
        let (sequence, warnings) = loaded.map_err(|error| load_failure(&error))?;
        Ok(Self { sequence, warnings: diagnostics(&warnings).into() })
    }

    pub fn rename(&mut self, name: &str) {
        self.sequence = self.sequence.renamed(name);
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.sequence.to_bytes()
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn describe(&self) -> JsValue {
        let sequence = &self.sequence;
        let markers = sequence.markers().iter().map(|marker| {
            Record::default()
                .with("name", &marker.name)
                .with("time", marker.time.as_secs_f64())
                .with("hold", marker.hold)
        });
        let assets = sequence.assets();
        let assets = Record::default()
            .with("sounds", list(assets.sounds))
            .with("clips", list(assets.clips))
            .with("events", list(assets.events))
            .with("properties", list(assets.properties))
            .with("prefabs", list(assets.prefabs))
            .with("spans", list(assets.spans));
        Record::default()
            .with("name", sequence.name())
            .with("duration", sequence.duration().map_or(f64::INFINITY, Time::as_secs_f64))
            .with("end", sequence.end().as_secs_f64())
            .with("fps", sequence.fps().as_f64())
            .with("isCutscene", sequence.is_cutscene())
            .with("roles", list(sequence.roles()))
            .with("markers", list(markers))
            .with("languages", list(sequence.languages()))
            .with("variables", convert::map(sequence.variables().map(|(name, value)| (name, convert::variable(value)))))
            .with("assets", assets)
            .with("warnings", self.warnings.clone())
            .into()
    }

    /// `names` and `values` are those of variables.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn sample(
        &self,
        time: f64,
        is_in_world: bool,
        language: Option<String>,
        names: Vec<String>,
        values: Vec<JsValue>,
    ) -> Result<JsValue, JsValue> {
        let mut sampler = self.sequence.sampler();
        if is_in_world {
            sampler = sampler.world_space();
        }
        if let Some(language) = language {
            sampler = sampler.language(&language);
        }
        for (name, value) in names.iter().zip(&values) {
            sampler = sampler.variable(name, convert::read_variable(name, value)?).map_err(failure)?;
        }
        Ok(pose(&sampler.sample(time)).into())
    }
}

fn pose(pose: &Pose) -> Record {
    let subtitles = pose.subtitles.iter().map(|cue| {
        Record::default()
            .with("text", &cue.text)
            .with("speaker", cue.speaker.as_deref())
            .with("color", cue.color.map(convert::color))
            .with("textId", cue.id.as_deref())
    });
    Record::default()
        .with("time", pose.time.as_secs_f64())
        .with("camera", pose.camera.as_ref().map(convert::camera))
        .with("roles", convert::map(pose.roles.iter().map(|role| (&*role.name, role_pose(role)))))
        .with("subtitles", list(subtitles))
        .with("fade", pose.fade.map(convert::fade))
        .with("spans", list(pose.spans.iter().map(messages::sampled_span)))
        .with("timeScale", pose.time_scale)
}

fn role_pose(role: &RolePose) -> Record {
    let clips = role.clips.iter().map(|clip| {
        Record::default().with("clip", &*clip.clip).with("time", clip.time.as_secs_f64()).with("weight", clip.weight)
    });
    convert::transform(role.transform)
        .with("properties", convert::map(role.properties.iter().map(|(path, value)| (&**path, convert::value(value)))))
        .with("clips", list(clips))
        .with("prefab", role.prefab.as_deref())
}

//! A pose, whether it was sampled or is what a recorder holds.

use spark_sequencer::__internal::CAMERA_SCALARS;
use spark_sequencer::{
    Camera, Director, Fade, PartialTransform, Playback, Pose, Recorder, SampledSpan, SampledVoice, Time, Value,
};

use crate::json::{Json, Object};
use crate::output::Output;
use crate::text;

pub(crate) struct PoseReport {
    time: Time,
    camera: Option<Object>,
    entities: Vec<(String, Entity)>,
    subtitles: Vec<Object>,
    voices: Vec<Object>,
    fade: Option<Object>,
    spans: Vec<Object>,
    time_scale: Option<f32>,
}

struct Entity {
    transform: PartialTransform,
    jump: bool,
    properties: Object,
    clips: Vec<Object>,
    prefab: Option<String>,
}

impl PoseReport {
    pub(crate) fn sampled(pose: &Pose, voices: &[SampledVoice]) -> Self {
        let entities = pose.roles.iter().map(|role| {
            let properties = properties(role.properties.iter().map(|(path, value)| (&**path, value)));
            let clips = role.clips.iter().map(|each| clip(&each.clip, each.time, each.weight)).collect();
            let prefab = role.prefab.as_deref().map(String::from);
            (role.name.to_string(), Entity { transform: role.transform, jump: false, properties, clips, prefab })
        });
        Self {
            time: pose.time,
            camera: pose.camera.as_ref().map(camera),
            entities: entities.collect(),
            subtitles: pose.subtitles.iter().map(|cue| subtitle(&cue.text, cue.speaker.as_deref())).collect(),
            voices: voices.iter().map(|each| voice(&each.sound, each.gain, each.bus.as_deref())).collect(),
            fade: pose.fade.map(fade),
            spans: pose.spans.iter().map(span).collect(),
            time_scale: pose.time_scale,
        }
    }

    /// No sink receives the time, its scale or the order of the voices, so those are the director's.
    pub(crate) fn recorded(recorder: &Recorder, director: &Director) -> Self {
        let voices = director.players().flat_map(Playback::voices);
        let entities = recorder.recorded_entities().filter(|(_, entity)| {
            let has_values = entity.transform != PartialTransform::NONE || !entity.properties.is_empty();
            has_values || !entity.clips.is_empty() || entity.prefab.is_some()
        });
        let entities = entities.map(|(name, entity)| {
            let properties = properties(entity.properties.iter().map(|(path, value)| (&**path, value)));
            let clips = entity.clips.iter().map(|each| clip(&each.clip, each.time, each.weight)).collect();
            let prefab = entity.prefab.clone();
            (name.to_string(), Entity { transform: entity.transform, jump: entity.jump, properties, clips, prefab })
        });
        Self {
            time: director.top().or(director.players().last()).map_or(Time::ZERO, Playback::time),
            camera: recorder.live_camera().map(camera),
            entities: entities.collect(),
            subtitles: recorder.subtitles().iter().map(|line| subtitle(line.text(), line.speaker())).collect(),
            voices: voices.map(|each| voice(each.sound(), each.gain(), each.bus())).collect(),
            fade: recorder.fade().map(fade),
            spans: recorder.running_spans().iter().map(|running| span(running)).collect(),
            time_scale: director.has_time_scale().then(|| director.time_scale()),
        }
    }

    pub(crate) fn print(self, out: &mut Output) {
        if out.is_json() { out.line(self.into_json()) } else { self.print_words(out) }
    }

    fn into_json(self) -> Object {
        let entities = self.entities.into_iter().map(|(name, entity)| {
            let fields = channels(entity.transform)
                .with("jump", entity.jump)
                .maybe("properties", Some(entity.properties).filter(|properties| !properties.0.is_empty()))
                .maybe("clips", unless_empty(entity.clips))
                .maybe("prefab", entity.prefab);
            (name, fields.into())
        });
        Object::of_kind("pose")
            .with("time", self.time)
            .maybe("camera", self.camera)
            .with("entities", Object(entities.collect()))
            .maybe("subtitles", unless_empty(self.subtitles))
            .maybe("voices", unless_empty(self.voices))
            .maybe("fade", self.fade)
            .maybe("spans", unless_empty(self.spans))
            .maybe("timeScale", self.time_scale)
    }

    fn print_words(self, out: &mut Output) {
        out.line(format_args!("at {}", self.time));
        let mut line = |what: &str, fields: Object| out.line(format_args!("  {what}: {}", fields.to_words()));
        if let Some(mut camera) = self.camera {
            camera.0.retain(|(name, value)| name != "jump" || value.to_string() == "true");
            line("camera", camera);
        }
        for (name, entity) in self.entities {
            let fields = Object::default()
                .maybe("prefab", entity.prefab)
                .and(channels(entity.transform))
                .maybe("jump", entity.jump.then_some(true))
                .and(entity.properties);
            line(&format!("role {}", text::quote(&name)), entity.clips.into_iter().fold(fields, Object::and));
        }
        self.subtitles.into_iter().for_each(|subtitle| line("subtitle", subtitle));
        self.voices.into_iter().for_each(|voice| line("voice", voice));
        self.fade.into_iter().for_each(|fade| line("fade", fade));
        self.spans.into_iter().for_each(|span| line("span", span));
        if let Some(scale) = self.time_scale {
            out.line(format_args!("  time scale: {}", text::Shortest(scale)));
        }
    }
}

fn unless_empty(items: Vec<Object>) -> Option<Json> {
    (!items.is_empty()).then(|| Json::list(items))
}

fn camera(camera: &Camera) -> Object {
    let mut fields = Object::default()
        .maybe("name", camera.name.as_deref())
        .with("position", camera.position)
        .with("rotation", camera.rotation)
        .with("lookAt", camera.look_at);
    // The projection comes first, whichever it is.
    let mut scalars: Vec<_> = CAMERA_SCALARS.iter().collect();
    scalars.sort_by_key(|scalar| !matches!(scalar.name, "fov" | "orthoHeight"));
    for scalar in scalars {
        fields = fields.maybe(scalar.name, (scalar.get)(camera));
    }
    fields.maybe("aspect", camera.aspect).with("jump", camera.jump)
}

fn channels(transform: PartialTransform) -> Object {
    let PartialTransform { position, rotation, scale, .. } = transform;
    Object::default().maybe("position", position).maybe("rotation", rotation).maybe("scale", scale)
}

fn properties<'a>(values: impl Iterator<Item = (&'a str, &'a Value)>) -> Object {
    Object(values.map(|(path, each)| (path.into(), value(each))).collect())
}

fn value(value: &Value) -> Json {
    match value {
        Value::Number(number) => Json::from(*number),
        Value::Color(color) => (*color).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Text(text) => Json::from(&**text),
        _ => Json::list(value.numbers().iter().copied()),
    }
}

fn span(span: &SampledSpan) -> Object {
    let values = Object(span.values().map(|(name, each)| (name.into(), value(&each))).collect());
    Object::default()
        .with("name", span.name())
        .with("time", span.time())
        .with("weight", span.weight())
        .with("values", values)
        .maybe("target", span.role())
        .maybe("params", Some(span.params()).filter(|params| !params.is_empty()))
}

fn clip(name: &str, time: Time, weight: f32) -> Object {
    Object::default().with("clip", name).with("time", time).with("weight", weight)
}

pub(super) fn subtitle(text: &str, speaker: Option<&str>) -> Object {
    Object::default().with("text", text).maybe("speaker", speaker)
}

fn voice(sound: &str, gain: f32, bus: Option<&str>) -> Object {
    Object::default().with("sound", sound).with("gain", gain).maybe("bus", bus)
}

fn fade(fade: Fade) -> Object {
    Object::default().with("opacity", fade.opacity).with("color", fade.color)
}

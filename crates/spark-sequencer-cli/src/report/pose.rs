//! A pose, whether it was sampled or is what a recorder holds.

use spark_sequencer::__internal::CAMERA_SCALARS;
use spark_sequencer::{Camera, Fade, PartialTransform, Pose, Recorder, Time, Value};

use crate::json::{Json, Object};
use crate::output::Output;
use crate::text;

pub(crate) struct PoseReport {
    time: Time,
    camera: Option<Object>,
    entities: Vec<(String, Entity)>,
    subtitles: Vec<Object>,
    fade: Option<Object>,
}

struct Entity {
    transform: PartialTransform,
    jump: bool,
    properties: Object,
    clips: Vec<Object>,
}

impl PoseReport {
    pub(crate) fn sampled(pose: &Pose) -> Self {
        let entities = pose.roles.iter().map(|role| {
            let properties = properties(role.properties.iter().map(|(path, value)| (&**path, value)));
            let clips = role.clips.iter().map(|each| clip(&each.clip, each.time, each.weight)).collect();
            (role.name.to_string(), Entity { transform: role.transform, jump: false, properties, clips })
        });
        Self {
            time: pose.time,
            camera: pose.camera.as_ref().map(camera),
            entities: entities.collect(),
            subtitles: pose.subtitles.iter().map(|cue| subtitle(&cue.text, cue.speaker.as_deref())).collect(),
            fade: pose.fade.map(fade),
        }
    }

    pub(crate) fn recorded(recorder: &Recorder, time: Time) -> Self {
        let entities = recorder.recorded_entities().filter(|(_, entity)| {
            entity.transform != PartialTransform::NONE || !entity.properties.is_empty() || !entity.clips.is_empty()
        });
        let entities = entities.map(|(name, entity)| {
            let properties = properties(entity.properties.iter().map(|(path, value)| (&**path, value)));
            let clips = entity.clips.iter().map(|each| clip(&each.clip, each.time, each.weight)).collect();
            (name.to_string(), Entity { transform: entity.transform, jump: entity.jump, properties, clips })
        });
        Self {
            time,
            camera: recorder.live_camera().map(camera),
            entities: entities.collect(),
            subtitles: recorder.subtitles().iter().map(|line| subtitle(line.text(), line.speaker())).collect(),
            fade: recorder.fade().map(fade),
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
                .maybe("clips", unless_empty(entity.clips));
            (name, fields.into())
        });
        Object::of_kind("pose")
            .with("time", self.time)
            .maybe("camera", self.camera)
            .with("entities", Object(entities.collect()))
            .maybe("subtitles", unless_empty(self.subtitles))
            .maybe("fade", self.fade)
    }

    fn print_words(self, out: &mut Output) {
        out.line(format_args!("at {}", self.time));
        let mut line = |what: &str, fields: Object| out.line(format_args!("  {what}: {}", fields.to_words()));
        if let Some(mut camera) = self.camera {
            camera.0.retain(|(name, value)| name != "jump" || value.to_string() == "true");
            line("camera", camera);
        }
        for (name, entity) in self.entities {
            let fields = channels(entity.transform).maybe("jump", entity.jump.then_some(true)).and(entity.properties);
            line(&format!("role {}", text::quote(&name)), entity.clips.into_iter().fold(fields, Object::and));
        }
        self.subtitles.into_iter().for_each(|subtitle| line("subtitle", subtitle));
        self.fade.into_iter().for_each(|fade| line("fade", fade));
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
    fields.with("jump", camera.jump)
}

fn channels(transform: PartialTransform) -> Object {
    let PartialTransform { position, rotation, scale, .. } = transform;
    Object::default().maybe("position", position).maybe("rotation", rotation).maybe("scale", scale)
}

fn properties<'a>(values: impl Iterator<Item = (&'a str, &'a Value)>) -> Object {
    let json = |value: &Value| match value {
        Value::Number(number) => Json::from(*number),
        Value::Color(color) => (*color).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Text(text) => Json::from(&**text),
        _ => Json::list(value.numbers().iter().copied()),
    };
    Object(values.map(|(path, value)| (path.into(), json(value))).collect())
}

fn clip(name: &str, time: Time, weight: f32) -> Object {
    Object::default().with("clip", name).with("time", time).with("weight", weight)
}

pub(super) fn subtitle(text: &str, speaker: Option<&str>) -> Object {
    Object::default().with("text", text).maybe("speaker", speaker)
}

fn fade(fade: Fade) -> Object {
    Object::default().with("opacity", fade.opacity).with("color", fade.color)
}

//! The content of each type of track, other than cameras and children.

use spark_sequencer::{
    AudioCue, Clip, Color, ColorSpace, Direction, Easing, EulerOrder, EventCue, Fade, Key, PropertyTrack, Ratio, Shot,
    SoundPosition, SubtitleCue, TransformTrack, Value,
};

use super::super::names::{DIRECTIONS, VALUE_TYPES, ValueType, name_of};
use super::curves::{Written, ends};
use super::values::{Clock, color, optional, params, ratio, unless};
use crate::json::Writer;

impl Written for Value {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::Number(number) => out.number(*number),
            Self::Color(value) => color(out, *value),
            Self::Bool(flag) => out.raw(flag),
            Self::Text(text) => out.text(text),
            _ => out.numbers(self.numbers()),
        }
    }
}

fn value_type(value: &Value) -> ValueType {
    match value {
        Value::Number(_) => ValueType::Number,
        Value::Quaternion(_) => ValueType::Quaternion,
        Value::Color(_) => ValueType::Color,
        Value::Bool(_) => ValueType::Bool,
        Value::Text(_) => ValueType::Text,
        Value::Weights(_) => ValueType::Weights,
        _ => ValueType::Vector,
    }
}

impl Clock {
    pub(super) fn transform(self, out: &mut Writer, track: &TransformTrack) {
        out.field("target").text(&track.target);
        self.vector_field(out, "position", &track.position);
        self.path(out, track.path.as_ref());
        unless(out, "order", track.order, EulerOrder::default(), Writer::name);
        self.vector_field(out, "rotation", &track.rotation);
        self.curve_field(out, "quaternion", &track.quaternion);
        self.look_at(out, track.look_at.as_ref());
        self.vector_field(out, "scale", &track.scale);
    }

    pub(super) fn property(self, out: &mut Writer, track: &PropertyTrack) {
        out.field("target").text(&track.target);
        out.field("property").text(&track.property);
        let has_space = track.color_space != ColorSpace::default();
        let is_plain = |kind: &ValueType| matches!(kind, ValueType::Number | ValueType::Vector | ValueType::Bool);
        let stated =
            track.keys.keys.first().map(|key| value_type(&key.value)).filter(|kind| has_space || !is_plain(kind));
        optional(out, "valueType", stated.map(|kind| name_of(VALUE_TYPES, kind)), Writer::text);
        unless(out, "colorSpace", track.color_space, ColorSpace::default(), Writer::name);
        ends(out, &track.keys);
        self.keys(out.field("keys"), &track.keys.keys);
    }

    pub(super) fn shot(self, out: &mut Writer, shot: &Shot) {
        self.field(out, "time", shot.time);
        out.field("camera").text(&shot.camera);
        self.unless_zero(out, "blend", shot.blend);
        unless(out, "easing", &shot.easing, &Easing::LINEAR, Writer::name);
    }

    pub(super) fn clip(self, out: &mut Writer, clip: &Clip) {
        self.field(out, "start", clip.start);
        self.field(out, "end", clip.end);
        out.field("clip").text(&clip.clip);
        self.unless_zero(out, "offset", clip.offset);
        unless(out, "rate", clip.rate, Ratio::ONE, ratio);
        self.unless_zero(out, "blendIn", clip.blend_in);
        self.unless_zero(out, "blendOut", clip.blend_out);
    }

    pub(super) fn audio_cue(self, out: &mut Writer, cue: &AudioCue) {
        self.field(out, "time", cue.time);
        out.field("sound").text(&cue.sound);
        unless(out, "volume", cue.volume, 1.0, Writer::number);
        optional(out, "duration", cue.duration, |out, time| self.time(out, time));
        optional(out, "position", cue.position.as_ref(), |out, position| match position {
            SoundPosition::Point(point) => out.numbers(point),
            SoundPosition::Role(role) => out.text(role),
            _ => out.text("unknown"),
        });
        unless(out, "params", &*cue.params, "", params);
    }

    pub(super) fn event_cue(self, out: &mut Writer, cue: &EventCue) {
        self.field(out, "time", cue.time);
        out.field("name").text(&cue.name);
        optional(out, "target", cue.target.as_deref(), Writer::text);
        unless(out, "cosmetic", cue.cosmetic, false, Writer::raw);
        unless(out, "direction", cue.direction, Direction::Both, |out, way| out.text(name_of(DIRECTIONS, way)));
        unless(out, "params", &*cue.params, "", params);
    }

    pub(super) fn subtitle_cue(self, out: &mut Writer, cue: &SubtitleCue) {
        self.field(out, "start", cue.start);
        self.field(out, "end", cue.end);
        out.field("text").text(&cue.text);
        optional(out, "speaker", cue.speaker.as_deref(), Writer::text);
        optional(out, "color", cue.color, color);
        optional(out, "id", cue.id.as_deref(), Writer::text);
    }

    pub(super) fn fade_key(self, out: &mut Writer, key: &Key<Fade>) {
        self.field(out, "time", key.time);
        out.field("opacity").number(key.value.opacity);
        unless(out, "color", key.value.color, Color::BLACK, color);
        self.shape(out, key, |slope, out| match slope.color == Color::BLACK {
            true => out.number(slope.opacity),
            false => out.row_object(|out| {
                out.field("opacity").number(slope.opacity);
                color(out.field("color"), slope.color);
            }),
        });
    }
}

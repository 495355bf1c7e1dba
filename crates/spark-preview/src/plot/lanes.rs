//! What each kind of track has to show.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use spark_curves::{Animatable, ColorCurve, Curve};
use spark_sequencer::__internal::{CAMERA_SCALARS, shift_keys};
use spark_sequencer::{
    AudioTrack, CameraTrack, Color, ColorSpace, Key, Keys, LookAt, Path, Rotation, SequenceTrack, ShotPath, ShotsTrack,
    SpanTrack, Time, Track, TrackKind, Value, VectorKeys,
};

use super::bars::{self, Lengths};
use super::branches::Arrow;
use super::cues::Cue;
use super::curves::{Graph, Strip};
use super::gain::Soundtrack;
use super::scale::Scale;
use crate::palette;

/// More morph weights than this are a thicket.
const MOST_CURVES: usize = 8;
/// Of one track's spans or children in view, no more than this many have their curves drawn.
const MOST_WITH_CURVES: usize = 200;

/// The numbers of a camera that frame its picture, each with the name of its lane. They are shown even if constant.
const FRAMING: [(&str, &str); 3] = [("fov", "fov"), ("orthoHeight", "height"), ("roll", "roll")];

/// One band of a track's row.
pub(super) struct Lane {
    pub(super) name: String,
    pub(super) content: Content,
}

pub(super) enum Content {
    Curves(Graph),
    Colors(Strip),
    /// By start.
    Cues(Vec<Cue>),
    Arrows(Vec<Arrow>),
}

impl Content {
    /// Adds what is of the same kind.
    fn append(&mut self, other: Self) {
        match (self, other) {
            (Self::Curves(own), Self::Curves(other)) => own.append(other),
            (Self::Colors(own), Self::Colors(other)) => own.append(other),
            (Self::Cues(own), Self::Cues(other)) => {
                own.extend(other);
                own.sort_by_key(|cue| cue.start);
            }
            _ => {}
        }
    }
}

/// One lane of bars, with no name.
pub(super) fn of_cues(cues: impl IntoIterator<Item = Cue>, scale: &Scale) -> Vec<Lane> {
    let mut lanes = Lanes::new(scale);
    lanes.cues("", cues);
    lanes.all
}

pub(super) fn of(track: &Track, scale: &Scale, lengths: &mut Lengths, soundtrack: &Soundtrack) -> Vec<Lane> {
    let mut lanes = Lanes::new(scale);
    match &track.kind {
        TrackKind::Camera(camera) => lanes.camera(camera),
        TrackKind::Transform(transform) => {
            lanes.motion(&transform.position, transform.path.as_ref(), transform.look_at.as_ref());
            lanes.vector("rotation", &transform.rotation);
            lanes.quaternion("rotation", &transform.quaternion);
            lanes.vector("scale", &transform.scale);
        }
        TrackKind::Property(property) => lanes.values("", &property.keys, property.color_space),
        TrackKind::Fade(fade) => {
            let keys = Keys::from(fade.keys.clone());
            lanes.scalar("opacity", &keys.map(|fade| fade.opacity));
            if fade.keys.iter().any(|key| key.value.color != Color::BLACK) {
                lanes.colors("color", keys.map(|fade| fade.color), ColorSpace::default());
            }
        }
        TrackKind::Shots(shots) => lanes.cues("", shot_cues(shots)),
        TrackKind::Sequence(track) => lanes.children(track, lengths),
        TrackKind::Attach(track) => lanes.cues("", track.spans.iter().map(bars::attachment)),
        TrackKind::Follow(track) => lanes.cues("", [bars::follow(track)]),
        TrackKind::Shake(track) => {
            lanes.scalar("rotation", &track.rotation);
            lanes.scalar("position", &track.position);
        }
        TrackKind::Span(track) => lanes.spans(track),
        TrackKind::TimeScale(track) => lanes.clamped("", track.keys.clone(), 0.0..=f32::MAX),
        TrackKind::Clip(track) => lanes.cues(
            "",
            track.clips.iter().map(|clip| Cue {
                blends: [clip.blend_in, clip.blend_out],
                ..Cue::new(clip.start, Some(clip.end), &clip.clip)
            }),
        ),
        TrackKind::Audio(track) => lanes.sounds(track, soundtrack),
        TrackKind::Event(track) => lanes.cues(
            "",
            track.cues.iter().map(|cue| {
                let label =
                    if cue.params.is_empty() { cue.name.clone() } else { format!("{}({})", cue.name, cue.params) };
                Cue::new(cue.time, None, label).when(cue.when.as_deref())
            }),
        ),
        TrackKind::Subtitle(track) => lanes.cues(
            "",
            track.cues.iter().map(|cue| {
                let label = cue.speaker.as_ref().map_or_else(|| cue.text.clone(), |who| format!("{who}: {}", cue.text));
                Cue::new(cue.start, Some(cue.end), label).when(cue.when.as_deref())
            }),
        ),
        _ => {}
    }
    if let Some(layer) = track.kind.layer() {
        if let Some(bar) = bars::layer(layer, track.on_end) {
            lanes.cues("layer", [bar]);
        }
        lanes.clamped("weight", layer.weight.clone(), 0.0..=1.0);
    }
    lanes.all
}

struct Lanes<'a> {
    scale: &'a Scale,
    /// The times over which curves are drawn. It lies within the scale.
    during: RangeInclusive<Time>,
    all: Vec<Lane>,
}

impl<'a> Lanes<'a> {
    fn new(scale: &'a Scale) -> Self {
        Self { scale, during: scale.from..=scale.to, all: Vec::new() }
    }

    /// Lanes for the curves of one span or child; `None` if that is out of view.
    fn within(&self, start: Time, end: Time) -> Option<Self> {
        let during = start.max(self.scale.from)..=end.min(self.scale.to);
        (!during.is_empty()).then_some(Self { scale: self.scale, during, all: Vec::new() })
    }

    /// Takes in the lanes of one span or child. Those of the same name and kind share a lane.
    fn merge(&mut self, other: Self) {
        for lane in other.all {
            let is_alike = |own: &&mut Lane| {
                own.name == lane.name && std::mem::discriminant(&own.content) == std::mem::discriminant(&lane.content)
            };
            let has_room = self.all.len() <= MOST_CURVES;
            match self.all.iter_mut().skip(1).find(is_alike) {
                Some(own) => own.content.append(lane.content),
                None if has_room => self.all.push(lane),
                None => {}
            }
        }
    }

    fn children(&mut self, track: &SequenceTrack, lengths: &mut Lengths) {
        let bars: Vec<_> = track.clips.iter().map(|clip| bars::child(clip, lengths)).collect();
        let warped = track.clips.iter().zip(&bars).filter(|(clip, _)| !clip.rate_curve.is_empty());
        let in_view = warped.filter_map(|(clip, bar)| Some((clip, self.within(clip.start, bar.end?)?)));
        let in_view: Vec<_> = in_view.take(MOST_WITH_CURVES).collect();
        self.cues("", bars);
        for (clip, mut own) in in_view {
            own.clamped("rate", delayed(&clip.rate_curve, clip.start), 0.0..=f32::MAX);
            self.merge(own);
        }
    }

    fn spans(&mut self, track: &SpanTrack) {
        self.cues("", track.spans.iter().map(bars::span));
        let with_values = track.spans.iter().filter(|span| !span.values.is_empty());
        let in_view = with_values.filter_map(|span| Some((span, self.within(span.start, span.end)?)));
        for (span, mut own) in in_view.take(MOST_WITH_CURVES).collect::<Vec<_>>() {
            for value in span.values.iter().take(MOST_CURVES) {
                own.values(&value.name, &delayed(&value.keys, span.start), ColorSpace::Linear);
            }
            self.merge(own);
        }
    }

    fn sounds(&mut self, track: &AudioTrack, soundtrack: &Soundtrack) {
        self.cues("", track.cues.iter().map(bars::sound));
        if let Some(gains) = soundtrack.gains(track, self.scale) {
            self.all.push(Lane { name: "gain".into(), content: Content::Curves(gains) });
        }
        if let Some(duck) = &track.duck {
            self.cues("duck", [bars::duck(duck)]);
        }
    }

    fn camera(&mut self, camera: &CameraTrack) {
        self.motion(&camera.position, camera.path.as_ref(), camera.look_at.as_ref());
        self.quaternion("rotation", &camera.quaternion);
        for (field, lane) in FRAMING {
            if let Some(scalar) = CAMERA_SCALARS.iter().find(|scalar| scalar.name == field) {
                self.scalar(lane, (scalar.keys)(camera));
            }
        }
        self.scalar("focalLength", &camera.focal_length);
        self.graph("screen", [(Some(0), camera.screen.clone())], |value| *value);
        if let Some(framing) = &camera.frame {
            self.cues("frame", [bars::framing(framing)]);
        }
        if let Some(role) = &camera.focus_role {
            self.cues("focus", [bars::throughout(role)]);
        }
        if let Some(shake) = &camera.shake {
            self.scalar("shake", &shake.amplitude);
        }
        for scalar in CAMERA_SCALARS {
            let keys = (scalar.keys)(camera);
            if keys.keys.len() > 1 && FRAMING.iter().all(|(field, _)| *field != scalar.name) {
                self.scalar(scalar.name, keys);
            }
        }
    }

    fn motion(&mut self, position: &VectorKeys, path: Option<&Path>, look_at: Option<&LookAt>) {
        self.vector("position", position);
        path.iter().for_each(|path| self.scalar("path", &path.progress));
        match look_at {
            Some(LookAt::Point(keys)) => self.vector("lookAt", keys),
            Some(LookAt::Role(role)) => self.cues("lookAt", [bars::throughout(role)]),
            Some(LookAt::Aim(aim)) => self.cues("lookAt", [bars::aim(aim)]),
            _ => {}
        }
    }

    fn scalar(&mut self, name: &str, keys: &Keys<f32>) {
        self.graph(name, [(None, keys.clone())], |value| [*value]);
    }

    /// A number that playback keeps within `limits`.
    fn clamped(&mut self, name: &str, keys: Keys<f32>, limits: RangeInclusive<f32>) {
        self.graph(name, [(None, keys)], |value| [value.clamp(*limits.start(), *limits.end())]);
    }

    fn vector(&mut self, name: &str, keys: &VectorKeys) {
        match keys {
            VectorKeys::Whole(keys) => self.graph(name, [(Some(0), keys.clone())], |value| *value),
            VectorKeys::Axes(axes) => self.graph(name, (0..).map(Some).zip(axes.iter().cloned()), |value| [*value]),
            _ => {}
        }
    }

    fn quaternion(&mut self, name: &str, keys: &Keys<[f32; 4]>) {
        self.graph(name, [(Some(0), keys.map(|value| Rotation::from_array(*value)))], |value| value.to_array());
    }

    /// Each of `parts` has the axis of its first component, if it has axes.
    fn graph<T: Animatable, const N: usize>(
        &mut self,
        name: &str,
        parts: impl IntoIterator<Item = (Option<usize>, Keys<T>)>,
        components: impl Fn(&T) -> [f32; N],
    ) {
        let mut graph = Graph::default();
        for (axis, keys) in parts.into_iter().filter(|(_, keys)| !keys.is_empty()) {
            if let Ok(curve) = Curve::new(keys) {
                let times: Vec<_> = curve.keys().iter().map(|key| key.time).collect();
                graph.add(axis, &times, self.scale, &self.during, |time| components(&curve.sample(time)));
            }
        }
        self.all.extend((!graph.is_empty()).then_some(Lane { name: name.into(), content: Content::Curves(graph) }));
    }

    fn colors(&mut self, name: &str, keys: Keys<Color>, space: ColorSpace) {
        let times = keys.keys.iter().map(|key| key.time).filter(|time| self.during.contains(time)).collect();
        if let Ok(curve) = ColorCurve::new(keys, space) {
            let color_at = |time| self.during.contains(&time).then(|| palette::from_color(curve.sample(time)));
            let colors = self.scale.times().map(color_at).collect();
            self.all.push(Lane { name: name.into(), content: Content::Colors(Strip { colors, keys: times }) });
        }
    }

    fn cues(&mut self, name: &str, cues: impl IntoIterator<Item = Cue>) {
        let in_range = |cue: &Cue| {
            self.scale.holds(cue.start)
                || cue.start < self.scale.from && cue.end.is_some_and(|end| end > self.scale.from)
        };
        let mut cues: Vec<_> = cues.into_iter().filter(in_range).collect();
        cues.sort_by_key(|cue| cue.start);
        self.all.push(Lane { name: name.into(), content: Content::Cues(cues) });
    }

    /// A curve of any kind of value.
    fn values(&mut self, name: &str, keys: &Keys<Value>, color_space: ColorSpace) {
        let part = |value: &Value, index: usize| value.numbers().get(index).copied().unwrap_or_default();
        match keys.keys.first().map(|key| &key.value) {
            Some(Value::Color(_)) => {
                let color = |value: &Value| if let Value::Color(color) = value { *color } else { Color::BLACK };
                self.colors(name, keys.map(color), color_space);
            }
            Some(Value::Number(_)) => self.scalar(name, &keys.map(|value| part(value, 0))),
            Some(Value::Quaternion(_)) => {
                self.quaternion(name, &keys.map(|value| [0, 1, 2, 3].map(|it| part(value, it))))
            }
            Some(Value::Bool(_) | Value::Text(_)) => self.cues(name, stepped_cues(&keys.keys, &self.during)),
            Some(first) => {
                let axes = 0..first.numbers().len().min(MOST_CURVES);
                self.graph(name, axes.map(|axis| (Some(axis), keys.map(|value| part(value, axis)))), |value| [*value]);
            }
            None => {}
        }
    }
}

/// Keys that are timed from `start`, in the sequence's time.
fn delayed<T: Clone>(keys: &Keys<T>, start: Time) -> Keys<T> {
    let mut keys = keys.clone();
    shift_keys(&mut keys.keys, start);
    keys
}

/// Sorts them, and makes each last until the next.
fn end_to_end(mut cues: Vec<Cue>) -> Vec<Cue> {
    cues.sort_by_key(|cue| cue.start);
    let mut next = Time::MAX;
    cues.iter_mut().rev().for_each(|cue| cue.end = Some(std::mem::replace(&mut next, cue.start)));
    cues
}

fn stepped_cues(keys: &[Key<Value>], during: &RangeInclusive<Time>) -> Vec<Cue> {
    let cue = |key: &Key<Value>| match &key.value {
        Value::Text(text) => Cue::new(key.time, None, &**text),
        Value::Bool(true) => Cue::new(key.time, None, "true"),
        _ => Cue { color: Some(palette::hex(0x4a5163)), ..Cue::new(key.time, None, "false") },
    };
    let mut cues: Vec<_> = keys.iter().map(cue).collect();
    cues.sort_by_key(|cue| cue.start);
    cues.dedup_by(|later, earlier| later.label == earlier.label);
    cues.retain(|cue| cue.start <= *during.end());
    let mut cues = end_to_end(cues);
    cues.iter_mut().for_each(|cue| cue.end = cue.end.min(Some(*during.end())));
    cues
}

fn shot_cues(track: &ShotsTrack) -> Vec<Cue> {
    let mut cameras = HashMap::new();
    let cues = track.shots.iter().map(|shot| {
        let fresh = palette::nth(4 + cameras.len());
        let color = Some(*cameras.entry(&shot.camera).or_insert(fresh));
        let mut label = if shot.gameplay { "(gameplay)".into() } else { shot.camera.clone() };
        if shot.path == ShotPath::Orbit && shot.blend > Time::ZERO {
            label += ", by orbit";
        }
        Cue { color, blends: [shot.blend, Time::ZERO], ..Cue::new(shot.time, None, label) }
    });
    end_to_end(cues.collect())
}

#[cfg(test)]
mod tests {
    use spark_sequencer::__internal::specimen;
    use spark_sequencer::{Draft, Player};

    use super::*;

    /// The specimen has every kind of track and every curve, so this fails when one is added and forgotten here.
    #[test]
    fn every_kind_of_track_and_every_curve_has_a_lane() {
        let scale = Scale::new(Time::ZERO..Time::from_secs(10), 100.0, 800.0);
        let silence = Draft::new("").duration(10.0);
        let soundtrack = Soundtrack::new(&silence, &Player::new(silence.build().unwrap()));
        for track in specimen().tracks {
            let printed = format!("{track:?}");
            let count = |text| printed.matches(text).count();
            // The three curves of a vector by axes share a lane, and a role that is looked at has one.
            let expected =
                count("Keys {") - 2 * count("Axes(") + count("look_at: Some(Role") + count("look_at: Some(Aim");
            // So does a group that is framed. A role that is kept sharp takes the place of the curve `focus`.
            let expected = expected + count("frame: Some(");
            // The rates of a track's children share one too.
            let expected = expected - count("rate_curve: Keys {").saturating_sub(1);
            let lanes = of(&track, &scale, &mut Lengths::default(), &soundtrack);
            assert!(lanes.len() >= expected.max(1), "{} lanes for {printed}", lanes.len());
        }
    }
}

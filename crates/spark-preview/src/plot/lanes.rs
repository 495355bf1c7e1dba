//! What each kind of track has to show.

use std::collections::HashMap;
use std::sync::Arc;

use spark_curves::{Animatable, ColorCurve, Curve};
use spark_sequencer::__internal::CAMERA_SCALARS;
use spark_sequencer::{
    CameraTrack, Color, ColorSpace, Draft, Key, Keys, LookAt, Path, PropertyTrack, Ratio, Repeat, Rotation,
    SequenceClip, ShotsTrack, Time, TrackKind, Value, VectorKeys,
};

use super::cues::Cue;
use super::curves::{Graph, Strip};
use super::scale::{Scale, number};
use crate::palette;

/// More morph weights than this are a thicket.
const MOST_CURVES: usize = 8;

/// The numbers of a camera that frame its picture, each with the name of its lane. They are shown even if constant.
const FRAMING: [(&str, &str); 3] = [("fov", "fov"), ("orthoHeight", "height"), ("roll", "roll")];

/// One band of a track's row.
pub(super) struct Lane {
    pub(super) name: &'static str,
    pub(super) content: Content,
}

pub(super) enum Content {
    Curves(Graph),
    Colors(Strip),
    /// By start.
    Cues(Vec<Cue>),
}

/// The end of each child, and whether it is endless. Each is built once, however many clips share it.
pub(super) type Lengths = HashMap<*const Draft, (Time, bool)>;

pub(super) fn of(kind: &TrackKind, scale: &Scale, lengths: &mut Lengths) -> Vec<Lane> {
    let mut lanes = Lanes { scale, all: Vec::new() };
    match kind {
        TrackKind::Camera(camera) => lanes.camera(camera),
        TrackKind::Transform(transform) => {
            lanes.motion(&transform.position, transform.path.as_ref(), transform.look_at.as_ref());
            lanes.vector("rotation", &transform.rotation);
            lanes.quaternion("rotation", &transform.quaternion);
            lanes.vector("scale", &transform.scale);
        }
        TrackKind::Property(property) => lanes.property(property),
        TrackKind::Fade(fade) => {
            let keys = Keys::from(fade.keys.clone());
            lanes.scalar("opacity", &keys.map(|fade| fade.opacity));
            if fade.keys.iter().any(|key| key.value.color != Color::BLACK) {
                lanes.colors("color", keys.map(|fade| fade.color), ColorSpace::default());
            }
        }
        TrackKind::Shots(shots) => lanes.cues("", shot_cues(shots)),
        TrackKind::Sequence(track) => lanes.cues("", track.clips.iter().map(|clip| child_cue(clip, lengths))),
        TrackKind::Clip(track) => lanes.cues(
            "",
            track.clips.iter().map(|clip| Cue {
                blends: [clip.blend_in, clip.blend_out],
                ..Cue::new(clip.start, Some(clip.end), &clip.clip)
            }),
        ),
        TrackKind::Audio(track) => lanes.cues(
            "",
            track
                .cues
                .iter()
                .map(|cue| Cue::new(cue.time, cue.duration.map(|duration| cue.time + duration), &cue.sound)),
        ),
        TrackKind::Event(track) => lanes.cues(
            "",
            track.cues.iter().map(|cue| {
                let label =
                    if cue.params.is_empty() { cue.name.clone() } else { format!("{}({})", cue.name, cue.params) };
                Cue::new(cue.time, None, label)
            }),
        ),
        TrackKind::Subtitle(track) => lanes.cues(
            "",
            track.cues.iter().map(|cue| {
                let label = cue.speaker.as_ref().map_or_else(|| cue.text.clone(), |who| format!("{who}: {}", cue.text));
                Cue::new(cue.start, Some(cue.end), label)
            }),
        ),
        _ => {}
    }
    lanes.all
}

struct Lanes<'a> {
    scale: &'a Scale,
    all: Vec<Lane>,
}

impl Lanes<'_> {
    fn camera(&mut self, camera: &CameraTrack) {
        self.motion(&camera.position, camera.path.as_ref(), camera.look_at.as_ref());
        self.quaternion("rotation", &camera.quaternion);
        for (field, lane) in FRAMING {
            if let Some(scalar) = CAMERA_SCALARS.iter().find(|scalar| scalar.name == field) {
                self.scalar(lane, (scalar.keys)(camera));
            }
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
            Some(LookAt::Role(role)) => self.cues("lookAt", [Cue::new(Time::ZERO, Some(Time::MAX), role)]),
            _ => {}
        }
    }

    fn scalar(&mut self, name: &'static str, keys: &Keys<f32>) {
        self.graph(name, [(None, keys.clone())], |value| [*value]);
    }

    fn vector(&mut self, name: &'static str, keys: &VectorKeys) {
        match keys {
            VectorKeys::Whole(keys) => self.graph(name, [(Some(0), keys.clone())], |value| *value),
            VectorKeys::Axes(axes) => self.graph(name, (0..).map(Some).zip(axes.iter().cloned()), |value| [*value]),
            _ => {}
        }
    }

    fn quaternion(&mut self, name: &'static str, keys: &Keys<[f32; 4]>) {
        self.graph(name, [(Some(0), keys.map(|value| Rotation::from_array(*value)))], |value| value.to_array());
    }

    /// Each of `parts` has the axis of its first component, if it has axes.
    fn graph<T: Animatable, const N: usize>(
        &mut self,
        name: &'static str,
        parts: impl IntoIterator<Item = (Option<usize>, Keys<T>)>,
        components: impl Fn(&T) -> [f32; N],
    ) {
        let mut graph = Graph::default();
        for (axis, keys) in parts.into_iter().filter(|(_, keys)| !keys.is_empty()) {
            if let Ok(curve) = Curve::new(keys) {
                let times: Vec<_> = curve.keys().iter().map(|key| key.time).collect();
                graph.add(axis, &times, self.scale, |time| components(&curve.sample(time)));
            }
        }
        self.all.extend((!graph.is_empty()).then_some(Lane { name, content: Content::Curves(graph) }));
    }

    fn colors(&mut self, name: &'static str, keys: Keys<Color>, space: ColorSpace) {
        let times = keys.keys.iter().map(|key| key.time).collect();
        if let Ok(curve) = ColorCurve::new(keys, space) {
            let colors = self.scale.times().map(|time| palette::from_color(curve.sample(time))).collect();
            self.all.push(Lane { name, content: Content::Colors(Strip { colors, keys: times }) });
        }
    }

    fn cues(&mut self, name: &'static str, cues: impl IntoIterator<Item = Cue>) {
        let in_range = |cue: &Cue| {
            self.scale.holds(cue.start)
                || cue.start < self.scale.from && cue.end.is_some_and(|end| end > self.scale.from)
        };
        let mut cues: Vec<_> = cues.into_iter().filter(in_range).collect();
        cues.sort_by_key(|cue| cue.start);
        self.all.push(Lane { name, content: Content::Cues(cues) });
    }

    fn property(&mut self, track: &PropertyTrack) {
        let keys = &track.keys;
        let part = |value: &Value, index: usize| value.numbers().get(index).copied().unwrap_or_default();
        match keys.keys.first().map(|key| &key.value) {
            Some(Value::Color(_)) => {
                let color = |value: &Value| if let Value::Color(color) = value { *color } else { Color::BLACK };
                self.colors("", keys.map(color), track.color_space);
            }
            Some(Value::Number(_)) => self.scalar("", &keys.map(|value| part(value, 0))),
            Some(Value::Quaternion(_)) => {
                self.quaternion("", &keys.map(|value| [0, 1, 2, 3].map(|it| part(value, it))))
            }
            Some(Value::Bool(_) | Value::Text(_)) => self.cues("", stepped_cues(&keys.keys)),
            Some(first) => {
                let axes = 0..first.numbers().len().min(MOST_CURVES);
                self.graph("", axes.map(|axis| (Some(axis), keys.map(|value| part(value, axis)))), |value| [*value]);
            }
            None => {}
        }
    }
}

/// Sorts them, and makes each last until the next.
fn end_to_end(mut cues: Vec<Cue>) -> Vec<Cue> {
    cues.sort_by_key(|cue| cue.start);
    let mut next = Time::MAX;
    cues.iter_mut().rev().for_each(|cue| cue.end = Some(std::mem::replace(&mut next, cue.start)));
    cues
}

fn stepped_cues(keys: &[Key<Value>]) -> Vec<Cue> {
    let cue = |key: &Key<Value>| match &key.value {
        Value::Text(text) => Cue::new(key.time, None, &**text),
        Value::Bool(true) => Cue::new(key.time, None, "true"),
        _ => Cue { color: Some(palette::hex(0x4a5163)), ..Cue::new(key.time, None, "false") },
    };
    let mut cues: Vec<_> = keys.iter().map(cue).collect();
    cues.sort_by_key(|cue| cue.start);
    cues.dedup_by(|later, earlier| later.label == earlier.label);
    end_to_end(cues)
}

fn shot_cues(track: &ShotsTrack) -> Vec<Cue> {
    let mut cameras = HashMap::new();
    let cues = track.shots.iter().map(|shot| {
        let fresh = palette::nth(4 + cameras.len());
        let color = Some(*cameras.entry(&shot.camera).or_insert(fresh));
        Cue { color, blends: [shot.blend, Time::ZERO], ..Cue::new(shot.time, None, &shot.camera) }
    });
    end_to_end(cues.collect())
}

fn child_cue(clip: &SequenceClip, lengths: &mut Lengths) -> Cue {
    let (end, endless) = *lengths.entry(Arc::as_ptr(&clip.sequence)).or_insert_with(|| {
        clip.sequence.build().map_or((Time::ZERO, false), |child| (child.end(), child.duration().is_none()))
    });
    let runs_on = endless && clip.duration.is_none() && clip.repeat == Repeat::ONCE && clip.rate > Ratio::ZERO;
    let one_play = clip.duration.map_or(end.as_secs_f64() / clip.rate.abs().as_f64(), Time::as_secs_f64);
    let (plays, repeats) = match clip.repeat {
        Repeat::ONCE => (if runs_on { f64::INFINITY } else { 1.0 }, String::new()),
        Repeat::Times(plays) => (plays.as_f64(), format!(" ×{}", number(plays.as_f64() as f32))),
        _ => (f64::INFINITY, ", repeating".into()),
    };
    let rate =
        if clip.rate == Ratio::ONE { String::new() } else { format!(", rate {}", number(clip.rate.as_f64() as f32)) };
    let length = Time::from_secs_f64(one_play * plays).unwrap_or(Time::MAX);
    Cue::new(clip.start, Some(clip.start + length), format!("{}{repeats}{rate}", clip.sequence.name))
}

#[cfg(test)]
mod tests {
    use spark_sequencer::__internal::specimen;

    use super::*;

    /// The specimen has every kind of track and every curve, so this fails when one is added and forgotten here.
    #[test]
    fn every_kind_of_track_and_every_curve_has_a_lane() {
        let scale = Scale::new(Time::ZERO..Time::from_secs(10), 100.0, 800.0);
        for track in specimen().tracks {
            let printed = format!("{track:?}");
            let count = |text| printed.matches(text).count();
            // The three curves of a vector by axes share a lane, and a role that is looked at has one.
            let expected = count("Keys {") - 2 * count("Axes(") + count("look_at: Some(Role");
            let lanes = of(&track.kind, &scale, &mut Lengths::new());
            assert!(lanes.len() >= expected.max(1), "{} lanes for {printed}", lanes.len());
        }
    }
}

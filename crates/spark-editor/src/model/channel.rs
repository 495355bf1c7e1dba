//! One number of a lane's keys over time, evaluated by the same curves as the game's.

use spark_curves::{Animatable, Curve};
use spark_sequencer::{Easing, Handle, Interp, Key, Keys, Rotation, Time};

use super::forms::Input;
use super::kinds::ItemKind;
use super::lane::Lane;
use super::outline::Track;
use super::shape::Shape;
use super::time_base::TimeBase;
use crate::json::{Id, Json};

#[derive(Clone, Debug)]
pub struct Channel {
    pub label: String,
    /// The key's field that holds the number.
    pub field: &'static str,
    /// Its place in that field's list, and the list's length.
    pub component: Option<(usize, usize)>,
    /// By time.
    pub points: Vec<Point>,
    curve: Option<Evaluator>,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub id: Id,
    /// Its key's place in the list as written.
    pub index: usize,
    pub time: Time,
    pub value: f32,
    /// Coming in and going out, where the segment on that side has one.
    pub handles: [Option<(Interp, Handle)>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    In,
    Out,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::In, Self::Out];

    pub fn handle_field(self) -> &'static str {
        ["inHandle", "outHandle"][self as usize]
    }

    pub fn tangent_field(self) -> &'static str {
        ["inTangent", "outTangent"][self as usize]
    }
}

#[derive(Clone, Debug)]
enum Evaluator {
    Number(Curve<f32>),
    Rotation(Curve<Rotation>),
}

impl Channel {
    /// None for colours, text, and lanes that hold no keys.
    pub fn all(track: &Track, lane: &Lane, base: &TimeBase) -> Vec<Self> {
        let mut channels = Vec::new();
        for control in lane.kind.form().controls.iter().filter(|_| lane.kind.is_key()) {
            let field = control.name;
            let label = if let Input::Value = control.input { &lane.label } else { control.label };
            let count = match (control.input, lane.kind) {
                (Input::Number | Input::Fraction, _) | (Input::Value, ItemKind::Key(Shape::Number)) => None,
                (Input::Vector, _) => Some(3),
                (Input::Value, ItemKind::Key(Shape::Vector(count))) => Some(count),
                (Input::Value, ItemKind::Key(Shape::Quaternion)) => Some(4),
                _ => continue,
            };
            for axis in 0..count.unwrap_or(1) {
                let label = match count {
                    None => label.into(),
                    Some(..=4) => format!("{label} {}", ["X", "Y", "Z", "W"][axis]),
                    Some(_) => format!("{label} {axis}"),
                };
                let component = count.map(|count| (axis, count));
                let mut channel = Self { label, field, component, points: Vec::new(), curve: None };
                channel.read(track, lane, base);
                channels.extend((!channel.points.is_empty()).then_some(channel));
            }
        }
        channels
    }

    /// One number stands for all of a scale's three.
    fn number(&self, json: &Json) -> Option<f32> {
        let item = self.component.and_then(|(axis, _)| json.items().get(axis));
        Some(item.map_or(json, |item| &item.value).spelling()?.parse::<f32>().ok()?).filter(|number| number.is_finite())
    }

    fn read(&mut self, track: &Track, lane: &Lane, base: &TimeBase) {
        let usual = if lane.kind == ItemKind::CameraKey { Interp::CatmullRom } else { Interp::Linear };
        let mut keys = Vec::new();
        for item in &lane.items {
            let json = lane.object(item);
            let Some(value) = json.get(self.field).and_then(|value| self.number(value)) else { continue };
            let mut key = paced(json, item.start, value, usual);
            let [tangents, handles] =
                [Side::tangent_field, Side::handle_field].map(|name| Side::BOTH.map(|side| json.get(name(side))));
            let handle = |handle: Option<&Json>| match handle?.items() {
                [at, value] => Some(Handle::new(lane.origin + base.read(&at.value)?, value.value.as_number()? as f32)),
                _ => None,
            };
            key.set_in_tangent(tangents[0].and_then(|slope| self.number(slope)));
            key.set_out_tangent(tangents[1].and_then(|slope| self.number(slope)));
            key.set_in_handle(handle(handles[0]));
            key.set_out_handle(handle(handles[1]));
            self.points.push(Point { id: item.id, index: item.index, time: item.start, value, handles: [None; 2] });
            keys.push(key);
        }
        for (index, pair) in keys.windows(2).enumerate() {
            let (interp, third) = (pair[0].interp, Time::from_ticks((pair[1].time - pair[0].time).ticks() / 3));
            let along = |key: &Key<f32>, run: Time, slope: Option<&f32>| {
                let slope = slope.filter(|_| interp == Interp::Hermite).copied().unwrap_or(0.0);
                Handle::new(key.time + run, key.value + slope * run.as_secs_f32())
            };
            let is_bezier = interp == Interp::Bezier && self.component.is_none();
            if (is_bezier || interp == Interp::Hermite) && lane.kind != ItemKind::CameraKey {
                let leaving =
                    pair[0].out_handle().filter(|_| is_bezier).unwrap_or(along(&pair[0], third, pair[0].out_tangent()));
                let arriving =
                    pair[1].in_handle().filter(|_| is_bezier).unwrap_or(along(&pair[1], -third, pair[1].in_tangent()));
                self.points[index].handles[Side::Out as usize] = Some((interp, leaving));
                self.points[index + 1].handles[Side::In as usize] = Some((interp, arriving));
            }
        }
        self.curve = if lane.kind == ItemKind::Key(Shape::Quaternion) {
            let keys = lane.items.iter().filter_map(|item| {
                let parts: [f64; 4] = lane.object(item).get("value")?.as_numbers()?.try_into().ok()?;
                Some(paced(lane.object(item), item.start, Rotation::from_array(parts.map(|part| part as f32)), usual))
            });
            curve(keys.collect(), track, lane).map(Evaluator::Rotation)
        } else {
            curve(keys, track, lane).map(Evaluator::Number)
        };
    }

    /// `None` if the keys do not make a curve.
    pub fn sample(&self, time: Time) -> Option<f32> {
        Some(match self.curve.as_ref()? {
            Evaluator::Number(curve) => curve.sample(time),
            Evaluator::Rotation(curve) => curve.sample(time).to_array()[self.component?.0],
        })
    }

    /// What a field of a new key must hold to lie on the curves.
    pub fn sample_field(channels: &[Self], field: &str, time: Time) -> Option<Json> {
        let parts: Vec<_> = channels.iter().filter(|channel| channel.field == field).collect();
        let numbers = parts.iter().map(|channel| channel.sample(time)).collect::<Option<Vec<_>>>()?;
        match parts.first()?.component {
            Some((_, count)) => (numbers.len() == count).then(|| Json::vector(&numbers)),
            None => Some(Json::rounded(numbers[0].into())),
        }
    }
}

fn paced<T>(json: &Json, time: Time, value: T, usual: Interp) -> Key<T> {
    let interp = json.text_of("interp").and_then(|name| name.parse().ok()).unwrap_or(usual);
    Key::new(time, value)
        .interp(interp)
        .easing(json.text_of("easing").and_then(|name| name.parse().ok()).unwrap_or(Easing::LINEAR))
}

fn curve<T: Animatable>(keys: Vec<Key<T>>, track: &Track, lane: &Lane) -> Option<Curve<T>> {
    let mut keys = Keys::from(keys);
    if let [owner @ .., last] = &lane.path[..]
        && last.name() == Some("keys")
        && let Some(owner) = track.json.follow(owner)
    {
        [keys.before, keys.after] =
            ["before", "after"].map(|end| owner.text_of(end).and_then(|mode| mode.parse().ok()).unwrap_or_default());
        keys.count = owner.get("count").and_then(Json::as_number).unwrap_or(0.0) as u32;
    }
    Curve::new(keys).ok()
}

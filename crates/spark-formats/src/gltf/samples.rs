//! A channel's decoded times and values: sorting them, cropping them, and making keys of them.

use spark_sequencer::{Interp, Key, Keys, Rotation, Time};

use crate::json::Node;

/// How many pieces a cubic rotation's cropped segment becomes. Its values are normalised, so what is left of it is no
/// cubic. The error of cubic pieces falls with the fourth power of their length.
const ROTATION_PIECES: i64 = 16;

pub(super) struct Samples<'d> {
    /// The accessor of the values.
    pub(super) node: Node<'d>,
    /// There is at least one.
    pub(super) times: Vec<Time>,
    /// For each time a value, or if cubic an incoming tangent, a value and an outgoing tangent.
    pub(super) numbers: Vec<f32>,
    pub(super) interp: Interp,
    /// How many numbers one value has.
    pub(super) width: usize,
}

/// Which value is meant where a curve jumps.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Before,
    After,
}

/// One number of a curve at one time.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) value: f64,
    /// Per second.
    pub(super) slope: f64,
}

/// How the value between two keys is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Between {
    Numbers,
    Rotation,
    /// It is the earlier key's, whatever the interpolation.
    Held,
}

impl Point {
    pub(super) fn flat(value: f64) -> Self {
        Self { value, slope: 0.0 }
    }
}

impl Samples<'_> {
    /// `value` is given the numbers of one value, and whether they are a tangent. With no memory for the keys, it
    /// reports that and gives none.
    pub(super) fn keys<T>(&self, value: impl Fn(&[f32], bool) -> T) -> Keys<T> {
        let at = |index: usize, is_tangent| value(&self.numbers[index * self.width..][..self.width], is_tangent);
        let keys = self.times.iter().enumerate().map(|(index, time)| match self.interp {
            Interp::Hermite => {
                Key::new(*time, at(3 * index + 1, false)).tangents(at(3 * index, true), at(3 * index + 2, true))
            }
            _ => Key::new(*time, at(index, false)),
        });
        self.node.collect(keys.map(|key| key.interp(self.interp))).unwrap_or_default().into()
    }

    /// Keys at one time keep their order.
    pub(super) fn sort(&mut self) -> Option<()> {
        let mut order = self.node.collect(0..self.times.len())?;
        order.sort_unstable_by_key(|key| (self.times[*key], *key));
        let stride = self.stride();
        let numbers = (0..self.numbers.len()).map(|at| self.numbers[order[at / stride] * stride + at % stride]);
        self.numbers = self.node.collect(numbers)?;
        self.times.sort_unstable();
        Some(())
    }

    /// Drops what lies before `start`, which is after the first key. From there on the curve stays as it was.
    pub(super) fn crop(&mut self, start: Time, between: Between) {
        let dropped = self.times.partition_point(|time| *time < start);
        let mut new_times = Vec::new();
        let mut new_numbers = Vec::new();
        for time in self.times_to_add(start, dropped, between) {
            let points = match between {
                Between::Rotation if dropped < self.times.len() => self.rotation_at(time, dropped),
                Between::Held => self.value(dropped - 1).iter().map(|value| Point::flat((*value).into())).collect(),
                _ => (0..self.width).map(|column| self.point(time, Side::Before, column)).collect(),
            };
            new_times.push(time);
            push_key(&mut new_numbers, self.interp, &points, &points);
        }
        self.times.splice(..dropped, new_times);
        self.numbers.splice(..dropped * self.stride(), new_numbers);
    }

    /// `next` is the first key that stays.
    fn times_to_add(&self, start: Time, next: usize, between: Between) -> Vec<Time> {
        match self.times.get(next) {
            Some(end) if *end == start => Vec::new(),
            Some(end) if between == Between::Rotation && self.interp == Interp::Hermite => {
                let piece = (*end - start).ticks() / ROTATION_PIECES;
                (0..ROTATION_PIECES).map(|index| start + Time::from_ticks(piece * index)).collect()
            }
            _ => vec![start],
        }
    }

    /// The number `column` of the value at `time`, by the formulas of the glTF specification's appendix C.
    pub(super) fn point(&self, time: Time, side: Side, column: usize) -> Point {
        let next = match side {
            Side::Before => self.times.partition_point(|key| *key < time),
            Side::After => self.times.partition_point(|key| *key <= time),
        };
        let from = f64::from(self.value(next.saturating_sub(1))[column]);
        if next == 0 || next == self.times.len() || self.interp == Interp::Step {
            return Point::flat(from);
        }
        let rise = f64::from(self.value(next)[column]) - from;
        let seconds = (self.times[next] - self.times[next - 1]).as_secs_f64();
        let t = self.progress(time, next);
        if self.interp != Interp::Hermite {
            return Point { value: from + rise * t, slope: rise / seconds };
        }
        let incoming_tangent = next * self.stride() + column;
        let leaving = f64::from(self.numbers[incoming_tangent - self.width]) * seconds;
        let arriving = f64::from(self.numbers[incoming_tangent]) * seconds;
        let square = 3.0 * rise - 2.0 * leaving - arriving;
        let cube = leaving + arriving - 2.0 * rise;
        Point {
            value: from + t * (leaving + t * (square + t * cube)),
            slope: (leaving + t * (2.0 * square + 3.0 * t * cube)) / seconds,
        }
    }

    /// `time` lies in the segment that ends at the key `next`.
    fn rotation_at(&self, time: Time, next: usize) -> Vec<Point> {
        let points = [0, 1, 2, 3].map(|column| self.point(time, Side::Before, column));
        let raw = glam::DVec4::from(points.map(|point| point.value));
        match (self.interp, raw.try_normalize()) {
            (Interp::Linear, _) => self.slerp(time, next).unwrap_or(points).into(),
            (Interp::Hermite, Some(unit)) => {
                // The derivative of p / |p|.
                let slope = glam::DVec4::from(points.map(|point| point.slope));
                let slope = (slope - unit * unit.dot(slope)) / raw.length();
                (0..4).map(|column| Point { value: unit[column], slope: slope[column] }).collect()
            }
            _ => points.into(),
        }
    }

    /// `None` if a key is no rotation.
    fn slerp(&self, time: Time, next: usize) -> Option<[Point; 4]> {
        let rotation = |key: usize| Rotation::from(<[f32; 4]>::try_from(self.value(key)).ok()?).normalized();
        let between = rotation(next - 1)?.slerp(rotation(next)?, self.progress(time, next) as f32);
        Some(between.to_array().map(|part| Point::flat(part.into())))
    }

    fn progress(&self, time: Time, next: usize) -> f64 {
        let start = self.times[next - 1];
        (time - start).as_secs_f64() / (self.times[next] - start).as_secs_f64()
    }

    /// How many numbers one key has.
    fn stride(&self) -> usize {
        if self.interp == Interp::Hermite { 3 * self.width } else { self.width }
    }

    fn value(&self, key: usize) -> &[f32] {
        let tangent = if self.interp == Interp::Hermite { self.width } else { 0 };
        &self.numbers[key * self.stride() + tangent..][..self.width]
    }
}

/// Adds the numbers of one key, which has the values of `after`.
pub(super) fn push_key(numbers: &mut Vec<f32>, interp: Interp, before: &[Point], after: &[Point]) {
    if interp == Interp::Hermite {
        numbers.extend(before.iter().map(|point| point.slope as f32));
    }
    numbers.extend(after.iter().map(|point| point.value as f32));
    if interp == Interp::Hermite {
        numbers.extend(after.iter().map(|point| point.slope as f32));
    }
}

//! The colours of a set. Those that mix in linear light are in banks, and the rest are sampled one by one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wide::f32x4;

use super::bank::Banks;
use super::gather::{Easings, gather};
use super::playhead::Playhead;
use super::shape::{Cubic, Line, Shape, Terms};
use crate::color::Color;
use crate::color_curve::{ColorCurve, KeyColor};
use crate::curve::Cursor;
use crate::easing::SharedTable;
use crate::time::Time;

/// A shape in linear light, and the key at which it starts.
#[derive(Clone, Copy, Debug)]
struct Encoded<T> {
    linear: T,
    key: KeyColor,
}

impl<T: Terms<4>> Shape for Encoded<T> {
    type Value = Color;
    type Four = (T::Four, [KeyColor; 4]);
    const NO_VALUE: Color = Color::BLACK;
    const NO_FOUR: Self::Four = (T::NO_FOUR, [KeyColor::BLACK; 4]);

    #[inline]
    fn at(&self, u: f32, is_eased: bool) -> Color {
        self.key.encode(self.linear.at(u, is_eased))
    }

    #[inline(always)]
    fn store(&self, (shapes, keys): &mut Self::Four, lane: usize) {
        self.linear.store(shapes, lane);
        keys[lane] = self.key;
    }

    #[inline(always)]
    fn peek((shapes, keys): &Self::Four, lane: usize) -> f32 {
        T::peek(shapes, lane) + keys[lane].components[0]
    }

    #[inline(always)]
    fn four_at((shapes, keys): &Self::Four, u: f32x4, is_eased: bool, out: &mut [Color; 4]) {
        let mut linear = [[0.0; 4]; 4];
        T::four_at(shapes, u, is_eased, &mut linear);
        KeyColor::encode_four(keys, &linear, out);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Colors {
    pub(super) count: usize,
    lines: Banks<Encoded<Line<4, 0>>>,
    cubics: Banks<Encoded<Cubic<4, 0>>>,
    /// In the order of their outputs.
    others: Box<[(u32, ColorCurve)]>,
}

/// One player's place in them.
#[derive(Clone, Debug)]
pub(super) struct ColorPlaces {
    lines: Box<[Playhead<Encoded<Line<4, 0>>>]>,
    cubics: Box<[Playhead<Encoded<Cubic<4, 0>>>]>,
    others: Box<[Cursor]>,
}

impl Colors {
    pub(super) fn new(curves: Vec<ColorCurve>, easings: &mut Easings) -> Self {
        let count = curves.len();
        let mut others = (0..).zip(curves).collect();
        let lines = banks_of(&mut others, easings);
        let cubics = banks_of(&mut others, easings);
        Self { count, lines, cubics, others: others.into() }
    }

    pub(super) fn places(&self) -> ColorPlaces {
        let others = self.others.iter().map(|_| Cursor::default()).collect();
        ColorPlaces { lines: self.lines.playheads(), cubics: self.cubics.playheads(), others }
    }

    pub(super) fn sample(&self, places: &mut ColorPlaces, tables: &[SharedTable], time: Time, out: &mut [Color]) {
        self.lines.sample(&mut places.lines, tables, time, out);
        self.cubics.sample(&mut places.cubics, tables, time, out);
        for ((output, curve), cursor) in self.others.iter().zip(&mut places.others) {
            if let Some(out) = out.get_mut(*output as usize) {
                *out = curve.sample_with(cursor, time);
            }
        }
    }

    pub(super) fn sample_one(&self, output: usize, tables: &[SharedTable], time: Time) -> Option<Color> {
        match self.others.binary_search_by_key(&output, |(output, _)| *output as usize) {
            Ok(other) => Some(self.others[other].1.sample(time)),
            Err(_) => {
                self.lines.sample_one(output, tables, time).or_else(|| self.cubics.sample_one(output, tables, time))
            }
        }
    }
}

fn banks_of<T: Terms<4>>(curves: &mut Vec<(u32, ColorCurve)>, easings: &mut Easings) -> Banks<Encoded<T>> {
    gather(curves, ColorCurve::track, |records, output, curve| {
        let encoded = |linear, key| Encoded { linear, key: curve.key(key) };
        curve.mixes_in_linear_light() && records.push(output, curve.track(), easings, encoded)
    })
}

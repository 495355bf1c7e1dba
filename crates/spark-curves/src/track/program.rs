//! Sampling a compiled curve, inside its keys and outside them.

use super::buckets::Buckets;
use super::laps::{Folded, Laps};
use super::segment::{Segment, saturate};
use crate::animatable::sealed::Array;
use crate::modes::Extend;
use crate::quaternion::{Quaternion, across, along_arc, arc, conjugate, narrow, product};
use crate::time::Time;
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub(crate) struct Track<C> {
    /// In order and without gaps, from the first key's time to the last's.
    pub(crate) segments: Vec<Segment<C>>,
    pub(super) buckets: Buckets,
    pub(crate) first: End<C>,
    pub(crate) last: End<C>,
    /// The total number of plays, or 0 for endless.
    pub(super) count: u32,
    pub(super) is_rotation: bool,
    /// In order, and not overlapping.
    pub(super) cuts: Vec<Cut>,
    /// Whether the value jumps where one play gives way to the next, when repeating and when offset.
    pub(super) repeat_jumps: bool,
    pub(super) offset_jumps: bool,
}

/// The first or last key, and what lies beyond it.
#[derive(Clone, Debug)]
pub(crate) struct End<C> {
    pub(crate) time: i64,
    pub(crate) value: C,
    pub(crate) extend: Extend,
    pub(crate) key: usize,
    /// Per second; zero unless the extension is linear.
    pub(super) slope: C,
}

/// The ticks `first..=last` at which the value may jump.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub(super) first: i64,
    pub(super) last: i64,
    /// The segment whose easing says which of them do, or `None` for a key that certainly does.
    pub(super) segment: Option<usize>,
}

pub(crate) struct Sample<C> {
    pub(crate) components: C,
    /// The latest key reached, or the first.
    pub(crate) key: usize,
    /// Whether the value is that key's own.
    pub(crate) on_key: bool,
}

impl<C> End<C> {
    pub(super) fn repeats(&self) -> bool {
        matches!(self.extend, Extend::Repeat | Extend::PingPong | Extend::Offset)
    }
}

pub(super) fn wide<C: Array>(value: &C) -> Quaternion {
    value.quaternion().map(f64::from)
}

impl<C: Array> Track<C> {
    /// The last key's time, or the end of the last counted play.
    pub(crate) fn end(&self) -> Time {
        let more = if self.last.repeats() { self.count.saturating_sub(1) } else { 0 };
        let end = i128::from(self.last.time) + i128::from(self.last.time - self.first.time) * i128::from(more);
        Time::from_ticks(end.try_into().unwrap_or(i64::MAX))
    }

    pub(crate) fn sample(&self, time: i64) -> Sample<C> {
        self.sample_in(self.segment_at(time), time, |sample| sample)
    }

    #[inline]
    pub(crate) fn segment_at(&self, time: i64) -> Option<&Segment<C>> {
        self.segments.get(self.buckets.find(&self.segments, time)?)
    }

    /// Like `segment_at`, trying first the segment that `hint` names and the one after it.
    #[inline]
    pub(crate) fn segment_near(&self, hint: &mut u32, time: i64) -> Option<&Segment<C>> {
        let covering = |index: usize| self.segments.get(index).filter(|segment| segment.covers(time));
        if let Some(segment) = covering(*hint as usize) {
            return Some(segment);
        }
        let next = hint.wrapping_add(1) as usize;
        let index = if covering(next).is_some() { next } else { self.buckets.find(&self.segments, time)? };
        *hint = index as u32;
        self.segments.get(index)
    }

    /// Hands `finish` the sample at a time, given the segment that covers it.
    ///
    /// Returning the sample would send the common case through memory, where the rare one leaves its result.
    #[inline(always)]
    pub(crate) fn sample_in<R>(&self, segment: Option<&Segment<C>>, time: i64, finish: impl Fn(Sample<C>) -> R) -> R {
        match segment {
            Some(segment) => finish(Self::inside(segment, time)),
            None => finish(self.outside(time)),
        }
    }

    #[inline]
    fn inside(segment: &Segment<C>, time: i64) -> Sample<C> {
        Sample { components: segment.sample(time), key: segment.key, on_key: segment.constant || time == segment.start }
    }

    #[inline(never)]
    fn outside(&self, time: i64) -> Sample<C> {
        let place = self.place(time);
        let sample = match self.segment_at(place.time) {
            Some(segment) => Self::inside(segment, place.time),
            None => self.beyond(place.time),
        };
        match self.offset(place.lap) {
            None => sample,
            Some(from) => {
                let components = self.shifted(&sample.components, from, place.lap);
                Sample { components, on_key: false, ..sample }
            }
        }
    }

    /// The end beyond which a time outside the segments lies.
    pub(super) fn side(&self, time: i64) -> &End<C> {
        if time < self.first.time { &self.first } else { &self.last }
    }

    /// The end whose mode governs a lap, and the seam that follows it.
    pub(super) fn side_of_lap(&self, lap: i64) -> &End<C> {
        if lap < 0 { &self.first } else { &self.last }
    }

    pub(super) fn place(&self, time: i64) -> Folded {
        self.laps().map_or(Folded { lap: 0, time, direction: 1 }, |laps| laps.place(time))
    }

    /// `None` if neither end repeats.
    pub(crate) fn laps(&self) -> Option<Laps> {
        let Self { first, last, count, .. } = self;
        let laps = Laps {
            first: first.time,
            last: last.time,
            before: first.extend.into(),
            after: last.extend.into(),
            count: *count,
        };
        (first.repeats() || last.repeats()).then_some(laps)
    }

    /// Whether it has no value beyond its ends that it does not have between them.
    pub(crate) fn only_holds_or_repeats(&self) -> bool {
        [&self.first, &self.last]
            .iter()
            .all(|end| matches!(end.extend, Extend::Hold | Extend::Repeat | Extend::PingPong))
    }

    /// How far ahead of its keys a time is, if it lies in a lap that plays them forwards and unchanged.
    pub(crate) fn lap_start(&self, time: i64) -> Option<i64> {
        let place = self.place(time);
        time.checked_sub(place.time).filter(|_| place.direction == 1 && self.offset(place.lap).is_none())
    }

    /// The value at a local time that no segment covers.
    fn beyond(&self, time: i64) -> Sample<C> {
        let end = self.side(time);
        if time == end.time || end.slope.as_ref().iter().all(|&slope| slope == 0.0) {
            return Sample { components: end.value, key: end.key, on_key: true };
        }
        let seconds = Self::seconds_past(end, time);
        let components = if self.is_rotation {
            let (toward, rate) = across(wide(&end.value), wide(&end.slope));
            C::from_quaternion(narrow(along_arc(wide(&end.value), toward, rate * seconds)))
        } else {
            C::from_fn(|i| saturate(f64::from(end.value.at(i)) + f64::from(end.slope.at(i)) * seconds))
        };
        Sample { components, key: end.key, on_key: false }
    }

    pub(super) fn seconds_past(end: &End<C>, time: i64) -> f64 {
        (i128::from(time) - i128::from(end.time)) as f64 / Time::TICKS_PER_SECOND as f64
    }

    /// The value at which a play starts, if this lap is moved on by the plays before it.
    pub(super) fn offset(&self, lap: i64) -> Option<&C> {
        let from = &self.segments.first()?.terms[0];
        (lap != 0 && self.side_of_lap(lap).extend == Extend::Offset && *from != self.last.value).then_some(from)
    }

    /// `value` moved on `laps` times by the change from `from` to the last key.
    pub(super) fn shifted(&self, value: &C, from: &C, laps: i64) -> C {
        let to = &self.last.value;
        if !self.is_rotation {
            let change = |i| f64::from(to.at(i)) - f64::from(from.at(i));
            return C::from_fn(|i| saturate(f64::from(value.at(i)) + change(i) * laps as f64));
        }
        let identity = [0.0, 0.0, 0.0, 1.0];
        let (toward, angle) = arc(identity, product(wide(to), conjugate(wide(from))));
        C::from_quaternion(product(along_arc(identity, toward, angle * laps as f64), wide(value)).map(saturate))
    }
}

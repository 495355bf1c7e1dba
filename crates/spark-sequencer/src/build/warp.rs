//! Integrates a rate curve into straight pieces.
//!
//! Between keys and cuts the curve is halved until each piece is flat enough. A chord over a time `h`, in which the
//! rate spreads by `d`, is within `d·h/4` of the integral. A piece's area is Simpson's rule over five samples, and is
//! checked against the same rule over three. Areas add up in `f64`, so rounding each knot to a tick adds no drift.
//!
//! Where the rate comes to rest, an integral that is a few ticks short would keep a cue on that very time waiting for as
//! long as the rest lasts. So there it is rounded up by its estimated error.

use alloc::vec;

use spark_curves::{Curve, Interp, Ratio, Time};

use crate::sequence::{Knot, Warp, first_cut, halve};

pub(super) const MAX_WARP_PIECES: usize = 1_000_000;

const TICK: Time = Time::from_ticks(1);
/// In ticks: 0.4 ms.
const CHORD_ERROR: f64 = Time::TICKS_PER_SECOND as f64 * 4e-4;
/// In ticks: 1 µs.
const AREA_ERROR: f64 = Time::TICKS_PER_SECOND as f64 * 1e-6;
/// A share of an area: a few roundings of the `f32` samples that it was found from.
const SAMPLE_ERROR: f64 = 1e-6;
/// In ticks: 0.1 ms.
const MOST_ROUNDED_UP: f64 = Time::TICKS_PER_SECOND as f64 * 1e-4;
/// Five samples could miss the swings of an easing, so a shaped segment has at least this many pieces.
const LEAST_PIECES: i64 = 16;

/// The curve needs more pieces than were left.
pub(super) struct TooManyPieces;

struct Integrator<'a> {
    curve: &'a Curve<f32>,
    warp: Warp,
    /// The integral so far, in ticks.
    area: f64,
    /// How far that may be from the true one.
    error: f64,
    pieces_left: &'a mut usize,
}

/// The curve must hold outside its keys.
pub(super) fn integrate(curve: &Curve<f32>, pieces_left: &mut usize) -> Result<Warp, TooManyPieces> {
    let knots = vec![Knot { elapsed: Time::ZERO, advanced: Time::ZERO }];
    let warp = Warp { knots, last_rate: exact_rate(curve.sample(curve.end())) };
    let mut integrator = Integrator { curve, warp, area: 0.0, error: 0.0, pieces_left };
    integrator.constant(Time::ZERO, curve.start())?;
    for pair in curve.keys().windows(2) {
        let [from, to] = [&pair[0], &pair[1]];
        let is_straight = from.interp == Interp::Linear;
        if from.interp == Interp::Step || (is_straight && from.value == to.value) {
            integrator.constant(from.time, to.time)?;
        } else {
            let pieces = if is_straight && from.easing.is_linear() { 1 } else { LEAST_PIECES };
            let length = i128::from((to.time - from.time).ticks());
            let at =
                |piece: i64| from.time + Time::from_ticks((length * i128::from(piece) / i128::from(pieces)) as i64);
            (0..pieces).try_for_each(|piece| integrator.between_cuts(at(piece), at(piece + 1)))?;
        }
    }
    if integrator.warp.last_rate == Ratio::ZERO {
        integrator.come_to_rest();
    }
    Ok(integrator.warp)
}

/// The ratio that a rate stands for, so that a tenth is exact.
fn exact_rate(rate: f32) -> Ratio {
    let rate = rate.max(0.0);
    Ratio::from_f32(rate).unwrap_or(if rate < 1.0 { Ratio::ZERO } else { i32::MAX.into() })
}

impl Integrator<'_> {
    fn constant(&mut self, from: Time, to: Time) -> Result<(), TooManyPieces> {
        let rate = exact_rate(self.curve.sample(from));
        self.push(to, (to - from).ticks() as f64 * rate.numerator() as f64 / rate.denominator() as f64)
    }

    fn between_cuts(&mut self, mut from: Time, to: Time) -> Result<(), TooManyPieces> {
        while from < to {
            let cut = first_cut(self.curve, from, to);
            self.smooth(from, cut)?;
            from = cut;
        }
        Ok(())
    }

    /// A tick on which the curve reaches or passes 0, if it has opposite signs at `first` and `last`.
    fn zero_crossing(&self, first: Time, last: Time) -> Option<Time> {
        let sign = self.curve.sample(first).signum();
        let is_before = |time: Time| self.curve.sample(time) * sign > 0.0;
        if first >= last || !is_before(first) || self.curve.sample(last) * sign >= 0.0 {
            return None;
        }
        Some(halve(first, last, |_, middle, _| !is_before(middle)))
    }

    fn smooth(&mut self, from: Time, to: Time) -> Result<(), TooManyPieces> {
        // The rate is clamped at 0, which makes a corner that Simpson's rule would round off.
        if let Some(corner) = self.zero_crossing(from, to - TICK) {
            self.smooth(from, corner)?;
            return self.smooth(corner, to);
        }
        let middle = midpoint(from, to);
        // On `to` itself the rate may have jumped already.
        let times = [from, midpoint(from, middle), middle, midpoint(middle, to), to - TICK];
        let rates = times.map(|time| f64::from(self.curve.sample(time).max(0.0)));
        let length = (to - from).ticks() as f64;
        let fine = length * (rates[0] + 4.0 * rates[1] + 2.0 * rates[2] + 4.0 * rates[3] + rates[4]) / 12.0;
        let coarse = length * (rates[0] + 4.0 * rates[2] + rates[4]) / 6.0;
        let spread = rates.into_iter().fold(0.0, f64::max) - rates.into_iter().fold(f64::MAX, f64::min);
        let is_flat = spread * length / 4.0 <= CHORD_ERROR && (fine - coarse).abs() <= AREA_ERROR;
        if is_flat || to - from <= TICK {
            self.error += (fine - coarse).abs() + fine * SAMPLE_ERROR;
            return self.push(to, fine);
        }
        self.smooth(from, middle)?;
        self.smooth(middle, to)
    }

    fn push(&mut self, elapsed: Time, area: f64) -> Result<(), TooManyPieces> {
        if self.warp.knots.last().is_some_and(|last| last.elapsed == elapsed) {
            return Ok(());
        }
        *self.pieces_left = self.pieces_left.checked_sub(1).ok_or(TooManyPieces)?;
        if area == 0.0 {
            self.come_to_rest();
        }
        self.area += area;
        let so_far = self.warp.knots.last().map_or(Time::ZERO, |last| last.advanced);
        self.warp.knots.push(Knot { elapsed, advanced: nearest_tick(self.area).max(so_far) });
        Ok(())
    }

    /// Raises the last knot to the most that the true integral may be.
    fn come_to_rest(&mut self) {
        if let Some(last) = self.warp.knots.last_mut() {
            last.advanced = last.advanced.max(nearest_tick(self.area + self.error.min(MOST_ROUNDED_UP)));
        }
    }
}

fn nearest_tick(ticks: f64) -> Time {
    Time::from_ticks(libm::round(ticks) as i64)
}

fn midpoint(a: Time, b: Time) -> Time {
    Time::from_ticks(a.ticks().midpoint(b.ticks()))
}

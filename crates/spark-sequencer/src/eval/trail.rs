//! The recent past of a point that is followed with damping, and the filter over it.
//!
//! The point is sampled on a grid of 1/60 s. A weighted sum of the samples before each grid time gives a control point,
//! and the follower rides the cubic B-spline through those. So at a time in cell `j` it depends on a **window** of
//! samples, from `j + 2` back:
//!
//! ```text
//! samples    x   x   x   x   x   x   x | x   x
//!            j-n                     j   now j+2
//! ```
//!
//! - If the sequence moves the point, the samples are evaluated at their own times and cached in a ring. A sample that
//!   lies beyond a cut is replaced by the point's place on this side of it.
//! - If the game moves it, there is no future to sample. Its reads are joined by straight lines, and the filter is taken
//!   two cells late. That history is live.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use glam::DVec3;
use spark_curves::Time;

use crate::pose::{narrow, widen};
use crate::sequence::{FOLLOW_CELL, TrailSource};

/// A window has this many more samples than the filter has weights.
const SPLINE_EXTRA: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// Each sample is at its index modulo the length.
    ring: Vec<Option<Sample>>,
    /// Whether the last pose took its window from the ring.
    was_keyed: bool,
    /// Once the game has moved the point, the trail stays live, so that the lag does not change.
    live: Option<LiveTrail>,
    /// The storage for that, while there is none.
    spare: VecDeque<[f32; 3]>,
}

/// The point at one time of the grid, and what happened in the cell that ends there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) index: i64,
    pub(super) position: DVec3,
    pub(super) cuts: Option<Cuts>,
}

/// The first and the last cut in one cell. Mostly they are the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuts {
    pub(super) first: Time,
    pub(super) before_first: DVec3,
    pub(super) last: Time,
    pub(super) after_last: DVec3,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LiveTrail {
    /// A whole window, newest first. The newest is at the last grid time up to `time`.
    pub(crate) history: VecDeque<[f32; 3]>,
    /// The last read: its time on the trail's own grid, the player's live clock then, and the point.
    pub(crate) time: Time,
    pub(crate) clock: Time,
    pub(crate) position: [f32; 3],
}

/// The last grid index up to a time.
pub(super) fn cell_of(time: Time) -> i64 {
    time.ticks().div_euclid(FOLLOW_CELL.ticks())
}

impl Trail {
    pub(super) fn new(source: &TrailSource) -> Self {
        let window = source.weights + SPLINE_EXTRA;
        // With room to spare, so that a look at a time nearby does not evict what the next frame needs.
        Self { ring: vec![None; 2 * window], was_keyed: false, live: None, spare: VecDeque::with_capacity(window) }
    }

    fn window(&self) -> usize {
        self.ring.len() / 2
    }

    pub(super) fn forget_samples(&mut self) {
        self.ring.fill(None);
        self.was_keyed = false;
    }

    pub(super) fn forget_history(&mut self) {
        if let Some(live) = self.live.take() {
            self.spare = live.history;
        }
    }

    pub(super) fn live(&self) -> Option<&LiveTrail> {
        self.live.as_ref()
    }

    /// A history of another length is of another follow, and is left out.
    pub(super) fn recall(&mut self, live: LiveTrail) {
        self.live = Some(live).filter(|live| live.history.len() == self.window());
    }

    /// Whether the window at `now` needs a sample that the ring does not have. None lies beyond `last_index`.
    pub(super) fn lacks(&self, index: i64, now: Time, last_index: i64) -> bool {
        let newest = cell_of(now) + 2;
        let is_in_window = (newest + 1 - self.window() as i64).min(last_index) <= index && index <= newest;
        self.live.is_none() && is_in_window && self.sample(index).is_none()
    }

    pub(super) fn insert(&mut self, sample: Sample) {
        let place = self.place_of(sample.index);
        self.ring[place] = Some(sample);
    }

    pub(super) fn sample_mut(&mut self, index: i64) -> Option<&mut Sample> {
        let place = self.place_of(index);
        self.ring[place].as_mut().filter(|sample| sample.index == index)
    }

    fn sample(&self, index: i64) -> Option<&Sample> {
        self.ring[self.place_of(index)].as_ref().filter(|sample| sample.index == index)
    }

    fn place_of(&self, index: i64) -> usize {
        index.rem_euclid(self.ring.len() as i64) as usize
    }

    /// Notes the point as a real pose has it, at the root's time `now` and the player's live `clock`.
    pub(super) fn note(
        &mut self,
        present: DVec3,
        is_games: bool,
        has_jumped: bool,
        now: Time,
        clock: Time,
        last_index: i64,
    ) {
        let position = narrow(present);
        match &mut self.live {
            Some(live) if has_jumped => {
                live.history.iter_mut().for_each(|sample| *sample = position);
                live.position = position;
                live.read(position, clock);
            }
            Some(live) => live.read(position, clock),
            None if is_games => {
                let mut history = core::mem::take(&mut self.spare);
                history.clear();
                if self.was_keyed && !has_jumped {
                    // The lag that it had goes on.
                    history.extend(self.keyed_window(now, present, last_index).skip(2).map(narrow));
                }
                history.resize(self.window(), history.back().copied().unwrap_or(position));
                self.live = Some(LiveTrail { history, time: now, clock, position });
            }
            None => self.was_keyed = true,
        }
    }

    /// From the point as it is at `now` to where its follower is.
    pub(super) fn lag(&self, weights: &[f64], now: Time, present: DVec3, last_index: i64) -> DVec3 {
        match &self.live {
            Some(live) => {
                filter(weights, live.time, live.history.iter().map(|sample| widen(*sample)), widen(live.position))
            }
            None => filter(weights, now, self.keyed_window(now, present, last_index), present),
        }
    }

    /// Newest first.
    fn keyed_window(&self, now: Time, present: DVec3, last_index: i64) -> impl Iterator<Item = DVec3> {
        let cell = cell_of(now);
        let position =
            move |index: i64| self.sample(index.clamp(0, last_index)).map_or(present, |sample| sample.position);
        let cuts = move |index: i64| self.sample(index).and_then(|sample| sample.cuts);

        let own_cuts = cuts(cell + 1);
        // Between two cuts of one cell there is no time to lag.
        let is_between_cuts = own_cuts.is_some_and(|cuts| cuts.first <= now && now < cuts.last);
        let stop_ahead = own_cuts.filter(|cuts| now < cuts.first).map(|cuts| cuts.before_first);
        let next = stop_ahead.unwrap_or_else(|| position(cell + 1));
        let after_next =
            stop_ahead.or(cuts(cell + 2).map(|cuts| cuts.before_first)).unwrap_or_else(|| position(cell + 2));

        let mut stop_behind = own_cuts.filter(|cuts| cuts.last <= now).map(|cuts| cuts.after_last);
        let past = (0..self.window() as i64 - 2).map(move |age| {
            let own = stop_behind.unwrap_or_else(|| position(cell - age));
            stop_behind = stop_behind.or_else(|| Some(cuts(cell - age)?.after_last));
            own
        });
        [after_next, next].into_iter().chain(past).map(move |sample| if is_between_cuts { present } else { sample })
    }
}

impl LiveTrail {
    fn read(&mut self, position: [f32; 3], clock: Time) {
        let time = self.time + (clock - self.clock).max(Time::ZERO);
        let first_new = (cell_of(self.time) + 1).max(cell_of(time) + 1 - self.history.len() as i64);
        for index in first_new..=cell_of(time) {
            let progress = (index * FOLLOW_CELL.ticks() - self.time.ticks()) as f64 / (time - self.time).ticks() as f64;
            self.history.pop_back();
            self.history.push_front(narrow(widen(self.position) + (widen(position) - widen(self.position)) * progress));
        }
        // An update of no time may still bring a new read for the newest sample.
        if let Some(newest) = self.history.front_mut().filter(|_| time.ticks() % FOLLOW_CELL.ticks() == 0) {
            *newest = position;
        }
        self.time = time;
        self.clock = clock;
        self.position = position;
    }
}

/// Sums differences from `present`, so that a point at rest has no lag at all.
fn filter(weights: &[f64], time: Time, window: impl Iterator<Item = DVec3>, present: DVec3) -> DVec3 {
    let u = time.ticks().rem_euclid(FOLLOW_CELL.ticks()) as f64 / FOLLOW_CELL.ticks() as f64;
    let v = 1.0 - u;
    // The uniform cubic B-spline's share for each of its four control points, newest first.
    let basis =
        [u * u * u, 4.0 - 3.0 * v * v * (1.0 + u), 4.0 - 3.0 * u * u * (1.0 + v), v * v * v].map(|part| part / 6.0);
    let share_of = |age: usize| -> f64 {
        basis.iter().enumerate().filter_map(|(point, share)| Some(share * weights.get(age.checked_sub(point)?)?)).sum()
    };
    window.enumerate().fold(DVec3::ZERO, |sum, (age, sample)| sum + (sample - present) * share_of(age))
}

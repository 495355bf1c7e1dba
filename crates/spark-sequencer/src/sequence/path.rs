//! A path: where it leads, which way is up along it, and where it jumps.

use alloc::vec::Vec;
use core::f64::consts::PI;

use glam::{DMat3, DQuat, DVec3};
use spark_curves::{Curve, Spline, Time};

use super::halving::first_cut;
use crate::pose::{about, has_heading, widen};

const TICK: Time = Time::from_ticks(1);
/// How finely the turns of a path are followed.
const STATIONS_PER_POINT: usize = 64;
const MOST_STATIONS: usize = 1 << 16;
/// A step that passes more cuts than this counts as a jump, whatever they are.
const MOST_CUTS: usize = 8;

#[derive(Debug)]
pub(crate) struct CompiledPath {
    pub(crate) spline: Spline,
    pub(crate) progress: Curve<f32>,
    pub(crate) facing: PathFacing,
}

#[derive(Debug)]
pub(crate) enum PathFacing {
    /// Nothing faces along it.
    None,
    /// With +Y up. It turns half round at each of these fractions, where it passes the vertical.
    Upright { flips: Vec<f32> },
    /// With the least twist.
    Free(Stations),
}

/// Directions at even steps of a path's length. Each up is the last one, turned by the shortest arc between their
/// tangents. A place between two stations is reached from the earlier in the same way, so there are no steps.
#[derive(Debug)]
pub(crate) struct Stations {
    /// Tangent and up.
    frames: Vec<[DVec3; 2]>,
    /// What has to be added over one lap of a closed path, in radians, for it to end as it began.
    twist: f64,
}

fn station_count(points: usize) -> usize {
    points.saturating_mul(STATIONS_PER_POINT).clamp(1, MOST_STATIONS)
}

fn tangent(spline: &Spline, fraction: f32) -> DVec3 {
    widen(spline.tangent_at(fraction)).normalize()
}

impl PathFacing {
    pub(crate) fn upright(spline: &Spline, points: usize) -> Self {
        let count = station_count(points);
        let fractions = (0..=count).map(|station| station as f32 / count as f32);
        let mut headed = fractions.filter(|fraction| has_heading(tangent(spline, *fraction)));
        let mut flips = Vec::new();
        let Some(mut last) = headed.next() else { return Self::Upright { flips } };
        for fraction in headed {
            flips.extend(find_flip(spline, last, fraction));
            last = fraction;
        }
        Self::Upright { flips }
    }

    pub(crate) fn free(spline: &Spline, points: usize) -> Self {
        let count = station_count(points);
        let first = tangent(spline, 0.0);
        let guide = if has_heading(first) { first } else { DVec3::NEG_Z };
        let first_up = DVec3::new(-guide.z, 0.0, guide.x).cross(first).normalize();
        let mut frames = Vec::from([[first, first_up]]);
        for station in 1..=count {
            let next = tangent(spline, station as f32 / count as f32);
            frames.push([next, carry(frames[station - 1], next)]);
        }
        let [_, last_up] = frames[count];
        let twist = libm::atan2(last_up.cross(first_up).dot(first), last_up.dot(first_up));
        Self::Free(Stations { frames, twist: if spline.is_closed() { twist } else { 0.0 } })
    }
}

/// The fraction at which the heading reverses between two others, if it does so by passing the vertical.
fn find_flip(spline: &Spline, mut before: f32, mut after: f32) -> Option<f32> {
    let first = tangent(spline, before);
    let has_reversed = |fraction: f32| {
        let own = tangent(spline, fraction);
        has_heading(own) && own.x * first.x + own.z * first.z < 0.0
    };
    if !has_reversed(after) {
        return None;
    }
    for _ in 0..24 {
        let middle = before.midpoint(after);
        if has_reversed(middle) {
            after = middle;
        } else {
            before = middle;
        }
    }
    (tangent(spline, after).y.abs() > 0.99).then_some(after)
}

/// Turns a frame's up by the shortest arc that takes its tangent to `to`.
fn carry([from, up]: [DVec3; 2], to: DVec3) -> DVec3 {
    let sum = from + to;
    // Where the path doubles back, it turns about its up.
    let turned = if sum.length_squared() < 1e-12 { up } else { up - sum * (2.0 * up.dot(to) / sum.length_squared()) };
    (turned - to * turned.dot(to)).try_normalize().unwrap_or_else(|| to.any_orthonormal_vector())
}

impl Stations {
    pub(crate) fn rotation_at(&self, spline: &Spline, progress: f32) -> DQuat {
        let progress = f64::from(progress);
        let fraction = if spline.is_closed() { progress - libm::floor(progress) } else { progress.clamp(0.0, 1.0) };
        let last = self.frames.len() - 1;
        let forward = tangent(spline, progress as f32);
        let up = carry(self.frames[((fraction * last as f64) as usize).min(last)], forward);
        let up = about(forward, self.twist.clamp(-PI, PI) * fraction) * up;
        DQuat::from_mat3(&DMat3::from_cols(forward.cross(up), up, -forward)).normalize()
    }
}

impl CompiledPath {
    pub(crate) fn can_jump(&self) -> bool {
        self.progress.has_cuts() || matches!(&self.facing, PathFacing::Upright { flips } if !flips.is_empty())
    }

    /// Whether what travels it jumps after the earlier of two times, up to and including the later.
    pub(crate) fn jumps_between(&self, a: Time, b: Time) -> bool {
        let mut from = a.min(b);
        let to = a.max(b);
        for _ in 0..MOST_CUTS {
            if !self.progress.cuts_between(from, to) {
                return self.flips_between(from, to);
            }
            let cut = first_cut(&self.progress, from, to);
            let leap = self.progress.sample(cut) - self.progress.sample(cut - TICK);
            let is_whole_laps = self.spline.is_closed() && (leap - libm::roundf(leap)).abs() < 1e-5;
            if !is_whole_laps || self.flips_between(from, cut - TICK) {
                return true;
            }
            from = cut;
        }
        true
    }

    fn flips_between(&self, from: Time, to: Time) -> bool {
        let PathFacing::Upright { flips } = &self.facing else { return false };
        let flips_up_to = |time: Time| {
            let progress = self.progress.sample(time);
            let laps = if self.spline.is_closed() { libm::floorf(progress) } else { 0.0 };
            f64::from(laps) * flips.len() as f64 + flips.partition_point(|flip| *flip <= progress - laps) as f64
        };
        !flips.is_empty() && flips_up_to(from) != flips_up_to(to)
    }
}

//! Turning -Z along a direction, with +Y as near to up as it can be.
//!
//! Straight up or down gives no heading, and a zero direction gives nothing at all. The heading then comes from the last
//! time that had one, else the next, else it is -Z. So it depends on the time alone, and never on a past frame.
//!
//! Finding that time takes about 200 evaluations at worst, so the search is laid out on a fixed grid, which lets a
//! [`HeadingCache`] reuse it without changing its result:
//!
//! ```text
//! blocks   |                   2 s                   |
//! marks    |    |    |    |    |    |    |    |    |    |     1/16 s, each of 16 cells
//!          <---- look at each mark ----- now
//! <--- then search from the block's start, in growing strides
//! ```
//!
//! Between a mark that has a heading and the next that has none, the last cell with one is found by halving.

use glam::{DMat3, DQuat, DVec3};
use spark_curves::Time;

use crate::pose::has_heading;

const TICKS_PER_CELL: i64 = Time::TICKS_PER_SECOND / 256;
const CELLS_PER_MARK: i64 = 16;
const MARKS_PER_BLOCK: i64 = 32;

/// A direction that changes with time.
pub(super) trait Sight {
    fn direction_at(&self, time: Time) -> DVec3;

    /// A hash of whatever else `direction_at` depends on, or `None` if it is the same at all times.
    fn inputs(&self) -> Option<u64>;
}

/// What the last search found: the marks `first..=last` of one block have no heading, and take that of `guide`.
#[derive(Clone, Copy, Debug)]
struct Hover {
    inputs: u64,
    first: i64,
    last: i64,
    guide: DVec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeadingCache(Option<Hover>);

/// The rotation that faces a direction which has a heading: a yaw and then a pitch.
///
/// Half an angle lies along the sum of its two sides, so no trigonometry is needed. For the yaw that sum vanishes straight
/// behind, so there the difference serves instead.
#[inline(always)]
pub(super) fn facing_along(DVec3 { x, y, z }: DVec3) -> DQuat {
    let level_square = x * x + z * z;
    let level = libm::sqrt(level_square);
    let [yaw_sin, yaw_cos] = if z < 0.0 { [-x, level - z] } else { [level + z, -x] };
    let pitch_cos = libm::sqrt(level_square + y * y) + level;
    let parts = [yaw_cos * y, yaw_sin * pitch_cos, -yaw_sin * y, yaw_cos * pitch_cos];
    // Adding zero leaves no negative zero.
    DQuat::from_array(parts.map(|part| part + 0.0)).normalize()
}

impl HeadingCache {
    /// The rotation that faces `direction`, which is the sight's at `now`. No time after `horizon` is searched.
    pub(super) fn face(&mut self, direction: DVec3, now: Time, horizon: Time, sight: &impl Sight) -> DQuat {
        if has_heading(direction) {
            return facing_along(direction);
        }
        let guide = self.guide(now, horizon, sight);
        let back = -if direction == DVec3::ZERO { guide } else { direction }.normalize();
        let right = DVec3::new(-guide.z, 0.0, guide.x).normalize();
        DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize()
    }

    /// A direction that has the heading to use at `now`.
    fn guide(&mut self, now: Time, horizon: Time, sight: &impl Sight) -> DVec3 {
        let Some(inputs) = sight.inputs() else { return DVec3::NEG_Z };
        let at = |cell: i64| sight.direction_at(Time::from_ticks(cell.saturating_mul(TICKS_PER_CELL)));
        let cell = now.ticks() / TICKS_PER_CELL;
        let mark = cell / CELLS_PER_MARK;
        let block_start = mark - mark % MARKS_PER_BLOCK;

        let known = self.0.filter(|hover| hover.inputs == inputs && (block_start..=mark).contains(&hover.first));
        let first_unknown = known.map_or(block_start, |hover| hover.last + 1);
        let last_with_heading = (first_unknown..=mark).rev().find(|mark| has_heading(at(mark * CELLS_PER_MARK)));
        let hover = match (last_with_heading, known) {
            // The heading was lost only just now.
            (Some(found), _) if found == mark => return bisect(mark * CELLS_PER_MARK, cell + 1, at),
            (Some(found), _) => {
                let guide = bisect(found * CELLS_PER_MARK, (found + 1) * CELLS_PER_MARK, at);
                Hover { inputs, first: found + 1, last: mark, guide }
            }
            (None, Some(known)) => Hover { last: known.last.max(mark), ..known },
            (None, None) => {
                let from = block_start * CELLS_PER_MARK;
                let last_cell = from.max(horizon.ticks() / TICKS_PER_CELL) + 1;
                let guide = nearest(from, 0, at).or_else(|| nearest(from, last_cell, at)).unwrap_or(DVec3::NEG_Z);
                Hover { inputs, first: block_start, last: mark, guide }
            }
        };
        self.0 = Some(hover);
        hover.guide
    }
}

/// Searches from just beyond the cell `from` as far as `limit`: in doubling strides, and in even ones if those stepped
/// over every heading.
fn nearest(from: i64, limit: i64, at: impl Fn(i64) -> DVec3) -> Option<DVec3> {
    const SWEEP: i64 = 64;
    let distance = (limit - from).abs();
    let sign = (limit - from).signum();
    let doubling = (0..62).map(|power| 1 << power).take_while(|stride| *stride < distance).chain([distance]);
    let even = (1..SWEEP).map(|part| distance * part / SWEEP).filter(|stride| *stride > 0);
    let found = doubling.chain(even).map(|stride| from + sign * stride).find(|cell| has_heading(at(*cell)))?;
    Some(bisect(found, from, at))
}

/// The direction at the edge between a cell `with` a heading and one `without`.
fn bisect(mut with: i64, mut without: i64, at: impl Fn(i64) -> DVec3) -> DVec3 {
    while (with - without).abs() > 1 {
        let middle = with.midpoint(without);
        if has_heading(at(middle)) {
            with = middle;
        } else {
            without = middle;
        }
    }
    at(with)
}

//! Turning -Z along a direction, with +Y as near to up as it can be.

use glam::{DMat3, DQuat, DVec3};
use spark_curves::Time;

/// Other times are looked at on this grid, so that every moment of one hover finds the same heading.
const GRID: i64 = Time::TICKS_PER_SECOND / 256;

/// The rotation that faces `direction`, which is `direction_at(now)`.
///
/// Straight up or down gives no heading, and a zero direction gives nothing at all. Then it comes from the last time
/// that had one, else the next up to `horizon`, else it is -Z. So it depends on the time alone, never on a past frame.
pub(super) fn face(direction: DVec3, now: Time, horizon: Time, direction_at: impl Fn(Time) -> DVec3) -> DQuat {
    let guide = if has_heading(direction) {
        direction
    } else {
        let (cell, last) = (now.ticks() / GRID, horizon.max(now).ticks() / GRID + 1);
        let at = |cell: i64| direction_at(Time::from_ticks(cell.saturating_mul(GRID)));
        nearest(cell + 1, 0, at).or_else(|| nearest(cell, last, at)).unwrap_or(DVec3::NEG_Z)
    };
    let back = -if direction == DVec3::ZERO { guide } else { direction }.normalize();
    let right = DVec3::new(-guide.z, 0.0, guide.x).normalize();
    DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)).normalize()
}

fn has_heading(direction: DVec3) -> bool {
    direction.x * direction.x + direction.z * direction.z > 1e-10 * direction.y * direction.y
}

/// Searches from just beyond `from` as far as `limit`: in doubling strides, in even ones if those stepped over every
/// heading, and then by halves.
fn nearest(from: i64, limit: i64, at: impl Fn(i64) -> DVec3) -> Option<DVec3> {
    const SWEEP: i64 = 64;
    let (distance, sign) = ((limit - from).abs(), (limit - from).signum());
    let doubling = (0..62).map(|power| 1 << power).take_while(|stride| *stride < distance).chain([distance]);
    let even = (1..SWEEP).map(|part| distance * part / SWEEP).filter(|stride| *stride > 0);
    let mut with = doubling.chain(even).map(|stride| from + sign * stride).find(|cell| has_heading(at(*cell)))?;
    let mut without = from;
    while (with - without).abs() > 1 {
        let middle = with.midpoint(without);
        *if has_heading(at(middle)) { &mut with } else { &mut without } = middle;
    }
    Some(at(with))
}

//! Paths through points in space, travelled at constant speed.

use crate::error::{Error, ErrorKind};
use crate::modes::SplineKind;
use alloc::{format, vec::Vec};
use core::array::from_fn;

type Vector = [f64; 3];

/// The widths between which a span is sliced, as finely as it takes to measure a sharp turn.
const WIDEST_SLICE: f64 = 1.0 / 16.0;
const NARROWEST_SLICE: f64 = 1.0 / 4096.0;
/// Four-point Gauss-Legendre quadrature over 0..1: place and weight.
const QUADRATURE: [(f64, f64); 4] = [
    (0.069_431_844_202_973_71, 0.173_927_422_568_726_93),
    (0.330_009_478_207_571_87, 0.326_072_577_431_273_07),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_07),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_93),
];

/// A Catmull-Rom spline through points, sampled by the fraction of its length, so that equal steps cover equal distances.
///
/// ```
/// use spark_curves::{Spline, SplineKind};
///
/// let rail = Spline::new(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [10.0, 0.0, 0.0]], SplineKind::Centripetal, false)?;
/// assert!((rail.point_at(0.5)[0] - 5.0).abs() < 1e-5);
/// assert_eq!(rail.tangent_at(0.5), [1.0, 0.0, 0.0]);
/// # Ok::<(), spark_curves::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spline {
    spans: Vec<Span>,
    slices: Vec<Slice>,
    length: f64,
    last: [f32; 3],
    closed: bool,
}

/// The cubic between two points, from its constant term up.
#[derive(Clone, Debug, PartialEq)]
struct Span([Vector; 4]);

/// A stretch of a span's parameter over which quadrature gives the length, and the distances at its ends.
#[derive(Clone, Debug, PartialEq)]
struct Slice {
    span: usize,
    parameters: [f64; 2],
    distances: [f64; 2],
}

fn norm([x, y, z]: Vector) -> f64 {
    libm::sqrt(x * x + y * y + z * z)
}

impl Span {
    /// The span between the middle two points, with Barry and Goldman's tangents for uneven knots.
    fn new([a, b, c, d]: [Vector; 4], kind: SplineKind) -> Self {
        let [before, here, after] =
            [(a, b), (b, c), (c, d)].map(|(from, to)| match (kind, norm(from_fn(|i| to[i] - from[i]))) {
                (SplineKind::Uniform, _) | (_, 0.0) => 1.0,
                (SplineKind::Centripetal, distance) => libm::sqrt(distance),
                (SplineKind::Chordal, distance) => distance,
            });
        let tangent = |[p, q, r]: [Vector; 3], left: f64, right: f64| -> Vector {
            from_fn(|i| here * ((q[i] - p[i]) / left - (r[i] - p[i]) / (left + right) + (r[i] - q[i]) / right))
        };
        let (out, into) = (tangent([a, b, c], before, here), tangent([b, c, d], here, after));
        let square = from_fn(|i| 3.0 * (c[i] - b[i]) - 2.0 * out[i] - into[i]);
        Self([b, out, square, from_fn(|i| out[i] + into[i] - 2.0 * (c[i] - b[i]))])
    }

    fn velocity(&self, s: f64) -> Vector {
        from_fn(|i| self.0[1][i] + s * (2.0 * self.0[2][i] + s * 3.0 * self.0[3][i]))
    }

    fn length(&self, from: f64, to: f64) -> f64 {
        let speeds = QUADRATURE.iter().map(|(place, weight)| weight * norm(self.velocity(from + (to - from) * place)));
        speeds.sum::<f64>() * (to - from)
    }

    fn size(&self) -> f64 {
        norm(self.0[1]) + norm(self.0[2]) + norm(self.0[3])
    }

    /// Halves `from..to` until halving no longer changes its length, and reports each slice and its length in order.
    fn slice(&self, from: f64, to: f64, report: &mut impl FnMut([f64; 2], f64)) {
        let (middle, width) = (0.5 * (from + to), to - from);
        if width <= WIDEST_SLICE {
            let length = self.length(from, to);
            let miss = self.length(from, middle) + self.length(middle, to) - length;
            if width <= NARROWEST_SLICE || miss.abs() <= 1e-9 * self.size() {
                return report([from, to], length);
            }
        }
        self.slice(from, middle, report);
        self.slice(middle, to, report);
    }
}

impl Spline {
    /// A spline through `points`, and back to the first if it is `closed`. A point repeated in a row counts once.
    ///
    /// # Errors
    /// If there are fewer than two points, or one is not finite; [`Error::key`] is then its index.
    pub fn new(points: &[impl Into<[f32; 3]> + Copy], kind: SplineKind, closed: bool) -> Result<Self, Error> {
        let points: Vec<[f32; 3]> = points.iter().map(|point| (*point).into()).collect();
        if points.len() < 2 {
            return Err(Error::new(
                ErrorKind::Spline,
                format!("a path needs at least 2 points, but has {}", points.len()),
            ));
        }
        if let Some(index) = points.iter().position(|point| !point.iter().all(|part| part.is_finite())) {
            return Err(Error::new(ErrorKind::Spline, "a point of the path is not finite").at_key(index));
        }
        let last = points[if closed { 0 } else { points.len() - 1 }];
        let mut points: Vec<Vector> = points.iter().map(|point| point.map(f64::from)).collect();
        points.dedup();
        if closed && points.first() == points.last() {
            points.pop();
        }
        points.resize(points.len().max(2), last.map(f64::from));
        let count = points.len();
        let mirrored = |end: usize, inner: usize| from_fn(|i| 2.0 * points[end][i] - points[inner][i]);
        let (lead, trail): (Vector, &[Vector]) = if closed {
            (points[count - 1], &points[..2])
        } else {
            (mirrored(0, 1), &[mirrored(count - 1, count - 2)])
        };
        let controls = [&[lead], &points[..], trail].concat();
        let spans: Vec<_> = controls.windows(4).map(|four| Span::new(from_fn(|i| four[i]), kind)).collect();
        let (mut slices, mut length) = (Vec::new(), 0.0);
        for (index, span) in spans.iter().enumerate() {
            span.slice(0.0, 1.0, &mut |parameters, more| {
                slices.push(Slice { span: index, parameters, distances: [length, length + more] });
                length += more;
            });
        }
        Ok(Self { spans, slices, length, last, closed })
    }

    /// The length along the spline, saturating.
    pub fn length(&self) -> f32 {
        (self.length as f32).min(f32::MAX)
    }

    /// Whether the spline returns to its first point.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The point at a fraction of the length. An open spline clamps the fraction and a closed one wraps it; NaN is 0.
    pub fn point_at(&self, fraction: f32) -> [f32; 3] {
        if fraction >= 1.0 && !self.closed {
            return self.last;
        }
        let (Span([a, b, c, d]), s) = self.locate(fraction);
        from_fn(|i| ((a[i] + s * (b[i] + s * (c[i] + s * d[i]))) as f32).clamp(f32::MIN, f32::MAX))
    }

    /// The direction of travel at a fraction of the length, as a unit vector.
    ///
    /// At a cusp it is the direction in which the spline leaves. A spline without length faces -Z.
    pub fn tangent_at(&self, fraction: f32) -> [f32; 3] {
        let (span, s) = self.locate(fraction);
        let beside = if s < 1.0 { s + 1e-4 } else { s - 1e-4 };
        let mut velocities = [s, beside].into_iter().map(|s| span.velocity(s));
        match velocities.find(|&velocity| norm(velocity) > 1e-10 * span.size()) {
            Some(velocity) => velocity.map(|part| (part / norm(velocity)) as f32),
            None => [0.0, 0.0, -1.0],
        }
    }

    /// The span and its parameter at a fraction of the length, by Newton's method inside one slice.
    fn locate(&self, fraction: f32) -> (&Span, f64) {
        let fraction = f64::from(fraction);
        let fraction = if self.closed { fraction - libm::floor(fraction) } else { fraction.clamp(0.0, 1.0) };
        let distance = if fraction.is_nan() { 0.0 } else { fraction * self.length };
        let slice = &self.slices[self.slices[1..].partition_point(|slice| slice.distances[0] <= distance)];
        let (span, [from, to], [start, end]) = (&self.spans[slice.span], slice.parameters, slice.distances);
        let (wanted, whole) = (distance - start, end - start);
        if whole <= 0.0 {
            return (span, from);
        }
        let (mut low, mut high, mut s) = (from, to, from + wanted / whole * (to - from));
        for _ in 0..24 {
            let miss = span.length(from, s) - wanted;
            if miss.abs() <= 1e-7 * whole {
                break;
            }
            *if miss < 0.0 { &mut low } else { &mut high } = s;
            let newton = s - miss / norm(span.velocity(s));
            s = if newton > low && newton < high { newton } else { 0.5 * (low + high) };
        }
        (span, s)
    }
}

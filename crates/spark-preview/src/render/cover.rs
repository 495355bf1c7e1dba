//! Finding the samples that a triangle covers, four at a time.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec3, Vec4};
use wide::f32x4;

/// A narrower triangle is quicker to test all over than to trim row by row.
const WIDE: usize = 8;

/// More than a side of any picture.
const MOST_PIXELS: f32 = 65_536.0;

/// Where the four samples of a pixel are, from its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub(super) x: Vec4,
    pub(super) y: Vec4,
}

/// The rotated grid that GPUs use, which gives four shades to both level and upright edges.
pub(super) const SAMPLES: Pattern =
    Pattern { x: Vec4::new(0.375, 0.875, 0.125, 0.625), y: Vec4::new(0.125, 0.375, 0.625, 0.875) };

/// Row by row, for a map that keeps four texels together.
pub(super) const TEXELS: Pattern =
    Pattern { x: Vec4::new(0.25, 0.75, 0.25, 0.75), y: Vec4::new(0.25, 0.25, 0.75, 0.75) };

/// A triangle on the screen. Each corner is a pixel and a nearness, and they run clockwise.
#[derive(Clone, Copy)]
pub(super) struct Corners(pub(super) [Vec3; 3]);

/// Twice the area in pixels, which is positive if the corners run clockwise on the screen.
#[inline]
pub(super) fn signed_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).truncate().perp_dot((c - a).truncate())
}

/// A function of the pixel that is positive inside one edge.
///
/// It is measured from the same end whichever way the edge runs, so two triangles that share the edge get values of
/// exactly opposite sign. A sample on the edge goes to just one of them. So there are no cracks, and no sample is blended
/// twice.
struct Edge {
    from: Vec2,
    slope: Vec2,
    /// A sample is inside if its value is above this.
    least: f32,
}

impl Edge {
    #[inline]
    fn new(from: Vec3, to: Vec3) -> Self {
        let slope = (to - from).truncate().perp();
        let runs_down = (from.y < to.y) | ((from.y == to.y) & (from.x < to.x));
        let (from, least) = if runs_down { (from, 0.0) } else { (to, -f32::MIN_POSITIVE) };
        Self { from: from.truncate(), slope, least }
    }

    /// Narrows the columns of a row to those that may be inside.
    #[inline]
    fn trim(&self, top: f32, columns: &mut Range<usize>) {
        let best_y = if self.slope.y > 0.0 { top + 1.0 } else { top };
        let crossing = self.from.x - self.slope.y * (best_y - self.from.y) / self.slope.x;
        if self.slope.x > 0.0 {
            columns.start = columns.start.max(whole(crossing - 0.5));
        } else if self.slope.x < 0.0 {
            columns.end = columns.end.min(whole(crossing + 1.5));
        }
    }
}

/// Rounded down, and at least 0. Going through `i32` is several times quicker than a cast to an unsigned number.
#[inline]
fn whole(number: f32) -> usize {
    (number as i32).max(0) as usize
}

impl Corners {
    /// The pixels that its box touches, within a picture of `size`.
    #[inline]
    pub(super) fn extent(&self, size: [usize; 2]) -> [Range<usize>; 2] {
        let sides = |corner: usize| Vec4::new(self.0[corner].x, self.0[corner].y, -self.0[corner].x, -self.0[corner].y);
        // No sample is nearer than an eighth to a pixel's side.
        let sides =
            sides(0).min(sides(1)).min(sides(2)) * Vec4::new(1.0, 1.0, -1.0, -1.0) + Vec4::new(0.12, 0.12, 0.88, 0.88);
        let sides = sides.clamp(Vec4::ZERO, Vec4::splat(MOST_PIXELS));
        let [left, top, right, bottom] = f32x4::from(sides.to_array()).fast_trunc_int().to_array();
        [left as usize..size[0].min(right as usize), top as usize..size[1].min(bottom as usize)]
    }

    /// Calls `visit` for each pixel of `rows` that it covers at all, with the column and row, the samples that are inside,
    /// and their nearness.
    #[inline]
    pub(super) fn cover(
        &self,
        pattern: &Pattern,
        width: usize,
        rows: &Range<usize>,
        mut visit: impl FnMut(usize, usize, BVec4A, Vec4),
    ) {
        let [a, b, c] = self.0;
        let edges = [Edge::new(b, c), Edge::new(c, a), Edge::new(a, b)];
        let gradient = (edges[1].slope * (b.z - a.z) + edges[2].slope * (c.z - a.z)) / signed_area(self.0);
        let [columns, own_rows] = self.extent([width, rows.end]);
        for row in own_rows.start.max(rows.start)..own_rows.end {
            let top = row as i32 as f32;
            let mut columns = columns.clone();
            if columns.len() > WIDE {
                edges.iter().for_each(|edge| edge.trim(top, &mut columns));
            }
            let y = pattern.y + top;
            let row_term = |edge: &Edge| (y - edge.from.y) * edge.slope.y;
            let row_terms = [row_term(&edges[0]), row_term(&edges[1]), row_term(&edges[2])];
            let row_nearness = (y - a.y) * gradient.y + a.z;
            let mut x = pattern.x + columns.start as i32 as f32;
            for column in columns {
                let is_inside = |index: usize| {
                    let edge = &edges[index];
                    ((x - edge.from.x) * edge.slope.x + row_terms[index]).cmpgt(Vec4::splat(edge.least))
                };
                let inside = is_inside(0) & is_inside(1) & is_inside(2);
                if inside.any() {
                    visit(column, row, inside, (x - a.x) * gradient.x + row_nearness);
                }
                x += 1.0;
            }
        }
    }
}

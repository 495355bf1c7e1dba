//! The sun's shadows, as cascaded depth maps.
//!
//! The view is cut into three slices by depth, each four times as deep as the last. Each slice has a map of what is nearest
//! to the sun over a square around it. A square's side changes in coarse steps and it moves by whole texels, so that the
//! edges of shadows stand still while the camera moves.

use std::io;

use glam::{Affine3A, DAffine3, DMat3, DVec3, Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use super::cover::{Pattern, whole};
use super::faces::{BAND_ROWS, Faces};
use super::scene::Item;
use super::vertices::Posed;
use super::viewport::Viewport;
use crate::memory::filled;

/// Where each slice ends, in sizes of a usual object.
const SLICE_ENDS: [f32; 3] = [3.0, 12.0, 48.0];

/// How far a surface is lifted before it is looked up, in texels, so that it does not shade itself.
const LIFT: f32 = 1.5;

/// From view space to the sun's, whose Z points at the sun. It stands still in the world.
pub(super) fn view_to_sun(viewport: &Viewport, to_sun: DVec3) -> Affine3A {
    let (across, up) = to_sun.any_orthonormal_pair();
    let from_world = DAffine3::from_mat3(DMat3::from_cols(across, up, to_sun).transpose());
    (from_world * viewport.to_view.inverse()).as_affine3a()
}

struct Cascade {
    /// The depth in the view at which its slice ends.
    end: f32,
    /// Its square's corner in the sun's space.
    corner: Vec2,
    texel: f32,
    texels_per_unit: f32,
    /// Heights towards the sun. Each cell has a square of four texels.
    cells: Vec<Vec4>,
    cells_per_side: usize,
}

pub(super) struct Shadows {
    view_to_sun: Affine3A,
    cascades: Vec<Cascade>,
}

impl Shadows {
    /// With no `scale`, everything is in the sun.
    pub(super) fn new(
        items: &[Item<'_>],
        posed: &[Posed],
        viewport: &Viewport,
        view_to_sun: Affine3A,
        scale: Option<f32>,
    ) -> io::Result<Self> {
        let mut shadows = Self { view_to_sun, cascades: Vec::new() };
        let casters = items.iter().zip(posed).filter(|(item, _)| item.casts_shadow).map(|(_, posed)| &posed.in_view);
        let seen = casters.filter(|bounds| viewport.may_see(bounds.low, bounds.high));
        let nearest = seen.map(|bounds| (-bounds.high.z).max(viewport.near)).reduce(f32::min);
        let Some((scale, nearest)) = scale.zip(nearest) else { return Ok(shadows) };

        // From far away, as in an overview, the slices begin at the scene and are deeper.
        let scale = coarse(scale.max(nearest / 8.0));
        let first = ((nearest / scale).floor() - 1.0) * scale;
        let cells_per_side = (viewport.size[1] * 3 / 4).clamp(128, 1024);
        let mut start = (first - scale).max(viewport.near);
        for end in SLICE_ENDS.map(|end| first.max(viewport.near) + end * scale) {
            let mut cascade = shadows.fit(viewport, [start, end], cells_per_side)?;
            cascade.draw(items, posed);
            shadows.cascades.push(cascade);
            start = end;
        }
        Ok(shadows)
    }

    /// An empty map of the ball round a slice. A ball is as large however the camera turns.
    fn fit(&self, viewport: &Viewport, [start, end]: [f32; 2], cells_per_side: usize) -> io::Result<Cascade> {
        let spread = |depth: f32| viewport.half.length() * if viewport.has_perspective { depth } else { 1.0 };
        let middle = (start + end) / 2.0 + (spread(end).powi(2) - spread(start).powi(2)) / (2.0 * (end - start));
        let middle = middle.min(end);
        let radius = coarse(1.02 * spread(end).hypot(end - middle));
        let texel = radius / cells_per_side as f32;
        let center = self.view_to_sun.transform_point3a(Vec3A::new(0.0, 0.0, -middle)).truncate();
        Ok(Cascade {
            end,
            corner: ((center - radius) / texel).floor() * texel,
            texel,
            texels_per_unit: 1.0 / texel,
            cells: filled(cells_per_side * cells_per_side, Vec4::MIN)?,
            cells_per_side,
        })
    }

    /// How much of the sun reaches a point in view space, from 0 to 1.
    #[inline]
    pub(super) fn sunlight(&self, point: Vec3A, normal: Vec3A) -> f32 {
        let Some(cascade) = self.cascades.iter().find(|cascade| -point.z < cascade.end) else { return 1.0 };
        cascade.sunlight(self.view_to_sun.transform_point3a(point + normal * (LIFT * cascade.texel)))
    }
}

/// The next power of the fourth root of two.
fn coarse(length: f32) -> f32 {
    ((length.log2() * 4.0).ceil() / 4.0).exp2()
}

impl Cascade {
    fn draw(&mut self, items: &[Item<'_>], posed: &[Posed]) {
        let side = self.cells_per_side;
        let far_corner = self.corner + 2.0 * side as f32 * self.texel;
        let casts_here = |item: usize| {
            let bounds = &posed[item].in_sun;
            let overlaps = bounds.high.truncate().cmpge(self.corner) & bounds.low.truncate().cmple(far_corner);
            items[item].casts_shadow && overlaps.all()
        };
        let origin = self.corner.extend(0.0);
        let scale = Vec3::new(0.5 * self.texels_per_unit, 0.5 * self.texels_per_unit, 1.0);
        let faces = Faces::gather(items, [side; 2], casts_here, |batch, id, triangles| {
            let vertices = &posed[id.0 as usize].vertices;
            for indices in &items[id.0 as usize].surface.triangles[triangles] {
                let corners = indices.map(|index| (vertices[index as usize].sun - origin) * scale);
                if may_cover_a_texel(corners) {
                    batch.add(corners, id, 0);
                }
            }
        });
        self.cells.par_chunks_mut(side * BAND_ROWS).enumerate().for_each(|(band, cells)| {
            let rows = band * BAND_ROWS..band * BAND_ROWS + cells.len() / side;
            faces.for_each_in_band(band, |_, face| {
                face.corners.cover(&Pattern::SQUARE, side, &rows, |column, row, inside, height| {
                    let cell = &mut cells[(row - rows.start) * side + column];
                    *cell = Vec4::select(inside, height.max(*cell), *cell);
                });
            });
        });
    }

    /// The four nearest texels are compared, and the answers blended.
    #[inline]
    fn sunlight(&self, point: Vec3A) -> f32 {
        let place = (point.truncate() - self.corner) * self.texels_per_unit - 0.5;
        let last = (2 * self.cells_per_side - 1) as i32 as f32;
        if !(place.cmpge(Vec2::ZERO) & place.cmplt(Vec2::splat(last))).all() {
            return 1.0;
        }
        let [x, y] = place.to_array().map(whole);
        let height = |x: usize, y: usize| {
            let cell: &[f32; 4] = self.cells[y / 2 * self.cells_per_side + x / 2].as_ref();
            cell[y % 2 * 2 + x % 2]
        };
        let heights = Vec4::new(height(x, y), height(x + 1, y), height(x, y + 1), height(x + 1, y + 1));
        let is_lit = heights.cmplt(Vec4::splat(point.z + self.texel));
        if is_lit.all() {
            return 1.0;
        }
        let right = place.x - x as i32 as f32;
        let down = place.y - y as i32 as f32;
        let shares = Vec4::new(1.0 - right, right, 1.0 - right, right) * Vec4::new(1.0 - down, 1.0 - down, down, down);
        Vec4::select(is_lit, shares, Vec4::ZERO).element_sum()
    }
}

/// In a coarse map most triangles fall between the middles of its texels.
#[inline]
fn may_cover_a_texel(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| Vec3A::from(corner) * 2.0 + 0.5);
    let low = a.min(b).min(c);
    let high = a.max(b).max(c);
    (low.x as i32 != high.x as i32) & (low.y as i32 != high.y as i32)
}

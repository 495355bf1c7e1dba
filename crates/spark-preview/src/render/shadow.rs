//! The sun's shadows, as cascaded depth maps.
//!
//! The view is cut into three slices by depth, each four times as deep as the last. Each slice has a map of what is nearest
//! to the sun over a square around it. A square's side changes in coarse steps and it moves by whole texels, so that the
//! edges of shadows stand still while the camera moves.

use std::io;

use glam::{Affine3A, DAffine3, DMat3, DVec3, Vec2, Vec3A, Vec4};
use rayon::prelude::*;
use wide::f32x4;

use super::cover::{TEXELS, signed_area};
use super::faces::{BAND_ROWS, Faces};
use super::lanes::{Lanes, Vectors, indices, positive, to_lanes, truncate};
use super::scene::Item;
use super::vertices::Posed;
use super::viewport::Viewport;
use crate::memory::filled;

/// Where each slice ends, in sizes of a usual object.
const SLICE_ENDS: [f32; 3] = [3.0, 12.0, 48.0];

/// How far a surface is lifted before it is looked up, in texels, so that it does not shade itself.
const LIFT: f32 = 2.0;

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

    /// How much of the sun reaches points in view space, from 0 to 1.
    #[inline]
    pub(super) fn sunlight(&self, point: Vectors, normal: Vectors) -> Lanes {
        let mut sunlight = Lanes::ONE;
        let mut is_open = point.z.simd_eq(point.z);
        for cascade in &self.cascades {
            let is_here = is_open & point.z.simd_gt(Lanes::splat(-cascade.end));
            if is_here.any() {
                let lifted = point + normal * Lanes::splat(LIFT * cascade.texel);
                sunlight = is_here.select(cascade.sunlight(lifted.transformed(&self.view_to_sun)), sunlight);
                is_open &= !is_here;
            }
        }
        sunlight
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
        let origin = Vec3A::from(self.corner.extend(0.0));
        let scale = Vec3A::new(0.5 * self.texels_per_unit, 0.5 * self.texels_per_unit, 1.0);
        let faces = Faces::gather(items, [side; 2], casts_here, |batch, id, triangles| {
            let back_sign = match () {
                () if items[id.0 as usize].look.is_double_sided => 0.0,
                () if posed[id.0 as usize].is_mirrored => -1.0,
                () => 1.0,
            };
            let vertices = &posed[id.0 as usize].from_sun;
            for indices in &items[id.0 as usize].surface.triangles[triangles] {
                let corner = |corner: usize| (vertices[indices[corner] as usize] - origin) * scale;
                let corners = [corner(0), corner(1), corner(2)];
                // From the sun, the far side of a single-sided surface is hidden by its near side.
                if may_cover_a_texel(corners) {
                    let corners = [corners[0].into(), corners[1].into(), corners[2].into()];
                    if signed_area(corners) * back_sign < 0.0 {
                        continue;
                    }
                    batch.add(corners, id, *indices);
                }
            }
        });
        self.cells.par_chunks_mut(side * BAND_ROWS).enumerate().for_each(|(band, cells)| {
            let rows = band * BAND_ROWS..band * BAND_ROWS + cells.len() / side;
            faces.for_each_in_band(band, |_, face| {
                face.corners.cover(&TEXELS, side, &rows, |column, row, inside, height| {
                    let cell = &mut cells[(row - rows.start) * side + column];
                    *cell = Vec4::select(inside, height.max(*cell), *cell);
                });
            });
        });
    }

    /// The texels within one and a half of the point are compared, and the answers blended, which softens the edges. They
    /// all lie in a square of four cells.
    #[inline]
    fn sunlight(&self, point: Vectors) -> Lanes {
        let side = self.cells_per_side;
        let place = |along: Lanes, corner: f32| (along - corner) * (0.5 * self.texels_per_unit) - 0.5;
        let [x, y] = [place(point.x, self.corner.x), place(point.y, self.corner.y)];
        let is_within = |place: Lanes| place.simd_ge(Lanes::ZERO) & place.simd_lt(Lanes::splat((side - 1) as f32));
        let is_on_map = is_within(x) & is_within(y);
        let first = indices((truncate(y) * side as f32 + truncate(x)) & is_on_map);
        let height = point.z + self.texel;
        let cell = |lane: usize, step: usize| self.cells[first[lane] as usize + step];

        let highest =
            |lane| cell(lane, 0).max(cell(lane, 1)).max(cell(lane, side).max(cell(lane, side + 1))).to_array();
        let [a, b, c, d] = to_lanes(highest);
        if (is_on_map & a.fast_max(b).fast_max(c.fast_max(d)).simd_ge(height)).none() {
            return Lanes::ONE;
        }
        let tent = |place: Lanes| {
            let texels = (place - truncate(place)) * 2.0;
            let share = |middle: f32| positive(1.5 - (texels - middle).abs());
            [share(-0.5), share(0.5), share(1.5), share(2.5)]
        };
        let [across, down] = [tent(x), tent(y)];
        let mut lit = Lanes::ZERO;
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let heights = to_lanes(|lane| cell(lane, row * side + column).to_array());
            for (texel, occluder) in heights.into_iter().enumerate() {
                lit += occluder.simd_lt(height) & (across[2 * column + texel % 2] * down[2 * row + texel / 2]);
            }
        }
        let total = |[a, b, c, d]: [Lanes; 4]| a + b + c + d;
        is_on_map.select(lit / (total(across) * total(down)), Lanes::ONE)
    }
}

/// In a coarse map most triangles fall between the middles of its texels.
#[inline]
fn may_cover_a_texel([a, b, c]: [Vec3A; 3]) -> bool {
    let texel = |corner: Vec3A| f32x4::from((corner * 2.0 + 0.5).extend(0.0).to_array()).fast_trunc_int();
    texel(a.min(b).min(c)).simd_eq(texel(a.max(b).max(c))).to_bitmask() & 0b11 == 0
}

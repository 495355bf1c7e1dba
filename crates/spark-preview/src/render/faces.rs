//! Triangles that may be seen: culled, clipped, and sorted into bands of rows.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::cover::{Corners, signed_area};
use super::scene::{Item, ItemId};
use super::vertices::{Posed, Projected};
use super::viewport::Viewport;

/// A band's samples fit in a core's cache.
pub(super) const BAND_ROWS: usize = 16;

/// Clipping makes at most seven faces of a triangle, so a batch's faces can be counted in 15 bits.
const TRIANGLES_PER_BATCH: usize = 4096;

/// All or part of one triangle of an item.
pub(super) struct Face {
    pub(super) corners: Corners,
    pub(super) item: ItemId,
    /// The indices of its vertices.
    pub(super) triangle: [u32; 3],
}

/// A face of fewer pixels than this is small.
const SMALL_AREA: f32 = 8.0;

/// From the highest bit: a batch in 16 bits, whether the face is small in one, and its place in the batch in 15.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FaceId(pub(super) u32);

impl FaceId {
    pub(super) const NONE: Self = Self(!Self::SMALL);
    const SMALL: u32 = 1 << 15;
    /// Two small faces that agree in these bits are of one item.
    pub(super) const SMALL_RUN: u32 = !(Self::SMALL - 1);

    #[inline]
    pub(super) fn is_small(self) -> bool {
        self.0 & Self::SMALL != 0
    }
}

/// The faces that one thread has made.
pub(super) struct Batch {
    size: [usize; 2],
    /// Small faces are marked only in a batch of one item.
    has_one_item: bool,
    faces: Vec<Face>,
    /// For each band, the lower halves of the ids of the faces that touch it.
    bands: Vec<Vec<u16>>,
}

impl Batch {
    /// `corners` are on the screen, and may run either way.
    #[inline(always)]
    pub(super) fn add(&mut self, [a, b, c]: [Vec3; 3], item: ItemId, triangle: [u32; 3]) {
        let area = signed_area([a, b, c]);
        let corners = Corners(if area > 0.0 { [a, b, c] } else { [a, c, b] });
        let [columns, rows] = corners.extent(self.size);
        if area.is_normal() && !columns.is_empty() && !rows.is_empty() {
            let bands = &mut self.bands[rows.start / BAND_ROWS..=(rows.end - 1) / BAND_ROWS];
            let is_small = self.has_one_item && area.abs() < 2.0 * SMALL_AREA;
            let id = self.faces.len() as u32 | if is_small { FaceId::SMALL } else { 0 };
            bands.iter_mut().for_each(|band| band.push(id as u16));
            self.faces.push(Face { corners, item, triangle });
        }
    }
}

pub(super) struct Faces(Vec<Batch>);

/// Some of an item's triangles.
type Run = (ItemId, Range<usize>);

impl Faces {
    /// Gives `add` the triangles of the items that are wanted, a run at a time, on all cores.
    pub(super) fn gather(
        items: &[Item<'_>],
        size: [usize; 2],
        is_wanted: impl Fn(usize) -> bool,
        add: impl Fn(&mut Batch, ItemId, Range<usize>) + Sync,
    ) -> Self {
        let batch = |runs: Vec<Run>| {
            let room = runs.iter().map(|(_, triangles)| triangles.len()).sum();
            let mut batch = Batch {
                size,
                has_one_item: runs.len() == 1,
                faces: Vec::with_capacity(room),
                bands: vec![Vec::new(); size[1].div_ceil(BAND_ROWS)],
            };
            runs.into_iter().for_each(|(item, triangles)| add(&mut batch, item, triangles));
            batch
        };
        Self(jobs(items, is_wanted).into_par_iter().map(batch).collect())
    }

    /// Those that the camera sees.
    pub(super) fn seen(items: &[Item<'_>], posed: &[Posed], viewport: &Viewport) -> Self {
        let may_be_seen = |item: usize| viewport.may_see(posed[item].in_view.low, posed[item].in_view.high);
        Self::gather(items, viewport.size, may_be_seen, |batch, id, triangles| {
            let item = &items[id.0 as usize];
            let posed = &posed[id.0 as usize];
            // A front face runs anticlockwise, which is a negative area where Y points down.
            let back_sign = if posed.is_mirrored { -1.0 } else { 1.0 };
            for &triangle in &item.surface.triangles[triangles] {
                let mut add = |corners: [Vec3; 3]| {
                    if item.look.is_double_sided || signed_area(corners) * back_sign < 0.0 {
                        batch.add(corners, id, triangle);
                    }
                };
                let vertex = |corner: usize| &posed.projected[triangle[corner] as usize];
                let [a, b, c] = [vertex(0), vertex(1), vertex(2)];
                if a.outside | b.outside | c.outside == 0 {
                    add([a.screen, b.screen, c.screen]);
                } else if a.outside & b.outside & c.outside == 0 {
                    clip(posed, triangle, viewport, add);
                }
            }
        })
    }

    /// In the order of the items and their triangles.
    #[inline]
    pub(super) fn for_each_in_band<'a>(&'a self, band: usize, mut visit: impl FnMut(FaceId, &'a Face)) {
        for (batch, number) in self.0.iter().zip(0_u32..) {
            for &half in &batch.bands[band] {
                let half = u32::from(half);
                visit(FaceId(number << 16 | half), &batch.faces[(half & !FaceId::SMALL_RUN) as usize]);
            }
        }
    }

    /// `None` for [`FaceId::NONE`].
    #[inline]
    pub(super) fn get(&self, FaceId(id): FaceId) -> Option<&Face> {
        self.0.get((id >> 16) as usize)?.faces.get((id & !FaceId::SMALL_RUN) as usize)
    }
}

/// Splits large items and joins small ones, so that no job is much larger or smaller than the others.
fn jobs(items: &[Item<'_>], is_wanted: impl Fn(usize) -> bool) -> Vec<Vec<Run>> {
    let mut jobs = Vec::new();
    let mut job = Vec::new();
    let mut room = TRIANGLES_PER_BATCH;
    for (index, item) in items.iter().enumerate().filter(|(index, _)| is_wanted(*index)) {
        let mut left = 0..item.surface.triangles.len();
        if left.len() > TRIANGLES_PER_BATCH / 8 && !job.is_empty() {
            jobs.push(std::mem::take(&mut job));
            room = TRIANGLES_PER_BATCH;
        }
        while !left.is_empty() {
            let taken = left.len().min(room);
            job.push((ItemId(index as u32), left.start..left.start + taken));
            left.start += taken;
            room -= taken;
            if room == 0 || item.surface.triangles.len() > TRIANGLES_PER_BATCH / 8 {
                jobs.push(std::mem::take(&mut job));
                room = TRIANGLES_PER_BATCH;
            }
        }
    }
    jobs.push(job);
    jobs
}

/// Sutherland and Hodgman's method. Only the places of the new corners are needed, since shading goes back to the whole
/// triangle.
#[cold]
fn clip(posed: &Posed, triangle: [u32; 3], viewport: &Viewport, mut add: impl FnMut([Vec3; 3])) {
    #[derive(Clone, Copy)]
    struct Corner {
        view: DVec3,
        /// One that is not clipped keeps its pixel to the bit, or a crack would open along its neighbours.
        screen: Option<Vec3>,
    }
    let corner = |index: u32| {
        let Projected { screen, outside } = posed.projected[index as usize];
        let view = Vec3::from_slice(&posed.vertices[index as usize].view_and_u).as_dvec3();
        Corner { view, screen: (outside == 0).then_some(screen) }
    };
    let mut polygon = Vec::from(triangle.map(corner));
    if !polygon.iter().all(|corner| corner.view.is_finite()) {
        return;
    }
    for plane in viewport.planes {
        let height = |corner: &Corner| plane.dot(corner.view.extend(1.0));
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let is_inside = height(from) >= 0.0;
            kept.extend(is_inside.then_some(*from));
            if is_inside != (height(to) >= 0.0) {
                // Always from the inner end, so that the neighbour on this edge finds the same point.
                let (inner, outer) = if is_inside { (from, to) } else { (to, from) };
                let share = height(inner) / (height(inner) - height(outer));
                kept.push(Corner { view: inner.view.lerp(outer.view, share), screen: None });
            }
        }
        polygon = kept;
    }
    let pixel = |corner: &Corner| corner.screen.unwrap_or_else(|| viewport.project_exactly(corner.view));
    for pair in polygon.windows(2).skip(1).take(7) {
        add([&polygon[0], &pair[0], &pair[1]].map(pixel));
    }
}

//! One band of rows: finding the nearest face at each sample, and then shading.

use std::ops::Range;

use glam::{Vec2, Vec3A, Vec4};
use spark_formats::__internal::AlphaMode;

use super::backdrop::Backdrop;
use super::color::SRGB;
use super::cover::SAMPLES;
use super::faces::{BAND_ROWS, Face, FaceId, Faces};
use super::lanes::{LANES, Lanes, from_lanes, saturate};
use super::samples::{ALL, Pixel, Samples, each, shading_point};
use super::scene::ItemId;
use super::shade::{Fragments, Shader};
use crate::shape::Rgba;

/// Less opaque than this, an item does not count as being at a pixel.
const NOTICEABLE: f32 = 0.1;

/// So many items can have fragments waiting at once. Along an edge two or three take turns.
const QUEUES: usize = 8;

/// Where a band's results go.
pub(super) struct Rows<'a> {
    pub(super) colors: &'a mut [Rgba],
    pub(super) nearness: &'a mut [f32],
    pub(super) items: &'a mut [Option<ItemId>],
}

/// What every band reads.
pub(super) struct Shared<'a> {
    pub(super) faces: &'a Faces,
    pub(super) shader: &'a Shader<'a>,
    pub(super) backdrop: &'a Backdrop<'a>,
}

/// Fragments of one item that wait to be shaded, each with what is then to be done with it.
#[derive(Clone, Copy, Default)]
struct Queue<T> {
    /// `None` for the backdrop.
    item: Option<ItemId>,
    fragments: Fragments,
    notes: [T; LANES],
}

impl<T: Copy> Queue<T> {
    /// Hands what waits to `finish` first, if there is no room or it is another item's.
    #[inline(always)]
    fn push(&mut self, face: Option<&Face>, pixel: Vec2, note: T, finish: impl FnOnce(&Self)) {
        let item = face.map(|face| face.item);
        if self.fragments.count == LANES || item != self.item {
            self.flush(finish);
            self.item = item;
        }
        self.notes[self.fragments.push(pixel, face.map_or([0; 3], |face| face.triangle))] = note;
    }

    #[inline(never)]
    fn flush(&mut self, finish: impl FnOnce(&Self)) {
        if self.fragments.count > 0 {
            self.fragments.fill_spare_lanes();
            finish(self);
            self.fragments.count = 0;
        }
    }

    fn notes(&self) -> &[T] {
        &self.notes[..self.fragments.count]
    }
}

/// One thread's working space, with an entry for each pixel of a band.
#[derive(Default)]
pub(super) struct Band {
    rows: Range<usize>,
    width: usize,
    pixels: Vec<Pixel>,
    /// For each sample, the see-through faces in front of it: their premultiplied colour, and in W the share of the
    /// sample that still shows. It is empty if the band has no such faces.
    veils: Vec<[Vec4; 4]>,
    /// The colours of the samples so far, added up.
    sums: Vec<Vec3A>,
}

impl Band {
    pub(super) fn draw(&mut self, number: usize, shared: &Shared<'_>, mut out: Rows<'_>) {
        let viewport = shared.shader.viewport;
        self.width = viewport.size[0];
        self.rows = number * BAND_ROWS..number * BAND_ROWS + out.colors.len() / self.width;
        self.pixels.clear();
        self.pixels.resize(out.colors.len(), Pixel::empty(viewport.nearness(viewport.far)));
        self.veils.clear();

        let mut masked = Vec::new();
        let mut see_through = Vec::new();
        shared.faces.for_each_in_band(number, |id, face| match shared.shader.items[face.item.0 as usize].look.alpha {
            AlphaMode::Opaque => self.add_opaque(id, face),
            AlphaMode::Mask(_) => masked.push((id, face)),
            AlphaMode::Blend => see_through.push(face),
        });
        self.add_masked(&masked, shared.shader);
        let nearness = |face: &Face| face.corners.0.iter().map(|corner| corner.z).sum::<f32>();
        see_through.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        self.add_veils(&see_through, shared.shader, out.items);
        self.resolve(shared, &mut out);
    }

    fn add_opaque(&mut self, id: FaceId, face: &Face) {
        let Self { rows, width, pixels, .. } = self;
        face.corners.cover(&SAMPLES, *width, rows, |column, row, inside, nearness| {
            pixels[(row - rows.start) * *width + column].offer(id, inside.bitmask(), nearness);
        });
    }

    /// Faces with holes, which only their texture shows.
    fn add_masked(&mut self, faces: &[(FaceId, &Face)], shader: &Shader<'_>) {
        let Self { rows, width, pixels, .. } = self;
        let finish = |queue: &Queue<(usize, FaceId, Samples, Vec4)>, pixels: &mut [Pixel]| {
            let Some(item) = queue.item else { return };
            let AlphaMode::Mask(cutoff) = shader.items[item.0 as usize].look.alpha else { return };
            for (&(at, id, inside, nearness), alpha) in
                queue.notes().iter().zip(shader.alpha(item, &queue.fragments).to_array())
            {
                pixels[at].offer(id, if alpha >= cutoff { inside } else { 0 }, nearness);
            }
        };
        let mut queue = Queue::default();
        for &(id, face) in faces {
            face.corners.cover(&SAMPLES, *width, rows, |column, row, inside, nearness| {
                let at = (row - rows.start) * *width + column;
                let inside = inside.bitmask();
                if inside & pixels[at].behind(nearness) != 0 {
                    let pixel = shading_point(column, row, inside);
                    queue.push(Some(face), pixel, (at, id, inside, nearness), |queue| finish(queue, pixels));
                }
            });
        }
        queue.flush(|queue| finish(queue, pixels));
    }

    /// `faces` are from back to front.
    fn add_veils(&mut self, faces: &[&Face], shader: &Shader<'_>, items: &mut [Option<ItemId>]) {
        let Self { rows, width, pixels, veils, .. } = self;
        veils.resize(if faces.is_empty() { 0 } else { pixels.len() }, [Vec4::W; 4]);
        let mut finish = |queue: &Queue<(usize, Samples)>| {
            let Some(item) = queue.item else { return };
            let (color, alpha) = shader.shade(item, &queue.fragments);
            let alpha = saturate(alpha);
            let color = color * alpha;
            for (&(at, shown), veil) in queue.notes().iter().zip(from_lanes([color.x, color.y, color.z, alpha])) {
                let veil = Vec4::from(veil);
                each(shown)
                    .for_each(|sample| veils[at][sample] = veils[at][sample] * (1.0 - veil.w) + veil.with_w(0.0));
                if veil.w > NOTICEABLE {
                    items[at] = Some(item);
                }
            }
        };
        let mut queue = Queue::default();
        for &face in faces {
            face.corners.cover(&SAMPLES, *width, rows, |column, row, inside, nearness| {
                let at = (row - rows.start) * *width + column;
                let shown = inside.bitmask() & pixels[at].behind(nearness);
                if shown != 0 {
                    queue.push(Some(face), shading_point(column, row, shown), (at, shown), &mut finish);
                }
            });
        }
        queue.flush(finish);
    }

    fn resolve(&mut self, shared: &Shared<'_>, out: &mut Rows<'_>) {
        let Self { rows, width, pixels, veils, sums } = self;
        sums.clear();
        match veils.is_empty() {
            true => sums.resize(pixels.len(), Vec3A::ZERO),
            false => sums.extend(veils.iter().map(|veils| Vec3A::from_vec4(veils.iter().sum()))),
        }
        out.nearness.iter_mut().zip(&*pixels).for_each(|(nearness, pixel)| *nearness = pixel.nearest());

        // Each note is a pixel, and how many of its samples the fragment gives their colour.
        let mut finish = |queue: &Queue<(usize, f32)>| {
            let (color, floor) = match queue.item {
                Some(item) => (shared.shader.shade(item, &queue.fragments).0, Lanes::splat(f32::MIN)),
                None => shared.backdrop.at(queue.fragments.pixels()),
            };
            for (&(at, count), shaded) in queue.notes().iter().zip(from_lanes([color.x, color.y, color.z, floor])) {
                sums[at] += Vec3A::from_vec4(shaded.into()) * count;
                if queue.item.is_none() && pixels[at].is_empty() {
                    out.nearness[at] = shaded[3];
                }
            }
        };
        let mut queues = [Queue::default(); QUEUES];
        for row in rows.clone() {
            let start = (row - rows.start) * *width;
            for (first, run) in (0..).step_by(LANES).zip(pixels[start..start + *width].chunks(LANES)) {
                if veils.is_empty()
                    && run.len() == LANES
                    && let Some(id) = Pixel::only_face(run)
                {
                    // Most of a picture is the insides of large faces, which need no sorting out.
                    let face = shared.faces.get(id);
                    let item = face.map(|face| face.item);
                    let fragments =
                        Fragments::row(shading_point(first, row, ALL), face.map_or([0; 3], |face| face.triangle));
                    finish(&Queue { item, fragments, notes: std::array::from_fn(|lane| (start + first + lane, 4.0)) });
                    out.items[start + first..][..LANES].fill(item);
                    continue;
                }
                for (column, pixel) in (first..).zip(run) {
                    let at = start + column;
                    let mut left = ALL;
                    while left != 0 {
                        let (face, group) = pixel.first_group(left, shared.faces);
                        left &= !group;
                        out.items[at] = out.items[at].or(face.map(|face| face.item));
                        let queue = &mut queues[face.map_or(0, |face| 1 + face.item.0 as usize % (QUEUES - 1))];
                        let point = shading_point(column, row, if face.is_some() { group } else { ALL });
                        queue.push(face, point, (at, showing(group, veils.get(at))), &mut finish);
                    }
                }
            }
        }
        queues.iter_mut().for_each(|queue| queue.flush(&mut finish));
        let srgb = &*SRGB;
        out.colors.iter_mut().zip(&*sums).for_each(|(color, sum)| *color = srgb.encode(*sum * 0.25));
    }
}

/// How many samples a group counts for, under a pixel's veils.
#[inline]
fn showing(group: Samples, veils: Option<&[Vec4; 4]>) -> f32 {
    const COUNTS: [f32; 16] = [0., 1., 1., 2., 1., 2., 2., 3., 1., 2., 2., 3., 2., 3., 3., 4.];
    veils.map_or(COUNTS[group as usize % 16], |veils| each(group).map(|sample| veils[sample].w).sum())
}

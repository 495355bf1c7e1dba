//! One band of rows: finding the nearest face at each sample, and then shading.

use std::ops::Range;

use glam::{BVec4A, Vec2, Vec3A, Vec4};
use spark_formats::__internal::AlphaMode;

use super::backdrop::Backdrop;
use super::cover::{Pattern, signed_area};
use super::faces::{BAND_ROWS, Face, FaceId, Faces};
use super::scene::ItemId;
use super::shade::{Facet, Shader};
use crate::shape::Rgba;

const PATTERN: Pattern = Pattern::ROTATED;

/// A set of a pixel's samples, with a bit for each.
type Samples = u32;
const ALL: Samples = 0b1111;

/// Neighbouring faces of fewer pixels than this share their shading. The line between them could not be seen.
const SMALL_AREA: f32 = 8.0;

/// Less opaque than this, an item does not count as being at a pixel.
const NOTICEABLE: f32 = 0.1;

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

/// One thread's working space, with an entry for each pixel of a band.
#[derive(Default)]
pub(super) struct Band {
    rows: Range<usize>,
    width: usize,
    nearness: Vec<Vec4>,
    faces: Vec<[FaceId; 4]>,
    /// For each sample, the see-through faces in front of it: their premultiplied colour, and in W the share of the
    /// sample that still shows. It is empty if the band has no such faces.
    veils: Vec<[Vec4; 4]>,
}

impl Band {
    pub(super) fn draw(&mut self, number: usize, shared: &Shared<'_>, mut out: Rows<'_>) {
        let viewport = shared.shader.viewport;
        self.width = viewport.size[0];
        self.rows = number * BAND_ROWS..number * BAND_ROWS + out.colors.len() / self.width;
        self.nearness.clear();
        self.nearness.resize(out.colors.len(), Vec4::splat(viewport.nearness(viewport.far)));
        self.faces.clear();
        self.faces.resize(out.colors.len(), [FaceId::NONE; 4]);
        self.veils.clear();

        let mut see_through = Vec::new();
        shared.faces.for_each_in_band(number, |id, face| match shared.shader.items[face.item.0 as usize].look.alpha {
            AlphaMode::Opaque => self.add(id, face, |_| true),
            AlphaMode::Mask(cutoff) => {
                let facet = shared.shader.facet(face);
                self.add(id, face, |pixel| shared.shader.alpha(&facet, pixel) >= cutoff);
            }
            AlphaMode::Blend => see_through.push(face),
        });
        let nearness = |face: &Face| face.corners.0.iter().map(|corner| corner.z).sum::<f32>();
        see_through.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        for face in see_through {
            self.add_veil(face, shared.shader, out.items);
        }
        self.resolve(shared, &mut out);
    }

    #[inline]
    fn add(&mut self, id: FaceId, face: &Face, is_solid_at: impl Fn(Vec2) -> bool) {
        let Self { rows, width, nearness: nearest, faces, .. } = self;
        face.corners.cover(&PATTERN, *width, rows, |column, row, inside, nearness| {
            let at = (row - rows.start) * *width + column;
            let wins = inside & nearness.cmpgt(nearest[at]);
            if wins.any() && is_solid_at(shading_point(column, row, inside.bitmask())) {
                nearest[at] = Vec4::select(wins, nearness, nearest[at]);
                faces[at] = replaced(faces[at], wins, id);
            }
        });
    }

    fn add_veil(&mut self, face: &Face, shader: &Shader<'_>, items: &mut [Option<ItemId>]) {
        let Self { rows, width, nearness: nearest, veils, .. } = self;
        veils.resize(nearest.len(), [Vec4::W; 4]);
        let facet = shader.facet(face);
        face.corners.cover(&PATTERN, *width, rows, |column, row, inside, nearness| {
            let at = (row - rows.start) * *width + column;
            let shown = (inside & nearness.cmpgt(nearest[at])).bitmask();
            if shown == 0 {
                return;
            }
            let (color, alpha) = shader.shade(&facet, shading_point(column, row, shown));
            let alpha = if alpha > 0.0 { alpha.min(1.0) } else { 0.0 };
            for sample in each(shown) {
                veils[at][sample] = veils[at][sample] * (1.0 - alpha) + (color * alpha).extend(0.0);
            }
            if alpha > NOTICEABLE {
                items[at] = Some(face.item);
            }
        });
    }

    fn resolve(&self, shared: &Shared<'_>, out: &mut Rows<'_>) {
        let mut painter = Painter { shared, last: None };
        for row in self.rows.clone() {
            let start = (row - self.rows.start) * self.width;
            for (column, at) in (start..start + self.width).enumerate() {
                let faces = self.faces[at];
                let veils = self.veils.get(at);
                let mut color = Vec3A::ZERO;
                let mut nearness = self.nearness[at].max_element();
                let mut left = ALL;
                while left != 0 {
                    let first = left.trailing_zeros() as usize % 4;
                    let group = left & self.like(at, first, shared.faces);
                    left &= !group;
                    let pixel = shading_point(column, row, group);
                    let own = match shared.faces.get(faces[first]) {
                        Some(face) => {
                            out.items[at].get_or_insert(face.item);
                            painter.shade(faces[first], face, pixel)
                        }
                        None => {
                            let (own, behind) = shared.backdrop.at(middle(column, row));
                            nearness = if group == ALL { behind } else { nearness };
                            own
                        }
                    };
                    color += match veils {
                        Some(veils) => each(group).map(|it| Vec3A::from_vec4(veils[it]) + own * veils[it].w).sum(),
                        None => own * COUNTS[group as usize % 16],
                    };
                }
                out.colors[at] = shared.shader.srgb.encode(color * 0.25);
                out.nearness[at] = nearness;
            }
        }
    }

    /// The samples of a pixel that can be given the colour of the sample `first`.
    #[inline]
    fn like(&self, at: usize, first: usize, faces: &Faces) -> Samples {
        let ids = self.faces[at];
        let same = (0..4).fold(0, |same, sample| same | Samples::from(ids[sample] == ids[first]) << sample);
        if same == ALL {
            return ALL;
        }
        let small = |sample: usize| faces.get(ids[sample]).filter(|face| signed_area(face.corners.0) < 2.0 * SMALL_AREA);
        let Some(own) = small(first) else { return same };
        let nearness = self.nearness[at];
        let is_level = (nearness - nearness[first]).abs().cmple(Vec4::splat(0.01 * nearness[first].abs()));
        let others = each(is_level.bitmask() & !same);
        let alike = others.filter(|sample| small(*sample).is_some_and(|other| other.item == own.item));
        alike.fold(same, |group, sample| group | 1 << sample)
    }
}

/// How many samples each set has.
const COUNTS: [f32; 16] = [0., 1., 1., 2., 1., 2., 2., 3., 1., 2., 2., 3., 2., 3., 3., 4.];

/// Keeps the last facet, since the next pixel usually shows the same.
struct Painter<'a> {
    shared: &'a Shared<'a>,
    last: Option<(FaceId, Facet<'a>)>,
}

impl Painter<'_> {
    #[inline]
    fn shade(&mut self, id: FaceId, face: &Face, pixel: Vec2) -> Vec3A {
        let shader = self.shared.shader;
        let facet = match &self.last {
            Some((known, facet)) if *known == id => facet,
            _ => &self.last.insert((id, shader.facet(face))).1,
        };
        shader.shade(facet, pixel).0
    }
}

#[inline]
fn each(samples: Samples) -> impl Iterator<Item = usize> {
    (0..4).filter(move |sample| samples >> sample & 1 == 1)
}

#[inline]
fn replaced(ids: [FaceId; 4], which: BVec4A, id: FaceId) -> [FaceId; 4] {
    let which = which.bitmask();
    std::array::from_fn(|sample| if which >> sample & 1 == 1 { id } else { ids[sample] })
}

#[inline]
fn middle(column: usize, row: usize) -> Vec2 {
    Vec2::new(column as i32 as f32, row as i32 as f32) + 0.5
}

/// A pixel's middle may lie beyond a face that only touches it, so then one of the face's samples stands in.
#[inline]
fn shading_point(column: usize, row: usize, samples: Samples) -> Vec2 {
    match samples {
        ALL => middle(column, row),
        _ => middle(column, row) - 0.5 + PATTERN.sample(samples.trailing_zeros() as usize % 4),
    }
}

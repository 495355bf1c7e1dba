//! The four samples of a pixel.

use glam::{Vec2, Vec4};
use wide::bytemuck::cast;
use wide::u32x4;

use super::cover::SAMPLES;
use super::faces::{Face, FaceId, Faces};

/// A set of a pixel's samples, with a bit for each.
pub(super) type Samples = u32;
pub(super) const ALL: Samples = 0b1111;

/// The nearest face so far at each sample.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    nearness: Vec4,
    /// Each is a [`FaceId`].
    faces: u32x4,
}

impl Pixel {
    /// `nearness` is that of the far plane.
    pub(super) fn empty(nearness: f32) -> Self {
        Self { nearness: Vec4::splat(nearness), faces: u32x4::splat(FaceId::NONE.0) }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.showing(FaceId::NONE) == ALL
    }

    #[inline]
    pub(super) fn nearest(&self) -> f32 {
        self.nearness.max_element()
    }

    /// The samples at which what it has is further away than `nearness`.
    #[inline]
    pub(super) fn behind(&self, nearness: Vec4) -> Samples {
        nearness.cmpgt(self.nearness).bitmask()
    }

    /// Takes a face at those of the samples `inside` where it is the nearest.
    #[inline]
    pub(super) fn offer(&mut self, face: FaceId, inside: Samples, nearness: Vec4) {
        const BITS: u32x4 = u32x4::from_array([1, 2, 4, 8]);
        let wins = (u32x4::splat(inside & self.behind(nearness)) & BITS).simd_eq(BITS);
        let bits = |nearness: Vec4| cast::<_, u32x4>(nearness.to_array());
        self.nearness = Vec4::from_array(cast(wins.select(bits(nearness), bits(self.nearness))));
        self.faces = wins.select(u32x4::splat(face.0), self.faces);
    }

    #[inline]
    fn showing(&self, face: FaceId) -> Samples {
        self.faces.simd_eq(u32x4::splat(face.0)).to_bitmask()
    }

    /// The face that all the samples of some pixels show, if there is one.
    #[inline]
    pub(super) fn only_face(pixels: &[Self]) -> Option<FaceId> {
        let id = pixels.first()?.faces.as_array()[0];
        let differences = pixels.iter().fold(u32x4::ZERO, |all, pixel| all | (pixel.faces ^ u32x4::splat(id)));
        (differences == u32x4::ZERO).then_some(FaceId(id))
    }

    /// The face at the first of `samples`, and those of them that can be given its colour. Neighbouring faces that are both
    /// small share one colour, since the line between them could not be seen.
    #[inline(always)]
    pub(super) fn first_group<'a>(&self, samples: Samples, faces: &'a Faces) -> (Option<&'a Face>, Samples) {
        let first = samples.trailing_zeros() as usize % 4;
        let id = FaceId(self.faces.as_array()[first]);
        let face = faces.get(id);
        let mut group = self.showing(id);
        if group != ALL && id.is_small() {
            let nearness: &[f32; 4] = self.nearness.as_ref();
            let is_level = (self.nearness - nearness[first]).abs().cmple(Vec4::splat(0.01 * nearness[first].abs()));
            let run = u32x4::splat(FaceId::SMALL_RUN);
            group |= is_level.bitmask() & (self.faces & run).simd_eq(u32x4::splat(id.0) & run).to_bitmask();
        }
        (face, samples & group)
    }
}

#[inline]
pub(super) fn each(samples: Samples) -> impl Iterator<Item = usize> {
    (0..4).filter(move |sample| samples >> sample & 1 == 1)
}

/// A pixel's middle may lie beyond a face that only touches it, so then one of the face's samples stands in.
#[inline]
pub(super) fn shading_point(column: usize, row: usize, samples: Samples) -> Vec2 {
    const OFFSETS: [Vec2; 16] = {
        let mut offsets = [Vec2::splat(0.5); 16];
        let mut samples = 1;
        while samples < ALL as usize {
            let first = samples.trailing_zeros() as usize;
            offsets[samples] = Vec2::new(SAMPLES.x.to_array()[first], SAMPLES.y.to_array()[first]);
            samples += 1;
        }
        offsets
    };
    Vec2::new(column as i32 as f32, row as i32 as f32) + OFFSETS[samples as usize % 16]
}

//! Finding the place on a stand-in where its label will not seem to name another.

use crate::shape::Shape;

/// Where a label goes.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// Over this pixel, with a line down to it.
    Above([f32; 2]),
    /// Centred on this pixel.
    On([f32; 2]),
}

/// The painted faces of every stand-in, from back to front. Lamps have none, as they hide nothing.
pub(super) struct Faces<'a> {
    pub(super) of: Vec<&'a [Shape]>,
    /// The height of a label.
    pub(super) room: f32,
}

impl Faces<'_> {
    /// `None` if the stand-in painted at `turn` is hidden. `top` is the pixel of its top, if that is in the picture.
    pub(super) fn spot(&self, turn: usize, top: Option<[f32; 2]>) -> Option<Spot> {
        let own = self.of[turn];
        if own.is_empty() {
            return top.filter(|top| self.front_at(*top).is_none_or(|front| front < turn)).map(Spot::Above);
        }
        let is_own = |pixel: &[f32; 2]| self.front_at(*pixel) == Some(turn);
        let is_clear = |[x, y]: &[f32; 2]| {
            let is_free = |pixel| self.front_at(pixel).is_none_or(|front| front == turn);
            *y > 1.5 * self.room && is_free([*x, *y]) && is_free([*x, y - self.room])
        };
        if let Some(top) = top.filter(is_clear) {
            return Some(Spot::Above(top));
        }
        let mut faces: Vec<_> = own.iter().map(corners).collect();
        faces.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let pixel = faces.iter().flat_map(|face| points_on(face)).find(is_own)?;
        let is_large = faces.iter().map(|face| area(face)).sum::<f32>() > 4.0 * self.room * self.room;
        Some(if is_large { Spot::On(pixel) } else { Spot::Above(pixel) })
    }

    fn front_at(&self, pixel: [f32; 2]) -> Option<usize> {
        self.of.iter().rposition(|faces| faces.iter().any(|face| covers(corners(face), pixel)))
    }
}

fn corners(shape: &Shape) -> &[[f32; 2]] {
    if let Shape::Polygon { points, .. } = shape { points } else { &[] }
}

/// Twice the signed area of the triangle that each edge makes with `pixel`.
fn fan(face: &[[f32; 2]], [x, y]: [f32; 2]) -> impl Iterator<Item = f32> {
    let edges = face.iter().zip(face.iter().cycle().skip(1));
    edges.map(move |(a, b)| (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x))
}

fn area(face: &[[f32; 2]]) -> f32 {
    fan(face, [0.0; 2]).sum::<f32>().abs() / 2.0
}

fn covers(face: &[[f32; 2]], pixel: [f32; 2]) -> bool {
    fan(face, pixel).all(|part| part > 0.0) || fan(face, pixel).all(|part| part < 0.0)
}

/// The middle, and then a point towards each corner.
fn points_on(face: &[[f32; 2]]) -> impl Iterator<Item = [f32; 2]> {
    let middle = [0, 1].map(|axis| face.iter().map(|corner| corner[axis]).sum::<f32>() / face.len() as f32);
    [middle]
        .into_iter()
        .chain(face.iter().map(move |corner| [0, 1].map(|axis| 0.4 * middle[axis] + 0.6 * corner[axis])))
}

//! Which box to paint first, since there is no depth buffer.

use glam::{DMat3, DVec3};

use super::lens::Lens;

/// Beyond this many, comparing every pair costs more than its few corrections are worth.
pub(super) const MOST_COMPARED: usize = 120;

#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub(super) center: DVec3,
    /// Of unit length.
    pub(super) axes: DMat3,
    pub(super) half: DVec3,
}

impl Solid {
    /// How far it extends from its centre along a direction.
    pub(super) fn reach(&self, direction: DVec3) -> f64 {
        (self.axes.transpose() * direction).abs().dot(self.half)
    }

    pub(super) fn corners(&self) -> [DVec3; 8] {
        let corner = |bits: usize| DVec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), self.half, -self.half);
        std::array::from_fn(|bits| self.center + self.axes * corner(bits))
    }

    /// Whether it must be painted before `other`, judged by the face that parts them best.
    fn is_behind(&self, other: &Self, lens: &Lens) -> bool {
        let apart = other.center - self.center;
        let partings = [self, other].into_iter().flat_map(|solid| [0, 1, 2].map(|axis| solid.axes.col(axis)));
        let partings = partings.map(|axis| axis * axis.dot(apart).signum());
        let gaps = partings.map(|normal| (normal, normal.dot(apart) - self.reach(normal) - other.reach(normal)));
        // Whether the eye is on the other's side of the gap. From within it, neither hides the other.
        gaps.max_by(|a, b| a.1.total_cmp(&b.1)).is_some_and(|(normal, gap)| {
            normal.dot(lens.towards_eye(self.center + normal * (self.reach(normal) + gap.max(gap / 2.0)))) > 0.0
        })
    }
}

/// By depth, but a small box that stands on a large one comes after it wherever their centres are.
pub(super) fn back_to_front(solids: &[Solid], lens: &Lens) -> Vec<usize> {
    let depths: Vec<_> = solids.iter().map(|solid| lens.depth(solid.center)).collect();
    let mut by_depth: Vec<_> = (0..solids.len()).collect();
    by_depth.sort_by(|a, b| depths[*b].total_cmp(&depths[*a]));
    if solids.len() > MOST_COMPARED {
        return by_depth;
    }
    let axes = lens.axes();
    let spans = solids.iter().map(|solid| {
        let on_screen =
            |corner: DVec3| (axes.transpose() * (corner - lens.eye)).truncate() / lens.pixel_at(corner).max(1e-12);
        let corners = solid.corners().map(on_screen);
        corners.iter().fold((corners[0], corners[0]), |(low, high), corner| (low.min(*corner), high.max(*corner)))
    });
    let spans: Vec<_> = spans.collect();
    let hides = |front: usize, back: usize| {
        let overlap = spans[front].0.cmplt(spans[back].1).all() && spans[back].0.cmplt(spans[front].1).all();
        overlap && solids[back].is_behind(&solids[front], lens)
    };
    // Each time, the farthest that hides nothing still unpainted; in a cycle, simply the farthest.
    let mut waiting: Vec<(usize, Vec<usize>)> = (by_depth.iter())
        .map(|&front| (front, (0..solids.len()).filter(|&back| back != front && hides(front, back)).collect()))
        .collect();
    let (mut order, mut painted) = (Vec::new(), vec![false; solids.len()]);
    while !waiting.is_empty() {
        let ready = waiting.iter().position(|(_, hidden)| hidden.iter().all(|back| painted[*back]));
        let (next, _) = waiting.remove(ready.unwrap_or(0));
        painted[next] = true;
        order.push(next);
    }
    order
}

//! Which role each pixel shows, and so the place on a role where its label will not seem to name another.

use std::collections::HashMap;

use glam::Vec2;

use super::rig::JointId;
use crate::render::ItemId;

/// Where a label goes.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    /// Over this pixel, with a line down to it.
    Above([f32; 2]),
    /// Centred on this pixel.
    On([f32; 2]),
}

/// Places are in the picture's units, of which a pixel may be more or less than one.
#[derive(Clone, Debug, Default)]
pub(super) struct RoleMap {
    pub(super) size: [usize; 2],
    pub(super) pixels_per_unit: Vec2,
    pub(super) items: Vec<Option<ItemId>>,
    /// For each item.
    pub(super) roles: Vec<Option<JointId>>,
}

/// The pixels of one role.
struct Patch {
    count: f32,
    sum: Vec2,
    top: f32,
    /// The pixels nearest to its middle and to the middle of its top, each after its squared distance.
    nearest: [(f32, Vec2); 2],
}

impl RoleMap {
    pub(super) fn pixel_at(&self, place: [f32; 2]) -> Option<usize> {
        let pixel = Vec2::from(place) * self.pixels_per_unit;
        let [x, y] = pixel.to_array().map(|part| part as usize);
        (pixel.min_element() >= 0.0 && x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }

    pub(super) fn role_at(&self, place: [f32; 2]) -> Option<JointId> {
        self.roles[self.items[self.pixel_at(place)?]?.0 as usize]
    }

    /// One for each wanted role that shows. `room` is the height of a label.
    pub(super) fn spots(&self, is_wanted: impl Fn(JointId) -> bool, room: f32) -> HashMap<JointId, Spot> {
        let wanted: Vec<_> = self.roles.iter().map(|role| role.filter(|role| is_wanted(*role))).collect();
        let Some(last) = wanted.iter().flatten().max() else { return HashMap::new() };
        let blank = || Patch { count: 0.0, sum: Vec2::ZERO, top: f32::MAX, nearest: [(f32::MAX, Vec2::ZERO); 2] };
        let mut patches: Vec<_> = (0..=last.0).map(|_| blank()).collect();
        // About every second unit each way, which is fine enough.
        let step = (2.0 * self.pixels_per_unit.y).max(1.0) as usize;
        let pixels = || {
            let grid =
                (0..self.size[1]).step_by(step).flat_map(|y| (0..self.size[0]).step_by(step).map(move |x| (x, y)));
            grid.filter_map(|(x, y)| {
                let role = wanted[self.items[y * self.size[0] + x]?.0 as usize]?;
                Some((role, (Vec2::new(x as f32, y as f32) + 0.5) / self.pixels_per_unit))
            })
        };
        for (role, place) in pixels() {
            let patch = &mut patches[role.0];
            patch.count += 1.0;
            patch.sum += place;
            patch.top = patch.top.min(place.y);
        }
        for (role, place) in pixels() {
            let patch = &mut patches[role.0];
            let middle = patch.sum / patch.count;
            for (nearest, goal) in patch.nearest.iter_mut().zip([middle, middle.with_y(patch.top)]) {
                if place.distance_squared(goal) < nearest.0 {
                    *nearest = (place.distance_squared(goal), place);
                }
            }
        }
        let area_of_sample = (step as f32 / self.pixels_per_unit.y).powi(2);
        let spot = |(index, patch): (usize, &Patch)| {
            let [middle, top] = patch.nearest.map(|(_, place)| place.to_array());
            let is_free =
                self.role_at([top[0], top[1] - room]).is_none_or(|other| !is_wanted(other) || other.0 == index);
            let spot = match () {
                () if top[1] > 1.5 * room && is_free => Spot::Above(top),
                () if patch.count * area_of_sample > 4.0 * room * room => Spot::On(middle),
                () => Spot::Above(middle),
            };
            (JointId(index), spot)
        };
        patches.iter().enumerate().filter(|(_, patch)| patch.count > 0.0).map(spot).collect()
    }
}

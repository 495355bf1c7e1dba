//! What shows where there is no mesh: the sky, and a floor with a grid, shadows and pools of light.

use glam::{DVec3, Vec2, Vec3A};

use super::color::{displayable, linear};
use super::lighting::{Lights, SeenLamp};
use super::scene::Floor;
use super::viewport::Viewport;
use crate::palette::{self, hex};
use crate::shape::Rgba;

/// The grid fades out between these distances from its middle, in cells.
const GRID_REACH: [f32; 2] = [7.0, 20.0];
const GRID_OPACITY: f32 = 0.09;
const AXIS_OPACITY: f32 = 0.3;
/// What is left of the ground's colour in a shadow.
const SHADE: f32 = 0.4;
/// How much of a lamp's light the ground gives back.
const GROUND_ALBEDO: f32 = 0.07;

fn color(color: Rgba) -> Vec3A {
    Vec3A::from_vec4(linear(color))
}

pub(super) struct Backdrop<'a> {
    viewport: &'a Viewport,
    lights: &'a Lights,
    sky: Vec3A,
    floor: Option<SeenFloor>,
}

/// A floor in view space.
struct SeenFloor {
    /// On the side of the eye.
    normal: Vec3A,
    /// That of every point of it, along the normal.
    height: f32,
    /// A point's cell is its product with each of these, plus `eye_cell`.
    per_cell: [Vec3A; 2],
    /// Cells are counted from the one in the middle, which keeps them small.
    eye_cell: Vec2,
    origin_cell: Vec2,
    /// Of the line on which each coordinate is 0.
    axis_colors: [Vec3A; 2],
    grid: Vec3A,
    ground: Option<Vec3A>,
    lamps: Vec<SeenLamp>,
}

impl SeenFloor {
    fn new(floor: &Floor, lights: &Lights, viewport: &Viewport) -> Self {
        let to_view = viewport.to_view;
        let eye = to_view.inverse().translation;
        let normal = floor.axes[0].cross(floor.axes[1]);
        let above = normal.dot(eye - floor.origin);
        let cell_of = |point: DVec3| glam::DVec2::from(floor.axes.map(|axis| axis.dot(point - floor.origin) / floor.cell));
        let middle = cell_of(floor.middle).round();
        let axis_color = |axis: DVec3| color([palette::RED, palette::GREEN, palette::BLUE][axis.max_position()]);
        Self {
            normal: to_view.transform_vector3(normal * above.signum()).as_vec3a(),
            height: -above.abs() as f32,
            per_cell: floor.axes.map(|axis| to_view.transform_vector3(axis / floor.cell).as_vec3a()),
            eye_cell: (cell_of(eye) - middle).as_vec2(),
            origin_cell: -middle.as_vec2(),
            axis_colors: [axis_color(floor.axes[1]), axis_color(floor.axes[0])],
            grid: color(hex(0x8fa3c8)),
            ground: floor.is_ground.then(|| color(hex(0x2c3446))),
            lamps: lights.spreading_lamps(),
        }
    }
}

impl<'a> Backdrop<'a> {
    pub(super) fn new(floor: Option<&Floor>, lights: &'a Lights, viewport: &'a Viewport) -> Self {
        let floor = floor.map(|floor| SeenFloor::new(floor, lights, viewport));
        Self { viewport, lights, sky: color(hex(0x151a26)), floor }
    }

    /// Its colour and its nearness.
    #[inline]
    pub(super) fn at(&self, pixel: Vec2) -> (Vec3A, f32) {
        let sky = (self.sky, self.viewport.nearness(self.viewport.far));
        let Some(floor) = &self.floor else { return sky };
        let across = self.viewport.unproject(pixel);
        let (start, ray) = match self.viewport.has_perspective {
            true => (Vec3A::ZERO, Vec3A::new(across.x, across.y, -1.0)),
            false => (Vec3A::new(across.x, across.y, 0.0), Vec3A::NEG_Z),
        };
        let per_approach = 1.0 / floor.normal.dot(ray);
        let depth = (floor.height - floor.normal.dot(start)) * per_approach;
        if !(self.viewport.near..self.viewport.far).contains(&depth) {
            return sky;
        }
        let point = start + ray * depth;
        let mut color = self.sky;
        if let Some(ground) = floor.ground {
            color = ground * (SHADE + (1.0 - SHADE) * self.lights.shadows.sunlight(point, floor.normal));
            for lamp in &floor.lamps {
                color += lamp.light(point, floor.normal) * GROUND_ALBEDO;
            }
        }
        let pixel_size = self.viewport.units_per_pixel.x * if self.viewport.has_perspective { depth } else { 1.0 };
        let color = floor.with_grid(color, point, ray * per_approach, pixel_size);
        (displayable(color), self.viewport.nearness(depth))
    }
}

impl SeenFloor {
    /// Lines are a pixel wide. `slide` is how far the point moves along its ray for each unit that the ray is lifted.
    #[inline]
    fn with_grid(&self, mut color: Vec3A, point: Vec3A, slide: Vec3A, pixel_size: f32) -> Vec3A {
        let cell = Vec2::new(self.per_cell[0].dot(point), self.per_cell[1].dot(point)) + self.eye_cell;
        let squared = cell.length_squared();
        if !(0.0..GRID_REACH[1].powi(2)).contains(&squared) {
            return color;
        }
        let strength = ((GRID_REACH[1] - squared.sqrt()) / (GRID_REACH[1] - GRID_REACH[0])).min(1.0);
        for axis in 0..2 {
            let gradient = (self.per_cell[axis] - self.normal * self.per_cell[axis].dot(slide)).truncate();
            let cells_per_pixel = gradient.length_squared().sqrt() * pixel_size;
            let line = (cell[axis] + 32.5) as i32 as f32 - 32.0;
            let distance = (cell[axis] - line).abs();
            if distance < cells_per_pixel {
                // Lines that crowd together would shimmer.
                let cover = (1.0 - distance / cells_per_pixel) * (1.0 - 1.5 * cells_per_pixel).max(0.0) * strength;
                color = match line == self.origin_cell[axis] {
                    true => color.lerp(self.axis_colors[axis], AXIS_OPACITY * cover),
                    false => color.lerp(self.grid, GRID_OPACITY * cover),
                };
            }
        }
        color
    }
}

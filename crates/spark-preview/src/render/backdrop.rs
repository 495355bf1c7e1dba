//! What shows where there is no mesh: the sky, and a floor with a grid, shadows and pools of light.

use glam::{DVec3, Vec2, Vec3A};

use super::color::linear;
use super::lanes::{Lanes, Vectors, positive, saturate, truncate};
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
        let cell_of =
            |point: DVec3| glam::DVec2::from(floor.axes.map(|axis| axis.dot(point - floor.origin) / floor.cell));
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
    pub(super) fn at(&self, pixels: [Lanes; 2]) -> (Vectors, Lanes) {
        let viewport = self.viewport;
        let sky = Vectors::splat(self.sky);
        let farthest = Lanes::splat(viewport.nearness(viewport.far));
        let Some(floor) = &self.floor else { return (sky, farthest) };
        let [x, y] = viewport.unproject(pixels);
        let (start, ray) = match viewport.has_perspective {
            true => (Vectors::ZERO, Vectors { x, y, z: -Lanes::ONE }),
            false => (Vectors { x, y, z: Lanes::ZERO }, Vectors::splat(Vec3A::NEG_Z)),
        };
        let normal = Vectors::splat(floor.normal);
        let per_approach = Lanes::ONE / normal.dot(ray);
        let depth = (floor.height - normal.dot(start)) * per_approach;
        let is_floor = depth.simd_ge(Lanes::splat(viewport.near)) & depth.simd_lt(Lanes::splat(viewport.far));
        if is_floor.none() {
            return (sky, farthest);
        }
        let point = start + ray * depth;
        let mut color = sky;
        if let Some(ground) = floor.ground {
            color = Vectors::splat(ground) * (self.lights.shadows.sunlight(point, normal) * (1.0 - SHADE) + SHADE);
            for lamp in &floor.lamps {
                color = color + lamp.pool(point, normal) * Lanes::splat(GROUND_ALBEDO);
            }
        }
        let (spread, nearness) =
            if viewport.has_perspective { (depth, Lanes::ONE / depth) } else { (Lanes::ONE, -depth) };
        let color = floor.with_grid(color, point, ray * per_approach, spread * viewport.units_per_pixel.x);
        (color.saturated().or_else(is_floor, sky), is_floor.select(nearness, farthest))
    }
}

impl SeenFloor {
    /// Lines are a pixel wide. `slide` is how far a point moves along its ray for each unit that the ray is lifted.
    fn with_grid(&self, mut color: Vectors, point: Vectors, slide: Vectors, pixel_size: Lanes) -> Vectors {
        let cell = [0, 1].map(|axis| Vectors::splat(self.per_cell[axis]).dot(point) + self.eye_cell[axis]);
        let from_middle = (cell[0] * cell[0] + cell[1] * cell[1]).sqrt();
        let strength = saturate((GRID_REACH[1] - from_middle) * (1.0 / (GRID_REACH[1] - GRID_REACH[0])));
        for (axis, cell) in cell.into_iter().enumerate() {
            let per_cell = Vectors::splat(self.per_cell[axis]);
            let gradient = per_cell - Vectors::splat(self.normal) * per_cell.dot(slide);
            let cells_per_pixel = (gradient.x * gradient.x + gradient.y * gradient.y).sqrt() * pixel_size;
            // The offset keeps it positive, where truncating rounds down.
            let line = truncate(cell + 32.5) - 32.0;
            // Lines that crowd together would shimmer.
            let cover = positive(1.0 - (cell - line).abs() / cells_per_pixel) * positive(1.0 - cells_per_pixel * 1.5);
            let is_axis = line.simd_eq(Lanes::splat(self.origin_cell[axis]));
            let ink = Vectors::splat(self.axis_colors[axis]).or_else(is_axis, Vectors::splat(self.grid));
            color = color
                .lerp(ink, is_axis.select(Lanes::splat(AXIS_OPACITY), Lanes::splat(GRID_OPACITY)) * cover * strength);
        }
        color
    }
}

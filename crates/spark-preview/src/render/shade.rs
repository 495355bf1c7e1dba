//! The colour of a triangle at a pixel.

use glam::{Vec2, Vec3A, Vec4};

use super::color::{SRGB, Srgb, displayable};
use super::faces::Face;
use super::lighting::{Lights, SeenLamp};
use super::scene::{Item, Look};
use super::vertices::Posed;
use super::viewport::Viewport;

pub(super) struct Shader<'a> {
    pub(super) items: &'a [Item<'a>],
    pub(super) viewport: &'a Viewport,
    pub(super) srgb: &'static Srgb,
    posed: &'a [Posed],
    lights: &'a Lights,
    /// For each item.
    lamps: Vec<Vec<SeenLamp>>,
}

/// A value at a triangle's first corner, and how much it differs at the other two.
#[derive(Clone, Copy)]
struct Varying<T>([T; 3]);

impl<T> Varying<T>
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f32, Output = T>,
{
    #[inline]
    fn new([a, b, c]: [T; 3]) -> Self {
        Self([a, b - a, c - a])
    }

    /// `weights` are those of the second and third corner.
    #[inline]
    fn at(&self, weights: Vec3A) -> T {
        self.0[0] + self.change(weights)
    }

    #[inline]
    fn change(&self, weights: Vec3A) -> T {
        self.0[1] * weights.x + self.0[2] * weights.y
    }
}

/// A whole triangle, ready to be shaded.
///
/// The weights of its corners at a pixel come from meeting the pixel's ray with its plane (Olano and Greer's homogeneous
/// method, 1997). That is right in perspective, and the same whether or not the triangle was clipped.
pub(super) struct Facet<'a> {
    look: &'a Look<'a>,
    lamps: &'a [SeenLamp],
    /// What a ray's X, its Y and 1 are multiplied by. Their sum has the two weights, and in Z their divisor.
    solver: [Vec3A; 3],
    position: Varying<Vec3A>,
    /// On the side that is seen.
    normal: Varying<Vec3A>,
    uv: Varying<Vec2>,
    color: Option<Varying<Vec4>>,
}

impl<'a> Shader<'a> {
    pub(super) fn new(items: &'a [Item<'a>], posed: &'a [Posed], lights: &'a Lights, viewport: &'a Viewport) -> Self {
        let lamps = posed.iter().map(|posed| lights.lamps_for(&posed.in_view)).collect();
        Self { items, viewport, srgb: &SRGB, posed, lights, lamps }
    }

    #[inline]
    pub(super) fn facet(&self, face: &Face) -> Facet<'_> {
        let item = face.item.0 as usize;
        let Item { surface, look, .. } = &self.items[item];
        let posed = &self.posed[item];
        let indices = surface.triangles[face.triangle as usize].map(|index| index as usize);
        let vertices = indices.map(|index| &posed.vertices[index]);

        let corners = vertices.map(|vertex| Vec3A::from(vertex.view));
        let position = Varying::new(corners);
        let has_perspective = self.viewport.has_perspective;
        let homogeneous = corners.map(|corner| corner.with_z(if has_perspective { -corner.z } else { 1.0 }));
        let Varying([first, second, third]) = Varying::new(homogeneous);
        let solver = glam::Mat3A::from_cols(third.cross(first), first.cross(second), second.cross(third)).transpose();

        let flat = position.0[1].cross(position.0[2]);
        let to_eye = if has_perspective { -corners[0] } else { Vec3A::Z };
        let side = flat.dot(to_eye).signum();
        let normals = match surface.normals.is_empty() {
            true => [flat * side; 3],
            false => vertices.map(|it| Vec3A::from(it.normal) * if posed.is_mirrored { -side } else { side }),
        };
        let uvs = indices.map(|index| surface.uvs.get(index).map_or(Vec2::ZERO, |uv| Vec2::from(*uv)));
        let has_colors = !surface.colors.is_empty();
        Facet {
            look,
            lamps: &self.lamps[item],
            solver: [solver.x_axis, solver.y_axis, solver.z_axis],
            position,
            normal: Varying::new(normals),
            uv: Varying::new(uvs),
            color: has_colors.then(|| Varying::new(indices.map(|index| Vec4::from(surface.colors[index])))),
        }
    }

    /// Its colour, clipped to what a screen can show, and its alpha.
    #[inline]
    pub(super) fn shade(&self, facet: &Facet<'_>, pixel: Vec2) -> (Vec3A, f32) {
        let point = self.locate(facet, pixel);
        let base = self.base_color(facet, &point);
        let mut color = Vec3A::from_vec4(base);
        if !facet.look.is_unlit && color != Vec3A::ZERO {
            let normal = facet.normal.at(point.weights);
            let normal = normal / (normal.length_squared() + f32::MIN_POSITIVE).sqrt();
            color *= self.lights.on(facet.position.at(point.weights), normal, facet.lamps);
        }
        let mut emissive = facet.look.emissive;
        if let Some(map) = &facet.look.emissive_map {
            emissive *= Vec3A::from_vec4(map.sample(facet.uv.at(point.weights), self.steps(facet, &point), self.srgb));
        }
        (displayable(color + emissive), base.w)
    }

    pub(super) fn alpha(&self, facet: &Facet<'_>, pixel: Vec2) -> f32 {
        self.base_color(facet, &self.locate(facet, pixel)).w
    }

    #[inline]
    fn locate(&self, facet: &Facet<'_>, pixel: Vec2) -> Point {
        let ray = self.viewport.unproject(pixel);
        let solved = facet.solver[0] * ray.x + facet.solver[1] * ray.y + facet.solver[2];
        let scale = 1.0 / solved.z;
        Point { weights: solved * scale, scale }
    }

    #[inline]
    fn base_color(&self, facet: &Facet<'_>, point: &Point) -> Vec4 {
        let mut color = facet.look.color;
        if let Some(varying) = &facet.color {
            color *= varying.at(point.weights);
        }
        if let Some(map) = &facet.look.color_map {
            color *= map.sample(facet.uv.at(point.weights), self.steps(facet, point), self.srgb);
        }
        color
    }

    /// How far the texture coordinates move from this pixel to the next, across and down.
    #[inline]
    fn steps(&self, facet: &Facet<'_>, point: &Point) -> [Vec2; 2] {
        let step = |solver: Vec3A, units: f32| facet.uv.change((solver - point.weights * solver.z) * (point.scale * units));
        let units = self.viewport.units_per_pixel;
        [step(facet.solver[0], units.x), step(facet.solver[1], units.y)]
    }
}

/// A place on a facet.
struct Point {
    weights: Vec3A,
    /// One over the weights' divisor.
    scale: f32,
}

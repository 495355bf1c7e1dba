//! The colours of an item at some pixels, eight at a time.
//!
//! The weights of a triangle's corners at a pixel come from meeting the pixel's ray with its plane (Olano and Greer's
//! homogeneous method, 1997). That is right in perspective, and the same whether or not the triangle was clipped. It needs
//! nothing prepared for each triangle, so each of the eight pixels may show another.

use glam::{Vec2, Vec3A};

use super::lanes::{LANES, Lanes, Vectors, to_lanes, truncate};
use super::lighting::{Lights, SeenLamp};
use super::scene::{Item, ItemId};
use super::texture::Footprints;
use super::vertices::Posed;
use super::viewport::Viewport;

/// Up to eight places on the screen, each with the triangle that shows there. The lanes beyond `count` hold earlier ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Fragments {
    pub(super) count: usize,
    x: [f32; LANES],
    y: [f32; LANES],
    /// The indices of its vertices.
    triangles: [[u32; 3]; LANES],
    is_one_triangle: bool,
}

impl Fragments {
    /// Eight pixels side by side, which show one triangle.
    #[inline]
    pub(super) fn row(first: Vec2, triangle: [u32; 3]) -> Self {
        let x = std::array::from_fn(|lane| first.x + lane as f32);
        Self { count: LANES, x, y: [first.y; LANES], triangles: [triangle; LANES], is_one_triangle: true }
    }

    /// There must be room. Gives its lane.
    #[inline]
    pub(super) fn push(&mut self, pixel: Vec2, triangle: [u32; 3]) -> usize {
        let lane = self.count % LANES;
        self.x[lane] = pixel.x;
        self.y[lane] = pixel.y;
        self.triangles[lane] = triangle;
        self.count += 1;
        lane
    }

    /// Before they are shaded, since what the spare lanes hold may belong to another item.
    #[inline]
    pub(super) fn fill_spare_lanes(&mut self) {
        for lane in self.count..LANES {
            self.triangles[lane] = self.triangles[0];
        }
    }

    #[inline]
    pub(super) fn pixels(&self) -> [Lanes; 2] {
        [self.x.into(), self.y.into()]
    }
}

pub(super) struct Shader<'a> {
    pub(super) items: &'a [Item<'a>],
    pub(super) viewport: &'a Viewport,
    posed: &'a [Posed],
    lights: &'a Lights,
    /// For each item.
    lamps: Vec<Vec<SeenLamp>>,
}

/// One corner of each of eight triangles.
#[derive(Clone, Copy)]
struct Corners {
    position: Vectors,
    normal: Vectors,
    uv: [Lanes; 2],
}

/// Where eight rays meet their triangles.
struct Hits {
    corners: [Corners; 3],
    /// Those of the second and the third corner.
    weights: [Lanes; 2],
    /// For each weight and then for their divisor, what a ray's X, its Y and 1 are multiplied by.
    solver: [Vectors; 3],
    per_divisor: Lanes,
}

impl Hits {
    #[inline]
    fn change(values: [Lanes; 3], weights: [Lanes; 2]) -> Lanes {
        (values[1] - values[0]) * weights[0] + (values[2] - values[0]) * weights[1]
    }

    #[inline]
    fn number(&self, values: [Lanes; 3]) -> Lanes {
        values[0] + Self::change(values, self.weights)
    }

    #[inline]
    fn vector(&self, of: impl Fn(&Corners) -> Vectors) -> Vectors {
        let first = of(&self.corners[0]);
        first + (of(&self.corners[1]) - first) * self.weights[0] + (of(&self.corners[2]) - first) * self.weights[1]
    }

    #[inline]
    fn footprints(&self, fragments: &Fragments, units_per_pixel: Vec2) -> Footprints {
        let values = |axis: usize| [self.corners[0].uv[axis], self.corners[1].uv[axis], self.corners[2].uv[axis]];
        let step = |slopes: [Lanes; 3], units: f32| {
            let weight = |index: usize| (slopes[index] - self.weights[index] * slopes[2]) * self.per_divisor * units;
            let weights = [weight(0), weight(1)];
            [Self::change(values(0), weights), Self::change(values(1), weights)]
        };
        let [second, third, divisor] = self.solver;
        // Roberts's R2 sequence, which spreads evenly over any patch of pixels.
        let [x, y] = fragments.pixels();
        let noise = x * 0.754_877_7 + y * 0.569_840_3;
        Footprints {
            uv: [self.number(values(0)), self.number(values(1))],
            steps: [
                step([second.x, third.x, divisor.x], units_per_pixel.x),
                step([second.y, third.y, divisor.y], units_per_pixel.y),
            ],
            dither: noise - truncate(noise),
        }
    }
}

impl<'a> Shader<'a> {
    pub(super) fn new(items: &'a [Item<'a>], posed: &'a [Posed], lights: &'a Lights, viewport: &'a Viewport) -> Self {
        let lamps = posed.iter().map(|posed| lights.lamps_for(&posed.in_view)).collect();
        Self { items, viewport, posed, lights, lamps }
    }

    /// Their colours, clipped to what a screen can show, and their alphas.
    pub(super) fn shade(&self, ItemId(id): ItemId, fragments: &Fragments) -> (Vectors, Lanes) {
        let item = &self.items[id as usize];
        let posed = &self.posed[id as usize];
        let hits = self.hit(posed, fragments);
        let (mut color, alpha) = self.base_color(item, &hits, fragments);
        if !item.look.is_unlit && Vec3A::from_vec4(item.look.color) != Vec3A::ZERO {
            let point = hits.vector(|corner| corner.position);
            let normal = self.normal(item, posed, &hits);
            color = color.times(self.lights.on(point, normal, &self.lamps[id as usize]));
        }
        let mut emissive = Vectors::splat(item.look.emissive);
        if let Some(map) = &item.look.emissive_map {
            let [x, y, z, _] = map.sample(&hits.footprints(fragments, self.viewport.units_per_pixel));
            emissive = emissive.times(Vectors { x, y, z });
        }
        ((color + emissive).saturated(), alpha)
    }

    pub(super) fn alpha(&self, ItemId(id): ItemId, fragments: &Fragments) -> Lanes {
        self.base_color(&self.items[id as usize], &self.hit(&self.posed[id as usize], fragments), fragments).1
    }

    #[inline(always)]
    fn hit(&self, posed: &Posed, fragments: &Fragments) -> Hits {
        let corner = |corner: usize| {
            if fragments.is_one_triangle {
                let vertex = &posed.vertices[fragments.triangles[0][corner] as usize];
                let vectors = |numbers: &[f32]| Vectors::splat(Vec3A::from_slice(numbers));
                let uv = [vertex.view_and_u[3].into(), vertex.normal_and_v[3].into()];
                return Corners { position: vectors(&vertex.view_and_u), normal: vectors(&vertex.normal_and_v), uv };
            }
            let vertex = |lane: usize| &posed.vertices[fragments.triangles[lane][corner] as usize];
            let [x, y, z, u] = to_lanes(|lane| vertex(lane).view_and_u);
            let position = Vectors { x, y, z };
            let [x, y, z, v] = to_lanes(|lane| vertex(lane).normal_and_v);
            Corners { position, normal: Vectors { x, y, z }, uv: [u, v] }
        };
        let corners = [corner(0), corner(1), corner(2)];
        let homogeneous = |corner: &Corners| Vectors {
            z: if self.viewport.has_perspective { -corner.position.z } else { Lanes::ONE },
            ..corner.position
        };
        let first = homogeneous(&corners[0]);
        let to_second = homogeneous(&corners[1]) - first;
        let to_third = homogeneous(&corners[2]) - first;
        let solver = [to_third.cross(first), first.cross(to_second), to_second.cross(to_third)];
        let [x, y] = self.viewport.unproject(fragments.pixels());
        let solved = |row: Vectors| row.x * x + row.y * y + row.z;
        let per_divisor = Lanes::ONE / solved(solver[2]);
        Hits {
            corners,
            weights: [solved(solver[0]) * per_divisor, solved(solver[1]) * per_divisor],
            solver,
            per_divisor,
        }
    }

    #[inline(always)]
    fn base_color(&self, item: &Item<'_>, hits: &Hits, fragments: &Fragments) -> (Vectors, Lanes) {
        let plain = item.look.color;
        let mut color: [Lanes; 4] = [plain.x.into(), plain.y.into(), plain.z.into(), plain.w.into()];
        if !item.surface.colors.is_empty() {
            let corner =
                |corner: usize| to_lanes(|lane| item.surface.colors[fragments.triangles[lane][corner] as usize]);
            let [a, b, c] = [corner(0), corner(1), corner(2)];
            (0..4).for_each(|channel| color[channel] *= hits.number([a[channel], b[channel], c[channel]]));
        }
        if let Some(map) = &item.look.color_map {
            let texel = map.sample(&hits.footprints(fragments, self.viewport.units_per_pixel));
            (0..4).for_each(|channel| color[channel] *= texel[channel]);
        }
        let [x, y, z, alpha] = color;
        (Vectors { x, y, z }, alpha)
    }

    /// Of unit length, and on the side that is seen.
    #[inline(always)]
    fn normal(&self, item: &Item<'_>, posed: &Posed, hits: &Hits) -> Vectors {
        let [a, b, c] = [hits.corners[0].position, hits.corners[1].position, hits.corners[2].position];
        let flat = (b - a).cross(c - a);
        let facing = if self.viewport.has_perspective { -flat.dot(a) } else { flat.z };
        let (normal, facing) = match item.surface.normals.is_empty() {
            true => (flat, facing),
            false => (hits.vector(|corner| corner.normal), if posed.is_mirrored { -facing } else { facing }),
        };
        normal * (normal.dot(normal) + f32::MIN_POSITIVE).recip_sqrt().flipsign(facing)
    }
}

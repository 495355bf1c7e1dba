//! From the world to pixels. Everything is clipped to the picture, so no coordinate is ever huge.

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, DVec4};
use spark_sequencer::{Camera, Fit};

use crate::shape::{Rgba, Shape};

/// The pixel at which `camera` sees `point` in a picture of `size`; `None` if it is outside the picture or behind it.
pub fn project(camera: &Camera, point: [f32; 3], size: [f32; 2]) -> Option<[f32; 2]> {
    Lens::new(camera, size)?.point(vector(point))
}

pub(crate) fn vector(xyz: [f32; 3]) -> DVec3 {
    xyz.map(f64::from).into()
}

pub(crate) fn rotation(xyzw: [f32; 4]) -> DQuat {
    DQuat::from_vec4(DVec4::from(xyzw.map(f64::from)).normalize_or(DVec4::W))
}

pub(crate) struct Lens {
    eye: DVec3,
    pub(crate) size: [f32; 2],
    to_view: DMat3,
    pub(crate) has_perspective: bool,
    /// Half the picture's width and height in world units, at a depth of 1 if there is perspective.
    pub(crate) half: DVec2,
    /// In view space. A point is inside where its product with each is not negative.
    planes: [DVec4; 6],
    pub(crate) depth_of_field: Option<DepthOfField>,
}

/// The width of the sensor that blur is worked out for, in world units, which are taken to be metres.
const SENSOR_WIDTH: f64 = 0.036;

#[derive(Clone, Copy)]
pub(crate) struct DepthOfField {
    pub(crate) focus: f64,
    /// The radius of the blur of something infinitely far, in heights of the picture.
    pub(crate) far_blur: f64,
}

impl DepthOfField {
    /// By the thin lens's circle of confusion, `f² / (N·(focus - f))`. `half` is as a [`Lens`] has it.
    fn new(camera: &Camera, half: DVec2) -> Option<Self> {
        let slope = f64::from(camera.projection.fov()? / 2.0).to_radians().tan();
        let focus = f64::from(camera.focus?);
        let focal_length = SENSOR_WIDTH / (2.0 * slope * aspect(camera));
        let on_sensor = focal_length.powi(2) / (f64::from(camera.f_stop?) * (focus - focal_length).max(focal_length));
        let sensor_height = 2.0 * focal_length * half.y;
        Some(Self { focus, far_blur: on_sensor / sensor_height / 2.0 })
    }
}

pub(crate) fn aspect(camera: &Camera) -> f64 {
    camera.aspect.unwrap_or(Camera::DEFAULT_ASPECT).into()
}

impl Lens {
    pub(crate) fn new(camera: &Camera, size: [f32; 2]) -> Option<Self> {
        // A camera that states no aspect keeps its height in any picture.
        let projection =
            if camera.aspect.is_some() { camera.fit(size, Fit::Contain).projection } else { camera.projection };
        let slope = projection.fov().map(|fov| f64::from(fov / 2.0).to_radians().tan());
        let half_height = slope.or(projection.ortho_height().map(|height| f64::from(height) / 2.0))?;
        let half = DVec2::new(half_height * f64::from(size[0] / size[1]), half_height);
        let side = |x: f64, y: f64, half: f64| match slope {
            Some(_) => DVec4::new(x, y, -half, 0.0),
            None => DVec4::new(x, y, 0.0, half),
        };
        // A 2D camera often lies in the plane of what it shows, so by default it also sees behind itself.
        let near = match slope {
            Some(_) => camera.near.map_or(0.01, f64::from).max(1e-6),
            None => camera.near.map_or(-f64::MAX, f64::from),
        };
        let planes = [
            DVec4::new(0.0, 0.0, -1.0, -near),
            side(1.0, 0.0, half.x),
            side(-1.0, 0.0, half.x),
            side(0.0, 1.0, half.y),
            side(0.0, -1.0, half.y),
            DVec4::new(0.0, 0.0, 1.0, camera.far.map_or(f64::MAX, f64::from)),
        ];
        let (eye, to_view) = (vector(camera.position), DMat3::from_quat(rotation(camera.rotation).inverse()));
        let usable = size.iter().all(|side| (1.0..1e6).contains(side)) && half.is_finite() && half_height > 0.0;
        let depth_of_field = DepthOfField::new(camera, half);
        usable.then_some(Self { eye, size, to_view, has_perspective: slope.is_some(), half, planes, depth_of_field })
    }

    /// What the sizes of text and lines are multiplied by.
    pub(crate) fn zoom(&self) -> f32 {
        zoom(self.size)
    }

    /// The picture's right, up and backward directions in the world.
    pub(crate) fn axes(&self) -> DMat3 {
        self.to_view.transpose()
    }

    pub(crate) fn to_view(&self) -> DAffine3 {
        DAffine3::from_mat3_translation(self.to_view, -(self.to_view * self.eye))
    }

    /// The depths of the near and the far plane.
    pub(crate) fn depth_range(&self) -> [f64; 2] {
        [-self.planes[0].w, self.planes[5].w]
    }

    pub(crate) fn depth(&self, point: DVec3) -> f64 {
        -self.view(point).z
    }

    /// How long a pixel is in the world at `point`.
    pub(crate) fn pixel_at(&self, point: DVec3) -> f64 {
        let depth = if self.has_perspective { self.depth(point).max(0.0) } else { 1.0 };
        2.0 * self.half.y * depth / f64::from(self.size[1])
    }

    fn may_see(&self, center: DVec3, radius: f64) -> bool {
        let center = self.view(center).extend(1.0);
        self.planes.iter().all(|plane| plane.dot(center) >= -radius * plane.truncate().length())
    }

    pub(crate) fn point(&self, point: DVec3) -> Option<[f32; 2]> {
        self.may_see(point, 0.0).then(|| self.pixel(self.view(point)))?
    }

    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = DVec3>, color: Rgba) -> Option<Shape> {
        let mut corners: Vec<_> = corners.into_iter().map(|corner| self.view(corner)).collect();
        for plane in self.planes {
            let height = |point: DVec3| plane.dot(point.extend(1.0));
            if corners.iter().all(|corner| height(*corner) >= 0.0) {
                continue;
            }
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&from, &to)| {
                let (a, b) = (height(from), height(to));
                [(a >= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
            });
            corners = kept.flatten().collect();
        }
        let points: Vec<_> = corners.into_iter().map(|corner| self.pixel(corner)).collect::<Option<_>>()?;
        (points.len() >= 3 && color[3] > 0).then_some(Shape::Polygon { points, color })
    }

    /// Draws a line through `points`, in as many pieces as the picture's edges cut it into.
    pub(crate) fn line(&self, points: &[DVec3], width: f32, color: Rgba, shapes: &mut Vec<Shape>) {
        let first = shapes.len();
        for [from, to] in points.windows(2).filter_map(|pair| self.segment(pair[0], pair[1])) {
            match shapes[first..].last_mut() {
                Some(Shape::Line { points, .. }) if points.last() == Some(&from) => {
                    points.extend((from != to).then_some(to));
                }
                _ => shapes.extend((from != to).then(|| Shape::line(from, to, width * self.zoom(), color))),
            }
        }
    }

    fn segment(&self, from: DVec3, to: DVec3) -> Option<[[f32; 2]; 2]> {
        let (mut from, mut to) = (self.view(from), self.view(to));
        for plane in self.planes {
            let (a, b) = (plane.dot(from.extend(1.0)), plane.dot(to.extend(1.0)));
            match (a >= 0.0, b >= 0.0) {
                (true, true) => {}
                (true, false) => to = from.lerp(to, a / (a - b)),
                (false, true) => from = from.lerp(to, a / (a - b)),
                (false, false) => return None,
            }
        }
        Some([self.pixel(from)?, self.pixel(to)?])
    }

    fn view(&self, point: DVec3) -> DVec3 {
        self.to_view * (point - self.eye)
    }

    fn pixel(&self, view: DVec3) -> Option<[f32; 2]> {
        let across = view.truncate() / (self.half * if self.has_perspective { -view.z } else { 1.0 });
        let [x, y] = [across.x, -across.y].map(|part| (part.clamp(-1.0, 1.0) as f32 + 1.0) / 2.0);
        across.is_finite().then_some([x * self.size[0], y * self.size[1]])
    }
}

pub(crate) fn zoom(size: [f32; 2]) -> f32 {
    (size[1].min(size[0]) / 400.0).sqrt().clamp(0.8, 3.0)
}

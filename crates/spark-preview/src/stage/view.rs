//! Where a picture is taken from.

use glam::{DQuat, DVec3};
use spark_sequencer::{Camera, Projection};

/// An orbit's vertical field of view, in degrees.
const FOV: f32 = 40.0;
/// How much of the picture a framed scene takes up.
const FILL: f64 = 0.84;

/// Where a [`Stagehand`](super::Stagehand) looks from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Through the pose's camera, with its fade. Without a camera, from a place that shows every role.
    Live,
    /// From outside, with the paths of roles and cameras, and the cameras' frustums. A fade is named but hides nothing.
    Orbit(Orbit),
}

/// A viewer who circles a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The point in the middle of the picture.
    pub target: [f32; 3],
    /// Degrees about Y. At 0 the viewer is on the +Z side, and at 90 on the +X side.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// From the target, in world units.
    pub distance: f32,
}

impl Orbit {
    /// The viewer, as a perspective camera of 40 degrees.
    pub fn camera(&self) -> Camera {
        let rotation = turn(self.yaw, self.pitch);
        let position = DVec3::from(self.target.map(f64::from)) + rotation * DVec3::Z * f64::from(self.distance);
        let mut camera = Camera::new(position.as_vec3(), rotation.as_quat(), Projection::Perspective { fov: FOV });
        (camera.look_at, camera.near) = (self.target, Some(self.distance.abs() / 1000.0));
        camera
    }

    /// The nearest orbit from this side that shows all of `points`.
    pub(super) fn around(points: impl Iterator<Item = DVec3>, yaw: f32, pitch: f32, aspect: f32) -> Self {
        let rotation = turn(yaw, pitch);
        let slope = f64::from(FOV / 2.0).to_radians().tan() * FILL;
        let slopes = glam::DVec2::new(slope * f64::from(aspect.clamp(0.05, 20.0)), slope);
        // The four sides of the frustum are each pushed in until they touch a point.
        let (mut low, mut high) = (glam::DVec2::INFINITY, glam::DVec2::NEG_INFINITY);
        let (mut back, mut front) = (f64::INFINITY, f64::NEG_INFINITY);
        for point in points.map(|point| rotation.inverse() * point) {
            low = low.min(point.truncate() - slopes * point.z);
            high = high.max(point.truncate() + slopes * point.z);
            (back, front) = (back.min(point.z), front.max(point.z));
        }
        let (eye, depth) = (((high - low) / (2.0 * slopes)).max_element(), (back + front) / 2.0);
        let target = (rotation * ((low + high) / 2.0).extend(depth)).as_vec3();
        match (eye - depth) as f32 {
            distance if distance > 0.0 && distance.is_finite() && target.is_finite() => {
                Self { target: target.into(), yaw, pitch, distance }
            }
            _ => Self { target: [0.0; 3], yaw, pitch, distance: 10.0 },
        }
    }
}

fn turn(yaw: f32, pitch: f32) -> DQuat {
    DQuat::from_rotation_y(f64::from(yaw).to_radians()) * DQuat::from_rotation_x(-f64::from(pitch).to_radians())
}

use alloc::string::String;

use spark_curves::{EulerOrder, Keys};

use super::visit::visit_fields;
use super::{IntoKeys, LookAt, Path, TrackLayer, VectorKeys};

/// Moves, turns and scales a role, in its parent's space. A channel without keys is left alone.
///
/// The rotation comes from `look_at`, else from `quaternion` or `rotation`, else from a path that orients.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TransformTrack {
    /// The role.
    pub target: String,
    /// An axis that no track keys is read from the sink, else taken from the rest pose.
    pub position: VectorKeys,
    /// Instead of `position`.
    pub path: Option<Path>,
    /// Euler angles in degrees about X, Y and Z, each interpolated by itself. An unkeyed axis takes the rest pose's.
    pub rotation: VectorKeys,
    /// The order of the Euler angles.
    pub order: EulerOrder,
    /// Instead of `rotation`.
    pub quaternion: Keys<[f32; 4]>,
    /// What it turns its -Z axis towards.
    pub look_at: Option<LookAt>,
    /// An axis that no track keys is read from the sink, else taken from the rest pose.
    pub scale: VectorKeys,
    /// When it drives, and how it is mixed.
    pub layer: TrackLayer,
}

visit_fields!(TransformTrack {
    target: role,
    position: nested,
    path: nested,
    rotation: nested,
    order: plain,
    quaternion: curve,
    look_at: nested,
    scale: nested,
    layer: nested,
});

impl TransformTrack {
    /// A track for the role `target`, with no keys.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    /// Sets the keys of the position.
    #[must_use]
    pub fn position(self, keys: impl Into<VectorKeys>) -> Self {
        Self { position: keys.into(), ..self }
    }

    /// Moves the role along a path.
    #[must_use]
    pub fn path(self, path: Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Sets the keys of the Euler angles, in degrees.
    #[must_use]
    pub fn rotation(self, keys: impl Into<VectorKeys>) -> Self {
        Self { rotation: keys.into(), ..self }
    }

    /// Sets the order of the Euler angles.
    #[must_use]
    pub fn order(self, order: EulerOrder) -> Self {
        Self { order, ..self }
    }

    /// Sets the keys of the rotation as quaternions.
    #[must_use]
    pub fn quaternion(self, keys: impl IntoKeys<[f32; 4]>) -> Self {
        Self { quaternion: keys.into_keys(), ..self }
    }

    /// Turns the role towards another, by name, or towards a point.
    #[must_use]
    pub fn look_at(self, target: impl Into<LookAt>) -> Self {
        Self { look_at: Some(target.into()), ..self }
    }

    /// Sets the keys of the scale.
    #[must_use]
    pub fn scale(self, keys: impl Into<VectorKeys>) -> Self {
        Self { scale: keys.into(), ..self }
    }

    /// Sets when it drives, and how it is mixed.
    #[must_use]
    pub fn layer(self, layer: TrackLayer) -> Self {
        Self { layer, ..self }
    }
}

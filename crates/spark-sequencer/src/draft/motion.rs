//! What cameras and transforms share: vector keys, paths and look-at targets.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Key, Keys, SplineKind};

use super::IntoKeys;
use super::visit::{visit_fields, visit_variants};

/// The keys of a vector: all three axes together, or each with keys of its own. Whatever is
/// [`IntoKeys`] converts into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum VectorKeys {
    /// Every key has all three axes.
    Whole(Keys<[f32; 3]>),
    /// X, Y and Z. An axis without keys is left alone.
    Axes(Box<[Keys<f32>; 3]>),
}

visit_variants!(VectorKeys { Whole(curve), Axes(nested) });

impl VectorKeys {
    /// Keys for each axis. Pass [`Keys::new`] for one that is left alone.
    pub fn axes(x: impl IntoKeys<f32>, y: impl IntoKeys<f32>, z: impl IntoKeys<f32>) -> Self {
        Self::Axes(Box::new([x.into_keys(), y.into_keys(), z.into_keys()]))
    }

    /// Keys for X alone.
    pub fn x(keys: impl IntoKeys<f32>) -> Self {
        Self::axes(keys, Keys::new(), Keys::new())
    }

    /// Keys for Y alone.
    pub fn y(keys: impl IntoKeys<f32>) -> Self {
        Self::axes(Keys::new(), keys, Keys::new())
    }

    /// Keys for Z alone.
    pub fn z(keys: impl IntoKeys<f32>) -> Self {
        Self::axes(Keys::new(), Keys::new(), keys)
    }

    /// Whether there are no keys at all.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Whole(keys) => keys.is_empty(),
            Self::Axes(axes) => axes.iter().all(Keys::is_empty),
        }
    }

    /// Adds a key, to each axis if they are apart.
    pub fn push(&mut self, key: Key<[f32; 3]>) {
        match self {
            Self::Whole(keys) => keys.keys.push(key),
            Self::Axes(axes) => (0..3).for_each(|axis| axes[axis].keys.push(key.map(|value| value[axis]))),
        }
    }
}

impl Default for VectorKeys {
    fn default() -> Self {
        Self::Whole(Keys::new())
    }
}

impl<K: IntoKeys<[f32; 3]>> From<K> for VectorKeys {
    fn from(keys: K) -> Self {
        Self::Whole(keys.into_keys())
    }
}

/// What a camera or a role turns its -Z axis towards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LookAt {
    /// A point in the sequence's space. An axis without keys is 0.
    Point(VectorKeys),
    /// Wherever a role is in the same update.
    Role(String),
    /// The same, with options.
    Aim(Aim),
}

visit_variants!(LookAt { Point(nested), Role(role), Aim(nested) });

/// A point on a role to look at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// The role's name.
    pub role: String,
    /// In that role's space, without that role's own look-at.
    pub offset: [f32; 3],
    /// Whether the one who looks turns about Y only.
    pub upright: bool,
}

visit_fields!(Aim { role: role, offset: plain, upright: plain });

impl Aim {
    /// At the role's own position.
    pub fn new(role: impl Into<String>) -> Self {
        Self { role: role.into(), offset: [0.0; 3], upright: false }
    }

    /// Aims at a point in the role's space, such as its eyes.
    #[must_use]
    pub fn offset(self, offset: impl Into<[f32; 3]>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Makes the one who looks turn about Y only.
    #[must_use]
    pub fn upright(self) -> Self {
        Self { upright: true, ..self }
    }
}

impl From<Aim> for LookAt {
    fn from(aim: Aim) -> Self {
        Self::Aim(aim)
    }
}

impl LookAt {
    /// A point that does not move.
    pub fn point(point: impl Into<[f32; 3]>) -> Self {
        Keys::constant(point.into()).into()
    }
}

impl From<&str> for LookAt {
    fn from(role: &str) -> Self {
        Self::Role(role.into())
    }
}

impl From<String> for LookAt {
    fn from(role: String) -> Self {
        Self::Role(role)
    }
}

impl From<VectorKeys> for LookAt {
    fn from(keys: VectorKeys) -> Self {
        Self::Point(keys)
    }
}

impl<K: IntoKeys<[f32; 3]>> From<K> for LookAt {
    fn from(keys: K) -> Self {
        Self::Point(keys.into())
    }
}

/// A spline through points, travelled at a speed that does not depend on their spacing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// What the spline passes through.
    pub points: Vec<[f32; 3]>,
    /// How it bends between them.
    pub spline: SplineKind,
    /// Whether it returns to the first point.
    pub closed: bool,
    /// The fraction of the arc length reached at each time.
    pub progress: Keys<f32>,
    /// Whether -Z is turned along the path.
    pub orient: bool,
    /// Whether it then keeps +Y up. If not, it carries its up along with the least twist, so that it can loop the loop.
    pub upright: bool,
}

visit_fields!(Path { points: plain, spline: plain, closed: plain, progress: curve, orient: plain, upright: plain });

impl Path {
    /// An open, centripetal path.
    pub fn new(points: impl IntoIterator<Item = impl Into<[f32; 3]>>, progress: impl IntoKeys<f32>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self {
            points,
            spline: SplineKind::default(),
            closed: false,
            progress: progress.into_keys(),
            orient: false,
            upright: true,
        }
    }

    /// Sets how it bends.
    #[must_use]
    pub fn spline(self, spline: SplineKind) -> Self {
        Self { spline, ..self }
    }

    /// Makes it return to the first point.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// Turns -Z along the path.
    #[must_use]
    pub fn orient(self) -> Self {
        Self { orient: true, ..self }
    }

    /// Turns -Z along the path, and carries its up along with the least twist, also upside down.
    #[must_use]
    pub fn orient_freely(self) -> Self {
        Self { orient: true, upright: false, ..self }
    }
}

//! The values that curves can hold.

use crate::{color::Color, rotation::Rotation};
use core::fmt::Debug;

/// A value that a [`Curve`](crate::Curve) can hold: some numbers, which are interpolated, and anything else, which steps.
///
/// ```
/// use spark_curves::{Animatable, Curve};
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Fog { density: f32, height: f32, preset: &'static str }
///
/// impl Animatable for Fog {
///     type Components = [f32; 2];
///
///     fn components(&self) -> [f32; 2] {
///         [self.density, self.height]
///     }
///
///     fn with_components(&self, [density, height]: [f32; 2]) -> Self {
///         Self { density, height, ..*self }
///     }
/// }
///
/// let dawn = Fog { density: 1.0, height: 2.0, preset: "dawn" };
/// let noon = Fog { density: 0.0, height: 6.0, preset: "noon" };
/// let fog = Curve::new([(0.0, dawn), (4.0, noon)])?;
/// assert_eq!(fog.sample(2.0), Fog { density: 0.5, height: 4.0, preset: "dawn" });
/// # Ok::<(), spark_curves::Error>(())
/// ```
pub trait Animatable: Clone + PartialEq {
    /// `[f32; N]`, for the value's `N` numbers. With none, the value steps whatever its keys' `interp`.
    type Components: Components;

    /// Whether the components are a quaternion `[x, y, z, w]`, which takes the short way and stays unit length.
    const IS_ROTATION: bool = false;

    /// Whether the components are all there is to the value, which spares a curve from going back to its keys.
    #[doc(hidden)]
    const IS_COMPONENTS: bool = false;

    /// The numbers to interpolate.
    fn components(&self) -> Self::Components;

    /// This value with other numbers. `self` is the value of the key at which the sampled segment starts.
    fn with_components(&self, components: Self::Components) -> Self;
}

/// An array of `f32`, of any length. No other type can implement this.
pub trait Components: sealed::Array {}

impl<const N: usize> Components for [f32; N] {}

pub(crate) mod sealed {
    pub trait Array: Copy + PartialEq + super::Debug + Send + Sync + AsRef<[f32]> {
        const LEN: usize;

        fn from_fn(component: impl FnMut(usize) -> f32) -> Self;

        #[inline]
        fn at(&self, index: usize) -> f32 {
            self.as_ref()[index]
        }

        /// The first four components, padded with zeros.
        #[inline]
        fn quaternion(&self) -> [f32; 4] {
            core::array::from_fn(|i| self.as_ref().get(i).copied().unwrap_or(0.0))
        }

        #[inline]
        fn from_quaternion(quaternion: [f32; 4]) -> Self {
            Self::from_fn(|i| quaternion.get(i).copied().unwrap_or(0.0))
        }
    }

    impl<const N: usize> Array for [f32; N] {
        const LEN: usize = N;

        #[inline]
        fn from_fn(component: impl FnMut(usize) -> f32) -> Self {
            core::array::from_fn(component)
        }
    }
}

/// Makes any value animatable: it keeps each key's value until the next key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stepped<T>(pub T);

impl<T: Clone + PartialEq> Animatable for Stepped<T> {
    type Components = [f32; 0];

    fn components(&self) -> [f32; 0] {
        []
    }

    fn with_components(&self, _: [f32; 0]) -> Self {
        self.clone()
    }
}

impl Animatable for bool {
    type Components = [f32; 0];

    fn components(&self) -> [f32; 0] {
        []
    }

    fn with_components(&self, _: [f32; 0]) -> Self {
        *self
    }
}

impl Animatable for f32 {
    type Components = [f32; 1];
    const IS_COMPONENTS: bool = true;

    #[inline]
    fn components(&self) -> [f32; 1] {
        [*self]
    }

    #[inline]
    fn with_components(&self, [value]: [f32; 1]) -> Self {
        value
    }
}

impl<const N: usize> Animatable for [f32; N] {
    type Components = Self;
    const IS_COMPONENTS: bool = true;

    #[inline]
    fn components(&self) -> Self {
        *self
    }

    #[inline]
    fn with_components(&self, components: Self) -> Self {
        components
    }
}

/// Mixes in linear light. [`ColorCurve`](crate::ColorCurve) offers other spaces.
impl Animatable for Color {
    type Components = [f32; 4];

    fn components(&self) -> [f32; 4] {
        self.to_linear()
    }

    fn with_components(&self, components: [f32; 4]) -> Self {
        Self::from_linear(components)
    }
}

macro_rules! animatable_arrays {
    ($($type:ty: $len:literal, $is_rotation:literal;)+) => {$(
        impl Animatable for $type {
            type Components = [f32; $len];
            const IS_ROTATION: bool = $is_rotation;
            const IS_COMPONENTS: bool = true;

            #[inline]
            fn components(&self) -> [f32; $len] {
                self.to_array()
            }

            #[inline]
            fn with_components(&self, components: [f32; $len]) -> Self {
                Self::from_array(components)
            }
        }
    )+};
}

animatable_arrays! {
    Rotation: 4, true;
}

#[cfg(feature = "glam-034")]
animatable_arrays! {
    glam::Vec2: 2, false;
    glam::Vec3: 3, false;
    glam::Vec3A: 3, false;
    glam::Vec4: 4, false;
    glam::Quat: 4, true;
}

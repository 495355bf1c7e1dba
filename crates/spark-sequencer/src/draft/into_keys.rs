use alloc::vec::Vec;

use spark_curves::{IntoTime, Key, Keys};

/// What a track's builder takes for a curve: a constant, a list of `(time, value)` pairs for linear keys, a list of
/// [`Key`]s, or [`Keys`]. In pairs, a vector or quaternion is anything that converts into an array.
pub trait IntoKeys<T> {
    /// The keys.
    fn into_keys(self) -> Keys<T>;
}

impl<T> IntoKeys<T> for Keys<T> {
    fn into_keys(self) -> Self {
        self
    }
}

impl<T> IntoKeys<T> for Vec<Key<T>> {
    fn into_keys(self) -> Keys<T> {
        self.into()
    }
}

impl<T, const N: usize> IntoKeys<T> for [Key<T>; N] {
    fn into_keys(self) -> Keys<T> {
        self.into()
    }
}

impl IntoKeys<f32> for f32 {
    fn into_keys(self) -> Keys<f32> {
        Keys::constant(self)
    }
}

impl<I: IntoTime> IntoKeys<f32> for Vec<(I, f32)> {
    fn into_keys(self) -> Keys<f32> {
        self.into_iter().collect()
    }
}

impl<I: IntoTime, const N: usize> IntoKeys<f32> for [(I, f32); N] {
    fn into_keys(self) -> Keys<f32> {
        self.into()
    }
}

impl<const M: usize> IntoKeys<[f32; M]> for [f32; M] {
    fn into_keys(self) -> Keys<Self> {
        Keys::constant(self)
    }
}

impl<I: IntoTime, V: Into<[f32; M]>, const M: usize> IntoKeys<[f32; M]> for Vec<(I, V)> {
    fn into_keys(self) -> Keys<[f32; M]> {
        self.into_iter().map(|(time, value)| Key::new(time, value.into())).collect()
    }
}

impl<I: IntoTime, V: Into<[f32; M]>, const M: usize, const N: usize> IntoKeys<[f32; M]> for [(I, V); N] {
    fn into_keys(self) -> Keys<[f32; M]> {
        Vec::from(self).into_keys()
    }
}

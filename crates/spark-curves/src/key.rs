//! One key of a curve.

use crate::easing::Easing;
use crate::modes::Interp;
use crate::time::{IntoTime, Time};
use alloc::boxed::Box;

/// A Bézier handle, as an absolute position in time and value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Handle {
    /// When the handle lies. One that reaches past the neighbouring key is shortened, keeping its slope, and one on
    /// the wrong side of its own key counts as having no length in time.
    pub time: Time,
    /// The handle's value.
    pub value: f32,
}

impl Handle {
    /// A handle. A time that is not finite is stored as [`Time::MIN`], which curves refuse.
    pub fn new(time: impl IntoTime, value: f32) -> Self {
        Self { time: time.into_time().unwrap_or(Time::MIN), value }
    }
}

/// A value at a time, and how to get from there to the next key.
///
/// Any key may carry tangents and handles; those that no interpolation uses are ignored. A missing tangent is zero,
/// and a missing handle is level with its key and a third of the segment long, so both are flat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key<T> {
    /// When the curve has this value.
    pub time: Time,
    /// The value.
    pub value: T,
    /// The path of the segment that starts here.
    pub interp: Interp,
    /// How time is reshaped in the segment that starts here.
    pub easing: Easing,
    /// `None` whenever it would be empty, so that equal keys compare equal.
    slopes: Option<Box<Slopes<T>>>,
}

/// Each pair is in, then out.
#[derive(Clone, Debug, PartialEq)]
struct Slopes<T> {
    tangents: [Option<T>; 2],
    handles: [Option<Handle>; 2],
}

impl<T> Key<T> {
    /// A linear key without easing. A time that is not finite is stored as [`Time::MIN`], which curves refuse.
    pub fn new(time: impl IntoTime, value: T) -> Self {
        let time = time.into_time().unwrap_or(Time::MIN);
        Self { time, value, interp: Interp::Linear, easing: Easing::LINEAR, slopes: None }
    }

    /// Sets the path of the segment that starts here.
    #[must_use]
    pub fn interp(self, interp: Interp) -> Self {
        Self { interp, ..self }
    }

    /// Sets the easing of the segment that starts here.
    #[must_use]
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Sets the slopes, per second, that [`Interp::Hermite`] arrives and leaves with. It does not set `interp`.
    #[must_use]
    pub fn tangents(mut self, incoming: T, outgoing: T) -> Self {
        self.edit(|slopes| slopes.tangents = [Some(incoming), Some(outgoing)]);
        self
    }

    /// Sets the handles that [`Interp::Bezier`] arrives and leaves by. It does not set `interp`.
    #[must_use]
    pub fn handles(mut self, incoming: Handle, outgoing: Handle) -> Self {
        self.edit(|slopes| slopes.handles = [Some(incoming), Some(outgoing)]);
        self
    }

    /// The slope, per second, with which a Hermite segment arrives here.
    pub fn in_tangent(&self) -> Option<&T> {
        self.slopes.as_ref()?.tangents[0].as_ref()
    }

    /// The slope, per second, with which a Hermite segment leaves here.
    pub fn out_tangent(&self) -> Option<&T> {
        self.slopes.as_ref()?.tangents[1].as_ref()
    }

    /// The handle by which a Bézier segment arrives here.
    pub fn in_handle(&self) -> Option<Handle> {
        self.slopes.as_ref()?.handles[0]
    }

    /// The handle by which a Bézier segment leaves here.
    pub fn out_handle(&self) -> Option<Handle> {
        self.slopes.as_ref()?.handles[1]
    }

    /// Sets or removes the [incoming tangent](Self::in_tangent).
    pub fn set_in_tangent(&mut self, tangent: Option<T>) {
        self.edit(|slopes| slopes.tangents[0] = tangent);
    }

    /// Sets or removes the [outgoing tangent](Self::out_tangent).
    pub fn set_out_tangent(&mut self, tangent: Option<T>) {
        self.edit(|slopes| slopes.tangents[1] = tangent);
    }

    /// Sets or removes the [incoming handle](Self::in_handle).
    pub fn set_in_handle(&mut self, handle: Option<Handle>) {
        self.edit(|slopes| slopes.handles[0] = handle);
    }

    /// Sets or removes the [outgoing handle](Self::out_handle).
    pub fn set_out_handle(&mut self, handle: Option<Handle>) {
        self.edit(|slopes| slopes.handles[1] = handle);
    }

    fn edit(&mut self, change: impl FnOnce(&mut Slopes<T>)) {
        let mut slopes = self.slopes.take().map_or(Slopes { tangents: [None, None], handles: [None; 2] }, |old| *old);
        change(&mut slopes);
        if slopes.tangents.iter().any(Option::is_some) || slopes.handles.iter().any(Option::is_some) {
            self.slopes = Some(Box::new(slopes));
        }
    }

    /// The same key with its value and tangents converted. Handles stay as they are.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Key<U> {
        let value = convert(&self.value);
        let slopes = self.slopes.as_ref().map(|slopes| {
            let tangents = slopes.tangents.each_ref().map(|tangent| tangent.as_ref().map(&mut convert));
            Box::new(Slopes { tangents, handles: slopes.handles })
        });
        Key { time: self.time, value, interp: self.interp, easing: self.easing.clone(), slopes }
    }
}

impl<I: IntoTime, T> From<(I, T)> for Key<T> {
    fn from((time, value): (I, T)) -> Self {
        Self::new(time, value)
    }
}

//! Serde for the plain values. Each goes through a form whose reading checks it.

use crate::{Color, ColorSpace, Easing, EulerOrder, Extend, FrameRate, Interp, Ratio, Rotation, SplineKind, Time};
use alloc::string::{String, ToString};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

macro_rules! serde_as {
    ($($type:ty),+ => $form:ty, $write:expr, $read:expr) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, crate::Error> = $read;
                read(<$form>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    )+};
}

serde_as!(Time => i64, |time| time.ticks(), |ticks| Ok(Time::from_ticks(ticks)));
serde_as!(Color => [f32; 4], |color| color.to_srgb(), |rgba| Ok(Color::from_srgb(rgba)));
serde_as!(Rotation => [f32; 4], |rotation| rotation.to_array(), |xyzw| Ok(Rotation::from_array(xyzw)));
serde_as!(Ratio => (i64, i64), |r| (r.numerator(), r.denominator()), |(n, d)| Ratio::new(n, d));
serde_as!(FrameRate => (u32, u32), |r| (r.numerator(), r.denominator()), |(n, d)| FrameRate::new(n, d));
serde_as!(Easing, Interp, Extend, ColorSpace, EulerOrder, SplineKind => String, ToString::to_string, |text| text.parse());

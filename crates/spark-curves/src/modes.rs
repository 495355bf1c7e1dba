//! The choices that have names in text.

use crate::error::{Error, ErrorKind, quoted};
use alloc::format;
use core::{fmt, str::FromStr};

/// Whether two names are the same, ignoring case, `-` and `_`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !matches!(byte, b'-' | b'_')).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

macro_rules! named_enum {
    ($(#[$doc:meta])* $name:ident, $what:literal {
        $($(#[$meta:meta])* $variant:ident = $text:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$doc])*
        ///
        /// Parsing ignores case, `-` and `_`.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$meta])* $variant,)+
        }

        impl $name {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that it prints as.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                $(if [$text $(, $alias)*].iter().any(|name| same_name(text.trim(), name)) {
                    return Ok(Self::$variant);
                })+
                let names = [$($text),+].join(", ");
                Err(Error::new(ErrorKind::Name, format!("unknown {} {}; expected one of {names}", $what, quoted(text))))
            }
        }
    };
}

named_enum! {
    /// The path from a key to the next one.
    Interp, "interpolation" {
        /// Holds the value until the next key.
        Step = "step",
        /// A straight line; for rotations, the shorter arc at constant speed.
        #[default]
        Linear = "linear",
        /// A cubic that never overshoots (PCHIP), flat at the curve's ends and at cuts. Also parses from `cubicBezier`.
        Smooth = "smooth" | "cubicBezier",
        /// A cubic whose slope at a key is that of the line through its neighbours, one-sided at ends and cuts.
        CatmullRom = "catmullRom",
        /// A cubic with the keys' own tangents, in units per second. For rotations it is glTF's cubic spline.
        Hermite = "hermite",
        /// A cubic with the keys' handles in time and value, as in Blender. Only for curves of single numbers.
        Bezier = "bezier",
    }
}

named_enum! {
    /// How a curve continues before its first key or after its last.
    Extend, "extend mode" {
        /// Keeps the end key's value.
        #[default]
        Hold = "hold",
        /// Goes on in a straight line, with the slope that the end key's [`Interp`] gives.
        Linear = "linear",
        /// Plays the keys again. On a seam the new play wins.
        Repeat = "repeat",
        /// Plays the keys backwards and forwards in turn.
        PingPong = "pingpong",
        /// Plays the keys again, each time starting from the value at which the last play ended.
        Offset = "offset",
    }
}

named_enum! {
    /// The space in which colours are mixed.
    ColorSpace, "colour space" {
        /// Linear sRGB, in which light adds up.
        #[default]
        Linear = "linear",
        /// Gamma-encoded sRGB, as in most image editors.
        Srgb = "srgb",
        /// Oklab, in which equal steps look equal.
        Oklab = "oklab",
    }
}

named_enum! {
    /// The order of intrinsic Euler rotations: `XYZ` is `qx * qy * qz`, as in three.js (Blender calls that `ZYX`).
    EulerOrder, "Euler order" {
        /// X, then the turned Y, then the turned Z.
        Xyz = "XYZ",
        /// X, then the turned Z, then the turned Y.
        Xzy = "XZY",
        /// Y, then the turned X, then the turned Z: yaw, pitch and roll where Y is up.
        #[default]
        Yxz = "YXZ",
        /// Y, then the turned Z, then the turned X.
        Yzx = "YZX",
        /// Z, then the turned X, then the turned Y.
        Zxy = "ZXY",
        /// Z, then the turned Y, then the turned X.
        Zyx = "ZYX",
    }
}

named_enum! {
    /// How a Catmull-Rom spline weighs the distances between its points.
    SplineKind, "spline kind" {
        /// By their square roots, which gives no cusp or loop between two points.
        #[default]
        Centripetal = "centripetal",
        /// By the distances themselves, which gives wide turns.
        Chordal = "chordal",
        /// Not at all, which can loop where points are unevenly spaced.
        Uniform = "uniform",
    }
}

//! The plain enums of `spark-curves` and `spark-timeline`, each stored as its variant's place in a list.
//!
//! They are `#[non_exhaustive]`, so the compiler cannot see that a list is complete. A variant that is missing from its
//! list fails the file when it is written, and the test below stops `cargo xtask ci` before it comes to that.

use spark_curves::{ColorSpace, EulerOrder, Extend, Interp, SplineKind};
use spark_timeline::LoopMode;

use crate::wire::pack::{Pack, Packer, Reader};

pub(super) trait Numbered: Copy + PartialEq + 'static {
    const VARIANTS: &[Self];
    /// For the error, after the word "such".
    const WHAT: &str;

    /// If there is none, the file fails, and is given a number that cannot be read.
    fn number(self, out: &mut Packer) -> u8 {
        let place = Self::VARIANTS.iter().position(|variant| *variant == self);
        if place.is_none() {
            out.refuse(Self::WHAT);
        }
        place.unwrap_or(Self::VARIANTS.len()) as u8
    }

    fn from_number(number: u8) -> Option<Self> {
        Self::VARIANTS.get(usize::from(number)).copied()
    }
}

macro_rules! numbered {
    ($($type:ident, $what:literal: $($variant:ident),*;)*) => {$(
        impl Numbered for $type {
            const VARIANTS: &[Self] = &[$(Self::$variant),*];
            const WHAT: &str = $what;
        }

        impl Pack for $type {
            fn pack(&self, out: &mut Packer) {
                let number = self.number(out);
                out.byte(number);
            }

            fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
                Self::from_number(reader.read()?)
            }
        }
    )*};
}

numbered! {
    Interp, "an interpolation": Step, Linear, Smooth, CatmullRom, Hermite, Bezier;
    Extend, "an extension of a curve": Hold, Linear, Repeat, PingPong, Offset;
    ColorSpace, "a colour space": Linear, Srgb, Oklab;
    EulerOrder, "an order of Euler angles": Xyz, Xzy, Yxz, Yzx, Zxy, Zyx;
    SplineKind, "a spline": Centripetal, Chordal, Uniform;
    LoopMode, "a loop mode": None, Repeat, PingPong;
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<T: Numbered + core::fmt::Debug>(released_number: fn(T) -> Option<u8>) {
        for &variant in T::VARIANTS {
            assert_eq!(Some(variant.number(&mut Packer::default())), released_number(variant), "{variant:?}");
        }
    }

    /// Clippy refuses a `_` arm that stands for a variant which exists, so a new one has to be given a stored form.
    #[test]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn every_variant_has_its_released_number() {
        check(|interp| match interp {
            Interp::Step => Some(0),
            Interp::Linear => Some(1),
            Interp::Smooth => Some(2),
            Interp::CatmullRom => Some(3),
            Interp::Hermite => Some(4),
            Interp::Bezier => Some(5),
            _ => None,
        });
        check(|extend| match extend {
            Extend::Hold => Some(0),
            Extend::Linear => Some(1),
            Extend::Repeat => Some(2),
            Extend::PingPong => Some(3),
            Extend::Offset => Some(4),
            _ => None,
        });
        check(|space| match space {
            ColorSpace::Linear => Some(0),
            ColorSpace::Srgb => Some(1),
            ColorSpace::Oklab => Some(2),
            _ => None,
        });
        check(|order| match order {
            EulerOrder::Xyz => Some(0),
            EulerOrder::Xzy => Some(1),
            EulerOrder::Yxz => Some(2),
            EulerOrder::Yzx => Some(3),
            EulerOrder::Zxy => Some(4),
            EulerOrder::Zyx => Some(5),
            _ => None,
        });
        check(|spline| match spline {
            SplineKind::Centripetal => Some(0),
            SplineKind::Chordal => Some(1),
            SplineKind::Uniform => Some(2),
            _ => None,
        });
        check(|mode| match mode {
            LoopMode::None => Some(0),
            LoopMode::Repeat => Some(1),
            LoopMode::PingPong => Some(2),
            _ => None,
        });
    }

    impl Numbered for char {
        const VARIANTS: &[Self] = &['a'];
        const WHAT: &str = "a letter";
    }

    #[test]
    fn a_variant_that_has_no_number_fails_the_file() {
        let mut out = Packer::default();
        assert_eq!(char::from_number('b'.number(&mut out)), None);
        assert_eq!(out.refused, Some("a letter"));
    }
}

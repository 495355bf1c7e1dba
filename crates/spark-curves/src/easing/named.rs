//! The easings that have names.

use super::formula::{Family::*, Formula::*};
use super::function::{Easing, Named, Repr};
use super::steps::{StepPosition, Steps};
use super::table::Table;

macro_rules! named_easings {
    ($($constant:ident = $name:literal, $formula:expr, $doc:literal;)+) => {
        $(static $constant: Named = Named { name: $name, table: Table::new($formula) };)+

        impl Easing {
            $(#[doc = concat!("`", $name, "`. ", $doc)]
            pub const $constant: Self = Self(Repr::Named(&$constant));)+
        }

        /// Every name. Of two that differ only in hyphens, the earlier is taken unless the later is spelt out.
        pub(super) static NAMES: &[(&str, Easing)] = &[
            ("linear", Easing::LINEAR),
            ("easeIn", Easing::IN_QUAD),
            ("easeOut", Easing::OUT_QUAD),
            ("easeInOut", Easing::IN_OUT_QUAD),
            $(($name, Easing::$constant),)+
            ("step-start", Easing::STEP_START),
            ("step-end", Easing::STEP_END),
        ];
    };
}

named_easings! {
    IN_QUAD = "easeInQuad", In(Quad), "Quadratic, slow at the start.";
    OUT_QUAD = "easeOutQuad", Out(Quad), "Quadratic, slow at the end.";
    IN_OUT_QUAD = "easeInOutQuad", InOut(Quad), "Quadratic, slow at both ends.";
    IN_CUBIC = "easeInCubic", In(Cubic), "Cubic, slow at the start.";
    OUT_CUBIC = "easeOutCubic", Out(Cubic), "Cubic, slow at the end.";
    IN_OUT_CUBIC = "easeInOutCubic", InOut(Cubic), "Cubic, slow at both ends.";
    IN_QUART = "easeInQuart", In(Quart), "Quartic, slow at the start.";
    OUT_QUART = "easeOutQuart", Out(Quart), "Quartic, slow at the end.";
    IN_OUT_QUART = "easeInOutQuart", InOut(Quart), "Quartic, slow at both ends.";
    IN_QUINT = "easeInQuint", In(Quint), "Quintic, slow at the start.";
    OUT_QUINT = "easeOutQuint", Out(Quint), "Quintic, slow at the end.";
    IN_OUT_QUINT = "easeInOutQuint", InOut(Quint), "Quintic, slow at both ends.";
    IN_SINE = "easeInSine", In(Sine), "A sine wave, slow at the start.";
    OUT_SINE = "easeOutSine", Out(Sine), "A sine wave, slow at the end.";
    IN_OUT_SINE = "easeInOutSine", InOut(Sine), "A sine wave, slow at both ends.";
    IN_EXPO = "easeInExpo", In(Expo), "Exponential, slow at the start.";
    OUT_EXPO = "easeOutExpo", Out(Expo), "Exponential, slow at the end.";
    IN_OUT_EXPO = "easeInOutExpo", InOut(Expo), "Exponential, slow at both ends.";
    IN_CIRC = "easeInCirc", In(Circ), "A circular arc, slow at the start.";
    OUT_CIRC = "easeOutCirc", Out(Circ), "A circular arc, slow at the end.";
    IN_OUT_CIRC = "easeInOutCirc", InOut(Circ), "A circular arc, slow at both ends.";
    IN_BACK = "easeInBack", In(Back), "Overshoots at the start.";
    OUT_BACK = "easeOutBack", Out(Back), "Overshoots at the end.";
    IN_OUT_BACK = "easeInOutBack", InOut(Back), "Overshoots at both ends.";
    IN_ELASTIC = "easeInElastic", In(Elastic), "Swings like a spring at the start.";
    OUT_ELASTIC = "easeOutElastic", Out(Elastic), "Swings like a spring at the end.";
    IN_OUT_ELASTIC = "easeInOutElastic", InOut(Elastic), "Swings like a spring at both ends.";
    IN_BOUNCE = "easeInBounce", In(Bounce), "Bounces at the start.";
    OUT_BOUNCE = "easeOutBounce", Out(Bounce), "Bounces at the end.";
    IN_OUT_BOUNCE = "easeInOutBounce", InOut(Bounce), "Bounces at both ends.";
    EASE = "ease", Bezier([0.25, 0.1, 0.25, 1.0]), "CSS's default: a quick start and a long, slow end.";
    EASE_IN = "ease-in", Bezier([0.42, 0.0, 1.0, 1.0]), "CSS's keyword, slow at the start.";
    EASE_OUT = "ease-out", Bezier([0.0, 0.0, 0.58, 1.0]), "CSS's keyword, slow at the end.";
    EASE_IN_OUT = "ease-in-out", Bezier([0.42, 0.0, 0.58, 1.0]), "CSS's keyword, slow at both ends.";
}

impl Easing {
    /// `step-start`. Jumps to 1 at once.
    pub const STEP_START: Self = Self(Repr::Steps(Steps { count: 1, position: StepPosition::Start }));
    /// `step-end`. Stays at 0 until the end.
    pub const STEP_END: Self = Self(Repr::Steps(Steps { count: 1, position: StepPosition::End }));

    /// Every name that parses as an easing without arguments.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|(name, _)| *name)
    }
}

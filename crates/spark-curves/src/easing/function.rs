//! `Easing` itself.

use super::formula::Formula;
use super::steps::{StepPosition, Steps};
use super::stops::{MAX_OUTPUT, Stops};
use super::table::Table;
use crate::error::{Error, ErrorKind};
use crate::time::Time;
use alloc::{sync::Arc, vec::Vec};

/// The largest `f32` below 1.
pub(crate) const BELOW_ONE: f32 = 1.0 - f32::EPSILON / 2.0;

/// A function that reshapes progress from 0 to 1: one of Penner's 30, or anything that CSS can write.
///
/// It is cheap to clone, and prints as text that parses back to an equal value. Names ignore case, `-` and `_`, except
/// that CSS's `ease-in`, `ease-out` and `ease-in-out` are not the quadratic `easeIn`, `easeOut` and `easeInOut`.
///
/// ```
/// use spark_curves::Easing;
///
/// assert_eq!(Easing::IN_QUAD.apply(0.5), 0.25);
/// let stairs: Easing = "steps(4, jump-start)".parse()?;
/// assert_eq!(stairs.apply(0.3), 0.5);
/// assert!("easeInSquare".parse::<Easing>().is_err());
/// # Ok::<(), spark_curves::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Easing(pub(super) Repr);

#[derive(Clone, Default)]
pub(super) enum Repr {
    #[default]
    Linear,
    Named(&'static Named),
    Bezier(Arc<Table>),
    Steps(Steps),
    Stops(Arc<Stops>),
}

/// An easing's table, without a copy of it.
#[derive(Clone, Debug)]
pub(crate) enum SharedTable {
    Static(&'static Table),
    Counted(Arc<Table>),
}

impl SharedTable {
    pub(crate) const IDENTITY: Self = Self::Static(&Table::IDENTITY);

    pub(crate) fn of(easing: &Easing) -> Option<Self> {
        match &easing.0 {
            Repr::Named(named) => Some(Self::Static(&named.table)),
            Repr::Bezier(table) => Some(Self::Counted(table.clone())),
            Repr::Linear | Repr::Steps(_) | Repr::Stops(_) => None,
        }
    }
}

impl core::ops::Deref for SharedTable {
    type Target = Table;

    #[inline(always)]
    fn deref(&self) -> &Table {
        match self {
            Self::Static(table) => table,
            Self::Counted(table) => table,
        }
    }
}

pub(super) struct Named {
    pub(super) name: &'static str,
    pub(super) table: Table,
}

impl Easing {
    /// Leaves progress as it is.
    pub const LINEAR: Self = Self(Repr::Linear);

    /// CSS's `cubic-bezier()`, with an error under 1e-6 (relative, where the output is beyond 1).
    ///
    /// This builds a table of under a kilobyte, which clones share: make it once and clone it.
    ///
    /// # Errors
    /// If `x1` or `x2` is outside 0..=1, or `y1` or `y2` is beyond a million either way.
    pub fn cubic_bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Result<Self, Error> {
        let message = if !((0.0..=1.0).contains(&x1) && (0.0..=1.0).contains(&x2)) {
            "x1 and x2 of a cubic-bezier() easing must lie between 0 and 1"
        } else if !(y1.abs() <= MAX_OUTPUT && y2.abs() <= MAX_OUTPUT) {
            "y1 and y2 of a cubic-bezier() easing must lie between -1000000 and 1000000"
        } else {
            return Ok(Self(Repr::Bezier(Arc::new(Table::new(Formula::Bezier([x1, y1, x2, y2]))))));
        };
        Err(Error::new(ErrorKind::Easing, message))
    }

    /// CSS's `steps()`: `count` flat steps of equal length.
    ///
    /// # Errors
    /// If `count` is 0, or is 1 with [`StepPosition::None`].
    pub fn steps(count: u32, position: StepPosition) -> Result<Self, Error> {
        Ok(Self(Repr::Steps(Steps::new(count, position)?)))
    }

    /// CSS's `linear()`: straight lines through `(input, output)` stops, continued beyond the outer ones.
    ///
    /// An input below an earlier one is raised to it, and two stops with one input make a jump.
    ///
    /// # Errors
    /// If there are fewer than two stops, an input is beyond 10,000 either way, or an output beyond a million.
    pub fn linear_stops(stops: impl IntoIterator<Item = (f64, f32)>) -> Result<Self, Error> {
        let stops: Vec<_> = stops.into_iter().map(|(input, output)| (output, Some(input * 100.0))).collect();
        Ok(Self(Repr::Stops(Arc::new(Stops::new(&stops)?))))
    }

    /// Whether this is [`LINEAR`](Self::LINEAR) itself, rather than a function that happens to be straight.
    #[inline]
    pub fn is_linear(&self) -> bool {
        matches!(self.0, Repr::Linear)
    }

    /// The eased progress, which may leave 0..=1. The input is clamped to 0..=1, and NaN counts as 0.
    ///
    /// The ends give exactly 0 and 1, except where `steps()` or `linear()` says otherwise.
    #[inline]
    pub fn apply(&self, progress: f32) -> f32 {
        // Strictly between 0 and 1, in one comparison.
        let is_inside = (1..1f32.to_bits()).contains(&progress.to_bits());
        match self.table() {
            Some(table) if is_inside => table.at(progress),
            _ => self.apply_without_table(progress),
        }
    }

    fn apply_without_table(&self, progress: f32) -> f32 {
        let x = if progress > 0.0 { progress.min(1.0) } else { 0.0 };
        match &self.0 {
            Repr::Steps(steps) => steps.at(x),
            Repr::Stops(stops) => stops.at(f64::from(x) * 100.0, |stop| (stop / 100.0) as f32 <= x),
            _ => x,
        }
    }

    /// The eased progress after `elapsed` of `length`, with steps on their exact ticks.
    ///
    /// `elapsed` is clamped to the length, and a length of zero or less has already ended.
    #[inline]
    pub fn apply_between(&self, elapsed: Time, length: Time) -> f32 {
        let (elapsed, length) = (elapsed.ticks().max(0), length.ticks());
        if elapsed >= length {
            return self.apply(1.0);
        }
        match &self.0 {
            Repr::Steps(steps) => steps.between(elapsed, length),
            Repr::Stops(stops) => {
                let percent = Stops::percent(elapsed, length);
                stops.at(elapsed as f64 / length as f64 * 100.0, |stop| stop <= percent)
            }
            _ => self.apply(((elapsed as f64 / length as f64) as f32).min(BELOW_ONE)),
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> Option<&Table> {
        match &self.0 {
            Repr::Named(named) => Some(&named.table),
            Repr::Bezier(table) => Some(table),
            _ => None,
        }
    }

    /// The derivative at `x` in 0..=1, taking no notice of jumps.
    pub(crate) fn slope(&self, x: f64) -> f64 {
        match (&self.0, self.table()) {
            (_, Some(table)) => {
                let (from, to) = ((x - 1e-6).max(0.0), (x + 1e-6).min(1.0));
                (table.formula.at(to) - table.formula.at(from)) / (to - from)
            }
            (Repr::Steps(_), _) => 0.0,
            (Repr::Stops(stops), _) => stops.slope(x * 100.0),
            _ => 1.0,
        }
    }

    /// What the eased progress tends to just before the end.
    pub(crate) fn arrival(&self) -> f32 {
        match &self.0 {
            Repr::Steps(steps) => steps.height(steps.count - 1),
            Repr::Stops(stops) => stops.at(100.0, |stop| stop < 100.0),
            _ => 1.0,
        }
    }

    /// Whether a curve's progress jumps at a tick in `(from, to]`, for `0 <= from < to < length`. At tick 0 a curve is
    /// on its key, so an easing that does not start at 0 jumps at tick 1.
    pub(crate) fn jumps_between(&self, from: i64, to: i64, length: i64) -> bool {
        let inside = match &self.0 {
            Repr::Steps(steps) => steps.between(from, length) != steps.between(to, length),
            Repr::Stops(stops) => stops.jumps_between(Stops::percent(from, length), Stops::percent(to, length)),
            _ => false,
        };
        inside || (from == 0 && self.apply(0.0) != 0.0)
    }
}

impl PartialEq for Easing {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Repr::Linear, Repr::Linear) => true,
            (Repr::Named(a), Repr::Named(b)) => a.name == b.name,
            (Repr::Bezier(a), Repr::Bezier(b)) => a.formula == b.formula,
            (Repr::Steps(a), Repr::Steps(b)) => a == b,
            (Repr::Stops(a), Repr::Stops(b)) => a == b,
            _ => false,
        }
    }
}

//! Folding time onto the keys of a curve that repeats.

use crate::modes::Extend;
use crate::time::{Fold, Time};

/// What one side of a curve does with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Folding {
    None,
    Repeat,
    PingPong,
}

impl From<Extend> for Folding {
    fn from(extend: Extend) -> Self {
        match extend {
            Extend::Hold | Extend::Linear => Self::None,
            Extend::Repeat | Extend::Offset => Self::Repeat,
            Extend::PingPong => Self::PingPong,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Laps {
    /// The times of the first and the last key.
    pub(super) first: i64,
    pub(super) last: i64,
    pub(super) before: Folding,
    pub(super) after: Folding,
    /// The total number of plays, or 0 for endless.
    pub(super) count: u32,
}

/// A time, folded onto the keys where the curve repeats.
#[derive(Clone, Copy)]
pub(crate) struct Folded {
    pub(super) lap: i64,
    pub(crate) time: i64,
    /// Which way local time runs: 1, -1, or 0 once the last play has ended.
    pub(super) direction: i8,
}

impl Laps {
    pub(crate) fn place(&self, time: i64) -> Folded {
        let Self { first, last, count, .. } = *self;
        let folding = if time < first { self.before } else { self.after };
        if folding == Folding::None {
            return Folded { lap: 0, time, direction: 1 };
        }
        let length = last - first;
        // The time and the first key are folded apart, as the span between them may not fit an i64.
        let [now, zero] = [time, first].map(|at| Fold::new(Time::from_ticks(at), Time::from_ticks(length), false));
        let rest = (now.time - zero.time).ticks();
        let lap = now.lap.saturating_sub(zero.lap).saturating_sub((rest < 0).into());
        let rest = if rest < 0 { rest + length } else { rest };
        let backwards = |lap: i64| folding == Folding::PingPong && lap & 1 == 1;
        if count > 0 && lap >= count.into() {
            let lap = i64::from(count) - 1;
            Folded { lap, time: if backwards(lap) { first } else { last }, direction: 0 }
        } else if backwards(lap) {
            Folded { lap, time: last - rest, direction: -1 }
        } else {
            Folded { lap, time: first + rest, direction: 1 }
        }
    }
}

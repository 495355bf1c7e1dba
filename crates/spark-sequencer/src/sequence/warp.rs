//! The integral of a rate curve, in straight pieces, so that it is exact in integers and never decreases.

use alloc::vec::Vec;

use spark_curves::{Ratio, Time};

/// A point on the integral: after `elapsed` of the parent's time, the child's has `advanced` this far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot {
    pub(crate) elapsed: Time,
    pub(crate) advanced: Time,
}

#[derive(Debug)]
pub(crate) struct Warp {
    /// From `(0, 0)`. `elapsed` rises, and `advanced` never falls.
    pub(crate) knots: Vec<Knot>,
    /// The rate after the last knot. It is not negative.
    pub(crate) last_rate: Ratio,
}

/// The line from one knot on, with the slope `rise / run`.
struct Piece {
    from: Knot,
    rise: i128,
    run: i128,
}

impl Warp {
    fn piece(&self, index: usize) -> Piece {
        let from = self.knots[index];
        match self.knots.get(index + 1) {
            Some(to) => Piece {
                from,
                rise: (to.advanced - from.advanced).ticks().into(),
                run: (to.elapsed - from.elapsed).ticks().into(),
            },
            None => Piece { from, rise: self.last_rate.numerator().into(), run: self.last_rate.denominator().into() },
        }
    }

    fn piece_at(&self, elapsed: Time) -> Piece {
        self.piece(self.knots.partition_point(|knot| knot.elapsed <= elapsed).max(1) - 1)
    }

    pub(crate) fn advanced_after(&self, elapsed: Time) -> Time {
        let Piece { from, rise, run } = self.piece_at(elapsed);
        from.advanced + saturate(i128::from((elapsed - from.elapsed).ticks()) * rise / run)
    }

    /// The least time after which it has advanced at least this far. `None` if it never does.
    pub(crate) fn elapsed_until(&self, advanced: Time) -> Option<Time> {
        let Some(index) = self.knots.partition_point(|knot| knot.advanced < advanced).checked_sub(1) else {
            return Some(Time::ZERO);
        };
        let Piece { from, rise, run } = self.piece(index);
        let left = i128::from((advanced - from.advanced).ticks());
        (rise > 0).then(|| from.elapsed + saturate((left * run + rise - 1) / rise))
    }

    pub(crate) fn rate_after(&self, elapsed: Time) -> f64 {
        let Piece { rise, run, .. } = self.piece_at(elapsed);
        rise as f64 / run as f64
    }
}

fn saturate(ticks: i128) -> Time {
    Time::from_ticks(ticks.clamp(0, i64::MAX.into()) as i64)
}

//! Where an included file's time lies in the sequence that is played.

use spark_sequencer::Time;

/// How far a key may be from a cut. Exporters round times, and so do people who type them.
pub(crate) const CUT_TOLERANCE: Time = Time::from_millis(1);

/// What all the includes above a file do to its time. A child has a time of its own, and starts from the default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    /// The time in the file at which the sequence begins.
    pub(crate) zero: Time,
    /// In the file's time.
    cuts: Vec<Time>,
}

impl Placement {
    /// That of a file which this one includes.
    pub(crate) fn of_include(&self, start: Time, cuts: &[Time]) -> Self {
        let outer_cuts = self.cuts.iter().map(|cut| *cut - start);
        let mut cuts: Vec<_> = outer_cuts.chain(cuts.iter().copied()).collect();
        cuts.sort_unstable();
        Self { zero: self.zero - start, cuts }
    }

    /// Where to key a value that never changes: at the file's own 0, unless that is cropped.
    pub(crate) fn time_of_constants(&self) -> Time {
        self.zero.max(Time::ZERO)
    }

    pub(crate) fn cut_count(&self) -> usize {
        self.cuts.len()
    }

    pub(crate) fn has_cut_at(&self, time: Time) -> bool {
        let first = self.cuts.partition_point(|cut| *cut < time - CUT_TOLERANCE);
        self.cuts.get(first).is_some_and(|cut| *cut <= time + CUT_TOLERANCE)
    }
}

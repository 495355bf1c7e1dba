//! Markers, as the transport needs them.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::draft::Marker;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hold {
    pub(crate) name: Arc<str>,
    pub(crate) time: Time,
    pub(crate) skippable: bool,
    /// Only if repeating the range takes some time.
    pub(crate) loop_from: Option<Time>,
}

/// A tick with a hold or a `goto`, which forward playback cannot simply run through.
#[derive(Debug)]
pub(crate) struct Stop {
    pub(crate) time: Time,
    pub(crate) hold: Option<Hold>,
    /// Always later than `time`.
    pub(crate) goto: Option<Time>,
}

#[derive(Debug, Default)]
pub(crate) struct Markers {
    /// By time.
    pub(crate) all: Vec<Marker>,
    /// The places in `all` of those that have a name, by name.
    pub(crate) by_name: Vec<usize>,
    /// By time, one for each tick, and none beyond the duration.
    pub(crate) stops: Vec<Stop>,
    /// Whether `goto`s lead from the start to the end in no time, so that repeating would never let time pass.
    pub(crate) lap_is_instant: bool,
    /// Whether there is a hold on that way, at which time does pass.
    pub(crate) instant_lap_holds: bool,
}

impl Markers {
    pub(crate) fn named(&self, name: &str) -> Option<&Marker> {
        let found = self.by_name.binary_search_by(|&index| self.all[index].name.as_str().cmp(name)).ok()?;
        Some(&self.all[self.by_name[found]])
    }

    /// The stops at `time` and after it.
    pub(crate) fn from(&self, time: Time) -> &[Stop] {
        &self.stops[self.stops.partition_point(|stop| stop.time < time)..]
    }

    pub(crate) fn at(&self, time: Time) -> Option<&Stop> {
        self.from(time).first().filter(|stop| stop.time == time)
    }
}

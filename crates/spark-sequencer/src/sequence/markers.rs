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

/// A tick at which forward playback must look up.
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
    /// By time, one for each tick, and none beyond the duration.
    pub(crate) stops: Vec<Stop>,
    /// Whether `goto`s lead from the start to the end in no time, so that repeating would never let time pass.
    pub(crate) lap_is_instant: bool,
    /// Whether there is a hold on that way, at which time does pass.
    pub(crate) instant_lap_holds: bool,
}

impl Markers {
    /// The stops at `time` and after it.
    pub(crate) fn from(&self, time: Time) -> &[Stop] {
        &self.stops[self.stops.partition_point(|stop| stop.time < time)..]
    }

    pub(crate) fn at(&self, time: Time) -> Option<&Stop> {
        self.from(time).first().filter(|stop| stop.time == time)
    }
}

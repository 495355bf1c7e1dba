//! Skipping: a jump that fires the events which matter on the way.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use spark_curves::Time;

use super::state::Transport;
use crate::cues::{Action, Firing, Pass, VoicesToEnd};
use crate::sequence::{Program, Stop};
use crate::sink::StopReason;

const TICK: Time = Time::from_ticks(1);

/// Where a skip goes.
struct Route {
    /// The ticks whose events it fires, in order. Any may be empty.
    passes: Vec<RangeInclusive<Time>>,
    /// The marker or hold that it arrives at, as a seek does, firing that tick's cues later. `None` if it runs to the end.
    arrival: Option<Time>,
    destination: Time,
}

impl Transport {
    /// Skips to `marker`, or to the end. Says whether it did anything.
    pub(crate) fn skip(&mut self, program: &Program, marker: Option<Time>) -> bool {
        let time = self.time();
        let backwards = self.playhead.is_backwards();
        let marker = marker.map(|marker| program.clamp(marker));
        let is_behind = marker.is_some_and(|marker| if backwards { marker >= time } else { marker <= time });
        let is_held = self.hold.as_ref().is_some_and(|hold| !hold.skippable);
        if !self.run.is_under_way() || is_behind || is_held {
            return false;
        }
        let route = if backwards { self.route_backwards(marker) } else { self.route_forwards(program, marker) };
        if route.arrival == Some(time) {
            return false;
        }

        self.note(Action::Leave { to: Some(route.destination), voices: VoicesToEnd::All, reason: StopReason::Skip });
        for ticks in route.passes.iter().filter(|ticks| !ticks.is_empty()) {
            self.note(Action::Pass(Pass::over(*ticks.start(), *ticks.end(), backwards, Firing::Essentials)));
        }
        self.arrive(route.destination);
        self.release_hold();
        self.clock.set_remainder(0);
        if route.arrival.is_none() {
            self.finish();
        }
        true
    }

    /// Backwards there are no holds and no `goto`s.
    fn route_backwards(&self, marker: Option<Time>) -> Route {
        let first = marker.map_or(Time::ZERO, |marker| marker + TICK);
        let last = if self.playhead.is_arriving() { self.time() } else { self.time() - TICK };
        Route { passes: vec![first..=last], arrival: marker, destination: marker.unwrap_or(Time::ZERO) }
    }

    /// Follows the `goto`s, as far as the marker or the first unskippable hold.
    fn route_forwards(&self, program: &Program, marker: Option<Time>) -> Route {
        let mut passes = Vec::new();
        let mut at = self.time();
        let mut first_due = if self.playhead.is_arriving() { at } else { at + TICK };
        let mut halt = None;
        for stop in program.markers.from(at) {
            if marker.is_some_and(|marker| marker <= stop.time.max(at)) {
                break;
            }
            if stop.time >= first_due && self.halts_skip(stop) {
                halt = Some(stop.time);
                break;
            }
            if let Some(destination) = stop.goto.filter(|_| stop.time >= at) {
                passes.push(first_due..=stop.time);
                at = destination;
                first_due = destination;
            }
        }
        // A `goto` may lead past the marker. Then the skip ends where that leads, so that no other branch fires.
        let arrival = halt.or(marker.map(|marker| marker.max(at)));
        let destination = arrival.unwrap_or(program.end.max(self.time()));
        passes.push(first_due..=if arrival.is_some() { destination - TICK } else { destination });
        Route { passes, arrival, destination }
    }

    fn halts_skip(&self, stop: &Stop) -> bool {
        let is_ignored = self.passes_holds || self.idling_until.is_some_and(|marker| stop.time <= marker);
        !is_ignored && stop.hold.as_ref().is_some_and(|hold| !hold.skippable)
    }
}

//! Skipping: a jump that fires the events which matter on the way.

use spark_curves::Time;

use super::{Run, Transport};
use crate::cues::{Action, Ending, Firing, Pass, Step, When};
use crate::sequence::{Program, Stop};
use crate::sink::StopReason;

const TICK: Time = Time::from_ticks(1);

impl Transport {
    /// Skips to `marker`, or to the end. Says whether it did anything.
    pub(crate) fn skip(&mut self, program: &Program, marker: Option<Time>) -> bool {
        let (time, backwards, marker) =
            (self.time(), self.playhead.is_backwards(), marker.map(|time| program.clamp(time)));
        let is_behind = marker.is_some_and(|marker| if backwards { marker >= time } else { marker <= time });
        if self.run == Run::Stopped || is_behind || self.hold.as_ref().is_some_and(|hold| !hold.skippable) {
            return false;
        }
        let arrival = if backwards { marker } else { self.walk(program, marker, |_, _| {}).1 };
        if arrival == Some(time) {
            return false;
        }
        let destination = arrival.unwrap_or(if backwards { Time::ZERO } else { program.end.max(time) });
        self.note(Action::Leave { to: Some(destination), voices: Ending::All, reason: StopReason::Skip });

        let due = if self.playhead.is_arriving() { Time::ZERO } else { TICK };
        // An arrival fires the cues of its own tick later, as a seek does.
        let spared = if arrival.is_some() { TICK } else { Time::ZERO };
        let mut steps = core::mem::take(&mut self.steps);
        let mut pass = |first, last| {
            let pass = Pass {
                first,
                last,
                backwards,
                firing: Firing::Essentials,
                turns: false,
                arrives: false,
                resounds: false,
            };
            steps.extend((first <= last).then_some(Step {
                at: time,
                when: When::Command(self.ticket),
                action: Action::Pass(pass),
            }));
        };
        if backwards {
            pass(destination + spared, time - due);
        } else {
            let (from, _) = self.walk(program, marker, &mut pass);
            pass(from, destination - spared);
        }
        self.steps = steps;

        self.arrive(destination);
        self.release();
        self.clock.set_remainder(0);
        if arrival.is_none() {
            self.finish();
        }
        true
    }

    /// Follows the `goto`s forwards, giving `pass` each range of ticks that ends on one. Returns where the last range
    /// begins, and where the skip arrives unless it runs to the end.
    fn walk(&self, program: &Program, marker: Option<Time>, mut pass: impl FnMut(Time, Time)) -> (Time, Option<Time>) {
        let mut at = self.time();
        let mut from = if self.playhead.is_arriving() { at } else { at + TICK };
        for stop in program.markers.from(at) {
            if marker.is_some_and(|marker| marker <= stop.time.max(at)) {
                break;
            } else if stop.time >= from && self.halts_skip(stop) {
                return (from, Some(stop.time));
            } else if let Some(destination) = stop.goto.filter(|_| stop.time >= at) {
                pass(from, stop.time);
                (at, from) = (destination, destination);
            }
        }
        // A `goto` may lead past the marker. Then the skip ends where that leads, so that no other branch fires.
        (from, marker.map(|marker| marker.max(at)))
    }

    fn halts_skip(&self, stop: &Stop) -> bool {
        let ignored = self.passes_holds || self.idling_until.is_some_and(|marker| stop.time <= marker);
        !ignored && stop.hold.as_ref().is_some_and(|hold| !hold.skippable)
    }
}

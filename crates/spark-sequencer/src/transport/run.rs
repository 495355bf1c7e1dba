//! Letting time pass.

use spark_curves::Time;
use spark_timeline::LoopMode;

use super::{Run, Transport};
use crate::cues::{Action, Ending, Firing, MAX_LAPS, Pass};
use crate::sequence::Program;
use crate::sink::{NoticeKind, StopReason};

/// How far there is to go.
#[derive(Clone, Copy)]
enum Goal {
    Distance(Time),
    /// Forwards to this time, or to the first seam.
    Playhead(Time),
}

/// The seams of one run, and the distance that was left at the last two.
#[derive(Default)]
struct Laps {
    count: u32,
    left_at: [Time; 2],
}

impl Transport {
    /// Plays for `step`. If it finishes, gives the part of the step that it took.
    #[inline]
    pub(crate) fn play_for(&mut self, program: &Program, step: Time) -> Option<Time> {
        let before = self.clock;
        let distance = if self.is_waiting() { Time::ZERO } else { self.clock.advance(step).abs() };
        self.travelled = Some(Time::ZERO);
        if self.is_clear_for(program, distance) {
            self.travel(program, distance);
        } else {
            self.run(program, Goal::Distance(distance));
        }
        let travelled = self.travelled.take().unwrap_or_default();
        (self.run == Run::Stopped).then(|| before.step_to_cover(travelled).unwrap_or_default())
    }

    /// Plays forwards up to `time`, whichever way the playhead faces.
    pub(crate) fn advance_to(&mut self, program: &Program, time: Time) {
        if self.run == Run::Stopped || time < self.time() {
            return;
        }
        let backwards = self.playhead.is_backwards();
        self.face(false);
        self.run(program, Goal::Playhead(time));
        if backwards {
            self.face(true);
        }
    }

    /// Whether a run would only travel, as it does in most updates.
    #[inline]
    fn is_clear_for(&self, program: &Program, distance: Time) -> bool {
        !(self.playhead.is_arriving() || self.resound || self.reshow)
            && self.hold.is_none()
            && program.markers.stops.is_empty()
            && self.playhead.edge().is_some_and(|edge| distance < (edge - self.time()).abs())
    }

    fn is_waiting(&self) -> bool {
        self.hold.as_ref().is_some_and(|hold| hold.loop_from.is_none())
    }

    #[inline]
    fn run(&mut self, program: &Program, mut goal: Goal) {
        let mut laps = Laps::default();
        loop {
            if self.playhead.is_arriving() || self.resound || self.reshow {
                self.take_arrival(program);
            }
            let (time, forwards) = (self.time(), !self.playhead.is_backwards());
            let mut stops = if forwards { program.markers.from(time) } else { &[] }.iter().peekable();
            let goto = stops.next_if(|stop| stop.time == time).and_then(|stop| stop.goto);

            if let Some(hold) = self.hold.as_ref().filter(|hold| hold.loop_from.is_none() || hold.time == time) {
                let Some(from) = hold.loop_from else { return self.clock.set_remainder(0) };
                self.jump(from, Ending::Since, StopReason::Seam);
                self.resound = false;
                self.count_lap(&mut laps, &mut goal, 1, u64::MAX);
            } else if let Some(destination) = goto {
                self.jump(destination, Ending::Elsewhere, StopReason::Branch);
                if self.idling_until.is_some_and(|marker| destination > marker) {
                    self.release();
                }
            } else if self.playhead.edge() == Some(time) {
                if !self.loops(program) {
                    return self.finish();
                }
                let period = self.cross_edge();
                let skipped = self.count_lap(&mut laps, &mut goal, period, self.playhead.laps_left());
                self.playhead.set_lap(self.playhead.lap().saturating_add(skipped));
            } else {
                let left = match goal {
                    Goal::Distance(left) => left,
                    Goal::Playhead(target) => target - time,
                };
                let distance = self.travel(program, stops.next().map_or(left, |stop| left.min(stop.time - time)));
                if distance == Time::ZERO {
                    return;
                }
                if let Goal::Distance(left) = &mut goal {
                    *left -= distance;
                }
            }
        }
    }

    fn loops(&self, program: &Program) -> bool {
        let instant = program.markers.lap_is_instant
            && (self.passes_holds || !program.markers.instant_lap_holds)
            && self.playhead.loop_mode() == LoopMode::Repeat
            && !self.playhead.is_backwards();
        self.playhead.laps_left() > 0 && !instant
    }

    fn is_on_turn(&self) -> bool {
        self.playhead.loop_mode() == LoopMode::PingPong
            && self.playhead.edge() == Some(self.time())
            && self.playhead.laps_left() > 0
    }

    /// Starts what covers the playhead, and what lies on it if that is still due.
    fn take_arrival(&mut self, program: &Program) {
        let window = self.playhead.travel(Time::ZERO);
        let firing = if window.includes_from { Firing::Everything } else { Firing::Nothing };
        let resounds = core::mem::take(&mut self.resound);
        self.reshow = false;
        self.note(Action::Pass(Pass {
            backwards: window.backwards,
            firing,
            turns: self.is_on_turn(),
            resounds,
            ..Pass::showing(window.to)
        }));
        if window.includes_from {
            self.meet_hold(program);
        }
    }

    /// Says how far it went.
    #[inline]
    fn travel(&mut self, program: &Program, distance: Time) -> Time {
        let window = self.playhead.travel(distance);
        if window.from == window.to {
            return Time::ZERO;
        }
        if program.cue_count > 0 {
            let pass = Pass { turns: self.is_on_turn(), ..Pass::beyond(window.from, window.to, Firing::Everything) };
            self.note_at(window.from, Action::Pass(pass));
        }
        self.travelled = self.travelled.map(|travelled| travelled + window.length());
        if !program.markers.stops.is_empty() || self.idling_until.is_some() {
            self.meet_hold(program);
        }
        window.length()
    }

    #[inline]
    fn meet_hold(&mut self, program: &Program) {
        let hold = program.markers.at(self.time()).and_then(|stop| stop.hold.as_ref());
        match (hold.filter(|_| !self.playhead.is_backwards()), self.idling_until) {
            (_, Some(marker)) if self.hold.is_none() && self.time() >= marker => self.idling_until = None,
            (Some(hold), None) => {
                self.note(Action::Notice(NoticeKind::Hold { marker: hold.name.clone() }));
                if !self.passes_holds {
                    (self.hold, self.idling_until) = (Some(hold.clone()), hold.loop_from.map(|_| hold.time));
                }
            }
            _ => {}
        }
    }

    /// Begins the next lap, and says after how many laps the pattern repeats.
    fn cross_edge(&mut self) -> usize {
        let (edge, turns) = (self.time(), self.playhead.loop_mode() == LoopMode::PingPong);
        self.playhead.next_lap();
        let reason = if turns { StopReason::Reversed } else { StopReason::Seam };
        self.note_at(edge, Action::Leave { to: Some(self.time()), voices: Ending::All, reason });
        self.note_at(edge, Action::Notice(NoticeKind::Loop));
        self.release();
        self.resound = true;
        self.jumped |= !turns;
        1 + usize::from(turns)
    }

    /// Notes a seam. At the limit, passes over as many whole periods as it can, up to `available` laps, and says how
    /// many laps that was.
    fn count_lap(&mut self, laps: &mut Laps, goal: &mut Goal, period: usize, available: u64) -> u64 {
        self.note(Action::Lap);
        let Goal::Distance(left) = goal else {
            *goal = Goal::Distance(Time::ZERO);
            return 0;
        };
        let cycle = (laps.left_at[period - 1] - *left).ticks();
        laps.count += 1;
        laps.left_at = [*left, laps.left_at[0]];
        if laps.count + (period as u32) < MAX_LAPS || cycle <= 0 {
            return 0;
        }
        let cycles = (left.ticks() / cycle).min((available / period as u64).try_into().unwrap_or(i64::MAX));
        let (distance, count) = (Time::from_ticks(cycles * cycle), cycles.unsigned_abs() * period as u64);
        *left -= distance;
        laps.left_at = laps.left_at.map(|left| left - distance);
        self.travelled = self.travelled.map(|travelled| travelled + distance);
        self.note(Action::Notice(NoticeKind::SilentLaps { count }));
        count
    }
}

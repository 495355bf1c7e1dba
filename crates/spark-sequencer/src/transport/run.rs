//! Letting time pass: travelling from stop to stop, and what happens at holds, `goto`s and the edges of a lap.

use spark_curves::Time;
use spark_timeline::LoopMode;

use super::state::{Run, Transport};
use crate::cues::{Action, Firing, MAX_LAPS, Pass, VoicesToEnd, When};
use crate::sequence::Program;
use crate::sink::{NoticeKind, StopReason};

/// How far there is to go.
#[derive(Clone, Copy)]
enum Goal {
    Distance(Time),
    /// Forwards to this time, or to the first seam.
    Playhead(Time),
}

/// The seams of one run.
#[derive(Default)]
struct Laps {
    count: u32,
    /// The distance that was left at the last seam, and at the one before it.
    left_at: [Time; 2],
}

impl Transport {
    /// Plays for `step` of the game's time. If it finishes, gives the part of the step that it took.
    #[inline]
    pub(crate) fn play_for(&mut self, program: &Program, step: Time) -> Option<Time> {
        let clock_before = self.clock;
        let distance = if self.is_waiting() { Time::ZERO } else { self.clock.advance(step).abs() };
        self.progress = Some(When::Played(Time::ZERO));
        if self.is_clear_for(program, distance) {
            self.travel(program, distance);
        } else {
            self.run(program, Goal::Distance(distance));
        }
        match self.progress.take() {
            Some(When::Played(travelled)) if self.run == Run::Finished => {
                Some(clock_before.step_to_cover(travelled).unwrap_or_default())
            }
            _ => None,
        }
    }

    /// Plays forwards up to `time`, whichever way the playhead faces.
    pub(crate) fn advance_to(&mut self, program: &Program, time: Time) {
        let was_backwards = self.playhead.is_backwards();
        self.face(false);
        self.run(program, Goal::Playhead(time));
        if was_backwards {
            self.face(true);
        }
    }

    /// Whether a run would only travel, as it does in most updates.
    #[inline]
    fn is_clear_for(&self, program: &Program, distance: Time) -> bool {
        !self.has_arrival_due()
            && self.hold.is_none()
            && program.markers.stops.is_empty()
            && self.playhead.edge().is_some_and(|edge| distance < (edge - self.time()).abs())
    }

    #[inline]
    fn has_arrival_due(&self) -> bool {
        self.playhead.is_arriving() || self.restart_voices || self.restart_subtitles
    }

    /// Whether it stands at a hold that does not repeat.
    fn is_waiting(&self) -> bool {
        self.hold.as_ref().is_some_and(|hold| hold.loop_from.is_none())
    }

    /// Each round does one thing: waits or wraps at a hold, follows a `goto`, crosses an edge, or travels to the next
    /// of those.
    fn run(&mut self, program: &Program, mut goal: Goal) {
        let mut laps = Laps::default();
        loop {
            if self.has_arrival_due() {
                self.take_arrival(program);
            }
            let time = self.time();
            let stops_ahead = if self.playhead.is_backwards() { &[] } else { program.markers.from(time) };
            let goto = stops_ahead.first().filter(|stop| stop.time == time).and_then(|stop| stop.goto);

            if self.is_waiting() {
                return self.clock.set_remainder(0);
            } else if let Some(from) =
                self.hold.as_ref().filter(|hold| hold.time == time).and_then(|hold| hold.loop_from)
            {
                self.jump(from, VoicesToEnd::BegunSince, StopReason::Seam);
                // Those begun before the range were never ended.
                self.restart_voices = false;
                self.count_lap(&mut laps, &mut goal, 1, u64::MAX);
            } else if let Some(destination) = goto {
                self.jump(destination, VoicesToEnd::Elsewhere, StopReason::Branch);
                if self.idling_until.is_some_and(|marker| destination > marker) {
                    self.release_hold();
                }
            } else if self.playhead.edge() == Some(time) {
                if !self.loops(program) {
                    return self.finish();
                }
                let period = self.cross_edge();
                let silent = self.count_lap(&mut laps, &mut goal, period, self.playhead.laps_left());
                self.playhead.set_lap(self.playhead.lap().saturating_add(silent));
            } else {
                let left = match goal {
                    Goal::Distance(left) => left,
                    Goal::Playhead(target) => target - time,
                };
                let next_stop = stops_ahead.iter().find(|stop| stop.time > time);
                let distance = self.travel(program, next_stop.map_or(left, |stop| left.min(stop.time - time)));
                if distance == Time::ZERO {
                    return;
                }
                if let Goal::Distance(left) = &mut goal {
                    *left -= distance;
                }
            }
        }
    }

    /// Whether there is another lap. One that would take no time is not played, since it would never end.
    fn loops(&self, program: &Program) -> bool {
        let is_instant = program.markers.lap_is_instant
            && (self.passes_holds || !program.markers.instant_lap_holds)
            && self.playhead.loop_mode() == LoopMode::Repeat
            && !self.playhead.is_backwards();
        self.playhead.laps_left() > 0 && !is_instant
    }

    fn is_on_turn(&self) -> bool {
        self.playhead.loop_mode() == LoopMode::PingPong
            && self.playhead.edge() == Some(self.time())
            && self.playhead.laps_left() > 0
    }

    /// Starts what covers the playhead, and what lies on it if that is still due.
    fn take_arrival(&mut self, program: &Program) {
        let window = self.playhead.travel(Time::ZERO);
        self.note(Action::Pass(Pass {
            firing: if window.includes_from { Firing::Everything } else { Firing::Nothing },
            turns: self.is_on_turn(),
            restarts_voices: self.restart_voices,
            ..Pass::arriving(window.to, window.backwards)
        }));
        self.restart_voices = false;
        self.restart_subtitles = false;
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
            let pass = Pass { turns: self.is_on_turn(), ..Pass::beyond(window.from, window.to) };
            self.note_at(window.from, Action::Pass(pass));
        }
        self.add_progress(window.length());
        if !program.markers.stops.is_empty() || self.idling_until.is_some() {
            self.meet_hold(program);
        }
        window.length()
    }

    #[inline]
    fn add_progress(&mut self, distance: Time) {
        if let Some(When::Played(travelled)) = &mut self.progress {
            *travelled += distance;
        }
    }

    fn meet_hold(&mut self, program: &Program) {
        if let Some(marker) = self.idling_until {
            // A repeating hold that was released runs on through its marker, and ignores other holds until then.
            if self.hold.is_none() && self.time() >= marker {
                self.idling_until = None;
            }
            return;
        }
        let hold = program.markers.at(self.time()).and_then(|stop| stop.hold.as_ref());
        let Some(hold) = hold.filter(|_| !self.playhead.is_backwards()) else { return };
        self.note(Action::Notice(NoticeKind::Hold { marker: hold.name.clone() }));
        if !self.passes_holds {
            self.hold = Some(hold.clone());
            self.idling_until = hold.loop_from.map(|_| hold.time);
        }
    }

    /// Begins the next lap, and says after how many laps the pattern repeats.
    fn cross_edge(&mut self) -> usize {
        let edge = self.time();
        let turns = self.playhead.loop_mode() == LoopMode::PingPong;
        self.playhead.next_lap();
        let reason = if turns { StopReason::Reversed } else { StopReason::Seam };
        self.note_at(edge, Action::Leave { to: Some(self.time()), voices: VoicesToEnd::All, reason });
        self.note_at(edge, Action::Notice(NoticeKind::Loop));
        self.release_hold();
        self.restart_voices = true;
        self.jumped |= !turns;
        if turns { 2 } else { 1 }
    }

    /// Notes a seam. At the limit, passes in silence over as many whole periods as it can, up to `available` laps, and
    /// says how many laps that was.
    fn count_lap(&mut self, laps: &mut Laps, goal: &mut Goal, period: usize, available: u64) -> u64 {
        self.note(Action::Lap);
        let Goal::Distance(left) = goal else {
            *goal = Goal::Distance(Time::ZERO);
            return 0;
        };
        let period_ticks = (laps.left_at[period - 1] - *left).ticks();
        laps.count += 1;
        laps.left_at = [*left, laps.left_at[0]];
        if laps.count + (period as u32) < MAX_LAPS || period_ticks <= 0 {
            return 0;
        }
        let available_periods = (available / period as u64).try_into().unwrap_or(i64::MAX);
        let periods = (left.ticks() / period_ticks).min(available_periods);
        let distance = Time::from_ticks(periods * period_ticks);
        *left -= distance;
        laps.left_at = laps.left_at.map(|left| left - distance);
        self.add_progress(distance);
        let count = periods.unsigned_abs() * period as u64;
        self.note(Action::Notice(NoticeKind::SilentLaps { count }));
        count
    }
}

//! Letting time pass: travelling from stop to stop, and what happens at holds, `goto`s and the edges of a lap.

use spark_curves::Time;
use spark_timeline::LoopMode;

use super::holds::Story;
use super::state::Transport;
use crate::cues::{Action, Firing, MAX_LAPS, Pass, VoicesToEnd, When};
use crate::sequence::Program;
use crate::sink::{NoticeKind, StopReason};

/// How far there is to go.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Distance(Time),
    /// Forwards to this time, or to the first seam.
    Playhead(Time),
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It went as far as it was to go, or waits at a hold.
    Spent,
    /// It has just come to a hold that has a time limit.
    Held,
    /// It finished, or has played all the laps that one update may.
    Over,
}

/// The seams of one update.
#[derive(Default)]
pub(super) struct Laps {
    count: u32,
    /// The distance that was left at the last seam, and at the one before it.
    left_at: [Time; 2],
    /// Whether the lap in hand began in this update, and has taken no time.
    is_instant: bool,
}

impl Laps {
    pub(super) fn note_time_passing(&mut self) {
        self.is_instant = false;
    }
}

impl Transport {
    /// Whether a run would only travel, as it does in most updates.
    #[inline]
    pub(super) fn is_clear_for(&self, program: &Program, distance: Time) -> bool {
        self.clear_distance(program).is_some_and(|clear| distance < clear)
    }

    /// How far it is to the edge, if nothing can happen on the way.
    #[inline]
    pub(crate) fn clear_distance(&self, program: &Program) -> Option<Time> {
        let is_free = !self.has_arrival_due()
            && self.hold.is_none()
            && self.idling_until.is_none()
            && program.markers.stops.is_empty();
        self.playhead.edge().filter(|_| is_free).map(|edge| (edge - self.time()).abs())
    }

    #[inline]
    fn has_arrival_due(&self) -> bool {
        self.playhead.is_arriving() || self.restart_voices || self.restart_subtitles
    }

    /// Each round does one thing: arrives, waits or wraps at a hold, follows a `goto`, crosses an edge, or travels to the
    /// next of those.
    pub(super) fn run(&mut self, story: &mut Story<'_>, mut goal: Goal, laps: &mut Laps) -> Outcome {
        let program = story.program;
        if self.hold.as_ref().is_some_and(|hold| hold.is_closed(story.enabled)) {
            // A variable has closed its last choice, and nothing else could ever leave it.
            self.stop_waiting();
        }
        let mut was_held = self.hold.is_some();
        loop {
            if !was_held && self.hold.as_ref().is_some_and(|hold| hold.limit.is_some()) {
                return Outcome::Held;
            }
            was_held = self.hold.is_some();
            if self.has_arrival_due() {
                laps.is_instant |= self.playhead.is_arriving() && self.time() == Time::ZERO;
                self.take_arrival(story);
                continue;
            }
            if program.markers.laps_vary && laps.count >= MAX_LAPS {
                return Outcome::Over;
            }
            let time = self.time();
            let stops_ahead = if self.playhead.is_backwards() { &[] } else { program.markers.from(time) };
            let stop = stops_ahead.first().filter(|stop| stop.time == time && !self.has_passed_gotos);

            if self.is_waiting(story) {
                self.clock.set_remainder(0);
                return Outcome::Spent;
            } else if let Some(from) =
                self.hold.as_ref().filter(|hold| hold.time == time).and_then(|hold| hold.loop_from)
            {
                self.jump(from, VoicesToEnd::BegunSince, StopReason::Seam);
                // Those begun before the range were never ended.
                self.restart_voices = false;
                self.count_lap(program, laps, &mut goal, 1, u64::MAX);
            } else if let Some(destination) = stop.and_then(|stop| stop.goto(story.enabled)) {
                self.branch(program, destination);
                if self.idling_until.is_some_and(|marker| destination > marker) {
                    self.release_hold();
                }
            } else if self.playhead.edge() == Some(time) {
                if !self.loops(program, laps) {
                    self.finish();
                    return Outcome::Over;
                }
                let period = self.cross_edge();
                let silent = self.count_lap(program, laps, &mut goal, period, self.playhead.laps_left());
                self.playhead.set_lap(self.playhead.lap().saturating_add(silent));
            } else {
                self.has_passed_gotos |= stop.is_some_and(|stop| stop.gotos.iter().any(|goto| goto.when.is_some()));
                let left = match goal {
                    Goal::Distance(left) => left,
                    Goal::Playhead(target) => target - time,
                };
                let next_stop = stops_ahead.iter().find(|stop| stop.time > time);
                let distance = self.travel(program, next_stop.map_or(left, |stop| left.min(stop.time - time)));
                if distance == Time::ZERO {
                    return Outcome::Spent;
                }
                laps.note_time_passing();
                self.meet_hold(story);
                if let Goal::Distance(left) = &mut goal {
                    *left -= distance;
                }
            }
        }
    }

    /// Whether there is another lap. One that takes no time is not followed by another, since that would never end.
    fn loops(&self, program: &Program, laps: &Laps) -> bool {
        let markers = &program.markers;
        let takes_no_time = if markers.laps_vary {
            laps.is_instant
        } else {
            markers.lap_is_instant && (self.passes_holds || !markers.instant_lap_holds)
        };
        let is_instant =
            takes_no_time && self.playhead.loop_mode() == LoopMode::Repeat && !self.playhead.is_backwards();
        self.playhead.laps_left() > 0 && !is_instant
    }

    fn is_on_turn(&self) -> bool {
        self.playhead.loop_mode() == LoopMode::PingPong
            && self.playhead.edge() == Some(self.time())
            && self.playhead.laps_left() > 0
    }

    /// Starts what covers the playhead, and what lies on it if that is still due.
    fn take_arrival(&mut self, story: &mut Story<'_>) {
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
            self.meet_hold(story);
        }
    }

    /// Says how far it went.
    #[inline(always)]
    pub(super) fn travel(&mut self, program: &Program, distance: Time) -> Time {
        let window = self.playhead.travel(distance);
        if window.from == window.to {
            return Time::ZERO;
        }
        if program.needs_passes {
            let pass = Pass { turns: self.is_on_turn(), ..Pass::beyond(window.from, window.to) };
            self.note_at(window.from, Action::Pass(pass));
        }
        self.add_progress(window.length());
        self.has_passed_gotos = false;
        window.length()
    }

    #[inline]
    fn add_progress(&mut self, distance: Time) {
        if let Some(When::Played(_, travelled)) = &mut self.progress {
            *travelled += distance;
        }
    }

    /// Begins the next lap, and says after how many laps the pattern repeats.
    fn cross_edge(&mut self) -> usize {
        let edge = self.time();
        let turns = self.playhead.loop_mode() == LoopMode::PingPong;
        self.playhead.next_lap();
        self.has_passed_gotos = false;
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
    fn count_lap(&mut self, program: &Program, laps: &mut Laps, goal: &mut Goal, period: usize, available: u64) -> u64 {
        self.note(Action::Lap);
        let Goal::Distance(left) = goal else {
            *goal = Goal::Distance(Time::ZERO);
            return 0;
        };
        let period_ticks = (laps.left_at[period - 1] - *left).ticks();
        laps.count += 1;
        laps.left_at = [*left, laps.left_at[0]];
        if laps.count + (period as u32) < MAX_LAPS || period_ticks <= 0 || program.markers.laps_vary {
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

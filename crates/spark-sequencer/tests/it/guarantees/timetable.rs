//! When each cue of a tree of children happens, worked out from the manual's rules alone.
//!
//! The model has no windows, steps or tables. It knows only a child's time at each tick of its parent, and searches for
//! the first tick that reaches a cue. All times are ticks.

use std::ops::Range;

/// Rates are counted in quarters, so that their integral is exact.
pub(super) const FULL_RATE: i64 = 4;

/// A sequence with no loops or markers. Its events are all for one role, which is spawned.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Unique in its tree.
    pub(super) name: String,
    pub(super) length: i64,
    pub(super) events: Vec<i64>,
    pub(super) spans: Vec<Range<i64>>,
    pub(super) spawn: Range<i64>,
    pub(super) clips: Vec<Placement>,
}

#[derive(Clone, Debug)]
pub(super) struct Placement {
    pub(super) piece: Piece,
    pub(super) start: i64,
    pub(super) offset: i64,
    pub(super) pace: Pace,
    pub(super) duration: Option<i64>,
    pub(super) plays: i64,
}

#[derive(Clone, Debug)]
pub(super) enum Pace {
    Steady(i64),
    /// Each rate holds from its time on. The first is at 0.
    Steps(Vec<(i64, i64)>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Firing {
    pub(super) time: i64,
    pub(super) name: String,
    pub(super) role: String,
}

/// One run of a span.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub(super) begin: i64,
    pub(super) end: i64,
    pub(super) name: String,
}

/// In the time of one piece.
#[derive(Debug, Default)]
pub(super) struct Timetable {
    pub(super) events: Vec<Firing>,
    pub(super) spans: Vec<Run>,
    /// Each is named after the piece whose role exists then.
    pub(super) lives: Vec<Run>,
}

impl Timetable {
    /// A role is there for a cue on the tick where its life ends, too.
    pub(super) fn has_target(&self, event: &Firing) -> bool {
        self.lives.iter().any(|life| life.name == event.role && (life.begin..=life.end).contains(&event.time))
    }
}

impl Piece {
    pub(super) fn timetable(&self) -> Timetable {
        let events = self.events.iter().enumerate().map(|(index, &time)| Firing {
            time,
            name: format!("{} {index}", self.name),
            role: self.name.clone(),
        });
        let run = |range: &Range<i64>, name| Run { begin: range.start, end: range.end, name };
        let spans = self.spans.iter().enumerate().map(|(index, span)| run(span, format!("{} {index}", self.name)));
        let lives = vec![run(&self.spawn, self.name.clone())];
        let mut table = Timetable { events: events.collect(), spans: spans.collect(), lives };
        self.clips.iter().for_each(|clip| clip.enter_into(&mut table));

        table.events.retain(|event| event.time <= self.length);
        for runs in [&mut table.spans, &mut table.lives] {
            runs.retain(|run| run.begin <= self.length);
            // A child's time stops at its length, so what covers that lasts for as long as the play does.
            runs.iter_mut().filter(|run| run.end > self.length).for_each(|run| run.end = i64::MAX);
        }
        table
    }
}

impl Placement {
    /// The child's time, `elapsed` into a play: the offset plus the integral of the rate.
    fn child_time(&self, elapsed: i64) -> i64 {
        let quarters = match &self.pace {
            Pace::Steady(rate) => rate * elapsed,
            Pace::Steps(steps) => {
                let ends = steps.iter().skip(1).map(|(time, _)| *time).chain([i64::MAX]);
                steps.iter().zip(ends).map(|((from, rate), to)| rate.max(&0) * (to.min(elapsed) - from).max(0)).sum()
            }
        };
        self.offset + quarters / FULL_RATE
    }

    /// The first tick of a play at which the child's time is at least `time`, if that is within ten minutes.
    fn first_tick_at(&self, time: i64) -> Option<i64> {
        let mut range = 0..600 * 705_600_000;
        if self.child_time(range.end) < time {
            return None;
        }
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            range = if self.child_time(middle) >= time { range.start..middle } else { middle + 1..range.end };
        }
        Some(range.start)
    }

    fn enter_into(&self, parent: &mut Timetable) {
        let child = self.piece.timetable();
        let one_play = self.duration.unwrap_or_else(|| self.first_tick_at(self.piece.length).unwrap());
        for start in (0..self.plays).map(|play| self.start + play * one_play) {
            let reached = |time| Some(start + self.first_tick_at(time).filter(|tick| *tick <= one_play)?);
            let events = child.events.iter().filter(|event| event.time >= self.offset);
            parent
                .events
                .extend(events.filter_map(|event| Some(Firing { time: reached(event.time)?, ..event.clone() })));

            // What covers the offset begins with the play, and what outlasts the play ends with it.
            let place = |run: &Run, latest: i64| {
                Some(Run {
                    begin: reached(run.begin)?,
                    end: reached(run.end).unwrap_or(latest),
                    name: run.name.clone(),
                })
            };
            let last_tick = start + one_play;
            parent.spans.extend(child.spans.iter().filter_map(|span| place(span, last_tick)));
            // A clip has a pose on its last tick too, whereas a seam shows the next play.
            let gone_by = last_tick + i64::from(last_tick == self.start + self.plays * one_play);
            parent.lives.extend(
                child.lives.iter().filter(|life| life.end >= self.offset).filter_map(|life| place(life, gone_by)),
            );
        }
    }
}

//! Playing through holds that resume by themselves, which cut the step into legs.

use spark_curves::Time;

use super::holds::Story;
use super::run::{Goal, Laps, Outcome};
use super::state::Transport;
use crate::cues::{Leg, Pace, Step, When};
use crate::index::BusId;
use crate::sequence::TimeLimit;
use crate::sink::ChosenBy;

/// Given the steps so far, says how far into the update's step the last real-clock voice on a bus ends.
pub(crate) type LastEnd<'a> = &'a mut dyn FnMut(&[Step], BusId) -> Option<Time>;

impl Transport {
    /// Each round lets a hold's time run out, or else plays until that could next happen.
    pub(super) fn play_timed(&mut self, story: &mut Story<'_>, pace: Pace, last_end: LastEnd<'_>) {
        let end = pace.step;
        let mut laps = Laps::default();
        let mut now = pace.delay;
        // What a command has left due may start the voices that a hold waits for.
        let mut outcome = self.run(story, Goal::Distance(Time::ZERO), &mut laps);
        loop {
            match outcome {
                Outcome::Over => return,
                Outcome::Held => {
                    now = self.progress.map_or(now, |when| pace.time(when)).max(now);
                    self.begin_leg(now);
                }
                Outcome::Spent => {}
            }
            let limit = self.hold.as_ref().and_then(|hold| hold.limit);
            if let Some(TimeLimit::Until(bus)) = limit {
                self.time_left =
                    Some(last_end(&self.steps, bus).map_or(Time::ZERO, |last| (last - now).max(Time::ZERO)));
            }

            if let Some(hold) = self.hold.clone().filter(|_| self.time_left == Some(Time::ZERO)) {
                self.begin_leg(now);
                self.leave_by(story, &hold, hold.default_choice(), ChosenBy::Timeout);
                outcome = self.run(story, Goal::Distance(Time::ZERO), &mut laps);
            } else if now < end || outcome == Outcome::Held {
                // Even with no time left, a hold that repeats goes back to the start of its range.
                let part = self.time_left.map_or(end - now, |left| left.min(end - now));
                outcome = self.play_part(story, part, &mut laps);
                if outcome == Outcome::Spent {
                    now += part;
                }
            } else {
                return;
            }
        }
    }

    fn play_part(&mut self, story: &mut Story<'_>, part: Time, laps: &mut Laps) -> Outcome {
        if part > Time::ZERO {
            laps.note_time_passing();
        }
        self.time_left = self.time_left.map(|left| left - part);
        let distance = if self.is_waiting(story) { Time::ZERO } else { self.clock.advance(part).abs() };
        self.run(story, Goal::Distance(distance), laps)
    }

    fn begin_leg(&mut self, now: Time) {
        self.clock.set_remainder(0);
        self.progress = Some(When::Played(Leg::From(now), Time::ZERO));
    }
}

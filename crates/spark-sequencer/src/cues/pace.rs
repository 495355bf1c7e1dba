//! When things happen within one update.
//!
//! A playhead moves at a steady speed, so the distance that it has come says how much of the game's time has passed.
//! A hold with a time limit breaks that, since time passes while it waits. So the step is cut into **legs** where such
//! a hold begins and ends, and distances are counted within a leg:
//!
//! ```text
//! the step   |------------------------------------------|
//! legs       |  first     | at the hold    | after it   |
//! distance   0 1 2 3 4 5  0 0 0 0 0 0 0 0  0 1 2 3 4 5
//! ```

use spark_curves::Time;
use spark_timeline::Clock;

/// A point in the history of one update, which orders what different players did. The variants are in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    /// Left over from before the last update or load, with its place among such leftovers.
    Earlier(u64),
    /// By the command with this ticket.
    Command(u64),
    /// This far into the update's step, in the game's time.
    InStep(Time),
}

/// When a step happened, as its own player knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum When {
    At(Moment),
    /// After the playhead had moved this far in a leg. The player's [`Pace`] turns that into a [`Moment`].
    Played(Leg, Time),
}

impl When {
    pub(crate) const END_OF_STEP: Self = Self::At(Moment::InStep(Time::MAX));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leg {
    First,
    /// It began this far into the update's step, on a whole tick of the playhead.
    From(Time),
}

/// What turns a distance that a playhead moved into the game's time, and back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// The player's, as it was before the step.
    pub(crate) clock: Clock,
    /// The part of the step that passed before it started.
    pub(crate) delay: Time,
    pub(crate) step: Time,
}

impl Pace {
    pub(crate) fn moment(self, when: When) -> Moment {
        match when {
            When::At(earlier @ (Moment::Earlier(_) | Moment::Command(_))) => earlier,
            When::At(Moment::InStep(_)) | When::Played(..) => Moment::InStep(self.time(when)),
        }
    }

    /// How far into the step it is. Commands come at its start.
    pub(crate) fn time(self, when: When) -> Time {
        match when {
            When::Played(leg, distance) => {
                let (start, clock) = self.start_of(leg);
                (start + clock.step_to_cover(distance).unwrap_or(self.step)).min(self.step)
            }
            When::At(Moment::InStep(time)) => time.min(self.step),
            When::At(Moment::Earlier(_) | Moment::Command(_)) => Time::ZERO,
        }
    }

    /// How far a playhead that kept going would have come in a leg, `time` into the step. `None` before it began.
    pub(crate) fn distance(self, leg: Leg, time: Time) -> Option<Time> {
        let (start, mut clock) = self.start_of(leg);
        (time >= start).then(|| clock.advance(time - start).abs())
    }

    /// Whether something has happened `time` into the step.
    pub(crate) fn has_come(self, when: When, time: Time) -> bool {
        match when {
            When::Played(leg, distance) => Some(distance) <= self.distance(leg, time),
            When::At(Moment::InStep(own)) => own <= time,
            When::At(Moment::Earlier(_) | Moment::Command(_)) => true,
        }
    }

    fn start_of(self, leg: Leg) -> (Time, Clock) {
        match leg {
            Leg::First => (self.delay, self.clock),
            Leg::From(start) => (start, Clock::new(self.clock.speed())),
        }
    }
}

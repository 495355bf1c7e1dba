//! The two ways in which time passes: an update's step, and `advance_to`.

use spark_curves::Time;

use super::holds::Story;
use super::run::{Goal, Laps};
use super::state::{Run, Transport};
use super::timed::LastEnd;
use crate::cues::{Leg, Pace, When};
use crate::sequence::Program;

impl Transport {
    /// Plays for `step` if that only moves the playhead on, as it does in most updates. Says whether it did.
    #[inline(always)]
    pub(crate) fn coast(&mut self, program: &Program, step: Time) -> bool {
        let mut clock = self.clock;
        let distance = clock.advance(step).abs();
        let is_clear = self.is_clear_for(program, distance);
        if is_clear {
            self.clock = clock;
            self.progress = Some(When::Played(Leg::First, Time::ZERO));
            self.travel(program, distance);
            self.progress = None;
        }
        is_clear
    }

    /// The same for a step that is known to be clear, in a sequence that has no use for the ticks passed.
    #[inline(always)]
    pub(crate) fn cruise(&mut self, step: Time) {
        let distance = self.clock.advance(step).abs();
        self.playhead.travel(distance);
        self.has_passed_gotos &= distance == Time::ZERO;
    }

    /// Plays from the pace's delay to its step. If it finishes, gives how far into the step that was.
    pub(crate) fn play_for(&mut self, story: &mut Story<'_>, pace: Pace, last_end: LastEnd<'_>) -> Option<Time> {
        self.progress = Some(When::Played(Leg::First, Time::ZERO));
        if story.program.markers.has_limits {
            self.play_timed(story, pace, last_end);
        } else {
            let distance = self.clock.advance(pace.step - pace.delay).abs();
            self.run(story, Goal::Distance(distance), &mut Laps::default());
        }
        self.progress.take().filter(|_| self.run == Run::Finished).map(|when| pace.time(when))
    }

    /// Plays forwards up to `time`, whichever way the playhead faces.
    pub(crate) fn advance_to(&mut self, story: &mut Story<'_>, time: Time) {
        let was_backwards = self.playhead.is_backwards();
        self.face(false);
        self.run(story, Goal::Playhead(time), &mut Laps::default());
        if was_backwards {
            self.face(true);
        }
    }
}

//! States, holds, branches and skip. It moves the playhead and writes down what it did; it knows no cues and no sinks.

mod run;
mod skip;

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::{Clock, LoopMode, Playhead, Speed};

use crate::cues::{Action, Ending, Pass, Step, When};
use crate::sequence::{Hold, Program};
use crate::sink::{NoticeKind, StopReason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    Stopped,
    /// Holding too.
    Playing,
    Paused,
}

#[derive(Clone, Debug)]
pub(crate) struct Transport {
    pub(crate) run: Run,
    /// Stopped because it reached the end.
    pub(crate) finished: bool,
    /// While it is arriving, the cues and the hold on its tick are still due.
    pub(crate) playhead: Playhead,
    pub(crate) clock: Clock,
    /// The last speed that was not 0 was negative.
    pub(crate) reverse: bool,
    pub(crate) hold: Option<Hold>,
    /// The marker of a repeating hold, until it is passed. Holds before it are ignored.
    pub(crate) idling_until: Option<Time>,
    pub(crate) passes_holds: bool,
    /// The voices that span the playhead are due to start, once playing.
    pub(crate) resound: bool,
    /// The subtitles that cover the playhead are due to show.
    pub(crate) reshow: bool,
    /// The playhead has jumped since this was last cleared.
    pub(crate) jumped: bool,
    pub(crate) steps: Vec<Step>,
    /// Its director's count of commands, as of the last time that it was reached for.
    pub(crate) ticket: u64,
    /// How far the update in hand has played; `None` during a command.
    travelled: Option<Time>,
}

impl Transport {
    pub(crate) fn new(program: &Program) -> Self {
        let mut playhead = Playhead::new(program.duration);
        playhead.set_loop(program.loop_mode, program.loop_count);
        Self {
            run: Run::Stopped,
            finished: false,
            playhead,
            clock: Clock::default(),
            reverse: false,
            hold: None,
            idling_until: None,
            passes_holds: false,
            resound: false,
            reshow: false,
            jumped: false,
            steps: Vec::new(),
            ticket: 0,
            travelled: None,
        }
    }

    #[inline]
    pub(crate) fn time(&self) -> Time {
        self.playhead.time()
    }

    pub(crate) fn note(&mut self, action: Action) {
        self.note_at(self.time(), action);
    }

    pub(crate) fn note_at(&mut self, at: Time, action: Action) {
        self.steps.push(Step { at, when: self.travelled.map_or(When::Command(self.ticket), When::Played), action });
    }

    /// Every jump of the playhead goes through here.
    pub(crate) fn jump(&mut self, to: Time, voices: Ending, reason: StopReason) {
        self.note(Action::Leave { to: Some(to), voices, reason });
        self.arrive(to);
    }

    fn arrive(&mut self, at: Time) {
        self.playhead.seek(at);
        (self.resound, self.reshow, self.jumped) = (true, true, true);
    }

    /// A jump that a command asked for: it leaves any hold, and starts from a whole tick.
    fn relocate(&mut self, to: Time, voices: Ending, reason: StopReason) {
        self.jump(to, voices, reason);
        self.release();
        self.clock.set_remainder(0);
    }

    fn release(&mut self) {
        (self.hold, self.idling_until) = (None, None);
    }

    pub(crate) fn play(&mut self, program: &Program) {
        match core::mem::replace(&mut self.run, Run::Playing) {
            Run::Playing => {}
            Run::Paused => self.note(Action::Resume),
            Run::Stopped => {
                self.rewind();
                self.arrive(if self.reverse { program.end } else { Time::ZERO });
                // Room for a seam, and for each of a few markers, in one update.
                self.steps.reserve(12 + 6 * program.markers.stops.len().min(8));
            }
        }
    }

    pub(crate) fn pause(&mut self) {
        if self.run == Run::Playing {
            self.run = Run::Paused;
            self.note(Action::Pause);
        }
    }

    /// Continues after a pause, or else releases a hold.
    pub(crate) fn resume(&mut self, program: &Program) {
        match self.run {
            Run::Paused => self.play(program),
            Run::Playing => self.hold = None,
            Run::Stopped => {}
        }
    }

    pub(crate) fn resume_at(&mut self, program: &Program, name: &str, time: Time) {
        let Some(hold) = self.hold.take() else { return };
        // A branch that begins on the hold's own tick is simply what follows it. Arriving there would hold again.
        if time != hold.time || name == &*hold.name {
            self.relocate(program.clamp(time), Ending::Elsewhere, StopReason::Branch);
        }
        self.play(program);
    }

    pub(crate) fn stop(&mut self) {
        if self.run != Run::Stopped {
            self.end(StopReason::Stopped, NoticeKind::Stopped);
        }
        self.rewind();
    }

    fn finish(&mut self) {
        self.end(StopReason::Finished, NoticeKind::Finished);
        self.finished = true;
    }

    fn end(&mut self, reason: StopReason, notice: NoticeKind) {
        self.note(Action::Leave { to: None, voices: Ending::All, reason });
        self.note(Action::Notice(notice));
        self.release();
        (self.run, self.resound, self.reshow) = (Run::Stopped, false, false);
    }

    fn rewind(&mut self) {
        self.finished = false;
        self.playhead.seek(Time::ZERO);
        self.playhead.set_lap(0);
        self.playhead.set_backwards(self.reverse);
        self.clock.set_remainder(0);
    }

    pub(crate) fn seek(&mut self, program: &Program, to: Time) {
        self.relocate(program.clamp(to), Ending::All, StopReason::Seek);
        if self.run == Run::Stopped {
            (self.run, self.finished) = (Run::Paused, false);
        }
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.clock.set_speed(speed);
        if speed != Speed::ZERO && (speed < Speed::ZERO) != self.reverse {
            self.reverse = !self.reverse;
            self.face(!self.playhead.is_backwards());
        }
        self.note(Action::Speed(speed.as_f64().abs()));
    }

    pub(crate) fn set_loop(&mut self, mode: LoopMode, plays: u32) {
        self.playhead.set_loop(mode, plays);
        // The way back of a ping-pong is played out, but must not be what repeats.
        if mode == LoopMode::Repeat {
            self.face(self.reverse);
        }
    }

    pub(crate) fn set_passes_holds(&mut self, passes: bool) {
        self.passes_holds = passes;
        self.hold = self.hold.take().filter(|_| !passes);
    }

    /// Voices sound only going forwards, and holds hold only then.
    fn face(&mut self, backwards: bool) {
        let turned = self.playhead.is_backwards() != backwards;
        self.playhead.set_backwards(backwards);
        if turned && self.run != Run::Stopped {
            self.turned();
        }
    }

    fn turned(&mut self) {
        self.resound = true;
        if self.playhead.is_backwards() {
            self.note(Action::Leave { to: Some(self.time()), voices: Ending::All, reason: StopReason::Reversed });
            self.release();
        }
    }

    /// What an update does for a paused player.
    pub(crate) fn show(&mut self) {
        if core::mem::take(&mut self.reshow) {
            self.note(Action::Pass(Pass { backwards: self.playhead.is_backwards(), ..Pass::showing(self.time()) }));
        }
    }
}

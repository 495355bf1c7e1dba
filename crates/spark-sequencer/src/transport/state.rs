//! The transport's state, and the commands that change it at once.

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::{Clock, LoopMode, Playhead, Speed};

use crate::cues::{Action, Moment, Pace, Pass, Step, VoicesToEnd, When};
use crate::sequence::{Hold, Program, TrackSet};
use crate::sink::{NoticeKind, StopReason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Run {
    /// Not started, or stopped and rewound.
    Stopped,
    /// Stopped at the end, because it got there.
    Finished,
    /// Holding too.
    Playing,
    Paused,
}

impl Run {
    /// Whether it is somewhere between a start and an end.
    #[inline]
    pub(crate) fn is_under_way(self) -> bool {
        matches!(self, Self::Playing | Self::Paused)
    }
}

#[derive(Clone, Debug)]
// In the order written, with what a cruise touches first.
#[repr(C)]
pub(crate) struct Transport {
    /// While it is arriving, the cues and the hold on its tick are still due.
    pub(crate) playhead: Playhead,
    pub(crate) clock: Clock,
    /// No `goto` on the playhead's tick was open when it got there, and one that has opened since is behind it.
    pub(crate) has_passed_gotos: bool,
    pub(crate) run: Run,
    /// The last speed that was not 0 was negative.
    pub(crate) is_reversed: bool,
    pub(crate) hold: Option<Hold>,
    /// The marker of a repeating hold, until it is passed. Holds before it are ignored.
    pub(crate) idling_until: Option<Time>,
    pub(crate) passes_holds: bool,
    /// Until the hold resumes by itself.
    pub(crate) time_left: Option<Time>,
    /// The voices that cover the playhead are due to start, once playing.
    pub(crate) restart_voices: bool,
    /// The subtitles that cover the playhead are due to show.
    pub(crate) restart_subtitles: bool,
    /// The playhead has jumped since the last update.
    pub(crate) jumped: bool,
    /// What it has done since the last update.
    pub(crate) steps: Vec<Step>,
    /// For each choice in the last step that changed which tracks play: when it was made, and those that played before.
    pub(super) earlier_tracks: Vec<(When, TrackSet)>,
    /// Its director's count of commands, as of the last time that it was reached for.
    pub(crate) ticket: u64,
    /// How far the update in hand has got; `None` during a command.
    pub(super) progress: Option<When>,
}

impl Transport {
    pub(crate) fn new(program: &Program) -> Self {
        let mut playhead = Playhead::new(program.duration);
        playhead.set_loop(program.loop_mode, program.loop_count);
        Self {
            run: Run::Stopped,
            playhead,
            clock: Clock::default(),
            is_reversed: false,
            hold: None,
            idling_until: None,
            passes_holds: false,
            time_left: None,
            has_passed_gotos: false,
            earlier_tracks: Vec::new(),
            restart_voices: false,
            restart_subtitles: false,
            jumped: false,
            steps: Vec::new(),
            ticket: 0,
            progress: None,
        }
    }

    #[inline]
    pub(crate) fn time(&self) -> Time {
        self.playhead.time()
    }

    /// The moment of the command in hand.
    pub(crate) fn command(&self) -> Moment {
        Moment::Command(self.ticket)
    }

    /// Writes down a step at the playhead.
    pub(crate) fn note(&mut self, action: Action) {
        self.note_at(self.time(), action);
    }

    pub(super) fn note_at(&mut self, at: Time, action: Action) {
        let when = self.progress.unwrap_or(When::At(self.command()));
        self.steps.push(Step { at, when, action });
    }

    /// Has whatever covers the playhead start, unless it goes on already.
    pub(crate) fn restart_lasting_cues(&mut self) {
        if self.run.is_under_way() {
            self.restart_voices = true;
            self.restart_subtitles = true;
        }
    }

    /// Follows a `goto` or a choice.
    pub(super) fn branch(&mut self, program: &Program, to: Time) {
        self.note_branch(program, self.time(), to);
        self.jump(to, VoicesToEnd::Elsewhere, StopReason::Branch);
    }

    pub(super) fn note_branch(&mut self, program: &Program, from: Time, to: Time) {
        if program.sound_count > 0 && from < to {
            self.note_at(from, Action::JumpOver { to });
        }
    }

    /// Every jump of the playhead goes through here.
    pub(super) fn jump(&mut self, to: Time, voices: VoicesToEnd, reason: StopReason) {
        self.note(Action::Leave { to: Some(to), voices, reason });
        self.arrive(to);
    }

    pub(super) fn arrive(&mut self, at: Time) {
        self.playhead.seek(at);
        self.has_passed_gotos = false;
        self.restart_voices = true;
        self.restart_subtitles = true;
        self.jumped = true;
    }

    /// After a jump that a command asked for: it leaves any hold, and starts from a whole tick.
    pub(super) fn settle(&mut self) {
        self.release_hold();
        self.clock.set_remainder(0);
    }

    /// A repeating hold then runs on through its marker.
    pub(super) fn stop_waiting(&mut self) {
        self.hold = None;
        self.time_left = None;
    }

    pub(super) fn release_hold(&mut self) {
        self.stop_waiting();
        self.idling_until = None;
    }

    pub(crate) fn play(&mut self, program: &Program) {
        match self.run {
            Run::Playing => {}
            Run::Paused => self.note(Action::Resume),
            Run::Stopped | Run::Finished => {
                self.rewind();
                self.arrive(if self.is_reversed { program.end } else { Time::ZERO });
                // Room for a seam, and for each of a few markers, in one update.
                self.steps.reserve(12 + 9 * program.markers.stops.len().min(8));
            }
        }
        self.run = Run::Playing;
    }

    pub(crate) fn pause(&mut self) {
        if self.run == Run::Playing {
            self.run = Run::Paused;
            self.note(Action::Pause);
        }
    }

    pub(crate) fn stop(&mut self, moment: Moment) {
        if self.run.is_under_way() {
            self.progress = Some(When::At(moment));
            self.end(StopReason::Stopped, NoticeKind::Stopped);
            self.progress = None;
        }
        self.run = Run::Stopped;
        self.rewind();
    }

    pub(super) fn finish(&mut self) {
        self.end(StopReason::Finished, NoticeKind::Finished);
        self.run = Run::Finished;
    }

    fn end(&mut self, reason: StopReason, notice: NoticeKind) {
        self.note(Action::Leave { to: None, voices: VoicesToEnd::All, reason });
        self.note(Action::Notice(notice));
        self.release_hold();
        self.restart_voices = false;
        self.restart_subtitles = false;
    }

    fn rewind(&mut self) {
        self.playhead.seek(Time::ZERO);
        self.playhead.set_lap(0);
        self.playhead.set_backwards(self.is_reversed);
        self.clock.set_remainder(0);
    }

    pub(crate) fn seek(&mut self, program: &Program, to: Time) {
        self.jump(program.clamp(to), VoicesToEnd::All, StopReason::Seek);
        self.settle();
        if !self.run.is_under_way() {
            self.run = Run::Paused;
        }
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        self.clock.set_speed(speed);
        let changes_sign = speed != Speed::ZERO && (speed < Speed::ZERO) != self.is_reversed;
        if changes_sign {
            self.is_reversed = !self.is_reversed;
            self.face(!self.playhead.is_backwards());
        }
        self.note(Action::Speed(speed.as_f64().abs()));
    }

    pub(crate) fn set_loop(&mut self, mode: LoopMode, plays: u32) {
        self.playhead.set_loop(mode, plays);
        // The way back of a ping-pong is played out, but must not be what repeats.
        if mode == LoopMode::Repeat {
            self.face(self.is_reversed);
        }
    }

    /// Turns the playhead, if it faces the other way. Voices sound only going forwards, and holds hold only then.
    pub(super) fn face(&mut self, backwards: bool) {
        let turns = self.playhead.is_backwards() != backwards;
        self.playhead.set_backwards(backwards);
        if !turns || !self.run.is_under_way() {
            return;
        }
        self.restart_voices = true;
        if backwards {
            self.note(Action::Leave { to: Some(self.time()), voices: VoicesToEnd::All, reason: StopReason::Reversed });
            self.release_hold();
        }
    }

    /// Where the playhead was `moment` into this update's step; `None` if the play was over by then.
    pub(crate) fn time_at(&self, moment: Time, pace: Pace) -> Option<Time> {
        let happened = self.steps.partition_point(|step| pace.has_come(step.when, moment));
        let Some(last) = self.steps[..happened].last().filter(|step| !step.is_by_command()) else {
            // It has not moved in this update, or not yet.
            let was_under_way = self.run.is_under_way() || happened < self.steps.len();
            return was_under_way.then(|| self.steps.get(happened).map_or(self.time(), |step| step.at));
        };
        let has_ended = matches!(last.action, Action::Notice(NoticeKind::Finished | NoticeKind::Stopped));
        (!has_ended).then(|| last.playhead_at(moment, pace))
    }

    /// The tracks that played then, if a choice has changed them since.
    pub(crate) fn tracks_at(&self, moment: Time, pace: Pace) -> Option<&TrackSet> {
        let made = self.earlier_tracks.partition_point(|(when, _)| pace.has_come(*when, moment));
        self.earlier_tracks.get(made).map(|(_, tracks)| tracks)
    }

    /// At the start of an update.
    #[inline]
    pub(crate) fn forget_earlier_tracks(&mut self) {
        if !self.earlier_tracks.is_empty() {
            self.earlier_tracks.clear();
        }
    }

    /// What an update does for a paused player.
    pub(crate) fn show_subtitles(&mut self) {
        if self.restart_subtitles {
            self.restart_subtitles = false;
            self.note(Action::Pass(Pass::arriving(self.time(), self.playhead.is_backwards())));
        }
    }
}

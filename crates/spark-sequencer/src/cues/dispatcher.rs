//! Turns steps into deliveries. It alone knows which voices, subtitles and spans the sinks hold, so each ends
//! exactly once.

use spark_curves::Time;

use super::active::ActiveCue;
use super::budget::LapBudget;
use super::memory::VoiceMemory;
use super::outbox::{CueContext, Outbox};
use super::pace::Pace;
use super::state::CueDispatcher;
use super::step::{Action, Firing, Step, VoicesToEnd};
use crate::index::TrackId;
use crate::sequence::Program;
use crate::sink::{NoticeKind, Source, StopReason};

/// One player in one update.
#[derive(Clone, Copy)]
pub(crate) struct Dispatch<'a> {
    pub(crate) program: &'a Program,
    /// With the playhead at the update's end.
    pub(crate) source: &'a Source,
    pub(crate) pace: Pace,
}

impl CueDispatcher {
    pub(crate) fn dispatch(&mut self, player: Dispatch<'_>, steps: &[Step], context: &mut dyn CueContext) {
        let program = player.program;
        let out = &mut self.outbox(player, context);
        let mut budget =
            if program.markers.laps_vary { LapBudget::new().with_one_more_seam() } else { LapBudget::new() };
        let mut laps_ahead = steps.iter().filter(|step| matches!(step.action, Action::Lap)).count();
        for step in steps {
            if program.real_sound_count > 0 {
                self.end_real_voices(out, step.when, |_| step.at);
            }
            match &step.action {
                Action::Pass(pass) => {
                    let is_last_lap = laps_ahead == 0;
                    if budget.has_seams_left() || is_last_lap || pass.firing == Firing::Essentials {
                        self.pass(out, step, pass, &mut budget);
                    }
                }
                Action::Leave { to, voices, reason } => self.leave(out, step, *to, *voices, *reason),
                Action::EndSpans { to } => {
                    let cues = self.active.in_track_order().iter_mut();
                    out.end_all(
                        step,
                        cues.filter(|cue| cue.is_essential() && !cue.range.covers(*to)),
                        StopReason::Skip,
                    );
                }
                Action::JumpOver { to } => self.memory.jumped_over.push((step.at, *to)),
                Action::Lap => {
                    laps_ahead -= 1;
                    budget.end_lap();
                }
                // The transport's silent laps and ours are reported together, last.
                Action::Notice(NoticeKind::SilentLaps { count }) => budget.count_silent(*count),
                Action::Notice(kind) => out.notice(step, kind.clone()),
                Action::Pause => self.voices.set_paused(&mut self.active, out, step, true),
                Action::Resume => self.voices.set_paused(&mut self.active, out, step, false),
                Action::Suspend(suspended) => self.voices.set_suspended(&mut self.active, out, step, *suspended),
                Action::Speed(speed) => self.voices.set_speed(&mut self.active, out, step, *speed),
                Action::Select(enabled) => {
                    self.note_change_of_tracks(program);
                    self.enabled = enabled.clone();
                    self.end_disabled(out, step, None);
                }
                Action::Switch { track, plays } => {
                    self.note_change_of_tracks(program);
                    self.enabled.set(*track, *plays);
                    self.end_disabled(out, step, Some(*track));
                }
                Action::Variables(values) => self.values = values.clone(),
                Action::RestartOnly(keys) => self.restartable = Some(keys.clone()),
                Action::Recall(saved) => self.recall(saved),
                Action::Deliver(delivery) => out.resend(step, (**delivery).clone()),
            }
        }
        if let Some(last) = steps.last().filter(|_| budget.silent_laps() > 0) {
            out.notice(last, NoticeKind::SilentLaps { count: budget.silent_laps() });
        }
        self.active.sort_by_start();
        self.fingerprint = program.fingerprint;
    }

    /// After the steps of an update, for a program whose voices change.
    pub(crate) fn end_update(&mut self, player: Dispatch<'_>, is_paused: bool, context: &mut dyn CueContext) {
        self.follow_voices(&mut self.outbox(player, context), is_paused);
    }

    fn outbox<'a>(
        &self,
        Dispatch { program, source, pace }: Dispatch<'a>,
        context: &'a mut dyn CueContext,
    ) -> Outbox<'a> {
        Outbox { program, source, pace, context, knows_active_cues: self.fingerprint == program.fingerprint }
    }

    fn leave(&mut self, out: &mut Outbox<'_>, step: &Step, to: Option<Time>, voices: VoicesToEnd, reason: StopReason) {
        self.restartable = None;
        let ends_real_voices = !matches!(reason, StopReason::Seam | StopReason::Branch | StopReason::Reversed);
        let ends = |cue: &ActiveCue| match cue.real_voice() {
            Some(_) => ends_real_voices,
            None => ends_on_leaving(cue, to, voices) && !(reason == StopReason::Skip && cue.is_essential()),
        };
        out.end_all(step, self.active.in_track_order().iter_mut().filter(|cue| ends(cue)), reason);
        if !out.knows_active_cues {
            self.memory = VoiceMemory::new(out.program);
            out.knows_active_cues = true;
        }
        if ends_real_voices {
            self.memory.forget_real_voices();
            self.recalled.clear();
            self.has_sought = to.is_some() && out.program.real_sound_count > 0;
        } else if reason != StopReason::Reversed {
            self.memory.midway.has_branched = out.program.real_sound_count > 0;
        }
        let keeps_its_way = matches!(reason, StopReason::Branch | StopReason::Skip) && to > Some(step.at);
        if !keeps_its_way && reason != StopReason::Reversed {
            self.memory.jumped_over.clear();
        }
    }

    fn note_change_of_tracks(&mut self, program: &Program) {
        if program.real_sound_count > 0 {
            self.memory.midway.note_change(&self.enabled);
        }
    }

    /// Ends what no longer plays, on one track or on any.
    fn end_disabled(&mut self, out: &mut Outbox<'_>, step: &Step, track: Option<TrackId>) {
        self.restartable = None;
        let cues = match track {
            Some(track) => self.active.of_track(track),
            None => self.active.in_track_order(),
        };
        for cue in cues.iter_mut().filter(|cue| !self.enabled.opens(cue.gate())) {
            if let Some(bus) = cue.real_voice().and_then(|voice| voice.ducked_bus()) {
                self.memory.fall_silent(bus, out.pace.time(step.when));
            }
            if cue.real_voice().is_some() {
                self.memory.refund(cue.key.cue_ref());
            }
            out.end_all(step, [cue], StopReason::Disabled);
        }
        out.context.select(&self.enabled);
    }
}

fn ends_on_leaving(cue: &ActiveCue, to: Option<Time>, voices: VoicesToEnd) -> bool {
    let Some(to) = to else { return true };
    match voices {
        VoicesToEnd::All if cue.is_voice() => true,
        VoicesToEnd::BegunSince if cue.is_voice() => cue.range.first >= to,
        VoicesToEnd::All | VoicesToEnd::BegunSince | VoicesToEnd::Elsewhere => !cue.range.covers(to),
    }
}

//! Starts voices, works out their gains, and keeps the time of those that have the real clock.

use alloc::vec::Vec;
use core::ops::Range;

use spark_curves::Time;

use super::active::{ActiveCue, ActiveVoice, CueState};
use super::chain::TickRange;
use super::gather::{CueHit, HitKind};
use super::memory::{CueRef, SavedVoices};
use super::outbox::Outbox;
use super::pace::{Moment, When};
use super::state::CueDispatcher;
use super::step::Step;
use crate::index::{BusId, Id, InstanceId, RoleId};
use crate::sequence::{CompiledSound, Gate, Program};
use crate::sink::{Delivery, StopReason, Voice};

impl CueDispatcher {
    pub(super) fn start_voice(
        &mut self,
        out: &mut Outbox<'_>,
        when: When,
        hit: &CueHit,
        role: Option<RoleId>,
    ) -> Option<ActiveVoice> {
        let HitKind::Voice { cue, elapsed, length, .. } = hit.kind else { return None };
        let program = out.program;
        let sound = program.instances[hit.instance].draft.cues.entries[cue].sound()?;
        let recording = if sound.cue.looping { out.length(&sound.cue.sound) } else { None };
        let time = out.pace.time(when);
        if sound.duck.is_some() {
            self.ducking.look_round(program, &self.enabled, &self.memory, hit.tick, &mut |sound| out.length(sound));
        }
        let rate = program.rate_at(hit.instance, hit.tick);
        let voice = Voice {
            source: out.source.clone(),
            serial: self.next_serial,
            settings: sound.settings.clone(),
            gain: sound.level(elapsed, length) * self.duck_factor(program, sound, time),
            offset: sound.position(elapsed, recording),
            speed: self.voices.speed_of(sound, rate),
            role: role.map(|role| program.roles[role].name.clone()),
            position: out.context.position(&sound.cue, role),
        };
        out.send(when, hit.tick, Delivery::VoiceStart(voice.clone()));
        if self.voices.are_suspended {
            out.send(when, hit.tick, Delivery::VoicePause(voice.clone()));
        }
        let real_time = sound.has_real_clock().then(|| elapsed - time);
        Some(ActiveVoice { voice, sound: sound.clone(), length, real_time, rate, role, is_paused: false })
    }

    /// `time` into the update's step. The ducking must have looked round.
    fn duck_factor(&self, program: &Program, sound: &CompiledSound, time: Time) -> f32 {
        sound.duck.map_or(1.0, |duck| self.ducking.factor(program, duck, self.silence_on(duck.under, time)))
    }

    /// How long a bus's real-clock voices have been silent. It is negative while one sounds.
    fn silence_on(&self, bus: BusId, time: Time) -> Option<Time> {
        if self.active.all().iter().filter_map(ActiveCue::real_voice).any(|voice| voice.ducked_bus() == Some(bus)) {
            return Some(Time::MIN);
        }
        Some((*self.memory.silences.get(bus.index())?)? + time)
    }

    pub(super) fn recall(&mut self, saved: &SavedVoices) {
        self.has_sought = saved.has_sought;
        self.memory.jumped_over.clone_from(&saved.jumped_over);
        saved.spent.iter().for_each(|cue| self.memory.spend(*cue));
        saved.silences.iter().for_each(|(bus, silence)| self.memory.fall_silent(*bus, -*silence));
        self.memory.midway.clone_from(&saved.midway);
        self.recalled.clone_from(&saved.real);
    }

    /// Before a pass that restarts voices: adds those that a snapshot held to its hits.
    pub(super) fn prepare_restart(&mut self, out: &mut Outbox<'_>, step: &Step, hits: &mut Vec<CueHit>) {
        let program = out.program;
        if core::mem::take(&mut self.has_sought) {
            self.memory.midway.has_branched = false;
            self.ducking.look_round(program, &self.enabled, &self.memory, step.at, &mut |sound| out.length(sound));
            self.ducking.assume_silences(program, &mut self.memory, out.pace.time(step.when));
        }
        for (cue, elapsed) in core::mem::take(&mut self.recalled) {
            let Some(hit) = self.recalled_hit(out, cue, elapsed, step.at) else { continue };
            hits.insert(hits.iter().take_while(|other| other.precedes(&hit)).count(), hit);
        }
    }

    /// `None` if the program has no such voice, or it no longer plays.
    fn recalled_hit(
        &self,
        out: &mut Outbox<'_>,
        CueRef { track, cue }: CueRef,
        elapsed: Time,
        playhead: Time,
    ) -> Option<CueHit> {
        let instance = &out.program.instances[out.program.tracks.get(track.index())?.instance];
        let entry =
            instance.draft.cues.entries.get(cue.index()).filter(|entry| instance.tracks[entry.track] == track)?;
        let sound = entry
            .sound()
            .filter(|sound| sound.has_real_clock() && self.enabled.opens(Gate { track, when: entry.when }))?;
        let length = sound.length(out.length(&sound.cue.sound));
        let range = TickRange { first: playhead, until: Time::MAX, is_cut_short: false };
        CueHit::recalled(
            out.program,
            track,
            playhead,
            HitKind::Voice { cue, range, elapsed, length, is_restart: false },
        )
    }

    /// Ends the real-clock voices whose time is up when a pass reaches `tick`.
    #[inline]
    pub(super) fn end_real_voices_by(&mut self, out: &mut Outbox<'_>, step: &Step, tick: Time) {
        if out.program.real_sound_count > 0 {
            let pace = out.pace;
            self.end_real_voices(out, step.when_at(tick), |time| step.playhead_at(time, pace));
        }
    }

    /// Ends those whose time is up by `when`, in order. `playhead_at` is given a time in the update's step.
    pub(super) fn end_real_voices(&mut self, out: &mut Outbox<'_>, when: When, playhead_at: impl Fn(Time) -> Time) {
        let Moment::InStep(now) = out.pace.moment(when) else { return };
        let end_of = |(index, cue): (usize, &ActiveCue)| {
            Some((cue.real_voice().filter(|voice| !voice.is_paused)?.real_end()?, cue.key.cue_ref(), index))
        };
        while let Some((end, _, index)) =
            self.active.all().iter().enumerate().filter_map(end_of).min().filter(|(end, ..)| *end <= now)
        {
            let time = end.max(Time::ZERO);
            self.end_real_voice(out, index, When::At(Moment::InStep(time)), playhead_at(time), StopReason::Ended);
        }
    }

    /// For the finish of a child.
    pub(super) fn end_real_voices_within(
        &mut self,
        out: &mut Outbox<'_>,
        when: When,
        tick: Time,
        instances: Range<InstanceId>,
    ) {
        let is_within =
            |(_, cue): &(usize, &ActiveCue)| cue.real_voice().is_some() && instances.contains(&cue.instance);
        while let Some((index, _)) =
            self.active.all().iter().enumerate().filter(is_within).min_by_key(|(_, cue)| cue.key.cue_ref())
        {
            self.end_real_voice(out, index, when, tick, StopReason::Finished);
        }
    }

    fn end_real_voice(&mut self, out: &mut Outbox<'_>, index: usize, when: When, playhead: Time, reason: StopReason) {
        if let Some(bus) = self.active.all()[index].real_voice().and_then(ActiveVoice::ducked_bus) {
            self.memory.fall_silent(bus, out.pace.time(when));
        }
        if let Some(delivery) = self.active.end(index, reason) {
            out.send(when, playhead, delivery);
        }
    }

    /// After the last step of an update: lets the rest of its time pass, and tells the sink what has changed.
    pub(super) fn follow_voices(&mut self, out: &mut Outbox<'_>, is_paused: bool) {
        let program = out.program;
        let playhead = out.source.time;
        let step = out.pace.step;
        if program.real_sound_count > 0 {
            self.end_real_voices(out, When::END_OF_STEP, |_| playhead);
            self.active.sort_by_start();
            for voice in self.active.voices_mut().filter(|voice| !voice.is_paused) {
                voice.real_time = voice.real_time.map(|time| time + step);
            }
            for silence in self.memory.silences.iter_mut().flatten() {
                // A voice that `advance_to` has started during a pause may have ended in this step.
                *silence = if is_paused { Time::ZERO.max(*silence) } else { *silence + step };
            }
        }
        self.voices.follow(&mut self.active, program, out.source, out.context);
        if self.active.voices_mut().any(|voice| voice.sound.duck.is_some()) {
            self.ducking.look_round(program, &self.enabled, &self.memory, playhead, &mut |sound| out.length(sound));
        }
        for index in 0..self.active.all().len() {
            let Some(gain) = self.gain_of(&self.active.all()[index], program, playhead) else { continue };
            if let CueState::Sounding(ActiveVoice { voice, .. }) = &mut self.active.all_mut()[index].state
                && voice.gain != gain
            {
                voice.gain = gain;
                out.context.deliver(
                    When::END_OF_STEP,
                    Delivery::VoiceGain(Voice { source: out.source.clone(), ..voice.clone() }),
                );
            }
        }
    }

    /// `None` unless it is a voice whose gain may change.
    fn gain_of(&self, cue: &ActiveCue, program: &Program, playhead: Time) -> Option<f32> {
        let CueState::Sounding(ActiveVoice { sound, length, real_time, .. }) = &cue.state else { return None };
        let elapsed = || real_time.unwrap_or_else(|| program.local_time(cue.instance, playhead) - sound.cue.time);
        sound.changes().then(|| sound.level(elapsed(), *length) * self.duck_factor(program, sound, Time::ZERO))
    }
}

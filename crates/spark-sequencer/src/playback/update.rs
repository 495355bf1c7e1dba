//! A player's part in the first phase of an update: letting time pass.

use alloc::boxed::Box;

use spark_curves::Time;
use spark_timeline::Clock;

use super::state::{Lifetime, Playback, WrittenPose};
use crate::cues::{Action, Dispatch, Moment, OnlyLengths, Pace, Step};
use crate::eval::LiveInputs;
use crate::mixer::LayerFrame;
use crate::sink::Stage;
use crate::transport::{Run, Story};

impl Playback {
    /// Whether an update has nothing to do for it.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        !self.is_active() && self.transport.steps.is_empty() && !self.inputs.has_pending()
    }

    /// Whether its director should drop it, once it has been updated.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        match self.lifetime {
            Lifetime::UntilRemoved => false,
            Lifetime::WhileActive => !self.is_active() && self.queued.is_none(),
            Lifetime::Removed => true,
        }
    }

    /// Whether it has been started or commanded since the last update.
    pub(crate) fn was_commanded(&self) -> bool {
        let is_starting = self.shown.is_none() && self.transport.run.is_under_way();
        is_starting || self.transport.jumped || !self.transport.steps.is_empty()
    }

    /// After it has been advanced by `step`.
    pub(crate) fn advance_live_clock(&mut self, step: Time, has_jumped: bool) {
        if !self.sequence().program().needs_live_inputs() {
            return;
        }
        let playhead = self.time();
        let passed =
            if self.transport.run == Run::Paused { Time::ZERO } else { Clock::new(self.speed()).advance(step).abs() };
        let live = self.inputs.live.get_or_insert_with(|| Box::new(LiveInputs { playhead, ..LiveInputs::default() }));
        // `advance_to` moves the playhead without any time of the update's.
        let moved = if has_jumped { Time::ZERO } else { (playhead - live.playhead).abs() };
        live.clock += passed.max(moved);
        live.playhead = playhead;
    }

    /// Has its voices follow the director's pause.
    pub(crate) fn suspend_voices(&mut self, is_paused: bool) {
        if self.dispatcher.is_suspended() != is_paused {
            self.transport.note(Action::Suspend(is_paused));
        }
    }

    /// Lets `step` pass, and says what to show. It began `delay` into the update. While its director `is_paused`, it
    /// stands as a paused player does.
    #[inline(always)]
    pub(crate) fn advance(&mut self, step: Time, delay: Time, is_paused: bool, stage: &mut dyn Stage) -> LayerFrame {
        let is_entering =
            self.written.is_none() && self.blend.elapsed == Time::ZERO && self.blend.blend_in > Time::ZERO;
        let was_leaving = self.blend.leaving.is_some();
        self.transport.forget_earlier_tracks();

        // The step divides into the part before the player ends or hands over, and the part in which it blends out.
        let until_handover = self.blend.handover.map_or(step, |left| left.min(step));
        let mut before_blend_out = Time::ZERO;
        match self.transport.run {
            Run::Playing if !is_paused => before_blend_out = self.play_for(until_handover, delay, stage),
            Run::Playing | Run::Paused => {
                self.transport.show_subtitles();
                self.shown = Some(self.time());
            }
            Run::Stopped | Run::Finished => {}
        }
        if let Some(left) = self.blend.handover.filter(|_| self.transport.run != Run::Paused && !is_paused) {
            before_blend_out = until_handover;
            self.advance_handover(left, step);
        }
        self.blend.advance_blend_out(step - before_blend_out);

        let is_under_way = self.transport.run.is_under_way();
        let time = self.pose_time().filter(|_| self.weight > 0.0);
        let effective_weight = self.weight * self.blend.weight();
        self.written = time.map(|time| WrittenPose { time, effective_weight });
        self.pose_dirty = false;
        LayerFrame {
            time,
            weight: self.weight,
            effective_weight,
            jumped: core::mem::take(&mut self.transport.jumped),
            rereads_base: self.inputs.rereads_base,
            is_entering,
            is_leaving: !is_under_way && (was_leaving || self.blend.leaving.is_some()),
            keeps_fade: self.is_finished() && !self.is_spent(),
        }
    }

    /// The shortest step in which more may happen than that its playhead moves. `None` if any may be such a step.
    #[inline]
    pub(crate) fn time_to_cruise(&self) -> Option<Time> {
        let Self { transport, inputs, blend, .. } = self;
        let program = inputs.sequence.program();
        if program.needs_passes || self.is_staged || transport.run != Run::Playing {
            return None;
        }
        let is_in_full = self.weight >= 1.0
            && blend.elapsed >= blend.blend_in
            && blend.handover.is_none()
            && blend.leaving.is_none();
        let has_news =
            transport.jumped || !transport.steps.is_empty() || inputs.has_pending() || inputs.cast.has_news();
        let is_steady = is_in_full
            && !has_news
            && !inputs.rereads_base
            && self.advanced == Time::ZERO
            && !self.dispatcher.is_suspended();
        transport.clock.step_to_cover(transport.clear_distance(program).filter(|_| is_steady)?)
    }

    /// [`advance`](Self::advance), for a step that is shorter than that. Gives the time to show.
    #[inline(always)]
    pub(crate) fn cruise(&mut self, step: Time) -> Time {
        self.transport.cruise(step);
        self.blend.elapsed += step;
        let time = self.time();
        self.shown = Some(time);
        self.written = Some(WrittenPose { time, effective_weight: 1.0 });
        time
    }

    /// Gives the part of `step` that passed before it finished, which is all of it if it did not.
    #[inline(always)]
    fn play_for(&mut self, step: Time, delay: Time, stage: &mut dyn Stage) -> Time {
        let mut played = step;
        if !self.transport.coast(self.inputs.sequence.program(), step) {
            let pace = Pace { clock: self.transport.clock, delay, step: delay + step };
            played = self.play_story(pace, stage).map_or(step, |finish| finish - delay);
        }
        let already_counted = played.min(self.advanced);
        self.advanced -= already_counted;
        self.blend.elapsed += played - already_counted;
        self.moved(Moment::InStep(delay + played));
        played
    }

    /// If it finishes, gives how far into the update's step that was.
    #[inline(never)]
    fn play_story(&mut self, pace: Pace, stage: &mut dyn Stage) -> Option<Time> {
        let program = self.inputs.sequence.program();
        let before = program.markers.laps_vary.then(|| self.inputs.enabled.clone());
        let source = program.markers.has_limits.then(|| self.source());
        let mut dispatched = 0;
        let mut last_end = |steps: &[Step], bus| {
            if steps.is_empty() {
                return self.dispatcher.last_end_on(bus);
            }
            let forecast = self.forecast.get_or_insert_with(|| Box::new(self.dispatcher.clone()));
            if dispatched == 0 {
                forecast.copy_from(&self.dispatcher);
            }
            let lengths = &mut OnlyLengths(|sound: &str| stage.audio()?.length_for(self.id, sound));
            forecast.dispatch(Dispatch { program, source: source.as_ref()?, pace }, &steps[dispatched..], lengths);
            dispatched = steps.len();
            forecast.last_end_on(bus)
        };
        let story = &mut Story { program, selection: &mut self.selection, enabled: &mut self.inputs.enabled };
        let finish = self.transport.play_for(story, pace, &mut last_end);
        if let Some(before) = before {
            self.note_tracks_since(&before);
        }
        finish
    }

    /// The end of a crossfade is a stop that blends out.
    fn advance_handover(&mut self, left: Time, step: Time) {
        if left > step {
            self.blend.handover = Some(left - step);
            return;
        }
        self.blend.handover = None;
        if self.transport.run == Run::Playing {
            let time = self.time();
            self.stop_at(Moment::InStep(left));
            self.blend.begin_blend_out(time);
        }
    }
}

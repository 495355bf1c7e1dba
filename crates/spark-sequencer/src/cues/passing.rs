//! Dispatches one pass.
//!
//! A pass is a merge of two sorted streams: the hits that `gather` finds, and a queue of the ends of what is active.
//! Before each hit, the ends that are due by its tick are delivered. A hit that starts something queues its end, if the
//! pass reaches that too. Real-clock voices end in the game's time instead, before whatever comes no earlier.

use alloc::sync::Arc;
use core::cmp::Reverse;

use spark_curves::Time;

use super::active::{ActiveCue, CueKey, CueState, Edges};
use super::budget::LapBudget;
use super::chain::TickRange;
use super::gather::{CueHit, HitKind, TrackOrder, gather};
use super::outbox::Outbox;
use super::state::{CueDispatcher, QueuedEnd, Side};
use super::step::{Firing, Pass, Step, TickOrder};

use crate::index::ConditionId;
use crate::sequence::{CompiledSound, CueData, Gate};
use crate::sink::{Delivery, Event, SampledSpan, Span, StopReason, Subtitle};

/// One pass in the course of being dispatched.
#[derive(Clone, Copy)]
struct Passing<'a> {
    step: &'a Step,
    pass: &'a Pass,
    /// How many cues were active before it. Those come first, and stay sorted by key.
    earlier_cues: usize,
}

impl CueDispatcher {
    pub(super) fn pass(&mut self, out: &mut Outbox<'_>, step: &Step, pass: &Pass, budget: &mut LapBudget) {
        let mut hits = core::mem::take(&mut self.hits);
        gather(out.program, &self.enabled, *pass, &mut |sound| out.length(sound), budget, &mut hits);
        if pass.backwards {
            self.memory.rewind_to(pass.first);
        }
        if pass.restarts_voices {
            self.prepare_restart(out, step, &mut hits);
        }

        self.active.sort_by_start();
        let passing = Passing { step, pass, earlier_cues: self.active.all().len() };
        for index in 0..passing.earlier_cues {
            let may_end = match pass.firing {
                Firing::Nothing => false,
                Firing::Everything => true,
                Firing::Essentials => self.active.all()[index].is_essential(),
            };
            if may_end {
                self.queue_end(index, pass);
            }
        }
        for hit in &hits {
            self.end_due(out, passing, (pass.order_of(hit.tick), Side::BeforeCues), StopReason::Ended);
            self.end_real_voices_by(out, step, hit.tick);
            match hit.kind {
                HitKind::PlayEnds(reason) => self.end_play(out, passing, hit, reason),
                HitKind::Event { .. } | HitKind::Voice { .. } | HitKind::Subtitle { .. } | HitKind::Span { .. } => {
                    self.fire(out, passing, hit)
                }
            }
        }
        self.end_due(out, passing, (TickOrder::LAST, Side::AfterCues), StopReason::Ended);
        self.end_real_voices_by(out, step, pass.destination());
        if pass.restarts_voices {
            self.restartable = None;
            self.memory.midway.unbroken = None;
        }
        self.hits = hits;
    }

    /// Queues the end of an active cue, if the pass reaches it.
    fn queue_end(&mut self, index: usize, pass: &Pass) {
        if self.active.all()[index].real_voice().is_some() {
            return;
        }
        let ActiveCue { range, key, .. } = self.active.all()[index];
        let tick = pass.order_of(if pass.backwards { range.first - Time::from_ticks(1) } else { range.until });
        if tick <= pass.order_of(pass.destination()) {
            let side = if range.is_cut_short && !pass.backwards { Side::AfterCues } else { Side::BeforeCues };
            let order = TrackOrder::new(key.track, key.cue, pass.backwards);
            self.ends.push(Reverse(QueuedEnd { tick, side, order, index }));
        }
    }

    /// Delivers the queued ends up to and including `until`.
    fn end_due(&mut self, out: &mut Outbox<'_>, passing: Passing<'_>, until: (TickOrder, Side), reason: StopReason) {
        while let Some(&Reverse(end)) = self.ends.peek()
            && (end.tick, end.side) <= until
        {
            self.ends.pop();
            self.end_real_voices_by(out, passing.step, passing.pass.tick_at(end.tick));
            let cue = &mut self.active.all_mut()[end.index];
            let time = cue.edges.exit(passing.pass.backwards);
            cue.move_span_to(out.program, passing.pass.tick_at(end.tick));
            let reason = match (passing.pass.firing, end.side) {
                (Firing::Essentials, _) => StopReason::Skip,
                (_, Side::AfterCues) => StopReason::Finished,
                (_, Side::BeforeCues) => reason,
            };
            if let Some(mut delivery) = self.active.end(end.index, reason) {
                if let Delivery::SpanEnd(span) = &mut delivery {
                    span.is_reported_early = time < passing.pass.tick_at(end.tick);
                }
                out.send(passing.step.when_at(passing.pass.tick_at(end.tick)), time, delivery);
            }
        }
    }

    /// Brings forward the ends that were waiting for the last cues of a child's play.
    fn end_play(&mut self, out: &mut Outbox<'_>, passing: Passing<'_>, hit: &CueHit, reason: StopReason) {
        let subtree = hit.instance..out.program.instances[hit.instance].subtree_end;
        let tick = passing.pass.order_of(hit.tick);
        for (index, cue) in self.active.all().iter().enumerate() {
            let is_waiting = !cue.has_ended() && cue.range.is_cut_short && cue.range.until <= hit.tick;
            if is_waiting && cue.real_voice().is_none() && subtree.contains(&cue.instance) {
                let order = TrackOrder::new(cue.key.track, cue.key.cue, false);
                self.ends.push(Reverse(QueuedEnd { tick, side: Side::BeforeCues, order, index }));
            }
        }
        self.end_due(out, passing, (tick, Side::BeforeCues), reason);
        if reason == StopReason::Finished {
            self.end_real_voices_within(out, passing.step.when_at(hit.tick), hit.tick, subtree);
        }
    }

    fn fire(&mut self, out: &mut Outbox<'_>, passing: Passing<'_>, hit: &CueHit) {
        let Some(cue) = hit.kind.cue() else { return };
        let instance = &out.program.instances[hit.instance];
        let entry = &instance.draft.cues.entries[cue];
        let role = entry.role.map(|role| instance.roles[role]);
        let role_name = role.map(|role| Arc::clone(&out.program.roles[role].name));
        let key_of = |range: TickRange| CueKey { start: range.first, track: instance.tracks[entry.track], cue };
        let active = |range, edges, state| ActiveCue {
            key: key_of(range),
            when: entry.when,
            instance: hit.instance,
            range,
            edges,
            state,
        };
        let when = passing.step.when_at(hit.tick);
        let source = out.source.clone();
        let serial = self.next_serial;
        let skipped = passing.pass.firing == Firing::Essentials;

        match (&entry.data, hit.kind) {
            (CueData::Event(cue), _) => {
                let event = Event { source, cue: cue.clone(), role: role_name, target: None, skipped };
                out.send(when, hit.tick, Delivery::Event(event));
            }
            (CueData::Audio(sound), HitKind::Voice { range, .. })
                if self.may_sound(sound, key_of(range), entry.when, hit, passing) =>
            {
                let Some(voice) = self.start_voice(out, when, hit, role) else { return };
                if sound.has_real_clock() {
                    self.memory.spend(key_of(range).cue_ref());
                }
                let edges = Edges { early: range.first, late: range.until };
                self.activate(active(range, edges, CueState::Sounding(voice)), passing);
            }
            (CueData::Subtitle(cue), HitKind::Subtitle { range, edges, .. })
                if !self.goes_on(key_of(range), passing) =>
            {
                let cue = out.program.variables.fill_subtitle(cue, &self.values);
                let subtitle = Subtitle { source, serial, cue };
                let time = if passing.pass.arrives { hit.tick } else { edges.entry(passing.pass.backwards) };
                out.send(when, time, Delivery::SubtitleShow(subtitle.clone()));
                let state = CueState::Showing(subtitle);
                self.activate(active(range, edges, state), passing);
            }
            (CueData::Span(span), HitKind::Span { range, edges, at, time, own_times, .. })
                if !self.goes_on(key_of(range), passing) =>
            {
                let sample = SampledSpan { span: span.clone(), time, role: role_name };
                let span = Span { source, serial, sample, target: None, skipped, is_reported_early: false };
                out.send(when, at, Delivery::SpanBegin(Span { is_reported_early: at < hit.tick, ..span.clone() }));
                let state = CueState::Running(span, own_times);
                self.activate(active(range, edges, state), passing);
            }
            (CueData::Audio(_) | CueData::Subtitle(_) | CueData::Span(_), _) => {}
        }
    }

    /// Whether it was active before the pass and still is, so that it must not start again.
    fn goes_on(&self, key: CueKey, passing: Passing<'_>) -> bool {
        let earlier = &self.active.all()[..passing.earlier_cues];
        earlier.binary_search_by_key(&key, |cue| cue.key).is_ok_and(|index| !earlier[index].has_ended())
    }

    fn may_sound(
        &self,
        sound: &CompiledSound,
        key: CueKey,
        when: Option<ConditionId>,
        hit: &CueHit,
        passing: Passing<'_>,
    ) -> bool {
        let is_restart = matches!(hit.kind, HitKind::Voice { is_restart: true, .. });
        if is_restart && self.memory.is_jumped_over(key.start) {
            return false;
        }
        if sound.has_real_clock() {
            let is_sounding = |cue: &ActiveCue| cue.is_voice() && cue.key.cue_ref() == key.cue_ref();
            let may_join = key.start == hit.tick || self.memory.midway.allows(Gate { track: key.track, when });
            let is_due = !is_restart || (may_join && !self.memory.is_spent(key.cue_ref()));
            return is_due && !self.active.all().iter().any(is_sounding);
        }
        !self.goes_on(key, passing) && self.restartable.as_ref().is_none_or(|keys| keys.binary_search(&key).is_ok())
    }

    fn activate(&mut self, cue: ActiveCue, passing: Passing<'_>) {
        self.next_serial += 1;
        self.active.push(cue);
        self.queue_end(self.active.all().len() - 1, passing.pass);
    }
}

//! Turns steps into deliveries. It alone knows which voices and subtitles the sinks hold, so each ends exactly once.
//!
//! A pass is a merge of two sorted streams: the hits that `gather` finds, and a queue of the ends of what is active.
//! Before each hit, the ends that are due by its tick are delivered. A hit that starts something queues its end, if the
//! pass reaches that too.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use spark_curves::Time;

use super::active::{ActiveCue, ActiveCues, ActiveVoice, CueKey, CueState, Edges};
use super::budget::LapBudget;
use super::chain::TickRange;
use super::gather::{CueHit, HitKind, TrackOrder, gather};
use super::step::{Action, Firing, Pass, Step, TickOrder, VoicesToEnd, When};
use crate::draft::AudioCue;
use crate::ids::EntityId;
use crate::index::RoleId;
use crate::sequence::{CueData, Program, TrackSet};
use crate::sink::{Delivery, Event, Notice, NoticeKind, Source, StopReason, Subtitle, Voice};

/// What the dispatcher asks of the game, and where its deliveries go.
pub(crate) trait CueContext {
    fn length(&mut self, sound: &str) -> Option<Time>;

    fn entity(&mut self, role: RoleId) -> Option<EntityId>;

    /// Where a sound is in the world. `role` is the one that it follows.
    fn position(&mut self, cue: &AudioCue, role: Option<RoleId>) -> Option<[f32; 3]>;

    fn deliver(&mut self, when: When, delivery: Delivery);
}

/// Where an end stands among the cues of its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    BeforeCues,
    AfterCues,
}

/// The end of an active cue. The fields are in the order that ends are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct QueuedEnd {
    tick: TickOrder,
    side: Side,
    order: TrackOrder,
    /// Its place among the active cues.
    index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct CueDispatcher {
    /// The tracks that play, and the speed, as of the last step dispatched.
    enabled: TrackSet,
    speed: f64,
    active: ActiveCues,
    /// Of the program that the active cues' keys refer to.
    pub(crate) fingerprint: u64,
    /// After a restore, the only voices that may restart. Sorted.
    pub(crate) restartable: Option<Vec<CueKey>>,
    next_serial: u64,
    /// Working space for a pass.
    hits: Vec<CueHit>,
    ends: BinaryHeap<Reverse<QueuedEnd>>,
}

/// What stays the same while one player's steps are dispatched.
struct Outbox<'a> {
    program: &'a Program,
    source: &'a Source,
    context: &'a mut dyn CueContext,
}

/// One pass in the course of being dispatched.
#[derive(Clone, Copy)]
struct Passing<'a> {
    step: &'a Step,
    pass: &'a Pass,
    /// How many cues were active before it. Those come first, and stay sorted by key.
    earlier_cues: usize,
}

impl Outbox<'_> {
    /// `time` is the playhead where it happened.
    fn send(&mut self, when: When, time: Time, mut delivery: Delivery) {
        let source = delivery.source_mut();
        source.time = time;
        source.tag = self.source.tag;
        self.context.deliver(when, delivery);
    }

    fn notice(&mut self, step: &Step, kind: NoticeKind) {
        self.send(step.when, step.at, Delivery::Notice(Notice { source: self.source.clone(), kind }));
    }

    fn end_all<'c>(&mut self, step: &Step, cues: impl IntoIterator<Item = &'c mut ActiveCue>, reason: StopReason) {
        for delivery in cues.into_iter().filter_map(|cue| cue.end(reason)) {
            self.send(step.when, step.at, delivery);
        }
    }

    /// Sends what a snapshot carried, as this player's, and for whoever plays the role now.
    fn resend(&mut self, step: &Step, mut delivery: Delivery) {
        delivery.source_mut().player = self.source.player;
        if let Delivery::Event(Event { role: Some(role), target, .. }) = &mut delivery {
            *target = self.program.role(role).and_then(|role| self.context.entity(role));
        }
        self.send(step.when, delivery.source().time, delivery);
    }
}

impl CueDispatcher {
    pub(crate) fn new(program: &Program, enabled: TrackSet) -> Self {
        let room = Self::room(program);
        let lasting_room = if program.root().has_lasting_cues { room } else { 0 };
        Self {
            enabled,
            speed: 1.0,
            active: ActiveCues::with_capacity(lasting_room),
            fingerprint: program.fingerprint,
            restartable: None,
            next_serial: 0,
            hits: Vec::with_capacity(room),
            ends: BinaryHeap::with_capacity(lasting_room),
        }
    }

    /// How many cues to make room for ahead of time, so that an ordinary update never has to.
    pub(crate) fn room(program: &Program) -> usize {
        const DELIVERIES_PER_CUE: usize = 6;
        const MOST_DELIVERIES: usize = 256;
        const MOST_HOLDS: usize = 8;
        let for_cues = program.cue_count.saturating_mul(DELIVERIES_PER_CUE).min(MOST_DELIVERIES);
        for_cues + program.markers.stops.len().min(MOST_HOLDS)
    }

    /// The subtitles that are showing, by start.
    pub(crate) fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.active.all().iter().filter_map(|cue| match &cue.state {
            CueState::Showing(subtitle) => Some(subtitle),
            CueState::Sounding(_) | CueState::Ended => None,
        })
    }

    pub(crate) fn sounding(&self) -> Vec<CueKey> {
        self.active.all().iter().filter(|cue| cue.is_voice()).map(|cue| cue.key).collect()
    }

    pub(crate) fn dispatch(
        &mut self,
        program: &Program,
        steps: &[Step],
        source: &Source,
        context: &mut dyn CueContext,
    ) {
        let out = &mut Outbox { program, source, context };
        let mut budget = LapBudget::new();
        let mut laps_ahead = steps.iter().filter(|step| matches!(step.action, Action::Lap)).count();
        for step in steps {
            match &step.action {
                Action::Pass(pass) => {
                    let is_last_lap = laps_ahead == 0;
                    if budget.has_seams_left() || is_last_lap || pass.firing == Firing::Essentials {
                        self.pass(out, step, pass, &mut budget);
                    }
                }
                Action::Leave { to, voices, reason } => {
                    self.restartable = None;
                    let cues = self.active.in_track_order().iter_mut();
                    out.end_all(step, cues.filter(|cue| ends_on_leaving(cue, *to, *voices)), *reason);
                }
                Action::Lap => {
                    laps_ahead -= 1;
                    budget.end_lap();
                }
                // The transport's silent laps and ours are reported together, last.
                Action::Notice(NoticeKind::SilentLaps { count }) => budget.count_silent(*count),
                Action::Notice(kind) => out.notice(step, kind.clone()),
                Action::Pause => self.set_paused(out, step, true),
                Action::Resume => self.set_paused(out, step, false),
                Action::Speed(speed) => self.set_speed(out, step, *speed),
                Action::Select(enabled) => {
                    self.restartable = None;
                    self.enabled = enabled.clone();
                    let cues = self.active.in_track_order().iter_mut();
                    out.end_all(step, cues.filter(|cue| !enabled.contains(cue.key.track)), StopReason::Disabled);
                }
                Action::Switch { track, plays } => {
                    self.restartable = None;
                    self.enabled.set(*track, *plays);
                    if !plays {
                        out.end_all(step, self.active.of_track(*track), StopReason::Disabled);
                    }
                }
                Action::RestartOnly(keys) => self.restartable = Some(keys.clone()),
                Action::Deliver(delivery) => out.resend(step, (**delivery).clone()),
            }
        }
        if let Some(last) = steps.last().filter(|_| budget.silent_laps() > 0) {
            out.notice(last, NoticeKind::SilentLaps { count: budget.silent_laps() });
        }
        self.active.sort_by_start();
        self.fingerprint = program.fingerprint;
    }

    /// Tells the sink about the spatial voices that have moved.
    pub(crate) fn move_voices(&mut self, source: &Source, context: &mut dyn CueContext) {
        for ActiveVoice { voice, role, .. } in self.active.voices_mut() {
            let position = context.position(&voice.cue, *role);
            let has_moved = position != voice.position;
            voice.position = position;
            if has_moved {
                let moved = Voice { source: source.clone(), ..voice.clone() };
                context.deliver(When::END_OF_STEP, Delivery::VoicePosition(moved));
            }
        }
    }

    fn set_paused(&mut self, out: &mut Outbox<'_>, step: &Step, paused: bool) {
        let call = if paused { Delivery::VoicePause } else { Delivery::VoiceResume };
        self.active.in_track_order();
        for active in self.active.voices_mut().filter(|active| active.is_paused != paused) {
            active.is_paused = paused;
            out.send(step.when, step.at, call(active.voice.clone()));
        }
    }

    fn set_speed(&mut self, out: &mut Outbox<'_>, step: &Step, speed: f64) {
        self.speed = speed;
        self.active.in_track_order();
        for active in self.active.voices_mut().filter(|active| active.voice.speed != speed * active.rate) {
            active.voice.speed = speed * active.rate;
            out.send(step.when, step.at, Delivery::VoiceSpeed(active.voice.clone()));
        }
    }

    fn pass(&mut self, out: &mut Outbox<'_>, step: &Step, pass: &Pass, budget: &mut LapBudget) {
        let mut hits = core::mem::take(&mut self.hits);
        let length_of = &mut |sound: &str| out.context.length(sound).map(|length| length.max(Time::ZERO));
        gather(out.program, &self.enabled, *pass, length_of, budget, &mut hits);

        self.active.sort_by_start();
        let passing = Passing { step, pass, earlier_cues: self.active.all().len() };
        if pass.firing == Firing::Everything {
            for index in 0..passing.earlier_cues {
                self.queue_end(index, pass);
            }
        }
        for hit in &hits {
            self.end_due(out, passing, (pass.order_of(hit.tick), Side::BeforeCues), StopReason::Ended);
            match hit.kind {
                HitKind::PlayEnds(reason) => self.end_play(out, passing, hit, reason),
                HitKind::Event { .. } | HitKind::Voice { .. } | HitKind::Subtitle { .. } => {
                    self.fire(out, passing, hit)
                }
            }
        }
        self.end_due(out, passing, (TickOrder::LAST, Side::AfterCues), StopReason::Ended);
        if pass.restarts_voices {
            self.restartable = None;
        }
        self.hits = hits;
    }

    /// Queues the end of an active cue, if the pass reaches it.
    fn queue_end(&mut self, index: usize, pass: &Pass) {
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
            let time = self.active.all()[end.index].edges.exit(passing.pass.backwards);
            let reason = if end.side == Side::AfterCues { StopReason::Finished } else { reason };
            if let Some(delivery) = self.active.end(end.index, reason) {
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
            if is_waiting && subtree.contains(&cue.instance) {
                let order = TrackOrder::new(cue.key.track, cue.key.cue, false);
                self.ends.push(Reverse(QueuedEnd { tick, side: Side::BeforeCues, order, index }));
            }
        }
        self.end_due(out, passing, (tick, Side::BeforeCues), reason);
    }

    fn fire(&mut self, out: &mut Outbox<'_>, passing: Passing<'_>, hit: &CueHit) {
        let Some(cue) = hit.kind.cue() else { return };
        let instance = &out.program.instances[hit.instance];
        let entry = &instance.draft.cues.entries[cue];
        let role = entry.role.map(|role| instance.roles[role]);
        let role_name = role.map(|role| Arc::clone(&out.program.roles[role].name));
        let key_of = |range: TickRange| CueKey { start: range.first, track: instance.tracks[entry.track], cue };
        let when = passing.step.when_at(hit.tick);
        let source = out.source.clone();
        let serial = self.next_serial;

        match (&entry.data, hit.kind) {
            (CueData::Event(cue), _) => {
                let target = role.and_then(|role| out.context.entity(role));
                let skipped = passing.pass.firing == Firing::Essentials;
                let event = Event { source, cue: cue.clone(), role: role_name, target, skipped };
                out.send(when, hit.tick, Delivery::Event(event));
            }
            (CueData::Audio(cue), HitKind::Voice { range, offset, .. }) if self.may_sound(key_of(range), passing) => {
                let rate = instance.sound_rate.unwrap_or(1.0);
                let speed = self.speed * rate;
                let position = out.context.position(cue, role);
                let voice = Voice { source, serial, cue: cue.clone(), offset, speed, role: role_name, position };
                out.send(when, hit.tick, Delivery::VoiceStart(voice.clone()));
                let state = CueState::Sounding(ActiveVoice { voice, rate, role, is_paused: false });
                let edges = Edges { early: range.first, late: range.until };
                self.activate(ActiveCue { key: key_of(range), instance: hit.instance, range, edges, state }, passing);
            }
            (CueData::Subtitle(cue), HitKind::Subtitle { range, edges, .. })
                if !self.goes_on(key_of(range), passing) =>
            {
                let subtitle = Subtitle { source, serial, cue: cue.clone() };
                let time = if passing.pass.arrives { hit.tick } else { edges.entry(passing.pass.backwards) };
                out.send(when, time, Delivery::SubtitleShow(subtitle.clone()));
                let state = CueState::Showing(subtitle);
                self.activate(ActiveCue { key: key_of(range), instance: hit.instance, range, edges, state }, passing);
            }
            (CueData::Audio(_) | CueData::Subtitle(_), _) => {}
        }
    }

    /// Whether it was active before the pass and still is, so that it must not start again.
    fn goes_on(&self, key: CueKey, passing: Passing<'_>) -> bool {
        let earlier = &self.active.all()[..passing.earlier_cues];
        earlier.binary_search_by_key(&key, |cue| cue.key).is_ok_and(|index| !earlier[index].has_ended())
    }

    fn may_sound(&self, key: CueKey, passing: Passing<'_>) -> bool {
        !self.goes_on(key, passing) && self.restartable.as_ref().is_none_or(|keys| keys.binary_search(&key).is_ok())
    }

    fn activate(&mut self, cue: ActiveCue, passing: Passing<'_>) {
        self.next_serial += 1;
        self.active.push(cue);
        self.queue_end(self.active.all().len() - 1, passing.pass);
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

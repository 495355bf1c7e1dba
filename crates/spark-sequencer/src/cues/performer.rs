//! Turns steps into deliveries. It alone knows which voices and subtitles the sinks hold, so each ends exactly once.

use alloc::collections::BinaryHeap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use spark_curves::Time;

use super::chain::Span;
use super::gather::Found;
use super::{Action, Ending, Firing, Gatherer, MAX_LAPS, Pass, SpanKey, Step, What, When};
use crate::draft::AudioCue;
use crate::ids::EntityId;
use crate::sequence::{CueData, Program};
use crate::sink::{Delivery, Event, Notice, NoticeKind, Source, StopReason, Subtitle, Voice};

/// What the performer asks of the game.
pub(crate) trait Context {
    fn length(&mut self, sound: &str) -> Option<Time>;

    fn entity(&mut self, role: u32) -> Option<EntityId>;

    /// Where a sound is in the world. `role` is the one that it follows.
    fn position(&mut self, cue: &AudioCue, role: Option<u32>) -> Option<[f32; 3]>;

    fn deliver(&mut self, timed: Timed);
}

/// A delivery, and when it happened.
pub(crate) type Timed = (When, Delivery);

#[derive(Clone, Debug)]
struct Active {
    key: SpanKey,
    instance: u32,
    span: Span,
    /// The times to report when it ends going backwards, and going forwards.
    edges: [Time; 2],
    /// `None` once it has ended.
    body: Option<Body>,
}

#[derive(Clone, Debug)]
enum Body {
    Voice { voice: Voice, rate: f64, role: Option<u32>, paused: bool },
    Subtitle(Subtitle),
}

/// When an active span ends: the tick's rank, whether after that tick's cues, the track order, and which one it is.
type End = Reverse<(i64, bool, (i64, i64), usize)>;

#[derive(Clone, Debug)]
pub(crate) struct Performer {
    enabled: Arc<[bool]>,
    speed: f64,
    /// By key, between steps.
    active: Vec<Active>,
    /// Of the program that the keys refer to.
    pub(crate) fingerprint: u64,
    /// After a restore, the only voices that may restart. Sorted.
    pub(crate) restartable: Option<Vec<SpanKey>>,
    next_serial: u64,
    found: Vec<Found>,
    ends: BinaryHeap<End>,
}

/// What stays the same during one update.
struct Turn<'a> {
    program: &'a Program,
    source: &'a Source,
    context: &'a mut dyn Context,
    seams_left: u32,
    silent_laps: u64,
}

impl Turn<'_> {
    fn send(&mut self, when: When, time: Time, mut delivery: Delivery) {
        let source = delivery.source_mut();
        (source.time, source.tag) = (time, self.source.tag);
        self.context.deliver((when, delivery));
    }

    fn notice(&mut self, step: &Step, kind: NoticeKind) {
        self.send(step.when, step.at, Delivery::Notice(Notice { source: self.source.clone(), kind }));
    }

    fn end(&mut self, active: &mut Active, when: When, time: Time, reason: StopReason) {
        match active.body.take() {
            Some(Body::Voice { voice, .. }) => self.send(when, time, Delivery::VoiceStop(voice, reason)),
            Some(Body::Subtitle(subtitle)) => self.send(when, time, Delivery::SubtitleHide(subtitle)),
            None => {}
        }
    }
}

impl Performer {
    pub(crate) fn new(program: &Program, enabled: Arc<[bool]>) -> Self {
        let room = Self::room(program);
        let spans = if program.instances[0].has_spans { room } else { 0 };
        Self {
            enabled,
            speed: 1.0,
            active: Vec::with_capacity(spans),
            fingerprint: program.fingerprint,
            restartable: None,
            next_serial: 0,
            found: Vec::with_capacity(room),
            ends: BinaryHeap::with_capacity(spans),
        }
    }

    /// How many cues to make room for ahead of time, so that an ordinary update never has to.
    pub(crate) fn room(program: &Program) -> usize {
        program.cue_count.saturating_mul(6).min(256) + program.markers.stops.len().min(8)
    }

    /// The subtitles that are showing, by start.
    pub(crate) fn subtitles(&self) -> impl Iterator<Item = &Subtitle> {
        self.active
            .iter()
            .filter_map(|active| if let Some(Body::Subtitle(subtitle)) = &active.body { Some(subtitle) } else { None })
    }

    pub(crate) fn sounding(&self) -> Vec<SpanKey> {
        self.active
            .iter()
            .filter(|active| matches!(active.body, Some(Body::Voice { .. })))
            .map(|active| active.key)
            .collect()
    }

    pub(crate) fn perform(&mut self, program: &Program, steps: &[Step], source: &Source, context: &mut dyn Context) {
        let mut turn = Turn { program, source, context, seams_left: MAX_LAPS - 1, silent_laps: 0 };
        let mut laps_ahead = steps.iter().filter(|step| matches!(step.action, Action::Lap)).count();
        for step in steps {
            match &step.action {
                // Children used up the laps. The last one is still heard, so that what shows is right.
                Action::Pass(pass) if turn.seams_left == 0 && laps_ahead > 0 && pass.firing != Firing::Essentials => {}
                Action::Pass(pass) => self.pass(&mut turn, step, *pass),
                Action::Leave { to, voices, reason } => {
                    self.end_where(&mut turn, step, *reason, |active| match (&active.body, *voices, *to) {
                        (_, _, None) | (Some(Body::Voice { .. }), Ending::All, _) => true,
                        (Some(Body::Voice { .. }), Ending::Since, Some(to)) => active.span.first >= to,
                        (_, _, Some(to)) => !active.span.covers(to),
                    });
                }
                Action::Lap => {
                    laps_ahead -= 1;
                    turn.silent_laps = turn.silent_laps.saturating_add(u64::from(turn.seams_left == 0));
                    turn.seams_left = turn.seams_left.saturating_sub(1);
                }
                Action::Notice(NoticeKind::SilentLaps { count }) => {
                    turn.silent_laps = turn.silent_laps.saturating_add(*count)
                }
                Action::Notice(kind) => turn.notice(step, kind.clone()),
                Action::Pause | Action::Resume | Action::Speed(_) => self.tell_voices(&mut turn, step),
                Action::Select(enabled) => {
                    let is_off = |active: &Active| enabled.get(active.key.1.0 as usize) != Some(&true);
                    self.end_where(&mut turn, step, StopReason::Disabled, is_off);
                    self.enabled = enabled.clone();
                }
                Action::RestartOnly(keys) => self.restartable = Some(keys.clone()),
                Action::Deliver(delivery) => {
                    let mut delivery = (**delivery).clone();
                    delivery.source_mut().player = source.player;
                    if let Delivery::Event(Event { role: Some(role), target, .. }) = &mut delivery {
                        *target = program.role(role).and_then(|role| turn.context.entity(role));
                    }
                    turn.send(step.when, delivery.source().time, delivery);
                }
            }
        }
        if let Some(last) = steps.last().filter(|_| turn.silent_laps > 0) {
            turn.notice(last, NoticeKind::SilentLaps { count: turn.silent_laps });
        }
        self.fingerprint = program.fingerprint;
    }

    /// Tells the sink about the spatial voices that have moved.
    pub(crate) fn follow(&mut self, source: &Source, context: &mut dyn Context) {
        for active in &mut self.active {
            if let Some(Body::Voice { voice, role, .. }) = &mut active.body {
                let position = context.position(&voice.cue, *role);
                if core::mem::replace(&mut voice.position, position) != position {
                    let moved = Voice { source: source.clone(), ..voice.clone() };
                    context.deliver((When::Played(Time::MAX), Delivery::VoicePosition(moved)));
                }
            }
        }
    }

    fn tell_voices(&mut self, turn: &mut Turn<'_>, step: &Step) {
        if let Action::Speed(speed) = step.action {
            self.speed = speed;
        }
        self.active.sort_unstable_by_key(|active| (active.key.1, active.key.0));
        for active in &mut self.active {
            let Some(Body::Voice { voice, rate, paused, .. }) = &mut active.body else { continue };
            let call = match step.action {
                Action::Pause if !core::mem::replace(paused, true) => Delivery::VoicePause,
                Action::Resume if core::mem::take(paused) => Delivery::VoiceResume,
                Action::Speed(speed) if core::mem::replace(&mut voice.speed, speed * *rate) != voice.speed => {
                    Delivery::VoiceSpeed
                }
                _ => continue,
            };
            turn.send(step.when, step.at, call(voice.clone()));
        }
        self.tidy();
    }

    fn end_where(&mut self, turn: &mut Turn<'_>, step: &Step, reason: StopReason, ends: impl Fn(&Active) -> bool) {
        self.restartable = None;
        self.active.sort_unstable_by_key(|active| (active.key.1, active.key.0));
        for active in self.active.iter_mut().filter(|active| ends(active)) {
            turn.end(active, step.when, step.at, reason);
        }
        self.tidy();
    }

    fn tidy(&mut self) {
        self.active.retain(|active| active.body.is_some());
        self.active.sort_unstable_by_key(|active| active.key);
    }

    fn pass(&mut self, turn: &mut Turn<'_>, step: &Step, pass: Pass) {
        let mut found = core::mem::take(&mut self.found);
        let Turn { program, context, seams_left, silent_laps, .. } = turn;
        let length_of = &mut |sound: &str| context.length(sound).map(|length| length.max(Time::ZERO));
        Gatherer { program, enabled: &self.enabled, pass, length_of, seams_left, silent_laps, found: &mut found }
            .gather();

        let known = self.active.len();
        if pass.firing == Firing::Everything {
            (0..known).for_each(|index| self.schedule(index, &pass));
        }
        let touched = !(found.is_empty() && self.ends.is_empty());
        for found in &found {
            self.end_until(turn, step, &pass, pass.rank(found.tick), false, StopReason::Ended);
            self.begin(turn, step, &pass, found, known);
        }
        self.end_until(turn, step, &pass, i64::MAX, true, StopReason::Ended);
        if touched {
            self.tidy();
        }
        if pass.resounds {
            self.restartable = None;
        }
        self.found = found;
    }

    /// Queues the end of an active span, if the pass reaches it.
    fn schedule(&mut self, index: usize, pass: &Pass) {
        let Active { span, key: (_, (track, cue)), .. } = self.active[index];
        let (tick, sign) = if pass.backwards { (span.first - Time::from_ticks(1), -1) } else { (span.until, 1) };
        if pass.rank(tick) <= pass.rank(pass.destination()) {
            let order = (sign * i64::from(track), sign * i64::from(cue));
            self.ends.push(Reverse((pass.rank(tick), span.cut && !pass.backwards, order, index)));
        }
    }

    fn end_until(
        &mut self,
        turn: &mut Turn<'_>,
        step: &Step,
        pass: &Pass,
        rank: i64,
        late_too: bool,
        reason: StopReason,
    ) {
        while let Some(&Reverse((_, late, _, index))) =
            self.ends.peek().filter(|end| (end.0.0, end.0.1) <= (rank, late_too))
        {
            self.ends.pop();
            let active = &mut self.active[index];
            let time = active.edges[usize::from(!pass.backwards)];
            turn.end(active, step.when_at(time), time, if late { StopReason::Finished } else { reason });
        }
    }

    /// The first `known` active spans are those from before the pass, and are still sorted.
    fn begin(&mut self, turn: &mut Turn<'_>, step: &Step, pass: &Pass, found: &Found, known: usize) {
        let (program, own) = (turn.program, &turn.program.instances[found.instance as usize]);
        let (cue, span, edges, offset) = match found.what {
            What::Close(reason) => return self.close(turn, step, pass, found, reason),
            What::Event { cue } => {
                (cue, Span { first: found.tick, until: found.tick, cut: false }, [found.tick; 2], Time::ZERO)
            }
            What::Voice { cue, span, offset } => (cue, span, [span.first, span.until], offset),
            What::Subtitle { cue, span, edges } => (cue, span, edges, Time::ZERO),
        };
        let entry = &own.part.cues.entries[cue as usize];
        let role = entry.role.map(|role| own.roles[role as usize]);
        let role_name = role.map(|role| program.roles[role as usize].name.clone());
        let (key, source, serial) =
            ((span.first, (own.tracks[entry.track as usize], cue)), turn.source.clone(), self.next_serial);
        let goes_on = || {
            self.active[..known]
                .binary_search_by_key(&key, |active| active.key)
                .is_ok_and(|at| self.active[at].body.is_some())
        };

        let (time, delivery, body) = match &entry.data {
            CueData::Event(cue) => {
                let (target, skipped) =
                    (role.and_then(|role| turn.context.entity(role)), pass.firing == Firing::Essentials);
                let event = Event { source, cue: cue.clone(), role: role_name, target, skipped };
                return turn.send(step.when_at(found.tick), found.tick, Delivery::Event(event));
            }
            _ if goes_on() => return,
            CueData::Audio(_) if self.restartable.as_ref().is_some_and(|keys| keys.binary_search(&key).is_err()) => {
                return;
            }
            CueData::Audio(cue) => {
                let (rate, position) = (own.sound_rate.unwrap_or(1.0), turn.context.position(cue, role));
                let voice = Voice {
                    source,
                    serial,
                    cue: cue.clone(),
                    offset,
                    speed: self.speed * rate,
                    role: role_name,
                    position,
                };
                (found.tick, Delivery::VoiceStart(voice.clone()), Body::Voice { voice, rate, role, paused: false })
            }
            CueData::Subtitle(cue) => {
                let subtitle = Subtitle { source, serial, cue: cue.clone() };
                let time = if pass.arrives { found.tick } else { edges[usize::from(pass.backwards)] };
                (time, Delivery::SubtitleShow(subtitle.clone()), Body::Subtitle(subtitle))
            }
        };
        turn.send(step.when_at(found.tick), time, delivery);
        self.next_serial += 1;
        self.active.push(Active { key, instance: found.instance, span, edges, body: Some(body) });
        self.schedule(self.active.len() - 1, pass);
    }

    /// Brings forward the ends that were waiting for the last cues of a child's play.
    fn close(&mut self, turn: &mut Turn<'_>, step: &Step, pass: &Pass, found: &Found, reason: StopReason) {
        let subtree = found.instance..turn.program.instances[found.instance as usize].subtree_end;
        for (index, Active { key: (_, (track, cue)), instance, span, body, .. }) in self.active.iter().enumerate() {
            if body.is_some() && span.cut && span.until <= found.tick && subtree.contains(instance) {
                self.ends.push(Reverse((pass.rank(found.tick), false, (i64::from(*track), i64::from(*cue)), index)));
            }
        }
        self.end_until(turn, step, pass, pass.rank(found.tick), false, reason);
    }
}

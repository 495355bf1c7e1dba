//! Finds what a [`Pass`] reaches, in order. It has no memory, so it serves players and plain queries alike.
//!
//! It walks down the instances. Each play of each child that the pass touches is one [`Visit`], which looks up the
//! child's cues in the child's own time, and maps them back up to ticks of the root through a [`Chain`].

use alloc::vec::Vec;

use spark_curves::Time;

use super::active::Edges;
use super::budget::LapBudget;
use super::chain::{Chain, Link, TickRange};
use super::step::{Firing, Pass};
use crate::draft::{Direction, EventCue};
use crate::index::{CueId, Id, InstanceId, TrackId};
use crate::pose::CompiledSpan;
use crate::sequence::{ClipPlay, CompiledSound, CueData, Gate, Instance, ParentLink, Program, TrackSet};
use crate::sink::StopReason;

/// Something that a pass reaches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CueHit {
    pub(crate) tick: Time,
    order: TrackOrder,
    pub(crate) instance: InstanceId,
    pub(crate) kind: HitKind,
}

/// Each `cue` is one of the instance's draft.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HitKind {
    Event {
        cue: CueId,
    },
    /// A voice starts, `elapsed` into a cue of `length`. It `is_restart` if the pass has not reached the cue itself.
    Voice {
        cue: CueId,
        range: TickRange,
        elapsed: Time,
        length: Option<Time>,
        is_restart: bool,
    },
    Subtitle {
        cue: CueId,
        range: TickRange,
        edges: Edges,
    },
    /// A span begins `at` a time of the root's, and at its own `time`. `own_times` are those at the two ends of its range.
    Span {
        cue: CueId,
        range: TickRange,
        edges: Edges,
        at: Time,
        time: Time,
        own_times: Edges,
    },
    /// A play of the instance ends, and with it what it cut short.
    PlayEnds(StopReason),
}

impl CueHit {
    /// A real-clock voice that a snapshot held, which need not cover the playhead.
    pub(super) fn recalled(program: &Program, track: TrackId, tick: Time, kind: HitKind) -> Option<Self> {
        let order = TrackOrder::new(track, kind.cue()?, false);
        Some(Self { tick, order, instance: program.tracks[track].instance, kind })
    }

    /// Whether it comes first among the hits of one tick, going forwards.
    pub(super) fn precedes(&self, other: &Self) -> bool {
        self.order < other.order
    }
}

impl HitKind {
    pub(crate) fn cue(self) -> Option<CueId> {
        match self {
            Self::Event { cue } | Self::Voice { cue, .. } | Self::Subtitle { cue, .. } | Self::Span { cue, .. } => {
                Some(cue)
            }
            Self::PlayEnds(_) => None,
        }
    }
}

/// The order on one tick: by track, and then by place within the track. Backwards both are negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TrackOrder {
    track: i64,
    within_track: i64,
}

impl TrackOrder {
    pub(super) fn new(track: TrackId, cue: CueId, backwards: bool) -> Self {
        Self { track: signed(track.index(), backwards), within_track: signed(cue.index(), backwards) }
    }
}

fn signed(index: usize, backwards: bool) -> i64 {
    if backwards { -(index as i64) } else { index as i64 }
}

/// Replaces the contents of `hits`. `length_of` says how long a sound is, if the sink knows.
pub(crate) fn gather(
    program: &Program,
    enabled: &TrackSet,
    pass: Pass,
    length_of: &mut dyn FnMut(&str) -> Option<Time>,
    budget: &mut LapBudget,
    hits: &mut Vec<CueHit>,
) {
    hits.clear();
    // A pass that fires nothing is bounded like any other, but is not charged.
    let mut uncharged = *budget;
    let budget = if pass.firing == Firing::Nothing { &mut uncharged } else { budget };
    let mut gatherer = Gatherer { program, pass, length_of, budget, hits: Hits { enabled, list: hits } };
    gatherer.visit(Visit {
        instance: InstanceId::ROOT,
        own: program.root(),
        chain: Chain::default(),
        first: pass.first,
        last: pass.last,
        now: pass.last,
        backwards: pass.backwards,
    });
}

struct Gatherer<'a> {
    program: &'a Program,
    pass: Pass,
    length_of: &'a mut dyn FnMut(&str) -> Option<Time>,
    budget: &'a mut LapBudget,
    hits: Hits<'a>,
}

struct Hits<'a> {
    enabled: &'a TrackSet,
    list: &'a mut Vec<CueHit>,
}

/// One play of one instance.
#[derive(Clone, Copy)]
struct Visit<'a> {
    instance: InstanceId,
    own: &'a Instance,
    chain: Chain<'a>,
    /// The local times that the pass may reach, and the one at which it arrives.
    first: Time,
    last: Time,
    now: Time,
    /// Whether local time runs backwards during the pass.
    backwards: bool,
}

impl Hits<'_> {
    /// Keeps a cue if its track plays and its condition holds.
    fn push(&mut self, visit: &Visit<'_>, cue: CueId, tick: Time, kind: HitKind) {
        let entry = &visit.own.draft.cues.entries[cue];
        let track = visit.own.tracks[entry.track];
        if self.enabled.opens(Gate { track, when: entry.when }) {
            let order = TrackOrder::new(track, cue, visit.backwards);
            self.list.push(CueHit { tick, order, instance: visit.instance, kind });
        }
    }
}

impl Gatherer<'_> {
    /// Appends what one play gives, sorted.
    fn visit(&mut self, mut visit: Visit<'_>) {
        let start = self.hits.list.len();
        if self.pass.has_instants() {
            self.instants(&visit);
        }
        // A child that has run out of time stays on its last tick, with whatever covers that.
        visit.first = visit.first.min(visit.own.draft.length);
        visit.last = visit.last.min(visit.own.draft.length);
        if self.pass.restarts_voices && self.is_audible(&visit) {
            self.covering_voices(&visit);
        }
        if self.pass.firing == Firing::Everything && visit.own.is_trimmed && self.is_audible(&visit) {
            self.trimmed_voices(&visit);
        }
        if self.pass.firing != Firing::Essentials || visit.own.draft.cues.has_spans {
            self.subtitles_and_spans(&visit);
        }
        self.budget.count_cues(self.hits.list.len() - start);
        let children = &visit.own.children_with_cues;
        if visit.backwards {
            children.touching_reversed(visit.first, visit.last, &mut |child| self.child(child, &visit));
        } else {
            children.touching(visit.first, visit.last, &mut |child| self.child(child, &visit));
        }
        let pass = self.pass;
        self.hits.list[start..].sort_unstable_by_key(|hit| (pass.order_of(hit.tick), hit.order));
    }

    fn is_audible(&self, visit: &Visit<'_>) -> bool {
        !self.pass.backwards && self.pass.firing != Firing::Essentials && visit.own.is_audible
    }

    /// The tick that stands for a local time, if the pass reaches it.
    fn reached(&self, visit: &Visit<'_>, time: Time) -> Option<Time> {
        visit.chain.tick(time).filter(|tick| self.pass.contains(*tick))
    }

    fn instants(&mut self, visit: &Visit<'_>) {
        let cues = &visit.own.draft.cues;
        for cue in cues.starting(visit.first, visit.last) {
            match &cues.entries[cue].data {
                CueData::Event(event) => self.event(visit, cue, event),
                CueData::Audio(sound) => self.voice(visit, cue, sound),
                CueData::Subtitle(_) | CueData::Span(_) => {}
            }
        }
    }

    fn event(&mut self, visit: &Visit<'_>, cue: CueId, event: &EventCue) {
        let Some(tick) = self.reached(visit, event.time) else { return };
        let wrong_way = if visit.backwards { Direction::Forward } else { Direction::Backward };
        let is_on_turn = self.pass.turns && tick == self.pass.destination();
        let is_skipped = event.cosmetic && self.pass.firing == Firing::Essentials;
        if (event.direction != wrong_way || is_on_turn) && !is_skipped {
            self.hits.push(visit, cue, tick, HitKind::Event { cue });
        }
    }

    fn voice(&mut self, visit: &Visit<'_>, cue: CueId, sound: &CompiledSound) {
        let audio = &sound.cue;
        let Some(tick) = self.reached(visit, audio.time).filter(|_| self.is_audible(visit)) else { return };
        let length = audio.duration.or_else(|| sound.length((self.length_of)(&audio.sound)));
        // A sound of no length, or one on the last tick of a child's play, still starts and stops.
        let empty =
            TickRange { first: tick, until: tick, is_cut_short: length.is_none_or(|length| length > Time::ZERO) };
        let range = voice_range(visit.chain, audio.time, length).unwrap_or(empty);
        self.hits.push(visit, cue, tick, HitKind::Voice { cue, range, elapsed: Time::ZERO, length, is_restart: false });
    }

    /// The voices that began earlier and cover the tick that the pass arrives on.
    fn covering_voices(&mut self, visit: &Visit<'_>) {
        let here = self.pass.first;
        let fires_own_tick = self.pass.firing == Firing::Everything;
        visit.own.draft.cues.sounding(
            visit.first,
            visit.last,
            self.length_of,
            &mut |cue, CompiledSound { cue: audio, .. }, length| {
                let Some(range) = voice_range(visit.chain, audio.time, length) else { return };
                let begins_here = range.first == here;
                if range.covers(here) && !(begins_here && fires_own_tick) {
                    let is_whole = begins_here && visit.chain.tick(audio.time).is_some();
                    let elapsed = if is_whole { Time::ZERO } else { visit.now - audio.time };
                    self.hits.push(visit, cue, here, HitKind::Voice { cue, range, elapsed, length, is_restart: true });
                }
            },
        );
    }

    /// The voices that began before a child's offset, which start part-way when the pass enters the child.
    fn trimmed_voices(&mut self, visit: &Visit<'_>) {
        let entry = visit.chain.range(Time::ZERO, Time::MAX).map(|whole| whole.first);
        let Some(tick) = entry.filter(|tick| self.pass.contains(*tick)) else { return };
        let local = visit.chain.time_at(tick);
        visit.own.draft.cues.sounding(
            local,
            local,
            self.length_of,
            &mut |cue, CompiledSound { cue: audio, .. }, length| {
                if visit.chain.tick(audio.time).is_none()
                    && let Some(range) = voice_range(visit.chain, audio.time, length)
                {
                    self.hits.push(
                        visit,
                        cue,
                        tick,
                        HitKind::Voice { cue, range, elapsed: local - audio.time, length, is_restart: false },
                    );
                }
            },
        );
    }

    fn subtitles_and_spans(&mut self, visit: &Visit<'_>) {
        let cues = &visit.own.draft.cues;
        let is_skip = self.pass.firing == Firing::Essentials;
        cues.shown.touching(visit.first, visit.last, &mut |cue| match &cues.entries[cue].data {
            CueData::Subtitle(subtitle) if !is_skip => self.subtitle(visit, cue, [subtitle.start, subtitle.end]),
            CueData::Span(span) if !(is_skip && span.cue.cosmetic) => self.span(visit, cue, span),
            _ => {}
        });
    }

    /// The tick on which the pass first finds itself in `range`, if that starts it.
    fn entry_into(&self, range: TickRange) -> Option<Time> {
        let last = range.until - Time::from_ticks(1);
        let tick = match self.pass {
            Pass { arrives: true, first, .. } => first,
            // A skip has no arrival of its own where a `goto` sends it.
            Pass { firing: Firing::Essentials, backwards: true, .. } => last.min(self.pass.last),
            Pass { firing: Firing::Essentials, .. } => range.first.max(self.pass.first),
            Pass { backwards: true, .. } => last,
            Pass { .. } => range.first,
        };
        let begins_later = self.pass.lands_at.is_some_and(|arrival| range.covers(arrival));
        (self.pass.contains(tick) && range.covers(tick) && !begins_later).then_some(tick)
    }

    fn subtitle(&mut self, visit: &Visit<'_>, cue: CueId, [start, end]: [Time; 2]) {
        let Some(range) = visit.chain.range(start, end) else { return };
        let Some(tick) = self.entry_into(range) else { return };
        let edges = root_edges(visit.chain, [start, end], range);
        self.hits.push(visit, cue, tick, HitKind::Subtitle { cue, range, edges });
    }

    fn span(&mut self, visit: &Visit<'_>, cue: CueId, span: &CompiledSpan) {
        let mut local = [span.cue.start, span.cue.end];
        let Some(range) = visit.chain.range(span.cue.start, span.cue.end) else { return };
        let Some(tick) = self.entry_into(range) else { return };
        let edges = root_edges(visit.chain, local, range);
        if visit.chain.is_reversed() {
            local.reverse();
        }
        // A fast child may pass an edge between two ticks, and the span still has that edge's values.
        let own_time =
            |edge: Time, tick: Time| span.time_at(visit.chain.tick(edge).map_or(visit.chain.time_at(tick), |_| edge));
        let own_times = Edges { early: own_time(local[0], range.first), late: own_time(local[1], range.until) };
        let is_at_edge = if self.pass.backwards {
            let is_already_there = self.pass.arrives || (self.pass.follows_seek && tick == self.pass.last);
            !is_already_there && tick + Time::from_ticks(1) == range.until
        } else {
            tick == range.first
        };
        let time =
            if is_at_edge { own_times.entry(self.pass.backwards) } else { span.time_at(visit.chain.time_at(tick)) };
        let at = if is_at_edge && !self.pass.arrives { edges.entry(self.pass.backwards) } else { tick };
        self.hits.push(visit, cue, tick, HitKind::Span { cue, range, edges, at, time, own_times });
    }

    /// Appends what each play of a child gives, in the order of the plays.
    fn child(&mut self, instance: InstanceId, outer: &Visit<'_>) {
        let child = &self.program.instances[instance];
        let Some(link) = child.parent.as_ref().filter(|link| self.hits.enabled.opens(link.gate())) else { return };
        // Ambience must not use up the laps that a skip needs for what matters.
        if self.pass.firing == Firing::Essentials && !child.has_essentials {
            return;
        }
        let Some(laps) = link.time.channel.laps_during(outer.first..=outer.last) else { return };
        let (first_lap, last_lap) = laps.into_inner();
        let seams = last_lap - first_lap;
        let play_after =
            |seams: u64| link.time.play(if outer.backwards { last_lap - seams } else { first_lap + seams });

        let start = self.hits.list.len();
        let allowed = self.budget.take_seams(seams);
        let mut heard = 0;
        while heard < allowed && (heard == 0 || self.budget.has_cues_left()) {
            self.play(instance, link, play_after(heard), outer);
            heard += 1;
        }
        self.budget.count_silent(seams - heard);
        self.play(instance, link, play_after(seams), outer);

        // To its parent, all of it is one track.
        let track = signed(link.track.index(), outer.backwards);
        for (index, hit) in self.hits.list.iter_mut().enumerate().skip(start) {
            hit.order = TrackOrder { track, within_track: index as i64 };
        }
    }

    fn play(&mut self, instance: InstanceId, parent: &ParentLink, play: ClipPlay<'_>, outer: &Visit<'_>) {
        let own = &self.program.instances[instance];
        let link = Link { play, length: own.draft.length, outer: outer.chain };
        let (first, last) = play.times_during(outer.first..=outer.last).into_inner();
        let now = play.time_at(outer.now).min(link.length);
        let backwards = outer.backwards != play.play.is_backwards();
        self.visit(Visit { instance, own, chain: Chain::new(&link), first, last, now, backwards });

        let plays_forwards = !self.pass.backwards && !outer.backwards && self.pass.firing != Firing::Nothing;
        let end = play.play.end();
        if own.has_lasting_cues
            && plays_forwards
            && let Some(tick) = self.reached(outer, end)
        {
            let reason = if parent.time.channel.is_finished_at(end) { StopReason::Finished } else { StopReason::Seam };
            self.hits.list.push(CueHit {
                tick,
                order: TrackOrder::default(),
                instance,
                kind: HitKind::PlayEnds(reason),
            });
        }
    }
}

fn voice_range(chain: Chain<'_>, start: Time, length: Option<Time>) -> Option<TickRange> {
    chain.range(start, length.map_or(Time::MAX, |length| start + length))
}

/// The root's times for a subtitle's or span's own start and end, which its `range` may miss by a tick.
fn root_edges(chain: Chain<'_>, mut local: [Time; 2], range: TickRange) -> Edges {
    if chain.is_reversed() {
        local.reverse();
    }
    let [early, late] = local.map(|time| chain.tick(time));
    Edges { early: early.unwrap_or(range.first), late: late.filter(|_| !range.is_cut_short).unwrap_or(range.until) }
}

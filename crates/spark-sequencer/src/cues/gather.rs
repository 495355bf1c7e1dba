//! Finds what a [`Pass`] reaches, in order. It has no memory, so it serves players and plain queries alike.
//!
//! It walks down the instances. Each play of each child that the pass touches is one [`Visit`], which looks up the
//! child's cues in the child's own time, and maps them back up to ticks of the root through a [`Chain`].

use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Play;

use super::active::Edges;
use super::budget::LapBudget;
use super::chain::{Chain, Link, TickRange};
use super::step::{Firing, Pass};
use crate::draft::{AudioCue, Direction, EventCue};
use crate::index::{CueId, Id, InstanceId, TrackId};
use crate::sequence::{CueData, Instance, ParentLink, Program, TrackSet};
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
    /// A voice starts, `offset` into its sound.
    Voice {
        cue: CueId,
        range: TickRange,
        offset: Time,
    },
    Subtitle {
        cue: CueId,
        range: TickRange,
        edges: Edges,
    },
    /// A play of the instance ends, and with it what it cut short.
    PlayEnds(StopReason),
}

impl HitKind {
    pub(crate) fn cue(self) -> Option<CueId> {
        match self {
            Self::Event { cue } | Self::Voice { cue, .. } | Self::Subtitle { cue, .. } => Some(cue),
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
    /// Keeps a cue if its track plays.
    fn push(&mut self, visit: &Visit<'_>, cue: CueId, tick: Time, kind: HitKind) {
        let track = visit.own.tracks[visit.own.draft.cues.entries[cue].track];
        if self.enabled.contains(track) {
            let order = TrackOrder::new(track, cue, visit.backwards);
            self.list.push(CueHit { tick, order, instance: visit.instance, kind });
        }
    }
}

impl Gatherer<'_> {
    /// Appends what one play gives, sorted.
    fn visit(&mut self, mut visit: Visit<'_>) {
        let start = self.hits.list.len();
        if self.pass.firing != Firing::Nothing {
            self.instants(&visit);
        }
        // A child that has run out of time stays on its last tick, with whatever covers that.
        visit.first = visit.first.min(visit.own.draft.length);
        visit.last = visit.last.min(visit.own.draft.length);
        if self.pass.restarts_voices && self.is_audible(&visit) {
            self.covering_voices(&visit);
        }
        if self.pass.firing != Firing::Essentials {
            self.subtitles(&visit);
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
        !self.pass.backwards && self.pass.firing != Firing::Essentials && visit.own.sound_rate.is_some()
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
                CueData::Audio(audio) => self.voice(visit, cue, audio),
                CueData::Subtitle(_) => {}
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

    fn voice(&mut self, visit: &Visit<'_>, cue: CueId, audio: &AudioCue) {
        let Some(tick) = self.reached(visit, audio.time).filter(|_| self.is_audible(visit)) else { return };
        let length = audio.duration.or_else(|| (self.length_of)(&audio.sound));
        // A sound of no length, or one on the last tick of a child's play, still starts and stops.
        let empty =
            TickRange { first: tick, until: tick, is_cut_short: length.is_none_or(|length| length > Time::ZERO) };
        let range = voice_range(visit.chain, audio.time, length).unwrap_or(empty);
        self.hits.push(visit, cue, tick, HitKind::Voice { cue, range, offset: Time::ZERO });
    }

    /// The voices that began earlier and cover the tick that the pass arrives on.
    fn covering_voices(&mut self, visit: &Visit<'_>) {
        let here = self.pass.first;
        let fires_own_tick = self.pass.firing == Firing::Everything;
        visit.own.draft.cues.sounding(visit.first, visit.last, self.length_of, &mut |cue, audio, length| {
            let Some(range) = voice_range(visit.chain, audio.time, length) else { return };
            let begins_here = range.first == here;
            if range.covers(here) && !(begins_here && fires_own_tick) {
                let offset = if begins_here { Time::ZERO } else { visit.now - audio.time };
                self.hits.push(visit, cue, here, HitKind::Voice { cue, range, offset });
            }
        });
    }

    fn subtitles(&mut self, visit: &Visit<'_>) {
        let cues = &visit.own.draft.cues;
        cues.subtitles.touching(visit.first, visit.last, &mut |cue| {
            let CueData::Subtitle(subtitle) = &cues.entries[cue].data else { return };
            let Some(range) = visit.chain.range(subtitle.start, subtitle.end) else { return };
            let tick = match self.pass {
                Pass { arrives: true, first, .. } => first,
                Pass { backwards: true, .. } => range.until - Time::from_ticks(1),
                Pass { .. } => range.first,
            };
            if self.pass.contains(tick) && range.covers(tick) {
                let edges = subtitle_edges(visit.chain, [subtitle.start, subtitle.end], range);
                self.hits.push(visit, cue, tick, HitKind::Subtitle { cue, range, edges });
            }
        });
    }

    /// Appends what each play of a child gives, in the order of the plays.
    fn child(&mut self, instance: InstanceId, outer: &Visit<'_>) {
        let child = &self.program.instances[instance];
        let Some(link) = child.parent.as_ref().filter(|link| self.hits.enabled.contains(link.track)) else { return };
        // Ambience must not use up the laps that a skip needs for what matters.
        if self.pass.firing == Firing::Essentials && !child.has_essentials {
            return;
        }
        let Some(laps) = link.channel.laps_during(outer.first..=outer.last) else { return };
        let (first_lap, last_lap) = laps.into_inner();
        let seams = last_lap - first_lap;
        let play_after =
            |seams: u64| link.channel.play(if outer.backwards { last_lap - seams } else { first_lap + seams });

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

    fn play(&mut self, instance: InstanceId, parent: &ParentLink, play: Play, outer: &Visit<'_>) {
        let own = &self.program.instances[instance];
        let link = Link { play, length: own.draft.length, outer: outer.chain };
        let (first, last) = play.times_during(outer.first..=outer.last).into_inner();
        let now = play.time_at(outer.now).min(link.length);
        let backwards = outer.backwards != play.is_backwards();
        self.visit(Visit { instance, own, chain: Chain::new(&link), first, last, now, backwards });

        let plays_forwards = !self.pass.backwards && !outer.backwards && self.pass.firing == Firing::Everything;
        if own.has_lasting_cues
            && plays_forwards
            && let Some(tick) = self.reached(outer, play.end())
        {
            let reason =
                if parent.channel.is_finished_at(play.end()) { StopReason::Finished } else { StopReason::Seam };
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

/// The root's times for a subtitle's own start and end, which its `range` may miss by a tick.
fn subtitle_edges(chain: Chain<'_>, mut local: [Time; 2], range: TickRange) -> Edges {
    if chain.is_reversed() {
        local.reverse();
    }
    let [early, late] = local.map(|time| chain.tick(time));
    Edges { early: early.unwrap_or(range.first), late: late.filter(|_| !range.is_cut_short).unwrap_or(range.until) }
}

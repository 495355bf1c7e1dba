//! Finds what a [`Pass`] reaches, in order. It has no memory, so it serves players and plain queries alike.

use alloc::vec::Vec;

use spark_curves::Time;

use super::chain::{Chain, Link, Span};
use super::{Firing, Pass};
use crate::draft::{Direction, EventCue};
use crate::sequence::{CueData, Instance, Program};
use crate::sink::StopReason;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub(crate) tick: Time,
    /// Its place among those on its tick.
    order: (i64, i64),
    pub(crate) instance: u32,
    pub(crate) what: What,
}

/// A `cue` is an index into the cue table of the instance's part.
#[derive(Clone, Copy, Debug)]
pub(crate) enum What {
    Event {
        cue: u32,
    },
    Voice {
        cue: u32,
        span: Span,
        offset: Time,
    },
    /// `edges` are the times of its own start and end, which the span may miss by a tick.
    Subtitle {
        cue: u32,
        span: Span,
        edges: [Time; 2],
    },
    /// A play of the instance ends, and with it what it cut short.
    Close(StopReason),
}

pub(crate) struct Gatherer<'a> {
    pub(crate) program: &'a Program,
    pub(crate) enabled: &'a [bool],
    pub(crate) pass: Pass,
    pub(crate) length_of: &'a mut dyn FnMut(&str) -> Option<Time>,
    /// How many more seams may be crossed with their cues.
    pub(crate) seams_left: &'a mut u32,
    pub(crate) silent_laps: &'a mut u64,
    pub(crate) found: &'a mut Vec<Found>,
}

/// One play of one instance.
#[derive(Clone, Copy)]
struct Visit<'c> {
    instance: u32,
    chain: Chain<'c>,
    /// The local times that the pass may reach, and the one at which it arrives.
    first: Time,
    last: Time,
    now: Time,
    /// Whether local time runs backwards during the pass.
    backwards: bool,
}

impl Gatherer<'_> {
    /// Replaces the contents of `found`.
    pub(crate) fn gather(mut self) {
        let Pass { first, last, backwards, .. } = self.pass;
        self.found.clear();
        self.visit(Visit { instance: 0, chain: Chain::default(), first, last, now: last, backwards });
    }

    fn visit(&mut self, visit: Visit<'_>) {
        let (own, start) = (&self.program.instances[visit.instance as usize], self.found.len());
        if self.pass.firing != Firing::Nothing {
            self.instants(own, visit);
        }
        let visit = Visit { first: visit.first.min(own.part.length), last: visit.last.min(own.part.length), ..visit };
        if self.pass.resounds && self.is_audible(own) {
            self.spanning_voices(own, visit);
        }
        if self.pass.firing != Firing::Essentials {
            self.subtitles(own, visit);
        }
        for index in 0..own.cued_children.len() {
            let index = if visit.backwards { own.cued_children.len() - 1 - index } else { index };
            self.child(own.cued_children[index], visit);
        }
        let pass = self.pass;
        self.found[start..].sort_unstable_by_key(|found| (pass.rank(found.tick), found.order));
    }

    fn is_audible(&self, own: &Instance) -> bool {
        !self.pass.backwards && self.pass.firing != Firing::Essentials && own.sound_rate.is_some()
    }

    /// Keeps a cue if its track plays.
    fn push(&mut self, own: &Instance, visit: Visit<'_>, cue: u32, tick: Time, what: What) {
        let track = own.tracks[own.part.cues.entries[cue as usize].track as usize];
        if self.enabled[track as usize] {
            let sign = if visit.backwards { -1 } else { 1 };
            let order = (sign * i64::from(track), sign * i64::from(cue));
            self.found.push(Found { tick, order, instance: visit.instance, what });
        }
    }

    fn instants(&mut self, own: &Instance, visit: Visit<'_>) {
        for cue in own.part.cues.starting(visit.first, visit.last) {
            let reached = |time| visit.chain.tick(time).filter(|tick| self.pass.contains(*tick));
            match &own.part.cues.entries[cue as usize].data {
                CueData::Event(event) => {
                    if let Some(tick) = reached(event.time).filter(|tick| self.fires(event, *tick, visit.backwards)) {
                        self.push(own, visit, cue, tick, What::Event { cue });
                    }
                }
                CueData::Audio(audio) => {
                    if let Some(tick) = reached(audio.time).filter(|_| self.is_audible(own)) {
                        let length = audio.duration.or_else(|| (self.length_of)(&audio.sound));
                        let empty =
                            Span { first: tick, until: tick, cut: length.is_none_or(|length| length > Time::ZERO) };
                        let span = voice_span(visit.chain, audio.time, length).unwrap_or(empty);
                        self.push(own, visit, cue, tick, What::Voice { cue, span, offset: Time::ZERO });
                    }
                }
                CueData::Subtitle(_) => {}
            }
        }
    }

    fn fires(&self, event: &EventCue, tick: Time, backwards: bool) -> bool {
        let against = if backwards { Direction::Forward } else { Direction::Backward };
        let on_turn = self.pass.turns && tick == self.pass.destination();
        (event.direction != against || on_turn) && !(event.cosmetic && self.pass.firing == Firing::Essentials)
    }

    fn spanning_voices(&mut self, own: &Instance, visit: Visit<'_>) {
        // The sink is lent to the search, so finds go through a gatherer that has no need of it.
        let Self { program, enabled, pass, length_of, seams_left, silent_laps, found } = self;
        let mut sink =
            Gatherer { program, enabled, pass: *pass, length_of: &mut |_| None, seams_left, silent_laps, found };
        own.part.cues.sounding(visit.first, visit.last, length_of, &mut |cue, audio, length| {
            let (here, starts_anyway) = (pass.first, pass.firing == Firing::Everything);
            let span = voice_span(visit.chain, audio.time, length);
            if let Some(span) = span.filter(|span| span.covers(here) && !(starts_anyway && span.first == here)) {
                let offset = if span.first == here { Time::ZERO } else { visit.now - audio.time };
                sink.push(own, visit, cue, here, What::Voice { cue, span, offset });
            }
        });
    }

    fn subtitles(&mut self, own: &Instance, visit: Visit<'_>) {
        own.part.cues.subtitles.touching(visit.first, visit.last, &mut |cue| {
            let CueData::Subtitle(subtitle) = &own.part.cues.entries[cue as usize].data else { return };
            let Some(span) = visit.chain.span(subtitle.start, subtitle.end) else { return };
            let entry = if self.pass.backwards { span.until - Time::from_ticks(1) } else { span.first };
            let tick = if self.pass.arrives { self.pass.first } else { entry };
            if self.pass.contains(tick) && span.covers(tick) {
                let (near, far) = (visit.chain.tick(subtitle.start), visit.chain.tick(subtitle.end));
                let (near, far) = if visit.chain.is_mirrored() { (far, near) } else { (near, far) };
                let edges = [near.unwrap_or(span.first), far.filter(|_| !span.cut).unwrap_or(span.until)];
                self.push(own, visit, cue, tick, What::Subtitle { cue, span, edges });
            }
        });
    }

    fn child(&mut self, instance: u32, outer: Visit<'_>) {
        let child = &self.program.instances[instance as usize];
        let Some((_, track, channel)) = child.link.as_ref().filter(|(_, track, _)| self.enabled[*track as usize])
        else {
            return;
        };
        // Ambience must not use up the laps that a skip needs for what matters.
        let matters = child.has_essentials || self.pass.firing != Firing::Essentials;
        let Some(laps) = channel.laps_during(outer.first..=outer.last).filter(|_| matters) else { return };
        let (first, last) = laps.into_inner();
        // Past the limit, the laps in the middle are silent: the last is always heard, so what shows is right.
        let heard = (last - first).min(u64::from(*self.seams_left));
        if self.pass.firing != Firing::Nothing {
            *self.seams_left -= heard as u32;
            *self.silent_laps = self.silent_laps.saturating_add(last - first - heard);
        }

        let start = self.found.len();
        for step in (0..heard).chain([last - first]) {
            let play = channel.play(if outer.backwards { last - step } else { first + step });
            let link = Link { play, length: child.part.length, outer: outer.chain };
            let (first, last) = play.times_during(outer.first..=outer.last).into_inner();
            let (now, backwards) = (play.time_at(outer.now).min(link.length), outer.backwards != play.is_backwards());
            self.visit(Visit { instance, chain: Chain::new(&link), first, last, now, backwards });

            let closes =
                child.has_spans && !self.pass.backwards && !outer.backwards && self.pass.firing == Firing::Everything;
            if let Some(tick) = outer.chain.tick(play.end()).filter(|tick| closes && self.pass.contains(*tick)) {
                let reason = if channel.is_finished_at(play.end()) { StopReason::Finished } else { StopReason::Seam };
                self.found.push(Found { tick, order: (0, 0), instance, what: What::Close(reason) });
            }
        }
        let track = if outer.backwards { -i64::from(*track) } else { i64::from(*track) };
        for (found, place) in self.found[start..].iter_mut().zip(start as i64..) {
            found.order = (track, place);
        }
    }
}

fn voice_span(chain: Chain<'_>, start: Time, length: Option<Time>) -> Option<Span> {
    chain.span(start, length.map_or(Time::MAX, |length| start + length))
}

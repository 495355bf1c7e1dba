//! Skipping: a jump that fires the events which matter on the way.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use spark_curves::Time;

use super::holds::Story;
use super::state::Transport;
use crate::cues::{Action, Firing, Pass, VoicesToEnd};
use crate::sequence::{CompiledChoice, Hold, Program};
use crate::sink::{ChosenBy, StopReason};

const TICK: Time = Time::from_ticks(1);

/// Where a skip goes.
struct Route<'a> {
    /// In order.
    stretches: Vec<Stretch<'a>>,
    /// The marker or hold that it arrives at, as a seek does, firing that tick's cues later. `None` if it runs to the end.
    arrival: Option<Time>,
    destination: Time,
}

/// A part of a route with no branch in it.
struct Stretch<'a> {
    /// Those whose events and spans it fires. There may be none.
    ticks: RangeInclusive<Time>,
    /// What is chosen at its end.
    choice: Option<(&'a Hold, &'a CompiledChoice)>,
    /// Where the next begins, if that is elsewhere.
    branch: Option<Time>,
}

impl Stretch<'_> {
    fn last(ticks: RangeInclusive<Time>) -> Self {
        Self { ticks, choice: None, branch: None }
    }

    fn sets_variables(&self) -> bool {
        self.choice.is_some_and(|(_, choice)| !choice.set.is_empty())
    }
}

impl Transport {
    /// Skips to `marker`, or to the end. Says whether it did anything.
    pub(crate) fn skip(&mut self, story: &mut Story<'_>, marker: Option<Time>) -> bool {
        let program = story.program;
        let time = self.time();
        let backwards = self.playhead.is_backwards();
        let marker = marker.map(|marker| program.clamp(marker));
        let is_behind = marker.is_some_and(|marker| if backwards { marker >= time } else { marker <= time });
        let held_at = self.hold.clone();
        let is_held = held_at.as_ref().is_some_and(|hold| hold.halts_skip(story.enabled));
        if !self.run.is_under_way() || is_behind || is_held {
            return false;
        }
        let route = if backwards {
            self.route_backwards(marker)
        } else {
            // The way is found with a copy, since the sinks must hear of each choice in its turn.
            let mut selection = story.selection.clone();
            let mut enabled = story.enabled.clone();
            self.route_forwards(
                Story { program, selection: &mut selection, enabled: &mut enabled },
                program,
                held_at.as_ref(),
                marker,
            )
        };
        if route.arrival == Some(time) {
            return false;
        }

        self.note(Action::Leave { to: Some(route.destination), voices: VoicesToEnd::All, reason: StopReason::Skip });
        self.follow_route(story, &route);
        // A repeating hold that was released stays so, as it would if the way there were watched.
        let released = self.idling_until.filter(|marker| self.hold.is_none() && route.destination <= *marker);
        self.arrive(route.destination);
        self.settle();
        self.idling_until = released;
        if route.arrival.is_none() {
            self.finish();
        }
        true
    }

    fn follow_route(&mut self, story: &mut Story<'_>, route: &Route<'_>) {
        let program = story.program;
        let backwards = self.playhead.is_backwards();
        let follows_seek = self.playhead.is_arriving();
        // Until the last variable is set, a span that covers the destination may not last to be begun there.
        let last_to_set = route.stretches.iter().rposition(Stretch::sets_variables);
        let landing = |stretch: usize| route.arrival.filter(|_| Some(stretch) > last_to_set);
        let begin_spans = |transport: &mut Self, time, lands_at| {
            let pass = Pass { firing: Firing::Essentials, lands_at, ..Pass::arriving(time, backwards) };
            transport.note_at(time, Action::Pass(pass));
        };
        if program.has_spans && self.restart_subtitles && !follows_seek {
            // After a load or a change of tracks, the spans that cover the playhead have yet to begin.
            begin_spans(self, self.time(), landing(0));
        }

        for (index, Stretch { ticks, choice, branch }) in route.stretches.iter().enumerate() {
            let end = *ticks.end();
            if !ticks.is_empty() {
                let pass = Pass::over(*ticks.start(), end, backwards, Firing::Essentials);
                self.note(Action::Pass(Pass { lands_at: landing(index), follows_seek, ..pass }));
            }
            if let Some((hold, choice)) = choice {
                self.note_choice(story, hold, choice, ChosenBy::Skip, end);
            }
            if let Some(to) = *branch {
                self.note_branch(program, end, to);
                if program.has_spans {
                    self.note_at(end, Action::EndSpans { to });
                }
            } else if choice.is_some() && program.has_spans {
                begin_spans(self, end, landing(index + 1));
            }
        }
        if program.has_spans {
            self.note_at(route.destination, Action::EndSpans { to: route.destination });
        }
    }

    /// Backwards there are no holds and no `goto`s.
    fn route_backwards(&self, marker: Option<Time>) -> Route<'static> {
        let first = marker.map_or(Time::ZERO, |marker| marker + TICK);
        let last = if self.playhead.is_arriving() { self.time() } else { self.time() - TICK };
        Route {
            stretches: vec![Stretch::last(first..=last)],
            arrival: marker,
            destination: marker.unwrap_or(Time::ZERO),
        }
    }

    /// Follows the `goto`s and the choices that passing takes, as far as the marker or the first hold that halts it.
    fn route_forwards<'a>(
        &self,
        mut story: Story<'_>,
        program: &'a Program,
        held_at: Option<&'a Hold>,
        marker: Option<Time>,
    ) -> Route<'a> {
        let mut way = Way { stretches: Vec::new(), at: self.time(), first_due: self.time() };
        if !self.playhead.is_arriving() {
            way.first_due += TICK;
        }
        let mut idling_until = self.idling_until;
        if let Some(hold) = held_at.filter(|hold| marker.is_none_or(|marker| marker > hold.time)) {
            let has_branched = way.pass_hold(&mut story, hold, self.time());
            idling_until = idling_until.filter(|_| !has_branched);
        }
        let mut halt = None;
        for stop in program.markers.from(way.at) {
            if marker.is_some_and(|marker| marker <= stop.time.max(way.at)) {
                break;
            }
            let is_met = stop.time >= way.first_due && idling_until.is_none_or(|marker| stop.time > marker);
            if let Some(hold) = stop.open_hold(story.enabled).filter(|_| is_met) {
                if !self.passes_holds && hold.halts_skip(story.enabled) {
                    halt = Some(stop.time);
                    break;
                }
                way.pass_hold(&mut story, hold, stop.time);
            }
            let is_passed = stop.time < way.at || (stop.time == self.time() && self.has_passed_gotos);
            if let Some(to) = stop.goto(story.enabled).filter(|_| !is_passed) {
                way.end_stretch(stop.time, None, Some(to));
            }
        }
        // A `goto` may lead past the marker. Then the skip ends where that leads, so that no other branch fires.
        let arrival = halt.or(marker.map(|marker| marker.max(way.at)));
        let destination = arrival.unwrap_or(program.end.max(self.time()));
        way.stretches
            .push(Stretch::last(way.first_due..=if arrival.is_some() { destination - TICK } else { destination }));
        Route { stretches: way.stretches, arrival, destination }
    }
}

/// A route in the making.
struct Way<'a> {
    stretches: Vec<Stretch<'a>>,
    /// Where the last branch has led.
    at: Time,
    first_due: Time,
}

impl<'a> Way<'a> {
    /// Takes the hold's choice, if it has one, at the playhead `time`. Says whether that branches.
    fn pass_hold(&mut self, story: &mut Story<'_>, hold: &'a Hold, time: Time) -> bool {
        let Some(choice) = hold.passing_choice(story.enabled) else { return false };
        if story.set_variables(choice) {
            *story.enabled = story.selection.enabled(story.program);
        }
        self.end_stretch(time, Some((hold, choice)), choice.goto.map(|to| story.program.clamp(to)));
        choice.goto.is_some()
    }

    fn end_stretch(&mut self, time: Time, choice: Option<(&'a Hold, &'a CompiledChoice)>, branch: Option<Time>) {
        self.stretches.push(Stretch { ticks: self.first_due..=time, choice, branch });
        self.at = branch.unwrap_or(self.at);
        self.first_due = branch.unwrap_or(self.first_due.max(time + TICK));
    }
}

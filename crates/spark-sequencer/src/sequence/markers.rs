//! Markers, as the transport needs them. This is the one place that says where a marker leads, for playing and
//! skipping alike.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::track_set::TrackSet;
use crate::draft::{Choice, Marker, VariableValue};
use crate::index::{BusId, ConditionId, VariableId};

#[derive(Clone, Debug)]
pub(crate) struct Hold {
    pub(crate) name: Arc<str>,
    pub(crate) time: Time,
    pub(crate) skippable: bool,
    pub(crate) loop_from: Option<Time>,
    pub(crate) when: Option<ConditionId>,
    pub(crate) choices: Arc<[CompiledChoice]>,
    pub(crate) limit: Option<TimeLimit>,
}

/// When a hold resumes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeLimit {
    Timeout(Time),
    Until(BusId),
}

#[derive(Debug)]
pub(crate) struct CompiledChoice {
    pub(crate) id: Arc<str>,
    pub(crate) draft: Choice,
    pub(crate) is_default: bool,
    pub(crate) when: Option<ConditionId>,
    pub(crate) set: Vec<(VariableId, VariableValue)>,
    /// `None` if it just resumes.
    pub(crate) goto: Option<Time>,
}

/// A tick with a hold or a `goto`, which forward playback cannot simply run through.
#[derive(Debug)]
pub(crate) struct Stop {
    pub(crate) time: Time,
    pub(crate) hold: Option<Hold>,
    /// As written.
    pub(crate) gotos: Vec<CompiledGoto>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CompiledGoto {
    pub(crate) when: Option<ConditionId>,
    pub(crate) to: Time,
}

#[derive(Debug, Default)]
pub(crate) struct Markers {
    /// By time.
    pub(crate) all: Vec<Marker>,
    /// The places in `all` of those that have a name, by name.
    pub(crate) by_name: Vec<usize>,
    /// By time, one for each tick, and none beyond the duration.
    pub(crate) stops: Vec<Stop>,
    /// Whether one lap may differ from the next: there are choices, conditions or time limits.
    pub(crate) laps_vary: bool,
    /// Whether some hold resumes by itself.
    pub(crate) has_limits: bool,
    /// If laps do not vary: whether `goto`s lead from the start to the end in no time, so that repeating would never
    /// let time pass.
    pub(crate) lap_is_instant: bool,
    /// Whether there is a hold on that way, at which time does pass.
    pub(crate) instant_lap_holds: bool,
}

impl Hold {
    /// One with no choices and no limit.
    pub(crate) fn plain(name: Arc<str>, time: Time) -> Self {
        Self { name, time, skippable: true, loop_from: None, when: None, choices: Arc::default(), limit: None }
    }

    pub(crate) fn open_choices(&self, enabled: &TrackSet) -> impl Iterator<Item = &CompiledChoice> {
        self.choices.iter().filter(|choice| enabled.allows(choice.when))
    }

    /// Whether it has choices, and all are closed.
    pub(crate) fn is_closed(&self, enabled: &TrackSet) -> bool {
        !self.choices.is_empty() && self.open_choices(enabled).next().is_none()
    }

    pub(crate) fn default_choice(&self) -> Option<&CompiledChoice> {
        self.choices.iter().find(|choice| choice.is_default)
    }

    /// Whether only the game's choice leaves it.
    pub(crate) fn needs_answer(&self, enabled: &TrackSet) -> bool {
        self.default_choice().is_none() && self.open_choices(enabled).next().is_some()
    }

    pub(crate) fn halts_skip(&self, enabled: &TrackSet) -> bool {
        !self.skippable || self.needs_answer(enabled)
    }

    /// What is chosen in passing through. It never leads backwards, so passing always comes to an end.
    pub(crate) fn passing_choice(&self, enabled: &TrackSet) -> Option<&CompiledChoice> {
        let leads_forwards = |choice: &&CompiledChoice| choice.goto.is_none_or(|to| to > self.time);
        self.default_choice().or_else(|| self.open_choices(enabled).find(leads_forwards))
    }
}

impl Stop {
    /// The hold that arriving here meets.
    pub(crate) fn open_hold(&self, enabled: &TrackSet) -> Option<&Hold> {
        self.hold.as_ref().filter(|hold| enabled.allows(hold.when) && !hold.is_closed(enabled))
    }

    /// The later time that playback goes on from, once past the hold.
    pub(crate) fn goto(&self, enabled: &TrackSet) -> Option<Time> {
        self.gotos.iter().find(|goto| enabled.allows(goto.when)).map(|goto| goto.to).filter(|to| *to > self.time)
    }
}

impl Markers {
    pub(crate) fn named(&self, name: &str) -> Option<&Marker> {
        let found = self.by_name.binary_search_by(|&index| self.all[index].name.as_str().cmp(name)).ok()?;
        Some(&self.all[self.by_name[found]])
    }

    /// The stops at `time` and after it.
    pub(crate) fn from(&self, time: Time) -> &[Stop] {
        &self.stops[self.stops.partition_point(|stop| stop.time < time)..]
    }

    pub(crate) fn at(&self, time: Time) -> Option<&Stop> {
        self.from(time).first().filter(|stop| stop.time == time)
    }

    /// Whether `goto`s lead from one time to another, or past it, with no time passing.
    pub(crate) fn leads_at_once(&self, from: Time, to: Time, enabled: &TrackSet) -> bool {
        core::iter::successors(Some(from), |time| self.at(*time)?.goto(enabled)).any(|reached| reached >= to)
    }

    /// Whether a `goto` between `now` and a later `tick` leads past that tick.
    pub(crate) fn will_jump_over(&self, now: Time, tick: Time, enabled: &TrackSet) -> bool {
        let mut reached = now;
        for stop in self.from(now).iter().take_while(|stop| stop.time < tick) {
            if stop.time >= reached {
                reached = stop.goto(enabled).unwrap_or(reached);
            }
        }
        now <= tick && tick < reached
    }
}

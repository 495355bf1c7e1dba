//! Questions about a program that depend on the root's time alone, and need no evaluator.

use core::ops::RangeInclusive;

use smallvec::SmallVec;
use spark_curves::Time;

use super::clip_time::ClipPlay;
use super::program::Program;
use super::staged::SpawnRange;
use super::track_set::TrackSet;
use crate::index::InstanceId;

/// The end of a range that has none.
const NO_END: Time = Time::MAX;

/// One of the two ends of a range of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    First,
    Last,
}

impl Extreme {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::First => Self::Last,
            Self::Last => Self::First,
        }
    }
}

/// A time of a child that its clip leaves out, so that no time of the root shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrimmedTime {
    pub(crate) instance: InstanceId,
    pub(crate) time: Time,
}

impl Program {
    /// An instance's own time, unless the root's lies outside its clip or an ancestor's.
    pub(crate) fn running_time(&self, instance: InstanceId, time: Time) -> Option<Time> {
        let own = &self.instances[instance];
        let Some(link) = &own.parent else { return Some(time.min(own.draft.length)) };
        let outer = self.running_time(link.instance, time).filter(|outer| link.time.runs_at(*outer))?;
        Some(link.time.play_at(outer).time_at(outer).min(own.draft.length))
    }

    /// The root's tick for an instance's time `local`, in the plays that are in force at `now`. Where a play leaves that
    /// time out, the nearest tick stands for it, and `left_out` is told.
    pub(crate) fn root_tick(
        &self,
        instance: InstanceId,
        local: Time,
        now: Time,
        mut left_out: impl FnMut(TrimmedTime),
    ) -> Time {
        let Some(link) = &self.instances[instance].parent else { return local };
        let play = link.time.play_at(self.local_time(link.instance, now));
        let mut tick = play.tick_of(local).unwrap_or_else(|| {
            left_out(TrimmedTime { instance, time: local.min(self.instances[instance].draft.length) });
            let is_before_offset = local < link.time.offset;
            if is_before_offset == play.play.is_backwards() { play.play.end() } else { play.play.start() }
        });
        // The tick of a seam shows the next play.
        if tick == play.play.end() && !link.time.channel.is_finished_at(tick) {
            tick -= Time::from_ticks(1);
        }
        self.root_tick(link.instance, tick, now, left_out)
    }

    /// The root's times outside which an instance does not run.
    pub(crate) fn outermost_clip(&self, instance: InstanceId) -> RangeInclusive<Time> {
        match self.path_to(instance).first().and_then(|&child| self.instances[child].parent.as_ref()) {
            Some(link) => link.time.channel.start()..=link.time.channel.end().unwrap_or(NO_END),
            None => Time::ZERO..=NO_END,
        }
    }

    /// How fast an instance's time runs against the root's.
    pub(crate) fn rate_at(&self, instance: InstanceId, time: Time) -> f64 {
        let Some(link) = &self.instances[instance].parent else { return 1.0 };
        self.rate_at(link.instance, time) * link.time.rate_at(|| self.local_time(link.instance, time))
    }

    /// What the last time-scale track that plays and runs at `time` gives.
    pub(crate) fn time_scale_at(&self, enabled: &TrackSet, time: Time) -> Option<f32> {
        let mut last = None;
        self.time_scales.touching(time, time, &mut |instance| {
            let own = &self.instances[instance];
            let curve = own.draft.time_scales.iter().rfind(|scale| enabled.contains(own.tracks[scale.track]));
            if let (Some(scale), Some(local)) = (curve, self.running_time(instance, time))
                && last.is_none_or(|(track, _)| track < own.tracks[scale.track])
            {
                last = Some((own.tracks[scale.track], scale.curve.sample(local).max(0.0)));
            }
        });
        last.map(|(_, scale)| scale)
    }

    /// If so, a choice may change which tracks play between two cues of one update.
    pub(crate) fn has_variables(&self) -> bool {
        !self.variables.names.is_empty()
    }

    /// Visits the ranges of spawned roles that play, and that may touch `first..=last`.
    pub(crate) fn spawns_near(&self, enabled: &TrackSet, first: Time, last: Time, mut visit: impl FnMut(SpawnRange)) {
        self.spawns.ranges.touching(first, last, &mut |range| {
            if range.holder.is_none_or(|holder| enabled.opens(holder)) {
                visit(range);
            }
        });
    }

    /// Visits the ranges of the spawned roles that exist at `time`.
    pub(crate) fn spawns_at(&self, enabled: &TrackSet, time: Time, mut visit: impl FnMut(SpawnRange)) {
        self.spawns_near(enabled, time, time, |range| {
            if self.exists_at(range, time) {
                visit(range);
            }
        });
    }

    /// Whether `time` lies in a spawned role's `[start, end)`.
    pub(crate) fn exists_at(&self, range: SpawnRange, time: Time) -> bool {
        let is_within = |local: Time| range.start <= local && (local < range.end || range.end == NO_END);
        self.running_time(range.instance, time).is_some_and(is_within)
    }

    /// The first or the last of the root's ticks `window` that lies in a spawned role's `[start, end]`.
    pub(crate) fn touch(&self, range: SpawnRange, window: RangeInclusive<Time>, which: Extreme) -> Option<Time> {
        let ticks = self.ticks_near(&self.path_to(range.instance), range, window.clone(), which)?;
        Some(match which {
            Extreme::First => *ticks.start().max(window.start()),
            Extreme::Last => *ticks.end().min(window.end()),
        })
    }

    /// One occurrence of `range` that meets `window`. Both are in the time of the draft that holds `path`'s first.
    fn ticks_near(
        &self,
        path: &[InstanceId],
        range: SpawnRange,
        window: RangeInclusive<Time>,
        which: Extreme,
    ) -> Option<RangeInclusive<Time>> {
        let meets = |ticks: &RangeInclusive<Time>| ticks.start() <= window.end() && window.start() <= ticks.end();
        let Some((&child, inner_path)) = path.split_first() else { return Some(range.start..=range.end).filter(meets) };
        let length = self.instances[child].draft.length;
        let link = self.instances[child].parent.as_ref()?;
        let laps = link.time.channel.laps_during(window.clone())?;
        // The second lap from either end is passed whole unless it is the other end, so it stands for all the rest.
        let nearest_laps = match which {
            Extreme::First => [*laps.start(), laps.start().saturating_add(1)],
            Extreme::Last => [*laps.end(), laps.end().wrapping_sub(1)],
        };
        nearest_laps.into_iter().filter(|lap| laps.contains(lap)).find_map(|lap| {
            let play = link.time.play(lap);
            let (first, last) = play.times_during(window.clone()).into_inner();
            let inner_which = if play.play.is_backwards() { which.opposite() } else { which };
            let inner = self.ticks_near(inner_path, range, first.min(length)..=last.min(length), inner_which)?;
            closed_range_in_parent(play, inner, length).filter(meets)
        })
    }

    /// From a child of the root down to `instance`. Empty for the root.
    fn path_to(&self, instance: InstanceId) -> SmallVec<[InstanceId; 16]> {
        let mut path: SmallVec<_> = self.ancestry(instance).filter(|&own| own != InstanceId::ROOT).collect();
        path.reverse();
        path
    }
}

/// The parent's ticks from the one that stands for the start of `local` to the one that stands for its end. A child
/// that stands still on that end does not lengthen it.
fn closed_range_in_parent(
    play: ClipPlay<'_>,
    local: RangeInclusive<Time>,
    length: Time,
) -> Option<RangeInclusive<Time>> {
    let (start, end) = local.into_inner();
    let (first, last) = play.ticks_during(start..=NO_END)?.into_inner();
    Some(match play.tick_of(end).filter(|_| end <= length && end < NO_END) {
        None => first..=last,
        Some(tick) if play.play.is_backwards() => tick..=last,
        Some(tick) => first..=tick,
    })
}

//! Subtitles and children that reach from one branch of a story into another.
//!
//! Branches lie one after another on the timeline, so whatever is too long for its own is met halfway by a player who
//! jumps into the next.
//!
//! ```text
//!     hold            goto   "fight"
//! ------+---------------+-------+--------
//!       |     [=== spared ============)      shows in the fight too
//!       +------- a choice ------^
//! ```

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use spark_sequencer::__internal::build_child;
use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Draft, Goto, Marker, Repeat, SequenceClip, Time, TrackKind};

use super::holds::describe;
use super::timing::{Line, time_to_reach};
use crate::family::Family;
use crate::report::Report;

/// How many entrances are tried for each subtitle or clip, which keeps the work linear.
const MOST_ENTRANCES: usize = 64;
const TICK: Time = Time::from_ticks(1);
const HELP: &str = "end it earlier, or give it a \"when\" that holds only in its own branch";

/// A marker that playback may jump to.
struct Entrance<'a> {
    marker: &'a Marker,
    /// What starts from here until the marker is in another branch. What starts earlier is common to both.
    other_branch: Time,
}

/// By time.
struct Entrances<'a>(BTreeMap<Time, Entrance<'a>>);

impl<'a> Entrances<'a> {
    fn of(markers: &'a [Marker]) -> Self {
        let named = || markers.iter().filter(|marker| !marker.name.is_empty());
        let by_name: HashMap<&str, &Marker> = named().map(|marker| (&*marker.name, marker)).collect();
        let by_time: BTreeMap<Time, &Marker> = named().map(|marker| (marker.time, marker)).collect();
        let target = |goto: &Goto| if let Goto::Marker(name) = goto { by_name.get(&**name).copied() } else { None };

        let mut entrances = Self(BTreeMap::new());
        // Where branches may begin, each with the first time that counts as inside.
        let mut forks = BTreeMap::new();
        for marker in markers.iter().filter(|marker| is_fork(marker)) {
            // A branch may begin on the tick of its hold. What starts with a `goto` or the sequence is seen either way.
            let inside = if marker.hold && marker.time > Time::ZERO { marker.time } else { marker.time + TICK };
            forks.insert(marker.time, inside);
            let gotos = marker.goto.iter().chain(marker.choices.iter().filter_map(|choice| choice.goto.as_ref()));
            for to in gotos.filter_map(target) {
                entrances.add(to, inside);
                forks.entry(to.time).or_insert(to.time);
            }
        }
        // What follows a `goto` with no condition is reached only by a jump, from a later menu or by the game.
        for exit in markers.iter().filter(|marker| marker.goto.is_some() && marker.when.is_none()) {
            let Some((_, next)) = by_time.range((Excluded(exit.time), Unbounded)).next() else { continue };
            let leads_there = exit.goto.as_ref().and_then(target).is_some_and(|to| to.time == next.time);
            if let Some((_, inside)) = forks.range(..exit.time).next_back().filter(|_| !leads_there) {
                entrances.add(next, *inside);
            }
        }
        entrances
    }

    fn add(&mut self, marker: &'a Marker, other_branch: Time) {
        if other_branch < marker.time {
            let entrance = self.0.entry(marker.time).or_insert(Entrance { marker, other_branch });
            entrance.other_branch = entrance.other_branch.min(other_branch);
        }
    }

    /// The first entrance that something from `start` to `end` reaches past, out of another branch.
    fn crossed_by(&self, start: Time, end: Time) -> Option<&'a Marker> {
        let passed = self.0.range((Excluded(start), Unbounded)).take_while(|(time, _)| **time < end);
        let mut passed = passed.take(MOST_ENTRANCES).map(|(_, entrance)| entrance);
        passed.find(|entrance| entrance.other_branch <= start).map(|entrance| entrance.marker)
    }
}

/// A hold that only waits for a line offers no other way on.
fn is_fork(marker: &Marker) -> bool {
    marker.goto.is_some() || !marker.choices.is_empty() || (marker.hold && marker.until.is_none())
}

pub(super) fn hint_at_crossings(family: &Family<'_>, lines: &[Line<'_>], report: &Report) {
    let entrances = Entrances::of(&family.root().draft.markers);
    if entrances.0.is_empty() {
        return;
    }
    let message = |noun: &str, marker: &Marker| {
        format!("this {noun} reaches from its own branch into the one that begins at {}", describe(marker))
    };
    for line in lines.iter().filter(|line| !line.is_conditional) {
        if let Some(marker) = entrances.crossed_by(line.start, line.end).filter(|_| report.has_room_for_hints()) {
            line.place.hint(report, &line.path_to_end(), &message("subtitle", marker), HELP);
        }
    }

    let variables = family.variables();
    let mut durations = HashMap::new();
    let mut duration_of = |child: &Arc<Draft>| {
        let build = || build_child(child, &variables).map(|built| built.duration().unwrap_or(Time::MAX));
        *durations.entry(Arc::as_ptr(child)).or_insert_with(build)
    };
    for (track, place) in family.root().tracks().filter(|(track, _)| track.enabled && track.when.is_none()) {
        let TrackKind::Sequence(children) = &track.kind else { continue };
        for (index, clip) in children.clips.iter().enumerate() {
            // Finding the end may take a build, so first see whether it could matter.
            if clip.when.is_none()
                && entrances.crossed_by(clip.start, Time::MAX).is_some()
                && let Some(end) = end_of(clip, &mut duration_of)
                && let Some(marker) = entrances.crossed_by(clip.start, end)
            {
                place.hint(report, &[Field("clips"), Index(index)], &message("child", marker), HELP);
            }
        }
    }
}

/// The end of its last play. `None` if that depends on a rate curve.
fn end_of(clip: &SequenceClip, duration_of: impl FnOnce(&Arc<Draft>) -> Option<Time>) -> Option<Time> {
    let Repeat::Times(plays) = clip.repeat else { return Some(Time::MAX) };
    let once = match clip.duration {
        Some(duration) => duration,
        None => time_to_reach(clip, duration_of(&clip.sequence)?)?,
    };
    let ticks = i128::from(once.ticks()) * i128::from(plays.numerator()) / i128::from(plays.denominator());
    Some(clip.start + Time::from_ticks(ticks.try_into().unwrap_or(i64::MAX)))
}

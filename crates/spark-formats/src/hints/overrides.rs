//! Tracks that later ones override from start to finish.

use std::collections::{HashMap, HashSet};

use spark_sequencer::PathStep::Field;
use spark_sequencer::{BlendMode, OnEnd, Time, Track, TrackKind, TrackLayer};

use super::conditions::{always_plays, plays_whenever};
use crate::driven::{Driven, driven_by, keyed_axes};
use crate::expansion::{Expansion, InstanceId, Link, TrackUse};
use crate::report::Report;

/// How many of the later drivers of a value are tried, which keeps the work linear.
const MOST_RIVALS: usize = 32;

enum Finding<'a> {
    Hidden { value: Driven<'a>, by: TrackUse<'a> },
    LostAxes { value: Driven<'a>, by: TrackUse<'a>, axes: String },
}

pub(super) fn hint_at_overridden_tracks(expansion: &Expansion<'_>, report: &Report) {
    let mut later_drivers: HashMap<Driven<'_>, Vec<TrackUse<'_>>> = HashMap::new();
    let mut findings = Vec::new();
    // A child that is played twice may be overridden on purpose in one place.
    let mut shown_somewhere = HashSet::new();
    for &used in expansion.tracks.iter().rev().filter(|used| used.track.enabled) {
        let values = driven_by(used.track).into_iter();
        let values: Vec<_> = values.map(|value| value.renamed(|role| expansion.role(used.instance, role))).collect();
        let winner_of = |value: Driven<'_>| {
            let rivals = later_drivers.get(&value)?.iter().take(MOST_RIVALS);
            rivals.copied().find(|later| overrides(expansion, *later, used, value))
        };
        let winners: Vec<_> = values.iter().map(|value| winner_of(*value)).collect();
        match judge(used.track, &values, &winners) {
            Some(finding) => findings.push((used, finding)),
            None => _ = shown_somewhere.insert(std::ptr::from_ref(used.track)),
        }
        values.into_iter().for_each(|value| later_drivers.entry(value).or_default().push(used));
    }
    for (used, finding) in findings.into_iter().rev() {
        if shown_somewhere.insert(std::ptr::from_ref(used.track)) && report.has_room_for_hints() {
            give_hint(used, finding, report);
        }
    }
}

/// `winners` has, for each of `values`, the later track that overrides it.
fn judge<'a>(track: &Track, values: &[Driven<'a>], winners: &[Option<TrackUse<'a>>]) -> Option<Finding<'a>> {
    let mut overridden = values.iter().zip(winners).filter_map(|(value, winner)| Some((*value, (*winner)?)));
    if let Some((value, by)) = overridden.clone().find(|(value, _)| is_rotation(*value))
        && let Some(axes) = lost_axes(track, by.track)
    {
        return Some(Finding::LostAxes { value, by, axes });
    }
    let (value, by) = overridden.next().filter(|_| winners.iter().all(Option::is_some))?;
    Some(Finding::Hidden { value, by })
}

fn give_hint(used: TrackUse<'_>, finding: Finding<'_>, report: &Report) {
    match finding {
        Finding::Hidden { value, by } => {
            let later = by.place.describe_track(used.place);
            let message = format!("this track never shows, as {later} drives {value} all the time");
            let help = match by.track.kind.layer() {
                Some(_) => "a track holds its first key from time 0: give the later one a \"start\", or join the two",
                None => "a track drives from time 0, and the later one wins: join the two, or remove one",
            };
            used.place.hint(report, &[], &message, help);
        }
        Finding::LostAxes { value, by, axes } => {
            let later = by.place.describe_track(used.place);
            let message = format!("the turn about {axes} is lost, as {later} sets {value} about other axes");
            let help =
                "the axes of two Euler tracks do not combine: key them in one, or give the later \"blend\": \"add\"";
            used.place.hint(report, &[Field("rotation")], &message, help);
        }
    }
}

fn is_rotation(value: Driven<'_>) -> bool {
    matches!(value, Driven::Transform(_, "rotation", _))
}

/// If both have Euler angles: those that only the earlier keys.
fn lost_axes(earlier: &Track, later: &Track) -> Option<String> {
    let (TrackKind::Transform(earlier), TrackKind::Transform(later)) = (&earlier.kind, &later.kind) else {
        return None;
    };
    let keyed = keyed_axes(&earlier.rotation).into_iter().zip(keyed_axes(&later.rotation));
    let lost = ["X", "Y", "Z"].into_iter().zip(keyed).filter(|(_, (earlier, later))| *earlier && !later);
    let names: Vec<_> = lost.map(|(name, _)| name).collect();
    (!names.is_empty() && !later.rotation.is_empty()).then(|| names.join(" and "))
}

/// Whether `later` wins `value` in full whenever `earlier` drives it.
fn overrides(expansion: &Expansion<'_>, later: TrackUse<'_>, earlier: TrackUse<'_>, value: Driven<'_>) -> bool {
    // Whatever is placed in a role's space uses its rotation as it is without its look-at.
    if is_rotation(value) && has_look_at(later.track) && !has_look_at(earlier.track) {
        return false;
    }
    // What a track keeps shows at the end, once a later one has dropped out.
    if later.track.on_end == OnEnd::Restore && earlier.track.on_end == OnEnd::Keep {
        return false;
    }
    let own_start = earlier.track.kind.layer().and_then(|layer| layer.start);
    let needed_from = own_start.filter(|_| earlier.instance == later.instance).unwrap_or(Time::ZERO);
    plays_whenever(later.track, earlier.track)
        && later.track.kind.layer().is_none_or(|layer| is_opaque(layer, later.track.on_end, needed_from))
        && reaches(expansion, later.instance, earlier.instance, value)
}

fn has_look_at(track: &Track) -> bool {
    matches!(&track.kind, TrackKind::Transform(transform) if transform.look_at.is_some())
}

/// Whether nothing shows through a layer from a time on.
fn is_opaque(layer: &TrackLayer, on_end: OnEnd, from: Time) -> bool {
    let is_full_in_time = layer.start.unwrap_or(Time::ZERO) + layer.blend_in <= from;
    let stays = layer.end.is_none() || (on_end == OnEnd::Keep && layer.blend_out == Time::ZERO);
    let has_full_weight = layer.weight.keys.iter().all(|key| key.value >= 1.0);
    layer.blend == BlendMode::Override && is_full_in_time && stays && has_full_weight
}

/// Whether the tracks of `own` drive all the time that those of `other` do.
fn reaches(expansion: &Expansion<'_>, own: InstanceId, other: InstanceId, value: Driven<'_>) -> bool {
    // A child's time scale counts only while the child runs, whereas its other values are kept.
    let lasting_links = expansion.links(own).take_while(|link| value != Driven::TimeScale && drives_throughout(*link));
    let outermost = lasting_links.last().map_or(own, |link| link.holder.instance);
    expansion[outermost].subtree.contains(&other)
}

fn drives_throughout(Link { holder, clip, .. }: Link<'_>) -> bool {
    let blends = clip.blend_in > Time::ZERO || clip.blend_out > Time::ZERO;
    let is_kept = holder.track.on_end == OnEnd::Keep;
    always_plays(holder.track) && clip.when.is_none() && clip.start <= Time::ZERO && is_kept && !blends
}

//! Cameras and lists of shots that are never live.

use std::collections::{HashMap, HashSet};

use spark_sequencer::PathStep::Field;
use spark_sequencer::{Shot, Track, TrackKind};

use super::conditions::{always_plays, plays_whenever};
use crate::family::Member;
use crate::places::Place;
use crate::report::Report;
use crate::text::quote;

/// How many other tracks each is compared with, which keeps the work linear.
const MOST_RIVALS: usize = 32;

/// The last shots track with a usable shot decides. With none, the first camera that plays is live.
pub(super) fn hint_at_idle_cameras(member: Member<'_>, report: &Report) {
    let is_camera = |track: &Track| matches!(track.kind, TrackKind::Camera(_)) && track.enabled;
    let cameras: Vec<_> = member.tracks().filter(|(track, _)| is_camera(track)).collect();
    let mut by_name: HashMap<&str, &Track> = HashMap::new();
    for (camera, _) in &cameras {
        by_name.entry(&camera.name).or_insert(camera);
    }
    let is_sure = |shot: &Shot| shot.gameplay || by_name.get(&*shot.camera).is_some_and(|camera| always_plays(camera));

    // Those of disabled tracks count too, since the game may turn them on.
    let mut in_shots = HashSet::new();
    let mut sure_lists: Vec<(&Track, &Place)> = Vec::new();
    for (track, place) in member.tracks().collect::<Vec<_>>().into_iter().rev() {
        let TrackKind::Shots(list) = &track.kind else { continue };
        in_shots.extend(list.shots.iter().map(|shot| &*shot.camera));
        let winner = sure_lists.iter().take(MOST_RIVALS).find(|(later, _)| plays_whenever(later, track));
        if let Some((_, later)) = winner.filter(|_| track.enabled && !list.shots.is_empty()) {
            let message = format!("these shots are never shown, as {} replaces them all", later.describe_track(place));
            place.hint(report, &[], &message, "only the last shots track counts, so put all the shots in one");
        }
        if list.shots.iter().any(is_sure) {
            sure_lists.push((track, place));
        }
    }

    for (index, (camera, place)) in cameras.iter().enumerate() {
        let has_name = !camera.name.is_empty();
        // One that has the name of an earlier camera has had a warning.
        if has_name && (in_shots.contains(&*camera.name) || !std::ptr::eq(by_name[&*camera.name], *camera)) {
            continue;
        }
        let is_outdone_by = |rivals: &[(&Track, &Place)]| {
            rivals.iter().take(MOST_RIVALS).any(|(rival, _)| plays_whenever(rival, camera))
        };
        let cause = if is_outdone_by(&sure_lists) {
            "no shot shows it"
        } else if is_outdone_by(&cameras[..index]) {
            "with no shots the first camera is live throughout"
        } else {
            continue;
        };
        let subject = if has_name { format!("the camera {}", quote(&camera.name)) } else { "this camera".into() };
        let help = "name it in a \"shots\" track, or remove it";
        place.hint(report, &[Field("name")], &format!("{subject} is never live, as {cause}"), help);
    }
}

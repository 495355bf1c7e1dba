//! Camera cuts that an exporter has baked into a move of one frame, along which a game that runs faster slides.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::{DQuat, DVec3};
use spark_sequencer::{FrameRate, Interp, Key, Time, Track, TrackKind, VectorKeys};

use crate::family::Member;
use crate::places::{Entry, Place};
use crate::report::Report;
use crate::text::quote;

/// A frame at 12 a second, and a little for rounding.
const LONGEST_FRAME: f64 = 0.085;
/// How many times faster than the segments on either side a jump is. Speed alone is no jump.
const SUDDENNESS: f64 = 8.0;
/// The least that is a jump: in units of length, and in degrees of rotation and of field of view.
const LEAST_MOVE: f64 = 0.25;
const LEAST_TURN: f64 = 10.0;
const LEAST_ZOOM: f64 = 5.0;
const MOST_LISTED: usize = 24;

pub(super) fn hint_at_baked_jumps(member: Member<'_>, report: &Report) {
    let Some(places) = member.places else { return };
    let carriers = camera_carriers(member);
    // A cut moves several tracks at once, and one list of cuts mends them all.
    let mut by_file: Vec<Jumps<'_>> = Vec::new();
    for (track, entry) in member.draft.tracks.iter().zip(&places.tracks) {
        if !matches!(entry.place, Place::MadeFrom(..)) {
            continue;
        }
        let Some((subject, times)) = jumps_of(track, &carriers).filter(|(_, times)| !times.is_empty()) else {
            continue;
        };
        match by_file.last_mut().filter(|jumps| jumps.entry.place.is_in_document_of(&entry.place)) {
            Some(jumps) => jumps.times.extend(times),
            None => by_file.push(Jumps { subject, entry, times }),
        }
    }
    by_file.iter().for_each(|jumps| jumps.give_hint(member.draft.fps, report));
}

/// Those of one reading of one file.
struct Jumps<'a> {
    /// The name of the first camera or role that jumps, and the entry of its track.
    subject: &'a str,
    entry: &'a Entry,
    /// Of the key after each.
    times: BTreeSet<Time>,
}

impl Jumps<'_> {
    fn give_hint(&self, own_fps: FrameRate, report: &Report) {
        let inclusion = self.entry.inclusion.as_ref();
        let shift = inclusion.map_or(Time::ZERO, |inclusion| inclusion.shift);
        let fps = inclusion.map_or(own_fps, |inclusion| inclusion.fps);
        let cuts: Vec<_> = self.times.iter().take(MOST_LISTED).map(|time| spell(*time - shift, fps)).collect();
        let cuts = cuts.join(", ");
        let message =
            format!("the camera on {} jumps within a frame, and will be seen to slide there", quote(self.subject));
        match inclusion {
            Some(inclusion) => {
                let help = format!("to cut instead, add to this include's \"cuts\": [{cuts}]");
                inclusion.place.hint(report, &[], &message, &help);
            }
            None => {
                let help = format!("to cut instead, include this file with \"cuts\": [{cuts}], at \"fps\": {fps}");
                self.entry.place.hint(report, &[], &message, &help);
            }
        }
    }
}

/// As JSON: in frames if it lies on one.
fn spell(time: Time, fps: FrameRate) -> String {
    let frames = time.to_frames(fps);
    if Time::from_frames(frames, fps) == time { format!("\"{frames}f\"") } else { format!("{:.4}", time.as_secs_f64()) }
}

/// The roles that cameras ride, with their ancestors.
fn camera_carriers<'a>(member: Member<'a>) -> HashSet<&'a str> {
    let roles = member.draft.roles.iter();
    let parents: HashMap<&str, &str> = roles.filter_map(|role| Some((&*role.name, role.parent.as_deref()?))).collect();
    let mut carriers = HashSet::new();
    for track in member.draft.tracks.iter().filter(|track| track.enabled) {
        let TrackKind::Camera(camera) = &track.kind else { continue };
        let mut next = camera.attach.as_deref();
        while let Some(role) = next.filter(|role| carriers.insert(*role)) {
            next = parents.get(role).copied();
        }
    }
    carriers
}

/// `None` if the track moves no camera.
fn jumps_of<'a>(track: &'a Track, carriers: &HashSet<&str>) -> Option<(&'a str, BTreeSet<Time>)> {
    let (subject, position, quaternion, fov) = match &track.kind {
        TrackKind::Camera(camera) => (&track.name, &camera.position, &camera.quaternion, &camera.fov.keys[..]),
        TrackKind::Transform(moved) if carriers.contains(&*moved.target) => {
            (&moved.target, &moved.position, &moved.quaternion, &[][..])
        }
        _ => return None,
    };
    let mut times = jumps_in(&quaternion.keys, LEAST_TURN, degrees_between);
    times.extend(jumps_in(fov, LEAST_ZOOM, |from, to| f64::from(to - from).abs()));
    if let VectorKeys::Whole(position) = position {
        let point = |value: &[f32; 3]| DVec3::from(value.map(f64::from));
        times.extend(jumps_in(&position.keys, LEAST_MOVE, |from, to| point(from).distance(point(to))));
    }
    Some((subject, times))
}

fn degrees_between(from: &[f32; 4], to: &[f32; 4]) -> f64 {
    let rotation = |value: &[f32; 4]| DQuat::from_array(value.map(f64::from)).normalize();
    2.0 * rotation(from).dot(rotation(to)).abs().min(1.0).acos().to_degrees()
}

fn jumps_in<T>(keys: &[Key<T>], least: f64, distance: impl Fn(&T, &T) -> f64) -> BTreeSet<Time> {
    let seconds = |segment: usize| (keys[segment + 1].time - keys[segment].time).as_secs_f64();
    let slides = |segment: usize| keys[segment].interp != Interp::Step && seconds(segment) > 0.0;
    let length = |segment: usize| distance(&keys[segment].value, &keys[segment + 1].value);
    let speed = |segment: usize| if slides(segment) { length(segment) / seconds(segment) } else { 0.0 };

    let segments = 0..keys.len().saturating_sub(1);
    let is_jump = |segment: &usize| {
        let mut neighbours =
            [segment.wrapping_sub(1), segment + 1].into_iter().filter(|other| segments.contains(other));
        slides(*segment)
            && seconds(*segment) <= LONGEST_FRAME
            && length(*segment) >= least
            && neighbours.all(|other| speed(other) * SUDDENNESS <= speed(*segment))
    };
    segments.clone().filter(is_jump).map(|segment| keys[segment + 1].time).collect()
}

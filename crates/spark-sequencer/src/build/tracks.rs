//! Plans one draft: each of its tracks in turn, and each child that has not been planned yet.

use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::Checker;
use super::markers;
use super::plan::{Content, Descendants, Plan, Plans, TrackPlan};
use super::planner::Planner;
use super::shared::Shared;
use crate::draft::{Draft, Length, OnEnd, Track, TrackKind};
use crate::error::PathStep::{Field, Index};
use crate::index::{Id, LocalTrack};
use crate::sequence::Markers;
use crate::wire::MAX_DEPTH;

/// `depth` is how many drafts lie above this one.
pub(super) fn plan(
    draft: &Draft,
    checker: &mut Checker,
    shared: &mut Shared,
    plans: &mut Plans,
    depth: usize,
) -> (Plan, Markers) {
    shared.check_variables(draft, checker);
    let mut planner = Planner::new(draft, checker, shared);
    planner.checker.time(&[Field("blendIn")], draft.blend_in);
    planner.checker.time(&[Field("blendOut")], draft.blend_out);
    let declared = planner.declare_roles();
    let last_spawn_time = planner.check_spawns();
    let mut tracks = Vec::with_capacity(draft.tracks.len());
    for (index, track) in draft.tracks.iter().enumerate() {
        let outside = planner.checker.enter(&[Field("tracks"), Index(index)]);
        planner.track = LocalTrack::new(index);
        tracks.push(plan_track(&mut planner, track, plans, depth));
        planner.checker.leave(outside);
    }

    let ends = tracks.iter().map(|track| track.end).chain(draft.markers.iter().map(|marker| marker.time));
    let content_end = ends.fold(last_spawn_time, Time::max);
    let duration = match draft.duration {
        Length::Auto => Some(content_end),
        Length::Fixed(time) => {
            let is_valid = planner.checker.time(&[Field("duration")], time);
            Some(if is_valid { time } else { content_end })
        }
        Length::Endless => None,
    };
    let end = duration.unwrap_or(content_end);
    let markers = markers::compile(&draft.markers, end, planner.checker, planner.shared);

    let (compiled, roles) = planner.finish(duration);
    let descendants = Descendants::of(&tracks);
    (Plan { compiled: Arc::new(compiled), duration, end, roles, declared, tracks, descendants }, markers)
}

fn plan_track<'a>(planner: &mut Planner<'a>, track: &'a Track, plans: &mut Plans, depth: usize) -> TrackPlan {
    let Track { name, enabled, language, on_end, when, kind } = track;
    let name: Option<Arc<str>> = (!name.is_empty()).then(|| name.as_str().into());
    planner.checker.require(language.as_deref() != Some(""), &[Field("language")], "a language needs a name");

    let mut content = Content::Shared;
    match kind {
        TrackKind::Camera(camera) => planner.camera(camera, name.clone()),
        TrackKind::Shots(shots) => planner.shots(shots),
        TrackKind::Clip(clips) => planner.clips(clips),
        TrackKind::Audio(audio) => planner.audio(audio),
        TrackKind::Event(events) => planner.events(events),
        TrackKind::Subtitle(subtitles) => planner.subtitles(subtitles),
        TrackKind::Fade(fade) => planner.fade(fade),
        TrackKind::Shake(shake) => planner.shake_track(shake),
        TrackKind::Follow(follow) => content = Content::Transform(planner.follow(follow)),
        TrackKind::Span(spans) => planner.spans(spans),
        TrackKind::TimeScale(scale) => planner.time_scale(scale),
        TrackKind::Attach(attach) => content = Content::Attach(planner.attachments(attach)),
        TrackKind::Transform(transform) => content = Content::Transform(planner.transform(transform)),
        TrackKind::Property(property) => content = planner.property(property).map_or(content, Content::Property),
        TrackKind::Sequence(track) => {
            let children =
                planner.children(track, |child, checker, shared| plan_child(child, checker, shared, plans, depth + 1));
            content = Content::Children(children);
        }
    }
    TrackPlan {
        name,
        language: language.clone(),
        enabled: *enabled,
        when: planner.condition(&[Field("when")], when),
        is_audio: matches!(kind, TrackKind::Audio(_)),
        restores: *on_end == OnEnd::Restore,
        layer: kind.layer().and_then(|layer| planner.layer(layer)),
        end: core::mem::take(&mut planner.track_end),
        content,
    }
}

/// `None` if the child or one of its own would lie too deep.
fn plan_child(
    child: &Arc<Draft>,
    checker: &mut Checker,
    shared: &mut Shared,
    plans: &mut Plans,
    depth: usize,
) -> Option<Rc<Plan>> {
    let address = Arc::as_ptr(child);
    if depth <= MAX_DEPTH && !plans.by_address.contains_key(&address) {
        let planned = plan_or_share(child, checker, shared, plans, depth);
        plans.by_address.insert(address, planned);
    }
    plans.by_address.get(&address).filter(|planned| depth + planned.descendants.height <= MAX_DEPTH).cloned()
}

/// Children are equal if a `.spark` file would store them once.
fn plan_or_share(
    child: &Draft,
    checker: &mut Checker,
    shared: &mut Shared,
    plans: &mut Plans,
    depth: usize,
) -> Rc<Plan> {
    let is_leaf = !child.tracks.iter().any(|track| matches!(track.kind, TrackKind::Sequence(_)));
    let stored = if is_leaf { child.to_bytes().ok() } else { None };
    if let Some(twin) = stored.as_ref().and_then(|stored| plans.leaves.get(stored)) {
        return twin.clone();
    }
    let problems = checker.count();
    // A child's markers are checked, but play no part.
    let planned = Rc::new(plan(child, checker, shared, plans, depth).0);
    if let Some(stored) = stored.filter(|_| checker.count() == problems) {
        plans.leaves.insert(stored, planned.clone());
    }
    planned
}

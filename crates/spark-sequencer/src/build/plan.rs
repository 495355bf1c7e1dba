//! Checks and compiles one draft, in its own numbering of tracks and roles.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;
use spark_timeline::Channel;

use super::checker::{Checker, item};
use super::curves::Lanes;
use crate::draft::{Draft, Length, OnEnd, Track, TrackKind};
use crate::error::PathStep::{self, Field, Index};
use crate::sequence::{
    CameraRig, ClipList, CueEntry, CueTable, Cuts, Drive, FadeCurve, Markers, Part, PropertyCurve, ShotList,
};
use crate::value::{Transform, Value};

/// The children planned so far, by address, so that one used many times is checked and compiled once.
pub(super) type Plans = BTreeMap<*const Draft, Rc<Plan>>;

/// A [`Part`], with what flattening needs to know about it.
#[derive(Debug)]
pub(super) struct Plan {
    pub(super) part: Arc<Part>,
    pub(super) duration: Option<Time>,
    /// The duration, or where the content ends if it is endless.
    pub(super) end: Time,
    pub(super) roles: Vec<Arc<str>>,
    pub(super) declared: Vec<Declared>,
    pub(super) tracks: Vec<TrackPlan>,
    /// How many levels of children lie beneath.
    pub(super) height: usize,
    /// How many children it has once flattened, and how many tracks, roles and curves they add.
    pub(super) descendants: usize,
    pub(super) descendant_size: usize,
}

#[derive(Debug)]
pub(super) struct Declared {
    pub(super) role: u32,
    pub(super) parent: Option<u32>,
    pub(super) rest: Transform,
}

#[derive(Debug, Default)]
pub(super) struct TrackPlan {
    pub(super) name: Option<Arc<str>>,
    pub(super) language: Option<String>,
    pub(super) enabled: bool,
    pub(super) restores: bool,
    pub(super) end: Time,
    pub(super) drives: Vec<(u32, Drive)>,
    pub(super) property: Option<(u32, Arc<str>, Value, PropertyCurve)>,
    /// By start.
    pub(super) children: Vec<ChildPlan>,
}

#[derive(Debug)]
pub(super) struct ChildPlan {
    pub(super) channel: Channel,
    pub(super) plan: Rc<Plan>,
    pub(super) renames: BTreeMap<String, String>,
}

/// The state of compiling one draft. Each kind of track adds its methods in its own file.
#[derive(Debug)]
pub(super) struct Planner<'a> {
    pub(super) draft: &'a Draft,
    pub(super) checker: &'a mut Checker,
    pub(super) plans: &'a mut Plans,
    pub(super) depth: usize,
    /// The index of the track in hand.
    pub(super) track: u32,
    /// Its last key or cue end so far.
    pub(super) end: Time,
    pub(super) lanes: Lanes,
    pub(super) camera_lanes: Lanes,
    pub(super) cameras: Vec<CameraRig>,
    pub(super) cameras_by_name: BTreeMap<&'a str, Arc<[u32]>>,
    pub(super) shots: Vec<ShotList>,
    pub(super) fades: Vec<FadeCurve>,
    pub(super) clips: Vec<ClipList>,
    pub(super) cues: Vec<CueEntry>,
    pub(super) movers: Vec<(u32, u32)>,
    pub(super) cuts: Vec<(u32, u32, Cuts)>,
    roles: Vec<Arc<str>>,
    roles_by_name: BTreeMap<&'a str, u32>,
}

pub(super) fn plan(draft: &Draft, checker: &mut Checker, plans: &mut Plans, depth: usize) -> (Plan, Markers) {
    let mut planner = Planner {
        draft,
        checker,
        plans,
        depth,
        track: 0,
        end: Time::ZERO,
        lanes: Lanes::default(),
        camera_lanes: Lanes::default(),
        cameras: Vec::new(),
        cameras_by_name: super::cameras::by_name(draft),
        shots: Vec::new(),
        fades: Vec::new(),
        clips: Vec::new(),
        cues: Vec::new(),
        movers: Vec::new(),
        cuts: Vec::new(),
        roles: Vec::new(),
        roles_by_name: BTreeMap::new(),
    };
    planner.checker.time(&[Field("blendIn")], draft.blend_in);
    planner.checker.time(&[Field("blendOut")], draft.blend_out);
    let declared = planner.declare_roles();
    let tracks: Vec<_> =
        draft.tracks.iter().enumerate().map(|(index, track)| planner.plan_track(index, track)).collect();

    let ends = tracks.iter().map(|track| track.end).chain(draft.markers.iter().map(|marker| marker.time));
    let content_end = ends.fold(Time::ZERO, Time::max);
    let duration = match draft.duration {
        Length::Auto => Some(content_end),
        Length::Fixed(time) => Some(if planner.checker.time(&[Field("duration")], time) { time } else { content_end }),
        Length::Endless => None,
    };
    let end = duration.unwrap_or(content_end);
    let markers = super::markers::compile(&draft.markers, end, planner.checker);

    let Planner { lanes, camera_lanes, cameras, shots, fades, clips, cues, movers, cuts, roles, .. } = planner;
    let (length, cues) = (duration.unwrap_or(Time::MAX), CueTable::new(cues));
    let (curves, camera_curves) = (lanes.build(), camera_lanes.build());
    let part = Arc::new(Part { length, curves, camera_curves, cameras, shots, fades, clips, cues, movers, cuts });
    let (mut height, mut descendants, mut descendant_size) = (0, 0_usize, 0_usize);
    for ChildPlan { plan: child, .. } in tracks.iter().flat_map(|track| &track.children) {
        let size = child.tracks.len() + child.roles.len() + child.part.curves.counts().iter().sum::<usize>();
        height = height.max(child.height + 1);
        descendants = descendants.saturating_add(child.descendants).saturating_add(1);
        descendant_size = descendant_size.saturating_add(child.descendant_size).saturating_add(size);
    }
    (Plan { part, duration, end, roles, declared, tracks, height, descendants, descendant_size }, markers)
}

impl<'a> Planner<'a> {
    /// The draft's own number for a role.
    pub(super) fn role(&mut self, steps: &[PathStep], name: &'a str) -> u32 {
        self.checker.require(!name.is_empty(), steps, "a role needs a name");
        *self.roles_by_name.entry(name).or_insert_with(|| {
            self.roles.push(name.into());
            self.roles.len() as u32 - 1
        })
    }

    /// Lets the duration reach `time`.
    pub(super) fn reach(&mut self, time: Time) {
        self.end = self.end.max(time);
    }

    fn declare_roles(&mut self) -> Vec<Declared> {
        let (mut seen, mut declared) = (BTreeSet::new(), Vec::new());
        for (index, role) in self.draft.roles.iter().enumerate() {
            let (here, name) = ([Field("roles"), Index(index)], &role.name);
            self.checker.require(seen.insert(name), &here, format_args!("the role {name:?} is listed twice"));
            self.checker.require(
                role.rest.is_valid(),
                &here,
                "a rest pose must be finite, with a quaternion that is not zero",
            );
            declared.push(Declared {
                role: self.role(&here, name),
                parent: role.parent.as_ref().map(|parent| self.role(&item("roles", index, "parent"), parent)),
                rest: role.rest,
            });
        }
        declared
    }

    fn plan_track(&mut self, index: usize, track: &'a Track) -> TrackPlan {
        let outside = self.checker.enter(&[Field("tracks"), Index(index)]);
        self.track = index as u32;
        let mut plan = TrackPlan {
            name: Some(&*track.name).filter(|name| !name.is_empty()).map(Arc::from),
            language: track.language.clone(),
            enabled: track.enabled,
            restores: track.on_end == OnEnd::Restore,
            ..TrackPlan::default()
        };
        self.checker.require(track.language.as_deref() != Some(""), &[Field("language")], "a language needs a name");
        match &track.kind {
            TrackKind::Camera(camera) => self.camera(camera, plan.name.clone()),
            TrackKind::Shots(shots) => self.shots(shots),
            TrackKind::Transform(transform) => plan.drives = self.transform(transform),
            TrackKind::Property(property) => plan.property = self.property(property),
            TrackKind::Clip(clips) => self.clips(clips),
            TrackKind::Audio(audio) => self.audio(audio),
            TrackKind::Event(events) => self.events(events),
            TrackKind::Subtitle(subtitles) => self.subtitles(subtitles),
            TrackKind::Fade(fade) => self.fade(fade),
            TrackKind::Sequence(children) => plan.children = self.children(children),
        }
        self.checker.leave(outside);
        TrackPlan { end: core::mem::take(&mut self.end), ..plan }
    }
}

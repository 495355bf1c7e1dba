//! The state of compiling one draft. Each kind of track adds its methods in its own file.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::{Checker, item};
use super::lanes::Lanes;
use super::plan::DeclaredRole;
use super::shared::Shared;
use crate::draft::{Draft, TrackKind};
use crate::error::PathStep::{self, Field, Index};
use crate::index::{ConditionId, CueId, Id, LocalCamera, LocalRole, LocalTrack, Table};
use crate::sequence::{
    CameraRig, ClipList, CompiledDraft, CompiledShake, CueEntry, CueTable, CutCurve, FadeCurve, Mover, ShotList,
    TimeScaleCurve,
};

/// Which of a draft's two curve sets a curve belongs in.
#[derive(Clone, Copy, Debug)]
pub(super) enum CurveKind {
    Pose,
    Camera,
}

#[derive(Debug)]
pub(super) struct Planner<'a> {
    pub(super) draft: &'a Draft,
    pub(super) checker: &'a mut Checker,
    pub(super) shared: &'a mut Shared,
    /// The track in hand.
    pub(super) track: LocalTrack,
    /// Its last key or cue end so far.
    pub(super) track_end: Time,
    pub(super) lanes: Lanes,
    pub(super) camera_lanes: Lanes,
    pub(super) cameras: Table<LocalCamera, CameraRig>,
    pub(super) cameras_by_name: BTreeMap<&'a str, Arc<[LocalCamera]>>,
    pub(super) shots: Vec<ShotList>,
    pub(super) shakes: Vec<CompiledShake>,
    pub(super) fades: Vec<FadeCurve>,
    pub(super) clips: Vec<ClipList>,
    pub(super) cues: Table<CueId, CueEntry>,
    pub(super) movers: Vec<Mover>,
    pub(super) cuts: Vec<(Mover, CutCurve)>,
    pub(super) time_scales: Vec<TimeScaleCurve>,
    pub(super) switch_times: Vec<Time>,
    roles: Table<LocalRole, Arc<str>>,
    roles_by_name: BTreeMap<&'a str, LocalRole>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(draft: &'a Draft, checker: &'a mut Checker, shared: &'a mut Shared) -> Self {
        Self {
            draft,
            checker,
            shared,
            track: LocalTrack::new(0),
            track_end: Time::ZERO,
            lanes: Lanes::default(),
            camera_lanes: Lanes::default(),
            cameras: Table::default(),
            cameras_by_name: cameras_by_name(draft),
            shots: Vec::new(),
            shakes: Vec::new(),
            fades: Vec::new(),
            clips: Vec::new(),
            cues: Table::default(),
            movers: Vec::new(),
            cuts: Vec::new(),
            time_scales: Vec::new(),
            switch_times: Vec::new(),
            roles: Table::default(),
            roles_by_name: BTreeMap::new(),
        }
    }

    /// Gives the compiled draft, and the names of its roles.
    pub(super) fn finish(mut self, duration: Option<Time>) -> (CompiledDraft, Table<LocalRole, Arc<str>>) {
        self.switch_times.sort_unstable();
        self.switch_times.dedup();
        let compiled = CompiledDraft {
            length: duration.unwrap_or(Time::MAX),
            curves: self.lanes.build(),
            camera_curves: (!self.cameras.is_empty()).then(|| self.camera_lanes.build()),
            cameras: self.cameras,
            shots: self.shots,
            shakes: self.shakes,
            aspect: self.checker.aspect(self.draft.aspect),
            fades: self.fades,
            clips: self.clips,
            cues: CueTable::new(self.cues),
            movers: self.movers,
            cuts: self.cuts,
            time_scales: self.time_scales,
            switch_times: self.switch_times,
        };
        (compiled, self.roles)
    }

    pub(super) fn lanes_for(&mut self, kind: CurveKind) -> &mut Lanes {
        match kind {
            CurveKind::Pose => &mut self.lanes,
            CurveKind::Camera => &mut self.camera_lanes,
        }
    }

    /// The draft's own number for a role.
    pub(super) fn role(&mut self, steps: &[PathStep], name: &'a str) -> LocalRole {
        self.checker.require(!name.is_empty(), steps, "a role needs a name");
        *self.roles_by_name.entry(name).or_insert_with(|| self.roles.push(name.into()))
    }

    pub(super) fn condition(&mut self, place: &[PathStep], when: &Option<String>) -> Option<ConditionId> {
        self.shared.condition(when.as_deref(), place, self.checker)
    }

    /// Lets the duration reach `time`.
    pub(super) fn reach(&mut self, time: Time) {
        self.track_end = self.track_end.max(time);
    }

    pub(super) fn declare_roles(&mut self) -> Vec<DeclaredRole> {
        let mut seen = BTreeSet::new();
        let mut declared = Vec::new();
        for (index, role) in self.draft.roles.iter().enumerate() {
            let here = [Field("roles"), Index(index)];
            let is_new = seen.insert(&role.name);
            self.checker.require(is_new, &here, format_args!("the role {:?} is listed twice", role.name));
            self.checker.require(
                role.rest.is_valid(),
                &here,
                "a rest pose must be finite, with a quaternion that is not zero",
            );
            self.checker.require(
                !(role.is_virtual && role.spawn.is_some()),
                &item("roles", index, "virtual"),
                "a virtual role has no entity, so it cannot be spawned",
            );
            declared.push(DeclaredRole {
                role: self.role(&here, &role.name),
                parent: role.parent.as_ref().map(|parent| self.role(&item("roles", index, "parent"), parent)),
                rest: role.rest,
                is_virtual: role.is_virtual,
                spawn: role.spawn.clone().map(Arc::new),
            });
        }
        declared
    }
}

/// For each name, which of the draft's cameras have it. A shot may come before its camera, so this is known first.
fn cameras_by_name(draft: &Draft) -> BTreeMap<&str, Arc<[LocalCamera]>> {
    let mut named: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let cameras = draft.tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
    for (index, track) in cameras.enumerate() {
        if !track.name.is_empty() {
            named.entry(track.name.as_str()).or_default().push(LocalCamera::new(index));
        }
    }
    named.into_iter().map(|(name, cameras)| (name, cameras.into())).collect()
}

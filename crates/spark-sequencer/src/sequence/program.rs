//! A draft and all its children, flattened into lists.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Time};
use spark_timeline::LoopMode;

use super::clip_time::ClipTime;
use super::compiled::{CameraRig, CompiledDraft};
use super::condition::Expression;
use super::driver::{Driver, FOLLOW_CELL, PropertyDriver};
use super::envelope::{CompiledLayer, Envelope};
use super::intervals::IntervalTree;
use super::markers::Markers;
use super::staged::{Attachments, Spawns};
use super::track_set::Gate;
use super::variables::Variables;
use crate::index::{
    BusId, ConditionId, DriverId, Id, InstanceId, LanguageId, LocalCamera, LocalRole, LocalTrack, NameHash,
    PropertyDriverId, RoleId, RolePropertyId, Table, TrackId, TrailId,
};
use crate::pose::{Cells, ColumnSizes};
use crate::value::{Transform, Value};

/// Every index in it is valid.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(crate) name: Arc<str>,
    pub(crate) fps: FrameRate,
    pub(crate) duration: Option<Time>,
    /// The duration, or where the content ends if it is endless.
    pub(crate) end: Time,
    pub(crate) loop_mode: LoopMode,
    pub(crate) loop_count: u32,
    pub(crate) blend_in: Time,
    pub(crate) blend_out: Time,
    pub(crate) cutscene: bool,
    pub(crate) markers: Markers,
    /// Those of tracks.
    pub(crate) languages: Table<LanguageId, Arc<str>>,
    /// Those of them that have an audio track. Sorted.
    pub(crate) audio_languages: Vec<LanguageId>,
    /// `languages`, and then those that only choices have. Picking one of those leaves the tracks to the fallback.
    pub(crate) offered_languages: Vec<Arc<str>>,
    pub(crate) variables: Variables,
    pub(crate) conditions: Table<ConditionId, Expression>,
    /// Every one that a track, a duck or a hold names.
    pub(crate) buses: Table<BusId, Arc<str>>,
    /// The longest attack and release of any duck; `None` if nothing ducks.
    pub(crate) duck_reach: Option<DuckReach>,
    /// How many audio cues there are, and how many of them have the real clock.
    pub(crate) sound_count: usize,
    pub(crate) real_sound_count: usize,
    /// The draft as a `.spark` file, which is a fraction of its size as a `Draft`.
    pub(crate) packed: Vec<u8>,
    pub(crate) fingerprint: u64,

    /// The root, then its children depth first. So a parent precedes its children, and a subtree is a range.
    pub(crate) instances: Table<InstanceId, Instance>,
    /// In the order in which the later wins, with a child's tracks straight after the track that holds it.
    pub(crate) tracks: Table<TrackId, TrackInfo>,
    /// The tracks that have a name, by name and then in order.
    pub(crate) tracks_by_name: Vec<TrackId>,
    pub(crate) roles: Table<RoleId, RoleInfo>,
    pub(crate) roles_by_name: Vec<(NameHash, RoleId)>,
    pub(crate) virtual_roles: Vec<RoleId>,
    /// In track order.
    pub(crate) drivers: Table<DriverId, Driver>,
    /// By role, and then in track order.
    pub(crate) drivers_by_role: Vec<DriverId>,
    pub(crate) properties: Table<RolePropertyId, RoleProperty>,
    /// In track order.
    pub(crate) property_drivers: Table<PropertyDriverId, PropertyDriver>,
    /// The steps for every role, each after those that it needs.
    pub(crate) all_steps: Vec<RigStep>,
    /// Those of them that a look-at, attachment, follow, camera, shake or sound needs.
    pub(crate) rig: Vec<RigStep>,
    /// By driver.
    pub(crate) trails: Table<TrailId, TrailSource>,
    /// The steps that place the roles of `trails`.
    pub(crate) trail_rig: Vec<RigStep>,
    pub(crate) attachments: Attachments,
    pub(crate) spawns: Spawns,
    /// The instances that have time-scale tracks, by the root's times outside which they do not run.
    pub(crate) time_scales: IntervalTree<InstanceId>,
    /// How many numbers, vectors and rotations a pose holds.
    pub(crate) column_sizes: ColumnSizes,
    /// How many curves with cuts all the instances have.
    pub(crate) cut_count: usize,
    /// How many cameras all the instances have.
    pub(crate) camera_count: usize,
    /// How many cues one play of everything has.
    pub(crate) cue_count: usize,
    /// Whether there are cameras, shakes, fades or clips.
    pub(crate) has_extras: bool,
    /// Whether a voice's position, speed, gain or own time may change from one update to the next.
    pub(crate) has_changing_voices: bool,
    pub(crate) has_spans: bool,
    pub(crate) has_clips: bool,
    /// Whether some role or property is layered.
    pub(crate) has_layers: bool,
    pub(crate) has_blended_children: bool,
    /// Whether a shot or a child blends one camera into another.
    pub(crate) has_camera_blends: bool,
    pub(crate) has_gameplay_shots: bool,
    /// Whether anything needs to know which ticks the playhead passed.
    pub(crate) needs_passes: bool,
    pub(crate) has_restoring_tracks: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DuckReach {
    pub(crate) attack: Time,
    pub(crate) release: Time,
}

/// One thing that the rig does for one role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RigStep {
    pub(crate) role: RoleId,
    pub(crate) phase: RigPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RigPhase {
    /// Puts it under its parent, where its keys and follows say.
    Place,
    /// Applies its look-ats, and then its attachments.
    Turn,
}

impl RigStep {
    /// The roles of some steps, parents first.
    pub(crate) fn placed(steps: &[Self]) -> impl Iterator<Item = RoleId> {
        steps.iter().filter(|step| step.phase == RigPhase::Place).map(|step| step.role)
    }
}

/// A point whose past a damped follow filters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrailSource {
    pub(crate) driver: DriverId,
    pub(crate) role: RoleId,
    pub(crate) offset: [f32; 3],
    /// How many the filter has.
    pub(crate) weights: usize,
}

/// One use of a compiled draft.
#[derive(Debug)]
pub(crate) struct Instance {
    pub(crate) draft: Arc<CompiledDraft>,
    /// `None` for the root.
    pub(crate) parent: Option<ParentLink>,
    /// One past its last descendant.
    pub(crate) subtree_end: InstanceId,
    pub(crate) tracks: Table<LocalTrack, TrackId>,
    pub(crate) roles: Table<LocalRole, RoleId>,
    /// Where its lanes begin in a pose's columns.
    pub(crate) first_cell: ColumnSizes,
    /// How many curves with cuts the instances before it have.
    pub(crate) first_cut: usize,
    /// How many cameras the instances before it have.
    pub(crate) first_camera: usize,
    /// Its children that have cues somewhere beneath them, by when they play in its own time.
    pub(crate) children_with_cues: IntervalTree<InstanceId>,
    /// Whether it or a descendant has sounds, subtitles or spans.
    pub(crate) has_lasting_cues: bool,
    /// Whether it or a descendant has events or spans that a skip fires.
    pub(crate) has_essentials: bool,
    /// Its draft's, or else its parent's.
    pub(crate) aspect: Option<f32>,
    /// False if a rate above it is negative.
    pub(crate) is_audible: bool,
    /// Whether it or an ancestor begins at an offset.
    pub(crate) is_trimmed: bool,
    /// Those of its ancestors and itself whose clips blend in or out, outermost first.
    pub(crate) blended: Vec<InstanceId>,
}

/// How a child hangs from its parent.
#[derive(Clone, Debug)]
pub(crate) struct ParentLink {
    pub(crate) instance: InstanceId,
    /// The parent's sequence track.
    pub(crate) track: TrackId,
    /// The clip's own condition.
    pub(crate) when: Option<ConditionId>,
    /// From the parent's time to the child's.
    pub(crate) time: ClipTime,
    /// In the parent's time, if the clip blends in or out.
    pub(crate) envelope: Option<Box<Envelope>>,
}

impl ParentLink {
    #[inline]
    pub(crate) fn gate(&self) -> Gate {
        Gate { track: self.track, when: self.when }
    }
}

/// One camera of one instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CameraRef {
    pub(crate) instance: InstanceId,
    pub(crate) camera: LocalCamera,
}

#[derive(Debug)]
pub(crate) struct TrackInfo {
    pub(crate) instance: InstanceId,
    /// One past the last track of the children that it holds.
    pub(crate) subtree_end: TrackId,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) language: Option<LanguageId>,
    pub(crate) enabled: bool,
    pub(crate) when: Option<ConditionId>,
    pub(crate) is_audio: bool,
    pub(crate) restores: bool,
    /// Whether its values outlast the end: neither it nor a track that holds it restores.
    pub(crate) is_kept: bool,
    /// Whether it is a transform or attach track.
    pub(crate) places_roles: bool,
    pub(crate) layer: Option<Arc<CompiledLayer>>,
    /// Its last key or cue end, in its instance's time.
    pub(crate) end: Time,
}

#[derive(Debug)]
pub(crate) struct RoleInfo {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<RoleId>,
    pub(crate) rest: Transform,
    /// Whether a draft lists it, so that it can stand without an entity.
    pub(crate) declared: bool,
    /// Whether any curve of its transform tracks has more than one key.
    pub(crate) moves: bool,
    /// Whether it has a layer, an attachment or a follow, or a track in a child that blends.
    pub(crate) is_layered: bool,
    pub(crate) is_spawned: bool,
    pub(crate) is_virtual: bool,
    /// Whether something needs its rotation as it is without its own look-at.
    pub(crate) has_points: bool,
    /// Whether the rig has nothing to do for it but a look-at, and nothing needs its place.
    pub(crate) only_looks: bool,
    /// Whether nothing but events and spans refers to it.
    pub(crate) is_only_cued: bool,
    /// Where its channels are in a pose, if anything drives them.
    pub(crate) cells: Cells,
}

#[derive(Debug)]
pub(crate) struct RoleProperty {
    pub(crate) role: RoleId,
    pub(crate) path: Arc<str>,
    /// A value of the right kind and length.
    pub(crate) shape: Value,
    /// Whether it has a layer, or a track in a child that blends.
    pub(crate) is_layered: bool,
}

impl Program {
    pub(crate) fn root(&self) -> &Instance {
        &self.instances[InstanceId::ROOT]
    }

    /// Whether it has spawns, spans, a time scale, a damped follow or a gameplay shot.
    pub(crate) fn needs_staging(&self) -> bool {
        self.has_spans || !self.spawns.actors.is_empty() || !self.time_scales.is_empty() || self.needs_live_inputs()
    }

    /// The last time of the grid that damped follows sample, which may lie a little past the end.
    pub(crate) fn last_follow_cell(&self) -> i64 {
        self.duration.map_or(i64::MAX / FOLLOW_CELL.ticks(), |end| {
            end.ticks().saturating_add(FOLLOW_CELL.ticks() - 1) / FOLLOW_CELL.ticks()
        })
    }

    pub(crate) fn needs_live_inputs(&self) -> bool {
        self.has_gameplay_shots || !self.trails.is_empty()
    }

    pub(crate) fn role(&self, name: &str) -> Option<RoleId> {
        NameHash::of(name).matches(&self.roles_by_name).find(|&role| &*self.roles[role].name == name)
    }

    /// How many ancestors each role has. The steps must have been ordered.
    pub(crate) fn role_depths(&self) -> Table<RoleId, u32> {
        let mut depths: Table<_, _> = Table::filled(0, self.roles.len());
        for role in RigStep::placed(&self.all_steps) {
            depths[role] = self.roles[role].parent.map_or(0, |parent| depths[parent] + 1);
        }
        depths
    }

    /// A role, its parent, and so on up.
    pub(crate) fn lineage(&self, role: RoleId) -> impl Iterator<Item = RoleId> {
        core::iter::successors(Some(role), |&role| self.roles[role].parent)
    }

    /// An instance, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, instance: InstanceId) -> impl Iterator<Item = InstanceId> {
        core::iter::successors(Some(instance), |&own| Some(self.instances[own].parent.as_ref()?.instance))
    }

    /// In track order.
    pub(crate) fn drivers_of(&self, role: RoleId) -> &[DriverId] {
        let first = self.drivers_by_role.partition_point(|&driver| self.drivers[driver].role < role);
        let end = self.drivers_by_role.partition_point(|&driver| self.drivers[driver].role <= role);
        &self.drivers_by_role[first..end]
    }

    pub(crate) fn tracks_named(&self, name: &str) -> &[TrackId] {
        let name_of = |track: &TrackId| self.tracks[*track].name.as_deref();
        let first = self.tracks_by_name.partition_point(|track| name_of(track) < Some(name));
        let end = self.tracks_by_name.partition_point(|track| name_of(track) <= Some(name));
        &self.tracks_by_name[first..end]
    }

    /// The sequence track that holds a child's track, and the condition of its clip.
    pub(crate) fn holder_of(&self, track: TrackId) -> Option<Gate> {
        self.instances[self.tracks[track].instance].parent.as_ref().map(ParentLink::gate)
    }

    /// A track, and the tracks of all the children that it holds.
    pub(crate) fn track_subtree(&self, track: TrackId) -> impl Iterator<Item = TrackId> {
        (track.index()..self.tracks[track].subtree_end.index()).map(TrackId::new)
    }

    pub(crate) fn camera(&self, camera: CameraRef) -> &CameraRig {
        &self.instances[camera.instance].draft.cameras[camera.camera]
    }

    pub(crate) fn clamp(&self, time: Time) -> Time {
        time.clamp(Time::ZERO, self.duration.unwrap_or(Time::MAX))
    }

    /// An instance's own time when the root's is `time`.
    pub(crate) fn local_time(&self, instance: InstanceId, time: Time) -> Time {
        let own = &self.instances[instance];
        let unclamped = match &own.parent {
            Some(link) => {
                let outer = self.local_time(link.instance, time);
                link.time.play_at(outer).time_at(outer)
            }
            None => time,
        };
        unclamped.min(own.draft.length)
    }
}

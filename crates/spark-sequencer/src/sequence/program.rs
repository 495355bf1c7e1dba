//! A draft and all its children, flattened into lists.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Time};
use spark_timeline::{Channel, LoopMode};

use super::compiled::{CameraRig, CompiledDraft};
use super::driver::{Driver, PropertyDriver};
use super::intervals::IntervalTree;
use super::markers::Markers;
use crate::index::{
    DriverId, Id, InstanceId, LanguageId, LocalCamera, LocalRole, LocalTrack, PropertyDriverId, RoleId, RolePropertyId,
    Table, TrackId,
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
    pub(crate) languages: Table<LanguageId, Arc<str>>,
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
    pub(crate) roles_by_name: Vec<RoleId>,
    /// In track order.
    pub(crate) drivers: Table<DriverId, Driver>,
    /// By role, and then in track order.
    pub(crate) drivers_by_role: Vec<DriverId>,
    pub(crate) properties: Table<RolePropertyId, RoleProperty>,
    /// In track order.
    pub(crate) property_drivers: Table<PropertyDriverId, PropertyDriver>,
    /// Every role, after its parent and whatever it may look at.
    pub(crate) role_order: Vec<RoleId>,
    /// Those of `role_order` whose place in the world a look-at, camera or sound needs.
    pub(crate) rig: Vec<RoleId>,
    /// How many numbers, vectors and rotations a pose holds.
    pub(crate) column_sizes: ColumnSizes,
    /// How many cameras all the instances have.
    pub(crate) camera_count: usize,
    /// How many cues one play of everything has.
    pub(crate) cue_count: usize,
    /// Whether there are cameras, fades or clips.
    pub(crate) has_extras: bool,
    pub(crate) has_spatial_sounds: bool,
    pub(crate) has_restoring_tracks: bool,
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
    /// How many cameras the instances before it have.
    pub(crate) first_camera: usize,
    /// Its children that have cues somewhere beneath them, by when they play in its own time.
    pub(crate) children_with_cues: IntervalTree<InstanceId>,
    /// Whether it or a descendant has sounds or subtitles.
    pub(crate) has_lasting_cues: bool,
    /// Whether it or a descendant has events that a skip fires.
    pub(crate) has_essentials: bool,
    /// The product of the rates above it; `None` if one is negative, which silences it.
    pub(crate) sound_rate: Option<f64>,
}

/// How a child hangs from its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParentLink {
    pub(crate) instance: InstanceId,
    /// The parent's sequence track.
    pub(crate) track: TrackId,
    /// From the parent's time to the child's.
    pub(crate) channel: Channel,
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
    pub(crate) restores: bool,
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
    /// Where its channels are in a pose, if anything drives them.
    pub(crate) cells: Cells,
}

#[derive(Debug)]
pub(crate) struct RoleProperty {
    pub(crate) role: RoleId,
    pub(crate) path: Arc<str>,
    /// A value of the right kind and length.
    pub(crate) shape: Value,
}

impl Program {
    pub(crate) fn root(&self) -> &Instance {
        &self.instances[InstanceId::ROOT]
    }

    pub(crate) fn role(&self, name: &str) -> Option<RoleId> {
        let found = self.roles_by_name.binary_search_by(|&role| (*self.roles[role].name).cmp(name)).ok()?;
        Some(self.roles_by_name[found])
    }

    /// A role, its parent, and so on up.
    pub(crate) fn lineage(&self, role: RoleId) -> impl Iterator<Item = RoleId> {
        core::iter::successors(Some(role), |&role| self.roles[role].parent)
    }

    pub(crate) fn drivers_of(&self, role: RoleId) -> impl Iterator<Item = &Driver> {
        let first = self.drivers_by_role.partition_point(|&driver| self.drivers[driver].role < role);
        let drivers = self.drivers_by_role[first..].iter().map(|&driver| &self.drivers[driver]);
        drivers.take_while(move |driver| driver.role == role)
    }

    pub(crate) fn tracks_named(&self, name: &str) -> &[TrackId] {
        let name_of = |track: &TrackId| self.tracks[*track].name.as_deref();
        let first = self.tracks_by_name.partition_point(|track| name_of(track) < Some(name));
        let end = self.tracks_by_name.partition_point(|track| name_of(track) <= Some(name));
        &self.tracks_by_name[first..end]
    }

    /// The sequence track that holds a child's track.
    pub(crate) fn holder_of(&self, track: TrackId) -> Option<TrackId> {
        self.instances[self.tracks[track].instance].parent.as_ref().map(|link| link.track)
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
            Some(link) => link.channel.time_at(self.local_time(link.instance, time)),
            None => time,
        };
        unclamped.min(own.draft.length)
    }
}

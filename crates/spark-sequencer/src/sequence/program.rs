use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Time};
use spark_timeline::{Channel, LoopMode};

use super::{Driver, Markers, Part, PropertyDriver};
use crate::value::{Transform, Value};

/// A draft and all its children, flattened. Every index in it is valid.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(crate) name: Arc<str>,
    pub(crate) fps: FrameRate,
    pub(crate) duration: Option<Time>,
    pub(crate) end: Time,
    pub(crate) loop_mode: LoopMode,
    pub(crate) loop_count: u32,
    pub(crate) blend_in: Time,
    pub(crate) blend_out: Time,
    pub(crate) cutscene: bool,
    pub(crate) markers: Markers,
    pub(crate) languages: Vec<Arc<str>>,
    /// The draft as a `.spark` file, which is a fraction of its size as a `Draft`.
    pub(crate) packed: Vec<u8>,
    pub(crate) fingerprint: u64,

    /// The root, then its children depth first. So a parent precedes its children, and a subtree is a range.
    pub(crate) instances: Vec<Instance>,
    /// In the order in which the later wins, with a child's tracks after the track that holds it.
    pub(crate) tracks: Vec<TrackSlot>,
    pub(crate) roles: Vec<RoleSlot>,
    /// Indexes into `roles`, by name.
    pub(crate) roles_by_name: Vec<u32>,
    /// In track order.
    pub(crate) drivers: Vec<Driver>,
    /// Indexes into `drivers`, by role and then in track order.
    pub(crate) drivers_by_role: Vec<u32>,
    pub(crate) properties: Vec<PropertySlot>,
    /// In track order.
    pub(crate) property_drivers: Vec<PropertyDriver>,
    /// Every role, after its parent and whatever it may look at.
    pub(crate) role_order: Vec<u32>,
    /// Those of `role_order` whose place in the world a look-at, camera or sound needs.
    pub(crate) rig: Vec<u32>,
    /// How many numbers, vectors and rotations a pose holds.
    pub(crate) cells: [usize; 3],
    /// Whether there are cameras, fades or clips.
    pub(crate) has_extras: bool,
    /// How many cues one play of everything has.
    pub(crate) cue_count: usize,
    pub(crate) has_spatial_sounds: bool,
}

/// One use of a part.
#[derive(Debug)]
pub(crate) struct Instance {
    pub(crate) part: Arc<Part>,
    /// The parent instance, the sequence track that holds this one, and its time. `None` for the root.
    pub(crate) link: Option<(u32, u32, Channel)>,
    /// One past its last descendant.
    pub(crate) subtree_end: u32,
    /// From the part's tracks and roles to the program's.
    pub(crate) tracks: Vec<u32>,
    pub(crate) roles: Vec<u32>,
    /// Where its number, vector and rotation lanes begin in a pose.
    pub(crate) first_cell: [usize; 3],
    /// Its children that have cues somewhere beneath them.
    pub(crate) cued_children: Vec<u32>,
    /// Whether it or a descendant has voices or subtitles.
    pub(crate) has_spans: bool,
    /// Whether it or a descendant has events that a skip fires.
    pub(crate) has_essentials: bool,
    /// The product of the rates above it; `None` if one is negative, which silences it.
    pub(crate) sound_rate: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct TrackSlot {
    pub(crate) instance: u32,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) language: Option<u32>,
    pub(crate) enabled: bool,
    pub(crate) restores: bool,
    /// Its last key or cue end, in its instance's time.
    pub(crate) end: Time,
}

#[derive(Debug)]
pub(crate) struct RoleSlot {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<u32>,
    pub(crate) rest: Transform,
    /// Whether a draft lists it, so that it can stand without an entity.
    pub(crate) declared: bool,
    /// Where its position, rotation and scale are in a pose, if anything drives them.
    pub(crate) cells: [u32; 3],
}

#[derive(Debug)]
pub(crate) struct PropertySlot {
    pub(crate) role: u32,
    pub(crate) path: Arc<str>,
    /// A value of the right kind and length.
    pub(crate) shape: Value,
}

impl Program {
    pub(crate) fn role(&self, name: &str) -> Option<u32> {
        let found = self.roles_by_name.binary_search_by(|&role| (*self.roles[role as usize].name).cmp(name));
        found.ok().map(|index| self.roles_by_name[index])
    }

    pub(crate) fn drivers_of(&self, role: u32) -> impl Iterator<Item = &Driver> {
        let first = self.drivers_by_role.partition_point(|&driver| self.drivers[driver as usize].role < role);
        let drivers = self.drivers_by_role[first..].iter().map(|&driver| &self.drivers[driver as usize]);
        drivers.take_while(move |driver| driver.role == role)
    }

    pub(crate) fn clamp(&self, time: Time) -> Time {
        time.clamp(Time::ZERO, self.duration.unwrap_or(Time::MAX))
    }

    /// An instance's own time when the root's is `time`.
    pub(crate) fn local_time(&self, instance: u32, time: Time) -> Time {
        let Instance { part, link, .. } = &self.instances[instance as usize];
        link.map_or(time, |(parent, _, channel)| channel.time_at(self.local_time(parent, time))).min(part.length)
    }
}

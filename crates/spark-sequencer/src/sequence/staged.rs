//! What a program holds for attached and spawned roles, and for the time scale.

use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Curve, Time};

use super::intervals::IntervalTree;
use super::track_set::Gate;
use crate::draft::{AfterAttach, AttachOffset, Spawn};
use crate::index::{ActorId, AttachId, Id, InstanceId, LocalTrack, RoleId, Table, TrackId};

/// One span of an attach track, in one instance, whose time its own are in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AttachSpan {
    pub(crate) instance: InstanceId,
    pub(crate) track: TrackId,
    pub(crate) role: RoleId,
    pub(crate) carrier: RoleId,
    pub(crate) start: Time,
    /// [`Time::MAX`] if it has none.
    pub(crate) end: Time,
    /// Its quaternion has unit length.
    pub(crate) offset: AttachOffset,
    pub(crate) blend_in: Time,
    pub(crate) then: AfterAttach,
}

#[derive(Debug, Default)]
pub(crate) struct Attachments {
    /// By role, and then in the order in which the later wins.
    pub(crate) spans: Table<AttachId, AttachSpan>,
    /// How many times there are at which a pose has to be remembered: the starts and ends of spans, and the ends of
    /// look-ats.
    pub(crate) edges: usize,
    /// For each step of the program's rig, the places there of those that it needs. Empty if there are no edges.
    pub(crate) dependencies: Vec<Vec<usize>>,
}

/// A role, and what is spawned for it. Children that spawn one role alike share an actor, and so may share an entity.
#[derive(Debug)]
pub(crate) struct Actor {
    pub(crate) role: RoleId,
    pub(crate) spawn: Arc<Spawn>,
}

/// When an actor exists, in the time of one instance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpawnRange {
    pub(crate) actor: ActorId,
    pub(crate) instance: InstanceId,
    /// The sequence track that has to play, if it is a child's.
    pub(crate) holder: Option<Gate>,
    pub(crate) start: Time,
    /// [`Time::MAX`] if it has none.
    pub(crate) end: Time,
}

#[derive(Debug, Default)]
pub(crate) struct Spawns {
    /// Parents first.
    pub(crate) actors: Table<ActorId, Actor>,
    /// By the root's times outside which they cannot exist.
    pub(crate) ranges: IntervalTree<SpawnRange>,
}

#[derive(Debug)]
pub(crate) struct TimeScaleCurve {
    pub(crate) track: LocalTrack,
    pub(crate) curve: Curve<f32>,
}

impl SpawnRange {
    /// One of a single tick of the root's.
    pub(crate) fn only_at(actor: ActorId, tick: Time) -> Self {
        Self { actor, instance: InstanceId::ROOT, holder: None, start: tick, end: tick }
    }
}

impl Attachments {
    pub(crate) fn of(&self, role: RoleId) -> impl DoubleEndedIterator<Item = AttachId> + Clone + use<> {
        let first = self.spans.partition_point(|span| span.role < role);
        let end = self.spans.partition_point(|span| span.role <= role);
        (first..end).map(AttachId::new)
    }
}

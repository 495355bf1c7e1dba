//! Poses that were taken at one time and are used at others.
//!
//! An attachment that keeps its offset needs the pose at its start, one that stays needs the pose at its end, and so
//! does a look-at whose layer has ended. Each such pose is an **anchor**. It is worked out when it is first needed, by
//! evaluating the sequence at that time, and then kept in [memory](super::memory).

use alloc::vec::Vec;

use smallvec::SmallVec;
use spark_curves::Time;

use crate::index::{AttachId, DriverId, RoleId, reserve_total};
use crate::sequence::{Program, TrimmedTime};
use crate::value::Transform;

/// What an anchor is the pose of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edge {
    /// The role at the start of an attachment, in its carrier's axes.
    Start(AttachId),
    /// The role at the end of an attachment, in the sequence's space.
    End(AttachId),
    /// The rotation of a look-at at the end of its layer, in the role's own space.
    LookEnd(DriverId),
}

/// A child that repeats has an anchor for each play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AnchorKey {
    pub(crate) edge: Edge,
    /// In the root's time.
    pub(crate) tick: Time,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub(crate) key: AnchorKey,
    /// Its scale means nothing.
    pub(crate) pose: Transform,
    /// It was made with no game to read, so it gives way as soon as there is one.
    pub(crate) is_guess: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Anchors {
    /// By key.
    list: Vec<Anchor>,
}

impl AnchorKey {
    /// The anchor for an edge, in the plays that are in force at `now`.
    pub(super) fn new(program: &Program, edge: Edge, now: Time) -> Self {
        Self { edge, tick: edge.root_tick(program, now, |_| {}) }
    }

    /// Where the children that are trimmed must be put, for the pose at its tick to show its edge.
    pub(super) fn trimmed_times(self, program: &Program) -> SmallVec<[TrimmedTime; 16]> {
        let mut times = SmallVec::new();
        self.edge.root_tick(program, self.tick, |time| times.push(time));
        times
    }
}

impl Edge {
    fn root_tick(self, program: &Program, now: Time, left_out: impl FnMut(TrimmedTime)) -> Time {
        let spans = &program.attachments.spans;
        let (instance, local) = match self {
            Self::Start(span) => (spans[span].instance, spans[span].start),
            Self::End(span) => (spans[span].instance, spans[span].end),
            Self::LookEnd(driver) => {
                let track = &program.tracks[program.drivers[driver].track];
                (track.instance, track.layer.as_ref().map_or(now, |layer| layer.envelope.end))
            }
        };
        program.root_tick(instance, local, now, left_out)
    }

    pub(super) fn role(self, program: &Program) -> RoleId {
        match self {
            Self::Start(span) | Self::End(span) => program.attachments.spans[span].role,
            Self::LookEnd(driver) => program.drivers[driver].role,
        }
    }
}

impl Anchors {
    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    pub(super) fn forget_guesses(&mut self) {
        self.list.retain(|anchor| !anchor.is_guess);
    }

    pub(super) fn read_from_game(&self) -> impl Iterator<Item = Anchor> {
        self.list.iter().filter(|anchor| !anchor.is_guess).copied()
    }

    pub(super) fn get(&self, key: AnchorKey) -> Option<Transform> {
        self.list.binary_search_by_key(&key, |anchor| anchor.key).ok().map(|found| self.list[found].pose)
    }

    pub(super) fn insert(&mut self, anchor: Anchor) {
        let place = self.list.partition_point(|other| other.key < anchor.key);
        self.list.insert(place, anchor);
    }

    /// Forgets the anchors that are not `needed` (which is sorted). One is kept as long as the playhead is past it and there
    /// is `room`, since it may show again.
    pub(super) fn prune(&mut self, now: Time, needed: &[AnchorKey], room: usize) {
        let has_room = self.list.len() <= room;
        self.list.retain(|anchor| (has_room && anchor.key.tick <= now) || needed.binary_search(&anchor.key).is_ok());
        reserve_total(&mut self.list, 3 * room);
    }
}

//! All that an evaluator keeps from one evaluation to the next, beside jump flags.
//!
//! If the sequence alone decides a thing, keeping it only saves work. If the game has a part in it, it is **live**: it
//! holds what was read when it was made. That is the only way in which a pose depends on the past. So a snapshot keeps
//! it, and a seek or a skip begins a new [`Epoch`], which forgets it.

use alloc::vec::Vec;

use smallvec::SmallVec;
use spark_curves::Time;

use super::anchors::{Anchor, Anchors};
use super::trail::{LiveTrail, Trail};
use crate::index::{Id, InstanceId, RoleId, Table, TrailId};
use crate::pose::Turn;
use crate::sequence::{CameraRef, Program, TrimmedTime};
use crate::value::{PartialTransform, Transform};

/// How many checkpoints of camera blends there is room for without allocating.
const ROOM_FOR_TURNS: usize = 64;

/// A stretch of a player's life in which its memory stays valid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Epoch(u64);

#[derive(Debug)]
pub(super) struct Memory {
    epoch: Epoch,
    /// Whether the last evaluation had a game to read.
    had_game: bool,
    pub(super) anchors: Anchors,
    pub(super) sightings: Table<RoleId, Option<Sighting>>,
    pub(super) trails: Table<TrailId, Trail>,
    /// Those of the blends that are under way.
    pub(super) turns: Vec<TurnRecord>,
}

/// What was last read of a role, for when its entity is gone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sighting {
    /// In the sink's space, or if `is_in_world` in the world.
    pub(crate) transform: PartialTransform,
    pub(crate) is_in_world: bool,
    /// Its parent in the game.
    pub(crate) parent: Option<Transform>,
}

/// What a shot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewSource {
    Camera(CameraRef),
    Gameplay,
}

/// Two cameras at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnKey {
    pub(crate) from: ViewSource,
    pub(crate) to: ViewSource,
    pub(crate) at: CheckpointTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CheckpointTime {
    /// Of the root's.
    pub(crate) tick: Time,
    /// The child's own time, if its clip leaves that out so that `tick` only stands for it.
    pub(crate) trimmed: Option<(InstanceId, Time)>,
}

impl CheckpointTime {
    /// For an instance's `time`, in the plays that are in force at `now`.
    pub(super) fn new(program: &Program, instance: InstanceId, time: Time, now: Time) -> Self {
        let mut trimmed = None;
        let tick = program.root_tick(instance, time, now, |_| trimmed = Some((instance, time)));
        Self { tick, trimmed }
    }

    pub(super) fn trimmed_times(self, program: &Program) -> SmallVec<[TrimmedTime; 16]> {
        let mut times = SmallVec::new();
        if let Some((instance, time)) = self.trimmed {
            program.root_tick(instance, time, self.tick, |time| times.push(time));
        }
        times
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurnRecord {
    pub(crate) key: TurnKey,
    pub(crate) turn: Turn,
    /// Whether the evaluation in hand, or else the last, has asked for it.
    pub(crate) is_used: bool,
    /// It was made with no game to read, so it gives way as soon as there is one.
    pub(crate) is_guess: bool,
}

/// The part of a memory that may be live.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedMemory {
    pub(crate) anchors: Vec<Anchor>,
    pub(crate) sightings: Vec<(RoleId, Sighting)>,
    pub(crate) trails: Vec<(TrailId, LiveTrail)>,
    pub(crate) turns: Vec<TurnRecord>,
}

impl Epoch {
    pub(crate) fn advance(&mut self) {
        self.0 += 1;
    }
}

impl Memory {
    pub(super) fn new(program: &Program) -> Self {
        Self {
            epoch: Epoch::default(),
            had_game: true,
            anchors: Anchors::default(),
            sightings: Table::filled(None, program.roles.len()),
            trails: program.trails.iter().map(Trail::new).collect(),
            turns: Vec::with_capacity(if program.has_camera_blends { ROOM_FOR_TURNS } else { 0 }),
        }
    }

    /// Forgets what does not hold for the evaluation that begins.
    #[inline]
    pub(super) fn begin(&mut self, epoch: Epoch, has_game: bool) {
        if self.epoch != epoch {
            self.forget(epoch);
        }
        if self.had_game != has_game {
            self.had_game = has_game;
            self.trails.iter_mut().for_each(Trail::forget_samples);
            self.anchors.forget_guesses();
            self.turns.retain(|record| !record.is_guess);
        }
    }

    fn forget(&mut self, epoch: Epoch) {
        self.epoch = epoch;
        self.anchors.clear();
        self.sightings.fill(None);
        self.turns.clear();
        for trail in self.trails.iter_mut() {
            trail.forget_samples();
            trail.forget_history();
        }
    }

    pub(super) fn epoch(&self) -> Epoch {
        self.epoch
    }

    pub(super) fn save(&self) -> SavedMemory {
        SavedMemory {
            anchors: self.anchors.read_from_game().collect(),
            sightings: self.sightings.with_ids().filter_map(|(role, sighting)| Some((role, (*sighting)?))).collect(),
            trails: self.trails.with_ids().filter_map(|(id, trail)| Some((id, trail.live()?.clone()))).collect(),
            turns: self.turns.iter().filter(|record| !record.is_guess).copied().collect(),
        }
    }

    /// What the program has no place for is left out.
    pub(super) fn recall(&mut self, epoch: Epoch, saved: SavedMemory) {
        self.forget(epoch);
        saved.anchors.into_iter().for_each(|anchor| self.anchors.insert(anchor));
        self.turns.extend(saved.turns);
        for (role, sighting) in saved.sightings {
            if let Some(own) = self.sightings.get_mut(role.index()) {
                *own = Some(sighting);
            }
        }
        for (id, live) in saved.trails {
            if let Some(trail) = self.trails.get_mut(id.index()) {
                trail.recall(live);
            }
        }
    }
}

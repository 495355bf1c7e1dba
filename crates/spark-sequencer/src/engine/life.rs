//! The record of one spawn, and the calls to the sink that make and remove its entity.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::sync::Arc;

use spark_curves::Time;

use crate::eval::OutputSpace;
use crate::ids::{EntityId, SpawnId};
use crate::index::ActorId;
use crate::mixer::{Binder, rest_pose};
use crate::playback::Playback;
use crate::pose::same_channels;
use crate::sequence::{Extreme, Program, SpawnRange};
use crate::sink::{EntitySink, NoticeKind, RoleSpawn};
use crate::value::Transform;

#[derive(Debug)]
pub(super) struct SpawnRecord {
    pub(super) state: SpawnState,
    pub(super) fate: Fate,
    /// The range in which it was last needed, and the tick.
    pub(super) range: SpawnRange,
    pub(super) seen_at: Time,
    /// Whether that was in this update.
    pub(super) is_seen: bool,
}

#[derive(Debug)]
pub(super) enum SpawnState {
    /// It was first needed on this tick, and is yet to be spawned.
    Wanted(Time),
    Spawned(RoleSpawn, EntityId),
    /// The sink could not make it.
    Refused,
}

/// What the end of this update does with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Stay,
    Despawn,
    Keep,
}

impl SpawnRecord {
    pub(super) fn entity(&self) -> Option<EntityId> {
        if let SpawnState::Spawned(_, entity) = self.state { Some(entity) } else { None }
    }

    pub(super) fn end(&mut self, playback: &Playback, sink: &mut dyn EntitySink) {
        let SpawnState::Spawned(spawn, entity) = &mut self.state else { return };
        spawn.source = playback.source();
        spawn.source.time = self.seen_at;
        match self.fate {
            Fate::Keep => sink.keep_role(spawn, *entity),
            Fate::Stay | Fate::Despawn => sink.despawn_role(spawn, *entity),
        }
    }
}

/// The tick of a record's range that is nearest to `now`, which the playhead has jumped to.
pub(super) fn nearest_tick(program: &Program, record: &SpawnRecord, now: Time) -> Option<Time> {
    if now < record.seen_at {
        program.touch(record.range, now..=record.seen_at, Extreme::First)
    } else {
        program.touch(record.range, record.seen_at..=now, Extreme::Last)
    }
}

pub(super) fn request(
    playback: &mut Playback,
    actor: ActorId,
    id: SpawnId,
    tick: Time,
    binder: &mut Binder<'_>,
) -> RoleSpawn {
    let mut source = playback.source();
    source.time = tick;
    let sequence = playback.sequence().clone();
    let program = sequence.program();
    let own = &program.spawns.actors[actor];
    let role = &program.roles[own.role];
    let (origin, cast) = playback.inputs.origin_and_cast();
    let parent = role.parent.filter(|_| binder.space == OutputSpace::Parent);
    let transform = rest_pose(program, own.role, origin, binder.space);
    let changed = !same_channels(transform.into(), Transform::IDENTITY.into());
    RoleSpawn {
        source,
        id,
        role: role.name.clone(),
        spawn: own.spawn.clone(),
        transform: Box::new(changed.filter(transform.into())),
        parent: parent.and_then(|parent| cast.find(program, parent, binder.sink)),
    }
}

pub(super) fn make(
    spawn: RoleSpawn,
    refused: &mut BTreeSet<Arc<str>>,
    playback: &mut Playback,
    sink: &mut dyn EntitySink,
) -> SpawnState {
    if let Some(entity) = sink.spawn_role(&spawn) {
        return SpawnState::Spawned(spawn, entity);
    }
    let prefab: Arc<str> = spawn.prefab().into();
    if refused.insert(prefab.clone()) {
        playback.inputs.cast.notices.push(NoticeKind::UnknownPrefab { role: spawn.role, prefab });
    }
    SpawnState::Refused
}

//! The director, and what ties its players to entities.

use std::collections::BTreeMap;

use bevy_asset::Handle;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use spark_sequencer::{ActiveClip, Director, Playback, PlayerId};

use super::library::Library;
use super::outbox::Outbox;
use crate::asset::Cutscene;
use crate::player::{AtEnd, Roster};

#[derive(Resource, Debug, Default)]
pub(crate) struct Runtime {
    pub(super) director: Director,
    pub(super) library: Library,
    pub(super) players: Players,
    pub(super) by_entity: EntityHashMap<PlayerId>,
    pub(super) outbox: Outbox,
    /// What plays now, sorted by entity.
    pub(crate) clips: Vec<ActiveClip>,
    /// The game's own pause, apart from its clock's.
    pub(super) is_paused: bool,
    /// Whether this frame's time has been let pass.
    pub(super) has_stepped: bool,
    /// For each waiting player, the scenes that were loading when it was inserted, and still are.
    pub(super) awaited_scenes: EntityHashMap<Vec<Entity>>,
}

/// One stays until the end of the frame in which it is removed, since its last events must find its entity.
pub(super) type Players = BTreeMap<PlayerId, PlayerLink>;

#[derive(Debug)]
pub(super) struct PlayerLink {
    pub(super) entity: Entity,
    /// Where it plays, and first looks for roles.
    pub(super) root: Entity,
    /// What it has bound or spawned. It looks for roles within these next.
    pub(super) actors: Vec<Entity>,
    pub(super) cutscene: Handle<Cutscene>,
    pub(super) at_end: AtEnd,
    pub(super) phase: Phase,
    /// The root's place when that was last made the origin. Until it moves, an origin that the game sets stays.
    pub(super) place: spark_sequencer::Transform,
    pub(super) has_clips: bool,
    pub(super) finish: Finish,
}

/// What the game was last told of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Queued,
    Active,
    Ended,
}

/// Whether a player's last end was a finish. The director may have dropped it by the time that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    No,
    InThisFrame,
    Earlier,
}

impl Phase {
    pub(super) fn of(playback: &Playback) -> Self {
        match playback {
            _ if playback.is_active() => Self::Active,
            _ if playback.is_queued() => Self::Queued,
            _ => Self::Ended,
        }
    }
}

impl Runtime {
    pub(super) fn playback(&self, entity: Entity, roster: &Roster) -> Option<&Playback> {
        self.director.player(*self.by_entity.get(&entity)?).filter(|_| !roster.dismissed.contains(&entity))
    }

    pub(super) fn current(&self) -> Option<Entity> {
        Some(self.players.get(&self.director.cutscene()?.id())?.entity)
    }

    pub(super) fn playbacks(&self) -> impl Iterator<Item = (Entity, &Playback)> {
        self.director.players().filter_map(|playback| Some((self.players.get(&playback.id())?.entity, playback)))
    }

    /// Takes the runtime out of the world while `run` has both. An empty one stands in for it, so that an observer which the
    /// update sets off finds no players, and not a missing resource.
    pub(super) fn scope(world: &mut World, run: impl FnOnce(&mut World, &mut Self)) {
        let mut runtime = std::mem::take(&mut *world.resource_mut::<Self>());
        run(world, &mut runtime);
        *world.resource_mut::<Self>() = runtime;
    }
}

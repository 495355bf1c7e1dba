//! Starts the players whose components have come, and stops those whose components have gone.

use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use spark_sequencer::__internal::Space;
use spark_sequencer::{Error, Playback, PlayerId, Snapshot, Transform};
use tracing::warn;

use super::library::display_name;
use super::outbox::{Cleanup, Outgoing};
use super::phases::set_status;
use super::readiness::{Readiness, ReadinessCheck};
use super::state::{Finish, Phase, PlayerLink, Runtime};
use crate::asset::Cutscene;
use crate::convert::bevy_entity;
use crate::events::{ChoicesOffered, CutsceneEnded, CutsceneStarted, EndReason};
use crate::hierarchy::world_space;
use crate::player::{CutscenePlayer, CutsceneStatus, Roster};
use crate::roles::RoleFinder;

impl Runtime {
    pub(super) fn remove_dismissed(&mut self, world: &mut World) {
        let mut roster = world.resource_mut::<Roster>();
        for entity in roster.abandoned.drain(..) {
            self.awaited_scenes.remove(&entity);
            self.outbox.events.push(Outgoing::Ended(CutsceneEnded { entity, reason: EndReason::Stopped }));
        }
        for entity in roster.dismissed.drain(..) {
            if let Some(id) = self.by_entity.remove(&entity) {
                self.director.remove_player(id);
            }
        }
    }

    /// Takes up hot reloads, and gives the players that have failed another try if theirs is among them.
    pub(super) fn follow_assets(&mut self, world: &mut World) {
        let changed = self.library.follow_assets(world, &mut self.director);
        if changed.is_empty() {
            return;
        }
        let cutscenes = world.resource::<Assets<Cutscene>>();
        for link in self.players.values_mut() {
            link.has_clips |= cutscenes.get(&link.cutscene).is_some_and(|cutscene| cutscene.has_clips);
        }
        let is_mended = |(entity, failed_on): &(Entity, Option<u64>)| {
            let player = world.get::<CutscenePlayer>(*entity).filter(|player| changed.contains(&player.cutscene.id()));
            player.is_some_and(|player| fingerprint(world, player) != *failed_on)
        };
        let (mended, failed): (Vec<_>, _) = world.resource::<Roster>().failed.iter().copied().partition(is_mended);
        world.resource_mut::<Roster>().failed = failed;
        for (entity, _) in mended {
            set_status(world, entity, CutsceneStatus::Waiting);
            world.resource_mut::<Roster>().waiting.push(entity);
        }
    }

    /// A new export respawns every entity of a scene, and a spawned actor brings its bones. This finds their roles, and says
    /// whether there were any.
    pub(super) fn recast(&mut self, world: &mut World) -> bool {
        if !std::mem::take(&mut world.resource_mut::<Roster>().has_new_scenes) {
            return false;
        }
        let mut has_found = false;
        let mut roles = RoleFinder::default();
        for (id, link) in &self.players {
            let Some(player) = self.director.player_mut(*id) else { continue };
            let sequence = player.sequence().clone();
            for role in sequence.roles() {
                let is_alive =
                    player.entity(role).and_then(bevy_entity).is_some_and(|own| world.get_entity(own).is_ok());
                let is_sought = !is_alive && !player.is_bound_by_hand(role) && !player.is_spawned(role);
                // Unbinding is a jump, so leave a role that would only be missed again.
                if is_sought && link.find_role(world, &mut roles, role).is_some() {
                    has_found |= player.unbind(role).is_ok();
                }
            }
        }
        has_found
    }

    pub(super) fn follow_roots(&mut self, world: &World) {
        for (id, link) in &mut self.players {
            let Some(place) = place_of(world, link.root).filter(|place| *place != link.place) else { continue };
            link.place = place;
            if let Some(player) = self.director.player_mut(*id) {
                player.set_origin(place);
            }
        }
    }

    /// Says whether any has started.
    pub(super) fn start_ready(&mut self, world: &mut World) -> bool {
        let waiting = std::mem::take(&mut world.resource_mut::<Roster>().waiting);
        if waiting.is_empty() {
            return false;
        }
        // A player's end comes before the start of the one that replaces it.
        self.report_phases(world);
        let mut check = ReadinessCheck::new(world);
        let mut is_load_under_way = false;
        let mut still_waiting = Vec::new();
        let mut has_started = false;
        for entity in waiting {
            let Some(player) = world.get::<CutscenePlayer>(entity).cloned() else { continue };
            if self.has_lost_its_leader(&player, &still_waiting) {
                self.give_up(world, entity, &player, EndReason::Stopped);
                continue;
            }
            let other_scenes = self.awaited_scenes.entry(entity).or_insert_with(|| check.pending_scenes().to_vec());
            other_scenes.retain(|scene| check.pending_scenes().contains(scene));
            // Saved players start in their order, which is that of their layers.
            let awaits_another = player.leader.is_some_and(|leader| still_waiting.contains(&leader))
                || (player.snapshot.is_some() && is_load_under_way);
            let readiness =
                if awaits_another { Readiness::Waiting } else { check.check(world, entity, &player, other_scenes) };
            let started = match readiness {
                Readiness::Waiting => {
                    still_waiting.push(entity);
                    is_load_under_way |= player.snapshot.is_some();
                    continue;
                }
                Readiness::Unloadable => Err("it could not be loaded".into()),
                Readiness::Ready => self.start(world, entity, &player),
            };
            self.awaited_scenes.remove(&entity);
            match started {
                Ok(()) => has_started = true,
                Err(cause) => self.fail(world, entity, &player, &cause),
            }
        }
        world.resource_mut::<Roster>().waiting.splice(..0, still_waiting);
        has_started
    }

    /// Whether the player that it was to follow has been stopped in this frame, and not replaced.
    fn has_lost_its_leader(&self, player: &CutscenePlayer, still_waiting: &[Entity]) -> bool {
        let Some(leader) = player.leader.filter(|leader| !still_waiting.contains(leader)) else { return false };
        let is_stop = |outgoing: &Outgoing| match outgoing {
            Outgoing::Ended(end) => end.entity == leader && end.reason == EndReason::Stopped,
            _ => false,
        };
        let link = self.by_entity.get(&leader).and_then(|id| self.players.get(id));
        link.is_none_or(|link| link.phase == Phase::Ended) && self.outbox.events.iter().any(is_stop)
    }

    fn start(&mut self, world: &mut World, entity: Entity, player: &CutscenePlayer) -> Result<(), String> {
        let cutscene = player.cutscene.id();
        let name = self.library.list(world, &mut self.director, cutscene).ok_or("it is gone")?.name.clone();
        let leader = player.leader.and_then(|leader| self.by_entity.get(&leader).copied());
        let id = match &player.snapshot {
            Some(snapshot) => self.resume(&name, snapshot, leader)?,
            None => self.begin(&name, player, leader).map_err(|error| error.to_string())?,
        };
        let playback = self.director.player_mut(id).ok_or("it is gone")?;
        let mut faults = Vec::new();
        for (role, bound) in &player.bindings {
            if playback.bind(role, *bound).is_err() {
                faults.push(format!("the role {role:?} is bound, but the cutscene has no such role"));
            }
        }
        let root = player.scene.unwrap_or(entity);
        let place = place_of(world, root).unwrap_or(Transform::IDENTITY);
        if place != Transform::IDENTITY {
            playback.set_origin(place);
        }
        // One that has skipped to its end in starting still has its start and its end to tell. A saved one has told them.
        let phase = match Phase::of(playback) {
            Phase::Ended if player.snapshot.is_none() => Phase::Active,
            phase => phase,
        };
        // A restored hold is not reached again.
        let choices = choices_of(playback, entity).filter(|_| player.snapshot.is_some());

        let link = PlayerLink {
            entity,
            root,
            actors: player.bindings.iter().map(|(_, entity)| *entity).collect(),
            cutscene: player.cutscene.clone(),
            at_end: player.at_end,
            phase,
            place,
            finish: Finish::No,
            has_clips: world.resource::<Assets<Cutscene>>().get(cutscene).is_some_and(|own| own.has_clips),
        };
        self.players.insert(id, link);
        self.by_entity.insert(entity, id);
        match phase {
            Phase::Queued => {}
            Phase::Active => {
                set_status(world, entity, CutsceneStatus::Active);
                self.outbox.events.push(Outgoing::Started(CutsceneStarted { entity }));
            }
            Phase::Ended => set_status(world, entity, CutsceneStatus::Ended),
        }
        self.outbox.events.extend(choices.map(Outgoing::ChoicesOffered));
        for fault in faults {
            self.warn_once(cutscene, fault);
        }
        Ok(())
    }

    fn begin(&mut self, name: &str, player: &CutscenePlayer, leader: Option<PlayerId>) -> Result<PlayerId, Error> {
        let start = player.start.clone().with_sequence(name);
        match leader {
            Some(leader) => self.director.start(start.after(leader)),
            None => self.director.start(start),
        }
    }

    fn resume(&mut self, name: &str, snapshot: &Snapshot, leader: Option<PlayerId>) -> Result<PlayerId, String> {
        let (saved, _) = snapshot.players().next().ok_or("its snapshot holds no player")?;
        let (playback, _) =
            self.director.add_saved_player(name, snapshot, saved, leader).map_err(|error| error.to_string())?;
        Ok(playback.id())
    }

    fn fail(&mut self, world: &mut World, entity: Entity, player: &CutscenePlayer, cause: &str) {
        let is_told = |(other, _): &(Entity, _)| {
            world.get::<CutscenePlayer>(*other).is_some_and(|own| own.cutscene == player.cutscene)
        };
        if !world.resource::<Roster>().failed.iter().any(is_told) {
            warn!("the cutscene {:?} cannot start: {cause}", display_name(world, player.cutscene.id()));
        }
        let failed_on = fingerprint(world, player);
        world.resource_mut::<Roster>().failed.push((entity, failed_on));
        self.give_up(world, entity, player, EndReason::Failed);
    }

    /// Ends a player that never started.
    fn give_up(&mut self, world: &mut World, entity: Entity, player: &CutscenePlayer, reason: EndReason) {
        self.awaited_scenes.remove(&entity);
        let status = if reason == EndReason::Failed { CutsceneStatus::Failed } else { CutsceneStatus::Ended };
        set_status(world, entity, status);
        self.outbox.events.push(Outgoing::Ended(CutsceneEnded { entity, reason }));
        self.outbox.cleanups.push(Cleanup::Player(entity, player.at_end));
    }

    pub(super) fn warn_once(&mut self, cutscene: AssetId<Cutscene>, fault: String) {
        if let Some(listing) = self.library.get_mut(cutscene).filter(|listing| !listing.warnings.contains(&fault)) {
            warn!("in the cutscene {:?}, {fault}", listing.name);
            listing.warnings.insert(fault);
        }
    }
}

pub(super) fn choices_of(playback: &Playback, entity: Entity) -> Option<ChoicesOffered> {
    let hold = playback.hold()?.into();
    let choices = playback.choices();
    (!choices.is_empty()).then_some(ChoicesOffered { entity, hold, choices })
}

fn fingerprint(world: &World, player: &CutscenePlayer) -> Option<u64> {
    Some(world.resource::<Assets<Cutscene>>().get(&player.cutscene)?.sequence().fingerprint())
}

fn place_of(world: &World, root: Entity) -> Option<Transform> {
    world_space(world, root).map(Space::to_transform)
}

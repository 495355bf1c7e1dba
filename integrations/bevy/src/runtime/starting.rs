//! Starts the players whose components have come, stops those whose components have gone, and tells the game of both.

use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use spark_sequencer::__internal::Space;
use spark_sequencer::{Error, Playback, PlayerId, Snapshot, Transform};
use tracing::warn;

use super::library::display_name;
use super::outbox::{Departure, News};
use super::readiness::{Judge, Readiness};
use super::state::{Phase, PlayerLink, Runtime};
use crate::asset::Cutscene;
use crate::convert::bevy_entity;
use crate::events::{ChoicesOffered, CutsceneEnded, CutsceneStarted, EndReason};
use crate::hierarchy::world_space;
use crate::player::{AtEnd, CutscenePlayer, CutsceneStatus, Roster};
use crate::roles::RoleFinder;

impl Runtime {
    pub(super) fn remove_dismissed(&mut self, world: &mut World) {
        for entity in world.resource_mut::<Roster>().dismissed.drain(..) {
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
        let plays_changed = |entity: &Entity| {
            world.get::<CutscenePlayer>(*entity).is_some_and(|player| changed.contains(&player.cutscene.id()))
        };
        let (mended, failed): (Vec<_>, _) = world.resource::<Roster>().failed.iter().copied().partition(plays_changed);
        for &entity in &mended {
            set_status(world, entity, CutsceneStatus::Waiting);
        }
        let mut roster = world.resource_mut::<Roster>();
        roster.failed = failed;
        roster.waiting.extend(mended);
    }

    /// A new export respawns every entity of a scene. This finds their roles again.
    pub(super) fn recast(&mut self, world: &mut World) {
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
                    _ = player.unbind(role);
                }
            }
        }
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
        let mut judge = Judge::new(world);
        let mut still_waiting = Vec::new();
        let mut has_started = false;
        for entity in waiting {
            let Some(player) = world.get::<CutscenePlayer>(entity).cloned() else { continue };
            let awaits_leader = player.leader.is_some_and(|leader| still_waiting.contains(&leader));
            let readiness = if awaits_leader { Readiness::Waiting } else { judge.judge(world, entity, &player) };
            match readiness {
                Readiness::Waiting => still_waiting.push(entity),
                Readiness::Unloadable => self.fail(world, entity, &player, "it could not be loaded"),
                Readiness::Ready => match self.start(world, entity, &player) {
                    Ok(()) => has_started = true,
                    Err(cause) => self.fail(world, entity, &player, &cause),
                },
            }
        }
        world.resource_mut::<Roster>().waiting.splice(..0, still_waiting);
        has_started
    }

    fn start(&mut self, world: &mut World, entity: Entity, player: &CutscenePlayer) -> Result<(), String> {
        let cutscene = player.cutscene.id();
        let name = self.library.list(world, &mut self.director, cutscene).ok_or("it is gone")?.name.clone();
        let id = match &player.snapshot {
            Some(snapshot) => self.resume(&name, snapshot)?,
            None => self.begin(&name, player).map_err(|error| error.to_string())?,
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
            has_finished: false,
            has_clips: world.resource::<Assets<Cutscene>>().get(cutscene).is_some_and(|own| own.has_clips),
        };
        self.players.insert(id, link);
        self.by_entity.insert(entity, id);
        match phase {
            Phase::Queued => {}
            Phase::Active => {
                set_status(world, entity, CutsceneStatus::Active);
                self.outbox.news.push(News::Started(CutsceneStarted { entity }));
            }
            Phase::Ended => set_status(world, entity, CutsceneStatus::Ended),
        }
        self.outbox.news.extend(choices.map(News::ChoicesOffered));
        for fault in faults {
            self.warn_once(cutscene, fault);
        }
        Ok(())
    }

    fn begin(&mut self, name: &str, player: &CutscenePlayer) -> Result<PlayerId, Error> {
        let start = player.start.clone().with_sequence(name);
        match player.leader.and_then(|leader| self.by_entity.get(&leader)) {
            Some(leader) => self.director.start(start.after(*leader)),
            None => self.director.start(start),
        }
    }

    fn resume(&mut self, name: &str, snapshot: &Snapshot) -> Result<PlayerId, String> {
        let (saved, _) = snapshot.players().next().ok_or("its snapshot holds no player")?;
        let (playback, _) = self.director.add_saved_player(name, snapshot, saved).map_err(|error| error.to_string())?;
        Ok(playback.id())
    }

    fn fail(&mut self, world: &mut World, entity: Entity, player: &CutscenePlayer, cause: &str) {
        let is_told =
            |other: &Entity| world.get::<CutscenePlayer>(*other).is_some_and(|own| own.cutscene == player.cutscene);
        if !world.resource::<Roster>().failed.iter().any(is_told) {
            warn!("the cutscene {:?} cannot start: {cause}", display_name(world, player.cutscene.id()));
        }
        world.resource_mut::<Roster>().failed.push(entity);
        set_status(world, entity, CutsceneStatus::Failed);
        self.outbox.news.push(News::Ended(CutsceneEnded { entity, reason: EndReason::Failed }));
        self.outbox.departures.push(Departure::Player(entity, player.at_end));
    }

    pub(super) fn warn_once(&mut self, cutscene: AssetId<Cutscene>, fault: String) {
        if let Some(listing) = self.library.get_mut(cutscene).filter(|listing| !listing.warnings.contains(&fault)) {
            warn!("in the cutscene {:?}, {fault}", listing.name);
            listing.warnings.insert(fault);
        }
    }

    /// Tells the game of the players that have begun or ended since it was last told, and forgets those that are gone.
    pub(super) fn report_phases(&mut self, world: &mut World) {
        let mut playbacks = self.director.players().peekable();
        self.players.retain(|id, link| {
            while playbacks.next_if(|playback| playback.id() < *id).is_some() {}
            let playback = playbacks.next_if(|playback| playback.id() == *id);
            let phase = playback.map_or(Phase::Ended, Phase::of);
            let has_changed = std::mem::replace(&mut link.phase, phase) != phase;
            if !has_changed && playback.is_some() {
                return true;
            }
            // If not, the entity has another player by now, or none.
            let is_current = self.by_entity.get(&link.entity) == Some(id);
            let entity = link.entity;
            if has_changed && phase == Phase::Active {
                set_status(world, entity, CutsceneStatus::Active);
                self.outbox.news.push(News::Started(CutsceneStarted { entity }));
            } else if has_changed && phase == Phase::Ended {
                let has_finished = playback.map_or(link.has_finished, Playback::is_finished);
                let reason = if has_finished { EndReason::Finished } else { EndReason::Stopped };
                self.outbox.news.push(News::Ended(CutsceneEnded { entity, reason }));
                if is_current {
                    set_status(world, entity, CutsceneStatus::Ended);
                    let departure = (link.at_end != AtEnd::Stay).then_some(Departure::Player(entity, link.at_end));
                    self.outbox.departures.extend(departure);
                }
            }
            if playback.is_none() && is_current {
                self.by_entity.remove(&entity);
            }
            playback.is_some()
        });
    }
}

pub(super) fn choices_of(playback: &Playback, entity: Entity) -> Option<ChoicesOffered> {
    let hold = playback.hold()?.into();
    let choices = playback.choices();
    (!choices.is_empty()).then_some(ChoicesOffered { entity, hold, choices })
}

fn place_of(world: &World, root: Entity) -> Option<Transform> {
    world_space(world, root).map(Space::to_transform)
}

fn set_status(world: &mut World, entity: Entity, status: CutsceneStatus) {
    if let Some(mut own) = world.get_mut::<CutsceneStatus>(entity) {
        own.set_if_neq(status);
    }
}

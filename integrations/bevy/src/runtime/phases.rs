//! Tells the game of the players that have begun or ended since it was last told.

use bevy_ecs::prelude::*;
use spark_sequencer::{Playback, PlayerId};

use super::outbox::{Cleanup, Outbox, Outgoing};
use super::state::{Finish, Phase, PlayerLink, Runtime};
use crate::events::{CutsceneEnded, CutsceneStarted, EndReason};
use crate::player::{AtEnd, CutsceneStatus};

impl Runtime {
    /// It also forgets the players that the director has dropped.
    pub(super) fn report_phases(&mut self, world: &mut World) {
        let mut playbacks = self.director.players().peekable();
        self.players.retain(|&id, link| {
            // Both are in the order of their ids.
            while playbacks.next_if(|playback| playback.id() < id).is_some() {}
            let playback = playbacks.next_if(|playback| playback.id() == id);
            let phase = playback.map_or(Phase::Ended, Phase::of);
            if phase == link.phase && link.finish != Finish::InThisFrame && playback.is_some() {
                return true;
            }
            // If not, the entity has another player by now, or none.
            let is_current = self.by_entity.get(&link.entity) == Some(&id);
            let status = link.report(id, phase, playback, &mut self.outbox);
            if let Some(status) = status.filter(|_| is_current) {
                set_status(world, link.entity, status);
                if status == CutsceneStatus::Ended && link.at_end != AtEnd::Stay {
                    self.outbox.cleanups.push(Cleanup::Player(link.entity, link.at_end));
                }
            }
            if playback.is_none() && is_current {
                self.by_entity.remove(&link.entity);
            }
            playback.is_some()
        });
    }
}

impl PlayerLink {
    /// Gives its new status, if it has begun or ended.
    fn report(
        &mut self,
        id: PlayerId,
        phase: Phase,
        playback: Option<&Playback>,
        outbox: &mut Outbox,
    ) -> Option<CutsceneStatus> {
        let entity = self.entity;
        let mut status = None;
        // A whole play may fall within one frame.
        if self.phase != Phase::Active && (phase == Phase::Active || self.finish == Finish::InThisFrame) {
            let first_cue = outbox.events.iter().position(|outgoing| outgoing.player() == Some(id));
            outbox
                .events
                .insert(first_cue.unwrap_or(outbox.events.len()), Outgoing::Started(CutsceneStarted { entity }));
            self.phase = Phase::Active;
            status = Some(CutsceneStatus::Active);
        }
        if self.phase != Phase::Ended && phase == Phase::Ended {
            let has_finished = playback.map_or(self.finish != Finish::No, Playback::is_finished);
            let reason = if has_finished { EndReason::Finished } else { EndReason::Stopped };
            outbox.events.push(Outgoing::Ended(CutsceneEnded { entity, reason }));
            status = Some(CutsceneStatus::Ended);
        }
        self.phase = phase;
        if self.finish == Finish::InThisFrame {
            self.finish = Finish::Earlier;
        }
        status
    }
}

pub(super) fn set_status(world: &mut World, entity: Entity, status: CutsceneStatus) {
    if let Some(mut own) = world.get_mut::<CutsceneStatus>(entity) {
        own.set_if_neq(status);
    }
}

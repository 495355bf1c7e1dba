//! What has to wait until an update is over, because the game may answer it by commanding players.

use bevy_ecs::prelude::*;
use spark_sequencer::{PlayerId, SpawnId};

use crate::events::{
    ChoiceMade, ChoicesOffered, CutsceneEnded, CutsceneEvent, CutsceneNotice, CutsceneSpan, CutsceneStarted,
    CutsceneVoice,
};
use crate::player::{AtEnd, CutscenePlayer, CutsceneStatus};
use crate::prefabs::CutsceneActor;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    pub(super) events: Vec<Outgoing>,
    /// They go after the events, whose targets they may be.
    pub(super) cleanups: Vec<Cleanup>,
}

#[derive(Debug)]
pub(super) enum Outgoing {
    Started(CutsceneStarted),
    Event(CutsceneEvent),
    Span(CutsceneSpan),
    Voice(CutsceneVoice),
    Notice(CutsceneNotice),
    ChoicesOffered(ChoicesOffered),
    ChoiceMade(ChoiceMade),
    Ended(CutsceneEnded),
}

#[derive(Debug)]
pub(super) enum Cleanup {
    Actor(Entity, SpawnId),
    Player(Entity, AtEnd),
}

impl Outgoing {
    /// For what comes straight from the director.
    pub(super) fn player(&self) -> Option<PlayerId> {
        let source = match self {
            Self::Event(event) => event.source(),
            Self::Span(span) => span.source(),
            Self::Voice(voice) => voice.source(),
            Self::Notice(notice) => notice.source(),
            _ => return None,
        };
        Some(source.player())
    }
}

impl Outbox {
    pub(super) fn deliver(&mut self, world: &mut World) {
        for outgoing in self.events.drain(..) {
            match outgoing {
                Outgoing::Started(outgoing) => announce(world, outgoing),
                Outgoing::Event(outgoing) => announce(world, outgoing),
                Outgoing::Span(outgoing) => announce(world, outgoing),
                Outgoing::Voice(outgoing) => announce(world, outgoing),
                Outgoing::Notice(outgoing) => announce(world, outgoing),
                Outgoing::ChoicesOffered(outgoing) => announce(world, outgoing),
                Outgoing::ChoiceMade(outgoing) => announce(world, outgoing),
                Outgoing::Ended(outgoing) => announce(world, outgoing),
            }
        }
        for cleanup in self.cleanups.drain(..) {
            cleanup.carry_out(world);
        }
    }
}

impl Cleanup {
    fn carry_out(self, world: &mut World) {
        let (Self::Actor(entity, _) | Self::Player(entity, _)) = self;
        let Ok(mut entity) = world.get_entity_mut(entity) else { return };
        match self {
            Self::Actor(_, spawn) if entity.get::<CutsceneActor>().is_some_and(|own| own.id() == spawn) => {
                entity.despawn()
            }
            // The game has made it its own.
            Self::Actor(..) => {}
            // An observer of the end has inserted the next player.
            Self::Player(..) if entity.get() == Some(&CutsceneStatus::Waiting) => {}
            Self::Player(_, AtEnd::Despawn) => entity.despawn(),
            Self::Player(_, AtEnd::Remove) => _ = entity.remove::<CutscenePlayer>(),
            Self::Player(_, AtEnd::Stay) => {}
        }
    }
}

fn announce<E: for<'a> EntityEvent<Trigger<'a>: Default> + Message + Clone>(world: &mut World, outgoing: E) {
    world.write_message(outgoing.clone());
    world.trigger(outgoing);
    // The next observer sees what this one's commands did.
    world.flush();
}

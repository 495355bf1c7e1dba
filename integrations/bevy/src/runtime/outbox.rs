//! What has to wait until an update is over, because the game may answer it by commanding players.

use bevy_ecs::prelude::*;
use spark_sequencer::SpawnId;

use crate::events::{
    ChoiceMade, ChoicesOffered, CutsceneEnded, CutsceneEvent, CutsceneNotice, CutsceneSpan, CutsceneStarted,
    CutsceneVoice,
};
use crate::player::{AtEnd, CutscenePlayer, CutsceneStatus};
use crate::prefabs::CutsceneActor;

#[derive(Debug, Default)]
pub(super) struct Outbox {
    pub(super) news: Vec<News>,
    /// They go after the news, whose targets they may be.
    pub(super) departures: Vec<Departure>,
}

#[derive(Debug)]
pub(super) enum News {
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
pub(super) enum Departure {
    Actor(Entity, SpawnId),
    Player(Entity, AtEnd),
}

impl Outbox {
    pub(super) fn deliver(&mut self, world: &mut World) {
        for news in self.news.drain(..) {
            match news {
                News::Started(news) => announce(world, news),
                News::Event(news) => announce(world, news),
                News::Span(news) => announce(world, news),
                News::Voice(news) => announce(world, news),
                News::Notice(news) => announce(world, news),
                News::ChoicesOffered(news) => announce(world, news),
                News::ChoiceMade(news) => announce(world, news),
                News::Ended(news) => announce(world, news),
            }
        }
        for departure in self.departures.drain(..) {
            departure.carry_out(world);
        }
    }
}

impl Departure {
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

fn announce<E: for<'a> EntityEvent<Trigger<'a>: Default> + Message + Clone>(world: &mut World, news: E) {
    world.write_message(news.clone());
    world.trigger(news);
    // The next observer sees what this one's commands did.
    world.flush();
}

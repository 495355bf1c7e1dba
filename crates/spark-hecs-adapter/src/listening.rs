//! Matches an update's events with the triggers that wait for them.

use std::collections::HashSet;
use std::hash::BuildHasher;

use hecs::World;
use spark_sequencer::{Director, EntityId, Event};

use crate::trigger::{Cause, Trigger};

/// Kept for its storage: the hashes of the names that triggers wait for.
#[derive(Default)]
pub(crate) struct Listeners(HashSet<u64>);

/// The events that some trigger waits for, by name and then in their order. It allocates only if a trigger is due.
pub(crate) struct Heard(Vec<Event>);

impl Listeners {
    pub(crate) fn hear(&mut self, world: &World, director: &Director) -> Heard {
        let Self(awaited) = self;
        let mut triggers = world.query::<&Trigger>();
        let triggers = triggers.iter();
        // Even with no event, so that the first one allocates nothing.
        awaited.clear();
        awaited.reserve(triggers.len());
        if director.events().next().is_none() {
            return Heard(Vec::new());
        }
        for trigger in triggers.filter(|trigger| !trigger.is_spent()) {
            if let Cause::Event(name) = &trigger.cause {
                awaited.insert(awaited.hasher().hash_one(name.as_str()));
            }
        }
        let is_awaited = |event: &&Event| awaited.contains(&awaited.hasher().hash_one(event.name()));
        let mut heard: Vec<_> = director.events().filter(is_awaited).cloned().collect();
        heard.sort_by(|a, b| a.name().cmp(b.name()));
        Heard(heard)
    }
}

impl Heard {
    /// The target of each event of this name.
    pub(crate) fn targets(&self, name: &str) -> impl Iterator<Item = Option<EntityId>> + use<'_> {
        let start = self.0.partition_point(|event| event.name() < name);
        let end = self.0.partition_point(|event| event.name() <= name);
        self.0[start..end].iter().map(Event::target)
    }
}

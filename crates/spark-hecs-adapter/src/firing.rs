//! Fires triggers.

use hecs::{Entity, World};
use spark_sequencer::{Director, EntityId, Playback, Transform};

use crate::adapter::Adapter;
use crate::error::Error;
use crate::ids::entity_id;
use crate::trigger::{Activator, Cause, Trigger, TriggerState};

impl Adapter {
    /// Starts the sequences of the [`Trigger`]s that have an activator inside, or whose event came in the director's
    /// last update. Call it once after each update. What it starts shows in the director's queries at once, and plays
    /// from the next update.
    ///
    /// Positions are tested where they are now, so a volume must be thicker than an activator moves in one frame.
    ///
    /// # Errors
    /// If a trigger names a sequence, role or marker that does not exist, or is a volume with no transform that the
    /// adapter can read. The error lists all such triggers, once for each entry or event, and the others still fire.
    pub fn run_triggers(&mut self, world: &mut World, director: &mut Director) -> Result<(), Error> {
        let world = &*world;
        self.activators.clear();
        for (entity, activator) in &mut world.query::<(Entity, &Activator)>() {
            let space = self.hierarchy.space(world, entity);
            self.activators.extend(space.map(|space| (entity, activator.0, space.transform.position)));
        }
        let mut problems = Vec::new();
        for (entity, trigger) in &mut world.query::<(Entity, &mut Trigger)>() {
            let name = || {
                self.names.name_of(world, entity).map_or(format!("on entity {entity:?}"), |name| format!("{name:?}"))
            };
            let Some(causes) = self.causes(world, director, entity, trigger) else {
                if std::mem::replace(&mut trigger.state, TriggerState::Failed) != TriggerState::Failed {
                    problems.push(format!("the trigger {} has no transform that the adapter can read", name()));
                }
                continue;
            };
            for activator in causes {
                if trigger.is_spent() {
                    break;
                }
                if let Err(error) = trigger.fire(director, entity, self.world_transform(world, entity), activator) {
                    problems.push(format!(
                        "the trigger {} cannot start {:?}: {error}",
                        name(),
                        trigger.start.sequence()
                    ));
                }
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::new(problems.join("\n"))) }
    }

    /// The activator of each firing that is due. It re-arms a volume too. `None` for a volume that has no place.
    fn causes(
        &self,
        world: &World,
        director: &Director,
        own: Entity,
        trigger: &mut Trigger,
    ) -> Option<Vec<Option<EntityId>>> {
        let volume = match &trigger.cause {
            _ if trigger.is_spent() => return Some(Vec::new()),
            Cause::Volume(volume) => *volume,
            Cause::Event(name) => {
                return Some(
                    director.events().filter(|event| event.name() == name).map(|event| event.target()).collect(),
                );
            }
        };
        let space = self.hierarchy.space(world, own)?;
        let inside = self.activators.iter().find(|(entity, groups, position)| {
            *entity != own && groups & trigger.groups != 0 && volume.contains(space.localize(*position))
        });
        match (trigger.state, inside) {
            (TriggerState::Armed, Some((activator, ..))) => return Some(vec![Some(entity_id(*activator))]),
            (TriggerState::Fired(player), None) if director.player(player).is_some_and(Playback::is_active) => {}
            (_, None) => trigger.state = TriggerState::Armed,
            (_, Some(_)) => {}
        }
        Some(Vec::new())
    }
}

impl Trigger {
    fn is_spent(&self) -> bool {
        !self.rearms && matches!(self.state, TriggerState::Fired(_))
    }

    fn fire(
        &mut self,
        director: &mut Director,
        own: Entity,
        placed: Option<Transform>,
        activator: Option<EntityId>,
    ) -> Result<(), spark_sequencer::Error> {
        let mut start = self.start.clone();
        if let Some(role) = &self.own_role {
            start = start.bind(role, entity_id(own));
        }
        if let Some((role, activator)) = self.activator_role.as_ref().zip(activator) {
            start = start.bind(role, activator);
        }
        if let Some(origin) = placed.filter(|_| self.own_origin) {
            start = start.origin(origin);
        }
        self.state = TriggerState::Failed;
        self.state = TriggerState::Fired(director.start(start)?);
        Ok(())
    }
}

//! Fires triggers.

use hecs::{Entity, World};
use spark_sequencer::{Director, EntityId, Playback, Transform};

use crate::activators::Wanted;
use crate::adapter::Adapter;
use crate::error::Error;
use crate::ids::entity_id;
use crate::trigger::{Activator, Cause, Trigger, TriggerState, Volume};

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
            if let Some(space) = self.hierarchy.space(world, entity) {
                self.activators.push(entity, activator.0, space.origin());
            }
        }
        let heard = self.listeners.hear(world, director);

        let mut problems = Vec::new();
        for (own, trigger) in &mut world.query::<(Entity, &mut Trigger)>() {
            if trigger.is_spent() {
                continue;
            }
            match &trigger.cause {
                Cause::Event(name) => {
                    for target in heard.targets(name) {
                        problems.extend(self.fire(world, director, own, trigger, target).err());
                        if trigger.is_spent() {
                            break;
                        }
                    }
                }
                &Cause::Volume(volume) => problems.extend(self.run_volume(world, director, own, trigger, volume).err()),
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(Error::new(problems.join("\n"))) }
    }

    /// Fires or re-arms a volume, if that is due.
    fn run_volume(
        &mut self,
        world: &World,
        director: &mut Director,
        own: Entity,
        trigger: &mut Trigger,
        volume: Volume,
    ) -> Result<(), String> {
        let Some(space) = self.hierarchy.space(world, own) else {
            if trigger.state == TriggerState::Failed {
                return Ok(());
            }
            trigger.state = TriggerState::Failed;
            return Err(format!("the trigger {} has no transform that the adapter can read", self.label(world, own)));
        };
        let inside = self.activators.first(&Wanted {
            except: own,
            groups: trigger.groups,
            center: space.origin(),
            reach: space.reach(volume.bounding_half_size()),
            contains: |position| volume.contains(space.local_point(position)),
        });
        match (trigger.state, inside) {
            (TriggerState::Armed, Some(activator)) => {
                self.fire(world, director, own, trigger, Some(entity_id(activator)))?;
            }
            (TriggerState::Fired(player), None) if director.player(player).is_some_and(is_not_over) => {}
            (_, None) => trigger.state = TriggerState::Armed,
            (_, Some(_)) => {}
        }
        Ok(())
    }

    fn fire(
        &self,
        world: &World,
        director: &mut Director,
        own: Entity,
        trigger: &mut Trigger,
        activator: Option<EntityId>,
    ) -> Result<(), String> {
        trigger.fire(director, own, self.world_transform(world, own), activator).map_err(|error| {
            format!("the trigger {} cannot start {:?}: {error}", self.label(world, own), trigger.start.sequence())
        })
    }

    /// How an error names a trigger.
    fn label(&self, world: &World, entity: Entity) -> String {
        self.names.name_of(world, entity).map_or(format!("on entity {entity:?}"), |name| format!("{name:?}"))
    }
}

fn is_not_over(player: &Playback) -> bool {
    player.is_active() || player.is_queued()
}

impl Trigger {
    fn fire(
        &mut self,
        director: &mut Director,
        own: Entity,
        placed: Option<Transform>,
        activator: Option<EntityId>,
    ) -> Result<(), spark_sequencer::Error> {
        let mut start = self.start.clone();
        if let Some(role) = &self.own_role {
            start = start.bind(role, own);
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

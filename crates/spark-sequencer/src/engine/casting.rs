//! What has to be settled before a player's pose is bound: where its origin is, and who is spawned.

use alloc::boxed::Box;

use super::entry::Entry;
use super::spawner::Spawner;
use super::stack::Busy;
use crate::mixer::Binder;
use crate::sink::NoticeKind;
use crate::value::{PartialTransform, Transform};

impl Busy {
    /// Casts a player that [waits for its turn](Self::is_cast_in_turn), once.
    #[inline]
    pub(super) fn cast_in_turn(&mut self, entries: &mut [Entry], last_id: &mut u64, binder: &mut Binder<'_>) {
        if self.is_cast_in_turn {
            self.is_cast_in_turn = false;
            entries[self.entry].cast_roles(last_id, binder);
        }
    }
}

impl Entry {
    /// `last_id` is the engine's count of spawns.
    pub(super) fn cast_roles(&mut self, last_id: &mut u64, binder: &mut Binder<'_>) {
        self.place_origin(binder);
        let Self { playback, layer, spawner, .. } = self;
        if spawner.is_none() && playback.sequence().program().spawns.actors.is_empty() {
            return;
        }
        let spawner = spawner.get_or_insert_with(|| Box::new(Spawner::new(playback.sequence())));
        spawner.read_steps(playback, true);
        let mut departures = spawner.spawn(playback, last_id, binder);
        if !departures.is_empty() && playback.weight > 0.0 {
            layer.pose_departures(&mut departures, &mut playback.inputs, binder);
        }
    }

    fn place_origin(&mut self, binder: &mut Binder<'_>) {
        let has_begun = self.playback.pose_time().is_some() || !self.playback.inputs.ends.is_empty();
        let inputs = &mut self.playback.inputs;
        let Some(role) = inputs.origin_role.take_if(|_| has_begun) else { return };
        let Some(entity) = inputs.cast.find_named(inputs.sequence.program(), &role, binder.sink) else {
            return inputs.cast.notices.push(NoticeKind::Unbound { role });
        };
        // A player that has ended in this update is about to leave the entity somewhere else than it is.
        let about_to_be = binder.mixer.given_back(entity);
        let local = binder.sink.read_transform(entity).valid();
        let in_world = PartialTransform::from(binder.sink.read_world_transform(entity)).valid();
        let has_parent = in_world.position.is_some() && in_world.position != local.position;
        let place = if has_parent { in_world } else { about_to_be.or(local) };
        inputs.place_origin(place.unwrap_or(Transform::IDENTITY).with_scale([1.0; 3]));
    }
}

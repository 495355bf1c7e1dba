//! The last write to a spawned role that is about to be despawned.
//!
//! The playhead may have left the role's range, or the player may have ended, so the role is no part of the layer's
//! pose. It is evaluated apart, at the nearest time in its range, and holds its slots for this one update. So the
//! handlers of its last cues find it where it should be.

use alloc::vec::Vec;

use spark_curves::Time;

use super::binding::SlotBinding;
use super::bindings::Bindings;
use super::inputs::Setup;
use super::reader::{Beneath, evaluate};
use super::state::{Binder, Mixer};
use crate::cast::Cast;
use crate::eval::{Evaluator, Phase, SavedMemory};
use crate::ids::EntityId;
use crate::index::RoleId;
use crate::pose::Weight;
use crate::value::{PartialTransform, Value};

/// A role's entity, and the time whose pose it is to be left in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub(crate) role: RoleId,
    pub(crate) entity: EntityId,
    pub(crate) time: Time,
}

#[derive(Debug, Default)]
pub(super) struct Farewells {
    transforms: Vec<(SlotBinding, PartialTransform)>,
    properties: Vec<(SlotBinding, Value)>,
}

impl Farewells {
    /// Works out the last poses, and claims their slots.
    pub(super) fn new(
        departures: &mut [Departure],
        memory: SavedMemory,
        setup: Setup<'_>,
        cast: &mut Cast,
        binder: &mut Binder<'_>,
    ) -> Self {
        let mut farewells = Self::default();
        let mut evaluator = Evaluator::new(setup.sequence, binder.space);
        let mut bindings = Bindings::new(setup.sequence);
        evaluator.recall(setup.epoch, memory);
        departures.sort_by_key(|departure| (departure.time, departure.role));
        // Those that leave together share an evaluation, unless two of them played one role.
        for together in departures.chunk_by(|a, b| a.time == b.time && a.role != b.role) {
            evaluator.locate(together[0].time, Phase::Running, setup.enabled);
            let entity_of = |role: RoleId| {
                let found = together.binary_search_by_key(&role, |departure| departure.role).ok()?;
                Some(together[found].entity)
            };
            bindings.bind_only(&evaluator, entity_of, binder);
            evaluate(&mut evaluator, &bindings, setup, cast, Beneath::Base, binder.mixer, binder.sink);
            for Departure { role, .. } in together {
                let mut binding = core::mem::take(&mut bindings.roles[*role]);
                binding.axes = setup.sink_axes(*role, cast, binding.axes);
                farewells.transforms.push((binding, evaluator.transform(*role)));
            }
            for (id, binding) in bindings.properties.with_ids_mut().filter(|(_, binding)| binding.slot().is_some()) {
                farewells
                    .properties
                    .extend(evaluator.property(id).map(|value| (core::mem::take(binding), value.clone())));
            }
        }
        farewells
    }

    pub(super) fn mix(&self, weight: f32, mixer: &mut Mixer) {
        for (binding, value) in &self.transforms {
            if let Some(slot) = binding.driven_slot() {
                mixer.transforms.blend(slot, &mixer.table.slots[slot], *value, binding.axes, &Weight::new(weight));
            }
        }
        for (binding, value) in &self.properties {
            if let Some(slot) = binding.driven_slot() {
                mixer.properties.blend(slot, &mixer.table.slots[slot], value, weight);
            }
        }
    }

    /// After the write. There is nobody left to give anything back to.
    pub(super) fn abandon(self, mixer: &mut Mixer) {
        let transforms = self.transforms.into_iter().map(|(binding, _)| binding);
        for mut binding in transforms.chain(self.properties.into_iter().map(|(binding, _)| binding)) {
            binding.abandon(mixer);
        }
    }
}

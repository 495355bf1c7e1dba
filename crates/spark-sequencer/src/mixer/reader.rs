//! Answers an evaluation's questions about the game, from the sink and the mixer's bases.

use super::bindings::Bindings;
use super::inputs::Setup;
use super::slots::{Slot, SlotTable};
use super::state::Mixer;
use crate::cast::Cast;
use crate::eval::{Evaluator, Staging, Surroundings};
use crate::index::RoleId;
use crate::sink::EntitySink;
use crate::value::{PartialTransform, Transform};

/// Evaluates a layer that is located and bound.
#[inline]
pub(super) fn evaluate(
    evaluator: &mut Evaluator,
    bindings: &Bindings,
    setup: Setup<'_>,
    cast: &mut Cast,
    mixer: &Mixer,
    sink: &mut dyn EntitySink,
) {
    let mut reader = SinkReader { bindings, table: &mixer.table, cast, sink };
    evaluator.evaluate(Staging { origin: setup.origin, camera: None }, &mut reader);
}

struct SinkReader<'a> {
    bindings: &'a Bindings,
    table: &'a SlotTable,
    cast: &'a mut Cast,
    sink: &'a mut dyn EntitySink,
}

impl SinkReader<'_> {
    fn slot(&self, role: RoleId) -> Option<&Slot> {
        self.bindings.roles[role].slot().map(|slot| &self.table.slots[slot])
    }

    /// The bases of the channels in which the sink holds our own output, and not the game's value.
    fn overwritten(&self, role: RoleId) -> PartialTransform {
        let Some(slot) = self.slot(role) else { return PartialTransform::NONE };
        (self.bindings.roles[role].axes | slot.pending_restore()).filter(slot.transform_base())
    }
}

impl Surroundings for SinkReader<'_> {
    fn local(&mut self, role: RoleId) -> PartialTransform {
        let program = self.bindings.sequence.program();
        let entity = self.cast.find(program, role, self.sink);
        if !program.roles[role].declared {
            self.cast.report_if_absent(program, role);
        }
        let found = entity.map_or(PartialTransform::NONE, |entity| self.sink.read_transform(entity).valid());
        self.overwritten(role).or(found)
    }

    fn world(&mut self, role: RoleId) -> Option<Transform> {
        let program = self.bindings.sequence.program();
        if program.lineage(role).any(|role| self.overwritten(role) != PartialTransform::NONE) {
            return None;
        }
        let entity = self.cast.find(program, role, self.sink)?;
        self.sink.read_world_transform(entity).filter(Transform::is_valid)
    }

    fn base(&mut self, role: RoleId) -> PartialTransform {
        self.slot(role).map_or(PartialTransform::NONE, Slot::transform_base)
    }
}

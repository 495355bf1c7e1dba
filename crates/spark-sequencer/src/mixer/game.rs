use super::seats::Seats;
use super::transforms::TransformMixer;
use crate::binding::Cast;
use crate::eval::Surroundings;
use crate::pose::NONE;
use crate::sequence::Program;
use crate::sink::EntitySink;
use crate::value::{PartialTransform, Transform};

/// Answers an evaluation's questions from the sink and the mixer's bases.
pub(super) struct Game<'a, 's> {
    pub(super) program: &'a Program,
    pub(super) cast: &'a mut Cast,
    pub(super) seats: &'a Seats,
    pub(super) transforms: &'a TransformMixer,
    pub(super) sink: &'a mut (dyn EntitySink + 's),
}

impl Game<'_, '_> {
    /// The bases of the channels in which the sink still holds our own output, because they are about to be given back.
    fn overwritten(&self, role: u32) -> PartialTransform {
        let seat = &self.seats.roles[role as usize];
        if seat.slot == NONE {
            return PartialTransform::NONE;
        }
        seat.axes.filter(self.transforms.base(seat.slot)).or(self.transforms.owed(seat.slot))
    }
}

impl Surroundings for Game<'_, '_> {
    fn local(&mut self, role: u32) -> PartialTransform {
        let entity = self.cast.find(self.program, role, self.sink);
        if !self.program.roles[role as usize].declared {
            self.cast.report_if_absent(self.program, role);
        }
        let found = entity.map_or(PartialTransform::NONE, |entity| self.sink.read_transform(entity).valid());
        self.overwritten(role).or(found)
    }

    fn world(&mut self, role: u32) -> Option<Transform> {
        let mut lineage = core::iter::successors(Some(role), |&role| self.program.roles[role as usize].parent);
        if lineage.any(|role| self.overwritten(role) != PartialTransform::NONE) {
            return None;
        }
        let entity = self.cast.find(self.program, role, self.sink)?;
        self.sink.read_world_transform(entity).filter(Transform::is_valid)
    }

    fn beneath(&mut self, role: u32) -> PartialTransform {
        let seat = &self.seats.roles[role as usize];
        if seat.slot == NONE { PartialTransform::NONE } else { self.transforms.base(seat.slot) }
    }
}

//! The end of a play. What the tracks keep is blended into the bases, so that a blend-out, a later restore and a player
//! that goes on beneath all find it under them.
//!
//! What is kept is whatever is left when the tracks that restore drop out. To find it, the evaluator looks ahead to the
//! phase [`Ended`](Phase::Ended), and is then put back as it was showing.

use spark_curves::Time;

use super::bindings::Bindings;
use super::inputs::Setup;
use super::reader::{Beneath, evaluate};
use super::rest::rest_pose;
use super::slots::{Base, SlotTable};
use super::state::Binder;
use crate::cast::Cast;
use crate::eval::{Evaluator, Nowhere, Output, OutputSpace, Phase};
use crate::index::{RoleId, RolePropertyId, Table};
use crate::pose::{Axes, Weight, mix_value, same_channels, same_value};
use crate::value::{Fade, PartialTransform, Value};

/// A layer that is located and bound at the time of its end.
pub(super) struct Ending<'a> {
    pub(super) evaluator: &'a mut Evaluator,
    pub(super) bindings: &'a mut Bindings,
    pub(super) cast: &'a mut Cast,
    pub(super) setup: Setup<'a>,
    pub(super) time: Time,
}

/// What a player showed as it ended.
struct LastPose {
    transforms: Table<RoleId, PartialTransform>,
    properties: Table<RolePropertyId, Option<Value>>,
}

impl Ending<'_> {
    /// Blends what is kept into the bases, by `weight`. Gives the fade that is kept.
    pub(super) fn commit(mut self, weight: f32, jumped: bool, binder: &mut Binder<'_>) -> Option<Fade> {
        self.evaluate_last_pose(jumped, Beneath::Base, binder);
        self.fill_missing_bases(&mut binder.mixer.table);
        self.look_ahead(Beneath::Base, binder);
        self.keep_transforms(weight, &mut binder.mixer.table);
        self.keep_properties(weight, &mut binder.mixer.table);
        put_back(self.evaluator, self.setup, self.time)
    }

    /// Only works out which values are kept, for a blend-out whose bindings have changed since its end was committed.
    pub(super) fn find_kept(mut self, binder: &mut Binder<'_>) {
        self.evaluate_last_pose(false, Beneath::BaseWithKept, binder);
        self.look_ahead(Beneath::BaseWithKept, binder);
        put_back(self.evaluator, self.setup, self.time);
    }

    fn evaluate_last_pose(&mut self, jumped: bool, beneath: Beneath, binder: &mut Binder<'_>) {
        evaluate(self.evaluator, self.bindings, self.setup, self.cast, beneath, binder.mixer, binder.sink);
        self.bindings.save_jumps(self.evaluator, jumped);
    }

    /// If the sink could not read a value, there is nothing to give back, so the last one shown stays. Under
    /// layers it is what they rested on, or they would count twice.
    fn fill_missing_bases(&self, table: &mut SlotTable) {
        for (role, binding) in self.bindings.roles.with_ids() {
            if let Some(slot) = binding.driven_slot() {
                let slot = &mut table.slots[slot];
                let origin = self.setup.origin_of(role, self.cast);
                let rest = rest_pose(self.setup.sequence.program(), role, origin, OutputSpace::Parent);
                let rest = self.evaluator.resting_channels(role).filter(rest.into());
                slot.base = Base::Transform(slot.transform_base().or(rest).or(self.evaluator.transform(role)));
            }
        }
        for (id, binding) in self.bindings.properties.with_ids() {
            if let Some(slot) = binding.driven_slot().filter(|&slot| table.slots[slot].property_base().is_none()) {
                table.slots[slot].base =
                    Base::Property(self.evaluator.property_floor(id).or(self.evaluator.property(id)).cloned());
            }
        }
    }

    /// Drops the tracks that restore, and marks as kept the channels that this leaves as they were.
    fn look_ahead(&mut self, beneath: Beneath, binder: &mut Binder<'_>) {
        let program = self.setup.sequence.program();
        let mut last_pose = None;
        if program.has_restoring_tracks {
            last_pose = Some(LastPose {
                transforms: program.roles.ids().map(|role| self.evaluator.transform(role)).collect(),
                properties: program.properties.ids().map(|id| self.evaluator.property(id).cloned()).collect(),
            });
            self.evaluator.locate(self.time, Phase::Ended, self.setup.enabled);
            evaluate(self.evaluator, self.bindings, self.setup, self.cast, beneath, binder.mixer, binder.sink);
        }
        for (role, binding) in self.bindings.roles.with_ids_mut() {
            binding.kept = match &last_pose {
                Some(last) => same_channels(last.transforms[role], self.evaluator.transform(role)),
                None => Axes::ALL,
            };
        }
        for (id, binding) in self.bindings.properties.with_ids_mut() {
            let is_kept = last_pose
                .as_ref()
                .is_none_or(|last| same_value(last.properties[id].as_ref(), self.evaluator.property(id)));
            binding.kept = if is_kept { Axes::ALL } else { Axes::EMPTY };
        }
        for binding in self.bindings.roles.iter_mut().chain(self.bindings.properties.iter_mut()) {
            binding.kept = binding.kept & binding.axes.whole();
        }
        self.bindings.knows_kept = true;
    }

    fn keep_transforms(&self, weight: f32, table: &mut SlotTable) {
        let weight = Weight::new(weight);
        for (role, binding) in self.bindings.roles.with_ids() {
            let Some(id) = binding.driven_slot() else { continue };
            let Output { axes, cells } = self.evaluator.output(role);
            let left = self.evaluator.columns().read(cells);
            let sink_axes = self.setup.sink_axes(role, self.cast, axes);
            let slot = &mut table.slots[id];
            slot.set_transform_base(axes.whole(), weight.blend(slot.transform_base(), left, sink_axes));
        }
    }

    fn keep_properties(&self, weight: f32, table: &mut SlotTable) {
        for (id, binding) in self.bindings.properties.with_ids() {
            let (Some(slot), Some(left)) = (binding.driven_slot(), self.evaluator.property(id)) else { continue };
            if let Base::Property(Some(base)) = &mut table.slots[slot].base {
                mix_value(base, left, weight);
            }
        }
    }
}

/// The fade that an end leaves, for a layer that is evaluated at `time` but cannot commit the end yet.
pub(super) fn kept_fade(evaluator: &mut Evaluator, setup: Setup<'_>, time: Time) -> Option<Fade> {
    evaluator.locate(time, Phase::Ended, setup.enabled);
    evaluator.evaluate(setup.staging(), &mut Nowhere);
    put_back(evaluator, setup, time)
}

/// Ends a look ahead, which is no jump, and gives the fade that it found.
fn put_back(evaluator: &mut Evaluator, setup: Setup<'_>, time: Time) -> Option<Fade> {
    let fade = evaluator.extras().and_then(|extras| extras.fade);
    evaluator.locate(time, Phase::Running, setup.enabled);
    evaluator.clear_role_jumps();
    fade
}

//! A layer's holds on the mixer's slots, kept in step with what its pose drives.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use smallvec::SmallVec;

use super::binding::SlotBinding;
use super::inputs::{PendingLoad, Setup};
use super::lifecycle::KeptValues;
use super::property_batches::{PropertyBatches, Sending};
use super::routes::Routes;
use super::saved::{SavedBases, SavedProperty, SavedTransform};
use super::slots::{Base, SlotTable};
use super::state::{Binder, Mixer};
use crate::cast::Cast;
use crate::eval::{Evaluator, Output, OutputSpace};
use crate::ids::EntityId;
use crate::index::{Id, RoleId, RolePropertyId, ShortTable};
use crate::pose::{Axes, Cells, Row};
use crate::sequence::{Program, Sequence};
use crate::sink::{EntitySink, MissingCause, NoticeKind, Report};
use crate::value::PartialTransform;

#[derive(Debug)]
pub(super) struct Bindings {
    pub(super) sequence: Sequence,
    pub(super) roles: ShortTable<RoleId, SlotBinding>,
    pub(super) properties: ShortTable<RolePropertyId, SlotBinding>,
    /// The roles that are written, as a batch over the layer's own pose. Each row's owner is its role.
    pub(super) rows: SmallVec<[Row; 1]>,
    pub(super) routes: Routes,
    pub(super) property_batches: Option<Box<PropertyBatches>>,
    /// Whether they have to be bound again, whatever the evaluator says: it has moved on without them.
    pub(super) is_outdated: bool,
    /// Whether some role has a channel with only some axes driven.
    pub(super) has_partial_channels: bool,
    /// Whether each binding's `kept` has been worked out since the last [`bind`](Self::bind).
    pub(super) knows_kept: bool,
    /// Whether the last transforms went straight to the sink, so that the mixer does not know them.
    pub(super) wrote_directly: bool,

    /// False if no role's binding has a jump.
    has_jumps: bool,
    /// As of one version of the slot table.
    sharing: Option<(u64, Sharing)>,
}

/// Whether the mixer has to write any of a layer's values, since others have a part in them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sharing {
    pub(super) transforms: bool,
    pub(super) properties: bool,
}

impl Bindings {
    pub(super) fn new(sequence: &Sequence) -> Self {
        let program = sequence.program();
        Self {
            sequence: sequence.clone(),
            roles: ShortTable::filled(SlotBinding::default(), program.roles.len()),
            properties: ShortTable::filled(SlotBinding::default(), program.properties.len()),
            rows: SmallVec::with_capacity(program.roles.len()),
            routes: Routes::new(program.roles.len()),
            property_batches: PropertyBatches::new(program.properties.len()).map(Box::new),
            is_outdated: true,
            has_partial_channels: false,
            knows_kept: false,
            wrote_directly: false,

            has_jumps: false,
            sharing: None,
        }
    }

    /// Finds the entities, claims what the pose now drives, and gives back the rest. After the playhead
    /// `has_jumped`, no change is smooth.
    pub(super) fn bind(
        &mut self,
        evaluator: &Evaluator,
        has_jumped: bool,
        cast: &mut Cast,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) {
        let program = evaluator.sequence().program();
        // Asking for an absent name may cost a sink a look at every entity, so it is not done at each change of scene.
        let asks_for_all = self.is_outdated;
        let require = |role: RoleId, cast: &mut Cast, sink: &mut dyn EntitySink| {
            if asks_for_all || evaluator.has_new_driver(role) {
                cast.require(program, role, sink);
            } else {
                cast.find(program, role, sink);
                cast.report_if_absent(program, role);
            }
        };
        self.rows.clear();
        self.routes.clear(mixer.transforms.new_stamp());
        for (role, own) in program.roles.with_ids() {
            let Output { axes, cells } = evaluator.output(role);
            let has_tracks = own.cells != Cells::NONE;
            let may_be_carried = evaluator.space() == OutputSpace::World && own.parent.is_some();
            if has_tracks && !axes.is_empty() {
                require(role, cast, sink);
            }
            let entity = if has_tracks || may_be_carried { cast.find(program, role, sink) } else { None };
            bind_transform(&mut self.roles[role], entity, axes, evaluator.has_eased(role) && !has_jumped, mixer, sink);
            if let Some(slot) = self.roles[role].driven_slot() {
                let row = Row { entity: mixer.entity(slot), cells, owner: role.index() as u32 };
                self.routes.add(&row, slot);
                self.rows.push(row);
            }
        }
        for (id, property) in program.properties.with_ids() {
            let axes = if evaluator.property(id).is_some() { Axes::ALL } else { Axes::EMPTY };
            if !axes.is_empty() {
                require(property.role, cast, sink);
            }
            bind_property(&mut self.properties[id], program, id, axes, cast, mixer, sink);
        }
        if let Some(batches) = &mut self.property_batches {
            batches.refresh(&self.properties, mixer);
        }
        cast.mark_bound();
        self.knows_kept = false;
        self.is_outdated = false;
        self.has_partial_channels = evaluator.has_partial_channels();
        self.has_jumps = true;
    }

    /// Claims what the pose drives of the roles that `entity_of` names, in bindings that hold nothing.
    pub(super) fn bind_only(
        &mut self,
        evaluator: &Evaluator,
        entity_of: impl Fn(RoleId) -> Option<EntityId>,
        binder: &mut Binder<'_>,
    ) {
        let Binder { mixer, sink, .. } = binder;
        for (role, binding) in self.roles.with_ids_mut() {
            bind_transform(binding, entity_of(role), evaluator.output(role).axes, false, mixer, *sink);
        }
        for (id, own) in
            self.sequence.program().properties.with_ids().filter(|(id, _)| evaluator.property(*id).is_some())
        {
            if let Some(slot) =
                entity_of(own.role).and_then(|entity| mixer.acquire_property(entity, &own.path, &own.shape, *sink))
            {
                self.properties[id].hold(slot);
                self.properties[id].drive(Axes::ALL, false, mixer, *sink);
            }
        }
    }

    /// Lets go of every slot. `has_blended` says that a blend-out has already brought everything to its base.
    pub(super) fn let_go(&mut self, kept_values: KeptValues, has_blended: bool, mixer: &mut Mixer) {
        for binding in self.roles.iter_mut().chain(self.properties.iter_mut()) {
            binding.let_go(kept_values, has_blended, mixer);
        }
        self.rows.clear();
        self.is_outdated = true;
        self.has_partial_channels = false;
    }

    /// Lets go without writing, wherever `is_lost` says so of a role and the entity that it is bound to.
    pub(super) fn abandon_where(&mut self, mixer: &mut Mixer, mut is_lost: impl FnMut(RoleId, EntityId) -> bool) {
        let property_roles = self.sequence.program().properties.iter().map(|property| property.role);
        for (role, binding) in self.roles.with_ids_mut().chain(property_roles.zip(self.properties.iter_mut())) {
            if binding.slot().is_some_and(|slot| is_lost(role, mixer.entity(slot))) {
                binding.abandon(mixer);
            }
        }
    }

    /// Reads every base again, for a game that rewrites those values in each frame.
    pub(super) fn reread_bases(&self, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        let transforms: &[SlotBinding] = if self.wrote_directly { &[] } else { &self.roles };

        for binding in transforms.iter().chain(self.properties.iter()) {
            if let Some(slot) = binding.driven_slot() {
                mixer.reread_base(slot, binding.axes.whole(), sink);
            }
        }
    }

    /// Lets the game move the axes that the tracks leave alone.
    pub(super) fn follow_game(&self, setup: Setup<'_>, cast: &Cast, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        const AT_ONCE: usize = 128;
        let mut partial = self.roles.with_ids().filter(|(_, binding)| !binding.axes.gaps().is_empty());
        let mut slots = SmallVec::<[_; AT_ONCE]>::new();
        let mut entities = SmallVec::<[_; AT_ONCE]>::new();
        let mut found = SmallVec::<[_; AT_ONCE]>::new();
        loop {
            for (role, binding, slot) in
                partial.by_ref().filter_map(|(role, binding)| Some((role, binding, binding.slot()?))).take(AT_ONCE)
            {
                let gaps = binding.axes.gaps();
                // Under a turned origin, any of the sink's axes may belong to a gap.
                slots.push((slot, if setup.turns(role, cast) { gaps.whole() } else { gaps }));
                entities.push(mixer.entity(slot));
            }
            if entities.is_empty() {
                return;
            }
            found.resize(entities.len(), PartialTransform::NONE);
            sink.read_transforms(&entities, &mut found);
            for (&(slot, axes), found) in slots.iter().zip(&found) {
                mixer.follow_game(slot, axes, found);
            }
            slots.clear();
            entities.clear();
            found.clear();
        }
    }

    /// Whether the next pose can be sent as the last was, if nothing changes.
    #[inline]
    pub(super) fn is_steady(&self) -> bool {
        let shares_properties = self.sharing.is_some_and(|(_, sharing)| sharing.properties);
        self.wrote_directly && !self.is_outdated && !self.has_jumps && !shares_properties
    }

    /// Takes over the evaluator's jump flags, or flags every role, until the entities can be told.
    pub(super) fn save_jumps(&mut self, evaluator: &Evaluator, all: bool) {
        if all || evaluator.has_jumps() {
            self.has_jumps = true;
            for (role, binding) in self.roles.with_ids_mut() {
                binding.jump |= all || evaluator.has_jumped(role);
            }
        }
    }

    /// Hands the jumps to the evaluator, whose flags go with the pose. It must have evaluated already: an entity that is
    /// new to its role jumps, but a camera that rides the role does not.
    #[inline]
    pub(super) fn pass_jumps(&mut self, evaluator: &mut Evaluator) {
        if !self.has_jumps {
            return;
        }
        self.has_jumps = false;
        for (role, binding) in self.roles.with_ids_mut().filter(|(_, binding)| binding.jump) {
            binding.jump = false;
            evaluator.flag_jump(role);
        }
    }

    #[inline]
    pub(super) fn sharing(&mut self, table: &SlotTable) -> Sharing {
        if table.has_no_shared_slots() {
            self.sharing = None;
            return Sharing::default();
        }
        let version = table.sharing_version;
        if let Some((_, known)) = self.sharing.filter(|(known, _)| *known == version) {
            return known;
        }
        let is_shared =
            |bindings: &[SlotBinding]| bindings.iter().filter_map(SlotBinding::slot).any(|slot| table.is_shared(slot));
        let sharing = Sharing { transforms: is_shared(&self.roles), properties: is_shared(&self.properties) };
        self.sharing = Some((version, sharing));
        sharing
    }

    /// Stops sending what the sink reported as gone or missing, in the mixer's batches or in the layer's own.
    pub(super) fn act_on_reports(&mut self, evaluator: &mut Evaluator, cast: &mut Cast, mixer: &mut Mixer) {
        let program = self.sequence.program();
        for (role, binding) in self.roles.with_ids_mut() {
            let report = evaluator.take_report(role).or_else(|| mixer.report(binding.slot()?));
            act_on_report(binding, report, program, role, None, cast, mixer);
        }
        for (id, binding) in self.properties.with_ids_mut() {
            let own_report = self.property_batches.as_mut().and_then(|batches| batches.take_report(id));
            let report = own_report.or_else(|| mixer.report(binding.slot()?));
            act_on_report(binding, report, program, program.properties[id].role, Some(id), cast, mixer);
        }
        self.abandon_where(mixer, |role, _| cast.is_gone(role));
    }

    /// The bases under what it drives, except for roles that have another entity now, as `is_recast` tells.
    pub(super) fn saved_bases(
        &self,
        evaluator: Option<&Evaluator>,
        mixer: &Mixer,
        rereads: bool,
        is_recast: impl Fn(&str, EntityId) -> bool,
    ) -> SavedBases {
        let program = self.sequence.program();
        let driven = |binding: &SlotBinding, role: RoleId| {
            let id = binding.driven_slot()?;
            let slot = &mixer.table.slots[id];
            let name = &program.roles[role].name;
            (!is_recast(name, slot.key.entity)).then(|| (name.clone(), id, slot))
        };
        let mut saved = SavedBases::default();
        for (role, binding) in self.roles.with_ids() {
            if let Some((role, id, slot)) = driven(binding, role) {
                let written =
                    if rereads { mixer.transforms.last_written(id, slot.key.entity) } else { PartialTransform::NONE };
                let channels = binding.axes.whole();
                saved.transforms.push(SavedTransform {
                    role,
                    channels,
                    base: channels.filter(slot.transform_base()),
                    written,
                });
            }
        }
        let sender = evaluator.filter(|evaluator| self.were_properties_sent_by(evaluator));
        for ((own, property), binding) in program.properties.with_ids().zip(self.properties.iter()) {
            if let Some((role, id, slot)) = driven(binding, property.role) {
                let written = sender.map_or(mixer.properties.last_written(id), |sender| sender.property(own));
                let written = written.filter(|_| rereads).cloned();
                let path = property.path.clone();
                saved.properties.push(SavedProperty { role, path, base: slot.property_base().cloned(), written });
            }
        }
        saved
    }

    /// Whether only that evaluator's pose knows the values that the sink was last given.
    pub(super) fn were_properties_sent_by(&self, evaluator: &Evaluator) -> bool {
        let was_sent = self.property_batches.as_ref().is_some_and(|batches| batches.state == Sending::Sent);
        was_sent && evaluator.sequence().is(&self.sequence)
    }

    /// Claims what a snapshot had claimed, with the bases that it saved. What an edit has removed from the sequence
    /// since is given back at once.
    pub(super) fn adopt(&mut self, load: &PendingLoad, cast: &mut Cast, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        let program = self.sequence.program();
        let saved = &load.bases;
        // A role that an edit has made a spawned one is no longer played by the entity that the base belongs to.
        let is_taken_over = |name: &str| load.former_entities.contains_key(name);
        let find = |name: &str, cast: &mut Cast, sink: &mut dyn EntitySink| match load.former_entities.get(name) {
            Some(former) => *former,
            None => cast.find_named(program, name, sink),
        };
        for SavedTransform { role, channels, base, written } in &saved.transforms {
            let mut removed = SlotBinding::default();
            let own = program.role(role).filter(|_| !is_taken_over(role));
            let binding = own.map_or(&mut removed, |role| &mut self.roles[role]);
            bind_transform(binding, find(role, cast, sink), *channels, false, mixer, sink);
            if let Some(slot) = binding.slot() {
                mixer.table.slots[slot].set_transform_base(*channels, *base);
                mixer.transforms.recall_written(slot, mixer.table.slots[slot].key.entity, *written);
            }
            removed.let_go(KeptValues::None, false, mixer);
        }

        let properties = program.properties.with_ids();
        let by_name: BTreeMap<_, _> =
            properties.map(|(id, own)| ((&program.roles[own.role].name, &own.path), id)).collect();
        for SavedProperty { role, path, base, written } in &saved.properties {
            let mut removed = SlotBinding::default();
            let slot = if let Some(&id) = by_name.get(&(role, path)).filter(|_| !is_taken_over(role)) {
                bind_property(&mut self.properties[id], program, id, Axes::ALL, cast, mixer, sink);
                self.properties[id].slot()
            } else if let Some(base) = base
                && let Some(entity) = find(role, cast, sink)
                && let Some(slot) = mixer.acquire_property(entity, path, base, sink)
            {
                removed.hold(slot);
                removed.drive(Axes::ALL, false, mixer, sink);
                Some(slot)
            } else {
                None
            };
            if let Some(slot) = slot {
                mixer.table.slots[slot].base = Base::Property(base.clone());
                if let Some(written) = written {
                    mixer.properties.recall_written(slot, &mixer.table.slots[slot], written);
                }
            }
            removed.let_go(KeptValues::None, false, mixer);
        }
    }
}

fn bind_transform(
    binding: &mut SlotBinding,
    entity: Option<EntityId>,
    axes: Axes,
    is_blended: bool,
    mixer: &mut Mixer,
    sink: &mut dyn EntitySink,
) {
    let newcomer = binding.retarget(entity, mixer);
    if let Some(entity) = newcomer {
        binding.hold(mixer.acquire_transform(entity));
    }
    binding.drive(axes, is_blended && newcomer.is_none(), mixer, sink);
}

fn bind_property(
    binding: &mut SlotBinding,
    program: &Program,
    id: RolePropertyId,
    axes: Axes,
    cast: &mut Cast,
    mixer: &mut Mixer,
    sink: &mut dyn EntitySink,
) {
    let property = &program.properties[id];
    if let Some(entity) = binding.retarget(cast.find(program, property.role, sink), mixer) {
        match mixer.acquire_property(entity, &property.path, &property.shape, sink) {
            Some(slot) => binding.hold(slot),
            None => {
                binding.refuse(entity);
                cast.notices.push(missing(program, property.role, Some(id), MissingCause::UnknownProperty));
            }
        }
    }
    binding.drive(axes, false, mixer, sink);
}

fn act_on_report(
    binding: &mut SlotBinding,
    report: Option<Report>,
    program: &Program,
    role: RoleId,
    property: Option<RolePropertyId>,
    cast: &mut Cast,
    mixer: &mut Mixer,
) {
    let (Some(report), Some(slot)) = (report, binding.slot()) else { return };
    match report {
        Report::Gone => cast.report_gone(program, role),
        Report::Missing => {
            let entity = mixer.entity(slot);
            binding.abandon(mixer);
            binding.refuse(entity);
            cast.notices.push(missing(program, role, property, MissingCause::Entity));
            cast.changed = true;
        }
    }
}

fn missing(program: &Program, role: RoleId, property: Option<RolePropertyId>, cause: MissingCause) -> NoticeKind {
    let property = property.map(|id| program.properties[id].path.clone());
    NoticeKind::Missing { role: program.roles[role].name.clone(), property, cause }
}

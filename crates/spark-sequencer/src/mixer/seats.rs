//! A layer's holds on the mixer's slots, kept in step with what its pose drives.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::routes::Routes;
use super::transforms;
use super::{Found, FoundProperty, FoundTransform, Mixer, Release};
use crate::binding::Cast;
use crate::eval::Frame;
use crate::ids::EntityId;
use crate::pose::{Axes, NONE, Row};
use crate::sequence::Program;
use crate::sink::{EntitySink, Flags, NoticeKind};

#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    /// [`NONE`] if it holds no slot.
    pub(super) slot: u32,
    /// What it drives. For a property, all or nothing.
    pub(super) axes: Axes,
    /// The entity that could not take the value.
    refused_by: Option<EntityId>,
    /// After a parting: the channels whose base is what was showing.
    pub(super) kept: Axes,
    pub(super) jump: bool,
}

const VACANT: Seat = Seat { slot: NONE, axes: Axes::EMPTY, refused_by: None, kept: Axes::EMPTY, jump: false };
const GIVE_BACK: Release = Release::Write { jump: true };

#[derive(Debug)]
pub(super) struct Seats {
    /// For each role, and for each property.
    pub(super) roles: Vec<Seat>,
    pub(super) properties: Vec<Seat>,
    /// The roles that are written, as a batch over the layer's own pose.
    pub(super) rows: Vec<Row>,
    pub(super) routes: Routes,
}

impl Seats {
    pub(super) fn new(program: &Program) -> Self {
        let (roles, properties) = (program.roles.len(), program.properties.len());
        Self {
            roles: vec![VACANT; roles],
            properties: vec![VACANT; properties],
            rows: Vec::with_capacity(roles),
            routes: Routes::new(roles),
        }
    }

    /// Claims what the pose now drives, and gives back the rest. A slot is held for whatever may be driven later, so
    /// that a child which starts or loops allocates nothing.
    pub(super) fn sync(
        &mut self,
        program: &Program,
        frame: &Frame,
        cast: &mut Cast,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) {
        self.rows.clear();
        self.routes.clear(mixer.transforms.new_stamp());
        for (slot, role) in program.roles.iter().zip(0..) {
            let ((axes, cells), has_tracks) = (frame.output(program, role as usize), slot.cells != [NONE; 3]);
            let entity = if has_tracks && !axes.is_empty() {
                cast.require(program, role, sink)
            } else if has_tracks || (frame.is_world_space() && slot.parent.is_some()) {
                cast.find(program, role, sink)
            } else {
                None
            };
            if let Some(entity) = self.seat_role(role, entity, axes, mixer, sink).filter(|_| !axes.is_empty()) {
                let (row, slot) = (Row { entity, cells, owner: role }, self.roles[role as usize].slot);
                self.routes.add(&row, slot, transforms::cells(slot));
                self.rows.push(row);
            }
        }
        for (index, property) in program.properties.iter().enumerate() {
            let driven = frame.drives_property(index);
            let entity = if driven {
                cast.require(program, property.role, sink)
            } else {
                cast.find(program, property.role, sink)
            };
            self.seat_property(program, index, entity, driven, cast, mixer, sink);
        }
        cast.changed = false;
    }

    /// Gives the entity, if the role is seated.
    fn seat_role(
        &mut self,
        role: u32,
        entity: Option<EntityId>,
        axes: Axes,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) -> Option<EntityId> {
        let (seat, transforms) = (&mut self.roles[role as usize], &mut mixer.transforms);
        let entity = entity.filter(|entity| seat.refused_by != Some(*entity));
        if seat.slot != NONE && entity != Some(transforms.entity(seat.slot)) {
            transforms.release(seat.slot, seat.axes.whole(), GIVE_BACK);
            transforms.let_go(seat.slot);
            *seat = VACANT;
        }
        if seat.slot == NONE {
            seat.slot = transforms.hold(entity?);
        }
        let (before, after) = (seat.axes.whole(), axes.whole());
        transforms.release(seat.slot, before & !after, GIVE_BACK);
        if !(after & !before).is_empty() {
            transforms.claim(seat.slot, after & !before, sink);
            seat.jump = true;
        }
        seat.axes = axes;
        entity
    }

    #[expect(clippy::too_many_arguments, reason = "they are the separate parts of one update")]
    fn seat_property(
        &mut self,
        program: &Program,
        index: usize,
        entity: Option<EntityId>,
        driven: bool,
        cast: &mut Cast,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) {
        let (seat, property) = (&mut self.properties[index], &program.properties[index]);
        let entity = entity.filter(|entity| seat.refused_by != Some(*entity));
        if seat.slot != NONE && entity != Some(mixer.properties.entity(seat.slot)) {
            vacate_property(seat, GIVE_BACK, mixer);
        }
        let Some(entity) = entity else { return };
        if seat.slot == NONE {
            let Some(slot) = mixer.properties.hold(entity, &property.path, &property.shape, sink) else {
                seat.refused_by = Some(entity);
                return cast.reports.push(missing(program, property.role, Some(index)));
            };
            seat.slot = slot;
        }
        match (seat.axes.is_empty(), driven) {
            (true, true) => mixer.properties.claim(seat.slot, sink),
            (false, false) => mixer.properties.release(seat.slot, GIVE_BACK),
            _ => {}
        }
        seat.axes = if driven { Axes::ALL } else { Axes::EMPTY };
    }

    /// Lets go of everything. `unseen` says that the sinks have yet to be given the kept values, and `blended` that a
    /// blend has already brought everything to its base.
    pub(super) fn leave(&mut self, unseen: bool, blended: bool, mixer: &mut Mixer) {
        for seat in self.roles.iter_mut().filter(|seat| seat.slot != NONE) {
            let (transforms, channels) = (&mut mixer.transforms, seat.axes.whole());
            let (kept, given_back) = (channels & seat.kept, channels & !seat.kept);
            transforms.release(seat.slot, given_back, Release::Write { jump: !blended });
            transforms.release(
                seat.slot,
                kept,
                if unseen { Release::Write { jump: seat.jump } } else { Release::Quietly },
            );
            if !blended && transforms.is_driven(seat.slot, kept) {
                transforms.flag_jump(seat.slot);
            }
            transforms.let_go(seat.slot);
        }
        for seat in self.properties.iter_mut().filter(|seat| seat.slot != NONE) {
            vacate_property(seat, if unseen || seat.kept.is_empty() { GIVE_BACK } else { Release::Quietly }, mixer);
        }
        self.roles.fill(VACANT);
        self.properties.fill(VACANT);
        self.rows.clear();
        self.routes.clear(mixer.transforms.new_stamp());
    }

    /// For a layer that plays on after a parting, so that what shows is no longer what was kept.
    pub(super) fn forget_kept(&mut self) {
        self.roles.iter_mut().chain(&mut self.properties).for_each(|seat| seat.kept = Axes::EMPTY);
    }

    /// Lets go without writing, wherever `is_lost` says so of a role and its entity.
    pub(super) fn abandon(
        &mut self,
        program: &Program,
        mixer: &mut Mixer,
        mut is_lost: impl FnMut(u32, EntityId) -> bool,
    ) {
        for (seat, role) in self.roles.iter_mut().zip(0..) {
            if seat.slot != NONE && is_lost(role, mixer.transforms.entity(seat.slot)) {
                abandon_role(seat, mixer);
            }
        }
        for (seat, property) in self.properties.iter_mut().zip(&program.properties) {
            if seat.slot != NONE && is_lost(property.role, mixer.properties.entity(seat.slot)) {
                abandon_property(seat, mixer);
            }
        }
    }

    /// Acts on what the sink reported, whether in the mixer's batches or in the layer's own.
    pub(super) fn absorb(&mut self, program: &Program, frame: &mut Frame, cast: &mut Cast, mixer: &mut Mixer) {
        let mut refused = |seat: &Seat, flags: Flags, role: u32, property: Option<usize>| {
            if flags.gone {
                cast.report_gone(program, role);
            } else if flags.missing && seat.slot != NONE {
                cast.reports.push(missing(program, role, property));
                cast.changed = true;
            }
            flags.missing && !flags.gone
        };
        for (seat, role) in self.roles.iter_mut().zip(0..).filter(|(seat, _)| seat.slot != NONE) {
            let (own, shared) = (core::mem::take(&mut frame.flags[role as usize]), mixer.transforms.flags(seat.slot));
            if refused(seat, if own.gone || own.missing { own } else { shared }, role, None) {
                let entity = mixer.transforms.entity(seat.slot);
                abandon_role(seat, mixer);
                seat.refused_by = Some(entity);
            }
        }
        for (index, seat) in self.properties.iter_mut().enumerate().filter(|(_, seat)| seat.slot != NONE) {
            if refused(seat, mixer.properties.flags(seat.slot), program.properties[index].role, Some(index)) {
                let entity = mixer.properties.entity(seat.slot);
                abandon_property(seat, mixer);
                seat.refused_by = Some(entity);
            }
        }
        self.abandon(program, mixer, |role, _| cast.is_gone(role));
    }

    pub(super) fn found(&self, program: &Program, mixer: &Mixer) -> Found {
        let name = |role: u32| program.roles[role as usize].name.clone();
        let transforms = self.roles.iter().zip(0..).filter(|(seat, _)| !seat.axes.is_empty());
        let properties = self.properties.iter().zip(&program.properties).filter(|(seat, _)| !seat.axes.is_empty());
        Found {
            transforms: transforms
                .map(|(seat, role)| FoundTransform {
                    role: name(role),
                    channels: seat.axes.channels(),
                    base: seat.axes.filter(mixer.transforms.base(seat.slot)),
                })
                .collect(),
            properties: properties
                .map(|(seat, property)| FoundProperty {
                    role: name(property.role),
                    path: property.path.clone(),
                    base: mixer.properties.base(seat.slot).cloned(),
                })
                .collect(),
            fade: None,
        }
    }

    /// Claims what a snapshot had claimed, and makes what it found there the bases.
    pub(super) fn adopt(
        &mut self,
        found: &Found,
        program: &Program,
        cast: &mut Cast,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) {
        for FoundTransform { role: name, channels, base } in &found.transforms {
            let (Some(role), channels) = (program.role(name), Axes::from_channels(*channels)) else { continue };
            if self.seat_role(role, cast.find(program, role, sink), channels, mixer, sink).is_some() {
                mixer.transforms.set_base(self.roles[role as usize].slot, channels, *base);
            }
        }
        let bases: BTreeMap<_, _> =
            found.properties.iter().map(|found| ((&found.role, &found.path), &found.base)).collect();
        for (index, property) in program.properties.iter().enumerate() {
            let Some(base) = bases.get(&(&program.roles[property.role as usize].name, &property.path)) else {
                continue;
            };
            self.seat_property(program, index, cast.find(program, property.role, sink), true, cast, mixer, sink);
            if self.properties[index].slot != NONE {
                mixer.properties.base_mut(self.properties[index].slot).clone_from(base);
            }
        }
    }
}

fn vacate_property(seat: &mut Seat, how: Release, mixer: &mut Mixer) {
    if !seat.axes.is_empty() {
        mixer.properties.release(seat.slot, how);
    }
    mixer.properties.let_go(seat.slot);
    *seat = VACANT;
}

fn abandon_property(seat: &mut Seat, mixer: &mut Mixer) {
    let slot = seat.slot;
    vacate_property(seat, Release::Quietly, mixer);
    mixer.properties.forget(slot);
}

fn abandon_role(seat: &mut Seat, mixer: &mut Mixer) {
    mixer.transforms.release(seat.slot, seat.axes.whole(), Release::Quietly);
    mixer.transforms.forget(seat.slot);
    mixer.transforms.let_go(seat.slot);
    *seat = VACANT;
}

fn missing(program: &Program, role: u32, property: Option<usize>) -> NoticeKind {
    let property = property.map(|index| program.properties[index].path.clone());
    NoticeKind::Missing { role: program.roles[role as usize].name.clone(), property }
}

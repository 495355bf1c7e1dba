//! Which tracks drive what, given where the instances are. It is worked out again only when an instance or a layer
//! starts or ends, or a track is turned on or off.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::clocks::{Clocks, Phase};
use super::copies::Copies;
use crate::index::{DriverId, InstanceId, PropertyDriverId, RoleId, RolePropertyId, ShortTable, Table, TrackId};
use crate::pose::Axes;
use crate::sequence::{Drive, Program, TrackSet};

#[derive(Debug)]
pub(super) struct Liveness {
    /// Counts the times that it was worked out.
    pub(super) version: u64,
    pub(super) tracks: ShortTable<TrackId, bool, 16>,
    pub(super) driven: ShortTable<RoleId, Axes, 16>,
    /// The roles that a track began to drive when it was last worked out.
    pub(super) has_new_driver: ShortTable<RoleId, bool, 16>,
    /// The drivers that need more than their curves sampled. One that later drivers hide is left out.
    pub(super) copies: Option<Box<Copies>>,
    /// The in-place drivers of ended instances, whose curves are no longer sampled in every update.
    pub(super) ended_in_place: Vec<DriverId>,
    /// The roles that have a channel with only some axes driven.
    pub(super) partly_driven: Vec<RoleId>,
    /// The look-at that has the last word on each role's rotation. Empty if there is no rig.
    look_ats: Table<RoleId, Option<DriverId>>,
    /// The driver that has the last word on each property.
    pub(super) properties: ShortTable<RolePropertyId, Option<PropertyDriverId>, 2>,
    /// The fade that has the last word: an instance, and a place among its draft's fades.
    pub(super) fade: Option<(InstanceId, usize)>,
}

impl Liveness {
    pub(super) fn new(program: &Program) -> Self {
        let in_place = program.drivers.iter().filter(|driver| driver.in_place).count();
        let others = program.drivers.len() - in_place;
        let can_end = program.instances.len() > 1 || program.has_restoring_tracks;
        Self {
            version: 0,
            tracks: Table::filled(false, program.tracks.len()),
            driven: Table::filled(Axes::EMPTY, program.roles.len()),
            has_new_driver: Table::filled(false, program.roles.len()),
            copies: Copies::new(program).map(Box::new),
            ended_in_place: Vec::with_capacity(if can_end { in_place } else { 0 }),
            partly_driven: Vec::with_capacity(others),
            look_ats: Table::filled(None, if program.rig.is_empty() { 0 } else { program.roles.len() }),
            properties: Table::filled(None, program.properties.len()),
            fade: None,
        }
    }

    pub(super) fn look_at(&self, role: RoleId) -> Option<DriverId> {
        if self.look_ats.is_empty() { None } else { self.look_ats[role] }
    }

    /// Says what is driven of a layered role.
    pub(super) fn set_driven(&mut self, role: RoleId, axes: Axes, look_at: Option<DriverId>) {
        self.driven[role] = axes;
        if !axes.gaps().is_empty() {
            self.partly_driven.push(role);
        }
        if look_at.is_some() {
            self.look_ats[role] = look_at;
        }
    }

    /// Calls `switched` with each track that starts or stops driving a role. For layered roles, the
    /// [`Stacks`](super::stacks::Stacks) then say what is driven.
    pub(super) fn refresh(
        &mut self,
        program: &Program,
        clocks: &Clocks,
        enabled: &TrackSet,
        mut switched: impl FnMut(RoleId, TrackId),
    ) {
        let is_live = |track: TrackId| {
            let own = &program.tracks[track];
            let clock = clocks.of(own.instance);
            let is_in_time = match clock.phase {
                Phase::Absent => false,
                Phase::Running => true,
                Phase::Ended => !own.restores,
            };
            let is_within_layer = own.layer.as_ref().is_none_or(|layer| {
                clock.time >= layer.envelope.start && (clock.time < layer.envelope.end || !own.restores)
            });
            is_in_time && is_within_layer && enabled.contains(track)
        };
        self.has_new_driver.fill(false);
        for driver in program.drivers.iter() {
            if is_live(driver.track) != self.tracks[driver.track] {
                switched(driver.role, driver.track);
                self.has_new_driver[driver.role] |= is_live(driver.track);
            }
        }
        for driver in program.property_drivers.iter() {
            let role = program.properties[driver.property].role;
            self.has_new_driver[role] |= is_live(driver.track) && !self.tracks[driver.track];
        }
        for (track, live) in self.tracks.with_ids_mut() {
            *live = is_live(track);
        }
        self.version += 1;
        self.find_transform_drivers(program, clocks);
        self.find_property_drivers(program);
        self.find_fade(program);
    }

    fn find_transform_drivers(&mut self, program: &Program, clocks: &Clocks) {
        self.driven.fill(Axes::EMPTY);
        self.look_ats.fill(None);
        if let Some(copies) = &mut self.copies {
            copies.clear();
        }
        self.ended_in_place.clear();
        // From the last, so that `driven` says what the later drivers hide.
        for (id, driver) in program.drivers.with_ids().rev() {
            let shown_axes = driver.drive.axes() & !self.driven[driver.role];
            if !self.tracks[driver.track] || shown_axes.is_empty() || program.roles[driver.role].is_layered {
                continue;
            }
            self.driven[driver.role] |= shown_axes;
            if matches!(driver.drive, Drive::LookAt(_)) {
                self.look_ats[driver.role] = Some(id);
            } else if let Some(copies) = self.copies.as_mut().filter(|_| !driver.in_place) {
                copies.add_driver(program, id, shown_axes);
            } else if clocks.of(driver.instance).phase == Phase::Ended {
                self.ended_in_place.push(id);
            }
        }
        if let Some(copies) = &mut self.copies {
            copies.put_in_order();
        }
        self.partly_driven.clear();
        self.partly_driven.extend(self.driven.ids().filter(|&role| !self.driven[role].gaps().is_empty()));
    }

    fn find_property_drivers(&mut self, program: &Program) {
        self.properties.fill(None);
        for (id, driver) in program.property_drivers.with_ids() {
            if self.tracks[driver.track] {
                self.properties[driver.property] = Some(id);
            }
        }
        let Some(copies) = &mut self.copies else { return };
        for (property, driver) in self.properties.with_ids() {
            if let Some(driver) = *driver {
                copies.add_property(program, property, driver);
            }
        }
    }

    fn find_fade(&mut self, program: &Program) {
        let mut last_track = None;
        self.fade = None;
        for (instance, own) in program.instances.with_ids() {
            for (index, fade) in own.draft.fades.iter().enumerate() {
                let track = own.tracks[fade.track];
                if self.tracks[track] && Some(track) > last_track {
                    last_track = Some(track);
                    self.fade = Some((instance, index));
                }
            }
        }
    }
}

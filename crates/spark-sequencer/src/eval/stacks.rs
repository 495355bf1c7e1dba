//! Which drivers show, for each role and property that is layered.
//!
//! A **stack** lists them in track order, from the last one that hides all that lies under it. If there is none such,
//! the stack *rests* on the lower players or the base. Stacks are worked out again whenever liveness is.

use alloc::vec::Vec;
use core::ops::Range;

use spark_curves::Time;

use super::clocks::Clocks;
use super::groups;
use super::liveness::Liveness;
use crate::draft::{AfterAttach, AttachOffset};
use crate::index::{AttachId, DriverId, PropertyDriverId, RoleId, RolePropertyId, Table, TrackId};
use crate::pose::Axes;
use crate::sequence::{Drive, Program};

#[derive(Debug)]
pub(super) struct Stacks {
    /// The layered roles that are driven now.
    pub(super) driven_roles: Vec<RoleId>,
    pub(super) roles: Table<RoleId, RoleStack>,
    drivers: Vec<DriverId>,
    pub(super) properties: Vec<PropertyStack>,
    property_drivers: Vec<PropertyDriverId>,
    /// The drivers of layered properties, by property and then in track order.
    by_property: Vec<PropertyDriverId>,
    pub(super) grips: Table<AttachId, Option<Grip>>,
    track_fades: Table<TrackId, Fade>,
    grip_fades: Table<AttachId, Fade>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RoleStack {
    drivers: Range<usize>,
    /// The driven axes that no driver hides.
    pub(super) resting: Axes,
    pub(super) is_attached: bool,
    pub(super) follows: bool,
}

#[derive(Clone, Debug)]
pub(super) struct PropertyStack {
    pub(super) property: RolePropertyId,
    drivers: Range<usize>,
    pub(super) rests: bool,
}

/// What an attachment that has begun is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grip {
    Holding,
    /// It has let go, and the role stays there.
    Staying,
}

/// Whether something had no weight when the stacks were last worked out, and the time before. If either, it may begin or
/// cease to drive without a jump.
#[derive(Clone, Copy, Debug, Default)]
struct Fade {
    is_faded: bool,
    switches_smoothly: bool,
}

/// How much of a live track shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cover {
    /// It has blended out.
    Nothing,
    Some,
    All,
}

impl Fade {
    fn note(&mut self, is_faded: bool, has_wrapped: bool) {
        self.switches_smoothly = (self.is_faded || is_faded) && !has_wrapped;
        self.is_faded = is_faded;
    }
}

impl Stacks {
    pub(super) fn new(program: &Program) -> Self {
        let property_of = |driver: &PropertyDriverId| program.property_drivers[*driver].property;
        let is_layered = |driver: &PropertyDriverId| program.properties[property_of(driver)].is_layered;
        let mut by_property: Vec<_> = program.property_drivers.ids().filter(is_layered).collect();
        by_property.sort_by_key(property_of);
        let spans = program.attachments.spans.len();
        Self {
            driven_roles: Vec::with_capacity(program.roles.len()),
            roles: Table::filled(RoleStack::default(), program.roles.len()),
            drivers: Vec::with_capacity(program.drivers.len()),
            properties: Vec::with_capacity(program.properties.len()),
            property_drivers: Vec::with_capacity(by_property.len()),
            by_property,
            grips: Table::filled(None, spans),
            track_fades: Table::filled(Fade::default(), program.tracks.len()),
            grip_fades: Table::filled(Fade::default(), spans),
        }
    }

    pub(super) fn drivers_of(&self, role: RoleId) -> &[DriverId] {
        &self.drivers[self.roles[role].drivers.clone()]
    }

    pub(super) fn drivers_in(&self, stack: &PropertyStack) -> &[PropertyDriverId] {
        &self.property_drivers[stack.drivers.clone()]
    }

    /// Call it before liveness is worked out again.
    pub(super) fn note_fades(&mut self, program: &Program, clocks: &Clocks) {
        for (track, fade) in self.track_fades.with_ids_mut() {
            fade.note(is_faded(program, clocks, track), clocks.has_wrapped(program, program.tracks[track].instance));
        }
    }

    pub(super) fn switches_smoothly(&self, track: TrackId) -> bool {
        self.track_fades[track].switches_smoothly
    }

    /// Call it after liveness is worked out again, which it completes for layered roles. Calls `switched` with each
    /// role whose attachment begins or ceases to count, and with whether that is smooth.
    pub(super) fn refresh(
        &mut self,
        program: &Program,
        clocks: &Clocks,
        live: &mut Liveness,
        switched: impl FnMut(RoleId, bool),
    ) {
        self.find_grips(program, clocks, live, switched);
        self.driven_roles.clear();
        self.drivers.clear();
        for role in program.roles.ids().filter(|&role| program.roles[role].is_layered) {
            self.stack_role(program, clocks, live, role);
        }
        self.stack_properties(program, clocks, live);
    }

    fn find_grips(
        &mut self,
        program: &Program,
        clocks: &Clocks,
        live: &mut Liveness,
        mut switched: impl FnMut(RoleId, bool),
    ) {
        for (id, span) in program.attachments.spans.with_ids() {
            let clock = clocks.of(span.instance);
            let grip = match span.then {
                _ if !live.tracks[span.track] || clock.time < span.start => None,
                _ if clock.time < span.end => Some(Grip::Holding),
                AfterAttach::Stay => Some(Grip::Staying),
                AfterAttach::Return => None,
            };
            let eases_in = span.offset == AttachOffset::Keep || span.blend_in > Time::ZERO;
            let is_ahead = clock.is_present() && clock.time < span.start;
            let is_faded = (is_ahead && eases_in) || self.track_fades[span.track].is_faded;
            self.grip_fades[id].note(is_faded, clocks.has_wrapped(program, span.instance));
            if grip.is_some() != self.grips[id].is_some() {
                switched(span.role, self.grip_fades[id].switches_smoothly);
                live.has_new_driver[span.role] |= grip.is_some();
            }
            self.grips[id] = grip;
        }
    }

    fn stack_role(&mut self, program: &Program, clocks: &Clocks, live: &mut Liveness, role: RoleId) {
        let first = self.drivers.len();
        let mut driven = Axes::EMPTY;
        let mut hidden = Axes::EMPTY;
        let mut look_at = None;
        let mut follows = false;
        for &id in program.drivers_of(role).iter().rev() {
            let driver = &program.drivers[id];
            let axes = driver.drive.axes();
            if !live.tracks[driver.track] || (axes & !hidden).is_empty() {
                continue;
            }
            driven |= axes;
            let is_look_at = matches!(driver.drive, Drive::LookAt(_));
            match cover(program, clocks, driver.track) {
                Cover::Nothing => continue,
                // A point on the role is placed by the rotation that lies under its look-at.
                Cover::All if is_look_at && program.roles[role].has_points => {}
                Cover::Some => {}
                Cover::All => hidden |= axes,
            }
            self.drivers.push(id);
            follows |= matches!(driver.drive, Drive::Follow(_));
            if is_look_at {
                look_at.get_or_insert(id);
            }
        }
        self.drivers[first..].reverse();
        let is_attached = program.attachments.of(role).any(|span| self.grips[span].is_some());
        if is_attached {
            driven |= Axes::POSITION | Axes::ROTATION;
        }
        self.roles[role] =
            RoleStack { drivers: first..self.drivers.len(), resting: driven & !hidden, is_attached, follows };
        live.set_driven(role, driven, look_at);
        if !driven.is_empty() {
            self.driven_roles.push(role);
        }
    }

    fn stack_properties(&mut self, program: &Program, clocks: &Clocks, live: &Liveness) {
        self.properties.clear();
        self.property_drivers.clear();
        let driver = |id: &PropertyDriverId| &program.property_drivers[*id];
        for all in self.by_property.chunk_by(|a, b| driver(a).property == driver(b).property) {
            let cover_of = |id: &PropertyDriverId| cover(program, clocks, driver(id).track);
            let is_live = |id: &PropertyDriverId| live.tracks[driver(id).track];
            let opaque = all.iter().rposition(|id| is_live(id) && cover_of(id) == Cover::All);
            let Some(lowest) = opaque.or_else(|| all.iter().position(is_live)) else { continue };
            let first = self.property_drivers.len();
            // The lowest stays even if it has blended out, since it stands in for a base that cannot be read.
            self.property_drivers.push(all[lowest]);
            let above = all[lowest + 1..].iter().filter(|id| is_live(id) && cover_of(id) != Cover::Nothing);
            self.property_drivers.extend(above);
            let drivers = first..self.property_drivers.len();
            self.properties.push(PropertyStack {
                property: driver(&all[lowest]).property,
                drivers,
                rests: opaque.is_none(),
            });
        }
    }
}

/// Whether a track is yet to blend in or has blended out, by its own layer or with its child.
fn is_faded(program: &Program, clocks: &Clocks, track: TrackId) -> bool {
    let own = &program.tracks[track];
    let clock = clocks.of(own.instance);
    (clock.is_present() && own.layer.as_ref().is_some_and(|layer| layer.envelope.is_faded_at(clock.time)))
        || groups::envelopes(program, clocks, own.instance).any(|(envelope, time)| envelope.is_faded_at(time))
}

fn cover(program: &Program, clocks: &Clocks, track: TrackId) -> Cover {
    let own = &program.tracks[track];
    let is_opaque = own.layer.as_ref().is_none_or(|layer| layer.is_opaque_at(clocks.of(own.instance).time));
    if is_faded(program, clocks, track) {
        Cover::Nothing
    } else if is_opaque && groups::envelopes(program, clocks, own.instance).all(|(own, time)| own.is_full_at(time)) {
        Cover::All
    } else {
        Cover::Some
    }
}

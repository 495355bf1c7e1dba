//! What is known about roles only once every instance is there: who is spawned when, which attachment wins, and who
//! has layers.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::Checker;
use crate::draft::Spawn;
use crate::error::PathStep::Field;
use crate::index::{InstanceId, RoleId, Table, TrackId};
use crate::sequence::{
    Actor, AttachSpan, Drive, Driver, Extreme, Interval, IntervalTree, Program, RigStep, RolePoint, SpawnRange, Target,
};

/// A seek may have to evaluate the pose once for each.
const MAX_ATTACHMENTS: usize = 4096;
/// So may a skip.
const MAX_SPAWNS: usize = 10_000;

/// A role that one instance spawns.
pub(super) struct PlannedSpawn {
    pub(super) role: RoleId,
    pub(super) instance: InstanceId,
    pub(super) spawn: Arc<Spawn>,
}

pub(super) fn order_attachments(program: &mut Program, mut spans: Vec<AttachSpan>, checker: &mut Checker) {
    let has_end =
        |track: TrackId| program.tracks[track].layer.as_ref().is_some_and(|layer| layer.envelope.end < Time::MAX);
    let is_held_look_at = |driver: &&Driver| matches!(driver.drive, Drive::LookAt(_)) && has_end(driver.track);
    let held_look_ats = program.drivers.iter().filter(is_held_look_at).count();
    let rule = format_args!(
        "a sequence holds at most {MAX_ATTACHMENTS} attachments and look-ats with an `end`, counting every use of a child"
    );
    checker.require(spans.len() + held_look_ats <= MAX_ATTACHMENTS, &[Field("tracks")], rule);
    program.attachments.edges = 2 * spans.len() + held_look_ats;
    spans.sort_by_cached_key(|span| (span.role, first_start(program, span.instance, span.start), span.start));
    program.attachments.spans = spans.into_iter().collect();
}

/// The root's time for an instance's `local`, in its first play. A child that runs backwards counts from its own
/// start, so that its spans keep their order among themselves.
fn first_start(program: &Program, instance: InstanceId, local: Time) -> Time {
    let Some(link) = &program.instances[instance].parent else { return local };
    let play = link.time.play(0);
    let tick = match play.tick_of(local.max(link.time.offset)) {
        _ if play.play.is_backwards() => play.play.start(),
        Some(tick) => tick,
        None => play.play.end(),
    };
    first_start(program, link.instance, tick)
}

/// Marks the roles and properties whose drivers have to be blended, and cannot simply overwrite each other.
pub(super) fn find_layered(program: &mut Program) {
    find_carriers_of_points(program);
    let is_blended = |track: TrackId| {
        let own = &program.tracks[track];
        own.layer.is_some() || !program.instances[own.instance].blended.is_empty()
    };
    for driver in program.drivers.iter() {
        let role = &mut program.roles[driver.role];
        let hides_points = role.has_points && matches!(driver.drive, Drive::LookAt(_));
        role.is_layered |= is_blended(driver.track) || hides_points || matches!(driver.drive, Drive::Follow(_));
    }
    for span in program.attachments.spans.iter() {
        program.roles[span.role].is_layered = true;
    }
    for driver in program.property_drivers.iter().filter(|driver| is_blended(driver.track)) {
        program.properties[driver.property].is_layered = true;
    }
    program.has_layers = program.roles.iter().any(|role| role.is_layered)
        || program.properties.iter().any(|property| property.is_layered);
}

fn find_carriers_of_points(program: &mut Program) {
    let mut mark = |instance: InstanceId, point: RolePoint| {
        program.roles[program.instances[instance].roles[point.role]].has_points |= point.offset != [0.0; 3];
    };
    for driver in program.drivers.iter() {
        if let Drive::LookAt(Target::Role { point, .. }) = driver.drive {
            mark(driver.instance, point);
        }
    }
    for (instance, own) in program.instances.with_ids() {
        for camera in own.draft.cameras.iter() {
            if let Some(Target::Role { point, .. }) = camera.look_at {
                mark(instance, point);
            }
        }
    }
}

/// The roles must have been ordered.
pub(super) fn index_spawns(program: &mut Program, mut planned: Vec<PlannedSpawn>, checker: &mut Checker) {
    let rule = format_args!("a sequence spawns at most {MAX_SPAWNS} roles, counting every use of a child");
    if planned.is_empty() || !checker.require(planned.len() <= MAX_SPAWNS, &[Field("roles")], rule) {
        return;
    }
    let mut places: Table<RoleId, usize> = Table::filled(0, program.roles.len());
    for (place, role) in RigStep::placed(&program.all_steps).enumerate() {
        places[role] = place;
    }
    // The last actor that exists has the role, so one that is kept comes after those that are not.
    planned.sort_by_key(|planned| (places[planned.role], planned.spawn.keep));

    let mut actors = BTreeMap::new();
    let mut ranges = Vec::new();
    for PlannedSpawn { role, instance, spawn } in &planned {
        program.roles[*role].is_spawned = true;
        let actor = *actors
            .entry((*role, &spawn.prefab, &spawn.params, spawn.keep))
            .or_insert_with(|| program.spawns.actors.push(Actor { role: *role, spawn: spawn.clone() }));
        let holder = program.instances[*instance].parent.as_ref().map(|link| link.gate());
        let end = spawn.end.unwrap_or(Time::MAX);
        let range = SpawnRange { actor, instance: *instance, holder, start: spawn.start, end };
        ranges.extend(if spawn.keep { from_first_appearance(program, range) } else { Some(range) });
    }
    let intervals = ranges.into_iter().map(|range| {
        let is_roots = range.instance == InstanceId::ROOT;
        let ticks = if is_roots { range.start..=range.end } else { program.outermost_clip(range.instance) };
        Interval { first: *ticks.start(), last: *ticks.end(), item: range }
    });
    program.spawns.ranges = IntervalTree::new(intervals);
}

/// A kept role outlasts its child, as a kept value does.
fn from_first_appearance(program: &Program, range: SpawnRange) -> Option<SpawnRange> {
    let start = program.touch(range, Time::ZERO..=Time::MAX, Extreme::First)?;
    Some(SpawnRange { instance: InstanceId::ROOT, start, ..range })
}

/// Marks the roles that nothing but events and spans refer to.
pub(super) fn find_only_cued(program: &mut Program) {
    let moved = program.drivers.iter().map(|driver| driver.role);
    let changed = program.properties.iter().map(|property| property.role);
    let animated = program.instances.iter().flat_map(|own| own.draft.clips.iter().map(|list| own.roles[list.role]));
    for role in moved.chain(changed).chain(animated).chain(RigStep::placed(&program.rig)) {
        program.roles[role].is_only_cued = false;
    }
    for role in program.roles.iter_mut() {
        role.is_only_cued &= !role.declared;
    }
}

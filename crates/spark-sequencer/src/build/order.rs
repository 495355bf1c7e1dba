//! Fixes the order in which roles are placed: each after its parent and whatever it may look at.

use alloc::vec;
use alloc::vec::Vec;

use super::checker::{Checker, item};
use crate::draft::Draft;
use crate::error::PathStep::{self, Field};
use crate::index::{RoleId, Table, TrackId};
use crate::sequence::{Drive, Program, Target};

const MAX_ROLE_DEPTH: u32 = 256;

/// A role that must be placed before another.
#[derive(Clone, Copy)]
struct Dependency {
    role: RoleId,
    /// The track that looks at it; `None` if it is the parent.
    track: Option<TrackId>,
}

type Dependencies = Table<RoleId, Vec<Dependency>>;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

pub(super) fn order_roles(program: &mut Program, draft: &Draft, checker: &mut Checker) {
    let dependencies = dependencies(program);
    program.role_order = sort(program, &dependencies, draft, checker);
    check_depth(program, draft, checker);

    let mut in_rig = needed_in_world(program);
    for &role in program.role_order.iter().rev() {
        if in_rig[role] {
            for dependency in &dependencies[role] {
                in_rig[dependency.role] = true;
            }
        }
    }
    program.rig = program.role_order.iter().copied().filter(|&role| in_rig[role]).collect();
}

fn dependencies(program: &Program) -> Dependencies {
    let mut all = Dependencies::filled(Vec::new(), program.roles.len());
    for (role, own) in program.roles.with_ids() {
        all[role].extend(own.parent.map(|parent| Dependency { role: parent, track: None }));
    }
    for driver in program.drivers.iter() {
        if let Drive::LookAt(Target::Role(target)) = driver.drive {
            let role = program.instances[driver.instance].roles[target];
            all[driver.role].push(Dependency { role, track: Some(driver.track) });
        }
    }
    all
}

/// The roles that look at something, and those that a camera or a sound refers to.
fn needed_in_world(program: &Program) -> Table<RoleId, bool> {
    let mut needed = Table::filled(false, program.roles.len());
    for driver in program.drivers.iter() {
        needed[driver.role] |= matches!(driver.drive, Drive::LookAt(_));
    }
    for instance in program.instances.iter() {
        let cameras = instance.draft.cameras.iter();
        let seen = cameras.flat_map(|camera| [camera.attach, camera.look_at.and_then(Target::role)]).flatten();
        for role in seen.chain(instance.draft.cues.followed_roles.iter().copied()) {
            needed[instance.roles[role]] = true;
        }
    }
    needed
}

fn check_depth(program: &Program, draft: &Draft, checker: &mut Checker) {
    let mut depths: Table<RoleId, u32> = Table::filled(0, program.roles.len());
    for &role in &program.role_order {
        let own = &program.roles[role];
        depths[role] = own.parent.map_or(0, |parent| depths[parent] + 1);
        if depths[role] == MAX_ROLE_DEPTH + 1 {
            checker.report(&parent_field(draft, &own.name), format_args!("roles nest at most {MAX_ROLE_DEPTH} deep"));
        }
    }
}

/// A depth-first search with its own stack, since chains of look-ats have no limit.
fn sort(program: &Program, dependencies: &Dependencies, draft: &Draft, checker: &mut Checker) -> Vec<RoleId> {
    let mut order = Vec::new();
    let mut visits: Table<RoleId, Visit> = Table::filled(Visit::New, dependencies.len());
    let mut stack = Vec::new();
    for first in dependencies.ids() {
        if visits[first] == Visit::New {
            visits[first] = Visit::Open;
            stack.push((first, dependencies[first].iter()));
        }
        while let Some((role, rest)) = stack.last_mut() {
            let role = *role;
            let Some(&dependency) = rest.next() else {
                visits[role] = Visit::Done;
                order.push(role);
                stack.pop();
                continue;
            };
            match visits[dependency.role] {
                Visit::New => {
                    visits[dependency.role] = Visit::Open;
                    stack.push((dependency.role, dependencies[dependency.role].iter()));
                }
                Visit::Open => report_cycle(program, role, dependency, draft, checker),
                Visit::Done => {}
            }
        }
    }
    order
}

fn report_cycle(program: &Program, role: RoleId, dependency: Dependency, draft: &Draft, checker: &mut Checker) {
    let name = &program.roles[role].name;
    let other = &program.roles[dependency.role].name;
    let (place, verb) = match dependency.track {
        Some(track) => (item("tracks", root_track(program, track), "lookAt").into(), "looks at"),
        None => (parent_field(draft, name), "has the parent"),
    };
    checker.report(&place, format_args!("there is a cycle: {name:?} {verb} {other:?}, which depends on {name:?}"));
}

fn parent_field(draft: &Draft, name: &str) -> Vec<PathStep> {
    let listed = draft.roles.iter().position(|role| role.name == name);
    listed.map_or(vec![Field("tracks")], |index| item("roles", index, "parent").into())
}

/// The index among the root's own tracks of `track`, or of the one that it lies beneath.
pub(super) fn root_track(program: &Program, track: TrackId) -> usize {
    program.root().tracks.partition_point(|own| *own <= track) - 1
}

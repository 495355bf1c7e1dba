//! Fixes the order in which roles are placed: each after its parent and whatever it may look at.

use alloc::vec;
use alloc::vec::Vec;

use super::checker::{Checker, item};
use crate::draft::Draft;
use crate::error::PathStep::{self, Field};
use crate::sequence::{Drive, Program, Target};

const MAX_ROLE_DEPTH: u32 = 256;

#[derive(Clone, Copy)]
struct Need {
    role: u32,
    /// The track that looks at it; `None` if it is the parent.
    track: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

pub(super) fn order_roles(program: &mut Program, draft: &Draft, checker: &mut Checker) {
    let mut needs: Vec<Vec<_>> = program
        .roles
        .iter()
        .map(|role| role.parent.map(|role| Need { role, track: None }).into_iter().collect())
        .collect();
    let mut in_rig = vec![false; program.roles.len()];
    for driver in &program.drivers {
        if let Drive::Aim(target) = driver.drive {
            in_rig[driver.role as usize] = true;
            if let Target::Role(role) = target {
                let role = program.instances[driver.instance as usize].roles[role as usize];
                needs[driver.role as usize].push(Need { role, track: Some(driver.track) });
            }
        }
    }
    for instance in &program.instances {
        let seen = instance.part.cameras.iter().flat_map(|camera| {
            [camera.attach, if let Some(Target::Role(role)) = camera.look_at { Some(role) } else { None }]
        });
        for role in seen.flatten().chain(instance.part.cues.sounding_roles.iter().copied()) {
            in_rig[instance.roles[role as usize] as usize] = true;
        }
    }

    let order = sort(program, &needs, draft, checker);
    let mut depths = vec![0; order.len()];
    for &role in &order {
        let slot = &program.roles[role as usize];
        depths[role as usize] = slot.parent.map_or(0, |parent| depths[parent as usize] + 1);
        if depths[role as usize] == MAX_ROLE_DEPTH + 1 {
            checker.report(&parent_field(draft, &slot.name), format_args!("roles nest at most {MAX_ROLE_DEPTH} deep"));
        }
    }
    for &role in order.iter().rev() {
        if in_rig[role as usize] {
            needs[role as usize].iter().for_each(|need| in_rig[need.role as usize] = true);
        }
    }
    program.rig = order.iter().copied().filter(|&role| in_rig[role as usize]).collect();
    program.role_order = order;
}

/// A depth-first search with its own stack, since chains of look-ats have no limit.
fn sort(program: &Program, needs: &[Vec<Need>], draft: &Draft, checker: &mut Checker) -> Vec<u32> {
    let (mut order, mut visits, mut stack) = (Vec::new(), vec![Visit::New; needs.len()], Vec::new());
    for first in 0..needs.len() {
        if visits[first] == Visit::New {
            visits[first] = Visit::Open;
            stack.push((first, needs[first].iter()));
        }
        while let Some((role, rest)) = stack.last_mut() {
            let role = *role;
            let Some(need) = rest.next() else {
                visits[role] = Visit::Done;
                order.push(role as u32);
                stack.pop();
                continue;
            };
            let other = need.role as usize;
            match visits[other] {
                Visit::New => {
                    visits[other] = Visit::Open;
                    stack.push((other, needs[other].iter()));
                }
                Visit::Open => {
                    let (name, other) = (&program.roles[role].name, &program.roles[other].name);
                    let (place, verb) = match need.track {
                        Some(track) => (item("tracks", root_track(program, track), "lookAt").into(), "looks at"),
                        None => (parent_field(draft, name), "has the parent"),
                    };
                    checker.report(
                        &place,
                        format_args!("there is a cycle: {name:?} {verb} {other:?}, which depends on {name:?}"),
                    );
                }
                Visit::Done => {}
            }
        }
    }
    order
}

fn parent_field(draft: &Draft, name: &str) -> Vec<PathStep> {
    let listed = draft.roles.iter().position(|role| role.name == name);
    listed.map_or(vec![Field("tracks")], |index| item("roles", index, "parent").into())
}

/// The index among the root's own tracks of `track`, or of the one that it lies beneath.
pub(super) fn root_track(program: &Program, track: u32) -> usize {
    program.instances[0].tracks.partition_point(|own| *own <= track) - 1
}

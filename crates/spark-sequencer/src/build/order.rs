//! Fixes the order in which the rig's steps are taken.
//!
//! A role is first *placed*, which needs its parent and whatever it follows. If it looks at something or is attached, it
//! is then *turned*. A look-at needs its target only to have been placed, so two roles may look at each other.

use alloc::vec;
use alloc::vec::Vec;

use super::checker::{Checker, item};
use crate::draft::Draft;
use crate::error::PathStep::{self, Field};
use crate::index::{Id, RoleId, Table, TrackId};
use crate::sequence::{Drive, Program, RigPhase, RigStep, ShakeAt, Target, TrailSource};

const MAX_ROLE_DEPTH: u32 = 256;
/// Each keeps up to four seconds of samples.
const MAX_DAMPED_SOURCES: usize = 1024;

/// A step that must be taken before another.
#[derive(Clone, Copy)]
struct Dependency {
    step: RigStep,
    link: Link,
}

#[derive(Clone, Copy)]
enum Link {
    /// A role is placed before it is turned.
    Own,
    Parent,
    LookAt(TrackId),
    Attach(TrackId),
    Follow(TrackId),
}

/// Something for each step.
struct ByStep<T>(Vec<T>);

struct Graph {
    dependencies: ByStep<Vec<Dependency>>,
    /// The step after which a role is wholly in its place.
    last_steps: Table<RoleId, RigStep>,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

impl<T: Clone> ByStep<T> {
    fn filled(item: T, program: &Program) -> Self {
        Self(vec![item; 2 * program.roles.len()])
    }
}

impl<T> core::ops::Index<RigStep> for ByStep<T> {
    type Output = T;

    fn index(&self, step: RigStep) -> &T {
        &self.0[2 * step.role.index() + step.phase as usize]
    }
}

impl<T> core::ops::IndexMut<RigStep> for ByStep<T> {
    fn index_mut(&mut self, step: RigStep) -> &mut T {
        &mut self.0[2 * step.role.index() + step.phase as usize]
    }
}

fn place(role: RoleId) -> RigStep {
    RigStep { role, phase: RigPhase::Place }
}

fn turn(role: RoleId) -> RigStep {
    RigStep { role, phase: RigPhase::Turn }
}

pub(super) fn order_roles(program: &mut Program, draft: &Draft, checker: &mut Checker) {
    if are_independent(program) {
        program.all_steps = program.roles.ids().map(place).collect();
        return;
    }
    let graph = Graph::new(program);
    program.all_steps = graph.sort(program, draft, checker);
    check_depth(program, draft, checker);
    graph.check_follows(program, checker);

    let needed = rigged(program).chain(watched(program)).map(|role| graph.last_steps[role]);
    program.rig = graph.leading_to(program, needed);
    graph.mark_lookers(program);
    program.trails = damped_sources(program).collect();
    let rule = format_args!(
        "a sequence follows at most {MAX_DAMPED_SOURCES} roles with damping, counting every use of a child"
    );
    checker.require(program.trails.len() <= MAX_DAMPED_SOURCES, &[Field("tracks")], rule);
    program.trail_rig = graph.leading_to(
        program,
        program.trails.iter().map(|trail| followed_step(program, &graph.last_steps, trail.role, trail.offset)),
    );

    if program.attachments.edges > 0 {
        let mut places = ByStep::filled(0, program);
        for (place, &step) in program.rig.iter().enumerate() {
            places[step] = place;
        }
        let places_of = |step: &RigStep| graph.dependencies[*step].iter().map(|own| places[own.step]).collect();
        program.attachments.dependencies = program.rig.iter().map(places_of).collect();
    }
}

/// Whether no role's place is needed for anything else, as in most tweens and crowds.
fn are_independent(program: &Program) -> bool {
    program.roles.iter().all(|role| role.parent.is_none()) && rigged(program).chain(watched(program)).next().is_none()
}

/// The step after which a role's position is known.
fn position_step(program: &Program, role: RoleId) -> RigStep {
    if program.attachments.of(role).next().is_some() { turn(role) } else { place(role) }
}

/// The step after which a point in a role's space is known.
fn followed_step(program: &Program, last_steps: &Table<RoleId, RigStep>, role: RoleId, offset: [f32; 3]) -> RigStep {
    if offset == [0.0; 3] { position_step(program, role) } else { last_steps[role] }
}

impl Graph {
    fn new(program: &Program) -> Self {
        let mut last_steps: Table<_, _> = program.roles.ids().map(|role| position_step(program, role)).collect();
        for driver in program.drivers.iter().filter(|driver| matches!(driver.drive, Drive::LookAt(_))) {
            last_steps[driver.role] = turn(driver.role);
        }
        let mut all = ByStep::filled(Vec::new(), program);
        for (role, own) in program.roles.with_ids() {
            all[place(role)]
                .extend(own.parent.map(|parent| Dependency { step: last_steps[parent], link: Link::Parent }));
            if last_steps[role] == turn(role) {
                all[turn(role)].push(Dependency { step: place(role), link: Link::Own });
            }
        }
        for driver in program.drivers.iter() {
            let roles = &program.instances[driver.instance].roles;
            match &driver.drive {
                Drive::LookAt(Target::Role { point, .. }) => {
                    let target = roles[point.role];
                    // To look at itself is still a mistake.
                    let step = if target == driver.role { turn(target) } else { position_step(program, target) };
                    all[turn(driver.role)].push(Dependency { step, link: Link::LookAt(driver.track) });
                }
                Drive::Follow(follow) => {
                    let steps = follow.sources.iter().map(|source| {
                        followed_step(program, &last_steps, roles[source.point.role], source.point.offset)
                    });
                    all[place(driver.role)]
                        .extend(steps.map(|step| Dependency { step, link: Link::Follow(driver.track) }));
                }
                _ => {}
            }
        }
        for span in program.attachments.spans.iter() {
            all[turn(span.role)].push(Dependency { step: last_steps[span.carrier], link: Link::Attach(span.track) });
        }
        Self { dependencies: all, last_steps }
    }

    /// A depth-first search with its own stack, since chains of attachments have no limit.
    fn sort(&self, program: &Program, draft: &Draft, checker: &mut Checker) -> Vec<RigStep> {
        let mut order = Vec::new();
        let mut visits = ByStep::filled(Visit::New, program);
        let mut stack = Vec::new();
        for &first in self.last_steps.iter() {
            if visits[first] == Visit::New {
                visits[first] = Visit::Open;
                stack.push((first, self.dependencies[first].iter()));
            }
            while let Some((step, rest)) = stack.last_mut() {
                let step = *step;
                let Some(&dependency) = rest.next() else {
                    visits[step] = Visit::Done;
                    order.push(step);
                    stack.pop();
                    continue;
                };
                match visits[dependency.step] {
                    Visit::New => {
                        visits[dependency.step] = Visit::Open;
                        stack.push((dependency.step, self.dependencies[dependency.step].iter()));
                    }
                    Visit::Open => report_cycle(program, step.role, dependency, draft, checker),
                    Visit::Done => {}
                }
            }
        }
        order
    }

    fn mark_lookers(&self, program: &mut Program) {
        let mut is_needed: Table<RoleId, bool> = Table::filled(false, program.roles.len());
        let others =
            program.rig.iter().flat_map(|step| &self.dependencies[*step]).filter(|own| !matches!(own.link, Link::Own));
        for role in others.map(|dependency| dependency.step.role).chain(watched(program)) {
            is_needed[role] = true;
        }
        for (role, own) in program.roles.with_ids_mut() {
            own.only_looks =
                self.last_steps[role] == turn(role) && own.parent.is_none() && !own.is_layered && !is_needed[role];
        }
    }

    /// `goals` and all that they depend on, in order.
    fn leading_to(&self, program: &Program, goals: impl Iterator<Item = RigStep>) -> Vec<RigStep> {
        let mut is_needed = ByStep::filled(false, program);
        goals.for_each(|goal| is_needed[goal] = true);
        for &step in program.all_steps.iter().rev() {
            if is_needed[step] {
                self.dependencies[step].iter().for_each(|dependency| is_needed[dependency.step] = true);
            }
        }
        program.all_steps.iter().copied().filter(|&step| is_needed[step]).collect()
    }

    /// Sampling a source's past would otherwise have to sample the past of that past.
    fn check_follows(&self, program: &Program, checker: &mut Checker) {
        let mut followers: ByStep<Option<RoleId>> = ByStep::filled(None, program);
        for &step in &program.all_steps {
            for dependency in &self.dependencies[step] {
                let inherited = followers[dependency.step];
                if let (Link::Follow(track), Some(follower)) = (dependency.link, inherited) {
                    let source = &program.roles[dependency.step.role].name;
                    let follower = &program.roles[follower].name;
                    let cause = format_args!(
                        "{source:?} cannot be followed, since its place depends on the follower {follower:?}"
                    );
                    checker.report(&item("tracks", root_track(program, track), "of"), cause);
                }
                let own = matches!(dependency.link, Link::Follow(_)).then_some(step.role);
                followers[step] = followers[step].or(own).or(inherited);
            }
        }
    }
}

/// The roles that look, follow or are attached.
fn rigged(program: &Program) -> impl Iterator<Item = RoleId> {
    let drivers = program.drivers.iter().filter(|own| matches!(own.drive, Drive::LookAt(_) | Drive::Follow(_)));
    drivers.map(|own| own.role).chain(program.attachments.spans.iter().map(|span| span.role))
}

/// The roles that a camera, a shake or a sound refers to.
fn watched(program: &Program) -> impl Iterator<Item = RoleId> {
    program.instances.iter().flat_map(|instance| {
        let draft = &instance.draft;
        let seen = draft.cameras.iter().flat_map(|camera| camera.roles());
        let shaking = draft
            .shakes
            .iter()
            .filter_map(|shake| if let Some(ShakeAt::Role(role)) = shake.at { Some(role) } else { None });
        seen.chain(shaking).chain(draft.cues.followed_roles.iter().copied()).map(|role| instance.roles[role])
    })
}

fn damped_sources(program: &Program) -> impl Iterator<Item = TrailSource> {
    let follows = program.drivers.with_ids().filter_map(|(id, driver)| match &driver.drive {
        Drive::Follow(follow) if !follow.weights.is_empty() => Some((id, driver, follow)),
        _ => None,
    });
    follows.flat_map(move |(id, driver, follow)| {
        follow.sources.iter().map(move |source| TrailSource {
            driver: id,
            role: program.instances[driver.instance].roles[source.point.role],
            offset: source.point.offset,
            weights: follow.weights.len(),
        })
    })
}

fn check_depth(program: &Program, draft: &Draft, checker: &mut Checker) {
    let depths = program.role_depths();
    for role in RigStep::placed(&program.all_steps) {
        let own = &program.roles[role];
        if depths[role] == MAX_ROLE_DEPTH + 1 {
            checker.report(&parent_field(draft, &own.name), format_args!("roles nest at most {MAX_ROLE_DEPTH} deep"));
        }
    }
}

fn report_cycle(program: &Program, role: RoleId, dependency: Dependency, draft: &Draft, checker: &mut Checker) {
    let name = &program.roles[role].name;
    let other = &program.roles[dependency.step.role].name;
    let in_track = |track: TrackId, field| item("tracks", root_track(program, track), field).into();
    let (place, verb) = match dependency.link {
        Link::Attach(track) => (in_track(track, "spans"), "is attached to"),
        Link::LookAt(track) => (in_track(track, "lookAt"), "looks at"),
        Link::Follow(track) => (in_track(track, "of"), "follows"),
        Link::Parent => (parent_field(draft, name), "has the parent"),
        Link::Own => {
            let cause =
                format_args!("there is a cycle: the place of {name:?} depends on its own look-at or attachment");
            return checker.report(&parent_field(draft, name), cause);
        }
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

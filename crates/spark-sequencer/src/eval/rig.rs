//! Places roles in the sequence's space, and moves those that follow, look at something or are attached.

use glam::{DQuat, DVec3};

use super::aim::facing;
use super::anchors::Edge;
use super::attach::{Attached, offset_from_carrier};
use super::drive::Samples;
use super::heading::HeadingCache;
use super::layers::Sampled;
use super::local::LocalPose;
use super::memory::Memory;
use super::placement::{Placement, Placer};
use super::scene::{Joint, Scene};
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{DriverId, RoleId, Table};
use crate::pose::{Axes, Space, narrow, unit};
use crate::sequence::{CompiledFollow, Drive, Program, RigPhase, RigStep};
use crate::value::{PartialTransform, Transform, all_finite};

#[derive(Debug)]
pub(super) struct Rig {
    space: OutputSpace,
    /// Only those of the roles that are solved mean anything.
    pub(super) joints: Table<RoleId, Joint>,
    /// For each role that looks at something. Empty if none does.
    headings: Table<RoleId, HeadingCache>,
}

/// One evaluation in the course of being solved.
pub(super) struct Solving<'a> {
    pub(super) program: &'a Program,
    pub(super) pose: &'a mut LocalPose,
    pub(super) memory: &'a mut Memory,
    pub(super) staging: Staging<'a>,
    pub(super) game: &'a mut dyn Surroundings,
    /// Whether it is of another time than the player's, so that what it reads must not be remembered.
    pub(super) is_rehearsal: bool,
}

impl Rig {
    pub(super) fn new(program: &Program, space: OutputSpace) -> Self {
        let has_look_ats = program.drivers.iter().any(|driver| matches!(driver.drive, Drive::LookAt(_)));
        Self {
            space,
            joints: Table::filled(Joint::AT_REST, program.roles.len()),
            headings: Table::filled(HeadingCache::default(), if has_look_ats { program.roles.len() } else { 0 }),
        }
    }

    /// A sink that takes world transforms needs every role solved.
    fn steps<'p>(&self, program: &'p Program) -> &'p [RigStep] {
        match self.space {
            OutputSpace::Parent => &program.rig,
            OutputSpace::World => &program.all_steps,
        }
    }

    /// Works out which roles the sequence places, after a change in what it drives.
    pub(super) fn find_placed(&mut self, program: &Program, pose: &LocalPose) {
        for role in RigStep::placed(self.steps(program)) {
            let is_carried = program.roles[role].parent.is_some_and(|parent| self.joints[parent].is_placed);
            self.joints[role].is_placed = is_carried || !pose.live.driven[role].is_empty();
        }
    }

    pub(super) fn solve(&mut self, steps: &[RigStep], solving: &mut Solving<'_>) {
        for &RigStep { role, phase } in steps {
            match phase {
                RigPhase::Place => self.place(solving, role),
                RigPhase::Turn => {
                    self.look(solving, role, None);
                    self.attach(solving, role);
                }
            }
        }
    }

    /// Takes only the steps that come before an edge's own, and gives the pose for its anchor.
    pub(super) fn solve_for(&mut self, goal: Edge, solving: &mut Solving<'_>) -> Transform {
        let program = solving.program;
        let role = goal.role(program);
        let own_step = program.rig.iter().position(|step| *step == RigStep { role, phase: RigPhase::Turn });
        self.solve(&program.rig[..own_step.unwrap_or(0)], solving);
        self.look(solving, role, Some(goal));
        let pose = &*solving.pose;
        let scene = Scene { program, pose, joints: &self.joints };
        let attached = Attached { program, pose, role, goal: Some(goal) }.solve(scene, &solving.memory.anchors).pose;
        match goal {
            Edge::Start(span) => offset_from_carrier(scene, &program.attachments.spans[span], attached),
            Edge::End(_) => attached,
            Edge::LookEnd(driver) => {
                let samples = pose.samples(program, program.drivers[driver].instance);
                let facing = facing(scene, &mut self.headings[role], driver, samples).unwrap_or_default();
                Transform::IDENTITY.with_rotation(local_facing(scene.parent_space(role).as_ref(), facing))
            }
        }
    }

    #[inline]
    fn place(&mut self, solving: &mut Solving<'_>, role: RoleId) {
        let Solving { program, staging, is_rehearsal, .. } = *solving;
        let mut sighting = solving.memory.sightings[role];
        let mut placer = Placer { program, pose: solving.pose, space: self.space, staging, game: solving.game };
        let placement = placer.place(role, self.joints[role].is_placed, &mut sighting);
        if !is_rehearsal {
            solving.memory.sightings[role] = sighting;
        }
        self.set_joint(role, placement, self.joints[role].is_placed && solving.pose.jumps.has(role));
        self.joints[role].unturned = placement.local.rotation;
        if solving.pose.layers.as_ref().is_some_and(|layers| layers.stacks.roles[role].follows) {
            self.follow(solving, role);
        }
    }

    fn set_joint(&mut self, role: RoleId, placement: Placement, jumped: bool) {
        let Placement { local, parent, is_games } = placement;
        let outer = parent.role().map(|parent| &self.joints[parent]);
        let jumped = jumped || outer.is_some_and(|outer| outer.jumped);
        let is_games = is_games || outer.is_some_and(|outer| outer.is_games);
        let own = Space::new(local);
        let space = parent.space(&self.joints).map_or(own, |outer| outer.child(&own));
        let joint = &mut self.joints[role];
        *joint = Joint { jumped, is_games, local, parent, space, ..*joint };
    }

    /// Gives a role that has been placed another transform, of which the rig has changed `axes`.
    fn move_role(&mut self, solving: &mut Solving<'_>, role: RoleId, local: Transform, axes: Axes, has_jumped: bool) {
        if has_jumped {
            solving.pose.jumps.flag(role);
        }
        solving.pose.columns.write(solving.program.roles[role].cells.only(axes), local.into());
        let Joint { parent, is_games, .. } = self.joints[role];
        self.set_joint(role, Placement { local, parent, is_games }, solving.pose.jumps.has(role));
    }

    fn follow(&mut self, solving: &mut Solving<'_>, role: RoleId) {
        let Solving { program, staging, .. } = *solving;
        let is_remembered = !solving.is_rehearsal && solving.game.is_real();
        let pose = &*solving.pose;
        let Some(layers) = &pose.layers else { return };
        let scene = Scene { program, pose, joints: &self.joints };
        let now = pose.clocks.root().time;
        let last_index = program.last_follow_cell();
        let mut has_jumped = false;
        let mut mean_of = |id: DriverId, follow: &CompiledFollow| {
            let roles = &program.instances[program.drivers[id].instance].roles;
            let first_trail = program.trails.partition_point(|trail| trail.driver < id);
            let mut mean = DVec3::ZERO;
            for (index, source) in follow.sources.iter().enumerate() {
                let joint = &scene.joints[roles[source.point.role]];
                let mut point = scene.followed_point(roles[source.point.role], source.point.offset);
                if let Some(trail) =
                    solving.memory.trails.get_mut(first_trail + index).filter(|_| !follow.weights.is_empty())
                {
                    if is_remembered {
                        // A new evaluator flags every role, and a load must not lose its history to that.
                        let is_cut = joint.jumped && pose.live.version > 1;
                        trail.note(point, joint.is_games, is_cut, now, staging.live_clock(), last_index);
                    }
                    point += trail.lag(&follow.weights, now, point, last_index);
                }
                has_jumped |= joint.jumped;
                mean += point * source.share;
            }
            local_position(scene.parent_space(role).as_ref(), narrow(mean))
        };
        let sampled = Sampled { program, clocks: &pose.clocks, columns: &pose.columns };
        let followed = layers.transform(sampled, role, |id, _| match &program.drivers[id].drive {
            Drive::Follow(follow) => PartialTransform::new(mean_of(id, follow), None, None),
            _ => PartialTransform::NONE,
        });
        let local = Transform { position: followed.position, ..self.joints[role].local };
        self.move_role(solving, role, local, Axes::POSITION, has_jumped);
    }

    /// Only a layered role has more than one look-at that shows.
    fn look(&mut self, solving: &mut Solving<'_>, role: RoleId, goal: Option<Edge>) {
        let program = solving.program;
        let pose = &*solving.pose;
        let Some(top) = pose.live.look_at(role) else { return };
        let scene = Scene { program, pose, joints: &self.joints };
        let parent = scene.parent_space(role);
        let mut has_jumped = false;
        let mut last_facing = None;
        let mut look = |id: DriverId, samples: Samples<'_>| {
            let driver = &program.drivers[id];
            let Drive::LookAt(target) = driver.drive else { return None };
            if let Some(key) = (Attached { program, pose, role, goal }).anchor_of_look(id) {
                return solving.memory.anchors.get(key).map(|anchor| anchor.rotation);
            }
            has_jumped |= scene.target_jumped(driver.instance, target);
            let facing = facing(scene, &mut self.headings[role], id, samples)?;
            let rotation = local_facing(parent.as_ref(), facing);
            last_facing = Some((facing, rotation));
            Some(rotation)
        };
        let rotation = match pose.layers.as_ref().filter(|_| program.roles[role].is_layered) {
            Some(layers) => {
                let sampled = Sampled { program, clocks: &pose.clocks, columns: &pose.columns };
                Some(
                    layers
                        .transform(sampled, role, |id, samples| PartialTransform::new(None, look(id, samples), None))
                        .rotation,
                )
            }
            None => look(top, pose.samples(program, program.drivers[top].instance)),
        };
        let local = self.joints[role].local;
        self.move_role(
            solving,
            role,
            local.with_rotation(rotation.unwrap_or(local.rotation)),
            Axes::ROTATION,
            has_jumped,
        );

        // A rotation in the world drops a stretched parent's shear, and must still face the target.
        if let (Some(parent), Some((facing, _))) = (parent, last_facing.filter(|(_, own)| Some(*own) == rotation))
            && parent.stretched_view_rotation(facing).is_some()
        {
            let unsheared = Space::new(local.with_rotation(unit(parent.local_view_rotation(facing))));
            self.joints[role].space.rotation = parent.child(&unsheared).rotation;
        }
    }

    fn attach(&mut self, solving: &mut Solving<'_>, role: RoleId) {
        let program = solving.program;
        let pose = &*solving.pose;
        if !pose.layers.as_ref().is_some_and(|layers| layers.stacks.roles[role].is_attached) {
            return;
        }
        let scene = Scene { program, pose, joints: &self.joints };
        let carried = Attached { program, pose, role, goal: None }.solve(scene, &solving.memory.anchors);
        let joint = &self.joints[role];
        let parent = scene.parent_space(role);
        let local = Transform {
            position: local_position(parent.as_ref(), carried.pose.position).unwrap_or(joint.local.position),
            rotation: parent.map_or(carried.pose.rotation, |parent| parent.local_rotation(carried.pose.rotation)),
            scale: joint.local.scale,
        };
        let parent_jumped = joint.parent.role().is_some_and(|parent| self.joints[parent].jumped);
        self.move_role(solving, role, local, Axes::POSITION | Axes::ROTATION, carried.has_jumped || parent_jumped);
        let joint = &mut self.joints[role];
        joint.unturned = local.rotation;
        joint.is_games |= carried.is_games;
    }
}

/// `None` under a parent that is scaled to nothing, where every position is the same.
fn local_position(parent: Option<&Space>, position: [f32; 3]) -> Option<[f32; 3]> {
    Some(parent.map_or(position, |parent| parent.local_point(position))).filter(|point| all_finite(point))
}

fn local_facing(parent: Option<&Space>, facing: DQuat) -> [f32; 4] {
    let Some(parent) = parent else { return facing.as_quat().to_array() };
    unit(parent.stretched_view_rotation(facing).unwrap_or_else(|| parent.local_view_rotation(facing)))
}

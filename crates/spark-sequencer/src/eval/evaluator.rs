//! One sequence's pose at one time, and the working space to find it without allocating.

use alloc::boxed::Box;

use spark_curves::Time;

use super::clocks::Phase;
use super::extras::Extras;
use super::local::LocalPose;
use super::rig::Rig;
use super::scene::Scene;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{Id, RoleId, RolePropertyId};
use crate::pose::{Axes, Cells, ColumnSizes, Columns, Row, Space, narrow};
use crate::sequence::{Program, Sequence, TrackSet};
use crate::sink::{Report, Transforms};
use crate::value::{PartialTransform, Transform, Value};

/// An evaluation has two halves: [`locate`](Self::locate) says what is driven, and [`evaluate`](Self::evaluate) gives
/// the values. Between them a player finds its entities and reads their bases.
#[derive(Debug)]
pub(crate) struct Evaluator {
    sequence: Sequence,
    space: OutputSpace,
    pose: LocalPose,
    /// If some role's place in the world is needed.
    rig: Option<Box<Rig>>,
    /// If there are cameras, fades or clips.
    extras: Option<Box<Extras>>,
    /// Whether the cells of the root roles hold values that an origin has moved.
    has_origin_applied: bool,
}

/// What is written to a role, and from which cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    pub(crate) axes: Axes,
    pub(crate) cells: Cells,
}

impl Evaluator {
    pub(crate) fn new(sequence: &Sequence, space: OutputSpace) -> Self {
        let program = sequence.program();
        // In world space each role gets a second transform, after the program's cells.
        let world_transforms = if space == OutputSpace::World { program.roles.len() } else { 0 };
        let spare = ColumnSizes { numbers: 0, vectors: 2 * world_transforms, rotations: world_transforms };
        let needs_rig = space == OutputSpace::World || !program.rig.is_empty();
        Self {
            sequence: sequence.clone(),
            space,
            pose: LocalPose::new(program, spare),
            rig: needs_rig.then(|| Box::new(Rig::new(program, space))),
            extras: program.has_extras.then(|| Box::new(Extras::new(program))),
            has_origin_applied: false,
        }
    }

    #[inline]
    pub(crate) fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    #[inline]
    pub(crate) fn space(&self) -> OutputSpace {
        self.space
    }

    /// Works out what is driven at `time`, and says whether that may have changed. With [`Phase::Ended`] the tracks
    /// that restore are left out.
    #[inline]
    pub(crate) fn locate(&mut self, time: Time, phase: Phase, enabled: &TrackSet) -> bool {
        let program = self.sequence.program();
        let changed = self.pose.locate(program, time, phase, enabled);
        if changed && let Some(rig) = &mut self.rig {
            rig.find_placed(program, &self.pose);
        }
        changed
    }

    /// Works out the values at the time last located.
    #[inline]
    pub(crate) fn evaluate(&mut self, staging: Staging<'_>, game: &mut dyn Surroundings) {
        let program = self.sequence.program();
        self.pose.sample_curves(program);
        if self.has_origin_applied {
            self.pose.resample_ended(program);
        }
        if !self.pose.live.drivers.is_empty() {
            self.pose.run_drivers(program, staging, self.space, game);
        }
        self.pose.run_property_drivers(program);
        if let Some(rig) = &mut self.rig {
            rig.solve(program, &mut self.pose, staging, game);
        }
        if let Some(extras) = &mut self.extras {
            let no_joints = Default::default();
            let joints = self.rig.as_ref().map_or(&no_joints, |rig| &rig.joints);
            extras.evaluate(Scene { program, pose: &self.pose, joints }, staging);
        }
        self.has_origin_applied = staging.origin.is_some();
        if let Some(origin) = staging.origin {
            self.move_roots_to(origin);
        }
        if self.space == OutputSpace::World {
            self.write_world_transforms(staging.origin);
        }
    }

    fn move_roots_to(&mut self, origin: &Space) {
        for (own, driven) in self.sequence.program().roles.iter().zip(self.pose.live.driven.iter()) {
            if own.parent.is_none() && !driven.is_empty() {
                let cells = own.cells.only(*driven);
                self.pose.columns.write(cells, origin.outer_channels(self.pose.columns.read(cells)));
            }
        }
    }

    fn write_world_transforms(&mut self, origin: Option<&Space>) {
        let Some(rig) = &self.rig else { return };
        let program = self.sequence.program();
        for (role, joint) in rig.joints.with_ids() {
            if joint.is_placed && program.roles[role].parent.is_some() {
                let in_world = origin.map_or(joint.space, |origin| origin.child(&joint.space));
                self.pose.columns.write(world_cells(program, role), in_world.to_transform().into());
                if joint.jumped {
                    self.pose.jumps.flag(role);
                }
            }
        }
    }

    pub(crate) fn output(&self, role: RoleId) -> Output {
        let program = self.sequence.program();
        let own = &program.roles[role];
        match &self.rig {
            Some(rig) if self.space == OutputSpace::World && own.parent.is_some() => {
                let axes = if rig.joints[role].is_placed { Axes::ALL } else { Axes::EMPTY };
                Output { axes, cells: world_cells(program, role).only(axes) }
            }
            _ => {
                let axes = self.pose.live.driven[role];
                Output { axes, cells: own.cells.only(axes) }
            }
        }
    }

    /// What is written to a role.
    pub(crate) fn transform(&self, role: RoleId) -> PartialTransform {
        self.pose.columns.read(self.output(role).cells)
    }

    /// Whether a track began to drive a role when what is driven last changed.
    pub(crate) fn has_new_driver(&self, role: RoleId) -> bool {
        self.pose.live.has_new_driver[role]
    }

    #[inline]
    pub(crate) fn columns(&self) -> &Columns {
        &self.pose.columns
    }

    /// `None` if it is not driven.
    #[inline]
    pub(crate) fn property(&self, property: RolePropertyId) -> Option<&Value> {
        self.pose.live.properties[property].map(|_| &self.pose.values[property])
    }

    #[inline]
    pub(crate) fn extras(&self) -> Option<&Extras> {
        self.extras.as_deref()
    }

    /// Whether some channel has axes that come from the game.
    #[inline]
    pub(crate) fn has_partial_channels(&self) -> bool {
        !self.pose.live.partly_driven.is_empty()
    }

    /// Where a role that a sound follows is in the world.
    pub(crate) fn world_position(&self, role: RoleId, origin: Option<&Space>) -> [f32; 3] {
        let position = self.space_of(role).position;
        narrow(origin.map_or(position, |origin| origin.point(position)))
    }

    /// A role's whole transform in the sequence's space. Only for [`OutputSpace::World`].
    pub(crate) fn world_transform(&self, role: RoleId) -> Transform {
        self.space_of(role).to_transform()
    }

    fn space_of(&self, role: RoleId) -> &Space {
        self.rig.as_ref().map_or(&Space::IDENTITY, |rig| &rig.joints[role].space)
    }

    /// The pose as a batch for a sink. Each row's owner must be its role. `reported` is set if the sink reports anything.
    #[inline]
    pub(crate) fn batch<'a>(&'a mut self, rows: &'a [Row], all_jump: bool, reported: &'a mut bool) -> Transforms<'a> {
        Transforms::new(rows, &self.pose.columns, all_jump, &mut self.pose.jumps.flags, reported)
    }

    /// What the sink reported about a role of that batch.
    pub(crate) fn take_report(&mut self, role: RoleId) -> Option<Report> {
        self.pose.jumps.flags[role.index()].report.take()
    }

    /// Whether any role is flagged.
    #[inline]
    pub(crate) fn has_jumps(&self) -> bool {
        self.pose.jumps.any
    }

    pub(crate) fn has_jumped(&self, role: RoleId) -> bool {
        self.pose.jumps.has(role)
    }

    pub(crate) fn flag_jump(&mut self, role: RoleId) {
        self.pose.jumps.flag(role);
    }

    #[inline]
    pub(crate) fn clear_role_jumps(&mut self) {
        self.pose.jumps.clear();
    }

    #[inline]
    pub(crate) fn clear_camera_jump(&mut self) {
        if let Some(camera) = self.extras.as_mut().and_then(|extras| extras.camera.as_mut()) {
            camera.jump = false;
        }
    }
}

fn world_cells(program: &Program, role: RoleId) -> Cells {
    Cells::of_transform(program.column_sizes, role.index())
}

//! One sequence's pose at one time, and the working space to find it without allocating.

use alloc::boxed::Box;

use smallvec::SmallVec;
use spark_curves::__internal::is_tiny;
use spark_curves::{CurveSet, SetCursor, Time};

use super::clocks::Phase;
use super::extras::Extras;
use super::local::LocalPose;
use super::memory::{Epoch, SavedMemory};

use super::scene::Scene;
use super::skeleton::world_cells;
use super::solver::Solver;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::index::{Id, InstanceId, RoleId, RolePropertyId};
use crate::pose::{Axes, Cells, ColumnSizes, Columns, Origin, Row, Space, Turn, narrow};
use crate::sequence::{Sequence, TrackSet};
use crate::sink::{Report, Transforms};
use crate::value::{PartialTransform, Transform, Value};

/// An evaluation has two halves: [`locate`](Self::locate) says what is driven, and [`evaluate`](Self::evaluate) gives
/// the values. Between them a player finds its entities and reads their bases.
#[derive(Debug)]
pub(crate) struct Evaluator {
    sequence: Sequence,
    space: OutputSpace,
    pose: LocalPose,
    /// If some role's place in the world is needed, or cameras blend.
    solver: Option<Box<Solver>>,
    /// If there are cameras, fades or clips.
    extras: Option<Box<Extras>>,
    /// Whether the cells of the root roles hold values that an origin has moved.
    has_origin_applied: bool,
    /// The driven cells of the roles that an origin moves.
    roots: SmallVec<[Cells; 1]>,
    roots_found: RootsFound,
}

/// How an evaluator's roots were last found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RootsFound {
    /// They have to be found again.
    No,
    WithoutGame,
    InGame,
}

impl RootsFound {
    fn by_asking(game: &dyn Surroundings) -> Self {
        if game.is_real() { Self::InGame } else { Self::WithoutGame }
    }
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
        let spare =
            ColumnSizes { vectors: 2 * world_transforms, rotations: world_transforms, ..ColumnSizes::default() };
        let needs_solver = space == OutputSpace::World || !program.rig.is_empty() || program.has_camera_blends;
        Self {
            sequence: sequence.clone(),
            space,
            pose: LocalPose::new(program, spare),
            solver: needs_solver.then(|| Box::new(Solver::new(program, space))),
            extras: program.has_extras.then(|| Box::new(Extras::new(program))),
            has_origin_applied: false,
            roots: SmallVec::new(),
            roots_found: RootsFound::No,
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

    /// What it remembers of the game, and the epoch in which that holds.
    pub(crate) fn memory(&self) -> Option<(Epoch, SavedMemory)> {
        let memory = &self.solver.as_ref()?.backstage.memory;
        Some((memory.epoch(), memory.save()))
    }

    pub(crate) fn recall(&mut self, epoch: Epoch, saved: SavedMemory) {
        if let Some(solver) = &mut self.solver {
            solver.backstage.memory.recall(epoch, saved);
        }
    }

    /// Works out what is driven at `time`, and says whether that may have changed. With [`Phase::Ended`] the tracks
    /// that restore are left out.
    #[inline]
    pub(crate) fn locate(&mut self, time: Time, phase: Phase, enabled: &TrackSet) -> bool {
        let program = self.sequence.program();
        let changed = self.pose.locate(program, time, phase, enabled);
        if changed {
            self.roots_found = RootsFound::No;
            if let Some(solver) = &mut self.solver {
                solver.refresh(program, &self.pose);
            }
        }
        changed
    }

    /// Some role may have another entity, which may not take the origin as the last did.
    pub(crate) fn note_recast(&mut self) {
        self.roots_found = RootsFound::No;
    }

    /// Works out the values at the time last located.
    #[inline]
    pub(crate) fn evaluate(&mut self, staging: Staging<'_>, game: &mut dyn Surroundings) {
        let program = self.sequence.program();
        if self.has_origin_applied {
            self.pose.resample_ended(program);
        }
        self.pose.evaluate(program, staging, self.space, game);
        match self.solver.as_deref_mut() {
            Some(solver) => solver.solve(program, &mut self.pose, self.extras.as_deref_mut(), staging, game),
            None => {
                if let Some(extras) = &mut self.extras {
                    let scene = Scene { program, pose: &self.pose, joints: &Default::default() };
                    extras.evaluate(scene, staging, &mut |_| Turn::default());
                }
            }
        }
        self.has_origin_applied = staging.origin.is_some();
        if let Some(origin) = staging.origin {
            if self.roots_found != RootsFound::by_asking(game) {
                self.find_roots(game);
            }
            for &cells in &self.roots {
                origin.move_cells(cells, &mut self.pose.columns);
            }
        }
        if let Some(solver) = &self.solver {
            solver.write_world_transforms(self.sequence.program(), &mut self.pose, staging.origin);
        }
    }

    /// Whether the same things are driven at all times, by the curves alone.
    #[inline]
    pub(crate) fn can_cruise(&self) -> bool {
        let knows_roots = !self.has_origin_applied || self.roots_found == RootsFound::InGame;
        let is_alone = self.sequence.program().instances.len() == 1 && self.pose.layers.is_none();
        is_alone
            && knows_roots
            && !self.looks_around()
            && !self.has_partial_channels()
            && self.pose.clocks.root().phase == Phase::Running
    }

    /// Locates and evaluates, if it [can](Self::can_cruise) and has the tracks and the origin of the last evaluation.
    #[inline(always)]
    pub(crate) fn cruise(&mut self, time: Time, origin: Option<&Origin>) {
        let program = self.sequence.program();
        self.pose.cruise(program, time);
        if let Some(origin) = origin {
            for &cells in &self.roots {
                origin.move_cells(cells, &mut self.pose.columns);
            }
        }
    }

    /// The curves and their cursor, if they are at most the three channels of one role, with no cuts, and the cursor
    /// owns no memory.
    pub(crate) fn lone_curves(&self) -> Option<(&CurveSet, &SetCursor)> {
        let program = self.sequence.program();
        let curves = &program.root().draft.curves;
        let is_one_transform = program.roles.len() == 1 && matches!(curves.counts(), [0, ..=2, ..=1]);
        let needs_only_sampling = self.pose.live.copies.is_none() && program.cut_count == 0;
        (is_one_transform && needs_only_sampling && is_tiny(curves))
            .then(|| (curves, &self.pose.cursors[InstanceId::ROOT]))
    }

    /// Whether the origin of the last evaluation moved any role.
    pub(crate) fn has_roots(&self) -> bool {
        !self.roots.is_empty()
    }

    #[cold]
    fn find_roots(&mut self, game: &mut dyn Surroundings) {
        let roles = &self.sequence.program().roles;
        self.roots_found = RootsFound::by_asking(game);
        self.roots.clear();
        // So that a child which starts later allocates nothing.
        self.roots.reserve(roles.iter().filter(|own| own.parent.is_none()).count());
        for ((role, own), driven) in roles.with_ids().zip(self.pose.live.driven.iter()) {
            if own.parent.is_none() && !driven.is_empty() && game.takes_origin(role) {
                self.roots.push(own.cells.only(*driven));
            }
        }
    }

    /// Whether an evaluation may ask where the game has things, or leads to a camera that may.
    #[inline]
    pub(crate) fn looks_around(&self) -> bool {
        self.solver.is_some() || self.extras.is_some()
    }

    pub(crate) fn output(&self, role: RoleId) -> Output {
        let program = self.sequence.program();
        let own = &program.roles[role];
        match self.solver.as_deref() {
            Some(Solver { rig, .. }) if self.space == OutputSpace::World && own.parent.is_some() => {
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

    /// Whether what drives a role has changed since the jumps were cleared, and only by blends.
    pub(crate) fn has_eased(&self, role: RoleId) -> bool {
        self.pose.jumps.has_eased(role)
    }

    /// The channels of a role's output in which what lies under the player shows through its layers.
    pub(crate) fn resting_channels(&self, role: RoleId) -> Axes {
        let is_own_space = self.space == OutputSpace::Parent || self.sequence.program().roles[role].parent.is_none();
        self.pose
            .layers
            .as_ref()
            .filter(|_| is_own_space)
            .map_or(Axes::EMPTY, |layers| layers.stacks.roles[role].resting.whole())
    }

    /// What a property's layers last rested on, if that shows through them.
    pub(crate) fn property_floor(&self, property: RolePropertyId) -> Option<&Value> {
        self.pose.layers.as_ref()?.property_floor(property)
    }

    /// Whether a track began to drive a role when what is driven last changed.
    pub(crate) fn has_new_driver(&self, role: RoleId) -> bool {
        self.pose.live.has_new_driver[role]
    }

    #[inline]
    pub(crate) fn columns(&self) -> &Columns {
        &self.pose.columns
    }

    /// Of every property, driven or not.
    pub(crate) fn property_values(&self) -> &[Value] {
        &self.pose.values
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

    /// A role's whole transform in the sequence's space. Only for [`OutputSpace::World`], with no origin.
    pub(crate) fn world_transform(&self, role: RoleId) -> Transform {
        let solved = |solver: &Solver| solver.world_transform(self.sequence.program(), &self.pose, role);
        self.solver.as_deref().map_or(Transform::IDENTITY, solved)
    }

    fn space_of(&self, role: RoleId) -> &Space {
        self.solver.as_ref().map_or(&Space::IDENTITY, |solver| &solver.rig.joints[role].space)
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
        if let Some(view) = self.extras.as_mut().and_then(|extras| extras.view.as_mut()) {
            view.camera.jump = false;
        }
    }
}

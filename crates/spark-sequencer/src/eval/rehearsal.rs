//! A second pose, for looking at another time without disturbing the real one.

use spark_curves::Time;

use super::local::LocalPose;
use super::memory::Memory;
use super::rig::{Rig, Solving};
use super::scene::Scene;
use super::staging::{OutputSpace, Staging, Surroundings};
use crate::pose::ColumnSizes;
use crate::sequence::{Program, TrackSet, TrimmedTime};

#[derive(Debug)]
pub(super) struct Rehearsal {
    pub(super) pose: LocalPose,
    pub(super) rig: Rig,
    space: OutputSpace,
}

/// What a rehearsal shares with the real pose.
pub(super) struct Setting<'a> {
    pub(super) program: &'a Program,
    pub(super) enabled: &'a TrackSet,
    pub(super) memory: &'a mut Memory,
    pub(super) staging: Staging<'a>,
    pub(super) game: &'a mut dyn Surroundings,
}

impl Rehearsal {
    pub(super) fn new(program: &Program, space: OutputSpace) -> Self {
        Self { pose: LocalPose::new(program, ColumnSizes::default()), rig: Rig::new(program, space), space }
    }

    pub(super) fn locate(&mut self, time: Time, setting: &Setting<'_>) {
        self.locate_trimmed(time, &[], setting);
    }

    /// The same, with some children put at times that their clips leave out.
    pub(super) fn locate_trimmed(&mut self, time: Time, trimmed: &[TrimmedTime], setting: &Setting<'_>) {
        if self.pose.locate_trimmed(setting.program, time, trimmed, setting.enabled) {
            self.rig.find_placed(setting.program, &self.pose);
        }
    }

    /// Evaluates the time last located, and has `solve` run the rig.
    pub(super) fn evaluate<T>(
        &mut self,
        setting: &mut Setting<'_>,
        solve: impl FnOnce(&mut Rig, &mut Solving<'_>) -> T,
    ) -> T {
        let Setting { program, staging, .. } = *setting;
        self.pose.evaluate(program, staging, self.space, setting.game);
        let pose = &mut self.pose;
        solve(
            &mut self.rig,
            &mut Solving { program, pose, memory: setting.memory, staging, game: setting.game, is_rehearsal: true },
        )
    }

    pub(super) fn scene<'a>(&'a self, program: &'a Program) -> Scene<'a> {
        Scene { program, pose: &self.pose, joints: &self.rig.joints }
    }
}

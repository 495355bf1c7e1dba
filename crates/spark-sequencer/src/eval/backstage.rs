//! Everything that looks at other times on behalf of one evaluator, and the memory that it fills.

use super::camera::Cameras;
use super::local::LocalPose;
use super::memory::{Memory, TurnKey, TurnRecord};
use super::probe::Probe;
use super::rehearsal::{Rehearsal, Setting};
use super::staging::{OutputSpace, Staging, Surroundings};
use super::tracker::Tracker;
use crate::pose::Turn;
use crate::sequence::Program;

#[derive(Debug)]
pub(super) struct Backstage {
    pub(super) memory: Memory,
    suppliers: Suppliers,
    /// For the two cameras of a blend, at its first tick and at its checkpoints.
    blends: Option<(Rehearsal, Cameras)>,
}

#[derive(Debug)]
struct Suppliers {
    probe: Option<Probe>,
    tracker: Option<Tracker>,
}

impl Backstage {
    pub(super) fn new(program: &Program, space: OutputSpace) -> Self {
        Self {
            memory: Memory::new(program),
            suppliers: Suppliers { probe: Probe::new(program, space), tracker: Tracker::new(program, space) },
            blends: program.has_camera_blends.then(|| (Rehearsal::new(program, space), Cameras::new(program))),
        }
    }

    /// Gives the memory all that the rig needs to solve the real pose.
    #[inline]
    pub(super) fn prepare(
        &mut self,
        program: &Program,
        pose: &LocalPose,
        staging: Staging<'_>,
        game: &mut dyn Surroundings,
    ) {
        self.memory.begin(staging.epoch, game.is_real());
        let Some(enabled) = pose.enabled.as_ref().filter(|_| program.has_layers) else { return };
        if let Some(probe) = &mut self.suppliers.probe {
            probe.find_needed(program, pose, &program.rig);
            self.memory.anchors.prune(pose.clocks.root().time, &probe.needed, 2 * program.attachments.edges);
        }
        self.suppliers.supply(pose, &mut Setting { program, enabled, memory: &mut self.memory, staging, game });
    }

    /// How two cameras are turned from each other on one tick, the short way.
    pub(super) fn turn(
        &mut self,
        key: TurnKey,
        program: &Program,
        real: &LocalPose,
        staging: Staging<'_>,
        game: &mut dyn Surroundings,
    ) -> Turn {
        if let Some(known) = self.memory.turns.iter_mut().find(|record| record.key == key) {
            known.is_used = true;
            return known.turn;
        }
        let (Some((rehearsal, cameras)), Some(enabled)) = (&mut self.blends, &real.enabled) else {
            return Turn::default();
        };
        let is_guess = !game.is_real();
        let setting = &mut Setting { program, enabled, memory: &mut self.memory, staging, game };
        rehearsal.locate_trimmed(key.at.tick, &key.at.trimmed_times(program), setting);
        if let Some(probe) = &mut self.suppliers.probe {
            probe.find_needed(program, &rehearsal.pose, &program.rig);
        }
        self.suppliers.supply(&rehearsal.pose, setting);
        rehearsal.evaluate(setting, |rig, solving| rig.solve(&program.rig, solving));
        let [from, to] = [key.from, key.to].map(|source| cameras.view(rehearsal.scene(program), source, staging));
        let turn = from.zip(to).map(|(from, to)| Turn::between(&from, &to)).unwrap_or_default();
        self.memory.turns.push(TurnRecord { key, turn, is_used: true, is_guess });
        turn
    }

    /// After the real camera has been evaluated: forgets the blends that are not under way.
    #[inline]
    pub(super) fn forget_unused_turns(&mut self) {
        self.memory.turns.retain_mut(|record| core::mem::take(&mut record.is_used));
    }
}

impl Suppliers {
    /// The probe must have found what `pose` needs.
    fn supply(&mut self, pose: &LocalPose, setting: &mut Setting<'_>) {
        let mut sample_trails = |pose: &LocalPose, setting: &mut Setting<'_>| {
            if let Some(tracker) = &mut self.tracker {
                tracker.sample(pose, setting);
            }
        };
        if let Some(probe) = &mut self.probe {
            probe.provide(setting, &mut sample_trails);
        }
        // Last, since an anchor may have put the samples of another time in the rings.
        sample_trails(pose, setting);
    }
}

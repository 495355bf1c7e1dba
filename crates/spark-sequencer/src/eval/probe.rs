//! Makes the [anchors](super::anchors) that a pose needs, by evaluating a second pose at their times.
//!
//! That pose may need anchors of its own, as when a sword that was picked up is handed over. Those are of an earlier
//! span of the same role, or of a role that is placed before it, so the search always ends. It has its own stack, since
//! a prop may change hands thousands of times.

use alloc::vec;
use alloc::vec::Vec;

use super::anchors::{Anchor, AnchorKey};
use super::attach::Attached;
use super::local::LocalPose;
use super::rehearsal::{Rehearsal, Setting};
use super::staging::OutputSpace;
use crate::sequence::{Program, RigPhase, RigStep};

/// Children that repeat out of step, and carry each other's roles, could need an anchor for every combination of plays.
/// One evaluation gives up after this many looks for each edge, and the attachments that are left have no effect.
const LOOKS_PER_EDGE: usize = 32;

#[derive(Debug)]
pub(super) struct Probe {
    rehearsal: Rehearsal,
    /// What the pose in hand needs, sorted.
    pub(super) needed: Vec<AnchorKey>,
    /// What is still to be made, last first.
    wanted: Vec<AnchorKey>,
    /// For each step of the program's rig, whether the anchor in hand depends on it.
    is_involved: Vec<bool>,
}

/// Samples the damped follows of a pose that has been located.
pub(super) type SampleTrails<'a> = &'a mut dyn FnMut(&LocalPose, &mut Setting<'_>);

impl Probe {
    /// `None` for a program that needs no anchors.
    pub(super) fn new(program: &Program, space: OutputSpace) -> Option<Self> {
        let edges = program.attachments.edges;
        (edges > 0).then(|| Self {
            rehearsal: Rehearsal::new(program, space),
            needed: Vec::with_capacity(edges),
            wanted: Vec::with_capacity(4 * edges),
            is_involved: vec![false; program.rig.len()],
        })
    }

    /// Lists the anchors that some `steps` of a located pose need.
    pub(super) fn find_needed(&mut self, program: &Program, pose: &LocalPose, steps: &[RigStep]) {
        self.needed.clear();
        for step in steps.iter().filter(|step| step.phase == RigPhase::Turn) {
            self.needed.extend(Attached { program, pose, role: step.role, goal: None }.needed_anchors());
        }
        self.needed.sort_unstable();
    }

    /// Makes those of them that the memory lacks.
    pub(super) fn provide(&mut self, setting: &mut Setting<'_>, sample_trails: SampleTrails<'_>) {
        self.wanted.clear();
        self.wanted.extend(self.needed.iter().filter(|key| setting.memory.anchors.get(**key).is_none()));
        let mut looks_left = LOOKS_PER_EDGE * setting.program.attachments.edges;
        while let Some(&key) = self.wanted.last().filter(|_| looks_left > 0) {
            if setting.memory.anchors.get(key).is_some() {
                self.wanted.pop();
                continue;
            }
            looks_left -= 1;
            self.rehearsal.locate_trimmed(key.tick, &key.trimmed_times(setting.program), setting);
            if self.want_missing(key, setting) {
                continue;
            }
            if self.involves_a_follow(setting.program) {
                sample_trails(&self.rehearsal.pose, setting);
            }
            let pose = self.rehearsal.evaluate(setting, |rig, solving| rig.solve_for(key.edge, solving));
            setting.memory.anchors.insert(Anchor { key, pose, is_guess: !setting.game.is_real() });
        }
    }

    /// Asks for the anchors that are missing at another's time. Says whether there are any.
    fn want_missing(&mut self, key: AnchorKey, setting: &Setting<'_>) -> bool {
        let program = setting.program;
        let wanted_before = self.wanted.len();
        let own_step = RigStep { role: key.edge.role(program), phase: RigPhase::Turn };
        self.is_involved.fill(false);
        for (place, &step) in program.rig.iter().enumerate().rev() {
            if step != own_step && !self.is_involved[place] {
                continue;
            }
            for &dependency in &program.attachments.dependencies[place] {
                self.is_involved[dependency] = true;
            }
            if step.phase == RigPhase::Turn {
                let goal = (step == own_step).then_some(key.edge);
                let attached = Attached { program, pose: &self.rehearsal.pose, role: step.role, goal };
                self.wanted
                    .extend(attached.needed_anchors().filter(|needed| setting.memory.anchors.get(*needed).is_none()));
            }
        }
        self.wanted.len() > wanted_before
    }

    fn involves_a_follow(&self, program: &Program) -> bool {
        let Some(layers) = &self.rehearsal.pose.layers else { return false };
        let mut involved = program.rig.iter().zip(&self.is_involved).filter(|(_, is_involved)| **is_involved);
        involved.any(|(step, _)| layers.stacks.roles[step.role].follows)
    }
}

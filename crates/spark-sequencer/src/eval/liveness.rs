//! Where each instance is, and so which tracks drive what.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::pose::{Axes, NONE};
use crate::sequence::{Drive, Program};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// Not begun, or beneath a track that does not play.
    #[default]
    Absent,
    Running,
    /// Over, so that only the tracks that keep their values drive.
    Ended,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) phase: Phase,
    pub(super) time: Time,
    /// Its time when it was last located.
    pub(super) before: Time,
    lap: u64,
    /// Whether it or an ancestor crossed a seam since then.
    pub(super) wrapped: bool,
}

#[derive(Debug)]
pub(super) struct Liveness {
    pub(super) root: Place,
    /// Of the instances after the root.
    children: Vec<Place>,
    enabled: Option<Arc<[bool]>>,
    pub(super) tracks: Vec<bool>,
    /// For each role.
    pub(super) driven: Vec<Axes>,
    /// The live drivers that need more than their curves sampled, in track order.
    pub(super) work: Vec<u32>,
    /// The roles that have a channel with only some axes driven.
    pub(super) partial: Vec<u32>,
    /// For each role, the look-at that has the last word on its rotation. Empty if there is no rig.
    pub(super) aims: Vec<u32>,
    /// For each property, the driver that wins.
    pub(super) winners: Vec<u32>,
}

impl Liveness {
    pub(super) fn new(program: &Program) -> Self {
        let busy = program.drivers.iter().filter(|driver| !driver.in_place).count();
        Self {
            root: Place::default(),
            children: vec![Place::default(); program.instances.len() - 1],
            enabled: None,
            tracks: vec![false; program.tracks.len()],
            driven: vec![Axes::EMPTY; program.roles.len()],
            work: Vec::with_capacity(busy),
            partial: Vec::with_capacity(busy),
            aims: vec![NONE; if program.rig.is_empty() { 0 } else { program.roles.len() }],
            winners: vec![NONE; program.properties.len()],
        }
    }

    #[inline]
    pub(super) fn place(&self, instance: u32) -> &Place {
        self.children.get((instance as usize).wrapping_sub(1)).unwrap_or(&self.root)
    }

    /// Moves every instance to where it is at the root's `time`. `ended` treats the root as over.
    /// Says whether the tracks that drive may have changed, and then calls `switched` with each role affected.
    #[inline]
    pub(super) fn locate(
        &mut self,
        program: &Program,
        time: Time,
        enabled: &Arc<[bool]>,
        ended: bool,
        switched: impl FnMut(u32),
    ) -> bool {
        let phase = if ended { Phase::Ended } else { Phase::Running };
        let mut changed =
            self.root.phase != phase || !self.enabled.as_ref().is_some_and(|known| Arc::ptr_eq(known, enabled));
        self.root = Place { phase, time, before: self.root.time, lap: 0, wrapped: false };
        for index in 0..self.children.len() {
            let place = self.follow(program, index + 1, enabled);
            changed |= place.phase != self.children[index].phase;
            self.children[index] = place;
        }
        if changed {
            self.enabled = Some(enabled.clone());
            self.refresh(program, enabled, switched);
        }
        changed
    }

    fn follow(&self, program: &Program, index: usize, enabled: &[bool]) -> Place {
        let (instance, old) = (&program.instances[index], self.place(index as u32));
        let Some((parent, track, channel)) = &instance.link else { return *old };
        let outer = self.place(*parent);
        if outer.phase == Phase::Absent || outer.time < channel.start() || !enabled[*track as usize] {
            return Place::default();
        }
        let over = outer.phase == Phase::Ended || channel.end().is_some_and(|end| outer.time > end);
        let phase = match (over, program.tracks[*track as usize].restores) {
            (false, _) => Phase::Running,
            (true, false) => Phase::Ended,
            (true, true) => return Place::default(),
        };
        let play = channel.play_at(outer.time);
        let time = play.time_at(outer.time).min(instance.part.length);
        let wrapped = outer.wrapped || (old.phase != Phase::Absent && play.lap() != old.lap);
        Place {
            phase,
            time,
            before: if old.phase == Phase::Absent { time } else { old.time },
            lap: play.lap(),
            wrapped,
        }
    }

    fn refresh(&mut self, program: &Program, enabled: &[bool], mut switched: impl FnMut(u32)) {
        let is_live = |this: &Self, track: usize| {
            let slot = &program.tracks[track];
            let phase = this.place(slot.instance).phase;
            enabled[track] && (phase == Phase::Running || (phase == Phase::Ended && !slot.restores))
        };
        self.driven.fill(Axes::EMPTY);
        self.aims.fill(NONE);
        self.winners.fill(NONE);
        self.work.clear();
        self.partial.clear();
        for (driver, index) in program.drivers.iter().zip(0..) {
            let (role, live) = (driver.role as usize, is_live(self, driver.track as usize));
            if live != self.tracks[driver.track as usize] {
                switched(driver.role);
            }
            if !live {
                continue;
            }
            let (axes, aims) = (driver.drive.axes(), matches!(driver.drive, Drive::Aim(_)));
            self.driven[role] |= axes;
            if let (Axes::ROTATION, Some(aim)) = (axes, self.aims.get_mut(role)) {
                *aim = if aims { index } else { NONE };
            }
            self.work.extend((!driver.in_place && !aims).then_some(index));
        }
        self.partial
            .extend(self.driven.iter().zip(0..).filter(|(axes, _)| **axes != axes.whole()).map(|(_, role)| role));
        for track in 0..self.tracks.len() {
            self.tracks[track] = is_live(self, track);
        }
        for (driver, index) in program.property_drivers.iter().zip(0..) {
            if self.tracks[driver.track as usize] {
                self.winners[driver.slot as usize] = index;
            }
        }
    }
}

//! Where each instance is when the root is at some time.
//!
//! A film has many scenes, and nearly all of them are over or yet to come. So that those cost nothing, each full pass
//! over the instances also notes, for every running parent, the stretch of its time in which none of its children starts
//! or ends. For as long as all the parents stay in their stretches, only the running instances are moved.
//!
//! ```text
//! children   [scene 1]  [scene 2]  [scene 3]  [scene 4]
//! playhead                            ^
//! stretch                          |-------|
//! ```

use smallvec::SmallVec;
use spark_curves::Time;

use crate::index::{InstanceId, ShortTable};
use crate::sequence::{Instance, ParentLink, Program, TrackSet, TrimmedTime};

const TICK: Time = Time::from_ticks(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Not begun, or beneath a track that does not play.
    #[default]
    Absent,
    Running,
    /// Over, so that only the tracks that keep their values drive.
    Ended,
}

/// Where one instance is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) phase: Phase,
    pub(super) time: Time,
    /// Its time before it was last moved.
    pub(super) previous_time: Time,
    lap: u64,
    /// Whether it or an ancestor crossed a seam in that move.
    pub(super) wrapped: bool,
    /// Whether it has ended and its last values are in the pose, so that its curves need no more sampling.
    is_settled: bool,
    /// Whether it has been put at a time that its clip leaves out. The clip's blends do not reach there.
    pub(super) is_trimmed_off: bool,
}

impl Clock {
    pub(super) fn is_present(&self) -> bool {
        self.phase != Phase::Absent
    }
}

/// The times `first..=last` of one lap of a running parent, in which its children stay in their phases.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    parent: InstanceId,
    first: Time,
    last: Time,
}

#[derive(Debug)]
pub(super) struct Clocks {
    clocks: ShortTable<InstanceId, Clock>,
    /// Parents first.
    running: SmallVec<[InstanceId; 2]>,
    stretches: SmallVec<[Stretch; 1]>,
    /// Whether there may be an instance that has ended and is not settled.
    has_unsettled: bool,
}

impl Clocks {
    pub(super) fn new(program: &Program) -> Self {
        let count = program.instances.len();
        Self {
            clocks: ShortTable::filled(Clock::default(), count),
            running: SmallVec::with_capacity(count),
            stretches: SmallVec::with_capacity(count - 1),
            has_unsettled: false,
        }
    }

    #[inline]
    pub(super) fn of(&self, instance: InstanceId) -> &Clock {
        &self.clocks[instance]
    }

    #[inline]
    pub(super) fn root(&self) -> &Clock {
        self.of(InstanceId::ROOT)
    }

    pub(super) fn running(&self) -> &[InstanceId] {
        &self.running
    }

    /// Whether an instance or an ancestor crossed a seam in the last move, also if the instance is absent now.
    pub(super) fn has_wrapped(&self, program: &Program, instance: InstanceId) -> bool {
        program.ancestry(instance).any(|own| self.clocks[own].wrapped)
    }

    /// Whether the last move took a running instance past the edge of a layer or an attachment.
    pub(super) fn has_passed_a_switch(&self, program: &Program) -> bool {
        self.running.iter().any(|&instance| {
            let clock = &self.clocks[instance];
            let passed_by =
                |time: Time| program.instances[instance].draft.switch_times.partition_point(|edge| *edge <= time);
            passed_by(clock.previous_time) != passed_by(clock.time)
        })
    }

    /// Whether moving the root to `time` leaves every instance in its phase.
    #[inline]
    pub(super) fn stay_in_phase(&self, program: &Program, time: Time) -> bool {
        self.stretches.iter().all(|stretch| {
            let (own_time, lap) = match &program.instances[stretch.parent].parent {
                None => (time, 0),
                Some(link) => {
                    play_at(&program.instances[stretch.parent], link, program.local_time(link.instance, time))
                }
            };
            (stretch.first..=stretch.last).contains(&own_time) && lap == self.clocks[stretch.parent].lap
        })
    }

    /// Moves only the running instances. Right only if they [stay in phase](Self::stay_in_phase).
    #[inline]
    pub(super) fn move_running(&mut self, program: &Program, time: Time) {
        self.move_root(time, Phase::Running);
        for &instance in self.running.iter().skip(1) {
            let own = &program.instances[instance];
            if let Some(link) = &own.parent {
                let outer = self.clocks[link.instance];
                let (time, lap) = play_at(own, link, outer.time);
                let clock = &mut self.clocks[instance];
                clock.previous_time = clock.time;
                clock.time = time;
                clock.wrapped = outer.wrapped || lap != clock.lap;
                clock.lap = lap;
                clock.is_trimmed_off = false;
            }
        }
    }

    /// Moves every instance, and says whether any changed its phase. Those in `trimmed` go to their own times.
    pub(super) fn move_all(
        &mut self,
        program: &Program,
        time: Time,
        root_phase: Phase,
        enabled: &TrackSet,
        trimmed: &[TrimmedTime],
    ) -> bool {
        let mut changed = self.root().phase != root_phase;
        self.move_root(time, root_phase);
        self.running.clear();
        self.stretches.clear();
        self.has_unsettled = true;
        for (instance, own) in program.instances.with_ids() {
            if let Some(link) = &own.parent {
                let old = self.clocks[instance];
                let outer = self.clocks[link.instance];
                let plays = enabled.opens(link.gate());
                let phase = if plays { child_phase(program, link, &outer) } else { Phase::Absent };
                self.clocks[instance] = follow(own, link, &outer, &old, phase);
                if let Some(trimmed) = trimmed.iter().find(|trimmed| trimmed.instance == instance) {
                    self.clocks[instance].time = trimmed.time;
                    self.clocks[instance].is_trimmed_off = true;
                }
                changed |= phase != old.phase;
                if plays && outer.phase == Phase::Running {
                    self.narrow_stretch(link, outer.time);
                }
            }
            if self.clocks[instance].phase == Phase::Running {
                self.running.push(instance);
            }
        }
        changed
    }

    /// Calls `sample` with each instance whose values may differ from those last sampled.
    #[inline(always)]
    pub(super) fn for_each_unsettled(&mut self, mut sample: impl FnMut(InstanceId, &Clock)) {
        for &instance in &self.running {
            sample(instance, &self.clocks[instance]);
        }
        if self.has_unsettled {
            self.settle(&mut sample);
        }
    }

    #[cold]
    fn settle(&mut self, sample: &mut dyn FnMut(InstanceId, &Clock)) {
        self.has_unsettled = false;
        for (instance, clock) in self.clocks.with_ids_mut() {
            if clock.phase == Phase::Ended && !clock.is_settled {
                sample(instance, clock);
                clock.is_settled = true;
            }
        }
    }

    /// Forgets the last move. An instance that it ended would otherwise keep that move until it is sampled.
    pub(super) fn forget_move(&mut self) {
        if !self.has_unsettled {
            return;
        }
        for clock in self.clocks.iter_mut() {
            clock.previous_time = clock.time;
            clock.wrapped = false;
        }
    }

    /// Has every ended instance sampled once more.
    pub(super) fn unsettle(&mut self) {
        self.has_unsettled = true;
        for clock in self.clocks.iter_mut() {
            clock.is_settled = false;
        }
    }

    #[inline]
    pub(super) fn move_root(&mut self, time: Time, phase: Phase) {
        let root = &mut self.clocks[InstanceId::ROOT];
        *root = Clock { phase, time, previous_time: root.time, ..Clock::default() };
    }

    /// Makes the parent's stretch, which holds `now`, stop short of where this child starts or ends.
    fn narrow_stretch(&mut self, link: &ParentLink, now: Time) {
        let parent = link.instance;
        let index = self.stretches.partition_point(|stretch| stretch.parent < parent);
        if self.stretches.get(index).is_none_or(|stretch| stretch.parent != parent) {
            self.stretches.insert(index, Stretch { parent, first: Time::MIN, last: Time::MAX });
        }
        let stretch = &mut self.stretches[index];
        let last_before_start = link.time.channel.start() - TICK;
        for last_of_phase in [Some(last_before_start), link.time.channel.end()].into_iter().flatten() {
            if now <= last_of_phase {
                stretch.last = stretch.last.min(last_of_phase);
            } else {
                stretch.first = stretch.first.max(last_of_phase + TICK);
            }
        }
    }
}

fn child_phase(program: &Program, link: &ParentLink, outer: &Clock) -> Phase {
    if outer.phase == Phase::Absent || outer.time < link.time.channel.start() {
        return Phase::Absent;
    }
    let is_over = outer.phase == Phase::Ended || link.time.channel.end().is_some_and(|end| outer.time > end);
    match (is_over, program.tracks[link.track].restores) {
        (false, _) => Phase::Running,
        (true, false) => Phase::Ended,
        (true, true) => Phase::Absent,
    }
}

/// A child's time and lap when its parent is at `outer_time`.
#[inline(always)]
fn play_at(child: &Instance, link: &ParentLink, outer_time: Time) -> (Time, u64) {
    if let Some(shift) = link.time.shift {
        return (shift.time_at(outer_time), 0);
    }
    let play = link.time.play_at(outer_time);
    (play.time_at(outer_time).min(child.draft.length), play.play.lap())
}

/// A child's clock, once its parent's has become `outer`.
#[inline(always)]
fn follow(child: &Instance, link: &ParentLink, outer: &Clock, old: &Clock, phase: Phase) -> Clock {
    if phase == Phase::Absent {
        return Clock::default();
    }
    let (time, lap) = play_at(child, link, outer.time);
    let was_present = old.phase != Phase::Absent;
    let wrapped = outer.wrapped || (was_present && lap != old.lap);
    Clock {
        phase,
        time,
        previous_time: if was_present { old.time } else { time },
        lap,
        wrapped,
        is_settled: old.is_settled && phase == Phase::Ended && time == old.time && !wrapped,
        is_trimmed_off: false,
    }
}

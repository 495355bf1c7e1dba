//! Which way round a blend turns, as a function of time.
//!
//! It is the short way on the blend's first tick, and is followed from there through some checkpoints, on each of which
//! the two cameras are rehearsed. Either side of a child's blend may meanwhile blend on to other shots of its own. What
//! each of those turns by is added, so the way round is that of the whole side, and never changes.

use spark_curves::Time;

use super::cutter::{Cutter, begun_by};
use super::memory::{CheckpointTime, TurnKey, ViewSource};
use super::scene::Scene;
use super::staging::Staging;
use crate::draft::ShotPath;
use crate::index::InstanceId;
use crate::pose::{Turn, View};
use crate::sequence::ShotCue;

/// A blend's way round is followed through this many evenly spaced times, the first of which is its first tick. So its
/// cameras may turn against each other by up to half a turn between two of them.
const CHECKPOINTS: i64 = 8;

/// One blend, in the time of `instance`.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub(super) from: Side,
    pub(super) to: Side,
    pub(super) instance: InstanceId,
    pub(super) start: Time,
    pub(super) length: Time,
    pub(super) path: ShotPath,
    /// Whether it runs from `to` back to `from`.
    pub(super) is_blend_out: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// What it shows now, or is blending to.
    pub(super) source: ViewSource,
    /// The instance whose shots choose that, unless this side is one shot.
    pub(super) chosen_by: Option<InstanceId>,
}

pub(super) struct WayRound<'a, 'b> {
    pub(super) scene: Scene<'a>,
    pub(super) staging: Staging<'a>,
    pub(super) turn_at: &'b mut dyn FnMut(TurnKey) -> Turn,
}

impl<'a> WayRound<'a, '_> {
    /// How the two views of a blend are turned from each other now.
    pub(super) fn turn(&mut self, under: &View, over: &View, transition: Transition) -> Turn {
        let Transition { instance, start, length, .. } = transition;
        let Scene { program, pose, .. } = self.scene;
        let now = pose.clocks.root().time;
        let step = i128::from(length.ticks());
        let times = (0..CHECKPOINTS)
            .map(|index| start + Time::from_ticks((step * i128::from(index) / i128::from(CHECKPOINTS)) as i64));
        let passed = times.take_while(|time| *time <= pose.clocks.of(instance).time);
        let mut ticks = passed.map(|time| CheckpointTime::new(program, instance, time, now));

        let Some(mut last) = ticks.next() else { return Turn::between(under, over) };
        let mut guide = self.checkpoint(transition, last);
        if transition.is_blend_out {
            guide = guide.for_blend_out();
        }
        for at in ticks {
            guide = self.past_shots(guide, transition, last.tick, at.tick).continued(self.checkpoint(transition, at));
            last = at;
        }
        let between_sources = self.past_shots(guide, transition, last.tick, now);
        between_sources.plus(under.turn_left, 1.0).plus(over.turn_left, -1.0).continued(Turn::between(under, over))
    }

    fn checkpoint(&mut self, transition: Transition, at: CheckpointTime) -> Turn {
        let [from, to] = [transition.from, transition.to].map(|side| {
            let shown = self
                .shots_of(side)
                .and_then(|(cutter, shots)| cutter.last_source(&shots[..=self.shot_at(cutter, shots, at.tick)]));
            shown.unwrap_or(side.source)
        });
        (self.turn_at)(TurnKey { from, to, at })
    }

    /// Carries `guide` past the shots that begin between two ticks of the root.
    fn past_shots(&mut self, mut guide: Turn, transition: Transition, earlier: Time, later: Time) -> Turn {
        for (side, sign) in [(transition.from, -1.0), (transition.to, 1.0)] {
            let Some((cutter, shots)) = self.shots_of(side) else { continue };
            let [first, last] = [earlier, later].map(|tick| self.shot_at(cutter, shots, tick));
            // A child may run backwards.
            let sign = if last < first { -sign } else { sign };
            for index in first.min(last) + 1..=first.max(last) {
                let sources = cutter.last_source(&shots[..index]).zip(cutter.source_of(&shots[index]));
                let Some((from, to)) = sources else { continue };
                let now = self.scene.pose.clocks.root().time;
                let at = CheckpointTime::new(self.scene.program, cutter.instance, shots[index].time, now);
                guide = guide.plus((self.turn_at)(TurnKey { from, to, at }), sign);
            }
        }
        guide
    }

    fn shots_of(&self, side: Side) -> Option<(Cutter<'a>, &'a [ShotCue])> {
        let cutter = Cutter { scene: self.scene, staging: self.staging, instance: side.chosen_by? };
        Some((cutter, cutter.shots()?))
    }

    /// The last shot begun by a tick of the root, but none beyond a cut from the present one: a cut starts afresh.
    fn shot_at(&self, cutter: Cutter<'_>, shots: &[ShotCue], tick: Time) -> usize {
        let wanted = begun_by(shots, self.scene.program.local_time(cutter.instance, tick)).len() - 1;
        let mut index = begun_by(shots, self.scene.pose.clocks.of(cutter.instance).time).len() - 1;
        while index > wanted && !cutter.is_cut(shots, index) {
            index -= 1;
        }
        while index < wanted && !cutter.is_cut(shots, index + 1) {
            index += 1;
        }
        index
    }
}

//! The game's own step: the integral of the time scale over an update.
//!
//! The scale depends on which player is on top, on its speed, holds and loops, and on its children's rates. Rather than
//! integrate through all those, the meter looks the scale up at the start of each **cell** of the unscaled time, and
//! holds it for that cell. The cells do not depend on where updates begin, and a [`Clock`] carries the fractions of
//! ticks, so any split of the time gives the same sum to the tick.

use spark_curves::Time;
use spark_timeline::{Clock, Speed};

use super::entry::Entry;
use super::stack::{Stack, Staged};
use crate::transport::Run;

/// Every millisecond starts a cell, and so does every frame at 24, 25, 30, 50, 60 or 120 a second.
const CELL: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 3000);
/// A step of more than a minute is measured in longer cells, so that it takes no longer.
const MOST_CELLS: i64 = 60 * 3000;

#[derive(Debug, Default)]
pub(super) struct ScaleMeter {
    /// Its speed is the scale in the present cell.
    clock: Clock,
    left_in_cell: Time,
    /// As of the end of the last update; `None` if no track gave it.
    pub(super) scale: Option<f32>,
    pub(super) game_step: Time,
}

impl ScaleMeter {
    #[inline]
    pub(super) fn measure(&mut self, stack: &Stack, entries: &[Entry]) {
        // The last player with a track may have gone in the middle of a cell.
        let is_within_scaled_cell = self.left_in_cell > Time::ZERO && self.clock.speed() != Speed::NORMAL;
        if scaled_players(stack, entries).next().is_some() || is_within_scaled_cell {
            return self.measure_scaled(stack, entries);
        }
        self.left_in_cell = Time::ZERO;
        self.scale = None;
        self.game_step = stack.step;
    }

    fn measure_scaled(&mut self, stack: &Stack, entries: &[Entry]) {
        let scale_at = |moment: Time| {
            scaled_players(stack, entries).find_map(|staged| {
                let playback = &entries[staged.entry].playback;
                let transport = &playback.transport;
                if moment < staged.pace.delay || transport.run == Run::Paused {
                    return None;
                }
                let enabled = transport.tracks_at(moment, staged.pace).unwrap_or(&playback.inputs.enabled);
                playback.sequence().program().time_scale_at(enabled, transport.time_at(moment, staged.pace)?)
            })
        };
        // A start or a command may change the scale, which must not wait for the next cell.
        let commands =
            || scaled_players(stack, entries).filter(|staged| staged.was_commanded).map(|staged| staged.pace.delay);
        self.game_step = Time::ZERO;
        let mut last_command = None;
        while let Some(moment) = commands().filter(|moment| Some(*moment) > last_command).min() {
            self.add(last_command.unwrap_or_default(), moment, scale_at);
            self.left_in_cell = Time::ZERO;
            last_command = Some(moment);
        }
        self.add(last_command.unwrap_or_default(), stack.step, scale_at);
        self.scale = scale_at(stack.step);
    }

    /// Adds the part `from..to` of an update's step. `scale_at` gives the scale after some part of that step.
    fn add(&mut self, from: Time, to: Time, scale_at: impl Fn(Time) -> Option<f32>) {
        let cell = CELL.max(Time::from_ticks((to - from).ticks() / MOST_CELLS));
        let mut passed = from;
        while passed < to {
            if self.left_in_cell == Time::ZERO {
                self.clock
                    .set_speed(scale_at(passed).and_then(|scale| Speed::from_f32(scale).ok()).unwrap_or_default());
                self.left_in_cell = cell;
            }
            let part = self.left_in_cell.min(to - passed);
            self.game_step += self.clock.advance(part);
            self.left_in_cell -= part;
            passed += part;
        }
        self.left_in_cell = self.left_in_cell.min(CELL);
    }
}

/// Those that have time-scale tracks, from the top down.
#[inline]
fn scaled_players<'a>(stack: &'a Stack, entries: &'a [Entry]) -> impl Iterator<Item = &'a Staged> {
    stack
        .staged
        .iter()
        .rev()
        .filter(|staged| !entries[staged.entry].playback.sequence().program().time_scales.is_empty())
}

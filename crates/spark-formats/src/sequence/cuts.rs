//! An include's `cuts`, which turn baked jumps back into steps.

use spark_sequencer::__internal::step_segments;
use spark_sequencer::{Draft, FrameRate, Time};

use super::relative::plain_time;
use crate::json::Node;
use crate::placement::{CUT_TOLERANCE, Placement};

pub(super) struct Cuts<'d> {
    /// Sorted, and in the included file's time.
    pub(super) times: Vec<Time>,
    /// Where each of `times` is written.
    written: Vec<Node<'d>>,
    fps: FrameRate,
}

impl<'d> Cuts<'d> {
    pub(super) fn read(list: Option<Node<'d>>, fps: FrameRate) -> Self {
        let read = |list: Node<'d>| list.list(|node| Some((plain_time(node, fps)?, node)));
        let mut cuts = list.map(read).unwrap_or_default();
        cuts.sort_by_key(|(time, _)| *time);
        cuts.dedup_by_key(|(time, _)| *time);
        let (times, written) = cuts.into_iter().unzip();
        Self { times, written, fps }
    }

    /// `draft` is the included file's, not yet shifted.
    pub(super) fn apply(&self, draft: &mut Draft, placement: &Placement) {
        if self.times.is_empty() {
            return;
        }
        let mut has_key = vec![false; self.times.len()];
        step_segments(draft, |key_time| {
            let cut = self.nearest(key_time)?;
            has_key[cut] = true;
            Some(self.times[cut])
        });
        for (cut, time) in self.times.iter().enumerate() {
            let is_cropped = *time < placement.zero;
            if !has_key[cut] && !is_cropped {
                let help = format!("a cut is the time of the key after the jump; frames count at {} here", self.fps);
                self.written[cut].warn(format_args!("the included file has no key at {time}, so nothing is cut"), help);
            }
        }
    }

    /// The index of the cut that a key at `time` lies on.
    fn nearest(&self, time: Time) -> Option<usize> {
        let next = self.times.partition_point(|cut| *cut < time);
        let neighbours = next.saturating_sub(1)..self.times.len().min(next + 1);
        let distance = |cut: &usize| (self.times[*cut] - time).abs();
        neighbours.min_by_key(distance).filter(|cut| distance(cut) <= CUT_TOLERANCE)
    }
}

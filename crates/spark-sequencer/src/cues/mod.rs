//! From movements of the playhead to ordered cues.
//!
//! There is one mechanism. Every cue of every child stands for one tick of the root's time, and every voice and
//! subtitle for one span of it. The transport says only which ticks were [passed](Pass) and where the playhead
//! [left](Action::Leave) for; seeks, skips, seams, `goto`s and restored snapshots are all made of those two.

mod chain;
mod gather;
mod performer;
mod step;

pub(crate) use gather::{Found, Gatherer, What};
pub(crate) use performer::{Context, Performer, Timed};
pub(crate) use step::{Action, Ending, Firing, Pass, SpanKey, Step, When};

/// How many laps one update delivers the cues of.
pub(crate) const MAX_LAPS: u32 = 1024;

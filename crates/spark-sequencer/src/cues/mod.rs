//! From movements of the playhead to ordered cues.
//!
//! There is one mechanism. Every cue of every child stands for one tick of the root's time, and every voice and
//! subtitle for one range of it. The transport says only which ticks were [passed](Pass) and where the playhead
//! [left](Action::Leave) for; seeks, skips, seams, `goto`s and restored snapshots are all made of those two.
//!
//! `gather` finds the cues that a pass reaches, and has no memory. The `dispatcher` turns them into deliveries, and
//! keeps the voices and subtitles that have begun in `active` until they end.

mod active;
mod budget;
mod chain;
mod dispatcher;
mod gather;
mod step;

pub(crate) use active::CueKey;
pub(crate) use budget::{LapBudget, MAX_LAPS};
pub(crate) use dispatcher::{CueContext, CueDispatcher};
pub(crate) use gather::{CueHit, HitKind, gather};
pub(crate) use step::{Action, Firing, Moment, Pass, Step, VoicesToEnd, When};

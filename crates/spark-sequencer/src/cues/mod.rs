//! From movements of the playhead to ordered cues.
//!
//! There is one mechanism. Every cue of every child stands for one tick of the root's time, and every voice,
//! subtitle and span for one range of it. The transport says only which ticks were [passed](Pass) and where the playhead
//! [left](Action::Leave) for; seeks, skips, seams, `goto`s and restored snapshots are all made of those two.
//!
//! `gather` finds the cues that a pass reaches, and has no memory. The `dispatcher` turns them into deliveries, and
//! keeps the voices, subtitles and spans that have begun in `active` until they end. `sounding` starts
//! voices and keeps the real clock, and `duck` works out how far one bus makes way for another.

mod active;
mod budget;
mod chain;
mod dispatcher;
mod duck;
mod gather;
mod memory;
mod outbox;
mod pace;
mod passing;
mod sounding;
mod state;
mod step;
mod voices;

pub(crate) use active::CueKey;
pub(crate) use budget::{LapBudget, MAX_LAPS};
pub(crate) use dispatcher::Dispatch;
pub(crate) use duck::Ducking;
pub(crate) use gather::{CueHit, HitKind, gather};
pub(crate) use memory::{CueRef, MidwayStarts, SavedVoices, VoiceMemory};
pub(crate) use outbox::{CueContext, OnlyLengths};
pub(crate) use pace::{Leg, Moment, Pace, When};
pub(crate) use state::CueDispatcher;
pub(crate) use step::{Action, Firing, Pass, Step, VoicesToEnd};

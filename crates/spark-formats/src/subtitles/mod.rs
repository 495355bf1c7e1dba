//! SRT and WebVTT, as people save them. Each has its own way from lines to cues; times and markup are read alike, since
//! files often mix the two's habits.

mod cues;
mod lines;
mod markup;
mod pace;
mod read;
mod srt;
mod tags;
mod timing;
mod vtt;

pub(crate) use pace::too_fast;
pub(crate) use read::{detect, read};

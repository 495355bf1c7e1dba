//! SRT and WebVTT, as people save them. The two are read alike, since files often mix their habits.

mod markup;
mod pace;
mod read;
mod timing;

pub(crate) use pace::too_fast;
pub(crate) use read::{detect, read};

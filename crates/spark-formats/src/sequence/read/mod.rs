//! Reading a sequence. What is wrong is reported and left out, so that one pass finds everything.

mod children;
mod cues;
mod curves;
mod hidden;
mod motion;
mod overrun;
mod property;
mod reader;
mod top;
mod tracks;

pub(crate) use reader::{Files, Request};
pub(crate) use top::read;

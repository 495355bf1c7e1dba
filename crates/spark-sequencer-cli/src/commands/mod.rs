//! One file for each command: its arguments, and what it does.

pub(crate) mod check;
pub(crate) mod console;
pub(crate) mod convert;
pub(crate) mod easings;
pub(crate) mod info;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod plot;
pub(crate) mod render;
pub(crate) mod sample;
pub(crate) mod strings;

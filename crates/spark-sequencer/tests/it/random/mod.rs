//! Random sequences and commands. Each track and command grows from a seed of its own, so a failure shrinks by
//! dropping them.

mod acts;
mod cases;
mod commands;
mod dice;
mod drafts;
mod runner;
mod shows;

pub(crate) use acts::{Act, ENTITIES, Load, Offer, Options, Who};
pub(crate) use cases::{Case, check};
pub(crate) use commands::Command;
pub(crate) use dice::Dice;
pub(crate) use drafts::{PROPERTIES, ROLES, SOUNDS, Style};
pub(crate) use runner::{run, seeds};
pub(crate) use shows::{Script, Show, shows};

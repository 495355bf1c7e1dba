//! Random sequences and commands. Each track and command grows from a seed of its own, so a failure shrinks by
//! dropping them, and then by pruning what is left.

mod acts;
mod cases;
mod census;
mod commands;
mod dice;
mod drafts;
mod filming;
mod maker;
mod pruning;
mod runner;
mod shows;
mod staging;
mod story;

pub(crate) use acts::{Act, ENTITIES, Entrance, Load, Offer, Options, Who};
pub(crate) use cases::{Case, check, check_with_stories};
pub(crate) use commands::Command;
pub(crate) use dice::Dice;
pub(crate) use filming::KEYED_ROLES;
pub(crate) use maker::{ALL_ROLES, PROPERTIES, ROLES, SOUNDS, Style};
pub(crate) use runner::{run, seeds};
pub(crate) use shows::{Script, Show, shows};
pub(crate) use staging::{KEPT, UNKNOWN_PREFAB};
pub(crate) use story::WARPED;

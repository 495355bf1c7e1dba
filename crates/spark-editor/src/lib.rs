//! The inside of the `spark-editor` program, open only to its tests and benchmark. Any of it may change in any release.
//!
//! Each row uses only those above it:
//!
//! | Module | Is |
//! |---|---|
//! | `json`, `worker` | a tree that prints back byte for byte; a thread that takes the latest job |
//! | `model` | what a tree means: tracks, lanes, items, curves, the selection |
//! | `edit`, `document` | changes to a tree; their history |
//! | `files`, `builder`, `transport` | the disk; loading as a game would; the player, with its sound |
//! | `session` | all of these together, with no window |
//! | `ui` | the widgets |

#![doc(hidden)]
#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "there is no public API")]

pub mod builder;
pub mod document;
pub mod edit;
pub mod files;

pub mod json;
pub mod model;

pub mod session;
pub mod transport;
pub mod ui;
mod worker;

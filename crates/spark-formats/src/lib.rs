//! Opens the files that people have as Spark sequences: sequence JSON, glTF and GLB, SRT and WebVTT, keyframe JSON and
//! the `.spark` binary. They are told apart by content, not by name.
//!
//! ```no_run
//! let sequence = spark_formats::load("assets/intro.json")?;
//! # Ok::<(), spark_formats::Error>(())
//! ```
//!
//! A [`Loader`] has the options, loads from memory too, and gives the warnings. An [`Error`] has every problem at once:
//!
//! ```
//! let text = r#"{ "tracks": [
//!   { "type": "fade", "keys": [{ "time": 0, "opacty": 1 }] }
//! ] }"#;
//! let no_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
//! let error = spark_formats::Loader::new().load_bytes("intro.json", text.as_bytes(), no_files).unwrap_err();
//! assert_eq!(error.to_string(), r#"error: unknown field "opacty" in a fade key
//!  --> intro.json:2:43
//!   |
//! 2 |   { "type": "fade", "keys": [{ "time": 0, "opacty": 1 }] }
//!   |                                           ^^^^^^^^
//!   = help: did you mean "opacity"?"#);
//! ```
//!
//! [`save`] and [`to_json`] go the other way, and lose nothing. With the `watch` feature, a `Watcher` reloads a
//! sequence when any of its files changes. A game that ships only `.spark` files does not need this crate:
//! `spark-sequencer` reads them by itself.
//!
//! # Panics
//! No file makes this crate panic, hang or fetch a URL. Sizes, nesting and the number of keys have limits far above
//! real use, and a length is checked against the bytes that are there before room is made for it.

#![forbid(unsafe_code)]

mod css;
mod detect;
mod diagnostic;
mod error;
mod format;
mod gltf;
mod json;
mod keyframes;
mod limits;
mod loaded;
mod loader;
mod origin;
mod places;
mod report;
mod save;
mod sequence;
mod session;
mod store;
mod subtitles;
mod text;
mod values;
#[cfg(feature = "watch")]
mod watch;

pub use diagnostic::{Diagnostic, JsonStep, Severity};
pub use error::Error;
pub use format::Format;
pub use loaded::Loaded;
pub use loader::{Loader, load};
pub use origin::{Origin, Origins};
pub use save::{save, write_atomically};
pub use sequence::{schema, starter, to_json};
#[cfg(feature = "watch")]
pub use watch::Watcher;

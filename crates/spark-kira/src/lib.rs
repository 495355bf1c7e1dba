#![cfg_attr(feature = "files", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "files"), doc = "The sound of Spark cutscenes, through kira.")]
#![forbid(unsafe_code)]

mod buses;
mod error;
#[cfg(feature = "files")]
mod folder;
mod link;
mod offline;
mod ramp;
mod settings;
mod sink;
mod sound;
mod sounds;
mod space;
mod timing;
mod voice;
mod voices;

pub use error::{Error, ErrorKind};
/// The version of kira that this crate uses.
#[cfg(feature = "kira-012")]
pub use kira;
pub use offline::Offline;
pub use settings::Settings;
pub use sink::KiraSink;
pub use sound::Sound;
pub use sounds::Sounds;
pub use space::HearingRange;

/// The examples of the manual's page.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../docs/kira.md")]
struct Manual;

//! The cutscene asset, and how it is loaded.

mod cutscene;
mod files;
mod loader;
mod retry;
#[cfg(feature = "audio")]
mod sound;
#[cfg(feature = "audio")]
mod sound_search;

pub use cutscene::Cutscene;
pub(crate) use loader::CutsceneLoader;
pub use loader::CutsceneLoaderSettings;
pub(crate) use retry::retry_loads;
#[cfg(feature = "audio")]
pub use sound::CutsceneSound;
#[cfg(feature = "audio")]
pub(crate) use sound::SoundLoader;

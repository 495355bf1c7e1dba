#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "animation")]
mod animation;
mod asset;
#[cfg(feature = "audio")]
mod audio;
mod camera;
#[cfg(feature = "animation")]
mod clips;
mod clock;
mod convert;
mod events;
#[cfg(feature = "gltf")]
mod gltf;
mod hierarchy;
mod player;
mod plugin;
mod prefabs;
mod properties;
#[cfg(feature = "render")]
mod render;
mod roles;
mod runtime;
mod sets;
#[cfg(feature = "ui")]
pub mod ui;

#[cfg(feature = "audio")]
pub use asset::CutsceneSound;
pub use asset::{Cutscene, CutsceneLoaderSettings};
#[cfg(feature = "audio")]
pub use audio::{BusVolumes, SparkAudioPlugin};
// Bevy's traits need them to be public, and the tests listen to them.
#[cfg(feature = "audio")]
#[doc(hidden)]
pub use audio::{VoiceDecoder, VoiceSource};
pub use camera::{CameraSweep, CutsceneCamera, CutsceneFit, GameplayLookAt, Sweep};
#[cfg(feature = "animation")]
pub use clips::NamedClips;
pub use clock::CutsceneClock;
pub use convert::{Bevy, bevy_color, bevy_entity};
pub use events::{
    ChoiceMade, ChoicesOffered, CutsceneEnded, CutsceneEvent, CutsceneJump, CutsceneNotice, CutsceneSpan,
    CutsceneStarted, CutsceneVoice, EndReason, VoiceAction,
};
#[cfg(feature = "gltf")]
pub use gltf::SparkGltfPlugin;
pub use player::{CutscenePlayer, CutsceneStatus};
pub use plugin::{SparkPlugin, SparkPlugins};
pub use prefabs::{CutsceneActor, CutscenePrefabs};
pub use properties::{CutsceneProperties, Letterbox, Wipe};
pub use roles::CutsceneRole;
pub use runtime::{Cutscenes, CutscenesRef, SoundLengths, cutscene_active};
pub use sets::SparkSystems;
/// The runtime beneath, for its `Playback`, `Snapshot`, drafts and presets.
pub use spark_sequencer as sequencer;

/// What most games use.
pub mod prelude {
    pub use spark_sequencer::SpanPhase;

    pub use crate::{
        ChoiceMade, ChoicesOffered, Cutscene, CutsceneCamera, CutsceneEnded, CutsceneEvent, CutscenePlayer,
        CutsceneRole, CutsceneSpan, CutsceneStarted, CutsceneStatus, Cutscenes, CutscenesRef, SparkPlugins,
        SparkSystems, cutscene_active,
    };
}

// The manual is no part of the package, so its examples are tested only in the repository.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;

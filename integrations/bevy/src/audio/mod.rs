//! Plays voices through `bevy_audio`.

mod source;
mod voices;

use bevy_app::prelude::*;
use bevy_asset::AssetApp;
use bevy_audio::{AddAudioSource, AudioPlugin};
use bevy_ecs::prelude::*;
pub use source::{VoiceDecoder, VoiceSource};
pub use voices::BusVolumes;

use crate::asset::{CutsceneSound, SoundLoader};
use crate::sets::SparkSystems;

/// Loads each cutscene's sounds with it, and plays its cues. Disable it to play them yourself, from
/// [`CutsceneVoice`](crate::CutsceneVoice).
#[derive(Debug, Default)]
pub struct SparkAudioPlugin;

impl Plugin for SparkAudioPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<AudioPlugin>() {
            app.add_audio_source::<VoiceSource>();
        } else {
            // A server has no speakers, but its cutscenes must still wait as long for each line.
            app.init_asset::<VoiceSource>();
        }
        let systems = (voices::despawn_unheard, voices::obey_cues, voices::steer).chain();
        app.init_asset::<CutsceneSound>()
            .register_asset_loader(SoundLoader)
            .init_resource::<BusVolumes>()
            .add_systems(PostUpdate, systems.in_set(SparkSystems::Present));
    }
}

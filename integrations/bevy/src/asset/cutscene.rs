//! A sequence, with the assets that it plays.

use std::collections::HashMap;

use bevy_asset::{Asset, Handle, UntypedAssetId, VisitAssetDependencies};
use bevy_reflect::TypePath;
use bevy_world_serialization::WorldAsset;
use spark_sequencer::Sequence;

#[cfg(feature = "audio")]
use super::sound::CutsceneSound;

/// A sequence as an asset, with its sounds and the scenes that it spawns.
///
/// Load one from any file that Spark reads, or make one in code:
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::prelude::*;
/// use spark_bevy::sequencer::{self, presets};
///
/// fn fade_in(mut commands: Commands, mut cutscenes: ResMut<Assets<Cutscene>>) -> Result {
///     let fade = cutscenes.add(presets::fade_in(sequencer::Color::BLACK, 2.0).build()?);
///     commands.spawn(CutscenePlayer::new(fade).despawn_at_end());
///     Ok(())
/// }
/// ```
#[derive(TypePath, Clone, Debug)]
pub struct Cutscene {
    sequence: Sequence,
    pub(crate) has_clips: bool,
    #[cfg(feature = "audio")]
    pub(crate) sounds: HashMap<String, Handle<CutsceneSound>>,
    pub(crate) prefabs: HashMap<String, Handle<WorldAsset>>,
}

impl Cutscene {
    /// A cutscene with no sounds or scenes yet.
    pub fn new(sequence: Sequence) -> Self {
        Self {
            has_clips: !sequence.assets().clips.is_empty(),
            sequence,
            #[cfg(feature = "audio")]
            sounds: HashMap::new(),
            prefabs: HashMap::new(),
        }
    }

    /// What it plays.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// Has the cues that name `sound` play this one.
    #[cfg(feature = "audio")]
    #[must_use]
    pub fn with_sound(mut self, sound: impl Into<String>, handle: Handle<CutsceneSound>) -> Self {
        self.sounds.insert(sound.into(), handle);
        self
    }

    /// Has the roles that are spawned from `prefab` be this scene.
    #[must_use]
    pub fn with_prefab(mut self, prefab: impl Into<String>, scene: Handle<WorldAsset>) -> Self {
        self.prefabs.insert(prefab.into(), scene);
        self
    }
}

impl From<Sequence> for Cutscene {
    fn from(sequence: Sequence) -> Self {
        Self::new(sequence)
    }
}

impl Asset for Cutscene {}

impl VisitAssetDependencies for Cutscene {
    fn visit_dependencies(&self, visit: &mut impl FnMut(UntypedAssetId)) {
        #[cfg(feature = "audio")]
        self.sounds.values().for_each(|sound| visit(sound.id().untyped()));
        self.prefabs.values().for_each(|scene| visit(scene.id().untyped()));
    }
}

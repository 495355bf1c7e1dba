//! Reads a cutscene, and what it refers to, through Bevy's asset sources.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetServer, Assets, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_world_serialization::WorldAsset;
use serde::{Deserialize, Serialize};
use spark_formats::{Loaded, Loader};
use tracing::{error, warn};

use super::cutscene::Cutscene;
use super::files::{read_file, sibling};
use super::retry::{Retries, SeenFile};
#[cfg(feature = "audio")]
use super::{sound::CutsceneSound, sound_search::load_sounds};

/// Options for loading a [`Cutscene`], in a `.meta` file or in code.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::{Cutscene, CutsceneLoaderSettings};
///
/// fn load(assets: &AssetServer) -> Handle<Cutscene> {
///     let shared = |settings: &mut CutsceneLoaderSettings| settings.sound_folders = vec!["audio/story".into()];
///     assets.load_builder().with_settings(shared).load("intro.json")
/// }
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq)]
#[serde(default)]
#[non_exhaustive]
pub struct CutsceneLoaderSettings {
    /// Where to look for sounds first, from the root of the assets. Then they are sought beside the cutscene's file, and
    /// beside each that it includes.
    pub sound_folders: Vec<PathBuf>,
    /// Of a glTF file, the animations to play, by name or index. By default all, but of two that drive one value the first.
    pub animations: Option<Vec<String>>,
    /// Of a glTF file, the one scene to read.
    pub scene: Option<String>,
    /// The encoding of text that is not Unicode, such as `shift_jis`.
    pub encoding: Option<String>,
}

impl CutsceneLoaderSettings {
    fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        if let Some(animations) = &self.animations {
            loader = loader.animations(animations);
        }
        if let Some(scene) = &self.scene {
            loader = loader.scene(scene);
        }
        if let Some(encoding) = &self.encoding {
            loader = loader.encoding(encoding);
        }
        loader
    }
}

#[derive(TypePath)]
pub(crate) struct CutsceneLoader {
    /// While Bevy watches for changes.
    retries: Option<Retries>,
    /// Asking for an asset of a type that the app lacks is a panic.
    loads_scenes: bool,
    #[cfg(feature = "audio")]
    loads_sounds: bool,
}

impl FromWorld for CutsceneLoader {
    fn from_world(world: &mut World) -> Self {
        let is_watching = world.resource::<AssetServer>().watching_for_changes();
        Self {
            retries: Some(world.get_resource_or_init::<Retries>().clone()).filter(|_| is_watching),
            loads_scenes: world.contains_resource::<Assets<WorldAsset>>(),
            #[cfg(feature = "audio")]
            loads_sounds: world.contains_resource::<Assets<CutsceneSound>>(),
        }
    }
}

/// The files that a cutscene has asked for, by the paths that Spark gave them.
type Files = HashMap<PathBuf, io::Result<Vec<u8>>>;

impl AssetLoader for CutsceneLoader {
    type Asset = Cutscene;
    type Settings = CutsceneLoaderSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &CutsceneLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Cutscene, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files::new();
        let loaded = match load_with_references(&settings.loader(), &bytes, &mut files, context).await {
            Ok(loaded) => loaded,
            Err(error) => return self.fall_back(&error, &files, context),
        };
        for warning in loaded.warnings() {
            warn!("\n{warning}");
        }

        let mut cutscene = Cutscene::new(loaded.sequence().clone());
        if self.loads_scenes {
            load_prefabs(&mut cutscene, context);
        }
        let absent = self.load_sounds(&mut cutscene, settings, &loaded, context).await;
        if let Some(retries) = &self.retries {
            retries.note_success(context.path(), &cutscene, absent);
        }
        Ok(cutscene)
    }

    /// A `Handle<Cutscene>` loads from a file of any name. These are for loads with no type, such as of a folder.
    fn extensions(&self) -> &[&str] {
        &["spark", "cutscene.json"]
    }
}

impl CutsceneLoader {
    fn fall_back(
        &self,
        error: &spark_formats::Error,
        files: &Files,
        context: &LoadContext<'_>,
    ) -> Result<Cutscene, BevyError> {
        let seen = files.iter().map(|(path, read)| SeenFile::new(sibling(context, path), read.as_deref().ok()));
        let last_good = self.retries.as_ref().and_then(|retries| retries.note_failure(context.path(), seen.collect()));
        let cutscene = last_good.ok_or_else(|| format!("\n{error}"))?;
        error!("the last good version of {} stays, since this one has errors:\n{error}", context.path());
        Ok(cutscene)
    }

    /// Gives the files in which a sound was sought and never found.
    #[cfg_attr(not(feature = "audio"), expect(unused_variables, reason = "there are no sounds"))]
    async fn load_sounds(
        &self,
        cutscene: &mut Cutscene,
        settings: &CutsceneLoaderSettings,
        loaded: &Loaded,
        context: &mut LoadContext<'_>,
    ) -> Vec<SeenFile> {
        #[cfg(feature = "audio")]
        if self.loads_sounds {
            return load_sounds(cutscene, &settings.sound_folders, loaded.sound_folders(), context).await;
        }
        Vec::new()
    }
}

/// Spark's loader cannot wait for a file. So it is refused those that have not been read, and run again once they have.
async fn load_with_references(
    loader: &Loader,
    bytes: &[u8],
    files: &mut Files,
    context: &mut LoadContext<'_>,
) -> Result<Loaded, spark_formats::Error> {
    loop {
        let mut wanted = Vec::new();
        let result = loader.load_bytes(context.path().path(), bytes, |path| match files.get(path) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => {
                wanted.push(path.to_owned());
                Err(io::ErrorKind::WouldBlock.into())
            }
        });
        if wanted.is_empty() {
            return result;
        }
        wanted.sort();
        wanted.dedup();
        for path in wanted {
            let read = read_file(context, &path).await;
            files.insert(path, read);
        }
    }
}

/// A prefab that is named as a glTF file is that file's scene, counted from the cutscene's folder.
fn load_prefabs(cutscene: &mut Cutscene, context: &mut LoadContext<'_>) {
    let sequence = cutscene.sequence().clone();
    let is_gltf = |extension: &str| ["glb", "gltf"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    for prefab in sequence.assets().prefabs {
        let Ok(path) = context.path().resolve_embed_str(prefab) else { continue };
        if path.get_extension().is_some_and(is_gltf) && !path.is_unapproved() {
            let path = if path.label().is_some() { path } else { path.with_label("Scene0") };
            cutscene.prefabs.insert(prefab.into(), context.load(path));
        }
    }
}

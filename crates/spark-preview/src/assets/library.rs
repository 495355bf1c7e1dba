//! Finding and keeping the files.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spark_formats::__internal::{
    ModelSource, ModelUse, OpenedModel, ScenePick, file_warning, model_sources, open_model, open_model_with,
};
use spark_formats::{Diagnostic, Loaded, Loader};
use spark_kira::Sounds;
use spark_sequencer::__internal::sound_files;
use spark_sequencer::Sequence;

use super::asset::Asset;
use super::recording::Recording;
use super::stamp::Stamp;

/// The models of one sequence.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// Those that could be read, each with what it is for.
    pub(crate) models: Vec<(ModelSource, Arc<Asset>)>,
    /// What could not be read.
    pub warnings: Vec<Diagnostic>,
    /// Those that were read or looked for, as they were then.
    pub files: Vec<(PathBuf, Stamp)>,
}

/// The sounds of one sequence.
#[derive(Clone, Debug, Default)]
pub struct Soundtrack {
    /// Those that were found, by the names that cues give them.
    pub recordings: BTreeMap<String, Arc<Recording>>,
    /// Those for which there is no file. A game may have them elsewhere.
    pub missing: Vec<String>,
    /// The files that are there but cannot be played.
    pub warnings: Vec<Diagnostic>,
    /// Those that were read or looked for, as they were then.
    pub files: Vec<(PathBuf, Stamp)>,
}

#[derive(Debug)]
struct KeptModel {
    asset: Option<Arc<Asset>>,
    warnings: Vec<Diagnostic>,
    files: Vec<(PathBuf, Stamp)>,
    /// The clips that were asked of it.
    asked: BTreeSet<String>,
}

#[derive(Debug)]
struct KeptSound {
    stamp: Stamp,
    recording: Result<Arc<Recording>, String>,
}

/// Reads models and sounds. It keeps those of the last sequence, so that an edit does not read them again.
#[derive(Debug, Default)]
pub struct Library {
    models: HashMap<(PathBuf, Option<ScenePick>), KeptModel>,
    sounds: HashMap<PathBuf, KeptSound>,
}

impl Library {
    /// The models of a loaded sequence. `loader` has the options that it was loaded with.
    pub fn scenery(&mut self, loader: &Loader, loaded: &Loaded) -> Scenery {
        self.read_scenery(loaded, |source, clips| open_model(loader, source, clips))
    }

    /// The same, with `resolver` in place of the disk.
    pub fn scenery_with(loaded: &Loaded, mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Scenery {
        Self::default().read_scenery(loaded, |source, clips| open_model_with(source, clips, &mut resolver))
    }

    fn read_scenery(
        &mut self,
        loaded: &Loaded,
        mut open: impl FnMut(&ModelSource, &BTreeSet<String>) -> OpenedModel,
    ) -> Scenery {
        let clips: BTreeSet<_> = loaded.sequence().assets().clips.into_iter().map(String::from).collect();
        let mut earlier = std::mem::take(&mut self.models);
        let mut scenery = Scenery::default();
        for source in model_sources(loaded).iter().cloned().chain(self_naming_prefabs(loaded)) {
            let kept = self.models.entry((source.file.clone(), source.scene.clone())).or_insert_with_key(|key| {
                let known = earlier.remove(key).filter(|known| known.serves(&clips));
                let kept = known.unwrap_or_else(|| KeptModel::read(&source, &clips, &mut open));
                // An included file's own warnings have come with the load.
                let is_new = |warning: &&Diagnostic| !loaded.warnings().contains(warning);
                scenery.warnings.extend(kept.warnings.iter().filter(is_new).cloned());
                scenery.files.extend_from_slice(&kept.files);
                kept
            });
            scenery.models.extend(kept.asset.clone().map(|asset| (source, asset)));
        }
        scenery
    }

    /// The sounds of a sequence, each from the first of `folders` that has a file for it.
    pub fn soundtrack(&mut self, sequence: &Sequence, folders: &[PathBuf]) -> Soundtrack {
        let mut earlier = std::mem::take(&mut self.sounds);
        let mut soundtrack = Soundtrack::default();
        for name in sequence.assets().sounds {
            let Some((folder, file, stamp)) = soundtrack.find(name, folders) else {
                soundtrack.missing.push(name.into());
                continue;
            };
            let kept = self.sounds.entry(file.clone()).or_insert_with(|| {
                let known = earlier.remove(&file).filter(|known| known.stamp == stamp);
                known.unwrap_or_else(|| KeptSound { stamp, recording: read_sound(name, folder) })
            });
            match &kept.recording {
                Ok(recording) => _ = soundtrack.recordings.insert(name.into(), recording.clone()),
                Err(cause) => soundtrack.warnings.push(file_warning(&file, &format!("{cause}, so it is silent"), None)),
            }
        }
        soundtrack
    }
}

impl KeptModel {
    fn read(
        source: &ModelSource,
        clips: &BTreeSet<String>,
        open: impl FnOnce(&ModelSource, &BTreeSet<String>) -> OpenedModel,
    ) -> Self {
        // Before the read, so that an export which ends meanwhile is noticed.
        let own_stamp = Stamp::of(&source.file);
        let OpenedModel { model, mut warnings, files } = open(source, clips);
        let stamped = |file: PathBuf| {
            let stamp = if file == source.file { own_stamp } else { Stamp::of(&file) };
            (file, stamp)
        };
        let asset = model.map(|model| Arc::new(Asset::new(model, &source.file, &mut warnings)));
        Self { asset, warnings, files: files.into_iter().map(stamped).collect(), asked: clips.clone() }
    }

    fn serves(&self, clips: &BTreeSet<String>) -> bool {
        let mut animations = self.asset.iter().flat_map(|asset| &asset.model.animations);
        let lacks_a_clip = animations.any(|name| clips.contains(name) && !self.asked.contains(name));
        !lacks_a_clip && self.files.iter().all(|(file, stamp)| Stamp::of(file) == *stamp)
    }
}

/// The prefabs that are named after a glTF file beside the sequence, and have been given no other.
fn self_naming_prefabs(loaded: &Loaded) -> Vec<ModelSource> {
    let is_gltf = |prefab: &&str| [".glb", ".gltf"].iter().any(|ending| prefab.to_ascii_lowercase().ends_with(ending));
    let prefabs = loaded.sequence().assets().prefabs.into_iter().filter(is_gltf);
    let sources =
        prefabs.map(|name| ModelSource::new(loaded.files()[0].with_file_name(name), ModelUse::Prefab(name.into())));
    sources.filter(|source| model_sources(loaded).iter().all(|named| named.usage != source.usage)).collect()
}

fn read_sound(name: &str, folder: &Path) -> Result<Arc<Recording>, String> {
    let mut sounds = Sounds::new();
    sounds.load(name, folder).map_err(|error| error.to_string())?;
    sounds.remove(name).map(|sound| Arc::new(Recording::new(sound))).ok_or_else(String::new)
}

impl Scenery {
    /// The name of every animation of every model, each once.
    pub fn animations(&self) -> BTreeSet<&str> {
        let names = self.models.iter().flat_map(|(_, asset)| &asset.model.animations);
        names.map(String::as_str).filter(|name| !name.is_empty()).collect()
    }
}

impl Soundtrack {
    /// The folder and the file of a sound. It notes each file that it looks for.
    fn find<'a>(&mut self, name: &str, folders: &'a [PathBuf]) -> Option<(&'a Path, PathBuf, Stamp)> {
        let names = sound_files(name).ok()?;
        for (folder, name) in folders.iter().flat_map(|folder| names.iter().map(move |name| (folder, name))) {
            let file = folder.join(name);
            let stamp = Stamp::of(&file);
            self.files.push((file.clone(), stamp));
            if file.is_file() {
                return Some((folder, file, stamp));
            }
        }
        None
    }

    /// For a sink.
    pub fn sounds(&self) -> Sounds {
        self.recordings.iter().map(|(name, recording)| (name, recording.sound().clone())).collect()
    }
}

//! The models and the folders of sounds that a sequence's files name. A load notes them, and opens none.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::gltf::{Pick, Wanted};

/// A glTF file whose meshes the tools draw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModelSource {
    /// The file.
    pub file: PathBuf,
    /// The one scene of it to read, if one is picked.
    pub scene: Option<ScenePick>,
    /// What it stands for.
    pub usage: ModelUse,
    /// From the names in its file outwards: those of each include and clip on the way to the outermost sequence.
    renames: Vec<Arc<BTreeMap<String, String>>>,
}

/// A scene's name or index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScenePick(pub(crate) Wanted);

impl ScenePick {
    /// As it was given.
    pub fn as_str(&self) -> &str {
        &self.0.text
    }
}

/// Why a sequence has a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ModelUse {
    /// It is loaded, included or played as a child, so each of its nodes is a role.
    Included,
    /// It is the set. A node follows the role of its name, if there is one.
    Set,
    /// It is the look of this role, as its file names the role.
    Role(String),
    /// It is the look of each role that is spawned from this prefab.
    Prefab(String),
}

impl ModelSource {
    /// One whose names are those of the outermost sequence.
    pub fn new(file: PathBuf, usage: ModelUse) -> Self {
        Self { file, scene: None, usage, renames: Vec::new() }
    }

    pub(crate) fn with_scene(self, pick: Option<&Pick<'_>>) -> Self {
        Self { scene: pick.map(|pick| ScenePick(pick.wanted.clone())), ..self }
    }

    /// What the outermost sequence calls a node, a material's role, or the role of [`ModelUse::Role`].
    pub fn role_for<'a>(&'a self, name: &'a str) -> &'a str {
        self.renames.iter().fold(name, |name, renames| renames.get(name).map_or(name, String::as_str))
    }
}

/// What one file names, with all that it includes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Media {
    pub(crate) models: Vec<ModelSource>,
    pub(crate) sound_folders: Vec<PathBuf>,
}

impl Media {
    pub(crate) fn rename(&mut self, renames: &BTreeMap<String, String>) {
        if !renames.is_empty() && !self.models.is_empty() {
            let renames = Arc::new(renames.clone());
            self.models.iter_mut().for_each(|model| model.renames.push(renames.clone()));
        }
    }

    /// What is here already stays ahead. Children that share a file would repeat it without end, so nothing is twice.
    pub(crate) fn add(&mut self, other: Self) {
        extend_without_repeats(&mut self.models, other.models);
        self.models.truncate(crate::limits::MODELS);
        extend_without_repeats(&mut self.sound_folders, other.sound_folders);
    }
}

fn extend_without_repeats<T: Eq + std::hash::Hash + Clone>(list: &mut Vec<T>, more: Vec<T>) {
    if !more.is_empty() {
        let mut known: HashSet<_> = list.iter().cloned().collect();
        list.extend(more.into_iter().filter(|item| known.insert(item.clone())));
    }
}

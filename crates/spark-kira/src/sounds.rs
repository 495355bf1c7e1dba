//! Sounds by name.

use std::collections::{BTreeMap, BTreeSet};
#[cfg(feature = "files")]
use std::path::Path;

use crate::sound::Sound;
#[cfg(feature = "files")]
use crate::{error::Error, folder};

/// Sounds, by the names that cues give them. It needs no sink, so it can be filled on another thread.
///
/// ```
/// use spark_kira::{Sound, Sounds};
///
/// let mut sounds = Sounds::new();
/// sounds.insert("click", Sound::mono(48_000, [0.5, -0.5])?);
/// assert_eq!(sounds.names().collect::<Vec<_>>(), ["click"]);
/// # Ok::<(), spark_kira::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sounds {
    loaded: BTreeMap<String, Sound>,
    /// The names that the game has been told have no sound.
    reported: BTreeSet<String>,
}

impl Sounds {
    /// No sounds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sound, and gives the one that it replaces. Voices that have started keep the old one.
    pub fn insert(&mut self, name: impl Into<String>, sound: Sound) -> Option<Sound> {
        let name = name.into();
        self.reported.remove(&name);
        self.loaded.insert(name, sound)
    }

    /// Takes a sound out. Voices that have started play on.
    pub fn remove(&mut self, name: &str) -> Option<Sound> {
        self.loaded.remove(name)
    }

    /// Adds all of `other`, whose sounds replace those of the same name.
    pub fn merge(&mut self, other: Self) {
        self.reported.extend(other.reported);
        for (name, sound) in other.loaded {
            self.insert(name, sound);
        }
    }

    /// The sound of this name.
    pub fn get(&self, name: &str) -> Option<&Sound> {
        self.loaded.get(name)
    }

    /// The names, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.loaded.keys().map(String::as_str)
    }

    /// Loads each sound of a sequence and its children that is not here yet, as [`load`](Self::load) does. It gives
    /// one error for each that fails, and loads the rest.
    #[cfg(feature = "files")]
    #[must_use = "these sounds will be silent, and are not reported again"]
    pub fn load_for(&mut self, sequence: &spark_sequencer::Sequence, folder: impl AsRef<Path>) -> Vec<Error> {
        let mut errors = Vec::new();
        for name in sequence.assets().sounds {
            if self.get(name).is_none() {
                errors.extend(self.load(name, folder.as_ref()).err());
            }
        }
        errors
    }

    /// Loads a sound, or loads it again. If that fails, the old one stays.
    ///
    /// The name is the file's path in `folder`, such as `voice/hello.ogg`. Without one of the extensions `.wav`,
    /// `.ogg`, `.flac` and `.mp3`, they are tried in that order. A name or a link that leaves the folder is an error.
    #[cfg(feature = "files")]
    pub fn load(&mut self, name: &str, folder: impl AsRef<Path>) -> Result<(), Error> {
        match folder::load(folder.as_ref(), name) {
            Ok(sound) => {
                self.insert(name, sound);
                Ok(())
            }
            Err(error) => {
                self.mark_reported(name);
                Err(error.of_sound(name))
            }
        }
    }

    pub(crate) fn was_reported(&self, name: &str) -> bool {
        self.reported.contains(name)
    }

    pub(crate) fn mark_reported(&mut self, name: &str) {
        self.reported.insert(name.to_owned());
    }
}

impl<N: Into<String>> FromIterator<(N, Sound)> for Sounds {
    fn from_iter<I: IntoIterator<Item = (N, Sound)>>(sounds: I) -> Self {
        let loaded = sounds.into_iter().map(|(name, sound)| (name.into(), sound)).collect();
        Self { loaded, reported: BTreeSet::new() }
    }
}

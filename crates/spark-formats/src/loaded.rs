//! The result of a load.

use std::path::PathBuf;

use spark_sequencer::{Draft, Sequence};

use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::media::{Media, ModelSource};
use crate::provenance::Provenances;

/// A sequence, with what tools want to know about the files that it came from.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub(crate) sequence: Sequence,
    pub(crate) draft: Draft,
    pub(crate) format: Format,
    pub(crate) animations: Vec<String>,
    pub(crate) provenances: Provenances,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) hints: Vec<Diagnostic>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) media: Media,
}

impl Loaded {
    /// The sequence, ready to play.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The sequence, freeing the rest.
    pub fn into_sequence(self) -> Sequence {
        self.sequence
    }

    /// What the sequence was built from, with every file that it refers to folded in.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What kind of file was loaded.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The name of every animation of a glTF file, whether it plays or not, in the file's order. One without a name has
    /// an empty one. Other kinds of file have none.
    pub fn animations(&self) -> &[String] {
        &self.animations
    }

    /// Which of the draft's tracks, markers and roles are the file's own, and which are included.
    pub fn provenances(&self) -> &Provenances {
        &self.provenances
    }

    /// What is legal, but probably a mistake: file by file, and within a file from the top.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What plays just as it is written, but looks like a mistake, in the same order. There are none unless
    /// [`Loader::hints`](crate::Loader::hints) asked for them.
    pub fn hints(&self) -> &[Diagnostic] {
        &self.hints
    }

    /// The file that was loaded, then every other that it depends on, once each.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Where its sounds are sought, in order: the folders that it and the files it refers to name as `sounds`, and then
    /// those that all these files are in.
    pub fn sound_folders(&self) -> &[PathBuf] {
        &self.media.sound_folders
    }
}

/// The glTF files that the tools draw for a sequence: those that it names for them, and those that it includes or plays.
pub fn model_sources(loaded: &Loaded) -> &[ModelSource] {
    &loaded.media.models
}

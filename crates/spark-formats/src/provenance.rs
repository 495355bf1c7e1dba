//! Which file each part of a draft came from.

use std::path::PathBuf;

/// Where a track, marker or role of a loaded draft came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provenance {
    /// The loaded file itself.
    #[non_exhaustive]
    Own {
        /// Its place in the file's `tracks`, `markers` or `roles`. In the other formats, its place in the draft.
        index: usize,
    },
    /// A file that the loaded file includes, directly or through others.
    #[non_exhaustive]
    Included {
        /// The place in the loaded file's `include` of the entry that brought it in.
        include: usize,
        /// The file in which it is written.
        file: PathBuf,
    },
}

/// The [`Provenance`] of each track, marker and role of a loaded draft, in the draft's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenances {
    pub(crate) tracks: Vec<Provenance>,
    pub(crate) markers: Vec<Provenance>,
    pub(crate) roles: Vec<Provenance>,
}

impl Provenances {
    /// One for each of the draft's tracks.
    pub fn tracks(&self) -> &[Provenance] {
        &self.tracks
    }

    /// One for each of the draft's markers.
    pub fn markers(&self) -> &[Provenance] {
        &self.markers
    }

    /// One for each of the draft's roles. An included role that the file changes is its own.
    pub fn roles(&self) -> &[Provenance] {
        &self.roles
    }
}

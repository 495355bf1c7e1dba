//! Telling whether a file has changed.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// Cheap to take, and different after a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(Option<SystemTime>, u64)>);

impl Stamp {
    /// That of a file which is not there.
    pub const MISSING: Self = Self(None);

    /// Unlike that of any file, there or not.
    pub const UNKNOWN: Self = Self(Some((None, u64::MAX)));

    /// That of a file now.
    pub fn of(path: &Path) -> Self {
        Self(fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len())))
    }
}

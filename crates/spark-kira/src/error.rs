//! What can go wrong.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a sound could not be loaded or played, or a sink could not be made. It names the sound and the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    sound: Option<String>,
    path: Option<PathBuf>,
    cause: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no such sound, or no file for it.
    Missing,
    /// A sound's name leads out of its folder.
    OutsideFolder,
    /// A file or folder cannot be read, or does not hold a sound.
    Unreadable,
    /// An argument cannot be used, such as a sample rate of 0.
    Invalid,
    /// There is no room for another voice, bus or listener.
    Full,
    /// The audio device cannot be opened.
    Device,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, sound: None, path: None, cause: cause.to_string() }
    }

    pub(crate) fn of_sound(self, sound: &str) -> Self {
        Self { sound: Some(sound.to_owned()), ..self }
    }

    #[cfg(feature = "files")]
    pub(crate) fn at(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    /// What kind it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the sound that it concerns.
    pub fn sound(&self) -> Option<&str> {
        self.sound.as_deref()
    }

    /// The file that it concerns, or the folder if no file was found.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            // A path holds a name from a sequence, whose control characters must not reach a terminal.
            write!(f, "{}: ", path.to_string_lossy().replace(char::is_control, "\u{fffd}"))?;
        }
        if let Some(sound) = &self.sound {
            write!(f, "sound {sound:?}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

use core::fmt;

/// Why a channel, a speed or a handle was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: &'static str,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A delay that is not finite.
    Delay,
    /// A duration that is negative, not finite, or missing where one is needed.
    Duration,
    /// A repeat count that is not above zero.
    Repeat,
    /// A speed or rate that is not finite.
    Speed,
    /// A name that is not a loop mode.
    Name,
    /// A handle to a channel that was removed.
    StaleHandle,
    /// Channels nested too deeply.
    Depth,
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind, message: &'static str) -> Self {
        Self { kind, message }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message)
    }
}

impl core::error::Error for Error {}

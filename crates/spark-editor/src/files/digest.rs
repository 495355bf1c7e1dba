//! Reading a file, and telling whether its content has changed.

use std::path::Path;
use std::{fs, io};

/// Stands for a file's content, also from one run of the editor to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub(super) u64);

impl Digest {
    /// FNV-1a.
    pub fn of(bytes: &[u8]) -> Self {
        Self(
            bytes
                .iter()
                .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }
}

/// Refuses pipes and devices, which could make the editor wait for ever, and what the loader would find too large.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        file if !file.is_file() => Err(io::Error::other("it is not an ordinary file")),
        file if file.len() > 1 << 30 => Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than 1 GiB")),
        _ => fs::read(path),
    }
}

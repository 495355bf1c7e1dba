//! ```text
//! file  = magic[8]  version:u32  length:u64  crc:u32  chunk*      (little-endian; length counts the chunks' bytes)
//! chunk = tag[4]  required:u8  length:u64  body                   (crc is CRC-32 of version, length and the chunks)
//! ```

use alloc::vec::Vec;
use core::fmt::Display;

use super::{Pack, Reader};
use crate::error::{Error, ErrorKind};

const VERSION: u32 = 1;
const HEADER: usize = 24;
const CRC_AT: usize = 20;

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Container {
    magic: &'static [u8; 8],
    what: &'static str,
}

#[derive(Debug)]
pub(crate) struct Writer(Vec<u8>);

#[derive(Debug)]
pub(crate) struct Chunk<'a> {
    pub(crate) tag: &'a [u8; 4],
    required: bool,
    body: &'a [u8],
    offset: usize,
    container: Container,
}

impl Container {
    // The high byte and the line ending show a transfer that took the file for text.
    pub(crate) const SEQUENCE: Self = Self { magic: b"\x89SPARK\r\n", what: ".spark file" };
    pub(crate) const SNAPSHOT: Self = Self { magic: b"\x89SPSNP\r\n", what: "snapshot" };

    /// Looks only at the letters, so that a file damaged in transfer is still told what is wrong with it.
    pub(crate) fn resembles(self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.magic[..6])
    }

    pub(crate) fn writer(self) -> Writer {
        let mut bytes = Vec::from(self.magic);
        bytes.extend(VERSION.to_le_bytes());
        bytes.resize(HEADER, 0);
        Writer(bytes)
    }

    pub(crate) fn damaged(self, cause: impl Display) -> Error {
        Error::new(ErrorKind::Damaged, format_args!("the {} is damaged: {cause}", self.what))
    }

    /// Checks the header and the checksum, and then visits each chunk.
    pub(crate) fn read<'a>(
        self,
        bytes: &'a [u8],
        mut visit: impl FnMut(Chunk<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !self.resembles(bytes) {
            return Err(Error::new(
                ErrorKind::Damaged,
                format_args!("this is not a {}: it begins otherwise", self.what),
            ));
        }
        let mut rest = bytes;
        let header = (take::<8>(&mut rest), take(&mut rest), take(&mut rest), take(&mut rest));
        let (Some(magic), Some(version), Some(length), Some(crc)) = header else {
            return Err(self.damaged("it ends inside its header"));
        };
        let (version, length) = (u32::from_le_bytes(*version), u64::from_le_bytes(*length));
        if magic != self.magic {
            return Err(self.damaged("its header was changed, perhaps by a tool that took it for text"));
        }
        if length != rest.len() as u64 {
            return Err(
                self.damaged(format_args!("it should hold {length} bytes after its header, but holds {}", rest.len()))
            );
        }
        if u32::from_le_bytes(*crc) != checksum(bytes) {
            return Err(self.damaged("its checksum does not match"));
        }
        if version != VERSION {
            let message = format_args!("the {} has format version {version}; this release reads {VERSION}", self.what);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        while !rest.is_empty() {
            let offset = bytes.len() - rest.len();
            let chunk = self.next_chunk(&mut rest, offset);
            visit(chunk.ok_or_else(|| self.damaged(format_args!("the chunk at byte {offset} runs past the end")))?)?;
        }
        Ok(())
    }

    fn next_chunk<'a>(self, rest: &mut &'a [u8], offset: usize) -> Option<Chunk<'a>> {
        let (tag, [required], length) = (take(rest)?, take(rest)?, take(rest)?);
        let body = rest.split_off(..usize::try_from(u64::from_le_bytes(*length)).ok()?)?;
        Some(Chunk { tag, required: *required != 0, body, offset, container: self })
    }
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn checksum(file: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[8..CRC_AT]);
    hasher.update(&file[HEADER..]);
    hasher.finalize()
}

impl Writer {
    /// Chunks with no header, to be [`append`](Self::append)ed to a file.
    pub(crate) fn fragment() -> Self {
        Self(Vec::new())
    }

    /// Adds a required chunk, whose body `write` appends.
    pub(crate) fn chunk(&mut self, tag: &[u8; 4], write: impl FnOnce(&mut Vec<u8>)) {
        self.0.extend(tag);
        self.0.extend([1, 0, 0, 0, 0, 0, 0, 0, 0]);
        let start = self.0.len();
        write(&mut self.0);
        let length = (self.0.len() - start) as u64;
        self.0[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }

    pub(crate) fn append(&mut self, fragment: &[u8]) {
        self.0.extend_from_slice(fragment);
    }

    pub(crate) fn into_fragment(self) -> Vec<u8> {
        self.0
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        let length = (self.0.len() - HEADER) as u64;
        self.0[12..CRC_AT].copy_from_slice(&length.to_le_bytes());
        let crc = checksum(&self.0);
        self.0[CRC_AT..HEADER].copy_from_slice(&crc.to_le_bytes());
        self.0.shrink_to_fit();
        self.0
    }
}

impl<'a> Chunk<'a> {
    /// Reads the whole body.
    pub(crate) fn body<T: Pack>(&self, reader: &mut Reader<'a>) -> Result<T, Error> {
        reader.whole(self.body).ok_or_else(|| self.fault("cannot be read"))
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        self.container.damaged(format_args!(
            "the chunk \"{}\" at byte {} {cause}",
            self.tag.escape_ascii(),
            self.offset
        ))
    }

    /// Passes over a chunk that this release does not know, if the writer allowed that.
    pub(crate) fn skip(&self) -> Result<(), Error> {
        if !self.required {
            return Ok(());
        }
        let (what, tag) = (self.container.what, self.tag.escape_ascii());
        let message =
            format_args!("the {what} needs the chunk \"{tag}\" (at byte {}), which this release lacks", self.offset);
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

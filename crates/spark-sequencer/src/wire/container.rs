//! The container that `.spark` files and snapshots share. `docs/compatibility.md` gives its layout.

use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Range;

use super::pack::{Pack, Packer, Reader};
use crate::error::{Error, ErrorKind};

const VERSION: u32 = 1;
const MAGIC_SIZE: usize = 8;
const LENGTH_AT: Range<usize> = 12..20;
const CRC_AT: Range<usize> = 20..24;
const HEADER_SIZE: usize = 24;
/// Enough for a tween, which is packed whenever it is built.
const FIRST_CAPACITY: usize = 256;

pub(crate) type Tag = [u8; 4];

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Container {
    magic: &'static [u8; MAGIC_SIZE],
    what: &'static str,
}

/// What a reader that does not know a chunk must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// Pass over it: the file plays rightly without.
    Optional = 0,
    /// Refuse the file, which it would play wrongly.
    Required = 1,
}

/// Chunks in the making.
#[derive(Debug)]
pub(crate) struct Writer(Packer);

impl Default for Writer {
    fn default() -> Self {
        Self(Packer { bytes: Vec::with_capacity(FIRST_CAPACITY), refused: None })
    }
}

#[derive(Debug)]
pub(crate) struct Chunk<'a> {
    pub(crate) tag: &'a Tag,
    need: Need,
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

    /// A writer that begins with a header, for [`Writer::finish`] to complete.
    pub(crate) fn writer(self) -> Writer {
        let mut bytes = Vec::with_capacity(FIRST_CAPACITY);
        bytes.extend(self.magic);
        bytes.extend(VERSION.to_le_bytes());
        bytes.resize(HEADER_SIZE, 0);
        Writer(Packer { bytes, refused: None })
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
        let mut rest = self.check_header(bytes)?;
        while !rest.is_empty() {
            let offset = bytes.len() - rest.len();
            let Some(chunk) = self.next_chunk(&mut rest, offset) else {
                return Err(self.damaged(format_args!("the chunk at byte {offset} runs past the end")));
            };
            visit(chunk)?;
        }
        Ok(())
    }

    /// Gives the bytes of the chunks.
    fn check_header(self, bytes: &[u8]) -> Result<&[u8], Error> {
        if !self.resembles(bytes) {
            let message = format_args!("this is not a {}: it begins otherwise", self.what);
            return Err(Error::new(ErrorKind::Damaged, message));
        }
        let cut_short = || self.damaged("it ends inside its header");
        let mut rest = bytes;
        let magic = take(&mut rest).ok_or_else(cut_short)?;
        let version = u32::from_le_bytes(*take(&mut rest).ok_or_else(cut_short)?);
        let length = u64::from_le_bytes(*take(&mut rest).ok_or_else(cut_short)?);
        let crc = u32::from_le_bytes(*take(&mut rest).ok_or_else(cut_short)?);
        if magic != self.magic {
            return Err(self.damaged("its header was changed, perhaps by a tool that took it for text"));
        }
        if length != rest.len() as u64 {
            let cause = format_args!("it should hold {length} bytes after its header, but holds {}", rest.len());
            return Err(self.damaged(cause));
        }
        if crc != checksum(bytes) {
            return Err(self.damaged("its checksum does not match"));
        }
        if version != VERSION {
            let message = format_args!("the {} has format version {version}; this release reads {VERSION}", self.what);
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(rest)
    }

    fn next_chunk<'a>(self, rest: &mut &'a [u8], offset: usize) -> Option<Chunk<'a>> {
        let tag = take(rest)?;
        let need = if take(rest)? == &[0] { Need::Optional } else { Need::Required };
        let length = usize::try_from(u64::from_le_bytes(*take(rest)?)).ok()?;
        let body = rest.split_off(..length)?;
        Some(Chunk { tag, need, body, offset, container: self })
    }
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn checksum(file: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[MAGIC_SIZE..CRC_AT.start]);
    hasher.update(&file[HEADER_SIZE..]);
    hasher.finalize()
}

impl Writer {
    pub(crate) fn chunk(&mut self, tag: &Tag, need: Need, body: &impl Pack) {
        self.0.bytes.extend(tag);
        self.0.byte(need as u8);
        let length_at = self.0.bytes.len();
        self.0.bytes.extend(0_u64.to_le_bytes());
        let body_at = self.0.bytes.len();
        body.pack(&mut self.0);
        let length = (self.0.bytes.len() - body_at) as u64;
        self.0.bytes[length_at..body_at].copy_from_slice(&length.to_le_bytes());
    }

    /// Adds what another writer's [`into_chunks`](Self::into_chunks) gave.
    pub(super) fn append(&mut self, chunks: &[u8]) {
        self.0.bytes.extend_from_slice(chunks);
    }

    /// For a writer that has no header. It fails if anything had no stored form.
    pub(super) fn into_chunks(self) -> Result<Vec<u8>, Error> {
        match self.0.refused {
            None => Ok(self.0.bytes),
            Some(what) => {
                Err(Error::new(ErrorKind::Unsupported, format_args!("this release cannot store such {what}")))
            }
        }
    }

    /// For a writer from [`Container::writer`].
    pub(crate) fn finish(self) -> Vec<u8> {
        let mut bytes = self.0.bytes;
        let length = (bytes.len() - HEADER_SIZE) as u64;
        bytes[LENGTH_AT].copy_from_slice(&length.to_le_bytes());
        let crc = checksum(&bytes);
        bytes[CRC_AT].copy_from_slice(&crc.to_le_bytes());
        bytes.shrink_to_fit();
        bytes
    }
}

impl<'a> Chunk<'a> {
    /// Reads the whole body.
    pub(crate) fn body<T: Pack>(&self, reader: &mut Reader<'a>) -> Result<T, Error> {
        reader.whole(self.body).ok_or_else(|| {
            if reader.is_out_of_memory {
                self.unsupported("more memory than there is")
            } else {
                self.fault("cannot be read")
            }
        })
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        let tag = self.tag.escape_ascii();
        self.container.damaged(format_args!("the chunk \"{tag}\" at byte {} {cause}", self.offset))
    }

    /// For a chunk that is whole, but needs something that is not to be had.
    pub(super) fn unsupported(&self, needed: impl Display) -> Error {
        let what = self.container.what;
        let tag = self.tag.escape_ascii();
        let message = format_args!("the chunk \"{tag}\" at byte {} of the {what} needs {needed}", self.offset);
        Error::new(ErrorKind::Unsupported, message)
    }

    /// Passes over a chunk that this release does not know, if the writer allowed that.
    pub(super) fn skip(&self) -> Result<(), Error> {
        if self.need == Need::Optional {
            return Ok(());
        }
        let what = self.container.what;
        let tag = self.tag.escape_ascii();
        let message =
            format_args!("the {what} needs the chunk \"{tag}\" (at byte {}), which this release lacks", self.offset);
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

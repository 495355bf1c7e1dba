//! How the stored formats grow: a chunk of its own for each thing that version 1 has no place for.
//!
//! An extension follows the chunk of the sequence, track or player that owns it. It is left out while the owner does not
//! use it, so a file that uses nothing new keeps its bytes and its fingerprint, and older releases still open it.

use super::container::{Chunk, Need, Tag, Writer};
use super::pack::{Pack, Reader};
use crate::error::Error;

/// One extension chunk of an `Owner`. Once released, neither its tag nor its body ever changes.
pub(crate) struct Extension<Owner> {
    pub(crate) tag: &'static Tag,
    /// [`Need::Required`] if an older release would play the owner wrongly without it.
    pub(crate) need: Need,
    /// Writes the body, unless the owner has only defaults here.
    pub(crate) write: fn(&Owner, BodyWriter<'_>),
    /// Gives an owner, read from its own chunk, what the body says.
    pub(crate) read: for<'a> fn(&mut Owner, &Chunk<'a>, &mut Reader<'a>) -> Result<(), Error>,
}

/// The means to write one extension's chunk, at most once.
pub(crate) struct BodyWriter<'a> {
    writer: &'a mut Writer,
    tag: &'static Tag,
    need: Need,
}

impl BodyWriter<'_> {
    pub(crate) fn write(self, body: &impl Pack) {
        self.writer.chunk(self.tag, self.need, body);
    }
}

pub(crate) fn write_extensions<Owner>(extensions: &[Extension<Owner>], owner: &Owner, writer: &mut Writer) {
    for Extension { tag, need, write, .. } in extensions {
        write(owner, BodyWriter { writer, tag, need: *need });
    }
}

/// Reads a chunk that is none of version 1's. `owner` is the last one read, if any. A chunk that is not among
/// `extensions` is passed over if it is optional, and else refused.
pub(crate) fn read_extension<'a, Owner>(
    extensions: &[Extension<Owner>],
    owner: Option<&mut Owner>,
    chunk: &Chunk<'a>,
    reader: &mut Reader<'a>,
) -> Result<(), Error> {
    let Some(extension) = extensions.iter().find(|extension| extension.tag == chunk.tag) else { return chunk.skip() };
    let owner = owner.ok_or_else(|| chunk.fault("follows nothing that it could extend"))?;
    (extension.read)(owner, chunk, reader)
}

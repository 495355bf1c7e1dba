//! Buffers and their views. A buffer is fetched only when something in it is needed.

use std::borrow::Cow;
use std::cell::OnceCell;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::meshopt;
use super::table::{Table, offset};
use crate::json::Node;

/// Reads the file at a path, given the text that names it, and reports if it cannot.
pub(crate) type Fetch<'a> = &'a dyn Fn(Node<'_>, &str) -> Option<Vec<u8>>;

pub(super) struct Buffers<'a> {
    views: Table<'a>,
    buffers: Table<'a>,
    contents: Vec<OnceCell<Option<Cow<'a, [u8]>>>>,
    /// For each view that is compressed, what it unpacks to.
    unpacked: Vec<OnceCell<Option<Vec<u8>>>>,
    /// A file may keep a plain copy beside compressed data, in a buffer of its own.
    is_plain_copy: Vec<bool>,
    embedded: Option<&'a [u8]>,
    fetch: Fetch<'a>,
}

impl<'a> Buffers<'a> {
    /// `embedded` is a GLB's binary chunk.
    pub(super) fn new(root: Node<'a>, embedded: Option<&'a [u8]>, fetch: Fetch<'a>) -> Option<Self> {
        let (views, buffers) =
            (Table::new("buffer view", root.get("bufferViews")), Table::new("buffer", root.get("buffers")));
        let is_plain_copy = buffers.map(root, |buffer| buffer.get("uri").and(buffer.get("extensions")).is_some())?;
        let contents = buffers.map(root, |_| OnceCell::new())?;
        let unpacked = views.map(root, |_| OnceCell::new())?;
        Some(Self { views, buffers, contents, unpacked, is_plain_copy, embedded, fetch })
    }

    /// The bytes of the view whose index is `reference`, and their stride if they have one.
    pub(super) fn view(&self, reference: Node<'_>) -> Option<(&[u8], Option<usize>)> {
        let view = self.views.reuse(reference)?;
        let stride = view.get("byteStride").map_or(Some(None), |stride| stride.whole().map(Some))?;
        let (buffer, _) = self.buffers.find(view.need("buffer")?)?;
        let bytes = if self.is_plain_copy[buffer] {
            self.range(view)?
        } else if let Some(compression) = meshopt::compression(view) {
            let unpack = || meshopt::decode(compression, self.range(compression)?);
            self.unpacked[reference.whole::<usize>()?].get_or_init(unpack).as_deref()?
        } else {
            refuse_compression(view)?;
            self.range(view)?
        };
        Some((bytes, stride.filter(|stride| *stride != 0)))
    }

    /// The part of a buffer that a view, or its compression, names.
    fn range(&self, view: Node<'_>) -> Option<&[u8]> {
        let (index, buffer) = self.buffers.find(view.need("buffer")?)?;
        let bytes = self.contents[index].get_or_init(|| self.content(index, buffer)).as_deref()?;
        let (start, length) = (offset(view, "byteOffset")?, view.need("byteLength")?.whole::<usize>()?);
        bytes.get(start..).and_then(|rest| rest.get(..length)).or_else(|| {
            view.fail(format_args!("this view has {length} bytes from {start}, in a buffer of only {}", bytes.len()))
        })
    }

    fn content(&self, index: usize, buffer: Node<'_>) -> Option<Cow<'a, [u8]>> {
        let stated = buffer.need("byteLength")?;
        let length = stated.whole::<usize>()?;
        let bytes = match (buffer.get("uri"), self.embedded) {
            (Some(uri), _) => Cow::Owned(self.behind(uri)?),
            (None, Some(embedded)) if index == 0 => Cow::Borrowed(embedded),
            (None, _) => return buffer.fail("this buffer has no \"uri\", and no binary chunk of a GLB holds it"),
        };
        if bytes.len() < length {
            let message = format_args!("the buffer should have {length} bytes, but has {}", bytes.len());
            return stated.fail_with(message, "it is cut short, or belongs to another export");
        }
        Some(bytes)
    }

    /// The bytes of the file or the data that a URI names.
    pub(super) fn behind(&self, uri: Node<'_>) -> Option<Vec<u8>> {
        let text = uri.text()?;
        if !text.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            let path = percent_decode_str(&text).decode_utf8().unwrap_or(Cow::Borrowed(&text));
            return (self.fetch)(uri, &path);
        }
        let Some((header, data)) = text.split_once(',') else { return uri.fail("this data URI has no comma") };
        let mut bytes = Vec::new();
        if !header.to_ascii_lowercase().ends_with(";base64") {
            uri.need_room(bytes.try_reserve_exact(data.len()))?;
            bytes.extend(percent_decode_str(data));
            return Some(bytes);
        }
        uri.need_room(bytes.try_reserve_exact(base64::decoded_len_estimate(data.len())))?;
        match STANDARD_PAD_INDIFFERENT.decode_vec(Cow::from(percent_decode_str(data)), &mut bytes) {
            Ok(()) => Some(bytes),
            Err(error) => uri.fail(format_args!("this is not base64: {error}")),
        }
    }
}

pub(super) fn refuse_compression(node: Node<'_>) -> Option<()> {
    let names = node.get("extensions").into_iter().flat_map(Node::members).map(|(name, _)| name);
    match { names }.find(|name| name.raw().contains("compression")) {
        Some(name) => name.fail_with(
            format_args!("the data is compressed with {}, which cannot be read", name.text()?),
            "export it again without compression",
        ),
        None => Some(()),
    }
}

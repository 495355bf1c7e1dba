//! Buffer views that are compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use meshoptimizer_rs::{Error, Workspace, codec};

use super::table::extension;
use crate::json::Node;
use crate::limits;

type Filter = fn(&mut [u8], usize, usize, &mut Workspace) -> Result<(), Error>;
type Mode = fn(usize, usize, &[u8], &mut Workspace) -> Result<Vec<u8>, Error>;

const MODES: &[(&str, Mode)] = &[
    ("ATTRIBUTES", codec::decode_vertex_buffer),
    ("TRIANGLES", codec::decode_index_buffer),
    ("INDICES", codec::decode_index_sequence),
];

const FILTERS: &[(&str, Filter)] = &[
    ("NONE", |_, _, _, _| Ok(())),
    ("OCTAHEDRAL", codec::decode_filter_oct),
    ("QUATERNION", codec::decode_filter_quat),
    ("EXPONENTIAL", codec::decode_filter_exp),
    ("COLOR", codec::decode_filter_color),
];

/// The object that says where the compressed bytes of `view` are, if it is compressed.
pub(super) fn compression(view: Node<'_>) -> Option<Node<'_>> {
    extension(view, "KHR_meshopt_compression").or_else(|| extension(view, "EXT_meshopt_compression"))
}

/// What the bytes will grow to is counted against the limit on keys first.
pub(super) fn decode(compression: Node<'_>, compressed: &[u8]) -> Option<Vec<u8>> {
    let count: usize = compression.need("count")?.whole()?;
    let stride: usize = compression.need("byteStride")?.whole()?;
    let mode = compression.need("mode")?.choice("meshopt mode", MODES)?;
    let filter = match compression.get("filter") {
        Some(name) => name.choice("meshopt filter", FILTERS)?,
        None => FILTERS[0].1,
    };
    compression.spend_keys(count.saturating_mul(stride) / limits::UNPACKED_BYTES_PER_KEY)?;

    let mut workspace = Workspace::default();
    let decoded = mode(count, stride, compressed, &mut workspace).and_then(|mut bytes| {
        filter(&mut bytes, count, stride, &mut workspace)?;
        Ok(bytes)
    });
    match decoded {
        Ok(bytes) => Some(bytes),
        Err(error) => compression.fail_with(
            format_args!("this meshopt data cannot be unpacked as {count} elements of {stride} bytes: {error}"),
            "the file is damaged; pack it again, or export it without compression",
        ),
    }
}

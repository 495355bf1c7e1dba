//! What one load may use. `docs/files.md` lists the same figures.

/// The size of any one file. Textures make a GLB large, and cost nothing to pass over.
pub(crate) const FILE_BYTES: u64 = 1 << 30;
/// The size of all the files of one load, each counted as often as it is read.
pub(crate) const TOTAL_BYTES: u64 = 4 << 30;
/// The JSON, subtitles and `.spark` data of one load, all of which is parsed.
pub(crate) const PARSED_BYTES: usize = 256 << 20;
/// A table of lines.
pub(crate) const TABLE_BYTES: usize = 64 << 20;
/// How many times one load reads a file.
pub(crate) const FILES: usize = 4096;
/// How deep files may refer to files.
pub(crate) const FILE_DEPTH: usize = 16;
/// How deep JSON lists and objects may nest.
pub(crate) const JSON_DEPTH: usize = 128;
/// How deep sequences may nest, whether inline or in files. Building stops at 16; this only guards the stack.
pub(crate) const SEQUENCE_DEPTH: usize = 40;
/// The keys, cues and other list items of one load.
pub(crate) const KEYS: usize = 10_000_000;
/// How many numbers of a list of weights count as one key.
pub(crate) const NUMBERS_PER_KEY: usize = 4;
/// How many keys a track, role, marker or span's value counts as, for the memory that it takes.
pub(crate) const KEYS_PER_TRACK: usize = 10;
/// How many bytes of a name that is copied count as one key.
pub(crate) const BYTES_PER_KEY: usize = 64;
/// How many bytes that meshopt data unpacks to count as one key.
pub(crate) const UNPACKED_BYTES_PER_KEY: usize = 16;
/// How many numbers of a mesh count as one key. A model has a limit of its own, apart from its sequence's.
pub(crate) const MESH_NUMBERS_PER_KEY: usize = 16;
/// How many bytes of a model's images count as one key.
pub(crate) const IMAGE_BYTES_PER_KEY: usize = 256;
/// How many uses of glTF files the tools draw for one sequence.
pub(crate) const MODELS: usize = 1024;
/// How many comparisons of names count as one key.
pub(crate) const NAMES_PER_KEY: usize = 16;
/// How many numbers one value of a glTF channel may have.
pub(crate) const MORPH_TARGETS: usize = 4096;
/// How many keys it counts as to read a kibibyte of a glTF object again.
pub(crate) const KEYS_PER_REREAD_KIB: usize = 64;
/// How many errors are listed, and how many warnings and hints.
pub(crate) const DIAGNOSTICS: usize = 200;

pub(crate) fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes >> 20)
}

//! The crate's behaviour, from files in to drafts and messages out.

mod diagnostics;
mod drafts;
mod encodings;
mod fuzzed;
mod gltf;
mod gltf_builder;
mod gltf_faults;
mod includes;
mod json;
mod keyframes;
mod limits;
mod round_trip;
mod saving;
mod schema;
mod specimen;
mod stored;
mod subtitles;
mod support;
#[cfg(feature = "watch")]
mod watching;

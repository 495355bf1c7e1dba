//! The crate's behaviour, from files in to drafts and messages out.

mod cameras;
mod cuts;
mod diagnostics;
mod drafts;
mod encodings;
mod fuzzed;
mod gltf;
mod gltf_builder;
mod gltf_faults;
mod gltf_picks;
mod gltf_repairs;
mod hints;
mod includes;
mod json;
mod keyframes;
mod limits;
mod manifest;
mod media;
mod relative;
mod round_trip;
mod saving;
mod schema;
mod sound;
mod specimen;
mod staging;
mod stored;
mod story;
mod subtitles;
mod support;
mod tables;
#[cfg(feature = "watch")]
mod watching;

#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod arguments;
mod css;
mod decoding;
mod detect;
mod diagnostic;
mod driven;
mod error;
mod expansion;
mod family;
mod format;
mod gltf;
mod hints;
mod json;
mod keyframes;
mod keyframes_alone;
mod language;
mod limits;
mod loaded;
mod loader;
mod manifest;
mod media;
mod mentions;
mod model_file;
mod placement;
mod places;
mod planes;
mod problems;
mod provenance;
mod report;
mod role_sites;
mod save;
mod sequence;
mod session;
mod slips;
mod store;
mod string_table;
mod strings;
mod subtitles;
mod text;
mod translations;
mod usage;
mod values;
#[cfg(feature = "watch")]
mod watch;

pub use diagnostic::{Diagnostic, JsonStep, Severity};
pub use error::Error;
pub use format::Format;
pub use loaded::Loaded;
pub use loader::{Loader, load};
pub use manifest::Manifest;
pub use provenance::{Provenance, Provenances};
pub use save::{save, write_atomically};
pub use sequence::{schema, starter, to_json};
#[cfg(feature = "watch")]
pub use watch::Watcher;

// What the editor and the command need from this crate, and games must not rely on. It may change in any release, so
// they depend on this crate's exact version.
#[doc(hidden)]
pub mod __internal {
    pub use crate::arguments::{encoding_argument, escaped_arguments, frame_rate_argument};
    pub use crate::css::color as css_color;
    pub use crate::gltf::unique_names as gltf_names;
    pub use crate::gltf::{
        AlphaMode, ImageId, Influence, Light, LightKind, Material, MaterialId, MeshId, Model, ModelNode, MorphTarget,
        NodeId, Primitive, Skin, SkinId, Surface, TextureUse, Wrap,
    };

    pub use crate::keyframes_alone::load_keyframes;
    pub use crate::loaded::model_sources;
    pub use crate::media::{ModelSource, ModelUse, ScenePick};
    pub use crate::model_file::{OpenedModel, file_warning, open_model, open_model_with};
    pub use crate::save::{check_writable, saved_format};
    pub use crate::sequence::{
        ANY_LANGUAGE, Control, Description, Field, Form, Input, ItemList, Mark, MarkerTimes, Names, Need, RelativeTime,
        Spelling, TrackType, TypeHints, ValueType, descriptions,
    };
    pub use crate::strings::Written;
    pub use crate::translations::Strings;
}

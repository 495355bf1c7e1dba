//! The kinds of file.

use std::fmt;

/// The kind of a file, as told from its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A sequence in JSON.
    Json,
    /// The `.spark` binary.
    Binary,
    /// glTF, as text or as GLB.
    Gltf,
    /// SubRip subtitles.
    Srt,
    /// WebVTT subtitles.
    WebVtt,
    /// Keyframe JSON, with `meshes`, `camera`, `lights` or `animations`.
    Keyframes,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Json => "sequence JSON",
            Self::Binary => "Spark binary",
            Self::Gltf => "glTF",
            Self::Srt => "SRT",
            Self::WebVtt => "WebVTT",
            Self::Keyframes => "keyframe JSON",
        })
    }
}

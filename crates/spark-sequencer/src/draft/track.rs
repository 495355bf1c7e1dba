//! The builders of a track of any kind.

use alloc::string::String;

use super::{
    AudioTrack, CameraTrack, ClipTrack, EventTrack, FadeTrack, OnEnd, PropertyTrack, SequenceTrack, ShotsTrack,
    SubtitleTrack, Track, TrackKind, TransformTrack,
};

impl TrackKind {
    /// The kind's `type` in sequence files, such as `"camera"`.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Camera(_) => "camera",
            Self::Shots(_) => "shots",
            Self::Transform(_) => "transform",
            Self::Property(_) => "property",
            Self::Clip(_) => "clip",
            Self::Audio(_) => "audio",
            Self::Event(_) => "event",
            Self::Subtitle(_) => "subtitle",
            Self::Fade(_) => "fade",
            Self::Sequence(_) => "sequence",
        }
    }
}

impl Track {
    /// An enabled track in no language that keeps its values.
    pub fn new(content: impl Into<Self>) -> Self {
        content.into()
    }

    /// Sets whether players start with it on.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it play only in `language`.
    #[must_use]
    pub fn language(self, language: impl Into<String>) -> Self {
        Self { language: Some(language.into()), ..self }
    }

    /// Sets what becomes of its values at the end.
    #[must_use]
    pub fn on_end(self, on_end: OnEnd) -> Self {
        Self { on_end, ..self }
    }
}

impl From<TrackKind> for Track {
    fn from(kind: TrackKind) -> Self {
        Self { name: String::new(), enabled: true, language: None, on_end: OnEnd::Keep, kind }
    }
}

macro_rules! track_from {
    ($($content:ty => $variant:ident),* $(,)?) => {$(
        impl From<$content> for Track {
            fn from(content: $content) -> Self {
                TrackKind::$variant(content.into()).into()
            }
        }
    )*};
}

track_from! {
    CameraTrack => Camera, ShotsTrack => Shots, TransformTrack => Transform, PropertyTrack => Property,
    ClipTrack => Clip, AudioTrack => Audio, EventTrack => Event, SubtitleTrack => Subtitle, FadeTrack => Fade,
    SequenceTrack => Sequence,
}

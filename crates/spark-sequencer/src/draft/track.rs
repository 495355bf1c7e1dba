//! The builders of a track of any kind.

use alloc::string::String;

use super::{
    AttachTrack, AudioTrack, BlendMode, CameraTrack, ClipTrack, EventTrack, FadeTrack, FollowTrack, OnEnd,
    PropertyTrack, SequenceTrack, ShakeTrack, ShotsTrack, SpanTrack, SubtitleTrack, TimeScaleTrack, Track, TrackKind,
    TrackLayer, TransformTrack,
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
            Self::Attach(_) => "attach",
            Self::Span(_) => "span",
            Self::TimeScale(_) => "timeScale",
            Self::Follow(_) => "follow",
            Self::Shake(_) => "shake",
        }
    }

    /// The layer of a transform or property track.
    pub fn layer(&self) -> Option<&TrackLayer> {
        match self {
            Self::Transform(track) => Some(&track.layer),
            Self::Property(track) => Some(&track.layer),
            _ => None,
        }
    }

    /// The layer of a transform or property track, to change.
    pub fn layer_mut(&mut self) -> Option<&mut TrackLayer> {
        match self {
            Self::Transform(track) => Some(&mut track.layer),
            Self::Property(track) => Some(&mut track.layer),
            _ => None,
        }
    }
}

impl Track {
    /// An enabled track in no language that keeps its values, unless it [adds](TrackLayer::additive).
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

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}

impl From<TrackKind> for Track {
    fn from(kind: TrackKind) -> Self {
        let adds = kind.layer().is_some_and(|layer| layer.blend == BlendMode::Add);
        let on_end = if adds { OnEnd::Restore } else { OnEnd::Keep };
        Self { name: String::new(), enabled: true, language: None, on_end, when: None, kind }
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
    AttachTrack => Attach,
    SpanTrack => Span,
    TimeScaleTrack => TimeScale,
    FollowTrack => Follow,
    ShakeTrack => Shake,
}

use alloc::boxed::Box;
use alloc::string::String;

use super::{
    AudioTrack, CameraTrack, ClipTrack, EventTrack, FadeTrack, PropertyTrack, SequenceTrack, ShotsTrack, SubtitleTrack,
    TransformTrack,
};

/// One track of a [`Draft`](super::Draft): its content, and the settings that every kind shares.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Track {
    /// May be empty.
    pub name: String,
    /// Whether players start with it on. A disabled track still counts towards the duration.
    pub enabled: bool,
    /// If set, it plays only in this language.
    pub language: Option<String>,
    /// What becomes of its values at the end.
    pub on_end: OnEnd,
    /// Its keys or cues.
    pub kind: TrackKind,
}

/// What becomes of a track's values when its sequence ends or is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OnEnd {
    /// They stay.
    #[default]
    Keep,
    /// The track drops out, so that an earlier track shows, or the value that was found there.
    Restore,
}

/// The content of a [`Track`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TrackKind {
    /// A camera.
    Camera(Box<CameraTrack>),
    /// Which camera is live.
    Shots(ShotsTrack),
    /// A role's position, rotation and scale.
    Transform(Box<TransformTrack>),
    /// A named value on a role.
    Property(PropertyTrack),
    /// The game's own animation clips.
    Clip(ClipTrack),
    /// Sounds.
    Audio(AudioTrack),
    /// Events for the game.
    Event(EventTrack),
    /// Subtitles.
    Subtitle(SubtitleTrack),
    /// A colour over the screen.
    Fade(FadeTrack),
    /// Child sequences.
    Sequence(SequenceTrack),
}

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

//! The kinds of track and of item. The editor treats some in ways of their own; their fields come from the forms.

use spark_formats::__internal::{Mark, TrackType as Described};

use super::forms::{self, Form, form};
use super::shape::Shape;
use crate::json::Json;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrackType {
    Camera,
    Shots,
    Transform,
    Property,
    Clip,
    Audio,
    Event,
    Subtitle,
    Fade,
    Sequence,
    /// The sequence's markers, which are shown as a track.
    Markers,
    /// A mistake in the file.
    Unknown,
}

impl TrackType {
    /// Those that a file can have.
    pub const ALL: [Self; 10] = [
        Self::Camera,
        Self::Shots,
        Self::Transform,
        Self::Property,
        Self::Clip,
        Self::Audio,
        Self::Event,
        Self::Subtitle,
        Self::Fade,
        Self::Sequence,
    ];

    pub fn of(track: &Json) -> Self {
        let Some(described) = track.text_of("type").and_then(|name| Described::named(&name)) else {
            return Self::Unknown;
        };
        Self::ALL.into_iter().find(|kind| kind.label().eq_ignore_ascii_case(described.name)).unwrap_or(Self::Unknown)
    }

    /// But for its case, this is the `type` in files.
    pub fn label(self) -> &'static str {
        match self {
            Self::Camera => "Camera",
            Self::Shots => "Shots",
            Self::Transform => "Transform",
            Self::Property => "Property",
            Self::Clip => "Clip",
            Self::Audio => "Audio",
            Self::Event => "Event",
            Self::Subtitle => "Subtitle",
            Self::Fade => "Fade",
            Self::Sequence => "Sequence",
            Self::Markers => "Markers",
            Self::Unknown => "Unknown",
        }
    }

    /// Empty for those that a file cannot have.
    pub fn purpose(self) -> &'static str {
        Described::named(self.label()).map_or("", |described| described.purpose)
    }

    pub fn form(self) -> &'static Form {
        match Described::named(self.label()) {
            Some(described) => &described.description.form,
            None if self == Self::Markers => &forms::EMPTY,
            None => &forms::UNKNOWN_TRACK,
        }
    }
}

/// What a lane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Key(Shape),
    CameraKey,
    FadeKey,
    Shot,
    Clip,
    Audio,
    Event,
    Subtitle,
    Child,
    Marker,
}

impl ItemKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Key(_) => "key",
            Self::CameraKey => "camera key",
            Self::FadeKey => "fade key",
            Self::Shot => "shot",
            Self::Clip => "clip",
            Self::Audio => "sound",
            Self::Event => "event",
            Self::Subtitle => "subtitle",
            Self::Child => "child sequence",
            Self::Marker => "marker",
        }
    }

    pub fn is_key(self) -> bool {
        matches!(self, Self::Key(_) | Self::CameraKey | Self::FadeKey)
    }

    pub fn form(self) -> &'static Form {
        form(self.schema_name())
    }

    /// The kind of the items of a list, from the schema's name for them.
    pub(super) fn named(name: &str) -> Option<Self> {
        use ItemKind::*;
        let listed = [CameraKey, FadeKey, Shot, Clip, Audio, Event, Subtitle, Child, Marker];
        listed.into_iter().find(|kind| kind.schema_name() == name)
    }

    fn schema_name(self) -> &'static str {
        match self {
            Self::Key(_) => "key",
            Self::CameraKey => "cameraKey",
            Self::FadeKey => "fadeKey",
            Self::Shot => "shot",
            Self::Clip => "clip",
            Self::Audio => "audioCue",
            Self::Event => "eventCue",
            Self::Subtitle => "subtitleCue",
            Self::Child => "sequenceClip",
            Self::Marker => "marker",
        }
    }

    pub fn start_field(self) -> &'static str {
        self.form().marked(Mark::Start).unwrap_or("time")
    }

    pub fn end_field(self) -> Option<&'static str> {
        self.form().marked(Mark::End)
    }

    /// The field that says how long it lasts, for kinds that have no end.
    pub fn length_field(self) -> Option<&'static str> {
        self.form().marked(Mark::Length)
    }

    pub fn has_end(self) -> bool {
        self.end_field().is_some()
    }

    /// The field that is written beside it in the timeline.
    pub fn caption_field(self) -> Option<&'static str> {
        match self {
            Self::Key(Shape::Text | Shape::Flag) => Some("value"),
            _ => self.form().marked(Mark::Caption),
        }
    }
}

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
    Attach,
    Span,
    TimeScale,
    Follow,
    Shake,
    /// The sequence's markers, which are shown as a track.
    Markers,
    /// The spawns of its roles, likewise.
    Spawns,
    /// A mistake in the file.
    Unknown,
}

impl TrackType {
    /// Those that a file can have.
    pub const ALL: [Self; 15] = [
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
        Self::Attach,
        Self::Span,
        Self::TimeScale,
        Self::Follow,
        Self::Shake,
    ];

    pub fn of(track: &Json) -> Self {
        let Some(described) = track.text_of("type").and_then(|name| Described::named(&name)) else {
            return Self::Unknown;
        };
        Self::ALL.into_iter().find(|kind| kind.type_name() == described.name).unwrap_or(Self::Unknown)
    }

    /// The `type` in files. Empty for those that a file cannot have.
    pub fn type_name(self) -> &'static str {
        match self {
            Self::Camera => "camera",
            Self::Shots => "shots",
            Self::Transform => "transform",
            Self::Property => "property",
            Self::Clip => "clip",
            Self::Audio => "audio",
            Self::Event => "event",
            Self::Subtitle => "subtitle",
            Self::Fade => "fade",
            Self::Sequence => "sequence",
            Self::Attach => "attach",
            Self::Span => "span",
            Self::TimeScale => "timeScale",
            Self::Follow => "follow",
            Self::Shake => "shake",
            Self::Markers | Self::Spawns | Self::Unknown => "",
        }
    }

    /// Whether it shows a part of the sequence that is no track in the file.
    pub fn is_of_the_sequence(self) -> bool {
        matches!(self, Self::Markers | Self::Spawns)
    }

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
            Self::Attach => "Attach",
            Self::Span => "Span",
            Self::TimeScale => "Time scale",
            Self::Follow => "Follow",
            Self::Shake => "Shake",
            Self::Markers => "Markers",
            Self::Spawns => "Spawns",
            Self::Unknown => "Unknown",
        }
    }

    /// Empty for those that a file cannot have.
    pub fn purpose(self) -> &'static str {
        Described::named(self.type_name()).map_or("", |described| described.purpose)
    }

    pub fn form(self) -> &'static Form {
        match Described::named(self.type_name()) {
            Some(described) => &described.description.form,
            None if self.is_of_the_sequence() => &forms::EMPTY,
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
    Attachment,
    Span,
    /// The time in which a role exists.
    Spawn,
    /// The time in which a transform or property track drives.
    Layer,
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
            Self::Attachment => "attachment",
            Self::Span => "span",
            Self::Spawn => "spawn",
            Self::Layer => "layer",
        }
    }

    /// False for what a role or a track has only one of, which cannot be added or pasted.
    pub fn is_listed(self) -> bool {
        !matches!(self, Self::Spawn | Self::Layer)
    }

    /// Whether one with no end lasts for ever. A sound does only if it loops.
    pub fn may_be_open(self) -> bool {
        matches!(self, Self::Attachment | Self::Spawn | Self::Layer | Self::Audio)
    }

    /// The fields that say how long it takes to rise and to fall.
    pub fn ramp_fields(self) -> [&'static str; 2] {
        if self == Self::Audio { ["fadeIn", "fadeOut"] } else { ["blendIn", "blendOut"] }
    }

    /// Whether it has those fields.
    pub fn has_ramps(self) -> bool {
        self.form().controls.iter().any(|control| control.name == self.ramp_fields()[0])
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
        let listed = [CameraKey, FadeKey, Shot, Clip, Audio, Event, Subtitle, Child, Marker, Attachment, Span];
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
            Self::Attachment => "attachment",
            Self::Span => "span",
            Self::Spawn => "spawn",
            Self::Layer => "layer",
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

    /// Whether its start can be dragged while its end stays.
    pub fn has_start_edge(self) -> bool {
        self.end_field().is_some() || matches!(self, Self::Child | Self::Audio)
    }

    /// The field that is written beside it in the timeline.
    pub fn caption_field(self) -> Option<&'static str> {
        match self {
            Self::Key(Shape::Text | Shape::Flag) => Some("value"),
            _ => self.form().marked(Mark::Caption),
        }
    }
}

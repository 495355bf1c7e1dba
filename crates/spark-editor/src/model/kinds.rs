//! The kinds of track, of item and of value.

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
        let name = track.text_of("type").unwrap_or_default().replace(['-', '_'], "");
        Self::ALL.into_iter().find(|kind| kind.label().eq_ignore_ascii_case(name.trim())).unwrap_or(Self::Unknown)
    }

    /// In lower case, this is the `type` in files.
    pub fn label(self) -> &'static str {
        self.words().0
    }

    pub fn purpose(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Camera => ("Camera", "where a camera stands and looks"),
            Self::Shots => ("Shots", "cuts and blends among cameras"),
            Self::Transform => ("Transform", "moves an actor"),
            Self::Property => ("Property", "any value, such as a light's power"),
            Self::Clip => ("Clip", "the game's own animations"),
            Self::Audio => ("Audio", "music and sounds"),
            Self::Event => ("Event", "tells the game to do something"),
            Self::Subtitle => ("Subtitle", "lines of dialogue"),
            Self::Fade => ("Fade", "covers the screen"),
            Self::Sequence => ("Sequence", "plays other sequences"),
            Self::Markers => ("Markers", "named times, holds and branches"),
            Self::Unknown => ("Unknown", "a type that Spark does not have"),
        }
    }
}

/// What a curve's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Number,
    /// Also morph weights.
    Vector(usize),
    Quaternion,
    Color,
    Flag,
    Text,
}

impl Shape {
    /// As the loader tells it, from `valueType` or else from a value.
    pub fn of_property(track: &Json, value: Option<&Json>) -> Self {
        let count = value.map(|value| value.items().len()).filter(|count| *count > 0);
        let path = track.text_of("property").unwrap_or_default().to_ascii_lowercase();
        let is_colour = |text: &str| color::parse_color(&text.to_ascii_lowercase()).is_ok();
        let is_named_colour = path.ends_with("color") || path.ends_with("colour");
        match (track.text_of("valueType").map(|name| name.to_ascii_lowercase()).as_deref(), value) {
            (Some("number"), _) => Self::Number,
            (Some("vector"), _) => Self::Vector(count.unwrap_or(3)),
            (Some("weights"), _) => Self::Vector(count.unwrap_or(1)),
            (Some("quaternion"), _) => Self::Quaternion,
            (Some("color" | "colour"), _) => Self::Color,
            (Some("bool"), _) => Self::Flag,
            (Some("text"), _) => Self::Text,
            _ if track.get("colorSpace").is_some() => Self::Color,
            (_, Some(value)) if value.as_flag().is_some() => Self::Flag,
            (_, Some(value)) => match value.as_text() {
                Some(text) if is_named_colour || is_colour(&text) => Self::Color,
                Some(_) => Self::Text,
                None => count.map_or(Self::Number, Self::Vector),
            },
            (_, None) if is_named_colour => Self::Color,
            (_, None) => Self::Number,
        }
    }

    pub fn zero(self) -> Json {
        match self {
            Self::Number => Json::number(0.0),
            Self::Vector(count) => Json::vector(&vec![0.0; count]),
            Self::Quaternion => Json::literal("[0, 0, 0, 1]"),
            Self::Color => Json::text("#ffffff"),
            Self::Flag => Json::flag(true),
            Self::Text => Json::text(""),
        }
    }

    pub fn admits(self, value: &Json) -> bool {
        let count = value.as_numbers().map(|numbers| numbers.len());
        match self {
            Self::Number => value.as_number().is_some(),
            Self::Vector(wanted) => count == Some(wanted),
            Self::Quaternion => count == Some(4),
            Self::Color => {
                matches!(count, Some(3 | 4)) || value.as_text().is_some_and(|text| color::parse_color(&text).is_ok())
            }
            Self::Flag => value.as_flag().is_some(),
            Self::Text => value.as_text().is_some(),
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

    pub fn start_field(self) -> &'static str {
        if matches!(self, Self::Clip | Self::Subtitle | Self::Child) { "start" } else { "time" }
    }

    /// The field that says how long it lasts, for kinds that have no `end`.
    pub fn length_field(self) -> Option<&'static str> {
        match self {
            Self::Shot => Some("blend"),
            Self::Audio | Self::Child => Some("duration"),
            _ => None,
        }
    }

    pub fn has_end(self) -> bool {
        matches!(self, Self::Clip | Self::Subtitle)
    }

    /// The field that is written beside it in the timeline.
    pub fn caption_field(self) -> Option<&'static str> {
        match self {
            Self::Shot => Some("camera"),
            Self::Clip => Some("clip"),
            Self::Audio => Some("sound"),
            Self::Event | Self::Marker => Some("name"),
            Self::Subtitle => Some("text"),
            Self::Child => Some("sequence"),
            Self::Key(Shape::Text | Shape::Flag) => Some("value"),
            _ => None,
        }
    }
}

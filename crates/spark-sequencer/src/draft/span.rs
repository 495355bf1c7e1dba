use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Keys, Time};

use super::IntoKeys;
use super::visit::visit_fields;
use crate::value::Value;

/// Things of the game's own that last for a time: particles, rumble, a video, a title card.
///
/// ```
/// use spark_sequencer::{Draft, Player, SpanCue, SpanTrack};
///
/// let rumble = SpanCue::new(1.0, 3.0, "rumble").number("power", [(0.0, 1.0), (2.0, 0.0)]).cosmetic();
/// let mut player = Player::new(Draft::new("quake").track("Pad", SpanTrack::new().span(rumble)).build()?);
/// player.play();
/// player.update(1.5, &mut ());
/// assert!(player.spans().map(|span| span.number("power")).eq([Some(0.75)]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SpanTrack {
    /// In any order. They may overlap.
    pub spans: Vec<SpanCue>,
}

visit_fields!(SpanTrack { spans: nested });

/// Something that lasts over `[start, end)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpanCue {
    /// When it begins.
    pub start: Time,
    /// When it ends.
    pub end: Time,
    /// What the game knows it by.
    pub name: String,
    /// The role that it concerns.
    pub target: Option<String>,
    /// Passed on as it is.
    pub params: String,
    /// Curves that the game reads while it lasts.
    pub values: Vec<SpanValue>,
    /// How long its weight takes to rise from 0.
    pub blend_in: Time,
    /// How long its weight takes to fall to 0 at `end`.
    pub blend_out: Time,
    /// Whether a skip leaves it out.
    pub cosmetic: bool,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
}

visit_fields!(SpanCue {
    start: instant,
    end: instant,
    name: plain,
    target: optional_role,
    params: plain,
    values: nested,
    blend_in: plain,
    blend_out: plain,
    cosmetic: plain,
    when: plain,
});

/// One named curve of a [`SpanCue`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpanValue {
    /// What the game asks for it by. It must be unique within the span.
    pub name: String,
    /// All of one kind, and timed from the span's start. Colours mix in linear light.
    pub keys: Keys<Value>,
}

visit_fields!(SpanValue { name: plain, keys: local_curve });

impl SpanTrack {
    /// A track with no spans.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a span.
    #[must_use]
    pub fn span(mut self, span: SpanCue) -> Self {
        self.spans.push(span);
        self
    }
}

impl SpanCue {
    /// A span at full weight, which a skip begins and ends too.
    pub fn new(start: impl IntoTime, end: impl IntoTime, name: impl Into<String>) -> Self {
        Self {
            start: super::time(start),
            end: super::time(end),
            name: name.into(),
            target: None,
            params: String::new(),
            values: Vec::new(),
            blend_in: Time::ZERO,
            blend_out: Time::ZERO,
            cosmetic: false,
            when: None,
        }
    }

    /// Names the role that it concerns.
    #[must_use]
    pub fn target(self, role: impl Into<String>) -> Self {
        Self { target: Some(role.into()), ..self }
    }

    /// Sets the text that is passed on.
    #[must_use]
    pub fn params(self, params: impl Into<String>) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Adds a curve of any kind, timed from the span's start.
    #[must_use]
    pub fn value<T: Clone + Into<Value>>(mut self, name: impl Into<String>, keys: impl Into<Keys<T>>) -> Self {
        self.values.push(SpanValue::new(name, keys));
        self
    }

    /// Adds a curve of numbers, timed from the span's start.
    #[must_use]
    pub fn number(self, name: impl Into<String>, keys: impl IntoKeys<f32>) -> Self {
        self.value(name, keys.into_keys())
    }

    /// Sets how long its weight takes to rise and to fall.
    #[must_use]
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend_in: super::time(blend_in), blend_out: super::time(blend_out), ..self }
    }

    /// Makes a skip leave it out.
    #[must_use]
    pub fn cosmetic(self) -> Self {
        Self { cosmetic: true, ..self }
    }

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}

impl SpanValue {
    /// A curve called `name`.
    pub fn new<T: Clone + Into<Value>>(name: impl Into<String>, keys: impl Into<Keys<T>>) -> Self {
        Self { name: name.into(), keys: keys.into().map(|value| value.clone().into()) }
    }
}

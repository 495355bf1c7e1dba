use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

/// The value of a variable: a piece of the game's state that a sequence can read.
///
/// A variable keeps the type of its default. Only commands and choices write one.
///
/// # Conditions
///
/// A `when` has variables, literals and brackets, and, from the tightest binding to the loosest, the comparisons
/// `==`, `!=`, `<`, `<=`, `>` and `>=`, and then `not`, `and` and `or`. Text takes either quote.
///
/// ```
/// use spark_sequencer::{Draft, EventCue, EventTrack, Player};
///
/// let bribe = EventCue::new(1.0, "bribe").when("gold >= 10 and side != 'crown'");
/// let draft = Draft::new("toll").variable("gold", 0).variable("side", "none");
/// let mut player = Player::new(draft.track("Story", EventTrack::new().cue(bribe)).build()?);
/// player.set_variable("gold", 12)?.play();
/// player.update(1.0, &mut ());
/// assert!(player.events().map(|event| event.name()).eq(["bribe"]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum VariableValue {
    /// True or false.
    Bool(bool),
    /// It must be finite.
    Number(f64),
    /// Any text.
    Text(Arc<str>),
}

impl VariableValue {
    /// The boolean, if it is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(value) = self { Some(*value) } else { None }
    }

    /// The text, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.as_number().is_none_or(f64::is_finite)
    }

    pub(crate) fn kind(&self) -> VariableKind {
        match self {
            Self::Bool(_) => VariableKind::Bool,
            Self::Number(_) => VariableKind::Number,
            Self::Text(_) => VariableKind::Text,
        }
    }
}

/// NaN, which `build` refuses, equals itself.
impl PartialEq for VariableValue {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(own), Self::Bool(other)) => own == other,
            (Self::Number(own), Self::Number(other)) => own == other || (own.is_nan() && other.is_nan()),
            (Self::Text(own), Self::Text(other)) => own == other,
            _ => false,
        }
    }
}

impl Eq for VariableValue {}

/// As it is put into a line: text as it is, and a number with its fewest digits.
impl fmt::Display for VariableValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            // Adding 0 drops the sign of -0.
            Self::Number(value) => (value + 0.0).fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for VariableValue {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(bool => Bool, f64 => Number, i32 => Number, u32 => Number, &str => Text, String => Text, Arc<str> => Text);

/// By its shortest digits, so that `0.1_f32` equals the `0.1` of a condition.
impl From<f32> for VariableValue {
    fn from(value: f32) -> Self {
        Self::Number(alloc::format!("{value}").parse().unwrap_or(f64::NAN))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VariableKind {
    Bool,
    Number,
    Text,
}

impl fmt::Display for VariableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
        })
    }
}

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::VariableValue;
use super::visit::visit_fields;

/// A named time, which may hold playback or send it elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marker {
    /// Where it is.
    pub time: Time,
    /// What commands and `goto`s call it. It must be unique, or empty.
    pub name: String,
    /// Whether forward playback waits here until resumed.
    pub hold: bool,
    /// Whether a skip may pass the hold.
    pub skippable: bool,
    /// While holding, the range from this earlier time to the marker repeats.
    pub loop_from: Option<Time>,
    /// Where forward playback goes on from here.
    pub goto: Option<Goto>,
    /// It holds and sends playback on only while this [condition](crate::VariableValue#conditions) is true. Of several
    /// `goto`s on one tick, the first whose condition is true is taken.
    pub when: Option<String>,
    /// What the hold offers. If none is open, it is passed.
    pub choices: Vec<Choice>,
    /// The choice that a resume, a skip and the end of a wait take. It must have no condition, and not lead backwards.
    pub default: Option<String>,
    /// The hold resumes by itself after this much of the game's time.
    pub timeout: Option<Time>,
    /// Instead of a timeout: it resumes when the last real-clock voice on this bus ends.
    pub until: Option<String>,
}

visit_fields!(Marker {
    time: instant,
    name: plain,
    hold: plain,
    skippable: plain,
    loop_from: optional_instant,
    goto: plain,
    when: plain,
    choices: plain,
    default: plain,
    timeout: plain,
    until: plain,
});

/// One way to leave a hold.
///
/// ```
/// use spark_sequencer::{Choice, Draft, Marker, Player};
///
/// let pay = Choice::new("pay", "Pay.").when("gold >= 10").set("paid", true).goto("bridge");
/// let toll = Marker::new(2.0, "toll").choice(pay).choice(Choice::new("refuse", "No.").goto_end());
/// let draft = Draft::new("toll").duration(9.0).variable("gold", 12).variable("paid", false);
/// let mut player = Player::new(draft.marker(toll).marker(Marker::new(5.0, "bridge")).build()?);
/// player.play();
/// player.update(3.0, &mut ());
/// assert_eq!(player.choices().len(), 2);
///
/// player.choose("pay")?;
/// assert_eq!(player.variable("paid"), Some(&true.into()));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What the game chooses it by. It must be unique in its hold.
    pub id: String,
    /// What the player reads, if no translation suits. `{name}` stands for a variable.
    pub text: String,
    /// Each language with its text.
    pub translations: Vec<(String, String)>,
    /// It is open only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
    /// The variables that choosing it sets.
    pub set: BTreeMap<String, VariableValue>,
    /// Where it leads, which may be an earlier marker. With `None` it just resumes.
    pub goto: Option<Goto>,
}

/// Where a [`Marker`] or a [`Choice`] sends playback.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goto {
    /// A marker, by name. Only a choice may lead to one that is not later.
    Marker(String),
    /// The end of the sequence.
    End,
}

impl Marker {
    /// A plain named time.
    pub fn new(time: impl IntoTime, name: impl Into<String>) -> Self {
        Self {
            time: super::time(time),
            name: name.into(),
            hold: false,
            skippable: true,
            loop_from: None,
            goto: None,
            when: None,
            choices: Vec::new(),
            default: None,
            timeout: None,
            until: None,
        }
    }

    /// Makes forward playback wait here until resumed.
    #[must_use]
    pub fn hold(self) -> Self {
        Self { hold: true, ..self }
    }

    /// Makes it a hold that a skip stops at, as a choice needs.
    #[must_use]
    pub fn unskippable(self) -> Self {
        Self { hold: true, skippable: false, ..self }
    }

    /// Makes it a hold that repeats the range from the earlier time `start` while it waits.
    #[must_use]
    pub fn loop_from(self, start: impl IntoTime) -> Self {
        Self { hold: true, loop_from: Some(super::time(start)), ..self }
    }

    /// Sends forward playback on to a later marker. It does so for whatever arrives on this tick, so the next branch
    /// must begin later.
    #[must_use]
    pub fn goto(self, marker: impl Into<String>) -> Self {
        Self { goto: Some(Goto::Marker(marker.into())), ..self }
    }

    /// Sends forward playback on to the end.
    #[must_use]
    pub fn goto_end(self) -> Self {
        Self { goto: Some(Goto::End), ..self }
    }

    /// Makes it hold and send playback on only while a [condition](crate::VariableValue#conditions) is true.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }

    /// Makes it a hold, and adds a choice.
    #[must_use]
    pub fn choice(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self.hold()
    }

    /// Names the choice that a resume, a skip and the end of a wait take.
    #[must_use]
    pub fn default_choice(self, id: impl Into<String>) -> Self {
        Self { hold: true, default: Some(id.into()), ..self }
    }

    /// Makes it a hold that resumes by itself after some of the game's time.
    #[must_use]
    pub fn timeout(self, timeout: impl IntoTime) -> Self {
        Self { hold: true, timeout: Some(super::time(timeout)), ..self }
    }

    /// Makes it a hold that resumes when the last real-clock voice on `bus` ends.
    #[must_use]
    pub fn until(self, bus: impl Into<String>) -> Self {
        Self { hold: true, until: Some(bus.into()), ..self }
    }
}

impl Choice {
    /// A choice that is always open, and just resumes.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
            translations: Vec::new(),
            when: None,
            set: BTreeMap::new(),
            goto: None,
        }
    }

    /// Adds its text in a language.
    #[must_use]
    pub fn translation(mut self, language: impl Into<String>, text: impl Into<String>) -> Self {
        self.translations.push((language.into(), text.into()));
        self
    }

    /// Opens it only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }

    /// Has choosing it set a variable.
    #[must_use]
    pub fn set(mut self, variable: impl Into<String>, value: impl Into<VariableValue>) -> Self {
        self.set.insert(variable.into(), value.into());
        self
    }

    /// Has it lead to a marker.
    #[must_use]
    pub fn goto(self, marker: impl Into<String>) -> Self {
        Self { goto: Some(Goto::Marker(marker.into())), ..self }
    }

    /// Has it lead to the end.
    #[must_use]
    pub fn goto_end(self) -> Self {
        Self { goto: Some(Goto::End), ..self }
    }
}

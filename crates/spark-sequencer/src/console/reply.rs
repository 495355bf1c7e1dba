use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use spark_curves::Time;
use spark_timeline::{LoopMode, Speed};

use crate::draft::VariableValue;
use crate::playback::{OpenChoice, Playback, State};
use crate::sequence::Sequence;

/// The answer to a console command. Its `Display` is the text for people, with names quoted and escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// There is nothing to say, and it displays as nothing.
    Done,
    /// From `seq_info`.
    Info(Info),
    /// From `seq_list`, by name.
    List(Vec<Info>),
    /// From `seq_help`: a line for each command.
    Help(String),
}

/// The state of a sequence's newest player, or what a new one would have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The sequence's name.
    pub name: String,
    /// Where the player is in its life.
    pub state: State,
    /// The playhead.
    pub time: Time,
    /// `None` if it is endless.
    pub duration: Option<Time>,
    /// How fast time passes.
    pub speed: Speed,
    /// What happens at the end of a lap.
    pub loop_mode: LoopMode,
    /// The hold that it waits at.
    pub hold: Option<String>,
    /// The language that plays, if the sequence has any.
    pub language: Option<String>,
    /// Each variable with its value, by name.
    pub variables: Vec<(String, VariableValue)>,
    /// The hold's open choices.
    pub choices: Vec<OpenChoice>,
    /// Until the hold resumes by itself.
    pub time_left: Option<Time>,
}

impl Info {
    pub(super) fn new(sequence: &Sequence, player: Option<&Playback>) -> Self {
        let owned = |(name, value): (&str, &VariableValue)| (name.into(), value.clone());
        Self {
            name: sequence.name().into(),
            state: player.map_or(State::Stopped, Playback::state),
            time: player.map_or(Time::ZERO, Playback::time),
            duration: sequence.duration(),
            speed: player.map_or(Speed::NORMAL, Playback::speed),
            loop_mode: player.map_or(sequence.program().loop_mode, Playback::loop_mode),
            hold: player.and_then(Playback::hold).map(String::from),
            language: player.map_or(sequence.languages().next(), Playback::language).map(String::from),
            variables: match player {
                Some(player) => player.variables().map(owned).collect(),
                None => sequence.variables().map(owned).collect(),
            },
            choices: player.map(Playback::choices).unwrap_or_default(),
            time_left: player.and_then(Playback::time_left),
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {} at {}", self.name, self.state, self.time)?;
        match self.duration {
            Some(duration) => write!(f, " of {duration}")?,
            None => f.write_str(", endless")?,
        }
        self.hold.iter().try_for_each(|hold| write!(f, ", at the hold {hold:?}"))?;
        if self.speed != Speed::NORMAL {
            write!(f, ", speed {}", self.speed.as_f64())?;
        }
        if self.loop_mode != LoopMode::None {
            write!(f, ", loop {}", self.loop_mode)?;
        }
        self.language.iter().try_for_each(|language| write!(f, ", language {language:?}"))?;
        self.time_left.iter().try_for_each(|left| write!(f, ", {left} left"))?;
        self.choices.iter().try_for_each(|choice| write!(f, ", choice {:?}: {:?}", choice.id, choice.text))?;
        self.variables.iter().try_for_each(|(name, value)| match value.as_text() {
            Some(text) => write!(f, ", {name:?} = {text:?}"),
            None => write!(f, ", {name:?} = {value}"),
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => Ok(()),
            Self::Info(info) => info.fmt(f),
            Self::List(list) if list.is_empty() => f.write_str("there are no sequences"),
            Self::List(list) => list
                .iter()
                .enumerate()
                .try_for_each(|(index, info)| write!(f, "{}{info}", if index == 0 { "" } else { "\n" })),
            Self::Help(text) => f.write_str(text),
        }
    }
}

pub(super) fn help(commands: &[(&str, &str, &str)]) -> String {
    let lines = commands.iter().map(|(name, arguments, about)| format!("{:<44}{about}", format!("{name} {arguments}")));
    lines.collect::<Vec<_>>().join("\n")
}

//! Text commands for any game's console.

mod reply;
mod words;

use alloc::string::String;
use alloc::vec::Vec;

pub use reply::{Info, Reply};
use spark_curves::{Ratio, Time};
use spark_timeline::Speed;

use crate::director::Director;
use crate::error::{Error, ErrorKind};
use crate::playback::Playback;

/// Each command's name, its arguments, and what it does.
const COMMANDS: [(&str, &str, &str); 16] = [
    ("seq_list", "", "list the sequences"),
    ("seq_info", "NAME", "show a sequence's state"),
    ("seq_play", "NAME", "play, or continue after a pause"),
    ("seq_pause", "NAME", "pause"),
    ("seq_stop", "[NAME]", "stop one sequence, or all"),
    ("seq_time", "NAME TIME|MARKER", "seek, such as to 1.5, 250ms, 36f or 1:02.5"),
    ("seq_speed", "NAME X", "set the speed; a negative one plays backwards"),
    ("seq_loop", "NAME none|repeat|pingpong [COUNT]", "set the loop and its total number of plays"),
    ("seq_resume", "NAME [MARKER]", "continue after a pause, or leave a hold"),
    ("seq_skip", "NAME [MARKER]", "skip to the end or to a marker"),
    ("seq_language", "NAME LANGUAGE", "pick the language"),
    ("seq_voice", "NAME LANGUAGE", "pick the language of the audio tracks"),
    ("seq_set", "NAME VARIABLE VALUE", "set a variable"),
    ("seq_choose", "NAME ID", "make a choice at a hold"),
    ("seq_advance", "NAME TIME|MARKER", "play forwards up to a time, whatever the speed"),
    ("seq_help", "", "list these commands"),
];

impl Director {
    /// Runs one console command. `seq_help` lists them; a name with spaces goes in quotes.
    ///
    /// A command goes to the newest player of the sequence, whoever started it, and makes one if it needs to. So its
    /// speed, loop, languages and variables can be set before it plays. A command that does not apply does nothing.
    ///
    /// ```
    /// # let mut director = spark_sequencer::Director::new();
    /// # director.add(spark_sequencer::Draft::new("Boss intro").duration(9.0).build()?);
    /// director.console(r#"seq_time "Boss intro" 2.5"#)?;
    /// let reply = director.console(r#"seq_info "Boss intro""#)?;
    /// assert_eq!(reply.to_string(), r#""Boss intro": paused at 2.5s of 9s"#);
    /// # Ok::<(), spark_sequencer::Error>(())
    /// ```
    ///
    /// # Errors
    /// For a line that cannot be understood, or an unknown sequence, marker, variable or choice. Then nothing changes.
    pub fn console(&mut self, line: &str) -> Result<Reply, Error> {
        let words = words::split(line)?;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        match words[..] {
            [] => {}
            ["seq_help"] => return Ok(Reply::Help(reply::help(&COMMANDS))),
            ["seq_list"] => {
                return Ok(Reply::List(
                    self.sequences()
                        .map(|sequence| Info::new(sequence, self.newest_player_of(sequence.name())))
                        .collect(),
                ));
            }
            ["seq_info", name] => return Ok(Reply::Info(Info::new(self.known(name)?, self.newest_player_of(name)))),
            ["seq_stop"] => self.stop_all(),
            ["seq_stop", name] => {
                self.known(name)?;
                self.players_of(name).for_each(Playback::stop);
            }
            ["seq_play", name] => self.console_player(name)?.play(),
            ["seq_pause", name] => self.console_player(name)?.pause(),
            ["seq_resume", name] => self.console_player(name)?.resume(),
            ["seq_resume", name, marker] => self.console_player_with(name, marker)?.resume_at(marker)?,
            ["seq_skip", name] => self.console_player(name)?.skip(),
            ["seq_skip", name, marker] => self.console_player_with(name, marker)?.skip_to(marker)?,
            ["seq_time", name, place] => {
                let time = self.time_of(name, place)?;
                self.console_player(name)?.seek(time);
            }
            ["seq_speed", name, speed] => {
                let factor = speed.parse().ok().or_else(|| speed.parse().ok().map(Ratio::as_f64));
                let speed = factor
                    .and_then(|factor| Speed::from_f64(factor).ok())
                    .ok_or_else(|| not_a(speed, "speed, such as 0.5 or -1"))?;
                self.console_player(name)?.set_speed(speed);
            }
            ["seq_loop", name, mode, ref count @ ..] if count.len() <= 1 => {
                let mode = mode.parse().map_err(|_| not_a(mode, "loop mode: none, repeat or pingpong"))?;
                let count = count
                    .first()
                    .map_or(Ok(0), |count| count.parse().map_err(|_| not_a(count, "whole number of plays")))?;
                self.console_player(name)?.set_loop(mode, count);
            }
            ["seq_language", name, language] => drop(self.console_player(name)?.set_language(language)),
            ["seq_voice", name, language] => drop(self.console_player(name)?.set_voice_language(language)),
            ["seq_set", name, variable, text] => {
                let value = self.known(name)?.parse_variable(variable, text)?;
                self.console_player(name)?.set_variable(variable, value)?;
            }
            ["seq_choose", name, id] => {
                self.known(name)?;
                // A failed command makes no player.
                self.newest_player_of(name).ok_or_else(|| Error::unknown("choice", id))?;
                self.console_player(name)?.choose(id)?;
            }
            ["seq_advance", name, place] => {
                let time = self.time_of(name, place)?;
                self.console_player(name)?.advance_to(time);
            }
            [command, ..] => {
                return Err(match COMMANDS.iter().find(|(name, ..)| *name == command) {
                    Some((name, arguments, _)) => {
                        Error::new(ErrorKind::Command, format_args!("usage: {name} {arguments}"))
                    }
                    None => not_a(command, "command; seq_help lists them"),
                });
            }
        }
        Ok(Reply::Done)
    }

    fn known(&self, name: &str) -> Result<&crate::sequence::Sequence, Error> {
        self.sequence(name).ok_or_else(|| Error::unknown("sequence", name))
    }

    fn time_of(&self, name: &str, place: &str) -> Result<Time, Error> {
        let sequence = self.known(name)?;
        let time = sequence.marker(place).map(|marker| marker.time).or_else(|| Time::parse(place, sequence.fps()).ok());
        time.ok_or_else(|| Error::new(ErrorKind::UnknownName, format_args!("{place:?} is neither a marker nor a time")))
    }

    fn console_player(&mut self, name: &str) -> Result<&mut Playback, Error> {
        match self.newest_player_of(name).map(Playback::id) {
            Some(id) => self.player_mut(id).ok_or_else(|| Error::unknown("sequence", name)),
            None => self.add_player(name),
        }
    }

    /// Checks the marker first, so that a failed command makes no player.
    fn console_player_with(&mut self, name: &str, marker: &str) -> Result<&mut Playback, Error> {
        self.known(name)?.marker(marker).ok_or_else(|| Error::unknown("marker", marker))?;
        self.console_player(name)
    }
}

fn not_a(word: &str, what: &str) -> Error {
    Error::new(ErrorKind::Command, format_args!("{word:?} is not a {what}"))
}

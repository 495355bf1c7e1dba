//! From lines to cues. Cues are found by their times, since numbers and blank lines are often missing.

use std::ops::Range;

use spark_sequencer::{SubtitleCue, SubtitleTrack, Time};

use super::pace::too_fast;
use super::{markup, timing};
use crate::diagnostic::Severity::{self, Error, Warning};
use crate::format::Format;
use crate::report::Report;
use crate::text::Source;

const TIMES_HELP: &str = "a cue's times are written like 00:01:02,500 --> 00:01:04,000";

/// A line that is not blank, without the space round it.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    at: usize,
    starts_block: bool,
}

/// A cue whose text is still being gathered.
struct Open<'a> {
    timing: Line<'a>,
    times: Option<(Time, Time)>,
    label: Option<&'a str>,
    text: String,
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a Report,
    is_vtt: bool,
    open: Option<Open<'a>>,
    /// The rest of this block is not a cue's text.
    skipping: bool,
    track: SubtitleTrack,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut at, mut starts_block) = (0, true);
    std::iter::from_fn(move || {
        while at < text.len() {
            let rest = &text[at..];
            let whole = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
            // A file that was converted to Windows' line endings twice has the first of these.
            let ending = ["\r\r\n", "\r\n"].iter().find(|ending| rest[whole.len()..].starts_with(**ending));
            // Joined files have marks in the middle, and old DOS editors end with a Ctrl-Z.
            let is_space = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}' | '\0');
            let indented = whole.trim_start_matches(is_space);
            let line =
                Line { text: indented.trim_end_matches(is_space), at: at + whole.len() - indented.len(), starts_block };
            at += whole.len() + ending.map_or(1, |ending| ending.len());
            starts_block = line.text.is_empty();
            if !starts_block {
                return Some(line);
            }
        }
        None
    })
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn starts_with_word(line: &str, word: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

pub(crate) fn detect(text: &str) -> Option<Format> {
    if starts_with_word(lines(text).next()?.text, "WEBVTT") {
        return Some(Format::WebVtt);
    }
    let mut start = lines(text).take(200).scan(false, |after_number, line| {
        Some(timing::is_timing(line.text, std::mem::replace(after_number, is_number(line.text))))
    });
    start.any(|is_timing| is_timing).then_some(Format::Srt)
}

/// The cues in order of their starts.
pub(crate) fn read(source: &Source, format: Format, report: &Report) -> SubtitleTrack {
    let is_vtt = format == Format::WebVtt;
    let mut reader = Reader { source, report, is_vtt, open: None, skipping: false, track: SubtitleTrack::new() };
    let (mut lines, mut label) = (lines(&source.text).peekable(), None);
    while let Some(line) = lines.next().filter(|_| !report.is_stopped()) {
        reader.skipping &= !line.starts_block;
        if timing::is_timing(line.text, line.starts_block || label.is_some()) {
            reader.begin(line, label.take());
        } else if lines.peek().is_some_and(|next| reader.is_label(line, *next)) {
            reader.doubt_number(line);
            label = Some(line.text);
        } else {
            reader.other(line, lines.peek().is_some_and(|next| !next.starts_block));
        }
    }
    reader.close();
    if reader.track.cues.is_empty() && report.errors() == 0 {
        report.in_file(Warning, &source.path, "this file has no subtitles", None);
    }
    reader.track.cues.sort_by_key(|cue| cue.start);
    reader.track
}

impl<'a> Reader<'a> {
    /// Whether `line` is the number or the identifier of a cue whose times are `next`.
    fn is_label(&self, line: Line<'_>, next: Line<'_>) -> bool {
        let has_text = self.open.as_ref().is_none_or(|open| !open.text.is_empty());
        if !is_number(line.text) {
            let is_name = self.is_vtt && line.starts_block && !next.starts_block;
            return is_name && !starts_with_word(line.text, "WEBVTT") && timing::is_timing(next.text, true);
        }
        // A number alone after a cue's times is its text, unless it counts on from that cue's own number.
        let counts_on = self.next_number() == line.text.parse().ok();
        let stands_apart = match (line.starts_block, next.starts_block) {
            (true, false) => true,
            (true, true) | (false, false) => has_text || counts_on,
            (false, true) => false,
        };
        stands_apart && timing::is_timing(next.text, line.starts_block)
    }

    /// One more than the number of the open cue, if it has one.
    fn next_number(&self) -> Option<u64> {
        self.open.as_ref()?.label?.parse::<u64>().ok()?.checked_add(1)
    }

    /// A number out of turn, with no blank line before it, may be the last line of the open cue.
    fn doubt_number(&self, label: Line<'_>) {
        if !label.starts_block && self.next_number().is_some_and(|next| label.text.parse() != Ok(next)) {
            let help = "put a blank line before it if it is, or after it if it is text";
            self.note(Warning, label, "this is taken to be the number of the next cue", help);
        }
    }

    /// A line whose times can be read may still hold text, or be text.
    fn doubt_times(&self, line: Line<'_>, is_amid_text: bool) {
        if let Some(span) = timing::leftover(line.text) {
            let words = Line { text: &line.text[span.clone()], at: line.at + span.start, ..line };
            let help = "a cue's text starts on the next line";
            self.note(Warning, words, "this follows the times, and is left out", help);
        }
        if is_amid_text && timing::is_rough(line.text) {
            let help = "put a blank line before it if it does, or use another arrow if it is text";
            self.note(Warning, line, "this line is taken to start a new cue", help);
        }
    }

    fn begin(&mut self, timing: Line<'a>, label: Option<&'a str>) {
        let is_amid_text = self.open.is_some() && label.is_none() && !timing.starts_block;
        self.close();
        let times = timing::parse(timing.text).map_err(|(span, why)| {
            self.report.in_text(
                Error,
                (self.source, timing.at + span.start..timing.at + span.end),
                why,
                Some(TIMES_HELP.into()),
            );
        });
        if times.is_ok() {
            self.doubt_times(timing, is_amid_text);
        }
        self.open = Some(Open { timing, times: times.ok(), label, text: String::new() });
        self.skipping = false;
    }

    /// A line that neither times nor labels a cue. `continues` says whether its block has more lines.
    fn other(&mut self, line: Line<'a>, continues: bool) {
        if line.starts_block {
            let is_aside = ["WEBVTT", "NOTE", "STYLE", "REGION"].iter().any(|word| {
                line.text.split_whitespace().next() == Some(word) || (line.at < 16 && starts_with_word(line.text, word))
            });
            let has_text = self.open.as_ref().map(|open| !open.text.is_empty());
            let has_lost_times = is_number(line.text) && (continues || has_text != Some(false));
            self.skipping = true;
            match has_text {
                _ if self.is_vtt && is_aside => {}
                Some(false) if !has_lost_times => self.skipping = false,
                _ if self.is_vtt || has_lost_times => self.note(Error, line, "this cue has no times", TIMES_HELP),
                None => self.note(Warning, line, "the text before the first cue is left out", TIMES_HELP),
                Some(_) => {
                    let help = "remove the blank line before it, or give it times of its own";
                    self.note(Warning, line, "this text has no times, so it is added to the cue before", help);
                    self.skipping = false;
                }
            }
        }
        if let Some(open) = self.open.as_mut().filter(|_| !self.skipping) {
            open.text.extend([line.text, "\n"]);
        }
    }

    fn close(&mut self) {
        let Some(Open { timing, times: Some((start, end)), label, text }) = self.open.take() else { return };
        let plain = markup::strip(&text, self.is_vtt);
        if plain.text.is_empty() {
            return self.note(Warning, timing, "this cue is left out, as it has no text", "remove it, or give it text");
        } else if start == end {
            return self.note(
                Warning,
                timing,
                "this cue is left out, as it ends when it starts",
                "give it a later end",
            );
        } else if plain.has_other_speakers {
            let help = "give each speaker a cue; cues may overlap";
            self.note(Warning, timing, "this cue has several speakers, and only the first is kept", help);
        }
        if plain.has_ruby {
            let help = "remove the <rt> span, or put its reading in brackets";
            self.note(Warning, timing, "a subtitle is plain text, so this cue's ruby runs into its line", help);
        }
        let mut cue = SubtitleCue::new(start, end, plain.text);
        (cue.speaker, cue.color) = (plain.speaker, plain.color);
        cue.id = label.filter(|label| !is_number(label)).map(String::from);
        if let Some((message, help)) = too_fast(&cue) {
            self.note(Warning, timing, &message, &help);
        }
        let refuse = |reason| self.report.in_text(Error, (self.source, timing.span()), reason, None);
        let counted = self.report.spend_keys(1, refuse);
        let room = counted.and_then(|()| self.report.need_room(self.track.cues.try_reserve(1), refuse));
        self.track.cues.extend(room.map(|()| cue));
    }

    fn note(&self, severity: Severity, line: Line<'_>, message: &str, help: &str) {
        self.report.in_text(severity, (self.source, line.span()), message, Some(help.into()));
    }
}

impl Line<'_> {
    fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

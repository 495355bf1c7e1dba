//! Gathering a file's cues, as the reader of its format finds their times and text.

use std::ops::Range;

use spark_sequencer::{SubtitleCue, SubtitleTrack, Time};

use super::lines::Line;
use super::markup;
use super::pace::too_fast;
use super::tags::Dialect;
use super::timing::{self, Fault, Fractions};
use crate::diagnostic::Severity;
use crate::limits;
use crate::report::Report;
use crate::text::Source;

/// Past this many bytes a cue counts for the memory that it may take to split it into lines and spans.
const LONG_CUE: usize = 1 << 16;

/// A cue whose text is still being gathered.
struct Open<'a> {
    timing: Line<'a>,
    /// `None` if they cannot be read.
    times: Option<Range<Time>>,
    label: Option<Line<'a>>,
    text: String,
}

pub(super) struct Cues<'a> {
    source: &'a Source,
    report: &'a Report,
    dialect: Dialect,
    fractions: Fractions,
    open: Option<Open<'a>>,
    /// What could not be read, with ranges of the file. Only the end shows whether these are warnings or errors.
    faults: Vec<Fault>,
    track: SubtitleTrack,
}

impl<'a> Cues<'a> {
    pub(super) fn new(source: &'a Source, report: &'a Report, dialect: Dialect, fractions: Fractions) -> Self {
        Self { source, report, dialect, fractions, open: None, faults: Vec::new(), track: SubtitleTrack::new() }
    }

    /// Whether the open cue has any text, if one is open.
    pub(super) fn has_text(&self) -> Option<bool> {
        self.open.as_ref().map(|open| !open.text.is_empty())
    }

    /// One more than the number of the open cue, if it has one.
    pub(super) fn next_number(&self) -> Option<u64> {
        self.open.as_ref()?.label?.text.parse::<u64>().ok()?.checked_add(1)
    }

    /// `label` is the cue's number or identifier.
    pub(super) fn begin(&mut self, timing: Line<'a>, label: Option<Line<'a>>) {
        let is_amid_text = self.open.is_some() && label.is_none() && !timing.starts_block;
        self.close();
        let times = match timing::parse(timing.text, self.fractions) {
            Ok(times) => {
                self.doubt_times(timing, is_amid_text);
                Some(times)
            }
            Err(Fault { span, why }) => {
                self.add_fault(timing.within(span), why);
                None
            }
        };
        self.open = Some(Open { timing, times, label, text: String::new() });
    }

    pub(super) fn add_text(&mut self, line: Line<'_>) {
        if let Some(open) = &mut self.open {
            open.text.extend([line.text, "\n"]);
        }
    }

    /// `line` starts a block that is no cue.
    pub(super) fn lacks_times(&mut self, line: Line<'_>) {
        self.add_fault(line.span(), "it has no times".into());
    }

    pub(super) fn warn(&self, span: Range<usize>, message: &str, help: &str) {
        self.report.in_text(Severity::Warning, (self.source, span), message, Some(help.into()));
    }

    pub(super) fn times_help(&self) -> &'static str {
        match self.dialect {
            Dialect::Srt => "a cue's times are written like 00:01:02,500 --> 00:01:04,000",
            Dialect::WebVtt => {
                "a cue's times are written like 00:01:02.500 --> 00:01:04.000, and an empty line ends it"
            }
        }
    }

    pub(super) fn finish(mut self) -> SubtitleTrack {
        self.close();
        let (severity, outcome) = match self.track.cues.is_empty() {
            true => (Severity::Error, "cannot be read"),
            false => (Severity::Warning, "is left out"),
        };
        for Fault { span, why } in &self.faults {
            let message = format_args!("this block {outcome}, as {why}");
            self.report.in_text(severity, (self.source, span.clone()), message, Some(self.times_help().into()));
        }
        if self.track.cues.is_empty() && self.report.errors() == 0 {
            self.report.in_file(Severity::Warning, &self.source.path, "this file has no subtitles", None);
        }
        self.track.cues.sort_by_key(|cue| cue.start);
        self.track
    }

    fn add_fault(&mut self, span: Range<usize>, why: String) {
        // One past the limit makes the report say that there are more.
        if self.faults.len() <= limits::DIAGNOSTICS {
            self.faults.push(Fault { span, why });
        }
    }

    /// A line whose times can be read may still hold text, or be text.
    fn doubt_times(&self, line: Line<'_>, is_amid_text: bool) {
        if let Some(words) = timing::leftover(line.text) {
            let help = "a cue's text starts on the next line";
            self.warn(line.within(words), "this follows the times, and is left out", help);
        }
        if is_amid_text && timing::is_rough(line.text) {
            let help = "put a blank line before it if it does, or use another arrow if it is text";
            self.warn(line.span(), "this line is taken to start a new cue", help);
        }
    }

    fn close(&mut self) {
        let Some(Open { timing, times: Some(times), label, text }) = self.open.take() else { return };
        if text.len() > LONG_CUE
            && self.report.spend_keys(text.len() / 2, |reason| self.refuse(timing, reason)).is_none()
        {
            return;
        }
        let plain = markup::strip(&text, self.dialect);
        if plain.turns.is_empty() {
            return self.warn(timing.span(), "this cue is left out, as it has no text", "remove it, or give it text");
        } else if times.is_empty() {
            return self.warn(timing.span(), "this cue is left out, as it ends when it starts", "give it a later end");
        }
        if plain.has_ruby {
            let help = "remove the <rt> span, or put its reading in brackets";
            self.warn(timing.span(), "a subtitle is plain text, so this cue's ruby runs into its line", help);
        }
        let id = label.filter(|label| !label.is_number()).map(|label| label.text);
        for (index, turn) in plain.turns.into_iter().enumerate() {
            let mut cue = SubtitleCue::new(times.start, times.end, turn.text);
            cue.speaker = turn.speaker.as_deref().map(String::from);
            cue.color = turn.color;
            // An id is a key to one line's translation, so no two share one.
            cue.id = id.map(|id| if index == 0 { id.into() } else { format!("{id}#{}", index + 1) });
            if self.push(cue, timing).is_none() {
                return;
            }
        }
    }

    fn refuse(&self, timing: Line<'_>, reason: String) {
        self.report.in_text(Severity::Error, (self.source, timing.span()), reason, None);
    }

    fn push(&mut self, cue: SubtitleCue, timing: Line<'_>) -> Option<()> {
        if let Some((message, help)) = too_fast(&cue) {
            self.warn(timing.span(), &message, &help);
        }
        // Each voice of a cue copies its id, and each turn its speaker.
        let copied: usize = [&cue.id, &cue.speaker].into_iter().flatten().map(String::len).sum();
        self.report.spend_keys(1 + copied / limits::BYTES_PER_KEY, |reason| self.refuse(timing, reason))?;
        let room = self.track.cues.try_reserve(1);
        self.report.need_room(room, |reason| self.refuse(timing, reason))?;
        self.track.cues.push(cue);
        Some(())
    }
}

//! From SRT's lines to cues. Cues are found by their times, since numbers and blank lines are often missing.

use spark_sequencer::SubtitleTrack;

use super::cues::Cues;
use super::lines::{Line, Separator, lines};
use super::tags::Dialect;
use super::timing::{self, Fractions};
use crate::report::Report;
use crate::text::Source;

struct Reader<'a> {
    cues: Cues<'a>,
    /// The rest of this block is not a cue's text.
    skipping: bool,
}

pub(super) fn read(source: &Source, report: &Report) -> SubtitleTrack {
    let all_lines = || lines(&source.text, Separator::Blank);
    let fractions = Fractions::of(all_lines().map(|line| line.text));
    let mut reader = Reader { cues: Cues::new(source, report, Dialect::Srt, fractions), skipping: false };
    if let Some(line) = all_lines().find(|line| fractions.changes(line.text)) {
        let message = "fractions that do not have three digits, as here, are read as whole milliseconds";
        reader.cues.warn(
            line.span(),
            message,
            "give every time three digits: \",8\" is \",008\", and \",1000\" a second",
        );
    }
    let mut lines = all_lines().peekable();
    let mut label = None;
    while let Some(line) = lines.next().filter(|_| !report.is_stopped()) {
        reader.skipping &= !line.starts_block;
        if timing::is_timing(line.text, line.starts_block || label.is_some()) {
            reader.cues.begin(line, label.take());
            reader.skipping = false;
        } else if lines.peek().is_some_and(|next| reader.is_label(line, *next)) {
            reader.doubt_number(line);
            label = Some(line);
        } else {
            reader.other(line, lines.peek().is_some_and(|next| !next.starts_block));
        }
    }
    reader.cues.finish()
}

impl Reader<'_> {
    /// Whether `line` is the number of a cue whose times are `next`.
    fn is_label(&self, line: Line<'_>, next: Line<'_>) -> bool {
        if !line.is_number() {
            return false;
        }
        // A number alone after a cue's times is its text, unless it counts on from that cue's own number.
        let counts_on = self.cues.next_number() == line.text.parse().ok();
        let stands_apart = match (line.starts_block, next.starts_block) {
            (true, false) => true,
            (true, true) | (false, false) => self.cues.has_text() != Some(false) || counts_on,
            (false, true) => false,
        };
        stands_apart && timing::is_timing(next.text, line.starts_block)
    }

    /// A number out of turn, with no blank line before it, may be the last line of the open cue.
    fn doubt_number(&self, label: Line<'_>) {
        if !label.starts_block && self.cues.next_number().is_some_and(|next| label.text.parse() != Ok(next)) {
            let help = "put a blank line before it if it is, or after it if it is text";
            self.cues.warn(label.span(), "this is taken to be the number of the next cue", help);
        }
    }

    /// A line that neither times nor labels a cue. `continues` says whether its block has more lines.
    fn other(&mut self, line: Line<'_>, continues: bool) {
        if line.starts_block {
            let has_text = self.cues.has_text();
            let has_lost_times = line.is_number() && (continues || has_text != Some(false));
            self.skipping = has_lost_times || has_text.is_none();
            match has_text {
                _ if has_lost_times => self.cues.lacks_times(line),
                None => {
                    self.cues.warn(line.span(), "the text before the first cue is left out", self.cues.times_help())
                }
                Some(true) => {
                    let help = "remove the blank line before it, or give it times of its own";
                    self.cues.warn(line.span(), "this text has no times, so it is added to the cue before", help);
                }
                Some(false) => {}
            }
        }
        if !self.skipping {
            self.cues.add_text(line);
        }
    }
}

//! From WebVTT's lines to cues, as the standard's parser goes: an empty line ends a block, and `-->` marks a cue's times.
//!
//! Where the standard would drop a block whose meaning is plain, such as times with another arrow, it is read.

use spark_sequencer::SubtitleTrack;

use super::cues::Cues;
use super::lines::{Line, Separator, lines};
use super::tags::Dialect;
use super::timing::{self, ARROW, Fractions};
use crate::report::Report;
use crate::text::Source;

/// What the block so far has turned out to be.
#[derive(Clone, Copy)]
enum Block<'a> {
    /// The header, a note, a style or a region.
    Aside,
    /// A cue, of which this number or identifier has been read.
    Label(Line<'a>),
    Text,
    /// It has no times, which has been reported.
    Stray,
}

pub(super) fn read(source: &Source, report: &Report) -> SubtitleTrack {
    let mut cues = Cues::new(source, report, Dialect::WebVtt, Fractions::DECIMAL);
    // The first line is the signature, which may be followed by anything.
    let mut lines = lines(&source.text, Separator::Empty).skip(1).peekable();
    let mut block = Block::Aside;
    while let Some(line) = lines.next().filter(|_| !report.is_stopped()) {
        let next = lines.peek().copied().filter(|next| !next.starts_block);
        block = match block {
            Block::Label(label) => {
                cues.begin(line, Some(label));
                Block::Text
            }
            _ if line.starts_block => start_block(&mut cues, line, next),
            _ => continue_block(&mut cues, block, line, next),
        };
    }
    cues.finish()
}

/// `next` is the block's second line.
fn start_block<'a>(cues: &mut Cues<'a>, line: Line<'a>, next: Option<Line<'a>>) -> Block<'a> {
    let has_arrow = |line: Line<'_>| line.text.contains(ARROW);
    if ["WEBVTT", "NOTE", "STYLE", "REGION"].contains(&line.first_word()) {
        // The standard makes an identifier of any first line that times follow.
        let is_label = line.first_word() != "WEBVTT" && !has_arrow(line) && next.is_some_and(has_good_times);
        return if is_label { Block::Label(line) } else { Block::Aside };
    }
    let is_timing = |line: Line<'_>| timing::is_timing(line.text, true);
    if next.is_some_and(has_good_times) && !has_good_times(line) {
        Block::Label(line)
    } else if is_timing(line) {
        cues.begin(line, None);
        Block::Text
    } else if next.is_some_and(is_timing) {
        Block::Label(line)
    } else if cues.has_text() == Some(false) && !line.is_number() {
        let message = "this text has no times, so it is added to the empty cue before";
        cues.warn(line.span(), message, "remove the empty line before it");
        cues.add_text(line);
        Block::Text
    } else {
        cues.lacks_times(line);
        Block::Stray
    }
}

fn continue_block<'a>(cues: &mut Cues<'a>, block: Block<'a>, line: Line<'a>, next: Option<Line<'a>>) -> Block<'a> {
    let starts_cue = |line: Line<'_>| match block {
        Block::Aside => has_good_times(line),
        _ => line.text.contains(ARROW) && timing::is_timing(line.text, false),
    };
    let counts_on = cues.next_number().is_some_and(|number| line.text.parse() == Ok(number));
    let may_be_label = line.is_number() && (counts_on || !matches!(block, Block::Text));
    if starts_cue(line) {
        cues.begin(line, None);
        return Block::Text;
    } else if may_be_label && next.is_some_and(starts_cue) {
        // Only the empty line before the next cue is missing.
        return Block::Label(line);
    }
    if matches!(block, Block::Text) {
        cues.add_text(line);
    }
    block
}

fn has_good_times(line: Line<'_>) -> bool {
    line.text.contains(ARROW) && timing::has_two_times(line.text)
}

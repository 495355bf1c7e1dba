//! The line that gives a cue's times.

use std::ops::Range;

use spark_sequencer::Time;

use crate::text::quote;

/// All but the first are slips, or what word processors make of it.
const ARROWS: [&str; 6] = ["-->", "->", "—>", "–>", "→", "⟶"];

fn has_clock(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b':', b'0'..=b'9']))
}

/// Whether a line is meant as a cue's times, even if they are wrong. Dialogue may have an arrow or a time in it.
pub(super) fn is_timing(line: &str, expected: bool) -> bool {
    let is_clock = |word: &str| has_clock(word) && !word.contains(char::is_alphabetic);
    let is_precise = |word: &&str| is_clock(word) && word.trim_end_matches([',', '.']).contains([',', '.']);
    match split(line) {
        Some((before, after)) => {
            let (start, end) = (line[before].trim(), line[after].split_whitespace().next().unwrap_or_default());
            let is_standard = line.contains(ARROWS[0]);
            is_precise(&start)
                || (is_standard && (expected || is_precise(&end)))
                || (is_clock(start) && is_clock(end) && (is_standard || expected))
        }
        None => {
            let is_time = |word: &&str| is_precise(word) || (is_clock(word) && word.matches(':').count() >= 2);
            !line.contains(char::is_alphabetic) && line.split([' ', '\t', '-', '>']).filter(is_time).count() >= 2
        }
    }
}

/// The parts before and after the arrow.
fn split(line: &str) -> Option<(Range<usize>, Range<usize>)> {
    let (at, arrow) = ARROWS.iter().find_map(|arrow| Some((line.find(arrow)?, arrow)))?;
    Some((0..at, at + arrow.len()..line.len()))
}

/// Whether the times have no fractions, as times of day in dialogue have none.
pub(super) fn is_rough(line: &str) -> bool {
    !line.contains([',', '.']) && line.matches(':').count() <= 2
}

/// The first word after the end time that is not a setting, such as `X1:40` or `align:start`, and all that follows.
pub(super) fn leftover(line: &str) -> Option<Range<usize>> {
    let is_setting = |word: &str| word.split_once(':').is_some_and(|(_, value)| !value.is_empty());
    let mut rest = line[split(line)?.1].trim_start();
    loop {
        rest = rest.split_once(char::is_whitespace)?.1.trim_start();
        if !is_setting(rest.split_whitespace().next()?) {
            return Some(line.len() - rest.len()..line.len());
        }
    }
}

/// The start and end, or the bytes of the line that are at fault and why.
pub(super) fn parse(line: &str) -> Result<(Time, Time), (Range<usize>, String)> {
    let (before, after) =
        split(line).ok_or((0..line.len(), "the times of this cue have no `-->` between them".into()))?;
    let rest = line[after].trim_start();
    let end = rest.split_whitespace().next().unwrap_or_default();
    let read = |at: usize, text: &str| match timestamp(text) {
        Some(time) => Ok(time),
        None if text.is_empty() => Err((at..at, "a time is missing here".into())),
        None if text.starts_with('-') => Err((at..at + text.len(), "a cue cannot be at a negative time".into())),
        None => Err((at..at + text.len(), format!("{} is not a time", quote(text)))),
    };
    let times = (read(0, line[before].trim_end())?, read(line.len() - rest.len(), end)?);
    if times.1 < times.0 {
        return Err((0..line.len() - rest.len() + end.len(), "this cue ends before it starts".into()));
    }
    Ok(times)
}

fn timestamp(text: &str) -> Option<Time> {
    let digits = |text: &str| {
        text.parse::<i64>().ok().filter(|_| text.len() <= 9 && text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let (clock, fraction) = match (text.split_once([',', '.']), text.rsplit_once(':')) {
        (Some(parts), _) => parts,
        // Three digits after a colon can only be milliseconds. Two would be frames, at a rate that nobody gave.
        (None, Some((clock, millis))) if millis.len() == 3 => (clock, millis),
        (None, _) => (text, "0"),
    };
    let seconds = match clock.splitn(4, ':').map(digits).collect::<Option<Vec<_>>>()?[..] {
        [hours @ ..100_000, minutes @ ..60, seconds @ ..60] => hours * 3600 + minutes * 60 + seconds,
        [minutes @ ..100_000, seconds @ ..60] => minutes * 60 + seconds,
        _ => return None,
    };
    let (part, whole) = (digits(fraction)?, 10i64.pow(fraction.len() as u32));
    Some(Time::from_secs(seconds) + Time::from_ticks((part * Time::TICKS_PER_SECOND + whole / 2) / whole))
}

//! The line that gives a cue's times.

use std::ops::Range;

use spark_sequencer::Time;

use crate::text::quote;

pub(super) const ARROW: &str = "-->";
/// All but the first are slips, or what word processors make of it.
const ARROWS: [&str; 6] = [ARROW, "->", "—>", "–>", "→", "⟶"];

/// Why a cue cannot be read, and the bytes that are at fault.
pub(super) struct Fault {
    pub(super) span: Range<usize>,
    pub(super) why: String,
}

/// Which fractions of a second are a count of milliseconds, as ffmpeg takes them all to be, rather than decimals.
///
/// Programs that write SRT often forget to pad that count, or round it up to 1000 without carrying.
#[derive(Clone, Copy)]
pub(super) struct Fractions {
    short_is_count: bool,
    thousand_is_count: bool,
}

impl Fractions {
    pub(super) const DECIMAL: Self = Self { short_is_count: false, thousand_is_count: false };

    /// By the habits of a whole file.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut milliseconds = 0usize;
        let mut longer = 0usize;
        for fraction in lines.flat_map(fractions_in) {
            if fraction.len() == 3 || fraction == "1000" {
                milliseconds += 1;
            }
            if fraction.len() > 3 && fraction != "1000" {
                longer += 1;
            }
        }
        Self { short_is_count: milliseconds > longer, thousand_is_count: milliseconds > 2 * longer }
    }

    /// Whether a time on this line is not what its decimals would make it.
    pub(super) fn changes(self, line: &str) -> bool {
        fractions_in(line).any(|fraction| self.is_count(fraction) && fraction.contains(|digit| digit != '0'))
    }

    fn is_count(self, fraction: &str) -> bool {
        (self.short_is_count && fraction.len() < 3) || (self.thousand_is_count && fraction == "1000")
    }
}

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
            let is_standard = line.contains(ARROW);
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

/// Where the two times of a line with an arrow are.
fn time_spans(line: &str) -> Option<[Range<usize>; 2]> {
    let (before, after) = split(line)?;
    let rest = line[after].trim_start();
    let end_at = line.len() - rest.len();
    let end = rest.split_whitespace().next().unwrap_or_default();
    Some([0..line[before].trim_end().len(), end_at..end_at + end.len()])
}

/// Whether both can be read, whatever their order.
pub(super) fn has_two_times(line: &str) -> bool {
    let is_time = |span: Range<usize>| timestamp(&line[span], Fractions::DECIMAL).is_some();
    time_spans(line).is_some_and(|spans| spans.into_iter().all(is_time))
}

/// The digits after the seconds of a line's times.
fn fractions_in(line: &str) -> impl Iterator<Item = &str> {
    let spans = time_spans(line).filter(|_| has_two_times(line));
    spans.into_iter().flatten().filter_map(|span| split_fraction(&line[span]).1)
}

pub(super) fn parse(line: &str, fractions: Fractions) -> Result<Range<Time>, Fault> {
    let no_arrow = || Fault { span: 0..line.len(), why: "its times have no `-->` between them".into() };
    let [start, end] = time_spans(line).ok_or_else(no_arrow)?;
    let both = 0..end.end;
    let read = |span: Range<usize>| {
        let text = &line[span.clone()];
        timestamp(text, fractions).ok_or_else(|| {
            let why = match text {
                "" => "a time is missing here".into(),
                _ if text.starts_with('-') => "a cue cannot be at a negative time".into(),
                _ => format!("{} is not a time", quote(text)),
            };
            Fault { span, why }
        })
    };
    let times = read(start)?..read(end)?;
    if times.end < times.start {
        return Err(Fault { span: both, why: "it ends before it starts".into() });
    }
    Ok(times)
}

fn split_fraction(time: &str) -> (&str, Option<&str>) {
    match (time.split_once([',', '.']), time.rsplit_once(':')) {
        (Some((clock, fraction)), _) => (clock, Some(fraction)),
        // Three digits after a colon can only be milliseconds. Two would be frames, at a rate that nobody gave.
        (None, Some((clock, millis))) if millis.len() == 3 => (clock, Some(millis)),
        (None, _) => (time, None),
    }
}

fn timestamp(text: &str, fractions: Fractions) -> Option<Time> {
    let digits = |text: &str| {
        text.parse::<i64>().ok().filter(|_| text.len() <= 9 && text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let (clock, fraction) = split_fraction(text);
    let fraction = fraction.unwrap_or("0");
    let seconds = match clock.splitn(4, ':').map(digits).collect::<Option<Vec<_>>>()?[..] {
        [hours @ ..100_000, minutes @ ..60, seconds @ ..60] => hours * 3600 + minutes * 60 + seconds,
        [minutes @ ..100_000, seconds @ ..60] => minutes * 60 + seconds,
        _ => return None,
    };
    let part = digits(fraction)?;
    let whole = if fractions.is_count(fraction) { 1000 } else { 10i64.pow(fraction.len() as u32) };
    Some(Time::from_secs(seconds) + Time::from_ticks((part * Time::TICKS_PER_SECOND + whole / 2) / whole))
}

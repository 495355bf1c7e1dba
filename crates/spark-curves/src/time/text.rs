//! Times as text: seconds, milliseconds, frames, clock times and timecode.

use super::decimal::{Fraction, split_sign};
use super::{frame_rate::FrameRate, ticks::Time};
use crate::error::{Error, ErrorKind, quoted};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

const SECOND: u64 = Time::TICKS_PER_SECOND as u64;
const FORMS: &str = "write it like 1.5, 1/60, 1.5s, 250ms, 36f, 1:02.5 or 00:01:02:12";
const SIXTY: &str = "minutes and seconds must be below 60";

impl Time {
    /// Reads a time, with an optional sign, to the nearest tick; one out of range saturates.
    ///
    /// | Text | Meaning |
    /// |---|---|
    /// | `1.5`, `1.5s`, `1/60` | seconds |
    /// | `250ms` | milliseconds |
    /// | `36f` | frames at `rate` |
    /// | `1:02.5`, `1:00:02.5` | minutes and seconds, or hours, minutes and seconds |
    /// | `00:01:02:12` | non-drop timecode at `rate` |
    /// | `00:01:02;12`, `00;01;02;12` | drop-frame timecode, if `rate` is 29.97, 59.94 or 119.88 |
    ///
    /// # Errors
    /// If the text has none of these forms, or a field of a clock time or timecode is out of range, or drop-frame
    /// timecode has no such frame.
    pub fn parse(text: &str, rate: FrameRate) -> Result<Self, Error> {
        let (negative, size) = split_sign(text.trim());
        let frames = Frames { rate, negative };
        let ticks = if size.contains(';') {
            drop_frame(size, frames)
        } else if size.contains(':') {
            clock(size, frames)
        } else {
            with_unit(size, frames).ok_or(FORMS)
        };
        let ticks =
            ticks.map_err(|why| Error::new(ErrorKind::Time, format!("{} is not a time: {why}", quoted(text))))?;
        let ticks = i128::try_from(ticks).unwrap_or(i128::MAX);
        Ok(Self::saturating(if negative { -ticks } else { ticks }))
    }

    /// Non-drop timecode, `hours:minutes:seconds:frames`, of the frame in which this time lies.
    ///
    /// At an NTSC rate a second of timecode has the nominal number of frames, so it runs 0.1% behind the clock.
    pub fn timecode(self, rate: FrameRate) -> String {
        let (frames, nominal) = (self.to_frames(rate), u64::from(rate.nominal()));
        let sign = if frames < 0 { "-" } else { "" };
        let (seconds, frame) = (frames.unsigned_abs() / nominal, frames.unsigned_abs() % nominal);
        format!("{sign}{:02}:{:02}:{:02}:{frame:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

fn with_unit(text: &str, frames: Frames) -> Option<u128> {
    if let Some(number) = text.strip_suffix("ms") {
        Some(Fraction::parse(number)?.scaled(SECOND, 1000))
    } else if let Some(number) = text.strip_suffix('f') {
        Some(frames.ticks(Fraction::parse(number)?))
    } else {
        Some(Fraction::parse(text.strip_suffix('s').unwrap_or(text))?.scaled(SECOND, 1))
    }
}

/// How frames are counted. The sign matters because a frame starts at its earliest tick on either side of zero.
#[derive(Clone, Copy)]
struct Frames {
    rate: FrameRate,
    negative: bool,
}

impl Frames {
    fn ticks(self, count: Fraction) -> u128 {
        let Self { rate, negative } = self;
        match (i64::try_from(count.numerator), count.denominator) {
            (Ok(whole), 1) => {
                Time::from_frames(if negative { -whole } else { whole }, rate).ticks().unsigned_abs().into()
            }
            _ => count.scaled(SECOND * u64::from(rate.denominator()), rate.numerator().into()),
        }
    }
}

fn whole(field: &str) -> Result<u128, &'static str> {
    match field.parse::<u64>() {
        Ok(number) if !field.starts_with('+') => Ok(u128::from(number)),
        _ => Err(FORMS),
    }
}

fn sexagesimal(fields: &[&str]) -> Result<u128, &'static str> {
    fields[1..].iter().try_fold(whole(fields[0])?, |sum, field| match whole(field)? {
        number @ ..60 => Ok(sum * 60 + number),
        _ => Err(SIXTY),
    })
}

/// How many labels come before a timecode's, if none is dropped.
fn label_number([hours, minutes, seconds, frame]: [&str; 4], rate: FrameRate) -> Result<u128, &'static str> {
    let frame = whole(frame)?;
    let nominal = u128::from(rate.nominal());
    if frame >= nominal {
        return Err("its frame number must be below the frame rate");
    }
    Ok(sexagesimal(&[hours, minutes, seconds])? * nominal + frame)
}

/// To keep up with the clock, this timecode skips the first 2 labels of each minute but every tenth; at 59.94, 4.
fn drop_frame(text: &str, frames: Frames) -> Result<u128, &'static str> {
    let fields: Vec<_> = text.splitn(5, [':', ';']).collect();
    let label = label_number(fields.try_into().map_err(|_| FORMS)?, frames.rate);
    let nominal = frames.rate.nominal();
    if !matches!(nominal, 30 | 60 | 120) || FrameRate::ntsc(nominal) != frames.rate {
        return Err("a `;` means drop-frame timecode, which needs a frame rate of 29.97, 59.94 or 119.88");
    }
    let label = label?;
    let labels_per_minute = u128::from(nominal) * 60;
    let dropped_per_minute = u128::from(nominal) / 15;
    let minute = label / labels_per_minute;
    if !minute.is_multiple_of(10) && label % labels_per_minute < dropped_per_minute {
        return Err("drop-frame timecode skips this frame number at the start of this minute");
    }
    let dropped = dropped_per_minute * (minute - minute / 10);
    Ok(frames.ticks(Fraction { numerator: label - dropped, denominator: 1 }))
}

fn clock(text: &str, frames: Frames) -> Result<u128, &'static str> {
    match text.splitn(5, ':').collect::<Vec<_>>()[..] {
        [hours, minutes, seconds, frame] => {
            let numerator = label_number([hours, minutes, seconds, frame], frames.rate)?;
            Ok(frames.ticks(Fraction { numerator, denominator: 1 }))
        }
        [ref minutes @ .., seconds] if matches!(minutes.len(), 1 | 2) => {
            let plain = seconds.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            let seconds = Fraction::parse(seconds).filter(|_| plain).ok_or(FORMS)?;
            if seconds.numerator / seconds.denominator >= 60 {
                return Err(SIXTY);
            }
            Ok(sexagesimal(minutes)? * 60 * u128::from(SECOND) + seconds.scaled(SECOND, 1))
        }
        _ => Err(FORMS),
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ticks, second) = (u128::from(self.ticks().unsigned_abs()), u128::from(SECOND));
        let rounded = |places: usize| {
            let unit = 10u128.pow(places as u32);
            ((ticks * unit + second / 2) / second, unit)
        };
        let parses_back = |&places: &usize| {
            let (digits, unit) = rounded(places);
            (digits * second + unit / 2) / unit == ticks
        };
        // Nine places always tell two ticks apart.
        let places = f.precision().map_or_else(|| (0..9).find(parses_back).unwrap_or(9), |places| places.min(18));
        let (digits, unit) = rounded(places);
        let text = match places {
            0 => format!("{digits}s"),
            _ => format!("{}.{:0places$}s", digits / unit, digits % unit),
        };
        f.pad_integral(self.ticks() >= 0, "", &text)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

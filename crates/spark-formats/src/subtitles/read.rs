//! Telling the two formats apart, and reading either.

use spark_sequencer::SubtitleTrack;

use super::lines::{Separator, lines};
use super::{srt, timing, vtt};
use crate::format::Format;
use crate::report::Report;
use crate::text::Source;

pub(crate) fn detect(text: &str) -> Option<Format> {
    if lines(text, Separator::Blank).next()?.first_word().eq_ignore_ascii_case("WEBVTT") {
        return Some(Format::WebVtt);
    }
    let mut is_after_number = false;
    for line in lines(text, Separator::Blank).take(200) {
        if timing::is_timing(line.text, is_after_number) {
            return Some(Format::Srt);
        }
        is_after_number = line.is_number();
    }
    None
}

/// The cues in order of their starts.
pub(crate) fn read(source: &Source, format: Format, report: &Report) -> SubtitleTrack {
    if format == Format::WebVtt { vtt::read(source, report) } else { srt::read(source, report) }
}

//! The lines of a subtitle file that are not blank.

use std::ops::Range;

/// Without the space round it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) starts_block: bool,
}

/// What stands between two blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// A line with nothing in it, as in WebVTT.
    Empty,
    /// That, or a line of spaces.
    Blank,
}

impl Line<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.within(0..self.text.len())
    }

    /// Where a range of its text is in the file.
    pub(super) fn within(self, part: Range<usize>) -> Range<usize> {
        self.at + part.start..self.at + part.end
    }

    pub(super) fn is_number(self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(super) fn first_word(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }
}

pub(super) fn lines(text: &str, separator: Separator) -> impl Iterator<Item = Line<'_>> {
    let mut at = 0;
    let mut starts_block = true;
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
            if !line.text.is_empty() {
                starts_block = false;
                return Some(line);
            }
            starts_block |= whole.is_empty() || separator == Separator::Blank;
        }
        None
    })
}

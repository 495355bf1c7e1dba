//! A file's text, and the line and column of a place in it.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::escape;

/// Bytes between checkpoints, so that a place in a huge file of one line is found quickly too.
const STRIDE: usize = 4096;
/// How many characters of a long line are shown before a place, and from it on.
const CONTEXT: (usize, usize) = (60, 70);

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// False for text inside a binary file, whose lines no editor shows.
    pub(crate) has_lines: bool,
    checkpoints: OnceCell<Vec<(usize, usize)>>,
}

/// A place in a file, with the line that it is on made safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) text: String,
    /// The terminal cells of `text` to underline.
    pub(crate) marked: Range<usize>,
}

impl Source {
    pub(crate) fn new(path: PathBuf, text: String) -> Self {
        Self { path, text, has_lines: true, checkpoints: OnceCell::new() }
    }

    pub(crate) fn without_lines(path: PathBuf, text: String) -> Self {
        Self { has_lines: false, ..Self::new(path, text) }
    }

    pub(crate) fn excerpt(&self, span: Range<usize>) -> Option<Excerpt> {
        if !self.has_lines {
            return None;
        }
        let start = self.text.floor_char_boundary(span.start);
        let (line, column) = self.position(start);
        let in_line = |letter: &char| !matches!(letter, '\n' | '\r');
        let before = self.text[..start].chars().rev().take_while(in_line).take(CONTEXT.0).map(char::len_utf8);
        let after = self.text[start..].chars().take_while(in_line).take(CONTEXT.1).map(char::len_utf8);
        let (first, last) = (start - before.sum::<usize>(), start + after.sum::<usize>());
        let end = self.text.floor_char_boundary(span.end.clamp(start, last));

        let shown = |range: Range<usize>| escape(&self.text[range].replace('\t', "    "));
        let ellipsis = |beyond: Option<char>| if beyond.is_some_and(|letter| in_line(&letter)) { "…" } else { "" };
        let lead = format!("{}{}", ellipsis(self.text[..first].chars().next_back()), shown(first..start));
        let (middle, tail) = (shown(start..end), shown(end..last));
        let marked = lead.width()..lead.width() + middle.width().max(1);
        let text = format!("{lead}{middle}{tail}{}", ellipsis(self.text[last..].chars().next()));
        Some(Excerpt { line, column, text, marked })
    }

    /// The line and the column in characters, both from 1.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut all = vec![(1, 1)];
            for block in 0..self.text.len() / STRIDE {
                all.push(self.advance(all[block], block * STRIDE..(block + 1) * STRIDE));
            }
            all
        });
        self.advance(checkpoints[offset / STRIDE], offset / STRIDE * STRIDE..offset)
    }

    fn advance(&self, start: (usize, usize), over: Range<usize>) -> (usize, usize) {
        let bytes = self.text.as_bytes();
        over.fold(start, |(line, column), at| match bytes[at] {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => (line, column),
            b'\r' | b'\n' => (line + 1, 1),
            0x80..0xc0 => (line, column),
            _ => (line, column + 1),
        })
    }
}

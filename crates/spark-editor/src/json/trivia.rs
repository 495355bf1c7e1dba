//! Trivia is the spaces and comments between tokens.

const BREAKS: [char; 2] = ['\r', '\n'];

/// The first of `wanted` that is not inside a comment.
pub(super) fn find(trivia: &str, wanted: &[u8]) -> Option<usize> {
    let mut at = 0;
    while let Some(rest @ [first, ..]) = trivia.as_bytes().get(at..) {
        at += match rest {
            [b'/', b'/', ..] => trivia[at..].find(BREAKS)?,
            [b'/', b'*', ..] => trivia[at + 2..].find("*/")? + 4,
            _ if wanted.contains(first) => return Some(at),
            _ => 1,
        };
    }
    None
}

/// Splits off the rest of the current line, which is nothing if the line goes on.
pub(super) fn split_line(trivia: &str) -> (&str, &str) {
    trivia.split_at(find(trivia, b"\r\n").unwrap_or(0))
}

pub(super) fn starts_line(trivia: &str) -> bool {
    trivia.starts_with(BREAKS)
}

pub(super) fn has_comment(trivia: &str) -> bool {
    trivia.contains('/')
}

/// The indentation of the last line, if the trivia begins one.
pub(super) fn indentation(trivia: &str) -> Option<&str> {
    let line = &trivia[trivia.rfind(BREAKS).filter(|_| starts_line(trivia))? + 1..];
    Some(&line[..line.len() - line.trim_start().len()])
}

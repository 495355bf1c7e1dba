//! JSON's escapes, both ways.

use std::borrow::Cow;
use std::fmt::Write;

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn escape_at(text: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| match text.get(at..at + 6)? {
        [b'\\', b'u', digits @ ..] => {
            digits.iter().try_fold(0, |unit, digit| Some(unit << 4 | char::from(*digit).to_digit(16)? as u16))
        }
        _ => None,
    };
    let letter = match *text.get(1)? {
        byte @ (b'"' | b'\\' | b'/') => char::from(byte),
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        _ => {
            let letter = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            return Some((letter, 6 * letter.len_utf16()));
        }
    };
    Some((letter, 2))
}

/// The text of a string that has been parsed, given with its quotes.
pub(super) fn unescape(quoted: &str) -> Cow<'_, str> {
    let mut rest = &quoted[1..quoted.len() - 1];
    if !rest.contains('\\') {
        return rest.into();
    }
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.find('\\') {
        let (letter, length) = escape_at(&rest.as_bytes()[at..]).unwrap_or(('\\', 1));
        text.push_str(&rest[..at]);
        text.push(letter);
        rest = &rest[at + length..];
    }
    (text + rest).into()
}

/// Where in `quoted`, a string as it is written, the byte at `offset` of its text comes from.
pub(super) fn written_offset(quoted: &str, offset: usize) -> usize {
    let bytes = quoted.as_bytes();
    let mut written = 1;
    let mut read = 0;
    while read < offset && written < bytes.len() - 1 {
        let escape = (bytes[written] == b'\\').then(|| escape_at(&bytes[written..])).flatten();
        written += escape.map_or(1, |(_, length)| length);
        read += escape.map_or(1, |(letter, _)| letter.len_utf8());
    }
    written
}

pub(super) fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if letter.is_control() => _ = write!(out, "\\u{:04x}", u32::from(letter)),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

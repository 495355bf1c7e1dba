//! From text to a flat tree.

use std::fmt;
use std::ops::Range;

use super::string::escape_at;
use crate::diagnostic::Severity;
use crate::limits;
use crate::report::Report;
use crate::text::{Source, quote};

/// One value, or the name of a field. What it contains follows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) start: u32,
    pub(super) end: u32,
    /// The index of the first entry that is not inside this one.
    pub(super) next: u32,
}

pub(super) struct Parsed {
    pub(super) entries: Vec<Entry>,
    /// The values that were not JSON, in order. They have been reported.
    pub(super) malformed: Vec<u32>,
}

/// Goes on after a missing comma or a misspelt value, and gives up on anything that leaves the nesting in doubt.
pub(super) fn parse(source: &Source, report: &Report) -> Option<Parsed> {
    let parsed = Parsed { entries: Vec::new(), malformed: Vec::new() };
    let mut parser = Parser { source, report, bytes: source.text.as_bytes(), at: 0, parsed };
    parser.value(0)?;
    if parser.peek()?.is_some() {
        return parser.unexpected("the end of the file", Some("look for a stray bracket above"));
    }
    Some(parser.parsed)
}

struct Parser<'a> {
    source: &'a Source,
    report: &'a Report,
    bytes: &'a [u8],
    at: usize,
    parsed: Parsed,
}

impl Parser<'_> {
    fn value(&mut self, depth: usize) -> Option<()> {
        let first = self.peek()?;
        let (index, start) = (self.parsed.entries.len(), self.at);
        let room = self.parsed.entries.try_reserve(1);
        self.report.need_room(room, |reason| _ = self.recover(start..start, reason, None))?;
        self.parsed.entries.push(Entry { start: start as u32, end: 0, next: 0 });
        match first {
            Some(b'[' | b'{') if depth == limits::JSON_DEPTH => {
                let message = format_args!("lists and objects nest deeper than the limit of {depth}");
                return self.fail(start..start + 1, message, None);
            }
            Some(b'[') => self.items(b']', depth + 1)?,
            Some(b'{') => self.items(b'}', depth + 1)?,
            Some(b'"') => self.string()?,
            Some(byte) if is_word(byte) => self.word(index)?,
            _ => return self.unexpected("a value", None),
        }
        let next = self.parsed.entries.len() as u32;
        self.parsed.entries[index] = Entry { start: start as u32, end: self.at as u32, next };
        Some(())
    }

    fn items(&mut self, close: u8, depth: usize) -> Option<()> {
        let open = self.at;
        self.at += 1;
        let mut unseparated = None;
        loop {
            match (self.peek()?, unseparated.take()) {
                (Some(byte), _) if byte == close => break,
                (None, _) => {
                    let message = format_args!("the file ends before this `{}` is closed", char::from(close - 2));
                    return self.fail(open..open + 1, message, None);
                }
                (Some(b']' | b'}'), _) => {
                    let help = format!("the bracket on line {} is still open", self.source.position(open).0);
                    return self.unexpected(&format!("`{}`", char::from(close)), Some(&help));
                }
                (Some(b','), Some(_)) => {
                    self.at += 1;
                    continue;
                }
                (Some(byte), Some(end))
                    if byte == b'"' || (close == b']' && (is_word(byte) || b"[{".contains(&byte))) =>
                {
                    self.recover(end..end, "a comma is missing here", None)?;
                }
                (_, Some(_)) => return self.unexpected(&format!("`,` or `{}`", char::from(close)), None),
                (_, None) => {}
            }
            if close == b'}' {
                self.name(depth)?;
            }
            self.value(depth)?;
            unseparated = Some(self.at);
        }
        self.at += 1;
        Some(())
    }

    fn name(&mut self, depth: usize) -> Option<()> {
        match (self.bytes[self.at - 1], self.bytes[self.at]) {
            (_, b'"') => self.value(depth)?,
            (b',', b'0'..=b'9') => {
                return self.unexpected("a field's name", Some("decimals take a point, not a comma"));
            }
            (_, byte) => return self.unexpected("a field's name", is_word(byte).then_some("put it in double quotes")),
        }
        if self.peek()? != Some(b':') {
            return self.unexpected("`:`", None);
        }
        self.at += 1;
        Some(())
    }

    fn string(&mut self) -> Option<()> {
        let start = self.at;
        self.at += 1;
        loop {
            match self.bytes.get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => match escape_at(&self.bytes[self.at..]) {
                    Some((_, length)) => self.at += length,
                    None => {
                        let help = "write a backslash as `\\\\`; in a path, `/` works everywhere";
                        return self.fail(self.at..self.at + 2, "this is not an escape that JSON has", Some(help));
                    }
                },
                None | Some(b'\n' | b'\r') => {
                    let help = "close it with `\"`, and write a line break inside it as `\\n`";
                    return self.fail(start..self.at, "this text is not closed on its line", Some(help));
                }
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        Some(())
    }

    fn word(&mut self, index: usize) -> Option<()> {
        let start = self.at;
        self.at += self.bytes[start..].iter().take_while(|byte| is_word(**byte)).count();
        let word = &self.source.text[start..self.at];
        if is_number(word.as_bytes()) || matches!(word, "true" | "false" | "null") {
            return Some(());
        }
        let help = match word.to_ascii_lowercase().trim_start_matches(['-', '+']) {
            "true" | "false" | "null" | "none" => "write `true`, `false` or `null`, in small letters",
            "nan" | "inf" | "infinity" => "numbers must be finite",
            _ if word.parse::<f64>().is_ok() => "write numbers like `0.5`, `-2` or `1e-3`",
            _ => "put text in double quotes",
        };
        self.parsed.malformed.push(index as u32);
        self.recover(start..self.at, format_args!("{} is not a JSON value", quote(word)), Some(help))
    }

    /// Passes over space and comments. The inner `None` is the end of the text.
    fn peek(&mut self) -> Option<Option<u8>> {
        loop {
            match &self.bytes[self.at..] {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => self.at += 1,
                rest @ [b'/', b'/', ..] => self.at += rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count(),
                [b'/', b'*', ..] => match self.source.text[self.at + 2..].find("*/") {
                    Some(length) => self.at += length + 4,
                    None => return self.fail(self.at..self.at + 2, "this comment is never closed", None),
                },
                rest => return Some(rest.first().copied()),
            }
        }
    }

    fn unexpected<T>(&self, wanted: &str, help: Option<&str>) -> Option<T> {
        let rest = &self.source.text[self.at..];
        let Some(letter) = rest.chars().next() else {
            return self.fail(self.at..self.at, format_args!("expected {wanted}, but the file ends"), None);
        };
        let help = match letter {
            '\'' | '‘' | '’' | '“' | '”' | '„' | '«' => Some("JSON takes straight double quotes"),
            '#' => Some("comments start with `//`, and a colour goes in double quotes"),
            '−' | '–' => Some("write a minus sign as `-`"),
            _ if rest.starts_with("<<<<<<<") => Some("the file has an unresolved merge conflict"),
            _ if letter.is_whitespace() => Some("this looks like a space, but is not one"),
            _ => help,
        };
        let code = if letter.is_ascii() { String::new() } else { format!(" (U+{:04X})", u32::from(letter)) };
        self.fail(self.at..self.at + letter.len_utf8(), format_args!("expected {wanted}, found `{letter}`{code}"), help)
    }

    fn recover(&self, span: Range<usize>, message: impl fmt::Display, help: Option<&str>) -> Option<()> {
        self.report.in_text(Severity::Error, (self.source, span), message, help.map(String::from));
        (!self.report.is_stopped()).then_some(())
    }

    fn fail<T>(&self, span: Range<usize>, message: impl fmt::Display, help: Option<&str>) -> Option<T> {
        self.recover(span, message, help).and(None)
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.' | b'_')
}

fn is_number(word: &[u8]) -> bool {
    fn digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then(|| &text[count..])
    }
    let rest = match word.strip_prefix(b"-").unwrap_or(word) {
        [b'0', rest @ ..] => Some(rest),
        whole => digits(whole),
    };
    let rest = rest.and_then(|rest| rest.strip_prefix(b".").map_or(Some(rest), digits));
    match rest {
        Some([b'e' | b'E', b'+' | b'-', power @ ..] | [b'e' | b'E', power @ ..]) => digits(power) == Some(&[]),
        rest => rest == Some(&[]),
    }
}

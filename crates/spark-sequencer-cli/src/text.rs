//! Users' words and numbers, as a terminal should see them.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};

/// Whether a terminal would obey it rather than show it.
pub(crate) fn is_terminal_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out control characters, line breaks included.
pub(crate) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_terminal_control(letter) { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
}

pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}

pub(crate) fn path(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// `1 key`, `2 keys`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The names that an error can offer, quoted; a long list is cut short.
pub(crate) fn choices<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let listed: Vec<_> = names.by_ref().take(20).map(quote).collect();
    match (listed.is_empty(), names.next()) {
        (true, _) => "none".into(),
        (false, None) => listed.join(", "),
        (false, Some(_)) => listed.join(", ") + " and more",
    }
}

/// An option such as `gold=10`. Only its second half may hold another `=`.
pub(crate) fn parse_pair(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it has no `=`")?;
    Ok((name.into(), value.into()))
}

/// Displays the fewest digits that read back as the same `f32`.
pub(crate) struct Shortest(pub(crate) f32);

impl fmt::Display for Shortest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.abs() {
            0.0 => f.write_str("0"),
            1e-5..1e16 => write!(f, "{}", self.0),
            _ => write!(f, "{:e}", self.0),
        }
    }
}

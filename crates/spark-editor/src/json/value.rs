//! Values, with the comments and spaces around their parts.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// Names an entry for as long as the editor runs, wherever edits move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Two values are equal if they are spelt alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Json {
    /// A number, string, boolean or null, as written.
    Scalar(Arc<str>),
    List(Arc<Block>),
    Object(Arc<Block>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The rest of the opening bracket's line.
    pub(super) head: Box<str>,
    pub(super) entries: Vec<Entry>,
    pub(super) trailing_comma: bool,
    /// What comes before the closing bracket.
    pub(super) tail: Box<str>,
}

/// An item of a list, or a field of an object.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: Id,
    pub value: Json,
    pub(super) trivia: Arc<Trivia>,
}

/// The text around an entry's value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Trivia {
    pub(super) lead: String,
    pub(super) name: String,
    /// The name as written, with its colon.
    pub(super) label: String,
    pub(super) before_comma: String,
    /// The rest of the line, if the entry ends one.
    pub(super) trail: String,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.trivia == other.trivia
    }
}

impl Eq for Entry {}

impl Entry {
    pub(super) fn new(lead: &str, name: Option<&str>, value: Json) -> Self {
        let label = name.map(|name| format!("{}: ", Json::text(name))).unwrap_or_default();
        let trivia = Trivia { lead: lead.into(), name: name.unwrap_or_default().into(), label, ..Trivia::default() };
        Self { id: Id::fresh(), value, trivia: Arc::new(trivia) }
    }

    /// Empty in a list.
    pub fn name(&self) -> &str {
        &self.trivia.name
    }
}

impl Json {
    /// What is not finite becomes 0, as JSON has no word for it.
    pub fn number(number: f64) -> Self {
        Self::Scalar(if number.is_finite() { number + 0.0 } else { 0.0 }.to_string().into())
    }

    /// For a measured or computed number, whose last digits are noise.
    pub fn rounded(number: f64) -> Self {
        Self::number((number * 1e4).round() / 1e4)
    }

    pub fn flag(flag: bool) -> Self {
        Self::Scalar(flag.to_string().into())
    }

    pub fn text(text: &str) -> Self {
        let mut quoted = String::from('"');
        for letter in text.chars() {
            match letter {
                '"' | '\\' => quoted.extend(['\\', letter]),
                '\n' => quoted.push_str("\\n"),
                '\t' => quoted.push_str("\\t"),
                ..' ' => _ = write!(quoted, "\\u{:04x}", letter as u32),
                _ => quoted.push(letter),
            }
        }
        Self::Scalar((quoted + "\"").into())
    }

    /// A list on one line.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let entry = |(index, item)| Entry::new(if index == 0 { "" } else { " " }, None, item);
        Self::List(Arc::new(Block { entries: items.into_iter().enumerate().map(entry).collect(), ..Block::default() }))
    }

    pub fn vector(numbers: &[f32]) -> Self {
        Self::list(numbers.iter().map(|number| Self::rounded(f64::from(*number))))
    }

    /// An object on one line.
    pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let entries: Vec<_> = fields.into_iter().map(|(name, value)| Entry::new(" ", Some(name), value)).collect();
        let tail = if entries.is_empty() { "" } else { " " }.into();
        Self::Object(Arc::new(Block { entries, tail, ..Block::default() }))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Scalar(_))
    }

    /// Empty for a scalar.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::List(block) | Self::Object(block) => &block.entries,
            Self::Scalar(_) => &[],
        }
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Entry] {
        if self.is_list() { self.entries() } else { &[] }
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.is_object().then(|| self.entries().iter().position(|entry| entry.name() == name))?
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        Some(&self.entries()[self.position(name)?].value)
    }

    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |json, name| json.get(name))
    }

    /// The items of the list in a field, if there is one.
    pub fn items_of(&self, name: &str) -> &[Entry] {
        self.get(name).map_or(&[], Self::items)
    }

    /// The fields of the object in a field, if there is one.
    pub fn fields_of(&self, name: &str) -> &[Entry] {
        self.get(name).filter(|json| json.is_object()).map_or(&[], Self::entries)
    }

    pub fn text_of(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name)?.as_text()
    }

    fn raw(&self) -> Option<&str> {
        if let Self::Scalar(raw) = self { Some(raw) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        self.raw()?.parse().ok()
    }

    pub fn as_flag(&self) -> Option<bool> {
        self.raw()?.parse().ok()
    }

    pub fn as_text(&self) -> Option<Cow<'_, str>> {
        match Scanner::new(self.raw().filter(|raw| raw.starts_with('"'))?, &ScannerOptions::default()).scan() {
            Ok(Some(Token::String(text))) => Some(text),
            _ => None,
        }
    }

    /// A string's content, or any other scalar as it is written.
    pub fn spelling(&self) -> Option<Cow<'_, str>> {
        self.as_text().or_else(|| self.raw().map(Cow::Borrowed))
    }

    /// `None` unless this is a list of nothing but numbers.
    pub fn as_numbers(&self) -> Option<Vec<f64>> {
        self.is_list().then(|| self.entries().iter().map(|entry| entry.value.as_number()).collect())?
    }

    /// Whether two scalars mean the same, as `1.50` and `1.5` do.
    pub fn means(&self, other: &Self) -> bool {
        self == other
            || self.as_number().is_some_and(|number| Some(number) == other.as_number())
            || self.as_text().is_some_and(|text| Some(text) == other.as_text())
    }

    pub(super) fn block_mut(&mut self) -> Option<&mut Block> {
        match self {
            Self::List(block) | Self::Object(block) => Some(Arc::make_mut(block)),
            Self::Scalar(_) => None,
        }
    }

    /// Gives each entry the id of the one in its place in `old`, so that a selection outlives a reload.
    pub fn adopt_ids(&mut self, old: &Self) {
        let Some(block) = self.block_mut() else { return };
        for (entry, old) in block.entries.iter_mut().zip(old.entries()) {
            entry.id = old.id;
            entry.value.adopt_ids(&old.value);
        }
    }

    /// A copy whose entries can be told from the original's.
    pub fn with_fresh_ids(&self) -> Self {
        let mut copy = self.clone();
        for entry in copy.block_mut().into_iter().flat_map(|block| &mut block.entries) {
            (entry.id, entry.value) = (Id::fresh(), entry.value.with_fresh_ids());
        }
        copy
    }

    pub(super) fn print(&self, out: &mut String) {
        let (block, [open, close]) = match self {
            Self::Scalar(raw) => return out.push_str(raw),
            Self::List(block) => (block, ['[', ']']),
            Self::Object(block) => (block, ['{', '}']),
        };
        // An edit may have taken away the line break that ended a comment.
        let join = |out: &mut String, trail: &str, lead: &str| {
            out.push_str(trail);
            if !trail.is_empty() && trail.contains("//") && !lead.starts_with(['\r', '\n']) {
                out.push('\n');
            }
            out.push_str(lead);
        };
        out.push(open);
        let mut trail = &*block.head;
        for (index, Entry { trivia, value, .. }) in block.entries.iter().enumerate() {
            join(out, trail, &trivia.lead);
            out.push_str(&trivia.label);
            value.print(out);
            out.push_str(&trivia.before_comma);
            if block.trailing_comma || index + 1 < block.entries.len() {
                out.push(',');
            }
            trail = &trivia.trail;
        }
        join(out, trail, &block.tail);
        out.push(close);
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.print(&mut text);
        f.write_str(&text)
    }
}

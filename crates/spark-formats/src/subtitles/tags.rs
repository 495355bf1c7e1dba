//! Telling a cue's tags from its words.

use std::collections::HashSet;

/// In SRT, anything else in angle brackets is dialogue, such as `<laughs>`, unless the cue closes it.
const SRT_TAGS: [&str; 14] = ["i", "b", "u", "s", "em", "strong", "font", "span", "br", "c", "v", "lang", "ruby", "rt"];
/// So that a line of nothing but `{\` is not searched over and over.
const LONGEST_TAG: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Srt,
    WebVtt,
}

pub(super) struct Tag<'a> {
    /// In lower case. It is empty for a timestamp or a style in braces.
    pub(super) name: String,
    written_name: &'a str,
    pub(super) is_closing: bool,
    /// What follows the name and its classes.
    pub(super) annotation: &'a str,
    /// How many bytes it takes, with its brackets.
    pub(super) length: usize,
}

/// Finds the tags of one cue.
pub(super) struct Tags<'a> {
    dialect: Dialect,
    /// The names of its opening and of its closing tags, as they are written.
    opened: HashSet<&'a str>,
    closed: HashSet<&'a str>,
}

impl<'a> Tags<'a> {
    pub(super) fn new(marked: &'a str, dialect: Dialect) -> Self {
        let insides = marked.match_indices('<').filter_map(|(at, _)| in_angle_brackets(&marked[at..]));
        let mut tags = Self { dialect, opened: HashSet::new(), closed: HashSet::new() };
        for tag in insides.map(Tag::parse) {
            let names = if tag.is_closing { &mut tags.closed } else { &mut tags.opened };
            names.insert(tag.written_name);
        }
        tags
    }

    /// `</b>` closes `<B>` too, unless there is a `<b>` for it.
    fn is_closed(&self, tag: &Tag<'_>) -> bool {
        self.closed.contains(tag.written_name)
            || (self.closed.contains(&*tag.name) && !self.opened.contains(&*tag.name))
    }

    /// The tag at the start of `text`, which follows the words `before`.
    pub(super) fn at(&self, before: &str, text: &'a str) -> Option<Tag<'a>> {
        if text.starts_with('{') {
            return style_in_braces(text).filter(|_| self.dialect == Dialect::Srt).map(Tag::nameless);
        }
        let inside = in_angle_brackets(text).or_else(|| voice_with_bracket(text))?;
        if inside.starts_with(|letter: char| letter.is_ascii_digit()) {
            let is_time = inside.contains(':') && inside.bytes().all(|byte| b"0123456789:.,".contains(&byte));
            return is_time.then(|| Tag::nameless(inside));
        }
        let tag = Tag::parse(inside);
        let is_markup = match self.dialect {
            Dialect::WebVtt => inside.starts_with(|letter: char| letter == '/' || letter.is_ascii_alphabetic()),
            Dialect::Srt => self.is_srt_markup(&tag, inside, before, &text[tag.length..]),
        };
        is_markup.then_some(tag)
    }

    /// As ffmpeg, this takes tags with stray spaces, and any that is closed. Unlike it, it keeps words such as
    /// `<laughs>`, `Press <B>` and `a<b and c>d`. Real one-letter tags are often left open too, but then they are
    /// plain and lead straight into their text.
    fn is_srt_markup(&self, tag: &Tag<'_>, inside: &str, before: &str, after: &str) -> bool {
        let is_word = tag.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_in_capitals = inside.trim_start().starts_with(|letter: char| letter.is_ascii_uppercase());
        let stands_apart = before.ends_with(' ') && after.starts_with(' ');
        match &*tag.name {
            _ if !is_word => false,
            "" => inside.trim() == "/" || (inside.is_empty() && self.closed.contains("")),
            _ if tag.is_closing || self.is_closed(tag) => true,
            name if !SRT_TAGS.contains(&name) => false,
            "v" | "c" if inside.len() > 1 && !inside.starts_with(' ') => true,
            name if name.len() > 1 => true,
            _ => !is_in_capitals && tag.annotation.is_empty() && !stands_apart,
        }
    }
}

impl<'a> Tag<'a> {
    fn nameless(inside: &str) -> Self {
        Self { name: String::new(), written_name: "", is_closing: false, annotation: "", length: inside.len() + 2 }
    }

    fn parse(inside: &'a str) -> Self {
        let closing = inside.trim_start().strip_prefix('/');
        let body = closing.unwrap_or(inside).trim();
        let (head, annotation) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
        let written_name = head.split(['.', '/']).next().unwrap_or_default();
        Self {
            name: written_name.to_ascii_lowercase(),
            written_name,
            is_closing: closing.is_some(),
            annotation: annotation.trim(),
            length: inside.len() + 2,
        }
    }
}

/// What the `<` at the start of `text` encloses, if it is closed before the next one.
fn in_angle_brackets(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    let end = rest.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'<' | b'>'))?;
    rest[end..].starts_with('>').then(|| &rest[..end])
}

/// WebVTT lets a speaker's name hold a `<`.
fn voice_with_bracket(text: &str) -> Option<&str> {
    let inside = enclosed(text, b'>').filter(|_| text.starts_with("<v ") || text.starts_with("<v."))?;
    (!inside.contains('\n') && !inside.contains("</")).then_some(inside)
}

/// An override from the ASS format, such as `{\an8}`, or a style from MicroDVD, such as `{y:i}`. The letters are those
/// that ffmpeg knows.
fn style_in_braces(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [_, b'\\', ..] => enclosed(text, b'}'),
        [_, letter, b':', ..] if b"CcFfoPSsYy".contains(letter) => enclosed(text, b'}'),
        _ => None,
    }
}

/// What lies between the first byte of `text` and `close`.
fn enclosed(text: &str, close: u8) -> Option<&str> {
    let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == close)?;
    text.get(1..end)
}

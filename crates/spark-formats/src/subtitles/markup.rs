//! From a cue's marked-up text to plain text.

use std::borrow::Cow;
use std::collections::BTreeSet;

use spark_sequencer::Color;

use crate::css;

/// In SRT, anything else in angle brackets is dialogue, such as `<laughs>`.
const SRT_TAGS: [&str; 14] = ["i", "b", "u", "s", "em", "strong", "font", "span", "br", "c", "v", "lang", "ruby", "rt"];
/// So that a line of nothing but `<` is not searched over and over.
const LONGEST_TAG: usize = 256;

#[derive(Default)]
pub(super) struct Plain {
    pub(super) text: String,
    pub(super) speaker: Option<String>,
    pub(super) has_other_speakers: bool,
    pub(super) has_ruby: bool,
    /// Set if one `<font>` colours all of the text.
    pub(super) color: Option<Color>,
}

pub(super) fn strip(marked: &str, is_vtt: bool) -> Plain {
    let unescape = |text: &'_ str| -> String {
        if is_vtt { html_escape::decode_html_entities(text) } else { Cow::Borrowed(text) }.into_owned()
    };
    let (mut plain, mut text, mut rest) = (Plain::default(), String::new(), marked);
    let (mut fonts, mut colors, closed) = (Vec::new(), Vec::new(), closed_letters(marked));
    while !rest.is_empty() {
        let current = fonts.last().copied().flatten();
        let is_markup = |&(tag, after): &(&str, &str)| is_vtt || !is_dialogue(&text, tag, after, &closed);
        let Some((tag, after)) = tag_at(rest).filter(is_markup) else {
            let first = rest.chars().next().map_or(1, char::len_utf8);
            let (words, after) = rest.split_at(rest[first..].find(['<', '{']).map_or(rest.len(), |at| first + at));
            if !words.trim().is_empty() && colors.last() != Some(&current) {
                colors.push(current);
            }
            text.push_str(words);
            rest = after;
            continue;
        };
        let annotation = tag.split_once(char::is_whitespace).map_or("", |(_, annotation)| annotation.trim());
        match &*name_of(tag) {
            "br" => text.push('\n'),
            "font" if tag.starts_with('/') => _ = fonts.pop(),
            "font" => fonts.push(font_color(annotation).or(current)),
            "rt" => plain.has_ruby = true,
            "v" if !annotation.is_empty() && !tag.starts_with('/') => {
                let speaker = unescape(&annotation.split_whitespace().collect::<Vec<_>>().join(" "));
                plain.has_other_speakers |= *plain.speaker.get_or_insert_with(|| speaker.clone()) != speaker;
            }
            _ => {}
        }
        rest = after;
    }
    plain.text = unescape(&text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"));
    plain.color = if let [only] = colors[..] { only } else { None };
    plain
}

/// The first letters of the closing tags.
fn closed_letters(marked: &str) -> BTreeSet<char> {
    marked.split("</").skip(1).filter_map(|name| name.chars().next()).collect()
}

/// Whether what looks like a tag in SRT is words, as in `<laughs>`, `Press <B>` or `a<b and c>d`. Real one-letter tags
/// are often left open too, but then they are plain and lead straight into their text.
fn is_dialogue(before: &str, tag: &str, after: &str, closed: &BTreeSet<char>) -> bool {
    let name = name_of(tag);
    match tag.chars().next() {
        None | Some('\\' | '0'..='9') => false,
        _ if !SRT_TAGS.contains(&&*name) => true,
        Some(letter) if letter == '/' || name.len() > 1 || closed.contains(&letter) => false,
        Some('v' | 'c') if tag.len() > 1 => false,
        Some(letter) => {
            letter.is_ascii_uppercase() || tag.len() > 1 || (before.ends_with(' ') && after.starts_with(' '))
        }
    }
}

fn name_of(tag: &str) -> String {
    let name =
        tag.trim_start_matches('/').split(|letter: char| letter.is_whitespace() || matches!(letter, '.' | '/')).next();
    name.unwrap_or_default().to_ascii_lowercase()
}

/// What is inside the tag at the start of `text`, and what follows it.
fn tag_at(text: &str) -> Option<(&str, &str)> {
    let closed_by = |close: u8| {
        let end = text.bytes().take(LONGEST_TAG).skip(1).position(|byte| byte == close || byte == b'<')? + 1;
        (text.as_bytes()[end] == close).then(|| (&text[1..end], &text[end + 1..]))
    };
    match text.as_bytes() {
        // An override from the ASS format, such as `{\an8}`.
        [b'{', b'\\', ..] => closed_by(b'}'),
        [b'<', b'0'..=b'9', ..] => closed_by(b'>')
            .filter(|(time, _)| time.contains(':') && time.bytes().all(|byte| b"0123456789:.,".contains(&byte))),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => closed_by(b'>'),
        _ => None,
    }
}

fn font_color(attributes: &str) -> Option<Color> {
    let attributes = attributes.to_ascii_lowercase();
    let value = attributes.split_once("color")?.1.trim_start_matches([' ', '=', '"', '\'']);
    let word = value.split([' ', '"', '\'']).next()?;
    css::color(if word.contains('(') { value.split_inclusive(')').next()? } else { word })
}

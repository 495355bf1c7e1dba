//! From the parser's tree, which has places, to ours, which has the text between them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::trivia::{find, split_line};
use super::value::{Block, Entry, Id, Json, Trivia};

/// What sequence files allow: comments and trailing commas.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The value, and where it lies in the text.
pub(super) fn parse(text: &str) -> Result<(Json, Range<usize>), String> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map_err(|error| error.to_string())?;
    let value = parsed.value.ok_or("there is no JSON here")?;
    Ok((Reader { text, known_trivia: HashMap::new() }.value(&value), value.start()..value.end()))
}

impl Json {
    /// Drops what surrounds the value.
    pub fn parse(text: &str) -> Result<Self, String> {
        parse(text).map(|(json, _)| json)
    }

    /// For JSON that is written in this crate.
    pub fn literal(text: &str) -> Self {
        Self::parse(text).unwrap_or_else(|_| Self::text(text))
    }
}

struct Reader<'a> {
    text: &'a str,
    /// Nearly all entries of a large file share one of a few kinds of trivia.
    known_trivia: HashMap<[&'a str; 4], Arc<Trivia>>,
}

/// Where an entry starts, its name and its value.
type Part<'p> = (usize, &'p str, &'p Value<'p>);

impl Reader<'_> {
    fn value(&mut self, value: &Value<'_>) -> Json {
        let inside = value.start() + 1..value.end() - 1;
        match value {
            Value::Array(list) => {
                Json::List(self.block(inside, list.elements.iter().map(|item| (item.start(), "", item))))
            }
            Value::Object(object) => {
                let fields = object.properties.iter().map(|field| (field.start(), field.name.as_str(), &field.value));
                Json::Object(self.block(inside, fields))
            }
            _ => Json::Scalar(self.text[value.start()..value.end()].into()),
        }
    }

    fn block<'p>(&mut self, inside: Range<usize>, parts: impl ExactSizeIterator<Item = Part<'p>>) -> Arc<Block> {
        let (text, mut parts) = (self.text, parts.peekable());
        let (head, mut lead) = split_line(&text[inside.start..parts.peek().map_or(inside.end, |part| part.0)]);
        let mut block = Block { head: head.into(), entries: Vec::with_capacity(parts.len()), ..Block::default() };
        while let Some((start, name, value)) = parts.next() {
            let between = &text[value.end()..parts.peek().map_or(inside.end, |part| part.0)];
            let comma = find(between, b",");
            let (before_comma, rest) = comma.map_or(("", between), |at| (&between[..at], &between[at + 1..]));
            let (label, (trail, next_lead)) = (&text[start..value.start()], split_line(rest));
            let trivia = self.known_trivia.entry([lead, label, before_comma, trail]).or_insert_with(|| {
                let [lead, name, label, before_comma, trail] =
                    [lead, name, label, before_comma, trail].map(String::from);
                Arc::new(Trivia { lead, name, label, before_comma, trail })
            });
            block.entries.push(Entry { id: Id::fresh(), trivia: trivia.clone(), value: self.value(value) });
            (lead, block.trailing_comma) = (next_lead, comma.is_some());
        }
        Arc::new(Block { tail: lead.into(), ..block })
    }
}

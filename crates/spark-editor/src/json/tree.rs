//! A whole file.

use std::sync::Arc;

use super::cursor::{Cursor, Layout};
use super::parse::parse;
use super::trivia::indentation;
use super::value::Json;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    before: Arc<str>,
    root: Json,
    after: Arc<str>,
    layout: Arc<Layout>,
}

impl Tree {
    /// Fails unless the text is a JSON object.
    pub fn parse(text: &str) -> Result<Self, String> {
        let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let (root, range) = parse(body)?;
        if !root.is_object() {
            return Err("a sequence is an object in { }".into());
        }
        let newline = ["\r\n", "\n", "\r"].into_iter().find(|newline| text.contains(newline)).unwrap_or("\n");
        let unit = root.entries().first().and_then(|entry| indentation(&entry.trivia.lead)).unwrap_or("  ").into();
        let before = text[..text.len() - body.len() + range.start].into();
        Ok(Self { before, root, after: body[range.end..].into(), layout: Arc::new(Layout { newline, unit }) })
    }

    /// A sequence with nothing in it.
    pub fn empty() -> Self {
        let root = Json::literal("{\n  \"fps\": 30,\n  \"tracks\": []\n}");
        Self {
            before: "".into(),
            root,
            after: "\n".into(),
            layout: Arc::new(Layout { newline: "\n", unit: "  ".into() }),
        }
    }

    pub fn root(&self) -> &Json {
        &self.root
    }

    pub fn cursor(&mut self) -> Cursor<'_> {
        Cursor::new(&mut self.root, &self.layout)
    }

    /// See [`Json::adopt_ids`].
    pub fn adopt_ids(&mut self, old: &Self) {
        self.root.adopt_ids(&old.root);
    }

    pub fn text(&self) -> String {
        let mut text = String::from(&*self.before);
        self.root.print(&mut text);
        text + &self.after
    }
}

//! Changing a tree in the style of what is there, and touching as little text as possible.

use std::ops::Deref;
use std::sync::Arc;

use super::trivia::{has_comment, indentation, starts_line};
use super::value::{Entry, Id, Json};

/// How a file lays out its lines.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) newline: &'static str,
    pub(super) unit: String,
}

/// One step of the way into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field(String),
    Index(usize),
}

impl Step {
    /// `None` for an index.
    pub fn name(&self) -> Option<&str> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }
}

impl From<&str> for Step {
    fn from(name: &str) -> Self {
        Self::Field(name.into())
    }
}

impl Json {
    pub fn follow(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |json, step| match step {
            Step::Field(name) => json.get(name),
            Step::Index(index) => Some(&json.items().get(*index)?.value),
        })
    }
}

/// A value that is being edited, and the indentation of its line.
#[derive(Debug)]
pub struct Cursor<'a> {
    json: &'a mut Json,
    indent: String,
    layout: &'a Layout,
}

impl Deref for Cursor<'_> {
    type Target = Json;

    fn deref(&self) -> &Json {
        self.json
    }
}

impl<'a> Cursor<'a> {
    pub(super) fn new(json: &'a mut Json, layout: &'a Layout) -> Self {
        Self { json, indent: String::new(), layout }
    }

    /// A cursor at the same place, which can move on while this one stays.
    pub fn fork(&mut self) -> Cursor<'_> {
        Cursor { json: self.json, indent: self.indent.clone(), layout: self.layout }
    }

    pub fn index(self, index: usize) -> Option<Self> {
        // Only so far back, or a long list on one line would cost the square of its length.
        let mut before = self.json.entries().get(..=index)?.iter().rev().take(16);
        let indent = before.find_map(|entry| indentation(&entry.trivia.lead)).map_or(self.indent, String::from);
        Some(Self { json: &mut self.json.block_mut()?.entries[index].value, indent, layout: self.layout })
    }

    pub fn field(self, name: &str) -> Option<Self> {
        let index = self.position(name)?;
        self.index(index)
    }

    /// The field, which is added first if it is missing.
    pub fn field_or(mut self, name: &str, missing: Json) -> Option<Self> {
        if self.get(name).is_none() {
            self.set(name, missing);
        }
        self.field(name)
    }

    pub fn path(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |cursor, name| cursor.field(name))
    }

    pub fn step(self, step: &Step) -> Option<Self> {
        match step {
            Step::Field(name) => self.field(name),
            Step::Index(index) => self.index(*index),
        }
    }

    pub fn follow(self, path: &[Step]) -> Option<Self> {
        path.iter().try_fold(self, Self::step)
    }

    /// Visits each item of the list, or each value of the object, in a field.
    pub fn for_each_in(&mut self, name: &str, mut visit: impl FnMut(Cursor<'_>)) {
        for index in 0..self.get(name).map_or(0, |json| json.entries().len()) {
            self.fork().field(name).and_then(|json| json.index(index)).into_iter().for_each(&mut visit);
        }
    }

    /// The field keeps its place, its value and its comments.
    pub fn rename_field(&mut self, old: &str, new: &str) {
        if let Some(index) = self.position(old)
            && let Some(block) = self.json.block_mut()
        {
            let trivia = Arc::make_mut(&mut block.entries[index].trivia);
            trivia.name = new.into();
            trivia.label = format!("{}: ", Json::text(new));
        }
    }

    /// Parts that mean what they meant before keep their spelling.
    pub fn replace(&mut self, value: Json) {
        if self.is_list() && value.is_list() && self.entries().len() == value.entries().len() {
            for (index, entry) in value.entries().iter().enumerate() {
                self.fork().index(index).into_iter().for_each(|mut item| item.replace(entry.value.clone()));
            }
        } else if !self.means(&value) {
            *self.json = value;
        }
    }

    /// Sets a field of an object.
    pub fn set(&mut self, name: &str, value: Json) {
        if let Some(mut field) = self.fork().field(name) {
            field.replace(value);
        } else if self.is_object() {
            // Settings read best ahead of the long lists.
            let is_long = |value: &Json| value.is_list() && value.as_numbers().is_none_or(|numbers| numbers.is_empty());
            let ahead = self.entries().iter().position(|entry| is_long(&entry.value)).filter(|_| !is_long(&value));
            self.add(ahead.unwrap_or(self.entries().len()), Some(name), value);
        }
    }

    pub fn unset(&mut self, name: &str) {
        let index = self.position(name);
        self.retain(|at, _| Some(at) != index);
    }

    /// Adds an item to a list.
    pub fn insert(&mut self, index: usize, value: Json) -> Option<Id> {
        self.is_list().then(|| self.add(index.min(self.entries().len()), None, value))?
    }

    fn add(&mut self, index: usize, name: Option<&str>, value: Json) -> Option<Id> {
        let (Layout { newline, unit }, indent) = (self.layout, &self.indent);
        let block = self.json.block_mut()?;
        let neighbour = block.entries.get(index).or(block.entries.last());
        let lead = match neighbour.map(|entry| indentation(&entry.trivia.lead)) {
            Some(Some(own)) => format!("{newline}{own}"),
            Some(None) if index == 0 && !has_comment(&block.entries[0].trivia.lead) => {
                std::mem::replace(&mut Arc::make_mut(&mut block.entries[0].trivia).lead, " ".into())
            }
            Some(None) => " ".into(),
            None => {
                let on_own_line = value.is_object() || indent.is_empty();
                if !has_comment(&block.tail) {
                    block.tail = if on_own_line { format!("{newline}{indent}") } else { " ".into() }.into();
                }
                if on_own_line { format!("{newline}{indent}{unit}") } else { " ".into() }
            }
        };
        block.entries.insert(index, Entry::new(&lead, name, value));
        Some(block.entries[index].id)
    }

    /// Removes entries, each with the comment on its own line. Comments above one stay, as they may speak of more.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Entry) -> bool) {
        let kept: Vec<_> = self.entries().iter().enumerate().map(|(index, entry)| keep(index, entry)).collect();
        if !kept.contains(&false) {
            return;
        }
        let Some(block) = self.json.block_mut() else { return };
        let mut orphan: Option<String> = None;
        for (mut entry, is_kept) in std::mem::take(&mut block.entries).into_iter().zip(kept) {
            if let Some(orphan) = orphan.take() {
                let lead = merge(&orphan, &entry.trivia.lead, block.entries.is_empty());
                Arc::make_mut(&mut entry.trivia).lead = lead;
            }
            if is_kept { block.entries.push(entry) } else { orphan = Some(entry.trivia.lead.clone()) }
        }
        if let Some(orphan) = orphan.filter(|orphan| has_comment(orphan)) {
            block.tail = merge(&orphan, &block.tail, false).into();
        } else if block.entries.is_empty() && !has_comment(&block.tail) && !has_comment(&block.head) {
            (block.head, block.tail) = Default::default();
        }
    }

    /// Moves an entry, with its comments, so that it has the index `to`.
    pub fn reorder(&mut self, from: usize, to: usize) {
        let Some(block) = self.json.block_mut().filter(|block| from.max(to) < block.entries.len()) else { return };
        let leads: Vec<_> = block.entries.iter().map(|entry| entry.trivia.lead.clone()).collect();
        let entry = block.entries.remove(from);
        block.entries.insert(to, entry);
        // Without comments, line breaks and blank lines belong to the places.
        if !leads.iter().any(|lead| has_comment(lead)) {
            for (entry, lead) in block.entries.iter_mut().zip(leads).filter(|(entry, lead)| entry.trivia.lead != *lead)
            {
                Arc::make_mut(&mut entry.trivia).lead = lead;
            }
        }
    }
}

/// The trivia that is left where an entry with the lead `gone` stood before `next`.
fn merge(gone: &str, next: &str, is_first: bool) -> String {
    match (has_comment(gone), starts_line(next)) {
        (true, true) => format!("{}{next}", gone.trim_end()),
        (false, true) => next.into(),
        (false, false) if !is_first && !starts_line(gone) => next.into(),
        (_, false) => format!("{gone}{}", next.trim_start()),
    }
}

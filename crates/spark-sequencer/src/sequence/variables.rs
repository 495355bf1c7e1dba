//! The variables of a sequence and all its children, and putting their values into text.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::sync::Arc;

use crate::draft::{SubtitleCue, VariableKind, VariableValue};
use crate::error::{Error, ErrorKind};
use crate::index::{Id, Table, VariableId};

pub(crate) type Values = Table<VariableId, VariableValue>;

#[derive(Debug, Default)]
pub(crate) struct Variables {
    /// Sorted.
    pub(crate) names: Table<VariableId, Arc<str>>,
    pub(crate) defaults: Arc<Values>,
    /// The length of the longest name.
    longest: usize,
}

impl Variables {
    pub(crate) fn new(defaults: BTreeMap<&str, VariableValue>) -> Self {
        Self {
            names: defaults.keys().map(|&name| name.into()).collect(),
            longest: defaults.keys().map(|name| name.len()).max().unwrap_or(0),
            defaults: Arc::new(defaults.into_values().collect()),
        }
    }

    pub(crate) fn named(&self, name: &str) -> Option<VariableId> {
        self.names.binary_search_by(|own| (**own).cmp(name)).ok().map(VariableId::new)
    }

    /// The variable called `name`, if it can take `value`.
    pub(crate) fn check(&self, name: &str, value: &VariableValue) -> Result<VariableId, Error> {
        let variable = self.named(name).ok_or_else(|| Error::unknown("variable", name))?;
        let kind = self.defaults[variable].kind();
        if value.kind() != kind {
            let message = format_args!("the variable {name:?} is {kind}, and {:?} is not", value.to_string());
            return Err(Error::new(ErrorKind::Command, message));
        }
        if !value.is_valid() {
            return Err(Error::new(ErrorKind::Command, format_args!("the variable {name:?} must be finite")));
        }
        Ok(variable)
    }

    /// Reads `text` as the type of the variable called `name`.
    pub(crate) fn parse(&self, name: &str, text: &str) -> Result<VariableValue, Error> {
        let parsed = match self.named(name).map(|variable| self.defaults[variable].kind()) {
            Some(VariableKind::Bool) => text.parse().ok().map(VariableValue::Bool),
            Some(VariableKind::Number) => text.parse().ok().map(VariableValue::Number),
            Some(VariableKind::Text) | None => None,
        };
        let value = parsed.unwrap_or_else(|| text.into());
        self.check(name, &value).map(|_| value)
    }

    /// `cue` itself, unless its text has something to [`fill`](Self::fill) in.
    pub(crate) fn fill_subtitle(&self, cue: &Arc<SubtitleCue>, values: &Values) -> Arc<SubtitleCue> {
        match self.fill(&cue.text, values) {
            Some(text) => Arc::new(SubtitleCue { text, ..SubtitleCue::clone(cue) }),
            None => cue.clone(),
        }
    }

    /// `text` with each `{name}` of a variable replaced, if it has any. What is put in is not read again.
    pub(crate) fn fill(&self, text: &str, values: &Values) -> Option<String> {
        let mut filled = String::new();
        let mut copied = 0;
        for (open, _) in text.match_indices('{') {
            let rest = &text[open + 1..];
            let Some(length) = rest.bytes().take(self.longest + 1).position(|byte| byte == b'}') else { continue };
            // A name has no braces, so this one is not inside the last.
            let Some(variable) = self.named(&rest[..length]) else { continue };
            filled += &text[copied..open];
            filled += &values[variable].to_string();
            copied = open + length + 2;
        }
        (copied > 0).then(|| filled + &text[copied..])
    }
}

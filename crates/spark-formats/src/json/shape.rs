//! Objects with a fixed set of fields, and the checks on their names.

use std::borrow::Cow;

use super::node::{Kind, Node};
use super::suggest::field_meant;
use crate::diagnostic::Severity;
use crate::text::{did_you_mean, list_choices, quote};

/// A fixed size spares reading a key an allocation.
const MOST_FIELDS: usize = 32;

/// A kind of object.
#[derive(Debug)]
pub(crate) struct Shape {
    /// What messages call it, such as "a marker".
    noun: &'static str,
    fields: Cow<'static, [Field]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) required: bool,
    /// A flag which, if it is set, lets a required field be left out.
    pub(crate) waived_by: Option<&'static str>,
}

impl Field {
    pub(crate) const fn optional(name: &'static str) -> Self {
        Self { name, required: false, waived_by: None }
    }

    pub(crate) const fn required(name: &'static str) -> Self {
        Self { name, required: true, waived_by: None }
    }
}

/// An object whose names have been checked. A field that is `null` is absent.
pub(crate) struct Fields<'d> {
    pub(crate) node: Node<'d>,
    shape: &'static Shape,
    /// Indexes of values, where 0 is none: that is the root, which is inside nothing.
    values: [u32; MOST_FIELDS],
}

impl Shape {
    pub(crate) fn new(noun: &'static str, fields: Vec<Field>) -> Self {
        assert!(fields.len() <= MOST_FIELDS, "{noun} has more fields than MOST_FIELDS");
        Self { noun, fields: fields.into() }
    }

    pub(crate) const fn fixed(noun: &'static str, fields: &'static [Field]) -> Self {
        assert!(fields.len() <= MOST_FIELDS);
        Self { noun, fields: Cow::Borrowed(fields) }
    }

    /// Reports unknown, repeated and missing fields, and gives the rest.
    pub(crate) fn read<'d>(&'static self, node: Node<'d>) -> Option<Fields<'d>> {
        self.read_fields(node, Severity::Error)
    }

    /// For another program's format: an unknown field is only a warning, unless it looks like a slip for a known one.
    pub(crate) fn read_leniently<'d>(&'static self, node: Node<'d>) -> Option<Fields<'d>> {
        self.read_fields(node, Severity::Warning)
    }

    fn read_fields<'d>(&'static self, node: Node<'d>, of_foreign_field: Severity) -> Option<Fields<'d>> {
        if node.kind() != Kind::Object {
            return node.expected(format_args!("{} in `{{ }}`", self.noun));
        }
        let (mut values, mut misspelt) = ([0; MOST_FIELDS], Vec::new());
        for (name_node, value) in node.members() {
            let name = name_node.text()?;
            match self.slot(&name) {
                Some(slot) if values[slot] == 0 => values[slot] = value.index,
                Some(_) => name_node.error(format_args!("the field {} is given twice", quote(&name)), None),
                None if node.document.report.is_stopped() => return None,
                None => {
                    let names: Vec<_> = self.fields.iter().map(|field| field.name).collect();
                    let meant = field_meant(&name, &names);
                    let help = meant.map(did_you_mean).or_else(|| list_choices(&names));
                    let severity = if meant.is_some() { Severity::Error } else { of_foreign_field };
                    let outcome = if severity == Severity::Error { "" } else { ", which is passed over" };
                    let message = format_args!("unknown field {} in {}{outcome}", quote(&name), self.noun);
                    name_node.report(severity, message, help);
                    misspelt.extend(meant);
                }
            }
        }
        let fields = Fields { node, shape: self, values };
        for (slot, field) in self.fields.iter().enumerate() {
            let is_missing = field.required && fields.at(slot).is_none() && !misspelt.contains(&field.name);
            if is_missing && !field.waived_by.is_some_and(|flag| misspelt.contains(&flag) || fields.may_be_set(flag)) {
                let help = field.waived_by.map(|flag| format!("or give it \"{flag}\": true"));
                node.error(format_args!("{} needs the field \"{}\"", self.noun, field.name), help);
            }
        }
        Some(fields)
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

impl<'d> Fields<'d> {
    pub(crate) fn get(&self, name: &str) -> Option<Node<'d>> {
        debug_assert!(self.shape.slot(name).is_some(), "{} has no field {name}", self.shape.noun);
        self.at(self.shape.slot(name)?)
    }

    /// `None` if the field is absent or wrong.
    pub(crate) fn read<T>(&self, name: &str, read: impl FnOnce(Node<'d>) -> Option<T>) -> Option<T> {
        self.get(name).and_then(read)
    }

    /// Replaces `value`, unless the field is absent or wrong.
    pub(crate) fn set<T>(&self, value: &mut T, name: &str, read: impl FnOnce(Node<'d>) -> Option<T>) {
        if let Some(read) = self.read(name, read) {
            *value = read;
        }
    }

    pub(crate) fn list<T>(&self, name: &str, read: impl FnMut(Node<'d>) -> Option<T>) -> Vec<T> {
        self.get(name).map_or_else(Vec::new, |list| list.list(read))
    }

    /// Also true of a flag that cannot be read, which has an error of its own.
    fn may_be_set(&self, flag: &str) -> bool {
        self.get(flag).is_some_and(|value| value.flag() != Some(false))
    }

    fn at(&self, slot: usize) -> Option<Node<'d>> {
        let value = Node { index: self.values[slot], ..self.node };
        (value.index != 0 && value.kind() != Kind::Null).then_some(value)
    }
}

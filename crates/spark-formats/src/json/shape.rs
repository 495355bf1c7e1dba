//! Objects with a fixed set of fields, and the checks on their names.

use std::borrow::Cow;

use super::node::{Kind, Node};
use crate::text::{choices, did_you_mean, nearest, quote};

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
}

impl Field {
    pub(crate) const fn optional(name: &'static str) -> Self {
        Self { name, required: false }
    }

    pub(crate) const fn required(name: &'static str) -> Self {
        Self { name, required: true }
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
                    let meant = nearest(&name, &names).copied().or_else(|| self.synonym(&name));
                    let help = meant.map(did_you_mean).or_else(|| choices(&name, &names));
                    name_node.error(format_args!("unknown field {} in {}", quote(&name), self.noun), help);
                    misspelt.extend(meant);
                }
            }
        }
        let fields = Fields { node, shape: self, values };
        for (slot, field) in self.fields.iter().enumerate() {
            if field.required && fields.at(slot).is_none() && !misspelt.contains(&field.name) {
                node.error(format_args!("{} needs the field \"{}\"", self.noun, field.name), None);
            }
        }
        Some(fields)
    }

    fn slot(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// Our name for what other tools call `name`.
    fn synonym(&self, name: &str) -> Option<&'static str> {
        let ours: &[_] = match name {
            "translation" | "location" => &["position"],
            "rotation" | "orientation" => &["quaternion"],
            "target" => &["lookAt"],
            "role" | "entity" | "object" => &["target", "attach"],
            "t" | "at" | "frame" | "start" => &["time"],
            "time" => &["start", "frame"],
            "keys" | "events" => &["cues", "clips", "shots", "keyframes"],
            "ease" => &["easing"],
            "alpha" => &["opacity"],
            "speed" => &["rate"],
            "frameRate" => &["fps"],
            "length" => &["duration"],
            _ => &[],
        };
        ours.iter().copied().find(|name| self.slot(name).is_some())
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

    fn at(&self, slot: usize) -> Option<Node<'d>> {
        let value = Node { index: self.values[slot], ..self.node };
        (value.index != 0 && value.kind() != Kind::Null).then_some(value)
    }
}

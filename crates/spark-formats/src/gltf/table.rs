//! glTF's lists, which refer to each other by index.

use super::names::unique_names;
use crate::json::{Kind, Node};
use crate::limits;

pub(super) struct Table<'d> {
    pub(super) noun: &'static str,
    pub(super) items: Vec<Node<'d>>,
}

impl<'d> Table<'d> {
    pub(super) fn new(noun: &'static str, list: Option<Node<'d>>) -> Self {
        if let Some(other) = list.filter(|list| list.kind() != Kind::List) {
            other.expected::<()>("a list");
        }
        let mut items = Vec::new();
        if let Some(list) = list
            && list.need_room(items.try_reserve_exact(list.items().count())).is_some()
        {
            items.extend(list.items());
        }
        Self { noun, items }
    }

    /// A value for each item, if there is memory for them. `root` is where a refusal is reported.
    pub(super) fn map<T>(&self, root: Node<'_>, value: impl Fn(Node<'d>) -> T) -> Option<Vec<T>> {
        root.collect(self.items.iter().copied().map(value))
    }

    /// The item whose index is the number `reference`.
    pub(super) fn find(&self, reference: Node<'_>) -> Option<(usize, Node<'d>)> {
        self.at(reference.whole()?, reference)
    }

    /// Like [`find`](Self::find), for an item that is read again at each use. Bloat would then multiply, so it counts.
    pub(super) fn reuse(&self, reference: Node<'_>) -> Option<Node<'d>> {
        let (_, item) = self.find(reference)?;
        reference.spend_keys((item.raw().len() / 1024).saturating_mul(limits::KEYS_PER_REREAD_KIB)).map(|()| item)
    }

    pub(super) fn at(&self, index: usize, reference: Node<'_>) -> Option<(usize, Node<'d>)> {
        match self.items.get(index) {
            Some(item) => Some((index, item.object()?)),
            None => {
                reference.fail(format_args!("there is no {} {index}: the file has {}", self.noun, self.items.len()))
            }
        }
    }

    /// The name of each item, which is empty if it has none.
    pub(super) fn given_names(&self) -> Vec<String> {
        let name = |item: &Node<'_>| item.get("name").and_then(Node::as_text).unwrap_or_default().into_owned();
        self.items.iter().map(name).collect()
    }

    /// A name for each item that is unique among `members`.
    pub(super) fn names(&self, members: &[bool]) -> Vec<String> {
        let given: Vec<_> =
            self.items.iter().map(|item| item.get("name").and_then(Node::text).unwrap_or_default()).collect();
        unique_names(&given, members)
    }
}

/// The object of an extension on `node`.
pub(super) fn extension<'d>(node: Node<'d>, name: &str) -> Option<Node<'d>> {
    node.get("extensions")?.get(name)
}

/// A whole number that is 0 if it is left out.
pub(super) fn offset(node: Node<'_>, name: &str) -> Option<usize> {
    node.get(name).map_or(Some(0), Node::whole)
}

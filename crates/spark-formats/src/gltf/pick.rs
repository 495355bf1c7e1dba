//! Choosing among a file's animations.

use std::fmt;

use super::table::Table;
use crate::json::{Kind, Node};
use crate::text::{did_you_mean, nearest, quote};

/// Which animation is wanted.
pub(crate) struct Animation<'d> {
    pub(crate) wanted: String,
    /// Whether a number is an index even if an animation has it as its name.
    pub(crate) index_first: bool,
    /// Where that is written, if in a file.
    pub(crate) written: Option<Node<'d>>,
}

impl<'d> Animation<'d> {
    pub(crate) fn read(node: Node<'d>) -> Option<Self> {
        let wanted = match node.kind() {
            Kind::Number => node.whole::<usize>()?.to_string(),
            Kind::Text => node.string()?,
            _ => return node.expected("an animation's name or index"),
        };
        Some(Self { wanted, index_first: node.kind() == Kind::Number, written: Some(node) })
    }

    pub(super) fn find(&self, animations: &Table<'_>, root: Node<'_>) -> Option<usize> {
        let names = animations.map(root, |item| item.get("name").and_then(Node::as_text))?;
        let named: Vec<_> = (0..names.len()).filter(|index| names[*index].as_deref() == Some(&self.wanted)).collect();
        let index = self.wanted.parse().ok().filter(|index| *index < names.len());
        let (message, help) = match (index, &named[..]) {
            (Some(index), _) if self.index_first || named.is_empty() => return Some(index),
            (_, [index]) => return Some(*index),
            (_, []) => {
                let near = nearest(&self.wanted, names.iter().flatten()).map(|name| did_you_mean(name) + " ");
                let all = if names.is_empty() { "none".into() } else { listed(animations, 0..names.len()) };
                let help = format!("{}the file has {all}", near.unwrap_or_default());
                (format!("there is no animation {}", quote(&self.wanted)), help)
            }
            _ => {
                let help = format!("pick one by its index: {}", listed(animations, named.iter().copied()));
                (format!("{} animations are named {}", named.len(), quote(&self.wanted)), help)
            }
        };
        self.written.or(root.get("animations")).unwrap_or(root).fail_with(message, help)
    }
}

/// Such as `0 "Walk", 1 "Run"`.
pub(super) fn listed(animations: &Table<'_>, indexes: impl IntoIterator<Item = usize>) -> String {
    const MOST: usize = 40;
    let mut indexes = indexes.into_iter();
    let shown = indexes.by_ref().take(MOST).map(|index| Label(index, animations.items[index]).to_string());
    let shown = shown.collect::<Vec<_>>().join(", ");
    match indexes.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

struct Label<'d>(usize, Node<'d>);

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.1.get("name").and_then(Node::as_text);
        write!(f, "{} ({})", self.0, name.map_or("unnamed".into(), |name| quote(&name)))
    }
}

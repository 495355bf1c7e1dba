//! Choosing among a file's animations and scenes.

use std::fmt;

use super::table::Table;
use crate::json::{Fields, Kind, Node};
use crate::text::{did_you_mean, nearest, quote};

/// What is wanted of a file. By default, all of it.
#[derive(Default)]
pub(crate) struct Selection<'d> {
    /// In the order in which they win over their rivals.
    pub(crate) animations: Option<Vec<Pick<'d>>>,
    pub(crate) scene: Option<Pick<'d>>,
}

/// A [`Selection`] apart from where it is written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SelectionKey {
    animations: Option<Vec<Wanted>>,
    scene: Option<Wanted>,
}

/// One animation or scene.
pub(crate) struct Pick<'d> {
    pub(crate) wanted: Wanted,
    /// Where that is written, if in a file.
    pub(crate) written: Option<Node<'d>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wanted {
    pub(crate) text: String,
    /// Whether a number is an index even if an item has it as its name.
    index_first: bool,
}

impl<'d> Selection<'d> {
    /// From the fields `animation` and `scene`.
    pub(crate) fn read(fields: &Fields<'d>) -> Option<Self> {
        let animations = fields.get("animation").map(|node| match node.kind() {
            Kind::List => node.list(|item| Pick::read(item, "an animation's name or index")),
            _ => Pick::read(node, "an animation's name or index, or a list of them").into_iter().collect(),
        });
        let scene = fields.read("scene", |node| Pick::read(node, "a scene's name or index"));
        let is_faulty = ["animation", "scene"].iter().any(|name| fields.get(name).is_some_and(Node::is_faulty));
        (!is_faulty).then_some(Self { animations, scene })
    }

    pub(crate) fn key(&self) -> SelectionKey {
        let wanted = |pick: &Pick<'_>| pick.wanted.clone();
        SelectionKey {
            animations: self.animations.as_ref().map(|picks| picks.iter().map(wanted).collect()),
            scene: self.scene.as_ref().map(wanted),
        }
    }

    /// The first pick of each kind, with the word for what it picks from.
    pub(crate) fn first_picks(&self) -> impl Iterator<Item = (&'static str, &Pick<'d>)> {
        let animation = self.animations.iter().flatten().take(1).map(|pick| ("animations", pick));
        animation.chain(self.scene.iter().map(|pick| ("scenes", pick)))
    }
}

impl<'d> Pick<'d> {
    /// From an option of the loader.
    pub(crate) fn new(name_or_index: &str) -> Self {
        Self { wanted: Wanted { text: name_or_index.into(), index_first: true }, written: None }
    }

    pub(crate) fn read(node: Node<'d>, expected: &str) -> Option<Self> {
        let text = match node.kind() {
            Kind::Number => node.whole::<usize>()?.to_string(),
            Kind::Text => node.string()?,
            _ => return node.expected(expected),
        };
        Some(Self { wanted: Wanted { text, index_first: node.kind() == Kind::Number }, written: Some(node) })
    }

    /// `names` are the [given names](Table::given_names) of `table`.
    pub(super) fn find(&self, table: &Table<'_>, names: &[String], root: Node<'_>) -> Option<usize> {
        let Wanted { text, index_first } = &self.wanted;
        let noun = table.noun;
        let index = text.parse().ok().filter(|index| *index < names.len());
        if *index_first && index.is_some() {
            return index;
        }
        let named: Vec<_> = (0..names.len()).filter(|index| !text.is_empty() && names[*index] == *text).collect();
        let (message, help) = match (index, &named[..]) {
            (_, [index]) => return Some(*index),
            (Some(index), []) => return Some(index),
            (None, []) => {
                let near = nearest(text, names.iter().filter(|name| !name.is_empty()));
                let near = near.map(|name| did_you_mean(name) + " ").unwrap_or_default();
                let all = if names.is_empty() { "none".into() } else { listed(table, 0..names.len()) };
                (format!("there is no {noun} {}", quote(text)), format!("{near}the file has {all}"))
            }
            _ => {
                let help = format!("pick one by its index: {}", listed(table, named.iter().copied()));
                (format!("{} {noun}s are named {}", named.len(), quote(text)), help)
            }
        };
        self.written.or(root.get(&format!("{noun}s"))).unwrap_or(root).fail_with(message, help)
    }
}

/// Such as `0 ("Walk"), 1 ("Run")`.
pub(super) fn listed(table: &Table<'_>, indexes: impl IntoIterator<Item = usize>) -> String {
    const MOST: usize = 40;
    let mut indexes = indexes.into_iter();
    let shown = indexes.by_ref().take(MOST).map(|index| Label(index, table.items[index]).to_string());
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

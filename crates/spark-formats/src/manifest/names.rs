//! The kinds of name, and lists of names with wildcards.

use std::collections::BTreeSet;

use crate::language::language_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum NameKind {
    Role,
    Property,
    Event,
    Sound,
    Clip,
    Language,
    Prefab,
    Span,
}

impl NameKind {
    pub(super) const ALL: [Self; 8] =
        [Self::Role, Self::Property, Self::Event, Self::Sound, Self::Clip, Self::Language, Self::Prefab, Self::Span];

    /// Its list in a manifest.
    pub(super) const fn field(self) -> &'static str {
        match self {
            Self::Role => "roles",
            Self::Property => "properties",
            Self::Event => "events",
            Self::Sound => "sounds",
            Self::Clip => "clips",
            Self::Language => "languages",
            Self::Prefab => "prefabs",
            Self::Span => "spans",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        if self == Self::Property { "property" } else { self.field().trim_end_matches('s') }
    }

    /// Names are exact, but for those of languages, which a player compares loosely too.
    pub(super) fn key(self, name: &str) -> String {
        if self == Self::Language { language_key(name) } else { name.into() }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct NameList {
    pub(super) exact: BTreeSet<String>,
    patterns: BTreeSet<String>,
}

impl NameList {
    pub(super) fn insert(&mut self, name: String) {
        let list = if name.contains('*') { &mut self.patterns } else { &mut self.exact };
        list.insert(name);
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.exact.contains(name) || self.patterns.iter().any(|pattern| fits(pattern, name))
    }
}

/// `*` stands for any run of characters. Taking each part as early as it occurs is never wrong, so nothing is retried.
fn fits(pattern: &str, name: &str) -> bool {
    let mut parts = pattern.split('*');
    let first = parts.next().unwrap_or_default();
    let last = parts.next_back().unwrap_or_default();
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

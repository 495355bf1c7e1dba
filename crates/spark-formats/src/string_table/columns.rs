//! What the columns of a table are called.

use super::cells::text_of;
use crate::language::language_key;

/// A column that `sparkcine strings` fills in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Column {
    Id,
    Scene,
    Speaker,
    Start,
    End,
    Source,
    /// The source that the row's translations were made from, if it has changed since.
    Was,
    /// The way from the table to the file that the line is in.
    File,
}

impl Column {
    pub(crate) const ALL: [Self; 8] =
        [Self::Id, Self::Scene, Self::Speaker, Self::Start, Self::End, Self::Source, Self::Was, Self::File];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Scene => "scene",
            Self::Speaker => "speaker",
            Self::Start => "start",
            Self::End => "end",
            Self::Source => "source",
            Self::Was => "was",
            // Producers have a "file" of their own, for the recording.
            Self::File => "scene file",
        }
    }
}

/// What a cell of the header means. Languages are held by their keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Heading {
    Own(Column),
    /// The text in a language. A column of notes is the same, but that no track asks for it.
    Text(String),
    /// The speaker's name in a language.
    Speaker(String),
}

impl Heading {
    pub(crate) fn text(language: &str) -> Self {
        Self::Text(language_key(language.trim()))
    }

    pub(crate) fn speaker(language: &str) -> Self {
        Self::Speaker(language_key(language.trim()))
    }

    pub(crate) fn of_cell(cell: &str) -> Self {
        // A spreadsheet that does not know the byte-order mark keeps it in the first cell, and the quotes after it too.
        let cell = cell.strip_prefix('\u{feff}').map_or(cell, |rest| rest.trim_matches('"'));
        let name = language_key(&text_of(cell));
        if let Some(column) = Column::ALL.into_iter().find(|column| column.name() == name) {
            Self::Own(column)
        } else if let Some(language) = name.strip_prefix("speaker ") {
            Self::speaker(language)
        } else {
            Self::text(name.strip_prefix("text ").unwrap_or(&name))
        }
    }

    /// The heading for a language's text. Indonesian is `id`, and so must be `text id`.
    pub(crate) fn spell_text(language: &str) -> String {
        if Self::of_cell(language) == Self::text(language) { language.into() } else { format!("text {language}") }
    }
}

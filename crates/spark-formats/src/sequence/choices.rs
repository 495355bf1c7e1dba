//! The choices of a hold.

use std::collections::HashSet;
use std::sync::LazyLock;

use spark_sequencer::Choice;

use super::codecs::TEXT;
use super::goto::GOTO;
use super::table::{Input, Rows, Table, field};
use super::variables::{VARIABLES, when_row};
use crate::json::{Kind, Node, Writer};
use crate::text::quote;

/// Among a choice's translations, the name of its own text, which is shown if none of them suits.
pub const ANY_LANGUAGE: &str = "*";

pub(super) static CHOICE: LazyLock<Table<Choice>> = LazyLock::new(|| {
    let mut rows = Rows::new(Choice::new("", ""));
    rows.required("id", "Id", field!(id), TEXT, "What the game chooses it by. It is unique within its hold.");
    let about = "What the game shows: text, or one for each language. {name} stands for a declared variable's value.";
    rows.irregular("text", "translated", about)
        .read_with(|_, fields, choice| {
            fields.read("text", |text| read_text(text, choice));
            Some(())
        })
        .written_if(|_, choice| !choice.text.is_empty() || !choice.translations.is_empty())
        .write_with(|_, out, choice| write_text(out, choice))
        .shown("Text", Input::Translated);
    when_row(&mut rows, field!(when), "It is open");
    let about = "The values that choosing it gives to variables, by name.";
    rows.defaulted("set", "Sets", field!(set), VARIABLES.edited_as(Input::Assignments), about);
    let about = "Where choosing it leads: a marker by name, earlier or later, or \"end\". Default: on from the hold.";
    rows.optional("goto", "Leads to", field!(goto), GOTO, about);
    rows.into_table("choice", "a choice")
});

fn read_text(node: Node<'_>, choice: &mut Choice) -> Option<()> {
    match node.kind() {
        Kind::Text => choice.text = node.string()?,
        Kind::Object => read_translations(node, choice)?,
        _ => return node.expected("text, or one for each language, such as { \"en\": \"Yes\" }"),
    }
    Some(())
}

fn read_translations(node: Node<'_>, choice: &mut Choice) -> Option<()> {
    let mut seen = HashSet::new();
    for (name, text) in node.members().filter(|(_, text)| text.kind() != Kind::Null) {
        text.spend_keys(1)?;
        let language = name.string()?;
        if !seen.insert(language.clone()) {
            name.error(format_args!("the language {} is given twice", quote(&language)), None);
        }
        let Some(text) = text.string() else { continue };
        if language == ANY_LANGUAGE {
            choice.text = text;
        } else {
            choice.translations.push((language, text));
        }
    }
    Some(())
}

fn write_text(out: &mut Writer, choice: &Choice) {
    if choice.translations.is_empty() {
        return out.text(&choice.text);
    }
    out.row_object(|out| {
        if !choice.text.is_empty() {
            out.field(ANY_LANGUAGE).text(&choice.text);
        }
        for (language, text) in &choice.translations {
            out.field(language).text(text);
        }
    });
}

//! Renaming a variable.

use spark_sequencer::__internal::is_in_variable_name;

use crate::json::{Cursor, Json, Tree};

/// The lists in which a condition, a `set` or a text may stand.
const LISTS: [&str; 7] = ["include", "markers", "choices", "tracks", "cues", "spans", "clips"];

/// Renames it wherever this file names it. Children share variables, so that is in inline ones too.
pub fn rename_variable(tree: &mut Tree, old: &str, new: &str) -> Option<()> {
    rename_in(tree.cursor(), old, new);
    Some(())
}

fn rename_in(mut object: Cursor<'_>, old: &str, new: &str) {
    for name in ["variables", "set"] {
        object.fork().field(name).into_iter().for_each(|mut values| values.rename_field(old, new));
    }
    object.fork().field("when").into_iter().for_each(|when| rewrite(when, |text| renamed_condition(text, old, new)));
    let fill = |text: Cursor<'_>| rewrite(text, |text| text.replace(&format!("{{{old}}}"), &format!("{{{new}}}")));
    object.fork().field("text").into_iter().for_each(fill);
    object.for_each_in("text", fill);
    for name in LISTS {
        object.for_each_in(name, |item| rename_in(item, old, new));
    }
    object.field("sequence").into_iter().for_each(|child| rename_in(child, old, new));
}

fn rewrite(mut value: Cursor<'_>, change: impl FnOnce(&str) -> String) {
    if let Some(text) = value.as_text().map(|text| change(&text)) {
        value.replace(Json::text(&text));
    }
}

/// Only whole words are renamed, and none within quotes.
fn renamed_condition(condition: &str, old: &str, new: &str) -> String {
    let mut renamed = String::new();
    let mut rest = condition;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |inside| inside + 2),
            _ if is_in_variable_name(first) => rest.find(|letter| !is_in_variable_name(letter)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        renamed.push_str(if token == old { new } else { token });
        rest = after;
    }
    renamed
}

//! The fields of each kind of object, as the inspector offers them. `spark-formats` describes them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub use spark_formats::__internal::{Control, Form, Input, Names, Need};
use spark_formats::__internal::{Field, descriptions};

use super::reference;
use crate::json::Json;

static FORMS: LazyLock<HashMap<&str, &Form>> =
    LazyLock::new(|| descriptions().map(|description| (&*description.name, &description.form)).collect());

pub(super) static EMPTY: Form = Form { controls: Vec::new(), items: None, marks: Vec::new() };

/// For a track whose type is a mistake, which is all there is to mend.
pub(super) static UNKNOWN_TRACK: LazyLock<Form> = LazyLock::new(|| {
    let about = "What kind of track it is.".into();
    let default = r#""""#.into();
    let control = Control { name: "type", label: "Type", about, input: Input::Text, need: Need::Required, default };
    Form { controls: vec![control], ..Form::default() }
});

/// The form of the object that the schema calls `name`, such as `role`.
pub fn form(name: &str) -> &'static Form {
    debug_assert!(FORMS.contains_key(name), "no object is called {name}");
    FORMS.get(name).copied().unwrap_or(&EMPTY)
}

fn names_of(is_wanted: fn(&Field) -> bool) -> HashSet<&'static str> {
    let fields = descriptions().flat_map(|description| &description.fields);
    fields.filter(|field| is_wanted(field)).map(|field| field.name).collect()
}

/// Whether a field of this name holds a time, in whatever object.
pub fn is_time_field(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> =
        LazyLock::new(|| names_of(|field| matches!(&*field.holds, "time" | "instant" | "length")));
    NAMES.contains(name)
}

/// Whether a field of this name needs no line in a form: the timeline shows it, or the editor looks after it.
pub fn is_shown_elsewhere(name: &str) -> bool {
    static LISTS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| names_of(|field| field.holds.starts_with('[') && field.controls.is_empty()));
    LISTS.contains(name) || matches!(name, "type" | "roles" | "version" | "$schema")
}

/// Two rows share a field that has two forms. The first is for a name, a word or a number, and the second for all else.
pub fn is_row_for(form: &Form, row: &Control, value: &Json) -> bool {
    let mut rows = form.controls.iter().filter(|other| other.name == row.name);
    let (Some(first), Some(_)) = (rows.next(), rows.next()) else { return true };
    let suits_first = match first.input {
        Input::Word | Input::Number => value.is_scalar(),
        Input::Role(_) => reference::name_in(value).is_some(),
        _ => value.as_text().is_some(),
    };
    suits_first == (first.label == row.label)
}

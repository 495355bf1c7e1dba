//! The JSON Schema, held against the reader by an independent validator.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};
use spark_formats::{Loader, schema, starter, to_json};

use crate::round_trip::{drafts, seeded};
use crate::support::fixture;

fn validator() -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:spark", serde_json::from_str(&schema()).unwrap()).unwrap();
    let index = compiler.compile("urn:spark", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).map_err(|error| format!("{error:#}"))
}

/// For files whose comments have lines to themselves, and whose trailing commas end lines.
fn strict(text: &str) -> Value {
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    serde_json::from_str(&lines.concat().replace(",]", "]").replace(",}", "}")).unwrap()
}

fn everything() -> Value {
    strict(&fs::read_to_string(fixture("everything.json")).unwrap())
}

/// The pointer to every value.
fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| pointers(field, format!("{at}/{}", name.replace('/', "~1")), all))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| pointers(item, format!("{at}/{index}"), all))
        }
        _ => {}
    }
    all.push(at);
}

#[test]
fn the_schema_accepts_what_the_crate_writes() {
    let validate = validator();
    validate(&strict(&starter("new"))).unwrap();
    proptest!(seeded(100), |(draft in drafts())| {
        prop_assert_eq!(validate(&serde_json::from_str(&to_json(&draft)).unwrap()), Ok(()));
    });
}

#[test]
fn the_schema_takes_a_relative_time_for_an_instant_and_not_for_a_length() {
    let validate = validator();
    let key = json!({ "time": "@a", "opacity": 1, "outHandle": ["@a+1", 1] });
    let marker = json!({ "time": "@a b - 12f", "loopFrom": "@a-0.5" });
    validate(&json!({ "duration": "@a", "markers": [marker], "tracks": [{ "type": "fade", "keys": [key] }] })).unwrap();
    assert!(validate(&json!({ "blendIn": "@a" })).is_err());
    assert!(validate(&json!({ "include": [{ "file": "a", "start": "@a" }] })).is_err());
    assert!(validate(&json!({ "duration": "@" })).is_err());
}

#[test]
fn every_field_has_a_description_and_is_in_the_file_that_has_everything() {
    let (schema, mut in_schema, mut in_file) = (serde_json::from_str(&schema()).unwrap(), Vec::new(), Vec::new());
    pointers(&schema, String::new(), &mut in_schema);
    pointers(&everything(), String::new(), &mut in_file);
    let used: BTreeSet<_> = in_file.iter().filter_map(|pointer| pointer.rsplit('/').next()).collect();
    let objects = in_schema
        .iter()
        .filter_map(|pointer| schema.pointer(pointer))
        .filter(|part| part["additionalProperties"] == false);
    let fields: Vec<_> = objects.flat_map(|object| object["properties"].as_object().unwrap()).collect();
    assert!(fields.len() > 200);
    for (name, field) in fields {
        assert!(
            field["description"].as_str().is_some_and(|text| text.ends_with('.')) && used.contains(&**name),
            "{name}"
        );
    }
}

#[test]
fn the_schema_and_the_reader_refuse_the_same_damage() {
    let (validate, whole) = (validator(), everything());
    validate(&whole).unwrap();
    // A track at a time, so that each of the many loads is small.
    let mut top = whole.clone();
    top["tracks"] = json!([]);
    let alone = whole["tracks"].as_array().unwrap().iter().map(|track| json!({ "tracks": [track] }));
    for original in alone.chain([top]) {
        let mut all = Vec::new();
        pointers(&original, String::new(), &mut all);
        for pointer in all.iter().filter(|pointer| !pointer.is_empty()) {
            let (owner, name) = pointer.rsplit_once('/').unwrap();
            let mut damaged = [original.clone(), original.clone(), original.clone()];
            *damaged[0].pointer_mut(pointer).unwrap() = json!([[true]]);
            damaged[1]
                .pointer_mut(owner)
                .unwrap()
                .as_object_mut()
                .map(|fields| fields.remove(&name.replace("~1", "/")));
            damaged[2]
                .pointer_mut(owner)
                .unwrap()
                .as_object_mut()
                .map(|fields| fields.insert("novel".into(), 1.into()));
            for text in damaged {
                let outcome =
                    Loader::new().load_bytes(fixture("test.json"), text.to_string().as_bytes(), |path| fs::read(path));
                let is_read = outcome.as_ref().err().is_none_or(|error| error.draft().is_some());
                assert_eq!(validate(&text).is_ok(), is_read, "{pointer} in {text}\n{outcome:?}");
            }
        }
    }
}

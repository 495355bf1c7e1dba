//! The JSON Schema, made from the tables that the reader checks against.

use std::fmt::Display;

use spark_sequencer::Easing;

use super::catalog::defined_objects;
use super::curves::{CURVE, EXTEND};
use super::keys::{INTERP, KEY};
use super::table::{Codec, Description};
use super::top::{LOOP_MODE, SEQUENCE};
use super::tracks::attach::THEN;
use super::tracks::audio::CLOCK;
use super::tracks::event::DIRECTION;
use super::tracks::layer::BLEND_MODE;
use super::tracks::motion::SPLINE;
use super::tracks::property::COLOR_SPACE;
use super::tracks::shots::SHOT_PATH;
use super::tracks::transform::ORDER;
use super::tracks::{ON_END, TRACK_TYPES};
use super::value_curve::VALUE_TYPE;
use crate::json::Writer;

/// The types that curves are made of, and whether they may be keyed by axis.
const CURVES: &[(&str, bool)] =
    &[("number", false), ("pair", false), ("vector", true), ("scale", true), ("quaternion", false), ("value", false)];

const UNIONS: &[(&str, &[&str])] = &[
    ("instant", &["time", "relativeTime"]),
    ("length", &["instant", "endless"]),
    ("repeat", &["ratio", "endless"]),
    ("scale", &["vector", "number"]),
    ("place", &["vector", "text"]),
    ("lookAt", &["text", "aim", "vectorCurve"]),
    ("focus", &["text", "focusRole", "numberCurve"]),
    ("source", &["text", "followSource"]),
    ("goto", &["text", "destination"]),
    ("fadeSlope", &["number", "fadeSlopes"]),
    ("nameOrIndex", &["text", "count"]),
    ("animation", &["nameOrIndex", "[nameOrIndex]"]),
    ("child", &["text", "sequence"]),
    ("value", &["number", "flag", "text", "[number]"]),
    ("rate", &["ratio", "[numberKey]", "numberKeys"]),
    ("attachOffset", &["keep", "fixedOffset"]),
    ("spanValue", &["[valueKey]", "typedCurve", "value"]),
];

const PLAIN: &[(&str, &str)] = &[
    ("sequence", r##"{ "$ref": "#" }"##),
    ("text", r#"{ "type": "string" }"#),
    ("number", r#"{ "type": "number" }"#),
    ("flag", r#"{ "type": "boolean" }"#),
    ("count", r#"{ "type": "integer", "minimum": 0 }"#),
    ("version", r#"{ "const": 1 }"#),
    ("endless", r#"{ "const": "endless" }"#),
    ("keep", r#"{ "const": "keep" }"#),
    ("params", "{}"),
    ("pair", r#"{ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }"#),
    ("vector", r#"{ "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 3 }"#),
    ("quaternion", r#"{ "type": "array", "items": { "type": "number" }, "minItems": 4, "maxItems": 4 }"#),
    ("color", r#"{ "type": ["string", "array"], "items": { "type": "number" }, "minItems": 3, "maxItems": 4 }"#),
    ("ratio", r#"{ "type": ["number", "string"], "pattern": "^-?[0-9.]+(/[0-9.]+)?$" }"#),
    ("frameRate", r#"{ "type": ["number", "string"], "exclusiveMinimum": 0, "pattern": "^[0-9.]+(/[0-9.]+)?$" }"#),
    ("roles", r##"{ "type": "object", "additionalProperties": { "$ref": "#/definitions/role" } }"##),
    ("spanValues", r##"{ "type": "object", "additionalProperties": { "$ref": "#/definitions/spanValue" } }"##),
    ("radii", r#"{ "type": "object", "additionalProperties": { "type": "number" } }"#),
    ("renames", r#"{ "type": "object", "additionalProperties": { "type": "string" } }"#),
    ("files", r#"{ "type": "object", "additionalProperties": { "type": "string" } }"#),
    ("variables", r#"{ "type": "object", "additionalProperties": { "type": ["boolean", "number", "string"] } }"#),
    ("translated", r#"{ "type": ["string", "object"], "additionalProperties": { "type": "string" } }"#),
    (
        "time",
        r#"{ "type": ["number", "string"], "pattern": "^-?([0-9.]+(/[0-9.]+)? ?(s|ms|f)?|[0-9]+([:;][0-9.]+){1,3})$" }"#,
    ),
    (
        "relativeTime",
        r#"{ "type": "string", "pattern": "^@.", "description": "A marker's time, with or without an offset: @answer, @answer+12f or @answer-0.5." }"#,
    ),
    (
        "handle",
        r##"{ "type": "array", "items": [{ "$ref": "#/definitions/instant" }, { "type": "number" }], "minItems": 2, "maxItems": 2 }"##,
    ),
];

/// A JSON Schema (draft 7) of sequence files, with a description of every field, for editors to complete and check.
///
/// It describes the usual spellings. The reader is kinder: it also takes names in any case and numbers in quotes.
pub fn schema() -> String {
    let mut out = Writer::default();
    out.object(|out| {
        out.field("$schema").text("http://json-schema.org/draft-07/schema#");
        out.field("title").text("Spark sequence");
        out.field("description").text("A cutscene: cameras, actors, sound, subtitles and events over time.");
        out.field("allowComments").raw(true);
        out.field("allowTrailingCommas").raw(true);
        object(out, &SEQUENCE.description, "");
        out.field("definitions").object(definitions);
    });
    out.finish()
}

fn definitions(out: &mut Writer) {
    let type_names = || TRACK_TYPES.iter().map(|track_type| track_type.name);
    out.field("track").object(|out| {
        out.field("type").text("object");
        out.field("required").row_list(|out| out.text("type"));
        out.field("properties").row_object(|out| out.field("type").row_object(|out| refer(out, "trackType")));
        out.field("allOf").rows(type_names(), |out, name| {
            let condition =
                format!(r#"{{ "required": ["type"], "properties": {{ "type": {{ "const": "{name}" }} }} }}"#);
            out.field("if").raw(condition);
            out.field("then").row_object(|out| refer(out, &format!("{name}Track")));
        });
    });
    for description in defined_objects() {
        out.field(&description.name).object(|out| object(out, description, ""));
    }
    for (value, by_axis) in CURVES {
        out.field(&format!("{value}Key")).object(|out| object(out, &KEY.description, value));
        out.field(&format!("{value}Keys")).object(|out| object(out, &CURVE.description, value));
        let forms = [&format!("[{value}Key]"), &format!("{value}Keys"), *value, "axes"];
        union(out, &format!("{value}Curve"), &forms[..3 + usize::from(*by_axis)]);
    }
    UNIONS.iter().for_each(|(name, forms)| union(out, name, forms));
    PLAIN.iter().for_each(|(name, json)| out.field(name).raw(json));

    words(out, "trackType", type_names());
    choice(out, ON_END);
    choice(out, DIRECTION);
    choice(out, VALUE_TYPE);
    words(out, INTERP.holds, INTERP.input.choices().into_iter().chain(["cubicBezier".into()]));
    choice(out, EXTEND);
    choice(out, LOOP_MODE);
    choice(out, COLOR_SPACE);
    choice(out, ORDER);
    choice(out, SPLINE);
    choice(out, BLEND_MODE);
    choice(out, THEN);
    choice(out, SHOT_PATH);
    choice(out, CLOCK);
    words(out, "easingName", Easing::names());
    out.field("easingFunction").raw(r#"{ "type": "string", "pattern": "^(cubic-bezier|steps|linear)\\(.+\\)$" }"#);
    union(out, "easing", &["easingName", "easingFunction"]);
}

/// `value` is the type of the values, if the object is part of a curve.
fn object(out: &mut Writer, description: &Description, value: &str) {
    out.field("type").text("object");
    out.field("additionalProperties").raw(false);
    let required = description.fields.iter().filter(|field| field.is_required && field.waived_by.is_none());
    out.field("required").row_list(|out| required.for_each(|field| out.text(field.name)));
    if let Some((field, flag)) = description.fields.iter().find_map(|field| Some((field.name, field.waived_by?))) {
        out.field("if")
            .raw(format_args!(r#"{{ "required": ["{flag}"], "properties": {{ "{flag}": {{ "const": true }} }} }}"#));
        out.field("else").raw(format_args!(r#"{{ "required": ["{field}"] }}"#));
    }
    out.field("properties").object(|out| {
        for field in &description.fields {
            out.field(field.name).row_object(|out| {
                out.field("description").text(&field.about);
                // Draft 7 ignores whatever stands beside a reference.
                out.field("allOf").rows([field.holds.replace('*', value)], |out, holds| refer(out, &holds));
            });
        }
    });
}

fn refer(out: &mut Writer, holds: &str) {
    if let Some(item) = holds.strip_prefix('[') {
        out.field("type").text("array");
        out.field("items").row_object(|out| refer(out, item.trim_end_matches(']')));
    } else {
        out.field("$ref").text(&format!("#/definitions/{holds}"));
    }
}

fn union(out: &mut Writer, name: &str, forms: &[&str]) {
    out.field(name).object(|out| out.field("anyOf").rows(forms, |out, form| refer(out, form)));
}

fn choice<V>(out: &mut Writer, codec: Codec<V>) {
    words(out, codec.holds, codec.input.choices());
}

fn words(out: &mut Writer, name: &str, words: impl IntoIterator<Item = impl Display>) {
    out.field(name).row_object(|out| out.field("enum").list(words, Writer::name));
}

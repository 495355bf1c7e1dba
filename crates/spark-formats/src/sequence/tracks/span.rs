//! Span tracks.

use std::sync::LazyLock;

use spark_sequencer::{Keys, SpanCue, SpanTrack, SpanValue, Time, Value};

use super::track_type::{TrackType, content};
use crate::json::{Kind, Node, Writer};
use crate::limits;
use crate::sequence::codecs::{FLAG, INSTANT, PARAMS, ROLE_NAME, TEXT, TIME};
use crate::sequence::curves::{constant, end_rows, has_ends, warn_of_idle_count, write_key_list};
use crate::sequence::table::{Input, Mark, Reader, Rows, Table, Writing, field};
use crate::sequence::value_curve::{read_typed_keys, read_values, type_to_state, value_type_row, write_value};
use crate::sequence::value_type::TypeHints;
use crate::sequence::variables::when_row;

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(SpanTrack::new());
    rows.list("spans", field!(spans), &SPAN, "The spans. They may overlap.").write_with(|writing, out, track| {
        out.list(&track.spans, |out, span| {
            let fill = |out: &mut Writer| SPAN.write(writing, out, span);
            // Each key of a value has a line.
            if span.values.is_empty() { out.row_object(fill) } else { out.object(fill) }
        });
    });
    TrackType::new("a span track", "the game's own effects, for a time", rows, content!(Span))
}

pub(crate) static SPAN: LazyLock<Table<SpanCue>> = LazyLock::new(|| {
    let mut rows = Rows::new(SpanCue::new(Time::ZERO, Time::ZERO, ""));
    rows.required("start", "Start", field!(start), INSTANT, "When it begins.").marked(Mark::Start);
    rows.required("end", "End", field!(end), INSTANT, "When it ends.").starts_as("2").marked(Mark::End);
    rows.required("name", "Name", field!(name), TEXT, "What the game knows it by.")
        .starts_as(r#""effect""#)
        .marked(Mark::Caption);
    rows.optional("target", "Role", field!(target), ROLE_NAME, "The role that it concerns.");
    let about = "Passed on to the game: text, or any JSON as compact text.";
    rows.defaulted("params", "Parameters", field!(params), PARAMS, about);
    rows.defaulted("blendIn", "Blend in", field!(blend_in), TIME, "How long its weight takes to rise from 0.");
    let about = "How long its weight takes to fall to 0 at its end.";
    rows.defaulted("blendOut", "Blend out", field!(blend_out), TIME, about);
    rows.defaulted("cosmetic", "Cosmetic", field!(cosmetic), FLAG, "Whether a skip leaves it out. Default {default}.");
    when_row(&mut rows, field!(when), "It takes place");
    rows.irregular("values", "spanValues", "Curves that the game reads while it lasts, by name, timed from its start.")
        .read_with(|reader, fields, span| {
            fields.read("values", |values| read_span_values(reader, values, span));
            Some(())
        })
        .written_if(|_, span| !span.values.is_empty())
        .write_with(|writing, out, span| {
            out.object(|out| {
                for value in &span.values {
                    write_span_value(writing, out.field(&value.name), value);
                }
            });
        })
        .shown("Values", Input::NamedCurves);
    rows.into_table("span", "a span")
});

/// The long form of a value, which has what a property track has to say of its keys.
pub(crate) static TYPED_CURVE: LazyLock<Table<SpanValue>> = LazyLock::new(|| {
    let mut rows = Rows::new(blank_value(""));
    value_type_row(&mut rows, |value| type_to_state(&value.keys));
    rows.irregular("keys", "valueCurve", "The keys, all of one type, timed from the span's start.")
        .required()
        .read_with(|reader, fields, value| {
            value.keys = read_typed_keys(reader, fields, &value.name, false);
            Some(())
        })
        .write_with(|writing, out, value| write_bare_keys(writing, out, &value.keys))
        .written_last();
    end_rows(&mut rows, field!(keys.before), field!(keys.after), field!(keys.count));
    rows.finish_with(|_, fields, value| warn_of_idle_count(fields, &value.keys));
    rows.into_table("typedCurve", "a span's value")
});

fn blank_value(name: &str) -> SpanValue {
    SpanValue::new(name, Keys::<Value>::new())
}

/// A value that cannot be read is kept without keys, so that a problem's index still finds the later ones.
fn read_span_values(reader: &Reader<'_>, values: Node<'_>, span: &mut SpanCue) -> Option<()> {
    let reader = &reader.within_item();
    for (name, curve) in values.object()?.members().filter(|(_, curve)| curve.kind() != Kind::Null) {
        curve.spend_keys(limits::KEYS_PER_TRACK)?;
        let mut value = blank_value(&name.text()?);
        if curve.kind() == Kind::Object && curve.get("time").is_none() {
            let fields = TYPED_CURVE.description.check(curve)?;
            TYPED_CURVE.read_into(reader, &fields, &mut value)?;
        } else {
            let hints = TypeHints { property: &value.name, value_type: None, has_color_space: false };
            value.keys = read_values(reader, curve, hints).unwrap_or_default();
        }
        warn_of_late_keys(name, &value.keys, span.end - span.start);
        span.values.push(value);
    }
    Some(())
}

/// Such keys were surely timed from the sequence's start.
fn warn_of_late_keys(name: Node<'_>, curve: &Keys<Value>, length: Time) {
    let is_animated = curve.keys.len() > 1 && !has_ends(curve);
    if is_animated && length > Time::ZERO && curve.keys.iter().all(|key| key.time >= length) {
        let message = format_args!("this value never changes, as the span lasts {length} and its keys come after that");
        name.warn(message, "time the keys from the span's start, not from the sequence's");
    }
}

fn write_span_value(writing: Writing, out: &mut Writer, value: &SpanValue) {
    if has_ends(&value.keys) || type_to_state(&value.keys).is_some() {
        out.object(|out| TYPED_CURVE.write(writing, out, value));
    } else {
        write_bare_keys(writing, out, &value.keys);
    }
}

/// A constant or a list, which say nothing of how the curve goes on.
fn write_bare_keys(writing: Writing, out: &mut Writer, curve: &Keys<Value>) {
    match constant(curve) {
        // An empty list of weights would read as a list of no keys.
        Some(value) if *value != Value::Weights([].into()) => write_value(out, value),
        _ => write_key_list(writing, out, curve, write_value),
    }
}

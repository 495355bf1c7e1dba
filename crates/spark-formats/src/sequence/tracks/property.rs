//! Property tracks.

use spark_sequencer::{ColorSpace, PropertyTrack};

use super::layer::LAYER;
use super::track_type::{TrackType, content};
use crate::sequence::codecs::{ROLE_NAME, TEXT, named};
use crate::sequence::curves::{end_rows, warn_of_idle_count, write_key_list};
use crate::sequence::table::{Codec, Input, Rows, field};
use crate::sequence::value_curve::{read_typed_keys, type_to_state, value_type_row, write_value};
use crate::sequence::value_type::ValueType;

pub(crate) const COLOR_SPACE: Codec<ColorSpace> = named!(ColorSpace, "colorSpace", "colour space");

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(PropertyTrack::new("", ""));
    rows.required("target", "Role", field!(target), ROLE_NAME, "The role that has the property.")
        .starts_as(r#""light""#);
    let about = "A path that the game understands, such as light.intensity.";
    rows.required("property", "Property", field!(property), TEXT, about).starts_as(r#""light.intensity""#);
    value_type_row(&mut rows, stated_type);
    let about = "The space in which colours mix. Default {default}.";
    rows.defaulted("colorSpace", "Colour space", field!(color_space), COLOR_SPACE, about).starts_as(r#""linear""#);
    rows.irregular("keys", "valueCurve", "The keys, all of one type.")
        .read_with(|reader, fields, track| {
            let has_color_space = fields.get("colorSpace").is_some_and(|node| !node.is_faulty());
            track.keys = read_typed_keys(reader, fields, &track.property, has_color_space);
            Some(())
        })
        .write_with(|writing, out, track| write_key_list(writing, out, &track.keys, write_value))
        .written_last()
        .shown("Value", Input::Curve(None))
        .starts_as("0");
    end_rows(&mut rows, field!(keys.before), field!(keys.after), field!(keys.count));
    rows.flatten(field!(layer), &LAYER);
    rows.finish_with(|_, fields, track| warn_of_idle_count(fields, &track.keys));
    TrackType::new("a property track", "any value, such as a light's power", rows, content!(Property))
}

/// A colour space would make any values read as colours.
fn stated_type(track: &PropertyTrack) -> Option<ValueType> {
    if track.color_space == ColorSpace::default() {
        type_to_state(&track.keys)
    } else {
        track.keys.keys.first().map(|key| ValueType::of(&key.value))
    }
}

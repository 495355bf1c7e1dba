//! Fade tracks.

use std::sync::LazyLock;

use spark_sequencer::{Color, Fade, FadeTrack, Interp, Key};

use super::track_type::{TrackType, content};
use crate::json::{Kind, Node, Writer};
use crate::sequence::codecs::{COLOR, NUMBER, write_color};
use crate::sequence::keys::{INTERP, pace_rows, read_around, read_keys, slope_rows, time_row, write_keys};
use crate::sequence::table::{Input, Reader, Rows, Table, Writing, field};
use crate::values;

pub(super) fn track() -> TrackType {
    let mut rows = Rows::new(FadeTrack::new());
    rows.irregular_list("keys", &FADE_KEY.description, "How much of the screen is covered, and in what colour.")
        .read_with(|reader, fields, track| {
            fields.set(&mut track.keys, "keys", |list| Some(read_keys(reader, list, |node| read_key(reader, node))));
            Some(())
        })
        .write_with(|writing, out, track| {
            write_keys(writing, out, &track.keys, write_value, |out, slope| write_slope(writing, out, slope));
        });
    TrackType::new("a fade track", "covers the screen", rows, content!(Fade))
}

pub(crate) static FADE_KEY: LazyLock<Table<()>> = LazyLock::new(|| {
    let mut rows = Rows::new(());
    time_row(&mut rows, "When the screen has this cover.");
    rows.irregular("opacity", NUMBER.holds, "From 0 (clear) to 1 (covered).")
        .required()
        .shown("Opacity", Input::Fraction)
        .starts_as("1");
    rows.irregular("color", COLOR.holds, "What covers the screen. Default black.")
        .shown("Colour", COLOR.input)
        .defaults_to(r##""#000000""##);
    pace_rows(&mut rows, Interp::Linear, INTERP.input, "segment that starts");
    slope_rows(&mut rows, "fadeSlope", "the opacity's slope", "opacity");
    rows.into_table("fadeKey", "a fade key")
});

/// The long form of a tangent, which keeps the colour that a draft's tangent has.
pub(crate) static FADE_SLOPES: LazyLock<Table<Fade>> = LazyLock::new(|| {
    let mut rows = Rows::new(Fade::black(0.0));
    rows.required("opacity", "Opacity", field!(opacity), NUMBER, "The slope of the opacity.");
    rows.required("color", "Colour", field!(color), COLOR, "Kept, but without effect.");
    rows.into_table("fadeSlopes", "a fade's slopes")
});

fn read_key(reader: &Reader<'_>, node: Node<'_>) -> Option<Key<Fade>> {
    let fields = FADE_KEY.description.check(node)?;
    let color = fields.read("color", values::color).unwrap_or(Color::BLACK);
    let fade = fields.read("opacity", Node::number).map(|opacity| Fade::new(opacity, color));
    read_around(reader, &fields, fade, |slope: Node<'_>| match slope.kind() {
        Kind::Object => FADE_SLOPES.read(reader, slope),
        _ => slope.number().map(Fade::black),
    })
}

fn write_value(out: &mut Writer, fade: &Fade) {
    out.field("opacity").number(fade.opacity);
    if fade.color != Color::BLACK {
        write_color(out.field("color"), fade.color);
    }
}

fn write_slope(writing: Writing, out: &mut Writer, slope: &Fade) {
    if slope.color == Color::BLACK {
        out.number(slope.opacity);
    } else {
        out.row_object(|out| FADE_SLOPES.write(writing, out, slope));
    }
}

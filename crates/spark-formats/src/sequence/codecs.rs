//! The types of value that are not curves and belong to no one track.

use std::rc::Rc;

use spark_sequencer::{Color, Easing, Ratio, Time};

use super::relative::plain_time;
use super::table::{Codec, Input, Names, Writing};
use crate::json::{Document, Kind, Node, Writer};
use crate::report::Report;
use crate::text::Source;
use crate::{css, values};

/// Written for a variant that is newer than this crate, so that the file refuses to load rather than lose it.
pub(super) const UNKNOWN: &str = "unknown";

pub(super) const TEXT: Codec<String> =
    Codec { holds: "text", input: Input::Text, read: |_, node| node.string(), write: |_, out, text| out.text(text) };

pub(super) const ROLE_NAME: Codec<String> = TEXT.edited_as(Input::Name(Names::Roles));

pub(super) const BUS_NAME: Codec<String> = TEXT.edited_as(Input::Name(Names::Buses));

pub(super) const FLAG: Codec<bool> =
    Codec { holds: "flag", input: Input::Flag, read: |_, node| node.flag(), write: |_, out, flag| out.raw(flag) };

pub(super) const NUMBER: Codec<f32> = Codec {
    holds: "number",
    input: Input::Number,
    read: |_, node| node.number(),
    write: |_, out, number| out.number(*number),
};

pub(super) const fn count<V: TryFrom<u64> + std::fmt::Display>() -> Codec<V> {
    Codec { holds: "count", input: Input::Count, read: |_, node| node.whole(), write: |_, out, count| out.raw(count) }
}

pub(super) const VECTOR: Codec<[f32; 3]> = numbers("vector");
pub(super) const QUATERNION: Codec<[f32; 4]> = numbers("quaternion");
pub(super) const SCALE: Codec<[f32; 3]> = Codec { read: |_, node| values::scale(node), ..numbers("scale") };

const fn numbers<const N: usize>(holds: &'static str) -> Codec<[f32; N]> {
    Codec { holds, input: Input::Vector, read: |_, node| node.numbers(), write: |_, out, numbers| out.numbers(numbers) }
}

/// A length, or a time that does not count from the sequence's start.
pub(super) const TIME: Codec<Time> = Codec {
    holds: "time",
    input: Input::Time,
    read: |reader, node| plain_time(node, reader.fps),
    write: |writing, out, time| write_time(writing, out, *time),
};

/// A point on the sequence's timeline, which may be relative to a marker.
pub(super) const INSTANT: Codec<Time> = Codec {
    holds: "instant",
    read: |reader, node| match reader.markers {
        Some(markers) => markers.instant(node, reader.fps),
        None => plain_time(node, reader.fps),
    },
    ..TIME
};

pub(super) const RATIO: Codec<Ratio> = Codec {
    holds: "ratio",
    input: Input::Word,
    read: |_, node| values::ratio(node),
    write: |_, out, ratio| write_ratio(out, *ratio),
};

pub(super) const ASPECT: Codec<Ratio> = Codec {
    read: |_, node| match node.as_text().filter(|text| text.contains(':')) {
        Some(_) => node.fail_with("an aspect is a number or a fraction", "write it with a slash, like \"16/9\""),
        None => values::ratio(node),
    },
    ..RATIO
};

pub(super) const COLOR: Codec<Color> = Codec {
    holds: "color",
    input: Input::Color,
    read: |_, node| values::color(node),
    write: |_, out, color| write_color(out, *color),
};

pub(super) const EASING: Codec<Easing> = Codec {
    holds: "easing",
    input: Input::Easing,
    read: |reader, node| reader.easings.read(node),
    write: |_, out, easing| out.name(easing),
};

/// Text, or any JSON as compact text.
pub(super) const PARAMS: Codec<String> = Codec {
    holds: "params",
    input: Input::Raw,
    read: |_, node| Some(node.as_text().map_or_else(|| compact(node), String::from)),
    write: |_, out, params| write_params(out, params),
};

/// The codec of an enum that has `ALL`, and names itself. Messages call it `$noun`.
macro_rules! named {
    ($type:ty, $holds:literal, $noun:literal) => {
        $crate::sequence::table::Codec {
            holds: $holds,
            input: $crate::sequence::table::Input::Choice(|| <$type>::ALL.iter().map(ToString::to_string).collect()),
            read: |_, node| $crate::values::named(node, $noun, <$type>::ALL),
            write: |_, out, choice| out.name(choice),
        }
    };
}

/// The codec of an enum whose names are in `$words`, a list of pairs.
macro_rules! worded {
    ($words:expr, $holds:literal, $noun:literal) => {
        $crate::sequence::table::Codec {
            holds: $holds,
            input: $crate::sequence::table::Input::Choice(|| $words.iter().map(|(word, _)| word.to_string()).collect()),
            read: |_, node| node.choice($noun, $words),
            write: |_, out, choice| out.text($crate::sequence::codecs::word_for($words, choice)),
        }
    };
}

pub(super) use {named, worded};

pub(super) fn word_for<T: PartialEq>(words: &[(&'static str, T)], choice: &T) -> &'static str {
    words.iter().find(|(_, known)| known == choice).map_or(UNKNOWN, |(word, _)| word)
}

pub(super) fn is_endless(node: Node<'_>) -> bool {
    node.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case("endless"))
}

/// Seconds if they are short, else whole frames, else as many decimals as tell the tick.
pub(super) fn write_time(writing: Writing, out: &mut Writer, time: Time) {
    let frames = time.to_frames(writing.fps);
    let is_short = time.ticks() % (Time::TICKS_PER_SECOND / 10_000) == 0;
    if !is_short && frames > 0 && Time::from_frames(frames, writing.fps) == time && time != Time::MAX {
        out.name(format_args!("{frames}f"));
    } else {
        out.raw(time.to_string().trim_end_matches('s'));
    }
}

pub(super) fn write_ratio(out: &mut Writer, ratio: Ratio) {
    let decimal = ratio.as_f64().to_string();
    if decimal.len() <= 12 && decimal.parse() == Ok(ratio) { out.raw(decimal) } else { out.name(ratio) }
}

pub(super) fn write_color(out: &mut Writer, color: Color) {
    match (css::hex(color), color.to_srgb()) {
        (Some(hex), _) => out.text(&hex),
        (None, parts) => out.numbers(&parts[..if parts[3] == 1.0 { 3 } else { 4 }]),
    }
}

fn compact(node: Node<'_>) -> String {
    let mut compact = String::new();
    node.push_compact(&mut compact);
    compact
}

/// As JSON if that is what they were read from, else as text.
fn write_params(out: &mut Writer, params: &str) {
    // Few brackets cannot nest deeply enough to pass the reader's limit.
    let is_small = params.len() < 1 << 20 && params.matches(['{', '[']).count() <= 32;
    let report = Rc::new(Report::default());
    let document = is_small.then(|| Document::parse(Source::without_lines("".into(), params.into()), &report));
    let reads_back = document.flatten().is_some_and(|document| {
        let root = Node::root(&document);
        report.errors() == 0 && compact(root) == params && !matches!(root.kind(), Kind::Text | Kind::Null)
    });
    if reads_back { out.raw(params) } else { out.text(params) }
}

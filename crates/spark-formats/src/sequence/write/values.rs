//! Times, ratios, colours and params.

use std::rc::Rc;

use spark_sequencer::{Color, FrameRate, Ratio, Time};

use crate::css;
use crate::json::{Document, Kind, Node, Writer};
use crate::report::Report;
use crate::text::Source;

/// Writes `value` unless it is the default.
pub(super) fn unless<T: PartialEq>(
    out: &mut Writer,
    name: &str,
    value: T,
    default: T,
    write: impl FnOnce(&mut Writer, T),
) {
    if value != default {
        write(out.field(name), value);
    }
}

pub(super) fn optional<T>(out: &mut Writer, name: &str, value: Option<T>, write: impl FnOnce(&mut Writer, T)) {
    if let Some(value) = value {
        write(out.field(name), value);
    }
}

/// The frame rate of the sequence that is being written.
#[derive(Clone, Copy)]
pub(super) struct Clock(pub(super) FrameRate);

impl Clock {
    /// Seconds if they are short, else whole frames, else as many decimals as tell the tick.
    pub(super) fn time(self, out: &mut Writer, time: Time) {
        let frames = time.to_frames(self.0);
        let is_short = time.ticks() % (Time::TICKS_PER_SECOND / 10_000) == 0;
        if !is_short && frames > 0 && Time::from_frames(frames, self.0) == time && time != Time::MAX {
            out.name(format_args!("{frames}f"));
        } else {
            out.raw(time.to_string().trim_end_matches('s'));
        }
    }

    pub(super) fn field(self, out: &mut Writer, name: &str, time: Time) {
        self.time(out.field(name), time);
    }

    pub(super) fn unless_zero(self, out: &mut Writer, name: &str, time: Time) {
        unless(out, name, time, Time::ZERO, |out, time| self.time(out, time));
    }
}

pub(super) fn ratio(out: &mut Writer, ratio: Ratio) {
    let decimal = ratio.as_f64().to_string();
    if decimal.len() <= 12 && decimal.parse() == Ok(ratio) { out.raw(decimal) } else { out.name(ratio) }
}

pub(super) fn color(out: &mut Writer, color: Color) {
    match (css::hex(color), color.to_srgb()) {
        (Some(hex), _) => out.text(&hex),
        (None, parts) => out.numbers(&parts[..if parts[3] == 1.0 { 3 } else { 4 }]),
    }
}

/// As JSON if that is what they were read from, else as text.
pub(super) fn params(out: &mut Writer, params: &str) {
    // Few brackets cannot nest deeply enough to pass the reader's limit.
    let is_small = params.len() < 1 << 20 && params.matches(['{', '[']).count() <= 32;
    let report = Rc::new(Report::default());
    let document = is_small.then(|| Document::parse(Source::without_lines("".into(), params.into()), &report));
    let reads_back = document.flatten().is_some_and(|document| {
        let (root, mut compact) = (Node::root(&document), String::new());
        root.push_compact(&mut compact);
        report.errors() == 0 && compact == params && !matches!(root.kind(), Kind::Text | Kind::Null)
    });
    if reads_back { out.raw(params) } else { out.text(params) }
}

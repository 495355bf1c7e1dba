//! Times that are relative to a marker, such as `"@answer+12f"`.
//!
//! They are resolved while a sequence is read, so a draft has only plain times. The steps cannot form a cycle:
//!
//! ```text
//! includes, shifted ──> the `time` of the file's own markers ──> every other instant
//! ```
//!
//! How the text splits into a name and an offset never depends on which markers there are. So adding or removing a
//! marker can make a time an error, but cannot give it another meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use spark_sequencer::{FrameRate, Marker, Time};

use crate::json::Node;
use crate::text::{choices, quote};
use crate::values::{self, parse_time};

/// The parts of a relative time, as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RelativeTime<'t> {
    /// The marker's name.
    pub marker: &'t str,
    /// Whether the offset is subtracted.
    pub is_earlier: bool,
    /// A time with no sign, or nothing.
    pub offset: &'t str,
}

impl<'t> RelativeTime<'t> {
    /// `None` unless it starts with `@`. What follows the last `+` or `-` is the offset, if it is a time.
    pub fn parse(text: &'t str, fps: FrameRate) -> Option<Self> {
        let body = body_of(text)?;
        let with_offset = Self::split(body).filter(|parts| parse_time(parts.offset, fps).is_some());
        Some(with_offset.unwrap_or(Self { marker: body, is_earlier: false, offset: "" }))
    }

    fn split(body: &'t str) -> Option<Self> {
        let sign = body.rfind(['+', '-'])?;
        let is_earlier = body[sign..].starts_with('-');
        Some(Self { marker: body[..sign].trim(), is_earlier, offset: body[sign + 1..].trim() })
    }

    /// How long after the marker it is.
    pub fn distance(self, fps: FrameRate) -> Time {
        let size = parse_time(self.offset, fps).unwrap_or_default();
        if self.is_earlier { -size } else { size }
    }
}

impl fmt::Display for RelativeTime<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { marker, is_earlier, offset } = *self;
        let may_be_offset =
            |parts: Self| parts.offset.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        match offset {
            "" if Self::split(marker).is_some_and(may_be_offset) => write!(out, "@{marker}+0"),
            "" => write!(out, "@{marker}"),
            _ => write!(out, "@{marker}{}{offset}", if is_earlier { '-' } else { '+' }),
        }
    }
}

/// What follows the `@`.
fn body_of(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('@').map(str::trim)
}

/// Where the markers of one sequence are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MarkerTimes(BTreeMap<String, Time>);

impl MarkerTimes {
    /// Of two with one name, which is an error, the first counts.
    pub fn add(&mut self, name: &str, time: Time) {
        if !name.is_empty() {
            self.0.entry(name.into()).or_insert(time);
        }
    }

    /// Moves a marker, if it is there.
    pub fn shift(&mut self, name: &str, by: Time) {
        if let Some(time) = self.0.get_mut(name) {
            *time += by;
        }
    }

    /// Forgets the markers whose names are not to be kept.
    pub fn retain(&mut self, mut keeps: impl FnMut(&str) -> bool) {
        self.0.retain(|name, _| keeps(name));
    }

    /// Where the marker of that name is.
    pub fn get(&self, name: &str) -> Option<Time> {
        self.0.get(name).copied()
    }

    /// `None` if `text` is no relative time, if its marker is missing, or if its offset could be part of a name.
    pub fn resolve(&self, text: &str, fps: FrameRate) -> Option<Time> {
        let relative = RelativeTime::parse(text, fps).filter(|relative| !self.is_ambiguous(text, *relative))?;
        Some(self.get(relative.marker)? + relative.distance(fps))
    }

    fn is_ambiguous(&self, text: &str, relative: RelativeTime<'_>) -> bool {
        !relative.offset.is_empty() && body_of(text).is_some_and(|whole| self.0.contains_key(whole))
    }
}

impl<'m> FromIterator<&'m Marker> for MarkerTimes {
    fn from_iter<I: IntoIterator<Item = &'m Marker>>(markers: I) -> Self {
        let mut times = Self::default();
        markers.into_iter().for_each(|marker| times.add(&marker.name, marker.time));
        times
    }
}

/// The markers that the times of one sequence can name.
pub(crate) struct Scope<'a> {
    included: MarkerTimes,
    /// The included ones, and those of its own whose times can be read.
    all: MarkerTimes,
    own_names: BTreeSet<String>,
    /// Whether markers may be missing for being unreadable, so that a name that is not found proves nothing.
    is_incomplete: bool,
    /// That of the sequence in which this one is written. It only serves to explain a mistake.
    parent: Option<&'a Scope<'a>>,
}

impl<'a> Scope<'a> {
    /// `own` is the sequence's list of markers. What is wrong in it is reported when they are read.
    pub(super) fn new(
        included: MarkerTimes,
        own: Option<Node<'_>>,
        fps: FrameRate,
        is_incomplete: bool,
        parent: Option<&'a Self>,
    ) -> Self {
        let mut all = included.clone();
        let mut own_names = BTreeSet::new();
        for marker in own.into_iter().flat_map(Node::items) {
            let Some(name) = marker.get("name").and_then(Node::as_text).filter(|name| !name.is_empty()) else {
                continue;
            };
            let written = marker.get("time").and_then(Node::spelling).unwrap_or_default();
            if let Some(time) = included.resolve(&written, fps).or_else(|| parse_time(&written, fps)) {
                all.add(&name, time);
            }
            own_names.insert(name.into_owned());
        }
        Self { included, all, own_names, is_incomplete, parent }
    }

    /// Reads an instant on the sequence's timeline.
    pub(super) fn instant(&self, node: Node<'_>, fps: FrameRate) -> Option<Time> {
        let Some(text) = node.as_text() else { return values::time(node, fps) };
        let Some(relative) = RelativeTime::parse(&text, fps) else { return values::time(node, fps) };
        match self.all.resolve(&text, fps) {
            Some(Time::MIN | Time::MAX) => node.fail(values::OUT_OF_RANGE),
            Some(time) => Some(time),
            None if self.all.is_ambiguous(&text, relative) => fail_as_ambiguous(node, &text, relative),
            None if self.is_incomplete || self.own_names.contains(relative.marker) => node.fail_quietly(),
            None => self.fail_as_unknown(node, relative.marker, body_of(&text)?),
        }
    }

    /// Reads the time of one of the sequence's own markers.
    pub(super) fn time_of_marker(&self, node: Node<'_>, fps: FrameRate) -> Option<Time> {
        let text = node.as_text().unwrap_or_default();
        match RelativeTime::parse(&text, fps).map(|relative| relative.marker) {
            Some(name) if self.own_names.contains(name) && self.included.get(name).is_none() => node.fail_with(
                format_args!(
                    "a marker can only be relative to an included one, and {} is this sequence's",
                    quote(name)
                ),
                "write a plain time, or count from a marker of an include",
            ),
            _ => self.instant(node, fps),
        }
    }

    /// `body` is all that follows the `@`, and `name` the part of it that was read as a marker's name.
    fn fail_as_unknown(&self, node: Node<'_>, name: &str, body: &str) -> Option<Time> {
        // The help would not be shown, and only errors are few enough to search for one.
        let help = if node.is_ignorable() { String::new() } else { self.help_for(name, body) };
        node.fail_with(format_args!("no marker is named {}", quote(name)), help)
    }

    fn help_for(&self, unknown: &str, body: &str) -> String {
        if self.parent.is_some_and(|parent| parent.all.get(unknown).is_some()) {
            return "a child has its own timeline and markers; make the \"start\" of its clip relative instead".into();
        }
        if let Some(parts) = RelativeTime::split(unknown).filter(|parts| self.all.get(parts.marker).is_some()) {
            let marker = quote(parts.marker);
            // `body` starts with the marker, and then comes the sign.
            let offset = quote(body[parts.marker.len()..].trim_start()[1..].trim_start());
            return format!("{marker} is a marker, but {offset} is not a time such as 0.5, 250ms or 12f");
        }
        let names: Vec<_> = self.all.0.keys().collect();
        choices(unknown, &names).unwrap_or_else(|| "neither this sequence nor its includes have a named marker".into())
    }
}

fn fail_as_ambiguous(node: Node<'_>, text: &str, relative: RelativeTime<'_>) -> Option<Time> {
    let whole = body_of(text)?;
    let sign = if relative.is_earlier { '-' } else { '+' };
    let as_name = quote(&format!("@{whole}+0"));
    let as_offset = quote(&format!("@{} {sign} {}", relative.marker, relative.offset));
    node.fail_with(
        format_args!("a marker is named {}, but the end of that reads as an offset", quote(whole)),
        format!("write {as_name} for that marker, or {as_offset} for an offset from {}", quote(relative.marker)),
    )
}

/// Reads a length, or a time that counts from something else than the sequence's start.
pub(super) fn plain_time(node: Node<'_>, fps: FrameRate) -> Option<Time> {
    if node.as_text().is_some_and(|text| body_of(&text).is_some()) {
        let help = "only an instant on the sequence's own timeline can be. A length, an offset, an include's times, \
            and the keys within a span, a sound or a child's rate need a plain time";
        return node.fail_with("this time cannot be relative to a marker", help);
    }
    values::time(node, fps)
}

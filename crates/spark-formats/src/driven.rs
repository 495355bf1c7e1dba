//! Which values a track drives.

use std::fmt;

use spark_sequencer::{Track, TrackKind, VectorKeys};

use crate::text::quote;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Driven<'a> {
    /// A role, its channel, and the axis.
    Transform(&'a str, &'static str, usize),
    Property(&'a str, &'a str),
    Fade,
    TimeScale,
}

impl<'a> Driven<'a> {
    pub(crate) fn renamed(self, rename: impl FnOnce(&'a str) -> &'a str) -> Self {
        match self {
            Self::Transform(role, channel, axis) => Self::Transform(rename(role), channel, axis),
            Self::Property(role, property) => Self::Property(rename(role), property),
            Self::Fade | Self::TimeScale => self,
        }
    }
}

impl fmt::Display for Driven<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Transform(role, channel, _) => write!(f, "the {channel} of {}", quote(role)),
            Self::Property(role, property) => write!(f, "the {} of {}", quote(property), quote(role)),
            Self::Fade => f.write_str("the fade"),
            Self::TimeScale => f.write_str("the time scale"),
        }
    }
}

pub(crate) fn driven_by(track: &Track) -> Vec<Driven<'_>> {
    match &track.kind {
        TrackKind::Transform(moved) => {
            let is_aimed = moved.look_at.is_some() || moved.path.as_ref().is_some_and(|path| path.orient);
            let is_turned = is_aimed || !moved.rotation.is_empty() || !moved.quaternion.is_empty();
            let position = if moved.path.is_some() { [true; 3] } else { keyed_axes(&moved.position) };
            let channels = [("position", position), ("rotation", [is_turned; 3]), ("scale", keyed_axes(&moved.scale))];
            let driven = |(channel, keyed): (_, [bool; 3])| {
                (0..3).filter(move |&axis| keyed[axis]).map(move |axis| Driven::Transform(&moved.target, channel, axis))
            };
            channels.into_iter().flat_map(driven).collect()
        }
        TrackKind::Follow(follow) => (0..3).map(|axis| Driven::Transform(&follow.target, "position", axis)).collect(),
        TrackKind::Property(set) if !set.keys.is_empty() => vec![Driven::Property(&set.target, &set.property)],
        TrackKind::Fade(fade) if !fade.keys.is_empty() => vec![Driven::Fade],
        TrackKind::TimeScale(scale) if !scale.keys.is_empty() => vec![Driven::TimeScale],
        _ => Vec::new(),
    }
}

pub(crate) fn keyed_axes(vector: &VectorKeys) -> [bool; 3] {
    match vector {
        VectorKeys::Axes(axes) => axes.each_ref().map(|axis| !axis.is_empty()),
        whole => [!whole.is_empty(); 3],
    }
}

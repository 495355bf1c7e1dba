//! How much of the limits a load has used, and what reading a file again would add.
//!
//! Includes multiply: ten of a file that has ten of another are a hundred copies. So a load notes what each file cost,
//! with all that it includes, and once repeats have cost more than a little, it only *counts* further ones and leaves
//! their content out. If the count passes a limit, the load is refused with nothing expanded. If it does not, the load
//! starts again and expands them all.

use std::collections::HashMap;
use std::ops::{Add, Sub};
use std::path::PathBuf;

use spark_sequencer::__internal::{count_instants, count_keys};
use spark_sequencer::{Draft, TrackKind};

use crate::format::Format;
use crate::gltf::SelectionKey;
use crate::limits;
use crate::mentions::Mentions;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub(crate) reads: usize,
    pub(crate) bytes_read: u64,
    pub(crate) bytes_parsed: usize,
    pub(crate) keys: usize,
}

impl Usage {
    /// Too little to be worth a second pass.
    fn is_small(self) -> bool {
        const SHARE: usize = 128;
        self.keys <= limits::KEYS / SHARE
            && self.bytes_parsed <= limits::PARSED_BYTES / SHARE
            && self.bytes_read <= limits::TOTAL_BYTES / SHARE as u64
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            reads: self.reads.saturating_add(other.reads),
            bytes_read: self.bytes_read.saturating_add(other.bytes_read),
            bytes_parsed: self.bytes_parsed.saturating_add(other.bytes_parsed),
            keys: self.keys.saturating_add(other.keys),
        }
    }
}

impl Sub for Usage {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            reads: self.reads.saturating_sub(other.reads),
            bytes_read: self.bytes_read.saturating_sub(other.bytes_read),
            bytes_parsed: self.bytes_parsed.saturating_sub(other.bytes_parsed),
            keys: self.keys.saturating_sub(other.keys),
        }
    }
}

/// What a draft that arrives whole counts for against the limit on keys.
pub(crate) fn keys_in(draft: &Draft) -> usize {
    // The keys of these are timed from a span, a clip or a sound, so they are not among the instants.
    let local = draft
        .tracks
        .iter()
        .filter(|track| matches!(track.kind, TrackKind::Span(_) | TrackKind::Sequence(_) | TrackKind::Audio(_)));
    let listed_roles = draft.tracks.iter().map(|track| match &track.kind {
        TrackKind::Camera(camera) => camera.frame.as_ref().map_or(0, |frame| frame.roles.len()),
        TrackKind::Follow(follow) => follow.of.len(),
        _ => 0,
    });
    let choices = draft.markers.iter().flat_map(|marker| &marker.choices);
    let story = choices.map(|choice| 1 + choice.set.len() + choice.translations.len()).chain([draft.variables.len()]);
    count_instants(draft) + local.map(count_keys).chain(listed_roles).chain(story).sum::<usize>()
}

/// A file, with all else that decides what is read from it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    pub(crate) path: PathBuf,
    pub(crate) selection: SelectionKey,
    pub(crate) encoding: Option<&'static str>,
}

/// What is known of a file that has been read.
#[derive(Clone)]
pub(crate) struct Summary {
    pub(crate) cost: Usage,
    /// `None` if it could not be read.
    pub(crate) content: Option<(Mentions, Format)>,
}

/// What a load does with a file that it has read before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Repeating {
    /// Reads it again, until repeats have cost more than a little.
    #[default]
    WhileSmall,
    /// Only counts it, so the load's draft is not whole.
    Counting,
    /// Reads it again, as an earlier pass has found that all fit.
    Expanding,
}

#[derive(Default)]
pub(crate) struct Repeats {
    pub(crate) mode: Repeating,
    known: HashMap<Reading, Summary>,
    repeated: Usage,
}

impl Repeats {
    pub(crate) fn note(&mut self, reading: Reading, summary: Summary) {
        self.known.insert(reading, summary);
    }

    /// What to count instead of reading a file; `None` if it must be read.
    pub(crate) fn instead_of(&mut self, reading: &Reading) -> Option<Summary> {
        let summary = self.known.get(reading)?;
        self.repeated = self.repeated + summary.cost;
        if self.mode == Repeating::WhileSmall && !self.repeated.is_small() {
            self.mode = Repeating::Counting;
        }
        (self.mode == Repeating::Counting).then(|| summary.clone())
    }
}

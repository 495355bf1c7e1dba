//! Which of a sequence's tracks play for one player.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::slice;

use super::program::Program;
use crate::error::{Error, ErrorKind};
use crate::index::{Id, LanguageId, TrackId};

/// Picks tracks: a `&str` picks every track of that name, children's too, and a `usize` one of the sequence's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackRef(pub(crate) TrackKey);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TrackKey {
    Name(String),
    Index(usize),
}

impl From<&str> for TrackRef {
    fn from(name: &str) -> Self {
        Self(TrackKey::Name(name.into()))
    }
}

impl From<usize> for TrackRef {
    fn from(index: usize) -> Self {
        Self(TrackKey::Index(index))
    }
}

impl TrackKey {
    /// The tracks that it picks, in order. There is at least one.
    pub(crate) fn find<'p>(&self, program: &'p Program) -> Result<&'p [TrackId], Error> {
        match self {
            Self::Name(name) => match program.tracks_named(name) {
                [] => Err(Error::unknown("track", name)),
                tracks => Ok(tracks),
            },
            Self::Index(index) => match program.root().tracks.get(*index) {
                Some(track) => Ok(slice::from_ref(track)),
                None => Err(Error::new(ErrorKind::UnknownName, format_args!("there is no track {index}"))),
            },
        }
    }
}

/// A set of a program's tracks. Clones share their storage until one is changed, so whoever keeps a clone can tell
/// at once that nothing has changed.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TrackSet(Arc<[bool]>);

impl TrackSet {
    fn empty(program: &Program) -> Self {
        Self(core::iter::repeat_n(false, program.tracks.len()).collect())
    }

    pub(crate) fn from_flags(flags: &[bool]) -> Self {
        Self(flags.into())
    }

    pub(crate) fn flags(&self) -> &[bool] {
        &self.0
    }

    /// False for a track that the set's program does not have.
    #[inline]
    pub(crate) fn contains(&self, track: TrackId) -> bool {
        self.0.get(track.index()) == Some(&true)
    }

    pub(crate) fn set(&mut self, track: TrackId, contained: bool) {
        Arc::make_mut(&mut self.0)[track.index()] = contained;
    }

    /// Whether it is an unchanged clone of `other`.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A track that the game turned on or off. Where a name and an index pick the same track, the later call wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Override {
    serial: u64,
    enabled: bool,
}

/// Which tracks one player wants. It holds names, so it outlives an edit of the sequence.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) language: Option<String>,
    pub(crate) fallback: Option<String>,
    by_name: BTreeMap<String, Override>,
    by_index: BTreeMap<usize, Override>,
    next_serial: u64,
}

impl Selection {
    pub(crate) fn set_override(&mut self, key: TrackKey, enabled: bool) {
        let added = Override { serial: self.next_serial, enabled };
        self.next_serial += 1;
        match key {
            TrackKey::Name(name) => self.by_name.insert(name, added),
            TrackKey::Index(index) => self.by_index.insert(index, added),
        };
    }

    /// Oldest first.
    pub(crate) fn overrides(&self) -> impl Iterator<Item = (TrackKey, bool)> {
        let named = self.by_name.iter().map(|(name, own)| (*own, TrackKey::Name(name.clone())));
        let numbered = self.by_index.iter().map(|(index, own)| (*own, TrackKey::Index(*index)));
        let mut all: Vec<_> = named.chain(numbered).collect();
        all.sort_by_key(|(own, _)| own.serial);
        all.into_iter().map(|(own, key)| (key, own.enabled))
    }

    /// Which of the program's languages plays.
    pub(crate) fn language(&self, program: &Program) -> Option<LanguageId> {
        let best_for = |wanted: &Option<String>| best_language(program, wanted.as_deref()?);
        best_for(&self.language).or_else(|| best_for(&self.fallback)).or_else(|| program.languages.ids().next())
    }

    /// The tracks that play.
    pub(crate) fn enabled(&self, program: &Program) -> TrackSet {
        let mut enabled = TrackSet::empty(program);
        self.refresh(program, program.tracks.ids(), &mut enabled, |_, _| {});
        enabled
    }

    /// Turns the tracks of `key` on or off, and brings `enabled` up to date at a cost that depends on them alone.
    /// Calls `switched` with each track that starts or stops playing.
    pub(crate) fn switch(
        &mut self,
        program: &Program,
        key: TrackKey,
        on: bool,
        enabled: &mut TrackSet,
        switched: impl FnMut(TrackId, bool),
    ) -> Result<(), Error> {
        let picked = key.find(program)?;
        self.set_override(key, on);
        self.refresh(program, picked.iter().flat_map(|&track| program.track_subtree(track)), enabled, switched);
        Ok(())
    }

    /// Works out again whether each of `tracks` plays. A holder must come before the tracks that it holds.
    fn refresh(
        &self,
        program: &Program,
        tracks: impl Iterator<Item = TrackId>,
        enabled: &mut TrackSet,
        mut switched: impl FnMut(TrackId, bool),
    ) {
        let language = self.language(program);
        for track in tracks {
            let plays = self.wants(program, track)
                && is_in_language(program, track, language)
                && program.holder_of(track).is_none_or(|holder| enabled.contains(holder));
            if plays != enabled.contains(track) {
                enabled.set(track, plays);
                switched(track, plays);
            }
        }
    }

    fn wants(&self, program: &Program, track: TrackId) -> bool {
        let own = &program.tracks[track];
        if self.by_name.is_empty() && self.by_index.is_empty() {
            return own.enabled;
        }
        let by_name = own.name.as_deref().and_then(|name| self.by_name.get(name));
        let by_index = program.root().tracks.binary_search(&track).ok().and_then(|index| self.by_index.get(&index));
        by_name.max(by_index).map_or(own.enabled, |latest| latest.enabled)
    }

    /// Only `tracks`, the tracks that hold them, and what would play beneath them.
    pub(crate) fn alone(&self, program: &Program, tracks: &[TrackId]) -> TrackSet {
        let language = self.language(program);
        let mut enabled = TrackSet::empty(program);
        for &track in tracks {
            enabled.set(track, true);
        }
        for (track, own) in program.tracks.with_ids() {
            let is_held = program.holder_of(track).is_some_and(|holder| enabled.contains(holder));
            if is_held && own.enabled && is_in_language(program, track, language) {
                enabled.set(track, true);
            }
        }
        for &track in tracks {
            for holder in core::iter::successors(program.holder_of(track), |&track| program.holder_of(track)) {
                enabled.set(holder, true);
            }
        }
        enabled
    }
}

fn is_in_language(program: &Program, track: TrackId, language: Option<LanguageId>) -> bool {
    program.tracks[track].language.is_none_or(|own| Some(own) == language)
}

/// How well a language serves someone who wants another. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    shared_subtags: usize,
    has_no_other_subtags: bool,
}

/// The first of those that serve best, unless none shares even the first subtag.
fn best_language(program: &Program, wanted: &str) -> Option<LanguageId> {
    let rated = program.languages.with_ids().map(|(id, known)| (likeness(known, wanted), Reverse(id)));
    let (best, Reverse(id)) = rated.max()?;
    (best.shared_subtags > 0).then_some(id)
}

fn likeness(known: &str, wanted: &str) -> Likeness {
    let known = known.split(['-', '_']);
    let pairs = known.clone().zip(wanted.split(['-', '_']));
    let shared_subtags = pairs.take_while(|(known, wanted)| known.eq_ignore_ascii_case(wanted)).count();
    Likeness { shared_subtags, has_no_other_subtags: shared_subtags == known.count() }
}

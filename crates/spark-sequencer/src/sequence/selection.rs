//! What one player has asked for: languages, tracks and variables, and so which tracks play.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use core::slice;

use super::language::best_language;
use super::program::Program;
use super::track_set::TrackSet;
use super::variables::Values;
use crate::draft::{Choice, VariableValue};
use crate::error::{Error, ErrorKind};
use crate::index::{LanguageId, TrackId, VariableId};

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
    pub(crate) voice_language: Option<String>,
    /// Those that have been set. One that an edit has removed, or given another type, is ignored.
    pub(crate) variables: BTreeMap<Arc<str>, VariableValue>,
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
        best_among(program, program.languages.ids(), &self.language).or_else(|| self.fallback_language(program))
    }

    /// The language that the player reads. It is that of the tracks, unless the wanted one is only in choices.
    pub(crate) fn language_name<'p>(&self, program: &'p Program) -> Option<&'p str> {
        let offered = |wanted: &Option<String>| {
            let known = program.offered_languages.iter().map(|language| &**language).enumerate();
            best_language(known, wanted.as_deref()?).map(|index| &*program.offered_languages[index])
        };
        let of_tracks = || self.language(program).map(|language| &*program.languages[language]);
        offered(&self.language).or_else(of_tracks).or_else(|| offered(&self.fallback))
    }

    /// Which language's audio tracks play.
    pub(crate) fn voice_language(&self, program: &Program) -> Option<LanguageId> {
        let best_dub = |wanted| best_among(program, program.audio_languages.iter().copied(), wanted);
        let wanted = if self.voice_language.is_some() { &self.voice_language } else { &self.language };
        best_dub(wanted).or_else(|| best_dub(&self.fallback)).or_else(|| self.fallback_language(program))
    }

    fn fallback_language(&self, program: &Program) -> Option<LanguageId> {
        best_among(program, program.languages.ids(), &self.fallback).or_else(|| program.languages.ids().next())
    }

    fn languages(&self, program: &Program) -> Languages {
        Languages { audio: self.voice_language(program), other: self.language(program) }
    }

    /// A choice's text, before variables are put in.
    pub(crate) fn text_of<'a>(&self, program: &Program, choice: &'a Choice) -> &'a str {
        let translated = |wanted: Option<&str>| {
            let known = choice.translations.iter().map(|(language, _)| language.as_str()).enumerate();
            choice.translations.get(best_language(known, wanted?)?)
        };
        let first_language = program.languages.first().map(|language| &**language);
        let best =
            [self.language.as_deref(), self.fallback.as_deref(), first_language].into_iter().find_map(translated);
        let stand_in = choice.translations.first().filter(|_| choice.text.is_empty());
        best.or(stand_in).map_or(&choice.text, |(_, text)| text)
    }

    pub(crate) fn value<'a>(&'a self, program: &'a Program, variable: VariableId) -> &'a VariableValue {
        let default = &program.variables.defaults[variable];
        let own = self.variables.get(&program.variables.names[variable]);
        own.filter(|own| own.kind() == default.kind()).unwrap_or(default)
    }

    /// Says whether that changes it.
    pub(crate) fn set_value(&mut self, program: &Program, variable: VariableId, value: &VariableValue) -> bool {
        let changes = self.value(program, variable) != value;
        self.variables.insert(program.variables.names[variable].clone(), value.clone());
        changes
    }

    pub(crate) fn values(&self, program: &Program) -> Arc<Values> {
        if self.variables.is_empty() {
            return program.variables.defaults.clone();
        }
        Arc::new(program.variables.names.ids().map(|variable| self.value(program, variable).clone()).collect())
    }

    /// The tracks that play.
    pub(crate) fn enabled(&self, program: &Program) -> TrackSet {
        let mut enabled = self.without_tracks(program);
        self.refresh(program, program.tracks.ids(), &mut enabled, |_, _| {});
        enabled
    }

    fn without_tracks(&self, program: &Program) -> TrackSet {
        let values = self.values(program);
        TrackSet::new(program.tracks.len(), program.conditions.iter().map(|condition| condition.holds(&values)))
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
        let languages = self.languages(program);
        for track in tracks {
            let plays = self.wants(program, track)
                && enabled.allows(program.tracks[track].when)
                && languages.include(program, track)
                && program.holder_of(track).is_none_or(|holder| enabled.opens(holder));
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
        let languages = self.languages(program);
        let mut enabled = self.without_tracks(program);
        for &track in tracks {
            enabled.set(track, true);
        }
        for (track, own) in program.tracks.with_ids() {
            let is_held = program.holder_of(track).is_some_and(|holder| enabled.opens(holder));
            if is_held && own.enabled && enabled.allows(own.when) && languages.include(program, track) {
                enabled.set(track, true);
            }
        }
        for &track in tracks {
            for holder in core::iter::successors(program.holder_of(track), |holder| program.holder_of(holder.track)) {
                enabled.set(holder.track, true);
            }
        }
        enabled
    }
}

/// The languages that play.
#[derive(Clone, Copy)]
struct Languages {
    audio: Option<LanguageId>,
    other: Option<LanguageId>,
}

impl Languages {
    fn include(self, program: &Program, track: TrackId) -> bool {
        let own = &program.tracks[track];
        own.language.is_none() || own.language == if own.is_audio { self.audio } else { self.other }
    }
}

fn best_among(
    program: &Program,
    known: impl Iterator<Item = LanguageId>,
    wanted: &Option<String>,
) -> Option<LanguageId> {
    best_language(known.map(|id| (id, &*program.languages[id])), wanted.as_deref()?)
}

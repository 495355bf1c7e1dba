use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Program;
use crate::error::{Error, ErrorKind};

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
    fn tracks<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = usize> {
        (0..program.tracks.len()).filter(move |&track| match self {
            Self::Name(name) => program.tracks[track].name.as_deref() == Some(name),
            Self::Index(index) => program.instances[0].tracks.get(*index) == Some(&(track as u32)),
        })
    }

    /// The tracks that it picks.
    pub(crate) fn find(&self, program: &Program) -> Result<Vec<usize>, Error> {
        let tracks: Vec<_> = self.tracks(program).collect();
        match self {
            _ if !tracks.is_empty() => Ok(tracks),
            Self::Name(name) => Err(Error::unknown("track", name)),
            Self::Index(index) => Err(Error::new(ErrorKind::UnknownName, format_args!("there is no track {index}"))),
        }
    }
}

/// Which tracks one player wants. It holds names, so it outlives an edit of the sequence.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub(crate) language: Option<String>,
    pub(crate) fallback: Option<String>,
    /// Oldest first.
    pub(crate) overrides: Vec<(TrackKey, bool)>,
}

impl Selection {
    pub(crate) fn set(&mut self, key: TrackKey, enabled: bool) {
        self.overrides.retain(|(other, _)| *other != key);
        self.overrides.push((key, enabled));
    }

    /// Which of the program's languages plays.
    pub(crate) fn language(&self, program: &Program) -> Option<usize> {
        let find = |wanted: &Option<String>| {
            let wanted = wanted.as_deref()?;
            let ranked =
                program.languages.iter().enumerate().map(|(index, tag)| (likeness(tag, wanted), Reverse(index)));
            ranked.max().filter(|((shared, _), _)| *shared > 0).map(|(_, Reverse(index))| index)
        };
        find(&self.language).or_else(|| find(&self.fallback)).or((!program.languages.is_empty()).then_some(0))
    }

    /// For each track, whether it plays.
    pub(crate) fn enabled(&self, program: &Program) -> Arc<[bool]> {
        let mut enabled: Vec<_> = program.tracks.iter().map(|track| track.enabled).collect();
        for (key, on) in &self.overrides {
            key.tracks(program).for_each(|track| enabled[track] = *on);
        }
        let language = self.language(program);
        for (index, track) in program.tracks.iter().enumerate() {
            let holder = program.instances[track.instance as usize].link;
            enabled[index] &= track.language.is_none_or(|own| Some(own as usize) == language)
                && holder.is_none_or(|(_, holder, _)| enabled[holder as usize]);
        }
        enabled.into()
    }

    /// Only `tracks`, the tracks that hold them, and what would play beneath them.
    pub(crate) fn alone(&self, program: &Program, tracks: &[usize]) -> Arc<[bool]> {
        let holder = |track: usize| {
            program.instances[program.tracks[track].instance as usize].link.map(|(_, holder, _)| holder as usize)
        };
        let (language, mut enabled) = (self.language(program), alloc::vec![false; program.tracks.len()]);
        tracks.iter().for_each(|&track| enabled[track] = true);
        for (index, track) in program.tracks.iter().enumerate() {
            let plays = track.enabled && track.language.is_none_or(|own| Some(own as usize) == language);
            enabled[index] |= plays && holder(index).is_some_and(|holder| enabled[holder]);
        }
        for &track in tracks {
            core::iter::successors(holder(track), |&track| holder(track)).for_each(|track| enabled[track] = true);
        }
        enabled.into()
    }
}

/// How well a language serves someone who wants another: by the leading subtags that they share, then by having no others.
fn likeness(known: &str, wanted: &str) -> (usize, bool) {
    let (known, wanted) = (known.split(['-', '_']), wanted.split(['-', '_']));
    let shared = known.clone().zip(wanted).take_while(|(known, wanted)| known.eq_ignore_ascii_case(wanted)).count();
    (shared, shared == known.count())
}

//! A sequence with its children at every depth, for the checks that need them all.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use spark_sequencer::{Draft, Marker, Role, Track, TrackKind, VariableValue};

use crate::places::{Entry, Part, Place, Places};

/// A draft, and where it was written.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(crate) draft: &'a Draft,
    /// `None` inside a file that records no places for its children.
    pub(crate) places: Option<&'a Places>,
    /// What stands for its parts then.
    enclosing: &'a Place,
}

impl<'a> Member<'a> {
    pub(crate) fn of(Part { draft, places }: &'a Part) -> Self {
        Self { draft, places: Some(places), enclosing: &places.root }
    }

    /// `draft` is the child that the clip at `clip` of the track at `track` plays.
    pub(crate) fn child(self, track: usize, clip: usize, draft: &'a Draft) -> Self {
        let entry = self.places.and_then(|places| places.tracks.get(track));
        let places = entry.and_then(|entry| entry.children.get(clip)).map(|places| &**places);
        Self { draft, places, enclosing: entry.map_or(self.enclosing, |entry| &entry.place) }
    }

    pub(crate) fn tracks(self) -> impl Iterator<Item = (&'a Track, &'a Place)> {
        self.draft.tracks.iter().zip(self.places_of(|places| &places.tracks))
    }

    pub(crate) fn markers(self) -> impl Iterator<Item = (&'a Marker, &'a Place)> {
        self.draft.markers.iter().zip(self.places_of(|places| &places.markers))
    }

    pub(crate) fn roles(self) -> impl Iterator<Item = (&'a Role, &'a Place)> {
        self.draft.roles.iter().zip(self.places_of(|places| &places.roles))
    }

    /// Each role, with the place of the one whose `spawn` it has.
    pub(crate) fn spawn_places(self) -> impl Iterator<Item = (&'a Role, &'a Place)> {
        let recorded = self.places.into_iter().flat_map(|places| &places.roles).map(Entry::place_of_spawn);
        self.draft.roles.iter().zip(recorded.chain(std::iter::repeat(self.enclosing)))
    }

    /// It never runs out.
    fn places_of(self, list: fn(&Places) -> &[Entry]) -> impl Iterator<Item = &'a Place> {
        let recorded = self.places.into_iter().flat_map(list).map(|entry| &entry.place);
        recorded.chain(std::iter::repeat(self.enclosing))
    }
}

pub(crate) struct Family<'a> {
    /// From the outermost, which is the first. A child that several clips play is here once.
    pub(crate) members: Vec<Member<'a>>,
}

impl<'a> Family<'a> {
    pub(crate) fn new(draft: &'a Draft, places: &'a Places) -> Self {
        let mut members = vec![Member { draft, places: Some(places), enclosing: &places.root }];
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(&parent) = members.get(next) {
            next += 1;
            for (track_index, track) in parent.draft.tracks.iter().enumerate() {
                let TrackKind::Sequence(children) = &track.kind else { continue };
                for (index, clip) in children.clips.iter().enumerate() {
                    if seen.insert(Arc::as_ptr(&clip.sequence)) {
                        members.push(parent.child(track_index, index, &clip.sequence));
                    }
                }
            }
        }
        Self { members }
    }

    pub(crate) fn root(&self) -> Member<'a> {
        self.members[0]
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = (&'a Track, &'a Place)> {
        self.members.iter().flat_map(|member| member.tracks())
    }

    /// The one table that they share, in which the outermost default wins.
    pub(crate) fn variables(&self) -> BTreeMap<String, VariableValue> {
        self.members.iter().rev().flat_map(|member| member.draft.variables.clone()).collect()
    }

    /// Whether anything is missing for being unreadable, so that a variable which is not found proves nothing.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.members.iter().filter_map(|member| member.places).any(|places| places.may_lack_variables)
    }
}

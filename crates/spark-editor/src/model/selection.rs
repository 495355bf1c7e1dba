//! What is selected.

use std::collections::{BTreeMap, BTreeSet};

use spark_sequencer::Time;

use super::lane::{Item, Lane};
use super::outline::{Outline, Track, TrackId};
use crate::json::Id;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The track last clicked, which gets new and pasted items.
    pub track: Option<TrackId>,
    /// Its lane, if one was clicked.
    pub lane: Option<usize>,
    /// The actor that was picked in the viewport, which need not have a track.
    pub role: Option<String>,
    items: BTreeMap<TrackId, BTreeSet<Id>>,
}

impl Selection {
    pub fn of_track(track: TrackId, lane: Option<usize>) -> Self {
        Self { track: Some(track), lane, ..Self::default() }
    }

    pub fn has_items(&self) -> bool {
        !self.items.is_empty()
    }

    pub fn count(&self) -> usize {
        self.items.values().map(BTreeSet::len).sum()
    }

    pub fn in_track(&self, track: TrackId) -> Option<&BTreeSet<Id>> {
        self.items.get(&track)
    }

    pub fn contains(&self, track: TrackId, item: Id) -> bool {
        self.in_track(track).is_some_and(|items| items.contains(&item))
    }

    pub fn add(&mut self, track: TrackId, item: Id) {
        self.items.entry(track).or_default().insert(item);
    }

    pub fn remove(&mut self, track: TrackId, item: Id) {
        if self.items.get_mut(&track).is_some_and(|items| items.remove(&item) && items.is_empty()) {
            self.items.remove(&track);
        }
    }

    pub fn clear_items(&mut self) {
        self.items.clear();
    }

    /// Each lane that has selected items, with those items by start. The keys of a selected span or clip are left
    /// out, since they go wherever it goes.
    pub fn lanes<'a>(&'a self, outline: &'a Outline) -> impl Iterator<Item = (&'a Track, &'a Lane, Vec<Item>)> {
        self.items.iter().filter_map(|(track, ids)| Some((outline.track(*track)?, ids))).flat_map(|(track, ids)| {
            let chosen = |lane: &Lane| lane.items.iter().filter(|item| ids.contains(&item.id)).copied().collect();
            let lanes = track.lanes.iter().filter(|lane| lane.owner.is_none_or(|owner| !ids.contains(&owner)));
            let lanes = lanes.map(move |lane| (&**track, lane, chosen(lane)));
            lanes.filter(|(_, _, items): &(_, _, Vec<Item>)| !items.is_empty())
        })
    }

    /// The earliest item of the selected track, or else of the first track that has one.
    pub fn first<'a>(&self, outline: &'a Outline) -> Option<(&'a Track, &'a Lane, Item)> {
        let (track, ids) =
            self.track.and_then(|track| self.items.get_key_value(&track)).or(self.items.first_key_value())?;
        let track = outline.track(*track)?;
        let firsts =
            track.lanes.iter().filter_map(|lane| Some((lane, *lane.items.iter().find(|item| ids.contains(&item.id))?)));
        firsts.min_by_key(|(_, item)| item.start).map(|(lane, item)| (&**track, lane, item))
    }

    /// From the first start to the last end.
    pub fn span(&self, outline: &Outline) -> Option<(Time, Time)> {
        let spans = self.lanes(outline).flat_map(|(_, _, items)| items).map(|item| (item.start, item.end));
        spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    }

    /// Forgets what is no longer there.
    pub fn prune(&mut self, outline: &Outline) {
        self.items.retain(|track, ids| {
            let items = outline.track(*track).into_iter().flat_map(|track| &track.lanes).flat_map(|lane| &lane.items);
            *ids = items.map(|item| item.id).filter(|id| ids.contains(id)).collect();
            !ids.is_empty()
        });
        let track = self.track.and_then(|track| outline.track(track));
        self.lane = self.lane.filter(|lane| track.is_some_and(|track| *lane < track.lanes.len()));
        self.track = track.map(|track| track.id);
    }
}

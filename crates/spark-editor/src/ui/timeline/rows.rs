//! Which groups, tracks and lanes have rows, and where those are.

use std::collections::HashMap;
use std::ops::Range;

use egui::{Rangef, Rect};

use super::groups::{Group, Member, arrange};
use crate::model::{Lane, Outline, Selection, Track, TrackId};

pub(super) const HEIGHT: f32 = 21.0;

/// A file that opens with more tracks than this has them folded, and so is another file's group of more.
const FEW_TRACKS: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// How many groups it is in.
    pub(super) depth: u8,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Track(TrackRow),
    Group {
        group: Group,
        /// The places in the outline of all its tracks.
        tracks: Vec<usize>,
        is_unfolded: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TrackRow {
    /// Its place in the outline.
    pub(super) track: usize,
    /// `None` for the track's own row, which shows its main lanes in one.
    pub(super) lane: Option<usize>,
}

impl Row {
    pub(super) fn of_track(&self) -> Option<TrackRow> {
        if let Content::Track(row) = self.content { Some(row) } else { None }
    }
}

impl TrackRow {
    pub(super) fn lanes(self, track: &Track) -> &[Lane] {
        self.lane.map_or(track.main_lanes(), |lane| &track.lanes[lane..=lane])
    }

    pub(super) fn is_chosen(self, track: &Track, selection: &Selection) -> bool {
        selection.track == Some(track.id) && (self.lane.is_none() || self.lane == selection.lane)
    }
}

#[derive(Debug)]
pub(super) struct Rows {
    pub(super) all: Vec<Row>,
    pub(super) pixels: Rangef,
    pub(super) scroll: f32,
    /// If it is not empty, only the tracks that have it have rows.
    search: String,
    unfolded: HashMap<TrackId, bool>,
    unfolded_groups: HashMap<Group, bool>,
    /// That of the outline which the rows stand for.
    generation: Option<u64>,
    unfolds_new: Option<bool>,
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            pixels: Rangef::new(0.0, 0.0),
            scroll: 0.0,
            search: String::new(),
            unfolded: HashMap::new(),
            unfolded_groups: HashMap::new(),
            generation: None,
            unfolds_new: None,
        }
    }
}

impl Rows {
    /// Must be called after an edit, before the rows are used again.
    pub(super) fn update(&mut self, outline: &Outline) {
        if self.generation.replace(outline.generation) != Some(outline.generation) {
            self.unfolds_new.get_or_insert(outline.tracks.len() <= FEW_TRACKS);
            self.all.clear();
            self.add(arrange(outline, &self.search), 0, outline);
        }
        self.scroll = self.scroll.min(self.height() - self.pixels.span()).max(0.0);
    }

    fn add(&mut self, members: Vec<Member>, depth: u8, outline: &Outline) {
        for member in members {
            let tracks = member.tracks();
            match member {
                Member::Track(index) => {
                    let track = &outline.tracks[index];
                    // One main lane needs no second row.
                    let first = usize::from(track.main_lanes().len() == 1);
                    let end = if self.is_unfolded(track) { track.lanes.len() } else { 0 };
                    let lanes = [None].into_iter().chain((first..end).map(Some));
                    self.all.extend(
                        lanes.map(|lane| Row { depth, content: Content::Track(TrackRow { track: index, lane }) }),
                    );
                }
                Member::Group(group, members) => {
                    let usual = match group {
                        Group::Folder(_) => true,
                        Group::File(_) => tracks.len() <= FEW_TRACKS,
                        Group::Skeleton { .. } => false,
                    };
                    let is_unfolded =
                        !self.search.is_empty() || self.unfolded_groups.get(&group).copied().unwrap_or(usual);
                    self.all.push(Row { depth, content: Content::Group { group, tracks, is_unfolded } });
                    if is_unfolded {
                        self.add(members, depth + 1, outline);
                    }
                }
            }
        }
    }

    pub(super) fn search(&self) -> &str {
        &self.search
    }

    pub(super) fn set_search(&mut self, search: String) {
        self.search = search;
        self.generation = None;
    }

    pub(super) fn is_unfolded(&self, track: &Track) -> bool {
        let usual = self.unfolds_new == Some(true) && track.is_editable();
        track.lanes.len() > 1 && self.unfolded.get(&track.id).copied().unwrap_or(usual)
    }

    pub(super) fn unfold(&mut self, track: TrackId, unfolded: bool) {
        self.unfolded.insert(track, unfolded);
        self.generation = None;
    }

    pub(super) fn unfold_group(&mut self, group: Group, unfolded: bool) {
        self.unfolded_groups.insert(group, unfolded);
        self.generation = None;
    }

    pub(super) fn height(&self) -> f32 {
        (self.all.len() as f32 + 0.25) * HEIGHT
    }

    pub(super) fn rect(&self, index: usize, x: Rangef) -> Rect {
        let top = self.pixels.min + index as f32 * HEIGHT - self.scroll.round();
        Rect::from_x_y_ranges(x, top..=top + HEIGHT)
    }

    /// The rows that these pixels touch.
    pub(super) fn within(&self, y: Rangef) -> Range<usize> {
        let [first, last] = [y.min, y.max].map(|y| (y - self.pixels.min + self.scroll.round()) / HEIGHT);
        (first as usize).min(self.all.len())..((last + 1.0) as usize).min(self.all.len())
    }

    pub(super) fn index_at(&self, y: f32) -> Option<usize> {
        self.within(Rangef::point(y)).next()
    }

    /// `None` on a group's row too.
    pub(super) fn at(&self, y: f32) -> Option<TrackRow> {
        self.all[self.index_at(y)?].of_track()
    }

    /// Opens the groups that a track is in, and scrolls as little as shows one of its lanes, or as many as fit.
    pub(super) fn reveal(&mut self, outline: &Outline, track: TrackId, lane: Option<usize>) {
        let is_wanted = |row: &Row| {
            row.of_track().is_some_and(|row| {
                outline.tracks[row.track].id == track && (row.lane.is_none() || lane.is_none() || row.lane == lane)
            })
        };
        self.update(outline);
        if let Some(hidden) = outline.track(track).filter(|_| !self.all.iter().any(is_wanted)) {
            Group::around(hidden, outline).for_each(|group| self.unfold_group(group, true));
            self.set_search(String::new());
            self.update(outline);
        }
        if let Some((first, last)) = self.all.iter().position(is_wanted).zip(self.all.iter().rposition(is_wanted)) {
            let top = if lane.is_some() { last } else { first } as f32 * HEIGHT;
            self.scroll = self.scroll.max((last + 1) as f32 * HEIGHT - self.pixels.span()).min(top);
        }
    }
}

//! Which tracks and lanes have rows, and where those are.

use std::collections::HashMap;
use std::ops::Range;

use egui::{Rangef, Rect};

use crate::model::{Lane, Outline, Selection, Track, TrackId};

pub(super) const HEIGHT: f32 = 22.0;

/// A file that opens with more tracks than this has them folded.
const FEW_TRACKS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// Its place in the outline.
    pub(super) track: usize,
    /// `None` for the track's own row, which shows its main lanes in one.
    pub(super) lane: Option<usize>,
}

impl Row {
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
    unfolded: HashMap<TrackId, bool>,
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
            unfolded: HashMap::new(),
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
            for (index, track) in outline.tracks.iter().enumerate() {
                // One main lane needs no second row.
                let first = usize::from(track.main_lanes().len() == 1);
                let end = if self.is_unfolded(track) { track.lanes.len() } else { 0 };
                self.all
                    .extend([None].into_iter().chain((first..end).map(Some)).map(|lane| Row { track: index, lane }));
            }
        }
        self.scroll = self.scroll.min(self.height() - self.pixels.span()).max(0.0);
    }

    pub(super) fn is_unfolded(&self, track: &Track) -> bool {
        let usual = self.unfolds_new == Some(true) && track.is_editable();
        track.lanes.len() > 1 && self.unfolded.get(&track.id).copied().unwrap_or(usual)
    }

    pub(super) fn unfold(&mut self, track: TrackId, unfolded: bool) {
        self.unfolded.insert(track, unfolded);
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

    pub(super) fn at(&self, y: f32) -> Option<Row> {
        self.within(Rangef::point(y)).next().map(|index| self.all[index])
    }

    /// Scrolls as little as shows one lane of a track, or as many as fit.
    pub(super) fn reveal(&mut self, outline: &Outline, track: TrackId, lane: Option<usize>) {
        self.update(outline);
        let is_wanted = |row: &Row| {
            outline.tracks[row.track].id == track && (row.lane.is_none() || lane.is_none() || row.lane == lane)
        };
        if let Some((first, last)) = self.all.iter().position(is_wanted).zip(self.all.iter().rposition(is_wanted)) {
            let top = if lane.is_some() { last } else { first } as f32 * HEIGHT;
            self.scroll = self.scroll.max((last + 1) as f32 * HEIGHT - self.pixels.span()).min(top);
        }
    }
}

//! What the commands do to the selection and the document.

use std::path::Path;

use spark_sequencer::{FrameRate, Time};

use super::Session;
use crate::builder::Problem;
use crate::edit::{self, Change, Clipboard, Edge, Retiming, Subject, Targets};
use crate::json::{Json, Step};
use crate::model::{ItemKind, Selection, TrackId, TrackType, time};

const READ_ONLY: &str = "That comes from another file, so it is read-only here.";

impl Session {
    /// Where new things go.
    pub fn now(&self) -> Time {
        self.snapped(self.transport.playhead())
    }

    pub(super) fn tell(&mut self, notice: &str) {
        self.notice = Some(notice.into());
    }

    pub fn add_track(&mut self, kind: TrackType) {
        if let Some(track) = self.edit("Add track", |tree, outline| edit::add_track(tree, outline, kind)) {
            self.selection = Selection::of_track(track, None);
        }
    }

    pub fn remove_track(&mut self, track: TrackId) {
        let is_removed = self.edit("Delete track", |tree, _| edit::remove_track(tree, track)).is_some();
        if !is_removed && !matches!(track, TrackId::Markers | TrackId::Spawns) {
            self.tell(READ_ONLY);
        }
    }

    pub fn set_track_field(&mut self, label: &str, track: TrackId, name: &str, value: Option<Json>) {
        let (path, change) = ([Step::Field(name.into())], value.map_or(Change::Remove, Change::Set));
        self.edit(label, |tree, _| edit::change(tree, &Subject::Track(track), &path, &change));
    }

    pub fn toggle_mute(&mut self, track: TrackId) {
        match self.outline.track(track).map(|own| (own.id, own.enabled)) {
            Some((TrackId::Own(_), true)) => {
                self.set_track_field("Mute track", track, "enabled", Some(Json::flag(false)))
            }
            Some((TrackId::Own(_), false)) => self.set_track_field("Unmute track", track, "enabled", None),
            _ => {}
        }
    }

    /// Swaps a track with the one `by` places away.
    pub fn move_track(&mut self, track: TrackId, by: isize) {
        self.edit("Move track", |tree, outline| {
            let place = outline.tracks.iter().position(|other| other.id == track)?.checked_add_signed(by)?;
            edit::move_track(tree, track, outline.tracks.get(place)?.id)
        });
    }

    /// Adds to one lane, or to each lane that is keyed already, or else to the first.
    pub fn add_item(&mut self, id: TrackId, lane: Option<usize>, at: Time) {
        let Some(track) = self.outline.track(id).cloned() else { return };
        if !track.is_editable() {
            return self.tell(READ_ONLY);
        } else if track.kind == TrackType::Spawns {
            return self.tell("A role has one spawn. Add one to another role in the sequence's inspector.");
        } else if track.kind == TrackType::Follow {
            return self.tell("A follow track has no keys. Its roles and its damping are in the inspector.");
        }
        let mut lanes: Vec<_> = match lane {
            Some(lane) => track.lanes.get(lane).into_iter().collect(),
            None => track.main_lanes().iter().filter(|lane| !lane.items.is_empty()).collect(),
        };
        lanes.extend(track.lanes.first().filter(|_| lanes.is_empty()));
        let Some(first) = lanes.first() else {
            return self.tell("This track has nothing to key yet: add a value in the inspector.");
        };
        let added: Option<Vec<_>> = self.edit(&format!("Add {}", first.kind.noun()), |tree, outline| {
            lanes.iter().map(|lane| edit::add_item(tree, outline, &track, lane, at)).collect()
        });
        self.selection = Selection::of_track(id, lane);
        added.into_iter().flatten().for_each(|item| self.selection.add(id, item));
    }

    pub fn add_at_playhead(&mut self) {
        match self.selection.track {
            Some(track) => self.add_item(track, self.selection.lane, self.now()),
            None => self.tell("Select a track first."),
        }
    }

    pub fn add_marker(&mut self, hold: bool) {
        let (at, label) = (self.now(), if hold { "Add hold" } else { "Add marker" });
        if let Some(marker) = self.edit(label, |tree, outline| edit::add_marker(tree, outline, at, hold)) {
            self.selection = Selection::of_track(TrackId::Markers, None);
            self.selection.add(TrackId::Markers, marker);
        }
    }

    /// A sequence that states no frame rate takes up the file's, so that keys snap to the export's frames.
    pub fn include(&mut self, file: &Path) {
        let states_rate = self.document.tree().root().get("fps").is_some();
        let included = if states_rate { None } else { spark_formats::load(file).ok() };
        let rate = included.map(|sequence| sequence.fps()).filter(|rate| *rate != FrameRate::default());
        let file = edit::relative(self.folder(), file);
        let outcome = self.edit("Include file", |tree, _| {
            if let Some(rate) = rate {
                edit::set_frame_rate(tree, rate);
            }
            edit::add_include(tree, &file)
        });
        if let Some(rate) = outcome.and(rate) {
            self.tell(&format!("The frame rate is now {rate}, as in {file}."));
        }
    }

    /// As of the last build that worked.
    pub fn role_names(&self) -> impl Iterator<Item = &str> {
        self.scene.iter().flat_map(|scene| scene.sequence.roles())
    }

    pub fn rename_role(&mut self, old: &str, new: &str) {
        self.edit("Rename role", |tree, _| edit::rename_role(tree, old, new));
        // Only loading tells whether another file uses the name too.
        self.poll(true);
        if !self.has_errors() && self.role_names().any(|role| role == old) {
            self.tell(&format!("An include or a child still has \"{old}\". Give it the new name in its Renames."));
        }
    }

    pub fn rename_variable(&mut self, old: &str, new: &str) {
        self.edit("Rename variable", |tree, _| edit::rename_variable(tree, old, new));
        // Only loading tells whether another file declares it too.
        self.poll(true);
        let is_left = self.scene.iter().flat_map(|scene| scene.sequence.variables()).any(|(name, _)| name == old);
        if is_left && !self.has_errors() {
            self.tell(&format!("An include or a child still has \"{old}\". Rename it in that file too."));
        }
    }

    /// The selected items that can be changed. It tells the user if that is none of them.
    pub fn targets(&mut self) -> Option<Targets> {
        let targets = Targets::new(&self.selection, &self.outline);
        if targets.is_empty() && self.selection.has_items() {
            self.tell(READ_ONLY);
        }
        (!targets.is_empty()).then_some(targets)
    }

    /// The selected items, or else the selected track.
    pub fn delete(&mut self) {
        if let Some(targets) = self.targets() {
            self.edit("Delete", |tree, _| targets.delete(tree));
            // Or the next press would take the whole track.
            self.selection = Selection::default();
        } else if let (false, Some(track), None) =
            (self.selection.has_items(), self.selection.track, self.selection.lane)
        {
            self.remove_track(track);
        }
    }

    pub fn nudge(&mut self, frames: i64) {
        if let Some(targets) = self.targets() {
            let by = Time::from_frames(frames, self.outline.base.fps);
            self.edit("Move", |tree, _| targets.shift(tree, by));
        }
    }

    /// Gives the items as text, for the system's clipboard.
    pub fn copy(&mut self) -> Option<String> {
        Some(self.clipboard.insert(Clipboard::copy(&self.selection, &self.outline)?).text())
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn paste(&mut self) {
        if let Some(clipboard) = self.clipboard.clone() {
            self.put("Paste", &clipboard, self.now());
        }
    }

    /// Copies the selected items to just after themselves, or else the selected track.
    pub fn duplicate(&mut self) {
        if let Some((clipboard, (_, end))) =
            Clipboard::copy(&self.selection, &self.outline).zip(self.selection.span(&self.outline))
        {
            self.put("Duplicate", &clipboard, time::step(end, 5, self.outline.base.fps));
        } else if let Some(track) = self.selection.track
            && let Some(copy) =
                self.edit("Duplicate track", |tree, outline| edit::duplicate_track(tree, outline, track))
        {
            self.selection = Selection::of_track(copy, None);
        }
    }

    fn put(&mut self, label: &str, clipboard: &Clipboard, at: Time) {
        let selection = self.selection.clone();
        match self.edit(label, |tree, outline| clipboard.paste(tree, outline, &selection, at)) {
            Some(pasted) => self.selection = pasted,
            None => self.tell("Select a track of your own that can hold what was copied."),
        }
    }

    pub fn select_all(&mut self) {
        for track in self.outline.tracks.iter().filter(|track| track.is_editable()) {
            track.lanes.iter().flat_map(|lane| &lane.items).for_each(|item| self.selection.add(track.id, item.id));
        }
    }

    /// `label` is for the history.
    pub fn retime(&mut self, label: &str, retiming: Retiming) {
        if let Some(role) = edit::spawn_in_the_way(&self.outline, retiming) {
            return self.tell(&format!("\"{role}\" exists only in that stretch. Move or remove its spawn first."));
        }
        self.edit(label, |tree, outline| edit::retime(tree, outline, retiming));
        self.transport.range = self
            .transport
            .range
            .take()
            .map(|range| retiming.map(range.start)..retiming.map(range.end))
            .filter(|range| !range.is_empty());
    }

    /// Puts one edge of the loop range at the playhead. The other stays if it can, and else goes to that end of the sequence.
    pub fn mark_range(&mut self, edge: Edge) {
        let now = self.now();
        let whole = Time::ZERO..self.end();
        let old = self.transport.range.clone().unwrap_or(whole.clone());
        let range = match edge {
            Edge::Start => now..if old.end > now { old.end } else { whole.end },
            Edge::End => {
                if old.start < now {
                    old.start..now
                } else {
                    whole.start..now
                }
            }
        };
        self.transport.range = Some(range).filter(|range| !range.is_empty());
    }

    /// Gives the folder's name.
    pub fn put_in_new_folder(&mut self, track: TrackId) -> Option<String> {
        let name = edit::unused("Folder", self.outline.tracks.iter().filter_map(|track| track.folder()));
        self.edit("Put in a folder", |tree, _| edit::put_in_folder(tree, track, Some(&name))).map(|()| name)
    }

    /// With an empty name, its tracks are in no folder.
    pub fn rename_folder(&mut self, old: &str, new: &str) {
        self.edit("Rename folder", |tree, outline| {
            let mut members = outline.tracks.iter().filter(|track| track.folder().as_deref() == Some(old));
            members.try_for_each(|track| edit::put_in_folder(tree, track.id, Some(new).filter(|new| !new.is_empty())))
        });
    }

    pub fn step(&mut self, frames: i64) {
        self.transport.seek(time::step(self.transport.playhead(), frames, self.outline.base.fps));
    }

    /// To the next or the previous item of the selected track, or of any if none is selected.
    pub fn jump_to_item(&mut self, forwards: bool) {
        let now = self.transport.playhead();
        let tracks = self.outline.tracks.iter().filter(|track| self.selection.track.is_none_or(|id| id == track.id));
        let starts = tracks.flat_map(|track| &track.lanes).flat_map(|lane| &lane.items).map(|item| item.start);
        let found = if forwards {
            starts.filter(|start| *start > now).min()
        } else {
            starts.filter(|start| *start < now).max()
        };
        found.into_iter().for_each(|time| self.transport.seek(time));
    }

    /// Where the sequence ends, or its last item if that is later.
    pub fn end(&self) -> Time {
        self.scene.as_ref().map(|scene| scene.sequence.end()).unwrap_or_default().max(self.outline.end())
    }

    /// Selects what a problem is about, and puts the playhead there.
    pub fn go_to(&mut self, problem: &Problem) {
        self.selection = Selection::default();
        let Some(track) = problem.track.and_then(|track| self.outline.track(track)) else { return };
        self.selection.track = Some(track.id);
        // The innermost, where a key lies in a span. A layer has the id of its whole track.
        let lanes = || track.lanes.iter().enumerate().filter(|(_, lane)| lane.kind != ItemKind::Layer);
        let found = problem.entries.iter().rev().find_map(|id| {
            lanes().find_map(|(index, lane)| Some((index, lane.items.iter().find(|item| item.id == *id)?)))
        });
        if let Some((lane, item)) = found {
            self.selection.lane = Some(lane);
            self.selection.add(track.id, item.id);
            self.transport.seek(item.start);
        }
    }
}

//! Copying and pasting items.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use spark_sequencer::Time;

use super::create::index_for;
use super::items::shift;
use super::place::{self, unused};
use super::references::{follow_renamed_marker, keep_times, redirect};
use crate::json::{Id, Json, Tree};
use crate::model::{ItemKind, Lane, Outline, Selection, TimeBase, Track, TrackId};

#[derive(Clone, Debug)]
pub struct Clipboard {
    groups: Vec<Group>,
    /// As it was when they were copied.
    base: TimeBase,
    /// The earliest start, which lands on the playhead.
    earliest: Time,
}

#[derive(Clone, Debug)]
struct Group {
    track: TrackId,
    label: String,
    kind: ItemKind,
    /// Those of its lane.
    owner: Option<Id>,
    origin: Time,
    items: Vec<(Time, Json)>,
}

/// A copied marker: its name, that of its copy, and its time.
struct Rename {
    old: String,
    new: String,
    time: Time,
}

impl Clipboard {
    /// Read-only items can be copied too, but spawns and layers cannot. `None` if that leaves nothing.
    pub fn copy(selection: &Selection, outline: &Outline) -> Option<Self> {
        let lanes = selection.lanes(outline).filter(|(_, lane, _)| lane.kind.is_listed());
        let groups = lanes.map(|(track, lane, items)| Group {
            track: track.id,
            label: lane.label.clone(),
            kind: lane.kind,
            owner: lane.owner,
            origin: lane.origin,
            items: items.iter().map(|item| (item.start, lane.object(item).clone())).collect(),
        });
        let groups: Vec<_> = groups.collect();
        let earliest = groups.iter().flat_map(|group| &group.items).map(|(start, _)| *start).min()?;
        Some(Self { earliest, groups, base: outline.base.clone() })
    }

    /// The items as they would stand in a file's list.
    pub fn text(&self) -> String {
        let items = self.groups.iter().flat_map(|group| &group.items);
        items.map(|(_, json)| json.to_string()).collect::<Vec<_>>().join(",\n")
    }

    /// Items of one track go to the selected track if it can hold them, and all others back to their own. A key takes
    /// the place of one at the same time. Gives what was pasted, or `None` if nothing had anywhere to go.
    pub fn paste(&self, tree: &mut Tree, outline: &Outline, selection: &Selection, at: Time) -> Option<Selection> {
        let mut pasted = selection.clone();
        pasted.clear_items();
        let renames = self.marker_renames(outline);
        let mut copied = TimeBase { fps: outline.base.fps, ..self.base.clone() };
        let mut with_copies = outline.base.clone();
        for Rename { new, time, .. } in &renames {
            Arc::make_mut(&mut copied.markers).retain(|name| name != new);
            Arc::make_mut(&mut copied.markers).add(new, *time);
            Arc::make_mut(&mut with_copies.markers).add(new, *time + at - self.earliest);
        }
        // Keys go before the spans and clips that would change the places which lead to them.
        for group in self.groups.iter().rev() {
            let Some((track, lane)) = self.destination(group, outline, selection) else { continue };
            // The keys of a span or a clip cannot come before it.
            let by = (at - self.earliest).max(lane.origin - group.items.first()?.0);
            // Nor can they be relative to a marker.
            let destination =
                if lane.owner.is_some() { TimeBase::plain(outline.base.fps) } else { with_copies.clone() };
            let mut list = place::list(tree, track.id, lane)?;
            let mut items: Vec<_> =
                group.items.iter().map(|(start, json)| (index_for(lane, *start + by), json)).collect();
            items.sort_by_key(|(index, _)| *index);
            for (earlier, (index, json)) in items.into_iter().enumerate() {
                pasted.add(track.id, list.insert(index + earlier, json.with_fresh_ids())?);
                let mut item = list.fork().index(index + earlier)?;
                keep_times(item.fork(), self.base.fps, outline.base.fps);
                // What led to a marker that was copied with it leads to the copy.
                for Rename { old, new, .. } in renames.iter().filter(|rename| rename.old != rename.new) {
                    if lane.kind == ItemKind::Marker {
                        redirect(item.fork(), old, new);
                    }
                    follow_renamed_marker(item.fork(), old, new, outline.base.fps);
                    if lane.kind == ItemKind::Marker && json.text_of("name").as_deref() == Some(old) {
                        item.set("name", Json::text(new));
                    }
                }
                shift(item, lane.kind, by + group.origin - lane.origin, &copied, &destination);
            }
            if lane.kind.is_key() {
                let times: HashSet<_> = group.items.iter().map(|(start, _)| *start + by).collect();
                let covered: HashSet<_> =
                    lane.items.iter().filter(|item| times.contains(&item.start)).map(|item| item.id).collect();
                list.retain(|_, entry| !covered.contains(&entry.id));
            }
        }
        pasted.has_items().then_some(pasted)
    }

    /// A free name for each copied marker. No new name is also an old one, so the renames can be made one after another.
    fn marker_renames(&self, outline: &Outline) -> Vec<Rename> {
        let markers = self.groups.iter().filter(|group| group.kind == ItemKind::Marker).flat_map(|group| &group.items);
        let named =
            markers.filter_map(|(time, json)| Some((*time, json.text_of("name").filter(|name| !name.is_empty())?)));
        let named: Vec<_> = named.collect();
        let present: Vec<_> = outline.marker_names().collect();
        let mut taken: Vec<_> = named.iter().map(|(_, name)| name.to_string()).chain(present.clone()).collect();
        let rename = |(time, old): (Time, Cow<'_, str>)| {
            let new = if present.iter().any(|name| *name == old) { unused(&old, &taken) } else { old.to_string() };
            taken.push(new.clone());
            Rename { old: old.into(), new, time }
        };
        named.into_iter().map(rename).collect()
    }

    fn destination<'a>(
        &self,
        group: &Group,
        outline: &'a Outline,
        selection: &Selection,
    ) -> Option<(&'a Track, &'a Lane)> {
        let is_one_track = self.groups.iter().all(|other| other.track == group.track);
        let own = if group.kind == ItemKind::Marker { TrackId::Markers } else { group.track };
        let chosen = selection.track.filter(|_| is_one_track).map(|track| (track, selection.lane));
        chosen.into_iter().chain([(own, None)]).find_map(|(track, lane)| {
            let track = outline.track(track).filter(|track| track.is_editable())?;
            let clicked = lane.and_then(|lane| track.lanes.get(lane)).filter(|_| self.groups.len() == 1);
            let alike = track.lanes.iter().filter(|lane| lane.label == group.label);
            // Two spans may have one name.
            let same = alike.clone().filter(|lane| lane.owner == group.owner);
            Some((&**track, clicked.into_iter().chain(same).chain(alike).find(|lane| lane.kind == group.kind)?))
        })
    }
}

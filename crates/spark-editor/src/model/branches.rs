//! Where markers and their choices lead, laid out as arrows that do not cover each other.

use std::collections::HashMap;

use spark_sequencer::Time;

use super::kinds::TrackType;
use super::outline::{Outline, TrackId};
use crate::json::{Id, Json};

/// Further arrows share these levels, so that the tracks keep their room.
const MOST_LEVELS: usize = 6;

#[derive(Clone, Debug)]
pub struct Branch {
    pub track: TrackId,
    pub marker: Id,
    pub kind: BranchKind,
    pub from: Time,
    /// For a choice that only resumes, the next marker or the end.
    pub to: Time,
    pub label: String,
    pub is_conditional: bool,
    /// Its line, from 0.
    pub level: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchKind {
    Goto,
    Choice,
    /// A choice with no `goto`.
    Onward,
}

/// The name of the marker that a `goto` leads to. `None` for the end, and for a mistake.
pub fn marker_named_by(goto: &Json) -> Option<String> {
    goto.text_of("marker").or_else(|| goto.as_text().filter(|name| name != "end")).map(String::from)
}

/// The `goto` that leads to a marker. One that is named "end" needs the long form.
pub fn goto_marker(name: &str) -> Json {
    if name == "end" { Json::object([("marker", Json::text(name))]) } else { Json::text(name) }
}

/// From the left. A `goto` that leads nowhere has no arrow.
pub fn branches(outline: &Outline) -> Vec<Branch> {
    let tracks = outline.tracks.iter().filter(|track| track.kind == TrackType::Markers);
    let lanes = tracks.flat_map(|track| track.lanes.iter().map(|lane| (track.id, lane)));
    let mut markers: Vec<_> =
        lanes.flat_map(|(track, lane)| lane.items.iter().map(move |item| (track, item, lane.object(item)))).collect();
    markers.sort_by_key(|(_, item, _)| item.start);
    let times: HashMap<_, _> =
        markers.iter().filter_map(|(_, item, json)| Some((json.text_of("name")?, item.start))).collect();

    let mut all = Vec::new();
    for &(track, item, marker) in &markers {
        let from = item.start;
        let end = outline.sequence_end().max(from);
        let destination = |goto: &Json| match marker_named_by(goto) {
            Some(name) => times.get(&*name).copied(),
            None => goto.as_text().map(|_| end),
        };
        let mut add = |kind, to, name: &str, owner: &Json| {
            let condition = owner.text_of("when");
            let label = match &condition {
                Some(condition) => format!("{name} if {condition}").trim_start().into(),
                None => name.into(),
            };
            let is_conditional = condition.is_some();
            all.push(Branch { track, marker: item.id, kind, from, to, label, is_conditional, level: 0 });
        };
        for choice in marker.items_of("choices").iter().map(|entry| &entry.value) {
            let id = choice.text_of("id").unwrap_or_default();
            let is_default = marker.text_of("default").is_some_and(|default| default == id);
            let name = if is_default { format!("{id} (default)") } else { id.into() };
            match choice.get("goto").map(destination) {
                Some(Some(to)) => add(BranchKind::Choice, to, &name, choice),
                Some(None) => {}
                None => {
                    let next = markers.get(markers.partition_point(|(_, other, _)| other.start <= from));
                    add(BranchKind::Onward, next.map_or(end, |(_, next, _)| next.start), &name, choice);
                }
            }
        }
        if let Some(to) = marker.get("goto").and_then(destination) {
            add(BranchKind::Goto, to, "", marker);
        }
    }
    stack(&mut all);
    all
}

/// Puts each on the lowest level that is free where it begins.
fn stack(branches: &mut [Branch]) {
    branches.sort_by_key(|branch| (branch.from.min(branch.to), branch.from.max(branch.to)));
    let mut taken_until: Vec<Time> = Vec::new();
    for branch in branches {
        let left = branch.from.min(branch.to);
        let free = taken_until.iter().position(|until| *until < left);
        if free.is_none() && taken_until.len() < MOST_LEVELS {
            taken_until.push(Time::MIN);
        }
        let soonest_free = || (0..taken_until.len()).min_by_key(|level| taken_until[*level]);
        branch.level = free.or_else(soonest_free).unwrap_or_default();
        taken_until[branch.level] = taken_until[branch.level].max(branch.from.max(branch.to));
    }
}

//! A lane is one list of timed items within a track, and one row of the timeline.

use std::borrow::Cow;

use spark_sequencer::Time;

use super::kinds::ItemKind;
use super::time;
use super::time_base::TimeBase;
use crate::json::{Entry, Id, Json, Step};

#[derive(Clone, Debug)]
pub struct Lane {
    pub label: String,
    pub kind: ItemKind,
    /// The way from the track to the list, which need not be there yet. For a spawn it leads to the role, and for a
    /// layer it is empty.
    pub path: Vec<Step>,
    /// What is at the end of `path`: the list, or a constant.
    pub json: Option<Json>,
    /// The value of a curve that has neither keys nor a constant.
    pub default: Option<Json>,
    /// The span, clip or sound whose curve this is.
    pub owner: Option<Id>,
    /// The time from which the file counts its items' times: the owner's start, or 0.
    pub origin: Time,
    /// By start.
    pub items: Vec<Item>,
    /// No item lasts longer, which bounds the search for those in view.
    pub longest: Time,
}

/// A key, cue, shot, clip, span or marker, or the range of a spawn or a layer. Its times are the sequence's.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub id: Id,
    /// Its place in the list as written.
    pub index: usize,
    pub start: Time,
    /// The same as `start` if it has no length.
    pub end: Time,
    /// Whether it lasts for ever. Its `end` is then only as far as it is drawn.
    pub is_open: bool,
}

/// A list of keys rather than the numbers of a constant.
pub(super) fn is_key_list(json: &Json) -> bool {
    json.is_list() && (json.items().is_empty() || json.items().iter().any(|key| key.value.is_object()))
}

impl Item {
    pub(super) fn new(kind: ItemKind, id: Id, index: usize, object: &Json, base: &TimeBase) -> Self {
        Timing::of(kind).item(id, index, object, base)
    }
}

/// The fields that place one kind of item, looked up once for a whole list.
struct Timing {
    start: &'static str,
    length: Option<&'static str>,
    end: Option<&'static str>,
    kind: ItemKind,
}

impl Timing {
    fn of(kind: ItemKind) -> Self {
        Self { start: kind.start_field(), length: kind.length_field(), end: kind.end_field(), kind }
    }

    fn item(&self, id: Id, index: usize, object: &Json, base: &TimeBase) -> Item {
        // A time that cannot be read is shown at 0, where it can be picked and mended.
        let start = base.field(object, self.start).unwrap_or_default();
        let end = match self.length {
            Some(name) => time::field(object, name, base.fps).map(|length| start + length),
            None => self.end.and_then(|name| base.field(object, name)),
        };
        let ends_by_itself = self.kind == ItemKind::Audio && object.get("loop").and_then(Json::as_flag) != Some(true);
        let is_open = self.kind.may_be_open() && end.is_none() && !ends_by_itself;
        Item { id, index, start, end: end.unwrap_or(start).max(start), is_open }
    }
}

impl Lane {
    pub fn new(label: &str, kind: ItemKind, track: &Json, path: Vec<Step>, base: &TimeBase) -> Self {
        let timing = Timing::of(kind);
        let item = |(index, entry): (usize, &Entry)| timing.item(entry.id, index, &entry.value, base);
        let list = track.follow(&path).filter(|json| is_key_list(json)).map_or(&[][..], Json::items);
        let items = list.iter().enumerate().map(item).collect();
        Self::with_items(label, kind, track, path, items)
    }

    pub(super) fn with_items(label: &str, kind: ItemKind, track: &Json, path: Vec<Step>, mut items: Vec<Item>) -> Self {
        items.sort_by_key(|item| item.start);
        let longest = items.iter().map(|item| item.end - item.start).max().unwrap_or_default();
        let json = track.follow(&path).cloned();
        Self { label: label.into(), kind, path, json, default: None, owner: None, origin: Time::ZERO, items, longest }
    }

    /// Makes it a curve of `owner`, timed from that one's start.
    pub(super) fn owned_by(mut self, owner: &Item) -> Self {
        for item in &mut self.items {
            item.start += owner.start;
            item.end += owner.start;
        }
        Self { owner: Some(owner.id), origin: owner.start, ..self }
    }

    /// Draws the items that last for ever as far as the sequence's end, and long enough to take hold of.
    pub(super) fn extend_open_items(&mut self, sequence_end: Time) {
        for item in self.items.iter_mut().filter(|item| item.is_open) {
            item.end = sequence_end.max(item.start + Time::from_secs(1));
            self.longest = self.longest.max(item.end - item.start);
        }
    }

    /// Whether it is left out of its track's own row, where it would be in the way of the others.
    pub fn is_detail(&self) -> bool {
        self.owner.is_some() || self.kind == ItemKind::Layer
    }

    /// The field of the track that it lies in.
    pub fn field(&self) -> Option<&str> {
        self.path.first()?.name()
    }

    /// The value of a curve that is written as one.
    pub fn constant(&self) -> Option<&Json> {
        self.json.as_ref().filter(|json| matches!(self.kind, ItemKind::Key(_)) && !is_key_list(json))
    }

    /// Which one it holds, if it is part of a curve by axes.
    pub fn axis(&self) -> Option<usize> {
        let name = self.path.get(1)?.name()?;
        ["x", "y", "z"].iter().position(|axis| *axis == name)
    }

    /// The object that an item of this lane stands for.
    pub fn object(&self, item: &Item) -> &Json {
        match &self.json {
            Some(track) if self.kind == ItemKind::Layer => track,
            list => &list.as_ref().map_or(&[][..], Json::entries)[item.index].value,
        }
    }

    pub fn is_gameplay_shot(&self, item: &Item) -> bool {
        self.kind == ItemKind::Shot && self.object(item).get("gameplay").and_then(Json::as_flag) == Some(true)
    }

    /// What is written beside an item, with its condition. That of a `goto` is on its arrow.
    pub fn caption(&self, item: &Item) -> Option<Cow<'_, str>> {
        let object = self.object(item);
        match object.text_of("when").filter(|_| self.kind != ItemKind::Layer && object.get("goto").is_none()) {
            Some(condition) => Some(format!("{} (if {condition})", self.title(item).unwrap_or_default()).into()),
            None => self.title(item),
        }
    }

    fn title(&self, item: &Item) -> Option<Cow<'_, str>> {
        let object = self.object(item);
        if self.is_gameplay_shot(item) {
            return Some("the game's camera".into());
        }
        let json = object.get(self.kind.caption_field()?)?;
        let caption = json.spelling().or_else(|| json.text_of("name"));
        match (self.kind, object.get("offset").and_then(Json::spelling)) {
            (ItemKind::Spawn, _) => Some(format!("{}: {}", self.label, caption?).into()),
            (ItemKind::Child, Some(offset)) => {
                Some(format!("{} from {offset}", caption.as_deref().unwrap_or("Child")).into())
            }
            _ => caption,
        }
    }

    /// Every item that touches the range, and perhaps a few before it.
    pub fn between(&self, from: Time, to: Time) -> &[Item] {
        let rest = &self.items[self.items.partition_point(|item| item.start < from - self.longest)..];
        &rest[..rest.partition_point(|item| item.start <= to)]
    }

    /// The last item that starts at or before `time`, or else the first.
    pub fn governing(&self, time: Time) -> Option<&Item> {
        self.items.get(self.items.partition_point(|item| item.start <= time).saturating_sub(1))
    }
}

//! Finding tracks and lanes in a tree.

use crate::json::{Cursor, Json, Tree};
use crate::model::{Lane, TrackId};

/// Its place in `tracks`, if it is the file's own.
pub(super) fn track_index(root: &Json, track: TrackId) -> Option<usize> {
    root.items_of("tracks").iter().position(|entry| TrackId::Own(entry.id) == track)
}

/// `None` for what is included.
pub(super) fn track(tree: &mut Tree, track: TrackId) -> Option<Cursor<'_>> {
    if matches!(track, TrackId::Markers | TrackId::Spawns) {
        return Some(tree.cursor());
    }
    let index = track_index(tree.root(), track)?;
    tree.cursor().field("tracks")?.index(index)
}

/// A lane's list, which is made if it is missing or a constant.
pub(super) fn list<'a>(tree: &'a mut Tree, id: TrackId, lane: &Lane) -> Option<Cursor<'a>> {
    let (name, owner) = lane.path.split_last()?;
    let mut list = track(tree, id)?.follow(owner)?.field_or(name.name()?, Json::list([]))?;
    if lane.items.is_empty() && lane.constant() == Some(&list) {
        list.replace(Json::list([]));
    }
    Some(list)
}

/// `stem`, or else `stem 2`, `stem 3` and so on.
pub fn unused(stem: &str, taken: impl IntoIterator<Item = impl Into<String>>) -> String {
    let taken: std::collections::HashSet<String> = taken.into_iter().map(Into::into).collect();
    let bare = stem.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(bare, _)| bare);
    let names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{bare} {number}")));
    { names }.find(|name| !taken.contains(name)).unwrap_or_default()
}

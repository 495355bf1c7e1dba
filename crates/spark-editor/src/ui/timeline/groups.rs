//! Sorting tracks into folders, other files and skeletons.

use std::collections::HashMap;

use crate::model::{Outline, Track, TrackId, TrackType};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Group {
    /// The file's own tracks that name this folder.
    Folder(String),
    /// The tracks that are included from this file.
    File(String),
    /// The tracks of the bones under one role, within one of the other groups.
    Skeleton { role: String, within: Option<String> },
}

impl Group {
    /// The groups that a track is in, from the outermost. Markers and cuts are what all else is timed by, so those of other
    /// files stay in sight.
    pub(super) fn around(track: &Track, outline: &Outline) -> impl Iterator<Item = Self> + use<> {
        let outer = match (track.id, &track.source) {
            (TrackId::Included(_), Some(file)) if track.kind != TrackType::Shots => Some(Self::File(file.clone())),
            _ => track.folder().map(|folder| Self::Folder(folder.into())),
        };
        let skeleton = outline
            .skeleton_of(track)
            .map(|role| Self::Skeleton { role: role.into(), within: outer.as_ref().map(Self::title) });
        outer.into_iter().chain(skeleton)
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Folder(name) | Self::File(name) => name.clone(),
            Self::Skeleton { role, .. } => format!("{role} skeleton"),
        }
    }
}

#[derive(Debug)]
pub(super) enum Member {
    /// By its place in the outline.
    Track(usize),
    Group(Group, Vec<Member>),
}

impl Member {
    pub(super) fn tracks(&self) -> Vec<usize> {
        match self {
            Self::Track(index) => vec![*index],
            Self::Group(_, members) => members.iter().flat_map(Self::tracks).collect(),
        }
    }
}

/// The tracks that `search` finds. A group stands where its first track would.
pub(super) fn arrange(outline: &Outline, search: &str) -> Vec<Member> {
    let words: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    let paths = outline
        .tracks
        .iter()
        .enumerate()
        .map(|(index, track)| (index, Group::around(track, outline).collect::<Vec<_>>()));
    let mut found: Vec<_> = paths.filter(|(index, groups)| has_all(&outline.tracks[*index], groups, &words)).collect();
    found.sort_by_key(|(index, _)| match (outline.tracks[*index].id, outline.tracks[*index].kind) {
        (_, TrackType::Markers) => 0,
        (TrackId::Included(_), TrackType::Shots) => 1,
        _ => 2,
    });
    nest(found, 0)
}

fn has_all(track: &Track, groups: &[Group], words: &[String]) -> bool {
    if words.is_empty() {
        return true;
    }
    let fields =
        ["target", "property", "language", "bus"].into_iter().filter_map(|name| Some(track.json.text_of(name)?.into()));
    let texts = [track.title.clone(), track.kind.label().into()]
        .into_iter()
        .chain(fields)
        .chain(groups.iter().map(Group::title));
    let text = texts.collect::<Vec<_>>().join(" ").to_lowercase();
    words.iter().all(|word| text.contains(word))
}

/// Each track comes with the groups that it is in. `depth` of those have been dealt with.
fn nest(tracks: Vec<(usize, Vec<Group>)>, depth: usize) -> Vec<Member> {
    let mut members = Vec::new();
    let mut inside: HashMap<Group, Vec<_>> = HashMap::new();
    for (index, groups) in tracks {
        let Some(group) = groups.get(depth).cloned() else {
            members.push(Member::Track(index));
            continue;
        };
        if !inside.contains_key(&group) {
            members.push(Member::Group(group.clone(), Vec::new()));
        }
        inside.entry(group).or_default().push((index, groups));
    }
    for member in &mut members {
        if let Member::Group(group, own) = member {
            *own = nest(inside.remove(group).unwrap_or_default(), depth + 1);
        }
    }
    members
}

//! What a draft and its children say about roles, under the names that the outermost gives them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use spark_sequencer::{BlendMode, Draft, TrackKind, Transform};

#[derive(Debug, Default)]
pub(super) struct Casting {
    /// Of the roles that are declared. The outermost declaration counts.
    pub(super) places: HashMap<String, Place>,
    /// Each spawned role, with each of its prefabs.
    pub(super) spawns: BTreeSet<(String, String)>,
    /// Each role that plays clips, with each of those.
    pub(super) clips: BTreeSet<(String, String)>,
    /// The roles whose transforms are only added to.
    pub(super) only_added_to: HashSet<String>,
    replaced: HashSet<String>,
}

#[derive(Debug)]
pub(super) struct Place {
    pub(super) parent: Option<String>,
    pub(super) rest: Transform,
}

impl Casting {
    pub(super) fn new(draft: &Draft) -> Self {
        let mut casting = Self::default();
        casting.add(draft, &[]);
        casting.only_added_to.retain(|role| !casting.replaced.contains(role));
        casting
    }

    /// `renames` are those of the clips that lead to `draft`, from the outermost.
    fn add(&mut self, draft: &Draft, renames: &[&BTreeMap<String, String>]) {
        let outer = |name: &String| renames.iter().rev().fold(name, |name, map| map.get(name).unwrap_or(name)).clone();
        for role in &draft.roles {
            let place = || Place { parent: role.parent.as_ref().map(outer), rest: role.rest };
            self.places.entry(outer(&role.name)).or_insert_with(place);
            self.spawns.extend(role.spawn.as_ref().map(|spawn| (outer(&role.name), spawn.prefab.clone())));
        }
        for track in draft.tracks.iter().filter(|track| track.enabled) {
            match &track.kind {
                TrackKind::Transform(moved) if moved.layer.blend == BlendMode::Add => {
                    self.only_added_to.insert(outer(&moved.target));
                }
                TrackKind::Transform(moved) => _ = self.replaced.insert(outer(&moved.target)),
                TrackKind::Clip(played) => {
                    self.clips.extend(played.clips.iter().map(|clip| (outer(&played.target), clip.clip.clone())));
                }
                TrackKind::Sequence(children) => {
                    for clip in &children.clips {
                        self.add(&clip.sequence, &[renames, &[&clip.roles]].concat());
                    }
                }
                _ => {}
            }
        }
    }
}

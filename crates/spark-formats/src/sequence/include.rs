//! Folding one file into another.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use spark_sequencer::{Draft, LookAt, Role, SoundPosition, Time, TrackKind};

use super::visit;
use crate::origin::Origin;
use crate::places::{Entry, Part};

/// A part that is being put together, in which a role that is given again replaces the earlier one.
pub(super) struct Assembly {
    pub(super) part: Part,
    roles: HashMap<String, usize>,
}

impl Assembly {
    pub(super) fn new(part: Part) -> Self {
        Self { part, roles: HashMap::new() }
    }

    pub(super) fn role(&self, name: &str) -> Option<&Role> {
        self.roles.get(name).map(|index| &self.part.draft.roles[*index])
    }

    pub(super) fn set_role(&mut self, role: Role, entry: Entry) {
        let Part { draft, places } = &mut self.part;
        match self.roles.get(&role.name) {
            Some(&index) => (draft.roles[index], places.roles[index]) = (role, entry),
            None => {
                self.roles.insert(role.name.clone(), draft.roles.len());
                draft.roles.push(role);
                places.roles.push(entry);
            }
        }
    }

    /// `include` is the place of `other` in the list of includes.
    pub(super) fn include(&mut self, include: usize, mut other: Part, start: Time) {
        if start != Time::ZERO {
            visit::times(&mut other.draft, &mut |time| *time += start);
        }
        let file = other.places.root.file().to_owned();
        let included = |entry: Entry| {
            let file = if let Origin::Included { file, .. } = entry.origin { file } else { file.clone() };
            Entry { origin: Origin::Included { include, file }, ..entry }
        };
        for (role, entry) in other.draft.roles.into_iter().zip(other.places.roles) {
            self.set_role(role, included(entry));
        }
        let Part { draft, places } = &mut self.part;
        draft.tracks.extend(other.draft.tracks);
        places.tracks.extend(other.places.tracks.into_iter().map(included));
        draft.markers.extend(other.draft.markers);
        places.markers.extend(other.places.markers.into_iter().map(included));
        places.incomplete |= other.places.incomplete;
    }
}

/// The roles that drafts use, their children's included, worked out once for a child that several clips share.
#[derive(Default)]
pub(super) struct Casts(HashMap<*const Draft, (Arc<Draft>, Arc<BTreeSet<String>>)>);

impl Casts {
    pub(super) fn of_child(&mut self, child: &Arc<Draft>) -> Arc<BTreeSet<String>> {
        if let Some((_, cast)) = self.0.get(&Arc::as_ptr(child)) {
            return cast.clone();
        }
        let cast = Arc::new(self.of(child));
        // Keeping the child alive keeps its address from being used again.
        self.0.insert(Arc::as_ptr(child), (child.clone(), cast.clone()));
        cast
    }

    pub(super) fn of(&mut self, draft: &Draft) -> BTreeSet<String> {
        let mut cast = BTreeSet::new();
        let mut add = |name: Option<&String>| cast.extend(name.cloned());
        let looked_at = |target: &'_ Option<LookAt>| match target {
            Some(LookAt::Role(role)) => Some(role.clone()),
            _ => None,
        };
        draft.roles.iter().flat_map(|role| [Some(&role.name), role.parent.as_ref()]).for_each(&mut add);
        let mut seen = BTreeSet::new();
        for track in &draft.tracks {
            match &track.kind {
                TrackKind::Camera(camera) => {
                    add(camera.attach.as_ref());
                    add(looked_at(&camera.look_at).as_ref());
                }
                TrackKind::Transform(transform) => {
                    add(Some(&transform.target));
                    add(looked_at(&transform.look_at).as_ref());
                }
                TrackKind::Property(property) => add(Some(&property.target)),
                TrackKind::Clip(clips) => add(Some(&clips.target)),
                TrackKind::Event(events) => events.cues.iter().for_each(|cue| add(cue.target.as_ref())),
                TrackKind::Audio(audio) => audio.cues.iter().for_each(|cue| {
                    add(if let Some(SoundPosition::Role(role)) = &cue.position { Some(role) } else { None });
                }),
                TrackKind::Sequence(children) => {
                    for clip in &children.clips {
                        clip.roles.values().for_each(|role| add(Some(role)));
                        if seen.insert(Arc::as_ptr(&clip.sequence)) {
                            self.of_child(&clip.sequence).iter().for_each(|role| add(Some(role)));
                        }
                    }
                }
                _ => {}
            }
        }
        cast
    }

    /// `spend` is told how many entries a child's clip gains, and may refuse.
    pub(super) fn rename(
        &mut self,
        draft: &mut Draft,
        renames: &BTreeMap<String, String>,
        spend: impl Fn(usize) -> Option<()>,
    ) -> Option<()> {
        visit::roles(draft, &mut |role| renames.get(role).into_iter().for_each(|renamed| role.clone_from(renamed)));
        for track in &mut draft.tracks {
            let TrackKind::Sequence(children) = &mut track.kind else { continue };
            for clip in &mut children.clips {
                spend(renames.len())?;
                let cast = self.of_child(&clip.sequence);
                for (from, to) in renames.iter().filter(|(from, _)| cast.contains(*from)) {
                    clip.roles.entry(from.clone()).or_insert_with(|| to.clone());
                }
            }
        }
        Some(())
    }
}

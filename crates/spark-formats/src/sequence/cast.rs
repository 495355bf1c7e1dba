//! The roles that a draft uses, and renaming them. The work counts against the limit on keys, as sharing multiplies it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use spark_sequencer::{Draft, LookAt, SoundPosition, Track, TrackKind};

use super::visit;
use crate::json::Node;
use crate::limits;

pub(super) type Cast = BTreeSet<String>;

/// The casts of children, worked out once for one that several clips share.
#[derive(Default)]
pub(super) struct Casts(HashMap<*const Draft, (Arc<Draft>, Rc<Cast>)>);

fn cost(name: &str) -> usize {
    1 + name.len() / limits::BYTES_PER_KEY
}

/// Every name that `draft` or any of its children has for a role. `asker` is where a refusal is reported.
pub(super) fn cast_of(draft: &Draft, asker: Node<'_>) -> Option<Cast> {
    let (mut names, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![draft]);
    while let Some(draft) = waiting.pop() {
        names.extend(draft.roles.iter().flat_map(|role| [&role.name].into_iter().chain(&role.parent)));
        for track in &draft.tracks {
            named_by(track, &mut names);
            let clips = if let TrackKind::Sequence(children) = &track.kind { &children.clips[..] } else { &[] };
            asker.spend_keys(1 + clips.len())?;
            waiting.extend(
                clips.iter().filter(|clip| seen.insert(Arc::as_ptr(&clip.sequence))).map(|clip| &*clip.sequence),
            );
        }
    }
    asker.spend_keys(names.iter().map(|name| cost(name)).sum())?;
    Some(names.into_iter().cloned().collect())
}

fn named_by<'a>(track: &'a Track, names: &mut Vec<&'a String>) {
    let looked_at = |target: &'a Option<LookAt>| if let Some(LookAt::Role(role)) = target { Some(role) } else { None };
    match &track.kind {
        TrackKind::Camera(camera) => names.extend(camera.attach.iter().chain(looked_at(&camera.look_at))),
        TrackKind::Transform(moved) => names.extend([&moved.target].into_iter().chain(looked_at(&moved.look_at))),
        TrackKind::Property(property) => names.push(&property.target),
        TrackKind::Clip(clips) => names.push(&clips.target),
        TrackKind::Event(events) => names.extend(events.cues.iter().filter_map(|cue| cue.target.as_ref())),
        TrackKind::Audio(audio) => names.extend(audio.cues.iter().filter_map(|cue| match &cue.position {
            Some(SoundPosition::Role(role)) => Some(role),
            _ => None,
        })),
        TrackKind::Sequence(children) => names.extend(children.clips.iter().flat_map(|clip| clip.roles.values())),
        _ => {}
    }
}

impl Casts {
    pub(super) fn of_child(&mut self, child: &Arc<Draft>, asker: Node<'_>) -> Option<Rc<Cast>> {
        if let Some((_, cast)) = self.0.get(&Arc::as_ptr(child)) {
            return Some(cast.clone());
        }
        let cast = Rc::new(cast_of(child, asker)?);
        // Keeping the child alive keeps its address from being used again.
        self.0.insert(Arc::as_ptr(child), (child.clone(), cast.clone()));
        Some(cast)
    }

    /// Children are shared, so their roles are renamed on their clips.
    pub(super) fn rename(
        &mut self,
        draft: &mut Draft,
        renames: &BTreeMap<String, String>,
        asker: Node<'_>,
    ) -> Option<()> {
        let mut copies = 0usize;
        visit::roles(draft, &mut |role| copies = copies.saturating_add(renames.get(role).map_or(0, |to| cost(to))));
        asker.spend_keys(copies)?;
        visit::roles(draft, &mut |role| renames.get(role).into_iter().for_each(|to| role.clone_from(to)));
        let cost_per_clip = renames.iter().map(|(from, to)| cost(from) + cost(to)).sum();
        for track in &mut draft.tracks {
            let TrackKind::Sequence(children) = &mut track.kind else { continue };
            for clip in &mut children.clips {
                asker.spend_keys(cost_per_clip)?;
                let cast = self.of_child(&clip.sequence, asker)?;
                for (from, to) in renames.iter().filter(|(from, _)| cast.contains(*from)) {
                    clip.roles.entry(from.clone()).or_insert_with(|| to.clone());
                }
            }
        }
        Some(())
    }
}

//! The roles that a draft uses, and renaming them. The work counts against the limit on keys, as sharing multiplies it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use spark_sequencer::__internal::{for_each_role, for_each_role_mut};
use spark_sequencer::{Draft, TrackKind};

use crate::json::Node;
use crate::mentions::name_cost;

pub(super) type Cast = BTreeSet<String>;

/// The casts of children, worked out once for one that several clips share.
#[derive(Default)]
pub(crate) struct Casts(HashMap<*const Draft, (Arc<Draft>, Rc<Cast>)>);

/// Every name that `draft` or any of its children has for a role. `asker` is where a refusal is reported.
pub(super) fn cast_of(draft: &Draft, asker: Node<'_>) -> Option<Cast> {
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![draft];
    while let Some(draft) = waiting.pop() {
        for_each_role(draft, |name| names.push(name));
        for track in &draft.tracks {
            let clips = if let TrackKind::Sequence(children) = &track.kind { &children.clips[..] } else { &[] };
            asker.spend_keys(1 + clips.len())?;
            waiting.extend(
                clips.iter().filter(|clip| seen.insert(Arc::as_ptr(&clip.sequence))).map(|clip| &*clip.sequence),
            );
        }
    }
    asker.spend_keys(names.iter().map(|name| name_cost(name)).sum())?;
    Some(names.into_iter().cloned().collect())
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
        for_each_role(draft, |role| copies = copies.saturating_add(renames.get(role).map_or(0, |to| name_cost(to))));
        asker.spend_keys(copies)?;
        for_each_role_mut(draft, |role| renames.get(role).into_iter().for_each(|to| role.clone_from(to)));
        let cost_per_clip = renames.iter().map(|(from, to)| name_cost(from) + name_cost(to)).sum();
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

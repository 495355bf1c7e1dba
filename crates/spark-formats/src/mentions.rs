//! How often content names each role. For content that is only counted, this is all that renaming it would cost.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use spark_sequencer::__internal::for_each_role;
use spark_sequencer::Draft;

use crate::limits;

/// How many keys it counts as to copy a name.
pub(crate) fn name_cost(name: &str) -> usize {
    1 + name.len() / limits::BYTES_PER_KEY
}

#[derive(Clone, Default)]
pub(crate) struct Mentions(HashMap<Rc<str>, usize>);

impl Mentions {
    /// Those of its tracks. Its list of roles is left out, since includes merge that rather than multiply it.
    pub(crate) fn in_tracks(draft: &mut Draft) -> Self {
        let roles = std::mem::take(&mut draft.roles);
        let mut counts = HashMap::new();
        for_each_role(draft, |name| *counts.entry(name.as_str()).or_default() += 1);
        let mentions = Self(counts.into_iter().map(|(name, count)| (name.into(), count)).collect());
        draft.roles = roles;
        mentions
    }

    pub(crate) fn add(&mut self, other: Self) {
        other.0.into_iter().for_each(|(name, count)| *self.0.entry(name).or_default() += count);
    }

    /// What it counts for against the limit on keys to list these names, and to copy each new one over its old one.
    pub(crate) fn cost_of_renaming(&self, renames: &BTreeMap<String, String>) -> usize {
        let each = |name: &str| name_cost(name) + renames.get(name).map_or(0, |to| name_cost(to));
        self.0.iter().map(|(name, count)| count.saturating_mul(each(name))).fold(0, usize::saturating_add)
    }

    pub(crate) fn rename(&mut self, renames: &BTreeMap<String, String>) {
        let moved: Vec<_> = renames.iter().filter_map(|(from, to)| Some((to, self.0.remove(from.as_str())?))).collect();
        for (to, count) in moved {
            *self.0.entry(to.as_str().into()).or_default() += count;
        }
    }
}

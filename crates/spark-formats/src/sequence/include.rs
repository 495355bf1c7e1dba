//! Folding one file into another.

use std::collections::HashMap;

use spark_sequencer::__internal::shift_instants;
use spark_sequencer::{Role, Time};

use crate::places::{Entry, Part};
use crate::provenance::Provenance;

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
            shift_instants(&mut other.draft, start);
        }
        let file = other.places.root.file().to_owned();
        let included = |entry: Entry| {
            let file = if let Provenance::Included { file, .. } = entry.provenance { file } else { file.clone() };
            Entry { provenance: Provenance::Included { include, file }, ..entry }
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
        places.left_out.add(other.places.left_out);
    }
}

//! Folding one file into another.

use std::collections::HashMap;
use std::mem::{discriminant, take};

use spark_sequencer::__internal::shift_instants;
use spark_sequencer::{FrameRate, Role, Time, VariableValue};

use crate::json::Node;
use crate::places::{Declaration, Entry, Inclusion, Part};
use crate::provenance::Provenance;
use crate::text::quote;

/// A part that is being put together, in which a role that is given again replaces the earlier one. It keeps the
/// earlier one's spawn, unless it has its own. An include never makes a virtual role real again.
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

    pub(super) fn set_role(&mut self, mut role: Role, mut entry: Entry) {
        let Part { draft, places } = &mut self.part;
        match self.roles.get(&role.name) {
            Some(&index) => {
                if role.spawn.is_none() && draft.roles[index].spawn.is_some() {
                    role.spawn = draft.roles[index].spawn.take();
                    entry.spawn_place = Some(places.roles[index].place_of_spawn().clone());
                }
                draft.roles[index] = role;
                places.roles[index] = entry;
            }
            None => {
                self.roles.insert(role.name.clone(), draft.roles.len());
                draft.roles.push(role);
                places.roles.push(entry);
            }
        }
    }

    /// Takes the variables of `other`, which `include` names. The outermost default wins, and of equals the first.
    pub(super) fn merge_variables(&mut self, other: &mut Part, include: Node<'_>) {
        let Part { draft, places } = &mut self.part;
        for (name, default) in take(&mut other.draft.variables) {
            let Some(Declaration { place, depth }) = other.places.variables.remove(&name) else { continue };
            let declaration = Declaration { place, depth: depth + 1 };
            if let Some((known, earlier)) = draft.variables.get(&name).zip(places.variables.get(&name)) {
                if discriminant(known) != discriminant(&default) {
                    let message = format_args!(
                        "the variable {} is {} in this include, but {} in {}",
                        quote(&name),
                        type_of(&default),
                        type_of(known),
                        earlier.place.file().display()
                    );
                    include.error(message, Some("give both defaults one type, or rename one of them".into()));
                }
                if earlier.depth <= declaration.depth {
                    continue;
                }
            }
            draft.variables.insert(name.clone(), default);
            places.variables.insert(name, declaration);
        }
    }

    /// `include` is the place of `other` in the list of includes. Gives the roles whose spawns it replaces.
    pub(super) fn include(&mut self, include: usize, mut other: Part, inclusion: &Inclusion) -> Vec<String> {
        let start = inclusion.shift;
        if start != Time::ZERO {
            shift_instants(&mut other.draft, start);
        }
        let file = other.places.root.file().to_owned();
        let included = |entry: Entry| {
            let file = if let Provenance::Included { file, .. } = entry.provenance { file } else { file.clone() };
            let inner = entry.inclusion.map(|inner| Inclusion { shift: inner.shift + start, ..inner });
            let inclusion = inner.or_else(|| Some(inclusion.clone()));
            Entry { provenance: Provenance::Included { include, file }, inclusion, ..entry }
        };
        let mut respawned = Vec::new();
        for (mut role, entry) in other.draft.roles.into_iter().zip(other.places.roles) {
            let earlier = self.role(&role.name).and_then(|earlier| earlier.spawn.as_ref());
            if earlier.zip(role.spawn.as_ref()).is_some_and(|(earlier, later)| earlier != later) {
                respawned.push(role.name.clone());
            }
            role.is_virtual |= self.role(&role.name).is_some_and(|earlier| earlier.is_virtual);
            self.set_role(role, included(entry));
        }
        let Part { draft, places } = &mut self.part;
        draft.tracks.extend(other.draft.tracks);
        places.tracks.extend(other.places.tracks.into_iter().map(included));
        draft.markers.extend(other.draft.markers);
        places.markers.extend(other.places.markers.into_iter().map(included));
        places.clauses.extend(other.places.clauses);
        places.may_lack_variables |= other.places.may_lack_variables;
        let other_fps = Some(other.draft.fps).filter(|fps| *fps != FrameRate::default());
        places.included_fps = places.included_fps.or(other_fps).or(other.places.included_fps);
        places.incomplete |= other.places.incomplete;
        places.left_out.add(other.places.left_out);
        places.media.add(other.places.media);
        respawned
    }
}

fn type_of(value: &VariableValue) -> &'static str {
    match value {
        VariableValue::Bool(_) => "true or false",
        VariableValue::Number(_) => "a number",
        _ => "text",
    }
}

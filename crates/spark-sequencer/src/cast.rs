//! Which entity plays each role of one player.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::ids::EntityId;
use crate::index::{RoleId, ShortTable};
use crate::sequence::Program;
use crate::sink::{EntitySink, NoticeKind};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Casting {
    /// The sink has not been asked yet.
    Unasked,
    /// The sink knows of no such entity.
    Absent,
    /// The same, and the game has been told.
    ReportedAbsent,
    Bound(EntityId),
    /// The sink reported that the entity no longer exists.
    Gone,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    /// By name, so that they outlive an edit of the sequence.
    by_hand: BTreeMap<Arc<str>, EntityId>,
    roles: ShortTable<RoleId, Casting>,
    /// The roles that were bound by hand when the layer last bound its slots, and have been unbound since.
    unbound: BTreeSet<Arc<str>>,
    /// Some role has another entity than when the layer last bound its slots.
    pub(crate) changed: bool,
    /// Not yet delivered.
    pub(crate) notices: Vec<NoticeKind>,
}

impl Cast {
    /// Forgets what the sink said, so that it is asked again.
    pub(crate) fn reset(&mut self, program: &Program) {
        self.roles = ShortTable::filled(Casting::Unasked, program.roles.len());
        for (name, entity) in &self.by_hand {
            if let Some(role) = program.role(name) {
                self.roles[role] = Casting::Bound(*entity);
            }
        }
        self.changed = true;
    }

    /// Who plays each role now, for an end that has to be committed after they have changed.
    pub(crate) fn frozen(&self) -> Self {
        Self { changed: true, notices: Vec::new(), ..self.clone() }
    }

    /// The layer has bound its slots to these entities.
    pub(crate) fn mark_bound(&mut self) {
        self.changed = false;
        self.unbound.clear();
    }

    /// Whether a role, which the layer last bound to `entity`, has or may have another now.
    pub(crate) fn is_recast(&self, program: &Program, role: &str, entity: EntityId) -> bool {
        match self.by_hand(role).or_else(|| self.entity(program.role(role)?)) {
            Some(now) => now != entity,
            None => self.unbound.contains(role),
        }
    }

    pub(crate) fn by_hand(&self, role: &str) -> Option<EntityId> {
        self.by_hand.get(role).copied()
    }

    pub(crate) fn all_by_hand(&self) -> impl Iterator<Item = (&str, EntityId)> {
        self.by_hand.iter().map(|(role, entity)| (&**role, *entity))
    }

    /// It shows after the next [`reset`](Self::reset).
    pub(crate) fn forget_by_hand(&mut self) {
        self.by_hand.clear();
    }

    /// With `None`, the sink is asked again. The program need not have the role.
    pub(crate) fn bind(&mut self, program: &Program, name: Arc<str>, entity: Option<EntityId>) {
        if let Some(role) = program.role(&name) {
            self.roles[role] = entity.map_or(Casting::Unasked, Casting::Bound);
            self.changed = true;
        }
        match entity {
            Some(entity) => drop(self.by_hand.insert(name, entity)),
            None => self.unbound.extend(self.by_hand.remove(&name).map(|_| name)),
        }
    }

    /// Leaves a role without an entity, and without a notice.
    pub(crate) fn pass_over(&mut self, role: RoleId) {
        self.roles[role] = Casting::Gone;
    }

    pub(crate) fn entity(&self, role: RoleId) -> Option<EntityId> {
        if let Casting::Bound(entity) = self.roles[role] { Some(entity) } else { None }
    }

    pub(crate) fn is_gone(&self, role: RoleId) -> bool {
        self.roles[role] == Casting::Gone
    }

    /// Asks the sink, unless it has been asked.
    pub(crate) fn find(&mut self, program: &Program, role: RoleId, sink: &mut dyn EntitySink) -> Option<EntityId> {
        if self.roles[role] == Casting::Unasked {
            self.roles[role] = sink.find_role(&program.roles[role].name).map_or(Casting::Absent, Casting::Bound);
        }
        self.entity(role)
    }

    /// The same for a role that an edit may have removed from the program.
    pub(crate) fn find_named(&mut self, program: &Program, name: &str, sink: &mut dyn EntitySink) -> Option<EntityId> {
        match program.role(name) {
            Some(role) => self.find(program, role, sink),
            None => self.by_hand(name).or_else(|| sink.find_role(name)),
        }
    }

    /// For a role that is about to be used: asks again if it was absent, and reports once if it still is.
    pub(crate) fn require(&mut self, program: &Program, role: RoleId, sink: &mut dyn EntitySink) -> Option<EntityId> {
        if matches!(self.roles[role], Casting::Absent | Casting::ReportedAbsent)
            && let Some(entity) = sink.find_role(&program.roles[role].name)
        {
            self.roles[role] = Casting::Bound(entity);
            self.changed = true;
        }
        let entity = self.find(program, role, sink);
        self.report_if_absent(program, role);
        entity
    }

    pub(crate) fn report_if_absent(&mut self, program: &Program, role: RoleId) {
        if self.roles[role] == Casting::Absent {
            self.roles[role] = Casting::ReportedAbsent;
            self.notices.push(NoticeKind::Unbound { role: program.roles[role].name.clone() });
        }
    }

    pub(crate) fn report_gone(&mut self, program: &Program, role: RoleId) {
        if !self.is_gone(role) {
            self.roles[role] = Casting::Gone;
            self.changed = true;
            self.notices.push(NoticeKind::Gone { role: program.roles[role].name.clone() });
        }
    }
}

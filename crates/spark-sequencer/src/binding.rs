//! Which entity plays each role of one player.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::ids::EntityId;
use crate::sequence::Program;
use crate::sink::{EntitySink, NoticeKind};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Casting {
    Unasked,
    Absent { reported: bool },
    Bound(EntityId),
    Gone,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    /// By name, so that they outlive an edit of the sequence.
    by_hand: BTreeMap<Arc<str>, EntityId>,
    roles: Vec<Casting>,
    /// Some role has another entity since this was last cleared.
    pub(crate) changed: bool,
    /// Not yet delivered.
    pub(crate) reports: Vec<NoticeKind>,
}

impl Cast {
    /// Forgets what the sink said, so that it is asked again.
    pub(crate) fn reset(&mut self, program: &Program) {
        self.roles.clear();
        self.roles.resize(program.roles.len(), Casting::Unasked);
        for (name, entity) in &self.by_hand {
            if let Some(role) = program.role(name) {
                self.roles[role as usize] = Casting::Bound(*entity);
            }
        }
        self.changed = true;
    }

    pub(crate) fn trade_roles(&mut self, other: &mut Self) {
        core::mem::swap(&mut self.roles, &mut other.roles);
        self.changed = true;
    }

    pub(crate) fn by_hand(&self) -> impl Iterator<Item = (&str, EntityId)> {
        self.by_hand.iter().map(|(role, entity)| (&**role, *entity))
    }

    pub(crate) fn forget_bindings(&mut self) {
        self.by_hand.clear();
    }

    /// With `None`, the sink is asked again.
    pub(crate) fn bind(&mut self, program: &Program, role: u32, entity: Option<EntityId>) {
        let name = &program.roles[role as usize].name;
        match entity {
            Some(entity) => self.by_hand.insert(name.clone(), entity),
            None => self.by_hand.remove(name),
        };
        self.roles[role as usize] = entity.map_or(Casting::Unasked, Casting::Bound);
        self.changed = true;
    }

    pub(crate) fn entity(&self, role: u32) -> Option<EntityId> {
        if let Casting::Bound(entity) = self.roles[role as usize] { Some(entity) } else { None }
    }

    /// Asks the sink, unless it has been asked.
    pub(crate) fn find(&mut self, program: &Program, role: u32, sink: &mut dyn EntitySink) -> Option<EntityId> {
        if self.roles[role as usize] == Casting::Unasked {
            let found = sink.find_role(&program.roles[role as usize].name);
            self.roles[role as usize] = found.map_or(Casting::Absent { reported: false }, Casting::Bound);
        }
        self.entity(role)
    }

    /// For a role that is about to be used: asks again if it was absent, and reports once if it still is.
    pub(crate) fn require(&mut self, program: &Program, role: u32, sink: &mut dyn EntitySink) -> Option<EntityId> {
        if let Casting::Absent { .. } = self.roles[role as usize]
            && let Some(entity) = sink.find_role(&program.roles[role as usize].name)
        {
            self.roles[role as usize] = Casting::Bound(entity);
            self.changed = true;
        }
        self.find(program, role, sink);
        self.report_if_absent(program, role);
        self.entity(role)
    }

    pub(crate) fn report_if_absent(&mut self, program: &Program, role: u32) {
        if let Casting::Absent { reported: reported @ false } = &mut self.roles[role as usize] {
            *reported = true;
            self.reports.push(NoticeKind::Unbound { role: program.roles[role as usize].name.clone() });
        }
    }

    pub(crate) fn report_gone(&mut self, program: &Program, role: u32) {
        if core::mem::replace(&mut self.roles[role as usize], Casting::Gone) != Casting::Gone {
            self.reports.push(NoticeKind::Gone { role: program.roles[role as usize].name.clone() });
            self.changed = true;
        }
    }

    pub(crate) fn is_gone(&self, role: u32) -> bool {
        self.roles[role as usize] == Casting::Gone
    }
}

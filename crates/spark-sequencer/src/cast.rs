//! Which entity plays each role of one player.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::ids::{EntityId, PlayerId};
use crate::index::{RoleId, ShortTable, Table};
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
    /// The player spawns it, and it does not exist now.
    Unspawned,
    /// The sink reported that the entity no longer exists.
    Gone,
}

/// What the sink said of an entity.
#[derive(Clone, Copy, Debug)]
struct Answer {
    entity: EntityId,
    is_yes: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    /// Whose it is.
    pub(crate) player: PlayerId,
    /// By name, so that they outlive an edit of the sequence.
    by_hand: BTreeMap<Arc<str>, EntityId>,
    roles: ShortTable<RoleId, Casting>,
    /// The roles that were bound by hand when the layer last bound its slots, and have been unbound since.
    unbound: BTreeSet<Arc<str>>,
    /// For each role, the last entity of which the sink was asked whether it takes clips. Empty if no role has any.
    clip_takers: Table<RoleId, Option<Answer>>,
    /// The same for whether the origin places it. Empty until the player has an origin.
    origin_takers: Table<RoleId, Option<Answer>>,
    /// The clips that have been reported as unknown.
    unknown_clips: BTreeSet<(RoleId, Arc<str>)>,
    /// Some role has another entity than when the layer last bound its slots.
    pub(crate) changed: bool,
    /// The same for an entity that is spawned, despawned or gone, which is no jump for the others.
    pub(crate) came_or_went: bool,
    /// While an end is committed: the spawned entities that go with it. They are read, and not written.
    pub(crate) departing: BTreeMap<RoleId, EntityId>,
    /// Not yet delivered.
    pub(crate) notices: Vec<NoticeKind>,
}

impl Cast {
    pub(crate) fn new(program: &Program, player: PlayerId) -> Self {
        let mut cast = Self { player, ..Self::default() };
        cast.reset(program);
        cast
    }

    /// Forgets what the sink said, so that it is asked again.
    pub(crate) fn reset(&mut self, program: &Program) {
        self.roles = ShortTable::filled(Casting::Unasked, program.roles.len());
        self.clip_takers = Table::filled(None, if program.has_clips { program.roles.len() } else { 0 });
        self.origin_takers = Table::default();
        self.unknown_clips.clear();
        for actor in program.spawns.actors.iter() {
            self.roles[actor.role] = Casting::Unspawned;
        }
        for (name, entity) in &self.by_hand {
            if let Some(role) = program.role(name) {
                self.roles[role] = Casting::Bound(*entity);
            }
        }
        for &role in &program.virtual_roles {
            self.pass_over(role);
        }
        self.changed = true;
    }

    /// Who plays each role now, for an end that has to be committed after they have changed.
    pub(crate) fn frozen(&self) -> Self {
        Self { changed: true, notices: Vec::new(), ..self.clone() }
    }

    /// Whether the layer has to bind its slots again, or the game to be told something.
    #[inline]
    pub(crate) fn has_news(&self) -> bool {
        self.changed || self.came_or_went || !self.notices.is_empty()
    }

    /// The layer has bound its slots to these entities.
    pub(crate) fn mark_bound(&mut self) {
        self.changed = false;
        self.came_or_went = false;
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
        if let Some(role) = program.role(&name).filter(|&role| !program.roles[role].is_virtual) {
            let unbound = if program.roles[role].is_spawned { Casting::Unspawned } else { Casting::Unasked };
            self.roles[role] = entity.map_or(unbound, Casting::Bound);
            self.changed = true;
        }
        match entity {
            Some(entity) => drop(self.by_hand.insert(name, entity)),
            None => self.unbound.extend(self.by_hand.remove(&name).map(|_| name)),
        }
    }

    /// Has a spawned entity play its role, unless the sink has reported it gone.
    pub(crate) fn enter(&mut self, role: RoleId, entity: EntityId) {
        if ![Casting::Bound(entity), Casting::Gone].contains(&self.roles[role]) {
            self.roles[role] = Casting::Bound(entity);
            self.came_or_went = true;
        }
    }

    /// A role has been spawned anew, so it no longer matters that its last entity was gone.
    pub(crate) fn forget_loss(&mut self, role: RoleId) {
        if self.is_gone(role) {
            self.roles[role] = Casting::Unspawned;
        }
    }

    /// A spawned entity is about to go.
    pub(crate) fn dismiss(&mut self, role: RoleId, entity: EntityId) {
        if self.roles[role] == Casting::Bound(entity) {
            self.roles[role] = Casting::Unspawned;
            self.came_or_went = true;
        }
    }

    /// Has the sink asked for a spawned role that has no entity.
    pub(crate) fn leave_to_sink(&mut self, role: RoleId) {
        if self.roles[role] == Casting::Unspawned {
            self.roles[role] = Casting::Unasked;
        }
    }

    /// Whether the player makes a role's entity, as opposed to the game.
    #[inline]
    pub(crate) fn spawns(&self, program: &Program, role: RoleId) -> bool {
        program.roles[role].is_spawned && self.by_hand(&program.roles[role].name).is_none()
    }

    /// The same by name. The program need not have the role.
    pub(crate) fn spawns_named(&self, program: &Program, name: &str) -> bool {
        program.role(name).is_some_and(|role| self.spawns(program, role))
    }

    /// Asks the sink once for each entity, and reports a no.
    pub(crate) fn takes_clips(
        &mut self,
        program: &Program,
        role: RoleId,
        entity: EntityId,
        sink: &mut dyn EntitySink,
    ) -> bool {
        if let Some(known) = self.clip_takers[role].filter(|known| known.entity == entity) {
            return known.is_yes;
        }
        let takes_clips = sink.takes_clips(entity);
        if !takes_clips {
            self.notices.push(NoticeKind::NoClips { role: program.roles[role].name.clone() });
        }
        self.clip_takers[role] = Some(Answer { entity, is_yes: takes_clips });
        takes_clips
    }

    pub(crate) fn report_unknown_clip(&mut self, program: &Program, role: RoleId, clip: &Arc<str>) {
        if self.unknown_clips.insert((role, clip.clone())) {
            self.notices.push(NoticeKind::UnknownClip { role: program.roles[role].name.clone(), clip: clip.clone() });
        }
    }

    /// Whether the origin places a role that has no parent. The sink is asked once for each entity.
    pub(crate) fn takes_origin(&mut self, program: &Program, role: RoleId, sink: &mut dyn EntitySink) -> bool {
        let Some(entity) = self.find(program, role, sink) else { return true };
        if self.origin_takers.is_empty() {
            self.origin_takers = Table::filled(None, program.roles.len());
        }
        if let Some(known) = self.origin_takers[role].filter(|known| known.entity == entity) {
            return known.is_yes;
        }
        let is_yes = self.spawns(program, role) || sink.takes_origin(self.player, entity);
        self.origin_takers[role] = Some(Answer { entity, is_yes });
        is_yes
    }

    /// Whether the sink has said that the origin does not place a role's entity.
    pub(crate) fn refuses_origin(&self, role: RoleId) -> bool {
        let answer = if self.origin_takers.is_empty() { None } else { self.origin_takers[role] };
        answer.is_some_and(|answer| !answer.is_yes && self.entity(role) == Some(answer.entity))
    }

    /// Whoever the sink has for a name.
    pub(crate) fn ask_for(&self, name: &str, sink: &mut dyn EntitySink) -> Option<EntityId> {
        sink.find_role_for(self.player, name)
    }

    /// For a cue that is about to be sent. A role that no track drives is asked for anew, since nothing else would
    /// notice that the game has given its name to another entity.
    pub(crate) fn target(&mut self, program: &Program, role: RoleId, sink: &mut dyn EntitySink) -> Option<EntityId> {
        let own = &program.roles[role];
        if own.is_only_cued && matches!(self.roles[role], Casting::Bound(_)) && self.by_hand(&own.name).is_none() {
            self.roles[role] = Casting::Unasked;
        }
        self.require(program, role, sink)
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
            self.roles[role] = self.ask_for(&program.roles[role].name, sink).map_or(Casting::Absent, Casting::Bound);
        }
        self.entity(role)
    }

    /// The same, or else an entity that has just lost the role and can still be read.
    pub(crate) fn find_to_read(
        &mut self,
        program: &Program,
        role: RoleId,
        sink: &mut dyn EntitySink,
    ) -> Option<EntityId> {
        self.find(program, role, sink).or_else(|| self.departing.get(&role).copied())
    }

    /// The same as [`find`](Self::find), for a role that an edit may have removed from the program.
    pub(crate) fn find_named(&mut self, program: &Program, name: &str, sink: &mut dyn EntitySink) -> Option<EntityId> {
        match program.role(name) {
            Some(role) => self.find(program, role, sink),
            None => self.by_hand(name).or_else(|| self.ask_for(name, sink)),
        }
    }

    /// For a role that is about to be used: asks again if it was absent, and reports once if it still is.
    pub(crate) fn require(&mut self, program: &Program, role: RoleId, sink: &mut dyn EntitySink) -> Option<EntityId> {
        if matches!(self.roles[role], Casting::Absent | Casting::ReportedAbsent)
            && let Some(entity) = self.ask_for(&program.roles[role].name, sink)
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
            self.came_or_went = true;
            self.notices.push(NoticeKind::Gone { role: program.roles[role].name.clone() });
        }
    }
}

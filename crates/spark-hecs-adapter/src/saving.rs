//! Saves a director together with what ties it to a world, by name and never by entity id.

use std::collections::{BTreeMap, HashMap};

use hecs::{Entity, World};
use serde::{Deserialize, Serialize};
use spark_sequencer::{Director, Playback, PlayerId, Restored, Snapshot};

use crate::adapter::Adapter;
use crate::error::Error;
use crate::ids::hecs_entity;
use crate::prefabs::{PlayerRole, Spawned};
use crate::trigger::{Cause, Trigger, TriggerState};

/// The version of the layout follows it. Each layout is frozen.
const MAGIC: &[u8] = b"SPKW";
/// [`Ties`], and then the players.
const VERSION_1: u8 = 1;
/// [`Ties`], [`Loans`], and then the players. It is written only if there are loans.
const VERSION_2: u8 = 2;

/// A director's players, who plays their roles, and the state of every trigger, from [`Adapter::snapshot`].
///
/// It holds no entity ids, so it can be restored into a new world, and no components, which are the game's to save.
/// It is stored as one byte string, by [`to_bytes`](Self::to_bytes) or with the `serde` feature.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(into = "Vec<u8>", try_from = "Vec<u8>"))]
pub struct SceneSnapshot {
    players: Snapshot,
    ties: Ties,
    loans: Loans,
}

/// By player: each role that is played by an entity which another player has spawned, such as the target of a hit flash.
type Loans = BTreeMap<u64, Vec<Loan>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Loan {
    role: String,
    /// The player that spawns the entity, and its name for the role.
    owner: u64,
    owner_role: String,
}

impl Loan {
    fn new(role: &str, owner: &PlayerRole) -> Self {
        Self { role: role.into(), owner: owner.player.to_bits(), owner_role: owner.role.clone() }
    }

    fn owner(&self) -> PlayerRole {
        PlayerRole { player: PlayerId::from_bits(self.owner), role: self.owner_role.clone() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Ties {
    /// By player: each role that its own name would not find again, and its entity's name.
    cast: BTreeMap<u64, Vec<(String, String)>>,
    triggers: BTreeMap<TriggerKey, Vec<(Place, SavedState)>>,
}

/// The entity's name, the sequence and the event.
type TriggerKey = (Option<String>, String, Option<String>);
/// The bits of a world position.
type Place = [u32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum SavedState {
    Armed,
    Fired(u64),
}

impl Adapter {
    /// Saves the director's players and the world's triggers. Take it after [`run_triggers`](Self::run_triggers).
    pub fn snapshot(&self, world: &World, director: &Director) -> SceneSnapshot {
        let mut ties = Ties::default();
        let mut loans = Loans::new();
        let names = self.names.unique(world);
        let owners = self.spawn_owners(world, director);
        for player in director.players() {
            let id = player.id().to_bits();
            for role in player.sequence().roles().filter(|role| !player.is_spawned(role)) {
                let Some(entity) = player.entity(role).and_then(hecs_entity) else { continue };
                match (names.get(&entity), owners.get(&entity)) {
                    // It was found by its name, and will be again.
                    (Some(name), _) if name == role && !player.is_bound_by_hand(role) => {}
                    (_, Some(owner)) => loans.entry(id).or_default().push(Loan::new(role, owner)),
                    (Some(name), None) => ties.cast.entry(id).or_default().push((role.into(), name.clone())),
                    (None, None) => {}
                }
            }
        }
        for (key, group) in self.triggers(world) {
            let saved = group.into_iter().map(|(place, _, state)| match state {
                TriggerState::Fired(player) => (place, SavedState::Fired(player.to_bits())),
                TriggerState::Armed | TriggerState::Failed => (place, SavedState::Armed),
            });
            ties.triggers.insert(key, saved.collect());
        }
        SceneSnapshot { players: director.snapshot(), ties, loans }
    }

    /// The role of each entity that a player has spawned, or will spawn after a restore.
    fn spawn_owners(&self, world: &World, director: &Director) -> HashMap<Entity, PlayerRole> {
        let mut owners: HashMap<_, _> = self.prefabs.reservations().collect();
        for player in director.players() {
            for role in player.sequence().roles().filter(|role| player.is_spawned(role)) {
                // One that has been kept is the game's by now.
                let entity = player.entity(role).and_then(hecs_entity);
                if let Some(entity) = entity.filter(|entity| world.satisfies::<&Spawned>(*entity)) {
                    owners.insert(entity, PlayerRole { player: player.id(), role: role.into() });
                }
            }
        }
        owners
    }

    /// Does what [`Director::restore`] does, and puts back the triggers' states and the roles that were bound by hand.
    /// Spawn the game's entities and add the sequences first. The next update spawns the players' own.
    ///
    /// - A trigger is known by its entity's name and what it starts; among several such, by its position too. One that
    ///   was not saved keeps its state.
    /// - A role is bound again if its entity had a name of its own, was spawned by another player, or is a trigger and
    ///   this its latest player. `bind` is then called with each player, for any others.
    ///
    /// # Errors
    /// If a saved player's sequence has not been added. Then nothing changes.
    pub fn restore(
        &mut self,
        world: &mut World,
        director: &mut Director,
        snapshot: &SceneSnapshot,
        mut bind: impl FnMut(&mut Playback),
    ) -> Result<Restored, Error> {
        let states = self.match_triggers(world, &snapshot.ties);
        let started_by: HashMap<_, _> = states
            .iter()
            .filter_map(|(entity, state)| if let TriggerState::Fired(id) = state { Some((*id, *entity)) } else { None })
            .collect();
        self.names.doubt();
        let restored = director.restore(&snapshot.players, |player| {
            let cast = snapshot.ties.cast.get(&player.id().to_bits()).into_iter().flatten();
            let named = cast.filter_map(|(role, name)| Some((role.clone(), self.names.find(world, name)?)));
            let own = started_by
                .get(&player.id())
                .and_then(|entity| Some((world.get::<&Trigger>(*entity).ok()?.own_role.clone()?, *entity)));
            // An edit may have removed a role, which `Restored` reports as an edited sequence.
            for (role, entity) in own.into_iter().chain(named) {
                _ = player.bind(&role, entity);
            }
            for loan in snapshot.loans.get(&player.id().to_bits()).into_iter().flatten() {
                _ = player.bind(&loan.role, self.prefabs.reserve(world, loan.owner()));
            }
            bind(player);
        });
        let restored = restored.map_err(|error| Error::new(format_args!("cannot restore the scene: {error}")))?;
        for (entity, state) in states {
            if let Ok(trigger) = world.query_one_mut::<&mut Trigger>(entity) {
                trigger.state = state;
            }
        }
        Ok(restored)
    }

    /// Each group is sorted by place.
    fn triggers(&self, world: &World) -> BTreeMap<TriggerKey, Vec<(Place, Entity, TriggerState)>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (entity, trigger) in &mut world.query::<(Entity, &Trigger)>() {
            let event = if let Cause::Event(name) = &trigger.cause { Some(name.clone()) } else { None };
            let key = (self.names.name_of(world, entity), trigger.start.sequence().into(), event);
            let place = self.world_transform(world, entity).unwrap_or_default().position.map(f32::to_bits);
            groups.entry(key).or_default().push((place, entity, trigger.state));
        }
        groups.values_mut().for_each(|group| group.sort_unstable_by_key(|(place, entity, _)| (*place, entity.id())));
        groups
    }

    fn match_triggers(&self, world: &World, ties: &Ties) -> Vec<(Entity, TriggerState)> {
        let mut states = Vec::new();
        for (key, group) in self.triggers(world) {
            let Some(saved) = ties.triggers.get(&key) else { continue };
            let is_alone = saved.len() == 1 && group.len() == 1;
            let mut saved = saved.iter().peekable();
            for (place, entity, _) in group {
                while saved.next_if(|(other, _)| !is_alone && *other < place).is_some() {}
                states.extend(saved.next_if(|(other, _)| is_alone || *other == place).map(|(_, state)| match state {
                    SavedState::Armed => (entity, TriggerState::Armed),
                    SavedState::Fired(player) => (entity, TriggerState::Fired(PlayerId::from_bits(*player))),
                }));
            }
        }
        states
    }
}

impl SceneSnapshot {
    /// The snapshot as bytes, with a checksum, which every later release opens.
    pub fn to_bytes(&self) -> Vec<u8> {
        // Writing maps, lists and numbers to a `Vec` cannot fail.
        let written = if self.loans.is_empty() {
            postcard::to_extend(&(VERSION_1, &self.ties), MAGIC.to_vec())
        } else {
            postcard::to_extend(&(VERSION_2, &self.ties, &self.loans), MAGIC.to_vec())
        };
        let mut bytes = written.unwrap_or_default();
        bytes.extend(self.players.to_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = || Error::new("the scene snapshot is damaged or cut short");
        if !bytes.starts_with(MAGIC) {
            return Err(Error::new("these bytes are not a scene snapshot"));
        }
        let (checked, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(checked).to_le_bytes() != *checksum {
            return Err(damaged());
        }
        let (version, body) = checked.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or_else(damaged)?;
        let read = match *version {
            VERSION_1 => postcard::take_from_bytes(body).map(|(ties, rest)| ((ties, Loans::new()), rest)),
            VERSION_2 => postcard::take_from_bytes(body),
            _ => return Err(Error::new("the scene snapshot is from a later release")),
        };
        let ((ties, loans), players) = read.map_err(|_| damaged())?;
        Ok(Self { players: Snapshot::from_bytes(players).map_err(Error::new)?, ties, loans })
    }
}

impl From<SceneSnapshot> for Vec<u8> {
    fn from(snapshot: SceneSnapshot) -> Self {
        snapshot.to_bytes()
    }
}

impl TryFrom<Vec<u8>> for SceneSnapshot {
    type Error = Error;

    fn try_from(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::from_bytes(&bytes)
    }
}

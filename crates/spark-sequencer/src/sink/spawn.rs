//! The entities that players make, as sinks are told of them.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::batch::{Flags, Transforms};
use super::source::Source;
use crate::draft::Spawn;
use crate::ids::{EntityId, SpawnId};
use crate::pose::{Cells, ColumnSizes, Columns, Row};
use crate::value::PartialTransform;

/// One life of a spawned role. A sink is given it when it is to make the entity, and again when that life is over.
#[derive(Clone, Debug, PartialEq)]
pub struct RoleSpawn {
    pub(crate) source: Source,
    pub(crate) id: SpawnId,
    pub(crate) role: Arc<str>,
    pub(crate) spawn: Arc<Spawn>,
    /// Boxed, or this would be the largest kind of delivery, and set the size of all.
    pub(crate) transform: Box<PartialTransform>,
    pub(crate) parent: Option<EntityId>,
}

impl RoleSpawn {
    /// Where and when this call came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The same from its spawn to its despawn. Keep it with the entity, to tell that from a stranger with a reused id.
    pub fn id(&self) -> SpawnId {
        self.id
    }

    /// The role, by the player's name for it.
    pub fn role(&self) -> &str {
        &self.role
    }

    /// The game's name for what to make.
    pub fn prefab(&self) -> &str {
        &self.spawn.prefab
    }

    /// The spawn's parameters; empty if it has none.
    pub fn params(&self) -> &str {
        &self.spawn.params
    }

    /// Where to put the entity: the role's rest pose, placed by the player's origin, in the space in which the sink
    /// receives transforms. A channel that neither of those changes is `None`, so that it stays as the prefab has it.
    pub fn transform(&self) -> PartialTransform {
        *self.transform
    }

    /// Calls `write` with [`transform`](Self::transform) as a batch of one jump, so that a sink can place the new
    /// `entity` with the code that moves it later. What `write` reports is dropped.
    // For the hecs adapter, which depends on this exact version.
    #[doc(hidden)]
    pub fn place(&self, entity: EntityId, write: impl FnOnce(Transforms<'_>)) {
        let whole = Cells::of_transform(ColumnSizes::default(), 0);
        let cells = Cells {
            position: self.transform.position.map_or(Cells::NONE.position, |_| whole.position),
            rotation: self.transform.rotation.map_or(Cells::NONE.rotation, |_| whole.rotation),
            scale: self.transform.scale.map_or(Cells::NONE.scale, |_| whole.scale),
        };
        let mut columns = Columns::new(ColumnSizes { vectors: 2, rotations: 1, ..ColumnSizes::default() });
        columns.write(cells, *self.transform);
        write(Transforms::new(&[Row { entity, cells, owner: 0 }], &columns, true, &mut [Flags::default()], &mut false));
    }

    /// The entity that plays the role's parent, unless the sink wants world transforms.
    pub fn parent(&self) -> Option<EntityId> {
        self.parent
    }
}

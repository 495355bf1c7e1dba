//! Keeps a director's sequences the same as the loaded cutscenes.

use std::collections::{HashMap, HashSet};

use bevy_asset::{AssetEvent, AssetId, AssetServer, Assets, UntypedAssetId, VisitAssetDependencies};
use bevy_ecs::message::{MessageCursor, Messages};
use bevy_ecs::prelude::*;
use spark_sequencer::Director;

use crate::asset::Cutscene;

#[derive(Debug, Default)]
pub(super) struct Library {
    listings: HashMap<AssetId<Cutscene>, Listing>,
    changes: MessageCursor<AssetEvent<Cutscene>>,
    /// Edited, and waiting for their new sounds and scenes.
    edited: HashSet<AssetId<Cutscene>>,
}

/// A cutscene that has been played.
#[derive(Debug)]
pub(super) struct Listing {
    /// The director's name for it, which is its path if it has one.
    pub(super) name: String,
    /// What the log has been told of it since its last edit, so that a hundred doors warn once.
    pub(super) warnings: HashSet<String>,
}

impl Library {
    /// Gives the director a loaded cutscene, unless it has it.
    pub(super) fn list(
        &mut self,
        world: &World,
        director: &mut Director,
        id: AssetId<Cutscene>,
    ) -> Option<&mut Listing> {
        let sequence = world.resource::<Assets<Cutscene>>().get(id)?.sequence();
        Some(self.listings.entry(id).or_insert_with(|| {
            let mut name = display_name(world, id);
            if director.sequence(&name).is_some() {
                name = format!("{name} ({})", id_text(id));
            }
            director.add(sequence.renamed(&name));
            Listing { name, warnings: HashSet::new() }
        }))
    }

    pub(super) fn get_mut(&mut self, id: AssetId<Cutscene>) -> Option<&mut Listing> {
        self.listings.get_mut(&id)
    }

    /// Swaps edited cutscenes in under their players, and forgets those that are gone. Gives those that have been loaded or edited.
    pub(super) fn follow_assets(&mut self, world: &World, director: &mut Director) -> Vec<AssetId<Cutscene>> {
        for change in self.changes.read(world.resource::<Messages<AssetEvent<Cutscene>>>()) {
            match *change {
                AssetEvent::Added { id } | AssetEvent::Modified { id } => _ = self.edited.insert(id),
                AssetEvent::Removed { id } => {
                    self.edited.remove(&id);
                    if let Some(listing) = self.listings.remove(&id) {
                        director.remove(&listing.name);
                    }
                }
                AssetEvent::Unused { .. } | AssetEvent::LoadedWithDependencies { .. } => {}
            }
        }
        let cutscenes = world.resource::<Assets<Cutscene>>();
        let is_ready = |id: &AssetId<Cutscene>| cutscenes.get(*id).is_none_or(|own| !awaits_dependencies(world, own));
        let ready: Vec<_> = self.edited.extract_if(is_ready).collect();
        for &id in &ready {
            let (Some(listing), Some(cutscene)) = (self.listings.get_mut(&id), cutscenes.get(id)) else { continue };

            // A reload is a jump, and restarts the voices. So one that changes nothing is left out.
            if director.sequence(&listing.name).is_none_or(|old| old.fingerprint() != cutscene.sequence().fingerprint())
            {
                director.reload(cutscene.sequence().renamed(&listing.name));
                listing.warnings.clear();
            }
        }
        ready
    }
}

/// Its path, or else its sequence's name.
pub(super) fn display_name(world: &World, id: AssetId<Cutscene>) -> String {
    let path = world.resource::<AssetServer>().get_path(id).map(|path| path.to_string());
    let own = || Some(world.resource::<Assets<Cutscene>>().get(id)?.sequence().name().to_owned());
    path.or_else(own).unwrap_or_else(|| id_text(id))
}

fn id_text(id: AssetId<Cutscene>) -> String {
    match id {
        AssetId::Index { index, .. } => index.to_bits().to_string(),
        AssetId::Uuid { uuid } => uuid.to_string(),
    }
}

/// An asset that has failed, or that was made in code, is not loading.
pub(super) fn is_loading(world: &World, id: impl Into<UntypedAssetId>) -> bool {
    let states = world.resource::<AssetServer>().get_load_states(id);
    states.is_some_and(|(own, _, dependencies)| own.is_loading() || (own.is_loaded() && dependencies.is_loading()))
}

/// Bevy's own answer is "failed" as soon as one has failed, though others may still be on their way.
pub(super) fn awaits_dependencies(world: &World, cutscene: &Cutscene) -> bool {
    let mut is_waiting = false;
    cutscene.visit_dependencies(&mut |id| is_waiting |= is_loading(world, id));
    is_waiting
}

//! How the game asks about players, and commands them.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use spark_sequencer::{Director, Playback, Snapshot};

use super::state::Runtime;
use crate::asset::Cutscene;
use crate::player::{CutscenePlayer, Roster};

/// Commands players, by their entities. A command shows in queries at once, and in the world after the next `PostUpdate`.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::prelude::*;
///
/// fn controls(keys: Res<ButtonInput<KeyCode>>, mut cutscenes: Cutscenes) {
///     let Some(player) = cutscenes.current_mut() else { return };
///     if keys.just_pressed(KeyCode::Escape) {
///         player.skip();
///     }
///     player.set_speed(if keys.pressed(KeyCode::Tab) { 4.0 } else { 1.0 });
/// }
/// ```
#[derive(SystemParam, Debug)]
pub struct Cutscenes<'w> {
    runtime: ResMut<'w, Runtime>,
    roster: Res<'w, Roster>,
}

impl Cutscenes<'_> {
    /// The controls of an entity's player. There are none until its assets have loaded.
    pub fn get(&self, entity: Entity) -> Option<&Playback> {
        self.runtime.playback(entity, &self.roster)
    }

    /// The same, to `pause`, `seek`, `skip`, `choose`, `set_variable` and so on.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Playback> {
        let id = self.get(entity)?.id();
        self.runtime.director.player_mut(id)
    }

    /// The player of *the* cutscene: the top one that locks input. Doors and ambience do not count.
    pub fn current(&self) -> Option<Entity> {
        self.runtime.current()
    }

    /// That player's controls.
    pub fn current_mut(&mut self) -> Option<&mut Playback> {
        self.runtime.director.cutscene_mut()
    }

    /// Every player that has started, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Playback)> {
        self.runtime.playbacks()
    }

    /// Every player's controls, as for a change of language.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut Playback)> {
        let Runtime { director, players, .. } = &mut *self.runtime;
        director.players_mut().filter_map(|playback| Some((players.get(&playback.id())?.entity, playback)))
    }

    /// Pauses every player and its sound for a menu, or goes on. Pausing `Time<Virtual>` does the same.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.runtime.is_paused = is_paused;
    }

    /// Whether everything is paused: by [`set_paused`](Self::set_paused), or as of the last frame by the game's c
    pub fn is_paused(&self) -> bool {
        self.runtime.is_paused || self.runtime.director.is_paused()
    }

    /// Saves an entity's player, for [`CutscenePlayer::restore_from`]. Store it with [`Snapshot::to_bytes`]. `None` until the
    /// player has started.
    pub fn snapshot(&self, entity: Entity) -> Option<Snapshot> {
        self.runtime.director.snapshot_of(self.get(entity)?.id())
    }

    /// What all players show together, such as `subtitles()`, `fade()`, `camera()` and `spans()`.
    pub fn director(&self) -> &Director {
        &self.runtime.director
    }
}

/// [`Cutscenes`] for a system that only reads, such as a run condition or one that draws subtitles.
#[derive(SystemParam)]
#[expect(missing_debug_implementations, reason = "`Assets` has none")]
pub struct CutscenesRef<'w, 's> {
    runtime: Res<'w, Runtime>,
    roster: Res<'w, Roster>,
    cutscenes: Res<'w, Assets<Cutscene>>,
    players: Query<'w, 's, &'static CutscenePlayer>,
}

impl CutscenesRef<'_, '_> {
    /// As [`Cutscenes::get`].
    pub fn get(&self, entity: Entity) -> Option<&Playback> {
        self.runtime.playback(entity, &self.roster)
    }

    /// As [`Cutscenes::current`].
    pub fn current(&self) -> Option<Entity> {
        self.runtime.current()
    }

    /// As [`Cutscenes::iter`].
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Playback)> {
        self.runtime.playbacks()
    }

    /// As [`Cutscenes::director`].
    pub fn director(&self) -> &Director {
        &self.runtime.director
    }
}

/// A run condition for locking input: `walk.run_if(not(cutscene_active))`.
///
/// It holds from when a [`CutscenePlayer`] is inserted, through its loading, until it has blended out. A sequence with
/// `"cutscene": false` counts only until it has loaded and can say so.
pub fn cutscene_active(cutscenes: CutscenesRef) -> bool {
    let CutscenesRef { runtime, roster, cutscenes, players } = cutscenes;
    let would_lock = |entity: &Entity| {
        let cutscene = players.get(*entity).ok().and_then(|player| cutscenes.get(&player.cutscene));
        cutscene.is_none_or(|cutscene| cutscene.sequence().is_cutscene())
    };
    runtime.director.is_cutscene_active() || roster.waiting.iter().any(would_lock)
}

//! The component that plays a cutscene.

use bevy_asset::Handle;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use spark_sequencer::{IntoTime, Snapshot, Start, VariableValue};

use crate::asset::Cutscene;

/// Plays a cutscene, from when it and its scenes and sounds have loaded until it is removed or its entity is despawned.
///
/// Put it on the root of the scene that it animates. The cutscene then plays where that root stands, and looks for its roles
/// among the root's descendants before the rest of the world. Command it through [`Cutscenes`](crate::Cutscenes). To play
/// something else, insert another.
///
/// ```
/// # use bevy::prelude::*;
/// use spark_bevy::prelude::*;
///
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     let hero = commands.spawn(WorldAssetRoot(assets.load("hero.glb#Scene0"))).id();
///     commands.spawn((
///         WorldAssetRoot(assets.load("harbour.glb#Scene0")),
///         Transform::from_xyz(40.0, 0.0, 0.0),
///         CutscenePlayer::new(assets.load("harbour.json")).bind("hero", hero).blend(1.0, 1.0),
///     ));
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = enlist, on_discard = dismiss)]
#[require(CutsceneStatus)]
#[must_use]
pub struct CutscenePlayer {
    pub(crate) cutscene: Handle<Cutscene>,
    /// It is given the cutscene's name when that has loaded.
    pub(crate) start: Start,
    pub(crate) bindings: Vec<(String, Entity)>,
    pub(crate) scene: Option<Entity>,
    pub(crate) leader: Option<Entity>,
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) at_end: AtEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AtEnd {
    Stay,
    Remove,
    Despawn,
}

impl CutscenePlayer {
    /// Plays `cutscene` as its file has it.
    ///
    /// When it has finished the player stays, with the fade that it ended on, and can be played again.
    pub fn new(cutscene: Handle<Cutscene>) -> Self {
        Self {
            cutscene,
            start: Start::default(),
            bindings: Vec::new(),
            scene: None,
            leader: None,
            snapshot: None,
            at_end: AtEnd::Stay,
        }
    }

    /// What it plays.
    pub fn cutscene(&self) -> &Handle<Cutscene> {
        &self.cutscene
    }

    /// Has `entity` play `role`. The roles within it, such as its bones, are then sought among its descendants.
    pub fn bind(mut self, role: impl Into<String>, entity: Entity) -> Self {
        self.bindings.push((role.into(), entity));
        self
    }

    /// Plays as if it were on `root`, so that one scene can have several players.
    pub fn in_scene(self, root: Entity) -> Self {
        Self { scene: Some(root), ..self }
    }

    /// Starts on the tick on which the player of an earlier entity finishes, so that no frame shows the game in between. If that
    /// one is stopped instead, this never starts.
    pub fn after(self, leader: Entity) -> Self {
        Self { leader: Some(leader), ..self }
    }

    /// Goes on from what [`Cutscenes::snapshot`](crate::Cutscenes::snapshot) saved. That holds the variables, the language and
    /// the other options of a start, so those are not read from here. Bindings are, since a snapshot holds no entities.
    pub fn restore_from(self, snapshot: Snapshot) -> Self {
        Self { snapshot: Some(snapshot), ..self }
    }

    /// Removes this component once the cutscene has ended and blended out.
    pub fn remove_at_end(self) -> Self {
        Self { at_end: AtEnd::Remove, ..self }
    }

    /// Despawns the entity then, with its descendants.
    pub fn despawn_at_end(self) -> Self {
        Self { at_end: AtEnd::Despawn, ..self }
    }

    /// Replaces the file's own times for blending from the game and back to it.
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        self.with(|start| start.blend(blend_in, blend_out))
    }

    /// Picks the language of subtitles, choices and voices.
    pub fn language(self, language: impl Into<String>) -> Self {
        self.with(|start| start.language(language))
    }

    /// Sets one of the cutscene's variables.
    pub fn variable(self, name: impl Into<String>, value: impl Into<VariableValue>) -> Self {
        self.with(|start| start.variable(name, value))
    }

    /// Sets any other option of a [`Start`], such as `.with(|start| start.speed(2.0).from_marker("duel"))`. An origin counts
    /// only while the scene's root has no `Transform`, or one that changes nothing.
    pub fn with(self, options: impl FnOnce(Start) -> Start) -> Self {
        Self { start: options(self.start), ..self }
    }
}

/// How far a [`CutscenePlayer`] has come. The plugin writes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CutsceneStatus {
    /// For its assets, or for the player that it comes [after](CutscenePlayer::after).
    #[default]
    Waiting,
    /// Playing, paused, holding or blending out.
    Active,
    /// Finished or stopped.
    Ended,
    /// It could not start, and the log says why. It starts after all if a hot reload mends the file.
    Failed,
}

/// The players that the next update has to start or stop. Hooks and observers write it, so it stays in the world through an update.
#[derive(Resource, Debug, Default)]
pub(crate) struct Roster {
    /// In the order in which they were inserted.
    pub(crate) waiting: Vec<Entity>,
    /// Each with the fingerprint of the sequence that it failed on, if it had one.
    pub(crate) failed: Vec<(Entity, Option<u64>)>,
    pub(crate) dismissed: Vec<Entity>,
    /// Those of them that were still waiting.
    pub(crate) abandoned: Vec<Entity>,
    /// Whether a scene has been spawned, which may have brought roles back.
    pub(crate) has_new_scenes: bool,
}

fn enlist(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut status) = world.get_mut::<CutsceneStatus>(entity) {
        status.set_if_neq(CutsceneStatus::Waiting);
    }
    if let Some(mut roster) = world.get_resource_mut::<Roster>() {
        roster.waiting.push(entity);
    }
}

fn dismiss(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(mut status) = world.get_mut::<CutsceneStatus>(entity) {
        status.set_if_neq(CutsceneStatus::Ended);
    }
    if let Some(mut roster) = world.get_resource_mut::<Roster>() {
        if let Some(place) = roster.waiting.iter().position(|other| *other == entity) {
            roster.waiting.remove(place);
            roster.abandoned.push(entity);
        }
        roster.failed.retain(|(other, _)| *other != entity);
        roster.dismissed.push(entity);
    }
}

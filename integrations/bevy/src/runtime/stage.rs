//! The sinks over a Bevy world.

use std::collections::HashMap;
use std::time::Duration;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryEntityError;
use bevy_transform::components::Transform;
use spark_sequencer::__internal::Space;
use spark_sequencer::{
    ActiveClip, AudioSink, Camera, CameraSink, EntityId, EntitySink, Event, EventSink, Notice, PartialTransform,
    PlayerId, Properties, Property, PropertyId, RoleSpawn, Span, SpanPhase, SpanSink, StopReason, Time, Transforms,
    Value, Voice,
};

use super::outbox::{Cleanup, Outbox, Outgoing};
use super::state::{PlayerLink, Players};
use crate::asset::Cutscene;
use crate::camera::{CameraSweep, Sweep, find_camera, gameplay_view};
use crate::convert::{bevy_entity, entity_id, overlay, spark_transform};
use crate::events::{CutsceneEvent, CutsceneJump, CutsceneNotice, CutsceneSpan, CutsceneVoice, VoiceAction};
use crate::hierarchy::{is_within, parent_space, world_space};
use crate::prefabs::{CutsceneActor, spawn_actor};
use crate::properties::CutsceneProperties;
use crate::roles::RoleFinder;

/// How long the sounds are that the game plays itself, by the cues' names for them. Fades, ducks, and holds that wait for a line
/// need to know. The sounds that the plugin plays need no entry.
#[derive(Resource, Clone, Debug, Default)]
pub struct SoundLengths(HashMap<String, Duration>);

impl SoundLengths {
    /// What has been set for a sound.
    pub fn get(&self, sound: &str) -> Option<Duration> {
        self.0.get(sound).copied()
    }

    /// Says how long a sound is.
    pub fn set(&mut self, sound: impl Into<String>, length: Duration) {
        self.0.insert(sound.into(), length);
    }
}

/// The world, for one update.
pub(super) struct WorldStage<'a> {
    pub(super) world: &'a mut World,
    pub(super) transforms: &'a mut QueryState<&'static mut Transform>,
    pub(super) properties: &'a mut CutsceneProperties,
    pub(super) players: &'a mut Players,
    pub(super) outbox: &'a mut Outbox,
    pub(super) clips: &'a mut Vec<ActiveClip>,
    pub(super) roles: RoleFinder,
}

impl PlayerLink {
    pub(super) fn find_role(&self, world: &mut World, roles: &mut RoleFinder, role: &str) -> Option<Entity> {
        roles.find(world, std::iter::once(self.root).chain(self.actors.iter().copied()), role)
    }
}

impl WorldStage<'_> {
    fn cutscene_of(&self, player: PlayerId) -> Option<&Cutscene> {
        self.world.resource::<Assets<Cutscene>>().get(&self.players.get(&player)?.cutscene)
    }

    fn tell(&mut self, player: PlayerId, outgoing: impl FnOnce(&PlayerLink) -> Outgoing) {
        self.outbox.events.extend(self.players.get(&player).map(outgoing));
    }

    fn tell_span(&mut self, span: &Span, phase: SpanPhase) {
        self.tell(span.source().player(), |link| {
            Outgoing::Span(CutsceneSpan { entity: link.entity, phase, span: span.clone() })
        });
    }

    fn tell_voice(&mut self, voice: &Voice, action: VoiceAction) {
        self.tell(voice.source().player(), |link| {
            Outgoing::Voice(CutsceneVoice {
                entity: link.entity,
                cutscene: link.cutscene.id(),
                action,
                voice: voice.clone(),
            })
        });
    }

    fn release_actor(&mut self, spawn: &RoleSpawn, entity: Entity) {
        if let Some(link) = self.players.get_mut(&spawn.source().player()) {
            link.actors.retain(|actor| *actor != entity);
        }
    }
}

impl EntitySink for WorldStage<'_> {
    fn transforms(&mut self, batch: Transforms<'_>) {
        let mut jumped = Vec::new();
        let mut transforms = self.transforms.query_mut(&mut *self.world);
        for item in batch {
            let Some(entity) = bevy_entity(item.entity()) else { continue };
            match transforms.get_mut(entity) {
                Ok(mut transform) => _ = transform.set_if_neq(overlay(&transform, item.transform())),
                Err(QueryEntityError::NotSpawned(_)) => item.report_gone(),
                Err(_) => item.report_missing(),
            }
            if item.is_jump() {
                jumped.push(CutsceneJump { entity });
            }
        }
        if !jumped.is_empty() {
            self.world.write_message_batch(jumped);
        }
    }

    fn properties(&mut self, batch: Properties<'_>) {
        self.properties.write(self.world, batch);
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        clips.clone_into(self.clips);
    }

    #[cfg(feature = "animation")]
    fn takes_clips(&mut self, entity: EntityId) -> bool {
        bevy_entity(entity).is_some_and(|entity| crate::clips::takes_clips(self.world, entity))
    }

    #[cfg(not(feature = "animation"))]
    fn takes_clips(&mut self, _: EntityId) -> bool {
        false
    }

    #[cfg(feature = "animation")]
    fn has_clip(&mut self, entity: EntityId, clip: &str) -> bool {
        bevy_entity(entity).is_some_and(|entity| crate::clips::has_clip(self.world, entity, clip))
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let player = spawn.source().player();
        let scene = self.cutscene_of(player).and_then(|cutscene| cutscene.prefabs.get(spawn.prefab()).cloned());
        let link = self.players.get_mut(&player)?;
        let entity = spawn_actor(self.world, link.entity, spawn, scene)?;
        link.actors.push(entity);
        self.roles = RoleFinder::default();
        Some(entity_id(entity))
    }

    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let Some(entity) = bevy_entity(entity) else { return };
        self.release_actor(spawn, entity);
        self.outbox.cleanups.push(Cleanup::Actor(entity, spawn.id()));
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let Some(entity) = bevy_entity(entity) else { return };
        self.release_actor(spawn, entity);
        if let Ok(mut entity) = self.world.get_entity_mut(entity) {
            entity.remove::<CutsceneActor>();
        }
    }

    fn find_role_for(&mut self, player: PlayerId, role: &str) -> Option<EntityId> {
        self.players.get(&player)?.find_role(self.world, &mut self.roles, role).map(entity_id)
    }

    /// What is under the root has been placed by it. And if the root moved with what it placed, that would never end.
    fn takes_origin(&mut self, player: PlayerId, entity: EntityId) -> bool {
        let (Some(link), Some(entity)) = (self.players.get(&player), bevy_entity(entity)) else { return true };
        let has_place = self.world.get::<Transform>(link.root).is_some();
        !(has_place && (is_within(self.world, entity, link.root) || is_within(self.world, link.root, entity)))
    }

    fn resolve_property(&mut self, path: &str) -> Option<PropertyId> {
        self.properties.resolve(self.world, path)
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        bevy_entity(entity).and_then(|entity| self.world.get(entity)).map(spark_transform).into()
    }

    fn read_world_transform(&mut self, entity: EntityId) -> Option<spark_sequencer::Transform> {
        world_space(self.world, bevy_entity(entity)?).map(Space::to_transform)
    }

    /// A scene's root that changes nothing is as good as none, and leaves the pose a pure function of time.
    fn read_parent_transform(&mut self, entity: EntityId) -> Option<spark_sequencer::Transform> {
        let parent = parent_space(self.world, bevy_entity(entity)?)?.to_transform();
        (parent != spark_sequencer::Transform::IDENTITY).then_some(parent)
    }

    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        self.properties.read(self.world, bevy_entity(entity)?, property)
    }
}

/// The view is written once, after the frame's last update, so this only answers questions.
impl CameraSink for WorldStage<'_> {
    fn set_camera(&mut self, _: &Camera) {}

    fn gameplay_camera(&mut self) -> Option<Camera> {
        let camera = find_camera(self.world)?;
        let view = gameplay_view(self.world, camera)?;
        #[cfg(feature = "render")]
        let view = crate::render::with_games_focus(self.world, camera, view);
        Some(view)
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        let CameraSweep(system) = *self.world.get_resource()?;
        self.world.run_system_with(system, Sweep { from: from.into(), to: to.into(), radius }).ok()?
    }
}

impl EventSink for WorldStage<'_> {
    fn event(&mut self, event: &Event) {
        self.tell(event.source().player(), |link| {
            Outgoing::Event(CutsceneEvent { entity: link.entity, event: event.clone() })
        });
    }

    fn notice(&mut self, notice: &Notice) {
        self.tell(notice.source().player(), |link| {
            Outgoing::Notice(CutsceneNotice { entity: link.entity, notice: notice.clone() })
        });
    }
}

/// Those that last are told once, after the frame's last update.
impl SpanSink for WorldStage<'_> {
    fn begin_span(&mut self, span: &Span) {
        self.tell_span(span, SpanPhase::Begin);
    }

    fn end_span(&mut self, span: &Span) {
        self.tell_span(span, SpanPhase::End);
    }
}

impl AudioSink for WorldStage<'_> {
    fn start(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Start);
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        self.tell_voice(voice, VoiceAction::Stop(reason));
    }

    fn pause(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Pause);
    }

    fn resume(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Resume);
    }

    fn set_speed(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Change);
    }

    fn set_position(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Change);
    }

    fn set_gain(&mut self, voice: &Voice) {
        self.tell_voice(voice, VoiceAction::Change);
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        self.world.resource::<SoundLengths>().get(sound).map(Into::into)
    }

    #[cfg(feature = "audio")]
    fn length_for(&mut self, player: PlayerId, sound: &str) -> Option<Time> {
        let handle = self.cutscene_of(player).and_then(|cutscene| cutscene.sounds.get(sound));
        let sounds = self.world.get_resource::<Assets<crate::asset::CutsceneSound>>();
        let own = handle.and_then(|handle| Some(sounds?.get(handle)?.length().into()));
        own.or_else(|| self.length(sound))
    }
}

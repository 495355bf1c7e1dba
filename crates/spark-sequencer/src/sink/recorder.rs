use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Time};

use super::{
    ActiveClip, AudioSink, CameraSink, Delivery, EntitySink, Event, EventSink, Notice, Properties, Property, RoleSpawn,
    ScreenSink, Span, SpanSink, Stage, StopReason, Subtitle, Transforms, Voice,
};
use crate::camera::Camera;
use crate::ids::EntityId;
use crate::value::{Fade, PartialTransform, Value};

/// A stage for tests and tools: it has every sink, keeps what it receives, and reads back what it holds.
///
/// It starts empty, and makes an entity for each role that it is asked to find or to spawn. A spawned entity
/// goes by its role's name, until it is despawned. Of several at once, the newest does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recorder {
    ids: BTreeMap<String, EntityId>,
    entities: Vec<RecordedEntity>,
    /// For each role, the entities that were spawned and have not been despawned, oldest first.
    spawned: BTreeMap<String, Vec<EntityId>>,
    camera: Option<Camera>,
    gameplay_camera: Option<Camera>,
    subtitles: Vec<Subtitle>,
    spans: Vec<Span>,
    fade: Option<Fade>,
    log: Vec<Delivery>,
    lengths: BTreeMap<String, Time>,
    world_space: bool,
}

/// What a [`Recorder`] holds for one entity. Change it to stand for what the game does.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordedEntity {
    /// The last value of each channel that has one.
    pub transform: PartialTransform,
    /// Whether the last write of the transform was a jump.
    pub jump: bool,
    /// The last value of each property, by path.
    pub properties: BTreeMap<String, Value>,
    /// The clips that it plays.
    pub clips: Vec<ActiveClip>,
    /// What it was made from, if a player spawned it.
    pub prefab: Option<String>,
    /// Set this to have the entity reported as gone.
    pub gone: bool,
}

impl Recorder {
    /// An empty stage.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for world transforms, as a game with no hierarchy does.
    #[must_use]
    pub fn with_world_transforms(self) -> Self {
        Self { world_space: true, ..self }
    }

    /// Reports a length for a sound. By default none has one.
    #[must_use]
    pub fn with_sound(mut self, sound: impl Into<String>, length: impl IntoTime) -> Self {
        self.set_sound_length(sound, length);
        self
    }

    /// The same, later on.
    pub fn set_sound_length(&mut self, sound: impl Into<String>, length: impl IntoTime) {
        self.lengths.extend(length.into_time().ok().map(|length| (sound.into(), length)));
    }

    /// Sets the game's own camera, which blends start from and return to.
    pub fn set_gameplay_camera(&mut self, camera: Option<Camera>) {
        self.gameplay_camera = camera;
    }

    /// The id of the entity called `name`, which is made if it is new.
    pub fn id(&mut self, name: &str) -> EntityId {
        self.ids.get(name).copied().unwrap_or_else(|| self.make(name))
    }

    fn make(&mut self, name: &str) -> EntityId {
        let id = EntityId(self.entities.len() as u64);
        self.entities.push(RecordedEntity::default());
        self.ids.insert(name.into(), id);
        id
    }

    /// The entity called `name`, if it has been made.
    pub fn entity(&self, name: &str) -> Option<&RecordedEntity> {
        self.ids.get(name).map(|id| &self.entities[id.0 as usize])
    }

    /// The entity called `name`, which is made if it is new.
    pub fn entity_mut(&mut self, name: &str) -> &mut RecordedEntity {
        let id = self.id(name);
        &mut self.entities[id.0 as usize]
    }

    /// Every entity, in the order of their names.
    pub fn recorded_entities(&self) -> impl Iterator<Item = (&str, &RecordedEntity)> {
        self.ids.iter().map(|(name, id)| (name.as_str(), &self.entities[id.0 as usize]))
    }

    /// The cutscene's camera; `None` before the first and after its release.
    pub fn live_camera(&self) -> Option<&Camera> {
        self.camera.as_ref()
    }

    /// The subtitles that are showing, oldest first.
    pub fn subtitles(&self) -> &[Subtitle] {
        &self.subtitles
    }

    /// The spans that last, as of the last update, oldest first.
    pub fn running_spans(&self) -> &[Span] {
        &self.spans
    }

    /// The fade, unless it is cleared.
    pub fn fade(&self) -> Option<Fade> {
        self.fade
    }

    /// Every cue, notice, spawn and despawn received, in order.
    pub fn log(&self) -> &[Delivery] {
        &self.log
    }

    /// Takes the log and leaves it empty.
    pub fn take_log(&mut self) -> Vec<Delivery> {
        core::mem::take(&mut self.log)
    }

    /// Clears every jump flag. Call it before an update, so that the flags afterwards speak of that update alone.
    pub fn clear_jumps(&mut self) {
        self.entities.iter_mut().for_each(|entity| entity.jump = false);
        self.camera.iter_mut().for_each(|camera| camera.jump = false);
    }

    fn living(&mut self, id: EntityId) -> Option<&mut RecordedEntity> {
        self.entities.get_mut(usize::try_from(id.0).ok()?).filter(|entity| !entity.gone)
    }
}

impl Stage for Recorder {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        Some(self)
    }

    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self)
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        Some(self)
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        Some(self)
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        Some(self)
    }
}

impl CameraSink for Recorder {
    fn set_camera(&mut self, camera: &Camera) {
        self.camera = Some(camera.clone());
    }

    fn release_camera(&mut self, _: bool) {
        self.camera = None;
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        self.gameplay_camera.clone()
    }
}

impl EntitySink for Recorder {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            match self.living(item.entity()) {
                Some(entity) => {
                    entity.transform = item.transform().or(entity.transform);
                    entity.jump = item.is_jump();
                }
                None => item.report_gone(),
            }
        }
    }

    fn properties(&mut self, batch: Properties<'_>) {
        let path = batch.property().path();
        for item in batch {
            match self.living(item.entity()) {
                Some(entity) => drop(entity.properties.insert(path.into(), item.value().clone())),
                None => item.report_gone(),
            }
        }
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.entities.iter_mut().for_each(|entity| entity.clips.clear());
        for clip in clips {
            if let Some(entity) = self.living(clip.entity) {
                entity.clips.push(clip.clone());
            }
        }
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        Some(self.id(role))
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let id = self.make(spawn.role());
        let entity = self.living(id)?;
        entity.transform = spawn.transform();
        entity.prefab = Some(spawn.prefab().into());
        self.spawned.entry(spawn.role().into()).or_default().push(id);
        self.log.push(Delivery::Spawn(spawn.clone(), id));
        Some(id)
    }

    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        if let Some(despawned) = self.living(entity) {
            despawned.gone = true;
        }
        let others = self.spawned.entry(spawn.role().into()).or_default();
        others.retain(|other| *other != entity);
        if self.ids.get(spawn.role()) == Some(&entity) {
            self.ids.remove(spawn.role());
            self.ids.extend(others.last().map(|newest| (spawn.role().into(), *newest)));
        }
        self.log.push(Delivery::Despawn(spawn.clone(), entity));
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        self.log.push(Delivery::Keep(spawn.clone(), entity));
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        self.living(entity).map_or(PartialTransform::NONE, |entity| entity.transform)
    }

    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        self.living(entity)?.properties.get(property.path()).cloned()
    }

    fn wants_world_transforms(&self) -> bool {
        self.world_space
    }
}

impl AudioSink for Recorder {
    fn start(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoiceStart(voice.clone()));
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        self.log.push(Delivery::VoiceStop(voice.clone(), reason));
    }

    fn pause(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoicePause(voice.clone()));
    }

    fn resume(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoiceResume(voice.clone()));
    }

    fn set_speed(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoiceSpeed(voice.clone()));
    }

    fn set_position(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoicePosition(voice.clone()));
    }

    fn set_gain(&mut self, voice: &Voice) {
        self.log.push(Delivery::VoiceGain(voice.clone()));
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        self.lengths.get(sound).copied()
    }
}

impl EventSink for Recorder {
    fn event(&mut self, event: &Event) {
        self.log.push(Delivery::Event(event.clone()));
    }

    fn notice(&mut self, notice: &Notice) {
        self.log.push(Delivery::Notice(notice.clone()));
    }
}

impl ScreenSink for Recorder {
    fn show_subtitle(&mut self, subtitle: &Subtitle) {
        self.subtitles.push(subtitle.clone());
        self.log.push(Delivery::SubtitleShow(subtitle.clone()));
    }

    fn hide_subtitle(&mut self, subtitle: &Subtitle) {
        if let Some(index) = self.subtitles.iter().position(|showing| showing.id() == subtitle.id()) {
            self.subtitles.remove(index);
        }
        self.log.push(Delivery::SubtitleHide(subtitle.clone()));
    }

    fn set_fade(&mut self, fade: Option<Fade>) {
        self.fade = fade;
    }
}

impl SpanSink for Recorder {
    fn begin_span(&mut self, span: &Span) {
        self.spans.push(span.clone());
        self.log.push(Delivery::SpanBegin(span.clone()));
    }

    fn update_span(&mut self, span: &Span) {
        if let Some(running) = self.spans.iter_mut().find(|running| running.id() == span.id()) {
            running.clone_from(span);
        }
    }

    fn end_span(&mut self, span: &Span) {
        self.spans.retain(|running| running.id() != span.id());
        self.log.push(Delivery::SpanEnd(span.clone()));
    }
}

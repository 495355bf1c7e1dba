//! A game in which every value can be read, and which notes each call that breaks a sink's contract.

use spark_sequencer::*;

use super::entity::{Entity, property_index};
use super::heard::Heard;
use super::spawns::Spawns;
use crate::random::{ENTITIES, Offer, SOUNDS};

/// What one update did to a transform or to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Motion {
    #[default]
    Unwritten,
    Smooth,
    Jump,
}

impl Motion {
    fn written(jump: bool) -> Self {
        if jump { Self::Jump } else { Self::Smooth }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motions {
    pub(super) entities: [Motion; ENTITIES.len()],
    pub(super) camera: Motion,
    pub(super) camera_release: Motion,
}

#[derive(Clone)]
pub(super) struct World {
    /// In the order of `ENTITIES`; `None` once despawned.
    pub(super) entities: Vec<Option<Entity>>,
    pub(super) spawns: Spawns,
    /// Without its jump flag, which is in `motions`.
    pub(super) camera: Option<Camera>,
    /// Of the last update.
    pub(super) motions: Motions,
    /// In the last update.
    pub(super) has_read_gameplay_camera: bool,
    /// In any update.
    pub(super) has_blocked_a_camera: bool,
    /// Takes voices, subtitles, spans, the fade, events and notices.
    pub(super) recorder: Recorder,
    /// The name of the target of each event and span in the recorder's log.
    targets: Vec<Option<String>>,
    pub(super) breaches: Vec<String>,
    /// The id of the first entity. The ids before it belong to worlds that a load has replaced.
    first_id: u64,
    has_hierarchy: bool,
    offer: Offer,
}

impl World {
    pub(super) fn new(has_hierarchy: bool) -> Self {
        Self {
            entities: (0..ENTITIES.len()).map(|index| Some(Entity::new(index))).collect(),
            spawns: Spawns::default(),
            camera: None,
            motions: Motions::default(),
            has_read_gameplay_camera: false,
            has_blocked_a_camera: false,
            recorder: recorder(),
            targets: Vec::new(),
            breaches: Vec::new(),
            first_id: 0,
            has_hierarchy,
            offer: Offer::Everything,
        }
    }

    pub(super) fn id(&self, entity: usize) -> EntityId {
        EntityId(self.first_id + entity as u64)
    }

    pub(super) fn begin_update(&mut self, offer: Offer) {
        self.offer = offer;
        self.motions = Motions::default();
        self.has_read_gameplay_camera = false;
    }

    /// Puts saved entities in the place of the present ones, under ids that none has had.
    pub(super) fn replace_entities(&mut self, saved: &Self) {
        self.first_id += ENTITIES.len() as u64;
        self.entities = saved.entities.clone();
        self.spawns.replace(&saved.spawns);
        self.clear_clips();
    }

    fn clear_clips(&mut self) {
        self.entities.iter_mut().flatten().chain(self.spawns.entities_mut()).for_each(|entity| entity.clips.clear());
    }

    /// Every entity with its name, the spawned ones too.
    pub(super) fn listed(&self) -> Vec<(String, &Entity)> {
        let own = ENTITIES.iter().zip(&self.entities);
        let own = own.filter_map(|(name, entity)| Some((name.to_string(), entity.as_ref()?)));
        own.chain(self.spawns.listed()).collect()
    }

    /// The deliveries since this was last called.
    pub(super) fn take_log(&mut self) -> Vec<Heard> {
        let mut targets = std::mem::take(&mut self.targets).into_iter();
        let log = self.recorder.take_log().into_iter().map(|delivery| {
            let has_target = matches!(delivery, Delivery::Event(_) | Delivery::SpanBegin(_) | Delivery::SpanEnd(_));
            Heard { delivery, target: if has_target { targets.next().unwrap() } else { None } }
        });
        log.collect()
    }

    pub(super) fn forget_targets(&mut self) {
        self.targets.fill(None);
    }

    fn note_target(&mut self, target: Option<EntityId>) {
        let name = target.and_then(|id| self.name(id));
        self.targets.push(name);
    }

    /// `None` for one that is gone, whether or not its player has noticed.
    fn name(&mut self, id: EntityId) -> Option<String> {
        let name = match self.index(id) {
            _ if Spawns::is_theirs(id) => self.spawns.name(id).map(String::from),
            Some(index) => Ok(ENTITIES[index].into()),
            None => Err(format!("{id:?} was used after a load had replaced it")),
        };
        self.unless_breach(name).filter(|_| self.read(id).is_some())
    }

    fn unless_breach<T>(&mut self, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|breach| self.breaches.push(breach)).ok()
    }

    /// Forgets the camera, the screen and the voices, as a game that is started again has.
    pub(super) fn restart(&mut self) {
        self.camera = None;
        self.recorder = recorder();
        self.targets.clear();
        self.spawns.forget_ids();
    }

    /// Of one of the game's own entities.
    fn index(&self, id: EntityId) -> Option<usize> {
        id.0.checked_sub(self.first_id).filter(|_| !Spawns::is_theirs(id)).map(|index| index as usize)
    }

    fn read(&self, id: EntityId) -> Option<&Entity> {
        if Spawns::is_theirs(id) { self.spawns.read(id) } else { self.entities[self.index(id)?].as_ref() }
    }

    fn write(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.name(id)?;
        match self.index(id) {
            Some(index) => self.entities[index].as_mut(),
            None => self.spawns.write(id),
        }
    }
}

fn recorder() -> Recorder {
    Recorder::new().with_sound(SOUNDS[0], 0.5).with_sound(SOUNDS[1], 2.75)
}

impl Stage for World {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        if self.offer.has_camera() { Some(self) } else { None }
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        if self.offer.has_entities() { Some(self) } else { None }
    }

    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        self.recorder.audio().filter(|_| self.offer.has_audio_and_events())
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        if self.offer.has_audio_and_events() { Some(self) } else { None }
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        if self.offer.has_audio_and_events() { Some(self) } else { None }
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        self.recorder.screen().filter(|_| self.offer.has_screen())
    }
}

impl EventSink for World {
    fn event(&mut self, event: &Event) {
        self.note_target(event.target());
        self.recorder.event(event);
    }

    fn notice(&mut self, notice: &Notice) {
        self.recorder.notice(notice);
    }
}

impl SpanSink for World {
    fn begin_span(&mut self, span: &Span) {
        self.note_target(span.target());
        self.recorder.begin_span(span);
    }

    fn update_span(&mut self, span: &Span) {
        self.recorder.update_span(span);
    }

    fn end_span(&mut self, span: &Span) {
        self.note_target(span.target());
        self.recorder.end_span(span);
    }
}

impl CameraSink for World {
    fn set_camera(&mut self, camera: &Camera) {
        self.motions.camera = Motion::written(camera.jump);
        self.camera.insert(camera.clone()).jump = false;
    }

    fn release_camera(&mut self, jump: bool) {
        self.motions.camera_release = Motion::written(jump);
        let held = self.camera.take();
        if held.is_none() {
            self.breaches.push("a camera was released that the sink did not hold".into());
        }
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        self.has_read_gameplay_camera = true;
        Some(Camera::new([1.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0], Projection::default()))
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        // A wall, behind which x is negative.
        let is_blocked = from[0] > radius && to[0] < radius;
        self.has_blocked_a_camera |= is_blocked;
        is_blocked.then(|| (from[0] - radius) / (from[0] - to[0]))
    }
}

impl EntitySink for World {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            let Some(entity) = self.write(item.entity()) else {
                item.report_gone();
                continue;
            };
            entity.transform = item.transform().unwrap_or(entity.transform);
            let Some(index) = self.index(item.entity()) else { continue };
            if self.motions.entities[index] != Motion::Unwritten {
                self.breaches.push(format!("{} was written twice in one update", ENTITIES[index]));
            }
            self.motions.entities[index] = Motion::written(item.is_jump());
        }
    }

    fn properties(&mut self, batch: Properties<'_>) {
        let index = property_index(batch.property().path());
        for item in batch {
            match self.write(item.entity()) {
                Some(entity) => entity.properties[index].clone_from(item.value()),
                None => item.report_gone(),
            }
        }
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        self.clear_clips();
        for clip in clips {
            if let Some(entity) = self.write(clip.entity) {
                entity.clips.push((clip.time, clip.weight));
            }
        }
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let outcome = self.spawns.spawn(spawn);
        self.unless_breach(outcome).flatten()
    }

    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let outcome = self.spawns.despawn(spawn, entity);
        self.unless_breach(outcome);
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let outcome = self.spawns.keep(spawn, entity);
        self.unless_breach(outcome);
    }

    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        ENTITIES.iter().position(|name| *name == role).map(|entity| self.id(entity))
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        self.read(entity).map(|entity| entity.transform).into()
    }

    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        Some(self.read(entity)?.properties[property_index(property.path())].clone())
    }

    fn wants_world_transforms(&self) -> bool {
        !self.has_hierarchy
    }
}

//! A game in which every value can be read, and which notes each call that breaks a sink's contract.

use spark_sequencer::*;

use crate::random::{ENTITIES, Offer, PROPERTIES, SOUNDS};

pub(super) const TURN: [f32; 4] = [0.6, 0.0, 0.0, 0.8];

/// The game's own values of `PROPERTIES`.
pub(super) fn untouched() -> [Value; 8] {
    [
        Color::WHITE.into(),
        true.into(),
        9.0.into(),
        "z".into(),
        Value::Quaternion(TURN),
        [9.0; 2].into(),
        [9.0; 3].into(),
        vec![9.0; 3].into(),
    ]
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entity {
    pub(super) transform: Transform,
    /// In the order of `PROPERTIES`.
    pub(super) properties: [Value; 8],
    /// The time and weight of each.
    pub(super) clips: Vec<(Time, f32)>,
}

impl Entity {
    /// No two are alike, so that a value given to the wrong one shows.
    pub(super) fn new(index: usize) -> Self {
        let own = 20.0 + index as f32;
        let mut properties = untouched();
        properties[property_index("color")] = Color::srgb(0.1 * index as f32, 1.0, 1.0).into();
        properties[property_index("number")] = own.into();
        Self { transform: Transform::new([own, 8.0, 7.0], TURN, [2.0; 3]), properties, clips: Vec::new() }
    }
}

pub(super) fn property_index(path: &str) -> usize {
    PROPERTIES.iter().position(|known| *known == path).unwrap()
}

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

pub(super) struct World {
    /// In the order of `ENTITIES`; `None` once despawned.
    pub(super) entities: Vec<Option<Entity>>,
    /// Without its jump flag, which is in `motions`.
    pub(super) camera: Option<Camera>,
    /// Of the last update.
    pub(super) motions: Motions,
    /// Takes voices, subtitles, the fade, events and notices.
    pub(super) recorder: Recorder,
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
            camera: None,
            motions: Motions::default(),
            recorder: recorder(),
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
    }

    /// Puts saved entities in the place of the present ones, under ids that none has had.
    pub(super) fn replace_entities(&mut self, saved: &[Option<Entity>]) {
        self.first_id += ENTITIES.len() as u64;
        self.entities = saved.to_vec();
        self.entities.iter_mut().flatten().for_each(|entity| entity.clips.clear());
    }

    /// Forgets the camera, the screen and the voices, as a game that is started again has.
    pub(super) fn restart(&mut self) {
        self.camera = None;
        self.recorder = recorder();
    }

    fn index(&self, id: EntityId) -> Option<usize> {
        id.0.checked_sub(self.first_id).map(|index| index as usize)
    }

    fn read(&self, id: EntityId) -> Option<&Entity> {
        self.entities[self.index(id)?].as_ref()
    }

    fn write(&mut self, id: EntityId) -> Option<&mut Entity> {
        let Some(index) = self.index(id) else {
            self.breaches.push(format!("{id:?} was written after a load had replaced it"));
            return None;
        };
        self.entities[index].as_mut()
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
        self.recorder.events().filter(|_| self.offer.has_audio_and_events())
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        self.recorder.screen().filter(|_| self.offer.has_screen())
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
        Some(Camera::new([1.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0], Projection::default()))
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
            let index = self.index(item.entity()).unwrap();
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
        self.entities.iter_mut().flatten().for_each(|entity| entity.clips.clear());
        for clip in clips {
            if let Some(entity) = self.write(clip.entity) {
                entity.clips.push((clip.time, clip.weight));
            }
        }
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

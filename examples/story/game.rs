//! The game that plays the story. It knows two prefabs, two variables, how to show choices and how to save itself,
//! and nothing of what the story does.

use hecs::{Entity, Without, World};
use serde::{Deserialize, Serialize};
use spark_examples::Result;
use spark_hecs_adapter::{Adapter, Name, Parent, SceneSnapshot, Spawned};
use spark_sequencer::{Audio, Director, Playback, Rotation, Sequence, Start, Time, Transform};

use crate::sound::Recordings;

pub(crate) struct Guard {
    pub(crate) rank: String,
}

fn adapter() -> Adapter {
    Adapter::default()
        .prefab("guard", |guard| {
            let rank = if guard.params().is_empty() { "private" } else { guard.params() }.to_owned();
            guard.insert((Transform::IDENTITY, Guard { rank }));
            guard.part((Name::new("spear"), Transform::at([0.6, 0.5, 0.0])));
        })
        .prefab("splinter", |splinter| splinter.insert((Transform::IDENTITY,)))
}

pub(crate) fn story() -> Result<Sequence> {
    Ok(spark_formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/story.json"))?)
}

/// One of the game's own entities, in a level or a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thing {
    pub(crate) name: String,
    parent: Option<String>,
    position: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
}

impl Thing {
    fn new(name: &str, parent: Option<&str>, Transform { position, rotation, scale, .. }: Transform) -> Self {
        Self { name: name.into(), parent: parent.map(String::from), position, rotation, scale }
    }

    fn transform(&self) -> Transform {
        Transform::at(self.position).with_rotation(self.rotation).with_scale(self.scale)
    }
}

/// The level, with the hero wherever the player has left him.
pub(crate) fn yard(hero: [f32; 3]) -> Vec<Thing> {
    let hand = Transform::at([0.65, 0.1, -0.4]).with_scale([0.25; 3]);
    let turned = Rotation::from_euler([0.0, 40.0, 0.0], Default::default());
    vec![
        Thing::new("cart", None, Transform::at([-14.0, 0.4, -7.0]).with_scale([1.2, 0.8, 2.0])),
        Thing::new("door", None, Transform::at([-3.0, 1.0, 3.0]).with_scale([0.2, 2.0, 1.4])),
        Thing::new("hero", None, Transform::at(hero).with_rotation(turned)),
        Thing::new("hero_hand", Some("hero"), hand),
        Thing::new("keg", Some("cart"), Transform::at([0.0, 0.95, 0.0]).with_scale([0.5, 0.9, 0.3])),
        Thing::new("mara", None, Transform::at([4.0, 0.5, 0.0])),
        Thing::new("mara_hand", Some("mara"), hand),
        Thing::new("post", None, Transform::at([4.65, 0.6, -4.6]).with_scale([0.4, 1.2, 0.4])),
        Thing::new("stone", None, Transform::at([-4.0, 0.25, -3.2]).with_scale([1.2, 0.5, 0.8])),
        Thing::new("sword", None, Transform::at([-4.0, 1.0, -3.2]).with_scale([0.08, 1.4, 0.16])),
    ]
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    things: Vec<Thing>,
    clock: Time,
    cutscenes: SceneSnapshot,
}

pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) director: Director,
    pub(crate) adapter: Adapter,
    /// The time that physics and AI have been given, which slow motion holds back.
    pub(crate) clock: Time,
}

impl Game {
    pub(crate) fn new(story: &Sequence, things: &[Thing]) -> Self {
        let mut world = World::new();
        let mut adapter = adapter();
        let spawn = |thing: &Thing| world.spawn((Name::new(&thing.name), thing.transform()));
        let entities: Vec<Entity> = things.iter().map(spawn).collect();
        for (thing, entity) in things.iter().zip(entities) {
            if let Some(parent) = thing.parent.as_ref().and_then(|parent| adapter.find(&world, parent)) {
                _ = world.insert_one(entity, Parent(parent));
            }
        }
        let mut director = Director::new();
        director.add(story.clone());
        Self { world, director, adapter, clock: Time::ZERO }
    }

    /// Starts the story, and tells it what the game knows.
    pub(crate) fn start(&mut self, name: &str, has_key: bool, language: &str) -> Result {
        self.director
            .start(Start::new("story").variable("name", name).variable("has_key", has_key).language(language))?;
        Ok(())
    }

    /// The lines that the game shows for the player to pick from.
    pub(crate) fn menu(&self) -> Vec<String> {
        let choices = self.director.cutscene().map(Playback::choices).unwrap_or_default();
        choices.iter().map(|choice| choice.text.to_string()).collect()
    }

    /// The player picks a line of the menu.
    pub(crate) fn pick(&mut self, line: usize) -> Result {
        let cutscene = self.director.cutscene_mut().ok_or("no cutscene plays")?;
        let choices = cutscene.choices();
        Ok(cutscene.choose(&choices.get(line).ok_or("the menu has no such line")?.id)?)
    }

    pub(crate) fn frame(&mut self, step: Time) {
        self.director.update(step, &mut (self.adapter.stage(&mut self.world), Audio(&mut Recordings)));
        self.clock += self.director.game_step();
    }

    /// Where the entity of this name is in the world.
    pub(crate) fn position(&mut self, name: &str) -> Option<[f32; 3]> {
        let entity = self.adapter.find(&self.world, name)?;
        Some(self.adapter.world_transform(&self.world, entity)?.position)
    }

    /// The game's own entities, by name. Those that a player has spawned are not the game's to save.
    pub(crate) fn things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        for (name, transform, parent) in
            &mut self.world.query::<Without<(&Name, &Transform, Option<&Parent>), &Spawned>>()
        {
            let parent = parent.and_then(|parent| self.world.get::<&Name>(parent.0).ok());
            things.push(Thing::new(&name.0, parent.as_ref().map(|parent| &*parent.0), *transform));
        }
        things.sort_by(|a, b| a.name.cmp(&b.name));
        things
    }

    pub(crate) fn save(&self) -> Result<Vec<u8>> {
        let cutscenes = self.adapter.snapshot(&self.world, &self.director);
        Ok(postcard::to_allocvec(&SaveFile { things: self.things(), clock: self.clock, cutscenes })?)
    }

    pub(crate) fn load(story: &Sequence, bytes: &[u8]) -> Result<Self> {
        let file: SaveFile = postcard::from_bytes(bytes)?;
        let mut game = Self { clock: file.clock, ..Self::new(story, &file.things) };
        game.adapter.restore(&mut game.world, &mut game.director, &file.cutscenes, |_| {})?;
        Ok(game)
    }
}

//! The small game that the `boss_intro` and `save_and_load` examples play.

use std::error::Error;

use hecs::{Entity, World};
use serde::{Deserialize, Serialize};
use spark_hecs_adapter::{Activator, Adapter, GameCamera, Letterbox, Material, Name, Parent, Trigger, hecs_entity};
use spark_sequencer::{Director, Event, Playback, Start, Transform};

/// Any failure, for `main` to print.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The length of a frame, in seconds.
pub const STEP: f32 = 1.0 / 60.0;

/// What the person at the controls does in one frame.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Walks towards the boss.
    Forward,
    /// Skips the cutscene.
    Skip,
    /// Answers the boss, with the name of a branch's marker.
    Choose(&'static str),
}

/// The game's own component.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// Every reward so far.
    pub items: Vec<String>,
    /// How far a shockwave has yet to push.
    pub knockback: f32,
}

/// A hero, a boss under the floor, and a trigger between them.
#[allow(missing_debug_implementations, missing_docs, reason = "a `World` is not `Debug`, and the names say it all")]
pub struct Arena {
    pub world: World,
    pub director: Director,
    pub adapter: Adapter,
    pub hero: Entity,
    pub boss: Entity,
}

impl Arena {
    /// Spawns the level into `world`.
    pub fn new(mut world: World) -> Result<Self> {
        let mut director = Director::new();
        director.add(spark_formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/boss_intro.json"))?);

        let hero = (Name::new("Ada"), Transform::at([0.0, 1.0, 2.0]), Hero::default(), Activator::default());
        let hero = world.spawn(hero);
        world.spawn((GameCamera::perspective(70.0), Transform::at([0.0, 2.0, 6.0]), Parent(hero)));
        let boss = world.spawn((Name::new("boss"), Transform::at([0.0, -3.0, -12.0]), Material::default()));
        world.spawn((Name::new("screen"), Letterbox::default()));
        let intro = Trigger::cuboid([8.0, 3.0, 1.0], Start::new("boss_intro").fire_and_forget()).bind_activator("hero");
        world.spawn((Transform::at([0.0, 0.0, -3.0]), intro));
        Ok(Self { world, director, adapter: Adapter::default(), hero, boss })
    }

    /// Input, physics, and then the cutscenes, so that their cameras see where the hero is now.
    pub fn frame(&mut self, input: Input) -> Result {
        let (transform, hero) = self.world.query_one_mut::<(&mut Transform, &mut Hero)>(self.hero)?;
        match input {
            Input::Forward if self.director.is_cutscene_active() => {}
            Input::Forward => transform.position[2] -= 4.0 * STEP,
            Input::Skip => self.director.players_mut().for_each(Playback::skip),
            Input::Choose(branch) => self.director.players_of("boss_intro").try_for_each(|it| it.choose(branch))?,
        }
        let push = hero.knockback.min(1.5 * STEP);
        transform.position[2] += push;
        hero.knockback -= push;

        self.director.update(STEP, &mut self.adapter.stage(&mut self.world).on_event(on_event));
        Ok(self.adapter.run_triggers(&mut self.world, &mut self.director)?)
    }

    /// Whether the cutscene waits for an answer.
    pub fn is_asking(&self) -> bool {
        self.director.top().and_then(Playback::hold) == Some("choice")
    }

    /// The hero's rewards.
    pub fn items(&self) -> Result<Vec<String>> {
        Ok(self.world.get::<&Hero>(self.hero)?.items.clone())
    }

    /// Where an entity is.
    pub fn transform(&self, entity: Entity) -> Result<Transform> {
        Ok(*self.world.get::<&Transform>(entity)?)
    }
}

fn on_event(world: &mut World, event: &Event) {
    let target = event.target().and_then(hecs_entity);
    let Some(hero) = target.and_then(|entity| world.query_one_mut::<&mut Hero>(entity).ok()) else { return };
    match event.name() {
        "reward" => hero.items.push(event.params().into()),
        "shockwave" => hero.knockback = 3.0,
        _ => {}
    }
}

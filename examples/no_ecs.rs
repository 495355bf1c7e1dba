//! A game with no ECS, only `Vec`s and its own maths, binds through the sink traits.
//!
//! `cargo run --example no_ecs`

use spark_examples::{Result, STEP};
use spark_sequencer::{Entities, EntityId, EntitySink, Player, Properties, Transforms};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct V3(f32, f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Quat(V3, f32);

#[derive(Debug, Default)]
struct Actor {
    name: &'static str,
    at: V3,
    facing: Quat,
    glow: f32,
}

#[derive(Debug, Default)]
struct Game {
    actors: Vec<Actor>,
    eye: V3,
    darkness: f32,
    heard: Vec<String>,
}

// The whole binding runs from here to `main`.

impl From<[f32; 3]> for V3 {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self(x, y, z)
    }
}

impl EntitySink for Game {
    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        self.actors.iter().position(|actor| actor.name == role).map(|index| EntityId(index as u64))
    }

    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            let Some(actor) = self.actors.get_mut(item.entity().0 as usize) else {
                item.report_gone();
                continue;
            };
            actor.at = item.position().map_or(actor.at, V3::from);
            actor.facing = item.rotation().map_or(actor.facing, |[x, y, z, w]| Quat(V3(x, y, z), w));
        }
    }

    fn properties(&mut self, batch: Properties<'_>) {
        let path = batch.property().path();
        for item in batch {
            match (self.actors.get_mut(item.entity().0 as usize), path, item.value().as_number()) {
                (Some(actor), "light.intensity", Some(glow)) => actor.glow = glow,
                (Some(_), ..) => item.report_missing(),
                (None, ..) => item.report_gone(),
            }
        }
    }
}

impl Game {
    /// What has no sink here is polled.
    fn frame(&mut self, cutscene: &mut Player) {
        cutscene.update(STEP, &mut Entities(self));
        self.eye = cutscene.camera().map_or(self.eye, |camera| camera.position.into());
        self.darkness = cutscene.fade().map_or(0.0, |fade| fade.opacity);
        self.heard.extend(cutscene.events().map(|event| event.name().into()));
    }
}

fn main() -> Result {
    println!("{:#?}", run()?);
    Ok(())
}

fn run() -> Result<Game> {
    let actors = ["spotlight", "npc"].map(|name| Actor { name, ..Actor::default() });
    let mut game = Game { actors: actors.into(), ..Game::default() };
    let mut intro = Player::new(spark_formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/intro.json"))?);
    intro.play();
    while !intro.is_finished() {
        game.frame(&mut intro);
    }
    Ok(game)
}

#[test]
fn the_intro_plays_into_plain_vectors() -> Result {
    let game = run()?;
    let (light, npc) = (&game.actors[0], &game.actors[1]);
    assert_eq!((npc.at, light.glow, game.eye, game.darkness), (V3(5.0, 0.0, 3.0), 1.0, V3(5.0, 3.0, -5.0), 1.0));
    assert!([npc.facing.0.1, npc.facing.1].iter().all(|part| (part - 0.5_f32.sqrt()).abs() < 1e-6));
    assert_eq!(game.heard, ["enable_player_control", "start_music"]);
    Ok(())
}

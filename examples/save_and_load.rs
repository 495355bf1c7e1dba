//! Saves in the middle of the boss intro, inside the game's own postcard file, and carries on in a new world.
//!
//! `cargo run --example save_and_load`

use hecs::World;
use serde::{Deserialize, Serialize};
use spark_examples::{Arena, Hero, Input, Result};
use spark_hecs_adapter::SceneSnapshot;
use spark_sequencer::Transform;

#[derive(Serialize, Deserialize)]
struct SaveFile {
    hero: Hero,
    /// The positions and rotations of the hero and the boss.
    places: [([f32; 3], [f32; 4]); 2],
    /// The players, who plays their roles, and which triggers have fired.
    cutscenes: SceneSnapshot,
}

fn save(arena: &Arena) -> Result<Vec<u8>> {
    let places = [arena.transform(arena.hero)?, arena.transform(arena.boss)?].map(|at| (at.position, at.rotation));
    let hero = Hero::clone(&*arena.world.get::<&Hero>(arena.hero)?);
    let cutscenes = arena.adapter.snapshot(&arena.world, &arena.director);
    Ok(postcard::to_allocvec(&SaveFile { hero, places, cutscenes })?)
}

fn load(bytes: &[u8]) -> Result<Arena> {
    let file: SaveFile = postcard::from_bytes(bytes)?;
    let mut world = World::new();
    // Scenery that takes the ids which the hero and the boss had before.
    world.spawn_batch([(Transform::IDENTITY,); 9]);
    let mut arena = Arena::new(world)?;
    arena.world.insert_one(arena.hero, file.hero)?;
    for (entity, (position, rotation)) in [arena.hero, arena.boss].into_iter().zip(file.places) {
        arena.world.insert_one(entity, Transform::at(position).with_rotation(rotation))?;
    }
    arena.adapter.restore(&mut arena.world, &mut arena.director, &file.cutscenes, |_| {})?;
    Ok(arena)
}

fn run(arena: &mut Arena, frames: std::ops::Range<u32>) -> Result {
    frames
        .into_iter()
        .try_for_each(|frame| arena.frame(if frame == 560 { Input::Choose("spare") } else { Input::Forward }))
}

fn main() -> Result {
    let mut arena = Arena::new(World::new())?;
    run(&mut arena, 0..330)?;
    let bytes = save(&arena)?;
    println!("saved {} bytes during {:?}, carrying {:?}", bytes.len(), arena.director.top(), arena.items()?);

    let mut loaded = load(&bytes)?;
    println!("the hero was entity {:?} and is now {:?}", arena.hero, loaded.hero);
    for (name, game) in [("played on", &mut arena), ("loaded", &mut loaded)] {
        run(game, 330..900)?;
        println!("{name}: ends at {:?}, carrying {:?}", game.transform(game.hero)?.position, game.items()?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use spark_hecs_adapter::Letterbox;

    use super::*;

    fn seen(arena: &Arena) -> Result<impl PartialEq + std::fmt::Debug + use<>> {
        let view = arena.adapter.camera(&arena.world).map(|view| (view.position, view.rotation, view.projection));
        let bars: Vec<Letterbox> = arena.world.query::<&Letterbox>().iter().copied().collect();
        let lines: Vec<String> = arena.director.subtitles().map(|line| line.text().into()).collect();
        let cast = (arena.transform(arena.hero)?, arena.transform(arena.boss)?);
        Ok((view, bars, lines, arena.director.fade(), cast, arena.items()?, arena.director.is_cutscene_active()))
    }

    #[test]
    fn a_save_from_any_moment_has_the_same_future_and_no_second_reward() -> Result {
        // Before and on the trigger, blending in, on the first reward, at the hold, in a branch, blending out, after.
        for moment in [30, 60, 61, 62, 90, 180, 181, 182, 330, 520, 561, 600, 700, 770, 850] {
            let mut arena = Arena::new(World::new())?;
            run(&mut arena, 0..moment)?;
            let mut loaded = load(&save(&arena)?)?;
            assert_ne!(loaded.hero, arena.hero);
            for frame in moment..900 {
                run(&mut arena, frame..frame + 1)?;
                run(&mut loaded, frame..frame + 1)?;
                assert_eq!(seen(&loaded)?, seen(&arena)?, "saved at {moment}, frame {frame}");
            }
            assert_eq!(loaded.items()?, ["map", "blessing"]);
            assert!(!loaded.director.is_cutscene_active());
        }
        Ok(())
    }
}

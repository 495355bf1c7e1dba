//! A story with no glue but two prefabs and two variables: the hero walks from wherever he stood, picks up a sword and hands it
//! over, three guards come and go, a title slides in, and a blow lands in slow motion. The cameras trail a cart,
//! cut between the speakers, pull focus, and are shaken by an explosion. Then the player has a say, in a quick-time
//! event, a menu that repeats, and a door that needs a key, while music ducks under lines in either of two languages.
//!
//! `cargo run --example story [en|de]`

mod game;
mod sound;
#[cfg(test)]
mod tests;

use spark_examples::Result;
use spark_sequencer::{FrameRate, Playback, Time};

use self::game::{Game, Guard};

fn main() -> Result {
    let language = std::env::args().nth(1).unwrap_or("en".into());
    let mut game = Game::new(&game::story()?, &game::yard([-9.0, 0.5, 5.0]));
    game.start("Ash", false, &language)?;

    println!("time  game time  hero                 sword                guards  camera    title");
    for second in (2..=60).step_by(2) {
        for _ in 0..120 {
            game.frame(Time::from_frames(1, FrameRate::FPS_60));
        }
        let guards = game.world.query_mut::<&Guard>().into_iter().count();
        let title = game.director.spans().map(|card| format!("{:?} at {:.2}", card.params(), card.weight())).next();
        let [hero, sword] = ["hero", "sword"].map(|name| format!("{:.1?}", game.position(name).unwrap_or_default()));
        let clock = game.clock.as_secs_f64();
        let camera = game.adapter.camera(&game.world).and_then(|camera| camera.name).unwrap_or_default();
        println!(
            "{second:>3}s  {clock:>8.2}s  {hero:<20} {sword:<20} {guards:>6}  {camera:<9} {}",
            title.unwrap_or_default()
        );
    }
    converse(&mut game)?;
    let left: Vec<_> = game.things().into_iter().map(|thing| thing.name).collect();
    println!("The game is left with {}.", left.join(", "));

    // A save holds the game's own entities and the players, and a load spawns the rest again.
    let mut game = Game::new(&game::story()?, &game::yard([0.0, 0.5, 9.0]));
    game.start("Ash", false, &language)?;
    game.frame(Time::from_secs(30));
    let bytes = game.save()?;
    let mut loaded = Game::load(&game::story()?, &bytes)?;
    loaded.frame(Time::ZERO);
    let ranks: Vec<_> = loaded.world.query_mut::<&Guard>().into_iter().map(|guard| guard.rank.clone()).collect();
    println!("A save at 30 s has {} bytes, and loads with the guards {ranks:?}.", bytes.len());
    Ok(())
}

/// Plays the rest, for a player who thinks for a second and then picks the first line.
fn converse(game: &mut Game) -> Result {
    let mut frames_at_menu = 0;
    let mut last_shown = None;
    println!("\nplayhead  music");
    while let Some(cutscene) = game.director.cutscene() {
        let place = format!("{:>7.2}s  {:>5.2}", cutscene.time().as_secs_f64(), music_gain(cutscene));
        if let Some(line) = cutscene.subtitles().next().filter(|line| last_shown != Some(line.id())) {
            println!("{place}  {}: {}", line.speaker().unwrap_or_default(), line.text());
            last_shown = Some(line.id());
        }
        let menu = game.menu();
        frames_at_menu = if menu.is_empty() { 0 } else { frames_at_menu + 1 };
        if frames_at_menu == 60 {
            println!("{place}    > {}", menu.join("  |  "));
            game.pick(0)?;
        }
        game.frame(Time::from_frames(1, FrameRate::FPS_60));
    }
    Ok(())
}

fn music_gain(cutscene: &Playback) -> f32 {
    cutscene.voices().find(|voice| voice.bus() == Some("music")).map_or(0.0, |music| music.gain())
}

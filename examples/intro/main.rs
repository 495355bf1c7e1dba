//! Loads a cutscene, plays it into a hecs world, and prints what the world and the sinks receive.
//!
//! `cargo run --example intro`, and with `-- rust` the same sequence built in code.

mod in_rust;

use hecs::World;
use spark_examples::Result;
use spark_hecs_adapter::{Adapter, Light, Name};
use spark_sequencer::{
    AudioSink, Director, Event, EventSink, ScreenSink, Sequence, Source, Stage, StopReason, Subtitle, Time, Transform,
    Voice,
};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/intro.json");

fn main() -> Result {
    let sequence = match std::env::args().nth(1).as_deref() {
        Some("rust") => in_rust::intro()?,
        _ => spark_formats::load(FILE)?,
    };
    println!("{}", play(sequence)?.join("\n"));
    Ok(())
}

fn play(sequence: Sequence) -> Result<Vec<String>> {
    let mut world = World::new();
    let npc = world.spawn((Name::new("npc"), Transform::IDENTITY));
    let spotlight = world.spawn((Name::new("spotlight"), Light::default()));

    let mut director = Director::new();
    director.add(sequence);
    director.start("IntroSequence")?;

    let (mut adapter, mut log, mut frames) = (Adapter::default(), Log(Vec::new()), 0);
    while director.is_playing() {
        director.update(Time::from_millis(20), &mut (adapter.stage(&mut world), &mut log));
        frames += 1;
        if frames % 50 == 0 {
            let (at, light) = (world.get::<&Transform>(npc)?.position, world.get::<&Light>(spotlight)?.intensity);
            let camera = adapter.camera(&world).map_or("released".into(), |view| format!("at {:.1?}", view.position));
            let (seconds, fade) = (frames / 50, director.fade().map_or(0.0, |fade| fade.opacity));
            log.0
                .push(format!("{seconds}.0 s  world     npc at {at:.1?}, light {light}, fade {fade}, camera {camera}"));
        }
    }
    Ok(log.0)
}

/// Stands in for the game's mixer, its user interface and its scripts.
struct Log(Vec<String>);

impl Log {
    fn note(&mut self, source: &Source, sink: &str, text: String) {
        self.0.push(format!("{:.1} s  {sink:9} {text}", source.time().as_secs_f32()));
    }
}

impl Stage for Log {
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(self)
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        Some(self)
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        Some(self)
    }
}

impl AudioSink for Log {
    fn start(&mut self, voice: &Voice) {
        self.note(voice.source(), "sound", format!("{} starts at volume {}", voice.sound(), voice.volume()));
    }

    fn stop(&mut self, voice: &Voice, _: StopReason) {
        self.note(voice.source(), "sound", format!("{} stops", voice.sound()));
    }
}

impl EventSink for Log {
    fn event(&mut self, event: &Event) {
        self.note(event.source(), "event", format!("{}({})", event.name(), event.params()));
    }
}

impl ScreenSink for Log {
    fn show_subtitle(&mut self, line: &Subtitle) {
        self.note(line.source(), "subtitle", format!("{}: {}", line.speaker().unwrap_or("?"), line.text()));
    }
}

#[test]
fn the_file_plays_as_it_is_written() -> Result {
    let log = play(spark_formats::load(FILE)?)?;
    let (world, cues): (Vec<_>, Vec<_>) = log.iter().partition(|line| line.contains("world"));
    let expected = [
        "0.0 s  sound     cinematic_music starts at volume 0.8",
        "1.0 s  subtitle  Narrator: Welcome to SparkCity.",
        "2.0 s  sound     footsteps starts at volume 1",
        "4.0 s  subtitle  Commander: Your mission begins now.",
        "5.0 s  event     enable_player_control()",
        "5.0 s  event     start_music(combat_theme)",
        "6.0 s  sound     cinematic_music stops",
        "6.0 s  sound     footsteps stops",
    ];
    assert_eq!(cues, expected);
    assert!(world[0].starts_with("1.0 s  world     npc at [8.0, 0.0, 1.2], light 0.5, fade 0,"), "{}", world[0]);
    assert!(world[5].starts_with("6.0 s  world     npc at [5.0, 0.0, 3.0], light 1, fade 1,"), "{}", world[5]);
    Ok(())
}

#[test]
fn the_sequence_built_in_rust_plays_the_same() -> Result {
    let (file, code) = (spark_formats::load(FILE)?, in_rust::intro()?);
    for frame in 0..=360 {
        assert_eq!(code.sample(f64::from(frame) / 60.0), file.sample(f64::from(frame) / 60.0));
    }
    assert_eq!(code.cues_between(0.0, 6.0), file.cues_between(0.0, 6.0));
    assert_eq!(play(code)?, play(file)?);
    Ok(())
}

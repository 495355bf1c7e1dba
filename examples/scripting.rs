//! A Rhai script starts sequences and receives their events.
//!
//! `cargo run -p spark-examples --features rhai --example scripting`

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Engine, EvalAltResult, Scope};
use spark_examples::{Result, STEP};
use spark_sequencer::{Director, Draft, EventTrack, Start};

const SCRIPT: &str = r#"
    fn on_start() {
        play("IntroSequence");
    }

    fn on_event(sequence, name, params) {
        print(`${sequence}: ${name}(${params})`);
        if name == "enable_player_control" {
            play("alarm");
        }
    }
"#;

fn run(script: &str, print: impl Fn(&str) + 'static) -> Result {
    let mut director = Director::new();
    director.add(spark_formats::load(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/intro.json"))?);
    director.add(Draft::new("alarm").track("Cues", EventTrack::new().event(2.0, "guards_arrive")).build()?);
    let director = Rc::new(RefCell::new(director));

    let (mut engine, shared) = (Engine::new(), director.clone());
    engine.on_print(print).register_fn("play", move |name: &str| {
        let started = shared.borrow_mut().start(Start::new(name).fire_and_forget());
        started.map(drop).map_err(|error| Box::<EvalAltResult>::from(error.to_string()))
    });
    let (script, mut scope) = (engine.compile(script)?, Scope::new());
    engine.call_fn::<()>(&mut scope, &script, "on_start", ())?;

    while director.borrow().is_playing() {
        director.borrow_mut().update(STEP, &mut ());
        // Copied out, so that the script may command the director while it handles them.
        let events: Vec<_> = director.borrow().events().cloned().collect();
        for event in events {
            let arguments = [event.source().sequence(), event.name(), event.params()].map(String::from);
            engine.call_fn::<()>(&mut scope, &script, "on_event", arguments)?;
        }
    }
    Ok(())
}

fn main() -> Result {
    run(SCRIPT, |line| println!("{line}"))
}

#[test]
fn the_script_hears_events_and_starts_a_sequence_from_one() -> Result {
    let (sender, lines) = std::sync::mpsc::channel();
    run(SCRIPT, move |line| sender.send(line.to_owned()).unwrap())?;
    let expected = [
        "IntroSequence: enable_player_control()",
        "IntroSequence: start_music(combat_theme)",
        "alarm: guards_arrive()",
    ];
    assert_eq!(Vec::from_iter(lines), expected);
    Ok(())
}

#[test]
fn an_unknown_sequence_is_the_scripts_error() {
    let error = run(r#"fn on_start() { play("outro"); }"#, |_| {}).unwrap_err().to_string();
    assert!(error.contains("\"outro\"") && error.contains("line 1"), "{error}");
}

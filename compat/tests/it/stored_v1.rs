//! The files in `v1`, which stand for what users have stored, and the output that they must give.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use spark_sequencer::*;

fn file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("v1").join(name)
}

fn director(name: &str) -> Director {
    let mut director = Director::new();
    director.add(spark_formats::load(file(name)).unwrap());
    director
}

/// Two decimals, since the last bits may change between versions.
fn numbers(values: &[f32]) -> String {
    let rounded: Vec<_> = values.iter().map(|value| (value * 100.0).round() / 100.0 + 0.0).collect();
    format!("{rounded:?}")
}

fn cue(delivery: &Delivery) -> Option<String> {
    Some(match delivery {
        Delivery::Event(event) => format!("event {} {:?}", event.name(), event.params()),
        Delivery::VoiceStart(voice) => format!("start {} from {:.3}", voice.sound(), voice.offset().as_secs_f64()),
        Delivery::VoiceStop(voice, _) => format!("stop {}", voice.sound()),
        Delivery::SubtitleShow(subtitle) => format!("show {:?}", subtitle.text()),
        Delivery::SubtitleHide(subtitle) => format!("hide {:?}", subtitle.text()),
        Delivery::Notice(notice) => match notice.kind() {
            NoticeKind::Hold { marker, .. } => format!("hold {marker}"),
            NoticeKind::Finished => "finished".into(),
            NoticeKind::Stopped => "stopped".into(),
            _ => return None,
        },
        _ => return None,
    })
}

fn value(value: &Value) -> String {
    match value {
        Value::Color(color) => numbers(&color.to_srgb()),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => format!("{text:?}"),
        _ => numbers(value.numbers()),
    }
}

/// Runs the steps, resuming every player before each but the first, and writes down what the sinks hold after each.
fn output(director: &mut Director, steps: &[f64]) -> Result<String, std::fmt::Error> {
    let (mut out, mut game) = (String::new(), Recorder::new());
    for step in steps {
        director.update(*step, &mut game);
        writeln!(out, "after {step} s")?;
        for delivery in game.take_log() {
            let source = delivery.source();
            cue(&delivery)
                .iter()
                .try_for_each(|cue| writeln!(out, "  #{} {:.3} {cue}", source.tag(), source.time().as_secs_f64()))?;
        }
        if let Some(camera) = game.live_camera() {
            let lens = camera.projection.fov().or(camera.projection.ortho_height());
            writeln!(
                out,
                "  camera {} {} {}",
                numbers(&camera.position),
                numbers(&camera.look_at),
                numbers(lens.as_slice())
            )?;
        }
        game.fade().iter().try_for_each(|fade| writeln!(out, "  fade {}", numbers(&[fade.opacity])))?;
        for (name, entity) in game.recorded_entities() {
            let PartialTransform { position, rotation, scale, .. } = entity.transform;
            let facing = rotation.map(|rotation| Rotation::from_array(rotation).rotate([1.0, 2.0, 3.0]));
            let channels = [("at", position), ("turns", facing), ("scale", scale)].into_iter();
            let channels = channels.filter_map(|(channel, value)| Some(format!("{channel} {}", numbers(&value?))));
            let properties = entity.properties.iter().map(|(path, own)| format!("{path} {}", value(own)));
            let clips = entity
                .clips
                .iter()
                .map(|clip| format!("{} {}", clip.clip, numbers(&[clip.time.as_secs_f32(), clip.weight])));
            let parts: Vec<_> = channels.chain(properties).chain(clips).collect();
            if !parts.is_empty() {
                writeln!(out, "  {name}: {}", parts.join(", "))?;
            }
        }
        director.players_mut().for_each(Playback::resume);
    }
    Ok(out)
}

#[test]
fn the_json_and_the_binary_play_as_they_did() {
    for name in ["everything.json", "everything.spark"] {
        let mut director = director(name);
        director.start("Everything").unwrap();
        let played = output(&mut director, &[0.6, 1.7, 2.0, 1.2, 2.0]).unwrap();
        assert_eq!(played, fs::read_to_string(file("everything.txt")).unwrap());
    }
}

/// It holds a French player idling at a hold, one that has skipped and not yet been updated, and a crossfade.
#[test]
fn the_snapshot_has_the_future_that_it_had() {
    let mut director = director("everything.json");
    let snapshot = Snapshot::from_bytes(&fs::read(file("director.snapshot")).unwrap()).unwrap();
    assert!(director.restore(&snapshot, |_| {}).unwrap().is_exact());
    assert_eq!(output(&mut director, &[0.3, 1.0, 3.0]).unwrap(), fs::read_to_string(file("director.txt")).unwrap());
}

/// It holds a player that a trigger started for whoever walked in, and that trigger's state.
#[test]
fn the_scene_snapshot_binds_its_player_and_keeps_its_trigger_spent() {
    use spark_hecs_adapter::{Activator, Adapter, Name, SceneSnapshot, Trigger, entity_id};

    let (mut world, mut director, mut adapter) = (hecs::World::new(), director("everything.spark"), Adapter::default());
    world.spawn((Name::new("arena"), Transform::IDENTITY, Trigger::sphere(9.0, "Everything").bind_activator("hero")));
    let knight = world.spawn((Name::new("knight"), Transform::IDENTITY, Activator::default()));
    let snapshot = SceneSnapshot::from_bytes(&fs::read(file("scene.snapshot")).unwrap()).unwrap();
    adapter.restore(&mut world, &mut director, &snapshot, |_| {}).unwrap();
    adapter.run_triggers(&mut world, &mut director).unwrap();
    let players: Vec<_> = director.players().map(|player| (player.time(), player.entity("hero"))).collect();
    assert_eq!(players, [(Time::from_millis(500), Some(entity_id(knight)))]);
}

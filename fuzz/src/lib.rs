//! What the fuzz targets share: whatever loads is also sampled, played, saved and restored.

use std::io::ErrorKind;
use std::path::Path;

use spark_formats::{Error, Loaded, Loader, Severity, to_json};
use spark_sequencer::{Camera, Draft, PartialTransform, Player, Recorder, Sequence, Snapshot, Time, Value};

const CRANE: &[u8] = include_bytes!("../../crates/spark-formats/tests/files/crane.gltf");
const FRENCH: &[u8] = include_bytes!("../../crates/spark-formats/tests/files/french.srt");
const LINES: &[u8] = include_bytes!("../../crates/spark-formats/tests/files/lines.csv");
const TOLL: &[u8] = include_bytes!("../../crates/spark-formats/tests/files/toll.json");
/// A sequence with every feature.
pub const EVERYTHING: &[u8] = include_bytes!("../../crates/spark-formats/tests/files/everything.spark");

/// Loads from memory. The file may refer to four others, to itself by another name, and to a buffer of plain numbers.
fn load(bytes: &[u8], loader: &Loader) -> Result<Loaded, Error> {
    loader.load_bytes("fuzz", bytes, |path: &Path| match path.to_str() {
        Some("crane.gltf") => Ok(CRANE.into()),
        Some("french.srt") => Ok(FRENCH.into()),
        Some("lines.csv") => Ok(LINES.into()),
        Some("toll.json") => Ok(TOLL.into()),
        Some("again") => Ok(bytes.into()),
        Some("a.bin") => Ok((0..256u16).flat_map(|index| (f32::from(index) / 8.0).to_le_bytes()).collect()),
        _ => Err(ErrorKind::NotFound.into()),
    })
}

/// Every message is safe to print, and a failure has an error.
pub fn check_messages(outcome: &Result<Loaded, Error>) {
    let diagnostics = match outcome {
        Ok(loaded) => [loaded.warnings(), loaded.hints()].concat(),
        Err(error) => error.diagnostics().to_vec(),
    };
    assert!(diagnostics.iter().all(|one| one.to_string().chars().all(|letter| letter == '\n' || !letter.is_control())));
    assert_eq!(diagnostics.iter().any(|one| one.severity() == Severity::Error), outcome.is_err());
}

/// A file gives either errors that are safe to print, or a sequence that plays and survives both stored formats.
pub fn open(bytes: &[u8], loader: Loader) {
    let outcome = load(bytes, &loader.hints(true));
    check_messages(&outcome);
    let Ok(loaded) = outcome else { return };
    play(loaded.sequence());
    let stored = loaded.sequence().to_bytes();
    let json = load(to_json(loaded.draft()).as_bytes(), &Loader::new()).expect("what was written must load");
    // Children that are shared would be compared once for each clip, but there are at most 10,000.
    assert!(json.draft() == loaded.draft(), "the draft changed on its way through JSON");
    assert!(Draft::from_bytes(&stored).is_ok_and(|draft| draft == *loaded.draft()), "the draft changed in binary");
}

/// Gives a `.spark` file or a snapshot the header that fits its chunks, so that fuzzing gets behind the checksum.
pub fn sealed(magic: &[u8; 8], file: &[u8]) -> Vec<u8> {
    let chunks = file.get(24..).unwrap_or_default();
    let counted = [&1u32.to_le_bytes()[..], &(chunks.len() as u64).to_le_bytes()].concat();
    let crc = crc32fast::hash(&[&counted, chunks].concat());
    [&magic[..], &counted, &crc.to_le_bytes(), chunks].concat()
}

/// Text, and after a zero the binary chunk, as a GLB. Lengths that fit let a change of size get past the container.
pub fn packed(bytes: &[u8]) -> Option<Vec<u8>> {
    let (json, binary) = bytes.split_at(bytes.iter().position(|byte| *byte == 0).filter(|_| bytes[0] == b'{')?);
    let (binary, word) = (&binary[1..], |length: usize| (length as u32).to_le_bytes());
    let header = [*b"glTF", word(2), word(28 + json.len() + binary.len()), word(json.len()), *b"JSON"];
    Some([header.as_flattened(), json, &word(binary.len()), b"BIN\0", binary].concat())
}

fn play(sequence: &Sequence) {
    let part = |sevenths: i64| Time::from_ticks(sequence.end().ticks() / 7 * sevenths);
    let mut sampler = sequence.sampler().world_space();
    for time in [Time::ZERO, part(1), part(4), Time::from_millis(700), sequence.end(), Time::MAX] {
        let pose = sampler.sample(time);
        check_camera(pose.camera.as_ref());
        for role in &pose.roles {
            check_role(&role.transform, role.properties.iter().map(|(_, value)| value));
        }
    }

    let (mut player, mut stage) = (Player::new(sequence.clone()), Recorder::new());
    player.play();
    for step in [Time::ZERO, Time::from_millis(16), part(2), part(3)] {
        player.update(step, &mut stage);
        check_stage(&mut stage);
        player.resume();
    }
    let snapshot = Snapshot::from_bytes(&player.snapshot().to_bytes()).expect("a snapshot must read back");
    player.restore(&snapshot).expect("a player must take its own snapshot");
    player.set_speed(-1.0f32);
    player.update(part(1), &mut stage);
    player.set_speed(1.0f32).seek(part(6));
    player.update(part(2), &mut stage);
    player.skip();
    player.update(Time::from_secs(1), &mut stage);
    check_stage(&mut stage);
    player.stop();
    player.update(Time::ZERO, &mut stage);
    assert!(stage.subtitles().is_empty() && stage.live_camera().is_none(), "something outlived the stop");
}

/// Nothing that reached the stage is NaN.
pub fn check_stage(stage: &mut Recorder) {
    stage.take_log();
    check_camera(stage.live_camera());
    check_numbers(stage.fade().iter().flat_map(|fade| fade.color.to_srgb().into_iter().chain([fade.opacity])));
    stage.recorded_entities().for_each(|(_, entity)| check_role(&entity.transform, entity.properties.values()));
}

fn check_camera(camera: Option<&Camera>) {
    let Some(camera) = camera else { return };
    check_numbers([&camera.position[..], &camera.rotation, &camera.look_at, &[camera.roll]].concat());
}

fn check_role<'a>(transform: &PartialTransform, values: impl Iterator<Item = &'a Value>) {
    check_numbers(transform.position.into_iter().chain(transform.scale).flatten());
    check_numbers(transform.rotation.into_iter().flatten());
    for value in values {
        check_numbers(if let Value::Color(color) = value { color.to_srgb().into() } else { value.numbers().to_vec() });
    }
}

#[track_caller]
fn check_numbers(numbers: impl IntoIterator<Item = f32>) {
    assert!(!numbers.into_iter().any(f32::is_nan), "playback gave NaN");
}

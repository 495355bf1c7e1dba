//! `tests/sounds` holds 0.1 s at 44.1 kHz, encoded by libsndfile 1.2.2: 440 Hz at 0.5 on the left, and 660 Hz at 0.25
//! on the right.

use std::f64::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use spark_kira::{ErrorKind, Settings, Sound, Sounds};
use spark_sequencer::{AudioCue, AudioSink, Playback, Time};

use crate::studio::{Studio, draft_of};

const FILES: [&str; 4] = ["tone.wav", "tone.ogg", "tone.flac", "tone.mp3"];

#[test]
fn a_sound_of_kiras_own_is_taken_with_its_slice() {
    use spark_kira::kira::Frame;
    use spark_kira::kira::sound::static_sound::StaticSoundData;

    let frames = [0.1, 0.2, 0.3, 0.4].map(|left| Frame::new(left, -left)).into();
    let data = StaticSoundData { sample_rate: 8, frames, settings: Default::default(), slice: Some((1, 3)) };
    let sound = Sound::from_kira(&data).unwrap();
    assert_eq!(Vec::from_iter(sound.frames()), [[0.2, -0.2], [0.3, -0.3]]);
    assert_eq!(sound.length(), Time::from_millis(250));
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sounds")
}

#[test]
fn each_format_has_its_length_and_its_samples() {
    // The root of the mean squared error: one step of 16 bits, or for the lossy formats less than a shift by a sample.
    for (name, allowed) in FILES.into_iter().zip([3.1e-5, 0.015, 3.1e-5, 0.015]) {
        let mut sounds = Sounds::new();
        sounds.load(name, fixtures()).unwrap();
        let sound = sounds.get(name).unwrap();
        assert_eq!(sound.length(), Time::from_millis(100), "{name}");
        for (side, level, hertz) in [(0, 0.5, 440.0), (1, 0.25, 660.0)] {
            let recorded = (0..).map(|index| level * (TAU * hertz * f64::from(index) / 44_100.0).sin());
            let errors = sound.frames().zip(recorded).map(|(frame, sample)| (f64::from(frame[side]) - sample).powi(2));
            let error = (errors.sum::<f64>() / 4_410.0).sqrt();
            assert!(error < allowed, "{name}: {error}");
        }
    }
}

#[test]
fn a_sequence_loads_what_it_can_and_each_failure_is_reported_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("voice")).unwrap();
    fs::copy(fixtures().join("tone.ogg"), folder.path().join("voice/line.1.ogg")).unwrap();
    fs::write(folder.path().join("broken.wav"), "not a sound").unwrap();
    let names = ["voice/line.1", "gone", "broken", "gone", "level"];
    let draft = draft_of(names.map(|name| AudioCue::new(0.0, name)));
    let sequence = draft.clone().build().unwrap();
    let mut studio = Studio::cued(draft, Settings::new());

    let mut errors = studio.sink.sounds_mut().load_for(&sequence, folder.path());
    errors.sort_by_key(|error| error.sound().map(str::to_owned));
    let [broken, gone] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!(broken.kind(), ErrorKind::Unreadable);
    assert!(broken.to_string().starts_with(&format!("{}: ", folder.path().join("broken.wav").display())));
    assert_eq!(gone.kind(), ErrorKind::Missing);
    assert!(gone.to_string().ends_with(r#"there is no file "gone.wav" or "gone.ogg" or "gone.flac" or "gone.mp3""#));
    assert_eq!(studio.sink.length("voice/line.1"), Some(Time::from_millis(100)));
    assert_eq!(studio.sink.length("gone"), None);

    studio.command(Playback::play);
    assert_eq!(studio.sink.voice_count(), 2);
    assert_eq!(studio.sink.take_errors(), []);
}

#[test]
fn a_sound_that_nobody_loaded_is_reported_once() {
    let mut studio = Studio::playing(draft_of([0.0, 0.1, 0.3].map(|time| AudioCue::new(time, "gone"))));
    studio.run(0.2);
    let errors: Vec<_> = studio.sink.take_errors().iter().map(ToString::to_string).collect();
    assert_eq!(errors, ["sound \"gone\": it has not been loaded"]);
    studio.run(0.2);
    assert_eq!(studio.sink.take_errors(), []);
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("sounds");
    let outside = root.path().join("outside.wav");
    fs::create_dir_all(folder.join("inner")).unwrap();
    fs::copy(fixtures().join("tone.wav"), &outside).unwrap();
    let mut names =
        vec!["../outside", "inner/../../outside.wav", "..\\outside", "C:outside", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.wav")).unwrap();
        std::os::unix::fs::symlink(root.path(), folder.join("up")).unwrap();
        names.extend(["link", "up/outside"]);
    }
    for name in names {
        assert_eq!(Sounds::new().load(name, &folder).unwrap_err().kind(), ErrorKind::OutsideFolder, "{name}");
    }
}

#[test]
fn an_error_names_a_missing_folder_and_keeps_a_name_as_text() {
    let root = tempfile::tempdir().unwrap();
    let nowhere = root.path().join("nowhere");
    let error = Sounds::new().load("tone", &nowhere).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Unreadable, Some(&*nowhere)));
    let error = Sounds::new().load("\u{1b}[2J\0", root.path()).unwrap_err();
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for name in FILES {
        let bytes = fs::read(fixtures().join(name)).unwrap();
        // An MP3 file is a stream, and may end after any of its frames.
        let most = if name == "tone.mp3" { bytes.len() / 2 } else { bytes.len() * 9 / 10 };
        for kept in [0, 10, most / 2, most] {
            let decoded = Sound::decode(&bytes[..kept]).map_err(|error| error.kind());
            assert_eq!(decoded.as_ref().err(), Some(&ErrorKind::Unreadable), "{kept} bytes of {name}: {decoded:?}");
        }
    }
}

#[test]
fn a_damaged_header_gives_an_error_or_a_sound_that_can_be_played() {
    for name in FILES {
        let whole = fs::read(fixtures().join(name)).unwrap();
        for place in 0..48 {
            for filler in [0x00, 0xff] {
                let mut bytes = whole.clone();
                bytes[place..place + 2].fill(filler);
                match Sound::decode(&bytes) {
                    Ok(sound) => assert!(sound.sample_rate() > 0 && sound.frames().flatten().all(f32::is_finite)),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Unreadable),
                }
            }
        }
    }
}

#[test]
fn samples_must_be_numbers_at_a_rate() {
    assert_eq!(Sound::mono(0, [0.0]).unwrap_err().to_string(), "the sample rate is 0");
    let error = Sound::stereo(8_000, [[0.0; 2], [0.0, f32::NAN]]).unwrap_err();
    assert_eq!(error.to_string(), "sample 1 is not a finite number");
}

//! Recordings on the timeline and in the speaker.

use std::fs;

use spark_kira::{KiraSink, Settings};

use crate::support::{open_in, seconds, track};

const RATE: u32 = 8000;

/// Half a second at a quarter of full scale, in 16-bit mono.
fn hum() -> Vec<u8> {
    let samples = 8192_i16.to_le_bytes().repeat(RATE as usize / 2);
    let length = samples.len() as u32;
    let format = [16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16].map(u32::to_le_bytes).concat();
    [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &samples].concat()
}

#[test]
fn a_cue_is_as_long_as_its_recording_and_is_heard_only_in_a_play() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("audio")).unwrap();
    fs::write(folder.path().join("audio/hum.wav"), hum()).unwrap();
    let scene = r#"{ "duration": 3, "sounds": "audio", "tracks": [{ "type": "audio", "cues": [{ "time": 1, "sound": "hum" }] }] }"#;
    fs::write(folder.path().join("scene.json"), scene).unwrap();
    let mut session = open_in(&folder, "scene.json");
    assert_eq!(session.outline().track(track(&session, "Audio")).unwrap().lanes[0].items[0].end, seconds(1.5));

    let (sink, mut output) = KiraSink::offline(RATE, Settings::new()).unwrap();
    session.transport.set_speaker(Some(sink));
    let mut level_after = |session: &mut spark_editor::session::Session, tenths: usize| {
        let mut frames = [[0.0; 2]; RATE as usize / 10];
        for _ in 0..tenths {
            session.transport.advance(0.1);
            output.render(&mut frames);
        }
        frames[frames.len() - 1][0]
    };
    session.transport.seek(seconds(1.1));
    assert_eq!(level_after(&mut session, 2), 0.0);
    session.transport.play();
    assert!((level_after(&mut session, 2) - 0.25).abs() < 0.001);
    session.transport.pause();
    assert_eq!(level_after(&mut session, 2), 0.0);
}

//! What fuzzing has found, cut down.

use spark_sequencer::*;

use crate::support::check;

#[test]
fn a_fades_tangent_cannot_hide_nan_in_its_colour() {
    let slope = Fade::new(0.0, Color::srgb(f32::NAN, 0.0, 0.0));
    let draft =
        Draft::new("a").track("", FadeTrack::new().with(Key::new(0.0, Fade::black(1.0)).tangents(slope, slope)));
    check(draft.to_bytes().unwrap(), &[(0, "tracks[0].keys[0]...finite")]);
}

/// A snapshot once could say that a player was both removed and playing, and nothing then released its camera.
#[test]
fn no_flag_of_a_snapshot_lets_a_player_outlive_a_stop() {
    let subtitles = SubtitleTrack::new().cue(SubtitleCue::new(0.0, 9.0, "Hi"));
    let sequence = Draft::new("a").track("", CameraTrack::new()).track("", subtitles).build().unwrap();
    let fresh = || {
        let mut director = Director::new();
        director.add(sequence.clone());
        (director, Recorder::new())
    };
    let (mut director, mut stage) = fresh();
    director.start(Start::new("a")).unwrap();
    director.update(1.0, &mut stage);
    let whole = director.snapshot().to_bytes();

    let mut restored = 0;
    for at in 24..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        let checksum = crc32fast::hash(&[&bytes[8..20], &bytes[24..]].concat());
        bytes[20..24].copy_from_slice(&checksum.to_le_bytes());
        let (mut director, mut stage) = fresh();
        if Snapshot::from_bytes(&bytes).and_then(|snapshot| director.restore(&snapshot, |_| {})).is_ok() {
            director.update(1.0, &mut stage);
            director.stop_all();
            director.update(0.0, &mut stage);
            assert!(stage.live_camera().is_none() && stage.subtitles().is_empty(), "byte {at}");
            restored += 1;
        }
    }
    assert!(restored > 20);
}

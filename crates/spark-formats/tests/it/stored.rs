//! The committed files of format version 1, which use every feature and must open for ever.
//!
//! `cargo run -p spark-sequencer-cli -- convert everything.json everything.spark` made the binary one, and makes it
//! again when a field is added. `compat/` keeps the files of each release as they were.

use std::fs;

use spark_formats::{Format, Loader, to_json};
use spark_sequencer::*;

use crate::support::{content, draft, fixture, load, ms};

#[test]
fn both_files_open_as_the_same_draft() {
    let [json, binary] = ["everything.json", "everything.spark"].map(|name| Loader::new().load(fixture(name)).unwrap());
    assert_eq!((json.format(), binary.format()), (Format::Json, Format::Binary));
    assert_eq!(json.warnings(), []);
    assert_eq!(json.draft(), binary.draft());
    assert_eq!(draft(to_json(binary.draft())), *json.draft());
}

#[test]
fn the_binary_file_holds_what_the_json_says() {
    let sequence = Sequence::from_bytes(&fs::read(fixture("everything.spark")).unwrap()).unwrap();
    assert_eq!((sequence.name(), sequence.duration()), ("Everything", Some(ms(62_500))));
    let draft = sequence.draft();
    assert_eq!(
        (draft.loop_mode, draft.loop_count, draft.blend_in, draft.cutscene),
        (LoopMode::PingPong, 4, ms(250), false)
    );
    // 6 seconds and 12 frames of timecode are 156 frames of 1001/24000 s.
    assert_eq!(draft.markers[4], Marker::new(6.5065, "outro"));
    assert_eq!(draft.roles[1], Role::new("Lens").parent("boom").rest(Transform::at([0.0, 0.0, -3.0])));
    let crane = TransformTrack::new("boom").position([(1.0, [0.0, 2.0, 0.0]), (3.0, [4.0, 2.0, 0.0])]);
    assert_eq!(*content!(draft, 0, Transform), crane);
    let walk = Clip::new(0.0, 3.0, "walk").offset(0.25).rate(Ratio::new(2, 3).unwrap()).blend(0.2, 0.4);
    assert_eq!(content!(draft, 20, Clip).clips, [walk]);
    assert_eq!(content!(draft, 21, Audio).cues[0].params, r#"{"bus":"music","loop":true}"#);
    assert_eq!(content!(draft, 24, Subtitle).cues, [SubtitleCue::new(1.0, 3.0, "Déjà vu.")]);
}

#[test]
fn every_truncation_and_every_flipped_bit_of_the_binary_file_is_an_error() {
    let whole = fs::read(fixture("everything.spark")).unwrap();
    assert!(damaged(&whole).all(|bytes| load(bytes).is_err()));
}

#[test]
fn every_truncation_and_every_flipped_bit_of_a_snapshot_is_an_error() {
    let mut player = Player::new(spark_formats::load(fixture("everything.spark")).unwrap());
    player.play();
    player.update(2.5, &mut Recorder::new());
    let whole = player.snapshot().to_bytes();
    assert_eq!(Snapshot::from_bytes(&whole), Ok(player.snapshot()));
    assert!(damaged(&whole).all(|bytes| Snapshot::from_bytes(&bytes).is_err()));
}

fn damaged(whole: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..whole.len()).flat_map(move |at| {
        let flipped = [1, 2, 4, 8, 16, 32, 64, 128, 255]
            .map(|mask| [&whole[..at], &[whole[at] ^ mask], &whole[at + 1..]].concat());
        flipped.into_iter().chain([whole[..at].to_vec()])
    })
}

//! Other formats, other files, other programs and crashes.

use std::fs;

use spark_editor::model::TrackType;
use spark_editor::session::{SaveError, Session};
use spark_formats::Loader;

use crate::support::{ODD, check, in_repository, open, open_in, seconds, select, text, track};

const SRT: &str = "1\n00:00:01,000 --> 00:00:02,000\nHello.\n";

#[test]
fn every_format_opens_and_saves_as_json_that_means_the_same() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.vtt"), "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Hello.\n").unwrap();
    let keyframes = r#"{ "animations": [{ "property": "position.y", "keyframes": [{ "frame": 0, "value": 0 }, { "frame": 30, "value": 2 }] }] }"#;
    fs::write(folder.path().join("keys.json"), keyframes).unwrap();
    let others = ["crane.gltf", "everything.spark", "french.srt"]
        .map(|name| in_repository("crates/spark-formats/tests/files").join(name));
    for file in others.into_iter().chain(["a.vtt", "keys.json"].map(|name| folder.path().join(name))) {
        let (mut session, saved) = (open_in(&folder, &file), folder.path().join("saved.json"));
        assert_eq!(session.save(), Err(SaveError::NeedsPath));
        assert_ne!(session.path(), file);
        session.save_as(&saved).unwrap();
        assert_eq!(spark_formats::load(saved).unwrap().draft(), spark_formats::load(&file).unwrap().draft());
    }
}

#[test]
fn a_file_that_cannot_be_opened_is_explained_and_the_document_stays() {
    let (mut session, folder) = open(ODD);
    fs::write(folder.path().join("bad.json"), "{\n  \"tracks\": [}").unwrap();
    assert!(session.open(&folder.path().join("bad.json"), &Loader::new()).unwrap_err().contains("bad.json:2:14"));
    assert!(session.open(folder.path(), &Loader::new()).unwrap_err().contains("not an ordinary file"));
    check(&mut session, ODD, &[]);
}

#[test]
fn included_tracks_are_read_only_stay_included_and_follow_their_file() {
    let before = r#"{ "include": [{ "file": "a.srt", "start": 1 }], "tracks": [{ "type": "subtitle", "name": "own", "file": "a.srt" }] }"#;
    let (mut session, folder) = open(before);
    assert!(session.has_errors());
    for (srt, captions) in [(SRT.into(), "Hello."), (SRT.replace("Hello", "Goodbye"), "Goodbye.")] {
        fs::write(folder.path().join("a.srt"), srt).unwrap();
        session.check_disk();
        session.poll(true);
        for (track, start) in session.outline().tracks[1..].iter().zip([1.0, 2.0]) {
            let (lane, item) = (&track.lanes[0], &track.lanes[0].items[0]);
            assert_eq!(
                (item.start, &*lane.caption(item).unwrap(), track.source.as_deref()),
                (seconds(start), captions, Some("a.srt"))
            );
        }
    }
    for title in ["Subtitle", "own"] {
        select(&mut session, title, 0, &[0]);
        session.nudge(1);
        session.delete();
        session.add_at_playhead();
    }
    check(&mut session, before, &[]);
}

#[test]
fn saving_in_another_folder_keeps_references_true_also_after_undo() {
    let before = r#"{ "include": [{ "file": "a.srt" }], "tracks": [{ "type": "sequence", "clips": [{ "sequence": "./a.srt" }] }] }"#;
    let (mut session, folder) = open(before);
    fs::write(folder.path().join("a.srt"), SRT).unwrap();
    fs::create_dir(folder.path().join("act")).unwrap();
    session.add_marker(false);
    session.save_as(&folder.path().join("act/moved.json")).unwrap();
    assert!(!session.has_unsaved_work());
    spark_formats::load(folder.path().join("act/moved.json")).unwrap();
    session.undo();
    check(&mut session, before, &[("./a.srt", "../a.srt"), ("\"a.srt", "\"../a.srt")]);
    assert_eq!(session.outline().tracks[1].end(), seconds(2.0));
}

#[test]
fn a_change_on_disk_is_taken_in_and_the_selection_stays() {
    let (mut session, _folder) = open(ODD);
    select(&mut session, "Event", 0, &[1]);
    fs::write(session.path(), ODD.replace("\"b\"", "\"bell\"")).unwrap();
    session.check_disk();
    check(&mut session, ODD, &[("\"b\"", "\"bell\"")]);
    assert_eq!((session.has_unsaved_work(), session.selection.count()), (false, 1));
}

#[test]
fn a_change_under_unsaved_edits_loses_neither_side() {
    let (mut session, _folder) = open(ODD);
    session.add_track(TrackType::Fade);
    let (mine, theirs) = (text(&session), ODD.replace("odd", "even"));
    fs::write(session.path(), &theirs).unwrap();
    assert_eq!(session.save(), Err(SaveError::ChangedOnDisk));
    session.check_disk();
    assert!(session.is_in_conflict());
    assert_eq!(text(&session), mine);
    session.keep_own_version();
    assert_eq!(session.save(), Err(SaveError::ChangedOnDisk));
    session.reload();
    assert_eq!(text(&session), theirs);
    session.undo();
    assert_eq!((text(&session), session.has_unsaved_work()), (mine, true));
}

#[test]
fn a_file_that_is_broken_or_removed_on_disk_leaves_the_document() {
    let (mut session, _folder) = open(ODD);
    fs::write(session.path(), "<<<<<<< HEAD").unwrap();
    session.check_disk();
    assert!(session.notice.take().unwrap().contains("cannot be read"));
    assert_eq!(session.save(), Err(SaveError::ChangedOnDisk));
    fs::remove_file(session.path()).unwrap();
    session.check_disk();
    assert!(session.has_unsaved_work());
    check(&mut session, ODD, &[]);
}

#[test]
fn a_failed_save_leaves_the_work_unsaved() {
    let (mut session, folder) = open(ODD);
    session.add_marker(false);
    assert!(session.save_as(&folder.path().join("no/such/folder.json")).unwrap_err().contains("cannot write"));
    assert_eq!((session.has_unsaved_work(), session.path()), (true, &*folder.path().join("scene.json")));
}

#[test]
fn unsaved_work_is_offered_once_its_editor_is_gone_and_until_it_is_saved() {
    let (mut first, folder) = open(&format!("\u{feff}{ODD}"));
    first.add_marker(true);
    first.poll(true);
    let (work, mut second) = (text(&first), Session::new(folder.path().join("recovery")));
    assert!(second.orphans().is_empty());
    drop(first);

    second.recover(second.orphans().remove(0));
    second.check_disk();
    assert_eq!((text(&second), second.has_unsaved_work(), second.is_in_conflict()), (work.clone(), true, false));
    second.save().unwrap();
    drop(second);
    assert_eq!(fs::read_to_string(folder.path().join("scene.json")).unwrap(), work);
    assert_eq!(fs::read_dir(folder.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_changed_since() {
    let (mut first, folder) = open(ODD);
    first.add_marker(true);
    drop(first);
    fs::write(folder.path().join("scene.json"), "{}").unwrap();
    let mut second = open_in(&folder, "scene.json");
    second.recover(second.orphans().remove(0));
    assert_eq!(second.save(), Err(SaveError::ChangedOnDisk));
}

#[test]
fn a_track_from_a_table_is_read_only_follows_its_source_and_its_table_and_moves_with_them() {
    let before = r#"{ "tracks": [{ "type": "subtitle", "name": "en", "language": "en", "cues": [{ "start": 1, "end": 3, "text": "Go." }] },
        { "type": "subtitle", "name": "fr", "language": "fr", "table": "a.csv" }] }"#;
    let (mut session, folder) = open(before);
    let shown = |session: &mut Session| {
        session.check_disk();
        session.poll(true);
        let lane = &session.outline().track(track(session, "fr")).unwrap().lanes[0];
        (lane.items[0].start, lane.caption(&lane.items[0]).unwrap().to_string())
    };
    for text in ["Va.", "Allez."] {
        fs::write(folder.path().join("a.csv"), format!("id;source;fr\na;Go.;{text}\n")).unwrap();
        assert_eq!(shown(&mut session), (seconds(1.0), text.into()));
    }
    select(&mut session, "fr", 0, &[0]);
    session.nudge(1);
    session.delete();
    session.add_at_playhead();
    check(&mut session, before, &[]);

    select(&mut session, "en", 0, &[0]);
    session.nudge(30);
    fs::create_dir(folder.path().join("act")).unwrap();
    session.save_as(&folder.path().join("act/moved.json")).unwrap();
    check(&mut session, before, &[(r#""start": 1, "end": 3"#, r#""start": 2, "end": 4"#), ("a.csv", "../a.csv")]);
    assert_eq!(shown(&mut session), (seconds(2.0), "Allez.".into()));
}

const TAKE_AT_24: &str = r#"{ "fps": 24, "markers": [{ "time": "1f", "name": "slate" }] }"#;

#[test]
fn including_a_file_takes_up_its_rate_in_the_same_step_and_moves_no_time() {
    let before = r#"{ "include": [{ "file": "take.json", "cuts": ["15f"] }], "markers": [{ "time": "30f" }] }"#;
    let (mut session, folder) = open(before);
    fs::write(folder.path().join("take.json"), TAKE_AT_24).unwrap();
    session.include(&folder.path().join("take.json"));
    let after = text(&session);
    assert!(
        [r#""fps": 24"#, r#""cuts": ["12f"]"#, r#""time": "24f""#].iter().all(|part| after.contains(part)),
        "{after}"
    );
    session.undo();
    assert_eq!(text(&session), before);
}

#[test]
fn an_include_leaves_a_stated_rate_alone() {
    let (mut session, folder) = open(r#"{ "fps": 30 }"#);
    fs::write(folder.path().join("take.json"), TAKE_AT_24).unwrap();
    session.include(&folder.path().join("take.json"));
    let root = session.document().tree().root();
    assert_eq!(root.items_of("include").len(), 1);
    assert_eq!(root.get("fps").unwrap().as_number(), Some(30.0));
}

#[test]
fn an_includes_picks_and_cuts_survive_editing_and_saving() {
    let picks = r#""animation": ["Swing", 0], "scene": 0, "cuts": ["60f"]"#;
    let (mut session, folder) = open(&format!(r#"{{ "include": [{{ "file": "crane.gltf", {picks} }}] }}"#));
    fs::copy(in_repository("crates/spark-formats/tests/files/crane.gltf"), folder.path().join("crane.gltf")).unwrap();
    fs::create_dir(folder.path().join("act")).unwrap();
    session.add_marker(false);
    let moved = folder.path().join("act/moved.json");
    session.save_as(&moved).unwrap();
    assert!(fs::read_to_string(&moved).unwrap().contains(picks));
    let pose = spark_formats::load(moved).unwrap().sample(1.9);
    assert_eq!(pose.role("Arm").unwrap().transform.position, Some([0.0, 2.0, 0.0]));
}

#[test]
fn a_video_template_is_converted() {
    let (session, _folder) = open(
        r#"{ "composition": { "scenes": [{ "layers": [{ "props": { "camera": { "position": [0, 0, 5] } } }] }] } }"#,
    );
    assert_eq!(session.document().tree().root().items_of("tracks").len(), 1);
}

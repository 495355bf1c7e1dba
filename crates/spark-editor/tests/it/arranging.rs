//! The track list's folders, search and solo, and going into a child.

use egui::{Key, Modifiers};
use spark_editor::model::TrackType;

use crate::driver::Driver;
use crate::support::{in_repository, open_in, text};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

const SCENE: &str = r#"{
  "duration": 6,
  "tracks": [
    { "type": "transform", "name": "Walk", "target": "ada", "position": [1, 0, 0] },
    { "type": "transform", "name": "Run", "target": "bo", "position": [2, 0, 0] },
    { "type": "subtitle", "name": "Lines", "cues": [{ "start": 0, "end": 6, "text": "Hm." }] },
    { "type": "sequence", "name": "Children", "clips": [
      { "start": 2, "sequence": { "duration": 3, "tracks": [{ "type": "event", "name": "Inner", "cues": [] }] } }
    ] }
  ]
}"#;

#[test]
fn a_folder_is_saved_and_folds_its_tracks_away() {
    let mut editor = Driver::open(SCENE);
    editor.click("track Walk");
    editor.press(CTRL, Key::G);
    editor.write("Cast");
    editor.press(NONE, Key::Enter);
    assert!(editor.text().contains(r#""folder": "Cast""#), "{}", editor.text());
    assert!(editor.shows("track Walk"));
    editor.click("Fold group Cast");
    assert!(!editor.shows("track Walk") && editor.shows("track Run"));
    editor.undo_all();
}

#[test]
fn a_search_finds_tracks_by_their_roles_too() {
    let mut editor = Driver::open(SCENE);
    editor.press(CTRL, Key::F);
    editor.write("ADA");
    assert_eq!(["track Walk", "track Run", "track Lines"].map(|row| editor.shows(row)), [true, false, false]);
    editor.press(NONE, Key::Escape);
    assert!(editor.shows("track Run"));
}

#[test]
fn a_solo_mutes_tracks_of_its_type_in_the_preview_alone() {
    let mut editor = Driver::open(SCENE);
    editor.click("Solo track Walk");
    let pose = editor.sample(0.0);
    assert_eq!(["ada", "bo"].map(|role| pose.role(role).is_some()), [true, false]);
    assert_eq!(pose.subtitles.len(), 1);
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn edits_in_an_inline_child_come_back_as_one_step() {
    let mut editor = Driver::open(SCENE);
    editor.click("Fold track Walk");
    editor.click("Fold track Run");
    editor.seek(3.0);
    editor.click_at(editor.at("track Children", 4.0), 1);
    editor.press(CTRL, Key::ArrowDown);
    assert!(editor.shows("track Inner") && !editor.shows("track Walk"));
    editor.click("Add at the playhead to track Inner");
    editor.press(CTRL, Key::ArrowUp);
    assert!(editor.shows("track Walk") && !editor.shows("track Inner"));
    assert!(editor.squeezed().contains(r#""name":"Inner","cues":[{"time":1,"#), "{}", editor.text());
    assert_eq!(editor.session().document().undo_label(), Some("Edit child"));
    editor.undo_all();
}

#[test]
fn a_child_in_a_file_is_saved_there_and_its_parent_follows() {
    let mut editor = Driver::open(
        r#"{ "duration": 6, "tracks": [{ "type": "sequence", "name": "Children", "clips": [{ "sequence": "door.json" }] }] }"#,
    );
    let door = editor.file.with_file_name("door.json");
    std::fs::write(&door, r#"{ "duration": 3, "tracks": [{ "type": "subtitle", "name": "Inner", "cues": [] }] }"#)
        .unwrap();
    editor.session().check_disk();
    editor.wait(1.0);
    editor.click_at(editor.at("track Children", 1.5), 2);
    editor.click("Add at the playhead to track Inner");
    editor.press(CTRL, Key::S);
    editor.press(CTRL, Key::ArrowUp);
    editor.wait(2.0);
    assert!(editor.shows("track Children"));
    assert_eq!(editor.sample(0.5).subtitles.len(), 1);
    assert!(!editor.session().has_unsaved_work());
}

#[test]
fn the_bones_of_a_skin_belong_to_one_skeleton() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(in_repository("examples/scenes/harbour/harbour.glb"), folder.path().join("harbour.glb")).unwrap();
    std::fs::write(
        folder.path().join("scene.json"),
        r#"{ "include": [{ "file": "harbour.glb", "animation": "walk" }] }"#,
    )
    .unwrap();
    let session = open_in(&folder, "scene.json");
    let outline = session.outline();
    let skeletons: Vec<_> = outline.tracks.iter().filter_map(|track| outline.skeleton_of(track)).collect();
    assert!(skeletons.len() >= 4 && skeletons.iter().all(|role| *role == "Keeper"), "{skeletons:?}");
}

#[test]
fn a_new_shots_track_keeps_the_cuts_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let export = r#"{ "duration": 4, "tracks": [{ "type": "camera", "name": "A" }, { "type": "camera", "name": "B" },
        { "type": "shots", "shots": [{ "time": 0, "camera": "B" }, { "time": 2, "camera": "A" }] }] }"#;
    std::fs::write(folder.path().join("export.json"), export).unwrap();
    std::fs::write(folder.path().join("scene.json"), r#"{ "include": [{ "file": "export.json" }] }"#).unwrap();
    let mut session = open_in(&folder, "scene.json");
    session.add_track(TrackType::Shots);
    session.poll(true);
    assert_eq!(text(&session).matches(r#""camera""#).count(), 2);
    let live = |time: f64| session.scene().unwrap().sequence.sample(time).camera.unwrap().name.unwrap().to_string();
    assert_eq!([1.0, 3.0].map(live), ["B", "A"]);
}

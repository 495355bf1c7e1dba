//! Layers, spawns, attachments, spans, time scales and trimmed children in the editor.

use std::fs;

use egui::{Key, Modifiers, vec2};
use spark_editor::edit::{self, Change, Edge, Subject};
use spark_editor::json::{Json, Tree};
use spark_editor::model::{Channel, Selection, TrackId};
use spark_editor::session::Session;
use spark_formats::{Loader, to_json};
use spark_sequencer::__internal::{for_each_role_mut, specimen};
use spark_sequencer::Time;

use crate::driver::Driver;
use crate::support::{check, open, open_in, seconds, select, text, track};

const SCENE: &str = r#"{
  "duration": 10,
  "roles": { "guard": { "spawn": { "prefab": "npc", "start": "60f", "end": 6 } } },
  "tracks": [
    { "type": "transform", "target": "hero", "start": 1, "blendIn": 2, "position": [4, 0, 2] },
    { "type": "attach", "target": "sword", "spans": [{ "start": 3, "to": "hero" }] },
    { "type": "span", "spans": [
      { "start": 0.5, "end": 1.5, "name": "flash" },
      { "start": 4, "end": 8, "name": "title", "values": { "offset": [
        { "time": 0, "value": 0 },
        { "time": "60f", "value": 10 }
      ] } }
    ] },
    { "type": "sequence", "clips": [{ "start": 2, "rate": 2, "sequence": { "duration": 8 } }] }
  ]
}"#;

const LAYER_LANE: usize = 3;
const FLASH: &str = r#"{ "start": 0.5, "end": 1.5, "name": "flash" },"#;

fn extent(session: &Session, title: &str, lane: usize) -> (Time, Time) {
    let item = session.outline().track(track(session, title)).unwrap().lanes[lane].items[0];
    (item.start, item.end)
}

fn resize(session: &mut Session, edge: Edge, by: f64) {
    let targets = session.targets().unwrap();
    session.edit("Resize", |tree, _| targets.resize(tree, edge, seconds(by)));
}

#[test]
fn the_new_tracks_are_built_by_hand_and_play_as_expected() {
    let mut editor = Driver::open(
        r#"{ "duration": 8, "tracks": [{ "type": "transform", "target": "hero", "position": [4, 0, 0] }] }"#,
    );
    editor.click("Fold track hero");
    editor.add_track("one role carries another");
    editor.fill("Role", "sword");
    editor.click_at(editor.at("track sword", 1.0), 2);
    editor.click("Add Offset");
    editor.fill("Position Y", "2");

    editor.add_track("slows the game");
    editor.click_at(editor.at("track Time scale", 0.0), 2);
    editor.click_at(editor.at("track Time scale", 4.0), 2);
    editor.fill("Value", "0");

    editor.add_track("the game's own effects");
    editor.click_at(editor.at("track Span", 1.0), 2);
    editor.fill("Name", "rumble");
    editor.fill("Values", "power");
    editor.click("Add a value");
    editor.click("Number");
    editor.fill("power", "3");
    editor.click_at(editor.at("lane rumble: power of Span", 1.5), 2);
    editor.click_at(editor.at("lane rumble: power of Span", 2.5), 2);
    editor.fill("Value", "5");
    editor.press(Modifiers::COMMAND, Key::S);
    assert!(editor.shows("No problems"));

    let pose = spark_formats::load(&editor.file).unwrap().sample(2.0);
    assert_eq!(pose.role("sword").unwrap().transform.position, Some([4.0, 2.0, 0.0]));
    assert_eq!(pose.time_scale, Some(0.5));
    assert_eq!(pose.spans[0].number("power"), Some(4.0));
}

#[test]
fn layers_spawns_and_attachments_are_bars_that_can_be_dragged() {
    let mut editor = Driver::open(SCENE);
    editor.click("Fold track Span");
    editor.drag(editor.at("track Spawns", 4.0), editor.at("track Spawns", 5.0));
    editor.fill("Prefab", "knight");
    // With no end, each reaches the sequence's, and dragging that edge gives it one.
    editor.drag(editor.at("track sword", 10.0), editor.at("track sword", 7.0));
    editor.drag(editor.at("lane Layer of hero", 1.0), editor.at("lane Layer of hero", 2.0));
    let changes = [
        (r#""npc", "start": "60f", "end": 6"#, r#""knight", "start": "90f", "end": 7"#),
        (r#""to": "hero""#, r#""to": "hero", "end": 7"#),
        (r#""start": 1,"#, r#""start": 2,"#),
    ];
    check(editor.session(), SCENE, &changes);
}

#[test]
fn deleting_a_bar_leaves_its_role_or_its_track() {
    let (mut session, _folder) = open(SCENE);
    select(&mut session, "Spawns", 0, &[0]);
    session.delete();
    select(&mut session, "hero", LAYER_LANE, &[0]);
    session.delete();
    let spawn = r#"{ "spawn": { "prefab": "npc", "start": "60f", "end": 6 } }"#;
    check(&mut session, SCENE, &[(spawn, "{}"), (r#""start": 1, "blendIn": 2, "#, "")]);
    assert!(session.outline().track(TrackId::Spawns).is_none());
}

#[test]
fn a_spans_keys_are_shown_in_the_sequences_time_and_written_in_its_own() {
    let (mut session, _folder) = open(SCENE);
    let span = session.outline().track(track(&session, "Span")).unwrap().clone();
    let channels = Channel::all(&span, &span.lanes[1], &session.outline().base);
    assert_eq!(channels[0].sample(seconds(5.0)), Some(5.0));

    session.add_item(span.id, Some(1), seconds(5.0));
    session.copy();
    session.transport.seek(seconds(7.0));
    session.paste();
    let keys = "{ \"time\": 1, \"value\": 5 },\n        { \"time\": \"60f\", \"value\": 10 },\n        { \"time\": 3, \"value\": 5 }";
    check(&mut session, SCENE, &[(r#"{ "time": "60f", "value": 10 }"#, keys)]);
}

#[test]
fn keys_that_are_selected_with_their_span_move_once() {
    let (mut session, _folder) = open(SCENE);
    select(&mut session, "Span", 1, &[0, 1]);
    let span = session.outline().track(track(&session, "Span")).unwrap().clone();
    session.selection.add(span.id, span.lanes[0].items[1].id);
    session.nudge(30);
    check(&mut session, SCENE, &[(r#""start": 4, "end": 8"#, r#""start": 5, "end": 9"#)]);
    assert_eq!(extent(&session, "Span", 1).0, seconds(5.0));
}

#[test]
fn a_span_and_a_key_of_a_later_one_are_deleted_together() {
    let (mut session, _folder) = open(SCENE);
    select(&mut session, "Span", 1, &[0]);
    let span = session.outline().track(track(&session, "Span")).unwrap().clone();
    session.selection.add(span.id, span.lanes[0].items[0].id);
    session.delete();
    check(&mut session, SCENE, &[(&format!("{FLASH}\n      "), ""), ("{ \"time\": 0, \"value\": 0 },\n        ", "")]);
}

#[test]
fn a_copy_of_a_span_has_keys_of_its_own() {
    let (mut session, _folder) = open(SCENE);
    select(&mut session, "Span", 0, &[1]);
    session.duplicate();
    select(&mut session, "Span", 2, &[1]);
    session.nudge(1);
    assert_eq!(text(&session).matches(r#""time": "60f""#).count(), 1);
    assert_eq!(text(&session).matches(r#""time": "61f""#).count(), 1);
}

#[test]
fn dragging_a_childs_edges_trims_it() {
    let (mut session, _folder) = open(SCENE);
    select(&mut session, "Sequence", 0, &[0]);
    resize(&mut session, Edge::Start, 1.0);
    let clip = r#""start": 2, "rate": 2, "sequence": { "duration": 8 }"#;
    check(&mut session, SCENE, &[(clip, r#""start": 3, "rate": 2, "sequence": { "duration": 8 }, "offset": 2"#)]);
    assert_eq!(extent(&session, "Sequence", 0), (seconds(3.0), seconds(6.0)));

    resize(&mut session, Edge::End, -1.0);
    // It stops where the child begins.
    resize(&mut session, Edge::Start, -2.5);
    check(&mut session, SCENE, &[(clip, &format!(r#"{clip}, "duration": 3"#))]);
}

#[test]
fn a_rate_curve_has_a_lane_and_sets_the_length_of_its_bar() {
    let mut editor = Driver::open(
        r#"{ "duration": 10, "tracks": [{ "type": "sequence", "clips": [{ "start": 1, "sequence": { "duration": 2 } }] }] }"#,
    );
    editor.click_at(editor.at("track Sequence", 2.0), 1);
    editor.click("Add Rate curve");
    editor.click_at(editor.at("lane Rate of clip 1 of Sequence", 1.0), 1);
    editor.fill("Value", "0.5");
    assert!(editor.text().contains(r#""rate": [{ "time": 0, "value": 0.5 }]"#));
    assert_eq!(extent(editor.session(), "Sequence", 0), (seconds(1.0), seconds(5.0)));
}

#[test]
fn a_track_that_adds_can_be_told_to_keep_and_has_its_own_value_keyed() {
    let scene = r#"{ "roles": { "gun": { "position": [1, 0, 0] } }, "tracks": [
        { "type": "transform", "name": "Aim", "target": "gun", "position": [0, 1, 0] },
        { "type": "transform", "name": "Recoil", "target": "gun", "blend": "add" }] }"#;
    let mut editor = Driver::open(scene);
    let recoil = track(editor.session(), "Recoil");
    editor.session().selection = Selection::of_track(recoil, None);
    editor.wait(0.1);
    let arrow = editor.find("Move along Y").rect().center();
    editor.drag(arrow, arrow + vec2(0.0, -1.0) * 20.0);
    let lane = editor.session().outline().track(recoil).unwrap().lanes[0].clone();
    let keyed = lane.object(&lane.items[0]).get("value").unwrap().as_numbers().unwrap();
    // The gun stands at a height of 1, which is not this track's doing.
    assert!(keyed[0] == 0.0 && keyed[1] > 0.0 && keyed[1] < 1.0, "{keyed:?}");

    editor.scroll_to("At the end");
    editor.click("At the end");
    editor.click("Keep");
    assert!(editor.text().contains(r#""onEnd": "keep""#));
}

#[test]
fn a_new_frame_rate_moves_no_spawn_and_no_key_of_a_span() {
    let (mut session, _folder) = open(SCENE);
    session.edit("Change", |tree, _| {
        edit::change(tree, &Subject::Sequence, &["fps".into()], &Change::Set(Json::number(60.0)))
    });
    assert_eq!(text(&session).matches(r#""120f""#).count(), 2);
}

#[test]
fn the_picture_has_a_spawned_role_only_while_it_exists() {
    let (mut session, _folder) = open(SCENE);
    for (time, exists) in [(1.0, false), (2.0, true), (5.9, true), (6.0, false)] {
        session.transport.seek(seconds(time));
        assert_eq!(session.transport.poses().unwrap().world.role("guard").is_some(), exists, "{time}");
    }
}

#[test]
fn spans_are_among_the_cues_that_fired() {
    let (mut session, _folder) = open(SCENE);
    session.transport.play();
    session.transport.advance(2.0);
    let log: Vec<_> = session.transport.log.iter().map(|line| (line.kind, &*line.text)).collect();
    assert_eq!(log, [("begin", "flash"), ("end", "flash")]);
}

#[test]
fn a_problem_leads_to_the_spawn_or_the_key_that_has_it() {
    let broken = SCENE.replace(r#""end": 6"#, r#""end": 1"#).replace(r#""value": 10"#, r#""value": null"#);
    let (mut session, _folder) = open(&broken);
    for (index, title, start) in [(0, "Spawns", 2.0), (1, "Span", 6.0)] {
        let problem = session.problems()[index].clone();
        session.go_to(&problem);
        let (track, _, item) = session.selection.first(session.outline()).unwrap();
        assert_eq!((&*track.title, item.start, session.selection.count()), (title, seconds(start), 1));
    }
}

/// The specimen names its role in every field that can name one.
#[test]
fn renaming_a_role_reaches_every_field() {
    let mut tree = Tree::parse(&to_json(&specimen())).unwrap();
    edit::rename_role(&mut tree, &specimen().roles[0].name, "star");
    let mut expected = specimen();
    for_each_role_mut(&mut expected, |role| *role = "star".into());
    let error = Loader::new().load_bytes("a.json", tree.text().as_bytes(), |file| fs::read(file)).unwrap_err();
    assert_eq!(error.draft().unwrap().0, &expected);
}

#[test]
fn a_role_is_renamed_in_the_inspector() {
    let mut editor = Driver::open(SCENE);
    editor.click("Rename a role");
    editor.scroll_to("its new name");
    editor.click("Role to rename");
    editor.click("hero");
    editor.fill("its new name", "ash");
    editor.click("Rename");
    check(editor.session(), SCENE, &[(r#"t": "hero""#, r#"t": "ash""#), (r#"o": "hero""#, r#"o": "ash""#)]);
}

#[test]
fn an_included_spawn_is_shown_and_renaming_its_role_says_what_is_left_to_do() {
    let (_, folder) = open(SCENE);
    fs::write(folder.path().join("main.json"), r#"{ "include": [{ "file": "scene.json", "start": 1 }] }"#).unwrap();
    let mut session = open_in(&folder, "main.json");
    assert!(!session.outline().track(TrackId::IncludedSpawns).unwrap().is_editable());
    assert_eq!(extent(&session, "Spawns", 0), (seconds(3.0), seconds(7.0)));
    session.rename_role("guard", "sentry");
    assert!(session.notice.unwrap().contains("Renames"));
}

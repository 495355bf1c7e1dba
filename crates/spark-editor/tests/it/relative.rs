//! Times that are relative to a marker.

use std::fs;

use egui::vec2;
use spark_editor::edit::{self, Change, Edge, Subject};
use spark_editor::json::Json;
use spark_editor::model::{ItemKind, TrackId};
use spark_editor::session::Session;
use tempfile::TempDir;

use crate::driver::Driver;
use crate::support::{check, open, open_in, seconds, select, text, track};

const TAKE: &str = r#"{ "markers": [{ "time": 2, "name": "answer" }] }"#;

/// "answer" is at 3 s, and "reply" at 4 s.
const SCENE: &str = r#"{ "fps": 24, "include": [{ "file": "take.json", "start": 1 }],
  "markers": [{ "time": "@answer+1", "name": "reply", "hold": true, "loopFrom": "@answer" }],
  "tracks": [
    { "type": "subtitle", "cues": [{ "start": "@answer - 12f", "end": "@reply+250ms", "text": "@reply" }] },
    { "type": "event", "cues": [{ "time": "@reply", "name": "bell", "params": { "time": "@reply " } }] },
    { "type": "sequence", "clips": [{ "sequence": { "duration": "@reply+1", "markers": [{ "time": 0, "name": "reply" }] } }] }
  ] }"#;

fn open_over_take(scene: &str) -> (Session, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("take.json"), TAKE).unwrap();
    fs::write(folder.path().join("scene.json"), scene).unwrap();
    (open_in(&folder, "scene.json"), folder)
}

/// The start and end of a track's first item.
fn place(session: &Session, title: &str) -> [f64; 2] {
    let item = session.outline().track(track(session, title)).unwrap().lanes[0].items[0];
    [item.start.as_secs_f64(), item.end.as_secs_f64()]
}

fn add_marker_to_selection(session: &mut Session) {
    let marker = session.outline().track(TrackId::Markers).unwrap().lanes[0].items[0].id;
    session.selection.add(TrackId::Markers, marker);
}

#[test]
fn they_are_shown_where_they_resolve_and_follow_a_new_export() {
    let (mut session, folder) = open_over_take(SCENE);
    assert_eq!(place(&session, "Subtitle"), [2.5, 4.25]);
    fs::write(folder.path().join("take.json"), TAKE.replace('2', "12")).unwrap();
    session.check_disk();
    session.poll(true);
    assert_eq!(place(&session, "Subtitle"), [12.5, 14.25]);
    check(&mut session, SCENE, &[]);
}

#[test]
fn moving_and_resizing_change_the_offset_and_keep_its_unit() {
    let (mut session, _folder) = open_over_take(SCENE);
    select(&mut session, "Subtitle", 0, &[0]);
    session.nudge(12);
    check(&mut session, SCENE, &[("@answer - 12f", "@answer"), ("+250ms", "+750ms")]);
    session.undo();
    session.nudge(-1000);
    check(&mut session, SCENE, &[("@answer - 12f", "@answer-72f"), ("+250ms", "-2250ms")]);
    session.undo();
    let targets = session.targets().unwrap();
    session.edit("Resize", |tree, _| targets.resize(tree, Edge::End, seconds(1.0)));
    check(&mut session, SCENE, &[("+250ms", "+1250ms")]);
}

#[test]
fn what_follows_a_moved_marker_moves_once_whether_it_is_selected_or_not() {
    for items in [&[][..], &[0]] {
        let (mut session, _folder) = open_over_take(SCENE);
        select(&mut session, "Event", 0, items);
        add_marker_to_selection(&mut session);
        session.nudge(24);
        assert_eq!(place(&session, "Event"), [5.0, 5.0]);
        check(&mut session, SCENE, &[("@answer+1", "@answer+2"), (r#""@answer" }"#, r#""@answer+24f" }"#)]);
    }
}

#[test]
fn they_follow_a_renamed_marker_but_text_and_children_do_not() {
    for (name, bare) in [("my turn", "@my turn"), ("take-2", "@take-2+0")] {
        let (mut session, _folder) = open_over_take(SCENE);
        select(&mut session, "Event", 0, &[]);
        add_marker_to_selection(&mut session);
        let subject = Subject::Items { targets: session.targets().unwrap(), shown: ItemKind::Marker };
        session
            .edit("Rename", |tree, _| edit::change(tree, &subject, &["name".into()], &Change::Set(Json::text(name))));
        let replacements = [
            (r#""reply", "hold""#, &*format!(r#""{name}", "hold""#)),
            ("@reply+250ms", &format!("@{name}+250ms")),
            (r#""@reply", "name""#, &format!(r#""{bare}", "name""#)),
        ];
        check(&mut session, SCENE, &replacements);
    }
}

#[test]
fn a_new_frame_rate_respells_offsets_in_frames() {
    let (mut session, _folder) = open_over_take(SCENE);
    let change = Change::Set(Json::number(60.0));
    session.edit("Rate", |tree, _| edit::change(tree, &Subject::Sequence, &["fps".into()], &change));
    check(&mut session, SCENE, &[(r#""fps": 24"#, r#""fps": 60"#), ("@answer - 12f", "@answer-30f")]);
}

#[test]
fn one_whose_marker_is_gone_is_left_alone_and_the_rest_keep_their_places() {
    let scene = SCENE.replace("@answer - 12f", "@gone+1");
    let (mut session, _folder) = open_over_take(&scene);
    assert_eq!(session.problems().iter().filter(|problem| problem.is_error()).count(), 1);
    assert_eq!(place(&session, "Event"), [4.0, 4.0]);
    select(&mut session, "Subtitle", 0, &[0]);
    session.nudge(5);
    let targets = session.targets().unwrap();
    session.edit("Resize", |tree, _| targets.resize(tree, Edge::Start, seconds(1.0)));
    assert_eq!(text(&session), scene);
}

#[test]
fn a_copy_lands_on_the_playhead_and_keeps_its_marker_if_that_is_there() {
    let (mut session, folder) = open_over_take(SCENE);
    select(&mut session, "Event", 0, &[0]);
    session.copy().unwrap();
    for (markers, expected) in [(r#"{ "time": 1, "name": "reply" }"#, r#""time": "@reply+30f""#), ("", r#""time": 2,"#)]
    {
        let other = folder.path().join("other.json");
        let tracks = r#"[{ "type": "event", "cues": [] }]"#;
        fs::write(&other, format!(r#"{{ "duration": 9, "markers": [{markers}], "tracks": {tracks} }}"#)).unwrap();
        session.open(&other, &spark_formats::Loader::new()).unwrap();
        session.poll(true);
        select(&mut session, "Event", 0, &[]);
        session.transport.seek(seconds(2.0));
        session.paste();
        assert!(text(&session).contains(expected), "{}", text(&session));
    }
}

#[test]
fn an_offset_never_comes_to_spell_the_name_of_another_marker() {
    let scene = r#"{ "markers": [{ "time": 5, "name": "shot" }, { "time": 9, "name": "shot-2" }],
        "tracks": [{ "type": "event", "cues": [{ "time": "@shot-1", "name": "bell" }] }] }"#;
    let (mut session, _folder) = open(scene);
    select(&mut session, "Event", 0, &[0]);
    session.nudge(-30);
    check(&mut session, scene, &[("@shot-1", "@shot -2")]);
}

#[test]
fn a_time_field_takes_one_and_gives_it_up_only_for_a_typed_time() {
    let scene = r#"{ "fps": 24, "markers": [{ "time": 3, "name": "reply" }],
        "tracks": [{ "type": "subtitle", "cues": [{ "start": 1, "end": 2, "text": "Hi" }] }] }"#;
    let with = |times| scene.replace(r#""start": 1, "end": 2"#, times);
    let mut driver = Driver::open(scene);
    select(driver.session(), "Subtitle", 0, &[0]);
    driver.wait(0.1);
    driver.fill("Start", "@reply+12f");
    assert_eq!(driver.text(), with(r#""start": "@reply+12f", "end": 4.5"#));
    driver.fill("End", "@reply+2");
    let relative = with(r#""start": "@reply+12f", "end": "@reply+2""#);
    assert_eq!(driver.text(), relative);

    driver.fill("Start", "");
    assert_eq!(driver.text(), relative);
    let field = driver.find("End").rect().center();
    driver.drag(field, field + vec2(40.0, 0.0));
    assert!(place(driver.session(), "Subtitle")[1] > 5.0);
    assert!(driver.text().contains(r#""end": "@reply+"#), "{}", driver.text());
    driver.session().undo();

    driver.fill("Start", "@repli");
    assert!(driver.shows("no such marker"));
    assert_eq!(driver.text(), with(r#""start": "@repli", "end": "@reply+2""#));
    driver.fill("Start", "@reply");
    driver.fill("Start", "3");
    assert_eq!(driver.text(), with(r#""start": 3, "end": "@reply+2""#));
}

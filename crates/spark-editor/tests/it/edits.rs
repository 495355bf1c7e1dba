//! Each edit writes what a careful person would, and nothing else.

use spark_editor::edit::{self, Change, Edge, Subject};
use spark_editor::json::{Json, Step};
use spark_editor::model::{ItemKind, Selection, TrackType};
use spark_editor::session::Viewer;
use spark_sequencer::{Camera, Projection};

use crate::support::{ODD, check, open, seconds, select, text, track};

#[test]
fn a_moved_time_keeps_its_unit_and_takes_its_handles_along() {
    for (title, lane, item, frames, replacements) in [
        ("Café", 0, 0, 1, &[(r#""12f""#, r#""13f""#)][..]),
        ("Café", 0, 1, 1, &[("00:00:02:00", "00:00:02:01")]),
        ("Café", 3, 1, 6, &[("1500ms", "1750ms")]),
        ("Café", 3, 0, 6, &[(r#""time": 0.0"#, r#""time": 0.25"#), ("[0.5, 55]", "[0.75, 55]")]),
        ("Subtitle", 0, 0, 12, &[(r#""2s""#, r#""2.5s""#), ("3.25s", "3.75s")]),
        ("Event", 0, 1, 1, &[(r#""time": 3,"#, r#""time": "73f","#)]),
        ("Event", 0, 1, -999, &[(r#""time": 3,"#, r#""time": 0,"#)]),
    ] {
        let (mut session, _folder) = open(ODD);
        select(&mut session, title, lane, &[item]);
        session.nudge(frames);
        check(&mut session, ODD, replacements);
    }
}

#[test]
fn a_drag_that_comes_back_leaves_no_trace() {
    let (mut session, _folder) = open(ODD);
    select(&mut session, "Café", 3, &[0, 1]);
    let targets = session.targets().unwrap();
    [1.0, 0.3, 0.0].into_iter().for_each(|by| session.preview("Move", |tree| targets.shift(tree, seconds(by))));
    session.commit();
    check(&mut session, ODD, &[]);
    assert_eq!(session.document().undo_label(), None);
}

#[test]
fn an_edge_stops_a_frame_from_the_other() {
    let (mut session, _folder) = open(ODD);
    select(&mut session, "Subtitle", 0, &[0]);
    let targets = session.targets().unwrap();
    session.edit("Resize", |tree, _| targets.resize(tree, Edge::End, seconds(-9.0)));
    check(&mut session, ODD, &[("3.25s", "49f")]);
}

#[test]
fn deleting_takes_the_comment_on_its_line_and_leaves_the_one_above() {
    let (mut session, _folder) = open(ODD);
    select(&mut session, "Event", 0, &[0]);
    session.delete();
    session.delete();
    check(
        &mut session,
        ODD,
        &[("\t\t\t{\"time\": 1, \"name\": \"a\", \"params\": {\"time\": \"3f\"}}, // first\n", "")],
    );
}

#[test]
fn a_new_cue_goes_in_order_with_the_files_indentation_and_line_endings() {
    let windows = ODD.replace('\n', "\r\n");
    let (mut session, _folder) = open(&windows);
    session.add_item(track(&session, "Event"), None, seconds(4.0));
    check(&mut session, &windows, &[("} // last", "}, // last\r\n\t\t\t{ \"time\": 4, \"name\": \"event\" }")]);
}

#[test]
fn a_new_key_lies_on_the_curve_or_takes_the_constant() {
    let (mut session, _folder) = open(ODD);
    session.add_item(track(&session, "hero"), Some(2), seconds(0.25));
    session.add_item(track(&session, "lamp · light.color"), None, seconds(1.0));
    let scale = (r#""value": 1}, "#, r#""value": 1}, { "time": 0.25, "value": [1, 1.25, 1] }, "#);
    check(
        &mut session,
        ODD,
        &[scale, (r##""keys": "#ffcc00""##, "\"keys\": [\n\t\t\t{ \"time\": 1, \"value\": \"#ffcc00\" }\n\t\t]")],
    );
}

#[test]
fn every_kind_of_track_builds_empty_and_with_new_items() {
    let (mut session, _folder) = open("");
    for kind in TrackType::ALL {
        session.add_track(kind);
        let id = session.selection.track.unwrap();
        for time in [0.0, 3.0] {
            session.poll(true);
            assert!(!session.has_errors(), "{kind:?}: {:?}", session.problems());
            session.add_item(id, None, seconds(time));
        }
        let added = session.outline().track(id).unwrap().lanes.first().map(|lane| lane.items.len());
        assert_eq!(added, (kind != TrackType::Follow).then_some(2), "{kind:?}");
    }
    session.poll(true);
    assert!(session.problems().is_empty(), "{:?}", session.problems());
    let kinds: Vec<_> =
        session.scene().unwrap().sequence.draft().tracks.iter().map(|track| track.kind.type_name()).collect();
    assert_eq!(
        kinds.join(" "),
        "camera shots transform property clip audio event subtitle fade sequence attach span timeScale follow shake"
    );
}

#[test]
fn a_track_moves_with_its_comments() {
    let before = "{ \"tracks\": [\n  // one\n  { \"type\": \"fade\" }, // 1\n  { \"type\": \"event\" } // 2\n] }";
    let (mut session, _folder) = open(before);
    session.move_track(track(&session, "Fade"), 1);
    assert_eq!(
        text(&session),
        "{ \"tracks\": [\n  { \"type\": \"event\" }, // 2\n  // one\n  { \"type\": \"fade\" } // 1\n] }"
    );
}

#[test]
fn shots_and_gotos_follow_a_new_name() {
    let (mut session, _folder) = open(ODD);
    session.set_track_field("Rename", track(&session, "Café"), "name", Some(Json::text("Wide")));
    select(&mut session, "Markers", 0, &[1]);
    let subject = Subject::Items { targets: session.targets().unwrap(), shown: ItemKind::Marker };
    session.edit("Rename", |tree, _| {
        edit::change(tree, &subject, &[Step::Field("name".into())], &Change::Set(Json::text("rest")))
    });
    let markers = [(r#""name": "wait""#, r#""name": "rest""#), (r#""goto": "wait""#, r#""goto": "rest""#)];
    check(&mut session, ODD, &[(r"Caf\u00e9", "Wide"), ("Café", "Wide"), markers[0], markers[1]]);
}

#[test]
fn a_new_frame_rate_moves_nothing() {
    let (mut session, _folder) = open(ODD);
    session.edit("Rate", |tree, _| {
        edit::change(tree, &Subject::Sequence, &[Step::Field("fps".into())], &Change::Set(Json::number(60.0)))
    });
    check(&mut session, ODD, &[(": 24", ": 60"), ("12f", "30f")]);
}

#[test]
fn splitting_axes_plays_the_same() {
    let (mut session, _folder) = open(ODD);
    let (hero, before) = (track(&session, "hero"), session.scene().unwrap().sequence.sample(0.5));
    session.edit("Split", |tree, _| {
        edit::change(tree, &Subject::Track(hero), &[Step::Field("scale".into())], &Change::SplitAxes)
    });
    session.poll(true);
    assert!(!session.has_errors(), "{:?}", session.problems());
    assert_eq!(session.outline().track(hero).unwrap().lanes.last().unwrap().label, "Scale Z");
    assert_eq!(session.scene().unwrap().sequence.sample(0.5), before);
}

#[test]
fn pasting_goes_to_the_selected_track_and_replaces_a_key_at_the_same_time() {
    let before = r#"{ "tracks": [
      { "type": "fade", "name": "a", "keys": [{ "time": 1, "opacity": 0.1 }, { "time": 2, "opacity": 0.2 }] },
      { "type": "fade", "name": "b", "keys": [{ "time": 4, "opacity": 0.4 }, { "time": 9, "opacity": 0.9 }] }] }"#;
    let (mut session, _folder) = open(before);
    select(&mut session, "a", 0, &[0, 1]);
    session.copy().unwrap();
    select(&mut session, "b", 0, &[]);
    session.transport.seek(seconds(3.0));
    session.paste();
    check(
        &mut session,
        before,
        &[(r#"{ "time": 4, "opacity": 0.4 }"#, r#"{ "time": 3, "opacity": 0.1 }, { "time": 4, "opacity": 0.2 }"#)],
    );
    assert_eq!(session.selection.count(), 2);
}

#[test]
fn a_camera_is_keyed_in_the_way_that_it_is_written() {
    let mut view = Camera::new([1.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0], Projection::Perspective { fov: 33.0 });
    view.look_at = [1.0, 2.0, -7.0];
    for camera in [
        r#""keys": [{ "time": 1, "position": [9, 9, 9], "roll": 0 }]"#,
        r#""position": { "x": 5, "z": [{ "time": 0, "value": 1 }] }, "lookAt": [0, 0, 0], "fov": { "keys": [] }"#,
        r#""position": [4, 4, 4], "quaternion": [0, 1, 0, 0]"#,
    ] {
        let (mut session, _folder) = open(&format!(r#"{{ "tracks": [{{ "type": "camera", {camera} }}] }}"#));
        session.transport.seek(seconds(1.0));
        session.key_camera(&view, Viewer::Free);
        session.poll(true);
        assert!(session.problems().is_empty(), "{:?}", session.problems());
        let seen = session.scene().unwrap().sequence.sample(1.0).camera.unwrap();
        assert_eq!(
            (seen.position, seen.rotation, seen.projection),
            (view.position, view.rotation, view.projection),
            "{camera}"
        );
    }
}

#[test]
fn a_camera_on_a_role_is_not_keyed_and_the_user_is_told() {
    let before = r#"{ "tracks": [{ "type": "camera", "attach": "car" }] }"#;
    let (mut session, _folder) = open(before);
    session.selection = Selection::of_track(track(&session, "Camera"), None);
    session.key_camera(&Camera::default(), Viewer::Free);
    check(&mut session, before, &[]);
    assert!(session.notice.unwrap().contains("carried by a role"));
}

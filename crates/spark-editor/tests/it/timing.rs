//! Retiming, snapping, handles, and moving through time.

use egui::{Key, Modifiers, pos2, vec2};
use spark_editor::edit::Retiming;
use spark_sequencer::{Goto, TrackKind};

use crate::driver::Driver;
use crate::support::{open, seconds};

const NONE: Modifiers = Modifiers::NONE;

const SCENE: &str = r#"{
  "duration": 10,
  "markers": [{ "time": 6, "name": "late" }],
  "tracks": [
    { "type": "property", "name": "Glow", "target": "lamp", "property": "glow", "keys": [
      { "time": 1, "value": 0 }, { "time": 3, "value": 100 }, { "time": 5.01, "value": 50 }
    ] },
    { "type": "subtitle", "name": "Lines", "cues": [{ "start": 2, "end": "@late+1", "text": "Hm." }] },
    { "type": "event", "name": "Events", "cues": [{ "time": 8, "name": "bang" }] },
    { "type": "span", "name": "Spans", "spans": [{ "start": 1, "end": 7, "name": "fog" }] },
    { "type": "camera", "name": "A" },
    { "type": "camera", "name": "B" },
    { "type": "shots", "name": "Cuts", "shots": [{ "time": 0, "camera": "A" }, { "time": 4, "camera": "B" }] }
  ]
}"#;

/// Every number of seconds in the document, in the order in which they are written.
fn times(editor: &mut Driver) -> Vec<f64> {
    let text = editor.squeezed();
    let fields = text.split([',', '{', '}']).filter_map(|field| field.split_once(':'));
    let names = [r#""duration""#, r#""time""#, r#""start""#, r#""end""#];
    fields.filter(|(name, _)| names.contains(name)).filter_map(|(_, time)| time.parse().ok()).collect()
}

fn retimed(command: &str, fields: &[(&str, &str)]) -> Driver {
    let mut editor = Driver::open(SCENE);
    editor.click("Edit");
    editor.click(&format!("{command} time…"));
    fields.iter().for_each(|(name, typed)| editor.fill(name, typed));
    editor.click(command);
    editor
}

#[test]
fn inserted_time_delays_all_that_follows() {
    let mut editor = retimed("Insert", &[("At", "2.5"), ("Length", "1 + 30f")]);
    assert_eq!(times(&mut editor), [12.0, 8.0, 1.0, 5.0, 7.01, 2.0, 10.0, 1.0, 9.0, 0.0, 6.0]);
    assert!(editor.text().contains(r#""@late+1""#));
    editor.undo_all();
}

#[test]
fn deleted_time_takes_its_keys_and_keeps_the_shot_that_is_live_after_it() {
    let mut editor = retimed("Delete", &[("From", "2.5"), ("To", "4.5")]);
    assert_eq!(times(&mut editor), [8.0, 4.0, 1.0, 3.01, 2.0, 6.0, 1.0, 5.0, 0.0, 2.5]);
    editor.undo_all();
}

#[test]
fn scaled_time_spreads_what_is_in_it() {
    let mut editor = retimed("Scale", &[("From", "1"), ("To", "5"), ("New length", "4*2")]);
    assert_eq!(times(&mut editor), [14.0, 10.0, 1.0, 5.0, 9.01, 3.0, 12.0, 1.0, 11.0, 0.0, 7.0]);
    editor.undo_all();
}

#[test]
fn a_drag_snaps_to_another_key_and_to_the_playhead() {
    let mut editor = Driver::open(SCENE);
    // Neither time is on a frame.
    editor.drag(editor.at("track Events", 8.0), editor.at("track Events", 5.01) + vec2(4.0, 0.0));
    assert!(editor.text().contains(r#"{ "time": 5.01, "name": "bang" }"#), "{}", editor.text());
    editor.seek(8.51);
    editor.drag(editor.at("track Events", 5.01), editor.at("track Events", 8.51) - vec2(4.0, 0.0));
    assert!(editor.text().contains(r#"{ "time": 8.51, "name": "bang" }"#), "{}", editor.text());
    editor.undo_all();
}

#[test]
fn the_handles_at_a_bars_top_set_its_blends() {
    let mut editor = Driver::open(SCENE);
    let mut pull = |row: &str, from: f64, to: f64| {
        let [from, to] = [from, to].map(|time| editor.at(row, time) - vec2(0.0, 7.0));
        editor.drag(from, to);
    };
    pull("track Spans", 1.0, 2.0);
    pull("track Spans", 7.0, 4.0);
    pull("track Cuts", 4.0, 6.0);
    let text = editor.squeezed();
    assert!(text.contains(r#"{"start":1,"end":7,"name":"fog","blendIn":1,"blendOut":3}"#), "{text}");
    assert!(text.contains(r#"{"time":4,"camera":"B","blend":2}"#), "{text}");
    editor.undo_all();
}

#[test]
fn a_shot_is_a_bar_up_to_the_next_cut() {
    let mut editor = Driver::open(SCENE);
    editor.click_at(editor.at("track Cuts", 7.5), 1);
    editor.press(NONE, Key::Delete);
    assert!(editor.text().contains(r#""shots": [{ "time": 0, "camera": "A" }]"#), "{}", editor.text());
    editor.undo_all();
}

#[test]
fn j_k_and_l_shuttle() {
    let mut editor = Driver::open(SCENE);
    editor.seek(5.0);
    for (key, speed) in [(Key::L, 1.0), (Key::L, 2.0), (Key::K, 0.0), (Key::J, -1.0), (Key::J, -2.0)] {
        editor.press(NONE, key);
        let before = editor.session().transport.playhead();
        editor.session().transport.advance(0.25);
        assert_eq!(editor.session().transport.playhead() - before, seconds(0.25 * speed), "{key:?}");
    }
}

#[test]
fn a_play_stays_in_the_loop_range() {
    let mut editor = Driver::open(SCENE);
    for (time, key) in [(2.0, Key::I), (4.0, Key::O)] {
        editor.seek(time);
        editor.press(NONE, key);
    }
    let end = editor.find("End of the loop").rect().center();
    editor.drag(end, pos2(editor.at("Ruler", 3.0).x, end.y));
    let transport = &mut editor.session().transport;
    assert_eq!(transport.range, Some(seconds(2.0)..seconds(3.0)));
    transport.seek(seconds(2.5));
    transport.play();
    (0..9).for_each(|_| transport.advance(0.2));
    assert_eq!(transport.playhead(), seconds(2.3));
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn a_key_on_a_normalised_curve_moves_in_its_own_units() {
    let mut editor = Driver::open(
        r#"{ "tracks": [{ "type": "transform", "name": "Drive", "target": "car", "position": [
        { "time": 0, "value": [0, 0, 0] }, { "time": 1, "value": [100, 1, 0] }, { "time": 2, "value": [100, 0.25, 0] }
    ] }] }"#,
    );
    editor.click("track Drive");
    editor.press(NONE, Key::G);
    editor.click("Normalise");
    // Heights are those of the first curve, X, whose 25 is now level with Y's 0.25.
    editor.drag(editor.on_graph(2.0, 25.0), editor.on_graph(2.0, 75.0));
    let [x, y, _] = editor.sample(2.0).role("car").unwrap().transform.position.unwrap();
    assert!(x == 100.0 && (y - 0.75).abs() < 0.01, "{x} {y}");
    editor.undo_all();
}

#[test]
fn a_pasted_branch_leads_to_the_pasted_marker() {
    let mut editor = Driver::open(
        r#"{ "duration": 9, "markers": [{ "time": 1, "name": "fork", "goto": "join" }, { "time": 2, "name": "join" }] }"#,
    );
    editor.session().select_all();
    editor.session().copy();
    editor.seek(5.0);
    editor.session().paste();
    editor.wait(0.0);
    let markers = editor.session().scene().unwrap().sequence.draft().markers;
    assert_eq!(markers[2].goto, Some(Goto::Marker(markers[3].name.clone())));
    assert_eq!(markers[0].goto, Some(Goto::Marker("join".into())));
    editor.undo_all();
}

#[test]
fn retiming_keeps_what_reaches_beyond_the_stretch_and_leaves_no_errors() {
    let before = r#"{ "duration": 9, "markers": [{ "time": 3, "name": "wait", "hold": true, "loopFrom": 2 }, { "time": 9, "name": "done" }],
        "roles": { "bat": { "spawn": { "prefab": "bat", "start": 7, "end": 8 } } }, "tracks": [
        { "type": "sequence", "clips": [{ "start": 2, "sequence": { "duration": 5 } }] },
        { "type": "transform", "target": "hero", "start": 2, "end": 2.5, "position": [4, 0, 2] }
    ] }"#;
    let (mut session, _folder) = open(before);
    let mut retime = |from: f64, to: f64, length: f64| {
        session.retime("Retime", Retiming { from: seconds(from), to: seconds(to), length: seconds(length) });
        session.poll(true);
        assert!(!session.has_errors(), "{:?}", session.problems());
        (session.scene().unwrap().sequence.draft(), session.notice.take())
    };
    assert!(retime(6.5, 8.5, 0.0).1.unwrap().contains("bat"));
    let (draft, _) = retime(1.5, 3.0, 0.0);
    let [child] = &draft.tracks[..] else { panic!("the layer should be gone: {:?}", draft.tracks) };
    assert!(matches!(&child.kind, TrackKind::Sequence(children) if children.clips.len() == 1));
    assert_eq!((draft.markers[0].time, draft.markers[0].loop_from), (seconds(1.5), None));
    let (draft, _) = retime(7.5, 7.5, 1.0);
    assert_eq!([draft.markers[1].time, draft.build().unwrap().end()], [seconds(8.5); 2]);
}

//! Variables, conditions, choices and sound in the editor.

use egui::{Key, Modifiers};
use spark_editor::edit::{self, Change, Subject};
use spark_editor::json::{Json, Step};
use spark_editor::model::{BranchKind, ItemKind, Selection, TrackId, branches};
use spark_editor::session::Session;
use spark_sequencer::{Time, VariableValue};

use crate::driver::Driver;
use crate::support::{check, open, seconds, select, text, track};

const SCENE: &str = r#"{
  "duration": 10,
  "variables": { "gold": 0, "name": "Ash", "paid": false },
  "markers": [
    { "time": 0.5, "name": "menu" },
    { "time": 1, "when": "paid", "goto": "cross" },
    { "time": 2, "name": "toll", "hold": true, "default": "no", "choices": [
      { "id": "pay", "text": "Pay, {name}?", "when": "gold >= 10", "set": { "paid": true }, "goto": "cross" },
      { "id": "ask", "text": { "en": "What, {name}?" }, "goto": "menu" },
      { "id": "no", "text": "Never." }
    ] },
    { "time": 4, "goto": "end" },
    { "time": 6, "name": "cross" }
  ],
  "tracks": [
    { "type": "subtitle", "cues": [{ "start": 6, "end": 9, "text": "Thanks, {name}.", "when": "paid" }] },
    { "type": "audio", "name": "Music", "cues": [{ "time": 1, "sound": "theme", "volume": 0.5, "loop": true }] },
    { "type": "audio", "name": "Lines", "bus": "voice", "cues": [] }
  ]
}"#;

fn inspect(scene: &str, title: &str, item: Option<usize>) -> Driver {
    let mut editor = Driver::open(scene);
    select(editor.session(), title, 0, item.as_slice());
    editor.wait(0.1);
    editor
}

fn change_marker(session: &mut Session, marker: usize, path: &[Step], change: Change) {
    select(session, "Markers", 0, &[marker]);
    let subject = Subject::Items { targets: session.targets().unwrap(), shown: ItemKind::Marker };
    session.edit("Change", |tree, _| edit::change(tree, &subject, path, &change));
}

fn variable(session: &Session, name: &str) -> VariableValue {
    session.transport.player().unwrap().variable(name).unwrap().clone()
}

fn lines(session: &mut Session) -> Vec<String> {
    session.transport.poses().unwrap().world.subtitles.iter().map(|line| line.text.clone()).collect()
}

#[test]
fn a_variable_is_declared_with_a_type_that_typing_does_not_change() {
    let scene = r#"{ "duration": 1 }"#;
    let mut editor = Driver::open(scene);
    editor.fill("Variables", "code");
    editor.click("Add a variable");
    editor.click("Text");
    // The preview's list comes later, and has a label of that name too.
    editor.click("Variables in the preview");
    editor.fill("code", "007");
    assert_eq!(Json::parse(&editor.text()).unwrap().at(&["variables", "code"]), Some(&Json::text("007")));
    editor.click("Remove code");
    check(editor.session(), scene, &[]);
}

#[test]
fn a_condition_is_typed_or_picked_and_goes_when_it_is_emptied() {
    let mut editor = inspect(SCENE, "Lines", None);
    editor.fill("When", "gold > 1");
    editor.click("Test a variable");
    editor.click("paid");
    check(editor.session(), SCENE, &[(r#""bus": "voice","#, r#""bus": "voice", "when": "gold > 1 and paid","#)]);
    editor.click("When");
    editor.press(Modifiers::NONE, Key::Backspace);
    check(editor.session(), SCENE, &[]);
}

#[test]
fn a_choice_makes_its_marker_a_hold_and_is_filled_in() {
    let mut editor = inspect(SCENE, "Markers", Some(4));
    editor.click("Add a choice");
    editor.fill("Id", "wave");
    editor.click("Set a variable");
    editor.click("paid");
    editor.scroll_to("Leads to");
    editor.fill("Leads to", "menu");
    editor.fill("Translate", "fr");
    editor.click("Add a language");
    editor.fill("fr", "Salut");

    let draft = editor.session().scene().unwrap().sequence.draft();
    let wave = spark_sequencer::Choice::new("wave", "New choice").translation("fr", "Salut");
    assert_eq!(
        draft.markers[4],
        spark_sequencer::Marker::new(6.0, "cross").choice(wave.set("paid", true).goto("menu"))
    );
}

#[test]
fn the_default_follows_its_choice() {
    let (mut session, _folder) = open(SCENE);
    let choice = |index| vec![Step::from("choices"), Step::Index(index)];
    change_marker(&mut session, 2, &[choice(2), vec!["id".into()]].concat(), Change::Set(Json::text("refuse")));
    check(
        &mut session,
        SCENE,
        &[(r#""default": "no""#, r#""default": "refuse""#), (r#""id": "no""#, r#""id": "refuse""#)],
    );
    change_marker(&mut session, 2, &choice(0), Change::Remove);
    assert!(text(&session).contains(r#""default": "refuse""#));
    change_marker(&mut session, 2, &choice(1), Change::Remove);
    assert!(!text(&session).contains("default"));
}

#[test]
fn a_timeout_and_a_wait_take_each_others_place() {
    let (mut session, _folder) = open(SCENE);
    change_marker(&mut session, 4, &["timeout".into()], Change::Set(Json::number(3.0)));
    change_marker(&mut session, 4, &["until".into()], Change::Set(Json::text("voice")));
    check(&mut session, SCENE, &[(r#""name": "cross""#, r#""name": "cross", "hold": true, "until": "voice""#)]);
}

#[test]
fn renaming_a_marker_follows_into_choices_and_never_means_the_end() {
    let (mut session, _folder) = open(SCENE);
    change_marker(&mut session, 4, &["name".into()], Change::Set(Json::text("end")));
    let long = SCENE.replace(r#""goto": "cross""#, r#""goto": { "marker": "end" }"#);
    check(&mut session, &long, &[(r#""cross""#, r#""end""#)]);
    change_marker(&mut session, 4, &["name".into()], Change::Set(Json::text("bridge")));
    check(&mut session, &SCENE.replace("cross", "bridge"), &[]);
}

#[test]
fn renaming_a_variable_leaves_longer_names_and_quoted_text_alone() {
    let scene = SCENE
        .replace("gold >= 10", "name != 'name' and (name==name.first)")
        .replace(r#""gold": 0"#, r#""name.first": """#);
    let (mut session, _folder) = open(&scene);
    session.rename_variable("name", "hero");
    check(
        &mut session,
        &scene.replace("{name}", "{hero}"),
        &[(r#""name": "Ash""#, r#""hero": "Ash""#), ("name != 'name' and (name==", "hero != 'name' and (hero==")],
    );
    session.undo();
    session.rename_variable("paid", "settled");
    check(&mut session, &scene.replace("paid", "settled"), &[]);
}

#[test]
fn a_new_frame_rate_leaves_a_variable_that_is_named_like_a_time() {
    let scene = r#"{ "variables": { "time": "30f" }, "markers": [
        { "time": 1, "hold": true, "choices": [{ "id": "a", "set": { "time": "60f" } }] }], "fps": 30 }"#;
    let (mut session, _folder) = open(scene);
    session.edit("Change", |tree, _| {
        edit::change(tree, &Subject::Sequence, &["fps".into()], &Change::Set(Json::number(60.0)))
    });
    check(&mut session, scene, &[(r#""fps": 30"#, r#""fps": 60"#)]);
}

#[test]
fn gotos_and_choices_are_arrows_that_do_not_cover_each_other() {
    let (session, _folder) = open(SCENE);
    let arrows = branches(session.outline());
    let shown: Vec<_> = arrows
        .iter()
        .map(|arrow| (arrow.kind, arrow.from.as_secs_f64(), arrow.to.as_secs_f64(), &*arrow.label, arrow.level))
        .collect();
    assert_eq!(
        shown,
        [
            (BranchKind::Choice, 2.0, 0.5, "ask", 0),
            (BranchKind::Goto, 1.0, 6.0, "if paid", 1),
            (BranchKind::Onward, 2.0, 4.0, "no (default)", 2),
            (BranchKind::Choice, 2.0, 6.0, "pay if gold >= 10", 3),
            (BranchKind::Goto, 4.0, 10.0, "", 0),
        ]
    );

    let mut editor = Driver::open(SCENE);
    editor.click("arrow of choice ask");
    assert_eq!(editor.session().selection.track, Some(TrackId::Markers));
    assert!(editor.shows("Choice pay"));
}

#[test]
fn a_tried_value_opens_a_choice_whose_branch_is_then_previewed() {
    let mut editor = Driver::open(SCENE);
    editor.press(Modifiers::NONE, Key::Space);
    editor.wait(3.0);
    assert!(editor.shows("Never.") && !editor.shows("Pay, Ash?"));
    editor.fill("Try gold", "10");
    editor.fill("Try name", "Kim");
    editor.click("Pay, Kim?");
    assert_eq!(lines(editor.session()), ["Thanks, Kim."]);
    assert!(editor.session().transport.log.iter().any(|line| (line.kind, &*line.text) == ("choice", "pay")));
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn what_a_choice_sets_outlasts_an_edit_but_not_a_new_start() {
    let (mut session, _folder) = open(SCENE);
    session.transport.try_variable("gold", 10.into());
    session.transport.play();
    session.transport.advance(3.0);
    session.transport.choose("pay");
    session.transport.seek(seconds(7.0));
    let rename = Change::Set(Json::text("Bo"));
    session.edit("Change", |tree, _| {
        edit::change(tree, &Subject::Sequence, &["variables".into(), "name".into()], &rename)
    });
    session.poll(true);
    assert_eq!(lines(&mut session), ["Thanks, Bo."]);

    session.transport.seek(Time::ZERO);
    session.transport.play();
    assert_eq!([variable(&session, "paid"), variable(&session, "gold")], [false.into(), 10.into()]);
    session.transport.reset_variables();
    assert_eq!(variable(&session, "gold"), 0.into());
}

#[test]
fn fields_of_the_wrong_shape_are_shown_so_that_they_can_be_mended() {
    let scene =
        r#"{ "variables": [1], "markers": [{ "time": 1, "when": 5, "choices": [7, { "text": [], "set": 1 }] }] }"#;
    let mut editor = inspect(scene, "Markers", Some(0));
    assert!(editor.shows("Sets"));
    editor.session().selection = Selection::default();
    editor.wait(0.1);
    editor.fill("Variables", "{}");
    assert_eq!(editor.text(), scene.replace(r#""variables": [1], "#, ""));
}

#[test]
fn a_volume_becomes_a_curve_with_a_lane_that_is_timed_from_its_sound() {
    let mut editor = inspect(SCENE, "Music", Some(0));
    editor.click("Add Volume curve");
    check(editor.session(), SCENE, &[(r#""volume": 0.5"#, r#""volume": [{ "time": 0, "value": 0.5 }]"#)]);
    let session = editor.session();
    let lane = &session.outline().track(track(session, "Music")).unwrap().lanes[1];
    assert_eq!((&*lane.label, lane.items[0].start), ("Volume of theme", seconds(1.0)));
}

#[test]
fn a_loop_lasts_to_the_end_until_its_edge_is_dragged() {
    let mut editor = Driver::open(SCENE);
    let edge = |editor: &Driver, time| editor.at("track Music", time) - egui::vec2(1.0, 0.0);
    editor.drag(edge(&editor, 10.0), edge(&editor, 8.0));
    check(editor.session(), SCENE, &[(r#""loop": true"#, r#""loop": true, "duration": 7"#)]);
}

#[test]
fn a_new_duck_is_complete() {
    let mut editor = inspect(SCENE, "Music", None);
    editor.click("Add Duck");
    let duck = r#""Music", "duck": { "under": "voice", "to": 0.3, "attack": 0.2, "release": 0.5 },"#;
    check(editor.session(), SCENE, &[(r#""Music","#, duck)]);
}

#[test]
fn a_child_that_tests_its_parents_variable_has_its_length() {
    let (session, _folder) = open(
        r#"{ "variables": { "on": true }, "tracks": [{ "type": "sequence", "clips": [{ "start": 1, "sequence": {
            "tracks": [{ "type": "event", "when": "on", "cues": [{ "time": 3, "name": "a" }] }] } }] }] }"#,
    );
    assert_eq!(session.outline().track(track(&session, "Sequence")).unwrap().lanes[0].items[0].end, seconds(4.0));
}

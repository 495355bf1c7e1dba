//! The editor as it is used.

use std::fs;

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId, vec2};
use spark_sequencer::{Player, Recorder, State};

use crate::driver::Driver;
use crate::support::{check, seconds};

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;

const SCENE: &str = r#"{
  "duration": 8,
  "markers": [{ "time": 4, "name": "wait", "hold": true }],
  "tracks": [
    { "type": "property", "name": "Lamp", "target": "lamp", "property": "power", "keys": [
      { "time": 1, "value": 0, "interp": "bezier" },
      { "time": 4, "value": 10 }
    ] },
    { "type": "event", "cues": [{ "time": 2, "name": "ring" }, { "time": 6, "name": "leave" }] },
    { "type": "subtitle", "name": "English", "language": "en", "cues": [{ "start": 1, "end": 3, "text": "Halt!" }] },
    { "type": "subtitle", "name": "German", "language": "de", "cues": [{ "start": 1, "end": 3, "text": "Stopp!" }] }
  ]
}"#;

#[test]
fn a_cutscene_is_built_from_an_empty_file_and_plays_as_expected() {
    let mut editor = Driver::open("");
    editor.click("Key camera from this view");
    for (field, value) in [("Position X", "0"), ("Position Y", "2"), ("Position Z", "10"), ("Field of view", "50")] {
        editor.fill(field, value);
    }
    editor.click_at(editor.at("Ruler", 4.0), 1);
    let middle = editor.find("Viewport").rect().center();
    editor.drag(middle, middle + vec2(-300.0, 0.0));
    editor.press(NONE, Key::C);

    editor.add_track("moves an actor");
    editor.fill("Role", "hero");
    editor.click_at(editor.at("lane Position of hero", 0.0), 2);
    editor.click_at(editor.at("lane Position of hero", 2.0), 2);
    editor.fill("Value X", "6");

    editor.add_track("lines of dialogue");
    editor.click_at(editor.at("track Subtitle", 0.5), 2);
    editor.fill("Text", "Who goes there?");
    editor.fill("Speaker", "Guard");

    editor.add_track("tells the game");
    editor.fill("Playhead", "105f");
    editor.click("Add at the playhead to track Event");
    editor.fill("Name", "open_gate");

    editor.click_at(editor.at("Ruler", 3.0), 1);
    editor.press(NONE, Key::H);
    editor.fill("Name", "choice");
    editor.press(CTRL, Key::S);
    assert!(editor.shows("No problems") && !editor.shows("(unsaved)"));

    let (mut player, mut stage) = (Player::new(spark_formats::load(&editor.file).unwrap()), Recorder::new());
    player.play();
    player.update(0.0, &mut stage);
    let start = stage.live_camera().unwrap().clone();
    assert_eq!((start.position, start.projection.fov()), ([0.0, 2.0, 10.0], Some(50.0)));
    player.update(1.0, &mut stage);
    assert_eq!(stage.entity("hero").unwrap().transform.position, Some([3.0, 0.0, 0.0]));
    assert_eq!(
        stage.subtitles().iter().map(|line| (line.speaker(), line.text())).collect::<Vec<_>>(),
        [(Some("Guard"), "Who goes there?")]
    );
    player.update(9.0, &mut stage);
    assert_eq!(
        (player.state(), player.hold(), player.time(), player.events().count()),
        (State::Holding, Some("choice"), seconds(3.0), 0)
    );
    player.resume();
    player.update(9.0, &mut stage);
    assert_eq!(
        player.events().map(|event| (event.name(), event.source().time())).collect::<Vec<_>>(),
        [("open_gate", seconds(3.5))]
    );
    assert!(player.is_finished());

    // 300 pixels turned the camera a quarter of the way round what it looks at, with the same lens.
    let end = player.sequence().sample(4.0).camera.unwrap();
    let [x, _, z] = start.look_at;
    let expected = [x + (10.0 - z), 2.0, z + x];
    assert!(
        end.position.iter().zip(expected).all(|(is, should)| (is - should).abs() < 1e-3),
        "{:?} {expected:?}",
        end.position
    );
    assert_eq!((end.projection.fov(), player.sequence().end()), (Some(50.0), seconds(4.0)));
}

#[test]
fn a_box_of_items_is_dragged_as_one_step_and_escape_cancels_a_drag() {
    let mut editor = Driver::open(SCENE);
    editor.drag(editor.at("track Lamp", 0.5), editor.at("track Event", 2.5));
    editor.drag(editor.at("track Event", 2.0), editor.at("track Event", 2.51));
    let moved = [(r#""time": 1,"#, r#""time": 1.5,"#), (r#""time": 2,"#, r#""time": 2.5,"#)];
    check(editor.session(), SCENE, &moved);

    editor.pull(editor.at("track Event", 6.0), editor.at("track Event", 7.0));
    assert!(editor.text().contains(r#""time": 7,"#));
    editor.press(NONE, Key::Escape);
    editor.release(editor.at("track Event", 7.0));
    check(editor.session(), SCENE, &moved);
    editor.press(CTRL, Key::Z);
    check(editor.session(), SCENE, &[]);
    editor.press(CTRL | Modifiers::SHIFT, Key::Z);
    check(editor.session(), SCENE, &moved);
}

#[test]
fn cues_are_resized_cut_and_pasted() {
    let mut editor = Driver::open(SCENE);
    editor.drag(editor.at("track German", 3.0), editor.at("track German", 3.5));
    editor.click_at(editor.at("track Event", 2.0), 1);
    editor.send(Event::Cut);
    editor.click_at(editor.at("Ruler", 7.0), 1);
    editor.send(Event::Paste(String::new()));
    let pasted = (r#""leave" }"#, r#""leave" }, { "time": 7, "name": "ring" }"#);
    check(
        editor.session(),
        SCENE,
        &[(r#"3, "text": "Stopp"#, r#"3.5, "text": "Stopp"#), (r#"{ "time": 2, "name": "ring" }, "#, ""), pasted],
    );
}

#[test]
fn items_that_cover_each_other_can_each_be_taken() {
    let before = r#"{ "tracks": [{ "type": "audio", "cues": [
      { "time": 0, "sound": "music", "duration": 8 }, { "time": 2, "sound": "step" }, { "time": 2, "sound": "cough" }] }] }"#;
    let mut editor = Driver::open(before);
    let beside = editor.at("track Audio", 2.0) + vec2(3.0, 0.0);
    (0..2).for_each(|_| editor.click_at(beside, 1));
    editor.press(NONE, Key::Delete);
    check(editor.session(), before, &[(r#", { "time": 2, "sound": "cough" }"#, "")]);
}

#[test]
fn tracks_are_renamed_muted_reordered_and_deleted() {
    let mut editor = Driver::open(SCENE);
    editor.click_at(editor.find("track Event").rect().center(), 2);
    editor.write("Bells");
    editor.press(NONE, Key::Enter);
    editor.click("Mute track Bells");
    editor.drag(editor.find("track Lamp").rect().center(), editor.find("track English").rect().center());
    editor.click("track German");
    editor.press(NONE, Key::Delete);
    let draft = editor.session().scene().unwrap().sequence.draft();
    assert_eq!(
        draft.tracks.iter().map(|track| (&*track.name, track.enabled)).collect::<Vec<_>>(),
        [("Bells", false), ("English", true), ("Lamp", true)]
    );
    (0..4).for_each(|_| editor.press(CTRL, Key::Z));
    check(editor.session(), SCENE, &[]);
}

#[test]
fn keys_and_handles_are_dragged_among_the_curves_and_an_easing_is_picked() {
    let mut editor = Driver::open(SCENE);
    editor.click("track Lamp");
    editor.click("Curves");
    editor.drag(editor.on_graph(4.0, 10.0), editor.on_graph(7.0, 8.0));
    editor.drag(editor.on_graph(3.0, 0.0), editor.on_graph(2.0, 5.0));
    editor.click("Pick an easing");
    editor.click("easeOutBounce");
    let first = (r#""interp": "bezier""#, r#""interp": "bezier", "outHandle": [2, 5], "easing": "easeOutBounce""#);
    check(editor.session(), SCENE, &[(r#""time": 4, "value": 10"#, r#""time": 7, "value": 8"#), first]);
}

#[test]
fn dragging_an_arrow_keys_the_actor_along_the_worlds_axis() {
    let mut editor = Driver::open(
        r#"{ "roles": { "ship": { "quaternion": [0, 1, 0, 0] }, "hero": { "parent": "ship" } }, "tracks": [
          { "type": "camera", "position": [0, 0, 20], "orthoHeight": 10 }, { "type": "transform", "target": "hero", "position": [0, 3, 0] }] }"#,
    );
    let view = editor.find("Viewport").rect();
    let unit = view.height() / 10.0;
    editor.click_at(view.center() - vec2(0.0, 3.0 * unit), 1);
    let arrow = editor.find("Move along X").rect().center();
    editor.drag(arrow, arrow + vec2(2.0 * unit, 17.0));
    assert!(editor.text().contains(r#"{ "time": 0, "value": [-2, 3, 0] }"#), "{}", editor.text());
}

#[test]
fn the_transport_holds_resumes_skips_and_logs() {
    let mut editor = Driver::open(SCENE);
    editor.click("Preview language");
    editor.click("de");
    editor.press(NONE, Key::ArrowRight);
    assert_eq!(editor.session().transport.playhead(), seconds(1.0 / 30.0));
    editor.click("Speed");
    editor.click("2×");
    editor.press(NONE, Key::Space);
    editor.wait(2.0);
    assert_eq!(editor.session().transport.playhead(), seconds(4.0));
    editor.click("Resume");
    editor.click("Skip");
    let log: Vec<_> =
        editor.session().transport.log.iter().map(|line| format!("{} {}", line.time, line.text)).collect();
    assert_eq!(log, ["1s Stopp!", "2s ring", "4s wait", "6s leave (skipped)", "8s finished"]);
    assert!(editor.shows("leave (skipped)"));
}

#[test]
fn a_problem_leads_to_its_key_and_the_preview_leaves_out_only_that_track() {
    let mut editor = Driver::open(SCENE);
    editor.click_at(editor.at("track Event", 6.0), 1);
    editor.click("Name");
    editor.press(NONE, Key::Backspace);
    editor.click("track Lamp");
    let shown = editor.session().scene().unwrap().sequence.clone();
    assert!(shown.cues_between(5.0, 7.0).is_empty() && shown.sample(0.0).role("lamp").is_some());
    editor.click("an event needs a name");
    assert_eq!(editor.session().transport.playhead(), seconds(6.0));
    editor.fill("Name", "depart");
    assert!(editor.shows("No problems"));
    editor.press(CTRL, Key::Z);
    assert!(editor.text().contains(r#""name": """#));
}

#[test]
fn looking_at_fields_changes_nothing() {
    let before =
        r#"{ "duration": 4, "tracks": [{ "type": "fade", "keys": [{ "time": 1.00001, "opacity": 0.123456 }] }] }"#;
    let mut editor = Driver::open(before);
    editor.click_at(editor.at("track Fade", 1.0), 1);
    ["Time", "Opacity", "Colour", "track Fade"].into_iter().for_each(|field| editor.click(field));
    check(editor.session(), before, &[]);
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let mut editor = Driver::open(SCENE);
    let was_sent = |editor: &Driver, command| {
        editor.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&command)
    };
    editor.press(NONE, Key::M);
    for answer in ["Cancel", "Save"] {
        assert_eq!(fs::read_to_string(&editor.file).unwrap(), SCENE);
        editor.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        editor.harness.step();
        assert!(was_sent(&editor, ViewportCommand::CancelClose));
        editor.wait(0.5);
        editor.click(answer);
        assert_eq!(was_sent(&editor, ViewportCommand::Close), answer == "Save");
    }
    assert!(fs::read_to_string(&editor.file).unwrap().contains(r#""name": "marker""#));
}

#[test]
fn a_change_on_disk_under_unsaved_edits_is_asked_about_and_saved_over_only_on_request() {
    let mut editor = Driver::open(SCENE);
    editor.press(NONE, Key::M);
    fs::write(&editor.file, "{}").unwrap();
    editor.wait(1.0);
    editor.click("Keep my version");
    editor.press(CTRL, Key::S);
    assert_eq!(fs::read_to_string(&editor.file).unwrap(), "{}");
    editor.click("Overwrite");
    assert_eq!(fs::read_to_string(&editor.file).unwrap(), editor.text());
}

#[test]
fn saving_under_a_name_that_is_taken_warns_first() {
    let mut editor = Driver::open(SCENE);
    let other = editor.file.with_file_name("other.json");
    fs::write(&other, "{}").unwrap();
    editor.press(CTRL | Modifiers::SHIFT, Key::S);
    editor.write("other");
    editor.press(NONE, Key::Enter);
    assert_eq!(fs::read_to_string(&other).unwrap(), "{}");
    editor.click("Replace");
    assert_eq!(fs::read_to_string(&other).unwrap(), SCENE);
}

#[test]
fn every_track_of_a_file_full_of_mistakes_can_be_inspected() {
    let before = r#"{ "fps": "x", "roles": 3, "include": [7], "markers": [null, {}], "tracks": [4, { "type": "lamp" },
      { "type": "camera", "keys": [1, { "time": [], "position": "a" }], "path": 2, "shake": {}, "fov": { "time": 1 } },
      { "type": "transform", "position": [{ "time": -1e30, "value": [1e999, 0] }, { "time": 1e30 }], "scale": { "x": "a" } },
      { "type": "subtitle", "cues": [{ "start": 3, "end": 1, "color": 5 }] }] }"#;
    let mut editor = Driver::open(before);
    for _ in 0..2 {
        for track in editor.session().outline().tracks.clone() {
            editor.session().selection = spark_editor::model::Selection::of_track(track.id, None);
            editor.harness.step();
            for item in track.lanes.iter().flat_map(|lane| &lane.items) {
                editor.session().selection.clear_items();
                editor.session().selection.add(track.id, item.id);
                editor.harness.step();
            }
        }
        editor.press(NONE, Key::G);
    }
    assert!(editor.session().has_errors());
    assert_eq!(editor.text(), before);
}

#[test]
fn hints_are_counted_apart_and_lead_to_their_track() {
    let cameras = r#""tracks": [{ "type": "camera", "name": "Main" }, { "type": "camera", "name": "Spare" }]"#;
    assert!(Driver::open(&format!(r#"{{ "loopCount": 2, {cameras} }}"#)).shows("1 problem, 1 hint"));
    let mut driver = Driver::open(&format!("{{ {cameras} }}"));
    assert!(driver.shows("1 hint") && !driver.shows("problem"));
    driver.click("the camera \"Spare\" is never live");
    let session = driver.session();
    assert_eq!(session.selection.track, Some(crate::support::track(session, "Spare")));
}

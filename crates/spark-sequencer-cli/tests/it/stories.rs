//! Variables, choices and voices.

use std::fs;

use serde_json::json;

use crate::support::Folder;

/// A menu whose first two choices lead back. It passes 8 s if it is left at once.
const INN: &str = r#"{ "name": "inn", "duration": 8, "variables": { "name": "Ash", "gold": 0, "heard": false },
    "markers": [
        { "time": 1, "name": "gossip" },
        { "time": 3, "name": "ask" },
        { "time": 4, "name": "menu", "hold": true, "loopFrom": 3.25, "timeout": 0.01, "default": "bye", "choices": [
            { "id": "news", "text": "News?", "when": "not heard", "set": { "heard": true }, "goto": "gossip" },
            { "id": "again", "text": "<b>Again</b>, {name}", "goto": "ask" },
            { "id": "bye", "text": "Bye." }] }],
    "tracks": [
        { "type": "audio", "bus": "music", "duck": { "under": "voice", "to": 0.5, "attack": 1, "release": 1 },
          "cues": [{ "time": 0, "sound": "lute", "duration": 8.5, "fadeIn": 2, "clock": "real" }] },
        { "type": "audio", "bus": "voice", "language": "en", "cues": [{ "time": 5, "sound": "bye en" }] },
        { "type": "audio", "bus": "voice", "language": "de", "cues": [{ "time": 5, "sound": "bye de", "duration": 1 }] },
        { "type": "event", "cues": [{ "time": 3.5, "name": "prompt" }, { "time": 7, "name": "tip", "when": "gold > 9" }] },
        { "type": "subtitle", "cues": [{ "start": 0, "end": 8, "text": "{name} has heard: {heard}" }] }] }"#;

fn inn() -> Folder {
    Folder::new().with("s.json", INN)
}

fn svg_has(folder: &Folder, text: &str) -> bool {
    let svg = String::from_utf8(folder.read("f.svg")).unwrap();
    roxmltree::Document::parse(&svg).unwrap().descendants().any(|node| node.text() == Some(text))
}

#[test]
fn choices_lengthen_a_play_and_its_trace_is_the_same_at_any_frame_rate() {
    let play = |fps| inn().run(&format!("play s.json --choose menu=again --choose menu=news --json --fps {fps}")).ok();
    let first = play("60");
    let mut trace = first.trace();
    trace.retain(|line| !line.contains("subtitle") && !line.contains("bye en"));
    let visit = ["3.5 event prompt", "4 hold menu", "4 chosen menu"];
    // The music's 8.5 s are 4 to the menu, 1 and 3 for the two ways back, and half a second more.
    let expected = [&["0 audio_start lute"][..], &visit, &visit, &visit, &["4.5 audio_stop lute", "8 finished"]];
    assert_eq!(trace, expected.concat());
    let chosen = first.json().into_iter().filter(|line| line["kind"] == "chosen");
    let chosen: Vec<_> = chosen.map(|line| json!([line["choice"], line["by"]])).collect();
    assert_eq!(chosen, [json!(["again", "game"]), json!(["news", "game"]), json!(["bye", "skip"])]);
    for fps in ["7", "1", "1/20"] {
        assert_eq!(play(fps).stdout, first.stdout, "at {fps}");
    }
}

#[test]
fn a_choice_that_is_unknown_or_closed_fails_and_one_left_over_is_warned_of() {
    let folder = inn();
    folder.run("play s.json --choose ask=news").fails(1, "the file has \"menu\"");
    folder.run("play s.json --choose menu=nws").fails(1, "\"news\", \"again\", \"bye\"");
    folder.run("play s.json --choose menu").fails(2, "`=`");
    let closed = folder.run("play s.json --choose menu=news --choose menu=news").fails(1, "--choose menu=news, at 4s");
    assert_eq!(closed.stdout.matches("hold").count(), 2);
    folder.run("play s.json --choose menu=bye --choose menu=again").fails(0, "menu=again was not used");
}

#[test]
fn a_hold_that_waits_for_a_line_can_be_answered() {
    let folder = Folder::new().with("s.json", INN.replace(r#""timeout": 0.01"#, r#""until": "voice""#));
    let run = folder.run("play s.json --choose menu=again").ok();
    assert!(run.stdout.contains(r#"choice "again", by "game""#), "{}", run.stdout);
}

#[test]
fn a_lap_that_choices_make_instant_ends_the_play_although_an_answer_waits() {
    let scene = r#"{ "duration": 2, "loop": "repeat", "tracks": [], "markers": [
        { "time": 0, "name": "gate", "hold": true, "choices": [{ "id": "out", "text": "Out.", "goto": "end" }] },
        { "time": 1, "name": "never", "hold": true, "choices": [{ "id": "on", "text": "On." }] }] }"#;
    let run = Folder::new().with("s.json", scene).run("play s.json --for 5 --choose never=on --json").ok();
    assert_eq!(run.trace().last().unwrap(), "2 finished");
}

#[test]
fn every_command_checks_what_is_set() {
    let folder = inn();
    let commands = ["check", "info", "play", "console", "sample --at 1", "plot -o f.svg", "render -o f.svg"];
    for command in
        commands.map(|command| format!("{command} s.json")).into_iter().chain(["convert s.json t.json".into()])
    {
        folder.run(&format!("{command} --set gold=2.5 --set name=a=b --voice de")).ok();
        folder.run(&format!("{command} --set glod=1")).fails(1, "\"gold\"");
        folder.run(&format!("{command} --set gold=lots")).fails(1, "gold=lots");
    }
    assert!(folder.run("play s.json --set gold=10").ok().stdout.contains("tip"));
    folder.run("play s.json --voice fr").fails(0, "no voices in \"fr\", so \"en\" plays");
}

#[test]
fn a_variable_goes_to_the_files_of_a_console_that_have_it() {
    let lines = inn().feed("console intro.json s.json --set gold=3 --json", "seq_info inn").ok().json();
    assert_eq!(lines[0]["variables"], json!({ "name": "Ash", "gold": 3, "heard": false }));
}

#[test]
fn the_console_shows_the_choices_and_takes_the_length_of_a_sound() {
    let script = "seq_play inn\ntick 4\nseq_info inn";
    let lines = inn().feed("console s.json --set heard=true --json", script).ok().json();
    let of_kind = |kind: &str| Vec::from_iter(lines.iter().filter(|line| line["kind"] == kind));
    let choices = json!([{ "id": "again", "text": "<b>Again</b>, Ash" }, { "id": "bye", "text": "Bye." }]);
    assert_eq!(of_kind("info")[0]["choices"], choices);
    assert_eq!(of_kind("info")[0]["timeLeft"], 0.01);
    inn().feed("console s.json", "length lute -1").fails(1, "negative");
    inn().feed("console s.json", "length flute 1").fails(0, "no loaded sequence has the sound \"flute\"");

    let script = "length bye en 0.5\nseq_time inn 5.25\nseq_play inn\ntick 0\npose\ntick 0.75\npose";
    let poses =
        inn().feed("console s.json --json", script).ok().json().into_iter().filter(|line| line["kind"] == "pose");
    let music = |gain| json!({ "sound": "lute", "gain": gain, "bus": "music" });
    let line = json!({ "sound": "bye en", "gain": 1, "bus": "voice" });
    assert_eq!(
        Vec::from_iter(poses.map(|pose| pose["voices"].clone())),
        [json!([music(0.5), line]), json!([music(0.75)])]
    );
}

#[test]
fn sample_gives_the_voices_with_their_gains() {
    let poses = inn().run("sample s.json --at 0.5,4.5,5.5 --voice de --json").ok().json();
    let gains: Vec<_> = poses.iter().map(|pose| pose["voices"][0]["gain"].clone()).collect();
    assert_eq!(gains, [0.25, 0.75, 0.5]);
    assert_eq!(poses[2]["voices"][1], json!({ "sound": "bye de", "gain": 1, "bus": "voice" }));
}

#[test]
fn info_lists_variables_choices_and_buses() {
    let info = &inn().run("info s.json --json").ok().json()[0];
    assert_eq!(info["variables"], json!({ "name": "Ash", "gold": 0, "heard": false }));
    assert_eq!(info["buses"], json!(["music", "voice"]));
    let news =
        json!({ "id": "news", "text": "News?", "when": "not heard", "set": { "heard": true }, "goto": "gossip" });
    assert_eq!(info["markers"][2]["choices"][0], news);
    assert!(inn().run("info s.json").ok().stdout.contains("menu=bye, text \"Bye.\""));
}

#[test]
fn a_frame_at_a_hold_shows_the_open_choices_and_a_filled_in_line() {
    let folder = inn();
    folder.run("render s.json -o f.svg --at 4 --set name=Io --set heard=true").ok();
    let shown = ["<b>Again</b>, Io", "Io has heard: true", "News?"].map(|text| svg_has(&folder, text));
    assert_eq!(shown, [true, true, false]);
    folder.run("render s.json -o f.svg --at 4.1").ok();
    assert!(!svg_has(&folder, "News?"));
}

#[test]
fn a_render_with_choices_follows_the_play() {
    let folder = inn();
    // Back from 4 to 1, so the play is 3 s longer, and 5 s into it the playhead is at 2.
    folder.run("render s.json -o f.svg --at 5 --choose menu=news").ok();
    assert!(svg_has(&folder, "00:00:02:00") && svg_has(&folder, "Ash has heard: true"));
    folder.run("render s.json -o f.svg --at 3 --choose menu=news").ok();
    assert!(svg_has(&folder, "00:00:03:00") && svg_has(&folder, "Ash has heard: false"));
    folder.run("render s.json -o frames --fps 2 --size 32x18 --choose menu=news").ok();
    assert_eq!(fs::read_dir(folder.path("frames")).unwrap().count(), 22);
}

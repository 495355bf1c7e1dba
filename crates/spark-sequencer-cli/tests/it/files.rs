use crate::support::Folder;

const BAD: &str = "{ \"tracks\": [\n  { \"type\": \"fade\", \"keys\": [{ \"time\": 0, \"opacty\": 1 }] }\n] }";

#[test]
fn check_names_the_place_and_goes_on_to_the_next_file() {
    let run = Folder::new().with("bad.json", BAD).run("check bad.json missing.json intro.json --json");
    let lines = run.fails(1, "bad.json:2:43").json();
    assert_eq!([&lines[0]["ok"], &lines[1]["ok"], &lines[2]["ok"]], [false, false, true]);
    assert!(lines[0]["diagnostics"].as_array().unwrap().iter().any(|it| it["line"] == 2 && it["column"] == 43));
}

#[test]
fn a_warning_fails_a_check_only_on_request() {
    let folder = Folder::new().with("old.srt", b"1\n00:00:01,000 --> 00:00:03,000\nCaf\xe9 cr\xe8me\n");
    assert!(folder.run("check old.srt").ok().stderr.contains("warning"));
    folder.run("check old.srt --deny-warnings").fails(1, "warning");
    folder.run("check old.srt --deny-warnings --encoding windows-1252").ok();
}

#[test]
fn info_gives_the_duration_or_null() {
    let folder = Folder::new().with("endless.json", r#"{ "duration": "endless", "tracks": [] }"#);
    let info = &folder.run("info intro.json --json").ok().json()[0];
    assert!(info["name"] == "IntroSequence" && info["duration"] == 6 && info["tracks"][3]["cues"] == 2, "{info}");
    assert_eq!(info["roles"], serde_json::json!(["npc", "spotlight"]));
    assert!(folder.run("info endless.json --json").ok().json()[0].get("duration").unwrap().is_null());
}

#[test]
fn a_converted_file_plays_the_same() {
    let folder = Folder::new();
    folder.run("convert intro.json a.spark").ok();
    folder.run("convert a.spark b.json").ok();
    for command in ["play", "sample --at 0,1.1,2.7,6"] {
        let output = |file| folder.run(&format!("{command} {file} --json")).ok().stdout;
        assert_eq!([output("a.spark"), output("b.json")], [output("intro.json"), output("intro.json")]);
    }
}

#[test]
fn a_failed_convert_leaves_the_output_as_it_was() {
    let folder = Folder::new().with("bad.json", BAD).with("out.spark", "precious").with("out.txt", "precious");
    folder.run("convert bad.json out.spark").fails(1, "opacty");
    folder.run("convert missing.json out.spark").fails(1, "missing.json");
    folder.run("convert intro.json out.txt").fails(2, ".json or .spark");
    assert_eq!([folder.read("out.spark"), folder.read("out.txt")], [b"precious"; 2]);
}

#[test]
fn convert_replaces_its_own_source_only_on_request() {
    let folder = Folder::new().with("s.json", "// A note.\n{ \"tracks\": [] }");
    folder.run("convert s.json ./s.json").fails(1, "--in-place");
    assert!(folder.read("s.json").starts_with(b"// A note."));
    folder.run("convert s.json ./s.json --in-place").ok();
    assert!(folder.read("s.json").starts_with(b"{"));
}

#[test]
fn new_makes_a_clean_file_and_never_overwrites() {
    let folder = Folder::new();
    folder.run("new ending").ok();
    folder.run("check ending.json --deny-warnings").ok();
    assert_eq!(folder.run("info ending.json --json").json()[0]["name"], "ending");
    let before = folder.read("intro.json");
    folder.run("new intro").fails(1, "intro.json already exists");
    assert_eq!(folder.read("intro.json"), before);
}

#[test]
fn the_schema_is_the_same_on_one_line() {
    let folder = Folder::new();
    let schema: serde_json::Value = serde_json::from_str(&folder.run("schema").ok().stdout).unwrap();
    assert!(schema["$schema"].is_string());
    assert_eq!(folder.run("schema --json").ok().json(), [schema]);
}

#[test]
fn a_printed_starter_is_one_line_of_json_on_request() {
    let folder = Folder::new();
    assert_eq!(folder.run("new --json").ok().json()[0]["text"], folder.run("new").ok().stdout);
}

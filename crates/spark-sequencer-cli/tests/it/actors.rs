//! Spawns, spans and the time scale, in each command's output.

use serde_json::json;

use crate::support::Folder;

const SCENE: &str = r#"{ "duration": 8,
    "roles": { "guard": { "spawn": { "prefab": "npc", "params": "Bo", "start": 2, "end": 5 } },
               "gift": { "spawn": { "prefab": "box", "start": 7, "keep": true } } },
    "tracks": [
        { "type": "span", "spans": [{ "start": 1, "end": 4, "name": "title", "params": "Act I", "blendIn": 4,
            "values": { "slide": [{ "time": 0, "value": 0 }, { "time": 4, "value": 100 }] } }] },
        { "type": "timeScale", "keys": [{ "time": 0, "value": 1 }, { "time": 4, "value": 0 }] },
        { "type": "transform", "target": "gun", "blend": "add", "start": 6, "position": [0, 0, 1] }] }"#;

fn folder() -> Folder {
    Folder::new().with("s.json", SCENE)
}

#[test]
fn the_trace_has_spawns_and_spans() {
    let run = folder().run("play s.json").ok();
    let lines: Vec<_> = run.stdout.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    let expected = [
        r#"1.000s span_begin "title", params "Act I""#,
        r#"2.000s spawn "guard", prefab "npc", params "Bo""#,
        r#"4.000s span_end "title""#,
        r#"5.000s despawn "guard""#,
        r#"7.000s spawn "gift", prefab "box""#,
        r#"8.000s finished"#,
        r#"8.000s keep "gift""#,
    ];
    assert_eq!(lines, expected);
}

#[test]
fn sample_and_the_console_show_the_same_spawns_spans_and_time_scale() {
    let sampled = folder().run("sample s.json --at 3,5 --json").ok().json();
    let mut recorded = folder().feed("console s.json --json", "seq_play s\ntick 3\npose\ntick 2\npose").ok().json();
    recorded.retain(|line| line["kind"] == "pose");
    for poses in [sampled, recorded] {
        let title = json!({ "name": "title", "time": 2, "weight": 0.5, "values": { "slide": 50 }, "params": "Act I" });
        assert_eq!(poses[0]["spans"], json!([title]));
        assert_eq!(poses[0]["timeScale"], 0.25);
        assert_eq!(poses[0]["entities"]["guard"]["prefab"], "npc");
        assert_eq!(poses[1], json!({ "kind": "pose", "time": 5, "entities": {}, "timeScale": 0 }));
    }
    let words = folder().run("sample s.json --at 3").ok().stdout;
    for line in [r#"role "guard": prefab "npc""#, r#"span: name "title", time 2, weight 0.5"#, "time scale: 0.25"] {
        assert!(words.contains(line), "{words}");
    }
}

#[test]
fn info_lists_spawns_and_layers() {
    let info = &folder().run("info s.json --json").ok().json()[0];
    let guard = json!({ "role": "guard", "prefab": "npc", "start": 2, "end": 5 });
    assert_eq!(info["spawns"], json!([guard, { "role": "gift", "prefab": "box", "start": 7, "keep": true }]));
    assert_eq!([&info["tracks"][0]["spans"], &info["tracks"][2]["start"]], [1, 6]);
    assert_eq!(info["tracks"][2]["blend"], "add");
}

#[test]
fn a_plot_can_be_narrowed_to_a_spawned_role_that_has_no_track() {
    let folder = folder();
    folder.run("plot s.json --track gift -o gift.svg").ok();
    let svg = String::from_utf8(folder.read("gift.svg")).unwrap();
    assert!(svg.contains("gift: box") && !svg.contains("guard"), "{svg}");
}

#[test]
fn a_time_to_sample_or_draw_may_be_relative_to_a_marker() {
    let sequence = json!({ "fps": 10, "duration": 9, "markers": [{ "time": 2, "name": "answer" }], "tracks": [] });
    let folder = Folder::new().with("m.json", sequence.to_string());
    let poses = folder.run("sample m.json --at @answer,@answer+5f,1 --json").ok().json();
    assert_eq!(Vec::from_iter(poses.iter().map(|pose| pose["time"].as_f64())), [2.0, 2.5, 1.0].map(Some));
    folder.run("render m.json --at @answer --size 32x18 -o m.png").ok();
    assert!(folder.run("sample m.json --at @answr").stderr.contains("\"@answr\" is not a marker"));
}

//! Hints: each rule, and the ordinary files that lie nearest to it.

use serde_json::json;
use spark_formats::{Loaded, Loader, Severity};

use crate::gltf_builder::{Gltf, node};
use crate::support::{check_diagnostics, load, load_with, tracks};

#[track_caller]
fn hinted(files: &[(&str, impl AsRef<[u8]>)], expected: &[(usize, &str)]) -> Loaded {
    let loaded = load_with(Loader::new().hints(true), files).unwrap();
    assert!(loaded.warnings().iter().all(|warning| warning.severity() == Severity::Warning));
    check_diagnostics(loaded.hints(), expected);
    loaded
}

#[track_caller]
fn hints(text: impl AsRef<[u8]>, expected: &[(usize, &str)]) -> Loaded {
    hinted(&[("test.json", text)], expected)
}

/// Two tracks on lines 1 and 2 that both place `hero`, with more fields for each.
fn rivals(earlier: &str, later: &str) -> String {
    format!(
        r#"{{ "duration": 9, "variables": {{ "a": true }}, "tracks": [{{ "type": "transform", "target": "hero", {earlier} "position": [1, 0, 0] }},
        {{ "type": "transform", "target": "hero", {later} "position": [2, 0, 0] }}] }}"#
    )
}

#[test]
fn a_program_that_does_not_ask_for_hints_gets_none() {
    let loaded = load(rivals("", "")).unwrap();
    assert_eq!((loaded.warnings(), loaded.hints()), (&[][..], &[][..]));
    let broken = r#"{ "include": [{ "file": "24.json" }], "duration": "9f", "loop": 7 }"#;
    let error = load_with(Loader::new(), &[("a.json", broken), ("24.json", r#"{ "fps": 24 }"#)]).unwrap_err();
    assert!(error.diagnostics().iter().all(|diagnostic| diagnostic.severity() == Severity::Error));
}

#[test]
fn a_track_is_hinted_at_just_when_removing_it_changes_nothing() {
    let earlier = ["", r#""start": 3,"#, r#""when": "a","#, r#""onEnd": "restore","#];
    let later = [
        "",
        r#""start": 2,"#,
        r#""start": 4,"#,
        r#""start": 1, "blendIn": 1,"#,
        r#""blendIn": 4,"#,
        r#""end": 5,"#,
        r#""end": 5, "blendOut": 1,"#,
        r#""end": 5, "onEnd": "restore","#,
        r#""weight": 0.5,"#,
        r#""blend": "add","#,
        r#""when": "a","#,
        r#""when": "not a","#,
        r#""enabled": false,"#,
    ];
    for (earlier, later) in earlier.into_iter().flat_map(|earlier| later.map(|later| (earlier, later))) {
        let loaded = load_with(Loader::new().hints(true), &[("a.json", rivals(earlier, later))]).unwrap();
        let mut without = loaded.draft().clone();
        without.tracks.remove(0);
        let without = without.build().unwrap();
        let shows = [true, false].into_iter().any(|a| {
            let [mut one, mut other] = [loaded.sequence(), &without].map(|it| it.sampler().variable("a", a).unwrap());
            (0..=18).map(|half| f64::from(half) / 2.0).any(|time| {
                let [one, other] = [one.sample(time), other.sample(time)];
                one.role("hero").map(|hero| hero.transform) != other.role("hero").map(|hero| hero.transform)
            })
        });
        assert_eq!(loaded.hints().is_empty(), shows, "{earlier} under {later}");
    }
}

#[test]
fn a_hidden_track_names_the_one_that_hides_it() {
    hints(
        rivals("", ""),
        &[(1, "hint: this track never shows, as the track in line 2 drives the position of \"hero\"")],
    );
    hints(rivals(r#""language": "pt_BR","#, r#""language": "pt-br","#), &[(1, "never shows")]);
    hints(rivals(r#""language": "en","#, r#""language": "fr","#), &[]);
    // What it keeps shows once the later one has dropped out.
    hints(rivals("", r#""onEnd": "restore","#), &[]);
    let axis = |axis: &str| format!(r#"{{ "type": "transform", "target": "a", "position": {{ {axis} }} }}"#);
    let [whole, x, yz] = [r#""x": 1, "y": 1"#, r#""x": 2"#, r#""y": 2, "z": 2"#].map(axis);
    hints(tracks(&format!("{whole},\n{x}")), &[]);
    hints(tracks(&format!("{whole},\n{x},\n{yz}")), &[(1, "never shows")]);
    let fade = r#"{ "type": "fade", "keys": [{ "time": 0, "opacity": 1 }, { "time": 1, "opacity": 0 }] }"#;
    hints(tracks(&format!("{fade},\n{fade}")), &[(1, "the fade")]);
}

#[test]
fn tracks_hide_each_other_across_children_and_includes() {
    let glow = |role: &str| format!(r#"{{ "type": "property", "target": "{role}", "property": "glow", "keys": 1 }}"#);
    let child = tracks(&glow("lamp"));
    let play = |clips: &str| format!(r#"{{ "type": "sequence", "clips": [{clips}] }}"#);
    let as_torch = r#"{ "start": 1, "sequence": "child.json", "roles": { "lamp": "torch" } }"#;
    let check = |parent: String, expected: &[(usize, &str)]| {
        let loaded = hinted(&[("parent.json", &parent), ("child.json", &child)], expected);
        loaded.hints().first().map(|hint| hint.file().to_str().unwrap().to_owned())
    };
    let file =
        check(tracks(&format!("{},\n{}", play(as_torch), glow("torch"))), &[(1, "line 2 of parent.json...\"torch\"")]);
    assert_eq!(file.as_deref(), Some("child.json"));
    check(tracks(&format!("{},{}", play(as_torch), glow("lamp"))), &[]);
    // Its other use shows.
    check(
        tracks(&format!(r#"{},{}"#, play(&format!(r#"{as_torch}, {{ "sequence": "child.json" }}"#)), glow("torch"))),
        &[],
    );
    // A child hides its parent's track only if it starts at once.
    check(tracks(&format!("{},{}", glow("torch"), play(as_torch))), &[]);
    check(tracks(&format!("\n{},{}", glow("lamp"), play(r#"{ "sequence": "child.json" }"#))), &[(2, "never shows")]);
    check(
        format!(r#"{{ "include": [{{ "file": "child.json" }}], "tracks": [{}] }}"#, glow("lamp")),
        &[(1, "never shows")],
    );
}

#[test]
fn euler_tracks_on_other_axes_do_not_combine() {
    let turn = |fields: &str| format!(r#"{{ "type": "transform", "target": "hatch", {fields} }}"#);
    let pair = |earlier: &str, later: &str| tracks(&format!("{},\n{}", turn(earlier), turn(later)));
    let earlier = r#""position": [1, 0, 0], "rotation": { "x": 90, "z": 5 }"#;
    hints(pair(earlier, r#""rotation": { "y": 45 }"#), &[(1, "the turn about X and Z is lost")]);
    hints(pair(earlier, r#""rotation": { "y": 45 }, "blend": "add""#), &[]);
    hints(pair(earlier, r#""rotation": [0, 45, 0]"#), &[]);
}

#[test]
fn a_camera_that_is_never_live() {
    let with = |first: &str, rest: &str| {
        format!(
            r#"{{ "variables": {{ "a": true }}, "tracks": [{{ "type": "camera", "name": "A" {first} }},
            {{ "type": "camera", "name": "B" }}
            {rest}] }}"#
        )
    };
    let shots =
        |fields: &str, shot: &str| format!(r#", {{ "type": "shots", {fields} "shots": [{{ "time": 0, {shot} }}] }}"#);
    hints(with("", ""), &[(2, "\"B\" is never live, as with no shots")]);
    hints(with(r#", "when": "a""#, ""), &[]);
    hints(with(r#", "enabled": false"#, ""), &[]);
    hints(with("", &shots("", r#""camera": "B""#)), &[(1, "\"A\" is never live, as no shot shows it")]);
    hints(with("", &shots(r#""when": "a","#, r#""camera": "B""#)), &[]);
    hints(with("", &shots("", r#""gameplay": true"#)), &[(1, "\"A\""), (2, "\"B\"")]);
    let both = shots("", r#""camera": "A""#) + "\n" + &shots("", r#""camera": "B""#);
    hints(with("", &both), &[(3, "these shots are never shown, as the track in line 4")]);
    hints(
        tracks(&format!(r#"{{ "type": "sequence", "clips": [{{ "sequence": {} }}] }}"#, with("", ""))),
        &[(2, "\"B\"")],
    );
}

#[test]
fn holds_and_gotos_count_in_an_include_but_not_in_a_child() {
    let other = r#"{ "duration": 4, "markers": [{ "time": 1, "name": "ask", "hold": true },
        { "time": 2, "goto": "end" }, { "time": 3, "name": "plain" }] }"#;
    let parent = tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "b" }, { "start": 5, "sequence": "b" }] }"#);
    hinted(&[("a", &*parent), ("b", other)], &[(1, "nothing waits at the marker \"ask\""), (2, "gotos are ignored")]);
    hinted(&[("a", r#"{ "include": [{ "file": "b" }] }"#), ("b", other)], &[]);
}

#[test]
fn a_subtitle_that_ends_on_a_hold() {
    let held = |hold: &str, track: &str| {
        format!(
            "{{ \"markers\": [{{ \"time\": 3, \"name\": \"toll\", \"hold\": true {hold} }}], \"tracks\": [\n{track}] }}"
        )
    };
    let line = |start: f32, end: f32| {
        format!(r#"{{ "type": "subtitle", "cues": [{{ "start": {start}, "end": {end}, "text": "Pay?" }}] }}"#)
    };
    hints(held("", &line(1.0, 3.0)), &[(2, "ends just as the marker \"toll\" holds")]);
    hints(held("", &line(1.0, 3.1)), &[]);
    hints(held(r#", "loopFrom": 2"#, &line(1.0, 3.0)), &[]);
    hints(held("", &format!("{}, {}", line(1.0, 3.0), line(3.0, 5.0))), &[]);
    // From 1 s, at twice the pace and without its first second, the child comes to its 5 s at 3 s.
    let child = |end| {
        let clip = format!(r#"{{ "start": 1, "rate": 2, "offset": 1, "sequence": {} }}"#, tracks(&line(2.0, end)));
        format!(r#"{{ "type": "sequence", "clips": [{clip}] }}"#)
    };
    hints(held("", &child(5.0)), &[(2, "ends just as")]);
    hints(held("", &child(3.0)), &[]);
}

#[test]
fn what_reaches_into_another_branch() {
    let by_choice = r#", "choices": [{ "id": "spare" }, { "id": "strike", "goto": "fight" }]"#;
    // With no choices, the game picks the branch by `resume_at`.
    for choices in [by_choice, ""] {
        let story = |track: String| {
            format!(
                r#"{{ "duration": 12, "variables": {{ "a": true }}, "markers": [{{ "time": 2, "name": "ask", "hold": true {choices} }},
                {{ "time": 5, "goto": "outro" }}, {{ "time": 6, "name": "fight" }}, {{ "time": 9, "name": "outro" }}], "tracks": [
                {track}] }}"#
            )
        };
        let line =
            |fields: &str| story(format!(r#"{{ "type": "subtitle", "cues": [{{ {fields}, "text": "So." }}] }}"#));
        hints(line(r#""start": 3, "end": 7"#), &[(3, "this subtitle reaches...\"fight\"")]);
        hints(line(r#""start": 7, "end": 10"#), &[(3, "\"outro\"")]);
        for fine in [r#""start": 3, "end": 6"#, r#""start": 1, "end": 11"#, r#""start": 3, "end": 7, "when": "a""#] {
            hints(line(fine), &[]);
        }
        let child = |fields: &str| {
            story(format!(r#"{{ "type": "sequence", "clips": [{{ {fields}, "sequence": {{ "duration": 3 }} }}] }}"#))
        };
        for crossing in [r#""start": 4"#, r#""start": 2, "repeat": 2"#, r#""start": 2, "rate": 0.5"#] {
            hints(child(crossing), &[(3, "this child reaches...\"fight\"")]);
        }
        for fine in
            [r#""start": 2"#, r#""start": 4, "offset": 1"#, r#""start": 4, "when": "a""#, r#""repeat": "endless""#]
        {
            hints(child(fine), &[]);
        }
    }
}

#[test]
fn a_role_one_slip_from_a_declared_one() {
    let with = |declared: &str, used: &str| {
        format!(
            r#"{{ "roles": {{ "{declared}": {{}} }}, "tracks": [{{ "type": "event", "cues": [{{ "time": 0, "name": "{used}",
            "target": "{used}" }}] }}] }}"#
        )
    };
    for slip in ["captian", "captin", "captaiin", "captaun", "Captain", "aptain", "captains"] {
        hints(with("captain", slip), &[(2, "did you mean \"captain\"?")]);
    }
    let others = [("guard1", "guard2"), ("guard", "guard2"), ("hand_l", "hand_r"), ("handL", "handR"), ("cat", "car")];
    let tagged = [("wheel_fl", "wheel_fr"), ("guard", "guardB"), ("fl_wheel", "rl_wheel"), ("legFL", "legRL")];
    hints(with("wheel_fl", "whel_fl"), &[(2, "did you mean")]);
    for (declared, used) in others.into_iter().chain(tagged).chain([("captain", "captive"), ("captain", "captain")]) {
        hints(with(declared, used), &[]);
    }
    let parent = r#"{ "roles": { "captain": {} }, "tracks": [{ "type": "sequence", "clips": [{ "sequence": "b",
        "roles": { "actor": "captian" } }] }] }"#;
    let child = tracks(r#"{ "type": "transform", "target": "actor", "scale": 2 }"#);
    hinted(&[("a", parent), ("b", &child)], &[(2, "\"captian\" is not declared")]);
}

#[test]
fn a_language_with_fewer_lines() {
    let line = |language: &str| {
        format!(
            r#"{{ "type": "subtitle", "language": "{language}", "cues": [{{ "start": 0, "end": 2, "text": "So." }}] }}"#
        )
    };
    let child = format!(r#"{{ "type": "sequence", "clips": [{{ "sequence": {} }}] }}"#, tracks(&line("en")));
    hints(tracks(&format!("{},\n{}", line("en"), line("fr"))), &[]);
    hints(
        tracks(&format!("{},\n{},{child}", line("en"), line("fr"))),
        &[(2, "\"fr\" has 1 subtitle, and \"en\" has 2")],
    );
    let family = |parent: &[&str], child: &[&str]| {
        let lines = |languages: &[&str]| languages.iter().map(|language| line(language)).collect::<Vec<_>>().join(",");
        let child = format!(r#"{{ "type": "sequence", "clips": [{{ "sequence": {} }}] }}"#, tracks(&lines(child)));
        tracks(&format!("{},\n{child}", lines(parent)))
    };
    hints(family(&["en", "en", "fr"], &["en", "fr", "fr"]), &[(1, "\"fr\" has 1"), (2, "\"en\" has 1")]);
    hints(family(&["en", "fr", "fr"], &["en"]), &[]);
    let menu = r#"{ "markers": [{ "time": 1, "hold": true, "choices": [{ "id": "a", "text": { "en": "Yes", "fr": "Oui" } },
        { "id": "b", "text": { "en": "No" } }, { "id": "c", "text": "OK" }] }] }"#;
    hints(menu, &[(2, "no text in \"fr\"")]);
}

/// A camera on a rig, with a key on each of 24 frames a second.
fn baked(moved: usize, places: &[f32]) -> Vec<u8> {
    let mut gltf =
        Gltf::new(json!([{ "name": "rig", "children": [1] }, { "name": "Cam", "camera": 0 }, { "name": "ball" }]));
    gltf.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 0.1 } }]);
    let times: Vec<_> = (0..places.len()).map(|frame| frame as f32 / 24.0).collect();
    let values: Vec<_> = places.iter().flat_map(|x| [*x, 0.0, 0.0]).collect();
    gltf.animate(node(moved, "translation"), "LINEAR", &times, "VEC3", &values);
    gltf.glb()
}

#[test]
fn a_baked_jump_is_hinted_at_with_the_cuts_that_mend_it() {
    let jumpy = [0.0, 0.1, 0.2, 9.0, 9.1, 9.2, 9.3, -4.0, -4.0];
    let check = |fields: &str, export: Vec<u8>, expected: &[(usize, &str)]| {
        let scene = format!("{{ \"fps\": 24, \"include\": [\n{{ \"file\": \"a.glb\", \"start\": 2 {fields} }}] }}");
        hinted(&[("scene.json", scene.into_bytes()), ("a.glb", export)], expected);
    };
    check("", baked(1, &jumpy), &[(2, "\"Cam\" jumps within a frame...[\"3f\", \"7f\"]")]);
    check("", baked(0, &jumpy), &[(2, "\"rig\"")]);
    check(r#", "cuts": ["3f"]"#, baked(1, &jumpy), &[(2, "[\"7f\"]")]);
    check(r#", "cuts": ["3f", "7f"]"#, baked(1, &jumpy), &[]);
    check("", baked(2, &jumpy), &[]);
    for steady in [[0.0, 5.0, 10.0, 15.0, 20.0], [0.0, 0.0, 5.0, 10.0, 15.0], [0.0, 0.0, 0.01, 0.01, 0.01]] {
        check("", baked(1, &steady), &[]);
    }
}

#[test]
fn several_scenes_and_none_picked() {
    let mut gltf = Gltf::moving();
    gltf.json["nodes"] = json!([{ "name": "a" }, { "name": "b" }]);
    gltf.json["scenes"] = json!([{ "name": "Day", "nodes": [0] }, { "name": "Night", "nodes": [1] }]);
    let files =
        |pick: &str| [("s", format!(r#"{{ "include": [{{ "file": "g" {pick} }}] }}"#).into_bytes()), ("g", gltf.glb())];
    hinted(&files(""), &[(0, "2 scenes...\"Day\", \"Night\"")]);
    hinted(&files(r#", "scene": "Day""#), &[]);
}

#[test]
fn frames_at_the_default_rate_beside_an_export_at_another() {
    let check = |fields: &str, expected: &[(usize, &str)]| {
        let scene = format!("{{ \"include\": [{{ \"file\": \"between.json\" }}],\n{fields} }}");
        let between = r#"{ "include": [{ "file": "a.glb" }] }"#;
        hinted(
            &[("s", scene.into_bytes()), ("between.json", between.into()), ("a.glb", baked(1, &[0.0, 0.1]))],
            expected,
        );
    };
    check(r#""markers": [{ "time": "36f" }]"#, &[(2, "at 30 a second here...at 24...\"fps\": 24")]);
    check(r#""duration": "00:00:02:12""#, &[(2, "at 24")]);
    check(r#""fps": 30, "duration": "36f""#, &[]);
    check(r#""markers": [{ "time": "0f" }, { "time": "1.5s", "name": "36f" }]"#, &[]);
    check(r#""tracks": [{ "type": "sequence", "clips": [{ "sequence": { "fps": 60, "duration": "9f" } }] }]"#, &[]);
}

//! Variables, conditions and choices in sequence JSON, and through includes and children.

use spark_formats::{Format, to_json};
use spark_sequencer::*;

use crate::support::{check, check_outcome, diagnostics, draft, load, load_all};

const VARIABLES: &str = r#""variables": { "gold": 0, "paid": false, "name": "Ash" }"#;

/// The fields start on line 2.
fn marker_with(fields: &str) -> String {
    format!("{{ {VARIABLES}, \"markers\": [{{ \"time\": 5, \"name\": \"cross\" }}, {{ \"time\": 1,\n{fields} }}] }}")
}

fn choice_with(fields: &str) -> String {
    marker_with(&format!(r#""hold": true, "choices": [{{ "id": "pay", {fields} }}]"#))
}

/// The column of the only diagnostic.
#[track_caller]
fn column(text: &str) -> usize {
    let outcome = load(text);
    let [only] = diagnostics(&outcome) else { panic!("{outcome:?}") };
    only.column().unwrap()
}

#[test]
fn the_fields_read_as_the_builders_make_them() {
    let read = draft(marker_with(
        r#""name": "toll", "hold": true, "when": "not paid", "timeout": "90f", "default": "no", "choices": [
            { "id": "pay", "text": { "fr": "Payer", "*": "Pay" }, "when": "gold > 9", "set": { "paid": true },
              "goto": "cross" },
            { "id": "no", "text": "No.", "goto": "end" }]"#,
    ));
    let pay = Choice::new("pay", "Pay").translation("fr", "Payer").when("gold > 9").set("paid", true).goto("cross");
    let toll = Marker::new(1.0, "toll").when("not paid").choice(pay).choice(Choice::new("no", "No.").goto_end());
    assert_eq!(read.markers[1], toll.timeout(3.0).default_choice("no"));
    assert_eq!(
        read.variables,
        Draft::new("").variable("gold", 0).variable("paid", false).variable("name", "Ash").variables
    );
}

#[test]
fn quotes_always_mean_text_and_numbers_keep_their_precision() {
    let read = draft(r#"{ "variables": { "a": "12", "b": "true", "c": 16777217.1, "d": null } }"#);
    let expected = Draft::new("").variable("a", "12").variable("b", "true").variable("c", 16_777_217.1);
    assert_eq!(read.variables, expected.variables);
    check(choice_with("\"set\": { \"paid\": true,\n\"gold\": \"12\" }"), &[(3, "\"gold\" is a number")]);
}

#[test]
fn a_number_that_is_not_finite_does_not_come_back_as_text() {
    assert!(load(to_json(&Draft::new("a").variable("x", f64::NAN))).is_err());
    check(r#"{ "variables": { "x": 1e999 } }"#, &[(1, "a finite number")]);
}

#[test]
fn a_bad_variable_is_reported_once_at_its_line() {
    let used = |variables: &str| {
        format!(r#"{{ "markers": [{{ "time": 0, "hold": true, "when": "x" }}], "variables": {{ {variables} }} }}"#)
    };
    check(used("\"a\": 1,\n\"x\": [1]"), &[(2, "expected true, false, a number or text")]);
    check(used("\"x\": true,\n\"x\": true"), &[(2, "given twice")]);
    check(used("\"x\": true,\n\"{y}\": 1"), &[(2, "no braces")]);
}

#[test]
fn a_conditions_error_points_at_its_column_past_escapes() {
    for (condition, fault) in [
        ("paid and glod > 1", "glod"),
        (r#"name == \"\u00e9\ud83c\udf0aé\" && paid"#, "&&"),
        ("paid or (gold > 1", "(gold"),
        ("gold >", "\", \"hold"),
    ] {
        let line = format!(r#""when": "{condition}", "hold": true"#);
        let expected = line[..line.find(fault).unwrap()].chars().count() + 1;
        assert_eq!(column(&marker_with(&line)), expected, "{condition}");
    }
}

#[test]
fn names_that_are_not_found_get_suggestions() {
    check(choice_with(r#""when": "glod > 1""#), &[(2, "no variable named \"glod\"...did you mean \"gold\"")]);
    check(choice_with(r#""when": "rubies > 1""#), &[(2, "declare it in \"variables\"")]);
    check(choice_with("\"set\": { \"gold\": 1,\n\"piad\": true }"), &[(3, "did you mean \"paid\"")]);
    check(choice_with(r#""goto": "cros""#), &[(2, "did you mean \"cross\"")]);
    check(
        marker_with(r#""hold": true, "default": "pya", "choices": [{ "id": "pay" }]"#),
        &[(2, "did you mean \"pay\"")],
    );
    check(marker_with(r#""hold": true, "options": []"#), &[(2, "did you mean \"choices\"")]);
}

#[test]
fn a_choice_that_is_left_out_shifts_no_error_and_causes_none() {
    let choices =
        "\"hold\": true, \"default\": \"7\", \"choices\": [{ \"id\": 7 },\n{ \"id\": \"b\", \"goto\": \"x\" }]";
    check(marker_with(choices), &[(2, "expected text"), (3, "no marker named \"x\"")]);
}

#[test]
fn a_placeholder_that_is_close_to_a_variable_is_a_slip() {
    let line = r#""hold": true, "choices": [{ "id": "a", "text": { "en": "{name}", "fr": "\"{nmae}\"" } }]"#;
    check(marker_with(line), &[(2, "warning: \"nmae\" is no variable...did you mean \"name\"")]);
    assert_eq!(column(&marker_with(line)), line.find("{nmae}").unwrap() + 1);
    check(choice_with(r#""text": "{ name } {Gold}""#), &[(2, "\"name\"?"), (2, "\"gold\"?")]);
    check(choice_with(r#""text": "{name} {nameOfButton} {0} {} {jump""#), &[]);

    let scene = format!("{{ {VARIABLES}, \"tracks\": [\n{{ \"type\": \"subtitle\", \"file\": \"a.srt\" }}] }}");
    let files = [("scene", &*scene), ("a.srt", "00:00:01,000 --> 00:00:03,000\nHi, {names}.")];
    check_outcome(&load_all(&files), &[(2, "{names} is shown as it stands")]);
}

#[test]
fn a_goto_is_hidden_only_by_an_earlier_one_with_no_condition() {
    let always = r#""goto": "cross""#;
    let sometimes = r#""goto": "end", "when": "paid""#;
    let both = |first, second| marker_with(&format!("{first} }},\n{{ \"time\": 1, {second}"));
    check(both(always, sometimes), &[(3, "warning: ...never taken")]);
    check(both(sometimes, always), &[]);
    check(both(sometimes, r#""name": "menu""#), &[]);
    check(marker_with(r#""when": "paid""#), &[(2, "warning: this has no effect")]);
}

#[test]
fn the_outermost_default_wins_and_of_equals_the_first() {
    let files = [
        ("top", r#"{ "variables": { "a": "top" }, "include": [{ "file": "left" }, { "file": "right" }] }"#),
        ("left", r#"{ "variables": { "a": "left", "b": "left" }, "include": [{ "file": "deep" }] }"#),
        ("deep", r#"{ "variables": { "b": "deep", "c": "deep", "d": "deep" } }"#),
        ("right", r#"{ "variables": { "b": "right", "c": "right" } }"#),
    ];
    let loaded = load_all(&files).unwrap();
    let defaults = loaded.sequence().variables().map(|(name, default)| format!("{name}={default}"));
    assert_eq!(defaults.collect::<Vec<_>>(), ["a=top", "b=left", "c=right", "d=deep"]);
}

#[test]
fn a_variable_has_one_type_in_includes_and_children() {
    let other = ("other", "{ \"duration\": 1, \"variables\": { \"a\": 1,\n\n\"gold\": \"none\" } }");
    let including = format!("{{ {VARIABLES},\n\"include\": [{{ \"file\": \"other\" }}] }}");
    check_outcome(
        &load_all(&[("top", &*including), other]),
        &[(2, "\"gold\" is text in this include, but a number in top")],
    );
    let playing =
        format!(r#"{{ {VARIABLES}, "tracks": [{{ "type": "sequence", "clips": [{{ "sequence": "other" }}] }}] }}"#);
    check_outcome(&load_all(&[("top", &*playing), other]), &[(3, "\"gold\" is text here")]);
}

const GATED: &str = r#"{ "variables": { "a": false, "b": false },
    "markers": [{ "time": 1, "goto": "on" }, { "time": 3, "name": "on" }],
    "tracks": [{ "type": "event", "cues": [{ "time": 0, "name": "plain" }] },
               { "type": "event", "when": "a or b", "cues": [{ "time": 0, "name": "own" }] }] }"#;

fn including(file: &str, when: &str) -> String {
    format!(
        "{{ \"duration\": 9, \"variables\": {{ \"x\": false, \"y\": false }}, \"include\": [{{ \"file\": \"{file}\",\n\"when\": \"{when}\" }}] }}"
    )
}

#[test]
fn an_includes_condition_governs_its_tracks_and_gotos_at_any_depth() {
    let files = [("top", including("middle", "x or a")), ("middle", including("inner", "y")), ("inner", GATED.into())];
    let loaded = load_all(&files).unwrap();
    assert_eq!(loaded.warnings(), []);
    for (set, events, time) in [
        (&["x", "b"][..], &[][..], 2.0),
        (&["y", "b"], &[], 2.0),
        (&["x", "y"], &["plain"], 4.0),
        (&["x", "y", "b"], &["plain", "own"], 4.0),
    ] {
        let mut player = Player::new(loaded.sequence().clone());
        set.iter().for_each(|name| _ = player.set_variable(name, true).unwrap());
        player.play();
        player.update(2.0, &mut ());
        assert_eq!(player.events().map(|event| event.name()).collect::<Vec<_>>(), events, "{set:?}");
        assert_eq!(player.time().as_secs_f64(), time, "{set:?}");
    }
}

#[test]
fn each_of_the_joined_conditions_has_its_errors_where_it_is_written() {
    let outcome = |outer, inner: &str| load_all(&[("top", including("inner", outer)), ("inner", inner.into())]);
    let wrong_outside = outcome("x and z", GATED);
    check_outcome(&wrong_outside, &[(2, "no variable named \"z\"")]);
    assert_eq!(diagnostics(&wrong_outside)[0].column(), Some(r#""when": "x and z"#.len()));
    check_outcome(&outcome("x", &GATED.replace("a or b", "a or 5")), &[(4, "column 6...a number")]);
    // Joined, these brackets would match.
    check_outcome(&outcome("x", &GATED.replace("a or b", "a) or (b")), &[(4, "column 2")]);
    check_outcome(&outcome("x >", "{}"), &[(2, "expected a variable or a value")]);
}

#[test]
fn a_condition_cannot_stop_an_include_from_spawning() {
    let inner = r#"{ "roles": { "guard": { "spawn": { "prefab": "guard" } } } }"#;
    let outcome = load_all(&[("top", including("inner", "x")), ("inner", inner.into())]);
    check_outcome(&outcome, &[(2, "warning: this include spawns \"guard\" whether or not")]);
}

#[test]
fn a_condition_governs_the_lines_of_a_subtitle_file() {
    let scene = format!(r#"{{ {VARIABLES}, "tracks": [{{ "type": "subtitle", "when": "paid", "file": "a.srt" }}] }}"#);
    let loaded = load_all(&[("scene", &*scene), ("a.srt", "00:00:01,000 --> 00:00:03,000\nHi, {name}.")]).unwrap();
    assert_eq!(loaded.sequence().sample(2.0).subtitles, []);
    let mut paid = loaded.sequence().sampler().variable("paid", true).unwrap();
    assert_eq!(paid.sample(2.0).subtitles[0].text, "Hi, Ash.");
}

#[test]
fn a_child_that_tests_its_parents_variable_still_has_its_offset_checked() {
    let child = r#"{ "tracks": [{ "type": "event", "when": "paid", "cues": [{ "time": 1, "name": "a" }] }] }"#;
    let clip = format!(r#"{{ "offset": 5, "sequence": {child} }}"#);
    check(
        format!(r#"{{ {VARIABLES}, "tracks": [{{ "type": "sequence", "clips": [{clip}] }}] }}"#),
        &[(1, "past the child's end")],
    );
}

#[test]
fn a_variable_of_a_file_that_is_missing_is_not_reported_too() {
    let marker = r#""markers": [{ "time": 0, "hold": true, "when": "theirs" }]"#;
    check(format!(r#"{{ {marker}, "include": [{{ "file": "lost" }}] }}"#), &[(1, "cannot read")]);
    let tracks = r#""tracks": [{ "type": "sequence", "clips": [{ "sequence": "lost" }] }]"#;
    check(format!("{{ {marker}, {tracks} }}"), &[(1, "cannot read")]);
}

#[test]
fn the_new_names_mean_nothing_where_they_were_the_users_own() {
    let scene = r#"{ "variables": [1], "when": 5, "choices": {}, "meshes": [{ "id": "a", "when": "?", "animations": [
        { "property": "position.x", "keyframes": [{ "frame": 0, "value": 1 }] }] }] }"#;
    assert_eq!(load(scene).unwrap().format(), Format::Keyframes);
    let gltf = r#"{ "asset": { "version": "2.0" }, "variables": 1, "nodes": [{ "name": "a", "when": "?" }] }"#;
    assert_eq!(load(gltf).unwrap().format(), Format::Gltf);

    let sound = r#"{ "time": 0, "sound": "a", "params": { "when": "?", "loop": true, "bus": "music" } }"#;
    let read = draft(format!(r#"{{ "tracks": [{{ "type": "audio", "cues": [{sound}] }}] }}"#));
    let cue = AudioCue::new(0.0, "a").params(r#"{"when":"?","loop":true,"bus":"music"}"#);
    assert_eq!(read.tracks, [AudioTrack::new().cue(cue).into()]);
}

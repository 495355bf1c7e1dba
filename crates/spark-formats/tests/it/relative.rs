//! Times that are relative to a marker.

use spark_formats::{Error, Loaded, Loader};
use spark_sequencer::Length;

use crate::support::{check_diagnostics, check_outcome, draft, load_all, load_with, ms, tracks};

const TAKE: &str = r#"{ "fps": 50, "markers": [
    { "time": "100f", "name": "answer" }, { "time": 3, "name": "shot" }, { "time": 4, "name": "shot-2" },
    { "time": 5, "name": "cut to A+B" }, { "time": 6, "name": "cam-2b" }, { "time": 7, "name": "é@12" }
] }"#;

/// The take starts at 10 s, so "answer" is at 12 s. `fields` start on line 2.
fn over_take(fields: &str) -> Result<Loaded, Error> {
    let text = format!("{{ \"fps\": 24, \"include\": [{{ \"file\": \"take\", \"start\": 10 }}],\n{fields} }}");
    load_all(&[("main", &*text), ("take", TAKE)])
}

#[test]
fn the_offset_is_the_time_after_the_last_sign() {
    for (written, milliseconds) in [
        ("@answer", 12_000),
        ("@answer+12f", 12_500),
        ("@answer-0.5", 11_500),
        (" @ answer + 250MS ", 12_250),
        ("@answer+1/4", 12_250),
        ("@answer+00:00:01:06", 13_250),
        ("@answer-12", 0),
        ("@shot-2+0", 14_000),
        ("@shot-2-1", 13_000),
        ("@shot - 2", 11_000),
        ("@shot-2s", 11_000),
        ("@cut to A+B", 15_000),
        ("@cut to A+B+1", 16_000),
        ("@cam-2b", 16_000),
        ("@é@12", 17_000),
    ] {
        let loaded = over_take(&format!(r#""markers": [{{ "time": "{written}" }}]"#)).unwrap();
        assert_eq!(loaded.draft().markers.last().unwrap().time, ms(milliseconds), "{written}");
    }
}

#[test]
fn every_instant_reads_as_the_plain_time_would() {
    let fields = r#""duration": END, "roles": { "b": { "spawn": { "prefab": "p", "start": START, "end": END } } },
      "markers": [{ "time": END, "hold": true, "loopFrom": START }],
      "tracks": [
        { "type": "camera", "name": "c", "keys": [{ "time": START, "position": [0, 0, 1] }] },
        { "type": "shots", "shots": [{ "time": START, "camera": "c" }] },
        { "type": "transform", "target": "a", "start": START, "end": END, "weight": [{ "time": END, "value": 1 }],
          "position": { "x": [{ "time": START, "value": 0, "interp": "bezier", "outHandle": [END, 1] },
                              { "time": END, "value": 1 }] } },
        { "type": "property", "target": "a", "property": "p", "keys": [{ "time": START, "value": "on" }] },
        { "type": "fade", "keys": [{ "time": START, "opacity": 1 }] },
        { "type": "timeScale", "keys": [{ "time": START, "value": 1 }] },
        { "type": "clip", "target": "a", "clips": [{ "start": START, "end": END, "clip": "walk" }] },
        { "type": "audio", "cues": [{ "time": START, "sound": "s" }] },
        { "type": "event", "cues": [{ "time": START, "name": "e", "params": { "time": "@answer" } }] },
        { "type": "subtitle", "cues": [{ "start": START, "end": END, "text": "@answer" }] },
        { "type": "attach", "target": "b", "spans": [{ "start": START, "end": END, "to": "a" }] },
        { "type": "span", "spans": [{ "start": START, "end": END, "name": "s" }] },
        { "type": "sequence", "clips": [{ "start": START, "sequence": { "duration": 1 } }] }
      ]"#;
    let with = |start, end| over_take(&fields.replace("START", start).replace("END", end)).unwrap();
    assert_eq!(with(r#""@answer""#, r#""@shot+120f""#).draft(), with("12", "18").draft());
}

#[test]
fn lengths_and_times_that_count_from_something_else_are_refused() {
    let keys = r#"[{ "time": "@answer", "value": 1 }]"#;
    let span = r#""type": "span", "spans": [{ "start": 0, "end": 1, "name": "s""#;
    for track in [
        r#""type": "audio", "cues": [{ "time": 0, "sound": "s", "duration": "@answer" }]"#.into(),
        r#""type": "clip", "target": "a", "clips": [{ "start": 0, "end": 1, "clip": "c", "offset": "@answer" }]"#
            .into(),
        format!(r#""type": "audio", "cues": [{{ "time": 0, "sound": "s", "volume": {keys} }}]"#),
        format!(r#""type": "sequence", "clips": [{{ "sequence": {{ "duration": 1 }}, "rate": {keys} }}]"#),
        format!(r#"{span}, "values": {{ "v": {keys} }} }}]"#),
        format!(r#"{span}, "values": {{ "v": {{ "keys": {keys} }} }} }}]"#),
    ] {
        check_outcome(&over_take(&format!(r#""tracks": [{{ {track} }}]"#)), &[(2, "cannot be relative to a marker")]);
    }
    for fields in [r#""blendIn": "@answer""#, r#""markers": [{ "time": 1, "hold": true, "timeout": "@answer" }]"#] {
        check_outcome(&over_take(fields), &[(2, "cannot be relative to a marker")]);
    }
    for field in [r#""start": "@answer""#, r#""cuts": ["@answer"]"#] {
        let main = format!(r#"{{ "include": [{{ "file": "take", {field} }}] }}"#);
        check_outcome(&load_all(&[("main", &*main), ("take", TAKE)]), &[(1, "cannot be relative to a marker")]);
    }
}

#[test]
fn a_mistake_gets_one_error_that_says_what_to_write() {
    for (written, words) in [
        ("@anser+1", r#"no marker is named "anser"...did you mean "answer"?"#),
        ("@Answer", r#"did you mean "answer"?"#),
        ("@", r#"no marker is named ""...the choices are "answer""#),
        ("@answer+12x", r#""answer" is a marker, but "12x" is not a time"#),
        ("@answer+1+1", r#""answer" is a marker, but "1+1" is not a time"#),
        ("@answer+-1", r#""answer" is a marker, but "-1" is not a time"#),
        ("@answer+0,5", r#""0,5" is not a time"#),
        ("@shot-2", r#"write "@shot-2+0" for that marker, or "@shot - 2" for an offset"#),
        ("@answer-12.5", "cannot be negative, and this is -0.5s"),
        ("@answer+99999999999999", "beyond the range"),
    ] {
        let cue = format!(r#"{{ "start": "{written}", "end": 20, "text": "Hi" }}"#);
        check_outcome(&over_take(&format!(r#""tracks": [{{ "type": "subtitle", "cues": [{cue}] }}]"#)), &[(2, words)]);
    }
}

#[test]
fn own_markers_can_be_named_by_all_but_the_times_of_markers() {
    let markers = r#""markers": [{ "time": "@answer+1", "name": "reply", "hold": true, "loopFrom": "@reply-2" }]"#;
    let loaded = over_take(&format!(r#""duration": "@reply+7", {markers}"#)).unwrap();
    assert_eq!(loaded.draft().duration, Length::Fixed(ms(20_000)));
    assert_eq!(loaded.draft().markers.last().unwrap().loop_from, Some(ms(11_000)));

    let cycle = r#""duration": "@a", "markers": [
        { "time": "@b", "name": "a" },
        { "time": "@a", "name": "b" },
        { "time": 1, "name": "c" }, { "time": "@c" }]"#;
    let refusal = "only be relative to an included one";
    check_outcome(&over_take(cycle), &[(3, refusal), (4, refusal), (5, refusal)]);
}

#[test]
fn a_marker_that_was_lost_to_another_error_brings_no_more() {
    let rest = r#""duration": "@answer", "markers": [{ "time": "@answer", "name": "own" }, { "time": 0, "goto": "own" }],
        "tracks": [{ "type": "transform", "target": "a", "start": "@own", "end": "@answer+1", "blendOut": 1,
                     "position": [{ "time": "@answer", "value": [0, 0, 0] }] },
                   { "type": "subtitle", "cues": [{ "start": 1, "end": "@answer", "text": "Hi" }] }]"#;
    let broken_marker = r#"{ "markers": [{ "time": "soon", "name": "answer" }] }"#;
    for (include, take, words) in [
        (r#""include": [{ "file": "gone" }]"#, TAKE, "cannot read"),
        (r#""include": [{ "file": "take" }]"#, broken_marker, "not a time"),
        (r#""includes": [{ "file": "take" }]"#, TAKE, r#"did you mean "include"?"#),
    ] {
        let main = format!("{{ {include},\n{rest} }}");
        check_outcome(&load_all(&[("main", &*main), ("take", take)]), &[(1, words)]);
    }
}

#[test]
fn a_child_or_an_included_file_has_only_its_own_markers() {
    let with_child =
        |child| over_take(&format!(r#""tracks": [{{ "type": "sequence", "clips": [{{ "sequence": {child} }}] }}]"#));
    check_outcome(&with_child(r#"{ "duration": "@answer" }"#), &[(2, "a child has its own timeline")]);
    let own = with_child(r#"{ "duration": "@answer+24f", "markers": [{ "time": 1, "name": "answer" }] }"#).unwrap();
    let plain = with_child(r#"{ "duration": 2, "markers": [{ "time": 1, "name": "answer" }] }"#).unwrap();
    assert_eq!(own.draft(), plain.draft());

    let outer = r#"{ "include": [{ "file": "middle", "start": 100 }], "duration": "@reply+1" }"#;
    let middle =
        r#"{ "include": [{ "file": "take", "start": 10 }], "markers": [{ "time": "@answer+1", "name": "reply" }] }"#;
    let loaded = load_all(&[("outer", outer), ("middle", middle), ("take", TAKE)]).unwrap();
    assert_eq!(loaded.sequence().end(), ms(114_000));
}

#[test]
fn a_large_file_that_many_children_include_lends_its_markers_to_each() {
    let take = format!("{TAKE}{}", " ".repeat(1 << 20));
    let cues = r#"{ "time": "@answer", "name": "e" },"#.repeat(250);
    let child =
        format!(r#"{{ "include": [{{ "file": "take" }}], "tracks": [{{ "type": "event", "cues": [{cues}] }}] }}"#);
    let clips = format!(r#"{{ "sequence": {child} }},"#).repeat(4);
    let main = tracks(&format!(r#"{{ "type": "sequence", "clips": [{clips}] }}"#));
    check_outcome(&load_all(&[("main", main), ("take", take)]), &[]);
}

#[test]
fn an_offset_in_frames_at_an_unstated_rate_gets_the_hint() {
    for (time, expected) in [("@answer+12f", &[(1, "frames count at 30")][..]), ("@answer+1", &[])] {
        let main = format!(r#"{{ "include": [{{ "file": "take" }}], "markers": [{{ "time": "{time}" }}] }}"#);
        let loaded = load_with(Loader::new().hints(true), &[("main", &*main), ("take", TAKE)]).unwrap();
        check_diagnostics(loaded.hints(), expected);
    }
}

#[test]
fn frames_add_up_exactly_at_an_ntsc_rate() {
    let with = |end| {
        draft(format!(r#"{{ "fps": 29.97, "duration": "{end}", "markers": [{{ "time": "7f", "name": "a" }}] }}"#))
    };
    assert_eq!(with("@a+4f"), with("11f"));
}

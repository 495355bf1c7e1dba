//! Layers, spawns, attachments, spans, time scales and trimmed children in sequence JSON.

use spark_formats::{JsonStep, to_json};
use spark_sequencer::*;

use crate::support::{check, content, draft, load, tracks};

fn span_with(values: &str) -> String {
    tracks(&format!(
        r#"{{ "type": "span", "spans": [{{ "start": 10, "end": 12, "name": "s", "values": {values} }}] }}"#
    ))
}

fn child_with(fields: &str) -> String {
    tracks(&format!(r#"{{ "type": "sequence", "clips": [{{ "sequence": {{ "duration": 4 }}, {fields} }}] }}"#))
}

#[test]
fn the_new_fields_read_as_the_builders_make_them() {
    let read = draft(
        r#"{ "roles": { "guard": { "spawn": { "prefab": "npc", "params": { "hp": 5 }, "start": 1, "end": "60f" } } },
        "tracks": [
            { "type": "transform", "target": "a", "position": [4, 0, 2],
              "start": 1, "end": 9, "blendIn": 3, "blendOut": 2, "blendEasing": "easeIn", "weight": 0.5 },
            { "type": "attach", "target": "sword", "spans": [
                { "start": 1, "end": 4, "to": "a", "offset": "keep", "then": "return" },
                { "start": 2, "to": "b", "offset": { "position": [0, 1, 0] }, "blendIn": 0.5 }] },
            { "type": "span", "spans": [{ "start": 1, "end": 3, "name": "rumble", "target": "a", "params": "left",
                "values": { "power": [{ "time": 0, "value": 1 }, { "time": 2, "value": 0 }] },
                "blendIn": 0.25, "blendOut": 0.5, "cosmetic": true }] },
            { "type": "timeScale", "keys": 0.25 }] }"#,
    );
    let spawn = Spawn::new("npc").params(r#"{"hp":5}"#).start(1.0).end(2.0);
    assert_eq!(read.roles, [Role::new("guard").spawn(spawn)]);
    let layer = TrackLayer::new().start(1.0).end(9.0).blend_in(3.0).blend_out(2.0).weight([(0.0, 0.5)]);
    assert_eq!(content!(read, 0, Transform).layer, layer.blend_easing("easeIn".parse().unwrap()));
    let taken = Attachment::new(1.0, "a").end(4.0).keep_offset().then(AfterAttach::Return);
    let handed = Attachment::new(2.0, "b").offset([0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]).blend_in(0.5);
    assert_eq!(content!(read, 1, Attach).spans, [taken, handed]);
    let rumble = SpanCue::new(1.0, 3.0, "rumble").target("a").params("left").number("power", [(0.0, 1.0), (2.0, 0.0)]);
    assert_eq!(content!(read, 2, Span).spans, [rumble.blend(0.25, 0.5).cosmetic()]);
    assert_eq!(content!(read, 3, TimeScale), TimeScaleTrack::new([(0.0, 0.25)]));
}

#[test]
fn a_track_that_adds_restores_unless_it_says_otherwise() {
    for (fields, ending, written) in [
        (r#""blend": "add""#, OnEnd::Restore, false),
        (r#""blend": "add", "onEnd": "restore""#, OnEnd::Restore, false),
        (r#""blend": "add", "onEnd": "keep""#, OnEnd::Keep, true),
        (r#""blend": "override""#, OnEnd::Keep, false),
        (r#""onEnd": "restore""#, OnEnd::Restore, true),
    ] {
        for kind in [r#""transform", "scale": 2"#, r#""property", "property": "p", "keys": 2"#] {
            let read = draft(tracks(&format!(r#"{{ "type": {kind}, "target": "a", {fields} }}"#)));
            assert_eq!(read.tracks[0].on_end, ending, "{fields}");
            assert_eq!(to_json(&read).contains("onEnd"), written, "{fields}");
        }
    }
}

#[test]
fn a_rate_is_a_ratio_unless_it_has_keys() {
    let clip = |rate: &str| content!(draft(child_with(&format!("\"rate\": {rate}"))), 0, Sequence).clips[0].clone();
    assert_eq!(clip(r#""1/3""#).rate, Ratio::new(1, 3).unwrap());
    assert!(clip("0.5").rate_curve.is_empty());
    for curve in [r#"[{ "time": 0, "value": 0.5 }]"#, r#"{ "keys": [{ "time": 0, "value": 0.5 }] }"#] {
        assert_eq!(clip(curve).rate, Ratio::ONE);
        assert_eq!(clip(curve).rate_curve, Keys::constant(0.5));
    }
}

#[test]
fn a_clip_with_a_ratio_and_a_curve_does_not_lose_one_in_silence() {
    let clip = SequenceClip::new(0.0, Draft::new("").duration(1.0)).rate(2).rate_curve([(0.0, 0.5)]);
    let both = Draft::new("both").track("", SequenceTrack::new().clip(clip));
    assert!(both.build().is_err());
    assert!(load(to_json(&both)).unwrap_err().to_string().contains("\"rate\" is given twice"));
}

#[test]
fn a_spans_values_have_the_types_that_a_propertys_would() {
    let red = Value::Color(Color::srgb(1.0, 0.0, 0.0));
    for (values, expected) in [
        (r#"{ "v": 2 }"#, Value::Number(2.0)),
        (r#"{ "v": [1, 2] }"#, Value::Vec2([1.0, 2.0])),
        (r#"{ "v": true }"#, Value::Bool(true)),
        (r#"{ "v": "Chapter One" }"#, "Chapter One".into()),
        (r##"{ "v": [{ "time": 0, "value": "#f00" }] }"##, red.clone()),
        (r#"{ "textColor": "red" }"#, red),
        (r#"{ "v": { "valueType": "text", "keys": "red" } }"#, "red".into()),
        (r#"{ "v": { "valueType": "quaternion", "keys": [0, 0, 0, 1] } }"#, Value::Quaternion([0.0, 0.0, 0.0, 1.0])),
    ] {
        check(span_with(values), &[]);
        let read = draft(span_with(values));
        assert_eq!(content!(read, 0, Span).spans[0].values[0].keys, Keys::constant(expected), "{values}");
        assert_eq!(draft(to_json(&read)), read);
    }
}

#[test]
fn wrong_shapes_say_what_to_write() {
    let attached = |fields| {
        tracks(&format!(r#"{{ "type": "attach", "target": "a", "spans": [{{ "start": 0, "to": "b", {fields} }}] }}"#))
    };
    let cases = [
        (tracks(r#"{ "type": "transform", "target": "a", "blend": 0.5 }"#), "expected text"),
        (tracks(r#"{ "type": "transform", "target": "a", "blend": "additive" }"#), "did you mean \"add\""),
        (r#"{ "roles": { "a": { "spawn": "npc" } } }"#.into(), "a spawn in `{ }`"),
        (r#"{ "roles": { "a": { "spawn": {} } } }"#.into(), "needs the field \"prefab\""),
        (attached(r#""offset": [0, 1, 0]"#), "{ \"position\": [0, 1, 0] }"),
        (attached(r#""offset": "kep""#), "did you mean \"keep\""),
        (attached(r#""end": 1, "then": "drop""#), "\"stay\", \"return\""),
        (span_with("[1]"), "expected an object"),
        (span_with(r#"{ "v": { "time": 0, "value": 1 } }"#), "put it in a list"),
        (span_with(r#"{ "v": { "valueType": "number" } }"#), "needs the field \"keys\""),
        (child_with(r#""rate": { "time": 0, "value": 1 }"#), "put it in a list"),
    ];
    for (text, words) in cases {
        check(text, &[(1, words)]);
    }
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let text = r#"{ "duration": 5, "roles": { "a": { "spawn": { "prefab": "p", "start": 6 } } }, "tracks": [
        { "type": "transform", "target": "a", "scale": 2, "blendEasing": "easeIn" },
        { "type": "property", "target": "a", "property": "p", "keys": 2, "start": 6 },
        { "type": "attach", "target": "a", "spans": [{ "start": 0, "to": "b", "then": "return" },
            { "start": 6, "to": "b" }] },
        { "type": "span", "spans": [{ "start": 6, "end": 7, "name": "s", "values": {
            "late": [{ "time": 6, "value": 0 }, { "time": 7, "value": 1 }],
            "quoted": "1.5",
            "counted": { "count": 2, "keys": 1 } } }] }] }"#;
    let expected = [
        (1, "warning...spawn at 6s is past the duration"),
        (2, "warning...no blend"),
        (3, "warning...layer at 6s is past"),
        (4, "warning...never let go"),
        (5, "warning...attachment at 6s is past"),
        (6, "warning...span at 6s is past"),
        (7, "warning...from the span's start"),
        (8, "warning...read as numbers"),
        (9, "warning...does not repeat"),
    ];
    check(text, &expected);
}

#[test]
fn an_offset_past_the_end_and_an_empty_time_scale_get_warnings() {
    let text = r#"{ "tracks": [{ "type": "timeScale", "keys": [] }, { "type": "sequence", "clips": [
        { "offset": 4, "sequence": { "duration": 4 } },
        { "offset": 9, "sequence": { "duration": "endless" } },
        { "offset": 9, "sequence": { "duration": 4 } },
        { "sequence": { "tracks": [{ "type": "sequence", "clips": [
            { "offset": 3, "sequence": { "markers": [{ "time": 2, "name": "last" }] } }] }] } }] }] }"#;
    let expected = [
        (1, "warning...no keys"),
        (4, "warning...past the child's end at 4s"),
        (6, "warning...past the child's end at 2s"),
    ];
    check(text, &expected);
}

#[test]
fn the_problems_of_building_are_at_their_lines() {
    let text = r#"{ "roles": { "a": { "spawn": { "prefab": "p", "start": 2,
            "end": 2 } } }, "tracks": [
        { "type": "transform", "target": "a", "scale": 2, "start": 3,
            "end": 1 },
        { "type": "transform", "target": "a", "scale": 2,
            "blendOut": 1 },
        { "type": "property", "target": "a", "property": "p", "keys": true,
            "blend": "add" },
        { "type": "transform", "target": "a", "scale": 2, "weight": [{ "time": 0, "value": 0 },
            { "time": -1, "value": 1 }] },
        { "type": "attach", "target": "a", "spans": [{ "start": 0, "to": "b" }, { "start": 1, "to": "b",
            "end": 1 }] },
        { "type": "span", "spans": [{ "start": 0, "end": 1, "name": "s", "values": { "v": 1,
            "v": 2 } }] },
        { "type": "timeScale", "keys": [{ "time": 0, "value": 1 },
            { "time": -1, "value": 1 }] },
        { "type": "sequence", "clips": [{ "sequence": { "duration": 1 }, "rate": [{ "time": 0, "value": 1 }],
            "repeat": 2 }] }] }"#;
    check(text, &[2, 4, 6, 8, 10, 12, 14, 16, 18].map(|line| (line, "error")));
}

#[test]
fn a_problem_in_a_spans_value_points_at_the_key_that_was_written() {
    let values = r#"{ "absent": null, "unread": { "keys": 1, "after": "never" }, "keys": 1,
        "v": { "keys": [{ "time": 0, "value": 1 }, { "time": 1, "value": [1, 2] }] } }"#;
    let error = load(span_with(values)).unwrap_err();
    let [_, mixed] = error.diagnostics() else { panic!("{error}") };
    let field = |name: &str| JsonStep::Field(name.into());
    assert_eq!(mixed.json_path()[4..8], [field("values"), field("v"), field("keys"), JsonStep::Index(1)]);
}

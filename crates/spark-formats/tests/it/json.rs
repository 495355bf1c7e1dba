//! What sequence JSON means.

use spark_sequencer::*;

use crate::support::{check, content, draft, ms, tracks};

#[test]
fn an_empty_object_takes_the_defaults_and_the_files_stem() {
    assert_eq!(draft("{}"), Draft::new("test"));
}

#[test]
fn every_form_of_time_lands_on_its_tick() {
    let forms = [
        ("1.5", 1500),
        ("15e-1", 1500),
        (r#""1.5""#, 1500),
        (r#""1.5s""#, 1500),
        (r#""1.5 S""#, 1500),
        (r#""250ms""#, 250),
        (r#""36f""#, 1440),
        (r#""1:02.5""#, 62_500),
        (r#""00:01:02:12""#, 62_480),
    ];
    for (written, expected) in forms {
        let read = draft(format!(r#"{{ "duration": {written}, "fps": 25 }}"#));
        assert_eq!(read.duration, Length::Fixed(ms(expected)), "{written}");
    }
}

#[test]
fn names_ignore_case_and_separators_and_numbers_may_be_quoted() {
    let loose = r#"{ "type": "TRANSFORM", "target": "a", "enabled": "False", "onEnd": "Restore", "order": "xyz",
        "position": { "after": "ping_pong", "count": "3", "keys": [
            { "time": "0", "value": ["1", "2.5", 3], "interp": "cubic-bezier", "easing": "EASE_OUT_BACK" },
            { "time": 1, "value": [0, 0, 0], "easing": null }] } }"#;
    let first = Key::new(0.0, [1.0, 2.5, 3.0]).interp(Interp::Smooth).easing(Easing::OUT_BACK);
    let keys = Keys::new().with(first).key(1.0, [0.0; 3]).after(Extend::PingPong).count(3);
    let track = Track::new(TransformTrack::new("a").order(EulerOrder::Xyz).position(keys));
    assert_eq!(draft(tracks(loose)).tracks, [track.enabled(false).on_end(OnEnd::Restore)]);
}

#[test]
fn camera_keys_key_only_what_they_name_and_default_to_catmull_rom() {
    let camera = r#"{ "type": "camera", "lookAt": "hero", "keys": [
        { "time": 0, "position": [1, 2, 3], "fov": 50 }, { "time": 1, "roll": 5, "interp": "step" }] }"#;
    let first = CameraKey::new(0.0).position([1.0, 2.0, 3.0]).fov(50.0);
    let expected =
        CameraTrack::new().look_at("hero").key(first).key(CameraKey::new(1.0).roll(5.0).interp(Interp::Step));
    assert_eq!(*content!(draft(tracks(camera)), 0, Camera), expected);
}

#[test]
fn a_bare_value_is_a_constant_and_one_number_scales_every_axis() {
    let read = draft(tracks(r#"{ "type": "transform", "target": "a", "position": { "y": 4 }, "scale": 2 }"#));
    let expected =
        TransformTrack::new("a").position(VectorKeys::y(Keys::constant(4.0))).scale(Keys::constant([2.0; 3]));
    assert_eq!(*content!(read, 0, Transform), expected);
}

#[test]
fn a_propertys_values_tell_their_type() {
    let red = Value::Color(Color::srgb(1.0, 0.0, 0.0));
    let cases = [
        (r#""property": "p", "keys": 2"#, Value::Number(2.0)),
        (r#""property": "p", "keys": true"#, Value::Bool(true)),
        (r#""property": "p", "keys": [1, 0, 0]"#, Value::Vec3([1.0, 0.0, 0.0])),
        (r#""property": "p", "keys": [1]"#, Value::Weights(vec![1.0])),
        (r#""property": "p", "keys": [1, 2, 3, 4, 5]"#, Value::Weights(vec![1.0, 2.0, 3.0, 4.0, 5.0])),
        (r#""property": "p", "keys": "open""#, "open".into()),
        (r#""property": "p", "keys": "Room #1 (east)""#, "Room #1 (east)".into()),
        (r##""property": "p", "keys": "#f00""##, red.clone()),
        (r#""property": "tintColor", "keys": "RED""#, red.clone()),
        (r#""property": "p", "keys": [1, 0, 0], "colorSpace": "oklab""#, red),
        (r#""property": "p", "keys": "red", "valueType": "text""#, "red".into()),
        (r#""property": "p", "keys": "2", "valueType": "number""#, Value::Number(2.0)),
    ];
    for (fields, expected) in cases {
        let text = tracks(&format!(r#"{{ "type": "property", "target": "a", {fields} }}"#));
        check(&text, &[]);
        assert_eq!(content!(draft(text), 0, Property).keys, Keys::constant(expected), "{fields}");
    }
}

#[test]
fn values_in_quotes_are_the_numbers_and_colours_that_they_spell() {
    let grey = Value::Color(Color::srgb(211.0 / 255.0, 211.0 / 255.0, 211.0 / 255.0));
    for (written, expected) in [("0.5", Value::Number(0.5)), ("true", Value::Bool(true)), ("LightGrey", grey)] {
        let text = tracks(&format!(r#"{{ "type": "property", "target": "a", "property": "p", "keys": "{written}" }}"#));
        check(&text, &[(1, "warning...valueType")]);
        assert_eq!(content!(draft(text), 0, Property).keys, Keys::constant(expected));
    }
}

#[test]
fn params_are_text_or_compact_json_in_written_order() {
    let events = r#"{ "type": "event", "cues": [
        { "time": 0, "name": "a", "params": { "z": [1.50, null, /* why */ "\u00e9\ud83c\udf0a\n",], "a": {} } },
        { "time": 0, "name": "b", "params": "{ as is }" }] }"#;
    let cues = content!(draft(tracks(events)), 0, Event).cues;
    assert_eq!([&*cues[0].params, &cues[1].params], [r#"{"z":[1.50,null,"é🌊\n"],"a":{}}"#, "{ as is }"]);
}

#[test]
fn a_rounded_decimal_rate_is_the_fraction_that_it_stands_for() {
    let clips = r#"{ "type": "clip", "target": "a", "clips": [{ "start": 0, "end": 1, "clip": "c", "rate": 0.3333333333333333 }] }"#;
    assert_eq!(content!(draft(tracks(clips)), 0, Clip).clips[0].rate, Ratio::new(1, 3).unwrap());
}

#[test]
fn an_inline_child_counts_frames_at_its_parents_rate() {
    let text = r#"{ "fps": 25, "tracks": [{ "type": "sequence", "clips": [{ "sequence": { "duration": "25f" } }] }] }"#;
    assert_eq!(content!(draft(text), 0, Sequence).clips[0].sequence.duration, Length::Fixed(ms(1000)));
}

#[test]
fn the_starter_file_loads_without_warnings_under_any_name() {
    let name = "a \"NAME\"\\\n";
    check(spark_formats::starter(name), &[]);
    assert_eq!(draft(spark_formats::starter(name)).name, name);
}

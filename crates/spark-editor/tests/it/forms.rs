//! The editor sees a file as the loader does.

use spark_editor::edit::{self, Change, Subject};
use spark_editor::json::{Json, Step};
use spark_editor::model::{ItemKind, Shape, TimeBase, Track, TrackId, TrackType};
use spark_formats::__internal::descriptions;
use spark_formats::to_json;
use spark_sequencer::__internal::{count_keys, specimen};
use spark_sequencer::{TrackKind, Value};

use crate::support::{check, open, track};

fn property(name: &str, keys: &str) -> String {
    format!(
        r#"{{ "tracks": [{{ "type": "property", "name": "P", "target": "a", "property": "{name}", "keys": {keys} }}] }}"#
    )
}

#[test]
fn a_property_has_the_type_that_the_loader_gives_it() {
    for (name, keys, expected) in [
        ("tint", r#""grey""#, Shape::Color),
        ("tint", r#"" DarkSlateGrey ""#, Shape::Color),
        ("light.color", r#""red""#, Shape::Color),
        ("mood", r#"[{ "time": 0, "value": "red" }, { "time": 1, "value": "angry" }]"#, Shape::Text),
        ("tint", r##"[{ "time": 0, "value": [1, 0, 0] }, { "time": 1, "value": "#fff" }]"##, Shape::Color),
        ("power", r#""1.5""#, Shape::Number),
        ("visible", r#""true""#, Shape::Flag),
        ("light.color", "[1, 0, 0]", Shape::Vector(3)),
        ("morph", "[1, 0, 0, 0, 1]", Shape::Vector(5)),
    ] {
        let (session, _folder) = open(&property(name, keys));
        let shown = session.outline().track(track(&session, "P")).unwrap();
        assert_eq!(shown.lanes[0].kind, ItemKind::Key(expected), "{keys}");

        let draft = session.scene().unwrap().sequence.draft();
        let TrackKind::Property(loaded) = &draft.tracks[0].kind else { panic!("{keys} is not a property") };
        let loaded = match &loaded.keys.keys[0].value {
            Value::Number(_) => Shape::Number,
            Value::Color(_) => Shape::Color,
            Value::Bool(_) => Shape::Flag,
            Value::Text(_) => Shape::Text,
            other => Shape::Vector(other.numbers().len()),
        };
        assert_eq!(loaded, expected, "{keys}");
    }
}

#[test]
fn stating_that_a_property_is_a_colour_keeps_every_colour_that_loads() {
    for color in [r#""grey""#, r#""Gold""#] {
        let before = property("tint", color);
        let (mut session, _folder) = open(&before);
        let subject = Subject::Track(track(&session, "P"));
        let path = [Step::Field("valueType".into())];
        session.edit("Change", |tree, _| edit::change(tree, &subject, &path, &Change::Set(Json::text("color"))));
        check(&mut session, &before, &[(color, &format!(r#"{color}, "valueType": "color""#))]);
    }
}

/// The specimen has every kind of track and every curve, so this fails when one is added and forgotten here.
#[test]
fn every_kind_of_track_shows_all_its_keys_or_cues() {
    let draft = specimen();
    let root = Json::parse(&to_json(&draft)).unwrap();
    assert_eq!(root.items_of("tracks").len(), draft.tracks.len());
    for (entry, original) in root.items_of("tracks").iter().zip(&draft.tracks) {
        let name = original.kind.type_name();
        let shown = Track::new(TrackId::Own(entry.id), &entry.value, &TimeBase::plain(draft.fps));
        assert!(TrackType::ALL.contains(&shown.kind), "{name}");
        let keys = shown.lanes.iter().filter(|lane| lane.kind.is_key()).map(|lane| lane.items.len());
        assert_eq!(keys.sum::<usize>(), count_keys(original), "{name}");
        // A follow track has nothing that is timed.
        assert!(shown.kind == TrackType::Follow || !shown.lanes[0].items.is_empty(), "{name}");
    }
}

#[test]
fn every_default_in_a_form_is_json() {
    for control in descriptions().flat_map(|description| &description.form.controls) {
        assert!(Json::parse(&control.default).is_ok(), "{}: {}", control.name, control.default);
    }
}

//! Buses, ducks, fades and the other fields of sound in sequence JSON.

use spark_formats::to_json;
use spark_sequencer::*;

use crate::support::{check, content, draft, load, tracks};

fn sound_with(fields: &str) -> String {
    tracks(&format!(r#"{{ "type": "audio", "cues": [{{ "time": 0, "sound": "s", {fields} }}] }}"#))
}

#[test]
fn the_fields_read_as_the_builders_make_them() {
    let read = draft(tracks(
        r#"{ "type": "audio", "bus": "music", "duck": { "under": "music", "to": 0.25, "attack": "15f", "release": 1 },
             "cues": [{ "time": 1, "sound": "theme", "offset": 12, "duration": 30, "loop": true, "pitch": 2,
                        "fadeIn": 3, "fadeOut": 4, "clock": "Real", "volume": [{ "time": 0, "value": 0.5 }] }] }"#,
    ));
    let theme = AudioCue::new(1.0, "theme").offset(12.0).duration(30.0).looping().pitch(2.0).fade(3.0, 4.0);
    let theme = theme.real_clock().volume_curve([(0.0, 0.5)]);
    let expected = AudioTrack::new().bus("music").duck(Duck::new("music", 0.25, 0.5, 1.0)).cue(theme);
    assert_eq!(content!(read, 0, Audio), expected);
}

#[test]
fn a_volume_in_quotes_is_still_a_constant() {
    let read = draft(sound_with(r#""volume": "0.5""#));
    assert_eq!(content!(read, 0, Audio).cues, [AudioCue::new(0.0, "s").volume(0.5)]);
}

#[test]
fn a_cue_with_a_volume_and_a_curve_does_not_load_as_either() {
    let both = AudioCue::new(0.0, "s").volume(0.5).volume_curve([(0.0, 1.0)]);
    assert!(load(to_json(&Draft::new("a").track("", AudioTrack::new().cue(both)))).is_err());
}

#[test]
fn errors_are_at_their_lines() {
    check(
        sound_with("\n\"pitch\": 0,\n\"fadeIn\": -1,\n\"clock\": \"reel\""),
        &[(2, "error: a pitch"), (3, "error: "), (4, "unknown clock...did you mean \"real\"")],
    );
    let keys = "\"volume\": [{ \"time\": 0, \"value\": 1 },\n{ \"time\": 1, \"value\": -1 }]";
    check(sound_with(keys), &[(2, "not negative")]);
    let duck = |fields| tracks(&format!(r#"{{ "type": "audio", "bus": "a", "duck": {{ "under": "a", {fields} }} }}"#));
    check(duck("\"attack\": 0, \"release\": 0,\n\"to\": 2"), &[(2, "between 0 and 1")]);
    check(duck("\"attack\": 0, \"to\": 0"), &[(1, "a duck needs the field \"release\"")]);
}

#[test]
fn the_words_of_other_tools_are_translated() {
    for (written, meant) in [("gain", "volume"), ("speed", "pitch"), ("blendIn", "fadeIn"), ("if", "when")] {
        check(sound_with(&format!(r#""{written}": 1"#)), &[(1, &format!("did you mean \"{meant}\""))]);
    }
}

#[test]
fn a_fade_out_of_an_endless_loop_is_a_slip() {
    check(sound_with("\"loop\": true,\n\"fadeOut\": 1"), &[(2, "warning: this has no effect...\"duration\"")]);
    check(sound_with(r#""loop": true, "fadeOut": 1, "duration": 5"#), &[]);
    check(sound_with(r#""fadeOut": 1"#), &[]);
}

#[test]
fn a_bus_that_is_waited_for_or_ducked_under_must_be_able_to_sound() {
    let scene = |bus: &str, cue: &str| {
        format!(
            r#"{{ "markers": [{{ "time": 1, "hold": true, "until": "{bus}" }}], "tracks": [
            {{ "type": "audio", "duck": {{ "under": "{bus}", "to": 0, "attack": 0, "release": 0 }} }},
            {{ "type": "sequence", "clips": [{{ "sequence": {{ "duration": 2, "tracks": [
                {{ "type": "audio", "bus": "voice", "cues": [{{ "time": 0, "sound": "s", {cue} }}] }}] }} }}] }}] }}"#
        )
    };
    check(scene("voice", r#""clock": "real""#), &[]);
    check(
        scene("vocie", r#""clock": "real""#),
        &[
            (1, "warning: no audio track has the bus \"vocie\"...never waits...did you mean \"voice\""),
            (2, "warning: no audio track has the bus \"vocie\"...never ducks"),
        ],
    );
    for cue in [r#""clock": "playhead""#, r#""clock": "real", "loop": true"#] {
        check(scene("voice", cue), &[(1, "warning: the bus \"voice\" has no real-clock sound that ends")]);
    }
}

//! The sound that `render` mixes. Most recordings here are one steady level, so a sample of the mix shows a gain.

use serde_json::{Value, json};

use crate::support::{Folder, wav};

const RATE: u32 = 48_000;

fn steady(seconds: f64, level: f64) -> Vec<u8> {
    wav(RATE, seconds, |_| level)
}

/// One second with these cues, in `s.json`.
fn cued(cues: Value) -> Folder {
    Folder::new().with("s.json", json!({ "duration": 1, "tracks": [{ "type": "audio", "cues": cues }] }).to_string())
}

/// A rendered WAV file, whose two channels are alike.
struct Mix {
    levels: Vec<f64>,
    stderr: String,
}

impl Mix {
    fn of(folder: &Folder, arguments: &str) -> Self {
        let stderr = folder.run(&format!("render {arguments} -o out.wav")).ok().stderr;
        let reader = hound::WavReader::open(folder.path("out.wav")).unwrap();
        assert_eq!((reader.spec().channels, reader.spec().sample_rate), (2, RATE));
        let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        let frames = samples.as_chunks().0;
        assert!(frames.iter().all(|[left, right]| left == right));
        Self { levels: frames.iter().map(|[left, _]| f64::from(*left) / 32768.0).collect(), stderr }
    }

    /// The samples at which it rises above `level` and falls below it again are these, to within one.
    #[track_caller]
    fn assert_crosses(&self, level: f64, want: &[usize]) {
        let is_above = |sample: usize| self.levels.get(sample).is_some_and(|own| *own > level);
        let crosses = |sample: &usize| is_above(*sample) != sample.checked_sub(1).is_some_and(is_above);
        let got: Vec<_> = (0..=self.levels.len()).filter(crosses).collect();
        let is_near = got.len() == want.len() && got.iter().zip(want).all(|(got, want)| got.abs_diff(*want) <= 1);
        assert!(is_near, "{got:?} != {want:?}");
    }

    /// Each is a time in seconds and the level there.
    #[track_caller]
    fn assert_levels(&self, slack: f64, want: &[(f64, f64)]) {
        let at = |time: f64| self.levels[(time * f64::from(RATE)).round() as usize];
        let got: Vec<_> = want.iter().map(|(time, _)| (*time, at(*time))).collect();
        assert!(got.iter().zip(want).all(|(got, want)| (got.1 - want.1).abs() <= slack), "{got:?} != {want:?}");
    }
}

#[test]
fn each_cue_starts_on_its_own_sample_at_its_volume() {
    let folder = cued(json!([
        { "time": 0, "sound": "beep" },
        { "time": 0.2531, "sound": "beep", "volume": 0.5 },
        { "time": "20f", "sound": "beep", "volume": 1.5 },
    ]));
    let mix = Mix::of(&folder.with("beep.wav", steady(0.1, 0.5)), "s.json");
    assert_eq!(mix.levels.len(), 48_000);
    mix.assert_crosses(0.125, &[0, 4800, 12_149, 16_949, 32_000, 36_800]);
    mix.assert_levels(0.001, &[(0.001, 0.5), (0.2, 0.0), (0.254, 0.25), (0.35, 0.25), (0.7, 0.75), (0.9, 0.0)]);
    assert!(!mix.stderr.contains("warning"), "{}", mix.stderr);
}

#[test]
fn cues_that_overlap_add_up_and_clip_without_wrapping_round() {
    let folder = cued(json!([0.1, 0.2, 0.3].map(|time| json!({ "time": time, "sound": "hum" }))));
    let mix = Mix::of(&folder.with("hum.wav", steady(0.5, 0.4)), "s.json");
    mix.assert_levels(0.001, &[(0.15, 0.4), (0.25, 0.8), (0.5, 1.0), (0.65, 0.8), (0.75, 0.4), (0.85, 0.0)]);
}

#[test]
fn a_file_of_another_rate_keeps_its_length_and_a_pitch_shortens_it() {
    let folder = cued(json!([{ "time": 0.1, "sound": "hum" }, { "time": 0.5, "sound": "hum", "pitch": 2 }]));
    let mix = Mix::of(&folder.with("hum.wav", wav(44_100, 0.2, |_| 0.5)), "s.json");
    mix.assert_crosses(0.25, &[4800, 14_400, 24_000, 28_800]);
}

#[test]
fn fades_and_a_volume_curve_are_linear() {
    // A gain reaches the mixer once in 5 ms, in which the steepest of these moves by 0.01.
    let fades = json!([{ "time": 0.1, "sound": "hum", "volume": 0.5, "duration": 0.8, "fadeIn": 0.2, "fadeOut": 0.4 }]);
    let mix = Mix::of(&cued(fades).with("hum.wav", steady(1.0, 0.8)), "s.json");
    mix.assert_levels(0.011, &[(0.1, 0.0), (0.15, 0.1), (0.25, 0.3), (0.4, 0.4), (0.6, 0.3), (0.8, 0.1), (0.95, 0.0)]);

    let keys = json!([{ "time": 0, "value": 1 }, { "time": 0.4, "value": 0.25 }]);
    let folder = cued(json!([{ "time": 0.2, "sound": "hum", "volume": keys }]));
    let mix = Mix::of(&folder.with("hum.wav", steady(0.7, 0.8)), "s.json");
    mix.assert_levels(0.011, &[(0.201, 0.8), (0.4, 0.5), (0.7, 0.2)]);
}

#[test]
fn an_offset_and_a_duration_trim_a_sound_and_a_loop_repeats_it() {
    // Its level is its own time.
    let ramp = wav(RATE, 0.8, |time| time);
    let trimmed = cued(json!([{ "time": 0.2, "sound": "ramp", "offset": 0.5, "duration": 0.2 }]));
    let mix = Mix::of(&trimmed.with("ramp.wav", &ramp), "s.json");
    mix.assert_levels(0.001, &[(0.199, 0.0), (0.22, 0.52), (0.3, 0.6), (0.399, 0.699), (0.42, 0.0)]);

    let looped = cued(json!([{ "time": 0, "sound": "ramp", "loop": true }]));
    Mix::of(&looped.with("ramp.wav", &ramp), "s.json").assert_levels(0.001, &[(0.7, 0.7), (0.9, 0.1)]);
}

#[test]
fn a_span_begins_in_the_middle_of_what_is_sounding() {
    let folder = cued(json!([{ "time": 0.1, "sound": "ramp" }])).with("ramp.wav", wav(RATE, 0.8, |time| time));
    let mix = Mix::of(&folder, "s.json --from 0.4 --to 0.65");
    assert_eq!(mix.levels.len(), 12_000);
    mix.assert_levels(0.001, &[(0.0, 0.3), (0.249, 0.549)]);
}

#[test]
fn music_ducks_under_a_line_for_as_long_as_its_file() {
    let duck = json!({ "under": "voice", "to": 0.25, "attack": 0.1, "release": 0.1 });
    let sequence = json!({ "duration": 1, "tracks": [
        { "type": "audio", "duck": duck, "cues": [{ "time": 0, "sound": "music" }] },
        { "type": "audio", "bus": "voice", "cues": [{ "time": 0.4, "sound": "line" }] },
    ] });
    let folder = Folder::new().with("s.json", sequence.to_string());
    let mix = Mix::of(&folder.with("music.wav", steady(1.0, 0.4)).with("line.wav", steady(0.2, 0.5)), "s.json");
    mix.assert_levels(0.016, &[(0.2, 0.4), (0.35, 0.25), (0.5, 0.6), (0.65, 0.25), (0.8, 0.4)]);
}

#[test]
fn a_sound_is_sought_in_the_named_folder_and_then_beside_the_sequence() {
    let cues = [(0.0, "both"), (0.2, "beside"), (0.4, "vo/line.wav")]
        .map(|(time, sound)| json!({ "time": time, "sound": sound }));
    let sequence = json!({ "duration": 1, "sounds": "../audio", "tracks": [{ "type": "audio", "cues": cues }] });
    let folder = Folder::new()
        .with("scenes/s.json", sequence.to_string())
        .with("audio/both.wav", steady(0.1, 0.1))
        .with("scenes/both.wav", steady(0.1, 0.9))
        .with("scenes/beside.wav", steady(0.1, 0.2))
        .with("beside.wav", steady(0.1, 0.9))
        .with("audio/vo/line.wav", steady(0.1, 0.3));
    Mix::of(&folder, "scenes/s.json").assert_levels(0.001, &[(0.05, 0.1), (0.25, 0.2), (0.45, 0.3)]);
}

#[test]
fn a_childs_sound_is_found_beside_the_child_and_plays_at_its_time() {
    let child =
        json!({ "duration": 0.5, "tracks": [{ "type": "audio", "cues": [{ "time": 0.25, "sound": "bell" }] }] });
    let clips = json!([{ "start": 0.5, "sequence": "shots/child.json" }]);
    let folder = Folder::new()
        .with("s.json", json!({ "tracks": [{ "type": "sequence", "clips": clips }] }).to_string())
        .with("shots/child.json", child.to_string())
        .with("shots/bell.wav", steady(0.1, 0.5));
    Mix::of(&folder, "s.json").assert_crosses(0.25, &[36_000, 40_800]);
}

#[test]
fn a_sound_that_is_missing_or_damaged_is_a_warning_and_the_rest_are_heard() {
    let cues =
        [(0.1, "lost"), (0.2, "torn"), (0.5, "beep")].map(|(time, sound)| json!({ "time": time, "sound": sound }));
    let mix = Mix::of(&cued(json!(cues)).with("torn.wav", "RIFF").with("beep.wav", steady(0.1, 0.5)), "s.json");
    mix.assert_crosses(0.25, &[24_000, 28_800]);
    assert_eq!(mix.stderr.matches("warning").count(), 2, "{}", mix.stderr);
    assert!(["lost", "torn.wav", "silent"].iter().all(|word| mix.stderr.contains(word)), "{}", mix.stderr);
    assert!(!mix.stderr.contains("beep"), "{}", mix.stderr);
}

#[test]
fn a_long_sound_that_the_end_cuts_is_a_warning() {
    let folder = cued(json!([{ "time": 1, "sound": "speech" }, { "time": 1, "sound": "word" }]));
    let mix = Mix::of(&folder.with("speech.wav", steady(3.5, 0.1)).with("word.wav", steady(0.5, 0.5)), "s.json");
    mix.assert_crosses(0.25, &[48_000, 72_000]);
    assert!(mix.stderr.contains("\"speech\"") && !mix.stderr.contains("word"), "{}", mix.stderr);
}

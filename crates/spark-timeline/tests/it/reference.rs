//! Agreement with luma.gl. See `tests/fixtures/README.md`.

use crate::fixture;
use serde_json::Value;
use spark_timeline::*;

/// Ticks to a unit of the fixtures' time: a power of two, so that their binary fractions are exact.
const UNIT: f64 = (1u64 << 32) as f64;

fn time(value: &Value) -> Time {
    Time::from_ticks((value.as_f64().unwrap() * UNIT).round() as i64)
}

fn channel(settings: &Value) -> Channel {
    let ratio = |name: &str| settings[name].as_f64().map(|number| Ratio::from_f64(number).unwrap());
    let builder = Channel::builder().delay(time(&settings["delay"])).rate(ratio("rate").unwrap());
    let builder = builder.repeat(ratio("repeat").map_or(Repeat::Endless, Repeat::Times));
    if settings["duration"].is_null() { builder } else { builder.duration(time(&settings["duration"])) }
        .build()
        .unwrap()
}

#[track_caller]
fn check(what: &Value, got: Time, want: &Value) {
    let got = got.ticks() as f64 / UNIT;
    assert!((got - want.as_f64().unwrap()).abs() <= 1e-9, "{what}: expected {want}, got {got}");
}

#[test]
fn channels_match_luma_gl() {
    for case in fixture("channels")["cases"].as_array().unwrap() {
        let channel = channel(case);
        for sample in case["samples"].as_array().unwrap() {
            check(sample, channel.time_at(time(&sample[0])), &sample[1]);
            assert_eq!(channel.is_finished_at(time(&sample[0])), sample[2], "{channel:?} at {sample}");
        }
    }
}

#[test]
fn playback_matches_luma_gl() {
    for case in fixture("playback")["cases"].as_array().unwrap() {
        let mut timeline = Timeline::new();
        let ids: Vec<_> = case["channels"]
            .as_array()
            .unwrap()
            .iter()
            .map(|settings| timeline.add_channel(channel(settings)))
            .collect();
        for step in case["steps"].as_array().unwrap() {
            match step["op"].as_str().unwrap() {
                "play" => timeline.play(),
                "pause" => timeline.pause(),
                "reset" => timeline.reset(),
                "setTime" => timeline.set_time(time(&step["arg"])),
                "update" => timeline.follow(time(&step["arg"])),
                other => panic!("unknown call {other}"),
            }
            check(step, timeline.time(), &step["time"]);
            for (index, &id) in ids.iter().enumerate() {
                check(step, timeline.channel_time(id).unwrap(), &step["channelTimes"][index]);
            }
        }
    }
}

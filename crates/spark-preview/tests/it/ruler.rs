use spark_preview::Ruler;
use spark_sequencer::{FrameRate, Time};

/// Small ticks are dots.
fn drawn(ruler: Ruler, from: f64, to: f64) -> String {
    let [from, to] = [from, to].map(|seconds| Time::from_secs_f64(seconds).unwrap());
    ruler.ticks(from..=to).map(|tick| tick.label.unwrap_or(".".into())).collect::<Vec<_>>().join(" ")
}

#[test]
fn labels_are_round_and_in_the_unit_of_their_step() {
    assert_eq!(drawn(Ruler::in_seconds(0.015), 61.0, 61.02), "61s . . . 61.02s");
    assert_eq!(drawn(Ruler::in_seconds(1.5), -3.0, 2.6), "0s . . . 2s .");
    assert_eq!(drawn(Ruler::in_seconds(1.5), 57.9, 60.0), "58s . . . 1:00");
    assert_eq!(drawn(Ruler::in_seconds(20.0), 3570.0, 3600.0), "59:30 . . 1:00:00");
    assert_eq!(drawn(Ruler::in_seconds(3000.0), 3600.0, 7200.0), "1h . . . 2h");
}

#[test]
fn frames_divide_a_second_evenly_and_give_way_to_seconds() {
    assert_eq!(drawn(Ruler::in_frames(0.1, FrameRate::FPS_25), 0.8, 1.2), "20f . . . . 1s . . . . 30f");
    assert_eq!(drawn(Ruler::in_frames(0.001, FrameRate::FPS_29_97), 0.95, 1.04), "29f 30f 31f");
    assert_eq!(drawn(Ruler::in_frames(0.9, FrameRate::FPS_29_97), 1.0, 2.0), "1s . . . . 2s");
    assert_eq!(drawn(Ruler::in_frames(4.0, FrameRate::FPS_24), 5.0, 10.0), "5s . . . . 10s");
}

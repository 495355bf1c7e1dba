//! Trimmed and warped children, and the game's own time scale.

use spark_sequencer::*;

use crate::support::*;

/// The child's time in seconds, after `elapsed` under a rate curve.
fn warped(rate: Keys<f32>, elapsed: f64) -> f64 {
    let clock = Draft::new("clock").track("", SpanTrack::new().span(SpanCue::new(0.0, 1e6, "clock")));
    let sequence = s().track("", child(SequenceClip::new(0.0, clock).rate_curve(rate).duration(1e4))).build().unwrap();
    sequence.sample(elapsed).spans[0].time().as_secs_f64()
}

#[test]
fn a_rate_curve_is_within_a_millisecond_of_its_integral() {
    let eased = |easing: &str| Keys::new().with(Key::new(0.0, 0.0).easing(easing.parse().unwrap())).key(600.0, 3.0);
    let staircase = |time: f64| (0..3).map(|stair| (time - 200.0 * f64::from(stair + 1)).max(0.0)).sum::<f64>();
    let pi = std::f64::consts::PI;
    for step in 0..40 {
        let time = f64::from(step) * 14.93;
        let through_zero = Keys::from([(0.0, 1.0), (600.0, -2.0)]);
        let cases = [
            (eased("linear"), time * time / 400.0),
            (eased("easeInQuad"), time.powi(3) / 360_000.0),
            (eased("easeInOutSine"), 1.5 * (time - 600.0 / pi * (pi * time / 600.0).sin())),
            (eased("steps(3)"), staircase(time)),
            (through_zero, time.min(200.0) - time.min(200.0).powi(2) / 400.0),
        ];
        for (index, (rate, exact)) in cases.into_iter().enumerate() {
            let got = warped(rate, time);
            assert!((got - exact).abs() < 1e-3, "curve {index} at {time}: {got}, not {exact}");
        }
    }
}

#[test]
fn a_rate_curve_with_too_many_pieces_is_refused() {
    let wild = SequenceClip::new(0.0, Draft::new("")).rate_curve([(0.0, 1.0), (1e9, 1e30)]);
    let error = s().track("", child(wild)).build().unwrap_err();
    assert!(error.to_string().contains("tracks[0].clips[0].rate: the rate curves"), "{error}");
}

#[test]
fn a_voice_follows_the_rate() {
    let take = Draft::new("take").track("", sound(AudioCue::new(0.0, "roar").duration(2.0)));
    let rate = Keys::from([(0.0, 1.0), (1.0, 0.25)]).interp(Interp::Step);
    let draft = s().track("", child(SequenceClip::new(0.0, take).rate_curve(rate)));
    check(
        draft,
        "play; 0.5; 1; 9",
        &["0s start roar +0s", "1.5s speed roar 0.25", "5s stop roar Ended", "5s finished"],
    );
}

#[test]
fn an_offset_cuts_into_a_grandchilds_voice_in_every_play() {
    let line = Draft::new("line").track("", sound(AudioCue::new(0.0, "speech").duration(4.0)));
    let scene = Draft::new("scene").child(1.0, line);
    let draft = s().track("", child(SequenceClip::new(1.0, scene).offset(3.0).repeat(2)));
    let expected =
        ["1s start speech +2s", "3s stop speech Ended", "3s start speech +2s", "5s stop speech Ended", "5s finished"];
    check(draft.clone(), "play; 9", &expected);
    check(draft, "play; 1; 2; 0.5; 9", &expected);
}

/// The game's time after `seconds`, in updates at `fps`.
fn game_time(start: impl Fn(&mut Director), seconds: i64, fps: i64) -> Time {
    let mut director = Director::new();
    start(&mut director);
    (0..seconds * fps).fold(Time::ZERO, |sum, _| {
        director.update(Time::from_ticks(Time::TICKS_PER_SECOND / fps), &mut ());
        sum + director.game_step()
    })
}

#[track_caller]
fn assert_game_time(start: impl Fn(&mut Director), seconds: i64, expected: f64) {
    let sums = [1, 7, 60, 144].map(|fps| game_time(&start, seconds, fps));
    assert_eq!(sums, [sums[0]; 4]);
    assert!((sums[0].as_secs_f64() - expected).abs() < 1e-3, "{}", sums[0]);
}

fn scaled(keys: impl IntoKeys<f32>) -> Draft {
    s().track("", TimeScaleTrack::new(keys))
}

fn play(director: &mut Director, draft: Draft) -> PlayerId {
    director.start(draft.build().unwrap()).unwrap()
}

#[test]
fn the_games_steps_sum_to_the_integral_at_any_frame_rate() {
    let ramp = || scaled([(0.0, 1.0), (2.0, 0.0)]);
    assert_game_time(|director| _ = play(director, ramp()), 3, 2.0);
    assert_game_time(|director| _ = play(director, ramp().looping(LoopMode::PingPong, 0)), 5, 2.75);
    assert_game_time(|director| _ = play(director, ramp().marker(Marker::new(1.0, "").hold())), 3, 1.75);
    assert_game_time(|director| _ = play(director, s().duration(3.0).child(0.51, ramp())), 3, 2.0);
    let fast = |director: &mut Director| drop(director.start(Start::of(ramp().build().unwrap()).speed(3.0)));
    assert_game_time(fast, 1, 2.0 / 3.0);
}

#[test]
fn the_scale_changes_hands_within_an_update() {
    let start = |director: &mut Director| {
        play(director, scaled(0.5).endless());
        let blow = play(director, scaled(0.1).duration(0.3001));
        director.start(Start::of(scaled(2.0).duration(0.4).build().unwrap()).after(blow)).unwrap();
    };
    assert_game_time(start, 2, 0.03 + 0.8 + 0.65);
}

#[test]
fn with_no_track_the_game_has_the_whole_step() {
    let mut player = Player::new(s().duration(9.0).build().unwrap());
    player.play();
    player.update(0.37, &mut ());
    assert_eq!((player.time_scale(), player.game_step()), (1.0, Time::from_millis(370)));
}

#[test]
fn a_cue_on_a_freeze_frame_fires_as_the_child_arrives_there() {
    for tenths in 1..=40 {
        let stop = f64::from(tenths) / 10.0;
        let for_good = vec![(0.0, 1.0), (stop, 0.0)];
        let for_a_while = vec![(0.0, 1.0), (stop, 0.0), (8.0, 0.0), (9.0, 1.0)];
        let through_zero = vec![(0.0, 1.0), (3.0 * stop, -2.0)];
        for rate in [for_good, for_a_while, through_zero] {
            // The area of a triangle.
            let frozen_at = stop / 2.0;
            let blow = Draft::new("blow").track("", events(&[(frozen_at, "hit"), (frozen_at + 0.001, "later")]));
            let clip = SequenceClip::new(0.0, blow).rate_curve(rate.into_iter().collect::<Keys<f32>>()).duration(20.0);
            let mut bench = Bench::new(s().track("", child(clip)));
            bench.director.start("s").unwrap();
            for (step, expected) in [(stop - 0.01, None), (0.011, Some("hit")), (3.0, None)] {
                bench.director.update(step, &mut bench.game);
                let log = bench.game.take_log();
                let fired = log.iter().filter_map(|delivery| match delivery {
                    Delivery::Event(event) => Some(event.name()),
                    _ => None,
                });
                assert_eq!(fired.collect::<Vec<_>>(), Vec::from_iter(expected), "stopping at {stop}");
            }
        }
    }
}

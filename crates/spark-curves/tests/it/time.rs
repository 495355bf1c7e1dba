use crate::generate::seeded;
use proptest::prelude::*;
use spark_curves::*;
use std::time::Duration;

#[test]
fn every_text_form_is_exact() {
    let forms =
        [("1.5", 1500), ("+1.5s", 1500), ("-250ms", -250), ("36f", 1500), ("1:02.5", 62_500), ("1:00:02", 3_602_000)];
    for (text, millis) in forms.into_iter().chain([("00:01:02:12", 62_500), (" 1/8 ", 125), ("2e-3", 2), (".5 s", 500)])
    {
        assert_eq!(Time::parse(text, FrameRate::FPS_24), Ok(Time::from_millis(millis)), "{text}");
    }
    assert_eq!(Time::parse("1/60", FrameRate::FPS_24).unwrap().ticks(), 11_760_000);
    assert_eq!(Time::parse("00:00:01:00", FrameRate::FPS_29_97), Ok(Time::from_millis(1001)));
    assert_eq!(Time::parse("-1e400", FrameRate::FPS_24), Ok(Time::MIN));
}

#[test]
fn malformed_times_are_refused() {
    for text in [
        "",
        "s",
        ".",
        "1.2.3",
        "nan",
        "inf",
        "--1",
        "1/0",
        "1:60",
        "1:-2",
        "0:61:00",
        "0:0:0:24",
        "0:0:0;1",
        "1:2:3:4:5",
        "1h",
    ] {
        assert_eq!(Time::parse(text, FrameRate::FPS_24).map_err(|error| error.kind()), Err(ErrorKind::Time), "{text}");
    }
    assert!(Time::from_secs_f32(f32::NAN).is_err() && Time::from_secs_f64(f64::INFINITY).is_err());
}

#[test]
fn times_print_shortly_and_saturate() {
    assert_eq!([1500, -20, 0].map(|millis| Time::from_millis(millis).to_string()), ["1.5s", "-0.02s", "0s"]);
    assert_eq!(format!("{:>7.2}", Time::from_millis(1236)), "  1.24s");
    assert_eq!(Time::from_millis(3_662_500).timecode(FrameRate::FPS_24), "01:01:02:12");
    assert_eq!([Time::MAX + Time::MAX, -Time::MIN, Time::MIN.abs(), Duration::MAX.into()], [Time::MAX; 4]);
    assert_eq!(Time::from_secs_f32(f32::MIN), Ok(Time::MIN));
    assert_eq!(Time::from(Duration::from_millis(1500)), Time::from_millis(1500));
}

#[test]
fn an_f32_snaps_to_its_frame() {
    for rate in [FrameRate::FPS_24, FrameRate::FPS_25, FrameRate::FPS_60, FrameRate::FPS_23_976, FrameRate::FPS_29_97] {
        for frame in -100..10_000 {
            assert_eq!(
                Time::from_secs_f32((frame as f64 / rate.as_f64()) as f32),
                Ok(Time::from_frames(frame, rate)),
                "{rate}"
            );
        }
    }
    for fps in [30, 48, 50, 90, 100, 120, 144, 240] {
        assert_eq!(Time::from_secs_f32(1001.0 / fps as f32).unwrap().ticks(), 1001 * Time::TICKS_PER_SECOND / fps);
    }
    assert_eq!(Time::from_secs_f32(12.345), Ok(Time::from_millis(12_345)));
}

#[test]
fn ratios_are_the_simplest_that_fit() {
    let from_floats =
        [1.5, -1.0 / 3.0, 0.1, 1000.0 / 1001.0, 0.0, 1e-20, 1e15].map(|x| Ratio::from_f64(x).unwrap().to_string());
    assert_eq!(from_floats, ["3/2", "-1/3", "1/10", "1000/1001", "0", "0", "1000000000000000"]);
    assert_eq!(
        [Ratio::from_f32(0.1), "0.10".parse(), "2/20".parse(), Ratio::new(-3, -30)],
        [(); 4].map(|()| Ratio::new(1, 10))
    );
    assert!(
        [Ratio::new(1, 0), Ratio::new(i64::MIN, 1), Ratio::from_f64(1e30), "1/0".parse(), "1e99".parse()]
            .iter()
            .all(Result::is_err)
    );
}

#[test]
fn frame_rates_know_ntsc_and_refuse_nonsense() {
    let rates = ["24", "29.97", "23.976", "60000/1001", "12.5", "2997/100"]
        .map(|text| text.parse::<FrameRate>().unwrap().to_string());
    assert_eq!(rates, ["24", "30000/1001", "24000/1001", "60000/1001", "25/2", "2997/100"]);
    for rate in
        [FrameRate::new(0, 1), FrameRate::new(1, 0), FrameRate::from_f64(f64::NAN), "-24".parse(), "fast".parse()]
    {
        assert_eq!(rate.unwrap_err().kind(), ErrorKind::FrameRate);
    }
}

#[test]
fn folding_is_euclidean() {
    let fold = |elapsed, length, ping_pong| {
        let fold = Fold::new(Time::from_ticks(elapsed), Time::from_ticks(length), ping_pong);
        (fold.lap, fold.time.ticks(), fold.backwards)
    };
    assert_eq!(
        [fold(4, 4, false), fold(-1, 4, false), fold(7, 0, true)],
        [(1, 0, false), (-1, 3, false), (0, 0, false)]
    );
    assert_eq!([fold(4, 4, true), fold(-1, 4, true), fold(9, 4, true)], [(1, 4, true), (-1, 1, true), (2, 1, false)]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn printed_times_parse_back(ticks in any::<i64>(), shift in 0..63) {
        let time = Time::from_ticks(ticks >> shift);
        prop_assert_eq!(Time::parse(&time.to_string(), FrameRate::default()), Ok(time));
    }

    #[test]
    fn frames_and_timecode_come_back(frame in -9_000_000..9_000_000i64, above in 1..70_000u32, below in 1..1002u32) {
        let rate = FrameRate::new(above, below).unwrap();
        let time = Time::from_frames(frame, rate);
        prop_assert_eq!([time.to_frames(rate), (time - Time::from_ticks(1)).to_frames(rate)], [frame, frame - 1]);
        prop_assert_eq!(Time::parse(&time.timecode(rate), rate), Ok(time));
    }

    #[test]
    fn snapping_keeps_order(seconds in -1e4..1e4f32) {
        prop_assert!(Time::from_secs_f32(seconds).unwrap() <= Time::from_secs_f32(seconds.next_up()).unwrap());
    }

    #[test]
    fn small_ratios_survive_floats(above in -100_000..100_000i64, below in 1..100_000i64, any in 1e-3..1e3f32) {
        prop_assert_eq!(Ratio::from_f64(above as f64 / below as f64), Ratio::new(above, below));
        prop_assert_eq!(Ratio::from_f32(any).unwrap().as_f64() as f32, any);
    }
}

/// Counts labels as a deck does, one frame after another.
#[test]
fn drop_frame_timecode_names_every_frame_once() {
    for (rate, nominal, dropped) in [(FrameRate::FPS_29_97, 30, 2), (FrameRate::FPS_59_94, 60, 4)] {
        let mut frame = 0;
        for second in 0..21 * 60 {
            for number in 0..nominal {
                let read = Time::parse(&format!("00:{:02}:{:02};{number:02}", second / 60, second % 60), rate);
                if second % 60 == 0 && second % 600 != 0 && number < dropped {
                    assert!(read.unwrap_err().to_string().contains("skips"));
                } else {
                    assert_eq!(read.unwrap(), Time::from_frames(frame, rate));
                    frame += 1;
                }
            }
        }
    }
    let ntsc = FrameRate::FPS_29_97;
    assert_eq!(Time::parse("-01;00;00;00", ntsc).unwrap(), Time::from_frames(-107_892, ntsc));
    assert!(["1;2", "0:0:0;30", "0:0:0:0;0", "0:60:0;0"].iter().all(|text| Time::parse(text, ntsc).is_err()));
    for rate in [FrameRate::FPS_30, FrameRate::FPS_23_976] {
        assert!(Time::parse("00:01:00;02", rate).unwrap_err().to_string().contains("29.97"));
    }
}

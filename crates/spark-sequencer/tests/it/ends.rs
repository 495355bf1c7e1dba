//! What players that share a value leave on it when they end, also across a load or a reload. The lamp starts at 3.

use spark_sequencer::*;

use crate::support::*;

fn keeper(name: &str, value: f32, seconds: f64) -> Draft {
    steady(name, value, seconds, OnEnd::Keep)
}

/// Each way of letting six seconds pass.
fn frame_rates() -> [String; 4] {
    ["6".into(), "0; 6".into(), ["1/30"; 180].join(";"), ["1/144"; 864].join(";")]
}

#[test]
fn the_last_to_finish_has_the_last_word_at_any_frame_rate() {
    let lengths_and_winners = [([2.0, 3.0, 1.0], 20.0), ([1.02, 1.005, 1.01], 10.0), ([1.0, 2.0, 3.0], 30.0)];
    for (lengths, expected) in lengths_and_winners {
        for frames in frame_rates() {
            let mut bench = lit(s());
            bench.start(keeper("low", 10.0, lengths[0]));
            bench.start(keeper("middle", 20.0, lengths[1]));
            bench.start(keeper("high", 30.0, lengths[2]));
            assert_eq!(lamp(&mut bench, &frames), expected, "{lengths:?}");
        }
    }
}

#[test]
fn finishes_are_ordered_by_the_games_time_and_then_by_layer() {
    // The longer ends after 1 second at speed 4, and with the shorter at speed 2.
    for (speed, priority, expected) in [(4.0, 0, 10.0), (2.0, 0, 20.0), (2.0, -1, 10.0)] {
        let mut bench = lit(s());
        bench.start(keeper("short", 10.0, 2.0));
        let long = bench.start(keeper("long", 20.0, 4.0));
        bench.command(long).set_speed(speed).set_priority(priority);
        assert_eq!(lamp(&mut bench, "3"), expected);
    }
}

#[test]
fn each_end_is_mixed_into_what_the_one_before_left() {
    for frames in frame_rates() {
        let mut bench = lit(s());
        let late = bench.start(keeper("late", 23.0, 2.0));
        let early = bench.start(keeper("early", 11.0, 1.0));
        bench.command(late).set_weight(0.25);
        bench.command(early).set_weight(0.5);
        // From 3 half-way to 11 is 7, and from there a quarter of the way to 23 is 11.
        assert_eq!(lamp(&mut bench, &frames), 11.0);
    }
}

#[test]
fn a_child_that_starts_within_the_step_of_its_players_end_finds_what_an_earlier_end_left() {
    for frames in frame_rates() {
        let mut bench = lit(s());
        let film = bench.start(Draft::new("film").child(2.0, keeper("scene", 21.0, 1.0)));
        bench.command(film).set_weight(0.5);
        bench.start(keeper("early", 11.0, 1.0));
        assert_eq!(lamp(&mut bench, &frames), 16.0);
    }
}

#[test]
fn commands_end_players_in_the_order_given_and_before_any_finish() {
    let ends: [fn(&mut Bench, PlayerId); 3] = [
        |bench, id| bench.command(id).skip(),
        |bench, id| bench.command(id).stop(),
        |bench, id| assert!(bench.director.remove_player(id)),
    ];
    for end in ends {
        for saves in [false, true] {
            let mut bench = lit(s());
            let low = bench.start(keeper("low", 10.0, 9.0));
            let high = bench.start(keeper("high", 20.0, 9.0));
            bench.run("1");
            end(&mut bench, high);
            end(&mut bench, low);
            if saves {
                bench.save_and_load();
            }
            assert_eq!(lamp(&mut bench, "0"), 10.0);
        }

        let mut bench = lit(s());
        bench.start(keeper("low", 10.0, 1.5));
        let high = bench.start(keeper("high", 20.0, 9.0));
        bench.run("1");
        end(&mut bench, high);
        assert_eq!(lamp(&mut bench, "1"), 10.0);
    }
}

/// Every way to put the players through a snapshot without changing their future.
const ROUND_TRIPS: [fn(&mut Bench); 3] = [
    Bench::save_and_load,
    |bench| drop(bench.director.restore(&bench.director.snapshot(), |_| {}).unwrap()),
    |bench| {
        let copies: Vec<_> = bench.director.sequences().map(|sequence| sequence.draft().build().unwrap()).collect();
        copies.into_iter().for_each(|copy| bench.director.reload(copy));
    },
];

/// A story that keeps 4, a second into a flicker of 9 that lies over it and restores.
fn flickering(story_length: f64) -> (Bench, PlayerId) {
    let mut bench = lit(s());
    let story = bench.start(keeper("story", 4.0, story_length));
    bench.start(steady("flicker", 9.0, 3.0, OnEnd::Restore));
    bench.run("1");
    (bench, story)
}

#[test]
fn a_value_kept_just_before_a_load_or_reload_is_what_another_player_gives_back() {
    for round_trip in ROUND_TRIPS {
        let (mut bench, story) = flickering(10.0);
        bench.command(story).skip();
        round_trip(&mut bench);
        assert_eq!(["1", "5"].map(|step| lamp(&mut bench, step)), [9.0, 4.0]);
    }
}

#[test]
fn a_value_kept_just_after_a_load_or_reload_is_what_another_player_gives_back() {
    for round_trip in ROUND_TRIPS {
        let (mut bench, story) = flickering(10.0);
        round_trip(&mut bench);
        bench.command(story).skip();
        assert_eq!(["1", "5"].map(|step| lamp(&mut bench, step)), [9.0, 4.0]);

        let (mut bench, _) = flickering(1.5);
        round_trip(&mut bench);
        assert_eq!(["1", "5"].map(|step| lamp(&mut bench, step)), [9.0, 4.0]);
    }
}

#[test]
fn a_kept_value_stays_put_while_its_player_blends_out() {
    let mut bench = lit(keeper("s", 13.0, 1.0).blend(0.0, 2.0));
    bench.director.start(Start::new("s").weight(0.5)).unwrap();
    assert_eq!(["0.5", "0.5", "1", "2"].map(|step| lamp(&mut bench, step)), [8.0; 4]);
}

#[test]
fn a_restart_during_an_eased_blend_out_goes_on_from_the_weight_that_it_had() {
    let mut bench = lit(steady("s", 19.0, 4.0, OnEnd::Restore).blend(2.0, 2.0));
    bench.director.start(Start::new("s").blend_easing("easeInQuad".parse().unwrap())).unwrap();
    // Half-way out, a quarter has gone: 3 + 0.75 * 16.
    assert_eq!(lamp(&mut bench, "5"), 15.0);
    assert_near([lamp(&mut bench, "play; 0")], [15.0]);
    assert!((15.1..19.0).contains(&lamp(&mut bench, "0.1")));
    assert_eq!(lamp(&mut bench, "2"), 19.0);
}

#[test]
fn the_stop_that_ends_a_crossfade_takes_its_turn_among_the_cues_of_the_step() {
    let mut bench = Bench::new(Draft::new("next").duration(9.0).track("", events(&[(0.5, "early"), (1.5, "late")])));
    let first = bench.start(Draft::new("first").duration(9.0));
    bench.director.crossfade(first, "next", 1.0).unwrap();
    assert_eq!(bench.run("2"), ["0.5s event early", "1s stopped", "1.5s event late"]);
}

#[test]
fn a_load_does_not_move_the_unkeyed_axes_that_an_end_left_on_an_entity_that_cannot_be_read() {
    for saves in [false, true] {
        let mut lift = TransformTrack::new("gate");
        lift.position = VectorKeys::Axes(Box::new([Keys::new(), Keys::from([(0.0, 0.0), (9.0, 9.0)]), Keys::new()]));
        let mut bench = Bench::new(s().track("", lift));
        let far = bench.director.start(Start::new("s").origin(Transform::at([100.0, 0.0, 0.0]))).unwrap();
        bench.director.start("s").unwrap();
        let lowest = bench.director.start(Start::new("s").priority(-1)).unwrap();
        bench.run("1");
        bench.command(lowest).skip();
        if saves {
            bench.save_and_load();
        }
        bench.run("1");
        bench.command(far).stop();
        bench.run("1");
        assert_eq!(bench.position("gate"), [0.0, 3.0, 0.0]);
    }
}

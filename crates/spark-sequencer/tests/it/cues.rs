//! Events, voices and subtitles at the edges: starts, seeks, seams and turns.

use spark_sequencer::*;

use crate::support::*;

#[test]
fn a_cue_at_zero_fires_once_even_in_an_update_of_no_time() {
    check(s().duration(2.0).track("", events(&[(0.0, "go")])), "play; 0; 0; pause; 1; play; 1", &["0s event go"]);
}

#[test]
fn a_negative_or_non_finite_step_counts_as_zero() {
    let mut player = Player::new(s().duration(2.0).build().unwrap());
    player.play();
    for step in [0.5, -1.0, f64::NAN, f64::INFINITY] {
        player.update(step, &mut ());
    }
    assert_eq!(player.time(), Time::from_millis(500));
}

#[test]
fn on_one_tick_ends_come_first_and_backwards_the_order_is_mirrored() {
    let draft = s()
        .track("", events(&[(1.0, "a"), (1.0, "b")]))
        .track("", line(0.0, 1.0, "old"))
        .track("", line(1.0, 2.0, "new"));
    check(draft.clone(), "play; 1", &["0s show old", "1s hide old", "1s event a", "1s event b", "1s show new"]);
    // A subtitle still shows on its first tick, so it goes only when the playhead leaves that.
    check(draft, "speed -1; play; 1.5", &["2s show new", "1s event b", "1s event a", "1s hide new", "1s show old"]);
}

#[test]
fn a_seam_ends_what_sounds_between_the_last_cues_and_the_first() {
    let draft = s()
        .looping(LoopMode::Repeat, 2)
        .track("", events(&[(0.0, "top"), (1.0, "tail")]))
        .track("", sound(AudioCue::new(0.5, "hum")));
    let lap = ["0s event top", "0.5s start hum +0s", "1s event tail"];
    check(
        draft,
        "play; 9",
        &[&lap[..], &["1s stop hum Seam", "1s looped"], &lap, &["1s stop hum Finished", "1s finished"]].concat(),
    );
}

#[test]
fn a_turn_fires_its_events_once_whatever_their_direction() {
    let back_only = EventTrack::new().cue(EventCue::new(1.0, "far").direction(Direction::Backward));
    let draft = s().looping(LoopMode::PingPong, 3).track("", back_only).track("", sound(AudioCue::new(0.0, "hum")));
    let there_and_back = ["0s start hum +0s", "1s event far", "1s stop hum Reversed", "1s looped", "0s looped"];
    check(
        draft,
        "play; 9",
        &[&there_and_back[..], &["0s start hum +0s", "1s stop hum Finished", "1s finished"]].concat(),
    );
}

#[test]
fn turning_round_stops_voices_and_restarts_them_but_fires_nothing_again() {
    let draft = s().duration(4.0).track("", events(&[(2.0, "latch")])).track("", sound(AudioCue::new(0.5, "hum")));
    let expected = ["0.5s start hum +0s", "2s event latch", "2s stop hum Reversed", "1.5s start hum +1s"];
    check(draft, "play; 2; speed -1; 0.5; speed 0; 1; speed 1; 0", &expected);
}

#[test]
fn a_voice_lasts_as_long_as_the_sink_says_and_a_seek_restarts_only_those_that_span_it() {
    let cues = AudioTrack::new()
        .cue(AudioCue::new(0.0, "door"))
        .cue(AudioCue::new(2.5, "door"))
        .cue(AudioCue::new(1.0, "wind"));
    let mut bench = Bench::new(s().duration(9.0).track("", cues));
    bench.game = Recorder::new().with_sound("door", 1.0);
    assert_eq!(bench.run("time 3; 5"), [""; 0]);
    assert_eq!(bench.run("play; 1"), ["3s start door +0.5s", "3s start wind +2s", "3.5s stop door Ended"]);
}

#[test]
fn pause_and_speed_are_passed_on_to_voices() {
    let draft = s().duration(9.0).track(
        "",
        child(SequenceClip::new(0.0, s().duration(9.0).track("", sound(AudioCue::new(0.0, "hum")))).rate(2)),
    );
    let expected =
        ["0s start hum +0s", "1s pause hum", "1s speed hum 0.5", "1s resume hum", "2s stop hum Stopped", "2s stopped"];
    check(draft, "play; 1; pause; speed 0.25; 1; resume; 4; stop; 0", &expected);
}

#[test]
fn a_voice_follows_its_role_and_the_origin() {
    let cues = AudioTrack::new()
        .cue(AudioCue::new(0.0, "steps").at_role("npc"))
        .cue(AudioCue::new(0.0, "bell").at([0.0, 5.0, 0.0]));
    let mut bench = Bench::new(s().track("", slide("npc", &[(0.0, 0.0), (4.0, 4.0)])).track("", cues));
    bench.run("play");
    bench.player().set_origin(Transform::at([10.0, 0.0, 0.0]));
    bench.director.update(1.0, &mut bench.game);
    let starts = bench
        .game
        .take_log()
        .into_iter()
        .map(|delivery| if let Delivery::VoiceStart(voice) = delivery { voice.position() } else { None });
    assert!(starts.eq([Some([11.0, 0.0, 0.0]), Some([10.0, 5.0, 0.0])]));
    assert_eq!(bench.run("1; 0"), ["2s move steps [12.0, 0.0, 0.0]"]);
}

#[test]
fn a_cue_says_how_late_it_is_in_the_games_time() {
    let mut player = Player::new(s().track("", events(&[(1.0, "a"), (3.0, "b")])).build().unwrap());
    player.set_speed(2.0).set_tag(7).play();
    player.update(2.0, &mut ());
    assert!(
        player
            .events()
            .map(|event| (event.source().late().as_secs_f64(), event.source().tag()))
            .eq([(1.5, 7), (0.5, 7)])
    );
}

#[test]
fn the_cues_of_several_players_arrive_in_the_order_in_which_they_happened() {
    let mut bench = Bench::new(s().duration(9.0).track("", events(&[(1.0, "a"), (2.5, "b")])));
    bench.director.start(Start::new("s").tag(1)).unwrap();
    bench.director.start(Start::new("s").tag(2).speed(2.0)).unwrap();
    bench.run("3");
    assert!(bench.director.events().map(|event| (event.source().tag(), event.name())).eq([
        (2, "a"),
        (1, "a"),
        (2, "b"),
        (1, "b")
    ]));
}

#[test]
fn the_output_of_commands_to_several_players_arrives_in_the_order_given() {
    let mut bench = Bench::new(s().duration(9.0));
    let [first, second] = [1, 2].map(|tag| bench.director.start(Start::new("s").tag(tag)).unwrap());
    for (id, command) in [
        (first, Playback::stop as fn(&mut _)),
        (second, Playback::skip),
        (first, Playback::play),
        (first, Playback::skip),
    ] {
        command(bench.director.player_mut(id).unwrap());
    }
    bench.run("0");
    assert!(bench.director.notices().map(|notice| notice.source().tag()).eq([1, 2, 1]));
}

#[test]
fn ending_a_ping_pong_on_its_way_back_plays_that_way_out() {
    check(s().duration(2.0), "loop pingpong; play; 3; loop none; 9", &["2s looped", "0s finished"]);
}

#[test]
fn advance_to_plays_to_a_time_whatever_the_state_of_the_clock() {
    let mut bench = Bench::new(s().duration(5.0).track("", events(&[(0.0, "a"), (2.0, "b"), (3.0, "c")])));
    bench.run("play; pause; speed 7");
    [2.0, 1.0].into_iter().for_each(|time| bench.player().advance_to(time));
    assert_eq!((bench.player().time(), bench.player().state()), (Time::from_secs(2), State::Paused));
    assert_eq!(bench.run("9"), ["0s event a", "2s event b"]);
    bench.player().advance_to(99.0);
    assert_eq!(bench.run("0"), ["3s event c", "5s finished"]);
}

#[test]
fn a_language_falls_back_and_can_change_mid_line() {
    let spoken = |language| Track::new(line(0.0, 4.0, language)).language(language);
    let mut bench = Bench::new(s().track("", spoken("en")).track("", spoken("de")).track("", spoken("fr")));
    assert_eq!(bench.run("language ja; play; 1; language DE-at; 1"), ["0s show en", "1s hide en", "1s show de"]);
    bench.player().set_fallback_language("fr").set_language("ja");
    assert_eq!(bench.run("0"), ["2s hide de", "2s show fr"]);
}

#[test]
fn the_nearest_language_plays() {
    let known = ["en", "zh-Hans", "zh-Hant", "pt-BR", "pt-PT", "de-CH", "de"];
    let draft = known.iter().fold(s(), |draft, tag| draft.track("", Track::new(line(0.0, 4.0, tag)).language(*tag)));
    let mut bench = Bench::new(draft);
    bench.run("play");
    let cases = [
        ("zh-Hant-TW", "zh-Hant"),
        ("zh_hant", "zh-Hant"),
        ("zh", "zh-Hans"),
        ("pt_PT", "pt-PT"),
        ("de-AT", "de"),
        ("d", "en"),
    ];
    for (wanted, found) in cases {
        assert_eq!(bench.player().set_language(wanted).language(), Some(found), "{wanted}");
    }
}

#[test]
fn a_language_is_found_by_its_script_region_or_other_name() {
    let cases: [(&[&str], &str, &str); 17] = [
        (&["zh-Hans", "zh-Hant"], "zh-TW", "zh-Hant"),
        (&["zh-CN", "zh", "zh-TW"], "zh-HK", "zh-TW"),
        (&["zh-CN", "zh-HK"], "zh-Hant", "zh-HK"),
        (&["zh-TW", "zh-HK"], "zh-Hant-HK", "zh-HK"),
        (&["zh-TW", "zh-Hans"], "zh-Hans-HK", "zh-Hans"),
        (&["zh-Hans", "zh-CN"], "zh-TW", "en"),
        (&["zh"], "zh-TW", "zh"),
        (&["es-ES", "es", "es-419"], "es-MX", "es-419"),
        (&["es-ES", "es-MX"], "es-419", "es-MX"),
        (&["es-419", "es"], "es-ES", "es"),
        (&["nn", "nb"], "no", "nb"),
        (&["no"], "nb_NO", "no"),
        (&["nb", "no"], "no", "no"),
        (&["pt-PT", "pt-BR"], "pt_BR.UTF-8", "pt-BR"),
        (&["de"], "de@euro", "de"),
        (&["sr-Cyrl", "sr-Latn"], "sr_RS@latin", "sr-Latn"),
        (&["fr.full", "fr.forced"], "fr.forced", "fr.forced"),
    ];
    for (known, wanted, found) in cases {
        let tags = ["en"].iter().chain(known);
        let draft = tags.fold(s(), |draft, tag| draft.track("", Track::new(line(0.0, 4.0, tag)).language(*tag)));
        let mut bench = Bench::new(draft);
        bench.run("play");
        assert_eq!(bench.player().set_language(wanted).language(), Some(found), "{wanted}");
    }
}

#[test]
fn an_underscore_in_a_tracks_language_is_a_hyphen() {
    let track = |tag: &str| Track::new(line(0.0, 4.0, tag)).language(tag);
    let sequence = s().track("", track("pt-BR")).track("", track("pt_br")).build().unwrap();
    assert_eq!(sequence.languages().collect::<Vec<_>>(), ["pt-BR"]);
    assert_eq!(sequence.sample(1.0).subtitles.len(), 2);
}

#[test]
fn cues_are_listed_with_no_player() {
    let inner = s().track("", events(&[(1.0, "inner")]));
    let sequence = s()
        .track("", events(&[(0.0, "first")]))
        .track("", child(SequenceClip::new(1.0, inner).repeat(2)))
        .build()
        .unwrap();
    let times = |from: f64, to: f64| {
        sequence.cues_between(from, to).iter().map(|cue| cue.time.as_secs_f64()).collect::<Vec<_>>()
    };
    assert_eq!((times(-1.0, 9.0), times(0.0, 2.0), times(3.0, 0.0)), (vec![0.0, 2.0, 3.0], vec![2.0], vec![2.0, 0.0]));
}

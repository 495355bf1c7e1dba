//! Child sequences, and the limits on laps.

use std::sync::Arc;

use spark_sequencer::*;

use crate::random::Dice;
use crate::support::*;

#[test]
fn each_play_ends_its_voices_after_its_last_cues_and_before_the_next_plays_first() {
    let part = s()
        .track("", sound(AudioCue::new(0.0, "hum")))
        .track("", events(&[(1.0, "tail")]))
        .track("", line(0.5, 1.0, "Hm."));
    let draft =
        s().duration(3.0).track("", child(SequenceClip::new(0.0, part).repeat(2))).track("", events(&[(1.0, "outer")]));
    let first =
        ["0s start hum +0s", "0.5s show Hm.", "1s hide Hm.", "1s event tail", "1s stop hum Seam", "1s start hum +0s"];
    let second = ["1s event outer", "1.5s show Hm.", "2s hide Hm.", "2s event tail", "2s stop hum Finished"];
    check(draft, "play; 2.5", &[&first[..], &second].concat());
}

#[test]
fn a_backward_child_shows_its_subtitles_mirrored_and_makes_no_sound() {
    let part = s().duration(4.0).track("", line(1.0, 3.5, "Hm.")).track("", sound(AudioCue::new(1.0, "hum")));
    check(
        s().duration(9.0).track("", child(SequenceClip::new(1.0, part).rate(-1))),
        "play; 8",
        &["1.5s show Hm.", "4s hide Hm."],
    );
}

#[test]
fn a_seek_into_a_child_restarts_its_voice_in_the_sounds_own_time() {
    let part = s().duration(8.0).track("", sound(AudioCue::new(1.0, "hum")));
    check(s().track("", child(SequenceClip::new(1.0, part).rate(2))), "time 3; play; 0", &["3s start hum +3s"]);
}

#[test]
fn a_childs_own_loop_holds_and_gotos_are_ignored_and_its_roles_are_renamed() {
    let part = s()
        .looping(LoopMode::Repeat, 0)
        .marker(Marker::new(0.5, "wait").hold().goto_end())
        .track("", slide("actor", &[(0.0, 0.0), (2.0, 4.0)]));
    let middle = s().track("", child(SequenceClip::new(0.0, part).rename("actor", "guard")));
    let mut bench =
        Bench::new(s().duration(9.0).track("", child(SequenceClip::new(0.0, middle).rename("guard", "captain"))));
    assert_eq!((bench.run("play; 1").len(), bench.position("captain")), (0, [2.0, 0.0, 0.0]));
    assert_eq!((bench.run("2").len(), bench.position("captain")), (0, [4.0, 0.0, 0.0]));
}

#[test]
fn a_child_drives_nothing_before_its_start_and_restores_if_either_track_says_so() {
    let part = s().track("", glow(&[(0.0, 10.0), (1.0, 20.0)]));
    let kept = child(SequenceClip::new(1.0, part.clone()));
    let inner = child(SequenceClip::new(1.0, s().track("", restoring(glow(&[(0.0, 10.0), (1.0, 20.0)])))));
    for (track, after) in [(kept.clone().into(), 20.0), (restoring(kept), 3.0), (inner.into(), 3.0)] {
        let mut bench = Bench::new(s().duration(9.0).track("", track));
        bench.game.entity_mut("lamp").properties.insert("glow".into(), 3.0.into());
        let glows =
            ["play; 0.5", "1", "0.5", "1", "time 0; 0"].map(|script| (bench.run(script), bench.glow().unwrap()).1);
        assert_eq!(glows, [3.0, 15.0, 20.0, after, 3.0]);
    }
}

#[test]
fn the_latest_starting_clip_wins_and_a_running_childs_camera_replaces_the_parents() {
    let part = |value| s().duration(2.0).track("", glow(&[(0.0, value)])).track("Inner", CameraTrack::new());
    let clips = child(SequenceClip::new(2.0, part(2.0))).clip(SequenceClip::new(1.0, part(1.0)));
    let mut bench = Bench::new(s().duration(9.0).track("", clips).track("Outer", CameraTrack::new()));
    let mut at = |script| {
        (bench.run(script), (bench.glow(), bench.camera().name.clone().unwrap().to_string(), bench.camera().jump)).1
    };
    assert_eq!(
        [at("play; 0; 0.5"), at("2"), at("1"), at("1")],
        [
            (None, "Outer".into(), false),
            (Some(2.0), "Inner".into(), true),
            (Some(2.0), "Inner".into(), false),
            (Some(2.0), "Outer".into(), true)
        ]
    );
}

/// The expected times are worked out here in floating point, by listing every lap of every child.
#[test]
fn nested_children_fire_each_event_once_for_each_lap_at_the_right_time() {
    fn nest(dice: &mut Dice, depth: u32) -> (Draft, f64, Vec<f64>) {
        let length = 1.0 + dice.below(3) as f64;
        let own = dice.below(5) as f64 * length / 4.0;
        let (mut draft, mut times) = (s().duration(length).track("", events(&[(own, "e")])), vec![own]);
        if depth > 0 {
            let (inner, inner_length, inner_times) = nest(dice, depth - 1);
            let (start, rate, laps) =
                (dice.below(4) as f64 / 4.0, dice.pick(&[1.0, 2.0, 4.0, -2.0, -8.0_f64]), 1 + dice.below(3));
            let play = inner_length / rate.abs();
            for (lap, time) in (0..laps).flat_map(|lap| inner_times.iter().map(move |time| (lap, time / rate.abs()))) {
                times.push(start + lap as f64 * play + if rate > 0.0 { time } else { play - time });
            }
            draft = draft.track("", child(SequenceClip::new(start, inner).rate(rate as i32).repeat(laps as i32)));
        }
        times.retain(|time| *time <= length);
        times.sort_by(f64::total_cmp);
        (draft, length, times)
    }
    for seed in 0..300 {
        let (draft, length, mut expected) = nest(&mut Dice(seed), 3);
        for speed in [1.0, -1.0] {
            let (mut player, mut fired) = (Player::new(draft.build().unwrap()), Vec::new());
            player.set_speed(speed).play();
            for _ in 0..=7 * length as usize {
                player.update(
                    1.0 / 7.0,
                    &mut Events(&mut |event: &Event| fired.push(event.source().time().as_secs_f64())),
                );
            }
            assert_eq!(fired.len(), expected.len(), "seed {seed}");
            assert!(fired.iter().zip(&expected).all(|(got, want)| (got - want).abs() < 1e-8), "{fired:?} {expected:?}");
            expected.reverse();
        }
    }
}

const YEAR: Time = Time::from_secs(365 * 24 * 3600);
const TICK: Time = Time::from_ticks(1);

/// Runs one update, and gives the events fired, the laps passed in silence, and the most memory in use.
fn one_step(draft: &Draft, step: Time) -> (u64, u64, u64) {
    let mut player = Player::new(draft.build().unwrap());
    player.play();
    let memory = allocation_counter::measure(|| player.update(step, &mut ())).bytes_max;
    let silent = player
        .notices()
        .map(|notice| if let NoticeKind::SilentLaps { count, .. } = notice.kind() { *count } else { 0 })
        .sum();
    (player.events().count() as u64, silent, memory)
}

#[test]
fn a_year_over_a_one_tick_loop_delivers_1024_laps_and_counts_the_rest() {
    let blip = s().duration(TICK).track("", events(&[(0.0, "blip")]));
    let idle = blip.clone().marker(Marker::new(TICK, "idle").loop_from(0.0));
    let endless_child = s().endless().track("", child(SequenceClip::new(0.0, blip.clone()).repeat(Repeat::Endless)));
    for draft in [blip.clone().looping(LoopMode::Repeat, 0), idle, endless_child] {
        let (fired, silent, memory) = one_step(&draft, YEAR);
        assert_eq!((fired, fired + silent), (1024, YEAR.ticks() as u64 + 1));
        assert!(memory < 4 << 20, "{memory}");
    }
    let (fired, silent, _) = one_step(&blip.clone().looping(LoopMode::PingPong, 0), YEAR);
    assert_eq!((fired, fired + silent / 2), (512, YEAR.ticks() as u64 / 2 + 1));
    assert_eq!(one_step(&blip.clone().looping(LoopMode::Repeat, 1024), YEAR).0, 1024);
    let (fired, silent, _) = one_step(&blip.looping(LoopMode::Repeat, 5000), YEAR);
    assert_eq!((fired, silent), (1024, 5000 - 1024));
}

fn nested(depth: usize) -> Draft {
    (0..depth).fold(s().duration(TICK).track("", events(&[(0.0, "blip")])), |inner, level| {
        let length = Time::from_ticks(4 << (2 * level));
        s().duration(length)
            .looping(LoopMode::Repeat, 0)
            .track("", child(SequenceClip::new(0.0, inner).repeat(Repeat::Endless)))
    })
}

#[test]
fn children_nested_to_the_limit_share_the_laps_of_one_update() {
    let (fired, silent, memory) = one_step(&nested(16), YEAR);
    // The children use up the laps, and the player's last lap is heard besides: its first tick, and where it ends.
    assert!((1024..=1024 + 2).contains(&fired) && silent > 0 && memory < 4 << 20, "{fired} {silent} {memory}");
    assert!(nested(17).build().unwrap_err().to_string().contains("nest at most 16 deep"));
}

#[test]
fn children_that_multiply_past_the_limit_are_refused_before_they_are_expanded() {
    let wide = (0..12).fold(s(), |inner, _| {
        let inner = Arc::new(inner);
        s().track("", (0..100).fold(SequenceTrack::new(), |track, _| track.clip(SequenceClip::new(0.0, inner.clone()))))
    });
    assert!(wide.build().unwrap_err().to_string().contains("at most 10000 children"));
}

#[test]
fn a_hundred_thousand_cues_on_one_tick_all_arrive() {
    let (mut events, mut sounds, mut lines) = (EventTrack::new(), AudioTrack::new(), SubtitleTrack::new());
    events.cues = vec![EventCue::new(1.0, "e"); 100_000];
    sounds.cues = vec![AudioCue::new(1.0, "a").duration(0.5); 100_000];
    lines.cues = vec![SubtitleCue::new(1.0, 2.0, "t"); 100_000];
    let (fired, _, memory) = one_step(&s().track("", events).track("", sounds).track("", lines), YEAR);
    assert_eq!(fired, 100_000);
    assert!(memory < 300_000 * 1000, "{memory}");
}

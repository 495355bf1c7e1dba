//! Bounds on what children and laps multiply.

use std::sync::Arc;

use spark_sequencer::*;

use crate::support::*;

/// A draft that uses `leaf` `count` times.
fn uses(leaf: Draft, count: usize) -> Draft {
    let leaf = Arc::new(leaf);
    s().track("", (0..count).fold(SequenceTrack::new(), |track, _| track.clip(SequenceClip::new(0.0, leaf.clone()))))
}

/// A draft of `count` events, one of sounds, one of subtitles and one of clips.
fn leaves(count: usize) -> [Draft; 4] {
    let mut events = EventTrack::new();
    events.cues = vec![EventCue::new(0.5, "event"); count];
    let mut sounds = AudioTrack::new();
    sounds.cues = vec![AudioCue::new(0.5, "sound"); count];
    let mut lines = SubtitleTrack::new();
    lines.cues = vec![SubtitleCue::new(0.5, 0.75, "line"); count];
    let mut clips = ClipTrack::new("npc");
    clips.clips = vec![Clip::new(0.5, 0.75, "walk"); count];
    [Track::new(events), sounds.into(), lines.into(), clips.into()].map(|track| s().duration(1.0).track("", track))
}

#[test]
fn cues_and_clips_that_children_multiply_count_towards_the_limit_before_they_are_expanded() {
    // 2,000 uses of 2,001 come to 4,002,000.
    for leaf in leaves(2001) {
        for draft in [uses(leaf.clone(), 2000), uses(uses(leaf, 50), 40)] {
            let memory = allocation_counter::measure(|| {
                let error = draft.build().map(drop).unwrap_err().to_string();
                assert!(error.contains("at most 4000000"), "{error}");
            });
            assert!(memory.bytes_max < 4 << 20, "{}", memory.bytes_max);
        }
    }
}

#[test]
fn children_just_under_the_limit_build() {
    // 2,000 uses of 1,990, a track and a role come to 3,984,000.
    for leaf in leaves(1990) {
        assert_eq!(uses(leaf, 2000).build().map(drop), Ok(()));
    }
}

/// How many events one update delivers, how many laps it passes in silence, and when its last event was.
fn heard_in(draft: &Draft, seconds: f64) -> (u64, u64, Time) {
    let mut player = Player::new(draft.build().unwrap());
    player.play();
    player.update(seconds, &mut ());
    let silent = player.notices().map(|notice| match notice.kind() {
        NoticeKind::SilentLaps { count, .. } => *count,
        _ => 0,
    });
    (player.events().count() as u64, silent.sum(), player.events().last().unwrap().source().late())
}

#[test]
fn laps_go_silent_after_about_a_hundred_thousand_cues_and_the_last_is_heard() {
    let [lap, ..] = leaves(10_000);
    let repeated_child = s().endless().track("", child(SequenceClip::new(0.0, lap.clone()).repeat(Repeat::Endless)));
    for draft in [lap.looping(LoopMode::Repeat, 0), repeated_child] {
        // The step reaches the events of 100 laps, and ends a quarter of a second after the last of them.
        let (heard, silent, lateness) = heard_in(&draft, 99.75);
        assert!((100_000..=120_000).contains(&heard), "{heard}");
        assert_eq!(heard + silent * 10_000, 1_000_000);
        assert_eq!(lateness, Time::from_millis(250));
    }
}

#[test]
fn laps_below_the_bound_are_all_heard() {
    let [lap, ..] = leaves(100);
    let (heard, silent, _) = heard_in(&lap.looping(LoopMode::Repeat, 0), 900.0);
    assert_eq!((heard, silent), (90_000, 0));
}

#[test]
fn the_last_lap_is_heard_in_full_however_many_cues_it_has() {
    let [lap, ..] = leaves(150_000);
    let (heard, silent, lateness) = heard_in(&lap.looping(LoopMode::Repeat, 0), 4.75);
    assert_eq!((heard, silent, lateness), (300_000, 3, Time::from_millis(250)));
}

#[test]
fn cues_that_a_skip_does_not_deliver_do_not_count_towards_the_bound() {
    let sparks = (0..200).fold(EventTrack::new(), |track, _| track.cue(EventCue::new(0.5, "spark").cosmetic()));
    let lap = Draft::new("lap").duration(1.0).track("", events(&[(0.5, "coin")])).track("", sparks);
    let mut player = Player::new(s().track("", child(SequenceClip::new(0.0, lap).repeat(1000))).build().unwrap());
    player.play();
    player.skip();
    player.update(0.0, &mut ());
    assert_eq!(player.events().count(), 1000);
}

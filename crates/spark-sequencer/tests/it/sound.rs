//! Gains, ducks, the real clock, and sounds that a branch leads past.

use spark_sequencer::*;

use crate::support::*;

/// A theme that ducks to a half under `lines`, over a second each way.
fn under(lines: impl Into<Track>) -> Draft {
    let music = sound(AudioCue::new(0.0, "theme")).duck(Duck::new("voice", 0.5, 1.0, 1.0));
    s().duration(20.0).track("", music).track("Lines", lines)
}

fn voice(cue: AudioCue) -> AudioTrack {
    sound(cue).bus("voice")
}

fn real(time: f64, duration: f64) -> AudioCue {
    AudioCue::new(time, "line").duration(duration).real_clock()
}

/// Of the first voice, after a script.
fn gain(bench: &mut Bench, script: &str) -> f32 {
    bench.run(script);
    bench.player().voices().next().unwrap().gain()
}

#[test]
fn a_start_carries_its_gain_and_only_changes_are_reported() {
    let mut bench = Bench::new(s().duration(9.0).track("", sound(AudioCue::new(1.0, "wind").fade(2.0, 0.0))));
    bench.director.console("seq_play s").unwrap();
    bench.director.update(1.5, &mut bench.game);
    let [Delivery::VoiceStart(start), Delivery::VoiceGain(change)] = &bench.game.take_log()[..] else { panic!() };
    assert_eq!([start.gain(), start.volume(), change.gain()], [0.0, 1.0, 0.25]);
    assert_eq!(bench.run("0; 2; 1"), ["3.5s gain wind 1"]);
}

#[test]
fn a_fade_out_needs_a_known_end() {
    let fading = AudioCue::new(0.0, "wind").fade(0.0, 4.0);
    for (cue, length, want) in
        [(fading.clone(), None, 1.0), (fading.clone(), Some(4.0), 0.25), (fading.looping(), Some(4.0), 1.0)]
    {
        let mut bench = Bench::new(s().duration(4.0).track("", sound(cue)));
        length.inspect(|length| bench.game.set_sound_length("wind", *length));
        assert_eq!(gain(&mut bench, "play; 3"), want);
    }
}

#[test]
fn a_voices_speed_is_its_pitch_times_the_playheads_unless_it_has_the_real_clock() {
    let cues = sound(AudioCue::new(0.0, "steps").pitch(1.5)).cue(real(0.0, 9.0).pitch(0.5));
    let mut bench =
        Bench::new(s().track("", child(SequenceClip::new(0.0, s().track("", cues)).rate(Ratio::new(2, 1).unwrap()))));
    bench.run("speed 3; play; 0.1");
    assert_eq!(bench.player().voices().map(Voice::speed).collect::<Vec<_>>(), [9.0, 0.5]);
}

#[test]
fn a_line_that_a_goto_leads_past_ducks_neither_before_it_nor_after() {
    let draft = under(voice(AudioCue::new(2.25, "line").duration(3.0)));
    let mut bench = Bench::new(draft.marker(Marker::new(2.0, "").goto("on")).marker(Marker::new(3.0, "on")));
    assert_eq!(gain(&mut bench, "play; 1.75"), 1.0);
    assert_eq!(gain(&mut bench, "1"), 1.0);
    assert_eq!(gain(&mut bench, "time 3.75; 0"), 0.5);
}

#[test]
fn another_players_lines_do_not_duck() {
    let mut bench = Bench::new(under(AudioTrack::new()));
    bench.start(Draft::new("other").track("", voice(real(0.0, 5.0))));
    assert_eq!(gain(&mut bench, "play; 1"), 1.0);
}

#[test]
fn a_real_clock_release_stops_in_a_pause_and_outlasts_a_save() {
    let mut bench = Bench::new(under(voice(real(0.0, 2.0))).marker(Marker::new(1.0, "wait").hold()));
    assert_eq!(gain(&mut bench, "play; 2.25"), 0.625);
    assert_eq!(gain(&mut bench, "pause; 5; play; 0.25"), 0.75);
    bench.save_and_load();
    assert_eq!(gain(&mut bench, "0.25"), 0.875);
}

#[test]
fn a_real_clock_voice_sounds_on_through_turns_and_a_childs_repeats() {
    let short = s().duration(1.0).track("", sound(real(0.0, 2.5)));
    let turning = short.clone().looping(LoopMode::PingPong, 0);
    check(turning, "play; 2.75", &["0s start line +0s", "1s looped", "0s looped", "0.5s stop line Ended"]);
    let repeating = s().track("", child(SequenceClip::new(0.0, short).repeat(9)));
    check(repeating, "play; 3.25", &["0s start line +0s", "2.5s stop line Ended", "3s start line +0s"]);
}

#[test]
fn a_skip_and_a_childs_finish_end_a_real_clock_voice() {
    let short = s().duration(1.0).track("", sound(real(0.0, 5.0)));
    check(short.clone(), "play; 0.5; skip; 0", &["0s start line +0s", "0.5s stop line Skip", "1s finished"]);
    let parent = s().duration(9.0).track("", child(SequenceClip::new(0.0, short)));
    check(parent, "play; 3", &["0s start line +0s", "1s stop line Finished"]);
}

#[test]
fn a_real_clock_voice_that_has_ended_is_not_restarted_by_a_branch_or_a_save() {
    let draft = s().duration(9.0).track("", sound(real(0.0, 4.0)));
    let mut bench = Bench::new(draft.marker(Marker::new(1.0, "wait").hold()).marker(Marker::new(2.0, "on")));
    assert_eq!(bench.run("play; 5"), ["0s start line +0s", "1s hold wait", "1s stop line Ended"]);
    bench.save_and_load();
    assert_eq!(bench.run("resume on; 1"), [""; 0]);
    assert_eq!(bench.run("time 3; 0"), ["3s start line +3s"]);
}

/// Two `goto`s, which lead past a sound of the root's and one of a child's.
fn detours() -> Draft {
    let inner = s().duration(20.0).track("", sound(AudioCue::new(0.0, "second")));
    s().duration(10.0)
        .marker(Marker::new(1.0, "").goto("a"))
        .marker(Marker::new(3.0, "a"))
        .marker(Marker::new(4.0, "").goto("b"))
        .marker(Marker::new(6.0, "b"))
        .marker(Marker::new(8.0, "c"))
        .track("", sound(AudioCue::new(2.0, "first")))
        .track("", child(SequenceClip::new(5.0, inner)))
}

#[test]
fn stretches_that_were_jumped_over_add_up_and_outlast_a_skip_and_a_save() {
    check(detours(), "play; skip c; 0.5", &[]);
    let mut bench = Bench::new(detours());
    assert_eq!(bench.run("play; 2.5; skip c"), [""; 0]);
    bench.save_and_load();
    assert_eq!(bench.run("0.5"), [""; 0]);
    assert_eq!(bench.run("time 9; 0"), ["9s start first +7s", "9s start second +4s"]);
}

#[test]
fn a_seam_and_a_backward_jump_forget_what_was_jumped_over() {
    let draft = s()
        .duration(5.0)
        .variable("short", true)
        .marker(Marker::new(1.0, "").when("short").goto("on"))
        .marker(Marker::new(3.0, "on"))
        .track("", sound(AudioCue::new(2.0, "drums")));
    let menu = draft.clone().marker(Marker::new(4.0, "menu").hold());
    check(menu, "play; 9; resume on; 0", &["4s hold menu", "3s start drums +1s"]);
    let looping = draft.looping(LoopMode::Repeat, 0);
    check(looping, "play; 3.5; set short false; skip on; 0", &["5s looped", "3s start drums +1s"]);
}

#[test]
fn a_branch_does_not_hide_a_subtitle_that_covers_its_destination() {
    check(detours().track("", line(2.0, 3.5, "Hm.")), "play; 1", &["3s show Hm."]);
}

#[test]
fn a_voice_language_with_no_dub_plays_the_fallbacks() {
    let dub = |language: &str| Track::new(sound(AudioCue::new(0.0, language))).language(language);
    let mut bench = Bench::new(s().duration(9.0).track("", dub("en")).track("", dub("de")).track("", dub("ja")));
    assert_eq!(bench.run("language ja; voice fr; play; 1"), ["0s start en +0s"]);
    bench.player().set_fallback_language("de");
    bench.save_and_load();
    assert_eq!(bench.run("0"), ["1s start de +1s"]);
}

#[test]
fn sounds_and_ducks_are_checked() {
    let cue = AudioCue::new(0.0, "take");
    let draft = s()
        .track("", AudioTrack::new().bus("").duck(Duck::new("", 1.5, -1.0, -1.0)))
        .track("", sound(cue.clone().offset(-1.0).fade(-1.0, -1.0).pitch(0.0)))
        .track("", sound(cue.clone().volume(0.5).volume_curve([(0.0, 1.0), (1.0, -1.0)])))
        .track("", sound(cue.volume_curve(Keys::new().key(0.0, 1.0).after(Extend::Linear))));
    problems(
        draft,
        &[
            "tracks[0].bus: a bus needs a name",
            "tracks[0].duck.under: a bus needs a name",
            "tracks[0].duck.to: a duck goes to between 0 and 1, and this is 1.5",
            "tracks[0].duck.attack: a time cannot be negative",
            "tracks[0].duck.release: a time cannot be negative",
            "tracks[1].cues[0].offset: a time cannot be negative",
            "tracks[1].cues[0].fadeIn: a time cannot be negative",
            "tracks[1].cues[0].fadeOut: a time cannot be negative",
            "tracks[1].cues[0].pitch: a pitch",
            "tracks[2].cues[0].volume: a cue cannot have both a volume and a volume curve",
            "tracks[2].cues[0].volume[1]: a volume is linear",
            "tracks[3].cues[0].volume: a volume curve holds or repeats after its keys",
        ],
    );
}

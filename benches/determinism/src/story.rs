//! A sequence with mixed sound, variables, conditions, choices and time limits.

use spark_sequencer::{
    AudioCue, AudioTrack, Choice, Draft, Duck, EventCue, EventTrack, Interp, Marker, SequenceClip, SequenceTrack,
    SubtitleCue, SubtitleTrack, Track,
};

use crate::dice::Dice;
use crate::film::{mover, ratio};

/// It waits for a line at 2 s, has a menu at 5 s, and a quick-time event at 9 s.
pub(crate) fn story_film(name: &str, seed: u64) -> Draft {
    let dice = &mut Dice::new(seed);
    let draft = Draft::new(name).duration(12.0).variable("gold", f64::from(dice.number(0.0, 9.0)));
    let draft = draft.variable("name", "Ash").variable("asked", false).variable("hurt", false);
    branches(conditional_tracks(sound(draft, dice), dice))
}

fn sound(draft: Draft, dice: &mut Dice) -> Draft {
    let theme = AudioCue::new(0.0, "bell").offset(0.3).pitch(0.83).looping().real_clock().fade(1.7, 0.0);
    let wind = AudioCue::new(0.4, "wind").duration(10.3).fade(0.9, 2.3);
    let wind = wind.volume_curve(dice.scalars(Interp::Smooth, 0.5, 1.0));
    let music = AudioTrack::new().bus("music").duck(Duck::new("voice", 0.31, 0.23, 0.57)).cue(theme).cue(wind);
    let lines = |pitch: f32| {
        let greeting = AudioCue::new(1.1, "bell").pitch(pitch).real_clock();
        let answer = AudioCue::new(3.2, "answer").duration(1.1).volume(0.9);
        let cry = AudioCue::new(10.1, "cry").duration(0.7).when("hurt");
        Track::new(AudioTrack::new().bus("voice").cue(greeting).cue(answer).cue(cry))
    };
    draft.track("Music", music).track("English", lines(1.13).language("en")).track("German", lines(0.71).language("de"))
}

fn conditional_tracks(draft: Draft, dice: &mut Dice) -> Draft {
    let limp = Draft::new("limp").variable("gold", 0).track("", mover("walker", Interp::Smooth, dice));
    let limp = SequenceClip::new(0.5, limp).rate(ratio(6, 7)).when("hurt or not asked");
    let lines = SubtitleTrack::new().cue(SubtitleCue::new(3.1, 4.9, "{gold} coins, {name}?"));
    draft
        .track("Cart", Track::new(mover("cart", Interp::Linear, dice)).when("gold >= 10.5 and name != 'Ash'"))
        .track("Limp", SequenceTrack::new().clip(limp))
        .track("Lines", lines)
        .track("Events", EventTrack::new().cue(EventCue::new(10.5, "bleed").when("hurt")))
}

fn branches(draft: Draft) -> Draft {
    let ask = Choice::new("ask", "Why {gold}?").translation("de", "Warum {gold}?").when("not asked");
    let menu = Marker::new(5.0, "menu").choice(ask.set("asked", true).goto("answer"));
    let menu = menu.choice(Choice::new("pay", "Pay.").set("gold", 0.1).when("gold > 10").goto("paid"));
    let dodge = Marker::new(9.0, "dodge").loop_from(8.3).choice(Choice::new("jump", "Jump!").goto_end());
    draft
        .marker(Marker::new(2.0, "listen").hold().until("voice"))
        .marker(Marker::new(3.0, "answer"))
        .marker(menu.choice(Choice::new("leave", "No.")).default_choice("leave"))
        .marker(Marker::new(6.0, "paid").when("gold < 1").goto("bridge"))
        .marker(Marker::new(7.7, "bridge"))
        .marker(dodge.choice(Choice::new("miss", "").set("hurt", true)).default_choice("miss").timeout(1.9))
}

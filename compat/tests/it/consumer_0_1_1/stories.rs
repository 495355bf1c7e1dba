//! Variables, conditions, choices and waits.

use spark_sequencer::*;

use super::{Outcome, playing};

fn toll() -> Draft {
    let pay = Choice::new("pay", "Pay {gold}.").translation("fr", "Payer {gold}.").when("gold >= 10");
    let menu = Marker::new(1.0, "toll")
        .choice(pay.set("paid", true).goto("cross"))
        .choice(Choice::new("flee", "Run!").when("name == 'Thief'").goto_end())
        .choice(Choice::new("refuse", "No."))
        .default_choice("refuse")
        .timeout(2.0);
    let wave = Draft::new("wave").track("", EventTrack::new().event(0.5, "wave"));
    Draft::new("toll")
        .duration(8.0)
        .variable("name", "Ash")
        .variable("gold", 0)
        .variable("paid", false)
        .marker(menu)
        .marker(Marker::new(3.0, "").when("not paid").goto_end())
        .marker(Marker::new(4.0, "cross"))
        .track("", EventTrack::new().cue(EventCue::new(5.0, "change").when("gold > 10")))
        .track("", Track::new(EventTrack::new().event(2.0, "scowl").event(5.0, "scowl")).when("not paid"))
        .track("", SubtitleTrack::new().cue(SubtitleCue::new(4.0, 7.0, "Go on, {name}.").when("paid")))
        .track("", SpanTrack::new().span(SpanCue::new(4.0, 7.0, "glint").when("gold > 100")))
        .track("", SequenceTrack::new().clip(SequenceClip::new(5.0, wave).when("paid")))
}

fn chosen(player: &Player) -> Option<(&str, &str, ChosenBy)> {
    player.notices().find_map(|notice| match notice.kind() {
        NoticeKind::Chosen { marker, choice, by, .. } => Some((&**marker, &**choice, *by)),
        _ => None,
    })
}

#[test]
fn the_game_chooses() -> Outcome {
    let mut player = playing(toll())?;
    player.set_variable("gold", 12.5)?.set_variable("name", String::from("Mara"))?.set_language("fr");
    assert!(player.set_variable("gold", true).is_err() && player.choose("pay").is_err());
    player.update(1.5, &mut ());
    let choices = player.choices();
    let menu: Vec<_> = choices.iter().map(|choice| (&*choice.id, &*choice.text, choice.is_default)).collect();
    assert_eq!(menu, [("pay", "Payer 12.5.", false), ("refuse", "No.", true)]);
    assert_eq!(player.time_left(), Some(Time::from_millis(1500)));
    assert!(player.choose("flee").is_err());

    player.choose("pay")?;
    player.update(2.0, &mut ());
    assert_eq!(chosen(&player), Some(("toll", "pay", ChosenBy::Game)));
    assert!(player.events().map(Event::name).eq(["change", "wave"]));
    assert!(player.subtitles().map(Subtitle::text).eq(["Go on, Mara."]) && player.spans().next().is_none());
    assert_eq!(player.variable("paid").and_then(VariableValue::as_bool), Some(true));
    assert_eq!(player.variable("name").and_then(VariableValue::as_text), Some("Mara"));
    assert_eq!(player.variables().count(), 3);
    Ok(())
}

#[test]
fn a_timeout_and_a_skip_take_the_default() -> Outcome {
    let mut player = playing(toll())?;
    player.update(3.5, &mut ());
    assert_eq!(
        (chosen(&player), player.time()),
        (Some(("toll", "refuse", ChosenBy::Timeout)), Time::from_millis(1500))
    );

    let mut player = playing(toll())?;
    player.skip();
    player.update(0.0, &mut ());
    assert_eq!(chosen(&player), Some(("toll", "refuse", ChosenBy::Skip)));
    assert!(player.events().map(Event::name).eq(["scowl"]) && player.is_finished());
    Ok(())
}

#[test]
fn tools_read_and_set_variables() -> Outcome {
    let sequence = toll().build()?;
    assert_eq!(sequence.variables().len(), 3);
    assert_eq!(sequence.parse_variable("gold", "20")?.as_number(), Some(20.0));
    assert_eq!(sequence.parse_variable("name", "20")?, VariableValue::Text("20".into()));
    assert_eq!(sequence.sampler().variable("gold", 200_u32)?.sample(5.0).spans.len(), 1);
    assert!(toll().track("", Track::new(EventTrack::new()).when("silver > 1")).build().is_err());

    let mut director = Director::new();
    director.add(sequence);
    director.start(Start::new("toll").variable("gold", 20))?;
    director.update(1.0, &mut ());
    let Reply::Info(info) = director.console("seq_info toll")? else { return Err("no info".into()) };
    assert_eq!((info.choices.len(), info.time_left), (2, Some(Time::from_secs(2))));
    assert!(info.variables.contains(&("gold".into(), VariableValue::Number(20.0))));
    Ok(())
}

#[test]
fn a_hold_waits_for_the_line_in_the_voice_language() -> Outcome {
    let line = |sound| Track::new(AudioTrack::new().bus("voice").cue(AudioCue::new(1.0, sound).real_clock()));
    let sequence = Draft::new("talk")
        .duration(9.0)
        .marker(Marker::new(1.5, "listen").until("voice"))
        .track("", line("hello").language("en"))
        .track("", line("hallo").language("de"))
        .build()?;
    let voices = sequence.sampler().voice_language("de").voices_at(1.25, |_| None);
    assert_eq!(&*voices[0].sound, "hallo");

    // The line ends at 2 s in English and at 4 s in German, and the playhead goes on from 1.5 s.
    for (language, millis) in [("en", 4500), ("de", 2500)] {
        let mut game = Recorder::new().with_sound("hello", 1.0);
        game.set_sound_length("hallo", 3.0);
        let mut director = Director::new();
        let id = director.start(Start::of(sequence.clone()).language("en").voice_language(language))?;
        director.update(5.0, &mut game);
        let player = director.player_mut(id).ok_or("no player")?;
        assert_eq!((player.time(), player.voice_language()), (Time::from_millis(millis), Some(language)));
        assert_eq!(player.set_voice_language("de").language(), Some("en"));
    }
    Ok(())
}

//! Gain, ducking and the real clock, and `spark-kira` with no device.

use std::time::Duration;

use spark_kira::{HearingRange, KiraSink, Settings, Sound, Sounds};
use spark_sequencer::*;

use super::{Outcome, assert_near, playing};

#[test]
fn gain_is_volume_times_fades_times_duck() -> Outcome {
    let theme = AudioCue::new(0.0, "theme").duration(10.0).offset(3.0).pitch(0.5).looping().fade(2.0, 4.0);
    let music = AudioTrack::new().bus("music").duck(Duck::new("voice", 0.2, 1.0, 1.0));
    let lines = AudioTrack::new()
        .bus("voice")
        .cue(AudioCue::new(4.0, "halt").duration(1.0))
        .cue(AudioCue::new(8.0, "thanks").duration(1.0).when("paid"));
    let draft = Draft::new("gate")
        .variable("paid", false)
        .track("", music.cue(theme.volume_curve([(0.0, 0.0), (2.0, 0.5)])))
        .track("", lines);
    let mut player = playing(draft)?;
    assert!(player.sequence().buses().eq(["music", "voice"]));
    assert_eq!(player.sequence().assets().sounds, ["halt", "thanks", "theme"]);
    let sampled: Vec<SampledVoice> = player.sequence().sampler().voices_at(8.0, |_| Some(Time::from_secs(60)));
    assert_eq!((sampled.len(), sampled[0].bus.as_deref(), sampled[0].offset), (1, Some("music"), Time::from_secs(7)));
    assert_near([sampled[0].gain], [0.25]);

    // At 1 s it is fading in, at 3.5 s half ducked, at 4.5 s ducked, and at 8 s fading out.
    let mut game = Recorder::new();
    for (step, gain) in [(1.0, 0.25 * 0.5), (2.5, 0.5 * 0.6), (1.0, 0.5 * 0.2), (3.5, 0.5 * 0.5)] {
        player.update(step, &mut game);
        assert_near(player.voices().next().map(|voice| [voice.gain()]), [gain]);
    }
    assert!(game.log().iter().any(|delivery| matches!(delivery, Delivery::VoiceGain(_))));
    let voice = player.voices().next().ok_or("no voice")?;
    assert_eq!((voice.bus(), voice.clock(), voice.is_looping()), (Some("music"), VoiceClock::Playhead, true));
    assert_eq!((voice.duration(), voice.volume()), (Some(Time::from_secs(10)), 0.5));
    Ok(())
}

#[test]
fn a_real_clock_runs_on_at_a_hold() -> Outcome {
    let cue = AudioCue::new(0.0, "wind").fade(4.0, 0.0);
    let draft = Draft::new("moor")
        .duration(9.0)
        .marker(Marker::new(1.0, "wait").hold())
        .track("", AudioTrack::new().cue(cue.clone()))
        .track("", AudioTrack::new().cue(cue.real_clock()));
    let mut player = playing(draft)?;
    player.update(3.0, &mut Recorder::new());
    let voices: Vec<_> = player.voices().collect();
    assert_near([voices[0].gain(), voices[1].gain()], [0.25, 0.75]);
    assert_eq!(voices[1].clock(), VoiceClock::Real);
    Ok(())
}

#[test]
fn kira_mixes_offline() -> Outcome {
    let step = Duration::from_millis(5);
    let settings = Settings::new().latency(step).ring_out(Duration::ZERO).short_sound(step).voices_per_bus(8);
    let (mut sink, mut output) = KiraSink::offline(48_000, settings)?;
    sink.sounds_mut().merge(Sounds::from_iter([("hum", Sound::mono(48_000, vec![0.8; 24_000])?)]));
    sink.set_bus_volume("music", 0.5);
    sink.set_master_volume(0.5);
    sink.set_listener([0.0; 3], [0.0, 0.0, 0.0, 1.0]);
    sink.set_hearing_range(HearingRange::new(2.0, 60.0)?);
    sink.set_sound_range("hum", HearingRange::default());
    assert_eq!((sink.bus_volume("music"), sink.master_volume(), output.sample_rate()), (0.5, 0.5, 48_000));

    let cues =
        AudioTrack::new().bus("music").cue(AudioCue::new(0.1, "hum").volume(0.5)).cue(AudioCue::new(0.2, "lost"));
    let mut player = playing(Draft::new("hum").duration(1.0).track("", cues))?;
    player.update(0.0, &mut Audio(&mut sink));
    output.render(&mut [[0.0; 2]; 240]);
    let mut frames = vec![[0.0; 2]; 14_400];
    for block in frames.chunks_mut(240) {
        player.update(step, &mut Audio(&mut sink));
        output.render(block);
    }
    assert_near(frames[4_700], [0.0; 2]);
    // The sample, times the volumes of the cue, the bus and the master.
    assert_near(frames[9_600], [0.8 * 0.5 * 0.5 * 0.5; 2]);
    assert_eq!(sink.voice_count(), 1);
    let errors = sink.take_errors();
    assert!(
        errors.iter().map(|error| (error.kind(), error.sound())).eq([(spark_kira::ErrorKind::Missing, Some("lost"))])
    );

    // The hum has 0.3 s left, but is silent once the latency and a fade of 5 ms have passed.
    sink.stop_all();
    output.render(&mut frames[..2_400]);
    assert_near(frames[2_399], [0.0; 2]);
    Ok(())
}

#[test]
fn kira_holds_sounds_by_name() -> Outcome {
    let mut sounds = Sounds::new();
    assert!(sounds.insert("tick", Sound::stereo(4, [[0.5, -0.5]; 2])?).is_none());
    let tick = sounds.get("tick").ok_or("no sound")?;
    assert_eq!((tick.length(), tick.sample_rate()), (Time::from_millis(500), 4));
    assert!(tick.frames().eq([[0.5, -0.5]; 2]) && sounds.names().eq(["tick"]));

    let cues = AudioTrack::new().cue(AudioCue::new(0.0, "tick")).cue(AudioCue::new(0.0, "tock"));
    let errors = sounds.load_for(&Draft::new("clock").track("", cues).build()?, env!("CARGO_MANIFEST_DIR"));
    assert!(errors.iter().map(spark_kira::Error::sound).eq([Some("tock")]));
    assert!(sounds.load("tock", env!("CARGO_MANIFEST_DIR")).is_err() && Sound::decode(b"no sound").is_err());
    assert!(sounds.remove("tick").is_some());
    assert_eq!((HearingRange::default().near(), HearingRange::default().far()), (1.0, 100.0));
    assert!(KiraSink::offline(0, Settings::default()).is_err());
    Ok(())
}

#[test]
fn kira_shares_the_games_manager() -> Outcome {
    use spark_kira::kira::backend::mock::MockBackend;
    use spark_kira::kira::track::TrackBuilder;
    use spark_kira::kira::{AudioManager, AudioManagerSettings};

    let mut manager = AudioManager::<MockBackend>::new(AudioManagerSettings::default()).map_err(|()| "no manager")?;
    let mut sink = KiraSink::with_manager(&mut manager, Settings::new())?;
    sink.add_bus("voice", TrackBuilder::new())?;
    sink.bus_track("voice")?;
    assert_eq!(sink.sounds().names().count(), 0);
    Ok(())
}

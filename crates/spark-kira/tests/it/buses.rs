use spark_kira::kira::backend::mock::MockBackend;
use spark_kira::kira::effect::volume_control::VolumeControlBuilder;
use spark_kira::kira::track::TrackBuilder;
use spark_kira::kira::{AudioManager, AudioManagerSettings, Decibels};
use spark_kira::{ErrorKind, KiraSink, Settings, Sounds};
use spark_sequencer::{AudioCue, AudioTrack, Draft, Playback};

use crate::studio::{LEVEL, Studio, draft_of};

/// `level` at a half on "music", a quarter on "voice", and an eighth on no bus.
fn three_tracks() -> Studio {
    let track = |volume| AudioTrack::new().cue(AudioCue::new(0.0, "level").volume(volume));
    let draft = Draft::new("mix").duration(10.0).track("Music", track(0.5).bus("music"));
    Studio::cued(draft.track("Voice", track(0.25).bus("voice")).track("Rest", track(0.125)), Settings::new())
}

#[test]
fn a_bus_scales_its_own_voices_and_the_master_all() {
    let mut studio = three_tracks();
    studio.sink.set_bus_volume("music", 0.2);
    studio.command(Playback::play);
    studio.run(0.5);
    studio.sink.set_bus_volume("voice", 0.0);
    studio.run(0.5);
    studio.sink.set_master_volume(0.5);
    studio.run(0.6);
    studio.assert_heard(0.0..0.45, |_| LEVEL * (0.1 + 0.25 + 0.125));
    studio.assert_heard(0.5..0.95, |_| LEVEL * (0.1 + 0.125));
    studio.assert_heard(1.0..1.5, |_| LEVEL * (0.1 + 0.125) * 0.5);
    studio.assert_no_click(0.0, LEVEL * 0.475);
    assert_eq!(["music", "voice", "other"].map(|bus| studio.sink.bus_volume(bus)), [0.2, 0.0, 1.0]);
}

#[test]
fn a_volume_that_makes_no_sense_is_silence() {
    let mut studio = three_tracks();
    studio.command(Playback::play);
    studio.sink.set_bus_volume("music", f32::NAN);
    studio.sink.set_bus_volume("voice", -1.0);
    studio.run(0.2);
    studio.assert_heard(0.0..0.1, |_| LEVEL * 0.125);
}

#[test]
fn a_bus_can_have_effects() {
    let mut studio = three_tracks();
    let mute = TrackBuilder::new().with_effect(VolumeControlBuilder::new(Decibels::SILENCE));
    studio.sink.add_bus("music", mute).unwrap();
    studio.command(Playback::play);
    studio.run(0.2);
    studio.assert_heard(0.0..0.1, |_| LEVEL * (0.25 + 0.125));
    assert_eq!(studio.sink.add_bus("voice", TrackBuilder::new()).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(studio.sink.bus_track("voice").unwrap().num_sounds(), 1);
}

#[test]
fn a_full_bus_is_reported_once_and_has_room_again_later() {
    let cues = [0.0, 0.0, 0.0, 0.0, 1.0].map(|time| AudioCue::new(time, "level").volume(0.25).duration(0.5));
    let mut studio = Studio::cued(draft_of(cues), Settings::new().voices_per_bus(2));
    studio.command(Playback::play);
    studio.run(1.6);
    studio.assert_heard(0.0..0.5, |_| LEVEL * 0.5);
    studio.assert_heard(1.0..1.5, |_| LEVEL * 0.25);
    let errors: Vec<_> = studio.sink.take_errors().iter().map(ToString::to_string).collect();
    assert_eq!(errors, ["sound \"level\": its bus has no room for another voice"]);
}

#[test]
fn a_sink_takes_one_track_of_the_games_manager_and_gives_it_back() {
    let mut manager = AudioManager::<MockBackend>::new(AudioManagerSettings::default()).unwrap();
    let sink = KiraSink::with_manager(&mut manager, Settings::new()).unwrap();
    manager.backend_mut().on_start_processing();
    assert_eq!(manager.num_sub_tracks(), 1);
    drop(sink);
    manager.backend_mut().on_start_processing();
    assert_eq!(manager.num_sub_tracks(), 0);
}

/// So that an engine can keep them as resources. This fails by not compiling.
const _: fn() = || {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<KiraSink>();
    is_shareable::<Sounds>();
};

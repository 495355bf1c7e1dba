//! `scenes/intro.json`, built in code.

use spark_sequencer::*;

pub(crate) fn intro() -> Result<Sequence, Error> {
    let far = CameraKey::new(0.0).position([0.0, 10.0, -20.0]).look_at([0.0, 0.0, 0.0]).fov(60.0).roll(0.0);
    let near = CameraKey::new(3.0).position([5.0, 3.0, -5.0]).look_at([0.0, 1.0, 0.0]).fov(45.0).roll(0.0);
    let walk = TransformTrack::new("npc")
        .position([(0.0, [10.0, 0.0, 0.0]), (2.5, [5.0, 0.0, 3.0])])
        .rotation([(2.5, [0.0, 90.0, 0.0])]);
    let music = AudioTrack::new()
        .cue(AudioCue::new(0.0, "cinematic_music").volume(0.8))
        .cue(AudioCue::new(2.0, "footsteps").at([5.0, 0.0, 3.0]));
    let yellow = Color::srgb(1.0, 1.0, 0.0);
    let dialogue = SubtitleTrack::new()
        .cue(SubtitleCue::new(1.0, 3.5, "Welcome to SparkCity.").speaker("Narrator"))
        .cue(SubtitleCue::new(4.0, 6.0, "Your mission begins now.").speaker("Commander").color(yellow));
    let events = EventTrack::new()
        .event(5.0, "enable_player_control")
        .cue(EventCue::new(5.0, "start_music").params("combat_theme"));

    Draft::new("IntroSequence")
        .track("MainCamera", CameraTrack::new().key(far.interp(Interp::Smooth)).key(near))
        .track("NPC_Walk", walk)
        .track("SpotLight", PropertyTrack::new("spotlight", "light.intensity").key(0.0, 0.0).key(2.0, 1.0))
        .track("Music", music)
        .track("Dialogue", dialogue)
        .track("GameEvents", events)
        .track("ScreenFade", FadeTrack::new().key(0.0, 1.0).key(1.0, 0.0).key(5.5, 0.0).key(6.0, 1.0))
        .build()
}

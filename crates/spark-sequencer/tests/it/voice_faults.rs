//! Faults that rendering the sound brought to light.

use spark_sequencer::{AudioCue, AudioTrack, Draft, Duck, Player};

#[test]
fn a_cue_behind_the_playhead_ducks_while_it_lasts_and_for_the_release() {
    let music = AudioTrack::new().duck(Duck::new("voice", 0.5, 0.5, 1.0)).cue(AudioCue::new(0.0, "theme"));
    let lines = AudioTrack::new().bus("voice").cue(AudioCue::new(1.0, "hello").duration(1.0));
    let draft = Draft::new("talk").duration(5.0).track("Music", music).track("Lines", lines);
    let mut player = Player::new(draft.build().unwrap());
    player.play();
    for expected in [1.0, 0.5, 0.5, 0.5, 0.75, 1.0] {
        player.update(0.5, &mut ());
        assert_eq!(player.voices().next().unwrap().gain(), expected, "at {}", player.time());
    }
}

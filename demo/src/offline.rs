//! Renders the kira sink with no device. The test sound's value is its own time, so a sample says where it came from.

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};
use spark_sequencer::{Audio, AudioCue, AudioTrack, Camera, Draft, Player, TransformTrack};

use crate::kira_sink::KiraSink;
use crate::sounds::{SAMPLE_RATE, synthesise};

struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Studio {
    player: Player,
    sink: KiraSink<Offline>,
}

impl Studio {
    /// Plays `cue` in a sequence of ten seconds. The sound "clock" lasts four, and rises by a quarter in each.
    fn new(cue: AudioCue, draft: Draft) -> Self {
        let sounds = [("clock".into(), synthesise(4.0, |time| time / 4.0))].into();
        let sink = KiraSink::new(AudioManager::new(AudioManagerSettings::default()).unwrap(), sounds).unwrap();
        let mut player = Player::new(draft.duration(10.0).track("", AudioTrack::new().cue(cue)).build().unwrap());
        player.play();
        Self { player, sink }
    }

    fn playing(cue: AudioCue) -> Self {
        Self::new(cue, Draft::new("test"))
    }

    fn update(&mut self, seconds: f64) {
        self.player.update(seconds, &mut Audio(&mut self.sink));
        self.sink.end_frame(&Camera::default());
    }

    /// Delivers the commands so far, and runs in frames of 10 ms. Gives left and right samples, in the clock's seconds.
    fn listen(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; frames * 480];
        self.update(0.0);
        for frame in samples.chunks_mut(480) {
            let renderer = self.sink.manager.backend_mut().0.as_mut().unwrap();
            renderer.on_start_processing();
            renderer.process(frame.as_flattened_mut(), 2);
            self.update(0.01);
        }
        samples.iter().map(|sample| sample.map(|side| side * 4.0)).collect()
    }

    /// What is heard once kira's fades of 10 ms are over, which is from 30 ms on.
    fn settled(&mut self) -> Vec<[f32; 2]> {
        self.listen(3);
        self.listen(10)
    }
}

#[track_caller]
fn assert_runs(samples: &[[f32; 2]], from: f32, slope: f32, tolerance: f32) {
    for (index, sample) in samples.iter().enumerate() {
        let expected = from + slope * index as f32 / SAMPLE_RATE as f32;
        assert!(sample.iter().all(|side| (side - expected).abs() <= tolerance), "{index}: {sample:?}, not {expected}");
    }
}

/// Five samples: kira's resampler runs a few behind.
const CLOSE: f32 = 1e-4;

#[test]
fn a_sound_starts_on_its_cue_at_its_volume() {
    let mut studio = Studio::playing(AudioCue::new(0.5, "clock").volume(0.5));
    assert_runs(&studio.listen(50), 0.0, 0.0, 0.0);
    assert_runs(&studio.listen(100), 0.0, 0.5, CLOSE);
}

#[test]
fn a_pause_is_silent_and_the_sound_goes_on_from_there() {
    let mut studio = Studio::playing(AudioCue::new(0.0, "clock"));
    studio.listen(100);
    studio.player.pause();
    assert_runs(&studio.settled(), 0.0, 0.0, 0.0);
    studio.player.resume();
    // It runs on for the 10 ms in which it fades out.
    assert_runs(&studio.settled(), 1.035, 1.0, 0.005);
}

#[test]
fn the_last_of_pause_and_resume_wins_however_late_kira_reads_them() {
    let mut studio = Studio::playing(AudioCue::new(0.0, "clock"));
    studio.listen(50);
    studio.player.pause();
    studio.listen(3);
    studio.player.resume();
    studio.update(0.0);
    studio.player.pause();
    studio.listen(2);
    assert_runs(&studio.settled(), 0.0, 0.0, 0.0);
}

#[test]
fn a_seek_restarts_the_sound_at_its_offset_and_a_speed_is_passed_on() {
    let mut studio = Studio::playing(AudioCue::new(0.5, "clock"));
    studio.listen(100);
    studio.player.seek(3.0);
    assert_runs(&studio.settled(), 2.53, 1.0, CLOSE);
    studio.player.set_speed(2.0);
    let fast = studio.settled();
    assert_runs(&fast, fast[0][0], 2.0, CLOSE);
    studio.player.seek(6.0);
    assert_runs(&studio.settled(), 0.0, 0.0, 0.0);
}

#[test]
fn a_loop_is_sought_into_its_own_lap() {
    let mut studio = Studio::playing(AudioCue::new(0.0, "clock").duration(10.0).params("loop"));
    studio.player.seek(7.9);
    studio.listen(10);
    assert_runs(&studio.settled(), 0.03, 1.0, CLOSE);
}

#[test]
fn a_skip_leaves_silence_but_a_finish_rings_out() {
    for cue in [AudioCue::new(8.0, "clock"), AudioCue::new(8.0, "clock").at([0.0, 0.0, -1.0])] {
        for skips in [true, false] {
            let mut studio = Studio::playing(cue.clone());
            studio.player.seek(9.5);
            assert!(studio.settled()[0][0] > 0.5);
            if skips {
                studio.player.skip()
            } else {
                drop(studio.listen(50))
            }
            assert!(studio.player.is_finished());
            assert!(studio.settled().iter().all(|sample| (*sample == [0.0; 2]) == skips));
        }
    }
}

#[test]
fn a_spatial_sound_follows_its_role_from_left_to_right() {
    let walk = TransformTrack::new("boss").position([(1.0, [-3.0, 0.0, 0.0]), (2.0, [3.0, 0.0, 0.0])]);
    let mut studio = Studio::new(AudioCue::new(0.0, "clock").at_role("boss"), Draft::new("test").track("", walk));
    let samples = studio.listen(300);
    let ([early_left, early_right], [late_left, late_right]) = (samples[24_000], samples[120_000]);
    assert!(early_left > 2.0 * early_right && late_right > 2.0 * late_left && late_left > 0.0);
}

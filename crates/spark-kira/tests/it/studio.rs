//! A game loop whose sound goes to a tape.

use std::ops::Range;

use spark_kira::{KiraSink, Offline, Settings, Sound};
use spark_sequencer::{Audio, AudioCue, AudioTrack, Draft, Playback, Player, Time};

pub(crate) const RATE: u32 = 48_000;
pub(crate) const SAMPLE: f64 = 1.0 / RATE as f64;
/// The default.
pub(crate) const LATENCY: f64 = 0.04;
/// The fade that hides a stop, a pause, or a start in mid-sound.
pub(crate) const DECLICK: f64 = 0.005;

/// Rounding. One sample of `clock` is five times this.
const CLOSE: f64 = 1e-6;

pub(crate) fn samples(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

pub(crate) fn synthesise(seconds: f64, wave: impl Fn(f64) -> f64) -> Sound {
    Sound::mono(RATE, (0..samples(seconds)).map(|index| wave(index as f64 * SAMPLE) as f32)).unwrap()
}

/// The sound "clock", of 4 s. A sample of it says where it came from.
pub(crate) fn clock(time: f64) -> f64 {
    time / 4.0
}

/// The sound "blip", of 30 ms.
pub(crate) fn blip(time: f64) -> f64 {
    0.25 + 10.0 * time
}

/// The sound "level", of 4 s, which shows a gain as it is.
pub(crate) const LEVEL: f64 = 0.5;

/// Ten seconds with one track.
pub(crate) fn draft_of(cues: impl IntoIterator<Item = AudioCue>) -> Draft {
    Draft::new("test").duration(10.0).track("Sound", cues.into_iter().fold(AudioTrack::new(), AudioTrack::cue))
}

pub(crate) struct Studio {
    pub(crate) player: Player,
    pub(crate) sink: KiraSink,
    pub(crate) output: Offline,
    tape: Vec<[f32; 2]>,
}

impl Studio {
    pub(crate) fn cued(draft: Draft, settings: Settings) -> Self {
        let (mut sink, output) = KiraSink::offline(RATE, settings).unwrap();
        sink.sounds_mut().insert("clock", synthesise(4.0, clock));
        sink.sounds_mut().insert("blip", synthesise(0.03, blip));
        sink.sounds_mut().insert("level", synthesise(4.0, |_| LEVEL));
        sink.sounds_mut().insert("hush", synthesise(1.0, |_| 0.0));
        Self { player: Player::new(draft.build().unwrap()), sink, output, tape: Vec::new() }
    }

    pub(crate) fn playing(draft: Draft) -> Self {
        let mut studio = Self::cued(draft, Settings::new());
        studio.command(Playback::play);
        studio
    }

    pub(crate) fn of(cue: AudioCue) -> Self {
        Self::playing(draft_of([cue]))
    }

    /// Gives a command, and delivers it with no time passing.
    pub(crate) fn command(&mut self, command: impl FnOnce(&mut Playback)) {
        command(&mut self.player);
        self.player.update(Time::ZERO, &mut Audio(&mut self.sink));
    }

    /// As in a game, the device plays on while the frame passes, and only then does the update tell of it.
    pub(crate) fn frame(&mut self, seconds: f64) {
        let start = self.tape.len();
        self.tape.resize(start + samples(seconds), [0.0; 2]);
        self.output.render(&mut self.tape[start..]);
        self.player.update(seconds, &mut Audio(&mut self.sink));
    }

    pub(crate) fn run_at(&mut self, fps: f64, seconds: f64) {
        for _ in 0..(seconds * fps).round() as usize {
            self.frame(1.0 / fps);
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        self.run_at(50.0, seconds);
    }

    /// What was heard for this time of the game, which is the latency later.
    pub(crate) fn heard(&self, time: f64) -> [f32; 2] {
        self.tape[samples(time + LATENCY)]
    }

    /// Checks every sample of both sides, in a stretch of the game's time.
    #[track_caller]
    pub(crate) fn assert_heard(&self, times: Range<f64>, expected: impl Fn(f64) -> f64) {
        for index in samples(times.start + LATENCY)..samples(times.end + LATENCY) {
            let time = index as f64 * SAMPLE - LATENCY;
            let heard = self.tape[index];
            let is_right = heard.iter().all(|side| (f64::from(*side) - expected(time)).abs() <= CLOSE);
            assert!(is_right, "at {time:.6} s: {heard:?}, not {}", expected(time));
        }
    }

    #[track_caller]
    pub(crate) fn assert_silent(&self, times: Range<f64>) {
        self.assert_heard(times, |_| 0.0);
    }

    /// Checks that, after `from`, no sample is further from the last than a fade of 5 ms from `loudest` would put it.
    #[track_caller]
    pub(crate) fn assert_no_click(&self, from: f64, loudest: f64) {
        let steps = self.tape[samples(from + LATENCY)..].windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs());
        let steepest = f64::from(steps.fold(0.0, f32::max));
        assert!(steepest > 0.0, "nothing changed");
        assert!(steepest <= loudest * SAMPLE / DECLICK + CLOSE, "a step of {steepest}");
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.tape.as_flattened().iter().all(|sample| sample.is_finite())
    }
}

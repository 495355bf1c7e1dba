//! Volume times fades times duck, in seconds and `f64`.

use proptest::prelude::*;
use spark_sequencer::*;

use crate::random::{Dice, run, seeds};
use crate::support::{child, s};

const RECORDING: f64 = 3.0;
const BUSES: [&str; 2] = ["voice", "music"];

/// One cue, on a track of its own.
#[derive(Debug)]
struct Sound {
    start: f64,
    duration: Option<f64>,
    offset: f64,
    pitch: f64,
    fade_in: f64,
    fade_out: f64,
    /// At the cue, and from two seconds into it.
    volumes: [f64; 2],
    bus: &'static str,
    duck: Option<Duck>,
    clock: VoiceClock,
    is_in_a_child: bool,
}

fn ramp(elapsed: f64, length: f64) -> f64 {
    if elapsed >= length { 1.0 } else { elapsed / length }
}

impl Sound {
    fn new(seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let quarters = |dice: &mut Dice, most: usize| dice.below(most + 1) as f64 / 4.0;
        let duck = Duck::new(dice.pick(&BUSES), dice.pick(&[0.0, 0.3, 1.0]), quarters(dice, 4), quarters(dice, 6));
        Self {
            start: quarters(dice, 20),
            duration: dice.one_in(2).then(|| 0.25 + quarters(dice, 24)),
            offset: quarters(dice, 6),
            pitch: dice.pick(&[1.0, 0.5, 2.0]),
            fade_in: quarters(dice, 6),
            fade_out: quarters(dice, 6),
            volumes: [quarters(dice, 6), quarters(dice, 6)],
            bus: dice.pick(&BUSES),
            duck: (!dice.one_in(3)).then_some(duck),
            clock: dice.pick(&[VoiceClock::Playhead, VoiceClock::Real]),
            is_in_a_child: dice.one_in(3),
        }
    }

    fn track(&self) -> Track {
        let mut cue = AudioCue::new(if self.is_in_a_child { 0.0 } else { self.start }, "take");
        cue = cue.offset(self.offset).pitch(self.pitch as f32).fade(self.fade_in, self.fade_out);
        cue = cue.volume_curve([(0.0, self.volumes[0] as f32), (2.0, self.volumes[1] as f32)]);
        cue.duration = self.duration.map(|duration| duration.into_time().unwrap());
        cue.clock = self.clock;
        let mut track = AudioTrack::new().bus(self.bus).cue(cue);
        track.duck.clone_from(&self.duck);
        if self.is_in_a_child {
            child(SequenceClip::new(self.start, s().duration(50.0).track("", track))).into()
        } else {
            track.into()
        }
    }

    fn end(&self) -> f64 {
        self.start + self.duration.unwrap_or((RECORDING - self.offset) / self.pitch)
    }

    /// How far it pushes `duck` down.
    fn envelope(&self, time: f64, duck: &Duck) -> f64 {
        if time < self.start {
            1.0 - ramp(self.start - time, duck.attack.as_secs_f64())
        } else if time < self.end() {
            1.0
        } else {
            1.0 - ramp(time - self.end(), duck.release.as_secs_f64())
        }
    }

    fn gain(&self, time: f64, all: &[Self]) -> f64 {
        let elapsed = time - self.start;
        let volume = self.volumes[0] + (self.volumes[1] - self.volumes[0]) * ramp(elapsed, 2.0);
        let duck = self.duck.as_ref().map_or(1.0, |duck| {
            let heard = all.iter().filter(|other| other.bus == duck.under);
            1.0 - (1.0 - f64::from(duck.to)) * heard.map(|other| other.envelope(time, duck)).fold(0.0, f64::max)
        });
        volume * ramp(elapsed, self.fade_in) * ramp(self.end() - time, self.fade_out) * duck
    }
}

#[test]
fn gains_follow_the_formula_after_any_seek_and_from_there_on() {
    let sounds = seeds(1..6).prop_map(|seeds| seeds.into_iter().map(Sound::new).collect::<Vec<_>>());
    run(41, (sounds, any::<u64>().no_shrink()), |(sounds, seed)| {
        let draft = sounds.iter().fold(s().duration(100.0), |draft, sound| draft.track("", sound.track()));
        let mut player = Player::new(draft.build().unwrap());
        let mut game = Recorder::new().with_sound("take", RECORDING);
        let mut dice = Dice(seed);
        player.play();
        for _ in 0..12 {
            if dice.one_in(2) {
                player.seek(dice.time(32));
            }
            player.update(if dice.one_in(2) { Time::ZERO } else { dice.time(4) }, &mut game);

            let time = player.time().as_secs_f64();
            let sounding = sounds.iter().filter(|sound| (sound.start..sound.end()).contains(&time));
            let want: Vec<_> = sounding.map(|sound| sound.gain(time, &sounds)).collect();
            let played: Vec<_> = player.voices().map(Voice::gain).collect();
            let sampled = player.sequence().sampler().voices_at(player.time(), |_| RECORDING.into_time().ok());
            for got in [played, sampled.iter().map(|voice| voice.gain).collect()] {
                let is_near = got.iter().zip(&want).all(|(got, want)| (f64::from(*got) - want).abs() < 1e-6);
                prop_assert!(got.len() == want.len() && is_near, "at {time}: {got:?} is not {want:?}");
            }
        }
        Ok(())
    });
}

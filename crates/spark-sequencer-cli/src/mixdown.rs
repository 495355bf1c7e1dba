//! Mixing the sound of a play into a WAV file.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use spark_kira::{KiraSink, Offline, Settings, Sounds};
use spark_preview::Soundtrack;
use spark_sequencer::{Sequence, Time, TrackKind};

use crate::output::Output;
use crate::playthrough::Playthrough;

const SAMPLE_RATE: u32 = 48_000;

/// No update is longer, so with this as the sink's latency every cue starts on its own sample.
const STEP_MILLIS: u16 = 5;
const STEP: Time = Time::from_millis(STEP_MILLIS as i64);

/// A WAV file holds 4 GiB, which is about twice this.
const LONGEST: Time = Time::from_secs(3 * 3600);

/// What the finish cuts has faded out within this time. What sounds for longer is ringing out.
const FADE: Time = Time::from_millis(20);
const LONGEST_RING: Time = Time::from_secs(4);

/// The sink's own default for how much of a sound may be left for it to ring out.
const RING_OUT: Time = Time::from_secs(3);

/// How the sound ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Cut,
    /// If the play has finished, the sounds that a game would let ring out are heard to their ends.
    RingOut,
}

/// Writes `range` of a play that has not begun, as 16-bit stereo.
pub(crate) fn write(
    mut play: Playthrough,
    sounds: Sounds,
    range: Range<Time>,
    ending: Ending,
    file: &Path,
    out: &mut Output,
) -> Result<()> {
    ensure!(range.end <= LONGEST, "sound is mixed for at most the first 3 hours; use --to");
    let settings = Settings::new().latency(Duration::from_millis(STEP_MILLIS.into()));
    let (mut sink, output) = KiraSink::offline(SAMPLE_RATE, settings)?;
    sink.sounds_mut().merge(sounds);
    play.speaker = Some(sink);
    let spec = WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut tape =
        Tape { output, writer: WavWriter::create(file, spec)?, mixed: 0, first: sample_at(range.start + STEP) };

    let mut now = Time::ZERO;
    play.play_for(Time::ZERO)?;
    while now < range.end {
        // An update that a marker split would tell of its first part's cues too late.
        let step = if play.is_over() { STEP } else { STEP.min(play.time_to_next_marker()) }.min(range.end - now);
        now += step;
        tape.record_until(now)?;
        play.play_for(step)?;
        play.recorder.take_log();
    }
    tape.record_until(now + STEP)?;

    let is_over = play.is_over();
    if let Some(sink) = &mut play.speaker {
        if ending == Ending::RingOut && is_over {
            tape.ring_out(sink, now + STEP)?;
        }
        // Those that are missing have been named already.
        let errors = sink.take_errors().into_iter().filter(|error| error.kind() != spark_kira::ErrorKind::Missing);
        errors.for_each(|error| out.warn(error));
    }
    Ok(tape.writer.finalize()?)
}

/// The sounds of a sequence's own tracks that have too much left at its end to ring out.
pub(crate) fn cut_short(sequence: &Sequence, soundtrack: &Soundtrack) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let Some(end) = sequence.duration() else { return names };
    for track in sequence.draft().tracks.into_iter().filter(|track| track.enabled) {
        let TrackKind::Audio(audio) = track.kind else { continue };
        for cue in audio.cues.into_iter().filter(|cue| !cue.looping && cue.duration.is_none()) {
            let Some(recording) = soundtrack.recordings.get(&cue.sound) else { continue };
            let length = (recording.sound().length() - cue.offset).as_secs_f64() / f64::from(cue.pitch);
            if length > (end + RING_OUT - cue.time).as_secs_f64() {
                names.insert(cue.sound);
            }
        }
    }
    names
}

fn sample_at(time: Time) -> usize {
    (time.as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize
}

/// The mixer's output, which runs a step behind the play, on its way to a file.
struct Tape {
    output: Offline,
    writer: WavWriter<BufWriter<File>>,
    /// How many samples have been mixed.
    mixed: usize,
    /// Those before this one are left out.
    first: usize,
}

impl Tape {
    fn mix_until(&mut self, time: Time) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; sample_at(time) - self.mixed];
        self.output.render(&mut frames);
        let unwanted = self.first.saturating_sub(self.mixed).min(frames.len());
        self.mixed += frames.len();
        frames.split_off(unwanted)
    }

    fn record_until(&mut self, time: Time) -> Result<()> {
        let frames = self.mix_until(time);
        self.record(&frames)
    }

    fn record(&mut self, frames: &[[f32; 2]]) -> Result<()> {
        for sample in frames.as_flattened() {
            self.writer.write_sample((sample * 32768.0).round() as i16)?;
        }
        Ok(())
    }

    fn ring_out(&mut self, sink: &KiraSink, end: Time) -> Result<()> {
        let mut now = end + FADE;
        let mut tail = self.mix_until(now);
        if sink.voice_count() == 0 {
            return Ok(());
        }
        while sink.voice_count() > 0 && now < end + LONGEST_RING {
            now += STEP;
            tail.extend(self.mix_until(now));
        }
        self.record(&tail)
    }
}

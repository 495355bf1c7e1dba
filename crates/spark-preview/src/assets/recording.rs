//! A sound with its waveform.

use std::ops::Range;

use spark_kira::Sound;

/// How many samples the finest peaks stand for.
const SAMPLES_PER_PEAK: usize = 32;

/// A decoded sound, and how loud it is over any stretch.
#[derive(Debug)]
pub struct Recording {
    sound: Sound,
    /// The greatest magnitude in each run of samples. Each level has runs twice as long as the one before.
    peaks: Vec<Vec<f32>>,
}

impl Recording {
    pub(super) fn new(sound: Sound) -> Self {
        let mut finest = vec![0.0_f32; sound.frames().len().div_ceil(SAMPLES_PER_PEAK)];
        for (index, [left, right]) in sound.frames().enumerate() {
            let peak = &mut finest[index / SAMPLES_PER_PEAK];
            *peak = peak.max(left.abs()).max(right.abs());
        }
        let halved = |peaks: &Vec<f32>| (peaks.len() > 1).then(|| peaks.chunks(2).map(greatest).collect());
        Self { sound, peaks: std::iter::successors(Some(finest), halved).collect() }
    }

    /// Its samples.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// The greatest magnitude in a stretch of seconds, and a little to each side of it. Beyond its ends that is 0.
    pub fn peak(&self, seconds: Range<f64>) -> f32 {
        let run_at = |seconds: f64| (seconds * f64::from(self.sound.sample_rate())) as usize / SAMPLES_PER_PEAK;
        let first = run_at(seconds.start);
        let last = run_at(seconds.end).max(first);
        // At most eight runs of this level span the stretch.
        let level = (((last - first) / 4).checked_ilog2().unwrap_or(0) as usize).min(self.peaks.len() - 1);
        let from_first = self.peaks[level].get(first >> level..).unwrap_or_default();
        greatest(&from_first[..from_first.len().min((last >> level) - (first >> level) + 1)])
    }
}

fn greatest(peaks: &[f32]) -> f32 {
    peaks.iter().copied().fold(0.0, f32::max)
}

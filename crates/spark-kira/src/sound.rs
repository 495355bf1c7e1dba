//! One recording, decoded.

use std::fmt;
use std::sync::Arc;

use kira::Frame;
use spark_sequencer::Time;

use crate::error::{Error, ErrorKind};

/// A recording in memory. Clones share their samples.
///
/// ```
/// let beep = (0..4_800).map(|index| (index as f32 * 0.1).sin());
/// let beep = spark_kira::Sound::mono(48_000, beep)?;
/// assert_eq!(beep.length(), spark_sequencer::Time::from_millis(100));
/// # Ok::<(), spark_kira::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(crate) sample_rate: u32,
    pub(crate) frames: Arc<[Frame]>,
}

impl Sound {
    /// From samples between -1 and 1. It fails if the rate is 0, or a sample is not finite.
    pub fn mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        Self::new(sample_rate, samples.into_iter().map(Frame::from_mono).collect())
    }

    /// From pairs of left and right samples. It fails as [`mono`](Self::mono) does.
    pub fn stereo(sample_rate: u32, frames: impl IntoIterator<Item = [f32; 2]>) -> Result<Self, Error> {
        Self::new(sample_rate, frames.into_iter().map(|[left, right]| Frame::new(left, right)).collect())
    }

    /// Decodes the bytes of a WAV, Ogg Vorbis, FLAC or MP3 file with one or two channels.
    #[cfg(feature = "files")]
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        use kira::sound::static_sound::StaticSoundData;

        let unreadable = |cause: &dyn fmt::Display| {
            Error::new(ErrorKind::Unreadable, format!("it is not a whole WAV, Ogg Vorbis, FLAC or MP3 file ({cause})"))
        };
        // The decoders are not ours, and a damaged file must not take the game down with them.
        let data = std::panic::catch_unwind(|| StaticSoundData::from_cursor(std::io::Cursor::new(bytes)))
            .map_err(|_| unreadable(&"the decoder failed"))?
            .map_err(|error| unreadable(&error))?;
        if let Some(stated) = flac_frame_count(bytes).filter(|stated| (data.frames.len() as u64) < *stated) {
            return Err(unreadable(&format!("it has {} of its {stated} samples", data.frames.len())));
        }
        if data.frames.is_empty() {
            return Err(unreadable(&"it has no samples"));
        }
        Self::new(data.sample_rate, data.frames).map_err(|error| unreadable(&error))
    }

    /// Takes the samples, or the slice of them, that kira has loaded. Its settings are left behind.
    #[cfg(feature = "kira-012")]
    pub fn from_kira(data: &kira::sound::static_sound::StaticSoundData) -> Result<Self, Error> {
        let frames = match data.slice {
            None => Arc::clone(&data.frames),
            Some((start, end)) => data.frames.iter().copied().take(end).skip(start).collect(),
        };
        Self::new(data.sample_rate, frames)
    }

    fn new(sample_rate: u32, frames: Arc<[Frame]>) -> Result<Self, Error> {
        if sample_rate == 0 {
            return Err(Error::new(ErrorKind::Invalid, "the sample rate is 0"));
        }
        // One such sample would silence the whole mix, and stay in any filter that it passed through.
        match frames.iter().position(|frame| !frame.left.is_finite() || !frame.right.is_finite()) {
            Some(index) => Err(Error::new(ErrorKind::Invalid, format!("sample {index} is not a finite number"))),
            None => Ok(Self { sample_rate, frames }),
        }
    }

    /// How long it lasts as recorded.
    pub fn length(&self) -> Time {
        // This cannot fail, because the sample rate is above 0.
        Time::from_secs_f64(self.seconds()).unwrap_or(Time::ZERO)
    }

    /// Its samples in a second, for each channel.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Its left and right samples, such as for drawing a waveform.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = [f32; 2]> {
        self.frames.iter().map(|frame| [frame.left, frame.right])
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.sample_rate)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.frames, &other.frames)
    }
}

/// What a FLAC file's header states in its STREAMINFO block. The decoder passes over damaged and missing frames in silence.
#[cfg(feature = "files")]
fn flac_frame_count(bytes: &[u8]) -> Option<u64> {
    const COUNT_BITS: u32 = 36;
    let word = bytes.strip_prefix(b"fLaC")?.get(14..22)?;
    Some(u64::from_be_bytes(word.try_into().ok()?) % (1 << COUNT_BITS))
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound").field("sample_rate", &self.sample_rate).field("frames", &self.frames.len()).finish()
    }
}

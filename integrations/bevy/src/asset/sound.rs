//! A decoded recording.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_audio::{ChannelCount, SampleRate, Source};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;

/// A sound for cues to play. It is decoded whole as it loads, so that its length is known, it can start anywhere at once, and
/// a bad file is found before the scene begins.
#[derive(Asset, TypePath, Clone)]
pub struct CutsceneSound {
    /// Frame by frame.
    pub(crate) samples: Arc<[f32]>,
    pub(crate) channels: ChannelCount,
    pub(crate) sample_rate: SampleRate,
}

impl CutsceneSound {
    /// A sound of these samples, in which the channels take turns.
    pub fn new(channels: ChannelCount, sample_rate: SampleRate, samples: impl Into<Arc<[f32]>>) -> Self {
        Self { samples: samples.into(), channels, sample_rate }
    }

    /// How long it lasts as recorded.
    pub fn length(&self) -> Duration {
        Duration::from_secs(self.frame_count() as u64) / self.sample_rate.get()
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.samples.len() / usize::from(self.channels.get())
    }
}

impl fmt::Debug for CutsceneSound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CutsceneSound").field("length", &self.length()).finish_non_exhaustive()
    }
}

/// It claims no extension, so that a sound loaded with no type is still Bevy's own.
#[derive(TypePath)]
pub(crate) struct SoundLoader;

impl AssetLoader for SoundLoader {
    type Asset = CutsceneSound;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<CutsceneSound, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let builder = rodio::Decoder::builder().with_byte_len(bytes.len() as u64).with_data(Cursor::new(bytes));
        let decoder = builder.build().map_err(|error| {
            format!("cannot decode the sound ({error}). It is damaged, or needs Bevy's feature `wav`, `vorbis`, `flac` or `mp3`")
        })?;
        Ok(CutsceneSound::new(decoder.channels(), decoder.sample_rate(), decoder.collect::<Vec<_>>()))
    }
}

//! Mixing with no device.

use std::convert::Infallible;
use std::fmt;

use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use crate::error::{Error, ErrorKind};

/// Gives the samples of a sink that [`KiraSink::offline`](crate::KiraSink::offline) made, as fast as they are asked for.
pub struct Offline {
    pub(crate) manager: AudioManager<OfflineBackend>,
    sample_rate: u32,
}

impl Offline {
    pub(crate) fn new(sample_rate: u32) -> Result<Self, Error> {
        if sample_rate == 0 {
            return Err(Error::new(ErrorKind::Invalid, "the sample rate is 0"));
        }
        let settings = AudioManagerSettings { backend_settings: sample_rate, ..AudioManagerSettings::default() };
        let Ok(manager) = AudioManager::new(settings);
        Ok(Self { manager, sample_rate })
    }

    /// The frames in a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Fills `frames` with the next left and right samples, clipped to -1..=1. It allocates nothing.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        if let Some(renderer) = &mut self.manager.backend_mut().renderer {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}

impl fmt::Debug for Offline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Offline").field("sample_rate", &self.sample_rate).finish_non_exhaustive()
    }
}

pub(crate) struct OfflineBackend {
    /// kira hands it over while the manager is being made.
    renderer: Option<Renderer>,
}

impl Backend for OfflineBackend {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None }, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

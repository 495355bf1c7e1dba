//! Animated GIFs.

use std::{fmt, io};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use spark_sequencer::Time;

use super::painter::Image;
use super::quantize;
use crate::memory::{MemoryFile, room_for};
use crate::shape::Rgba;

/// A GIF that loops for ever, written a frame at a time. Each frame holds only the pixels that changed.
pub struct Gif {
    encoder: Encoder<MemoryFile>,
    size: [u16; 2],
    /// What a viewer shows after the last frame; empty before the first.
    shown: Vec<Rgba>,
    elapsed: Time,
}

impl Gif {
    /// Starts a film whose frames have this size.
    ///
    /// # Errors
    /// If a side is longer than 65,535 pixels, or there is no memory for a frame.
    pub fn new([width, height]: [u32; 2]) -> io::Result<Self> {
        let side = |pixels| u16::try_from(pixels).map_err(|_| io::Error::other("a GIF's side is at most 65535 pixels"));
        let size = [side(width)?, side(height)?];
        let mut encoder = Encoder::new(MemoryFile::default(), size[0], size[1], &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        let shown = room_for(usize::from(size[0]) * usize::from(size[1]))?;
        Ok(Self { encoder, size, shown, elapsed: Time::ZERO })
    }

    /// Adds a frame. A GIF counts hundredths of a second; what rounding takes from one frame, it gives to the next.
    /// Browsers slow down frames shorter than two hundredths, so none is.
    ///
    /// # Errors
    /// If the image has another size than the film, or memory runs out.
    pub fn push(&mut self, image: &Image, length: Time) -> io::Result<()> {
        if image.size() != self.size.map(u32::from) {
            return Err(io::Error::other("the frames of a GIF must have one size"));
        }
        let hundredths = |time: Time| (time + Time::from_millis(5)).ticks() / Time::from_millis(10).ticks();
        let delay = (hundredths(self.elapsed + length) - hundredths(self.elapsed)).clamp(2, u16::MAX.into()) as u16;
        self.elapsed += length;

        let (colors, nearest) = quantize::palette(image.pixels(), u8::MAX);
        let clear = colors.len() as u8;
        let mut indices = room_for(image.pixels().len())?;
        for run in image.pixels().chunk_by(|a, b| a == b) {
            indices.resize(indices.len() + run.len(), nearest[&run[0]]);
        }
        self.shown.resize(indices.len(), [0; 4]);
        let width = usize::from(self.size[0]);
        for (row, shown) in indices.chunks_mut(width).zip(self.shown.chunks_mut(width)) {
            let mut shown = shown.iter_mut();
            // Only whole runs are left out: breaking one up would cost more than it saves.
            for run in row.chunk_by_mut(|a, b| a == b) {
                let color = colors[usize::from(run[0])];
                let changed = shown
                    .by_ref()
                    .take(run.len())
                    .fold(false, |changed, old| changed | (std::mem::replace(old, color) != color));
                if !changed {
                    run.fill(clear);
                }
            }
        }
        let palette = colors.iter().chain([&[0; 4]]).flat_map(|color| &color[..3]).copied().collect::<Vec<_>>();
        let frame = Frame::from_palette_pixels(self.size[0], self.size[1], indices, palette, Some(clear));
        self.encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame }).map_err(io::Error::other)
    }

    /// The bytes of the file.
    ///
    /// # Errors
    /// If the encoder cannot end it.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map(|file| file.0).map_err(io::Error::other)
    }
}

impl fmt::Debug for Gif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gif").field("size", &self.size).field("elapsed", &self.elapsed).finish_non_exhaustive()
    }
}

//! Making pictures of moments, and files of those.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use spark_preview::{Canvas, Gif, Image, Painter, PairSampler, Picture, Stagehand, View};
use spark_sequencer::{FrameRate, Sampler, VariableValue};

use crate::output::Output;
use crate::pictures::warn_of_missing_letters;
use crate::progress::Progress;
use crate::route::{Moment, Variables};
use crate::shots::Shot;
use crate::text;
use crate::video::Encoder;

pub(crate) fn frame_file(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("frame-{index:06}.png"))
}

/// All that it takes to make a picture of a moment.
pub(crate) struct Studio {
    /// With every option but the moment's variables.
    plain: Sampler,
    sampler: PairSampler,
    /// Those that `sampler` has.
    variables: Variables,
    stagehand: Stagehand,
    view: View,
    size: [u32; 2],
}

impl Studio {
    pub(crate) fn new(plain: Sampler, stagehand: Stagehand, view: View, size: [u32; 2]) -> Self {
        Self { sampler: PairSampler::new(plain.clone()), plain, variables: Variables::default(), stagehand, view, size }
    }

    pub(crate) fn shoot(&mut self, moment: &Moment) -> Result<Picture> {
        if !Rc::ptr_eq(&self.variables, &moment.variables) {
            let set = |sampler: Sampler, (name, value): &(String, VariableValue)| sampler.variable(name, value.clone());
            self.sampler = PairSampler::new(moment.variables.iter().try_fold(self.plain.clone(), set)?);
            self.variables = moment.variables.clone();
        }
        let poses = self.sampler.sample(moment.playhead);
        let canvas = Canvas::new(self.size.map(|side| side as f32));
        let drawing = self.stagehand.draw(&poses, moment.menu.as_ref(), &self.view, canvas)?;
        Ok(Picture { size: self.size, shapes: drawing.shapes })
    }

    fn film(
        &mut self,
        shots: &[Shot],
        out: &mut Output,
        mut keep: impl FnMut(usize, &Image) -> Result<()>,
    ) -> Result<()> {
        let mut painter = Painter::default();
        let mut progress = Progress::new(shots.len() as u64);
        for (index, shot) in shots.iter().enumerate() {
            keep(index, &painter.paint(&self.shoot(&shot.moment)?, 1.0)?)?;
            progress.advance(out);
        }
        drop(progress);
        warn_of_missing_letters(&painter, out);
        Ok(())
    }

    pub(crate) fn gif(&mut self, shots: &[Shot], out: &mut Output) -> Result<Vec<u8>> {
        let mut gif = Gif::new(self.size)?;
        self.film(shots, out, |index, image| Ok(gif.push(image, shots[index].length)?))?;
        Ok(gif.finish()?)
    }

    /// `workshop` is ffmpeg's folder.
    pub(crate) fn video(
        &mut self,
        shots: &[Shot],
        fps: FrameRate,
        workshop: &Path,
        out: &mut Output,
    ) -> Result<Vec<u8>> {
        let mut encoder = Encoder::start(workshop, self.size, fps)?;
        self.film(shots, out, |_, image| encoder.push(image))?;
        encoder.finish()
    }

    pub(crate) fn write_folder(&mut self, folder: &Path, shots: &[Shot], out: &mut Output) -> Result<()> {
        let name = |index: usize| frame_file(folder, index);
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", text::path(folder)))?;
        self.film(shots, out, |index, image| Ok(spark_formats::write_atomically(name(index), &image.to_png()?)?))?;
        if name(shots.len()).exists() {
            out.warn(format_args!(
                "{} and any after it are left from an earlier render",
                text::path(&name(shots.len()))
            ));
        }
        out.wrote(folder);
        Ok(())
    }
}

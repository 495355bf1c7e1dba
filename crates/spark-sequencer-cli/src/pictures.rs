//! Writing pictures to files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use spark_formats::__internal::check_writable;
use spark_preview::{Painter, Picture};

use crate::output::Output;
use crate::text;

/// Where one picture goes.
#[derive(Clone, Debug)]
pub(crate) enum Still {
    Svg(PathBuf),
    Png(PathBuf),
}

impl Still {
    pub(crate) fn parse(path: &str) -> Result<Self> {
        match &*ending(path) {
            "svg" => Ok(Self::Svg(path.into())),
            "png" => Ok(Self::Png(path.into())),
            _ => bail!("it must end in .svg or .png"),
        }
    }

    pub(crate) fn check_writable(&self) -> Result<()> {
        let (Self::Svg(path) | Self::Png(path)) = self;
        Ok(check_writable(path)?)
    }

    /// `scale` multiplies the pixels of a PNG.
    pub(crate) fn write(&self, picture: &Picture, scale: f32, out: &mut Output) -> Result<()> {
        let mut painter = Painter::default();
        let (path, bytes) = match self {
            Self::Svg(path) => (path, picture.to_svg().into_bytes()),
            Self::Png(path) => {
                let png = painter.paint(picture, scale).and_then(|image| image.to_png());
                (path, png.with_context(|| text::path(path))?)
            }
        };
        spark_formats::write_atomically(path, &bytes)?;
        warn_of_missing_letters(&painter, out);
        out.wrote(path);
        Ok(())
    }
}

/// The extension in lower case; empty if there is none.
pub(crate) fn ending(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn parse_scale(text: &str) -> Result<f32> {
    let scale = text.parse()?;
    ensure!((0.1..=8.0).contains(&scale), "it must be from 0.1 to 8");
    Ok(scale)
}

pub(crate) fn warn_of_missing_letters(painter: &Painter, out: &mut Output) {
    let letters: String = painter.missing_letters().take(24).collect();
    if !letters.is_empty() {
        let letters = text::quote(&letters);
        out.warn(format_args!("no installed font has the letters {letters}, so they are boxes; Noto has most scripts"));
    }
}

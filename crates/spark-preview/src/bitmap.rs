//! Pixels, and their PNG.

use std::io::{self, Write};

/// Gamma-encoded sRGB, and an alpha that is not premultiplied.
pub type Rgba = [u8; 4];

/// An opaque image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// The width and height. Neither is 0.
    pub size: [u32; 2],
    /// Row by row from the top.
    pub pixels: Vec<Rgba>,
}

/// Row by row, since an encoder that takes all the pixels would copy them first.
pub(crate) fn write_png([width, height]: [u32; 2], rgba: &[u8], file: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    rows.write_all(rgba)?;
    rows.finish()?;
    Ok(writer.finish()?)
}

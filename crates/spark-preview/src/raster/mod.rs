//! Pixels from pictures.

mod fonts;
mod gif;

mod painter;
mod quantize;

pub use self::gif::Gif;
pub use self::painter::{Image, Painter};

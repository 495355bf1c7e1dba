//! The drawings, through the public API.

mod plot;
#[cfg(feature = "raster")]
mod raster;
mod ruler;
mod stage;

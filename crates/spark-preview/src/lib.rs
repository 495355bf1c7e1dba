//! Drawings of a Spark sequence, for the `sparkcine` command and the editor. It has no stable API.
//!
//! Everything is drawn as a list of [`Shape`]s in pixels, back to front, so any painter can show it.
//!
//! ```
//! use spark_preview::{Stagehand, View};
//! use spark_sequencer::{Draft, TransformTrack};
//!
//! let lift = TransformTrack::new("gate").position([(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 3.0, 0.0])]);
//! let sequence = Draft::new("gate").track("Lift", lift).build()?;
//!
//! let stagehand = Stagehand::new(&sequence);
//! let pose = sequence.sampler().world_space().sample(1.0);
//! let shapes = stagehand.draw(&pose, &View::Orbit(stagehand.overview()), [640.0, 360.0]);
//! assert!(!shapes.is_empty());
//! # Ok::<(), spark_sequencer::Error>(())
//! ```
//!
//! [`Plot`] draws a timeline, and [`easing_gallery`] easings. Both give a [`Picture`], which writes itself as SVG. The
//! default feature `raster` adds a `Painter`, which makes pixels for PNG and GIF files.

#![forbid(unsafe_code)]

mod gallery;
mod palette;
mod picture;
mod plot;
#[cfg(feature = "raster")]
mod raster;
mod ruler;
mod shape;
mod stage;
mod text;

pub use gallery::easing_gallery;
pub use picture::Picture;
pub use plot::Plot;
#[cfg(feature = "raster")]
pub use raster::{Gif, Image, Painter};
pub use ruler::{Ruler, Tick};
pub use shape::{Anchor, Rgba, Shape};
pub use stage::{Menu, Orbit, Stagehand, View, project};

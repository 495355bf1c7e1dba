//! Drawings of a Spark sequence, for the `sparkcine` command and the editor. It has no stable API.
//!
//! Everything is drawn as a list of [`Shape`]s in pixels, back to front, so any painter can show it.
//!
//! ```
//! use spark_preview::{Canvas, PairSampler, Stagehand, View};
//! use spark_sequencer::{Draft, TransformTrack};
//!
//! let lift = TransformTrack::new("gate").position([(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 3.0, 0.0])]);
//! let sequence = Draft::new("gate").track("Lift", lift).build()?;
//!
//! let stagehand = Stagehand::new(&sequence);
//! let poses = PairSampler::new(sequence.sampler()).sample(1.0);
//! let drawing = stagehand.draw(&poses, None, &View::Live, Canvas::new([640.0, 360.0]))?;
//! assert_eq!(drawing.role_at([320.0, 180.0]), Some("gate"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Library`] reads the models and sounds that a loaded file names.
//!
//! [`Plot`] draws a timeline, and [`easing_gallery`] easings. Both give a [`Picture`], which writes itself as SVG. The
//! default feature `raster` adds a `Painter`, which makes pixels for PNG and GIF files.

#![forbid(unsafe_code)]

mod assets;
mod bitmap;
mod direction;
mod gallery;
mod lens;
mod memory;
mod palette;
mod picture;
mod plot;
#[cfg(feature = "raster")]
mod raster;
mod render;
mod ruler;
mod shape;
mod stage;
mod text;

pub use assets::{Library, Recording, Scenery, Soundtrack, Stamp};
pub use bitmap::Bitmap;
pub use gallery::easing_gallery;
pub use lens::project;
pub use picture::Picture;
pub use plot::Plot;
#[cfg(feature = "raster")]
pub use raster::{Gif, Image, Painter};
pub use ruler::{Ruler, Tick};
pub use shape::{Anchor, Rgba, Shape};
pub use stage::{Canvas, Drawing, Labels, Menu, Orbit, PairSampler, Placement, PosePair, Stagehand, View};

//! Small sequences that every game rebuilds.
//!
//! Each is an ordinary [`Draft`](crate::Draft) that has its function's name and starts at 0. Build it and play it by
//! itself, edit it first, or place it in a longer sequence as a child. An argument that is out of range is reported by
//! `build`, like any other mistake in a draft.
//!
//! ```
//! use spark_sequencer::{Color, Draft, SequenceClip, SequenceTrack, presets};
//!
//! let clips = SequenceTrack::new()
//!     .clip(SequenceClip::new(0.0, presets::orbit([0.0, 2.0, 8.0], [0.0, 1.0, 0.0], 360.0, 6.0)))
//!     .clip(SequenceClip::new(0.0, presets::fade_in(Color::BLACK, 1.0)))
//!     .clip(SequenceClip::new(5.0, presets::fade_out(Color::BLACK, 1.0)));
//! let showcase = Draft::new("showcase").track("", clips).build()?;
//!
//! let opacity = |time| showcase.sample(time).fade.map(|fade| fade.opacity);
//! assert_eq!([0.0, 3.0, 5.5].map(opacity), [Some(1.0), Some(0.0), Some(0.5)]);
//! # Ok::<(), spark_sequencer::Error>(())
//! ```

mod actor;
mod camera;
mod screen;

pub use actor::{bounce, pulse, spin};
pub use camera::{dolly_zoom, orbit, shake};
pub use screen::{fade_in, fade_out, letterbox};

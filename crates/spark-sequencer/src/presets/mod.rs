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
//!
//! # Shots of people
//!
//! [`close_up`], [`over_the_shoulder`], [`reverse_shot`], [`two_shot`] and [`follow`] need only the roles' names. They
//! take a role to be a person whose origin is at the feet, who faces -Z, and whose eyes are 1.6 units up. For any other
//! build, declare a [virtual](crate::Role::virtual_only) child of the role that stands so, and name that.
//!
//! With the same roles in the same order, the first four keep to one side of the line between them, so they cut together:
//! the first role is always on the left of the picture, looking right.
//!
//! ```
//! use spark_sequencer::{Draft, presets};
//!
//! let talk = Draft::new("talk")
//!     .child(0.0, presets::two_shot("hero", "mara", 3.0))
//!     .child(3.0, presets::over_the_shoulder("hero", "mara", 2.0))
//!     .child(5.0, presets::reverse_shot("hero", "mara", 2.0))
//!     .child(7.0, presets::close_up("hero", 2.0))
//!     .build()?;
//! assert_eq!(talk.sample(6.0).camera.and_then(|camera| camera.name).as_deref(), Some("Reverse shot"));
//! # Ok::<(), spark_sequencer::Error>(())
//! ```
//!
//! # Transitions
//!
//! [`slide_in`], [`pop_in`] and [`wipe_in`] set a role's property `visible`, and [`slide_out`], [`pop_out`] and
//! [`wipe_out`] clear it at their end. That is all that they leave changed: the position and scale are added to the
//! game's own, and given back. So they suit any layout, and any of them can follow any other. None is a cutscene.

mod actor;
mod camera;
mod screen;
mod shots;
mod ui;

pub use actor::{bounce, pulse, spin};
pub use camera::{dolly_zoom, impact, orbit, shake};
pub use screen::{fade_in, fade_out, letterbox};
pub use shots::{close_up, follow, over_the_shoulder, reverse_shot, two_shot};
pub use ui::{pop_in, pop_out, slide_in, slide_out, title_card, wipe_in, wipe_out};

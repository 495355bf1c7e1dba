#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod channel;
mod clock;
mod error;
mod play;
mod playhead;
mod timeline;
mod window;

pub use channel::{Channel, ChannelBuilder, Repeat};
pub use clock::{Clock, Speed};
pub use error::{Error, ErrorKind};
pub use play::Play;
pub use playhead::{LoopMode, Playhead};
pub use spark_curves::{IntoTime, Ratio, Time};
pub use timeline::{ChannelId, Timeline};
pub use window::Window;

//! What a game implements, and what it receives.

mod batch;
mod cue;
mod delivery;
mod notice;
mod recorder;
mod source;
mod stage;
mod traits;

pub use batch::{ActiveClip, Properties, Property, PropertyItem, TransformItem, Transforms};
pub(crate) use batch::{Flags, PropertyRow, Report};
pub use cue::{Event, StopReason, Subtitle, Voice};
pub use delivery::Delivery;
pub use notice::{Notice, NoticeKind};
pub use recorder::{RecordedEntity, Recorder};
pub use source::Source;
pub use stage::{Audio, Cameras, Entities, Events, Screen, Sinks, Stage};
pub use traits::{AudioSink, CameraSink, EntitySink, EventSink, ScreenSink};

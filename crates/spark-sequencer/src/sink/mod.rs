//! What a game implements, and what it receives.

mod batch;
mod delivery;
mod notice;
mod recorder;
mod stage;
mod traits;

pub use batch::{ActiveClip, Properties, Property, PropertyItem, TransformItem, Transforms};
pub(crate) use batch::{Flags, PropertyRow};
pub use delivery::{Delivery, Event, Source, StopReason, Subtitle, Voice};
pub use notice::{Notice, NoticeKind};
pub use recorder::{RecordedEntity, Recorder};
pub use stage::{Audio, Cameras, Entities, Events, Screen, Sinks, Stage};
pub use traits::{AudioSink, CameraSink, EntitySink, EventSink, ScreenSink};

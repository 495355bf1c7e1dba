//! What a game implements, and what it receives.

mod batch;
mod cue;
mod delivery;
mod notice;
mod recorder;
mod source;
mod span;
mod spawn;
mod stage;
mod traits;

pub use batch::{ActiveClip, Properties, Property, PropertyItem, TransformItem, Transforms};
pub(crate) use batch::{Flags, PropertyRow, Report};
pub(crate) use cue::VoiceSettings;
pub use cue::{Event, StopReason, Subtitle, Voice};
pub use delivery::Delivery;
pub use notice::{ChosenBy, MissingCause, Notice, NoticeKind};
pub use recorder::{RecordedEntity, Recorder};
pub use source::Source;
pub use span::{SampledSpan, Span, SpanPhase};
pub use spawn::RoleSpawn;
pub use stage::{Audio, Cameras, Entities, Events, Screen, Sinks, Spans, Stage};
pub use traits::{AudioSink, CameraSink, EntitySink, EventSink, ScreenSink, SpanSink};

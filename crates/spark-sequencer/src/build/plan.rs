//! One checked draft, in its own numbering of tracks and roles, waiting to be flattened.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use crate::draft::{Attachment, Draft, Spawn};
use crate::index::{ConditionId, LocalRole, Table};
use crate::sequence::{ClipTime, CompiledDraft, CompiledLayer, Drive, Envelope, PropertyCurve};
use crate::value::{Transform, Value};

/// The children planned so far, by address, so that one used many times is checked and compiled once.
#[derive(Default)]
pub(super) struct Plans {
    pub(super) by_address: BTreeMap<*const Draft, Rc<Plan>>,
    /// Those that have no children and no problems, by their stored form. A crowd in a file often writes the same child out for
    /// each of its members, and they play far faster from one set of curves.
    pub(super) leaves: BTreeMap<Vec<u8>, Rc<Plan>>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub(super) compiled: Arc<CompiledDraft>,
    pub(super) duration: Option<Time>,
    /// The duration, or where the content ends if it is endless.
    pub(super) end: Time,
    pub(super) roles: Table<LocalRole, Arc<str>>,
    pub(super) declared: Vec<DeclaredRole>,
    pub(super) tracks: Vec<TrackPlan>,
    pub(super) descendants: Descendants,
}

/// What a draft's children come to once they are flattened. It is known beforehand, so that too much can be refused
/// before any of it is made.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Descendants {
    /// How many levels of them there are.
    pub(super) height: usize,
    pub(super) count: usize,
    /// The sum of their [`Plan::size`]s.
    pub(super) size: usize,
}

#[derive(Debug)]
pub(super) struct DeclaredRole {
    pub(super) role: LocalRole,
    pub(super) parent: Option<LocalRole>,
    pub(super) rest: Transform,
    pub(super) is_virtual: bool,
    pub(super) spawn: Option<Arc<Spawn>>,
}

#[derive(Debug)]
pub(super) struct TrackPlan {
    pub(super) name: Option<Arc<str>>,
    pub(super) language: Option<String>,
    pub(super) enabled: bool,
    pub(super) when: Option<ConditionId>,
    pub(super) is_audio: bool,
    pub(super) restores: bool,
    pub(super) layer: Option<Arc<CompiledLayer>>,
    pub(super) end: Time,
    pub(super) content: Content,
}

/// What flattening has to do for a track.
#[derive(Debug)]
pub(super) enum Content {
    /// Nothing: it is all in the [`CompiledDraft`], which every instance shares.
    Shared,
    Transform(TransformPlan),
    Property(PropertyPlan),
    Attach(Vec<AttachPlan>),
    /// By start.
    Children(Vec<ChildPlan>),
}

#[derive(Debug)]
pub(super) struct TransformPlan {
    pub(super) role: LocalRole,
    /// Whether any of its curves has more than one key.
    pub(super) moves: bool,
    /// At most one for each channel.
    pub(super) drives: Vec<Drive>,
}

#[derive(Debug)]
pub(super) struct PropertyPlan {
    pub(super) role: LocalRole,
    pub(super) path: Arc<str>,
    /// A value of the track's kind.
    pub(super) shape: Value,
    pub(super) curve: PropertyCurve,
}

#[derive(Debug)]
pub(super) struct AttachPlan {
    pub(super) role: LocalRole,
    pub(super) carrier: LocalRole,
    pub(super) span: Attachment,
}

#[derive(Debug)]
pub(super) struct ChildPlan {
    pub(super) when: Option<ConditionId>,
    pub(super) time: ClipTime,
    pub(super) envelope: Option<Envelope>,
    pub(super) plan: Rc<Plan>,
    pub(super) renames: BTreeMap<String, String>,
}

impl Plan {
    /// How many things each use of it adds that a player keeps, or may have to deliver in one update.
    fn size(&self) -> usize {
        let curves: usize = self.compiled.curves.counts().iter().sum();
        let clips: usize = self.compiled.clips.iter().map(|list| list.clips.len()).sum();
        let attachments = |track: &TrackPlan| if let Content::Attach(spans) = &track.content { spans.len() } else { 0 };
        let attachments: usize = self.tracks.iter().map(attachments).sum();
        let framed: usize = self.compiled.cameras.iter().map(|camera| camera.roles().count()).sum();
        framed + self.tracks.len() + self.roles.len() + curves + clips + attachments + self.compiled.cues.entries.len()
    }
}

impl Descendants {
    pub(super) fn of(tracks: &[TrackPlan]) -> Self {
        let mut total = Self::default();
        for track in tracks {
            let Content::Children(children) = &track.content else { continue };
            for ChildPlan { plan, .. } in children {
                total.height = total.height.max(plan.descendants.height + 1);
                total.count = total.count.saturating_add(plan.descendants.count).saturating_add(1);
                total.size = total.size.saturating_add(plan.descendants.size).saturating_add(plan.size());
            }
        }
        total
    }
}

//! Child sequences, and the renaming of roles.

use std::collections::BTreeMap;

use spark_sequencer::{Repeat, SequenceClip, Time};

use super::super::cast::Cast;
use super::super::shapes::SEQUENCE_CLIP;
use super::reader::{Reader, is_endless};
use crate::diagnostic::Severity;
use crate::gltf::Animation;
use crate::json::{Fields, Kind, Node};
use crate::places::Child;
use crate::text::{did_you_mean, nearest, quote};
use crate::{limits, values};

impl Reader<'_> {
    pub(super) fn sequence_clip(&self, node: Node<'_>) -> Option<(SequenceClip, Child)> {
        let fields = SEQUENCE_CLIP.read(node)?;
        let start = fields.read("start", self.time()).unwrap_or(Time::ZERO);
        let rate = fields.read("rate", values::ratio);
        let duration = fields.read("duration", self.time());
        let repeat = fields.read("repeat", |node| match is_endless(node) {
            true => Some(Repeat::Endless),
            false => values::ratio(node).map(Repeat::Times),
        });
        let child = self.child(&fields);
        let roles = fields.read("roles", |roles| {
            renames(
                roles,
                child.as_ref().and_then(|child| self.casts.borrow_mut().of_child(&child.draft, roles)).as_deref(),
            )
        });
        let child = child?;
        let mut clip = SequenceClip::new(start, child.draft.clone());
        (clip.rate, clip.repeat) = (rate.unwrap_or(clip.rate), repeat.unwrap_or(clip.repeat));
        (clip.duration, clip.roles) = (duration, roles.unwrap_or_default());
        Some((clip, child))
    }

    fn child(&self, fields: &Fields<'_>) -> Option<Child> {
        let sequence = fields.get("sequence")?;
        sequence.spend_keys(limits::KEYS_PER_TRACK)?;
        match (sequence.kind(), fields.get("animation")) {
            (Kind::Text, None) => self.files.open_shared(self.request(sequence, None)),
            (Kind::Text, Some(pick)) => self.files.open_shared(self.request(sequence, Some(&Animation::read(pick)?))),
            (Kind::Object, None) => Self { depth: self.depth + 1, ..*self }.sequence(sequence, "").map(Child::from),
            (Kind::Object, Some(pick)) => pick.fail("only a glTF file has animations to pick from"),
            _ => sequence.expected("a file's name, or a sequence in `{ }`"),
        }
    }
}

/// `cast` is the roles that there are to rename, if that is known.
pub(super) fn renames(node: Node<'_>, cast: Option<&Cast>) -> Option<BTreeMap<String, String>> {
    let mut renames = BTreeMap::new();
    for (name, to) in node.object()?.members() {
        to.spend_keys(1)?;
        let (from, Some(to)) = (name.string()?, to.string()) else { continue };
        if let Some(cast) = cast.filter(|cast| !cast.contains(&from) && node.document.report.has_room_for_warnings()) {
            let message = format_args!("there is no role {} to rename", quote(&from));
            name.report(Severity::Warning, message, nearest(&from, cast).map(did_you_mean));
        }
        if renames.insert(from, to).is_some() {
            name.error("this role is renamed twice", None);
        }
    }
    Some(renames)
}

//! A family with every use of every child spelled out, for the checks that depend on where and as whom a child plays.
//!
//! Sharing can multiply a small file past any bound, so only a family that has been built may be expanded.

use std::ops::{Index, Range};

use spark_sequencer::__internal::for_each_role_of_track;
use spark_sequencer::{SequenceClip, Track, TrackKind};

use crate::family::Member;
use crate::places::Place;

/// Parents come before their children, and a subtree is a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct InstanceId(usize);

/// One use of a draft.
pub(crate) struct Instance<'a> {
    pub(crate) member: Member<'a>,
    /// `None` for the root.
    pub(crate) link: Option<Link<'a>>,
    /// It and its descendants.
    pub(crate) subtree: Range<InstanceId>,
}

/// How a child hangs from its parent.
#[derive(Clone, Copy)]
pub(crate) struct Link<'a> {
    pub(crate) holder: TrackUse<'a>,
    pub(crate) clip: &'a SequenceClip,
    /// The clip's place in its track.
    pub(crate) index: usize,
}

/// One use of a track.
#[derive(Clone, Copy)]
pub(crate) struct TrackUse<'a> {
    pub(crate) instance: InstanceId,
    pub(crate) track: &'a Track,
    pub(crate) place: &'a Place,
}

/// A role's name as it is written somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub(crate) instance: InstanceId,
    pub(crate) written: &'a str,
    /// The track or role that has it.
    pub(crate) place: &'a Place,
}

pub(crate) struct Expansion<'a> {
    instances: Vec<Instance<'a>>,
    /// In the order in which the later wins.
    pub(crate) tracks: Vec<TrackUse<'a>>,
}

impl<'a> Expansion<'a> {
    pub(crate) fn new(root: Member<'a>) -> Self {
        let mut expansion = Self { instances: Vec::new(), tracks: Vec::new() };
        expansion.add(root, None);
        expansion
    }

    fn add(&mut self, member: Member<'a>, link: Option<Link<'a>>) {
        let instance = InstanceId(self.instances.len());
        self.instances.push(Instance { member, link, subtree: instance..instance });
        for (track_index, (track, place)) in member.tracks().enumerate() {
            let holder = TrackUse { instance, track, place };
            self.tracks.push(holder);
            let TrackKind::Sequence(children) = &track.kind else { continue };
            // Within a track, the clip that starts latest wins.
            let mut clips: Vec<_> = children.clips.iter().enumerate().collect();
            clips.sort_by_key(|(_, clip)| clip.start);
            for (index, clip) in clips {
                self.add(member.child(track_index, index, &clip.sequence), Some(Link { holder, clip, index }));
            }
        }
        self.instances[instance.0].subtree.end = InstanceId(self.instances.len());
    }

    pub(crate) fn instances(&self) -> impl Iterator<Item = (InstanceId, &Instance<'a>)> {
        self.instances.iter().enumerate().map(|(index, instance)| (InstanceId(index), instance))
    }

    /// The way from an instance up to the root.
    pub(crate) fn links(&self, instance: InstanceId) -> impl Iterator<Item = Link<'a>> {
        std::iter::successors(self[instance].link, |link| self[link.holder.instance].link)
    }

    /// What the root calls a role of an instance.
    pub(crate) fn role(&self, instance: InstanceId, written: &'a str) -> &'a str {
        self.links(instance).fold(written, |name, link| link.clip.roles.get(name).map_or(name, String::as_str))
    }

    /// The parent of every role that has one.
    pub(crate) fn parent_mentions(&self) -> impl Iterator<Item = Mention<'a>> {
        self.instances().flat_map(|(instance, Instance { member, .. })| {
            let parents = member.roles().filter_map(|(role, place)| Some((role.parent.as_deref()?, place)));
            parents.map(move |(written, place)| Mention { instance, written, place })
        })
    }

    /// Every role that a track refers to.
    pub(crate) fn track_mentions(&self) -> Vec<Mention<'a>> {
        let mut all = Vec::new();
        // A rename names a role only if the child has it, and then the child mentions it.
        let tracks = self.tracks.iter().filter(|used| !matches!(used.track.kind, TrackKind::Sequence(_)));
        for &TrackUse { instance, track, place } in tracks {
            for_each_role_of_track(track, |written| all.push(Mention { instance, written, place }));
        }
        all
    }
}

impl<'a> Index<InstanceId> for Expansion<'a> {
    type Output = Instance<'a>;

    fn index(&self, instance: InstanceId) -> &Instance<'a> {
        &self.instances[instance.0]
    }
}

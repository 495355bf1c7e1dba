//! Sorting and cropping a channel's keys, and saying so once for each animation.

use std::collections::{BTreeMap, BTreeSet};

use spark_sequencer::Time;

use super::pick::listed;
use super::plan::Channel;
use super::samples::{Between, Samples};
use super::scene::Scene;
use super::table::Table;
use super::target::{Owner, Reading, Slot};
use crate::json::Node;
use crate::placement::Placement;
use crate::text::quote;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Repair {
    Sorted,
    Cropped,
}

/// One kind of repair to one animation.
struct Record<'d> {
    first_channel: Node<'d>,
    /// Of the first channel: the key that was out of order, or the earliest.
    time: Time,
    owners: BTreeSet<Owner>,
}

pub(super) struct Repairs<'a, 'd> {
    placement: &'a Placement,
    /// By the animation's index.
    records: BTreeMap<(usize, Repair), Record<'d>>,
}

impl<'a, 'd> Repairs<'a, 'd> {
    pub(super) fn new(placement: &'a Placement) -> Self {
        Self { placement, records: BTreeMap::new() }
    }

    pub(super) fn sort(&mut self, samples: &mut Samples<'_>, owner: Owner, channel: &Channel<'d>) -> Option<()> {
        let Some(pair) = samples.times.windows(2).find(|pair| pair[1] < pair[0]) else { return Some(()) };
        self.note(Repair::Sorted, pair[1], owner, channel);
        samples.sort()
    }

    pub(super) fn crop(&mut self, samples: &mut Samples<'_>, owner: Owner, slot: &Slot, channel: &Channel<'d>) {
        let start = self.placement.zero;
        if samples.times[0] >= start {
            return;
        }
        self.note(Repair::Cropped, samples.times[0], owner, channel);
        // The include will make a step of the cropped segment, which must hold the value that it began with.
        let next_key = samples.times.iter().find(|time| **time >= start);
        let between = match slot {
            _ if next_key.is_some_and(|time| self.placement.has_cut_at(*time)) => Between::Held,
            Slot::Property(_, Reading::Flag) => Between::Held,
            Slot::Rotation => Between::Rotation,
            _ => Between::Numbers,
        };
        samples.crop(start, between);
    }

    fn note(&mut self, repair: Repair, time: Time, owner: Owner, channel: &Channel<'d>) {
        let begin = || Record { first_channel: channel.node, time, owners: BTreeSet::new() };
        self.records.entry((channel.animation, repair)).or_insert_with(begin).owners.insert(owner);
    }

    pub(super) fn warn(self, animations: &Table<'_>, scene: &Scene<'_>) {
        for ((animation, repair), Record { first_channel, time, owners }) in self.records {
            let subject =
                format!("the animation {} has keys of {}", listed(animations, [animation]), names(&owners, scene));
            match repair {
                Repair::Sorted => first_channel.warn(
                    format_args!("{subject} out of order, as at {time:.3}, so they are sorted"),
                    "see that the motion is as it was meant, or export it again",
                ),
                Repair::Cropped => first_channel.warn(
                    format_args!("{subject} before 0, as at {:.3}, so they are cropped", time - self.placement.zero),
                    "to play them, include the file with a later \"start\"; or export only the frames that are shown",
                ),
            }
        }
    }
}

fn names(owners: &BTreeSet<Owner>, scene: &Scene<'_>) -> String {
    const MOST: usize = 8;
    let shown: Vec<_> = owners.iter().take(MOST).map(|owner| quote(&owner.role(scene))).collect();
    match owners.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

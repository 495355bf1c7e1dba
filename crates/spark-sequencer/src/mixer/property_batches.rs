//! A layer's own batches of properties, which go straight from its pose to the sink when there is nothing to blend with.
//!
//! A sink is promised one batch for each path. So they wait until the mixer writes its own, and a path in which anything else
//! has a part goes through the mixer after all.

use alloc::vec::Vec;

use super::binding::SlotBinding;
use super::state::Mixer;
use crate::index::{BatchId, Id, RolePropertyId, Table};
use crate::sink::{EntitySink, Flags, Properties, PropertyRow, Report};
use crate::value::Value;

/// A layer with fewer properties leaves them to the mixer, whose batches are shared with the other layers.
const MANY: usize = 8;

#[derive(Debug)]
pub(super) struct PropertyBatches {
    /// Batch by batch. Each one's slot is its property.
    rows: Vec<PropertyRow>,
    /// With how many of the rows each has.
    batches: Vec<(BatchId, usize)>,
    flags: Table<RolePropertyId, Flags>,
    pub(super) state: Sending,
}

/// What has become of the properties of a layer's last pose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sending {
    /// The mixer knows them.
    Mixed,
    /// They are to be written in this update.
    Due,
    /// Only the pose knows what the sink was given.
    Sent,
}

impl PropertyBatches {
    pub(super) fn new(properties: usize) -> Option<Self> {
        (properties >= MANY).then(|| Self {
            rows: Vec::with_capacity(properties),
            batches: Vec::with_capacity(properties),
            flags: Table::filled(Flags::default(), properties),
            state: Sending::Mixed,
        })
    }

    /// After the bindings, one for each property, have changed.
    pub(super) fn refresh(&mut self, bindings: &[SlotBinding], mixer: &Mixer) {
        let driven = bindings
            .iter()
            .zip(0..)
            .filter_map(|(binding, slot)| Some(PropertyRow { entity: mixer.entity(binding.driven_slot()?), slot }));
        self.rows.clear();
        self.rows.extend(driven);
        let batch_of = |row: &PropertyRow| mixer.table.slots[bindings[row.slot as usize].slot()?].key.property;
        self.rows.sort_unstable_by_key(|row| (batch_of(row), row.slot));
        let runs = self.rows.chunk_by(|a, b| batch_of(a) == batch_of(b));
        self.batches.clear();
        self.batches.extend(runs.filter_map(|run| Some((batch_of(&run[0])?, run.len()))));
    }

    /// Writes them if they are due. Says whether the sink reported anything.
    pub(super) fn write(
        &mut self,
        bindings: &[SlotBinding],
        values: &[Value],
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) -> bool {
        if self.state != Sending::Due {
            return false;
        }
        self.state = Sending::Sent;
        let mut reported = false;
        let mut rest = &self.rows[..];
        for &(batch, count) in &self.batches {
            let rows;
            (rows, rest) = rest.split_at(count);
            if mixer.properties.is_left_to(batch, count) {
                let property = mixer.properties.property(batch);
                sink.properties(Properties::new(property, rows, values, &mut self.flags, &mut reported));
            } else {
                hand_to_mixer(rows, bindings, values, mixer);
            }
        }
        reported
    }

    /// Tells the mixer what the sink was last given, before the pose moves on.
    pub(super) fn recall_sent(&mut self, bindings: &[SlotBinding], values: &[Value], mixer: &mut Mixer) {
        self.state = Sending::Mixed;
        hand_to_mixer(&self.rows, bindings, values, mixer);
    }

    pub(super) fn take_report(&mut self, property: RolePropertyId) -> Option<Report> {
        self.flags.get_mut(property.index())?.report.take()
    }
}

fn hand_to_mixer(rows: &[PropertyRow], bindings: &[SlotBinding], values: &[Value], mixer: &mut Mixer) {
    for property in rows.iter().map(|row| row.slot as usize) {
        if let Some(slot) = bindings[property].driven_slot() {
            mixer.properties.blend(slot, &mixer.table.slots[slot], &values[property], 1.0);
        }
    }
}

//! Turning tracks into the records of banks.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::bank::{Bank, Banks, REACH};
use super::record::{EasedRecord, Record};
use super::shape::{Shape, Terms};
use crate::easing::{Easing, SharedTable, Table};
use crate::track::{Laps, Track};

/// Fewer curves than fill a block gain nothing from a bank of their own.
const MIN_CURVES: usize = 4;

/// One of each distinct easing that has a table.
#[derive(Clone, Debug, Default)]
pub(super) struct Easings {
    /// With its index in the streams' tables, once a stream uses it.
    known: BTreeMap<[u32; 5], (Easing, Option<u16>)>,
    pub(super) tables: Vec<SharedTable>,
}

impl Easings {
    /// The index of an easing's table, unless it has none or the indices have run out.
    fn index(&mut self, easing: &Easing) -> Option<u16> {
        if easing.is_linear() {
            return Some(0);
        }
        let table = easing.table()?;
        let (first, index) = self.known.entry(table.identity()).or_insert_with(|| (easing.clone(), None));
        if index.is_none() {
            if self.tables.is_empty() {
                self.tables.push(SharedTable::IDENTITY);
            }
            *index = Some(self.tables.len().try_into().ok()?);
            self.tables.push(SharedTable::of(first)?);
        }
        *index
    }

    /// Makes each easing of a track share the table of the first that equals it.
    pub(super) fn share<const W: usize>(&mut self, track: &mut Track<[f32; W]>) {
        for detail in track.segments.iter_mut().filter_map(|segment| segment.detail.as_mut()) {
            if let Some(identity) = detail.easing.table().map(Table::identity) {
                detail.easing = self.known.entry(identity).or_insert_with(|| (detail.easing.clone(), None)).0.clone();
            }
        }
    }
}

/// The records of one bank, curve by curve.
#[derive(Clone, Debug)]
pub(super) struct Records<S: Shape> {
    pub(super) firsts: Vec<EasedRecord<S>>,
    pub(super) rest: Vec<EasedRecord<S>>,
}

impl<S: Shape> Default for Records<S> {
    fn default() -> Self {
        Self { firsts: Vec::new(), rest: Vec::new() }
    }
}

impl<S: Shape> Records<S> {
    /// Adds a track's keys, and says whether it could. `shape` is given each segment's terms and the index of its key.
    pub(super) fn push<const W: usize, T: Terms<W>>(
        &mut self,
        output: u32,
        track: &Track<[f32; W]>,
        easings: &mut Easings,
        shape: impl Fn(T, usize) -> S,
    ) -> bool {
        let before = self.rest.len();
        let first = self.push_rest(output, track, easings, shape);
        match first {
            Some(first) => self.firsts.push(first),
            None => self.rest.truncate(before),
        }
        first.is_some()
    }

    /// Adds all of a track's records but the first, which it returns; or gives up part-way.
    fn push_rest<const W: usize, T: Terms<W>>(
        &mut self,
        lane: u32,
        Track { segments, first, last, .. }: &Track<[f32; W]>,
        easings: &mut Easings,
        shape: impl Fn(T, usize) -> S,
    ) -> Option<EasedRecord<S>> {
        let is_in_reach = [first, last].iter().all(|end| end.time.unsigned_abs() < REACH as u64);
        if !is_in_reach || self.rest.len() + segments.len() >= i32::MAX as usize {
            return None;
        }
        let held = |start: i64, value, key| {
            (Record { start: start as f64, reciprocal: 0.0, lane, shape: shape(T::held(value), key) }, 0)
        };
        let records = segments.iter().map(|segment| {
            let shape = shape(T::of(segment)?, segment.key);
            let easing = segment.detail.as_ref().map_or(Some(0), |detail| easings.index(&detail.easing))?;
            Some((Record { start: segment.start as f64, reciprocal: segment.reciprocal, lane, shape }, easing))
        });
        let mut records = records.chain([Some(held(last.time, last.value, last.key))]).peekable();
        // A record has its first value before it starts, so only a cut on the first key needs one more.
        let before_keys = held(0, first.value, first.key);
        let opens_with = |(record, _): &EasedRecord<S>| record.sample(f64::from(f32::MIN), None);
        let has_cut = segments.first().map_or(last.key, |segment| segment.key) != first.key;
        let opening =
            records.next_if(|record| !has_cut && record.as_ref().map(opens_with) == Some(opens_with(&before_keys)));
        for record in records {
            self.rest.push(record?);
        }
        opening.unwrap_or(Some(before_keys))
    }

    /// If they are most of the curves up to the last of them, gives each of the others a lane too. They are then sampled in
    /// place, and whatever has those others must write over the result.
    pub(super) fn fill_gaps(&mut self) {
        let Some(&(last, _)) = self.firsts.last() else { return };
        let own = self.firsts.len();
        if own == last.lane as usize + 1 || own < 3 * (last.lane as usize + 1 - own) {
            return;
        }
        let mut own = core::mem::take(&mut self.firsts).into_iter().peekable();
        let lanes = 0..=last.lane;
        self.firsts = lanes
            .map(|lane| own.next_if(|(record, _)| record.lane == lane).unwrap_or((Record { lane, ..last }, 0)))
            .collect();
    }

    pub(super) fn into_bank(self, laps: Option<Laps>) -> Bank<S> {
        Bank::new(self.firsts, self.rest, laps)
    }
}

/// Moves into banks those of `curves`, each with its output, that `push` takes and that have enough like them.
pub(super) fn gather<const W: usize, S: Shape, C>(
    curves: &mut Vec<(u32, C)>,
    track: impl Fn(&C) -> &Track<[f32; W]>,
    mut push: impl FnMut(&mut Records<S>, u32, &C) -> bool,
) -> Banks<S> {
    if curves.len() < MIN_CURVES {
        return Banks::new(Vec::new());
    }
    let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for own in curves.iter().filter(|(_, curve)| track(curve).only_holds_or_repeats()) {
        families.entry(track(&own.1).laps()).or_default().push(own);
    }
    let mut banks = Vec::new();
    let mut taken = Vec::new();
    for (laps, family) in families.into_iter().filter(|(_, family)| family.len() >= MIN_CURVES) {
        let mut records = Records::default();
        for (output, curve) in family {
            push(&mut records, *output, curve);
        }
        if records.firsts.len() >= MIN_CURVES {
            taken.extend(records.firsts.iter().map(|(record, _)| record.lane));
            banks.push(records.into_bank(laps));
        }
    }
    taken.sort_unstable();
    curves.retain(|(output, _)| taken.binary_search(output).is_err());
    Banks::new(banks)
}

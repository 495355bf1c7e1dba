//! Views of the columns that an [`EntitySink`](super::EntitySink) receives.

use alloc::sync::Arc;
use core::cell::Cell;

use spark_curves::Time;

use crate::ids::{ClipId, EntityId, PlayerId, PropertyId};
use crate::pose::{Columns, Row};
use crate::value::{PartialTransform, Value, ValueKind};

/// What passes between a sink and the mixer about one item, beside its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    pub(crate) jump: bool,
    pub(crate) report: Option<Report>,
}

/// Why a sink could not write an item. If it says both, the later variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Report {
    Missing,
    Gone,
}

/// Where a sink's reports about the items of one batch go.
#[derive(Clone, Copy, Debug)]
struct Reports<'a> {
    flags: &'a [Cell<Flags>],
    any: &'a Cell<bool>,
}

impl<'a> Reports<'a> {
    fn new(flags: &'a mut [Flags], any: &'a mut bool) -> Self {
        Self { flags: Cell::from_mut(flags).as_slice_of_cells(), any: Cell::from_mut(any) }
    }

    #[cold]
    fn raise(self, owner: u32, report: Report) {
        if let Some(flags) = self.flags.get(owner as usize) {
            flags.set(Flags { report: flags.get().report.max(Some(report)), ..flags.get() });
            self.any.set(true);
        }
    }
}

/// A batch of transforms. Iterate over it.
#[derive(Clone, Debug)]
pub struct Transforms<'a> {
    rows: core::slice::Iter<'a, Row>,
    vectors: &'a [[f32; 3]],
    rotations: &'a [[f32; 4]],
    all_jump: bool,
    reports: Reports<'a>,
}

/// One entity of a batch of [`Transforms`]. A channel that is `None` must be left as it is.
#[derive(Clone, Copy, Debug)]
pub struct TransformItem<'a> {
    row: &'a Row,
    vectors: &'a [[f32; 3]],
    rotations: &'a [[f32; 4]],
    all_jump: bool,
    reports: Reports<'a>,
}

impl<'a> Transforms<'a> {
    /// `flags` is indexed by each row's owner. `reported` is set if the sink raises any.
    pub(crate) fn new(
        rows: &'a [Row],
        columns: &'a Columns,
        all_jump: bool,
        flags: &'a mut [Flags],
        reported: &'a mut bool,
    ) -> Self {
        let reports = Reports::new(flags, reported);
        Self { rows: rows.iter(), vectors: &columns.vectors, rotations: &columns.rotations, all_jump, reports }
    }
}

impl<'a> Iterator for Transforms<'a> {
    type Item = TransformItem<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { vectors, rotations, all_jump, reports, .. } = *self;
        self.rows.next().map(|row| TransformItem { row, vectors, rotations, all_jump, reports })
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        let Self { vectors, rotations, all_jump, reports, .. } = *self;
        self.rows.nth(n).map(|row| TransformItem { row, vectors, rotations, all_jump, reports })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Transforms<'_> {}

impl TransformItem<'_> {
    /// Whose transform it is.
    #[inline]
    pub fn entity(&self) -> EntityId {
        self.row.entity
    }

    /// The position, if it is driven.
    #[inline]
    pub fn position(&self) -> Option<[f32; 3]> {
        self.vectors.get(self.row.cells.position as usize).copied()
    }

    /// The rotation as a unit quaternion `[x, y, z, w]`, if it is driven.
    #[inline]
    pub fn rotation(&self) -> Option<[f32; 4]> {
        self.rotations.get(self.row.cells.rotation as usize).copied()
    }

    /// The scale, if it is driven.
    #[inline]
    pub fn scale(&self) -> Option<[f32; 3]> {
        self.vectors.get(self.row.cells.scale as usize).copied()
    }

    /// All three channels.
    #[inline]
    pub fn transform(&self) -> PartialTransform {
        PartialTransform::new(self.position(), self.rotation(), self.scale())
    }

    /// Whether it moved discontinuously in this update: a first frame, cut, seek, loop seam or skip.
    /// Motion blur and physics interpolation should reset.
    #[inline]
    pub fn is_jump(&self) -> bool {
        self.all_jump || self.reports.flags.get(self.row.owner as usize).is_some_and(|flags| flags.get().jump)
    }

    /// Says that the entity no longer exists. Its players report that once and pass it over from then on.
    #[inline]
    pub fn report_gone(&self) {
        self.reports.raise(self.row.owner, Report::Gone);
    }

    /// Says that the entity exists but has no transform. Its players report that once and send it no more of them.
    #[inline]
    pub fn report_missing(&self) {
        self.reports.raise(self.row.owner, Report::Missing);
    }
}

/// Which property a batch or a read is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub(crate) path: Arc<str>,
    pub(crate) id: PropertyId,
    pub(crate) kind: ValueKind,
}

impl Property {
    /// The path as the sequence has it, such as `light.intensity`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What [`resolve_property`](super::EntitySink::resolve_property) gave for the path.
    pub fn id(&self) -> PropertyId {
        self.id
    }

    /// The kind of value that the track holds. A read should give this kind if it can, so that the two can be mixed.
    pub fn kind(&self) -> ValueKind {
        self.kind
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PropertyRow {
    pub(crate) entity: EntityId,
    /// Where its value and flags are.
    pub(crate) slot: u32,
}

/// A batch of values of one property. Iterate over it.
#[derive(Clone, Debug)]
pub struct Properties<'a> {
    property: &'a Property,
    rows: core::slice::Iter<'a, PropertyRow>,
    values: &'a [Value],
    reports: Reports<'a>,
}

/// One entity of a batch of [`Properties`].
#[derive(Clone, Copy, Debug)]
pub struct PropertyItem<'a> {
    row: PropertyRow,
    value: &'a Value,
    reports: Reports<'a>,
}

impl<'a> Properties<'a> {
    pub(crate) fn new(
        property: &'a Property,
        rows: &'a [PropertyRow],
        values: &'a [Value],
        flags: &'a mut [Flags],
        reported: &'a mut bool,
    ) -> Self {
        Self { property, rows: rows.iter(), values, reports: Reports::new(flags, reported) }
    }

    /// Which property the values are for.
    pub fn property(&self) -> &'a Property {
        self.property
    }
}

impl<'a> Iterator for Properties<'a> {
    type Item = PropertyItem<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let row = *self.rows.next()?;
        Some(PropertyItem { row, value: self.values.get(row.slot as usize)?, reports: self.reports })
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        let row = *self.rows.nth(n)?;
        Some(PropertyItem { row, value: self.values.get(row.slot as usize)?, reports: self.reports })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Properties<'_> {}

impl<'a> PropertyItem<'a> {
    /// Whose property it is.
    #[inline]
    pub fn entity(&self) -> EntityId {
        self.row.entity
    }

    /// The value to write.
    #[inline]
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// Says that the entity no longer exists. Its players report that once and pass it over from then on.
    pub fn report_gone(&self) {
        self.reports.raise(self.row.slot, Report::Gone);
    }

    /// Says that the entity lacks the property, or cannot take a value of this kind. Its players report that once and
    /// send it no more of them.
    pub fn report_missing(&self) {
        self.reports.raise(self.row.slot, Report::Missing);
    }
}

/// One of the game's own animation clips, as it should be playing now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActiveClip {
    /// Who plays it.
    pub entity: EntityId,
    /// The game's name for it.
    pub clip: Arc<str>,
    /// The clip's own time. It is not wrapped: only the game knows how long the clip is.
    pub time: Time,
    /// From 0 to 1, after the clip's own blends, its player's weight, and players above with clips for this entity.
    pub weight: f32,
    /// Which player it comes from.
    pub player: PlayerId,
    /// The same for as long as it plays. Two clips of one name that overlap differ in it.
    pub id: ClipId,
    /// Whether its time did not run here from the last update's: it has just begun, or there was a seek, a skip or a seam.
    pub jump: bool,
}

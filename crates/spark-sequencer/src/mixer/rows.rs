//! The rows of the mixer's batch of transforms, cached from one update to the next.
//!
//! A batch has a row for each entity, which says which of its channels have a value. Making the rows of a crowd costs
//! about as much as blending it, and nearly every update wants the same rows as the last. So they are left in place, with
//! a note of their *layout*: the [`Stamp`] of the one layer whose routes made all of them.
//!
//! ```text
//!             the same layer comes first again: the rows stay as they are
//!           +-----------------------------------------------------------------+
//!           |                                                                 v
//!    last update's rows ---- anything else: clear them and start again ---> this update's rows
//! ```
//!
//! A layer above it adds no rows if its routes are known to be [covered by](Routes::covered_by) that layout. Any other
//! change to the rows or their flags gives up the layout, so that the next update starts again.
//!
//! Until they are reused or cleared, last update's rows also say what the mixer last wrote.

use alloc::vec::Vec;

use super::routes::{Routes, Stamp};
use crate::ids::EntityId;
use crate::index::{Id, SlotId, Table, reserve_total};
use crate::pose::{Axes, Cells, Columns, Row};
use crate::sink::{Flags, Report, Transforms};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Age {
    LastUpdate,
    #[default]
    ThisUpdate,
}

#[derive(Debug, Default)]
pub(super) struct RowCache {
    /// Each one's owner is its slot.
    rows: Vec<Row>,
    /// Where each slot's row is.
    places: Table<SlotId, Option<u32>>,
    /// Only a slot that has a row has any set.
    flags: Table<SlotId, Flags>,
    age: Age,
    layout: Option<Stamp>,
}

impl RowCache {
    pub(super) fn make_room_for(&mut self, slot: SlotId) {
        self.places.grow_to(slot, None);
        self.flags.grow_to(slot, Flags::default());
        reserve_total(&mut self.rows, self.places.len());
    }

    pub(super) fn begin_update(&mut self) {
        self.age = Age::LastUpdate;
    }

    /// The cells that the last batch had for a slot. Valid until this update's blending begins.
    pub(super) fn last_written(&self, slot: SlotId, entity: EntityId) -> Cells {
        let row = self.places[slot].map(|place| &self.rows[place as usize]);
        // The slot may have been another entity's then.
        row.filter(|row| row.entity == entity).map_or(Cells::NONE, |row| row.cells)
    }

    /// Makes the rows reach every cell of `routes`. Calls `added` with the index of each route that brings new cells,
    /// its slot and those cells.
    ///
    /// At full weight a layer overwrites its cells, whatever they hold. So `added`, which fills them first, is called only
    /// for one that `needs_bases`.
    #[inline]
    pub(super) fn cover(
        &mut self,
        routes: &mut Routes,
        needs_bases: bool,
        mut added: impl FnMut(usize, SlotId, Cells),
    ) {
        match self.age {
            Age::LastUpdate if self.layout == Some(routes.stamp) => {
                self.age = Age::ThisUpdate;
                if needs_bases {
                    for (index, row) in self.rows.iter().enumerate() {
                        added(index, SlotId::new(row.owner as usize), row.cells);
                    }
                }
            }
            Age::ThisUpdate if self.layout.is_some() && self.layout == routes.covered_by => {}
            Age::LastUpdate | Age::ThisUpdate => {
                self.clear_if_old();
                let is_first = self.rows.is_empty();
                if self.add_rows(routes, |index, slot, cells| {
                    if needs_bases {
                        added(index, slot, cells);
                    }
                }) {
                    // Two roles that one entity plays share a row.
                    self.layout = (is_first && self.rows.len() == routes.rows.len()).then_some(routes.stamp);
                } else {
                    routes.covered_by = self.layout;
                }
            }
        }
    }

    /// Says whether anything was new.
    #[inline]
    fn add_rows(&mut self, routes: &Routes, mut added: impl FnMut(usize, SlotId, Cells)) -> bool {
        let mut any = false;
        for (index, route) in routes.rows.iter().enumerate() {
            let slot = SlotId::new(route.owner as usize);
            let place = &mut self.places[slot];
            let new_cells = match *place {
                Some(place) => {
                    let row = &mut self.rows[place as usize];
                    let both = row.cells.union(route.cells);
                    if both == row.cells {
                        continue;
                    }
                    let new_cells = route.cells.only(!row.cells.channels());
                    row.cells = both;
                    new_cells
                }
                None => {
                    *place = Some(self.rows.len() as u32);
                    self.rows.push(*route);
                    route.cells
                }
            };
            any = true;
            added(index, slot, new_cells);
        }
        any
    }

    /// Whether no layer has been blended in this update.
    pub(super) fn is_unused(&self) -> bool {
        self.age == Age::LastUpdate
    }

    /// The cells of a slot's row, which is made if need be.
    #[inline]
    pub(super) fn cells_mut(&mut self, slot: SlotId, entity: EntityId) -> &mut Cells {
        self.clear_if_old();
        self.layout = None;
        let place = self.places[slot].get_or_insert_with(|| {
            self.rows.push(Row { entity, cells: Cells::NONE, owner: slot.index() as u32 });
            self.rows.len() as u32 - 1
        });
        &mut self.rows[*place as usize].cells
    }

    /// Gives a slot a row, in place of any that it has.
    pub(super) fn replace(&mut self, slot: SlotId, entity: EntityId, cells: Cells) {
        self.cells_mut(slot, entity);
        if let Some(place) = self.places[slot] {
            self.rows[place as usize] = Row { entity, cells, owner: slot.index() as u32 };
        }
    }

    /// The channels that layers have given a slot in this update.
    pub(super) fn channels(&self, slot: SlotId) -> Axes {
        let place = self.places[slot].filter(|_| self.age == Age::ThisUpdate);
        place.map_or(Axes::EMPTY, |place| self.rows[place as usize].cells.channels())
    }

    /// Does nothing unless the slot has a row in this update.
    pub(super) fn flag_jump(&mut self, slot: SlotId) {
        if self.age == Age::ThisUpdate && self.places[slot].is_some() {
            self.flags[slot].jump = true;
            self.layout = None;
        }
    }

    /// Hands this update's rows to `write`, if there are any. Says whether the sink reported anything.
    pub(super) fn write(&mut self, columns: &Columns, write: impl FnOnce(Transforms<'_>)) -> bool {
        self.clear_if_old();
        let mut reported = false;
        if !self.rows.is_empty() {
            write(Transforms::new(&self.rows, columns, false, &mut self.flags, &mut reported));
        }
        if reported {
            self.layout = None;
        }
        reported
    }

    pub(super) fn report(&self, slot: SlotId) -> Option<Report> {
        self.flags[slot].report
    }

    #[inline]
    fn clear_if_old(&mut self) {
        if self.age == Age::LastUpdate {
            self.age = Age::ThisUpdate;
            self.layout = None;
            for row in self.rows.drain(..) {
                let slot = SlotId::new(row.owner as usize);
                self.places[slot] = None;
                self.flags[slot] = Flags::default();
            }
        }
    }
}

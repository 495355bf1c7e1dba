//! Finding one type of component on many entities.

use std::sync::{Mutex, PoisonError};

use hecs::{Component, PreparedQuery, PreparedView, World};

/// A view visits every archetype when it is opened, at about this many for the price of finding one entity without it.
const ARCHETYPES_PER_LOOKUP: usize = 2;

struct Prepared<C: Component>(PreparedQuery<&'static mut C>);

// SAFETY: `PreparedQuery` is `!Send` only because it keeps the column pointers of its last view. They own nothing, and
// `view_mut` overwrites them all from the world that it is lent before any is read.
#[allow(unsafe_code)]
unsafe impl<C: Component> Send for Prepared<C> {}

/// The mutex is never locked: it only makes the adapter `Sync`.
pub(crate) struct Views<C: Component>(Mutex<Prepared<C>>);

impl<C: Component> Views<C> {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Prepared(PreparedQuery::new())))
    }

    /// `None` if so few `lookups` are quicker without a view.
    #[inline]
    pub(crate) fn open<'a>(
        &'a mut self,
        world: &'a mut World,
        lookups: usize,
    ) -> Option<PreparedView<'a, &'static mut C>> {
        let query = &mut self.0.get_mut().unwrap_or_else(PoisonError::into_inner).0;
        let is_long = lookups * ARCHETYPES_PER_LOOKUP > world.archetypes().len();
        is_long.then(|| query.view_mut(world))
    }
}

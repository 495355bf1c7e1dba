//! All that a cruising player of one entity needs, in one piece.
//!
//! A layer's working space is spread over some twenty cache lines and three allocations. With a thousand doors, pickups or
//! tweens, fetching those costs far more than the curves do. So while such a player cruises it carries a copy of the little
//! that it uses, and samples straight into the mixer's convoy.

use spark_curves::{CurveSet, SetCursor, Time};

use super::state::Mixer;
use crate::pose::{Placing, Row};
use crate::sink::EntitySink;

#[derive(Debug)]
pub(crate) struct Solo {
    /// They have no more lanes than a transform has channels, so the cursor owns no memory.
    pub(super) curves: CurveSet,
    pub(super) cursor: SetCursor,
    /// Its cells are lanes of those.
    pub(super) row: Row,
    pub(super) origin: Option<Placing>,
}

impl Solo {
    #[inline(always)]
    pub(crate) fn play(&mut self, time: Time, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        // The lanes hold another player's values, but sampling writes every one that the row names.
        let (vectors, rotations) = mixer.convoy.add_lanes(&self.row, sink);
        self.curves.sample(&mut self.cursor, time, &mut [], vectors, rotations);
        if let Some(origin) = &self.origin {
            origin.move_cells(self.row.cells, vectors, rotations);
        }
    }
}

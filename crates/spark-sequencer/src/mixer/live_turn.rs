//! The way round of a blend between players, or with the game's camera. Only the last update can say which way it has
//! been going.

use alloc::sync::Arc;

use crate::pose::{Turn, View};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LiveTurn {
    pub(crate) turn: Turn,
    pub(crate) under: Side,
    pub(crate) over: Side,
}

/// What one side of the blend shows. A cut is told from this and not from jump flags, since a load sets those too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Side {
    /// Itself on the way from one camera to another.
    Blend,
    Camera(Option<Arc<str>>),
}

impl LiveTurn {
    /// Keeps to the way round of `last`, unless a side has cut to another camera, which begins a new blend.
    pub(super) fn after(last: Option<Self>, under: &View, over: &View, is_leaving: bool) -> Self {
        let mut now = Self { turn: Turn::between(under, over), under: Side::of(under), over: Side::of(over) };
        if let Some(last) = last.filter(|last| last.under.leads_to(&now.under) && last.over.leads_to(&now.over)) {
            now.turn = last.turn.continued(now.turn);
        } else if is_leaving {
            now.turn = now.turn.for_blend_out();
        }
        now
    }
}

impl Side {
    fn of(view: &View) -> Self {
        if view.is_blend { Self::Blend } else { Self::Camera(view.camera.name.clone()) }
    }

    fn leads_to(&self, next: &Self) -> bool {
        *self == Self::Blend || *next == Self::Blend || self == next
    }
}

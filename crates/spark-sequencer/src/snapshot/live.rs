//! The chunks for what is live in a player. Once released, no tag or body ever changes.

use alloc::vec::Vec;

use super::saved::SavedPlayer;
use crate::eval::{Anchor, AnchorKey, CheckpointTime, Edge, LiveTrail, Sighting, TurnKey, TurnRecord, ViewSource};
use crate::index::{Id, TrailId};
use crate::mixer::{LiveTurn, Pull, Side};
use crate::pose::{Turn, is_near_unit};
use crate::sequence::CameraRef;
use crate::value::all_finite;
use crate::wire::live::{self, SavedEdge, SavedSide};
use crate::wire::{Extension, Need};

pub(super) const MISFIT: &str = "holds a state that no player can be in";

pub(super) const ANCHORS: Extension<SavedPlayer> = Extension {
    tag: b"ANCH",
    need: Need::Required,
    write: |player, out| {
        if !player.live.memory.anchors.is_empty() {
            out.write(&player.live.memory.anchors.iter().map(freeze_anchor).collect::<Vec<_>>());
        }
    },
    read: |player, chunk, reader| {
        let anchors = &mut player.live.memory.anchors;
        *anchors = chunk.body::<Vec<_>>(reader)?.into_iter().map(thaw_anchor).collect();
        let is_valid = |Anchor { pose, .. }: &Anchor| pose.is_valid() && is_near_unit(pose.rotation);
        if anchors.iter().all(is_valid) { Ok(()) } else { Err(chunk.fault(MISFIT)) }
    },
};

pub(super) const SIGHTINGS: Extension<SavedPlayer> = Extension {
    tag: b"SEEN",
    // A release without it forgets where a role was anyway.
    need: Need::Optional,
    write: |player, out| {
        let freeze = |&(role, Sighting { transform, is_in_world, parent })| live::Sighting {
            role: freeze_id(role),
            transform,
            is_in_world,
            parent,
        };
        if !player.live.memory.sightings.is_empty() {
            out.write(&player.live.memory.sightings.iter().map(freeze).collect::<Vec<_>>());
        }
    },
    read: |player, chunk, reader| {
        for live::Sighting { role, transform, is_in_world, parent } in chunk.body::<Vec<_>>(reader)? {
            if transform.valid() != transform || parent.is_some_and(|parent| !parent.is_valid()) {
                return Err(chunk.fault(MISFIT));
            }
            player.live.memory.sightings.push((thaw_id(role), Sighting { transform, is_in_world, parent }));
        }
        Ok(())
    },
};

pub(super) const TRAILS: Extension<SavedPlayer> = Extension {
    tag: b"TRAL",
    need: Need::Required,
    write: |player, out| {
        let freeze = |(id, LiveTrail { history, time, clock, position }): &(TrailId, LiveTrail)| live::Trail {
            source: freeze_id(*id),
            history: history.iter().copied().collect(),
            time: *time,
            clock: *clock,
            position: *position,
        };
        if !player.live.memory.trails.is_empty() {
            out.write(&player.live.memory.trails.iter().map(freeze).collect::<Vec<_>>());
        }
    },
    read: |player, chunk, reader| {
        for live::Trail { source, history, time, clock, position } in chunk.body::<Vec<_>>(reader)? {
            if !(all_finite(history.as_flattened()) && all_finite(&position)) || time.ticks() < 0 {
                return Err(chunk.fault(MISFIT));
            }
            player
                .live
                .memory
                .trails
                .push((thaw_id(source), LiveTrail { history: history.into(), time, clock, position }));
        }
        Ok(())
    },
};

pub(super) const CAMERA: Extension<SavedPlayer> = Extension {
    tag: b"VIEW",
    // A release without it blends in its own way.
    need: Need::Optional,
    write: |player, out| {
        let record = |&TurnRecord { key: TurnKey { from, to, at }, turn, .. }| live::Checkpoint {
            from: freeze_source(from),
            to: freeze_source(to),
            tick: at.tick,
            trimmed: at.trimmed.map(|(instance, time)| (freeze_id(instance), time)),
            turn: freeze_turn(turn),
        };
        let stored = live::Camera {
            checkpoints: player.live.memory.turns.iter().map(record).collect(),
            turn: player.live.turn.clone().map(freeze_live_turn),
            pull: player.live.pull.map(|Pull { fraction, elapsed }| (fraction, elapsed)),
        };
        if !stored.checkpoints.is_empty() || stored.turn.is_some() || stored.pull.is_some() {
            out.write(&stored);
        }
    },
    read: |player, chunk, reader| {
        let stored: live::Camera = chunk.body(reader)?;
        let misfit = || chunk.fault(MISFIT);
        for live::Checkpoint { from, to, tick, trimmed, turn } in stored.checkpoints {
            let at = CheckpointTime { tick, trimmed: trimmed.map(|(instance, time)| (thaw_id(instance), time)) };
            let key = TurnKey { from: thaw_source(from), to: thaw_source(to), at };
            let turn = thaw_turn(turn).ok_or_else(misfit)?;
            player.live.memory.turns.push(TurnRecord { key, turn, is_used: false, is_guess: false });
        }
        player.live.turn = stored.turn.map(|turn| thaw_live_turn(turn).ok_or_else(misfit)).transpose()?;
        player.live.pull = stored.pull.map(|(fraction, elapsed)| Pull { fraction, elapsed });
        if player.live.pull.is_none_or(|pull| (0.0..=1.0).contains(&pull.fraction)) { Ok(()) } else { Err(misfit()) }
    },
};

pub(super) fn freeze_id<I: Id>(id: I) -> u32 {
    id.index() as u32
}

/// An id that the sequence does not have is never looked up.
pub(super) fn thaw_id<I: Id>(index: u32) -> I {
    I::new(index as usize)
}

fn freeze_anchor(anchor: &Anchor) -> live::Anchor {
    let edge = match anchor.key.edge {
        Edge::Start(span) => SavedEdge::Start { span: freeze_id(span) },
        Edge::End(span) => SavedEdge::End { span: freeze_id(span) },
        Edge::LookEnd(driver) => SavedEdge::LookEnd { driver: freeze_id(driver) },
    };
    live::Anchor { edge, tick: anchor.key.tick, pose: anchor.pose }
}

fn thaw_anchor(live::Anchor { edge, tick, pose }: live::Anchor) -> Anchor {
    let edge = match edge {
        SavedEdge::Start { span } => Edge::Start(thaw_id(span)),
        SavedEdge::End { span } => Edge::End(thaw_id(span)),
        SavedEdge::LookEnd { driver } => Edge::LookEnd(thaw_id(driver)),
    };
    Anchor { key: AnchorKey { edge, tick }, pose, is_guess: false }
}

fn freeze_source(source: ViewSource) -> Option<(u32, u32)> {
    match source {
        ViewSource::Camera(CameraRef { instance, camera }) => Some((freeze_id(instance), freeze_id(camera))),
        ViewSource::Gameplay => None,
    }
}

fn thaw_source(stored: Option<(u32, u32)>) -> ViewSource {
    let camera = |(instance, camera)| CameraRef { instance: thaw_id(instance), camera: thaw_id(camera) };
    stored.map(camera).map_or(ViewSource::Gameplay, ViewSource::Camera)
}

fn freeze_turn(Turn { is_same_subject, yaw, bank, roll, orbit }: Turn) -> live::Turn {
    live::Turn { is_same_subject, yaw, bank, roll, orbit }
}

fn thaw_turn(live::Turn { is_same_subject, yaw, bank, roll, orbit }: live::Turn) -> Option<Turn> {
    let is_valid = [yaw, bank, roll, orbit].iter().all(|angle| angle.abs() <= f64::from(f32::MAX));
    is_valid.then_some(Turn { is_same_subject, yaw, bank, roll, orbit })
}

fn freeze_live_turn(LiveTurn { turn, under, over }: LiveTurn) -> live::LiveTurn {
    let freeze = |side| match side {
        Side::Blend => SavedSide::Blend,
        Side::Camera(name) => SavedSide::Camera { name },
    };
    live::LiveTurn { turn: freeze_turn(turn), under: freeze(under), over: freeze(over) }
}

fn thaw_live_turn(live::LiveTurn { turn, under, over }: live::LiveTurn) -> Option<LiveTurn> {
    let thaw = |side| match side {
        SavedSide::Blend => Side::Blend,
        SavedSide::Camera { name } => Side::Camera(name),
    };
    Some(LiveTurn { turn: thaw_turn(turn)?, under: thaw(under), over: thaw(over) })
}

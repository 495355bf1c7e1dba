//! What a saved player may have beyond version 1. Once released, neither a tag nor a body ever changes.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::live::{ANCHORS, CAMERA, SIGHTINGS, TRAILS};
use super::saved::{PendingOrder, SavedPlayer, SavedSpan};
use super::story::{STORY, VOICES};
use crate::ids::PlayerId;

use crate::playback::{Entrance, Queued};
use crate::pose::CompiledSpan;
use crate::value::Value;
use crate::wire::staging::{self, SavedEntrance};
use crate::wire::{Extension, Need, v1};

pub(super) const EXTENSIONS: &[Extension<SavedPlayer>] = &[
    ORDER,
    LOST_ROLES,
    HAND_OVERS,
    ANCHORS,
    SIGHTINGS,
    TRAILS,
    CAMERA,
    WRITTEN,
    SPANS,
    OWN_SEQUENCE,
    QUEUED,
    ORIGIN_ROLE,
    STORY,
    VOICES,
];

const MISFIT: &str = "does not fit its player";

const ORDER: Extension<SavedPlayer> = Extension {
    tag: b"ORDR",
    // Without it another player would have the last word on a value, or events would come in another order.
    need: Need::Required,
    write: |player, out| {
        if player.order != PendingOrder::default() {
            out.write(&(player.order.ends.clone(), player.order.undelivered.clone()));
        }
    },
    read: |player, chunk, reader| {
        let (ends, undelivered): (Vec<u32>, Vec<u32>) = chunk.body(reader)?;
        let fits = ends.len() == player.stored.ends.len() && undelivered.len() == player.stored.undelivered.len();
        if !(fits && ends.is_sorted() && undelivered.is_sorted()) {
            return Err(chunk.fault(MISFIT));
        }
        player.order = PendingOrder { ends, undelivered };
        Ok(())
    },
};

const LOST_ROLES: Extension<SavedPlayer> = Extension {
    tag: b"LOST",
    // Without it an end would leave its values on entities that it never drove.
    need: Need::Required,
    write: |player, out| {
        if player.lost_roles.iter().any(|roles| !roles.is_empty()) {
            out.write(&player.lost_roles);
        }
    },
    read: |player, chunk, reader| {
        player.lost_roles = chunk.body(reader)?;
        if player.lost_roles.len() != player.stored.ends.len() {
            return Err(chunk.fault(MISFIT));
        }
        Ok(())
    },
};

const HAND_OVERS: Extension<SavedPlayer> = Extension {
    tag: b"KEEP",
    // Without it the game would never get the entities that it is to keep.
    need: Need::Required,
    write: |player, out| {
        if !player.hand_overs.is_empty() {
            out.write(&player.hand_overs);
        }
    },
    read: |player, chunk, reader| {
        player.hand_overs = chunk.body(reader)?;
        let fits = player.hand_overs.is_sorted() && player.hand_overs.last() < Some(&player.stored.ends.len());
        if fits { Ok(()) } else { Err(chunk.fault(MISFIT)) }
    },
};

const WRITTEN: Extension<SavedPlayer> = Extension {
    tag: b"WRIT",
    // A release without it takes its own output for the game's anyway.
    need: Need::Optional,
    write: |player, out| {
        if player.stored.settings.rereads_base {
            out.write(&(player.written_transforms.clone(), player.written_properties.clone()));
        }
    },
    read: |player, chunk, reader| {
        (player.written_transforms, player.written_properties) = chunk.body(reader)?;
        let fits = player.written_transforms.len() == player.stored.transform_bases.len()
            && player.written_properties.len() == player.stored.property_bases.len()
            && player.written_transforms.iter().all(|written| written.valid() == *written)
            && player.written_properties.iter().flatten().all(Value::is_valid);
        if fits { Ok(()) } else { Err(chunk.fault(MISFIT)) }
    },
};

const SPANS: Extension<SavedPlayer> = Extension {
    tag: b"SPNS",
    // Without it the events that stand in for the spans would fire.
    need: Need::Required,
    write: |player, out| {
        fn freeze(saved: &SavedSpan) -> staging::PassedSpan<'_> {
            let SavedSpan { span, begin, end, begin_time, end_time } = saved;
            let span = staging::Span::freeze(&span.cue);
            staging::PassedSpan { span, begin: *begin, end: *end, begin_time: *begin_time, end_time: *end_time }
        }
        if !player.spans.is_empty() {
            out.write(&player.spans.iter().map(freeze).collect::<Vec<_>>());
        }
    },
    read: |player, chunk, reader| {
        let mut is_taken = vec![false; player.stored.undelivered.len()];
        let mut take = |index: usize| {
            let is_event = matches!(player.stored.undelivered.get(index)?.message, v1::Message::Event { .. });
            (is_event && !core::mem::replace(&mut is_taken[index], true)).then_some(())
        };
        let thaw = |staging::PassedSpan { span, begin, end, begin_time, end_time }| {
            take(begin).and_then(|()| take(end)).filter(|()| begin < end)?;
            Some(SavedSpan { span: Arc::new(CompiledSpan::new(&span.thaw())?), begin, end, begin_time, end_time })
        };
        let spans: Option<_> = chunk.body::<Vec<_>>(reader)?.into_iter().map(thaw).collect();
        player.spans = spans.ok_or_else(|| chunk.fault(MISFIT))?;
        Ok(())
    },
};

const OWN_SEQUENCE: Extension<SavedPlayer> = Extension {
    tag: b"OWNS",
    need: Need::Required,
    write: |player, out| {
        if let Some(bytes) = &player.own_sequence {
            out.write(bytes);
        }
    },
    read: |player, chunk, reader| chunk.body(reader).map(|bytes| player.own_sequence = Some(bytes)),
};

const QUEUED: Extension<SavedPlayer> = Extension {
    tag: b"WAIT",
    need: Need::Required,
    write: |player, out| {
        if let Some(Queued { after, ends_before, entrance }) = player.queued {
            let entrance = match entrance {
                Entrance::Beginning => SavedEntrance::Beginning,
                Entrance::At(time) => SavedEntrance::At { time },
                Entrance::CatchUp(time) => SavedEntrance::CatchUp { time },
            };
            out.write(&staging::Queued { after: after.0, ends_before, entrance });
        }
    },
    read: |player, chunk, reader| {
        let staging::Queued { after, ends_before, entrance } = chunk.body(reader)?;
        let entrance = match entrance {
            SavedEntrance::Beginning => Entrance::Beginning,
            SavedEntrance::At { time } => Entrance::At(time),
            SavedEntrance::CatchUp { time } => Entrance::CatchUp(time),
        };
        player.queued = Some(Queued { after: PlayerId(after), ends_before, entrance });
        let fits = player.stored.position.run == v1::Run::Stopped && !player.stored.settings.removed;
        if fits { Ok(()) } else { Err(chunk.fault(MISFIT)) }
    },
};

const ORIGIN_ROLE: Extension<SavedPlayer> = Extension {
    tag: b"ORIG",
    need: Need::Required,
    write: |player, out| {
        if let Some(role) = &player.origin_role {
            out.write(role);
        }
    },
    read: |player, chunk, reader| chunk.body(reader).map(|role| player.origin_role = Some(role)),
};

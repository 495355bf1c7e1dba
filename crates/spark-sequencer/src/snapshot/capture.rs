//! From players to a snapshot.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::saved::{PendingOrder, SavedPlayer, SavedStory, Snapshot};
use super::undelivered::DryRun;
use crate::cues::{CueDispatcher, CueKey, Moment};
use crate::engine::Entry;
use crate::index::Id;
use crate::mixer::{Mixer, PendingEnd, SavedBases, SavedProperty, SavedTransform};
use crate::playback::{Blend, BlendOut, Lifetime, Playback};
use crate::sequence::TrackKey;
use crate::transport::Run;
use crate::wire::v1;

impl Snapshot {
    /// `entries` are sorted by id.
    pub(crate) fn of(entries: &[Entry], mixer: &Mixer, next_id: u64) -> Self {
        let mut players = Vec::with_capacity(entries.len());
        let mut ends = Vec::new();
        let mut cues = Vec::new();
        for entry in entries {
            let dry_run = DryRun::of(&entry.playback);
            ends.push(entry.playback.inputs.ends.iter().map(|end| end.order).collect());
            cues.push(dry_run.undelivered.iter().map(|cue| cue.moment).collect());
            players.push(capture(entry, mixer, dry_run));
        }
        if !(go_by_layer(entries) && go_by_player(&cues)) {
            for ((player, ends), undelivered) in players.iter_mut().zip(places(&ends)).zip(places(&cues)) {
                player.order = PendingOrder { ends, undelivered };
            }
        }
        Self { players, next_id }
    }
}

/// Whether the pending ends are in the order that version 1 implies.
fn go_by_layer(entries: &[Entry]) -> bool {
    let mut ends = Vec::new();
    for playback in entries.iter().map(|entry| &entry.playback) {
        ends.extend(playback.inputs.ends.iter().map(|end| (end.order, playback.rank())));
    }
    ends.sort_unstable();
    ends.is_sorted_by_key(|(_, rank)| rank)
}

/// Whether the undelivered cues are already in order by player, given their moments for each.
fn go_by_player(cues: &[Vec<Moment>]) -> bool {
    cues.iter().filter(|own| !own.is_empty()).is_sorted_by(|earlier, later| earlier.last() < later.first())
}

/// Replaces what each player's items are sorted by with small numbers that sort alike.
fn places<Key: Ord>(keys: &[Vec<Key>]) -> impl Iterator<Item = Vec<u32>> {
    let mut sorted: Vec<_> = keys.iter().flatten().collect();
    sorted.sort_unstable();
    keys.iter().map(move |own| own.iter().map(|key| sorted.partition_point(|other| *other < key) as u32).collect())
}

fn capture(entry: &Entry, mixer: &Mixer, dry_run: DryRun) -> SavedPlayer {
    let Entry { playback, layer, .. } = entry;
    let mut bases = layer.saved_bases(&playback.inputs, playback.is_removed(), mixer);
    if playback.inputs.load.is_none() && playback.transport.run.is_under_way() {
        // A load makes those entities anew. Only in a blend-out do their bases hold more than the prefab does.
        bases.retain(|role| !playback.is_spawned(role));
    }
    let SavedBases { transforms, properties } = bases;
    let written_transforms = transforms.iter().map(|saved| saved.written).collect();
    let written_properties = properties.iter().map(|saved| saved.written.clone()).collect();
    let transform_base =
        |SavedTransform { role, channels, base, .. }| v1::TransformBase { role, channels: channels.channels(), base };
    let property_base = |SavedProperty { role, path, base, .. }| v1::PropertyBase { role, path, base };
    let voice =
        |key: CueKey| v1::Sounding { start: key.start, track: key.track.index() as u32, cue: key.cue.index() as u32 };
    let chosen = dry_run.undelivered.iter().enumerate().filter_map(|(place, cue)| Some((place, cue.chosen.clone()?)));
    let story = SavedStory {
        variables: playback.selection.variables.clone(),
        voice_language: playback.selection.voice_language.clone(),
        time_left: playback.transport.time_left,
        has_passed_gotos: playback.transport.has_passed_gotos,
        chosen: chosen.collect(),
    };
    let voices = dry_run.dispatcher.save_voices();
    let stored = v1::Player {
        sequence: playback.sequence().name().into(),
        fingerprint: playback.sequence().fingerprint(),
        id: playback.id.0,
        settings: settings(playback),
        position: position(playback),
        blend: blend(&playback.blend),
        ends: playback.inputs.ends.iter().map(|pending| end(pending, playback)).collect(),
        transform_bases: transforms.into_iter().map(transform_base).collect(),
        property_bases: properties.into_iter().map(property_base).collect(),
        fade: layer.kept_fade,
        sounding: voices_to_restart(playback, dry_run.dispatcher).map(|keys| keys.into_iter().map(voice).collect()),
        undelivered: dry_run.undelivered.into_iter().map(|cue| cue.stored).collect(),
    };
    SavedPlayer {
        stored,
        order: PendingOrder::default(),
        lost_roles: lost_roles(playback),
        hand_overs: hand_overs(playback),
        live: layer.saved_live(&playback.inputs, playback.is_active(), mixer),
        written_transforms,
        written_properties,
        spans: dry_run.spans,
        own_sequence: (!playback.is_listed).then(|| playback.sequence().program().packed.clone()),
        queued: playback.queued,
        origin_role: playback.inputs.origin_role.clone(),
        story,
        voices,
    }
}

fn lost_roles(playback: &Playback) -> Vec<Vec<Arc<str>>> {
    let inputs = &playback.inputs;
    inputs.ends.iter().map(|end| end.roles_lost_by_saving(inputs, playback.is_removed())).collect()
}

fn hand_overs(playback: &Playback) -> Vec<usize> {
    let keeps_roles = playback.sequence().program().spawns.actors.iter().any(|actor| actor.spawn.keep);
    let ends = playback.inputs.ends.iter().enumerate();
    ends.filter(|(_, end)| keeps_roles && end.is_finish).map(|(index, _)| index).collect()
}

fn settings(playback: &Playback) -> v1::Settings {
    let track_key = |key| match key {
        TrackKey::Name(name) => v1::TrackKey::Name { name },
        TrackKey::Index(index) => v1::TrackKey::Index { index },
    };
    v1::Settings {
        tag: playback.tag,
        priority: playback.priority,
        started: playback.started,
        weight: playback.weight,
        origin: playback.origin(),
        language: playback.selection.language.clone(),
        fallback: playback.selection.fallback.clone(),
        overrides: playback.selection.overrides().map(|(key, enabled)| (track_key(key), enabled)).collect(),
        passes_holds: playback.transport.passes_holds,
        rereads_base: playback.inputs.rereads_base,
        fire_and_forget: playback.lifetime == Lifetime::WhileActive,
        removed: playback.lifetime == Lifetime::Removed,
    }
}

pub(super) fn position(playback: &Playback) -> v1::Position {
    let transport = &playback.transport;
    let playhead = &transport.playhead;
    v1::Position {
        run: match transport.run {
            Run::Stopped | Run::Finished => v1::Run::Stopped,
            Run::Playing => v1::Run::Playing,
            Run::Paused => v1::Run::Paused,
        },
        finished: transport.run == Run::Finished,
        time: playhead.time(),
        arriving: playhead.is_arriving(),
        backwards: playhead.is_backwards(),
        reversed: transport.is_reversed,
        speed: transport.clock.speed().numerator(),
        remainder: transport.clock.remainder(),
        loop_mode: playhead.loop_mode(),
        loop_count: playhead.loop_count(),
        lap: playhead.lap(),
        hold: transport.hold.as_ref().map(|hold| v1::Hold { name: hold.name.clone(), time: hold.time }),
        idling_until: transport.idling_until,
        shown: playback.shown,
        advanced: playback.advanced,
    }
}

fn blend(blend: &Blend) -> v1::Blend {
    let Blend { blend_in, blend_out, easing, elapsed, handover, leaving } = blend.clone();
    let leaving = leaving.map(|BlendOut { pose_at, elapsed }| v1::BlendOut { pose_at, elapsed });
    v1::Blend { blend_in, blend_out, easing, elapsed, handover, leaving }
}

fn end(end: &PendingEnd, playback: &Playback) -> v1::End {
    // It will be loaded against the player's present sequence, which a reload may have changed since.
    let is_same_sequence = end.sequence.fingerprint() == playback.sequence().fingerprint();
    let enabled = if is_same_sequence { &end.enabled } else { &playback.inputs.enabled };
    v1::End {
        time: end.time,
        weight: end.weight,
        unwritten: !(end.was_written && is_same_sequence),
        origin: end.origin,
        enabled: enabled.flags().to_vec(),
    }
}

/// `None` for all that cover the playhead. `dispatcher` is as it will be after the steps that are waiting.
pub(super) fn voices_to_restart(playback: &Playback, dispatcher: CueDispatcher) -> Option<Vec<CueKey>> {
    if playback.is_backwards() {
        // None sounds now, and all will once it turns.
        None
    } else if playback.transport.restart_voices {
        dispatcher.restartable
    } else {
        Some(dispatcher.sounding())
    }
}

//! Takes one layer's values from its evaluator, through its bindings, into the mix.

use super::bindings::Bindings;
use super::convoy::SMALL_LAYER;
use super::inputs::{LayerFrame, Setup};
use super::property_batches::Sending;
use super::state::Mixer;
use crate::cast::Cast;
use crate::eval::Evaluator;
use crate::ids::ClipId;
use crate::index::Id;
use crate::pose::{Axes, Weight};
use crate::sink::{ActiveClip, EntitySink};

/// At full weight and with no transform shared there is nothing to blend with, so the evaluator's own columns go
/// straight to the sink. Says whether the sink reported anything about those.
#[inline]
pub(super) fn mix_transforms(
    evaluator: &mut Evaluator,
    bindings: &mut Bindings,
    setup: Setup<'_>,
    cast: &Cast,
    frame: &LayerFrame,
    mixer: &mut Mixer,
    sink: &mut dyn EntitySink,
) -> bool {
    bindings.pass_jumps(evaluator);
    let needs_mixer = frame.effective_weight < 1.0 || frame.rereads_base || bindings.has_partial_channels;
    bindings.wrote_directly = !needs_mixer && !bindings.sharing(&mixer.table).transforms;
    if bindings.wrote_directly {
        return send_transforms(evaluator, bindings, frame.jumped, mixer, sink);
    }
    blend_transforms(evaluator, bindings, setup, cast, frame, mixer);
    flag_jumps(evaluator, bindings, frame, mixer);
    false
}

/// Says whether the sink reported anything.
#[inline(always)]
pub(super) fn send_transforms(
    evaluator: &mut Evaluator,
    bindings: &Bindings,
    all_jump: bool,
    mixer: &mut Mixer,
    sink: &mut dyn EntitySink,
) -> bool {
    let mut reported = false;
    if bindings.rows.len() <= SMALL_LAYER {
        mixer.convoy.add(&bindings.rows, evaluator, all_jump, sink);
    } else {
        sink.transforms(evaluator.batch(&bindings.rows, all_jump, &mut reported));
    }
    reported
}

fn blend_transforms(
    evaluator: &Evaluator,
    bindings: &mut Bindings,
    setup: Setup<'_>,
    cast: &Cast,
    frame: &LayerFrame,
    mixer: &mut Mixer,
) {
    let Mixer { table, transforms, .. } = mixer;
    let weight = Weight::new(frame.effective_weight);
    // The axes with no keys already hold the base, which is all that lies beneath a layer that is alone.
    let is_alone = weight.is_full() && setup.origin.is_none() && !bindings.sharing(table).transforms;
    if (!bindings.has_partial_channels || is_alone) && !frame.has_kept_in_part() {
        return transforms.blend_all(table, &bindings.rows, &mut bindings.routes, evaluator.columns(), &weight);
    }
    for (role, binding) in bindings.roles.with_ids() {
        if let Some(slot) = binding.driven_slot() {
            let mut value = evaluator.transform(role);
            if frame.has_kept_in_part() {
                // The base has its share of these already. Blending them over it again would make them move.
                let staying = binding.kept & !transforms.rows.channels(slot);
                value = staying.filter(table.slots[slot].transform_base()).or(value);
            }
            let axes = setup.sink_axes(role, cast, binding.axes);
            transforms.blend(slot, &table.slots[slot], value, axes, &weight);
        }
    }
}

fn flag_jumps(evaluator: &Evaluator, bindings: &Bindings, frame: &LayerFrame, mixer: &mut Mixer) {
    if !frame.jumped && !evaluator.has_jumps() {
        return;
    }
    for (role, binding) in bindings.roles.with_ids() {
        let Some(slot) = binding.driven_slot().filter(|_| frame.jumped || evaluator.has_jumped(role)) else { continue };
        // A value that blends in from the game's own moves smoothly, however new it is.
        let unreadable = !Axes::present(&mixer.table.slots[slot].transform_base());
        if !frame.is_entering || binding.axes.touches(unreadable) {
            mixer.transforms.rows.flag_jump(slot);
        }
    }
}

/// As for transforms, they may go straight to the sink, though not yet.
#[inline]
pub(super) fn mix_properties(evaluator: &Evaluator, bindings: &mut Bindings, frame: &LayerFrame, mixer: &mut Mixer) {
    if bindings.properties.is_empty() {
        return;
    }
    let needs_mixer = frame.effective_weight < 1.0 || frame.rereads_base || bindings.sharing(&mixer.table).properties;
    if let Some(batches) = &mut bindings.property_batches {
        batches.state = if needs_mixer { Sending::Mixed } else { Sending::Due };
        if !needs_mixer {
            mixer.has_due_properties = true;
            return;
        }
    }
    blend_properties(evaluator, bindings, frame, mixer);
}

fn blend_properties(evaluator: &Evaluator, bindings: &Bindings, frame: &LayerFrame, mixer: &mut Mixer) {
    for (id, binding) in bindings.properties.with_ids() {
        if let (Some(slot), Some(value)) = (binding.slot(), evaluator.property(id)) {
            // As for transforms, a kept value that lies straight on its base stays put.
            let stays = frame.has_kept_in_part() && !binding.kept.is_empty() && !mixer.properties.has_row(slot);
            let own = &mixer.table.slots[slot];
            let value = if stays { own.property_base().unwrap_or(value) } else { value };
            mixer.properties.blend(slot, own, value, frame.effective_weight);
        }
    }
}

/// Clips have no slots, since there is nothing to give back.
#[inline]
pub(super) fn mix_clips(
    evaluator: &Evaluator,
    cast: &mut Cast,
    frame: &LayerFrame,
    mixer: &mut Mixer,
    sink: &mut dyn EntitySink,
) {
    let Some(extras) = evaluator.extras() else { return };
    let program = evaluator.sequence().program();
    let player = cast.player;
    mixer.clips.make_room(extras.clips.capacity());
    for clip in &extras.clips {
        let entity = cast.find(program, clip.role, sink);
        cast.report_if_absent(program, clip.role);
        let Some(entity) = entity.filter(|&entity| cast.takes_clips(program, clip.role, entity, sink)) else {
            continue;
        };
        if !sink.has_clip(entity, &clip.name) {
            cast.report_unknown_clip(program, clip.role, &clip.name);
            continue;
        }
        let active = ActiveClip {
            entity,
            clip: clip.name.clone(),
            time: clip.time,
            weight: clip.weight,
            player,
            id: ClipId { player, track: clip.track.index() as u32, index: clip.index as u32 },
            jump: frame.jumped || clip.has_wrapped,
        };
        mixer.clips.add(active, frame.effective_weight);
    }
}

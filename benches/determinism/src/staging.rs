//! A second film, of layers, spawns, attachments, spans, trimmed and warped children and slow motion.

use spark_sequencer::{
    AfterAttach, AttachTrack, Attachment, AudioCue, AudioTrack, CameraTrack, Draft, EventCue, EventTrack, Interp,
    OnEnd, PropertyTrack, Role, SequenceClip, SequenceTrack, SpanCue, SpanTrack, Spawn, TimeScaleTrack, Track,
    TrackLayer, TransformTrack, VectorKeys,
};

use crate::dice::Dice;
use crate::film::{VALUES, color, mover, placement, ratio};

/// It shares some roles with the first film, so that its layers can lie over another player.
pub(crate) fn staged_film(name: &str, seed: u64) -> Draft {
    let dice = &mut Dice::new(seed);
    let parts = [layers, spawns, attachments, spans, children];
    parts.iter().fold(Draft::new(name).duration(9.0).blend(0.3, 0.8), |draft, part| part(draft, dice))
}

fn ramped(layer: TrackLayer, dice: &mut Dice) -> TrackLayer {
    let layer = layer.start(dice.number(0.0, 2.0)).end(dice.number(6.0, 8.0));
    let layer = layer.blend_in(dice.number(0.5, 3.0)).blend_out(dice.number(0.5, 3.0)).blend_easing(dice.easing());
    layer.weight(dice.scalars(Interp::Smooth, -0.1, 1.3))
}

/// Each blend mode on each kind of value: over a base, over nothing, and over an earlier track.
fn layers(mut draft: Draft, dice: &mut Dice) -> Draft {
    for layer in [TrackLayer::new(), TrackLayer::additive(), TrackLayer::new()] {
        for role in ["cart", "plain1", "unread"] {
            draft = draft.track("", mover(role, Interp::CatmullRom, dice).layer(ramped(layer.clone(), dice)));
        }
        let hop = TransformTrack::new("eased2").position(VectorKeys::y(dice.scalars(Interp::Linear, 0.0, 2.0)));
        draft = draft.track("", hop.layer(ramped(layer.clone(), dice)));
        for (index, value) in VALUES.into_iter().enumerate() {
            let track = PropertyTrack::new("lamp", format!("linear{index}")).keys(dice.keys(Interp::Linear, value));
            draft = draft.track("", track.layer(ramped(layer.clone(), dice)));
        }
        let tint = PropertyTrack::new("lamp", "tint").keys(dice.keys(Interp::Linear, color));
        draft = draft.track("", tint.layer(ramped(layer, dice)));
    }
    let on = PropertyTrack::new("lamp", "on").key(0.0, true).layer(ramped(TrackLayer::new(), dice));
    let glance = TransformTrack::new("rider").look_at("hero").layer(ramped(TrackLayer::new(), dice));
    draft.track("", on).track("", Track::new(glance).on_end(OnEnd::Restore))
}

fn spawns(draft: Draft, dice: &mut Dice) -> Draft {
    let guard = Spawn::new("guard").params("tall").start(1.2).end(6.7);
    let calls = [0.9, 1.2, 6.7, 7.0].map(|time| EventCue::new(time, "call").target("guard"));
    draft
        .role(Role::new("guard").rest(placement(dice)).spawn(guard))
        .role(Role::new("hand").parent("guard").rest(placement(dice)).spawn(Spawn::new("hand")))
        .role(Role::new("sword").parent("plain1").rest(placement(dice)).spawn(Spawn::new("sword").start(0.4).keep()))
        .track("", mover("guard", Interp::Smooth, dice))
        .track("", calls.into_iter().fold(EventTrack::new(), EventTrack::cue))
        .track("", CameraTrack::new().position(dice.vectors(Interp::Smooth, 30.0)).look_at("sword"))
}

/// The sword changes hands among the film's own roles, and the hat follows the hero, whom the game moves.
fn attachments(draft: Draft, dice: &mut Dice) -> Draft {
    let borrowed = Attachment::new(2.5, "cart").end(4.0).offset(dice.numbers::<3>(2.0), dice.numbers::<4>(1.0));
    let sword = AttachTrack::new("sword")
        .span(Attachment::new(1.0, "hand").end(5.0).keep_offset())
        .span(borrowed.blend_in(0.9).then(AfterAttach::Return))
        .span(Attachment::new(6.0, "unread").end(7.5).blend_in(2.0));
    let hat = AttachTrack::new("hat").span(Attachment::new(0.7, "hero").end(5.3).keep_offset());
    draft.track("", sword).track("", hat)
}

fn spans(draft: Draft, dice: &mut Dice) -> Draft {
    let title = SpanCue::new(0.6, 7.7, "title").target("guard").blend(1.3, 2.1);
    let title = VALUES
        .into_iter()
        .enumerate()
        .fold(title, |title, (index, value)| title.value(index.to_string(), dice.keys(Interp::Smooth, value)));
    let flash = SpanCue::new(3.0, 3.01, "flash").value("tint", dice.keys(Interp::Linear, color)).cosmetic();
    let slow_motion = TimeScaleTrack::new(dice.scalars(Interp::CatmullRom, -0.2, 1.5));
    draft.track("", SpanTrack::new().span(title).span(flash)).track("", slow_motion)
}

fn children(draft: Draft, dice: &mut Dice) -> Draft {
    let dust = SpanCue::new(0.2, 4.4, "dust").number("density", dice.scalars(Interp::Hermite, 0.0, 1.0));
    let take = Draft::new("take")
        .role(Role::new("spark").spawn(Spawn::new("spark").start(1.5).end(3.1)))
        .track("", mover("cart", Interp::Smooth, dice))
        .track("", AttachTrack::new("spark").span(Attachment::new(1.7, "cart").end(2.9).keep_offset()))
        .track("", PropertyTrack::new("lamp", "tint").keys(dice.keys(Interp::Smooth, color)))
        .track("", CameraTrack::new().position(dice.vectors(Interp::Smooth, 30.0)).look_at("spark"))
        .track("", SpanTrack::new().span(dust))
        .track("", TimeScaleTrack::new(dice.scalars(Interp::Smooth, 0.1, 1.0)))
        .track("", AudioTrack::new().cue(AudioCue::new(0.3, "whoosh").duration(4.0)))
        .track("", EventTrack::new().event(1.1, "swing").event(2.3, "hit"));
    let trimmed = SequenceClip::new(0.5, take.clone()).offset(1.3).duration(0.9).rate(ratio(7, 5)).repeat(2);
    let warped = SequenceClip::new(2.0, take.clone()).rate_curve(dice.scalars(Interp::Smooth, -0.3, 2.5));
    let reversed = SequenceClip::new(6.5, take).offset(0.7).duration(2.0).rate(ratio(-9, 7));
    let clips = [trimmed.blend(0.4, 0.6), warped.offset(0.4).duration(5.0).blend(1.0, 1.5), reversed.blend(0.7, 0.0)];
    draft.track("Takes", clips.into_iter().fold(SequenceTrack::new(), SequenceTrack::clip))
}

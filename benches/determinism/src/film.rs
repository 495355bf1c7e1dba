//! A sequence with every kind of track but those of `staging`, `cameras` and `story`, and every option of each that does arithmetic.

use spark_sequencer::{
    AudioCue, AudioTrack, CameraTrack, Clip, ClipTrack, Color, ColorSpace, Draft, Easing, EulerOrder, EventCue,
    EventTrack, Extend, Fade, FadeTrack, Interp, Key, Keys, LookAt, Marker, OnEnd, Path, PropertyTrack, Ratio, Role,
    SequenceClip, SequenceTrack, Shake, Shot, ShotsTrack, SplineKind, SubtitleCue, SubtitleTrack, Track, Transform,
    TransformTrack, Value, VectorKeys,
};

use crate::dice::Dice;

const PATHS: [Interp; 5] = [Interp::Step, Interp::Linear, Interp::Smooth, Interp::CatmullRom, Interp::Hermite];

/// One of each kind that is made of plain numbers.
pub(crate) const VALUES: [fn(&mut Dice) -> Value; 6] = [
    |dice| dice.number(-9.0, 9.0).into(),
    |dice| dice.numbers::<2>(9.0).into(),
    |dice| dice.numbers::<3>(9.0).into(),
    |dice| dice.numbers::<4>(9.0).into(),
    |dice| Value::Quaternion(dice.numbers(1.0)),
    |dice| dice.numbers::<5>(1.0).to_vec().into(),
];

/// Films of different seeds have the same roles and tracks, with other keys.
pub(crate) fn film(name: &str, seed: u64) -> Draft {
    let dice = &mut Dice::new(seed);
    let parts = [crowd, rig, cameras, properties, cues, children];
    parts.iter().fold(Draft::new(name).duration(12.0).blend(0.7, 0.9), |draft, part| part(draft, dice))
}

pub(crate) fn placement(dice: &mut Dice) -> Transform {
    Transform::new(dice.numbers(5.0), dice.numbers(1.0), [(); 3].map(|()| dice.number(0.5, 2.0)))
}

pub(crate) fn mover(role: &str, interp: Interp, dice: &mut Dice) -> TransformTrack {
    let track = TransformTrack::new(role).position(dice.vectors(interp, 9.0));
    track.quaternion(dice.vectors(interp, 1.0)).scale(dice.keys(interp, |dice| placement(dice).scale))
}

/// Enough curves of each sort to take the batched paths, and to leave some over.
fn crowd(mut draft: Draft, dice: &mut Dice) -> Draft {
    for (index, interp) in PATHS.into_iter().cycle().take(31).enumerate() {
        let (position, rotation) = (dice.vectors(interp, 9.0), dice.vectors(interp, 1.0));
        let eased = TransformTrack::new(format!("eased{index}")).position(dice.eased(position));
        let baked = TransformTrack::new(format!("baked{index}")).position(dice.baked()).quaternion(dice.baked());
        draft = draft.track("", mover(&format!("plain{index}"), interp, dice));
        draft = draft.track("", eased.quaternion(dice.eased(rotation))).track("", baked);
    }
    for &extend in Extend::ALL {
        let track = TransformTrack::new(extend.name()).position(VectorKeys::y(dice.handled(extend)));
        draft = draft.track("", track.quaternion(dice.vectors(Interp::Linear, 1.0).before(extend).after(extend)));
    }
    for &order in EulerOrder::ALL {
        let whole = TransformTrack::new(order.name()).order(order).rotation(dice.vectors(Interp::Smooth, 700.0));
        let role = Role::new(format!("{order} about one axis")).rest(placement(dice));
        let angles = VectorKeys::x(dice.scalars(Interp::Linear, -400.0, 400.0));
        draft =
            draft.track("", whole).track("", TransformTrack::new(&role.name).order(order).rotation(angles)).role(role);
    }
    draft
}

pub(crate) fn path(kind: SplineKind, dice: &mut Dice) -> Path {
    Path::new([(); 7].map(|()| dice.numbers::<3>(20.0)), dice.scalars(Interp::Smooth, 0.0, 1.0)).spline(kind).orient()
}

/// A hierarchy, look-ats and paths.
fn rig(mut draft: Draft, dice: &mut Dice) -> Draft {
    for &kind in SplineKind::ALL {
        draft = draft.track("", TransformTrack::new(kind.name()).path(path(kind, dice)));
        draft = draft.track("", TransformTrack::new(format!("closed {kind}")).path(path(kind, dice).closed()));
    }
    let point = LookAt::from(dice.vectors(Interp::CatmullRom, 9.0));
    draft
        .role(Role::new("cart").rest(placement(dice)))
        .role(Role::new("rider").parent("cart").rest(placement(dice)))
        .role(Role::new("head").parent("rider").rest(placement(dice)))
        .track("Cart", mover("cart", Interp::CatmullRom, dice))
        .track("Rider", Track::new(mover("rider", Interp::Linear, dice)).on_end(OnEnd::Restore))
        .track("Head", TransformTrack::new("head").look_at("hero"))
        .track("Turret", TransformTrack::new("turret").position(dice.vectors(Interp::Smooth, 9.0)).look_at(point))
}

fn cameras(draft: Draft, dice: &mut Dice) -> Draft {
    let shake = Shake::new(dice.scalars(Interp::Smooth, 0.0, 3.0)).frequency(7.3).seed(11);
    let lens = CameraTrack::new().fov(dice.scalars(Interp::Smooth, 20.0, 90.0)).planes(0.1, 900.0).shake(shake);
    let lens = lens.roll(dice.scalars(Interp::Hermite, -40.0, 40.0));
    let free = lens.clone().position(dice.vectors(Interp::CatmullRom, 30.0));
    let map = CameraTrack::new().at([0.0, 50.0, 0.0]).look_at(LookAt::point([0.0; 3]));
    let shots = ["follow", "mounted", "rail", "map", "follow"].into_iter().zip([0.0, 2.0, 4.5, 7.0, 9.0]);
    let shots = shots.fold(ShotsTrack::new(), |track, (camera, time)| {
        track.shot(Shot::new(time, camera).blend(1.1, Easing::IN_OUT_SINE))
    });
    draft
        .track("follow", free.clone().look_at("head"))
        .track("mounted", free.attach("rider").quaternion(dice.vectors(Interp::Smooth, 1.0)))
        .track("rail", lens.path(path(SplineKind::Centripetal, dice)))
        .track("map", map.ortho_height(dice.scalars(Interp::Linear, 5.0, 50.0)))
        .track("Shots", shots)
}

pub(crate) fn color(dice: &mut Dice) -> Color {
    Color::from_srgb([(); 4].map(|()| dice.number(0.0, 1.0)))
}

fn properties(mut draft: Draft, dice: &mut Dice) -> Draft {
    for (index, value) in VALUES.into_iter().enumerate() {
        for interp in PATHS {
            let keys = dice.keys(interp, value);
            draft = draft.track("", PropertyTrack::new("lamp", format!("{interp}{index}")).keys(dice.eased(keys)));
        }
    }
    for &space in ColorSpace::ALL {
        let keys = dice.keys(Interp::Smooth, color);
        draft = draft.track("", PropertyTrack::new("lamp", space.name()).keys(keys).color_space(space));
    }
    draft
        .track("", PropertyTrack::new("lamp", "on").keys(dice.keys(Interp::Step, |dice| dice.below(2) == 0)))
        .track("", PropertyTrack::new("lamp", "label").keys(dice.keys(Interp::Step, |dice| dice.below(9).to_string())))
}

fn cues(draft: Draft, dice: &mut Dice) -> Draft {
    let fades = dice.keys(Interp::Linear, |dice| Fade::new(dice.number(0.0, 1.0), color(dice)));
    let sounds = AudioTrack::new()
        .cue(AudioCue::new(0.0, "music").volume(0.7))
        .cue(AudioCue::new(1.3, "wheels").at_role("head").duration(6.0))
        .cue(AudioCue::new(4.1, "bell").at(dice.numbers::<3>(9.0)));
    let events = EventTrack::new().event(0.0, "begin").cue(EventCue::new(3.3, "wave").target("hero").cosmetic());
    let lines = |text: &str| {
        let first = SubtitleCue::new(0.5, 4.2, text).speaker("hero");
        Track::new(SubtitleTrack::new().cue(first).cue(SubtitleCue::new(3.0, 9.0, "…")))
    };
    let walk = Clip::new(0.5, 6.0, "walk").offset(0.2).rate(ratio(7, 5)).blend(0.8, 1.7);
    draft
        .track("Fade", fades.keys.into_iter().fold(FadeTrack::new(), FadeTrack::with))
        .track("Sounds", sounds)
        .track("Events", events.event(12.0, "end"))
        .track("English", lines("Halt").language("en"))
        .track("French", lines("Halte").language("fr"))
        .track("Clips", ClipTrack::new("hero").clip(walk).clip(Clip::new(5.0, 11.0, "run").blend(1.0, 1.0)))
        .marker(Marker::new(6.0, "wait").loop_from(5.5))
        .marker(Marker::new(8.0, "branch").goto("later"))
        .marker(Marker::new(8.4, "later"))
}

pub(crate) fn ratio(numerator: i64, denominator: i64) -> Ratio {
    Ratio::new(numerator, denominator).expect("the denominator is not zero")
}

fn children(draft: Draft, dice: &mut Dice) -> Draft {
    let swing = Keys::new().with(Key::new(0.0, 0.0).easing(Easing::OUT_ELASTIC)).key(0.9, 80.0);
    let inner = Draft::new("inner")
        .track("", TransformTrack::new("wing").rotation(VectorKeys::z(swing)))
        .track("", EventTrack::new().event(0.4, "flap"))
        .track("", AudioTrack::new().cue(AudioCue::new(0.1, "flap").at_role("wing").duration(0.5)));
    let outer = Draft::new("outer")
        .track("", mover("bird", Interp::Smooth, dice))
        .track("", SequenceTrack::new().clip(SequenceClip::new(0.2, inner).rate(ratio(4, 3)).repeat(ratio(11, 2))));
    let back = SequenceClip::new(5.0, outer.clone()).rate(ratio(-13, 7)).rename("bird", "other bird");
    draft.track("Children", SequenceTrack::new().clip(SequenceClip::new(1.0, outer).rate(ratio(9, 10))).clip(back))
}

//! A third film, of composed cameras and their blends, aims, follows and shakes.

use spark_sequencer::{
    Aim, CameraTrack, Draft, FollowSource, FollowTrack, Framing, Interp, Role, SequenceClip, SequenceTrack, ShakeTrack,
    Shot, ShotsTrack, SplineKind, Transform, TransformTrack,
};

use crate::dice::Dice;
use crate::film::{mover, path, placement, ratio};

pub(crate) fn camera_film(name: &str, seed: u64) -> Draft {
    let dice = &mut Dice::new(seed);
    let parts = [aims, follows, cameras, shots, shakes, children];
    let mut draft = Draft::new(name).duration(12.0).blend(0.9, 0.7);
    draft.aspect = Some(ratio(21, 9));
    parts.iter().fold(draft, |draft, part| part(draft, dice))
}

/// Two who look at each other, one of them under a mirrored parent, and two who ride paths that are not upright.
fn aims(draft: Draft, dice: &mut Dice) -> Draft {
    let mirrored = Transform::new(dice.numbers(5.0), dice.numbers(1.0), [-1.3, 0.6, 2.1]);
    let walker = |role, dice: &mut Dice| TransformTrack::new(role).position(dice.vectors(Interp::Smooth, 9.0));
    draft
        .role(Role::new("mirror").rest(mirrored))
        .role(Role::new("mara").parent("mirror").rest(placement(dice)))
        .track("", walker("mara", dice).look_at(Aim::new("ivo").offset(dice.numbers::<3>(2.0))))
        .track("", walker("ivo", dice).look_at(Aim::new("mara").upright()))
        .track("", TransformTrack::new("plane").path(path(SplineKind::Centripetal, dice).orient_freely()))
        .track("", TransformTrack::new("coaster").path(path(SplineKind::Centripetal, dice).closed().orient_freely()))
}

/// Of keyed roles, with and without cuts and damping, and of the hero, whom the game moves.
fn follows(mut draft: Draft, dice: &mut Dice) -> Draft {
    for name in ["aim", "chaser", "middle"] {
        let mut role = Role::new(name);
        role.is_virtual = true;
        draft = draft.role(role);
    }
    let rider = FollowSource::new("rider").offset(dice.numbers::<3>(2.0)).weight(2.3);
    draft
        .role(Role::new("rider").parent("cart"))
        .track("", mover("cart", Interp::Step, dice))
        .track("", mover("rider", Interp::CatmullRom, dice))
        .track("", FollowTrack::new("aim").of(rider).of("plane").damping(0.47))
        .track("", FollowTrack::new("chaser").of("hero").damping(0.8))
        .track("", FollowTrack::new("middle").of("mara").of("ivo"))
        .track("", FollowTrack::new("drone").of("coaster").of("hero").damping(1.9))
}

fn composed(dice: &mut Dice) -> CameraTrack {
    CameraTrack::new()
        .position(dice.vectors(Interp::CatmullRom, 30.0))
        .look_at("aim")
        .screen(dice.vectors(Interp::Smooth, 0.8))
        .roll(dice.scalars(Interp::Smooth, -200.0, 200.0))
        .focal_length(dice.scalars(Interp::Smooth, 18.0, 135.0))
}

fn cameras(draft: Draft, dice: &mut Dice) -> Draft {
    let group = Framing::new().role("mara", 0.9).role("ivo", 1.1).role("plane", 2.7).fill(0.73);
    let wide = composed(dice).sensor_width(24.89).focus_on("mara").f_stop(dice.scalars(Interp::Linear, 1.4, 16.0));
    let reverse = composed(dice).aspect(ratio(4, 3)).focus(dice.scalars(Interp::Smooth, 0.5, 40.0));
    let chase = CameraTrack::new().attach("chaser").at([7.0, 2.0, 9.0]).look_at(Aim::new("middle").upright());
    let rail = CameraTrack::new().path(path(SplineKind::Centripetal, dice).orient_freely());
    draft
        .track("wide", wide)
        .track("reverse", reverse.avoid(0.3))
        .track("group", composed(dice).frame(group.clone()))
        .track("chase", chase.avoid(0.45))
        .track("map", rail.clone().ortho_height(9.0).frame(group))
        .track("rail", rail)
}

/// Some blends overlap.
fn shots(draft: Draft, dice: &mut Dice) -> Draft {
    let blends = [
        Shot::new(0.6, "reverse"),
        Shot::new(2.0, "group").orbit(),
        Shot::new(2.9, "chase"),
        Shot::gameplay(4.8),
        Shot::new(6.5, "rail").orbit(),
    ];
    let opening = ShotsTrack::new().cut(0.0, "wide");
    let shots = blends.into_iter().fold(opening, |track, shot| track.shot(shot.blend(1.2, dice.easing())));
    draft.track("Shots", shots.cut(7.9, "map").cut(8.4, "reverse"))
}

fn shakes(draft: Draft, dice: &mut Dice) -> Draft {
    let mut shake = |seed| {
        let track = ShakeTrack::new().rotation(dice.scalars(Interp::Smooth, 0.0, 4.0));
        track.position(dice.scalars(Interp::Linear, 0.0, 0.5)).frequency(9.1).seed(seed)
    };
    draft.track("", shake(1)).track("", shake(2).at([3.0, 1.0, -4.0], 45.0)).track("", shake(3).at_role("plane", 60.0))
}

/// One that blends in and out while it orbits from one camera of its own to another.
fn children(draft: Draft, dice: &mut Dice) -> Draft {
    let shots = ShotsTrack::new().cut(0.0, "near").shot(Shot::new(0.5, "far").orbit().blend(1.9, dice.easing()));
    let insert = Draft::new("insert")
        .track("near", composed(dice))
        .track("far", composed(dice))
        .track("", shots)
        .track("", FollowTrack::new("moth").of("ivo").damping(0.21))
        .track("", ShakeTrack::new().rotation(dice.scalars(Interp::Smooth, 0.0, 2.0)));
    let clip = SequenceClip::new(8.7, insert).duration(3.0).rate(ratio(8, 7)).blend(1.1, 0.9);
    draft.track("Inserts", SequenceTrack::new().clip(clip))
}

//! Blends between shots, children, players and the gameplay camera.

use std::cell::Cell;
use std::f64::consts::PI;

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::Camera;

use super::optics::{angles, degrees_between, from_angles, project, rotation, shortest, tilt, vector, without_roll};
use super::takes::{Route, Subject, Take, takes};

/// A straight blend that aims at a subject swings as fast as it passes it. This keeps it a good way off.
fn keep_clear_of_the_subject(take: &mut Take) {
    if take.shares_a_subject() && take.route != Route::Orbit {
        let [from, others @ ..] = &mut take.dollies;
        // Nothing says how far framing has moved the game's camera, so the blend aims from wherever that is.
        from.frames_hero &= ![Route::FromGameplayShot, Route::OverGameplay].contains(&take.route);
        others[0].frames_hero &= ![Route::ToGameplayShot, Route::BackToGameplay].contains(&take.route);
        for to in others {
            to.heading = from.heading + shortest(to.heading - from.heading) / 4.0;
            to.rate = from.rate + (to.rate - from.rate) / 8.0;
        }
    }
}

fn all_routes() -> Vec<Route> {
    [Route::BETWEEN_TWO, Route::AMONG_THREE].concat()
}

#[test]
fn a_blend_never_turns_by_a_step_that_its_cameras_do_not_explain() {
    takes(31, &all_routes(), |mut take| {
        keep_clear_of_the_subject(&mut take);
        let cameras = if Route::AMONG_THREE.contains(&take.route) { 3 } else { 2 };
        // How far apart they can be: half a turn of yaw and of roll for each blend, and what they have turned since.
        let mut apart = 360.0 * (cameras - 1) as f64;
        for pair in take.frames().windows(2) {
            let [before, after] = pair else { unreachable!() };
            let turned = |from: &Camera, to: &Camera| degrees_between(rotation(from), rotation(to));
            let own: f64 = (0..cameras).map(|index| turned(&before.own[index], &after.own[index])).sum();
            apart += own;
            // The easing is at most π/2 times as fast as the time.
            let explained = 1.5 * own + apart * PI / 2.0 * (after.elapsed - before.elapsed) + 0.01;
            let step = turned(&before.shown, &after.shown);
            prop_assert!(step <= explained, "{step}° at {}, of which {explained}° is explained", after.elapsed);
        }
        Ok(())
    });
}

#[test]
fn a_blend_mixes_yaw_pitch_and_roll_and_keeps_its_first_way_round() {
    let count = Cell::new(0);
    let crossings = Cell::new(0);
    let routes: Vec<_> = Route::BETWEEN_TWO.iter().copied().filter(|route| *route != Route::Orbit).collect();
    takes(32, &routes, |mut take| {
        if take.shares_a_subject() {
            take.dollies[1].subject = Subject::None;
        }
        let mut gap = DVec3::ZERO;
        let mut last_share = 0.0;
        for frame in take.frames() {
            // A blend-out takes its way round from the first frame in which its weight is below 1.
            if take.route == Route::BackToGameplay && last_share < 1e-9 {
                gap = DVec3::ZERO;
            }
            last_share = frame.share;
            let [from, to, _] = frame.own.each_ref().map(angles);
            gap += (to - from - gap).map(shortest);
            let error = degrees_between(rotation(&frame.shown), from_angles(from + gap * frame.share));
            prop_assert!(error < 0.01, "{error}° off at {}", frame.elapsed);
        }
        count.set(count.get() + 1);
        crossings.set(crossings.get() + usize::from(gap.x.abs() > PI));
        Ok(())
    });
    assert!(crossings.get() * 5 > count.get(), "too few cameras cross the line where they are opposed");
}

#[test]
fn level_cameras_stay_level() {
    takes(33, &all_routes(), |mut take| {
        take.dollies.iter_mut().for_each(|dolly| dolly.roll = [0.0; 2]);
        for frame in take.frames() {
            let tilt = tilt(rotation(&frame.shown));
            prop_assert!(tilt < 1e-5, "a tilt of {tilt} at {}", frame.elapsed);
        }
        Ok(())
    });
}

#[test]
fn a_blend_starts_and_ends_on_its_cameras_own_views() {
    takes(34, Route::BETWEEN_TWO, |take| {
        let frames = take.frames();
        for frame in &frames[..2] {
            assert_same_view(&frame.shown, &frame.own[0], frame.elapsed)?;
        }
        for frame in &frames[frames.len() - 2..] {
            assert_same_view(&frame.shown, &frame.own[1], frame.elapsed)?;
        }
        Ok(())
    });
}

fn assert_same_view(got: &Camera, want: &Camera, elapsed: f64) -> TestCaseResult {
    let turn = degrees_between(rotation(got), rotation(want));
    let distance = vector(got.position).distance(vector(want.position));
    let zoom = (got.projection.fov().unwrap() - want.projection.fov().unwrap()).abs();
    prop_assert!(turn < 0.01 && distance < 1e-3 && zoom < 1e-3, "off by {turn}°, {distance} and {zoom}° at {elapsed}");
    Ok(())
}

#[test]
fn a_blend_keeps_a_shared_subject_at_the_mix_of_its_places_on_the_screen() {
    let routes = [Route::Shot, Route::Orbit, Route::ChildIn, Route::ChildOut, Route::OverPlayer, Route::Crossfade];
    takes(35, &routes, |mut take| {
        if !take.shares_a_subject() {
            take.dollies.iter_mut().for_each(|dolly| dolly.subject = Subject::Hero);
        }
        take.dollies.iter_mut().for_each(|dolly| dolly.frames_hero = false);
        keep_clear_of_the_subject(&mut take);
        for frame in take.frames() {
            let want = take.dollies[0].screen.lerp(take.dollies[1].screen, frame.share);
            let got = project(&without_roll(&frame.shown), vector(frame.own[0].look_at));
            prop_assert!(got.is_some_and(|got| got.distance(want) < 1e-3), "{got:?} for {want} at {}", frame.elapsed);
        }
        Ok(())
    });
}

#[test]
fn an_orbit_mixes_distance_height_and_heading_round_the_blended_point() {
    takes(36, &[Route::Orbit], |mut take| {
        take.dollies.iter_mut().for_each(|dolly| dolly.frames_hero = false);
        let mut gap = 0.0;
        for frame in take.frames() {
            let [from, to, _] = frame.own.each_ref().map(|own| vector(own.position) - vector(own.look_at));
            let heading = |arm: DVec3| arm.x.atan2(arm.z);
            gap += shortest(heading(to) - heading(from) - gap);
            let mix = |from: f64, to: f64| from + (to - from) * frame.share;
            let distance = mix(from.x.hypot(from.z), to.x.hypot(to.z));
            let (sine, cosine) = (heading(from) + gap * frame.share).sin_cos();
            let center = vector(frame.own[0].look_at).lerp(vector(frame.own[1].look_at), frame.share);
            let want = center + DVec3::new(sine * distance, mix(from.y, to.y), cosine * distance);
            let got = vector(frame.shown.position);
            prop_assert!(got.distance(want) < 1e-3, "{got} for {want} at {}", frame.elapsed);
        }
        Ok(())
    });
}

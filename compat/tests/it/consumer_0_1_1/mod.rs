//! A program written against what 0.1.1 added. It is never edited: if a change makes it fail, the change is wrong.
//!
//! Its values are worked out from the manual. `spark-timeline` gained no API in this release.
#![allow(deprecated, reason = "what is deprecated must still work")]

mod actors;
mod adapter;
mod cameras;
mod directing;
mod formats;
mod sinks;
mod sound;
mod stories;
mod values;

use spark_sequencer::*;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn playing(draft: Draft) -> Outcome<Player> {
    let mut player = Player::new(draft.build()?);
    player.play();
    Ok(player)
}

/// Moves `role` from the origin along X, at a unit a second for 10 seconds.
fn walk(role: &str) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, [0.0; 3]), (10.0, [10.0, 0.0, 0.0])])
}

fn stand(role: &str, position: [f32; 3]) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, position)])
}

/// The last bits of a result may change between versions.
#[track_caller]
fn assert_near<const N: usize>(found: impl Into<Option<[f32; N]>>, expected: [f32; N]) {
    let found = found.into().expect("there is no value");
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.005);
    assert!(is_near, "{found:?} is not {expected:?}");
}

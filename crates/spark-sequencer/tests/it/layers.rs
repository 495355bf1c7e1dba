//! Many entities under several players, against a mix worked out channel by channel.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spark_sequencer::*;

const ROLES: usize = 9;
const FOUND: Transform = Transform::IDENTITY;

/// Drives the channels in each mask, of the roles from `first` on.
fn layer(name: usize, first: usize, masks: &[u8]) -> Sequence {
    let tracks = masks.iter().enumerate().map(|(index, mask)| {
        let size = (1 + name * ROLES + index) as f32;
        let (keys, track) =
            ([(0.0, [size; 3]), (9.0, [1.0, -size, 2.0])], TransformTrack::new(((first + index) % ROLES).to_string()));
        let turn = Rotation::from_euler([size, 2.0 * size, 10.0], EulerOrder::Yxz).to_array();
        let track = if mask & 1 == 0 { track } else { track.position(keys) };
        let track = if mask & 2 == 0 { track } else { track.quaternion([(0.0, turn), (9.0, FOUND.rotation)]) };
        if mask & 4 == 0 { track } else { track.scale(keys) }
    });
    tracks.fold(Draft::new(name.to_string()).duration(9.0), |draft, track| draft.track("", track)).build().unwrap()
}

fn lay(under: Transform, over: PartialTransform, weight: f32) -> Transform {
    let over = over.unwrap_or(under);
    let lerp = |a: [f32; 3], b: [f32; 3]| [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * weight);
    let rotation = Rotation::from(under.rotation).slerp(over.rotation.into(), weight);
    Transform::new(lerp(under.position, over.position), rotation, lerp(under.scale, over.scale))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn layers_mix_alike_in_calm_updates_and_after_any_change(
        layers in vec((0..ROLES, vec(prop_oneof![Just(7), 1..8u8], 1..=ROLES)), 3),
        changes in vec((0..3usize, prop::sample::select(&[0.0f32, 0.4, 1.0, 1.0][..]), 0..3i32), 10),
    ) {
        let (mut director, mut game) = (Director::new(), Recorder::new());
        (0..ROLES).for_each(|role| game.entity_mut(&role.to_string()).transform = FOUND.into());
        for (name, (first, masks)) in layers.iter().enumerate() {
            director.add(layer(name, *first, masks));
            director.start(name.to_string()).unwrap();
        }
        for (player, weight, priority) in changes {
            director.players_mut().nth(player).unwrap().set_weight(weight).set_priority(priority);
            for update in 0..4 {
                game.clear_jumps();
                director.update(0.1, &mut game);
                let mut players: Vec<_> = director.players().collect();
                players.sort_by_key(|player| player.priority());
                let poses: Vec<_> = players.iter().map(|player| (player.sequence().sample(player.time()), player.weight())).collect();
                for (role, entity) in game.recorded_entities() {
                    let expected = poses.iter().fold(FOUND, |under, (pose, weight)| {
                        pose.role(role).map_or(under, |over| lay(under, over.transform, *weight))
                    });
                    let found = entity.transform.unwrap_or(FOUND);
                    let numbers = |own: Transform| own.position.into_iter().chain(own.scale);
                    prop_assert!(numbers(found).zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 1e-4), "{found:?} {expected:?}");
                    prop_assert!(Rotation::from(found.rotation).angle_to(expected.rotation.into()) < 0.1);
                    prop_assert!(update == 0 || !entity.jump);
                }
            }
        }
    }
}

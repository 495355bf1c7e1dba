use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Affine3A, Quat, Vec3};
use hecs::{Entity, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spark_hecs_adapter::{Adapter, GameCamera, Parent, WorldTransform};
use spark_sequencer::{Role, Rotation, Transform};

use crate::game::{Game, assert_near, sliding};

fn any_transform() -> impl Strategy<Value = Transform> {
    let three = |range| prop::array::uniform3(range);
    (three(-2.0_f32..2.0), three(-3.0..3.0), three(0.5..1.3))
        .prop_map(|(position, turn, scale)| Transform::new(position, Quat::from_scaled_axis(turn.into()), scale))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    /// Any entity may be the parent of any, so there are cycles and tails that hang from them.
    #[test]
    fn world_transforms_match_glams_matrices(nodes in prop::array::uniform8((any_transform(), 0..12_usize))) {
        let (mut world, mut adapter) = (World::new(), Adapter::default());
        let entities = nodes.map(|(local, _)| world.spawn((local, WorldTransform::default())));
        for (entity, (_, parent)) in entities.iter().zip(nodes).filter(|(_, (_, parent))| *parent < 8) {
            world.insert_one(*entity, Parent(entities[parent])).unwrap();
        }
        adapter.propagate(&mut world);
        for (index, entity) in entities.into_iter().enumerate() {
            let line = std::iter::successors(Some(nodes[index]), |(_, parent)| nodes.get(*parent).copied());
            let line: Vec<_> = line.take(9).map(|(local, _)| local).collect();
            let (stored, read) = (world.get::<&WorldTransform>(entity).unwrap().0, adapter.world_transform(&world, entity));
            if line.len() == 9 {
                assert_eq!((stored, read), (Transform::IDENTITY, None));
                continue;
            }
            let (mut matrix, mut rotation) = (Affine3A::IDENTITY, Quat::IDENTITY);
            for local in line {
                let turn = Quat::from_array(local.rotation);
                matrix = Affine3A::from_scale_rotation_translation(local.scale.into(), turn, local.position.into()) * matrix;
                rotation = turn * rotation;
            }
            for found in [stored, read.unwrap()] {
                assert_near(found.position, matrix.translation.into());
                assert_near((Quat::from_array(found.rotation) * Vec3::ONE).into(), (rotation * Vec3::ONE).into());
            }
        }
    }
}

#[test]
fn a_very_deep_chain_needs_no_stack() {
    struct Above(Option<Entity>);
    let (mut world, mut adapter) = (World::new(), Adapter::default().parents(|above: &Above| above.0));
    let link = |above, _| Some(world.spawn((Transform::at([1.0, 0.0, 0.0]), Above(above), WorldTransform::default())));
    let tip = (0..30_000).fold(None, link).unwrap();
    adapter.propagate(&mut world);
    assert_eq!(world.get::<&WorldTransform>(tip).unwrap().0.position, [30_000.0, 0.0, 0.0]);
}

#[test]
fn a_child_follows_its_animated_parent_until_that_is_despawned() {
    let mut game = Game::default();
    let cart = game.spawn("cart", (Transform::IDENTITY.with_scale([2.0; 3]),));
    let rider = game.world.spawn((Transform::at([0.0, 1.0, 0.0]), Parent(cart), WorldTransform::default()));
    game.play(sliding("s", ["cart"]));
    game.frame(3.0);
    game.adapter.propagate(&mut game.world);
    assert_eq!(game.get::<WorldTransform>(rider).0, Transform::at([3.0, 2.0, 0.0]).with_scale([2.0; 3]));
    game.world.despawn(cart).unwrap();
    game.adapter.propagate(&mut game.world);
    assert_eq!(game.get::<WorldTransform>(rider).0, Transform::at([0.0, 1.0, 0.0]));
}

#[test]
fn a_flat_world_can_ask_for_world_transforms() {
    let mut game = Game::with(Adapter::default().world_space());
    let [_, rider] = ["cart", "rider"].map(|name| game.spawn(name, (Transform::IDENTITY,)));
    game.play(sliding("s", ["cart", "rider"]).role(Role::new("rider").parent("cart")));
    game.frame(1.5);
    assert_eq!(game.position(rider), [3.0, 0.0, 0.0]);
}

#[test]
fn a_mirrored_parent_reverses_its_childs_turn() {
    let mut game = Game::default();
    let mut mirror = Transform::IDENTITY;
    mirror.scale = [-1.0, 1.0, 1.0];
    let mut turned = Transform::at([1.0, 0.0, 0.0]);
    // A quarter turn about Y, which faces -X.
    turned.rotation = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    let body = game.world.spawn((mirror,));
    let head = game.world.spawn((turned, Parent(body), GameCamera::default()));

    let placed = game.adapter.world_transform(&game.world, head).unwrap();
    assert_eq!((placed.position, placed.scale), ([-1.0, 0.0, 0.0], [-1.0, 1.0, 1.0]));
    assert_near(Rotation::from_array(placed.rotation).rotate([0.0, 0.0, -1.0]), [1.0, 0.0, 0.0]);

    // A mirror in Z turns a camera that looks along -Z round, and leaves it upright.
    game.world.get::<&mut Transform>(body).unwrap().scale = [1.0, 1.0, -1.0];
    *game.world.get::<&mut Transform>(head).unwrap() = Transform::IDENTITY;
    let view = Rotation::from_array(game.adapter.camera(&game.world).unwrap().rotation);
    assert_near(view.rotate([0.0, 0.0, -1.0]), [0.0, 0.0, 1.0]);
    assert_near(view.rotate([0.0, 1.0, 0.0]), [0.0, 1.0, 0.0]);
}

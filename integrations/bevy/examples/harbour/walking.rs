//! The game: someone on the quay, and a camera behind. It knows nothing of cutscenes but where its camera looks.

use bevy::prelude::*;
use spark_bevy::GameplayLookAt;

const START: Vec3 = Vec3::new(-11.0, 1.24, 9.0);
/// The corners of where one can stand.
const QUAY: [Vec3; 2] = [Vec3::new(-11.8, START.y, -14.0), Vec3::new(-8.4, START.y, 9.5)];
const SPEED: f32 = 3.0;
const CAMERA_OFFSET: Vec3 = Vec3::new(0.6, 2.6, 5.5);

#[derive(Component)]
pub(crate) struct Hero;

pub(crate) fn spawn_hero(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut part = |mesh: Mesh, color: Color, height: f32| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)), Transform::from_xyz(0.0, height, 0.0))
    };
    let body = part(Capsule3d::new(0.26, 0.75).into(), Color::srgb(0.75, 0.25, 0.2), 0.64);
    let head = part(Sphere::new(0.2).into(), Color::srgb(0.95, 0.72, 0.56), 1.44);
    commands.spawn((Hero, Transform::from_translation(START), Visibility::default(), children![body, head]));
    info!("Walk to the pier with the arrow keys or WASD.");
}

pub(crate) fn walk(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut hero: Single<&mut Transform, With<Hero>>) {
    let ways = [
        ([KeyCode::KeyW, KeyCode::ArrowUp], Vec3::NEG_Z),
        ([KeyCode::KeyS, KeyCode::ArrowDown], Vec3::Z),
        ([KeyCode::KeyA, KeyCode::ArrowLeft], Vec3::NEG_X),
        ([KeyCode::KeyD, KeyCode::ArrowRight], Vec3::X),
    ];
    let way: Vec3 = ways.into_iter().filter(|(own, _)| keys.any_pressed(*own)).map(|(_, way)| way).sum();
    let step = way.normalize_or_zero() * SPEED * time.delta_secs();
    hero.translation = (hero.translation + step).clamp(QUAY[0], QUAY[1]);
}

pub(crate) fn follow(
    mut commands: Commands,
    hero: Single<&Transform, With<Hero>>,
    camera: Single<(Entity, &mut Transform), (With<Camera>, Without<Hero>)>,
) {
    let (entity, mut transform) = camera.into_inner();
    let aim = hero.translation + Vec3::new(1.0, 1.6, 0.0);
    *transform = Transform::from_translation(hero.translation + CAMERA_OFFSET).looking_at(aim, Vec3::Y);
    commands.entity(entity).insert(GameplayLookAt(aim));
}

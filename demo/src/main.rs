//! Walk onto the blue line, and the boss intro plays. Edit its file while the game runs, and it reloads in place.
//!
//! `cargo run -p spark-demo [-- FILE]`

mod draw;
mod sounds;

use std::error::Error;

use hecs::{Entity, World};
use macroquad::prelude::{Conf, KeyCode, Vec3, get_frame_time, is_key_down, is_key_pressed, next_frame};
use spark_formats::{Loader, Watcher};
use spark_hecs_adapter::{Activator, Adapter, GameCamera, Letterbox, Material, Name, Parent, Trigger, WorldTransform};
use spark_kira::{HearingRange, KiraSink, Settings};
use spark_sequencer::{Audio, Camera, Color, Director, EulerOrder, Playback, Rotation, Start, State, Transform};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/scenes/boss_intro.json");

const CHOICE_KEYS: [KeyCode; 4] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3, KeyCode::Key4];

/// The hero's velocity along Z, which dies away.
struct Knockback(f32);

fn main() {
    let window = Conf { window_title: "Spark".into(), window_width: 960, window_height: 540, ..Conf::default() };
    macroquad::Window::from_config(window, async {
        if let Err(error) = run().await {
            eprintln!("{error}");
            std::process::exit(1);
        }
    });
}

async fn run() -> Result {
    let (mut world, mut director, mut adapter) = (World::new(), Director::new(), Adapter::default());
    let hero = spawn_level(&mut world);
    let mut watcher = Watcher::new(Loader::new(), std::env::args_os().nth(1).unwrap_or(SCENE.into()))?;
    let mut audio = open_audio().inspect_err(|error| eprintln!("playing without sound: {error}")).ok();

    while !is_key_pressed(KeyCode::Escape) {
        match watcher.poll() {
            Some(Ok(loaded)) => {
                println!("loaded {}", loaded.sequence().name());
                director.reload(loaded.sequence().clone());
            }
            Some(Err(error)) => eprintln!("{error}"),
            None => {}
        }

        let step = get_frame_time().min(0.1);
        let is_free = !director.is_cutscene_active();
        let is_paused = director.top().is_some_and(|player| player.state() == State::Paused);
        move_hero(&mut world, hero, is_free, if is_paused { 0.0 } else { step })?;
        let hint = director.players_of("boss_intro").last().map(control);

        let stage = adapter.stage(&mut world).on_event(|world, event| match event.name() {
            "shockwave" if !event.was_skipped() => drop(world.insert_one(hero, Knockback(3.0))),
            "reward" => println!("reward {}", event.params()),
            _ => {}
        });
        let stage = stage.on_notice(|_, notice| println!("{}", notice.kind()));
        director.update(step, &mut (stage, audio.as_mut().map(Audio)));
        if let Err(error) = adapter.run_triggers(&mut world, &mut director) {
            eprintln!("{error}");
        }

        adapter.propagate(&mut world);
        let camera = adapter.camera(&world).unwrap_or_default();
        if let Some(audio) = &mut audio {
            tend_audio(audio, &camera);
        }
        draw::world(&world, &camera);
        draw::overlay(&world, &director, hint.as_deref().unwrap_or("Arrows: walk over the blue line"));
        next_frame().await;
    }
    Ok(())
}

fn open_audio() -> Result<KiraSink> {
    let mut audio = KiraSink::open(Settings::new())?;
    audio.sounds_mut().merge(sounds::all()?);
    audio.set_hearing_range(HearingRange::new(8.0, 80.0)?);
    Ok(audio)
}

/// Follows the camera, and stands in for an options menu.
fn tend_audio(audio: &mut KiraSink, camera: &Camera) {
    audio.set_listener(camera.position, camera.rotation);
    if is_key_pressed(KeyCode::M) {
        audio.set_bus_volume("music", 1.0 - audio.bus_volume("music"));
    }
    for error in audio.take_errors() {
        eprintln!("{error}");
    }
}

fn spawn_level(world: &mut World) -> Entity {
    let block = |position: [f32; 3], size: [f32; 3], [red, green, blue]: [f32; 3]| {
        let paint = Material::new(Color::srgb(red, green, blue));
        (Transform::at(position).with_scale(size), WorldTransform::default(), paint)
    };
    for (x, z) in [(-6.0, -10.0), (6.0, -16.0), (-6.0, -16.0), (-6.0, 4.0), (6.0, 4.0)] {
        world.spawn(block([x, 2.5, z], [1.0, 5.0, 1.0], [0.75, 0.72, 0.65]));
    }
    let (body, placed, paint) = block([0.0, -3.0, -12.0], [3.0; 3], [0.4; 3]);
    let boss = world.spawn((body, placed, paint, Name::new("boss")));
    for x in [-0.2, 0.2] {
        let (body, placed, paint) = block([x, 0.15, -0.5], [0.2, 0.1, 0.05], [1.0; 3]);
        world.spawn((body, placed, paint, Parent(boss)));
    }
    world.spawn((Name::new("screen"), Letterbox::default()));

    let (body, placed, paint) = block([0.0, 0.5, 2.0], [1.0; 3], [0.4, 0.9, 0.5]);
    let hero = world.spawn((body, placed, paint, Activator::default(), Knockback(0.0)));
    let tilt = Rotation::from_euler([-12.0, 0.0, 0.0], EulerOrder::Yxz);
    world.spawn((GameCamera::perspective(60.0), Transform::at([0.0, 3.0, 7.0]).with_rotation(tilt), Parent(hero)));

    world.spawn(block([0.0, 0.0, -3.0], [16.0, 0.05, 1.0], [0.3, 0.6, 1.0]));
    let intro = Trigger::cuboid([8.0, 2.0, 0.5], Start::new("boss_intro").fire_and_forget());
    world.spawn((Transform::at([0.0, 0.0, -3.0]), intro.bind_activator("hero").rearming()));
    hero
}

fn move_hero(world: &mut World, hero: Entity, is_free: bool, step: f32) -> Result {
    let (transform, Knockback(knockback)) = world.query_one_mut::<(&mut Transform, &mut Knockback)>(hero)?;
    let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
    let walk = Vec3::new(axis(KeyCode::Left, KeyCode::Right), 0.0, axis(KeyCode::Up, KeyCode::Down));
    let velocity = if is_free { 5.0 * walk.normalize_or_zero() } else { Vec3::ZERO } + Vec3::Z * *knockback;
    transform.position = (Vec3::from(transform.position) + velocity * step).into();
    *knockback = (*knockback - 1.5 * step).max(0.0);
    Ok(())
}

/// Applies the keys to the cutscene, and says which apply.
fn control(cutscene: &mut Playback) -> String {
    if is_key_pressed(KeyCode::P) {
        if cutscene.state() == State::Paused { cutscene.resume() } else { cutscene.pause() }
    }
    if is_key_pressed(KeyCode::Space) {
        cutscene.skip();
    }
    for (key, choice) in CHOICE_KEYS.into_iter().zip(cutscene.choices()) {
        if is_key_pressed(key) {
            cutscene.choose(&choice.id).unwrap_or_else(|error| eprintln!("{error}"));
        }
    }
    match cutscene.state() {
        State::Paused => "Paused. P: go on".into(),
        State::Holding => menu(cutscene),
        State::Playing => "P: pause    Space: skip".into(),
        _ => String::new(),
    }
}

fn menu(cutscene: &Playback) -> String {
    let numbered = (1..=CHOICE_KEYS.len()).zip(cutscene.choices());
    let lines: Vec<_> = numbered.map(|(number, choice)| format!("{number}: {}", choice.text)).collect();
    lines.join("    ")
}

//! Renders frames of the harbour to files, with no window: `cargo run --example frames FOLDER 100 150 280 590`.
//!
//! The numbers count the scene's frames, 24 to a second. It needs no GPU if a software driver such as Mesa's lavapipe is there.

#[path = "harbour/look.rs"]
mod look;

use std::path::PathBuf;
use std::time::Duration;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use spark_bevy::prelude::*;
use spark_bevy::ui::HoldToSkipPlugin;

const SIZE: UVec2 = UVec2::new(960, 540);
const FRAME_RATE: f64 = 24.0;
/// A pipeline that a shot is the first to need draws from the frame after.
const FRAMES_TO_SETTLE: usize = 2;

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("usage: frames FOLDER FRAME...")?);
    let frames: Vec<f64> = arguments.map(|frame| frame.parse()).collect::<Result<_, _>>()?;
    std::fs::create_dir_all(&folder)?;

    let mut app = offscreen_app();
    let world = app.world_mut();
    let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
    let image = world.resource_mut::<Assets<Image>>().add(image);
    world.spawn((
        Camera3d::default(),
        CutsceneCamera,
        look::camera(),
        RenderTarget::Image(image.clone().into()),
        IsDefaultUiCamera,
    ));
    let assets = world.resource::<AssetServer>().clone();
    let player = CutscenePlayer::new(assets.load("harbour.json")).with(|start| start.speed(0.0));
    let scene = world.spawn((WorldAssetRoot(assets.load("harbour/harbour.glb#Scene0")), player)).id();
    while app.world().get(scene) == Some(&CutsceneStatus::Waiting) {
        app.update();
    }

    for frame in frames {
        app.world_mut().run_system_cached_with(seek, frame / FRAME_RATE)?;
        (0..FRAMES_TO_SETTLE).for_each(|_| app.update());
        let file = folder.join(format!("{frame}.png"));
        let shot = app.world_mut().spawn(Screenshot::image(image.clone())).observe(save_to_disk(file)).id();
        while app.world().get_entity(shot).is_ok() {
            app.update();
        }
    }
    Ok(())
}

fn seek(In(time): In<f64>, mut cutscenes: Cutscenes) {
    if let Some(player) = cutscenes.current_mut() {
        player.seek(time);
    }
}

fn offscreen_app() -> App {
    let bevy = DefaultPlugins
        .set(AssetPlugin { file_path: "../../examples/scenes".into(), ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<bevy::audio::AudioPlugin>();
    let mut app = App::new();
    app.add_plugins((bevy, SparkPlugins.build().disable::<HoldToSkipPlugin>(), look::plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)));
    app.finish();
    app.cleanup();
    app
}

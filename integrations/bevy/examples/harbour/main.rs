//! Walk up to the pier with the arrow keys or WASD, and the harbour's cutscene takes over.

mod look;
mod walking;

use bevy::prelude::*;
use spark_bevy::prelude::*;
use spark_bevy::ui::LetterboxPlugin;
use walking::Hero;

const PIER: Vec3 = Vec3::new(-9.0, 1.2, 0.0);

/// The scene's root, until its cutscene has been started.
#[derive(Component)]
struct Unplayed(Handle<Cutscene>);

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../../examples/scenes".into(), ..default() };

    App::new()
        .add_plugins((DefaultPlugins.set(assets), SparkPlugins.set(LetterboxPlugin::new(0.04)), look::plugin))
        .add_systems(Startup, (setup, walking::spawn_hero))
        .add_systems(Update, (walking::walk.run_if(not(cutscene_active)), walking::follow, start_at_the_pier).chain())
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera3d::default(), CutsceneCamera, look::camera()));
    commands
        .spawn((WorldAssetRoot(assets.load("harbour/harbour.glb#Scene0")), Unplayed(assets.load("harbour.json"))))
        .observe(|cue: On<CutsceneEvent>| info!("{}", cue.name()))
        .observe(|made: On<ChoiceMade>| info!("chose {}", made.choice));
}

fn start_at_the_pier(mut commands: Commands, hero: Single<&Transform, With<Hero>>, scene: Single<(Entity, &Unplayed)>) {
    let (root, Unplayed(cutscene)) = *scene;
    if hero.translation.distance(PIER) < 3.5 {
        let player = CutscenePlayer::new(cutscene.clone()).blend(2.0, 2.0).variable("fades", false);
        commands.entity(root).remove::<Unplayed>().insert(player);
    }
}

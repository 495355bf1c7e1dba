//! The plugins.

use bevy_app::prelude::*;
use bevy_app::{AnimationSystems, PluginGroupBuilder};
use bevy_asset::{AssetApp, AssetEventSystems};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_time::TimeSystems;
use bevy_transform::TransformSystems;

use crate::asset::{Cutscene, CutsceneLoader, retry_loads};
use crate::camera::{Borrowed, CutsceneCamera, GameplayLookAt, give_camera_back};
use crate::clock::{CutsceneClock, TimeScale, apply_time_scale, restore_game_speed};
use crate::events::{
    ChoiceMade, ChoicesOffered, CutsceneEnded, CutsceneEvent, CutsceneJump, CutsceneNotice, CutsceneSpan,
    CutsceneStarted, CutsceneVoice,
};
use crate::player::{CutsceneStatus, Roster};
use crate::prefabs::CutscenePrefabs;
use crate::properties::{CutsceneProperties, Letterbox, Wipe};
use crate::roles::CutsceneRole;
use crate::runtime::{Runtime, SoundLengths, advance, note_ready_scene, pose};
use crate::sets::SparkSystems;

/// Everything that the crate's features offer. Add it after `DefaultPlugins`, and disable what you would rather do yourself:
///
/// ```no_run
/// # use bevy::prelude::*;
/// use spark_bevy::SparkPlugins;
/// use spark_bevy::ui::SubtitlesPlugin;
///
/// App::new().add_plugins((DefaultPlugins, SparkPlugins.build().disable::<SubtitlesPlugin>())).run();
/// ```
#[derive(Debug, Default)]
pub struct SparkPlugins;

impl PluginGroup for SparkPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>();
        // It comes first, since the cutscene loader loads sounds only if something plays them.
        #[cfg(feature = "audio")]
        let group = group.add(crate::audio::SparkAudioPlugin);
        let group = group.add(SparkPlugin);
        #[cfg(feature = "gltf")]
        let group = group.add(crate::gltf::SparkGltfPlugin);
        #[cfg(feature = "ui")]
        let group = group
            .add(crate::ui::FadePlugin)
            .add(crate::ui::LetterboxPlugin::default())
            .add(crate::ui::SubtitlesPlugin)
            .add(crate::ui::ChoicesPlugin)
            .add(crate::ui::HoldToSkipPlugin::default());
        group
    }
}

/// Loads cutscenes and plays them, with no sound and nothing on the screen. Of Bevy's plugins it needs only those for task pools,
/// time and assets, so it also serves a server or a test.
#[derive(Debug, Default)]
pub struct SparkPlugin;

impl Plugin for SparkPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<Cutscene>()
            .init_asset_loader::<CutsceneLoader>()
            .init_resource::<Runtime>()
            .init_resource::<Roster>()
            .init_resource::<Borrowed>()
            .init_resource::<TimeScale>()
            .init_resource::<CutsceneClock>()
            .init_resource::<CutscenePrefabs>()
            .init_resource::<SoundLengths>()
            .insert_resource(CutsceneProperties::standard());
        app.register_type::<CutsceneCamera>()
            .register_type::<CutsceneClock>()
            .register_type::<CutsceneRole>()
            .register_type::<CutsceneStatus>()
            .register_type::<GameplayLookAt>()
            .register_type::<Letterbox>()
            .register_type::<Wipe>();
        app.add_message::<ChoiceMade>()
            .add_message::<ChoicesOffered>()
            .add_message::<CutsceneEnded>()
            .add_message::<CutsceneEvent>()
            .add_message::<CutsceneJump>()
            .add_message::<CutsceneNotice>()
            .add_message::<CutsceneSpan>()
            .add_message::<CutsceneStarted>()
            .add_message::<CutsceneVoice>();

        app.configure_sets(
            PostUpdate,
            (SparkSystems::Advance, AnimationSystems, SparkSystems::Pose, SparkSystems::Present)
                .chain()
                .before(TransformSystems::Propagate),
        );
        app.configure_sets(PostUpdate, SparkSystems::Present.before(CameraUpdateSystems).before(AssetEventSystems));
        #[cfg(feature = "ui")]
        app.configure_sets(PostUpdate, SparkSystems::Present.before(bevy_ui::UiSystems::Prepare));
        let scale_time = (apply_time_scale.before(TimeSystems), restore_game_speed.after(TimeSystems)).chain();
        app.add_systems(First, (give_camera_back, scale_time))
            .add_systems(PreUpdate, retry_loads)
            .add_systems(PostUpdate, (advance.in_set(SparkSystems::Advance), pose.in_set(SparkSystems::Pose)))
            .add_observer(note_ready_scene);

        #[cfg(feature = "animation")]
        crate::animation::add_to(app.register_type::<crate::clips::NamedClips>());
        #[cfg(feature = "render")]
        crate::render::add_to(app);
    }
}

//! An app with a folder of assets of its own, whose time the test moves.

use std::fmt::Debug;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy::ecs::system::RunSystemOnce;
use bevy::log::tracing::field::Field;
use bevy::log::tracing::{Event, Level, Subscriber};
use bevy::log::tracing_subscriber::layer::{Context, SubscriberExt};
use bevy::log::tracing_subscriber::util::SubscriberInitExt;
use bevy::log::tracing_subscriber::{Layer, registry};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use spark_bevy::prelude::*;
use spark_bevy::sequencer::Playback;
use tempfile::TempDir;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A watcher also reports the files that a test writes before it loads them, at a time of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Files {
    Unwatched,
    Watched,
}

#[derive(Deref, DerefMut)]
pub(crate) struct Game {
    #[deref]
    pub(crate) app: App,
    folder: TempDir,
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::light(Files::Unwatched)
    }

    /// With no materials, which is far quicker to make.
    pub(crate) fn light(files: Files) -> Self {
        Self::with(files, |app, assets| {
            app.add_plugins((MinimalPlugins, assets, TransformPlugin, AnimationPlugin));
            app.add_plugins(bevy::world_serialization::WorldSerializationPlugin);
        })
    }

    /// With all of Bevy but a window, a sound device and a GPU.
    pub(crate) fn full(files: Files) -> Self {
        Self::with(files, |app, assets| {
            let no_gpu = bevy::render::settings::WgpuSettings { backends: None, ..default() };
            let plugins = DefaultPlugins
                .set(assets)
                .set(bevy::render::RenderPlugin { render_creation: no_gpu.into(), ..default() })
                .disable::<bevy::winit::WinitPlugin>()
                .disable::<bevy::log::LogPlugin>()
                .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
                .disable::<bevy::audio::AudioPlugin>();
            app.add_plugins(plugins);
        })
    }

    fn with(files: Files, add_bevy: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        listen_to_the_log();
        let folder = TempDir::new().unwrap();
        let file_path = folder.path().to_str().unwrap().into();
        let mut app = App::new();
        add_bevy(
            &mut app,
            AssetPlugin { file_path, watch_for_changes_override: Some(files == Files::Watched), ..default() },
        );
        app.add_plugins(SparkPlugins);
        app.finish();
        app.cleanup();
        app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(Duration::from_secs(100));
        let mut game = Self { app, folder };
        game.step(0.0);
        game
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub(crate) fn load<A: Asset>(&self, path: &str) -> Handle<A> {
        self.world().resource::<AssetServer>().load(path.to_owned())
    }

    /// A player of a new file.
    pub(crate) fn player(&self, name: &str, json: &str) -> CutscenePlayer {
        self.write(name, json);
        CutscenePlayer::new(self.load(name))
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// Spawns a player, and waits until it has started or failed. It is then at time 0.
    pub(crate) fn start(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.spawn(bundle);
        self.wait_until(|game| game.status(entity) != CutsceneStatus::Waiting);
        entity
    }

    /// Starts a file that has just these tracks, and lasts 10 s.
    pub(crate) fn play(&mut self, name: &str, tracks: &str) -> Entity {
        self.start(self.player(name, &format!(r#"{{ "duration": 10, "tracks": [{tracks}] }}"#)))
    }

    pub(crate) fn step(&mut self, seconds: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
        self.update();
    }

    /// Runs frames in which only real time passes.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        self.time().set_relative_speed(0.0);
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "it never happened, and the log has {:#?}", logged(""));
            std::thread::sleep(Duration::from_millis(2));
            self.step(0.1);
        }
        self.time().set_relative_speed(1.0);
    }

    pub(crate) fn time(&mut self) -> Mut<'_, Time<Virtual>> {
        self.world_mut().resource_mut()
    }

    #[track_caller]
    pub(crate) fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.world().get::<C>(entity).expect("it has the component").clone()
    }

    pub(crate) fn all<C: Component + Clone>(&mut self) -> Vec<(Entity, C)> {
        let world = self.world_mut();
        world.query::<(Entity, &C)>().iter(world).map(|(entity, own)| (entity, own.clone())).collect()
    }

    pub(crate) fn count<C: Component>(&mut self) -> usize {
        let world = self.world_mut();
        world.query::<&C>().iter(world).count()
    }

    pub(crate) fn status(&self, player: Entity) -> CutsceneStatus {
        self.get(player)
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub(crate) fn cutscenes<T: 'static>(&mut self, mut act: impl FnMut(Cutscenes) -> T + Send + Sync + 'static) -> T {
        self.world_mut().run_system_once(move |cutscenes: Cutscenes| act(cutscenes)).unwrap()
    }

    pub(crate) fn command<T: 'static>(
        &mut self,
        player: Entity,
        mut act: impl FnMut(&mut Playback) -> T + Send + Sync + 'static,
    ) -> T {
        self.cutscenes(move |mut cutscenes| act(cutscenes.get_mut(player).unwrap()))
    }

    pub(crate) fn playhead(&mut self, player: Entity) -> f64 {
        self.command(player, |player| player.time().as_secs_f64())
    }

    pub(crate) fn is_input_locked(&mut self) -> bool {
        self.world_mut().run_system_once(cutscene_active).unwrap()
    }

    /// Those that have been written since this was last called.
    pub(crate) fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    /// Whether the last frame changed the component.
    pub(crate) fn changes<C: Component>(&mut self, entity: Entity, seconds: f64) -> bool {
        let tick = |game: &Self| game.world().entity(entity).get_ref::<C>().unwrap().last_changed();
        let before = tick(self);
        self.step(seconds);
        tick(self) != before
    }
}

/// Moves a role along X, at a unit a second.
pub(crate) fn slide(role: &str) -> String {
    format!(
        r#"{{ "type": "transform", "target": "{role}", "position": [{{ "time": 0, "value": [0, 0, 0] }}, {{ "time": 10, "value": [10, 0, 0] }}] }}"#
    )
}

/// Holds a property at a value, which is JSON.
pub(crate) fn hold(role: &str, path: &str, value: &str) -> String {
    format!(
        r#"{{ "type": "property", "target": "{role}", "property": "{path}", "keys": [{{ "time": 0, "value": {value} }}] }}"#
    )
}

pub(crate) fn named(name: &'static str) -> impl Bundle {
    (Name::new(name), Transform::default())
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-3), "{found} is not {wanted:?}");
}

#[track_caller]
pub(crate) fn assert_close(found: f32, wanted: f32) {
    assert!((found - wanted).abs() <= 1e-4 * wanted.abs().max(1.0), "{found} is not {wanted}");
}

static LOG: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The warnings and errors that name `file`. All tests share the log, so each has a file name of its own.
pub(crate) fn logged(file: &str) -> Vec<String> {
    LOG.lock().unwrap().iter().filter(|line| line.contains(file)).cloned().collect()
}

#[track_caller]
pub(crate) fn assert_logged_once(file: &str, words: &str) {
    let lines = logged(file);
    assert_eq!(lines.iter().filter(|line| line.contains(words)).count(), 1, "{words:?} in {lines:#?}");
}

fn listen_to_the_log() {
    struct Listener;
    impl<S: Subscriber> Layer<S> for Listener {
        fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
            if *event.metadata().level() <= Level::WARN {
                event.record(&mut |_: &Field, value: &dyn Debug| LOG.lock().unwrap().push(format!("{value:?}")));
            }
        }
    }
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| registry().with(Listener).init());
}

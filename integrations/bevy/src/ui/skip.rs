//! Skipping by holding a key.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::prelude::*;
use bevy_text::{FontSize, TextColor, TextFont};
use bevy_time::{Real, Time};
use bevy_ui::widget::Text;
use bevy_ui::{BackgroundColor, FlexDirection, Node, PositionType, Val};
use spark_sequencer::{Director, Playback, State};

use super::style::{CutsceneStyle, Level};
use crate::runtime::{Cutscenes, CutscenesRef};
use crate::sets::SparkSystems;

/// Skips the cutscene when a key or a button has been held for a while, and shows a prompt that says so. A skip stops at a choice
/// that must be made. The plugin is also a resource, which the game may change.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct HoldToSkipPlugin {
    /// Space by default.
    pub key: KeyCode,
    /// The east button by default.
    pub button: GamepadButton,
    /// How long it must be held.
    pub hold: Duration,
    /// What the prompt says.
    pub prompt: String,
}

impl HoldToSkipPlugin {
    /// With this key, and a prompt that names it.
    pub fn new(key: KeyCode, prompt: impl Into<String>) -> Self {
        Self { key, button: GamepadButton::East, hold: Duration::from_millis(800), prompt: prompt.into() }
    }
}

impl Default for HoldToSkipPlugin {
    fn default() -> Self {
        Self::new(KeyCode::Space, "Hold Space to skip")
    }
}

/// The prompt. It exists while there is something to skip.
#[derive(Component, Debug)]
#[non_exhaustive]
pub struct SkipPrompt;

#[derive(Component, Debug)]
struct ProgressBar;

/// How long the key has been down. `None` until it is pressed in a cutscene, so that one which was down for a jump, or for the
/// last skip, does not count.
#[derive(Resource, Debug, Default)]
struct Held(Option<Duration>);

impl Plugin for HoldToSkipPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CutsceneStyle>()
            .init_resource::<Held>()
            .insert_resource(self.clone())
            .add_systems(Update, skip_when_held)
            .add_systems(PostUpdate, show_prompt.in_set(SparkSystems::Present));
    }
}

fn can_skip(director: &Director) -> bool {
    let is_running = |playback: &Playback| match playback.state() {
        State::Playing => true,
        State::Holding => playback.choices().is_empty(),
        _ => false,
    };
    !director.is_paused() && director.cutscene().is_some_and(is_running)
}

fn skip_when_held(
    mut cutscenes: Cutscenes,
    settings: Res<HoldToSkipPlugin>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    gamepads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut held: ResMut<Held>,
) {
    let keys = keys.as_deref();
    let is_struck = keys.is_some_and(|keys| keys.just_pressed(settings.key))
        || gamepads.iter().any(|gamepad| gamepad.just_pressed(settings.button));
    let is_down = keys.is_some_and(|keys| keys.pressed(settings.key))
        || gamepads.iter().any(|gamepad| gamepad.pressed(settings.button));
    held.0 = match held.0 {
        _ if !is_down || !can_skip(cutscenes.director()) => None,
        Some(so_far) => Some(so_far + time.delta()),
        None => is_struck.then_some(Duration::ZERO),
    };
    if held.0.take_if(|so_far| *so_far >= settings.hold).is_some()
        && let Some(playback) = cutscenes.current_mut()
    {
        playback.skip();
    }
}

fn show_prompt(
    mut commands: Commands,
    cutscenes: CutscenesRef,
    (settings, style, held): (Res<HoldToSkipPlugin>, Res<CutsceneStyle>, Res<Held>),
    prompts: Query<Entity, With<SkipPrompt>>,
    mut bars: Query<&mut Node, With<ProgressBar>>,
) {
    match (can_skip(cutscenes.director()), prompts.single().ok()) {
        (true, None) => _ = commands.spawn(prompt(&settings.prompt, &style)),
        (false, Some(prompt)) => commands.entity(prompt).despawn(),
        _ => {}
    }
    let width = Val::Percent(100.0 * held.0.map_or(0.0, |so_far| so_far.div_duration_f32(settings.hold)));
    for mut bar in bars.iter_mut().filter(|bar| bar.width != width) {
        bar.width = width;
    }
}

fn prompt(text: &str, style: &CutsceneStyle) -> impl Bundle {
    let corner = Node {
        position_type: PositionType::Absolute,
        right: Val::VMin(3.0),
        bottom: Val::VMin(4.5),
        flex_direction: FlexDirection::Column,
        row_gap: Val::VMin(0.4),
        ..Node::default()
    };
    let font = TextFont { font_size: FontSize::VMin(2.6), ..style.font.clone() };
    let text = (Text::new(text), font, TextColor(style.text_color));
    let bar = Node { width: Val::Percent(0.0), height: Val::VMin(0.5), ..Node::default() };
    (
        SkipPrompt,
        corner,
        style.level(Level::Text),
        children![text, (ProgressBar, bar, BackgroundColor(style.accent_color))],
    )
}

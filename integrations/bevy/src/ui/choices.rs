//! A menu of the choices at a hold.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_input::prelude::*;
use bevy_math::Vec2;
use bevy_text::TextColor;
use bevy_ui::widget::Text;
use bevy_ui::{AlignItems, BackgroundColor, BorderRadius, FlexDirection, Node, RelativeCursorPosition, UiRect, Val};
use spark_sequencer::{OpenChoice, Playback, State};

use super::style::{CutsceneStyle, Level, full_width};
use crate::runtime::{Cutscenes, CutscenesRef};
use crate::sets::SparkSystems;

const DIGITS: [KeyCode; 9] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
    KeyCode::Digit7,
    KeyCode::Digit8,
    KeyCode::Digit9,
];

/// Shows the choices of a player that waits at a hold, and the time left if there is a limit.
///
/// One is chosen by its number, by the arrow keys and Enter, by a gamepad's d-pad and south button, or by a click or a touch.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ChoicesPlugin;

/// The button of one open choice.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct ChoiceButton {
    /// Its place in the menu, from 0.
    pub index: usize,
    /// What it chooses.
    pub choice: OpenChoice,
}

#[derive(Component, Debug)]
struct Menu {
    player: Entity,
    choices: Vec<OpenChoice>,
    selected: usize,
    /// In seconds: the time that was left when it opened.
    limit: Option<f32>,
}

#[derive(Component, Debug)]
struct TimeBar;

impl Plugin for ChoicesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CutsceneStyle>()
            .add_systems(Update, take_input)
            .add_systems(PostUpdate, (open_and_close, show_state).chain().in_set(SparkSystems::Present));
    }
}

fn open_and_close(
    mut commands: Commands,
    cutscenes: CutscenesRef,
    style: Res<CutsceneStyle>,
    menus: Query<(Entity, &Menu)>,
    mut has_warned: Local<bool>,
) {
    let waiting = cutscenes.iter().filter(|(_, playback)| playback.hold().is_some());
    let offers = waiting.map(|(player, playback)| (player, playback, playback.choices()));
    let offer = offers.filter(|(.., choices)| !choices.is_empty()).max_by_key(|(_, playback, _)| playback.priority());
    if let Ok((entity, menu)) = menus.single() {
        if offer.as_ref().is_some_and(|(player, _, choices)| *player == menu.player && *choices == menu.choices) {
            return;
        }
        commands.entity(entity).despawn();
    }
    let Some((player, playback, choices)) = offer else { return };

    let selected = choices.iter().position(|choice| choice.is_default).unwrap_or(0);
    let limit = seconds_left(playback);
    // To one side, since the middle of a shot is where a face is.
    let place = Node {
        bottom: Val::Percent(20.0),
        padding: UiRect::right(Val::VMin(6.0)),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::End,
        ..full_width()
    };
    let root = commands.spawn((place, style.level(Level::Text))).id();
    let column = Node {
        flex_direction: FlexDirection::Column,
        row_gap: Val::VMin(0.8),
        max_width: Val::Percent(80.0),
        ..Node::default()
    };
    commands.spawn((column, ChildOf(root))).with_children(|column| {
        for (index, choice) in choices.iter().enumerate() {
            style.check_font(&choice.text, &mut has_warned);
            column.spawn(button(index, choice, &style));
        }
        if limit.is_some() {
            column.spawn((
                TimeBar,
                Node { height: Val::VMin(0.6), ..Node::default() },
                BackgroundColor(style.accent_color),
            ));
        }
    });
    commands.entity(root).insert(Menu { player, choices, selected, limit });
}

fn seconds_left(playback: &Playback) -> Option<f32> {
    playback.time_left().map(|left| left.as_secs_f32())
}

fn button(index: usize, choice: &OpenChoice, style: &CutsceneStyle) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(Val::VMin(2.4), Val::VMin(1.0)),
        border_radius: BorderRadius::all(Val::VMin(0.6)),
        ..Node::default()
    };
    let label = if index < DIGITS.len() { format!("{}. {}", index + 1, choice.text) } else { choice.text.clone() };
    let text = (Text(label), style.font.clone(), TextColor(style.text_color));
    let panel = (node, BackgroundColor(style.panel_color), RelativeCursorPosition::default());
    (ChoiceButton { index, choice: choice.clone() }, panel, children![text])
}

fn show_state(
    cutscenes: CutscenesRef,
    style: Res<CutsceneStyle>,
    menu: Single<&Menu>,
    buttons: Query<(&ChoiceButton, &Children)>,
    mut colors: Query<&mut TextColor>,
    mut bars: Query<&mut Node, With<TimeBar>>,
) {
    for (button, children) in &buttons {
        let color = if button.index == menu.selected { style.accent_color } else { style.text_color };
        if let Some(mut own) = children.first().and_then(|text| colors.get_mut(*text).ok()) {
            own.set_if_neq(TextColor(color));
        }
    }
    if let (Some(limit), Some(left), Ok(mut bar)) =
        (menu.limit, cutscenes.get(menu.player).and_then(seconds_left), bars.single_mut())
    {
        bar.width = Val::Percent(100.0 * (left / limit).min(1.0));
    }
}

/// An app may lack any of them.
#[derive(SystemParam)]
struct Devices<'w, 's> {
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    mouse: Option<Res<'w, ButtonInput<MouseButton>>>,
    touches: Option<Res<'w, Touches>>,
    gamepads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    fn is_key_struck(&self, key: KeyCode) -> bool {
        self.keys.as_ref().is_some_and(|keys| keys.just_pressed(key))
    }

    fn is_struck(&self, key: KeyCode, button: GamepadButton) -> bool {
        self.is_key_struck(key) || self.gamepads.iter().any(|gamepad| gamepad.just_pressed(button))
    }

    fn is_clicked(&self) -> bool {
        self.mouse.as_ref().is_some_and(|mouse| mouse.just_pressed(MouseButton::Left))
            || self.touches.as_ref().is_some_and(|touches| touches.any_just_pressed())
    }
}

fn take_input(
    mut cutscenes: Cutscenes,
    mut menu: Single<&mut Menu>,
    buttons: Query<(&ChoiceButton, &RelativeCursorPosition)>,
    devices: Devices,
    mut last_cursor: Local<Option<Vec2>>,
) {
    // The keys are a pause menu's then.
    if cutscenes.is_paused() || cutscenes.get(menu.player).is_none_or(|playback| playback.state() != State::Holding) {
        return;
    }
    let count = menu.choices.len();
    let hovered = buttons.iter().find(|(_, cursor)| cursor.cursor_over());
    let cursor = hovered.and_then(|(_, cursor)| cursor.normalized);
    // A cursor that only rests there leaves the selection to the keys.
    if let Some((button, _)) = hovered.filter(|_| cursor != *last_cursor) {
        menu.selected = button.index;
    }
    *last_cursor = cursor;
    if devices.is_struck(KeyCode::ArrowDown, GamepadButton::DPadDown) {
        menu.selected = (menu.selected + 1) % count;
    }
    if devices.is_struck(KeyCode::ArrowUp, GamepadButton::DPadUp) {
        menu.selected = (menu.selected + count - 1) % count;
    }

    let numbered = DIGITS.iter().take(count).position(|digit| devices.is_key_struck(*digit));
    let clicked = hovered.filter(|_| devices.is_clicked()).map(|(button, _)| button.index);
    let confirmed = devices.is_struck(KeyCode::Enter, GamepadButton::South).then_some(menu.selected);
    if let (Some(index), Some(playback)) = (numbered.or(clicked).or(confirmed), cutscenes.get_mut(menu.player)) {
        // It fails only if the game has closed the choice in this very frame.
        _ = playback.choose(&menu.choices[index].id);
    }
}

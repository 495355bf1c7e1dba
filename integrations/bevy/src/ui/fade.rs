//! The fade.

use bevy_app::prelude::*;
use bevy_color::Alpha;
use bevy_ecs::prelude::*;
use bevy_ui::{BackgroundColor, Node, Val};

use super::style::{CutsceneStyle, Level, full_width};
use crate::convert::bevy_color;
use crate::runtime::CutscenesRef;
use crate::sets::SparkSystems;

/// Covers the screen as fade tracks say.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FadePlugin;

/// The node that covers the screen. It exists while some of the fade is seen.
#[derive(Component, Debug)]
#[non_exhaustive]
pub struct FadeScreen;

impl Plugin for FadePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CutsceneStyle>().add_systems(PostUpdate, show_fade.in_set(SparkSystems::Present));
    }
}

fn show_fade(
    mut commands: Commands,
    cutscenes: CutscenesRef,
    style: Res<CutsceneStyle>,
    mut screens: Query<(Entity, &mut BackgroundColor), With<FadeScreen>>,
) {
    let fade = cutscenes.director().fade().filter(|fade| fade.opacity > 0.0);
    let color = fade.map(|fade| BackgroundColor(bevy_color(fade.color).with_alpha(fade.opacity)));
    match (color, screens.single_mut().ok()) {
        (Some(color), Some((_, mut own))) => _ = own.set_if_neq(color),
        (Some(color), None) => {
            let node = Node { height: Val::Percent(100.0), ..full_width() };
            commands.spawn((FadeScreen, node, color, style.level(Level::Fade)));
        }
        (None, Some((screen, _))) => commands.entity(screen).despawn(),
        (None, None) => {}
    }
}

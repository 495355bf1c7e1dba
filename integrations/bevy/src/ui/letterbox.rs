//! Black bars above and below the picture.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use bevy_ui::{BackgroundColor, Node, Val};
use spark_sequencer::State;

use super::style::{CutsceneStyle, Level, full_width};
use crate::properties::Letterbox;
use crate::roles::CutsceneRole;
use crate::runtime::CutscenesRef;
use crate::sets::SparkSystems;

/// Draws black bars. It spawns the role `screen`, whose property `letterbox` a track can drive, and given a [`size`](Self::size)
/// it also slides them in whenever a cutscene has the camera.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct LetterboxPlugin {
    /// The fraction of the screen's height that each bar covers in any cutscene. It is 0 by default, since bars hide part of
    /// what a shot was composed with.
    pub size: f32,
    /// How long they take to slide.
    pub slide: Duration,
}

impl LetterboxPlugin {
    /// With bars of this [`size`](Self::size) in every cutscene.
    pub fn new(size: f32) -> Self {
        Self { size, slide: Duration::from_millis(500) }
    }
}

impl Default for LetterboxPlugin {
    fn default() -> Self {
        Self::new(0.0)
    }
}

/// One of the two bars. They exist while they are seen.
#[derive(Component, Debug)]
#[non_exhaustive]
pub struct LetterboxBar;

impl Plugin for LetterboxPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CutsceneStyle>()
            .insert_resource(self.clone())
            .add_systems(PostUpdate, slid_size.pipe(show_bars).in_set(SparkSystems::Present));
        app.world_mut().spawn((Name::new("Cutscene screen"), CutsceneRole::new("screen"), Letterbox(0.0)));
    }
}

fn slid_size(
    cutscenes: CutscenesRef,
    settings: Res<LetterboxPlugin>,
    time: Res<Time<Real>>,
    mut progress: Local<f32>,
) -> f32 {
    let director = cutscenes.director();
    // They go as the blend back to the game begins.
    let is_wanted = director.camera().is_some() && director.cutscene().is_some_and(|own| own.state() != State::Stopped);
    let change = if settings.slide.is_zero() { 1.0 } else { time.delta().div_duration_f32(settings.slide) };
    *progress = (*progress + if is_wanted { change } else { -change }).clamp(0.0, 1.0);
    let eased = *progress * *progress * (3.0 - 2.0 * *progress);
    settings.size * eased
}

fn show_bars(
    In(slid): In<f32>,
    mut commands: Commands,
    style: Res<CutsceneStyle>,
    keyed: Query<&Letterbox>,
    mut bars: Query<(Entity, &mut Node), With<LetterboxBar>>,
) {
    let size = keyed.iter().map(|own| own.0).fold(slid, f32::max).min(0.5);
    let height = Val::Percent(100.0 * size);
    if size > 0.0 && bars.is_empty() {
        let top = Node { top: Val::ZERO, height, ..full_width() };
        let bottom = Node { bottom: Val::ZERO, height, ..full_width() };
        for node in [top, bottom] {
            commands.spawn((LetterboxBar, node, BackgroundColor(Color::BLACK), style.level(Level::Bars)));
        }
    }
    for (bar, mut node) in &mut bars {
        if size <= 0.0 {
            commands.entity(bar).despawn();
        } else if node.height != height {
            node.height = height;
        }
    }
}

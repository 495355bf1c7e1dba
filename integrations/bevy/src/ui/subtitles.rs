//! Subtitles.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_text::{Justify, TextColor, TextLayout, TextSpan};
use bevy_ui::widget::Text;
use bevy_ui::{AlignItems, BackgroundColor, BorderRadius, FlexDirection, Node, UiRect, Val};
use spark_sequencer::{Subtitle, SubtitleId};

use super::style::{CutsceneStyle, Level, full_width};
use crate::convert::bevy_color;
use crate::runtime::CutscenesRef;
use crate::sets::SparkSystems;

/// Shows subtitles at the foot of the screen, each after its speaker's name.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SubtitlesPlugin;

/// The panel of one subtitle that is showing.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct SubtitleLine(pub Subtitle);

#[derive(Component)]
struct SubtitleList(Vec<SubtitleId>);

impl Plugin for SubtitlesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CutsceneStyle>().add_systems(PostUpdate, show_subtitles.in_set(SparkSystems::Present));
    }
}

fn show_subtitles(
    mut commands: Commands,
    cutscenes: CutscenesRef,
    style: Res<CutsceneStyle>,
    lists: Query<(Entity, &SubtitleList)>,
    mut has_warned: Local<bool>,
) {
    let showing = || cutscenes.director().subtitles();
    let list = lists.single().ok();
    let shown = list.map_or(&[][..], |(_, list)| &list.0);
    if showing().map(Subtitle::id).eq(shown.iter().copied()) {
        return;
    }
    if let Some((entity, _)) = list {
        commands.entity(entity).despawn();
    }
    if showing().next().is_none() {
        return;
    }
    let column = Node {
        bottom: Val::Percent(10.0),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        row_gap: Val::VMin(0.6),
        ..full_width()
    };
    let ids = SubtitleList(showing().map(Subtitle::id).collect());
    commands.spawn((ids, column, style.level(Level::Text))).with_children(|list| {
        for subtitle in showing() {
            style.check_font(subtitle.text(), &mut has_warned);
            list.spawn(line(subtitle, &style));
        }
    });
}

fn line(subtitle: &Subtitle, style: &CutsceneStyle) -> impl Bundle {
    let panel = Node {
        max_width: Val::Percent(80.0),
        padding: UiRect::axes(Val::VMin(1.6), Val::VMin(0.6)),
        border_radius: BorderRadius::all(Val::VMin(0.6)),
        ..Node::default()
    };
    let speaker = subtitle.speaker().map(|speaker| format!("{speaker}: ")).unwrap_or_default();
    let color = subtitle.color().map_or(style.text_color, bevy_color);
    let words = (TextSpan::new(subtitle.text()), style.font.clone(), TextColor(color));
    let text = (Text(speaker), style.font.clone(), TextColor(style.accent_color), TextLayout::justify(Justify::Center));
    (SubtitleLine(subtitle.clone()), panel, BackgroundColor(style.panel_color), children![(text, children![words])])
}

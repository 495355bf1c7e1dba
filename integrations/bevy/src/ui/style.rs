//! What the ready-made interface has in common.

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_text::{FontSize, TextFont};
use bevy_ui::{GlobalZIndex, Node, PositionType, Val};
use tracing::warn;

/// The look of subtitles, choices and the prompt to skip. A change shows in the next text that appears.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct CutsceneStyle {
    /// Bevy's default font has only ASCII, so set one for any other letter.
    pub font: TextFont,
    /// That of text that has none of its own.
    pub text_color: Color,
    /// That of speakers' names, the selected choice and progress.
    pub accent_color: Color,
    /// What lies behind text.
    pub panel_color: Color,
    /// The lowest `GlobalZIndex` that the interface uses. It takes the next two too.
    pub z_index: i32,
}

impl Default for CutsceneStyle {
    fn default() -> Self {
        Self {
            font: TextFont { font_size: FontSize::VMin(3.6), ..TextFont::default() },
            text_color: Color::WHITE,
            accent_color: Color::srgb(1.0, 0.8, 0.42),
            panel_color: Color::srgba(0.0, 0.0, 0.0, 0.72),
            z_index: 1000,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Level {
    Bars,
    Fade,
    Text,
}

impl CutsceneStyle {
    pub(super) fn level(&self, level: Level) -> GlobalZIndex {
        GlobalZIndex(self.z_index.saturating_add(level as i32))
    }

    /// `has_warned` is the caller's own memory.
    pub(super) fn check_font(&self, text: &str, has_warned: &mut bool) {
        if !*has_warned && !text.is_ascii() && self.font.font == TextFont::default().font {
            *has_warned = true;
            warn!("Bevy's default font cannot draw all of {text:?}. Set the font of `CutsceneStyle`");
        }
    }
}

/// As wide as the screen, and placed by the caller.
pub(super) fn full_width() -> Node {
    Node { position_type: PositionType::Absolute, width: Val::Percent(100.0), ..Node::default() }
}

//! Colours, spacing and fonts.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, Context, FontData, FontFamily, FontId, Theme, vec2};
use spark_formats::Severity;

use crate::model::TrackType;

pub(super) const PANEL: Color32 = Color32::from_rgb(34, 36, 41);
pub(super) const CANVAS: Color32 = Color32::from_rgb(23, 24, 28);
pub(super) const STRIPE: Color32 = Color32::from_rgb(29, 31, 36);
pub(super) const GROUP_ROW: Color32 = Color32::from_rgb(40, 43, 50);
pub(super) const GRID: Color32 = Color32::from_rgb(46, 49, 56);
pub(super) const TEXT: Color32 = Color32::from_rgb(218, 221, 227);
pub(super) const DIM: Color32 = Color32::from_rgb(146, 151, 162);
pub(super) const CHOSEN_ROW: Color32 = Color32::from_rgb(42, 55, 78);
pub(super) const ACCENT: Color32 = Color32::from_rgb(92, 164, 255);
pub(super) const SELECTED: Color32 = Color32::WHITE;
pub(super) const ERROR: Color32 = Color32::from_rgb(255, 115, 105);
pub(super) const WARNING: Color32 = Color32::from_rgb(245, 195, 85);
const HINT: Color32 = Color32::from_rgb(125, 205, 215);
pub(super) const CHOICE: Color32 = Color32::from_rgb(120, 215, 190);
pub(super) const SMALL: FontId = FontId::proportional(11.5);
pub(super) const BODY: FontId = FontId::proportional(13.0);

pub(super) fn track_color(kind: TrackType) -> Color32 {
    let [red, green, blue] = match kind {
        TrackType::Camera => [100, 175, 255],
        TrackType::Shots => [135, 145, 250],
        TrackType::Transform => [115, 205, 130],
        TrackType::Property => [85, 205, 200],
        TrackType::Clip => [180, 205, 95],
        TrackType::Audio => [240, 160, 90],
        TrackType::Event => [240, 120, 140],
        TrackType::Subtitle => [205, 150, 240],
        TrackType::Fade => [165, 172, 188],
        TrackType::Sequence => [210, 175, 135],
        TrackType::Attach => [225, 135, 205],
        TrackType::Span => [235, 140, 105],
        TrackType::TimeScale => [130, 200, 235],
        TrackType::Follow => [200, 225, 150],
        TrackType::Shake => [250, 175, 175],
        TrackType::Spawns => [150, 220, 175],
        TrackType::Markers => [245, 205, 90],
        TrackType::Unknown => return ERROR,
    };
    Color32::from_rgb(red, green, blue)
}

/// The first three are the usual colours of X, Y and Z.
pub(super) fn channel_color(index: usize) -> Color32 {
    const COLORS: [[u8; 3]; 9] = [
        [245, 105, 100],
        [120, 210, 110],
        [100, 160, 255],
        [245, 165, 85],
        [85, 210, 200],
        [190, 135, 250],
        [235, 215, 100],
        [245, 140, 195],
        [180, 190, 205],
    ];
    let [red, green, blue] = COLORS[index % COLORS.len()];
    Color32::from_rgb(red, green, blue)
}

/// For the bars of a camera's shots.
pub(super) fn camera_color(index: usize) -> Color32 {
    channel_color(index + 2)
}

pub(super) fn apply(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, CANVAS);
        // Read-only tracks are there to be read.
        visuals.disabled_alpha = 0.7;
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = Color32::from_rgb(48, 92, 152);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(56, 59, 67);
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(54, 57, 65);
    });
}

/// The built-in fonts have Latin, Greek and Cyrillic. Subtitles need more, and these are where systems keep it.
pub fn add_system_fonts(ctx: &Context) {
    const FILES: &[&str] = &[
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
        "C:/Windows/Fonts/segoeui.ttf",
        "C:/Windows/Fonts/msyh.ttc",
        "C:/Windows/Fonts/malgun.ttf",
    ];
    for (file, bytes) in FILES.iter().filter_map(|file| Some((file, std::fs::read(file).ok()?))) {
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        ctx.add_font(FontInsert::new(file, FontData::from_owned(bytes), families.into()));
    }
}

pub(super) fn severity_color(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Hint => HINT,
        _ => WARNING,
    }
}

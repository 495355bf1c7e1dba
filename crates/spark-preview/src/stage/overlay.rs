//! What lies flat on the picture: labels, bars, the fade, subtitles, spans and the timecode.

use spark_sequencer::{Camera, Fit, FrameRate, Pose};

use super::spot::Spot;
use crate::direction::directed;
use crate::lens::{Lens, zoom};
use crate::palette::{self, INK, SOFT_INK, faded};
use crate::shape::{Anchor, Rect, Rgba, Shape, overlap};
use crate::text;

pub(super) const PLATE: Rgba = [10, 13, 20, 190];
const MOST_LABELS: usize = 32;
const MOST_SUBTITLE_LINES: usize = 6;
const MOST_SPANS: usize = 5;

pub(super) struct Label<'a> {
    pub(super) name: &'a str,
    pub(super) detail: Option<String>,
    pub(super) spot: Spot,
    pub(super) color: Rgba,
}

/// Each label takes the lowest free place above what it names, and the earlier has first choice.
pub(super) fn draw_labels(labels: &[Label<'_>], avoided: &[Shape], lens: &Lens, shapes: &mut Vec<Shape>) {
    let (size, [width, height]) = (11.0 * lens.zoom(), lens.size);
    let (mut taken, mut plates) = (avoided.iter().filter_map(bounds).collect::<Vec<_>>(), Vec::new());
    let most_taken = taken.len() + MOST_LABELS;
    let tiers: u8 = if labels.len() > MOST_LABELS { 1 } else { 3 };
    for label in labels.iter().step_by(labels.len().div_ceil(8 * MOST_LABELS).max(1)) {
        let mut words = text::fit_name(label.name, size, 14.0 * size);
        words.extend(label.detail.as_ref().map(|detail| format!(": {}", text::fit_name(detail, size, 8.0 * size))));
        let half = text::width(&words, size) / 2.0 + 0.5 * size;
        let (at, lift) = match label.spot {
            Spot::Above(at) => (at, 0.7),
            Spot::On(at) => (at, -0.75),
        };
        let x = at[0].min(width - half).max(half);
        let mut places = (0..tiers).map(|tier| {
            let bottom = (at[1] - size * (lift + 1.65 * f32::from(tier))).min(height).max(1.5 * size);
            [x - half, bottom - 1.5 * size, x + half, bottom]
        });
        let is_free = |place: &Rect| {
            place[2] <= width && place[3] <= height && !taken.iter().any(|other| overlap(*place, *other))
        };
        let Some(place) = places.find(is_free) else { continue };
        taken.push(place);
        shapes.extend((place[3] < at[1]).then(|| Shape::line(at, [at[0], place[3]], lens.zoom(), faded(INK, 0.45))));
        // Half-way to white, so that a dark role's name can be read.
        let [red, green, blue, _] = label.color.map(|part| part / 2 + 128);
        plates.push(Shape::rounded(place, 0.35 * size, PLATE));
        plates.push(Shape::text([x, place[3] - 0.75 * size], words, size, Anchor::Center, [red, green, blue, 255]));
        if taken.len() == most_taken {
            break;
        }
    }
    shapes.append(&mut plates);
}

fn bounds(shape: &Shape) -> Option<Rect> {
    let Shape::Polygon { points, .. } = shape else { return None };
    let boxes = points.iter().map(|[x, y]| [*x, *y, *x, *y]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Blacks out what lies outside the picture of a camera that states its aspect.
pub(super) fn draw_bars(camera: &Camera, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    if camera.aspect.is_none() {
        return;
    }
    let [left, top, ..] = camera.fit([width, height], Fit::Bars).viewport;
    let mut bar = |rect| shapes.push(Shape::rect(rect, palette::hex(0x000000)));
    if left >= 1.0 {
        bar([0.0, 0.0, left, height]);
        bar([width - left, 0.0, width, height]);
    }
    if top >= 1.0 {
        bar([0.0, 0.0, width, top]);
        bar([0.0, height - top, width, height]);
    }
}

pub(super) fn draw_fade(pose: &Pose, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    let color = pose.fade.map(|fade| faded(palette::from_color(fade.color), fade.opacity));
    shapes.extend(color.filter(|color| color[3] > 0).map(|color| Shape::rect([0.0, 0.0, width, height], color)));
}

pub(super) fn draw_subtitles(pose: &Pose, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    let size = (height.min(width) / 23.0).max(10.5);
    let lines = pose.subtitles.iter().flat_map(|cue| {
        let words = cue.speaker.as_ref().map_or_else(|| cue.text.clone(), |speaker| format!("{speaker}: {}", cue.text));
        let color = cue.color.map_or(INK, palette::from_color);
        text::wrap(&words, size, width * 0.9 - size, 4).into_iter().map(move |line| (directed(line, &cue.text), color))
    });
    let lines: Vec<_> = lines.take(MOST_SUBTITLE_LINES).collect();
    let mut bottom = height * 0.95;
    for (line, color) in lines.into_iter().rev() {
        let (half, top) = (text::width(&line, size) / 2.0 + size / 2.0, bottom - 1.5 * size);
        if top < 0.0 || half > width / 2.0 {
            break;
        }
        shapes.push(Shape::rounded([width / 2.0 - half, top, width / 2.0 + half, bottom], size / 4.0, PLATE));
        shapes.push(Shape::text([width / 2.0, top + 0.75 * size], line, size, Anchor::Center, color));
        bottom = top - 1.0;
    }
}

/// Down the left side, under the timecode: the time scale, and each running span over a bar as long as its weight.
pub(super) fn draw_running(pose: &Pose, picture: [f32; 2], shapes: &mut Vec<Shape>) {
    let mut lines = Vec::new();
    if let Some(scale) = pose.time_scale.filter(|scale| *scale != 1.0) {
        lines.push((format!("game time ×{scale:.2}"), scale.min(1.0), palette::PINK));
    }
    for span in pose.spans.iter().take(MOST_SPANS) {
        let params = if span.params().is_empty() { String::new() } else { format!(": {}", span.params()) };
        lines.push((format!("{}{params}", span.name()), span.weight(), palette::RED));
    }
    if pose.spans.len() > MOST_SPANS {
        lines.push((format!("and {} more", pose.spans.len() - MOST_SPANS), 0.0, SOFT_INK));
    }

    let size = 11.0 * zoom(picture);
    let left = 0.6 * size;
    let mut top = 2.5 * size;
    for (words, share, color) in lines {
        let words = text::fit(&words, size, (picture[0] - 3.0 * size).min(24.0 * size));
        let bottom = top + 1.8 * size;
        if words.is_empty() || bottom > picture[1] {
            break;
        }
        let length = text::width(&words, size);
        let start = left + size / 2.0;
        shapes.push(Shape::rounded([left, top, left + length + size, bottom], 0.35 * size, PLATE));
        shapes.push(Shape::text([start, top + 0.75 * size], words, size, Anchor::Left, INK));
        shapes.push(Shape::rect([start, bottom - 0.35 * size, start + share * length, bottom - 0.15 * size], color));
        top = bottom + 0.3 * size;
    }
}

/// The timecode at the top left, and the live camera and its focus at the top right.
pub(super) fn draw_slate(pose: &Pose, fps: FrameRate, names_fade: bool, picture: [f32; 2], shapes: &mut Vec<Shape>) {
    let (size, timecode) = (11.0 * zoom(picture), pose.time.timecode(fps));
    let (margin, middle) = (0.6 * size, 1.4 * size);
    // As wide as the widest digits, so that the plate stands still.
    let end = margin + size + text::width(&timecode.replace(|letter: char| letter.is_ascii_digit(), "0"), size);
    if end > picture[0] || 2.0 * middle > picture[1] {
        return;
    }
    shapes.push(Shape::rounded([margin, margin, end, 2.0 * middle - margin], 0.35 * size, PLATE));
    shapes.push(Shape::text([margin + size / 2.0, middle], timecode, size, Anchor::Left, INK));

    let camera = pose.camera.as_ref().and_then(|camera| camera.name.as_deref()).map(String::from);
    let fade = pose
        .fade
        .filter(|fade| names_fade && fade.opacity > 0.0)
        .map(|fade| format!("fade {:.0}%", fade.opacity * 100.0));
    let focus = pose.camera.as_ref().and_then(|camera| camera.focus).map(|focus| format!("focus {focus:.1}"));
    let words = fade.into_iter().chain(camera).chain(focus).collect::<Vec<_>>().join(", ");
    let words = text::fit_name(&words, size, (picture[0] - end - 3.0 * size).min(24.0 * size));
    if !words.is_empty() {
        let right = picture[0] - margin;
        let left = right - size - text::width(&words, size);
        shapes.push(Shape::rounded([left, margin, right, 2.0 * middle - margin], 0.35 * size, PLATE));
        shapes.push(Shape::text([(left + right) / 2.0, middle], words, size, Anchor::Center, SOFT_INK));
    }
}

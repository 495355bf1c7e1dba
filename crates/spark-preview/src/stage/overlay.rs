//! What lies flat on the picture: labels, the fade, subtitles and the timecode.

use spark_sequencer::{FrameRate, Pose};

use super::lens::{Lens, zoom};
use super::spot::Spot;
use crate::palette::{self, INK, SOFT_INK, faded};
use crate::shape::{Anchor, Rect, Rgba, Shape, overlap};
use crate::text;

const PLATE: Rgba = [10, 13, 20, 190];
const MOST_LABELS: usize = 32;
const MOST_SUBTITLE_LINES: usize = 6;

pub(super) struct Label<'a> {
    pub(super) name: &'a str,
    pub(super) detail: Option<&'a str>,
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
        words.extend(label.detail.map(|detail| format!(": {}", text::fit_name(detail, size, 8.0 * size))));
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

pub(super) fn draw_fade(pose: &Pose, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    let color = pose.fade.map(|fade| faded(palette::from_color(fade.color), fade.opacity));
    shapes.extend(color.filter(|color| color[3] > 0).map(|color| Shape::rect([0.0, 0.0, width, height], color)));
}

pub(super) fn draw_subtitles(pose: &Pose, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    let size = (height.min(width) / 23.0).max(10.5);
    let lines = pose.subtitles.iter().flat_map(|cue| {
        let words = cue.speaker.as_ref().map_or_else(|| cue.text.clone(), |speaker| format!("{speaker}: {}", cue.text));
        let color = cue.color.map_or(INK, palette::from_color);
        text::wrap(&words, size, width * 0.9 - size, 4).into_iter().map(move |line| (line, color))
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

/// The timecode at the top left, and the live camera at the top right.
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
    let words = fade.into_iter().chain(camera).collect::<Vec<_>>().join(", ");
    let words = text::fit_name(&words, size, (picture[0] - end - 3.0 * size).min(24.0 * size));
    if !words.is_empty() {
        let right = picture[0] - margin;
        let left = right - size - text::width(&words, size);
        shapes.push(Shape::rounded([left, margin, right, 2.0 * middle - margin], 0.35 * size, PLATE));
        shapes.push(Shape::text([(left + right) / 2.0, middle], words, size, Anchor::Center, SOFT_INK));
    }
}

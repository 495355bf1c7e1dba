//! Drawing the items of one lane.

use std::collections::BTreeSet;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2};
use spark_preview::Soundtrack;
use spark_sequencer::Time;

use super::axis::Axis;
use super::hit::{ramp_handles, ramps};
use super::waveform;
use crate::json::{Id, Json};
use crate::model::{Channel, Item, ItemKind, Lane, Outline, Track};
use crate::ui::{theme, widgets};

/// Items closer than this would only cover each other, in pixels.
const CROWD: f32 = 3.0;

/// Keys go into one mesh, as there may be thousands in sight.
pub(super) fn diamond(mesh: &mut Mesh, centre: Pos2, radius: f32, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for (x, y) in [(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)] {
        // From a pixel's middle, so that no edge passes through one and all four come out alike.
        mesh.colored_vertex(centre.floor() + vec2(0.5, 0.5) + vec2(x, y) * (1.0 - 0.5 / radius), color);
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
}

pub(super) struct Marks<'a> {
    pub(super) painter: &'a Painter,
    pub(super) axis: &'a Axis,
    pub(super) row: Rect,
    pub(super) color: Color32,
    /// Of the captions.
    pub(super) ink: Color32,
    /// How far from faded out those two are, from 0 to 1.
    pub(super) strength: f32,
    pub(super) radius: f32,
    pub(super) is_editable: bool,
    pub(super) is_hovered: bool,
    pub(super) outline: &'a Outline,
    pub(super) soundtrack: Option<&'a Soundtrack>,
    pub(super) selected: Option<&'a BTreeSet<Id>>,
}

impl Marks<'_> {
    /// A layer's range, faintly, behind the keys of its track's own row.
    pub(super) fn backdrop(&self, layer: &Lane) {
        for item in &layer.items {
            self.envelope(layer, item, self.color.gamma_multiply(0.14));
        }
    }

    /// The weight of an item over its length, as the height of a shape.
    fn envelope(&self, lane: &Lane, item: &Item, fill: Color32) {
        let (blend_in, blend_out) = self.blends(lane, item);
        let heights = self.row.y_range().shrink(3.0);
        let corner = |time: Time, y: f32| pos2(self.axis.x(time), y);
        let mut corners = vec![corner(item.start, heights.max)];
        if blend_in + blend_out < item.end - item.start {
            corners.extend([corner(item.start + blend_in, heights.min), corner(item.end - blend_out, heights.min)]);
        } else {
            // The ramps meet before the weight is full.
            let height = (item.end - item.start).as_secs_f64() / (blend_in + blend_out).as_secs_f64();
            let peak = item.start + Time::from_ticks((blend_in.ticks() as f64 * height) as i64);
            corners.push(corner(peak, heights.max - heights.span() * height as f32));
        }
        corners.push(corner(item.end, heights.max));
        self.polygon(&corners, fill);
    }

    /// A mesh, since egui's smoothing would make spikes of the sharp corners.
    fn polygon(&self, corners: &[Pos2], fill: Color32) {
        let mut mesh = Mesh::default();
        corners.iter().for_each(|corner| mesh.colored_vertex(*corner, fill));
        (2..corners.len() as u32).for_each(|index| mesh.add_triangle(0, index - 1, index));
        self.painter.add(mesh);
    }

    fn blends(&self, lane: &Lane, item: &Item) -> (Time, Time) {
        ramps(lane, item, self.outline.base.fps).into()
    }

    /// How much of the screen a fade track covers, as the height of a shape behind its keys.
    pub(super) fn fade(&self, track: &Track, lane: &Lane) {
        let channels = Channel::all(track, lane, &self.outline.base);
        let Some(opacity) = channels.iter().find(|channel| channel.field == "opacity") else { return };
        let heights = self.row.y_range().shrink(2.0);
        let [left, right] =
            [Time::ZERO, self.outline.sequence_end()].map(|time| self.row.x_range().clamp(self.axis.x(time)));
        let mut mesh = Mesh::default();
        for x in (left as i32..right as i32).map(|x| x as f32) {
            let share = opacity.sample(self.axis.time(x)).unwrap_or(0.0).clamp(0.0, 1.0);
            let column = Rect::from_x_y_ranges(x..=x + 1.0, heights.max - share * heights.span()..=heights.max);
            mesh.add_colored_rect(column, self.color.gamma_multiply(0.35));
        }
        self.painter.add(mesh);
    }

    /// Small squares at the tops of its ramps, while it is selected or the pointer is on its row.
    fn handles(&self, lane: &Lane, item: &Item, is_selected: bool) {
        for (_, time) in ramp_handles(lane, item, self.outline.base.fps).into_iter().filter(|_| self.is_editable) {
            let square = Rect::from_center_size(pos2(self.axis.x(time), self.row.top() + 4.5), vec2(6.0, 6.0));
            if is_selected || self.is_hovered {
                self.painter.rect(square, 1.0, theme::SELECTED, (1.0, theme::CANVAS), StrokeKind::Outside);
            }
        }
    }

    /// Each shot lasts until the next, in the colour of its camera. One that blends in starts as a slope over the last.
    fn shots(&self, lane: &Lane) {
        // From the last, since included cameras are listed there, and should keep their colours when one is added.
        let mut cameras: Vec<_> = self.outline.camera_names().collect();
        cameras.reverse();
        let color_of = |shot: &Item| {
            let camera = lane.object(shot).text_of("camera");
            let index = cameras.iter().position(|name| Some(&**name) == camera.as_deref());
            theme::CANVAS.lerp_to_gamma(index.map_or(theme::DIM, theme::camera_color), self.strength)
        };
        let heights = self.row.y_range().shrink(2.0);
        let first = lane.items.partition_point(|shot| self.axis.x(shot.start) < self.row.left()).saturating_sub(1);
        let in_sight = lane
            .items
            .iter()
            .enumerate()
            .skip(first)
            .take_while(|(_, shot)| self.axis.x(shot.start) <= self.row.right());
        for (index, shot) in in_sight {
            let end = lane.items.get(index + 1).map_or(self.outline.sequence_end().max(shot.end), |next| next.start);
            let left = self.axis.x(shot.start);
            let bar = Rect::from_x_y_ranges(left..=(self.axis.x(end) - 1.0).max(left + 8.0), heights);
            let is_selected = self.selected.is_some_and(|ids| ids.contains(&shot.id));
            let ink = if is_selected { theme::SELECTED } else { color_of(shot) };
            self.painter.rect(bar, 3.0, color_of(shot).gamma_multiply(0.4), (1.0, ink), StrokeKind::Inside);
            let blended = self.axis.x(shot.end).min(bar.right());
            if blended > left {
                let before = index.checked_sub(1).map_or(theme::DIM, |before| color_of(&lane.items[before]));
                self.polygon(
                    &[bar.left_bottom(), bar.left_top(), pos2(blended, bar.top())],
                    before.gamma_multiply(0.6),
                );
            }
            let start = blended.max(self.row.left()) + 6.0;
            if let Some(caption) = lane.caption(shot).filter(|_| bar.right() - start > 20.0) {
                widgets::fitted_text(
                    self.painter,
                    pos2(start, bar.center().y),
                    bar.right() - start,
                    &caption,
                    theme::SMALL,
                    self.ink,
                );
            }
            self.handles(lane, shot, is_selected);
        }
    }

    fn waveform(&self, lane: &Lane, item: &Item) {
        let sound = lane.object(item).text_of("sound").unwrap_or_default();
        if let Some(recording) = self.soundtrack.and_then(|soundtrack| soundtrack.recordings.get(&*sound)) {
            let bar =
                Rect::from_x_y_ranges(self.axis.x(item.start)..=self.axis.x(item.end), self.row.y_range().shrink(3.0));
            let color = self.color.gamma_multiply(0.6);
            self.painter.add(waveform::mesh(
                recording,
                lane,
                item,
                self.outline.base.fps,
                self.axis,
                bar.intersect(self.row),
                color,
            ));
        }
    }

    /// With a sound's length, or that it has no file.
    fn caption(&self, lane: &Lane, item: &Item) -> Option<String> {
        let caption = lane.caption(item)?;
        let Some(soundtrack) = self.soundtrack.filter(|_| lane.kind == ItemKind::Audio) else {
            return Some(caption.into());
        };
        Some(match soundtrack.recordings.get(&*lane.object(item).text_of("sound")?) {
            Some(_) if item.is_open => caption.into(),
            Some(_) => format!("{caption}  {:.1} s", (item.end - item.start).as_secs_f64()),
            None => format!("{caption} (no file)"),
        })
    }

    /// Only the game knows how long a sound with no file lasts, so its fade in is all that can be drawn.
    fn fade_of_unknown_length(&self, lane: &Lane, item: &Item) {
        let (rise, _) = self.blends(lane, item);
        if rise > Time::ZERO {
            let heights = self.row.y_range().shrink(3.0);
            let full = self.axis.x(item.start + rise);
            let corners =
                [pos2(self.axis.x(item.start), heights.max), pos2(full, heights.min), pos2(full, heights.max)];
            self.polygon(&corners, self.color.gamma_multiply(0.28));
        }
    }

    fn bar(&self, lane: &Lane, item: &Item, fill: Color32, ink: Color32) {
        let start = self.axis.x(item.start);
        let bar = Rect::from_x_y_ranges(start..=self.axis.x(item.end).max(start + 2.0), self.row.y_range().shrink(2.0));
        if self.blends(lane, item) == (Time::ZERO, Time::ZERO) {
            self.painter.rect(bar, 3.0, fill, (1.0, ink), StrokeKind::Inside);
        } else {
            self.painter.rect_stroke(bar, 3.0, (1.0, ink), StrokeKind::Inside);
            self.envelope(lane, item, fill);
        }
        if item.is_open {
            // An arrowhead says that it goes on.
            let tip = bar.right_center() + vec2(8.0, 0.0);
            let corners = vec![tip, tip + vec2(-6.0, 5.0), tip + vec2(-6.0, -5.0)];
            self.painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
        }
    }

    pub(super) fn lane(&self, mesh: &mut Mesh, lane: &Lane) {
        let Self { painter, axis, row, color, radius, .. } = *self;
        if lane.kind == ItemKind::Shot {
            return self.shots(lane);
        }
        let middle = row.center().y;
        if let [first, .., last] = &lane.items[..]
            && lane.kind.is_key()
        {
            painter.hline(axis.x(first.start)..=axis.x(last.start), middle, (1.0, color.gamma_multiply(0.35)));
        }
        // From a little further left, where a caption that reaches into sight may begin.
        let reach = if lane.kind.caption_field().is_some() { 300.0 } else { 10.0 };
        let items = lane.between(axis.time(row.left() - reach), axis.time(row.right() + 10.0));
        let extent =
            items.first().zip(items.last()).map_or(0.0, |(first, last)| axis.x(last.start) - axis.x(first.start));
        // Baked keys, one to a frame, would merge into a saw.
        let radius = if items.len() > 16 && extent < 10.0 * items.len() as f32 { 3.0 } else { radius };
        let mut last_drawn = [(f32::NEG_INFINITY, f32::NEG_INFINITY); 2];
        for (index, item) in items.iter().enumerate() {
            let is_selected = self.selected.is_some_and(|ids| ids.contains(&item.id));
            let (start, end, last) = (axis.x(item.start), axis.x(item.end), &mut last_drawn[usize::from(is_selected)]);
            if start - last.0 < CROWD && (end - last.1).abs() < CROWD {
                continue;
            }
            *last = (start, end);
            // Those at the same time share a caption.
            let together = items[index..].partition_point(|other| other.start == item.start);
            let next = items.get(index + together).map_or(row.right() + reach, |next| axis.x(next.start));
            let ink = if is_selected { theme::SELECTED } else { color };
            let mut caption = start + 9.0..next - 8.0;
            if lane.kind == ItemKind::Audio && item.end == item.start {
                self.fade_of_unknown_length(lane, item);
            }
            if item.end > item.start {
                self.bar(lane, item, color.gamma_multiply(if is_selected { 0.5 } else { 0.28 }), ink);
                if lane.kind == ItemKind::Audio {
                    self.waveform(lane, item);
                }
                self.handles(lane, item, is_selected);
                caption = start.max(row.left()) + 5.0..end.min(next) - 2.0;
            } else if lane.kind == ItemKind::Marker && is_hold(lane.object(item)) {
                for left in [start - 4.0, start + 1.0] {
                    mesh.add_colored_rect(Rect::from_min_size(pos2(left, middle - 6.0).round(), vec2(3.0, 12.0)), ink);
                }
            } else if is_selected {
                diamond(mesh, pos2(start, middle), radius + 2.0, ink);
                diamond(mesh, pos2(start, middle), radius - 1.0, color);
            } else {
                diamond(mesh, pos2(start, middle), radius, ink);
            }
            let is_first = index == 0 || items[index - 1].start != item.start;
            if is_first && caption.end - caption.start > 20.0 && lane.kind.caption_field().is_some() {
                let text: Vec<_> =
                    items[index..].iter().take(together.min(8)).filter_map(|item| self.caption(lane, item)).collect();
                let plate = painter.add(Shape::Noop);
                let at = pos2(caption.start, middle);
                let used = widgets::fitted_text(
                    painter,
                    at,
                    caption.end - caption.start,
                    &text.join(", "),
                    theme::SMALL,
                    self.ink,
                );
                if lane.kind == ItemKind::Audio && item.end > item.start {
                    // Or the waveform would cross it out.
                    let behind = Rect::from_x_y_ranges(at.x - 2.0..=at.x + used + 2.0, row.y_range().shrink(4.0));
                    painter.set(plate, Shape::rect_filled(behind, 3.0, theme::CANVAS.gamma_multiply(0.65)));
                }
            }
        }
    }
}

fn is_hold(marker: &Json) -> bool {
    marker.get("hold").and_then(Json::as_flag) == Some(true)
}

//! The curves of the selected track, and where their values lie on the screen.

use std::collections::{HashMap, HashSet};

use egui::{
    Align, Align2, Button, Layout, Mesh, Painter, Pos2, Rangef, Rect, RichText, Shape, Ui, UiBuilder, pos2, vec2,
};
use spark_sequencer::Time;

use super::axis::Axis;
use super::marks::diamond;
use crate::model::{Channel, Point, Selection, TrackId};
use crate::session::Session;
use crate::ui::{theme, widgets};

#[derive(Debug)]
pub(super) struct Graph {
    /// The outline's generation, the track and the lane that the channels were read from.
    source: (u64, Option<TrackId>, Option<usize>),
    /// Each with the index of its lane.
    channels: Vec<(usize, Channel)>,
    hidden: HashSet<String>,
    pixels: Rangef,
    /// At the bottom and the top. `None` until fitted.
    values: Option<(f64, f64)>,
    /// Whether each curve fills the height, so that small ones can be seen beside large ones.
    is_normalised: bool,
    /// For each curve's label, its middle and half its range as of the last fit. Empty unless they are normalised.
    ranges: HashMap<String, [f64; 2]>,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            source: (0, None, None),
            channels: Vec::new(),
            hidden: HashSet::new(),
            pixels: Rangef::new(0.0, 1.0),
            values: None,
            is_normalised: false,
            ranges: HashMap::new(),
        }
    }
}

impl Graph {
    pub(super) fn update(&mut self, session: &Session, pixels: Rangef) {
        let (outline, selection) = (session.outline(), &session.selection);
        let source = (outline.generation, selection.track, selection.lane);
        if (source.1, source.2) != (self.source.1, self.source.2) {
            self.hidden.clear();
            self.values = None;
        }
        if std::mem::replace(&mut self.source, source) != source {
            self.channels.clear();
            if let Some(track) = selection.track.and_then(|track| outline.track(track)) {
                for (index, lane) in
                    track.lanes.iter().enumerate().filter(|(index, _)| selection.lane.is_none_or(|lane| lane == *index))
                {
                    self.channels
                        .extend(Channel::all(track, lane, &outline.base).into_iter().map(|channel| (index, channel)));
                }
            }
        }
        self.pixels = pixels;
        if self.values.is_none() {
            let normalised = self.channels.iter().filter(|_| self.is_normalised);
            let own_range = |(_, channel): &(usize, Channel)| {
                let (low, high) = range_of(channel)?;
                Some((channel.label.clone(), [(low + high) / 2.0, if high > low { (high - low) / 2.0 } else { 1.0 }]))
            };
            self.ranges = normalised.filter_map(own_range).collect();
            let shown = self.shown().filter_map(|(_, _, channel)| {
                range_of(channel).map(|(low, high)| (self.level(channel, low), self.level(channel, high)))
            });
            let range = shown.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
            self.values = range.map(|(low, high)| {
                let margin = if high - low > 1e-4 * high.abs() { (high - low) * 0.12 } else { high.abs().max(1.0) };
                (low - margin, high + margin * 1.8)
            });
        }
    }

    pub(super) fn refit(&mut self) {
        self.values = None;
    }

    /// Each with its place among all, which picks its colour, and its lane.
    pub(super) fn shown(&self) -> impl Iterator<Item = (usize, usize, &Channel)> {
        let all = self.channels.iter().enumerate().map(|(index, (lane, channel))| (index, *lane, channel));
        all.filter(|(.., channel)| !self.hidden.contains(&channel.label))
    }

    pub(super) fn normalise_switch(&mut self, ui: &mut Ui) {
        if ui.checkbox(&mut self.is_normalised, "Normalise").on_hover_text("Stretch each curve from -1 to 1").changed()
        {
            self.refit();
        }
    }

    /// Where a curve's value is on the graph's scale.
    fn level(&self, channel: &Channel, value: f64) -> f64 {
        self.ranges.get(&channel.label).map_or(value, |[middle, half]| (value - middle) / half)
    }

    /// The value that a curve has at a height.
    pub(super) fn value_on(&self, channel: &Channel, y: f32) -> f64 {
        self.ranges.get(&channel.label).map_or(self.value(y), |[middle, half]| middle + self.value(y) * half)
    }

    pub(super) fn y_on_first_curve(&self, value: f64) -> f32 {
        self.y(self.shown().next().map_or(value, |(.., channel)| self.level(channel, value)))
    }

    fn y(&self, value: f64) -> f32 {
        let (low, high) = self.values.unwrap_or((0.0, 1.0));
        self.pixels.max - (((value - low) / (high - low)).clamp(-1e3, 1e3) as f32) * self.pixels.span()
    }

    fn value(&self, y: f32) -> f64 {
        let (low, high) = self.values.unwrap_or((0.0, 1.0));
        low + f64::from((self.pixels.max - y) / self.pixels.span()) * (high - low)
    }

    /// The roundest number within a pixel of `value`.
    pub(super) fn tidy(&self, channel: &Channel, value: f64) -> f64 {
        let unit = 10f64.powf((self.value_on(channel, 0.0) - self.value_on(channel, 2.0)).log10().floor());
        (value / unit).round() * unit
    }

    pub(super) fn place(&self, axis: &Axis, channel: &Channel, time: Time, value: f32) -> Pos2 {
        pos2(axis.x(time), self.y(self.level(channel, value.into())))
    }

    pub(super) fn pan(&mut self, pixels: f32) {
        self.values = self.values.map(|_| (self.value(self.pixels.max - pixels), self.value(self.pixels.min - pixels)));
    }

    pub(super) fn zoom(&mut self, wheel: f32, y: f32) {
        let (fixed, factor) = (self.value(y), f64::from(-wheel * 0.004).exp());
        let zoomed = self.values.map(|(low, high)| (fixed + (low - fixed) * factor, fixed + (high - fixed) * factor));
        self.values = zoomed.filter(|(low, high)| (1e-2..1e9).contains(&(high - low))).or(self.values);
    }

    pub(super) fn paint(&self, painter: &Painter, axis: &Axis, selection: &Selection) {
        let (rect, mut mesh) = (painter.clip_rect(), Mesh::default());
        let Some(track) = selection.track.filter(|_| !self.channels.is_empty()) else {
            let hint = "Select a track whose keys are numbers to see its curves.";
            painter.text(rect.center(), Align2::CENTER_CENTER, hint, theme::BODY, theme::DIM);
            return;
        };
        self.value_grid(painter, rect);
        for (index, _, channel) in self.shown() {
            let (color, points) = (theme::channel_color(index), in_sight(channel, axis));
            // Through the keys too, so that corners and cuts are sharp.
            let mut times: Vec<_> =
                (0..=rect.width() as usize / 2).map(|step| axis.time(rect.left() + step as f32 * 2.0)).collect();
            if points.len() < times.len() {
                times.extend(points.iter().flat_map(|point| [point.time - Time::from_ticks(1), point.time]));
                times.sort_unstable();
            }
            let mut line: Vec<_> = times
                .into_iter()
                .filter_map(|time| Some(self.place(axis, channel, time, channel.sample(time)?)))
                .collect();
            line.dedup_by(|a, b| a.distance_sq(*b) < 0.25);
            painter.add(Shape::line(line, (1.5, color.gamma_multiply(0.85))));
            let mut last = Pos2::ZERO;
            for point in points {
                let (at, is_selected) =
                    (self.place(axis, channel, point.time, point.value), selection.contains(track, point.id));
                if at.distance_sq(last) < 9.0 && !is_selected {
                    continue;
                }
                last = at;
                for (_, handle) in point.handles.iter().flatten() {
                    let tip = self.place(axis, channel, handle.time, handle.value);
                    painter.line_segment([at, tip], (1.0, theme::DIM));
                    painter.circle(tip, 3.5, theme::CANVAS, (1.5, color));
                }
                diamond(&mut mesh, at, 7.0, if is_selected { theme::SELECTED } else { theme::CANVAS });
                diamond(&mut mesh, at, 5.0, color);
            }
        }
        painter.add(mesh);
    }

    fn value_grid(&self, painter: &Painter, rect: Rect) {
        let (low, high) = (self.value(rect.bottom()), self.value(rect.top() + 30.0));
        let least = self.value(0.0) - self.value(28.0);
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|step| *step >= least)
            .unwrap_or(10.0 * power);
        for index in ((low / step).ceil() as i64..=(high / step).floor() as i64).take(100) {
            let value = index as f64 * step;
            painter.hline(rect.x_range(), self.y(value), (if index == 0 { 2.0 } else { 1.0 }, theme::GRID));
            painter.text(
                pos2(rect.right() - 4.0, self.y(value) - 1.0),
                Align2::RIGHT_BOTTOM,
                widgets::short(value),
                theme::SMALL,
                theme::DIM,
            );
        }
    }

    pub(super) fn legend(&mut self, ui: &mut Ui, rect: Rect) {
        let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
        let mut ui =
            ui.new_child(UiBuilder::new().id_salt("legend").max_rect(rect.shrink2(vec2(18.0, 3.0))).layout(layout));
        ui.shrink_clip_rect(rect);
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (index, (_, Channel { label, .. })) in self.channels.iter().enumerate() {
            let color = theme::channel_color(index).gamma_multiply(if self.hidden.contains(label) { 0.3 } else { 1.0 });
            let button =
                ui.add(Button::new(RichText::new(label).font(theme::SMALL).color(color)).fill(theme::PANEL).small());
            let button = button.on_hover_text("Click to hide or show. Right-click to show it alone.");
            if button.secondary_clicked() {
                self.hidden =
                    self.channels.iter().map(|(_, other)| other.label.clone()).filter(|other| other != label).collect();
            } else if button.clicked() && !self.hidden.remove(label) {
                self.hidden.insert(label.clone());
            }
            self.values = self.values.filter(|_| !button.clicked() && !button.secondary_clicked());
        }
    }
}

/// The lowest and the highest of its keys and handles.
fn range_of(channel: &Channel) -> Option<(f64, f64)> {
    let values = channel
        .points
        .iter()
        .flat_map(|point| point.handles.iter().flatten().map(|(_, handle)| handle.value).chain([point.value]));
    values.map(|value| (f64::from(value), f64::from(value))).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
}

/// With one more on each side, whose handles may reach in.
pub(super) fn in_sight<'a>(channel: &'a Channel, axis: &Axis) -> &'a [Point] {
    let [first, last] =
        [axis.pixels.min, axis.pixels.max].map(|x| channel.points.partition_point(|point| point.time < axis.time(x)));
    &channel.points[first.saturating_sub(1)..(last + 1).min(channel.points.len())]
}

//! Dragging keys and handles in the curve view.

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetType};
use spark_sequencer::Interp;

use super::axis::Axis;
use super::graph::{Graph, in_sight};
use super::magnets::Magnets;
use super::pointer::{REACH, drag_origin, is_adding, item_menu, paint_box};
use super::rows::Rows;
use super::ruler;
use crate::edit::{Targets, set_handle, set_number};
use crate::model::{Channel, Point, Selection, Side, TrackId, time};
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::widgets;

#[derive(Debug, Default)]
pub(super) struct Curves {
    pub(super) graph: Graph,
    drag: Option<(Pos2, Drag)>,
    magnets: Magnets,
}

#[derive(Debug)]
enum Drag {
    /// All selected keys move in time, and those of the grabbed curve in value too.
    Keys {
        channel: Channel,
        point: Point,
        all: Targets,
        on_curve: Targets,
    },
    Handle {
        channel: Channel,
        point: Point,
        key: Targets,
        handle: (Interp, Side),
    },
    Box {
        before: Selection,
    },
}

struct Hit<'a> {
    lane: usize,
    channel: &'a Channel,
    point: Point,
    handle: Option<(Interp, Side)>,
}

impl Curves {
    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.drag.take().is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        axis: &mut Axis,
        rows: &Rows,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        let response = widgets::named(
            ui.interact(rect, ui.id().with("curves"), Sense::CLICK | Sense::DRAG),
            WidgetType::Other,
            "Curve graph",
        );
        self.graph.update(session, rect.y_range());
        if response.dragged_by(PointerButton::Middle) {
            axis.pan(response.drag_delta().x);
            self.graph.pan(response.drag_delta().y);
        }
        let mut band = None;
        if let Some(track) = session.selection.track {
            if let Some(origin) = drag_origin(&response) {
                self.drag = self.begin(ui, origin, track, axis, session).map(|drag| (origin, drag));
                self.magnets = Magnets::of_items(session, rows, axis, true).with_playhead(session);
            } else if let Some(at) = response.hover_pos().filter(|_| self.drag.is_none()) {
                self.click(ui, &response, at, track, axis, session);
            }
            band = ui.ctx().pointer_latest_pos().and_then(|at| self.go_on(ui, at, track, axis, session));
        }
        if !ui.input(|input| input.pointer.primary_down()) && self.stop() {
            session.commit();
        }
        item_menu(&response, session, commands);

        self.graph.update(session, rect.y_range());
        let painter = ui.painter_at(rect);
        ruler::grid(&painter, rect, axis, session.outline().base.fps);
        self.graph.paint(&painter, axis, &session.selection);
        band.into_iter().for_each(|band| paint_box(&painter, band));
        self.graph.legend(ui, rect);
    }

    /// The nearest key or handle within reach.
    fn nearest(&self, at: Pos2, axis: &Axis) -> Option<Hit<'_>> {
        let spots = self.graph.shown().flat_map(|(_, lane, channel)| {
            in_sight(channel, axis).iter().flat_map(move |point| {
                let handles = Side::BOTH.into_iter().filter_map(|side| {
                    point.handles[side as usize]
                        .map(|(interp, handle)| (handle.time, handle.value, Some((interp, side))))
                });
                let spots = [(point.time, point.value, None)].into_iter().chain(handles);
                spots.map(move |(time, value, handle)| {
                    (
                        self.graph.place(axis, channel, time, value).distance(at),
                        Hit { lane, channel, point: *point, handle },
                    )
                })
            })
        });
        // Of two in one place, the one that is drawn on top.
        spots.filter(|(distance, _)| *distance <= REACH + 1.0).max_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, hit)| hit)
    }

    fn click(&self, ui: &Ui, response: &Response, at: Pos2, track: TrackId, axis: &Axis, session: &mut Session) {
        let key = self.nearest(at, axis).map(|hit| hit.point.id);
        let is_selected = key.is_some_and(|key| session.selection.contains(track, key));
        if key.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        match key {
            None if response.double_clicked() || response.triple_clicked() => {
                session.add_item(track, session.selection.lane, session.snapped(axis.time(at.x)))
            }
            Some(key) if response.clicked() && is_adding(ui) && is_selected => session.selection.remove(track, key),
            _ if response.clicked() || (response.secondary_clicked() && !is_selected) => {
                if !is_adding(ui) {
                    session.selection.clear_items();
                }
                key.into_iter().for_each(|key| session.selection.add(track, key));
            }
            _ => {}
        }
    }

    fn begin(&self, ui: &Ui, origin: Pos2, track: TrackId, axis: &Axis, session: &mut Session) -> Option<Drag> {
        session.commit();
        let Some(Hit { lane, channel, point, handle }) = self.nearest(origin, axis) else {
            if !is_adding(ui) {
                session.selection.clear_items();
            }
            return Some(Drag::Box { before: session.selection.clone() });
        };
        if handle.is_some() || !session.selection.contains(track, point.id) {
            session.selection.clear_items();
            session.selection.add(track, point.id);
        }
        let (all, channel) = (session.targets()?, channel.clone());
        Some(match handle {
            Some(handle) => Drag::Handle { channel, point, key: all, handle },
            None => Drag::Keys {
                channel,
                point,
                on_curve: all.within(track, &session.outline().track(track)?.lanes.get(lane)?.path),
                all,
            },
        })
    }

    /// Gives the box, if that is what is dragged.
    fn go_on(&self, ui: &Ui, at: Pos2, track: TrackId, axis: &Axis, session: &mut Session) -> Option<Rect> {
        let ((origin, drag), graph) = (self.drag.as_ref()?, &self.graph);
        match drag {
            Drag::Keys { channel, point, all, on_curve } => {
                let (moved, is_locked) = ((at - *origin).abs(), ui.input(|input| input.modifiers.shift));
                let moves_time = moved.x > 2.0 && !(is_locked && moved.x < moved.y);
                let moves_value = moved.y > 1.0 && !(is_locked && moved.y <= moved.x);
                let wanted = point.time + (axis.time(at.x) - axis.time(origin.x));
                let pull = self.magnets.pull([wanted], axis).filter(|_| !ui.input(|input| input.modifiers.alt));
                let by = pull.map_or_else(|| session.snapped(wanted), |(magnet, _)| magnet) - point.time;
                let rise = graph.tidy(
                    channel,
                    f64::from(point.value) + graph.value_on(channel, at.y) - graph.value_on(channel, origin.y),
                ) - f64::from(point.value);
                session.preview("Move", |tree| {
                    if moves_value {
                        on_curve.each(tree, |_, mut key| _ = set_number(&mut key, channel, |value| value + rise))?;
                    }
                    if moves_time { all.shift(tree, by) } else { Some(()) }
                });
            }
            Drag::Handle { channel, point, key, handle } => {
                let run = time::from_seconds(axis.time(at.x).as_secs_f64()) - point.time;
                let rise = graph.tidy(channel, graph.value_on(channel, at.y)) - f64::from(point.value);
                let base = session.outline().base.clone();
                session.preview("Move handle", |tree| {
                    key.each(tree, |_, mut key| _ = set_handle(&mut key, channel, *handle, run, rise, &base))
                });
            }
            Drag::Box { before } => {
                let band = Rect::from_two_pos(*origin, at);
                session.selection = before.clone();
                for (channel, point) in graph
                    .shown()
                    .flat_map(|(.., channel)| in_sight(channel, axis).iter().map(move |point| (channel, point)))
                {
                    if band.contains(graph.place(axis, channel, point.time, point.value)) {
                        session.selection.add(track, point.id);
                    }
                }
                return Some(band);
            }
        }
        None
    }
}

//! Selecting and dragging in the dope sheet.

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetType, pos2};
use spark_sequencer::Time;

use super::axis::Axis;
use super::hit::{Grip, Hit};
use super::magnets::Magnets;
use super::pointer::{drag_origin, is_adding, item_menu, overshoot, paint_box};
use super::rows::{Content, Rows};
use super::sheet_rows;
use crate::edit::{Edge, Targets};
use crate::model::Selection;
use crate::session::Session;
use crate::ui::command::Command;
use crate::ui::{theme, widgets};

#[derive(Debug, Default)]
pub(super) struct Sheet {
    drag: Option<Drag>,
}

#[derive(Debug)]
enum Drag {
    Items {
        targets: Targets,
        grip: Grip,
        /// The times that are drawn to magnets. The first is the one that falls on frames.
        anchors: Vec<Time>,
        magnets: Magnets,
        /// Where the pointer took hold.
        from: Time,
    },
    /// From a time and a height among the rows, so that the view can scroll meanwhile.
    Box { from: (Time, f32), before: Selection },
}

/// What a drag shows of itself.
enum Feedback {
    Box(Rect),
    Magnet(Time),
}

impl Sheet {
    /// True if it was dragging.
    pub(super) fn stop(&mut self) -> bool {
        self.drag.take().is_some()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        axis: &mut Axis,
        rows: &mut Rows,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        let response = ui.interact(rect, ui.id().with("sheet"), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, "Keys and cues");
        if response.dragged_by(PointerButton::Middle) {
            axis.pan(response.drag_delta().x);
            rows.scroll -= response.drag_delta().y;
        }
        if let Some(origin) = drag_origin(&response) {
            self.drag = begin(origin, is_adding(ui), axis, rows, session);
        } else if let Some(at) =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|_| self.drag.is_none())
        {
            match Hit::at(at, axis, rows, session.outline(), &session.selection, response.clicked()) {
                Some(hit) => click(ui, &response, &hit, axis.time(at.x), session, commands),
                None if response.clicked() => click_beside_tracks(at, rows, session),
                None => {}
            }
        }
        let feedback = ui.ctx().pointer_latest_pos().and_then(|at| self.go_on(ui, at, axis, rows, session));
        if !ui.input(|input| input.pointer.primary_down()) && self.stop() {
            session.commit();
        }
        item_menu(&response, session, commands);
        rows.update(session.outline());
        sheet_rows::paint(ui, rect, axis, rows, session);
        match feedback {
            Some(Feedback::Box(band)) => paint_box(&ui.painter_at(rect), band),
            Some(Feedback::Magnet(time)) => {
                _ = ui.painter_at(rect).vline(axis.x(time), rect.y_range(), (1.0, theme::WARNING))
            }
            None => {}
        }
    }

    fn go_on(&self, ui: &Ui, at: Pos2, axis: &mut Axis, rows: &mut Rows, session: &mut Session) -> Option<Feedback> {
        let drag = self.drag.as_ref()?;
        axis.pan(-overshoot(ui, axis.pixels, at.x));
        match drag {
            Drag::Items { targets, grip, anchors, magnets, from } => {
                let moved = axis.time(at.x) - *from;
                let is_free = ui.input(|input| input.modifiers.alt) || moved == Time::ZERO;
                let pull = magnets.pull(anchors.iter().map(|anchor| *anchor + moved), axis).filter(|_| !is_free);
                let by = match pull {
                    Some((_, further)) => moved + further,
                    None if moved == Time::ZERO => moved,
                    None => session.snapped(anchors[0] + moved) - anchors[0],
                };
                match *grip {
                    Grip::Whole | Grip::Shot => session.preview("Move", |tree| targets.shift(tree, by)),
                    Grip::Edge(edge) => session.preview("Resize", |tree| targets.resize(tree, edge, by)),
                    Grip::Ramp(edge, _) => {
                        let inwards = if edge == Edge::Start { by } else { -by };
                        session.preview("Change fade", |tree| targets.ramp(tree, edge, inwards));
                    }
                }
                pull.map(|(magnet, _)| Feedback::Magnet(magnet))
            }
            Drag::Box { from, before } => {
                rows.scroll += overshoot(ui, rows.pixels, at.y);
                rows.update(session.outline());
                let band = Rect::from_two_pos(pos2(axis.x(from.0), from.1 - rows.scroll), at);
                let [first, last] = [band.left() - 3.0, band.right() + 3.0].map(|x| axis.time(x));
                let mut selection = before.clone();
                for row in rows.all[rows.within(band.y_range())].iter().filter_map(|row| row.of_track()) {
                    let track = &session.outline().tracks[row.track];
                    let items = row.lanes(track).iter().flat_map(|lane| lane.between(first, last));
                    items.filter(|item| item.end >= first).for_each(|item| selection.add(track.id, item.id));
                }
                selection.track = selection.track.or(selection.first(session.outline()).map(|(track, ..)| track.id));
                session.selection = selection;
                Some(Feedback::Box(band))
            }
        }
    }
}

fn begin(origin: Pos2, is_adding: bool, axis: &Axis, rows: &Rows, session: &mut Session) -> Option<Drag> {
    session.commit();
    let hit = Hit::at(origin, axis, rows, session.outline(), &session.selection, false);
    let Some(hit) = hit.filter(|hit| !hit.items.is_empty()) else {
        let before = if is_adding { session.selection.clone() } else { Selection::default() };
        return Some(Drag::Box { from: (axis.time(origin.x), origin.y + rows.scroll), before });
    };
    let keeps_others = is_adding || hit.is_selected(&session.selection);
    hit.select(&mut session.selection, keeps_others);
    let item = hit.items[0];
    let anchors = match hit.grip {
        Grip::Whole if !item.is_open => vec![item.start, item.end],
        Grip::Whole | Grip::Shot | Grip::Edge(Edge::Start) => vec![item.start],
        Grip::Edge(Edge::End) => vec![item.end],
        Grip::Ramp(_, time) => vec![time],
    };
    let magnets = Magnets::of_items(session, rows, axis, true).with_playhead(session);
    Some(Drag::Items { targets: session.targets()?, grip: hit.grip, anchors, magnets, from: axis.time(origin.x) })
}

fn click_beside_tracks(at: Pos2, rows: &mut Rows, session: &mut Session) {
    match rows.index_at(at.y).map(|index| rows.all[index].content.clone()) {
        Some(Content::Group { group, is_unfolded, .. }) => rows.unfold_group(group, !is_unfolded),
        _ => session.selection = Selection::default(),
    }
}

fn click(ui: &Ui, response: &Response, hit: &Hit, time: Time, session: &mut Session, commands: &mut Vec<Command>) {
    if !hit.items.is_empty() {
        ui.ctx().set_cursor_icon(match hit.grip {
            Grip::Whole | Grip::Shot => CursorIcon::PointingHand,
            Grip::Edge(_) => CursorIcon::ResizeHorizontal,
            Grip::Ramp(..) => CursorIcon::ResizeNeSw,
        });
    }
    let is_selected = hit.is_selected(&session.selection);
    // A click shortly before a double-click makes egui count three.
    let is_double = (response.double_clicked() || response.triple_clicked()) && !is_adding(ui);
    match hit.items.first() {
        // In the middle of a shot, that cuts it.
        _ if is_double && hit.grip == Grip::Shot => session.add_item(hit.track, hit.lane, session.snapped(time)),
        Some(_) if is_double && is_selected && session.has_child_selected() => commands.push(Command::OpenChild),
        Some(item) if is_double && is_selected => session.transport.seek(item.start),
        _ if response.clicked() && is_adding(ui) && is_selected => {
            hit.items.iter().for_each(|item| session.selection.remove(hit.track, item.id));
        }
        _ if response.clicked() || (response.secondary_clicked() && !is_selected) => {
            hit.select(&mut session.selection, is_adding(ui));
        }
        _ => {}
    }
}

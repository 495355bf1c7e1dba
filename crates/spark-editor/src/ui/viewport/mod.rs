//! The picture: through the sequence's camera, or from outside.

mod choices;
mod gizmo;
mod orbit;
mod picture;

use egui::{Align, Align2, Color32, Frame, Layout, Margin, Painter, Pos2, Rect, Response, Sense, Ui, WidgetType, vec2};
use spark_preview::{Orbit, View};
use spark_sequencer::{Camera, Pose, Ratio, Time};

use self::gizmo::Gizmo;
use self::picture::Picture;
use super::command::Command;
use super::{theme, widgets};
use crate::model::{Selection, TrackType};
use crate::session::Session;

/// With room for a few actors round the origin.
const EMPTY_STAGE: Orbit = Orbit { target: [0.0, 0.5, 0.0], yaw: 30.0, pitch: 20.0, distance: 12.0 };

#[derive(Debug, Default)]
pub(super) struct Viewport {
    pub(super) is_free: bool,
    /// `None` until there is a scene to frame.
    orbit: Option<Orbit>,
    /// The live camera as the user has moved it, until it is keyed, or the playhead leaves this time.
    trial: Option<(Camera, Time)>,
    gizmo: Gizmo,
}

impl Viewport {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        Frame::new()
            .fill(theme::PANEL)
            .inner_margin(Margin::symmetric(8, 4))
            .show(ui, |ui| ui.horizontal(|ui| self.controls(ui, commands)));
        ui.add_space(-ui.spacing().item_spacing.y);
        let all = ui.available_rect_before_wrap();
        ui.painter().rect_filled(all, 0.0, Color32::from_gray(12));
        let (Some(pose), Some(scene)) = (session.transport.pose(), session.scene()) else {
            let why =
                if session.has_errors() { "Mend the problems on the left to see a preview." } else { "Loading…" };
            ui.painter().text(all.center(), Align2::CENTER_CENTER, why, theme::BODY, theme::DIM);
            return;
        };
        self.orbit.get_or_insert_with(|| {
            if pose.roles.is_empty() && pose.camera.is_none() {
                EMPTY_STAGE
            } else {
                scene.stagehand.framing(None, None, all.aspect_ratio().min(Camera::DEFAULT_ASPECT))
            }
        });
        self.trial.take_if(|(_, time)| self.is_free || *time != session.transport.playhead());

        let aspect = aspect_of(&pose, session);
        let height = all.height().min(all.width() / aspect);
        let rect = if self.is_free { all } else { Rect::from_center_size(all.center(), vec2(height * aspect, height)) };
        let response = widgets::named(
            ui.interact(all, ui.id().with("picture"), Sense::CLICK | Sense::DRAG),
            WidgetType::Other,
            "Viewport",
        );
        widgets::named(ui.interact(rect, ui.id().with("frame"), Sense::hover()), WidgetType::Image, "Picture");
        self.navigate(ui, &response, rect, &pose, session.transport.playhead());
        let (Some(camera), Some(orbit)) = (self.eye(&pose), self.orbit) else { return };

        let (painter, picture) = (ui.painter_at(rect), Picture::new(rect, camera));
        let track = session.selection.track.and_then(|track| session.outline().track(track)).cloned();
        let role = track.as_ref().and_then(|track| track.json.text_of("target"));
        let view = if self.is_free { View::Orbit(orbit) } else { View::Live };
        picture.paint(&painter, &scene.stagehand, &pose, view, self.trial.is_none(), role.as_deref());
        self.note(&painter, &pose, session);

        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            select(&picture, &pose, at, session);
        } else if let Some(track) = track.filter(|_| !session.transport.is_playing()) {
            self.gizmo.show(ui, &painter, &picture, &pose, &track, session);
        }
        choices::show(ui, all, &mut session.transport);
    }

    fn controls(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let hint = Command::ToggleView.hint(ui.ctx());
        ui.selectable_value(&mut self.is_free, false, "Camera view").on_hover_text(&hint);
        ui.selectable_value(&mut self.is_free, true, "Free view").on_hover_text(hint);
        if (self.is_free || self.trial.is_some())
            && ui.button(if self.is_free { "Frame all" } else { "Put back" }).clicked()
        {
            (self.orbit, self.trial) = (None, None);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button(Command::KeyCamera.label()).on_hover_text(Command::KeyCamera.hint(ui.ctx())).clicked() {
                commands.push(Command::KeyCamera);
            }
        });
    }

    /// What the picture is taken with.
    fn eye(&self, pose: &Pose) -> Option<Camera> {
        let live = self.trial.as_ref().map(|(camera, _)| camera).or(pose.camera.as_ref());
        live.filter(|_| !self.is_free).cloned().or_else(|| Some(self.orbit?.camera()))
    }

    /// For keying, which ends a trial.
    pub(super) fn take_camera(&mut self, session: &mut Session) -> Option<Camera> {
        let camera = self.eye(&*session.transport.pose()?);
        self.trial = None;
        camera
    }

    /// True if it was dragging an actor.
    pub(super) fn stop_drag(&mut self) -> bool {
        self.gizmo.stop()
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, rect: Rect, pose: &Pose, playhead: Time) {
        let Some((motion, camera)) = orbit::Motion::read(ui, response).zip(self.eye(pose)) else { return };
        match &mut self.orbit {
            Some(orbit) if self.is_free || pose.camera.is_none() => motion.apply(orbit, &camera, rect.height()),
            _ => self.trial = Some((motion.moved(&camera, rect.height()), playhead)),
        }
    }

    /// One line on why the picture may not be what is expected.
    fn note(&self, painter: &Painter, pose: &Pose, session: &mut Session) {
        let is_gameplay = session.transport.is_in_gameplay_shot();
        let is_covered = pose.fade.is_some_and(|fade| fade.opacity > 0.9) && !session.transport.is_playing();
        let (text, color) = match pose.camera.as_ref().map(|camera| camera.name.as_deref().unwrap_or("Camera")) {
            _ if session.has_errors() => {
                ("There are errors, so this is the last version that worked.".into(), theme::ERROR)
            }
            _ if self.trial.is_some() => ("Moved, but not keyed. Press C to key it.".into(), theme::WARNING),
            None if is_gameplay => ("The game's camera is live here, so this is the free view.".into(), theme::TEXT),
            None => ("No camera yet. Drag to look around, and press C to key one.".into(), theme::TEXT),
            Some(_) if self.is_free => return,
            Some(name) if is_covered => (format!("{name}, covered by the fade"), theme::TEXT),
            Some(name) => (name.into(), theme::TEXT),
        };
        let galley = painter.layout_no_wrap(text, theme::SMALL, color);
        let plate = Rect::from_min_size(painter.clip_rect().min + vec2(6.0, 6.0), galley.size() + vec2(12.0, 6.0));
        painter.rect_filled(plate, 4.0, Color32::from_black_alpha(170));
        painter.galley(plate.min + vec2(6.0, 3.0), galley, color);
    }
}

/// The live camera's, or with none the file's. It is kept to what leaves a picture to look at.
fn aspect_of(pose: &Pose, session: &Session) -> f32 {
    let of_the_file = || session.document().tree().root().get("aspect")?.spelling()?.parse::<Ratio>().ok();
    let stated = match &pose.camera {
        Some(camera) => camera.aspect,
        None => of_the_file().map(|aspect| aspect.as_f64() as f32),
    };
    stated.unwrap_or(Camera::DEFAULT_ASPECT).clamp(0.1, 10.0)
}

/// Selects the track that moves the role under the pointer, or else any track of that role.
fn select(picture: &Picture, pose: &Pose, at: Pos2, session: &mut Session) {
    let distances = pose
        .roles
        .iter()
        .filter_map(|role| Some((picture.project(role.transform.position?.into())?.distance(at), role)));
    let Some((_, role)) = distances.filter(|(distance, _)| *distance < 40.0).min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return;
    };
    let tracks =
        session.outline().tracks.iter().filter(|track| track.json.text_of("target").as_deref() == Some(&*role.name));
    if let Some(track) = tracks.max_by_key(|track| track.kind == TrackType::Transform) {
        session.selection = Selection::of_track(track.id, None);
    }
}

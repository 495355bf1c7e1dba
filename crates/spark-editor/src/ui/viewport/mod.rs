//! The picture: through one of the sequence's cameras, or from outside.

mod choices;
mod gizmo;
mod guides;
mod handles;
mod orbit;
mod pace;
mod picture;
mod screen;
mod toolbar;

use std::sync::Arc;

use egui::{Align2, Color32, Context, Frame, Margin, Painter, Pos2, Rect, Response, Sense, Ui, WidgetType, vec2};
use spark_preview::{Orbit, PosePair, View};
use spark_sequencer::{Camera, Pose, Ratio, Time};

use self::gizmo::Gizmo;
use self::guides::Guides;
use self::picture::{Picture, Subject};
use self::screen::Screen;
use self::toolbar::{Toolbar, ViewMode};
use super::command::Command;
use super::{theme, widgets};
use crate::edit::TransformField;
use crate::model::Selection;
use crate::session::{Session, Viewer};

/// With room for a few actors round the origin.
const EMPTY_STAGE: Orbit = Orbit { target: [0.0, 0.5, 0.0], yaw: 30.0, pitch: 20.0, distance: 12.0 };

/// While the playhead stands still, a fade covers no more than this, so that what is under it can be worked on.
const PAUSED_FADE: f32 = 0.6;

/// A role with no pixels of its own, such as a lamp, is picked from this near, in pixels.
const PICKING_REACH: f32 = 14.0;

#[derive(Debug, Default)]
pub(super) struct Viewport {
    mode: ViewMode,
    /// `None` until there is a scene to frame.
    orbit: Option<Orbit>,
    /// The camera as the user has moved it, until it is keyed, or the playhead leaves this time.
    trial: Option<(Camera, Time)>,
    gizmo: Gizmo,
    guides: Guides,
    picture: Picture,
}

impl Viewport {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        let bar = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(6, 3));
        bar.show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, session, commands)));
        ui.add_space(-ui.spacing().item_spacing.y);
        let all = ui.available_rect_before_wrap();
        ui.painter().rect_filled(all, 0.0, Color32::from_gray(12));
        session.transport.look_through(self.mode.camera.as_deref().filter(|_| !self.mode.is_free));
        let (Some(poses), Some(stagehand)) =
            (session.transport.poses(), session.scene().map(|scene| scene.stagehand.clone()))
        else {
            let why =
                if session.has_errors() { "Mend the problems on the left to see a preview." } else { "Loading…" };
            ui.painter().text(all.center(), Align2::CENTER_CENTER, why, theme::BODY, theme::DIM);
            return;
        };
        let pose = &poses.world;
        self.orbit.get_or_insert_with(|| match session.document().tree().root().get("preview") {
            None if pose.roles.is_empty() && pose.camera.is_none() => EMPTY_STAGE,
            _ => stagehand.framing(None, None, all.aspect_ratio().min(Camera::DEFAULT_ASPECT)),
        });
        self.trial.take_if(|(_, time)| self.mode.is_free || *time != session.transport.playhead());

        let aspect = aspect_of(pose, session);
        let height = all.height().min(all.width() / aspect);
        let rect =
            if self.mode.is_free { all } else { Rect::from_center_size(all.center(), vec2(height * aspect, height)) };
        let response = ui.interact(all, ui.id().with("picture"), Sense::CLICK | Sense::DRAG);
        let response = widgets::named(response, WidgetType::Other, "Viewport");
        widgets::named(ui.interact(rect, ui.id().with("frame"), Sense::hover()), WidgetType::Image, "Picture");
        self.navigate(ui, &response, rect, pose, session.transport.playhead());

        let (Some(camera), Some(orbit)) = (self.eye(pose), self.orbit) else { return };
        let view = if self.mode.is_free { View::Orbit(orbit) } else { View::Live };
        let shown = self.as_shown(&poses, &camera, session.transport.is_playing());
        self.picture.update(ui.ctx(), Subject { stagehand, poses: shown, view, size: rect.size() });
        // The soft edge of a fade would let a line of the picture through.
        let painter = ui.painter_at(rect.shrink(1.0));
        self.picture.paint(&painter, rect);
        if !self.mode.is_free {
            self.guides.paint(&painter, rect);
        }
        self.note(&painter, pose, session);

        let screen = Screen::new(rect, camera);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.select(&screen, pose, at, rect, session);
        } else if let Some(role) = session.selected_role().filter(|_| !session.transport.is_playing()) {
            self.gizmo.show(ui, &painter, &screen, &role, session);
        }
        choices::show(ui, all.with_max_x(rect.right()), &mut session.transport);
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        self.mode.camera.take_if(|camera| session.outline().camera_names().all(|name| name != *camera));
        let before = self.mode.clone();
        let reset = if self.mode.is_free { Some("Frame all") } else { self.trial.as_ref().map(|_| "Put back") };
        let toolbar = Toolbar { mode: &mut self.mode, tool: &mut self.gizmo.field, guides: &mut self.guides, reset };
        if toolbar.show(ui, session, commands) {
            self.orbit = None;
            self.trial = None;
        } else if self.mode != before {
            self.trial = None;
        }
    }

    /// What the picture is taken with.
    fn eye(&self, pose: &Pose) -> Option<Camera> {
        let live = self.trial.as_ref().map(|(camera, _)| camera).or(pose.camera.as_ref());
        live.filter(|_| !self.mode.is_free).cloned().or_else(|| Some(self.orbit?.camera()))
    }

    /// With the camera that is really looked through, and no more of a fade than can be worked under.
    fn as_shown(&self, poses: &Arc<PosePair>, camera: &Camera, is_playing: bool) -> Arc<PosePair> {
        let most_fade = match () {
            () if self.trial.is_some() => 0.0,
            () if is_playing => 1.0,
            () => PAUSED_FADE,
        };
        let is_too_dark = poses.world.fade.is_some_and(|fade| fade.opacity > most_fade);
        if self.mode.is_free || (poses.world.camera.as_ref() == Some(camera) && !is_too_dark) {
            return poses.clone();
        }
        let mut shown = PosePair::clone(poses);
        shown.world.camera = Some(camera.clone());
        shown.world.fade.iter_mut().for_each(|fade| fade.opacity = fade.opacity.min(most_fade));
        shown.into()
    }

    /// Keys the view, which ends a trial.
    pub(super) fn key_camera(&mut self, session: &mut Session) {
        let Some(view) = session.transport.poses().and_then(|poses| self.eye(&poses.world)) else { return };
        self.trial = None;
        let viewer = if self.mode.is_free { Viewer::Free } else { Viewer::Camera };
        if let Some(made) = session.key_camera(&view, viewer) {
            self.mode.camera = Some(made);
        }
    }

    pub(super) fn toggle_view(&mut self) {
        self.mode.is_free = !self.mode.is_free;
    }

    pub(super) fn use_tool(&mut self, field: TransformField) {
        self.gizmo.field = field;
    }

    /// Turns the free view to the selected actor, from near enough to work on it.
    pub(super) fn frame_selected(&mut self, session: &mut Session) {
        let placed = session.selected_role().and_then(|role| session.actor(&role));
        if let Some(((_, placement), orbit)) = placed.zip(self.orbit.as_mut()) {
            orbit.target = placement.to_world.translation.into();
            orbit.distance = if self.mode.is_free { orbit.distance / 2.0 } else { orbit.distance }.min(12.0);
            self.mode.is_free = true;
        }
    }

    /// Waits for the picture that was last asked for.
    pub(super) fn finish_picture(&mut self, ctx: &Context) {
        self.picture.take(ctx, true);
    }

    /// True if it was dragging an actor.
    pub(super) fn stop_drag(&mut self) -> bool {
        self.gizmo.stop()
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, rect: Rect, pose: &Pose, playhead: Time) {
        let Some((motion, camera)) = orbit::Motion::read(ui, response).zip(self.eye(pose)) else { return };
        match &mut self.orbit {
            Some(orbit) if self.mode.is_free || pose.camera.is_none() => motion.apply(orbit, &camera, rect.height()),
            _ => self.trial = Some((motion.moved(&camera, rect.height()), playhead)),
        }
    }

    /// The role whose pixel is under the pointer, or else one whose point is near it.
    fn select(&self, screen: &Screen, pose: &Pose, at: Pos2, rect: Rect, session: &mut Session) {
        let distances = pose
            .roles
            .iter()
            .filter_map(|role| Some((screen.project(role.transform.position?.into())?.distance(at), role)));
        let near = distances.filter(|(distance, _)| *distance < PICKING_REACH).min_by(|a, b| a.0.total_cmp(&b.0));
        match self.picture.role_at(at - rect.min).or(near.map(|(_, role)| &*role.name)) {
            Some(role) => session.select_role(role),
            None if session.selected_role().is_some() => session.selection = Selection::default(),
            None => {}
        }
    }

    /// One line on why the picture may not be what is expected.
    fn note(&self, painter: &Painter, pose: &Pose, session: &mut Session) {
        let is_gameplay = session.transport.is_in_gameplay_shot();
        let is_covered = pose.fade.is_some_and(|fade| fade.opacity > PAUSED_FADE) && !session.transport.is_playing();
        let (text, color) = match pose.camera.as_ref().map(|camera| camera.name.as_deref().unwrap_or("Camera")) {
            _ if self.picture.failure.is_some() => (self.picture.failure.clone().unwrap_or_default(), theme::ERROR),
            _ if session.is_stale() => {
                ("There are errors, so this is the last version that worked.".into(), theme::ERROR)
            }
            _ if self.trial.is_some() => ("Moved, but not keyed. Press C to key it.".into(), theme::WARNING),
            _ if session.has_errors() => ("What has errors is left out.".into(), theme::ERROR),
            None if is_gameplay => ("The game's camera is live here, so this is the free view.".into(), theme::TEXT),
            None => ("No camera yet. Drag to look around, and press C to key one.".into(), theme::TEXT),
            Some(_) if self.mode.is_free => return,
            Some(name) if is_covered => (format!("{name}, covered by the fade when it plays"), theme::TEXT),
            Some(name) if self.mode.camera.is_some() => (format!("Looking through {name}"), theme::WARNING),
            Some(name) => (name.into(), theme::TEXT),
        };
        let galley = painter.layout_no_wrap(text, theme::SMALL, color);
        let plate = Rect::from_min_size(painter.clip_rect().min + vec2(6.0, 6.0), galley.size() + vec2(12.0, 6.0));
        painter.rect_filled(plate, 4.0, Color32::from_black_alpha(215));
        painter.galley(plate.min + vec2(6.0, 3.0), galley, color);
    }
}

/// The camera's, or with none the file's. It is kept to what leaves a picture to look at.
fn aspect_of(pose: &Pose, session: &Session) -> f32 {
    let of_the_file = || session.document().tree().root().get("aspect")?.spelling()?.parse::<Ratio>().ok();
    let stated = match &pose.camera {
        Some(camera) => camera.aspect,
        None => of_the_file().map(|aspect| aspect.as_f64() as f32),
    };
    stated.unwrap_or(Camera::DEFAULT_ASPECT).clamp(0.1, 10.0)
}

//! A pose as a picture: stand-ins on a grid, seen through a camera.

mod cameras;
mod carrying;
mod floor;
mod lens;
mod menu;
mod order;
mod overlay;
mod spot;
mod stand_in;
mod survey;
mod view;

use spark_sequencer::{Pose, Sequence};

use self::lens::Lens;
pub use self::lens::project;
pub use self::menu::Menu;
use self::survey::{Costume, Survey};
pub use self::view::{Orbit, View};
use crate::shape::Shape;

/// Draws the poses of one sequence.
///
/// A role is a box of one unit times its scale, with a visor on its -Z side. It takes its colour from `material.color`
/// or any other colour property, and obeys `visible`, `opacity` and `material.opacity`. A role with `light.intensity` or
/// `light.color` is a lamp. Roles that the sequence never places stand in a row from the origin. A spawned role is
/// drawn while it exists, and an attached one is tied to its carrier. A virtual role is only marked, and only from outside.
/// Boxes that are out of focus are blurred.
#[derive(Clone, Debug)]
pub struct Stagehand {
    survey: Survey,
    labels: bool,
    timecode: bool,
}

impl Stagehand {
    /// Samples the whole sequence for its paths and bounds. Make a new one after an edit.
    pub fn new(sequence: &Sequence) -> Self {
        Self { survey: Survey::new(sequence), labels: true, timecode: true }
    }

    /// Sets whether roles, running spans and the time scale are named, as they are by default. In a crowd, only those
    /// roles are that have room.
    #[must_use]
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Sets whether the timecode and the camera's name are shown, as they are by default.
    #[must_use]
    pub fn timecode(self, timecode: bool) -> Self {
        Self { timecode, ..self }
    }

    /// A view that holds everywhere that the roles and cameras go, in a picture of 4:3 or wider.
    pub fn overview(&self) -> Orbit {
        self.framing(None, None, 4.0 / 3.0)
    }

    /// As [`overview`](Self::overview), from a chosen side and for a picture `aspect` times as wide as it is high.
    pub fn framing(&self, yaw: Option<f32>, pitch: Option<f32>, aspect: f32) -> Orbit {
        let Survey { role_corners, camera_points, flat, .. } = &self.survey;
        let points = || role_corners.iter().chain(camera_points).copied();
        let from = |yaw| Orbit::around(points(), yaw, pitch.unwrap_or(if *flat { 12.0 } else { 32.0 }), aspect);
        match (yaw, flat) {
            (Some(yaw), _) => from(yaw),
            (None, true) => from(20.0),
            // The usual side, unless another shows the scene much larger.
            (None, false) => [-35.0, 65.0, -65.0]
                .map(from)
                .into_iter()
                .fold(from(35.0), |best, other| if other.distance < 0.9 * best.distance { other } else { best }),
        }
    }

    /// The shapes of a picture of `size` pixels, from back to front. They cover it, and but for the width of a line
    /// they stay inside it. There are none if it has no area.
    ///
    /// `pose` must come from `sequence.sampler().world_space()`.
    pub fn draw(&self, pose: &Pose, view: &View, size: [f32; 2]) -> Vec<Shape> {
        self.draw_with_menu(pose, None, view, size)
    }

    /// As [`draw`](Self::draw), with the choices of a hold on top.
    pub fn draw_with_menu(&self, pose: &Pose, menu: Option<&Menu>, view: &View, size: [f32; 2]) -> Vec<Shape> {
        let survey = &self.survey;
        let camera = match (view, &pose.camera) {
            (View::Orbit(orbit), _) => orbit.camera(),
            (View::Live, Some(camera)) => camera.clone(),
            (View::Live, None) => {
                Orbit::around(survey.role_corners.iter().copied(), 25.0, 22.0, size[0] / size[1]).camera()
            }
        };
        let Some(lens) = Lens::new(&camera, size) else { return Vec::new() };
        let (is_live, mut shapes) = (matches!(view, View::Live), Vec::new());

        let mut stand_ins = stand_in::cast(survey, pose);
        stand_ins.retain(|it| !is_live || it.costume != Costume::Rig);
        floor::draw(survey, &stand_ins, &lens, &mut shapes);
        if !is_live {
            cameras::draw_role_paths(survey, &lens, &mut shapes);
        }
        let mut labels = stand_in::draw(&stand_ins, &lens, &mut shapes);
        if !is_live {
            cameras::draw_camera_paths(survey, &lens, &mut shapes);
            labels.splice(..0, cameras::draw_frustums(survey, pose, &lens, &mut shapes));
            labels.extend(cameras::draw_virtual_roles(survey, pose, &lens, &mut shapes));
        }
        let mut captions = Vec::new();
        overlay::draw_bars(&camera, size, &mut captions);
        overlay::draw_subtitles(pose, size, &mut captions);
        if let Some(menu) = menu {
            menu::draw(menu, size, &mut captions);
        }
        if self.timecode {
            overlay::draw_slate(pose, survey.fps, !is_live, size, &mut captions);
        }
        if self.labels {
            overlay::draw_running(pose, size, &mut captions);
            overlay::draw_labels(&labels, &captions, &lens, &mut shapes);
        }
        if is_live {
            overlay::draw_fade(pose, size, &mut shapes);
        }
        shapes.append(&mut captions);
        shapes
    }
}

//! Putting a picture together.

use std::io;
use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3};
use spark_formats::Diagnostic;
use spark_sequencer::{Camera, Pose, Sequence};

use super::drawing::{Canvas, Drawing};
use super::labels::{Labeller, Labels};
use super::menu::{self, Menu};
use super::meshes::Items;
use super::overlay::{self, Label};
use super::poses::{Placement, PosePair};
use super::posture::Posture;
use super::rig::{JointId, Rig};
use super::spot::RoleMap;
use super::stand_in::{self, StandIn};
use super::survey::{Costume, Survey};
use super::view::{Orbit, View};
use super::{cameras, lights};
use crate::assets::Scenery;
use crate::bitmap::Bitmap;
use crate::lens::Lens;
use crate::palette::{AMBER, faded};
use crate::render::{Frame, Scene, render};
use crate::shape::Shape;

/// Draws the poses of one sequence. Clones share all that is large.
///
/// A role with no model is a box of one unit times its scale, with a visor on its -Z side. It takes its colour from
/// `material.color` or any other colour property, and obeys `visible`, `opacity` and `material.opacity`. One with
/// `light.intensity` or `light.color` is a lamp. Roles that the sequence never places stand in a row from the origin. A
/// spawned role is drawn while it exists, and an attached stand-in is tied to its carrier. A virtual role is only marked,
/// and only from outside.
#[derive(Clone, Debug)]
pub struct Stagehand {
    rig: Arc<Rig>,
    survey: Arc<Survey>,
    labels: Labels,
    timecode: bool,
}

impl Stagehand {
    /// With stand-ins alone.
    pub fn new(sequence: &Sequence) -> Self {
        Self::with_scenery(sequence, &Scenery::default())
    }

    /// Samples the whole sequence for its paths and bounds. Make a new one after an edit.
    pub fn with_scenery(sequence: &Sequence, scenery: &Scenery) -> Self {
        let draft = sequence.draft();
        let rig = Rig::new(sequence, &draft, scenery);
        let survey = Survey::new(sequence, &draft, &rig);
        Self { rig: rig.into(), survey: survey.into(), labels: Labels::default(), timecode: true }
    }

    /// Sets which roles are named.
    #[must_use]
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// Sets whether the timecode and the camera's name are shown, as they are by default.
    #[must_use]
    pub fn timecode(self, timecode: bool) -> Self {
        Self { timecode, ..self }
    }

    /// Where the models and the sequence do not fit each other.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.rig.warnings
    }

    /// If `role` is a bone, the role that its whole skeleton hangs from, or else that skeleton's first bone.
    pub fn skeleton_of(&self, role: &str) -> Option<&str> {
        let joint = *self.rig.index.get(role).filter(|joint| self.survey.roles[joint.0].is_bone)?;
        Some(self.rig.role(self.actor_of(joint)?)?)
    }

    /// The nearest role from `joint` up that is no bone, or else the furthest that is.
    fn actor_of(&self, joint: JointId) -> Option<JointId> {
        let roles = || self.rig.ancestry(joint).filter(|joint| self.rig.role(*joint).is_some());
        roles().find(|role| !self.survey.roles[role.0].is_bone).or_else(|| roles().last())
    }

    /// A view that holds everywhere that the roles and cameras go, in a picture of 4:3 or wider.
    pub fn overview(&self) -> Orbit {
        self.framing(None, None, 4.0 / 3.0)
    }

    /// As [`overview`](Self::overview), from a chosen side and for a picture `aspect` times as wide as it is high.
    pub fn framing(&self, yaw: Option<f32>, pitch: Option<f32>, aspect: f32) -> Orbit {
        let Survey { role_corners, camera_points, flat, .. } = &*self.survey;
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

    /// A picture of `poses`, with the choices of a hold on top if there is a `menu`.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn draw(&self, poses: &PosePair, menu: Option<&Menu>, view: &View, canvas: Canvas) -> io::Result<Drawing> {
        let mut drawing = Drawing { shapes: Vec::new(), map: RoleMap::default(), rig: self.rig.clone() };
        let pose = &poses.world;
        let camera = self.camera(pose, view, canvas.size);
        let Some(lens) = Lens::new(&camera, canvas.size) else { return Ok(drawing) };
        let is_live = *view == View::Live;
        let posture = self.posture(poses);
        let mut stand_ins = stand_in::cast(&self.rig, &self.survey, &posture);
        stand_ins.retain(|it| !is_live || it.costume != Costume::Rig);

        let (Frame { colors, items, nearness }, roles) = self.render(&posture, &stand_ins, &lens, canvas)?;
        let size = canvas.pixels();
        let pixels_per_unit = Vec2::from(size.map(|side| side as f32)) / Vec2::from(canvas.size);
        drawing.map = RoleMap { size, pixels_per_unit, items, roles };
        let bitmap = Arc::new(Bitmap { size: size.map(|side| side as u32), pixels: colors });
        let shapes = &mut drawing.shapes;
        shapes.push(Shape::Image { rect: [0.0, 0.0, canvas.size[0], canvas.size[1]], bitmap });

        stand_ins.retain(|it| it.costume != Costume::Lamp || !is_behind_a_mesh(it, &lens, &drawing.map, &nearness));
        self.draw_marks(&posture, &stand_ins, pose, &lens, shapes);
        let labeller =
            Labeller { which: self.labels, rig: &self.rig, survey: &self.survey, lens: &lens, map: &drawing.map };
        let mut labels = labeller.labels(&posture, &stand_ins, pose.time);
        if !is_live {
            self.draw_backstage(pose, &lens, &mut labels, shapes);
        }
        let mut captions = self.captions(pose, menu, &camera, is_live, canvas.size);
        if self.labels != Labels::None {
            overlay::draw_labels(&labels, &captions, &lens, shapes);
        }
        if is_live {
            overlay::draw_fade(pose, canvas.size, shapes);
        }
        shapes.append(&mut captions);
        Ok(drawing)
    }

    /// Where a role is drawn. `None` if it does not exist in `poses`.
    pub fn placement(&self, poses: &PosePair, role: &str) -> Option<Placement> {
        let id = *self.rig.index.get(role)?;
        let posture = self.posture(poses);
        posture.role(id)?;
        let joint = &self.rig.joints[id.0];
        let mut local = posture.local(joint, id, poses.local.role(role));
        local.position = (Vec3::from(local.position) + self.survey.roles[id.0].offset.as_vec3()).into();
        let parent = joint.parent.map_or(DAffine3::IDENTITY, |parent| posture.matrix(parent));
        Some(Placement { local, to_world: posture.matrix(id).as_affine3a(), parent_to_world: parent.as_affine3a() })
    }

    fn posture<'a>(&self, poses: &'a PosePair) -> Posture<'a> {
        Posture::new(&self.rig, poses, |joint| self.survey.roles.get(joint.0).map_or(DVec3::ZERO, |role| role.offset))
    }

    fn camera(&self, pose: &Pose, view: &View, [width, height]: [f32; 2]) -> Camera {
        match (view, &pose.camera) {
            (View::Orbit(orbit), _) => orbit.camera(),
            (View::Live, Some(camera)) => camera.clone(),
            (View::Live, None) => {
                Orbit::around(self.survey.role_corners.iter().copied(), 25.0, 22.0, width / height).camera()
            }
        }
    }

    /// Also gives the role that each item counts as.
    fn render(
        &self,
        posture: &Posture<'_>,
        stand_ins: &[StandIn],
        lens: &Lens,
        canvas: Canvas,
    ) -> io::Result<(Frame, Vec<Option<JointId>>)> {
        let mut items = Items::of_models(&self.rig, posture);
        let mut roles: Vec<_> = items.joints.iter().map(|joint| self.actor_of(*joint)).collect();
        stand_in::add_boxes(stand_ins, &mut items);
        roles.extend(items.joints[roles.len()..].iter().copied().map(Some));
        let lamps = stand_in::lamps(stand_ins, self.survey.unit);
        let scene = Scene {
            items: items.items,
            lighting: lights::lighting(&self.rig, posture, self.survey.exposure, lamps),
            floor: self.survey.floor,
            shadow_scale: (canvas.has_shadows && !self.survey.flat).then_some(self.survey.usual_size as f32),
        };
        Ok((render(&scene, lens, canvas.pixels())?, roles))
    }

    /// What of the stand-ins is no box: bones, lamps, and the ties to carriers.
    fn draw_marks(
        &self,
        posture: &Posture<'_>,
        stand_ins: &[StandIn],
        pose: &Pose,
        lens: &Lens,
        shapes: &mut Vec<Shape>,
    ) {
        stand_in::draw_bones(stand_ins, lens, shapes);
        for it in stand_ins {
            if it.costume == Costume::Lamp {
                stand_in::draw_lamp(it, lens, shapes);
            }
            let carrier = self.rig.carrying.carrier(&self.rig.roles[it.joint.0], pose.time);
            if let Some(&carrier) = carrier.and_then(|carrier| self.rig.index.get(carrier)) {
                lens.line(
                    &[posture.matrix(carrier).translation, it.matrix.translation],
                    1.5,
                    faded(AMBER, 0.9),
                    shapes,
                );
            }
        }
    }

    /// What only an outside view shows.
    fn draw_backstage<'a>(&'a self, pose: &'a Pose, lens: &Lens, labels: &mut Vec<Label<'a>>, shapes: &mut Vec<Shape>) {
        cameras::draw_role_paths(&self.survey, lens, shapes);
        cameras::draw_camera_paths(&self.survey, lens, shapes);
        labels.splice(..0, cameras::draw_frustums(&self.survey, pose, lens, shapes));
        labels.extend(cameras::draw_virtual_roles(&self.rig, &self.survey, pose, lens, shapes));
    }

    /// What lies over the fade.
    fn captions(&self, pose: &Pose, menu: Option<&Menu>, camera: &Camera, is_live: bool, size: [f32; 2]) -> Vec<Shape> {
        let mut captions = Vec::new();
        overlay::draw_bars(camera, size, &mut captions);
        overlay::draw_subtitles(pose, size, &mut captions);
        if let Some(menu) = menu {
            menu::draw(menu, size, &mut captions);
        }
        if self.timecode {
            overlay::draw_slate(pose, self.survey.fps, !is_live, size, &mut captions);
        }
        if self.labels != Labels::None {
            overlay::draw_running(pose, size, &mut captions);
        }
        captions
    }
}

fn is_behind_a_mesh(it: &StandIn, lens: &Lens, map: &RoleMap, nearness: &[f32]) -> bool {
    let depth = lens.depth(it.matrix.translation);
    let own = if lens.has_perspective { 1.0 / depth } else { -depth };
    let pixel = lens.point(it.matrix.translation).and_then(|place| map.pixel_at(place));
    pixel.is_some_and(|pixel| map.items[pixel].is_some() && f64::from(nearness[pixel]) > own)
}

//! The pictures that need a game: its camera, its walls or its window.

use spark_examples::Result;
use spark_preview::{Orbit, Picture};
use spark_sequencer::{Camera, CameraSink, Cameras, Fit, Player, Sequence, Transform};

use crate::cell::{AMBER, Cell, pose_at, pose_through, strip};

const FPS: usize = 20;

#[derive(Default)]
struct Game {
    own_camera: Option<Camera>,
    /// A box that is not turned.
    wall: Option<Transform>,
    shown: Camera,
}

impl CameraSink for Game {
    fn set_camera(&mut self, camera: &Camera) {
        self.shown = camera.clone();
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        self.own_camera.clone()
    }

    /// A ray against the wall's box, grown by the radius: the slab method.
    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        let wall = self.wall?;
        let mut entry = 0.0_f32;
        let mut exit = 1.0_f32;
        for axis in 0..3 {
            let reach = wall.scale[axis] / 2.0 + radius;
            let [a, b] =
                [-reach, reach].map(|side| (wall.position[axis] + side - from[axis]) / (to[axis] - from[axis]));
            entry = entry.max(a.min(b));
            exit = exit.min(a.max(b));
        }
        (entry < exit).then_some(entry)
    }
}

/// The camera of each frame of a real play. `simulate` is given the game and the time before each.
fn film(sequence: &Sequence, mut game: Game, simulate: impl Fn(&mut Game, f32)) -> Vec<Camera> {
    let mut player = Player::new(sequence.clone());
    player.play();
    let frames = (0..sequence.end().as_secs_f32() as usize * FPS).map(|frame| {
        simulate(&mut game, frame as f32 / FPS as f32);
        player.update(if frame == 0 { 0.0 } else { 1.0 / FPS as f64 }, &mut Cameras(&mut game));
        game.shown.clone()
    });
    frames.collect()
}

pub(crate) fn gameplay(sequence: &Sequence) -> Result<Picture> {
    // From the third second on, someone swings the game's camera round the hero.
    let cameras = film(sequence, Game::default(), |game, seconds| {
        let yaw = -40.0 * (seconds - 3.0).max(0.0);
        game.own_camera = Some(Orbit { target: [0.0, 1.3, 3.0], yaw, pitch: 14.0, distance: 6.0 }.camera());
    });
    let moments = [(1, "the shot \"Gate\""), (2, "half-way"), (3, "the game's camera"), (4, "the game moves it")];
    Ok(strip(moments.map(|(second, caption)| {
        Cell::of(sequence, &pose_through(sequence, second as f64, &cameras[second * FPS])).captioned(caption)
    })))
}

pub(crate) fn avoid(sequence: &Sequence) -> Result<Picture> {
    let start = pose_at(sequence, 0.0);
    let wall = start.role("wall").ok_or("the scene has no wall")?.transform.unwrap_or(Transform::IDENTITY);
    let cameras = film(sequence, Game { wall: Some(wall), ..Game::default() }, |_, _| {});

    let above = Orbit { target: [0.0, 1.8, 3.3], yaw: 0.0, pitch: 88.0, distance: 12.0 }.camera();
    let mut plan = Cell::of(sequence, &pose_through(sequence, 0.0, &above));
    plan.line(cameras.iter().map(|camera| camera.position), 2.0, AMBER);
    let behind_wall = &cameras[FPS * 3 / 2];
    plan.mark(behind_wall);
    Ok(strip([
        plan.captioned("its path, left to right, from above"),
        Cell::at(sequence, 1.5).captioned("without avoid"),
        Cell::of(sequence, &pose_through(sequence, 1.5, behind_wall)).captioned("with avoid"),
    ]))
}

pub(crate) fn fit(sequence: &Sequence) -> Result<Picture> {
    const WINDOW: [f32; 2] = [272.0, 204.0];
    let composed = pose_at(sequence, 0.0).camera.ok_or("the scene has no camera")?;
    let fits = [(Fit::Contain, "contain"), (Fit::Cover, "cover"), (Fit::Bars, "bars")];
    Ok(strip(fits.map(|(fit, name)| {
        let fitted = composed.fit(WINDOW, fit);
        let [.., width, height] = fitted.viewport;
        let mut camera = composed.clone();
        camera.projection = fitted.projection;
        camera.aspect = Some(width / height);
        Cell::sized(sequence, &pose_through(sequence, 0.0, &camera), WINDOW).captioned(format!("2.4:1 in 4:3, {name}"))
    })))
}

//! The pictures that need only a sequence.

use spark_examples::Result;
use spark_preview::{Orbit, Picture};
use spark_sequencer::{Color, Draft, PropertyTrack, Role, Rotation, Sequence, ShotPath, TrackKind, Transform, presets};

use crate::cell::{AMBER, Cell, pose_at, pose_through, strip};

/// A frame for each time and caption, ruled into `parts` each way.
fn frames<const N: usize>(sequence: &Sequence, parts: u8, moments: [(f64, &str); N]) -> Result<Picture> {
    Ok(strip(moments.map(|(seconds, caption)| Cell::at(sequence, seconds).ruled(parts).captioned(caption))))
}

/// The same sequence, with each track changed by `edit`.
fn edited(sequence: &Sequence, edit: impl Fn(&mut TrackKind)) -> Result<Sequence> {
    let mut draft = sequence.draft();
    draft.tracks.iter_mut().for_each(|track| edit(&mut track.kind));
    Ok(draft.build()?)
}

pub(crate) fn blend(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 2, [(1.0, "\"Low\""), (1.667, "a third of the way"), (2.333, "two thirds"), (3.0, "\"High\"")])
}

pub(crate) fn orbit(sequence: &Sequence) -> Result<Picture> {
    let straight = edited(sequence, |kind| {
        if let TrackKind::Shots(track) = kind {
            track.shots.iter_mut().for_each(|shot| shot.path = ShotPath::Straight);
        }
    })?;
    let above = Orbit { target: [0.0, 1.0, 2.0], yaw: 0.0, pitch: 60.0, distance: 9.0 }.camera();
    let mut cells = Vec::new();
    for (sequence, name) in [(&straight, "straight"), (sequence, "orbit")] {
        let cameras = Vec::from_iter((0..=24).filter_map(|step| sequence.sample(1.0 + f64::from(step) / 12.0).camera));
        let mut plan = Cell::of(sequence, &pose_through(sequence, 0.0, &above));
        plan.line(cameras.iter().map(|camera| camera.position), 2.0, AMBER);
        cameras.iter().step_by(6).for_each(|camera| plan.mark(camera));
        cells.push(plan.captioned(format!("{name}, from above")));
        cells.push(Cell::at(sequence, 2.0).captioned(format!("{name}, half-way")));
    }
    Ok(strip(cells))
}

pub(crate) fn screen(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 3, [(0.0, "[0, 0]"), (1.0, "[-0.33, 0.33]"), (2.0, "[0.33, 0.33]"), (3.0, "[0.33, -0.33]")])
}

pub(crate) fn frame(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 1, [(0.0, "0 s"), (1.0, "1 s"), (2.0, "2 s"), (3.0, "3 s")])
}

pub(crate) fn lens(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 1, [(0.0, "85 mm, f/1.2, focus 4"), (1.0, "85 mm, f/1.2, focus 9"), (3.0, "24 mm, f/8")])
}

pub(crate) fn aim(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 1, [(0.0, "0 s"), (1.0, "1 s"), (2.0, "2 s"), (3.0, "3 s")])
}

pub(crate) fn vertical_loop(sequence: &Sequence) -> Result<Picture> {
    let upright = edited(sequence, |kind| {
        if let TrackKind::Transform(track) = kind {
            track.path.iter_mut().for_each(|path| path.upright = true);
        }
    })?;
    Ok(strip([(&upright, "upright, the default"), (sequence, "\"upright\": false")].map(|(sequence, caption)| {
        let exposure = |seconds| Cell::sized(sequence, &pose_at(sequence, seconds), [480.0, 270.0]);
        let mut cell = exposure(0.2);
        let car_at = |step| pose_at(sequence, f64::from(step) / 20.0).role("car")?.transform.position;
        cell.line((0..=80).filter_map(car_at), 1.5, AMBER);
        [0.2, 0.9, 1.25, 1.65, 2.0, 2.35, 2.75, 3.8].into_iter().for_each(|seconds| cell.expose(&exposure(seconds)));
        cell.captioned(caption)
    })))
}

pub(crate) fn follow(sequence: &Sequence) -> Result<Picture> {
    let moments =
        [(1.0, "at rest"), (1.4, "the cart pulls ahead"), (3.0, "it stops"), (4.6, "the camera has caught up")];
    frames(sequence, 2, moments)
}

pub(crate) fn shake(sequence: &Sequence) -> Result<Picture> {
    frames(sequence, 2, [(0.9, "\"Near\", before"), (1.33, "shaken"), (1.51, "\"Far\", still shaken"), (3.0, "after")])
}

/// Gives a role a head, a body and legs.
fn with_person(mut draft: Draft, name: &str, feet: [f32; 3], heading: f32, color: Color) -> Draft {
    let facing = Rotation::from_euler([0.0, heading, 0.0], Default::default());
    // The role itself is only a place, between the feet.
    draft = draft.role(Role::new(name).rest(Transform::at(feet).with_rotation(facing)).virtual_only());
    let parts =
        [("head", 1.55, [0.18, 0.24, 0.2]), ("body", 1.12, [0.46, 0.58, 0.22]), ("legs", 0.41, [0.32, 0.82, 0.18])];
    for (part, height, size) in parts {
        let role = Role::new(format!("{name}'s {part}")).parent(name);
        draft = draft.track("", PropertyTrack::new(&role.name, "material.color").key(0.0, color));
        draft = draft.role(role.rest(Transform::at([0.0, height, 0.0]).with_scale(size)));
    }
    draft
}

pub(crate) fn shots_of_people() -> Result<Picture> {
    let set = with_person(Draft::new("set"), "hero", [-0.9, 0.0, 0.0], -90.0, Color::srgb(0.42, 0.69, 0.96));
    let set = with_person(set, "mara", [0.9, 0.0, 0.0], 90.0, Color::srgb(0.96, 0.6, 0.38));
    let shots = [
        presets::two_shot("hero", "mara", 1.0),
        presets::over_the_shoulder("hero", "mara", 1.0),
        presets::reverse_shot("hero", "mara", 1.0),
        presets::close_up("hero", 1.0),
        presets::follow("hero", 1.0),
    ];
    let mut cells = Vec::new();
    for shot in shots {
        let name = shot.name.clone();
        cells.push(Cell::at(&set.clone().child(0.0, shot).build()?, 0.5).captioned(name));
    }
    Ok(Picture::sheet(cells, 3))
}

//! One captioned frame of a strip, and what can be drawn over it.

use std::sync::Arc;

use spark_preview::{Anchor, Canvas, Drawing, Labels, Picture, PosePair, Rgba, Shape, Stagehand, View, project};
use spark_sequencer::{Camera, Pose, Sequence};

const WIDE: [f32; 2] = [272.0, 153.0];
const CAPTION_HEIGHT: f32 = 24.0;
const WHITE: Rgba = [232, 236, 244, 255];
pub(crate) const AMBER: Rgba = [245, 193, 92, 255];
const GUIDE: Rgba = [232, 236, 244, 90];

pub(crate) struct Cell {
    camera: Camera,
    size: [f32; 2],
    drawing: Drawing,
}

impl Cell {
    /// Through the sequence's own camera.
    pub(crate) fn at(sequence: &Sequence, seconds: f64) -> Self {
        Self::of(sequence, &pose_at(sequence, seconds))
    }

    pub(crate) fn of(sequence: &Sequence, pose: &Pose) -> Self {
        Self::sized(sequence, pose, WIDE)
    }

    pub(crate) fn sized(sequence: &Sequence, pose: &Pose, size: [f32; 2]) -> Self {
        let stagehand = Stagehand::new(sequence).labels(Labels::None).timecode(false);
        let poses = PosePair { world: pose.clone(), local: sequence.sample(pose.time) };
        let drawing = stagehand.draw(&poses, None, &View::Live, Canvas::new(size)).expect("a cell is small");
        Self { camera: pose.camera.clone().unwrap_or_default(), size, drawing }
    }

    /// Adds the roles of another frame from the same camera, as in a multiple exposure.
    pub(crate) fn expose(&mut self, other: &Self) {
        let (Some(Shape::Image { bitmap: own, .. }), Some(Shape::Image { bitmap: added, .. })) =
            (self.drawing.shapes.first_mut(), other.drawing.shapes.first())
        else {
            return;
        };
        let width = own.size[0] as usize;
        for (index, pixel) in Arc::make_mut(own).pixels.iter_mut().enumerate() {
            let middle = [index % width, index / width].map(|whole| whole as f32 + 0.5);
            if other.drawing.role_at(middle).is_some() {
                *pixel = added.pixels[index];
            }
        }
    }

    /// Draws a line through points in the world.
    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = [f32; 3]>, width: f32, color: Rgba) {
        let points: Vec<_> = points.into_iter().filter_map(|point| project(&self.camera, point, self.size)).collect();
        if points.len() >= 2 {
            self.drawing.shapes.push(Shape::Line { points, width, color });
        }
    }

    /// Draws a camera's line of sight, from a dot where it stands.
    pub(crate) fn mark(&mut self, camera: &Camera) {
        self.line([camera.position, camera.look_at], 1.0, GUIDE);
        if let Some([x, y]) = project(&self.camera, camera.position, self.size) {
            let points = vec![[x - 4.0, y], [x, y - 4.0], [x + 4.0, y], [x, y + 4.0]];
            self.drawing.shapes.push(Shape::Polygon { points, color: WHITE });
        }
    }

    /// Rules it into `parts` equal parts each way.
    pub(crate) fn ruled(mut self, parts: u8) -> Self {
        let [width, height] = self.size;
        for share in (1..parts).map(|part| f32::from(part) / f32::from(parts)) {
            for ends in
                [[[share * width, 0.0], [share * width, height]], [[0.0, share * height], [width, share * height]]]
            {
                self.drawing.shapes.push(Shape::Line { points: ends.into(), width: 1.0, color: GUIDE });
            }
        }
        self
    }

    pub(crate) fn captioned(mut self, caption: impl Into<String>) -> Picture {
        let [width, height] = self.size;
        let position = [width / 2.0, height + CAPTION_HEIGHT / 2.0];
        self.drawing.shapes.push(Shape::Text {
            position,
            text: caption.into(),
            size: 14.0,
            anchor: Anchor::Center,
            color: WHITE,
        });
        Picture { size: [width as u32, (height + CAPTION_HEIGHT) as u32], shapes: self.drawing.shapes }
    }
}

pub(crate) fn pose_at(sequence: &Sequence, seconds: f64) -> Pose {
    sequence.sampler().world_space().sample(seconds)
}

/// The scene at a time, through a camera that is not the sequence's.
pub(crate) fn pose_through(sequence: &Sequence, seconds: f64, camera: &Camera) -> Pose {
    let mut pose = pose_at(sequence, seconds);
    pose.camera = Some(camera.clone());
    pose
}

pub(crate) fn strip(cells: impl IntoIterator<Item = Picture>) -> Picture {
    let cells = Vec::from_iter(cells);
    let columns = cells.len() as u32;
    Picture::sheet(cells, columns)
}

//! Short tweens that are built, started and dropped all the time.

use spark_curves::{Easing, Key, Keys};
use spark_sequencer::{Director, Draft, Start, TransformTrack};

use crate::crowd::Pose;
use crate::motion::{FRAME, Playing};
use crate::played::Scene;

/// Each frame begins [`TWEENS_EACH_FRAME`] tweens of a quarter of a second, on the next entities in turn.
#[derive(Debug)]
pub struct Tweens<S> {
    director: Director,
    scene: S,
    begun: usize,
}

/// How many tweens begin in a frame.
pub const TWEENS_EACH_FRAME: usize = 50;
/// How many entities they take turns on.
pub const TWEENED: usize = 1000;
/// In seconds.
pub const TWEEN_LENGTH: f32 = 0.25;

/// Where an entity's tweens end. They begin at the origin, and ease out as a cube.
pub fn tween_goal(index: usize) -> [f32; 3] {
    [index as f32 / TWEENED as f32, 1.0, 0.0]
}

impl<S: Scene> Default for Tweens<S> {
    fn default() -> Self {
        Self { director: Director::new(), scene: S::new(TWEENED), begun: 0 }
    }
}

impl<S: Scene> Playing for Tweens<S> {
    fn frame(&mut self) {
        for index in (self.begun..self.begun + TWEENS_EACH_FRAME).map(|number| number % TWEENED) {
            let keys = Keys::new()
                .with(Key::new(0.0, [0.0; 3]).easing(Easing::OUT_CUBIC))
                .key(TWEEN_LENGTH, tween_goal(index));
            let draft = Draft::new("tween").cutscene(false).track("", TransformTrack::new("it").position(keys));
            let start = Start::of(draft.build().expect("a tween is a valid draft"));
            self.director.start(start.bind("it", self.scene.id(index)).fire_and_forget()).expect("it has the role");
        }
        self.begun += TWEENS_EACH_FRAME;
        self.scene.update(&mut self.director, FRAME);
    }

    fn poses(&self) -> Vec<Pose> {
        self.scene.poses()
    }
}

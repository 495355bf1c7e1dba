//! The workloads of `docs/performance.md`, shared by the criterion benchmarks and by the comparison in `peers`.

mod baseline;
mod crowd;
mod curve;
mod everyday;
mod motion;
mod played;
mod random;
mod stage;
mod tweens;

pub use baseline::{CopyFloor, Naive};
pub use crowd::{Actor, Channel, Crowd, Pose, Shape};
pub use curve::{OneCurve, Order};
pub use everyday::Everyday;
pub use glam::Quat;
pub use motion::{DURATION, FRAME, Motion, Playing};
pub use played::{Played, Scene, placed_pose};
pub use stage::Hecs;
pub use tweens::{TWEEN_LENGTH, TWEENED, TWEENS_EACH_FRAME, Tweens, tween_goal};

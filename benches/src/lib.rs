//! The workloads of `docs/performance.md`, shared by the criterion benchmarks and by the comparison in `peers`.

mod baseline;
mod crowd;
mod curve;
mod motion;
mod played;
mod random;
mod stage;

pub use baseline::{CopyFloor, Naive};
pub use crowd::{Actor, Channel, Crowd, Pose, Shape};
pub use curve::{OneCurve, Order};
pub use glam::Quat;
pub use motion::{DURATION, FRAME, Motion, Playing};
pub use played::{Played, Scene};
pub use stage::Hecs;

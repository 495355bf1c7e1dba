//! A pose as a picture: models and stand-ins, seen through a camera.

mod cameras;
mod carrying;
mod casting;
mod clips;
mod cube;
mod drawing;
mod extent;
mod labels;
mod lights;
mod menu;
mod meshes;
mod overlay;
mod poses;
mod posture;
mod rig;
mod spot;
mod stagehand;
mod stand_in;
mod survey;
mod view;

pub use self::drawing::{Canvas, Drawing};
pub use self::labels::Labels;
pub use self::menu::Menu;
pub use self::poses::{PairSampler, Placement, PosePair};
pub use self::stagehand::Stagehand;
pub use self::view::{Orbit, View};

//! From a time to a pose. Nothing here remembers the last frame, except to flag jumps and to find keys faster.

mod aim;
mod camera;
mod drive;
mod extras;
mod frame;
mod liveness;
mod rig;
mod shots;

pub(crate) use frame::{Frame, Nowhere, Staging, Surroundings};

//! From a time to a pose. Nothing here remembers the last frame, except to flag jumps and to save work.
//!
//! [`Evaluator`] runs the steps, each of which has a file: where each instance is (`clocks`), which tracks therefore
//! drive what (`liveness`), each role in its parent's space (`local`), roles in the sequence's space and look-ats
//! (`rig`), and last the camera, fade and clips (`extras`).

mod camera;
mod clocks;
mod drive;
mod evaluator;
mod extras;
mod heading;
mod liveness;
mod local;
mod rig;
mod scene;
mod shots;
mod staging;

pub(crate) use clocks::Phase;
pub(crate) use evaluator::{Evaluator, Output};
pub(crate) use staging::{Nowhere, OutputSpace, Staging, Surroundings};

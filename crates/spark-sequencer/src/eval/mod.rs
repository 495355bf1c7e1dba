//! From a time to a pose. Nothing here remembers the last frame, except to flag jumps, to save work, and in
//! `memory`.
//!
//! [`Evaluator`] runs the steps, each of which has a file: where each instance is (`clocks`), which tracks therefore
//! drive what (`liveness`), each role in its parent's space (`local`), roles in the sequence's space and look-ats
//! (`rig`), and last the camera, fade and clips (`extras`).
//!
//! A role or property with layers takes another way through the third step: `stacks` says which of its drivers show, and
//! `layers` blends them. The rig then applies follows, look-ats (`aim`) and `attach`.
//!
//! Some of that needs the pose at other times. `backstage` evaluates those in a `rehearsal`, and keeps the results in
//! `memory`: the `probe` makes `anchors` for attachments, the `tracker` fills a `trail` for each damped follow, and a
//! blend between `shots` has its cameras' turn at its first tick.

mod aim;
mod anchors;
mod attach;
mod backstage;
mod blended_camera;
mod camera;
mod clocks;
mod copies;
mod cutter;
mod drive;
mod evaluator;
mod extras;
mod framing;
mod groups;
mod heading;
mod layers;
mod liveness;
mod local;
mod lookers;
mod memory;
mod placement;
mod probe;
mod rehearsal;
mod rig;
mod scene;
mod shots;
mod skeleton;
mod solver;
mod stacks;
mod staging;
mod tracker;
mod trail;
mod way_round;

pub(crate) use anchors::{Anchor, AnchorKey, Edge};
pub(crate) use clocks::Phase;
pub(crate) use evaluator::{Evaluator, Output};
pub(crate) use extras::Extras;
pub(crate) use memory::{CheckpointTime, Epoch, SavedMemory, Sighting, TurnKey, TurnRecord, ViewSource};
pub(crate) use staging::{LiveInputs, Nowhere, OutputSpace, Staging, Surroundings, Under, UnderProperty};
pub(crate) use trail::LiveTrail;

//! Meshes into pixels, on all cores and with no GPU.
//!
//! ```text
//! Scene --vertices--> view space --faces--> bands of rows --cover--> samples --shade--> pixels --focus--> Frame
//!                          \--shadow--> three depth maps from the sun ----------/
//! ```
//!
//! Each pixel has four samples. A band first finds the nearest face at every sample, and only then shades, once for each
//! face that a pixel shows. So edges are smooth, and what is hidden costs no shading. The bands are independent and
//! their work is in a fixed order, so a picture is the same on any number of cores.

mod backdrop;
mod band;
mod color;
mod cover;
mod faces;
mod focus;
mod lanes;
mod lighting;
mod renderer;
mod samples;
mod scene;
mod shade;
mod shadow;
mod texture;
mod vertices;
mod viewport;

pub(crate) use color::linear;
pub(crate) use renderer::{Frame, render};
pub(crate) use scene::{Beam, Floor, Item, ItemId, Lamp, Lighting, Look, Placing, Scene};
pub(crate) use texture::{Map, Texture};
pub(crate) use vertices::place_vertex;

//! The drawings, through the public API.

mod damage;
mod geometry;
mod gltf;
mod lighting;
mod materials;
mod models;
mod pixels;
mod plot;
mod props;
#[cfg(feature = "raster")]
mod raster;
mod ruler;
mod scene;
mod stage;

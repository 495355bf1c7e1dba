//! One frame, stage by stage.

use std::io;

use rayon::prelude::*;

use super::backdrop::Backdrop;
use super::band::{Band, Rows, Shared};
use super::faces::{BAND_ROWS, Faces};
use super::lighting::Lights;
use super::scene::{ItemId, Scene};
use super::shade::Shader;
use super::shadow::{Shadows, view_to_sun};
use super::viewport::Viewport;
use super::{focus, vertices};
use crate::lens::Lens;
use crate::memory::filled;
use crate::shape::Rgba;

/// Row by row from the top.
pub(crate) struct Frame {
    pub(crate) colors: Vec<Rgba>,
    /// What each pixel shows.
    pub(crate) items: Vec<Option<ItemId>>,
    /// Greater for what is nearer: one over the depth with perspective, and else its negative.
    pub(crate) nearness: Vec<f32>,
}

/// `size` has no side of 0. It fails only for lack of memory.
pub(crate) fn render(scene: &Scene<'_>, lens: &Lens, size: [usize; 2]) -> io::Result<Frame> {
    let viewport = Viewport::new(lens, size);
    let to_sun = view_to_sun(&viewport, scene.lighting.to_sun);
    let posed = scene.items.par_iter().map(|item| vertices::pose(item, &viewport, &to_sun));
    let posed: Vec<_> = posed.collect::<io::Result<_>>()?;
    let (shadows, faces) = rayon::join(
        || Shadows::new(&scene.items, &posed, &viewport, to_sun, scene.shadow_scale),
        || Faces::seen(&scene.items, &posed, &viewport),
    );
    let lights = Lights::new(&scene.lighting, shadows?, &viewport);
    let shared = Shared {
        faces: &faces,
        shader: &Shader::new(&scene.items, &posed, &lights, &viewport),
        backdrop: &Backdrop::new(scene.floor.as_ref(), &lights, &viewport),
    };

    let pixels = size[0] * size[1];
    let mut frame =
        Frame { colors: filled(pixels, [0; 4])?, items: filled(pixels, None)?, nearness: filled(pixels, 0.0)? };
    let length = size[0] * BAND_ROWS;
    let bands = (
        frame.colors.par_chunks_mut(length),
        frame.nearness.par_chunks_mut(length),
        frame.items.par_chunks_mut(length),
    );
    bands.into_par_iter().enumerate().for_each_init(Band::default, |band, (number, (colors, nearness, items))| {
        band.draw(number, &shared, Rows { colors, nearness, items });
    });
    if let Some(depth_of_field) = lens.depth_of_field {
        focus::blur(&mut frame.colors, &frame.nearness, size, depth_of_field)?;
    }
    Ok(frame)
}

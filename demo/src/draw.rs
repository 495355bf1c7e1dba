//! Draws the world, and what a cutscene lays over it.

use hecs::World;
use macroquad::prelude::*;
use spark_hecs_adapter::{Letterbox, Material, WorldTransform};
use spark_sequencer::{Camera, Director};

fn color(color: spark_sequencer::Color) -> Color {
    color.to_srgb().into()
}

pub(crate) fn world(world: &World, camera: &Camera) {
    let (position, facing) = (Vec3::from(camera.position), Quat::from_array(camera.rotation));
    let (projection, fovy) = match camera.projection.fov() {
        Some(fov) => (Projection::Perspective, fov.to_radians()),
        None => (Projection::Orthographics, camera.projection.ortho_height().unwrap_or(10.0)),
    };
    let (target, up) = (position + facing * Vec3::NEG_Z, facing * Vec3::Y);
    clear_background(Color::from_hex(0x2b3350));
    set_camera(&Camera3D { position, target, up, projection, fovy, z_near: 0.1, z_far: 500.0, ..Default::default() });
    draw_plane(vec3(0.0, -0.02, 0.0), vec2(40.0, 40.0), None, Color::from_hex(0x434a54));
    draw_grid(40, 2.0, GRAY, GRAY);

    for (WorldTransform(transform), material) in &mut world.query::<(&WorldTransform, &Material)>() {
        let (position, turn) = (Vec3::from(transform.position), Quat::from_array(transform.rotation));
        let [x, y, z] = [0, 1, 2].map(|axis| turn * Vec3::AXES[axis] * transform.scale[axis]);
        // A box, with no lighting but a shade for each pair of faces.
        for (normal, across, along, shade) in [(x, y, z, 0.65), (y, z, x, 1.0), (z, x, y, 0.85)] {
            let paint = Color::from_vec(color(material.color).to_vec() * vec4(shade, shade, shade, 1.0));
            for side in [normal, -normal] {
                draw_affine_parallelogram(position + (side - across - along) / 2.0, across, along, None, paint);
            }
        }
    }
    set_default_camera();
}

pub(crate) fn overlay(world: &World, director: &Director, hint: &str) {
    let (width, height) = (screen_width(), screen_height());
    if let Some(fade) = director.fade() {
        draw_rectangle(0.0, 0.0, width, height, Color { a: fade.opacity, ..color(fade.color) });
    }
    for Letterbox(bar) in &mut world.query::<&Letterbox>() {
        draw_rectangle(0.0, 0.0, width, height * bar, BLACK);
        draw_rectangle(0.0, height * (1.0 - bar), width, height * bar, BLACK);
    }
    let centred = |text: &str, y: f32, size: u16, color: Color| {
        draw_text(text, (width - measure_text(text, None, size, 1.0).width) / 2.0, y, size.into(), color);
    };
    for (row, line) in director.subtitles().enumerate() {
        let text = line.speaker().map_or(line.text().into(), |speaker| format!("{speaker}: {}", line.text()));
        centred(&text, height - 28.0 - 32.0 * row as f32, 32, line.color().map_or(WHITE, color));
    }
    centred(hint, 40.0, 32, LIGHTGRAY);
}

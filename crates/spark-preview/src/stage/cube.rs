//! The meshes of stand-ins.

use std::sync::LazyLock;

use glam::Vec3;
use spark_formats::__internal::Surface;

/// One unit wide, around the origin.
pub(super) static CUBE: LazyLock<Surface> = LazyLock::new(|| {
    let mut cube = Surface::default();
    for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)] {
        let [out, across, up] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3] / 2.0);
        add_quad(&mut cube, out * sign, across * sign, up);
    }
    cube
});

/// The same, with a dark visor on its -Z side that shows which way it faces.
pub(super) static CUBE_WITH_VISOR: LazyLock<Surface> = LazyLock::new(|| {
    let mut cube = CUBE.clone();
    cube.colors.resize(cube.positions.len(), [1.0; 4]);
    add_quad(&mut cube, Vec3::new(0.0, 0.25, -0.502), Vec3::X * -0.3, Vec3::Y * 0.075);
    cube.colors.resize(cube.positions.len(), [0.15, 0.15, 0.17, 1.0]);
    cube
});

/// `across` and `up` are half its sides, as seen from its front.
fn add_quad(surface: &mut Surface, middle: Vec3, across: Vec3, up: Vec3) {
    let first = surface.positions.len() as u32;
    let corners = [-across - up, across - up, across + up, -across + up];
    surface.positions.extend(corners.map(|corner| (middle + corner).to_array()));
    surface.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
}

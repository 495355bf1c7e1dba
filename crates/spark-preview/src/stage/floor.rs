//! The sky, the ground, and what lies on it: the grid, pools of light and shadows.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::lens::Lens;
use super::stand_in::{LAMP_REACH, MOST_LAMPS, SUN, StandIn, circle};
use super::survey::{Costume, Survey};
use crate::palette::{self, faded, hex};
use crate::shape::{Rgba, Shape};

const SKY: Rgba = hex(0x151a26);
const GROUND: Rgba = hex(0x252c3c);
const GRID: Rgba = hex(0x8fa3c8);
/// The grid fades out in steps, at these distances in cells from its middle.
const RINGS: [f64; 5] = [7.5, 10.5, 13.5, 16.5, 19.5];
const MOST_SHADOWS: usize = 200;

pub(super) fn draw(survey: &Survey, stand_ins: &[StandIn<'_>], lens: &Lens, shapes: &mut Vec<Shape>) {
    shapes.push(Shape::rect([0.0, 0.0, lens.size[0], lens.size[1]], SKY));
    if survey.flat {
        let behind = survey.role_corners.iter().map(|corner| corner.z).fold(0.0, f64::min);
        return draw_grid(survey, [DVec3::X, DVec3::Y, DVec3::Z * behind], lens, shapes);
    }
    let far = 1000.0 * (survey.radius + lens.eye.distance(survey.center));
    let corners = [(-far, -far), (far, -far), (far, far), (-far, far)];
    shapes.extend(lens.polygon(corners.map(|(x, z)| DVec3::new(lens.eye.x + x, 0.0, lens.eye.z + z)), GROUND));
    draw_grid(survey, [DVec3::X, DVec3::Z, DVec3::ZERO], lens, shapes);

    for lamp in stand_ins.iter().filter(|it| it.costume == Costume::Lamp).take(MOST_LAMPS) {
        let (under, reach) = (lamp.solid.center.with_y(0.0), LAMP_REACH * survey.unit);
        let strength = lamp.level / (1.0 + (lamp.solid.center.y / reach).powi(2));
        for share in [0.7, 0.55, 0.4, 0.25] {
            let pool = circle(under, DVec3::X, DVec3::Z, reach * share * (0.6 + 0.4 * lamp.level));
            shapes.extend(lens.polygon(pool, faded(lamp.color, 0.07 * strength as f32)));
        }
    }
    if stand_ins.len() <= MOST_SHADOWS {
        for it in stand_ins.iter().filter(|it| it.costume == Costume::Box) {
            let fallen = it.solid.corners().map(|corner| (corner - SUN * (0.5 * corner.y.max(0.0) / SUN.y)).xz());
            let outline = hull(fallen).into_iter().map(|point| DVec3::new(point.x, 0.0, point.y));
            shapes.extend(lens.polygon(outline, faded([8, 10, 18, it.color[3]], 0.35)));
        }
    }
}

/// A grid along the first two of `plane`, through the third. Its cells are 1, 2 or 5 times a power of ten.
fn draw_grid(survey: &Survey, [across, along, through]: [DVec3; 3], lens: &Lens, shapes: &mut Vec<Shape>) {
    let least = (survey.radius / 12.0).max(survey.unit * 0.9);
    let power = 10_f64.powf(least.log10().floor());
    let cell = power * [1.0, 2.0, 5.0].into_iter().find(|step| power * step >= least).unwrap_or(10.0);
    for (across, along, axis_color) in [(across, along, axis_color(along)), (along, across, axis_color(across))] {
        let middle = [across, along].map(|axis| (survey.center.dot(axis) / cell).round());
        for offset in (-19..=19).map(f64::from) {
            let (color, opacity) = if middle[0] + offset == 0.0 { (axis_color, 0.5) } else { (GRID, 0.22) };
            let at = |length: f64| through + (across * (middle[0] + offset) + along * (middle[1] + length)) * cell;
            let mut inner = 0.0;
            for (ring, radius) in RINGS.into_iter().enumerate().filter(|(_, radius)| *radius > offset.abs()) {
                let (outer, color) =
                    ((radius * radius - offset * offset).sqrt(), faded(color, opacity * (1.0 - ring as f32 / 5.0)));
                if inner == 0.0 {
                    lens.line(&[at(-outer), at(outer)], 1.0, color, shapes);
                } else {
                    [1.0, -1.0]
                        .iter()
                        .for_each(|way| lens.line(&[at(way * inner), at(way * outer)], 1.0, color, shapes));
                }
                inner = outer;
            }
        }
    }
}

fn axis_color(axis: DVec3) -> Rgba {
    [palette::RED, palette::GREEN, palette::BLUE][axis.max_position()]
}

/// The convex hull, by Andrew's monotone chain.
fn hull(mut points: [DVec2; 8]) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for point in points {
            while matches!(hull[start..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

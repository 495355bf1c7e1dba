//! `screen` and `frame`, through the projection that the camera itself reports.

use glam::{DQuat, DVec2, DVec3};
use proptest::prelude::*;
use spark_sequencer::*;

use super::optics::{degrees_between, floats, half_picture, project, rotation, seen_by, tilt, without_roll};
use crate::random::{Dice, run};
use crate::support::{child, s};

const ROLES: [&str; 4] = ["a", "b", "c", "d"];

/// Some roles on a cart, and where they are in the world half-way.
struct Set {
    draft: Draft,
    cart: Placement,
    origin: Placement,
    places: [DVec3; 4],
}

#[derive(Clone, Copy)]
struct Placement {
    position: DVec3,
    rotation: DQuat,
}

impl Placement {
    fn new(dice: &mut Dice) -> Self {
        Self { position: dice.point(3.0), rotation: DQuat::from_rotation_y(dice.between(-3.0, 3.0)) }
    }

    fn point(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    fn transform(self) -> Transform {
        Transform::at(floats(self.position)).with_rotation(self.rotation.to_array().map(|part| part as f32))
    }
}

impl Set {
    fn new(dice: &mut Dice) -> Self {
        let cart = Placement::new(dice);
        let mut draft = s().role(Role::new("cart").rest(cart.transform()));
        draft.aspect = dice.one_in(2).then(|| aspect(dice));
        let mut places = [DVec3::ZERO; 4];
        for (role, place) in ROLES.into_iter().zip(&mut places) {
            let from = dice.point(3.0);
            let to = dice.point(3.0);
            let walk = TransformTrack::new(role).position([(0.0, floats(from)), (2.0, floats(to))]);
            draft = draft.role(Role::new(role).parent("cart")).track("", walk);
            *place = from.midpoint(to);
        }
        Self { draft, cart, origin: Placement::new(dice), places }
    }

    fn in_world(&self, on_cart: DVec3) -> DVec3 {
        self.origin.point(self.cart.point(on_cart))
    }

    fn film(&self, camera: CameraTrack, is_in_child: bool) -> Camera {
        let draft = if is_in_child {
            self.draft.clone().track("", child(SequenceClip::new(0.0, s().duration(2.0).track("", camera))))
        } else {
            self.draft.clone().track("", camera)
        };
        let mut player = Player::new(draft.build().unwrap());
        player.set_origin(self.origin.transform()).play();
        player.update(1.0, &mut ());
        player.camera().unwrap().clone()
    }
}

fn aspect(dice: &mut Dice) -> Ratio {
    let (width, height) = dice.pick(&[(4, 3), (21, 9), (1, 1), (9, 16)]);
    Ratio::new(width, height).unwrap()
}

/// It stands well away from the roles, and less than 30° above or below them.
fn perspective_camera(dice: &mut Dice) -> CameraTrack {
    let eye = DQuat::from_rotation_y(dice.between(-3.0, 3.0)) * DVec3::new(0.0, dice.between(-3.0, 3.0), 30.0);
    let mut camera = CameraTrack::new().at(floats(eye));
    camera.aspect = dice.one_in(2).then(|| aspect(dice));
    if dice.one_in(2) {
        camera = camera.roll(dice.between(-180.0, 180.0) as f32);
    }
    if dice.one_in(2) {
        camera.fov(dice.between(10.0, 60.0) as f32)
    } else {
        camera.focal_length(dice.between(50.0, 200.0) as f32).sensor_width(dice.between(10.0, 36.0) as f32)
    }
}

#[test]
fn a_composed_point_stands_where_asked_with_the_camera_level() {
    run(37, any::<u64>().no_shrink(), |seed| {
        let dice = &mut Dice(seed);
        let set = Set::new(dice);
        let offset = dice.point(1.0);
        let want = dice.point(1.0).truncate();
        let screen = [(0.0, [0.0; 2]), (2.0, (2.0 * want).to_array().map(|part| part as f32))];
        let track = perspective_camera(dice).look_at(Aim::new("a").offset(floats(offset))).screen(screen);
        let camera = without_roll(&set.film(track, dice.one_in(3)));

        let got = project(&camera, set.in_world(set.places[0] + offset));
        prop_assert!(got.is_some_and(|got| got.distance(want) < 1e-4), "{got:?} for {want}");
        prop_assert!(tilt(rotation(&camera)) < 1e-5);
        Ok(())
    });
}

#[test]
fn a_framed_group_just_fills_its_share_of_the_picture() {
    run(38, any::<u64>().no_shrink(), |seed| {
        let dice = &mut Dice(seed);
        let set = Set::new(dice);
        let mut track = perspective_camera(dice).look_at(LookAt::point(floats(dice.point(40.0))));
        if dice.one_in(4) {
            track = track.ortho_height(5.0);
        }
        let fill = dice.between(0.3, 1.0);
        let radii: Vec<_> = (0..1 + dice.below(4)).map(|_| dice.between(0.2, 2.0)).collect();
        let framing =
            ROLES.iter().zip(&radii).fold(Framing::new(), |all, (role, radius)| all.role(*role, *radius as f32));
        let is_in_child = dice.one_in(3);
        let camera = set.film(track.clone().frame(framing.fill(fill as f32)), is_in_child);
        let turn = degrees_between(rotation(&camera), rotation(&set.film(track, is_in_child)));
        prop_assert!(turn < 1e-4, "framing has turned it by {turn}°");

        let mut low = DVec2::MAX;
        let mut high = DVec2::MIN;
        for (place, radius) in set.places.iter().zip(radii) {
            let center = seen_by(&camera, set.in_world(*place));
            prop_assert!(camera.projection.fov().is_none() || center.z < -radius, "a role is behind it");
            low = low.min(outline(&camera, center, -radius));
            high = high.max(outline(&camera, center, radius));
        }
        prop_assert!(
            low.min_element() > -fill - 1e-3 && high.max_element() < fill + 1e-3,
            "{low} to {high} for {fill}"
        );
        // If it touches both sides, there is no nearer place.
        prop_assert!((high - low).max_element() > 2.0 * fill - 1e-3, "{low} to {high} for {fill}");
        Ok(())
    });
}

/// Where a sphere's right and top edges are in the picture, or with a negative radius its left and bottom.
fn outline(camera: &Camera, center: DVec3, radius: f64) -> DVec2 {
    let edge = |across: f64| match camera.projection {
        Projection::Orthographic { .. } => across + radius,
        _ => (across.atan2(-center.z) + (radius / across.hypot(center.z)).asin()).tan(),
    };
    center.truncate().map(edge) / half_picture(camera)
}

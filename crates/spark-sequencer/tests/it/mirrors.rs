//! Mirrored parents and origins, against a plain product of matrices.

use std::array::from_fn;

use spark_sequencer::*;

use crate::support::*;

/// The images of X, Y and Z, and then the translation.
#[derive(Clone, Copy)]
struct Matrix([[f32; 3]; 4]);

impl Matrix {
    fn of(transform: Transform) -> Self {
        let [x, y, z, w] = transform.rotation;
        let turned = [
            [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)],
            [2.0 * (x * y - z * w), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + x * w)],
            [2.0 * (x * z + y * w), 2.0 * (y * z - x * w), 1.0 - 2.0 * (x * x + y * y)],
        ];
        let [across, up, back] = from_fn(|axis| turned[axis].map(|part| part * transform.scale[axis]));
        Self([across, up, back, transform.position])
    }

    /// The first is the outermost.
    fn product(transforms: &[Transform]) -> Self {
        transforms.iter().fold(Self::of(Transform::IDENTITY), |outer, inner| {
            let [across, up, back, position] = Self::of(*inner).0;
            Self([outer.vector(across), outer.vector(up), outer.vector(back), outer.point(position)])
        })
    }

    fn vector(self, vector: [f32; 3]) -> [f32; 3] {
        from_fn(|row| (0..3).map(|axis| self.0[axis][row] * vector[axis]).sum())
    }

    fn point(self, point: [f32; 3]) -> [f32; 3] {
        from_fn(|row| self.vector(point)[row] + self.0[3][row])
    }

    fn position(self) -> [f32; 3] {
        self.0[3]
    }

    fn forward(self) -> [f32; 3] {
        unit(self.vector([0.0, 0.0, -1.0]))
    }

    fn up(self) -> [f32; 3] {
        unit(self.vector([0.0, 1.0, 0.0]))
    }
}

fn unit(vector: [f32; 3]) -> [f32; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt();
    vector.map(|part| part / length)
}

fn pose(position: [f32; 3], degrees: [f32; 3], scale: [f32; 3]) -> Transform {
    Transform::new(position, Rotation::from_euler(degrees, EulerOrder::Yxz), scale)
}

/// A turned transform with each of the eight choices of sign. Its scale is even, so no product has shear.
fn mirrors() -> impl Iterator<Item = Transform> {
    let scales = (0..8).map(|signs| from_fn(|axis| if signs >> axis & 1 == 1 { -2.0 } else { 2.0 }));
    scales.map(|scale| pose([1.0, 2.0, 3.0], [10.0, 25.0, -40.0], scale))
}

fn arm() -> Transform {
    pose([2.0, 0.0, 1.0], [20.0, 60.0, 15.0], [1.0; 3])
}

fn hand() -> Transform {
    pose([0.0, 1.0, 5.0], [-35.0, 10.0, 70.0], [1.0; 3])
}

/// Holds a role at a transform.
fn hold(role: &str, at: Transform) -> TransformTrack {
    TransformTrack::new(role).position([(0.0, at.position)]).quaternion([(0.0, at.rotation)]).scale([(0.0, at.scale)])
}

/// A hand on an arm on a body.
fn figure(body: Transform, arm: Transform) -> Draft {
    s().duration(1.0)
        .role(Role::new("body"))
        .role(Role::new("arm").parent("body"))
        .role(Role::new("hand").parent("arm").rest(hand()))
        .track("", hold("body", body))
        .track("", hold("arm", arm))
}

fn played(draft: Draft, origin: Transform, game: Recorder) -> Bench {
    let mut bench = Bench::new(draft);
    bench.game = game;
    bench.director.start(Start::new("s").origin(origin)).unwrap();
    bench.run("0");
    bench
}

fn written(bench: &Bench, role: &str) -> Transform {
    bench.game.entity(role).unwrap().transform.unwrap_or(Transform::IDENTITY)
}

fn view(camera: &Camera) -> Matrix {
    Matrix::of(Transform::at(camera.position).with_rotation(camera.rotation))
}

#[track_caller]
fn assert_same(got: Transform, want: Matrix) {
    (0..4).for_each(|column| assert_near(Matrix::of(got).0[column], want.0[column]));
}

/// A camera cannot be mirrored, so it agrees with the product in all but its X.
#[track_caller]
fn assert_same_view(camera: &Camera, want: Matrix) {
    assert_near(camera.position, want.position());
    assert_near(view(camera).forward(), want.forward());
    assert_near(view(camera).up(), want.up());
}

/// Its -Z is on the target, and its +Y as near to up as that allows.
#[track_caller]
fn assert_faces(eye: Matrix, target: [f32; 3]) {
    let ahead = unit(from_fn(|axis| target[axis] - eye.position()[axis]));
    assert_near(eye.forward(), ahead);
    assert_near(eye.up(), unit(from_fn(|axis| [0.0, 1.0, 0.0][axis] - ahead[1] * ahead[axis])));
}

#[test]
fn world_transforms_under_mirrored_parents_are_the_product() {
    for body in mirrors() {
        for arm in mirrors().map(|mirror| arm().with_scale(mirror.scale)) {
            let pose = figure(body, arm).build().unwrap().sampler().world_space().sample(0.0);
            let sampled = |role| pose.role(role).unwrap().transform.unwrap_or(Transform::IDENTITY);
            assert_same(sampled("arm"), Matrix::product(&[body, arm]));
            assert_same(sampled("hand"), Matrix::product(&[body, arm, hand()]));
        }
    }
}

#[test]
fn a_mirrored_origin_places_roles_as_the_product_does() {
    for origin in mirrors() {
        for body in mirrors() {
            let nested = played(figure(body, arm()), origin, Recorder::new());
            assert_same(written(&nested, "body"), Matrix::product(&[origin, body]));
            assert_same(written(&nested, "arm"), Matrix::of(arm()));

            let flat = played(figure(body, arm()), origin, Recorder::new().with_world_transforms());
            assert_same(written(&flat, "hand"), Matrix::product(&[origin, body, arm(), hand()]));
        }
    }
}

#[test]
fn a_camera_attached_under_mirrors_has_the_view_of_the_product() {
    let mount = pose([0.5, 0.0, 1.0], [5.0, -30.0, 20.0], [1.0; 3]);
    let camera = CameraTrack::new().attach("hand").at(mount.position).quaternion([(0.0, mount.rotation)]);
    for origin in mirrors().chain([Transform::IDENTITY]) {
        for body in mirrors() {
            let bench = played(figure(body, arm()).track("", camera.clone()), origin, Recorder::new());
            assert_same_view(bench.camera(), Matrix::product(&[origin, body, arm(), hand(), mount]));
        }
    }
}

#[test]
fn a_free_camera_under_a_mirrored_origin_has_the_view_of_the_product() {
    let camera = CameraTrack::new().at(hand().position).quaternion([(0.0, hand().rotation)]);
    for origin in mirrors() {
        let bench = played(s().duration(1.0).track("", camera.clone()), origin, Recorder::new());
        assert_same_view(bench.camera(), Matrix::product(&[origin, hand()]));
    }
}

#[test]
fn a_camera_on_a_role_that_the_game_places_is_unmoved_by_a_mirrored_origin() {
    for origin in mirrors() {
        for hero in mirrors().map(|mirror| arm().with_scale(mirror.scale)) {
            let mut game = Recorder::new();
            game.entity_mut("hero").transform = hero.into();
            let bench = played(s().duration(1.0).track("", CameraTrack::new().attach("hero")), origin, game);
            assert_same_view(bench.camera(), Matrix::of(hero));
        }
    }
}

const TARGET: [f32; 3] = [-7.0, 4.0, 6.0];

#[test]
fn a_role_under_mirrored_parents_faces_what_it_looks_at() {
    for body in mirrors() {
        let draft = figure(body, arm()).track("", TransformTrack::new("hand").look_at(LookAt::point(TARGET)));
        let nested = played(draft.clone(), Transform::IDENTITY, Recorder::new());
        let turned = hand().with_rotation(written(&nested, "hand").rotation);
        assert_faces(Matrix::product(&[body, arm(), turned]), TARGET);

        let flat = played(draft, Transform::IDENTITY, Recorder::new().with_world_transforms());
        assert_faces(Matrix::of(written(&flat, "hand")), TARGET);
    }
}

#[test]
fn a_camera_under_mirrors_faces_what_it_looks_at() {
    let camera = CameraTrack::new().attach("hand").look_at(LookAt::point(TARGET));
    // These keep Y up, which is the sequence's own.
    for scale in [[1.0; 3], [-1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [-1.0, 1.0, -1.0]] {
        let origin = pose([4.0, 0.0, 0.0], [0.0, 50.0, 0.0], scale);
        for body in mirrors() {
            let bench = played(figure(body, arm()).track("", camera.clone()), origin, Recorder::new());
            assert_near(bench.camera().position, Matrix::product(&[origin, body, arm(), hand()]).position());
            assert_faces(view(bench.camera()), Matrix::of(origin).point(TARGET));
        }
    }
}

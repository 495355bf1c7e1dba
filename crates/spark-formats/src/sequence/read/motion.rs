//! Camera and transform tracks.

use spark_sequencer::{
    CameraTrack, EulerOrder, Interp, Key, Keys, LookAt, Path, Shake, SplineKind, TransformTrack, VectorKeys,
};

use super::super::shapes::{CAMERA_KEY, PATH, SHAKE};
use super::curves::{number, numbers};
use super::reader::Reader;
use crate::json::{Fields, Kind, Node};
use crate::values::{self, scale};

/// What one of a camera's `keys` holds.
struct Keyed {
    position: Option<[f32; 3]>,
    look_at: Option<[f32; 3]>,
    fov: Option<f32>,
    roll: Option<f32>,
}

impl Reader<'_> {
    pub(super) fn camera(&self, fields: &Fields<'_>) -> CameraTrack {
        let mut camera = CameraTrack::new();
        let scalar = |node| self.curve(node, number);
        fields.set(&mut camera.position, "position", |node| self.vector_curve(node, numbers));
        camera.path = fields.read("path", |node| self.path(node));
        camera.look_at = fields.read("lookAt", |node| self.look_at(node));
        fields.set(&mut camera.quaternion, "quaternion", |node| self.curve(node, numbers));
        fields.set(&mut camera.fov, "fov", scalar);
        fields.set(&mut camera.roll, "roll", scalar);
        fields.set(&mut camera.ortho_height, "orthoHeight", scalar);
        fields.set(&mut camera.near, "near", scalar);
        fields.set(&mut camera.far, "far", scalar);
        camera.attach = fields.read("attach", Node::string);
        camera.shake = fields.read("shake", |node| self.shake(node));

        let keys = fields.get("keys").map_or_else(Vec::new, |list| self.keys(list, |node| self.camera_key(node)));
        if let Some(position) = part_of(&keys, fields, "position", |keyed| keyed.position) {
            camera.position = VectorKeys::Whole(position);
        }
        camera.look_at = part_of(&keys, fields, "lookAt", |keyed| keyed.look_at).map(LookAt::from).or(camera.look_at);
        camera.fov = part_of(&keys, fields, "fov", |keyed| keyed.fov).unwrap_or(camera.fov);
        camera.roll = part_of(&keys, fields, "roll", |keyed| keyed.roll).unwrap_or(camera.roll);
        camera
    }

    fn camera_key(&self, node: Node<'_>) -> Option<Key<Keyed>> {
        let fields = CAMERA_KEY.read(node)?;
        let keyed = Keyed {
            position: fields.read("position", numbers),
            look_at: fields.read("lookAt", |node| match node.kind() {
                Kind::Text => node.fail_with("a key looks at a point", "to follow a role, give the track a \"lookAt\""),
                _ => node.numbers(),
            }),
            fov: fields.read("fov", number),
            roll: fields.read("roll", number),
        };
        let given = ["position", "lookAt", "fov", "roll"].map(|name| fields.get(name));
        let pace = self.pace(&fields, Interp::CatmullRom)?;
        if given.iter().all(Option::is_none) && !node.is_faulty() {
            node.warn("this key sets nothing", "give it a position, lookAt, fov or roll");
        }
        // All or nothing, so that the nth value of a curve is in the nth key that names it.
        let whole = !given.iter().flatten().any(|value| value.is_faulty());
        whole.then(|| Key::new(pace.time, keyed).interp(pace.interp).easing(pace.easing))
    }

    fn shake(&self, node: Node<'_>) -> Option<Shake> {
        let fields = SHAKE.read(node)?;
        let mut shake = Shake::new(Keys::new());
        fields.set(&mut shake.frequency, "frequency", number);
        fields.set(&mut shake.seed, "seed", Node::whole);
        shake.amplitude = fields.read("amplitude", |node| self.curve(node, number))?;
        Some(shake)
    }

    pub(super) fn transform(&self, fields: &Fields<'_>) -> Option<TransformTrack> {
        let mut track = TransformTrack::default();
        fields.set(&mut track.position, "position", |node| self.vector_curve(node, numbers));
        track.path = fields.read("path", |node| self.path(node));
        fields.set(&mut track.rotation, "rotation", |node| self.vector_curve(node, numbers));
        fields.set(&mut track.order, "order", |node| values::named(node, "order", EulerOrder::ALL));
        fields.set(&mut track.quaternion, "quaternion", |node| self.curve(node, numbers));
        track.look_at = fields.read("lookAt", |node| self.look_at(node));
        fields.set(&mut track.scale, "scale", |node| self.vector_curve(node, scale));
        track.target = fields.read("target", Node::string)?;
        Some(track)
    }

    fn look_at(&self, node: Node<'_>) -> Option<LookAt> {
        match node.kind() {
            Kind::Text => node.string().map(LookAt::Role),
            _ => self.vector_curve(node, numbers).map(LookAt::Point),
        }
    }

    fn path(&self, node: Node<'_>) -> Option<Path> {
        let fields = PATH.read(node)?;
        let mut path = Path::new(fields.list("points", numbers::<3>), Keys::new());
        fields.set(&mut path.spline, "spline", |node| values::named(node, "spline", SplineKind::ALL));
        fields.set(&mut path.closed, "closed", Node::flag);
        fields.set(&mut path.orient, "orient", Node::flag);
        path.progress = fields.read("progress", |node| self.curve(node, number))?;
        Some(path)
    }
}

/// The curve that a camera's `keys` give for one of its values, if they give one.
fn part_of<T>(keys: &[Key<Keyed>], track: &Fields<'_>, name: &str, pick: fn(&Keyed) -> Option<T>) -> Option<Keys<T>> {
    let picked = keys
        .iter()
        .filter_map(|key| Some(Key::new(key.time, pick(&key.value)?).interp(key.interp).easing(key.easing.clone())));
    let curve = Some(picked.collect::<Keys<T>>()).filter(|curve| !curve.is_empty())?;
    match track.get(name) {
        Some(twice) => twice.fail_with(format_args!("\"{name}\" is given both here and in \"keys\""), "remove one"),
        None => Some(curve),
    }
}

//! A camera's `keys`: one list that holds up to four of its curves.
//!
//! A draft has only the curves. Reading splits the list into them, and writing merges them again where that is shorter
//! and loses nothing.

use std::sync::LazyLock;

use spark_sequencer::__internal::CAMERA_SCALARS;
use spark_sequencer::{CameraTrack, Easing, Interp, Key, Keys, LookAt, Time, VectorKeys};

use crate::json::{Fields, Kind, Node, Writer};
use crate::sequence::codecs::{NUMBER, VECTOR, write_time};
use crate::sequence::curves::{constant, has_ends};
use crate::sequence::keys::{pace_rows, read_keys, read_pace, time_row, write_pace};
use crate::sequence::table::{Input, Reader, Rows, Table, Writing};

/// The curves that a key can hold.
const COLUMNS: [&str; 4] = ["position", "lookAt", "fov", "roll"];
const USUAL_INTERP: Interp = Interp::CatmullRom;

/// Where the editor puts a new camera, and what that looks at.
pub(super) const POSITION_START: &str = "[0, 2, 8]";
pub(super) const LOOK_AT_START: &str = "[0, 0, 0]";

pub(crate) static CAMERA_KEY: LazyLock<Table<()>> = LazyLock::new(|| {
    let mut rows = Rows::new(());
    time_row(&mut rows, "When the camera has these values. One that is left out is not keyed here.");
    rows.irregular("position", VECTOR.holds, "Where it stands.")
        .shown("Position", VECTOR.input)
        .starts_as(POSITION_START);
    rows.irregular("lookAt", VECTOR.holds, "The point that it looks at.")
        .shown("Look at", VECTOR.input)
        .starts_as(LOOK_AT_START);
    for scalar in CAMERA_SCALARS.iter().filter(|scalar| COLUMNS.contains(&scalar.name)) {
        rows.irregular(scalar.name, NUMBER.holds, scalar.about)
            .shown(scalar.label, NUMBER.input)
            .starts_as(scalar.typical.to_string());
    }
    // These keys have no tangents or handles for the other two.
    let interps = Input::Choice(|| {
        let plain = Interp::ALL.iter().filter(|interp| !matches!(interp, Interp::Hermite | Interp::Bezier));
        plain.map(ToString::to_string).collect()
    });
    pace_rows(&mut rows, USUAL_INTERP, interps, "segments that start");
    rows.into_table("cameraKey", "a camera key")
});

/// What one key holds.
struct Values {
    position: Option<[f32; 3]>,
    look_at: Option<[f32; 3]>,
    fov: Option<f32>,
    roll: Option<f32>,
}

/// Gives the camera the curves that its `keys` hold.
pub(super) fn read(reader: &Reader<'_>, track: &Fields<'_>, camera: &mut CameraTrack) {
    let Some(list) = track.get("keys") else { return };
    let keys = read_keys(reader, list, |node| read_key(reader, node));
    if let Some(position) = split(&keys, track, "position", |values| values.position) {
        camera.position = position.into();
    }
    if let Some(point) = split(&keys, track, "lookAt", |values| values.look_at) {
        camera.look_at = Some(point.into());
    }
    if let Some(fov) = split(&keys, track, "fov", |values| values.fov) {
        camera.fov = fov;
    }
    if let Some(roll) = split(&keys, track, "roll", |values| values.roll) {
        camera.roll = roll;
    }
}

fn read_key(reader: &Reader<'_>, node: Node<'_>) -> Option<Key<Values>> {
    let fields = CAMERA_KEY.description.check(node)?;
    let values = Values {
        position: fields.read("position", Node::numbers),
        look_at: fields.read("lookAt", |node| match node.kind() {
            Kind::Text => node.fail_with("a key looks at a point", "to follow a role, give the track a \"lookAt\""),
            _ => node.numbers(),
        }),
        fov: fields.read("fov", Node::number),
        roll: fields.read("roll", Node::number),
    };
    let given = COLUMNS.map(|name| fields.get(name));
    let pace = read_pace(reader, &fields, USUAL_INTERP)?;
    if given.iter().all(Option::is_none) && !node.is_faulty() {
        node.warn("this key sets nothing", "give it a position, lookAt, fov or roll");
    }
    // All or nothing, so that the nth value of a curve is in the nth key that names it.
    let is_whole = !given.iter().flatten().any(|value| value.is_faulty());
    is_whole.then(|| Key::new(pace.time, values).interp(pace.interp).easing(pace.easing))
}

/// The curve that the keys give for one column, if they give one.
fn split<T>(keys: &[Key<Values>], track: &Fields<'_>, name: &str, pick: fn(&Values) -> Option<T>) -> Option<Keys<T>> {
    let picked = keys
        .iter()
        .filter_map(|key| Some(Key::new(key.time, pick(&key.value)?).interp(key.interp).easing(key.easing.clone())));
    let curve = Some(picked.collect::<Keys<T>>()).filter(|curve| !curve.is_empty())?;
    match track.get(name) {
        Some(twice) => twice.fail_with(format_args!("\"{name}\" is given both here and in \"keys\""), "remove one"),
        None => Some(curve),
    }
}

/// What keys of several curves must share to be written as one.
#[derive(Clone, Copy, PartialEq)]
struct Pace<'a> {
    time: Time,
    interp: Interp,
    easing: &'a Easing,
}

/// The keys of one curve, each with its numbers.
type Column<'a> = Box<dyn Iterator<Item = (Pace<'a>, &'a [f32])> + 'a>;

/// One key as it is written, with the numbers of each of [`COLUMNS`] that it has.
struct Merged<'a> {
    pace: Pace<'a>,
    values: [Option<&'a [f32]>; COLUMNS.len()],
}

/// Whether `keys` are written: they are if any would hold two values.
pub(super) fn has_keys(camera: &CameraTrack) -> bool {
    merge(camera).any(|key| key.values.iter().flatten().count() > 1)
}

/// Whether the curve `name` is written in `keys`, and so not by itself.
pub(super) fn is_in_keys(camera: &CameraTrack, name: &str) -> bool {
    let Some(index) = COLUMNS.iter().position(|column| *column == name) else { return false };
    columns(camera)[index].next().is_some() && has_keys(camera)
}

pub(super) fn write(writing: Writing, out: &mut Writer, camera: &CameraTrack) {
    out.rows(merge(camera), |out, Merged { pace, values }| {
        write_time(writing, out.field("time"), pace.time);
        for (name, value) in COLUMNS.iter().zip(values) {
            match value {
                Some([number]) => out.field(name).number(*number),
                Some(numbers) => out.field(name).numbers(numbers),
                None => {}
            }
        }
        write_pace(out, pace.interp, USUAL_INTERP, pace.easing);
    });
}

/// Merges the curves by time, keeping each in its own order.
fn merge(camera: &CameraTrack) -> impl Iterator<Item = Merged<'_>> {
    let mut columns = columns(camera).map(Iterator::peekable);
    std::iter::from_fn(move || {
        let pace = columns.iter_mut().filter_map(|column| Some(column.peek()?.0)).min_by_key(|pace| pace.time)?;
        let values = columns.each_mut().map(|column| Some(column.next_if(|(own, _)| *own == pace)?.1));
        Some(Merged { pace, values })
    })
}

fn columns(camera: &CameraTrack) -> [Column<'_>; COLUMNS.len()] {
    fn whole(vector: Option<&VectorKeys>) -> Column<'_> {
        match vector {
            Some(VectorKeys::Whole(curve)) => column(curve, |point| point),
            _ => Box::new(std::iter::empty()),
        }
    }

    let point = if let Some(LookAt::Point(point)) = &camera.look_at { Some(point) } else { None };
    [
        whole(Some(&camera.position)),
        whole(point),
        column(&camera.fov, std::slice::from_ref),
        column(&camera.roll, std::slice::from_ref),
    ]
}

/// Empty if the curve has something that `keys` cannot say, or is a constant.
fn column<T: Clone + PartialEq>(curve: &Keys<T>, numbers: fn(&T) -> &[f32]) -> Column<'_> {
    let has_slopes = curve
        .keys
        .iter()
        .any(|key| key.in_tangent().or(key.out_tangent()).is_some() || key.in_handle().or(key.out_handle()).is_some());
    let keys = if has_slopes || has_ends(curve) || constant(curve).is_some() { &[][..] } else { &curve.keys };
    Box::new(keys.iter().map(move |key| {
        let pace = Pace { time: key.time, interp: key.interp, easing: &key.easing };
        (pace, numbers(&key.value))
    }))
}

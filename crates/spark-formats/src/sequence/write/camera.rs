//! Camera tracks, whose curves share one list of `keys` where that is shorter and loses nothing.

use spark_sequencer::{CameraTrack, Easing, Interp, Keys, LookAt, Time, VectorKeys};

use super::curves::{Written, constant, has_ends, pace};
use super::values::{Clock, optional, unless};
use crate::json::Writer;

const NAMES: [&str; 4] = ["position", "lookAt", "fov", "roll"];

type Pace<'a> = (Time, Interp, &'a Easing);

/// One line of `keys`, with the numbers of each of [`NAMES`] that it has.
struct Row<'a> {
    pace: Pace<'a>,
    values: [Option<&'a [f32]>; 4],
}

impl Clock {
    pub(super) fn camera(self, out: &mut Writer, camera: &CameraTrack) {
        optional(out, "attach", camera.attach.as_deref(), Writer::text);
        let rows = rows(camera);
        let apart = |column: usize| rows.iter().all(|row| row.values[column].is_none());
        if apart(0) {
            self.vector_field(out, "position", &camera.position);
        }
        self.path(out, camera.path.as_ref());
        self.look_at(out, camera.look_at.as_ref().filter(|_| apart(1)));
        self.curve_field(out, "quaternion", &camera.quaternion);
        for (column, curve) in [(2, &camera.fov), (3, &camera.roll)] {
            if apart(column) {
                self.curve_field(out, NAMES[column], curve);
            }
        }
        self.curve_field(out, "orthoHeight", &camera.ortho_height);
        self.curve_field(out, "near", &camera.near);
        self.curve_field(out, "far", &camera.far);
        optional(out, "shake", camera.shake.as_ref(), |out, shake| {
            out.object(|out| {
                out.field("frequency").number(shake.frequency);
                unless(out, "seed", shake.seed, 0, Writer::raw);
                self.curve(out.field("amplitude"), &shake.amplitude);
            });
        });
        if !rows.is_empty() {
            out.field("keys").rows(&rows, |out, row| self.row(out, row));
        }
    }

    fn row(self, out: &mut Writer, row: &Row<'_>) {
        let (time, interp, easing) = row.pace;
        self.field(out, "time", time);
        for (name, value) in NAMES.iter().zip(row.values) {
            optional(out, name, value, |out, numbers| match numbers {
                [number] => out.number(*number),
                _ => out.numbers(numbers),
            });
        }
        pace(out, interp, Interp::CatmullRom, easing);
    }
}

/// Merges the curves, each in its own order. Empty if no two keys would share a row.
fn rows(camera: &CameraTrack) -> Vec<Row<'_>> {
    fn whole(vector: &VectorKeys) -> Vec<(Pace<'_>, &[f32])> {
        if let VectorKeys::Whole(curve) = vector { column(curve, |point| point) } else { Vec::new() }
    }
    let look_at = if let Some(LookAt::Point(point)) = &camera.look_at { whole(point) } else { Vec::new() };
    let [fov, roll] = [&camera.fov, &camera.roll].map(|curve| column(curve, std::slice::from_ref));
    let columns = [whole(&camera.position), look_at, fov, roll];
    let keys: usize = columns.iter().map(Vec::len).sum();

    let (mut columns, mut rows) = (columns.map(|column| column.into_iter().peekable()), Vec::new());
    while let Some(pace) = columns.iter_mut().filter_map(|column| Some(column.peek()?.0)).min_by_key(|pace| pace.0) {
        let values = columns.each_mut().map(|column| Some(column.next_if(|(own, _)| *own == pace)?.1));
        rows.push(Row { pace, values });
    }
    if rows.len() < keys { rows } else { Vec::new() }
}

/// Empty if the curve has something that `keys` cannot say, or is a constant.
fn column<T: Written>(curve: &Keys<T>, numbers: fn(&T) -> &[f32]) -> Vec<(Pace<'_>, &[f32])> {
    let has_slopes = curve
        .keys
        .iter()
        .any(|key| key.in_tangent().or(key.out_tangent()).is_some() || key.in_handle().or(key.out_handle()).is_some());
    let keys = if has_slopes || has_ends(curve) || constant(curve).is_some() { &[][..] } else { &curve.keys };
    keys.iter().map(|key| ((key.time, key.interp, &key.easing), numbers(&key.value))).collect()
}

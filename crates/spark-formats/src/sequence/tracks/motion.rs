//! What cameras and transforms share: paths and look-at targets.

use std::sync::LazyLock;

use spark_sequencer::{Keys, LookAt, Path, SplineKind};

use crate::json::{Kind, Node};
use crate::sequence::codecs::{FLAG, ROLE_NAME, UNKNOWN, named};
use crate::sequence::curves::{NUMBER_CURVE, VECTOR_CURVE};
use crate::sequence::table::{Access, Codec, Input, Rows, Table, field};

pub(crate) const SPLINE: Codec<SplineKind> = named!(SplineKind, "spline", "spline");

/// It is edited as a role's name, so its row needs a second line for a point.
pub(super) const LOOK_AT: Codec<LookAt> = Codec {
    holds: "lookAt",
    input: ROLE_NAME.input,
    read: |reader, node| match node.kind() {
        Kind::Text => node.string().map(LookAt::Role),
        _ => (VECTOR_CURVE.read)(reader, node).map(LookAt::Point),
    },
    write: |writing, out, target| match target {
        LookAt::Role(role) => out.text(role),
        LookAt::Point(point) => (VECTOR_CURVE.write)(writing, out, point),
        _ => out.text(UNKNOWN),
    },
};

pub(super) fn path_row<T: Clone + 'static>(rows: &mut Rows<T>, path: Access<T, Option<Path>>) {
    let codec = Codec {
        holds: "path",
        input: Input::Group(|| &PATH.description.form),
        read: |reader, node| PATH.read(reader, node),
        write: |writing, out, path| out.object(|out| PATH.write(writing, out, path)),
    };
    rows.optional("path", "Path", path, codec, "A spline to travel along, instead of a position.").starts_as("{}");
}

pub(crate) static PATH: LazyLock<Table<Path>> = LazyLock::new(|| {
    let mut rows = Rows::new(Path::new([[0.0; 3]; 0], Keys::new()));
    rows.irregular("points", "[vector]", "What the spline passes through.")
        .required()
        .read_with(|_, fields, path| {
            path.points = fields.list("points", Node::numbers);
            Some(())
        })
        .write_with(|_, out, path| out.list(&path.points, |out, point| out.numbers(point)))
        .written_last()
        .shown("Points", Input::Points)
        .starts_as("[[0, 0, 0], [2, 0, 2], [4, 0, 0]]");
    rows.defaulted("spline", "Spline", field!(spline), SPLINE, "How it bends between them. Default {default}.");
    rows.defaulted("closed", "Closed", field!(closed), FLAG, "Whether it returns to the first point.");
    let about = "The fraction of its length that is reached at each time.";
    rows.required("progress", "Path progress", field!(progress), NUMBER_CURVE, about)
        .written_last()
        .starts_as(r#"[{ "time": 0, "value": 0 }, { "time": 3, "value": 1 }]"#)
        .shown_last();
    rows.defaulted("orient", "Face ahead", field!(orient), FLAG, "Whether -Z is turned along the path.");
    rows.into_table("path", "a path")
});

//! What cameras and transforms share: paths and look-at targets.

use std::sync::LazyLock;

use spark_sequencer::{Aim, Keys, LookAt, Path, SplineKind};

use crate::json::{Fields, Kind, Node};
use crate::sequence::codecs::{FLAG, ROLE_NAME, UNKNOWN, VECTOR, named};
use crate::sequence::curves::{NUMBER_CURVE, VECTOR_CURVE};
use crate::sequence::table::{Access, Codec, Input, Rows, Table, field};

pub(crate) const SPLINE: Codec<SplineKind> = named!(SplineKind, "spline", "spline");

/// It is edited as a role, so its row needs a second line for a point.
pub(super) const LOOK_AT: Codec<LookAt> = Codec {
    holds: "lookAt",
    input: Input::Role(|| &AIM.description.form),
    read: |reader, node| match node.kind() {
        Kind::Text => node.string().map(LookAt::Role),
        Kind::Object if is_aim(node) => AIM.read(reader, node).map(LookAt::Aim),
        _ => (VECTOR_CURVE.read)(reader, node).map(LookAt::Point),
    },
    write: |writing, out, target| match target {
        LookAt::Role(role) => out.text(role),
        LookAt::Aim(aim) => out.row_object(|out| AIM.write(writing, out, aim)),
        LookAt::Point(point) => (VECTOR_CURVE.write)(writing, out, point),
        _ => out.text(UNKNOWN),
    },
};

pub(crate) static AIM: LazyLock<Table<Aim>> = LazyLock::new(|| {
    let mut rows = Rows::new(Aim::new(""));
    rows.required("role", "Role", field!(role), ROLE_NAME, "The role that is looked at.");
    let about = "The point to look at, in that role's space, without that role's own look-at.";
    rows.defaulted("offset", "Aim offset", field!(offset), VECTOR, about);
    rows.defaulted("upright", "Yaw only", field!(upright), FLAG, "Whether the one who looks turns about Y only.");
    rows.into_table("aim", "a look-at")
});

/// Whether an object is meant as a role with options, rather than as a curve.
fn is_aim(object: Node<'_>) -> bool {
    let has_any = |names: &[&str]| names.iter().any(|name| object.get(name).is_some());
    // Text under an unknown name is likely a role, as in `{ "target": "hero" }`.
    let has_text = object.members().any(|(_, value)| value.kind() == Kind::Text);
    let is_curve = has_any(&["keys", "before", "after", "count", "time", "x", "y", "z"]);
    has_any(&["role"]) || (!is_curve && (has_text || has_any(&["offset", "upright"])))
}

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
    let about = "Whether it then keeps +Y up. If not, it twists as little as it can, and can loop the loop. \
        Default {default}.";
    rows.defaulted("upright", "Stay upright", field!(upright), FLAG, about);
    rows.finish_with(|_, fields, path| warn_of_idle_upright(fields, path));
    rows.into_table("path", "a path")
});

fn warn_of_idle_upright(fields: &Fields<'_>, path: &Path) {
    let may_orient = path.orient || fields.get("orient").is_some_and(Node::is_faulty);
    if let Some(upright) = fields.get("upright").filter(|_| !path.upright && !may_orient) {
        upright.warn("this has no effect, as the path turns nothing", "add \"orient\": true");
    }
}

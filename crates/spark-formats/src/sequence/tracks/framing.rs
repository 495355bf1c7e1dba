//! A camera's `frame`: the group that it keeps in the picture.

use std::collections::HashSet;
use std::sync::LazyLock;

use spark_sequencer::{FramedRole, Framing};

use crate::json::{Kind, Node};
use crate::sequence::codecs::NUMBER;
use crate::sequence::table::{Codec, Input, Rows, Table, field};
use crate::text::quote;

pub(super) const FRAME: Codec<Framing> = Codec {
    holds: "framing",
    input: Input::Group(|| &FRAMING.description.form),
    read: |reader, node| FRAMING.read(reader, node),
    write: |writing, out, framing| out.row_object(|out| FRAMING.write(writing, out, framing)),
};

pub(crate) static FRAMING: LazyLock<Table<Framing>> = LazyLock::new(|| {
    let mut rows = Rows::new(Framing::new());
    rows.required("roles", "Framed roles", field!(roles), RADII, "The radius of a sphere round each role, by name.");
    let about = "The fraction of the picture's width and height that they may take. Default {default}.";
    rows.defaulted("fill", "Fill", field!(fill), NUMBER, about);
    rows.into_table("framing", "a frame")
});

const RADII: Codec<Vec<FramedRole>> = Codec {
    holds: "radii",
    input: Input::NumbersByRole,
    read: |_, node| read_radii(node),
    write: |_, out, roles| {
        out.row_object(|out| roles.iter().for_each(|framed| out.field(&framed.role).number(framed.radius)));
    },
};

/// Gives one for each member that is not `null`, even if its radius is unreadable, so that problems find their places.
fn read_radii(node: Node<'_>) -> Option<Vec<FramedRole>> {
    if node.kind() != Kind::Object {
        return node.expected("roles with their radii, such as { \"hero\": 1 }");
    }
    let mut roles = Vec::new();
    let mut seen = HashSet::new();
    for (name, radius) in node.members().filter(|(_, radius)| radius.kind() != Kind::Null) {
        radius.spend_keys(1)?;
        let role = name.text()?;
        // It is no error, since an include that renames two roles to one makes such a frame, and that must save.
        if !seen.insert(role.clone()) {
            name.warn(format_args!("{} is framed twice, so only its larger radius counts", quote(&role)), "remove one");
        }
        roles.push(FramedRole::new(role, radius.number().unwrap_or(1.0)));
    }
    Some(roles)
}

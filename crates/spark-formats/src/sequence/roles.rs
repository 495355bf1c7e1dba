//! Roles, and their spawns.

use std::sync::LazyLock;

use spark_sequencer::{Role, Spawn};

use super::codecs::{FLAG, INSTANT, PARAMS, QUATERNION, ROLE_NAME, SCALE, TEXT, VECTOR};
use super::table::{Codec, Input, Mark, Rows, Table, field};

pub(super) static ROLE: LazyLock<Table<Role>> = LazyLock::new(|| {
    let mut rows = Rows::new(Role::new(""));
    rows.optional("parent", "Parent", field!(parent), ROLE_NAME, "The role in whose space it moves.");
    rows.defaulted("position", "Position", field!(rest.position), VECTOR, "Its position at rest.")
        .starts_as("[0, 0, 0]");
    rows.defaulted("quaternion", "Quaternion", field!(rest.rotation), QUATERNION, "Its rotation at rest.")
        .starts_as("[0, 0, 0, 1]");
    rows.defaulted("scale", "Scale", field!(rest.scale), SCALE, "Its scale at rest.").starts_as("[1, 1, 1]");
    let about = "Has the player make its entity, and remove it again.";
    rows.optional("spawn", "Spawn", field!(spawn), SPAWN_OBJECT, about).starts_as("{}");
    let about = "Whether it needs no entity and is sent to no sink. Cameras ride it, look at it or focus on it.";
    rows.defaulted("virtual", "Virtual", field!(is_virtual), FLAG, about);
    rows.into_table("role", "a role")
});

const SPAWN_OBJECT: Codec<Spawn> = Codec {
    holds: "spawn",
    input: Input::Group(|| &SPAWN.description.form),
    read: |reader, node| SPAWN.read(reader, node),
    write: |writing, out, spawn| out.row_object(|out| SPAWN.write(writing, out, spawn)),
};

pub(super) static SPAWN: LazyLock<Table<Spawn>> = LazyLock::new(|| {
    let mut rows = Rows::new(Spawn::new(""));
    rows.required("prefab", "Prefab", field!(prefab), TEXT, "The game's name for what to make.")
        .starts_as(r#""prefab""#)
        .marked(Mark::Caption);
    let about = "Passed on to the game: text, or any JSON as compact text.";
    rows.defaulted("params", "Parameters", field!(params), PARAMS, about).written_last();
    rows.defaulted("start", "Start", field!(start), INSTANT, "When the role appears. Default {default}.")
        .marked(Mark::Start);
    let about = "When it is gone. Default: after the sequence's end and its blend-out.";
    rows.optional("end", "End", field!(end), INSTANT, about).starts_as("2").marked(Mark::End);
    let about = "Whether a finish hands the entity to the game. It then has no end. Default {default}.";
    rows.defaulted("keep", "Keep", field!(keep), FLAG, about);
    rows.into_table("spawn", "a spawn")
});

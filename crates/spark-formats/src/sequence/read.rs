//! Reading a sequence. What is wrong is reported and left out, so that one pass finds everything.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use spark_sequencer::{FrameRate, Role, Time};

use super::cast::cast_of;
use super::hidden::{warn_of_early_includes, warn_of_shadowed_cameras};
use super::include::Assembly;
use super::markers::MARKER;
use super::overrun::{warn_of_overruns, warn_of_shared_gotos};
use super::renames::read_renames;
use super::table::{Files, Reader};
use super::top::{INCLUDE, ROLE, SEQUENCE, VERSION};
use super::tracks::read_track;
use crate::gltf::Animation;
use crate::json::{Fields, Kind, Node};
use crate::limits;
use crate::places::{Entry, Part, Place};
use crate::text::{nearest, quote};
use crate::values::{self, Easings};

/// `depth` is how many sequences enclose this file.
pub(crate) fn read(root: Node<'_>, name: &str, files: &dyn Files, depth: usize) -> Option<Part> {
    let reader = Reader {
        files,
        easings: &Easings::default(),
        casts: &RefCell::default(),
        previous_interp: &Cell::default(),
        child_places: &RefCell::default(),
        fps: FrameRate::default(),
        depth,
        read_sequence,
    };
    read_sequence(reader, root, name)
}

fn read_sequence(mut reader: Reader<'_>, node: Node<'_>, name: &str) -> Option<Part> {
    if reader.depth > limits::SEQUENCE_DEPTH {
        return node.fail("sequences nest too deeply here: the limit is 16");
    }
    // A later version's fields would all be unknown, and only hide the cause.
    if let Some(version) = node.get("version")
        && let Some(number) = version.whole::<u32>().filter(|number| *number != VERSION)
    {
        let message = format_args!("this file has format version {number}, and only version {VERSION} is known");
        return version.fail_with(message, "a later release of Spark may open it");
    }
    let fields = SEQUENCE.description.check(node)?;
    fields.set(&mut reader.fps, "fps", values::frame_rate);
    let mut assembly = Assembly::new(Part::empty(name, Place::written(node)));
    SEQUENCE.read_into(&reader, &fields, &mut assembly.part.draft)?;

    let mut starts = HashMap::new();
    let has_all_includes = each(&fields, "include", |index, node| {
        let start = read_include(&reader, index, node, &mut assembly)?;
        starts.extend(node.get("start").filter(|_| start > Time::ZERO).map(|written| (index, written)));
        Some(())
    });
    warn_of_early_includes(&assembly.part, starts);
    fields.read("roles", |roles| read_roles(&reader, roles, &mut assembly));
    let Part { mut draft, mut places } = assembly.part;
    let has_all_markers = each(&fields, "markers", |index, node| {
        draft.markers.push(MARKER.read(&reader, node)?);
        places.markers.push(Entry::own(Place::written(node), index));
        Some(())
    });
    let has_all_tracks = each(&fields, "tracks", |index, node| {
        let child_places = RefCell::default();
        draft.tracks.push(read_track(&Reader { child_places: &child_places, ..reader }, node)?);
        places.tracks.push(Entry { children: child_places.take(), ..Entry::own(Place::written(node), index) });
        Some(())
    });
    let is_misspelt_list = |name: Node<'_>| {
        name.is_faulty() && name.as_text().and_then(|name| nearest(&name, ["include", "markers", "tracks"])).is_some()
    };
    let is_whole = has_all_includes && has_all_markers && has_all_tracks;
    places.incomplete |= !is_whole || node.members().any(|(name, _)| is_misspelt_list(name));
    let part = Part { draft, places };
    warn_of_overruns(&part, &node.document.report);
    warn_of_shared_gotos(&part, &node.document.report);
    warn_of_shadowed_cameras(&part, &node.document.report);
    Some(part)
}

/// Gives its start.
fn read_include(reader: &Reader<'_>, index: usize, node: Node<'_>, assembly: &mut Assembly) -> Option<Time> {
    let fields = INCLUDE.description.check(node)?;
    let start = fields.read("start", |node| values::time(node, reader.fps)).unwrap_or(Time::ZERO);
    let animation = match fields.get("animation") {
        Some(pick) => Some(Animation::read(pick)?),
        None => None,
    };
    let opened = fields.read("file", |file| reader.files.open(reader.request(file, animation.as_ref())));
    let renames = fields.read("roles", |roles| {
        read_renames(roles, opened.as_ref().and_then(|(part, _)| cast_of(&part.draft, roles)).as_ref())
    });
    let (mut part, _) = opened?;
    if let Some(renames) = renames {
        reader.casts.borrow_mut().rename(&mut part.draft, &renames, node)?;
        node.spend_keys(part.places.left_out.cost_of_renaming(&renames))?;
        part.places.left_out.rename(&renames);
    }
    assembly.include(index, part, start);
    Some(start)
}

/// Reads a list whose items need their places. False if any is left out.
fn each<'d>(fields: &Fields<'d>, name: &str, mut read: impl FnMut(usize, Node<'d>) -> Option<()>) -> bool {
    let mut count = 0;
    let kept = fields.list(name, |node| {
        count += 1;
        node.spend_keys(limits::KEYS_PER_TRACK)?;
        read(count - 1, node)
    });
    kept.len() == count && fields.get(name).is_none_or(|list| list.kind() == Kind::List)
}

/// What is said of an included role changes only those parts of it.
fn read_roles(reader: &Reader<'_>, roles: Node<'_>, assembly: &mut Assembly) -> Option<()> {
    let mut seen = HashSet::new();
    for (index, (name_node, node)) in roles.object()?.members().enumerate() {
        node.spend_keys(limits::KEYS_PER_TRACK)?;
        let name = name_node.text()?;
        if !seen.insert(name.clone()) {
            name_node.error(format_args!("the role {} is given twice", quote(&name)), None);
        }
        let Some(fields) = ROLE.description.check(node) else { continue };
        let mut role = assembly.role(&name).cloned().unwrap_or_else(|| Role::new(name));
        ROLE.read_into(reader, &fields, &mut role)?;
        assembly.set_role(role, Entry::own(Place::written(node), index));
    }
    Some(())
}

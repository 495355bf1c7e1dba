//! Reading a sequence. What is wrong is reported and left out, so that one pass finds everything.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use spark_sequencer::{FrameRate, Role, Time, TrackKind};

use super::aspect::hand_down_aspect;
use super::cast::cast_of;
use super::cuts::Cuts;
use super::frames::hint_at_unstated_rate;
use super::gate::gate;
use super::hidden::{warn_of_early_includes, warn_of_shadowed_cameras};
use super::include::Assembly;
use super::markers::MARKER;
use super::overrun::{warn_of_overruns, warn_of_shared_gotos};
use super::preview::read_media;
use super::relative::{Scope, plain_time};
use super::renames::read_renames;
use super::roles::ROLE;
use super::table::{Files, Reader};
use super::tables::fill_from_tables;
use super::top::{INCLUDE, LENGTH, SEQUENCE, VERSION};
use super::tracks::read_track;
use crate::gltf::Selection;
use crate::json::{Fields, Kind, Node};
use crate::limits;
use crate::media::Media;
use crate::placement::Placement;
use crate::places::{Declaration, Entry, Inclusion, Part, Place};
use crate::text::{nearest, quote};
use crate::values::{self, Easings};

/// `depth` is how many sequences enclose this file.
pub(crate) fn read(root: Node<'_>, name: &str, files: &dyn Files, depth: usize, placement: &Placement) -> Option<Part> {
    let reader = Reader {
        files,
        easings: &Easings::default(),
        casts: &RefCell::default(),
        previous_interp: &Cell::default(),
        child_places: &RefCell::default(),
        fps: FrameRate::default(),
        markers: None,
        placement,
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
    for (name, value) in fields.get("variables").into_iter().flat_map(Node::members) {
        let declaration = Declaration { place: Place::written(value), depth: 0 };
        assembly.part.places.variables.insert(name.string()?, declaration);
    }

    assembly.part.places.media = read_media(&reader, &fields);
    let mut starts = HashMap::new();
    let has_all_includes = each(&fields, "include", |index, node| {
        let start = read_include(&reader, index, node, &mut assembly)?;
        starts.extend(node.get("start").filter(|_| start > Time::ZERO).map(|written| (index, written)));
        Some(())
    });
    warn_of_early_includes(&assembly.part, starts);

    let may_lack_markers =
        !has_all_includes || assembly.part.places.incomplete || has_misspelt_field(node, &["include", "markers"]);
    let included = assembly.part.draft.markers.iter().collect();
    let scope = Scope::new(included, fields.get("markers"), reader.fps, may_lack_markers, reader.markers);
    let reader = Reader { markers: Some(&scope), ..reader };
    fields.set(&mut assembly.part.draft.duration, "duration", |node| (LENGTH.read)(&reader, node));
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
    let is_whole = has_all_includes && has_all_markers && has_all_tracks;
    places.incomplete |= !is_whole || has_misspelt_field(node, &["include", "markers", "tracks"]);
    let has_fault_in = |name| fields.get(name).is_some_and(Node::is_faulty);
    places.may_lack_variables |= places.incomplete
        || has_fault_in("variables")
        || has_lost_children(&fields)
        || node.members().any(|(name, _)| name.is_faulty());
    if let Some(exported) = places.included_fps {
        hint_at_unstated_rate(node, reader.fps, exported);
    }
    let mut part = Part { draft, places };
    add_media_of_children(&mut part, node)?;
    warn_of_overruns(&part, &node.document.report);
    warn_of_shared_gotos(&part, &node.document.report);
    warn_of_shadowed_cameras(&part, &node.document.report);
    fill_from_tables(&reader, &mut part);
    Some(part)
}

/// `asker` is where a refusal is reported.
fn add_media_of_children(Part { draft, places }: &mut Part, asker: Node<'_>) -> Option<()> {
    let mut found = Media::default();
    // The children of included tracks have come with their include.
    let own = draft.tracks.iter().zip(&places.tracks).filter(|(_, entry)| entry.inclusion.is_none());
    for (track, entry) in own {
        let TrackKind::Sequence(children) = &track.kind else { continue };
        for (clip, child) in children.clips.iter().zip(&entry.children) {
            asker.spend_keys(child.media.models.len() * limits::KEYS_PER_TRACK + child.media.sound_folders.len())?;
            let mut media = child.media.clone();
            media.rename(&clip.roles);
            if track.enabled {
                found.models.extend(media.models);
            }
            found.sound_folders.extend(media.sound_folders);
        }
    }
    places.media.add(found);
    Some(())
}

fn has_misspelt_field(object: Node<'_>, meant: &[&str]) -> bool {
    let unknown = object.members().filter(|(name, _)| name.is_faulty());
    unknown.filter_map(|(name, _)| name.as_text()).any(|name| nearest(&name, meant).is_some())
}

/// Whether the clip of a child was left out for being unreadable.
fn has_lost_children(fields: &Fields<'_>) -> bool {
    let tracks = fields.get("tracks").into_iter().flat_map(Node::items);
    tracks.filter_map(|track| track.get("clips")).any(|clips| clips.kept_items().count() < clips.items().count())
}

/// Gives its start.
fn read_include(reader: &Reader<'_>, index: usize, node: Node<'_>, assembly: &mut Assembly) -> Option<Time> {
    let fields = INCLUDE.description.check(node)?;
    let start = fields.read("start", |node| plain_time(node, reader.fps)).unwrap_or(Time::ZERO);
    let selection = Selection::read(&fields)?;
    let cuts = Cuts::read(fields.get("cuts"), reader.fps);
    node.spend_keys(reader.placement.cut_count())?;
    let placement = reader.placement.of_include(start, &cuts.times);
    let opened = fields.read("file", |file| reader.files.open(reader.request(file, &selection, &placement)));
    let renames = fields.read("roles", |roles| {
        read_renames(roles, opened.as_ref().and_then(|(part, _)| cast_of(&part.draft, roles)).as_ref())
    });
    let when = fields.get("when").and_then(Node::string);
    let (mut part, _) = opened?;
    cuts.apply(&mut part.draft, &placement);
    if let Some(renames) = renames {
        reader.casts.borrow_mut().rename(&mut part.draft, &renames, node)?;
        node.spend_keys(part.places.left_out.cost_of_renaming(&renames))?;
        part.places.left_out.rename(&renames);
        part.places.media.rename(&renames);
    }
    hand_down_aspect(&mut part, node)?;
    if let Some(when) = when {
        gate(&mut part, when, node)?;
    }
    assembly.merge_variables(&mut part, node);
    for role in assembly.include(index, part, &Inclusion { place: Place::written(node), fps: reader.fps, shift: start })
    {
        let message = format_args!("this include spawns {} too, so the earlier spawn is lost", quote(&role));
        node.warn(message, "rename the role with \"roles\", or make the files the clips of a \"sequence\" track");
    }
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
        // The assembly carries an included spawn over, with the place where it was written.
        role.spawn = None;
        ROLE.read_into(reader, &fields, &mut role)?;
        assembly.set_role(role, Entry::own(Place::written(node), index));
    }
    Some(())
}

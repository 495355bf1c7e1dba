//! The top level of a sequence: its settings, includes, roles and markers.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use spark_sequencer::{Draft, FrameRate, Goto, Length, LoopMode, Marker, Role, Time};

use super::super::cast::cast_of;
use super::super::include::Assembly;
use super::super::names::VERSION;
use super::super::shapes::{GOTO, INCLUDE, MARKER, ROLE, SEQUENCE};
use super::children::renames;
use super::hidden::{warn_of_early_includes, warn_of_shadowed_cameras};
use super::overrun::{warn_of_overruns, warn_of_shared_gotos};
use super::reader::{Files, Reader, is_endless};
use crate::gltf::Animation;
use crate::json::{Fields, Kind, Node};
use crate::limits;
use crate::places::{Entry, Part, Place};
use crate::text::{nearest, quote};
use crate::values::{self, Easings, scale};

/// `depth` is how many sequences enclose this file.
pub(crate) fn read(root: Node<'_>, name: &str, files: &dyn Files, depth: usize) -> Option<Part> {
    let (easings, casts) = (&Easings::default(), &RefCell::default());
    Reader { files, easings, casts, previous_interp: &Cell::default(), fps: FrameRate::default(), depth }
        .sequence(root, name)
}

impl Reader<'_> {
    pub(super) fn sequence(mut self, node: Node<'_>, name: &str) -> Option<Part> {
        if self.depth > limits::SEQUENCE_DEPTH {
            return node.fail("sequences nest too deeply here: the limit is 16");
        }
        // A later version's fields would all be unknown, and only hide the cause.
        if let Some(version) = node.get("version")
            && let Some(number) = version.whole::<u32>().filter(|number| *number != VERSION)
        {
            let message = format_args!("this file has format version {number}, and only version {VERSION} is known");
            return version.fail_with(message, "a later release of Spark may open it");
        }
        let fields = SEQUENCE.read(node)?;
        fields.set(&mut self.fps, "fps", values::frame_rate);
        let mut assembly = Assembly::new(Part::empty(name, Place::written(node)));
        self.settings(&fields, &mut assembly.part.draft);

        let mut starts = HashMap::new();
        let mut whole = each(&fields, "include", |index, node| {
            let start = self.include(index, node, &mut assembly)?;
            starts.extend(node.get("start").filter(|_| start > Time::ZERO).map(|written| (index, written)));
            Some(())
        });
        warn_of_early_includes(&assembly.part, starts);
        fields.read("roles", |roles| read_roles(roles, &mut assembly));
        let Part { mut draft, mut places } = assembly.part;
        whole &= each(&fields, "markers", |index, node| {
            draft.markers.push(self.marker(node)?);
            places.markers.push(Entry::own(Place::written(node), index));
            Some(())
        });
        whole &= each(&fields, "tracks", |index, node| {
            let mut entry = Entry::own(Place::written(node), index);
            draft.tracks.push(self.track(node, &mut entry.children)?);
            places.tracks.push(entry);
            Some(())
        });
        let is_misspelt_list = |name: Node<'_>| {
            name.is_faulty()
                && name.as_text().and_then(|name| nearest(&name, ["include", "markers", "tracks"])).is_some()
        };
        places.incomplete |= !whole || node.members().any(|(name, _)| is_misspelt_list(name));
        let part = Part { draft, places };
        warn_of_overruns(&part, &node.document.report);
        warn_of_shared_gotos(&part, &node.document.report);
        warn_of_shadowed_cameras(&part, &node.document.report);
        Some(part)
    }

    fn settings(&self, fields: &Fields<'_>, draft: &mut Draft) {
        draft.fps = self.fps;
        fields.read("$schema", Node::text);
        fields.set(&mut draft.name, "name", Node::string);
        fields.set(&mut draft.duration, "duration", |node| {
            if is_endless(node) { Some(Length::Endless) } else { self.time()(node).map(Length::Fixed) }
        });
        fields.set(&mut draft.loop_mode, "loop", |node| match node.kind() {
            Kind::Bool => node.fail_with("a loop is not true or false", "write \"repeat\", \"pingpong\" or \"none\""),
            _ => values::named(node, "loop mode", LoopMode::ALL),
        });
        fields.set(&mut draft.loop_count, "loopCount", Node::whole);
        fields.set(&mut draft.blend_in, "blendIn", self.time());
        fields.set(&mut draft.blend_out, "blendOut", self.time());
        fields.set(&mut draft.cutscene, "cutscene", Node::flag);
        let plays_once = draft.loop_mode == LoopMode::None && !fields.get("loop").is_some_and(Node::is_faulty);
        if let Some(count) = fields.get("loopCount").filter(|_| draft.loop_count > 1 && plays_once) {
            count.warn("this count has no effect, as the sequence does not loop", "add \"loop\": \"repeat\"");
        }
    }

    /// Gives its start.
    fn include(&self, index: usize, node: Node<'_>, assembly: &mut Assembly) -> Option<Time> {
        let fields = INCLUDE.read(node)?;
        let start = fields.read("start", self.time()).unwrap_or(Time::ZERO);
        let animation = fields.get("animation").map(Animation::read);
        let animation = animation.map_or(Some(None), |read| read.map(Some))?;
        let opened = fields.read("file", |file| self.files.open(self.request(file, animation.as_ref())));
        let renames = fields.read("roles", |roles| {
            renames(roles, opened.as_ref().and_then(|(part, _)| cast_of(&part.draft, roles)).as_ref())
        });
        let (mut part, _) = opened?;
        if let Some(renames) = renames {
            self.casts.borrow_mut().rename(&mut part.draft, &renames, node)?;
        }
        assembly.include(index, part, start);
        Some(start)
    }

    fn marker(&self, node: Node<'_>) -> Option<Marker> {
        let fields = MARKER.read(node)?;
        let mut marker = Marker::new(Time::ZERO, fields.read("name", Node::string).unwrap_or_default());
        marker.loop_from = fields.read("loopFrom", self.time());
        fields.set(&mut marker.hold, "hold", Node::flag);
        fields.set(&mut marker.skippable, "skippable", Node::flag);
        marker.goto = fields.read("goto", |node| match node.kind() {
            Kind::Object => GOTO.read(node)?.read("marker", Node::string).map(Goto::Marker),
            _ => node.string().map(|name| if name == "end" { Goto::End } else { Goto::Marker(name) }),
        });
        if let Some(skippable) = fields.get("skippable").filter(|_| !marker.skippable && !marker.hold) {
            skippable.warn("only a hold can stop a skip, and this marker does not hold", "add \"hold\": true");
        }
        marker.time = fields.read("time", self.time())?;
        Some(marker)
    }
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
fn read_roles(roles: Node<'_>, assembly: &mut Assembly) -> Option<()> {
    let mut seen = HashSet::new();
    for (index, (name_node, node)) in roles.object()?.members().enumerate() {
        node.spend_keys(limits::KEYS_PER_TRACK)?;
        let name = name_node.text()?;
        if !seen.insert(name.clone()) {
            name_node.error(format_args!("the role {} is given twice", quote(&name)), None);
        }
        let Some(fields) = ROLE.read(node) else { continue };
        let mut role = assembly.role(&name).cloned().unwrap_or_else(|| Role::new(name));
        fields.set(&mut role.parent, "parent", |node| node.string().map(Some));
        fields.set(&mut role.rest.position, "position", Node::numbers);
        fields.set(&mut role.rest.rotation, "quaternion", Node::numbers);
        fields.set(&mut role.rest.scale, "scale", scale);
        assembly.set_role(role, Entry::own(Place::written(node), index));
    }
    Some(())
}

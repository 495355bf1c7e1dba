//! The way back from a draft to where it was written, so that the problems found by building have lines too.
//!
//! Only tracks, markers and roles are recorded. A key is found when it is needed, by following the problem's path.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Draft, FrameRate, PathStep, Time};

use crate::diagnostic::Severity;
use crate::json::{Document, Kind, Node};
use crate::media::Media;
use crate::mentions::Mentions;
use crate::provenance::{Provenance, Provenances};
use crate::report::Report;
use crate::string_table::StringTable;

/// A draft as read from one file, with all that the file refers to.
pub(crate) struct Part {
    pub(crate) draft: Draft,
    pub(crate) places: Places,
}

/// A [`Part`] that several clips may play.
#[derive(Clone)]
pub(crate) struct Child {
    pub(crate) draft: Arc<Draft>,
    pub(crate) places: Rc<Places>,
}

#[derive(Clone)]
pub(crate) enum Place {
    /// JSON whose fields are the draft's.
    Written(Rc<Document>, u32),
    /// JSON of another format, from which this was made.
    MadeFrom(Rc<Document>, u32),
    File(Rc<PathBuf>),
}

pub(crate) struct Entry {
    pub(crate) place: Place,
    pub(crate) provenance: Provenance,
    /// For a sequence track, one for each clip.
    pub(crate) children: Vec<Rc<Places>>,
    /// For a role that has taken over its spawn from an included one, the place of that one.
    pub(crate) spawn_place: Option<Place>,
    /// Whether an include's `when` has been joined to its own, so that its condition is written nowhere as it stands.
    pub(crate) has_joined_condition: bool,
    /// The include that names its file, if one does.
    pub(crate) inclusion: Option<Inclusion>,
    /// For a subtitle track that has been filled from a table.
    pub(crate) translation: Option<Translation>,
}

#[derive(Clone)]
pub(crate) struct Inclusion {
    pub(crate) place: Place,
    /// The rate at which frames count there.
    pub(crate) fps: FrameRate,
    /// How much later that include and those round it make everything.
    pub(crate) shift: Time,
}

pub(crate) struct Translation {
    /// The language of the source.
    pub(crate) from: String,
    /// `None` if it could not be read, or is yet to be written.
    pub(crate) table: Option<Rc<StringTable>>,
}

/// Where a variable got its default.
pub(crate) struct Declaration {
    /// That of the value.
    pub(crate) place: Place,
    /// How many includes lie between that file and this one.
    pub(crate) depth: usize,
}

/// One of the conditions that were joined into one.
pub(crate) struct Clause {
    pub(crate) text: String,
    /// The include, track or marker whose `when` it is.
    pub(crate) owner: Place,
}

pub(crate) struct Places {
    pub(crate) root: Place,
    pub(crate) tracks: Vec<Entry>,
    pub(crate) markers: Vec<Entry>,
    pub(crate) roles: Vec<Entry>,
    pub(crate) variables: BTreeMap<String, Declaration>,
    pub(crate) clauses: Vec<Clause>,
    /// Something unreadable may have declared variables.
    pub(crate) may_lack_variables: bool,
    /// Tracks or markers are missing for being unreadable, so a name that is not found proves nothing.
    pub(crate) incomplete: bool,
    /// The roles that are named by includes which were only counted, and so are not in the draft.
    pub(crate) left_out: Mentions,
    /// The rate of the first include, at any depth, that has another than the default.
    pub(crate) included_fps: Option<FrameRate>,
    /// The names of all the animations of a glTF file, whether they play or not.
    pub(crate) animations: Vec<String>,
    /// With that of its includes and children.
    pub(crate) media: Media,
}

impl From<Part> for Child {
    fn from(part: Part) -> Self {
        Self { draft: Arc::new(part.draft), places: Rc::new(part.places) }
    }
}

impl Part {
    /// A draft of which no part has a place of its own.
    pub(crate) fn whole(draft: Draft, file: &Path) -> Self {
        let root = Place::File(Rc::new(file.into()));
        let entries = |count| (0..count).map(|index| Entry::own(root.clone(), index)).collect();
        let declared = |name: &String| (name.clone(), Declaration { place: root.clone(), depth: 0 });
        let places = Places {
            tracks: entries(draft.tracks.len()),
            markers: entries(draft.markers.len()),
            roles: entries(draft.roles.len()),
            variables: draft.variables.keys().map(declared).collect(),
            ..Places::new(root.clone())
        };
        Self { draft, places }
    }

    pub(crate) fn empty(name: &str, root: Place) -> Self {
        Self { draft: Draft::new(name), places: Places::new(root) }
    }

    pub(crate) fn add_track(&mut self, name: &str, track: impl Into<spark_sequencer::Track>, from: Node<'_>) {
        let mut track = track.into();
        track.name = name.into();
        self.places.tracks.push(Entry::own(Place::made_from(from), self.draft.tracks.len()));
        self.draft.tracks.push(track);
    }

    pub(crate) fn add_role(&mut self, role: spark_sequencer::Role, from: Node<'_>) {
        self.places.roles.push(Entry::own(Place::made_from(from), self.draft.roles.len()));
        self.draft.roles.push(role);
    }
}

impl Entry {
    pub(crate) fn own(place: Place, index: usize) -> Self {
        let provenance = Provenance::Own { index };
        Self {
            place,
            provenance,
            children: Vec::new(),
            spawn_place: None,
            has_joined_condition: false,
            inclusion: None,
            translation: None,
        }
    }

    /// The place of the role whose `spawn` this role has.
    pub(crate) fn place_of_spawn(&self) -> &Place {
        self.spawn_place.as_ref().unwrap_or(&self.place)
    }
}

impl Place {
    pub(crate) fn written(node: Node<'_>) -> Self {
        Self::Written(node.document.clone(), node.index)
    }

    pub(crate) fn made_from(node: Node<'_>) -> Self {
        Self::MadeFrom(node.document.clone(), node.index)
    }

    pub(crate) fn file(&self) -> &Path {
        match self {
            Self::Written(document, _) | Self::MadeFrom(document, _) => &document.source.path,
            Self::File(file) => file,
        }
    }

    /// What lies along `path` from here, or as near to it as the file allows. `None` if the file is not JSON.
    pub(crate) fn node(&self, path: &[PathStep]) -> Option<Node<'_>> {
        match self {
            Self::Written(document, index) => Some(follow(Node { document, index: *index }, path)),
            Self::MadeFrom(document, index) => Some(Node { document, index: *index }),
            Self::File(_) => None,
        }
    }

    pub(crate) fn warn(&self, report: &Report, path: &[PathStep], message: &str, help: &str) {
        self.report(report, Severity::Warning, path, message, Some(help.into()));
    }

    pub(crate) fn hint(&self, report: &Report, path: &[PathStep], message: &str, help: &str) {
        if report.has_room_for_hints() {
            self.report(report, Severity::Hint, path, message, Some(help.into()));
        }
    }

    /// What a message about `subject` calls the track here.
    pub(crate) fn describe_track(&self, subject: &Self) -> String {
        let file = self.file().display();
        match (self.node(&[]).and_then(Node::line), self.file() == subject.file()) {
            (Some(line), true) => format!("the track in line {line}"),
            (Some(line), false) => format!("the track in line {line} of {file}"),
            (None, true) => "a later track".into(),
            (None, false) => format!("a track of {file}"),
        }
    }

    /// Whether it is a subtitle track that takes its text from a table.
    pub(crate) fn names_a_table(&self) -> bool {
        matches!(self, Self::Written(..)) && self.node(&[]).is_some_and(|track| track.get("table").is_some())
    }

    /// Whether both come from one reading of one file.
    pub(crate) fn is_in_document_of(&self, other: &Self) -> bool {
        self.node(&[]).zip(other.node(&[])).is_some_and(|(one, other)| Rc::ptr_eq(one.document, other.document))
    }

    /// Reports about what lies along `path` from here, as near to it as the file allows.
    pub(crate) fn report(
        &self,
        report: &Report,
        severity: Severity,
        path: &[PathStep],
        message: &str,
        help: Option<String>,
    ) {
        match self.node(path) {
            Some(node) => node.report(severity, message, help),
            None => report.in_file(severity, self.file(), message, help),
        }
    }
}

impl Places {
    fn new(root: Place) -> Self {
        Self {
            root,
            tracks: Vec::new(),
            markers: Vec::new(),
            roles: Vec::new(),
            variables: BTreeMap::new(),
            clauses: Vec::new(),
            may_lack_variables: false,
            incomplete: false,
            left_out: Mentions::default(),
            included_fps: None,
            animations: Vec::new(),
            media: Media::default(),
        }
    }

    pub(crate) fn provenances(&self) -> Provenances {
        let of = |entries: &[Entry]| entries.iter().map(|entry| entry.provenance.clone()).collect();
        Provenances { tracks: of(&self.tracks), markers: of(&self.markers), roles: of(&self.roles) }
    }
}

fn follow<'d>(node: Node<'d>, path: &[PathStep]) -> Node<'d> {
    // A span's values and a frame's roles are lists in the draft, and objects in the file.
    if let [Field(name @ ("values" | "roles")), Index(index), ref rest @ ..] = *path
        && let Some(object) = node.get(name)
        && let Some((_, value)) = object.members().filter(|(_, value)| value.kind() != Kind::Null).nth(index)
    {
        return follow(value, rest);
    }
    // A followed role may be a bare name, which below would be taken for part of a constant.
    if let [Field("of"), Index(index), ref rest @ ..] = *path
        && let Some(source) = node.get("of").and_then(|sources| sources.kept_items().nth(index))
    {
        return follow(source, rest);
    }
    if let [Field(name), rest @ ..] = path
        && let Some(field) = node.get(name)
    {
        return follow(field, rest);
    }
    let further = match *path {
        // A camera's `keys` hold several curves at once.
        [Field(name), Index(index), ref rest @ ..] => node
            .get("keys")
            .and_then(|keys| Some((keys.kept_items().filter(|key| key.get(name).is_some()).nth(index)?, rest))),
        [Index(index), ref rest @ ..] => {
            // The numbers of a constant are not its keys.
            let item = node.get("keys").unwrap_or(node).kept_items().nth(index);
            item.filter(|item| matches!(item.kind(), Kind::Object | Kind::List)).map(|item| (item, rest))
        }
        _ => None,
    };
    further.map_or(node, |(node, rest)| follow(node, rest))
}

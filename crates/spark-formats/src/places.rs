//! The way back from a draft to where it was written, so that the problems found by building have lines too.
//!
//! Only tracks, markers and roles are recorded. A key is found when it is needed, by following the problem's path.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Draft, PathStep, Problem, TrackKind};

use crate::diagnostic::Severity;
use crate::json::{Document, Kind, Node};
use crate::limits;
use crate::mentions::Mentions;
use crate::provenance::{Provenance, Provenances};
use crate::report::Report;
use crate::text::choices;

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
}

pub(crate) struct Places {
    pub(crate) root: Place,
    pub(crate) tracks: Vec<Entry>,
    pub(crate) markers: Vec<Entry>,
    pub(crate) roles: Vec<Entry>,
    /// Tracks or markers are missing for being unreadable, so a name that is not found proves nothing.
    pub(crate) incomplete: bool,
    /// The roles that are named by includes which were only counted, and so are not in the draft.
    pub(crate) left_out: Mentions,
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
        let (tracks, markers) = (entries(draft.tracks.len()), entries(draft.markers.len()));
        let places = Places {
            roles: entries(draft.roles.len()),
            root,
            tracks,
            markers,
            incomplete: false,
            left_out: Mentions::default(),
        };
        Self { draft, places }
    }

    pub(crate) fn empty(name: &str, root: Place) -> Self {
        let places = Places {
            root,
            tracks: Vec::new(),
            markers: Vec::new(),
            roles: Vec::new(),
            incomplete: false,
            left_out: Mentions::default(),
        };
        Self { draft: Draft::new(name), places }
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
        Self { place, provenance: Provenance::Own { index }, children: Vec::new() }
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

    /// Reports about what lies along `path` from here, as near to it as the file allows.
    pub(crate) fn warn(&self, report: &Report, path: &[PathStep], message: &str, help: &str) {
        match self {
            Self::Written(document, index) => follow(Node { document, index: *index }, path).warn(message, help),
            Self::MadeFrom(document, index) => Node { document, index: *index }.warn(message, help),
            Self::File(file) => report.in_file(Severity::Warning, file, message, Some(help.into())),
        }
    }
}

impl Places {
    pub(crate) fn provenances(&self) -> Provenances {
        let of = |entries: &[Entry]| entries.iter().map(|entry| entry.provenance.clone()).collect();
        Provenances { tracks: of(&self.tracks), markers: of(&self.markers), roles: of(&self.roles) }
    }

    /// Reports problems where they were written, but for those that only echo an error of reading.
    pub(crate) fn report(&self, report: &Report, draft: &Draft, problems: &[Problem]) {
        let mut found = Vec::new();
        // Finding a key takes a walk along its list, so no more are found than could be listed.
        for problem in problems.iter().take(limits::DIAGNOSTICS + 1) {
            let (places, draft, place, rest) = self.locate(draft, problem.path());
            let names = names_for(draft, rest);
            let node = match place {
                _ if places.incomplete && names.is_some() => continue,
                Place::Written(document, index) => follow(Node { document, index: *index }, rest),
                Place::MadeFrom(document, index) => Node { document, index: *index },
                Place::File(file) => {
                    report.in_file(Severity::Error, file, problem, None);
                    continue;
                }
            };
            // A key that was kept has its time and its value, whatever else was wrong with it.
            let is_kept_key = matches!(rest, [.., Index(_)]) && node.get("time").is_some();
            if is_kept_key || !node.is_faulty() {
                found.push((node, problem, names, places.root.file()));
            }
        }
        for (node, problem, names, assembled_in) in found {
            let unknown = node.as_text().zip(names).filter(|(written, names)| !names.contains(&&**written));
            let help = unknown.and_then(|(written, names)| choices(&written, &names)).or_else(|| {
                let is_included = *node.document.source.path != *assembled_in;
                is_included
                    .then(|| format!("if this file is right alone, see how {} includes it", assembled_in.display()))
            });
            node.error(problem.message(), help);
        }
    }

    /// The innermost sequence on `path`, the last recorded place, and the steps beyond it.
    fn locate<'a>(
        &'a self,
        draft: &'a Draft,
        path: &'a [PathStep],
    ) -> (&'a Self, &'a Draft, &'a Place, &'a [PathStep]) {
        if let [Field("tracks"), Index(track), Field("clips"), Index(clip), Field("sequence"), ref rest @ ..] = *path
            && !rest.is_empty()
            && let Some(places) = self.tracks.get(track).and_then(|entry| entry.children.get(clip))
            && let TrackKind::Sequence(children) = &draft.tracks[track].kind
        {
            return places.locate(&children.clips[clip].sequence, rest);
        }
        let entry = match *path {
            [Field("tracks"), Index(index), ..] => self.tracks.get(index),
            [Field("markers"), Index(index), ..] => self.markers.get(index),
            [Field("roles"), Index(index), ..] => self.roles.get(index),
            _ => None,
        };
        entry.map_or((self, draft, &self.root, path), |entry| (self, draft, &entry.place, &path[2..]))
    }
}

/// What the field at the end of `path` may name, if it names something.
fn names_for<'a>(draft: &'a Draft, path: &[PathStep]) -> Option<Vec<&'a str>> {
    let cameras = draft.tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
    let mut names: Vec<&str> = match path {
        [Field("shots"), Index(_)] | [Field("shots"), Index(_), Field("camera")] => {
            cameras.map(|track| &*track.name).collect()
        }
        [Field("goto")] => draft.markers.iter().map(|marker| &*marker.name).chain(["end"]).collect(),
        _ => return None,
    };
    names.retain(|name| !name.is_empty());
    Some(names)
}

fn follow<'d>(node: Node<'d>, path: &[PathStep]) -> Node<'d> {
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

//! What reading and writing a sequence need at hand.
//!
//! A sequence holds tracks, and a track may hold sequences. Both contexts carry the function for a whole sequence, so
//! that the tracks' files need not import the file that imports them.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use encoding_rs::Encoding;
use spark_sequencer::{Draft, FrameRate, Interp};

use crate::format::Format;
use crate::gltf::Selection;
use crate::json::{Node, Writer};
use crate::placement::Placement;
use crate::places::{Child, Part, Places};
use crate::sequence::cast::Casts;
use crate::sequence::relative::Scope;
use crate::string_table::StringTable;
use crate::values::Easings;

/// A reference to another file.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The text that names the file, relative to the file that it is in.
    pub(crate) file: Node<'a>,
    pub(crate) selection: &'a Selection<'a>,
    pub(crate) placement: &'a Placement,
    pub(crate) encoding: Option<&'static Encoding>,
    /// How many sequences enclose the reference.
    pub(crate) depth: usize,
}

/// Opens the files that a sequence refers to, and reports whatever stops that.
pub(crate) trait Files {
    fn open(&self, request: Request<'_>) -> Option<(Part, Format)>;
    /// The same request gives the same child.
    fn open_shared(&self, request: Request<'_>) -> Option<Child>;
    /// A table of lines, which is read once however many tracks name it.
    fn open_table(&self, file: Node<'_>, encoding: Option<&'static Encoding>) -> Option<Rc<StringTable>>;
    /// The file or folder that some text names, which is not opened.
    fn path_of(&self, written: Node<'_>) -> Option<PathBuf>;

    /// Whether the load is for writing such a table.
    fn is_listing_lines(&self) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub(crate) files: &'a dyn Files,
    pub(crate) easings: &'a Easings,
    pub(crate) casts: &'a RefCell<Casts>,
    /// That of the key before the one being read, which says whether its incoming tangent or handle is used.
    pub(crate) previous_interp: &'a Cell<Interp>,
    /// Collects the places of the children of the track that is being read.
    pub(crate) child_places: &'a RefCell<Vec<Rc<Places>>>,
    pub(crate) fps: FrameRate,
    /// What instants may be relative to. `None` where they are not on the sequence's own timeline.
    pub(crate) markers: Option<&'a Scope<'a>>,
    /// What the includes above this sequence do to its time.
    pub(crate) placement: &'a Placement,
    /// How many sequences enclose the one that is being read.
    pub(crate) depth: usize,
    /// Reads a sequence, given its default name.
    pub(crate) read_sequence: fn(Reader<'_>, Node<'_>, &str) -> Option<Part>,
}

impl Reader<'_> {
    /// For keys that are timed from the start of a span, a sound or a clip.
    pub(crate) fn within_item(&self) -> Self {
        Self { markers: None, ..*self }
    }

    pub(crate) fn request<'n>(
        &self,
        file: Node<'n>,
        selection: &'n Selection<'n>,
        placement: &'n Placement,
    ) -> Request<'n> {
        Request { file, selection, placement, encoding: None, depth: self.depth + 1 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Writing {
    /// That of the sequence that is being written.
    pub(crate) fps: FrameRate,
    /// That of the sequence around it, if it is a child.
    pub(crate) parent_fps: Option<FrameRate>,
    /// Writes a sequence, given the frame rate of its parent.
    pub(crate) write_sequence: fn(&mut Writer, &Draft, Option<FrameRate>),
}

impl Writing {
    /// For a value that stands alone, and so holds no sequence.
    pub(super) fn alone() -> Self {
        Self { fps: FrameRate::default(), parent_fps: None, write_sequence: |_, _, _| {} }
    }
}

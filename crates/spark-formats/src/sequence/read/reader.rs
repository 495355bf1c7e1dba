//! What reading a sequence needs at hand.

use std::cell::{Cell, RefCell};

use encoding_rs::Encoding;
use spark_sequencer::{FrameRate, Interp, Time};

use super::super::cast::Casts;
use crate::format::Format;
use crate::gltf::Animation;
use crate::json::Node;
use crate::places::{Child, Part};
use crate::values::{self, Easings};

/// A reference to another file.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The text that names the file, relative to the file that it is in.
    pub(crate) file: Node<'a>,
    pub(crate) animation: Option<&'a Animation<'a>>,
    pub(crate) encoding: Option<&'static Encoding>,
    /// How many sequences enclose the reference.
    pub(crate) depth: usize,
}

/// Opens the files that a sequence refers to, and reports whatever stops that.
pub(crate) trait Files {
    fn open(&self, request: Request<'_>) -> Option<(Part, Format)>;
    /// The same request gives the same child.
    fn open_shared(&self, request: Request<'_>) -> Option<Child>;
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) files: &'a dyn Files,
    pub(super) easings: &'a Easings,
    pub(super) casts: &'a RefCell<Casts>,
    /// That of the key before the one being read, which says whether its incoming tangent or handle is used.
    pub(super) previous_interp: &'a Cell<Interp>,
    pub(super) fps: FrameRate,
    pub(super) depth: usize,
}

impl Reader<'_> {
    pub(super) fn time(&self) -> impl Fn(Node<'_>) -> Option<Time> + Copy + use<> {
        let fps = self.fps;
        move |node| values::time(node, fps)
    }

    pub(super) fn request<'n>(&self, file: Node<'n>, animation: Option<&'n Animation<'n>>) -> Request<'n> {
        Request { file, animation, encoding: None, depth: self.depth + 1 }
    }
}

pub(super) fn is_endless(node: Node<'_>) -> bool {
    node.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case("endless"))
}

//! Keyframe JSON, read without the other readers, so that a linker can leave those out of a web page's download.

use std::path::Path;
use std::rc::Rc;

use spark_sequencer::{FrameRate, Sequence};

use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::family::Family;
use crate::json::{Document, Node};
use crate::keyframes;
use crate::places::Part;
use crate::planes::warn_of_crossed_planes;
use crate::problems::build;
use crate::report::Report;
use crate::text::Source;

/// The sequence, and its warnings. The last two arguments are [`Loader`](crate::Loader)'s options.
///
/// # Errors
/// As those of a load.
pub fn load_keyframes(
    name: &str,
    json: String,
    frame_rate: Option<FrameRate>,
    easing_ends_at_key: bool,
) -> Result<(Sequence, Vec<Diagnostic>), Error> {
    let path = Path::new(name);
    let report = Rc::new(Report::new(false));
    let sequence = Document::parse(Source::new(path.into(), json), &report).and_then(|document| {
        let root = Node::root(&document);
        if !keyframes::is_keyframes(root) {
            return root.fail_with(
                "this is not keyframe JSON",
                "that has \"meshes\", \"lights\", a \"camera\" or \"animations\"",
            );
        }
        let Part { draft, places } = keyframes::read(root, name, keyframes::Options { frame_rate, easing_ends_at_key });
        if report.is_stopped() {
            return None;
        }
        let family = Family::new(&draft, &places);
        warn_of_crossed_planes(&family, &report);
        build(&family, &places, path, &report)
    });
    let is_whole = report.errors() == 0;
    let files = vec![path.into()];
    let diagnostics = report.take(&files);
    match sequence.filter(|_| is_whole) {
        Some(sequence) => Ok((sequence, diagnostics)),
        None => Err(Error::new(diagnostics, files, None)),
    }
}

//! Opening a glTF file for its meshes.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Severity};
use crate::gltf::{Model, Pick};
use crate::loader::Loader;
use crate::media::ModelSource;
use crate::session::Session;
use crate::store::Store;

/// What [`open_model`] gives.
#[derive(Debug)]
pub struct OpenedModel {
    /// `None` if nothing of it can be read.
    pub model: Option<Model>,
    /// All that is wrong. None of it stops a sequence from playing.
    pub warnings: Vec<Diagnostic>,
    /// Those that were read or looked for.
    pub files: Vec<PathBuf>,
}

/// Reads the meshes of a file on disk, and those of its animations that `clips` names.
pub fn open_model(loader: &Loader, source: &ModelSource, clips: &BTreeSet<String>) -> OpenedModel {
    open_from(Store::Disk, loader, source, clips)
}

/// The same, with `resolver` in place of the disk.
pub fn open_model_with(
    source: &ModelSource,
    clips: &BTreeSet<String>,
    mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> OpenedModel {
    open_from(Store::Resolver(&mut resolver), &Loader::new(), source, clips)
}

fn open_from(mut store: Store<'_>, loader: &Loader, source: &ModelSource, clips: &BTreeSet<String>) -> OpenedModel {
    let path = &source.file;
    let bytes = store.read(path);
    let session = Session::new(path, loader.options, store);
    let pick = source.scene.as_ref().map(|scene| Pick { wanted: scene.0.clone(), written: None });
    let model = match bytes {
        Ok(bytes) => session.model(path, &bytes, pick.as_ref(), clips),
        Err(error) => {
            session.report.in_file(Severity::Error, path, format_args!("cannot read the model: {error}"), None);
            None
        }
    };
    let files = session.files.take();
    let mut warnings = session.report.take(&files);
    warnings.retain(|diagnostic| diagnostic.severity != Severity::Hint);
    for diagnostic in warnings.iter_mut().filter(|diagnostic| diagnostic.severity == Severity::Error) {
        diagnostic.severity = Severity::Warning;
        diagnostic.message.push_str("; the preview goes on without it");
    }
    OpenedModel { model, warnings, files }
}

/// A warning about a whole file, for what a tool finds wrong with a model or a sound.
pub fn file_warning(file: &Path, message: &str, help: Option<&str>) -> Diagnostic {
    Diagnostic::new(Severity::Warning, file, message).with_help(help.map(String::from))
}

//! Loading from memory, and short forms of what comes out.

use std::io;
use std::path::{Path, PathBuf};

use spark_formats::{Diagnostic, Error, Loaded, Loader};
use spark_sequencer::{Draft, Time, Value};

/// Loads the first of `files`, which may refer to the others.
pub(crate) fn load_with(loader: Loader, files: &[(&str, impl AsRef<[u8]>)]) -> Result<Loaded, Error> {
    loader.load_bytes(files[0].0, files[0].1.as_ref(), |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, bytes)| bytes.as_ref().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

pub(crate) fn load_all(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Loaded, Error> {
    load_with(Loader::new(), files)
}

pub(crate) fn load(bytes: impl AsRef<[u8]>) -> Result<Loaded, Error> {
    load_all(&[("test", bytes)])
}

#[track_caller]
pub(crate) fn draft(bytes: impl AsRef<[u8]>) -> Draft {
    load(bytes).unwrap().draft().clone()
}

pub(crate) fn diagnostics(outcome: &Result<Loaded, Error>) -> &[Diagnostic] {
    outcome.as_ref().map_or_else(Error::diagnostics, Loaded::warnings)
}

/// Each diagnostic must have its line in `expected`, and the words there somewhere in its severity, message or help.
#[track_caller]
pub(crate) fn check_outcome(outcome: &Result<Loaded, Error>, expected: &[(usize, &str)]) {
    check_diagnostics(diagnostics(outcome), expected);
}

#[track_caller]
pub(crate) fn check_diagnostics(found: &[Diagnostic], expected: &[(usize, &str)]) {
    let fits = |(found, (line, words)): (&Diagnostic, &(usize, &str))| {
        let text = format!("{}: {} | {}", found.severity(), found.message(), found.help().unwrap_or_default());
        found.line().unwrap_or(0) == *line && words.split("...").all(|words| text.contains(words))
    };
    let shown: Vec<_> = found.iter().map(Diagnostic::to_string).collect();
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(fits),
        "{expected:#?}\n{}",
        shown.join("\n")
    );
}

#[track_caller]
pub(crate) fn check(text: impl AsRef<[u8]>, expected: &[(usize, &str)]) {
    check_outcome(&load(text), expected);
}

/// A sequence of just these tracks, starting on line 1.
pub(crate) fn tracks(json: &str) -> String {
    format!(r#"{{ "tracks": [{json}] }}"#)
}

pub(crate) fn ms(milliseconds: i64) -> Time {
    Time::from_millis(milliseconds)
}

#[track_caller]
pub(crate) fn position(loaded: &Loaded, role: &str, seconds: f64) -> [f32; 3] {
    loaded.sequence().sample(seconds).role(role).unwrap().transform.position.unwrap()
}

#[track_caller]
pub(crate) fn property(loaded: &Loaded, role: &str, name: &str, seconds: f64) -> Value {
    loaded.sequence().sample(seconds).role(role).unwrap().property(name).unwrap().clone()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)
}

/// The content of a draft's track, which must be of the given kind.
macro_rules! content {
    ($draft:expr, $index:expr, $kind:ident) => {
        match &$draft.tracks[$index].kind {
            spark_sequencer::TrackKind::$kind(content) => content.clone(),
            other => panic!("expected a {} track, found {other:?}", stringify!($kind)),
        }
    };
}

pub(crate) use content;

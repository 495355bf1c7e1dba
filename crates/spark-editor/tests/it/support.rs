//! A session on a file in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use spark_editor::model::{Selection, TrackId};
use spark_editor::session::Session;
use spark_formats::Loader;
use spark_sequencer::Time;
use tempfile::TempDir;

pub(crate) const ODD: &str = include_str!("../files/odd.json");

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn seconds(seconds: f64) -> Time {
    Time::from_secs_f64(seconds).unwrap()
}

pub(crate) fn open(text: &str) -> (Session, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.json"), text).unwrap();
    (open_in(&folder, "scene.json"), folder)
}

pub(crate) fn open_in(folder: &TempDir, name: impl AsRef<Path>) -> Session {
    let mut session = Session::new(folder.path().join("recovery"));
    session.open(&folder.path().join(name), &Loader::new()).unwrap();
    session.poll(true);
    session
}

pub(crate) fn text(session: &Session) -> String {
    session.document().tree().text()
}

pub(crate) fn track(session: &Session, title: &str) -> TrackId {
    session.outline().tracks.iter().find(|track| track.title == title).expect(title).id
}

/// Items are counted by time.
pub(crate) fn select(session: &mut Session, title: &str, lane: usize, items: &[usize]) {
    let track = session.outline().track(track(session, title)).unwrap().clone();
    session.selection = Selection::of_track(track.id, Some(lane));
    items.iter().for_each(|item| session.selection.add(track.id, track.lanes[lane].items[*item].id));
}

/// Asserts that the document is `before` with these replacements, and has no problems.
#[track_caller]
pub(crate) fn check(session: &mut Session, before: &str, replacements: &[(&str, &str)]) {
    let expected = replacements.iter().fold(before.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old}");
        text.replace(old, new)
    });
    assert_eq!(text(session), expected);
    session.poll(true);
    assert!(!session.has_errors(), "{:?}", session.problems());
}

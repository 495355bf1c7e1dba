//! Hot reload.

use std::fs;
use std::time::Duration;

use spark_formats::{Loader, Watcher, write_atomically};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

fn markers(watcher: &Watcher) -> Option<usize> {
    watcher.last_good().map(|loaded| loaded.draft().markers.len())
}

/// A slow machine may show one save as several.
fn until(watcher: &mut Watcher, is_good: bool) {
    while watcher.wait(PATIENCE).expect("no change was seen").is_ok() != is_good {}
}

#[test]
fn an_include_is_followed_through_a_broken_save_and_a_replacement() {
    let folder = tempfile::tempdir().unwrap();
    let (main, part) = (folder.path().join("main.json"), folder.path().join("parts/part.json"));
    fs::write(&main, r#"{ "include": [{ "file": "parts/part.json" }] }"#).unwrap();
    let mut watcher = Watcher::new(Loader::new(), &main).unwrap();
    assert!(watcher.poll().unwrap().is_err());
    assert_eq!(markers(&watcher), None);

    fs::create_dir(folder.path().join("parts")).unwrap();
    fs::write(&part, r#"{ "markers": [{ "time": 1 }] }"#).unwrap();
    until(&mut watcher, true);
    assert_eq!(markers(&watcher), Some(1));

    fs::write(&part, "{ broken").unwrap();
    until(&mut watcher, false);
    assert_eq!(markers(&watcher), Some(1));

    write_atomically(&part, br#"{ "markers": [{ "time": 1 }, { "time": 2 }] }"#).unwrap();
    until(&mut watcher, true);
    assert_eq!(markers(&watcher), Some(2));
}

#[test]
fn other_files_and_its_own_reading_cause_no_reload() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.json"), "{}").unwrap();
    let mut watcher = Watcher::new(Loader::new(), folder.path().join("main.json")).unwrap();
    until(&mut watcher, true);
    // Some systems report writes from just before the watch began.
    for _ in 0..2 {
        watcher.wait(Duration::from_millis(100));
    }
    fs::write(folder.path().join("other.json"), "{}").unwrap();
    assert!(watcher.wait(Duration::from_millis(300)).is_none());
}

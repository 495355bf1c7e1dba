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
fn a_relative_time_follows_the_marker_of_an_include_that_is_saved_again() {
    let folder = tempfile::tempdir().unwrap();
    let (main, part) = (folder.path().join("main.json"), folder.path().join("part.json"));
    fs::write(&main, r#"{ "include": [{ "file": "part.json" }], "duration": "@last+1" }"#).unwrap();
    let mut watcher = Watcher::new(Loader::new(), &main).unwrap();
    for (marker, end) in [(2, 3.0), (7, 8.0)] {
        write_atomically(&part, b"{}").unwrap();
        until(&mut watcher, false);
        let text = format!(r#"{{ "markers": [{{ "time": {marker}, "name": "last" }}] }}"#);
        write_atomically(&part, text.as_bytes()).unwrap();
        until(&mut watcher, true);
        assert_eq!(watcher.last_good().unwrap().sequence().end().as_secs_f64(), end);
    }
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

#[cfg(unix)]
mod paths {
    use std::os::unix::fs::symlink;
    use std::path::Path;

    use super::*;

    /// A file that the tests know by its number of markers.
    fn write(path: &Path, markers: usize) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"{{ "markers": [{}] }}"#, r#"{ "time": 1 },"#.repeat(markers))).unwrap();
    }

    #[track_caller]
    fn sees(watcher: &mut Watcher, count: usize) {
        while markers(watcher) != Some(count) {
            _ = watcher.wait(PATIENCE).expect("no change was seen");
        }
    }

    fn repoint(link: &Path, target: &str) {
        symlink(target, link.with_extension("new")).unwrap();
        fs::rename(link.with_extension("new"), link).unwrap();
    }

    /// Runs a test on `top/scenes/scene.json`, as the watched file and as one that it includes.
    fn both_ways(set_up: impl Fn(&Path), change: impl Fn(&Path, &mut Watcher)) {
        for watched in ["top/scenes/scene.json", "main.json"] {
            let folder = tempfile::tempdir().unwrap();
            let root = folder.path();
            fs::write(root.join("main.json"), r#"{ "include": [{ "file": "top/scenes/scene.json" }] }"#).unwrap();
            set_up(root);
            let mut watcher = Watcher::new(Loader::new(), root.join(watched)).unwrap();
            sees(&mut watcher, 1);
            change(root, &mut watcher);
            write(&root.join("top/scenes/scene.json"), 9);
            sees(&mut watcher, 9);
        }
    }

    fn behind_two_links(root: &Path) {
        write(&root.join("store/real.json"), 1);
        fs::create_dir_all(root.join("top/scenes")).unwrap();
        symlink("store/real.json", root.join("middle")).unwrap();
        symlink("../../middle", root.join("top/scenes/scene.json")).unwrap();
    }

    #[test]
    fn a_links_target_is_deleted_and_written_again() {
        both_ways(behind_two_links, |root, watcher| {
            fs::remove_file(root.join("store/real.json")).unwrap();
            until(watcher, false);
            write(&root.join("store/real.json"), 2);
            sees(watcher, 2);
            fs::remove_dir_all(root.join("store")).unwrap();
            until(watcher, false);
            write(&root.join("store/real.json"), 3);
            sees(watcher, 3);
        });
    }

    #[test]
    fn a_link_in_a_chain_is_made_a_loop_and_then_repointed() {
        both_ways(behind_two_links, |root, watcher| {
            repoint(&root.join("middle"), "middle");
            until(watcher, false);
            write(&root.join("other/real.json"), 2);
            repoint(&root.join("middle"), "other/real.json");
            sees(watcher, 2);
        });
    }

    #[test]
    fn a_linked_folder_is_repointed() {
        let set_up = |root: &Path| {
            write(&root.join("v1/scenes/scene.json"), 1);
            write(&root.join("v2/scenes/scene.json"), 2);
            symlink("v1", root.join("top")).unwrap();
        };
        both_ways(set_up, |root, watcher| {
            repoint(&root.join("top"), "v2");
            sees(watcher, 2);
        });
    }

    #[test]
    fn a_folder_above_is_swapped_or_made_again() {
        let set_up = |root: &Path| {
            write(&root.join("top/scenes/scene.json"), 1);
            write(&root.join("next/scenes/scene.json"), 2);
        };
        both_ways(set_up, |root, watcher| {
            fs::rename(root.join("top"), root.join("old")).unwrap();
            fs::rename(root.join("next"), root.join("top")).unwrap();
            sees(watcher, 2);
            write(&root.join("top/scenes/scene.json"), 3);
            sees(watcher, 3);
            fs::remove_dir_all(root.join("top")).unwrap();
            write(&root.join("top/scenes/scene.json"), 4);
            sees(watcher, 4);
        });
    }
}

#[test]
fn a_table_of_lines_is_followed_through_a_broken_save() {
    let folder = tempfile::tempdir().unwrap();
    let (main, table) = (folder.path().join("main.json"), folder.path().join("lines.csv"));
    let scene = r#"{ "tracks": [{ "type": "subtitle", "language": "en", "cues": [{ "start": 0, "end": 2, "text": "Go." }] },
        { "type": "subtitle", "language": "fr", "table": "lines.csv" }] }"#;
    fs::write(&main, scene).unwrap();
    fs::write(&table, "id,source,fr\na,Go.,Va.\n").unwrap();
    let mut watcher = Watcher::new(Loader::new(), &main).unwrap();
    watcher.poll().unwrap().unwrap();
    for (text, is_good, shown) in [("\"All", false, "Va."), ("Allez.", true, "Allez.")] {
        write_atomically(&table, format!("id,source,fr\na,Go.,{text}\n").as_bytes()).unwrap();
        until(&mut watcher, is_good);
        assert_eq!(
            watcher.last_good().unwrap().sequence().sampler().language("fr").sample(1.0).subtitles[0].text,
            shown
        );
    }
}

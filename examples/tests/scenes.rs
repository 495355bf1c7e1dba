//! The example files stay in order.

use std::fs;
use std::path::Path;

#[test]
fn the_harbour_has_every_sound_and_is_under_a_megabyte() {
    let scenes = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes");
    let folder = scenes.join("harbour");
    let harbour = spark_formats::load(scenes.join("harbour.json")).unwrap();
    let sounds = harbour.assets().sounds;
    assert_eq!(sounds.len(), 6);
    for sound in sounds {
        assert!(folder.join(format!("{sound}.ogg")).is_file(), "{sound} has no file");
    }
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).chain([scenes.join("harbour.json")]);
    let size: u64 = files.map(|file| fs::metadata(file).unwrap().len()).sum();
    assert!(size < 1_000_000, "it has {size} bytes");
}

#[test]
fn every_scene_loads_without_a_warning_and_is_in_the_manual() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(here.join("../docs/examples.md")).unwrap();
    let entries = ["scenes", "scenes/cameras"].into_iter().flat_map(|folder| fs::read_dir(here.join(folder)).unwrap());
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(!files.is_empty());
    for file in files {
        let loaded = spark_formats::Loader::new().load(&file).unwrap();
        assert_eq!(loaded.warnings(), [], "{}", file.display());
        assert!(
            manual.contains(file.file_name().unwrap().to_str().unwrap()),
            "{} is not in the manual",
            file.display()
        );
    }
}

#[test]
fn no_file_in_any_folder_gets_a_hint() {
    let mut waiting = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes")];
    let mut checked = 0;
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path
            .extension()
            .is_some_and(|ending| ["json", "glb", "gltf", "srt", "vtt"].iter().any(|it| ending == *it))
        {
            assert_eq!(spark_formats::Loader::new().hints(true).load(&path).unwrap().hints(), [], "{}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 20);
}

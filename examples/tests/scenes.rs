//! The example files stay in order.

use std::fs;
use std::path::Path;

#[test]
fn every_scene_loads_without_a_warning_and_is_in_the_manual() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_to_string(here.join("../docs/examples.md")).unwrap();
    let files: Vec<_> = fs::read_dir(here.join("scenes")).unwrap().map(|entry| entry.unwrap().path()).collect();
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

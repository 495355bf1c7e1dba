//! Tables of lines: read for a track, and written over by a listing.

#![no_main]

use std::path::Path;

use spark_formats::__internal::Strings;
use spark_formats::{Loader, Severity};

const SCENE: &[u8] =
    br#"{ "markers": [{ "time": 9, "name": "toll", "hold": true, "choices": [{ "id": "pay", "text": "Pay." }] }],
    "tracks": [{ "type": "subtitle", "language": "en", "cues": [
        { "start": 1, "end": 4, "id": "halt", "speaker": "Keeper", "text": "Halt,\nfriend." },
        { "start": 5, "end": 6, "text": "=Ten gold." }, { "start": 7, "end": 8, "text": "=Ten gold." }] },
    { "type": "subtitle", "language": "fr", "table": "lines.csv" }] }"#;

/// The table that listing the scene writes over `earlier`.
fn update(earlier: &[u8]) -> Option<Vec<u8>> {
    let mut strings = Strings::new(None);
    strings.add_bytes(Path::new("gate.json"), SCENE, |_| Ok(earlier.into())).ok()?;
    let (table, _) = strings.table(&Loader::new(), Path::new("lines.csv"), earlier).ok()?;
    Some(table.bytes)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let load = |table: &[u8]| Loader::new().hints(true).load_bytes("gate.json", SCENE, |_| Ok(table.into()));
    spark_fuzz::check_messages(&load(bytes));
    let Some(updated) = update(bytes) else { return };

    let loaded = load(&updated).expect("a table that was written must load");
    let is_stale = |message: &str| message.starts_with("the line ") || message.starts_with("the source of this line");
    assert!(loaded.warnings().iter().all(|one| one.severity() == Severity::Warning && !is_stale(one.message())));
    assert!(update(&updated).is_some_and(|again| again == updated), "a second update changed the table");
});

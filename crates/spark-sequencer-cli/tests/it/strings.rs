//! The table for translators, there and back.

use std::collections::BTreeMap;

use serde_json::json;

use crate::support::Folder;

type Row = BTreeMap<String, String>;

const FRENCH_TRACK: &str = r#"{ "type": "subtitle", "language": "fr", "table": "lines.csv" }"#;

/// Each line lasts long enough to be read, and the first starts at `start`.
fn scene(start: usize, lines: &[&str]) -> String {
    let cue = |(index, text)| json!({ "start": start + index * 5, "end": start + index * 5 + 4, "speaker": "Mara", "text": text });
    let cues: Vec<_> = lines.iter().enumerate().map(cue).collect();
    format!(r#"{{ "tracks": [{}, {FRENCH_TRACK}] }}"#, json!({ "type": "subtitle", "language": "en", "cues": cues }))
}

fn rows(folder: &Folder, name: &str) -> Vec<Row> {
    csv::Reader::from_reader(&*folder.read(name)).deserialize().map(Result::unwrap).collect()
}

fn column(folder: &Folder, name: &str) -> Vec<String> {
    rows(folder, "lines.csv").iter().map(|row| row[name].clone()).collect()
}

/// Saves the table as a translator would, with other columns in another order.
fn fill(folder: Folder, change: impl Fn(&mut Row)) -> Folder {
    let mut rows = rows(&folder, "lines.csv");
    rows.iter_mut().for_each(change);
    let mut out = csv::Writer::from_writer(Vec::new());
    out.write_record(rows[0].keys()).unwrap();
    rows.iter().for_each(|row| out.write_record(row.values()).unwrap());
    folder.with("lines.csv", out.into_inner().unwrap())
}

fn in_capitals(row: &mut Row) {
    row.insert("fr".into(), row["source"].to_uppercase());
}

fn played(folder: &Folder, file: &str, language: &str) -> Vec<String> {
    let trace = folder.run(&format!("play {file} --language {language} --json")).ok().json();
    trace
        .iter()
        .filter(|line| line["kind"] == "subtitle_show")
        .map(|line| line["text"].as_str().unwrap().into())
        .collect()
}

#[test]
fn every_subtitle_and_choice_is_listed_once_beside_its_translations() {
    let scene = r#"{ "markers": [{ "time": 4, "name": "toll", "hold": true, "choices": [
            { "id": "pay", "text": { "en": "Pay.", "de": "Zahlen." } }, { "id": "miss" }] }],
        "tracks": [
            { "type": "subtitle", "language": "en", "cues": [{ "start": 5, "end": 7, "id": "go", "text": "Go." },
                { "start": 1, "end": 3.5, "speaker": "Keeper", "text": "Halt." }] },
            { "type": "subtitle", "language": "de", "cues": [{ "start": 1.2, "end": 3.5, "speaker": "Wache", "text": "Halt!" },
                { "start": 8, "end": 9, "text": "Na?" }] },
            { "type": "sequence", "clips": [{ "sequence": "bell.json" }, { "start": 4, "sequence": "bell.json" }] }] }"#;
    let bell = r#"{ "tracks": [{ "type": "subtitle", "cues": [{ "start": 0, "end": 1, "text": "[bell]" }] }] }"#;
    let folder = Folder::new().with("gate.json", scene).with("bell.json", bell);
    let run = folder.run("strings gate.json bell.json -o lines.csv --add id").ok();
    assert_eq!(run.stdout, "wrote lines.csv: 5 lines\n");
    // The hashes were worked out in Python.
    let expected = [
        "\u{feff}id,scene,speaker,start,end,source,de,text id,speaker de,scene file",
        "gate.99168804,gate,Keeper,1.000s,3.500s,Halt.,Halt!,,Wache,gate.json",
        "gate.toll.pay,gate,,4.000s,,Pay.,Zahlen.,,,gate.json",
        "go,gate,,5.000s,7.000s,Go.,,,,gate.json",
        "gate.e290b6fb.de,gate,,8.000s,9.000s,,Na?,,,gate.json",
        "bell.bccb9000,bell,,0.000s,1.000s,[bell],,,,bell.json",
    ];
    let written = folder.read("lines.csv");
    assert_eq!(String::from_utf8_lossy(&written).replace('"', ""), expected.join("\r\n") + "\r\n");
    folder.run("strings gate.json bell.json -o lines.csv").ok();
    assert_eq!(folder.read("lines.csv"), written);

    folder.run("strings gate.json -o german.csv --language de").ok();
    let german = &rows(&folder, "german.csv")[0];
    assert_eq!([&*german["source"], &german["en"]], ["Halt!", "Halt."]);
}

#[test]
fn text_stays_text_there_and_back() {
    let risky = ["=1+1", "+x", "- So?", "@home", "007", "1/2", "1e5", "May 3", "5 PM", "TRUE", "#N/A", "'=x", "''7"];
    let plain = ["'Tis so.", "Room 101", "a;b,\"c\"\nd", "10 gold, please", "日本語"];
    let lines = [&risky[..], &plain].concat();
    let folder = Folder::new().with("a.json", scene(0, &lines));
    folder.run("strings a.json -o lines.csv").ok();
    let expected: Vec<_> = risky.map(|text| format!("'{text}")).into_iter().chain(plain.map(String::from)).collect();
    assert_eq!(column(&folder, "source"), expected);

    let folder = fill(folder, in_capitals);
    folder.run("check a.json --deny-hints").ok();
    assert_eq!(played(&folder, "a.json", "fr"), lines.iter().map(|line| line.to_uppercase()).collect::<Vec<_>>());
}

#[test]
fn ids_and_translations_outlive_edits() {
    let folder = Folder::new().with("a.json", scene(0, &["Yes.", "Open the gate now.", "Yes.", "Farewell."]));
    folder.run("strings a.json -o lines.csv").ok();
    let ids = column(&folder, "id");
    let folder = fill(folder, |row| {
        in_capitals(row);
        row.insert("note".into(), row["start"].replace(".000s", ""));
    });

    // A line is put first, one is reworded and one removed, and all are retimed.
    let folder = folder.with("a.json", scene(1, &["Who goes there?", "Yes.", "Open the big gate now.", "Yes."]));
    let run =
        folder.run("check a.json --deny-warnings").fails(1, "\"Who goes there?\" is missing").fails(1, "has changed");
    assert_eq!(run.stdout, "a.json: failed, 2 warnings\n");
    let run = folder.run("strings a.json -o lines.csv").ok();
    assert_eq!((&*run.stdout, &*run.stderr), ("wrote lines.csv: 4 lines, 1 new, 1 changed, 1 other row kept\n", ""));
    assert_eq!(column(&folder, "id")[1..], ids);
    assert_eq!(column(&folder, "fr"), ["", "YES.", "OPEN THE GATE NOW.", "YES.", "FAREWELL."]);
    assert_eq!(column(&folder, "note"), ["", "0", "5", "10", "15"]);
    assert_eq!(column(&folder, "was"), ["", "", "Open the gate now.", "", ""]);
    assert_eq!(column(&folder, "start"), ["1.000s", "6.000s", "11.000s", "16.000s", ""]);
    folder.run("check a.json --deny-warnings").fails(1, "it was \"Open the gate now.\"");

    // A table of its own takes the translations along, and the mark too.
    folder.run("strings a.json -o copy.csv").ok();
    let copy = &rows(&folder, "copy.csv")[2];
    assert_eq!([&*copy["fr"], &copy["was"]], ["OPEN THE GATE NOW.", "Open the gate now."]);

    let folder = fill(folder, |row| {
        in_capitals(row);
        row.remove("was");
    });
    folder.run("check a.json --deny-hints").ok();
    assert_eq!(played(&folder, "a.json", "fr"), ["WHO GOES THERE?", "YES.", "OPEN THE BIG GATE NOW.", "YES."]);
}

#[test]
fn the_rows_of_other_files_are_kept() {
    let folder = Folder::new().with("a.json", scene(0, &["One."])).with("b.json", scene(0, &["Two."]));
    folder.run("strings a.json b.json -o lines.csv").ok();
    folder.run("strings b.json -o lines.csv").ok();
    assert_eq!(column(&folder, "source"), ["Two.", "One."]);
}

#[test]
fn nothing_is_written_over_what_would_be_lost() {
    let twice = r#"{ "tracks": [{ "type": "subtitle", "cues": [{ "start": 0, "end": 1, "id": "x", "text": "One." },
        { "start": 1, "end": 2, "id": "x", "text": "Two." }] }] }"#;
    let folder = Folder::new().with("twice.json", twice);
    folder.run("strings twice.json -o lines.csv").fails(1, "the id \"x\" is also that of \"One.\"");
    assert!(!folder.path("lines.csv").exists());
    folder.run("strings intro.json -o intro.json").fails(2, ".csv");
    for (text, cause) in [("name,price\nsword,5\n", "no table of lines"), ("id,source\na,\"b\nc,d\n", "none closes it")]
    {
        let folder = Folder::new().with("lines.csv", text);
        folder.run("strings intro.json -o lines.csv").fails(1, cause);
        assert_eq!(folder.read("lines.csv"), text.as_bytes());
    }
}

/// The French is the English with each `o` and `1` replaced.
#[test]
fn a_table_that_libreoffice_has_saved_gives_the_same_subtitles() {
    let tables: [&[u8]; 3] = [
        include_bytes!("../files/libreoffice/defaults.csv"),
        include_bytes!("../files/libreoffice/semicolons.csv"),
        include_bytes!("../files/libreoffice/utf-16.csv"),
    ];
    for table in tables {
        let folder =
            Folder::new().with("gate.json", include_str!("../files/libreoffice/gate.json")).with("lines.csv", table);
        folder.run("check gate.json --deny-hints").ok();
        let english = played(&folder, "gate.json", "en");
        let expected: Vec<_> = english.iter().map(|line| line.replace('o', "ö").replace('1', "2")).collect();
        assert_eq!((english.len(), played(&folder, "gate.json", "fr")), (21, expected));
        assert!(folder.run("strings gate.json -o lines.csv").ok().stdout.ends_with("22 lines, 0 new\n"));
    }
}

fn timed(lines: &[(u32, &str)]) -> String {
    let cue = |(start, text): &(u32, &str)| json!({ "start": start, "end": start + 2, "text": text });
    let cues: Vec<_> = lines.iter().map(cue).collect();
    format!(r#"{{ "tracks": [{}, {FRENCH_TRACK}] }}"#, json!({ "type": "subtitle", "language": "en", "cues": cues }))
}

/// Each line of `file` is translated as the second at which it starts.
fn translated(file: &str, scene: &str) -> Folder {
    let folder = Folder::new().with(file, scene);
    folder.run(&format!("strings {file} -o lines.csv")).ok();
    fill(folder, |row| _ = row.insert("fr".into(), format!("at {}", row["start"].replace(".000s", ""))))
}

#[track_caller]
fn shows_before_and_after_listing(folder: &Folder, file: &str, expected: &[&str]) {
    assert_eq!(played(folder, file, "fr"), expected);
    folder.run(&format!("strings {file} -o lines.csv")).ok();
    assert_eq!(played(folder, file, "fr"), expected);
}

#[test]
fn a_repeated_line_keeps_its_own_translation() {
    let before = timed(&[(2, "So."), (4, "Hello"), (6, "So.")]);
    let edits: [(&[_], &[_]); 7] = [
        (&[(4, "Hello"), (6, "So.")], &["at 4", "at 6"]),
        (&[(0, "Hello"), (2, "So.")], &["at 4", "at 6"]),
        (&[(0, "So."), (2, "So."), (4, "Hello"), (6, "So.")], &["So.", "at 2", "at 4", "at 6"]),
        (&[(6, "So."), (8, "Hello"), (10, "So.")], &["at 2", "at 4", "at 6"]),
        (&[(1, "So."), (4, "Hello"), (9, "So.")], &["at 2", "at 4", "at 6"]),
        (&[(4, "Hello"), (6, "So."), (9, "So.")], &["at 4", "at 6", "So."]),
        // Nothing tells which of the two this is.
        (&[(20, "So.")], &["So."]),
    ];
    for (lines, expected) in edits {
        for file in ["a.json", "renamed.json"] {
            let folder = translated("a.json", &before).with(file, timed(lines));
            shows_before_and_after_listing(&folder, file, expected);
        }
    }
}

#[test]
fn a_renamed_file_keeps_its_rows() {
    let folder = translated("a.json", &timed(&[(1, "So."), (5, "So.")]));
    let ids = column(&folder, "id");
    std::fs::rename(folder.path("a.json"), folder.path("b.json")).unwrap();
    shows_before_and_after_listing(&folder, "b.json", &["at 1", "at 5"]);
    assert_eq!(column(&folder, "id"), ids);
    assert_eq!(column(&folder, "scene file"), ["b.json", "b.json"]);
}

#[test]
fn files_of_one_name_have_rows_of_their_own() {
    let folder = translated("intro.json", &timed(&[(1, "Open the gate."), (3, "Bye")]));
    std::fs::create_dir(folder.path("b")).unwrap();
    let folder = folder.with("b/intro.json", timed(&[(1, "Open the gates.")]).replace("lines.csv", "../lines.csv"));
    shows_before_and_after_listing(&folder, "b/intro.json", &["Open the gates."]);
    assert_eq!(column(&folder, "scene file"), ["b/intro.json", "intro.json", "intro.json"]);
    shows_before_and_after_listing(&folder, "intro.json", &["at 1", "at 3"]);
}

#[test]
fn the_id_of_another_files_line_is_refused() {
    let with_id = |text| timed(&[(1, text)]).replace(r#""text""#, r#""id":"l1","text""#);
    let folder = translated("a.json", &with_id("Open.")).with("b.json", with_id("Who?"));
    let table = folder.read("lines.csv");
    assert_eq!(played(&folder, "b.json", "fr"), ["Who?"]);
    folder.run("check b.json --deny-warnings").fails(1, "in another file");
    folder.run("strings b.json -o lines.csv").fails(1, "the id \"l1\" is that of \"Open.\", in \"a.json\"");
    assert_eq!(folder.read("lines.csv"), table);
}

#[test]
fn a_row_found_by_time_alone_is_not_shown_and_goes_back_to_its_words() {
    let folder = translated("a.json", &timed(&[(1, "You can trust him.")])).with("a.json", timed(&[(1, "Run!")]));
    shows_before_and_after_listing(&folder, "a.json", &["Run!"]);
    let folder = folder.with("a.json", timed(&[(1, "Run!"), (4, "You can trust him.")]));
    folder.run("strings a.json -o lines.csv").ok();
    assert_eq!(played(&folder, "a.json", "fr"), ["Run!", "at 1"]);
    assert_eq!(column(&folder, "was"), ["", ""]);
}

#[test]
fn a_translation_has_the_placeholders_of_its_source() {
    let with = |text: &str| {
        fill(translated("a.json", &timed(&[(1, "{a}, {b}")])), |row| _ = row.insert("fr".into(), text.into()))
    };
    with("{b} {a} {b}").run("check a.json --deny-warnings").ok();
    for (text, cause) in [("{a} {c}", "\"{c}\" where"), ("{a} {b", "lacks the \"{b}\""), ("{a}{b}{c}", "has \"{c}\"")] {
        with(text).run("check a.json --deny-warnings").fails(1, cause).fails(1, "lines.csv:2");
    }
}

#[test]
fn a_new_speaker_does_not_get_the_old_ones_name() {
    let folder = translated("a.json", &scene(0, &["Hi"]));
    let folder = fill(folder, |row| _ = row.insert("speaker fr".into(), "Gardien".into()));
    let folder = folder.with("a.json", scene(0, &["Hi"]).replace("Mara", "Queen"));
    folder.run("check a.json --deny-warnings").fails(1, "from \"Mara\" to \"Queen\"");
    let trace = folder.run("play a.json --language fr --json").ok().json();
    assert_eq!(trace.iter().find(|line| line["kind"] == "subtitle_show").unwrap()["speaker"], "Queen");
    assert!(folder.run("strings a.json -o lines.csv").ok().stderr.contains("\"Gardien\" is taken out"));
    assert_eq!(column(&folder, "speaker fr"), [""]);
}

#[test]
fn a_copy_of_the_scenes_own_translation_does_not_go_stale_in_silence() {
    let german = r#"{ "type": "subtitle", "language": "de", "cues": [{ "start": 1, "end": 3, "text": "Hallo" }] }"#;
    let scene = timed(&[(1, "Hello")]).replace(FRENCH_TRACK, german);
    let folder = Folder::new().with("a.json", &scene);
    folder.run("strings a.json -o lines.csv").ok();
    assert_eq!(folder.run("strings a.json -o lines.csv").ok().stderr, "");
    let folder = folder.with("a.json", scene.replace("Hallo", "Guten Tag"));
    assert!(folder.run("strings a.json -o lines.csv").ok().stderr.contains("which is \"Guten Tag\""));
    assert_eq!(column(&folder, "de"), ["Hallo"]);
}

#[test]
fn a_first_table_is_asked_for_and_takes_a_list_of_languages() {
    let folder = Folder::new().with("a.json", scene(0, &["Hi"]));
    folder.run("check a.json").fails(1, "sparkcine strings");
    folder.run("strings a.json -o lines.csv --add es,de").ok();
    assert_eq!([column(&folder, "es"), column(&folder, "de")], [[""], [""]]);
}

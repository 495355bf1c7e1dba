//! Subtitle tracks and choices that take their text from a table.

use spark_formats::{Error, Loaded, to_json};
use spark_sequencer::{Player, SubtitleCue};

use crate::support::{check_outcome, content, draft, load_all, ms};

const SCENE: &str = r#"{ "variables": { "rich": true }, "markers": [{ "time": 9, "name": "toll", "hold": true, "choices": [
    { "id": "pay", "text": "Pay." }] }], "tracks": [{ "type": "subtitle", "language": "en", "when": "rich", "cues": [
    { "start": 1, "end": 4, "id": "halt", "speaker": "Keeper", "color": "red", "text": "Halt,\nfriend." },
    { "start": 5, "end": 8, "text": "=Ten gold to cross." }] },
    { "type": "subtitle", "language": "fr", "table": "lines.csv" }] }"#;

/// The second line's id has the FNV-1a hash of a zero byte and the text, worked out in Python.
const ROWS: [[&str; 4]; 4] = [
    ["id", "start", "source", "fr"],
    ["halt", "1.000s", "Halt,\nfriend.", "Halte ; \"là\",\nl'ami."],
    ["gate.2fdd4358", "5.000s", "'=Ten gold to cross.", "'=Dix pièces."],
    ["gate.toll.pay", "9.000s", "Pay.", "Payer."],
];
const FRENCH: [&str; 2] = ["Halte ; \"là\",\nl'ami.", "=Dix pièces."];

fn row(cells: &[&str], separator: &str) -> String {
    let spelt = |cell: &&str| match cell.contains(['"', '\n']) || cell.contains(separator) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_string(),
    };
    cells.iter().map(spelt).collect::<Vec<_>>().join(separator) + "\n"
}

fn table(separator: &str) -> String {
    ROWS.iter().map(|cells| row(cells, separator)).collect()
}

fn with(scene: &str, table: impl AsRef<[u8]>) -> Result<Loaded, Error> {
    load_all(&[("gate.json", scene.as_bytes()), ("lines.csv", table.as_ref())])
}

#[track_caller]
fn texts(outcome: &Result<Loaded, Error>) -> Vec<String> {
    let draft = outcome.as_ref().unwrap().draft();
    content!(draft, draft.tracks.len() - 1, Subtitle).cues.into_iter().map(|cue| cue.text).collect()
}

#[test]
fn a_translation_has_all_but_the_text_of_its_source() {
    let outcome = with(SCENE, table(","));
    check_outcome(&outcome, &[]);
    let loaded = outcome.unwrap();
    let mut halt: SubtitleCue = content!(loaded.draft(), 0, Subtitle).cues[0].clone().when("rich");
    halt.text = FRENCH[0].into();
    let toll = SubtitleCue::new(5.0, 8.0, FRENCH[1]).when("rich");
    assert_eq!(content!(loaded.draft(), 1, Subtitle).cues, [halt, toll]);
    assert_eq!(loaded.files()[1].to_str(), Some("lines.csv"));
    assert_eq!(draft(to_json(loaded.draft())), *loaded.draft());

    let mut player = Player::new(loaded.into_sequence());
    player.play();
    player.update(10.0, &mut ());
    for (language, text) in [("fr-CA", "Payer."), ("en", "Pay."), ("de", "Pay.")] {
        assert_eq!(player.set_language(language).choices()[0].text, text);
    }
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saves_it() {
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let each_row = |change: fn([&str; 4]) -> String| ROWS.map(change).concat();
    let texts_of_tables = [
        table(";"),
        table("\t"),
        format!("\u{feff}{}", table(";").replace('\n', "\r\n")),
        table(",").replace('\n', "\r"),
        table(",").trim_end().into(),
        format!("sep=;\n{}", table(";")),
        format!("Gate, second draft;;;\n;;;\n{}", table(";")),
        each_row(|[id, start, source, french]| row(&[french, "a note", source, start, id], ";")),
        each_row(|[id, _, source, french]| row(&["", source, id, french, "", ""], ",")),
        each_row(|cells| row(&cells, ",") + ",,,\n\n"),
        [0, 3, 1, 2].map(|index| row(&ROWS[index], ",")).concat(),
        table(",") + &table(","),
        table(",").replace("id,start,source,fr", "ID,Start, Source ,FR"),
        // Excel drops the apostrophe from a cell that is edited.
        table(",").replace("'=Dix", "=Dix"),
    ];
    for bytes in texts_of_tables.map(String::into_bytes).into_iter().chain([utf16(table("\t"))]) {
        let outcome = with(SCENE, &bytes);
        check_outcome(&outcome, &[]);
        assert_eq!(texts(&outcome), FRENCH, "{}", String::from_utf8_lossy(&bytes));
    }
    let legacy: Vec<_> = table(";").chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    check_outcome(&with(SCENE, &legacy), &[(3, "guessed")]);
    let named = with(&SCENE.replace(r#""table""#, r#""encoding": "windows-1252", "table""#), &legacy);
    check_outcome(&named, &[]);
    assert_eq!(texts(&named), FRENCH);
}

#[test]
fn a_table_that_cannot_be_trusted_is_an_error_at_its_line() {
    let refused = |table: String, line: usize, cause: &str| {
        let error = with(SCENE, table).unwrap_err();
        let found = error.diagnostics().iter().find(|diagnostic| diagnostic.message().contains(cause));
        assert_eq!(found.map(|found| found.line().unwrap_or(0)), Some(line), "{error}");
    };
    let good = table(",");
    refused(good.replace("Payer.", "Payer, bien sûr."), 6, "has 5 cells, but the header has 4");
    refused(good.replace("'=Dix", "\"Dix"), 5, "none closes it");
    refused(good.replace("Payer.", "\"Payer\" dit-il."), 6, "none closes it");
    refused(good.replace("Payer.", " \"Payer.\""), 6, "space between");
    refused(good.clone() + "halt,,Stop.,Stop.\n", 7, "the id \"halt\" is in line 2 too");
    refused(good.replace("source,fr", "source,fr,FR"), 1, "an earlier column");
    refused(good.replace("source", "english"), 1, "no header");
    refused(format!("\u{ef}\u{bb}\u{bf}{good}"), 1, "wrong encoding");
    refused(r#""id,""start"",""source"",""fr"""; "#.into(), 1, "in one cell");
    refused(String::new(), 1, "no header");
    refused("PK\x03\x04".into(), 0, "not CSV");
}

#[test]
fn a_line_that_is_missing_or_spoilt_shows_its_source() {
    let good = table(",");
    let cases = [
        (
            good.replace(&row(&ROWS[2], ","), ""),
            (4, "warning: the line \"=Ten gold to cross.\" is missing from lines.csv"),
        ),
        (good.replace("'=Dix pièces.", ""), (5, "the \"fr\" text of \"=Ten gold to cross.\" is missing")),
        (good.replace("'=Dix pièces.", "#NAME?"), (5, "took this text for a formula")),
        (good.replace("'=Dix pièces.", "Err:509"), (5, "took this text for a formula")),
    ];
    for (table, expected) in cases {
        let outcome = with(SCENE, table);
        check_outcome(&outcome, &[expected]);
        assert_eq!(texts(&outcome), [FRENCH[0], "=Ten gold to cross."]);
    }
    check_outcome(&with(SCENE, good.replace("Payer.", "")), &[(6, "text of \"Pay.\" is missing")]);
    check_outcome(&with(SCENE, good.replace("pièces", "pi?ces")), &[(5, "could not hold")]);
    check_outcome(&with(SCENE, good.replace(",fr", ",fr-FR")), &[(5, "no column \"fr\"")]);
}

#[test]
fn a_changed_source_is_reported_and_a_retime_is_not() {
    let outcome = with(&SCENE.replace("friend", "stranger"), table(","));
    check_outcome(&outcome, &[(3, "has changed...it was \"Halt,\\nfriend.\"")]);
    assert_eq!(texts(&outcome), FRENCH);
    check_outcome(&with(&SCENE.replace("Pay.", "Give in."), table(",")), &[(2, "has changed")]);

    let retimed = SCENE.replace(r#""start": 5"#, r#""start": 6"#);
    let outcome = with(&retimed, table(","));
    check_outcome(&outcome, &[]);
    assert_eq!(content!(outcome.unwrap().draft(), 1, Subtitle).cues[1].start, ms(6000));
    // With no id, a line is known by its likeness or by its time, which is too little to show the old translation.
    for (scene, text) in [(&*retimed, "Nine gold to cross."), (SCENE, "Away!")] {
        let outcome = with(&scene.replace("=Ten gold to cross.", text), table(","));
        check_outcome(&outcome, &[(4, "has changed...it was \"=Ten gold to cross.\"")]);
        assert_eq!(texts(&outcome)[1], text);
    }
    let renamed = load_all(&[("renamed.json", SCENE), ("lines.csv", &table(","))]);
    check_outcome(&renamed, &[]);
    assert_eq!(texts(&renamed), FRENCH);
}

#[test]
fn from_gives_included_lines_their_language() {
    let load = |fields: &str| {
        let scene = format!(
            r#"{{ "include": [{{ "file": "a.srt", "start": 2 }}], "tracks": [{{ "type": "subtitle", "table": "t" {fields} }}] }}"#
        );
        let table = "id,source,text id,speaker id\nx,Hello.,Halo.,Penjaga\n";
        load_all(&[("s", &*scene), ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHello.\n"), ("t", table)])
    };
    check_outcome(&load(r#", "language": "id""#), &[(1, "error...have no language...\"from\"")]);
    check_outcome(&load(r#", "language": "en", "from": "EN""#), &[(1, "into itself")]);
    check_outcome(&load(""), &[(1, "this track has no language")]);
    let loaded = load(r#", "language": "id", "from": "en""#).unwrap();
    for (language, text, speaker) in [("en", "Hello.", None), ("id", "Halo.", Some("Penjaga"))] {
        let shown = loaded.sequence().sampler().language(language).sample(3.5).subtitles;
        assert_eq!(
            shown.iter().map(|line| (&*line.text, line.speaker.as_deref())).collect::<Vec<_>>(),
            [(text, speaker)]
        );
    }
}

#[test]
fn no_line_is_translated_twice() {
    let track = r#"{ "type": "subtitle", "language": "fr", "table": "lines.csv" }"#;
    let outer = format!(r#"{{ "include": [{{ "file": "gate.json" }}], "tracks": [{track}] }}"#);
    let outcome = load_all(&[("outer.json", &*outer), ("gate.json", SCENE), ("lines.csv", &table(","))]);
    check_outcome(&outcome, &[]);
    assert_eq!(outcome.unwrap().sequence().sampler().language("fr").sample(2.0).subtitles.len(), 1);
    check_outcome(&with(&SCENE.replace(track, &format!("{track}, {track}")), table(",")), &[(5, "an earlier track")]);
    check_outcome(&with(&SCENE.replace(r#""table""#, r#""cues": [], "table""#), table(",")), &[(5, "only one of")]);
}

#[test]
fn a_track_with_a_name_translates_its_namesakes_alone() {
    let scene = r#"{ "tracks": [
        { "type": "subtitle", "language": "en", "cues": [{ "start": 0, "end": 2, "text": "Go." }] },
        { "type": "subtitle", "language": "en", "name": "Notes", "enabled": false, "cues": [{ "start": 0, "end": 2, "text": "Why?" }] },
        { "type": "subtitle", "language": "fr", "table": "lines.csv" },
        { "type": "subtitle", "language": "fr", "name": "Notes", "enabled": false, "table": "lines.csv" }] }"#;
    let outcome = with(scene, "id,source,fr\na,Go.,Va.\nb,Why?,Pourquoi ?\n");
    assert_eq!(texts(&outcome), ["Pourquoi ?"]);
    assert_eq!(content!(outcome.unwrap().draft(), 2, Subtitle).cues, [SubtitleCue::new(0.0, 2.0, "Va.")]);
}

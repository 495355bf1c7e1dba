//! The same text, as other systems save it.

use spark_formats::Loader;

use crate::support::{check, check_outcome, content, draft, load_with};

const JSON: &str = "// Grüße\n{\n\"name\": \"Déjà 🌊\", // so\n\"duration\": 2,\n}\n";
const SRT: &str = "1\n00:00:01,000 --> 00:00:03,000\nDéjà 🌊\nvu\n\n2\n00:00:04,000 --> 00:00:05,000\nOui.\n";
const VTT: &str = "WEBVTT\n\n00:01.000 --> 00:03.000\n<v Zoë>Déjà 🌊\nvu\n";

#[test]
fn unicode_and_line_endings_change_nothing() {
    for text in [JSON, SRT, VTT] {
        for (ending, mark) in
            ["\n", "\r\n", "\r", "\r\r\n"].iter().flat_map(|ending| [(ending, ""), (ending, "\u{feff}")])
        {
            let saved = format!("{mark}{}", text.replace('\n', ending));
            let mut forms: Vec<Vec<u8>> = vec![
                saved.clone().into(),
                saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ];
            if !mark.is_empty() {
                forms.push(saved.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect());
            }
            for bytes in forms {
                check(&bytes, &[]);
                assert_eq!(draft(&bytes), draft(text), "{saved:?}");
            }
        }
    }
}

fn srt(text: &[u8]) -> Vec<u8> {
    [b"1\n00:00:01,000 --> 00:00:09,000\n", text].concat()
}

#[test]
fn a_legacy_encoding_is_guessed_with_a_warning() {
    let cases: [(&[u8], _, _); 3] = [
        (b"\x93D\xe9j\xe0 vu\x94, se\xf1or.", "“Déjà vu”, señor.", "windows-1252"),
        (b"\xcf\xee\xe4\xed\xff\xf2\xfc \xff\xea\xee\xf0\xfc!", "Поднять якорь!", "windows-1251"),
        (b"\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\x81\x42", "こんにちは。", "Shift_JIS"),
    ];
    for (bytes, text, encoding) in cases {
        check(srt(bytes), &[(3, &format!("warning...{encoding}"))]);
        assert_eq!(content!(draft(srt(bytes)), 0, Subtitle).cues[0].text, text);
    }
}

#[test]
fn a_named_encoding_settles_the_guess_and_leaves_unicode_alone() {
    for bytes in [b"\xe4\xe0", "да".as_bytes()] {
        let outcome = load_with(Loader::new().encoding("cp1251"), &[("a", srt(bytes))]);
        check_outcome(&outcome, &[]);
        assert_eq!(content!(outcome.unwrap().draft(), 0, Subtitle).cues[0].text, "да");
    }
    check_outcome(&load_with(Loader::new().encoding("klingon"), &[("a", SRT)]), &[(0, "unknown encoding")]);
}

#[test]
fn a_stray_byte_in_utf8_is_an_error_at_its_line() {
    check(srt(&["Déjà\n".as_bytes(), b"vu\xff"].concat()), &[(4, "error...UTF-8")]);
}

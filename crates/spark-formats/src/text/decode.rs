//! From bytes to text, in whatever encoding they were saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Text, with U+FFFD for whatever could not be decoded.
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) encoding: &'static str,
    /// Nothing in the file says which encoding it has, and several could fit.
    pub(crate) guessed: bool,
    /// Some bytes are not valid in the encoding.
    pub(crate) damaged: bool,
}

pub(crate) const ENCODING_HELP: &str = "use a name like windows-1252, shift_jis or gbk";

pub(crate) fn encoding_named(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// `legacy` is the encoding of text that is not Unicode, if the user has named it.
pub(crate) fn decode(bytes: Cow<'_, [u8]>, legacy: Option<&'static Encoding>) -> Decoded {
    match *bytes {
        [0xff, 0xfe, 0, 0, ..] => return utf32(&bytes[4..], u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] => return utf32(&bytes[4..], u32::from_be_bytes),
        _ => {}
    }
    let marked = Encoding::for_bom(&bytes).or_else(|| Some((unmarked_utf16(&bytes)?, 0)));
    if let Some((encoding, skip)) = marked {
        return in_encoding(&bytes[skip..], encoding);
    }
    match String::from_utf8(bytes.into_owned()) {
        Ok(text) => Decoded { text, encoding: UTF_8.name(), guessed: false, damaged: false },
        Err(error) => match (error.as_bytes(), legacy) {
            (bytes, Some(encoding)) => in_encoding(bytes, encoding),
            (bytes, None) if is_mostly_utf8(bytes) => in_encoding(bytes, UTF_8),
            (bytes, None) => Decoded { guessed: true, ..in_encoding(bytes, guess(bytes)) },
        },
    }
}

fn in_encoding(bytes: &[u8], encoding: &'static Encoding) -> Decoded {
    let (text, damaged) = encoding.decode_without_bom_handling(bytes);
    // Saving with a mark twice over leaves a second one.
    Decoded { text: text.trim_start_matches('\u{feff}').into(), encoding: encoding.name(), guessed: false, damaged }
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Decoded {
    let (units, rest) = bytes.as_chunks();
    let letters = units.iter().map(|bytes| char::from_u32(unit(*bytes))).chain(rest.first().map(|_| None));
    let damaged = letters.clone().any(|letter| letter.is_none());
    let text = letters.map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    Decoded { text, encoding: "UTF-32", guessed: false, damaged }
}

/// Every format of ours starts with ASCII, which UTF-16 pairs with zeros.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Reading such a file in another encoding would garble all that is right in it.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        let accents = chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        (good + accents, bad + usize::from(!chunk.invalid().is_empty()))
    });
    good >= 2 * bad
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 64 << 10;
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let end = bytes.len().min(start + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

//! Turning a file's bytes into text, and saying what was in doubt.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::Encoding;

use crate::diagnostic::Severity;
use crate::report::Report;
use crate::text::{self, Source};

/// What decoding was not sure of. It is reported only once the text has proved to be of a kind that is read.
pub(crate) enum Doubt {
    /// Some bytes are not valid in this encoding.
    Damaged(&'static str),
    Guessed(&'static str),
}

/// `legacy` is the encoding of text that is not Unicode, if the user has named it.
pub(crate) fn decode_file(
    path: &Path,
    bytes: Cow<'_, [u8]>,
    legacy: Option<&'static Encoding>,
) -> (Source, Option<Doubt>) {
    let decoded = text::decode(bytes, legacy);
    let doubt = match (decoded.damaged, decoded.guessed) {
        (true, _) => Some(Doubt::Damaged(decoded.encoding)),
        (false, true) => Some(Doubt::Guessed(decoded.encoding)),
        (false, false) => None,
    };
    (Source::new(path.into(), decoded.text), doubt)
}

impl Doubt {
    pub(crate) fn report(self, source: &Source, report: &Report) {
        let first = |wanted: fn(char) -> bool| (source, source.text.find(wanted).map_or(0..0, |at| at..at));
        match self {
            Self::Damaged(encoding) => {
                let message = format_args!("the file is in {encoding}, but the bytes here are not valid in that");
                let help = Some("retype this, and save the file as UTF-8".into());
                report.in_text(Severity::Error, first(|letter| letter == char::REPLACEMENT_CHARACTER), message, help);
            }
            Self::Guessed(encoding) => {
                let message = format_args!("the file is not Unicode, so its encoding was guessed to be {encoding}");
                let help = Some("if the letters here are wrong, save the file as UTF-8 or name its encoding".into());
                report.in_text(Severity::Warning, first(|letter| !letter.is_ascii()), message, help);
            }
        }
    }
}

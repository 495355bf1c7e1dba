//! Picking the language that best serves a player.
//!
//! Names are read as BCP 47 tags, such as `zh-Hant-TW`, or as POSIX locales, such as `pt_BR.UTF-8`. Any other name still
//! finds itself.

use alloc::string::String;
use core::cmp::Reverse;

/// Codes that name one language.
const ALIASES: [(&str, &str); 4] = [("no", "nb"), ("iw", "he"), ("in", "id"), ("tl", "fil")];
/// Where Chinese is written in each script. `CHT` and `CHS` are Windows' old names.
const TRADITIONAL: [&str; 4] = ["TW", "HK", "MO", "CHT"];
const SIMPLIFIED: [&str; 4] = ["CN", "SG", "MY", "CHS"];
/// The code of Latin America, and the regions whose Spanish is that.
const LATIN_AMERICA: &str = "419";
const LATIN_AMERICAN: [&str; 22] = [
    "AR", "BO", "BR", "BZ", "CL", "CO", "CR", "CU", "DO", "EC", "GT", "HN", "MX", "NI", "PA", "PE", "PR", "PY", "SV",
    "US", "UY", "VE",
];

struct Tag<'a> {
    language: &'a str,
    /// As written, or as a locale's modifier or a Chinese region implies.
    script: Option<&'a str>,
    region: Option<&'a str>,
}

/// How well a language serves someone who wants another. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    is_same: bool,
    script: Fit,
    region: Fit,
    shared_subtags: usize,
    has_no_other_subtags: bool,
}

/// How a script or a region suits the one that is wanted, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Other,
    /// Both lie in Latin America.
    Neighbour,
    Unstated,
    /// It is Latin America, in which the wanted one lies.
    Around,
    Same,
}

/// The first of those that serve best, unless none serves at all.
pub(crate) fn best_language<'a, Id: Ord>(known: impl Iterator<Item = (Id, &'a str)>, wanted: &str) -> Option<Id> {
    let (_, Reverse(id)) = known.filter_map(|(id, known)| Some((likeness(known, wanted)?, Reverse(id)))).max()?;
    Some(id)
}

/// Whether `known` would play for someone who wants `wanted`, other than as a fallback.
pub fn language_serves(known: &str, wanted: &str) -> bool {
    likeness(known, wanted).is_some()
}

/// What the spellings of one language have in common: case is ignored, and `_` is `-`.
pub fn language_key(name: &str) -> String {
    name.to_ascii_lowercase().replace('_', "-")
}

fn likeness(known: &str, wanted: &str) -> Option<Likeness> {
    let known_tag = Tag::parse(known);
    let wanted_tag = Tag::parse(wanted);
    let script = match known_tag.script.zip(wanted_tag.script) {
        Some((known, wanted)) if known.eq_ignore_ascii_case(wanted) => Fit::Same,
        Some(_) => Fit::Other,
        None => Fit::Unstated,
    };
    // Readers of one Chinese script are better served by the fallback than by the other script.
    let is_unreadable = script == Fit::Other && wanted_tag.language.eq_ignore_ascii_case("zh");
    if is_unreadable || !known_tag.language.eq_ignore_ascii_case(wanted_tag.language) {
        return None;
    }
    let pairs = subtags(known).zip(subtags(wanted));
    let shared_subtags = pairs.take_while(|(known, wanted)| known.eq_ignore_ascii_case(wanted)).count();
    let has_no_other_subtags = shared_subtags == subtags(known).count();
    Some(Likeness {
        is_same: has_no_other_subtags && shared_subtags == subtags(wanted).count(),
        script,
        region: region_fit(known_tag.region, wanted_tag.region),
        shared_subtags,
        has_no_other_subtags,
    })
}

fn region_fit(known: Option<&str>, wanted: Option<&str>) -> Fit {
    let is_latin_american = |region: &str| region == LATIN_AMERICA || is_among(region, &LATIN_AMERICAN);
    match (known, wanted) {
        (None, _) => Fit::Unstated,
        (Some(known), Some(wanted)) if known.eq_ignore_ascii_case(wanted) => Fit::Same,
        (Some(LATIN_AMERICA), Some(wanted)) if is_latin_american(wanted) => Fit::Around,
        (Some(known), Some(wanted)) if is_latin_american(known) && is_latin_american(wanted) => Fit::Neighbour,
        _ => Fit::Other,
    }
}

impl<'a> Tag<'a> {
    fn parse(name: &'a str) -> Self {
        // A POSIX locale may end in an encoding and a modifier.
        let bare = name.split(['.', '@']).next().unwrap_or_default();
        let mut parts = subtags(bare).peekable();
        let written = parts.next().unwrap_or_default();
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(written));
        let language = alias.map_or(written, |(_, language)| language);
        let script = parts.next_if(|part| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let region = parts.next_if(|part| matches!(part.len(), 2 | 3));
        let implied_script = match region.filter(|_| language.eq_ignore_ascii_case("zh")) {
            Some(region) if is_among(region, &TRADITIONAL) => Some("Hant"),
            Some(region) if is_among(region, &SIMPLIFIED) => Some("Hans"),
            _ if name.ends_with("@latin") => Some("Latn"),
            _ if name.ends_with("@cyrillic") => Some("Cyrl"),
            _ => None,
        };
        Self { language, script: script.or(implied_script), region }
    }
}

fn subtags(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '_'])
}

fn is_among(region: &str, regions: &[&str]) -> bool {
    regions.iter().any(|other| other.eq_ignore_ascii_case(region))
}

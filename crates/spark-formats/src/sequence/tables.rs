//! The subtitle tracks that take their text from a table. They are filled last, as they translate the other tracks.

use std::collections::HashSet;

use super::table::Reader;
use super::tracks::subtitle::read_encoding;
use crate::language::language_key;
use crate::places::Part;
use crate::provenance::Provenance;
use crate::strings::{TableTrack, translate};

pub(super) fn fill_from_tables(reader: &Reader<'_>, part: &mut Part) {
    let mut seen = HashSet::new();
    for index in 0..part.draft.tracks.len() {
        let entry = &part.places.tracks[index];
        // An include's have been filled already.
        if !(matches!(entry.provenance, Provenance::Own { .. }) && entry.place.names_a_table()) {
            continue;
        }
        let place = entry.place.clone();
        let Some((node, file)) = place.node(&[]).and_then(|node| Some((node, node.get("table")?))) else { continue };
        let track = &part.draft.tracks[index];
        if let Some(language) = &track.language
            && !seen.insert((language_key(language), track.name.clone(), track.when.clone()))
        {
            let help = "keep one, or give each the \"name\" of the track that it translates";
            file.error("an earlier track translates the same lines into this language", Some(help.into()));
        }
        if node.is_faulty() {
            continue;
        }
        let table = reader.files.open_table(file, node.get("encoding").and_then(read_encoding));
        if node.is_faulty() {
            continue;
        }
        let fill = || translate(part, TableTrack { index, node, table });
        // What a table lacks is about to be added to it.
        if reader.files.is_listing_lines() {
            node.document.report.without_warnings(fill)
        } else {
            fill()
        };
    }
}

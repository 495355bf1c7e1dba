//! Finding the names that a manifest lacks. Each is reported once for each file, where it is first met.

use std::collections::HashSet;
use std::path::Path;

use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{PathStep, Sequence, Track, TrackKind};

use super::names::NameKind;
use super::read::Manifest;
use crate::diagnostic::Severity;
use crate::expansion::{Expansion, Mention};
use crate::family::Family;
use crate::places::Place;
use crate::report::Report;
use crate::role_sites::report_role;
use crate::text::{did_you_mean, nearest_within, quote};

pub(crate) fn check_names<'a>(
    manifest: &Manifest,
    family: &Family<'a>,
    expansion: &Expansion<'a>,
    sequence: &Sequence,
    report: &Report,
) {
    let mut checker = Checker { manifest, report, seen: HashSet::new() };
    checker.check_roles(expansion, sequence);
    for member in &family.members {
        for (role, place) in member.spawn_places() {
            if let Some(spawn) = &role.spawn {
                checker.check(NameKind::Prefab, &spawn.prefab, place, &[Field("spawn"), Field("prefab")]);
            }
        }
        member.tracks().for_each(|(track, place)| checker.check_track(track, place));
    }
    // A child's choices are never offered.
    for (marker, place) in family.root().markers() {
        for (index, choice) in marker.choices.iter().enumerate() {
            for (language, _) in &choice.translations {
                checker.check(NameKind::Language, language, place, &[Field("choices"), Index(index), Field("text")]);
            }
        }
    }
}

struct Checker<'a, 'm> {
    manifest: &'m Manifest,
    report: &'m Report,
    seen: HashSet<(NameKind, &'a str, &'a Path)>,
}

struct Complaint {
    message: String,
    help: String,
}

impl<'a> Checker<'a, '_> {
    fn check_track(&mut self, track: &'a Track, place: &'a Place) {
        if let Some(language) = &track.language {
            self.check(NameKind::Language, language, place, &[Field("language")]);
        }
        let (kind, list, field, names): (_, _, _, Vec<&str>) = match &track.kind {
            TrackKind::Property(set) => {
                return self.check(NameKind::Property, &set.property, place, &[Field("property")]);
            }
            TrackKind::Event(it) => (NameKind::Event, "cues", "name", it.cues.iter().map(|cue| &*cue.name).collect()),
            TrackKind::Audio(it) => (NameKind::Sound, "cues", "sound", it.cues.iter().map(|cue| &*cue.sound).collect()),
            TrackKind::Clip(it) => (NameKind::Clip, "clips", "clip", it.clips.iter().map(|clip| &*clip.clip).collect()),
            TrackKind::Span(it) => (NameKind::Span, "spans", "name", it.spans.iter().map(|span| &*span.name).collect()),
            _ => return,
        };
        for (index, name) in names.into_iter().enumerate() {
            self.check(kind, name, place, &[Field(list), Index(index), Field(field)]);
        }
    }

    fn check(&mut self, kind: NameKind, name: &'a str, place: &'a Place, path: &[PathStep]) {
        if let Some(Complaint { message, help }) = self.complaint(kind, name, place) {
            place.report(self.report, Severity::Error, path, &message, Some(help));
        }
    }

    fn check_roles(&mut self, expansion: &Expansion<'a>, sequence: &Sequence) {
        let mut exempt: HashSet<&str> = sequence.virtual_roles().collect();
        let mut declarations = Vec::new();
        for (instance, used) in expansion.instances() {
            for (role, place) in used.member.roles() {
                if role.spawn.is_some() {
                    exempt.insert(expansion.role(instance, &role.name));
                }
                // An export declares all its scenery. The game needs only what a track or a stated role refers to.
                if !matches!(place, Place::MadeFrom(..)) {
                    declarations.push(Mention { instance, written: &role.name, place });
                }
            }
        }
        let parents = expansion.parent_mentions().filter(|mention| !matches!(mention.place, Place::MadeFrom(..)));
        for mention in declarations.into_iter().chain(parents).chain(expansion.track_mentions()) {
            let name = expansion.role(mention.instance, mention.written);
            if !exempt.contains(name)
                && let Some(Complaint { message, help }) = self.complaint(NameKind::Role, name, mention.place)
            {
                report_role(expansion, mention, self.report, Severity::Error, &message, help);
            }
        }
    }

    /// `None` if the name is known or not checked, or has been complained of.
    fn complaint(&mut self, kind: NameKind, name: &'a str, place: &'a Place) -> Option<Complaint> {
        let list = self.manifest.lists.get(&kind)?;
        if self.report.is_stopped() || !self.seen.insert((kind, name, place.file())) || list.contains(&kind.key(name)) {
            return None;
        }
        let add = || format!("add it to \"{}\" in {}", kind.field(), self.manifest.file.display());
        let help = nearest_within(name, &list.exact, |length| (length / 4).min(2)).map_or_else(add, did_you_mean);
        Some(Complaint { message: format!("the game has no {} {}", kind.noun(), quote(name)), help })
    }
}

//! Reporting the problems that building finds, at the places where they were written.

use std::ops::Range;
use std::path::Path;

use spark_sequencer::__internal::is_in_variable_name;
use spark_sequencer::PathStep::{Field, Index};
use spark_sequencer::{Draft, EventCue, EventTrack, PathStep, Problem, Sequence, Time, TrackKind};

use crate::diagnostic::Severity;
use crate::family::Family;
use crate::json::Node;
use crate::limits;
use crate::places::{Entry, Place, Places};
use crate::report::Report;

use crate::text::{choices, did_you_mean, nearest};

/// How far the recorded places lead along a problem's path.
struct Site<'a> {
    /// Those of the innermost sequence on the path.
    places: &'a Places,
    draft: &'a Draft,
    /// The track, marker or role, if the path leads into one.
    entry: Option<&'a Entry>,
    place: &'a Place,
    /// The steps beyond `place`.
    rest: &'a [PathStep],
    /// The whole path within `draft`.
    path: &'a [PathStep],
}

/// Builds the draft that was read from `file`, or reports why it does not build.
pub(crate) fn build(family: &Family<'_>, places: &Places, file: &Path, report: &Report) -> Option<Sequence> {
    let built = family.root().draft.build();
    if let Err(error) = &built {
        report_problems(family, places, error.problems(), report);
        if report.errors() == 0 {
            report.in_file(Severity::Error, file, error, None);
        }
    }
    built.ok()
}

/// Reports problems, but for those that only echo an error of reading.
fn report_problems(family: &Family<'_>, places: &Places, problems: &[Problem], report: &Report) {
    let variables = Variables::of(family);
    let mut found = Vec::new();
    // Finding a key takes a walk along its list, so no more are found than could be listed.
    for problem in problems.iter().take(limits::DIAGNOSTICS + 1) {
        let site = locate(places, family.root().draft, problem.path());
        let names = names_for(&site);
        // The clauses of a joined condition have been checked one by one.
        let is_joined = site.rest == [Field("when")] && site.entry.is_some_and(|entry| entry.has_joined_condition);
        if (site.places.incomplete && names.is_some()) || (is_joined && report.errors() > 0) {
            continue;
        }
        let Some(node) = node_of(&site, problem) else {
            report.in_file(Severity::Error, site.place.file(), problem, None);
            continue;
        };
        if !is_echo(&site, node) {
            found.push((node, problem, names, is_joined, site));
        }
    }
    for (node, problem, names, is_joined, site) in found {
        let included = included_help(node, site.places.root.file());
        match site.rest {
            [.., Field("when")] if !is_joined => variables.report_condition(node, problem, included),
            [.., Field("set")] => variables.report_assignment(node, problem),
            _ => {
                let unknown = node.as_text().zip(names).filter(|(written, names)| !names.contains(&&**written));
                let help = unknown.and_then(|(written, names)| choices(&written, &names));
                node.error(problem.message(), help.or(included));
            }
        }
    }
}

/// Checks each condition that an include joined to another. Apart, their errors have places, and the brackets of one
/// cannot close those of the next.
pub(crate) fn check_clauses(family: &Family<'_>, report: &Report) {
    let places = family.members.iter().filter_map(|member| member.places);
    let clauses: Vec<_> = places.flat_map(|places| &places.clauses).collect();
    if clauses.is_empty() {
        return;
    }
    let cues = clauses.iter().map(|clause| EventCue::new(Time::ZERO, "clause").when(&*clause.text));
    let mut trial = Draft::new("").track("", cues.fold(EventTrack::new(), EventTrack::cue));
    trial.variables = family.variables();
    let Err(error) = trial.build() else { return };
    let variables = Variables::of(family);
    for problem in error.problems().iter().take(limits::DIAGNOSTICS + 1) {
        let [.., Field("cues"), Index(index), Field("when")] = *problem.path() else { continue };
        let owner = &clauses[index].owner;
        match owner.node(&[Field("when")]) {
            Some(node) => variables.report_condition(node, problem, None),
            None => report.in_file(Severity::Error, owner.file(), problem.message(), None),
        }
    }
}

fn locate<'a>(places: &'a Places, draft: &'a Draft, path: &'a [PathStep]) -> Site<'a> {
    if let [Field("tracks"), Index(track), Field("clips"), Index(clip), Field("sequence"), ref rest @ ..] = *path
        && !rest.is_empty()
        && let Some(places) = places.tracks.get(track).and_then(|entry| entry.children.get(clip))
        && let TrackKind::Sequence(children) = &draft.tracks[track].kind
    {
        return locate(places, &children.clips[clip].sequence, rest);
    }
    let entry = match *path {
        [Field("tracks"), Index(index), ..] => places.tracks.get(index),
        [Field("markers"), Index(index), ..] => places.markers.get(index),
        [Field("roles"), Index(index), ..] => places.roles.get(index),
        _ => None,
    };
    let place = match (entry, path) {
        (Some(entry), [Field("roles"), _, Field("spawn"), ..]) => entry.place_of_spawn(),
        (Some(entry), _) => &entry.place,
        (None, _) => &places.root,
    };
    let rest = if entry.is_some() { &path[2..] } else { path };
    Site { places, draft, entry, place, rest, path }
}

/// `None` if the file is not JSON.
fn node_of<'a>(site: &Site<'a>, problem: &Problem) -> Option<Node<'a>> {
    // An include may have declared it.
    let mut declarations = site.places.variables.iter().filter(|_| site.path == [Field("variables")]);
    match declarations.find(|(name, _)| is_about(problem, name)) {
        Some((_, declaration)) => declaration.place.node(&[]),
        None => site.place.node(site.rest),
    }
}

/// A path has no step for a variable, but it is the first thing that the message quotes.
fn is_about(problem: &Problem, variable: &str) -> bool {
    let message = problem.message();
    message.find('"').is_some_and(|quote| message[quote..].starts_with(&format!("{variable:?}")))
}

/// Where in its condition a problem is, in characters from 1.
fn column_of(problem: &Problem) -> Option<usize> {
    problem.message().strip_prefix("at column ")?.split(' ').next()?.parse().ok()
}

/// Whether what is wrong with `node` has been reported already.
fn is_echo(site: &Site<'_>, node: Node<'_>) -> bool {
    // A key that was kept has its time and its value, whatever else was wrong with it.
    let is_span_value = matches!(site.rest, [.., Field("values"), Index(_)]);
    let is_kept_key = matches!(site.rest, [.., Index(_)]) && !is_span_value && node.get("time").is_some();
    // The default may be a choice that was left out.
    let has_lost_choices = site.rest == [Field("default")]
        && site.place.node(&[]).and_then(|marker| marker.get("choices")).is_some_and(Node::is_faulty);
    let has_lost_end = site.rest.last() == Some(&Field("blendOut"))
        && site.place.node(&[]).and_then(|layer| layer.get("end")).is_some_and(Node::is_faulty);
    has_lost_choices || has_lost_end || (node.is_faulty() && !is_kept_key)
}

fn included_help(node: Node<'_>, assembled_in: &Path) -> Option<String> {
    let is_included = *node.document.source.path != *assembled_in;
    is_included.then(|| format!("if this file is right alone, see how {} includes it", assembled_in.display()))
}

/// What the field at the end of the path may name, if it names something.
fn names_for<'a>(&Site { draft, rest, path, .. }: &Site<'a>) -> Option<Vec<&'a str>> {
    let cameras = draft.tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
    let mut names: Vec<&str> = match (path, rest) {
        (_, [Field("shots"), Index(_)] | [Field("shots"), Index(_), Field("camera")]) => {
            cameras.map(|track| &*track.name).collect()
        }
        (_, [Field("goto")] | [Field("choices"), Index(_), Field("goto")]) => {
            draft.markers.iter().map(|marker| &*marker.name).chain(["end"]).collect()
        }
        ([Field("markers"), Index(marker), Field("default")], _) => {
            draft.markers.get(*marker)?.choices.iter().map(|choice| &*choice.id).collect()
        }
        _ => return None,
    };
    names.retain(|name| !name.is_empty());
    Some(names)
}

/// What conditions and choices may name.
struct Variables {
    names: Vec<String>,
    /// Whether some may be missing for being unreadable.
    is_incomplete: bool,
}

impl Variables {
    fn of(family: &Family<'_>) -> Self {
        Self { names: family.variables().into_keys().collect(), is_incomplete: family.is_incomplete() }
    }

    fn report_condition(&self, condition: Node<'_>, problem: &Problem, other_help: Option<String>) {
        let text = condition.as_text().unwrap_or_default();
        let Some(word) = column_of(problem).map(|column| word_at(&text, column)).filter(|_| !text.is_empty()) else {
            return condition.error(problem.message(), other_help);
        };
        let name = &text[word.clone()];
        let is_undeclared = problem.message().ends_with(&format!("no variable named {name:?}"));
        if !(is_undeclared && self.is_incomplete) {
            let help = is_undeclared.then(|| self.help_for(name));
            condition.report_within(word, Severity::Error, problem.message(), help.or(other_help));
        }
    }

    fn report_assignment(&self, set: Node<'_>, problem: &Problem) {
        let mut members = set.members().filter_map(|(node, value)| Some((node.as_text()?, node, value)));
        match members.find(|(name, ..)| is_about(problem, name)) {
            Some((name, _, value)) if self.names.iter().any(|known| *known == name) => {
                value.error(problem.message(), None);
            }
            Some(_) if self.is_incomplete => {}
            Some((name, node, _)) => node.error(problem.message(), Some(self.help_for(&name))),
            None => set.error(problem.message(), None),
        }
    }

    fn help_for(&self, undeclared: &str) -> String {
        nearest(undeclared, &self.names).map_or_else(|| "declare it in \"variables\"".into(), did_you_mean)
    }
}

/// The bytes of the word that starts at `column`, which counts characters from 1, or else of the one character there.
fn word_at(text: &str, column: usize) -> Range<usize> {
    let start = text.char_indices().nth(column.saturating_sub(1)).map_or(text.len(), |(start, _)| start);
    let rest = &text[start..];
    let word = rest.find(|letter| !is_in_variable_name(letter)).unwrap_or(rest.len());
    start..start + word.max(rest.chars().next().map_or(0, char::len_utf8))
}

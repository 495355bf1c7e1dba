//! Roles that are a slip of the finger away from a declared one.

use std::collections::{BTreeSet, HashSet};

use crate::diagnostic::Severity;
use crate::expansion::Expansion;
use crate::report::Report;
use crate::role_sites::report_role;
use crate::text::{did_you_mean, quote};

/// How many pairs of names are compared, which bounds the work.
const MOST_COMPARISONS: usize = 2_000_000;
/// Too many other words lie one letter from a shorter one.
const SHORTEST_TO_MISSPELL: usize = 4;
/// A word this short in a name tells a side or a sibling.
const LONGEST_TAG: usize = 2;
/// A longer name is made by a program.
const LONGEST_TO_MISSPELL: usize = 64;

pub(super) fn hint_at_misspelt_roles(expansion: &Expansion<'_>, report: &Report) {
    let mut declared = BTreeSet::new();
    for (id, instance) in expansion.instances() {
        declared.extend(instance.member.draft.roles.iter().map(|role| expansion.role(id, &role.name)));
    }
    let spelt = |name: &str| (name.len() <= LONGEST_TO_MISSPELL).then(|| name.chars().collect::<Vec<_>>());
    let candidates: Vec<_> = declared.iter().filter_map(|name| Some((*name, spelt(name)?))).collect();

    let mut seen = HashSet::new();
    for mention in expansion.parent_mentions().chain(expansion.track_mentions()) {
        let name = expansion.role(mention.instance, mention.written);
        if declared.contains(name) || !seen.insert(name) {
            continue;
        }
        if seen.len().saturating_mul(candidates.len()) > MOST_COMPARISONS || !report.has_room_for_hints() {
            return;
        }
        let Some(letters) = spelt(name) else { continue };
        if let Some((meant, _)) = candidates.iter().find(|(_, known)| is_slip(&letters, known)) {
            let message = format!("the role {} is not declared, but {} is", quote(name), quote(meant));
            let help = format!("{} If not, declare this one in \"roles\" too", did_you_mean(meant));
            report_role(expansion, mention, report, Severity::Hint, &message, help);
        }
    }
}

/// Whether they differ in case alone, or by one letter that is wrong, missing, extra or swapped with the next.
fn is_slip(written: &[char], known: &[char]) -> bool {
    if written.len().abs_diff(known.len()) > 1 {
        return false;
    }
    let lower = |letter: &char| letter.to_lowercase();
    if written.iter().flat_map(lower).eq(known.iter().flat_map(lower)) {
        return true;
    }
    let same_start = written.iter().zip(known).take_while(|(one, other)| one == other).count();
    let rests = written[same_start..].iter().rev().zip(known[same_start..].iter().rev());
    let same_end = rests.take_while(|(one, other)| one == other).count();
    let wrong = &written[same_start..written.len() - same_end];
    let right = &known[same_start..known.len() - same_end];

    // `guard2` is a sibling of `guard1` and of `guard`, and `hand_r` and `handR` are of `hand_l` and `handL`.
    let is_numbered = wrong.iter().chain(right).all(char::is_ascii_digit);
    let is_boundary = |letter: Option<&char>| letter.is_none_or(|letter| !letter.is_alphanumeric());
    let before = known[..same_start].last();
    let after = known.get(known.len() - same_end);
    let is_slip = match (wrong, right) {
        _ if is_numbered => false,
        ([first, second], [one, other]) => first == other && second == one && known.len() >= SHORTEST_TO_MISSPELL - 1,
        ([one], [other]) if one.is_alphabetic() && other.is_alphabetic() && is_boundary(after) => {
            let is_own_word = is_boundary(before) || (one.is_uppercase() && other.is_uppercase());
            !is_own_word && known.len() >= SHORTEST_TO_MISSPELL
        }
        ([] | [_], [] | [_]) => known.len() >= SHORTEST_TO_MISSPELL,
        _ => false,
    };
    is_slip && !differ_in_tags(written, known)
}

/// As `wheel_fl` and `wheel_fr` do, or `guard` and `guardB`.
fn differ_in_tags(one: &[char], other: &[char]) -> bool {
    let (one_words, one_tags) = words_and_tags(one);
    let (other_words, other_tags) = words_and_tags(other);
    !one_words.is_empty() && one_words == other_words && one_tags != other_tags
}

fn words_and_tags(name: &[char]) -> (Vec<&[char]>, Vec<&[char]>) {
    let parts = name.split(|letter| !letter.is_alphanumeric());
    let words = parts.flat_map(|part| part.chunk_by(|one, next| !(one.is_lowercase() && next.is_uppercase())));
    words.partition(|word| word.len() > LONGEST_TAG)
}

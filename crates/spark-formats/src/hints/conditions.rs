//! When one track is sure to play, given that another does.

use spark_sequencer::Track;

use crate::language::same_language;

/// Whether nothing but the game can turn it off.
pub(super) fn always_plays(track: &Track) -> bool {
    track.enabled && track.when.is_none() && track.language.is_none()
}

/// Conditions are compared as text, so this may miss a pair but never invents one.
pub(super) fn plays_whenever(track: &Track, other: &Track) -> bool {
    let is_in_language = |own: &str| other.language.as_deref().is_some_and(|language| same_language(own, language));
    track.enabled
        && (track.when.is_none() || track.when == other.when)
        && track.language.as_deref().is_none_or(is_in_language)
}

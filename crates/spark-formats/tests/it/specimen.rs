//! The sequencer's specimen has every field and variant of a draft, so these fail when one is added and forgotten here.

use spark_formats::{Error, Loaded, to_json};
use spark_sequencer::__internal::specimen;
use spark_sequencer::{Draft, Length, Time, TrackKind};

use crate::support::{diagnostics, load};

fn draft_of(outcome: &Result<Loaded, Error>) -> Option<&Draft> {
    match outcome {
        Ok(loaded) => Some(loaded.draft()),
        Err(error) => error.draft().map(|(draft, _)| draft),
    }
}

#[test]
fn every_field_and_variant_is_carried_through_json() {
    let text = to_json(&specimen());
    assert_eq!(draft_of(&load(&text)), Some(&specimen()), "{text}");
}

#[test]
fn every_kind_of_cue_is_warned_of_when_it_is_past_the_end() {
    for track in specimen().tracks {
        let is_only_curves = matches!(
            track.kind,
            TrackKind::Camera(_)
                | TrackKind::Fade(_)
                | TrackKind::TimeScale(_)
                | TrackKind::Follow(_)
                | TrackKind::Shake(_)
        );
        let mut draft = Draft::new("late");
        draft.duration = Length::Fixed(Time::ZERO);
        draft.tracks.push(track);

        let outcome = load(to_json(&draft));
        let is_warned = diagnostics(&outcome).iter().any(|one| one.to_string().contains("so it is never reached"));
        assert_eq!(is_warned, !is_only_curves, "{}", draft.tracks[0].kind.type_name());
    }
}

//! A draft survives being saved.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spark_formats::to_json;
use spark_sequencer::{Draft, Keys, PropertyTrack};

use crate::drafts::Dice;
use crate::support::{draft, load};

pub(crate) fn drafts() -> impl Strategy<Value = Draft> {
    Just(()).prop_perturb(|(), random| Dice(random).draft(2))
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_draft_survives_json(original in drafts()) {
        let (text, outcome) = (to_json(&original), load(to_json(&original)));
        prop_assert!(serde_json::from_str::<serde_json::Value>(&text).is_ok(), "{text}");
        let read = outcome.as_ref().map_or_else(|error| error.draft().map(|(draft, _)| draft), |loaded| Some(loaded.draft()));
        prop_assert_eq!(read, Some(&original), "{}\n{:?}", text, outcome.as_ref().err());
        prop_assert_eq!(outcome.is_ok(), original.build().is_ok());
    }

    #[test]
    fn a_draft_survives_binary(original in drafts()) {
        prop_assert_eq!(Draft::from_bytes(&original.to_bytes().unwrap()).unwrap(), original);
    }
}

#[test]
fn numbers_keep_their_bits() {
    // The last is the one f32 that goes wrong if it is read as an f64 first.
    for number in [-0.0, f32::MIN_POSITIVE, f32::from_bits(1), f32::MAX, 16_777_216.0, 7.038_531e-26] {
        let original = Draft::new("n").track("", PropertyTrack::new("a", "p").keys::<f32>(Keys::constant(number)));
        assert_eq!(draft(to_json(&original)).to_bytes().unwrap(), original.to_bytes().unwrap(), "{number}");
    }
}

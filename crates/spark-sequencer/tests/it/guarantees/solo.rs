//! A lone player and its world, which commands are given to, and a way to compare two of them.

use std::collections::BTreeMap;
use std::convert::identity;

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::*;

use super::exceptions::{at_any_depth, moves_what_was_captured};
use super::heard::{describe_all, describe_span};
use super::live::without_its_turn;
use super::world::World;
use crate::random::{Command, Offer};

/// The game moves nothing here, so no guarantee has an exception for what is captured from it.
pub(super) struct Solo {
    pub(super) player: Player,
    pub(super) world: World,
}

impl Solo {
    /// Playing, in a game that for some seeds has no hierarchy.
    pub(super) fn new(draft: &Draft, seed: u64) -> Self {
        let mut player = Player::new(draft.build().unwrap());
        player.play();
        Self { player, world: World::new(!seed.is_multiple_of(3)) }
    }

    /// The same, under an origin for some seeds.
    pub(super) fn placed(draft: &Draft, seed: u64) -> Self {
        let mut solo = Self::new(draft, seed);
        if seed.is_multiple_of(4) {
            Command::Origin(30.0).apply(&mut solo.player);
        }
        solo
    }

    pub(super) fn update(&mut self, step: Time) {
        self.world.begin_update(Offer::Everything);
        self.player.update(step, &mut self.world);
        assert_eq!(self.world.breaches, [""; 0]);
    }

    pub(super) fn perform(&mut self, command: &Command) {
        if moves_what_was_captured(&self.player, command) {
            return;
        }
        if let Some(step) = command.apply(&mut self.player) {
            self.update(step);
        }
    }

    /// The `wanted` deliveries since this was last called.
    pub(super) fn take_cues(&mut self, wanted: impl Fn(&Delivery) -> bool) -> Result<Vec<String>, TestCaseError> {
        describe_all(&self.world.take_log(), wanted)
    }

    /// Whether its camera may be blended over the game's.
    fn may_mix_cameras(&self) -> bool {
        let blends = |blend_in: Time, blend_out: Time| blend_in.max(blend_out) > Time::ZERO;
        let has_blended_child = |draft: &Draft| {
            draft.tracks.iter().any(|track| match &track.kind {
                TrackKind::Sequence(children) => {
                    children.clips.iter().any(|clip| blends(clip.blend_in, clip.blend_out))
                }
                _ => false,
            })
        };
        let draft = self.player.sequence().draft();
        let may_be_faint = self.player.weight() < 1.0 || blends(draft.blend_in, draft.blend_out);
        self.world.has_read_gameplay_camera && (may_be_faint || at_any_depth(&draft, &has_blended_child))
    }

    /// All that the game shows, to the bit, but for jump flags and ids.
    fn picture(&self, compared: fn(Camera) -> Camera) -> BTreeMap<String, String> {
        let mut picture = BTreeMap::<_, String>::new();
        for (name, entity) in self.world.listed() {
            // Several that were kept may have one name.
            *picture.entry(format!("the transform of {name}")).or_default() += &format!("{:?}", entity.transform);
            *picture.entry(format!("the rest of {name}")).or_default() +=
                &format!("{:?} {:?}", entity.properties, entity.clips);
        }
        let recorder = &self.world.recorder;
        let mut subtitles: Vec<_> = recorder.subtitles().iter().map(Subtitle::text).collect();
        subtitles.sort_unstable();
        let mut spans: Vec<_> = recorder.running_spans().iter().map(|span| describe_span(span)).collect();
        spans.sort_unstable();
        picture.insert("the camera".into(), format!("{:?}", self.world.camera.clone().map(compared)));
        picture.insert("the screen".into(), format!("{:?} {subtitles:?}", recorder.fade()));
        picture.insert("the spans".into(), format!("{spans:?}"));
        picture.insert("the time scale".into(), format!("{:?}", self.player.time_scale()));
        picture
    }
}

/// For two that have seen other frames.
pub(super) fn assert_same_but_for_live_turns(left: &Solo, right: &Solo) -> TestCaseResult {
    let is_live = left.may_mix_cameras();
    assert_same_parts(left, right, if is_live { without_its_turn } else { identity })
}

pub(super) fn assert_same_picture(left: &Solo, right: &Solo) -> TestCaseResult {
    assert_same_parts(left, right, identity)
}

/// Part by part, so that a failure names one.
fn assert_same_parts(left: &Solo, right: &Solo, compared: fn(Camera) -> Camera) -> TestCaseResult {
    prop_assert_eq!(left.player.time(), right.player.time(), "the playhead");
    let [left, right] = [left, right].map(|solo| solo.picture(compared));
    for part in left.keys().chain(right.keys()) {
        prop_assert_eq!(left.get(part), right.get(part), "{}", part);
    }
    Ok(())
}

//! A few sequences, and what a game does with several players of them.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use spark_sequencer::{Draft, Time};

use super::acts::{self, Act};
use super::dice::Dice;
use super::drafts;
use super::maker::Style;
use super::pruning::{Shears, answers};
use super::runner::seeds;

#[derive(Clone)]
pub(crate) struct Show {
    pub(crate) scripts: Vec<Script>,
    /// The first starts a player.
    pub(crate) acts: Vec<Act>,
    /// Divides the acts into a past and a future, and stays between the same two as a failure shrinks.
    pub(crate) midpoint: usize,
    pub(crate) seed: u64,
}

/// Two versions of one sequence, under one name.
#[derive(Clone)]
pub(crate) struct Script {
    pub(crate) original: Draft,
    pub(crate) edited: Draft,
}

pub(crate) fn shows(style: Style) -> impl Strategy<Value = Show> {
    let scripts = vec((any::<u64>().no_shrink(), seeds(0..3), seeds(0..6)), 1..4);
    let parts = (any::<u64>().no_shrink(), scripts, seeds(1..4), seeds(0..16), seeds(0..13), answers());
    parts.prop_map(move |(seed, scripts, starts, past, future, answers)| {
        let mut shears = Shears::new(answers);
        let midpoint = starts.len() + past.len();
        let scripts = scripts.iter().enumerate().map(|(index, (seed, markers, tracks))| {
            let mut original = drafts::draft(*seed, markers, tracks, style);
            shears.prune(&mut original);
            original.name = format!("s{index}");
            Script { edited: edit(&original, &mut Dice(!seed)), original }
        });
        let starts = starts.into_iter().map(|seed| Act::Start(acts::options(&mut Dice(seed))));
        let rest = past.into_iter().chain(future).map(|seed| acts::act(&mut Dice(seed)));
        Show { scripts: scripts.collect(), acts: starts.chain(rest).collect(), midpoint, seed }
    })
}

/// Turns the tracks round, drops some, changes some spawns, and changes the length.
fn edit(original: &Draft, dice: &mut Dice) -> Draft {
    let mut edited = original.clone();
    edited.tracks.reverse();
    // A shot may name any camera.
    edited.tracks.retain(|track| track.kind.type_name() == "camera" || !dice.one_in(3));
    for role in &mut edited.roles {
        match (dice.below(6), &mut role.spawn) {
            (0, spawn) => *spawn = None,
            (1, Some(spawn)) => spawn.prefab = "understudy".into(),
            (2, Some(spawn)) => spawn.start = Time::ZERO,
            _ => {}
        }
    }
    edited.markers.clear();
    edited.duration(dice.time(16))
}

/// A line for each track and act: the derived form takes thousands.
impl fmt::Debug for Show {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_edited = self.acts.iter().any(|act| matches!(act, Act::Edit { .. }));
        for script in &self.scripts {
            let mut head = script.original.clone();
            let tracks = std::mem::take(&mut head.tracks);
            writeln!(f, "\n{head:?}")?;
            tracks.iter().try_for_each(|track| writeln!(f, "  {track:?}"))?;
            if is_edited {
                let kinds: Vec<_> = script.edited.tracks.iter().map(|track| track.kind.type_name()).collect();
                let spawns: Vec<_> = script.edited.roles.iter().map(|role| &role.spawn).collect();
                writeln!(f, "  edited: {:?} {kinds:?} {spawns:?}", script.edited.duration)?;
            }
        }
        self.acts.iter().try_for_each(|act| writeln!(f, "{act:?}"))?;
        write!(f, "midpoint {}, seed {}", self.midpoint, self.seed)
    }
}

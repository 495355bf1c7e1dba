//! One sequence, and commands for a lone player of it.

use proptest::prelude::*;
use spark_sequencer::Draft;

use super::commands::{self, Command};
use super::dice::Dice;
use super::drafts;
use super::maker::Style;
use super::pruning::{Shears, answers};
use super::runner::{run, seeds};

#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) draft: Draft,
    pub(crate) commands: Vec<Command>,
    pub(crate) seed: u64,
}

/// A line for each track: the derived form takes thousands.
impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut head = self.draft.clone();
        std::mem::take(&mut head.tracks).iter().try_for_each(|track| writeln!(f, "{track:?}"))?;
        write!(f, "{head:?}\n{:?}\nseed {}", self.commands, self.seed)
    }
}

/// Runs `test` on seeded cases of one sequence and one player's commands.
pub(crate) fn check(seed: u64, style: Style, test: impl Fn(Case) -> Result<(), TestCaseError>) {
    let cases = (any::<u64>().no_shrink(), seeds(0..5), seeds(0..9), seeds(0..24), answers());
    let cases = cases.prop_map(move |(seed, markers, tracks, commands, answers)| {
        let mut draft = drafts::draft(seed, &markers, &tracks, style);
        Shears::new(answers).prune(&mut draft);
        let commands = commands.into_iter().map(|seed| commands::command(&mut Dice(seed)));
        Case { draft, commands: commands.collect(), seed }
    });
    run(seed, cases, test);
}

/// The same, after as many cases that are all stories.
pub(crate) fn check_with_stories(seed: u64, style: Style, test: impl Fn(Case) -> Result<(), TestCaseError>) {
    check(seed, Style::Story, &test);
    check(seed, style, &test);
}

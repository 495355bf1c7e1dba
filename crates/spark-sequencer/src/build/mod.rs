//! From a draft to a sequence, in two steps.
//!
//! *Planning* checks and compiles each draft once, however often it is used as a child. *Flattening* then makes an
//! instance of every use, and gives every value its place in a pose.

mod alone;
mod cameras;
mod cells;
mod checker;
mod children;
mod choices;
mod condition;
mod cues;
mod curves;
mod flatten;
mod following;
mod lanes;
mod markers;
mod motion;
mod order;
mod plan;
mod planner;
mod properties;
mod roles;
mod shared;
mod sound;
mod staging;
mod tracks;
mod warp;

use alloc::vec::Vec;

pub use self::alone::build_child;
use self::checker::Checker;
pub use self::condition::is_in_variable_name;
use self::shared::Shared;
use crate::draft::Draft;
use crate::error::Error;
use crate::sequence::Sequence;

impl Draft {
    /// Checks and compiles the draft.
    ///
    /// # Errors
    /// Every [problem](Error::problems) at once, each with its track and key: a time that is negative or not finite,
    /// a value out of range, a name that nothing has, parents, look-ats or attachments that form a cycle, or a limit
    /// passed. Children may nest 16 deep and number 10,000 once flattened, and roles may nest 256 deep.
    pub fn build(&self) -> Result<Sequence, Error> {
        let mut checker = Checker::default();
        let mut shared = Shared::new(self);
        let (plan, markers) = tracks::plan(self, &mut checker, &mut shared, &mut plan::Plans::default(), 0);
        let program = flatten::flatten(self, &plan, markers, &mut checker);
        let problems = checker.into_problems();
        let Some(mut program) = program.filter(|_| problems.is_empty()) else {
            return Err(Error::draft(&self.name, problems));
        };
        program.variables = shared.variables;
        program.conditions = shared.conditions;
        program.buses = shared.buses;
        program.packed = self.to_bytes()?;
        program.fingerprint = fingerprint(&program.packed);
        Ok(Sequence::new(program))
    }
}

impl Sequence {
    /// Reads a `.spark` file and builds it.
    ///
    /// # Errors
    /// Those of [`Draft::from_bytes`] and [`Draft::build`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Draft::from_bytes(bytes)?.build()
    }

    /// The sequence as a `.spark` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_renamed = self.name() != &*self.program().name;
        let repacked = if is_renamed { self.draft().to_bytes().ok() } else { None };
        repacked.unwrap_or_else(|| self.program().packed.clone())
    }

    /// The draft that it was built from, without loss. It is unpacked on each call.
    pub fn draft(&self) -> Draft {
        // These bytes were written by `Draft::to_bytes`, so they are readable.
        let draft = Draft::from_bytes(&self.program().packed).unwrap_or_else(|_| Draft::new(""));
        Draft { name: self.name().into(), ..draft }
    }
}

/// Snapshots store it, so it is frozen. Each step is a bijection, so a change within one word always shows.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |hash, chunk| {
        let word = chunk.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte));
        (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

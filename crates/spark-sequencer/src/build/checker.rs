//! Collecting the problems of a draft.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Display;

use spark_curves::Time;

use crate::error::PathStep::{self, Field, Index};
use crate::error::Problem;

/// Collects problems, and knows where in the draft the build is.
#[derive(Debug, Default)]
pub(super) struct Checker {
    path: Vec<PathStep>,
    problems: Vec<Problem>,
}

impl Checker {
    pub(super) fn into_problems(self) -> Vec<Problem> {
        self.problems
    }

    /// Moves into a part of the draft. Give the result to [`leave`](Self::leave).
    pub(super) fn enter(&mut self, steps: &[PathStep]) -> usize {
        self.path.extend(steps);
        self.path.len() - steps.len()
    }

    pub(super) fn leave(&mut self, depth: usize) {
        self.path.truncate(depth);
    }

    pub(super) fn report(&mut self, steps: &[PathStep], message: impl Display) {
        let path = self.path.iter().chain(steps).copied().collect();
        self.problems.push(Problem { path, message: message.to_string() });
    }

    /// Reports a problem unless `holds`, which it gives back.
    pub(super) fn require(&mut self, holds: bool, steps: &[PathStep], message: impl Display) -> bool {
        if !holds {
            self.report(steps, message);
        }
        holds
    }

    /// Checks a time or a length of time.
    pub(super) fn time(&mut self, steps: &[PathStep], time: Time) -> bool {
        if time == Time::MIN {
            self.report(steps, "a time must be a finite number");
            return false;
        }
        self.require(time >= Time::ZERO, steps, format_args!("a time cannot be negative, and this is {time}"))
    }

    /// Checks the `start` and `end` of an item of a list.
    pub(super) fn span(&mut self, list: &'static str, index: usize, start: Time, end: Time) {
        let start_is_valid = self.time(&item(list, index, "start"), start);
        let end_is_valid = self.time(&item(list, index, "end"), end);
        if start_is_valid && end_is_valid {
            self.require(
                start <= end,
                &item(list, index, "end"),
                format_args!("it ends at {end}, before its start at {start}"),
            );
        }
    }
}

/// The way to one field of one item of a list.
pub(super) fn item(list: &'static str, index: usize, field: &'static str) -> [PathStep; 3] {
    [Field(list), Index(index), Field(field)]
}

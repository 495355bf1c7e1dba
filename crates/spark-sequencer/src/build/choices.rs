//! Checks and compiles one marker's hold, with its choices and its time limit.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use spark_curves::Time;

use super::checker::Checker;
use super::shared::Shared;
use crate::draft::{Choice, Goto, Marker};
use crate::error::PathStep::{Field, Index};
use crate::index::ConditionId;
use crate::sequence::{CompiledChoice, Hold, TimeLimit};

/// Where a draft's `goto`s may lead.
pub(super) struct Destinations<'a> {
    pub(super) markers: BTreeMap<&'a str, Time>,
    pub(super) end: Time,
}

impl Destinations<'_> {
    /// For the `goto` of what is in hand. It may lie beyond the end.
    pub(super) fn find(&self, goto: &Goto, checker: &mut Checker) -> Option<Time> {
        let Goto::Marker(name) = goto else { return Some(self.end) };
        let found = self.markers.get(name.as_str()).copied();
        checker.require(found.is_some(), &[Field("goto")], format_args!("there is no marker named {name:?}"));
        found
    }
}

/// The checker is at the marker.
pub(super) struct HoldCompiler<'a> {
    pub(super) marker: &'a Marker,
    pub(super) destinations: &'a Destinations<'a>,
    pub(super) checker: &'a mut Checker,
    pub(super) shared: &'a mut Shared,
}

impl HoldCompiler<'_> {
    /// `None` if the marker does not hold.
    pub(super) fn compile(mut self, when: Option<ConditionId>) -> Option<Hold> {
        let marker = self.marker;
        self.check_loop_from();
        let given = [
            ("choices", !marker.choices.is_empty()),
            ("default", marker.default.is_some()),
            ("timeout", marker.timeout.is_some()),
            ("until", marker.until.is_some()),
        ];
        for (field, is_given) in given {
            self.checker.require(
                marker.hold || !is_given,
                &[Field(field)],
                format_args!("`{field}` needs a marker that holds"),
            );
        }
        let choices = self.choices();
        self.check_default(&choices);
        let hold = Hold {
            name: marker.name.as_str().into(),
            time: marker.time,
            skippable: marker.skippable,
            loop_from: marker.loop_from,
            when,
            choices: choices.into(),
            limit: self.limit(),
        };
        marker.hold.then_some(hold)
    }

    fn check_loop_from(&mut self) {
        let Marker { time, hold, loop_from: Some(from), .. } = *self.marker else { return };
        let place = [Field("loopFrom")];
        if self.checker.time(&place, from) {
            self.checker.require(hold, &place, "`loopFrom` needs a marker that holds");
            self.checker.require(
                from < time,
                &place,
                format_args!("`loopFrom` must be earlier than its marker at {time}"),
            );
        }
    }

    fn choices(&mut self) -> Vec<CompiledChoice> {
        let mut ids = BTreeSet::new();
        let mut choices = Vec::new();
        for (index, choice) in self.marker.choices.iter().enumerate() {
            let outside = self.checker.enter(&[Field("choices"), Index(index)]);
            let id = &choice.id;
            self.checker.require(!id.is_empty(), &[Field("id")], "a choice needs an id");
            let is_new = ids.insert(id);
            self.checker.require(is_new, &[Field("id")], format_args!("another choice has the id {id:?}"));
            choices.push(self.choice(choice));
            self.checker.leave(outside);
        }
        choices
    }

    fn choice(&mut self, choice: &Choice) -> CompiledChoice {
        let has_languages = choice.translations.iter().all(|(language, _)| !language.is_empty());
        self.checker.require(has_languages, &[Field("text")], "a language needs a name");
        let mut set = Vec::new();
        for (name, value) in &choice.set {
            match self.shared.variables.check(name, value) {
                Ok(variable) => set.push((variable, value.clone())),
                Err(error) => self.checker.report(&[Field("set")], error),
            }
        }
        let destination = choice.goto.as_ref().and_then(|goto| self.destinations.find(goto, self.checker));
        // A shorter duration must not turn the end into a place behind the hold.
        let end = self.destinations.end.max(self.marker.time);
        let destination = if choice.goto == Some(Goto::End) { Some(end) } else { destination };
        let asks_again = matches!(&choice.goto, Some(Goto::Marker(name)) if *name == self.marker.name);
        CompiledChoice {
            id: choice.id.as_str().into(),
            draft: choice.clone(),
            is_default: self.marker.default.as_ref() == Some(&choice.id),
            when: self.shared.condition(choice.when.as_deref(), &[Field("when")], self.checker),
            set,
            // A branch that begins on the hold's own tick is simply what follows it.
            goto: destination.map(|to| to.min(end)).filter(|to| *to != self.marker.time || asks_again),
        }
    }

    fn check_default(&mut self, choices: &[CompiledChoice]) {
        let Some(id) = &self.marker.default else { return };
        let place = [Field("default")];
        let Some(default) = choices.iter().find(|choice| choice.is_default) else {
            return self.checker.report(&place, format_args!("the hold has no choice with the id {id:?}"));
        };
        let is_open = default.draft.when.is_none();
        self.checker.require(is_open, &place, format_args!("a default must always be open, and {id:?} has a `when`"));
        let leads_forwards = default.goto.is_none_or(|to| to > self.marker.time);
        self.checker.require(
            leads_forwards,
            &place,
            format_args!("a default must not lead backwards, and {id:?} does"),
        );
    }

    fn limit(&mut self) -> Option<TimeLimit> {
        let Marker { timeout, until, choices, default, .. } = self.marker;
        self.checker.require(
            timeout.is_none() || until.is_none(),
            &[Field("until")],
            "a hold cannot have both `timeout` and `until`",
        );
        let (field, limit) = match (timeout, until) {
            (Some(timeout), _) => {
                if self.checker.time(&[Field("timeout")], *timeout) {
                    self.checker.require(*timeout > Time::ZERO, &[Field("timeout")], "a timeout must be above 0");
                }
                ("timeout", TimeLimit::Timeout(*timeout))
            }
            (None, Some(bus)) => ("until", TimeLimit::Until(self.shared.bus(bus, &[Field("until")], self.checker))),
            (None, None) => return None,
        };
        let has_way_on = choices.is_empty() || default.is_some();
        self.checker.require(
            has_way_on,
            &[Field(field)],
            format_args!("beside choices, `{field}` needs a `default` to take"),
        );
        Some(limit)
    }
}

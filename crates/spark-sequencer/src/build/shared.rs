//! What a draft and all its children share: variables, conditions, buses, and the limit on rate curves.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;

use smallvec::SmallVec;

use super::checker::Checker;
use super::condition::parse;
use super::warp::MAX_WARP_PIECES;
use crate::draft::{Draft, TrackKind};
use crate::error::PathStep::{self, Field};
use crate::index::{BusId, ConditionId, Table};
use crate::sequence::{Expression, Variables};
use crate::wire::MAX_DEPTH;

#[derive(Debug)]
pub(super) struct Shared {
    pub(super) variables: Variables,
    pub(super) conditions: Table<ConditionId, Expression>,
    conditions_by_text: BTreeMap<String, ConditionId>,
    pub(super) buses: Table<BusId, Arc<str>>,
    buses_by_name: BTreeMap<String, BusId>,
    /// How many more straight pieces their rate curves may come to.
    pub(super) warp_pieces_left: usize,
}

impl Shared {
    /// Finds every variable, level by level, so that the outermost default wins.
    pub(super) fn new(root: &Draft) -> Self {
        let mut defaults = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let mut level = SmallVec::from_buf([root]);
        for _ in 0..=MAX_DEPTH {
            if level.is_empty() {
                break;
            }
            for (name, default) in level.iter().flat_map(|draft| &draft.variables) {
                defaults.entry(name.as_str()).or_insert_with(|| default.clone());
            }
            let children = level.into_iter().flat_map(children).filter(|child| seen.insert(Arc::as_ptr(child)));
            level = children.map(Arc::as_ref).collect();
        }
        Self {
            variables: Variables::new(defaults),
            conditions: Table::default(),
            conditions_by_text: BTreeMap::new(),
            buses: Table::default(),
            buses_by_name: BTreeMap::new(),
            warp_pieces_left: MAX_WARP_PIECES,
        }
    }

    pub(super) fn check_variables(&self, draft: &Draft, checker: &mut Checker) {
        let place = [Field("variables")];
        for (name, default) in &draft.variables {
            let has_name = !name.is_empty() && !name.contains(['{', '}']);
            checker.require(
                has_name,
                &place,
                format_args!("a variable needs a name with no braces, and {name:?} is not one"),
            );
            checker.require(default.is_valid(), &place, format_args!("the variable {name:?} must be finite"));
            let Some(shared) = self.variables.named(name).map(|variable| self.variables.defaults[variable].kind())
            else {
                continue;
            };
            checker.require(
                default.kind() == shared,
                &place,
                format_args!(
                    "the variable {name:?} is {} here, but {shared} in a sequence that shares it",
                    default.kind()
                ),
            );
        }
    }

    /// `None` if there is none, or after reporting why it cannot be parsed.
    pub(super) fn condition(
        &mut self,
        text: Option<&str>,
        place: &[PathStep],
        checker: &mut Checker,
    ) -> Option<ConditionId> {
        let text = text?;
        if let Some(known) = self.conditions_by_text.get(text) {
            return Some(*known);
        }
        let expression = parse(text, &self.variables).inspect_err(|message| checker.report(place, message)).ok()?;
        let condition = self.conditions.push(expression);
        self.conditions_by_text.insert(text.into(), condition);
        Some(condition)
    }

    pub(super) fn bus(&mut self, name: &str, place: &[PathStep], checker: &mut Checker) -> BusId {
        checker.require(!name.is_empty(), place, "a bus needs a name");
        *self.buses_by_name.entry(name.into()).or_insert_with(|| self.buses.push(name.into()))
    }
}

fn children(draft: &Draft) -> impl Iterator<Item = &Arc<Draft>> {
    let tracks = draft
        .tracks
        .iter()
        .filter_map(|track| if let TrackKind::Sequence(track) = &track.kind { Some(track) } else { None });
    tracks.flat_map(|track| &track.clips).map(|clip| &clip.sequence)
}

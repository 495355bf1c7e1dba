//! A `when`, parsed and checked.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::variables::Values;
use crate::draft::VariableValue;
use crate::index::VariableId;

/// Its types agree, and its depth is limited.
#[derive(Debug)]
pub(crate) enum Expression {
    Literal(VariableValue),
    Variable(VariableId),
    Compare(Box<[Self; 2]>, Comparison),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
}

/// It holds for the orderings for which this is true.
pub(crate) type Comparison = fn(Ordering) -> bool;

impl Expression {
    pub(crate) fn holds(&self, values: &Values) -> bool {
        match self {
            Self::Literal(_) | Self::Variable(_) => self.value(values) == VariableValue::Bool(true),
            Self::Compare(sides, comparison) => {
                order(&sides[0].value(values), &sides[1].value(values)).is_some_and(comparison)
            }
            Self::Not(inner) => !inner.holds(values),
            Self::And(all) => all.iter().all(|part| part.holds(values)),
            Self::Or(any) => any.iter().any(|part| part.holds(values)),
        }
    }

    fn value(&self, values: &Values) -> VariableValue {
        match self {
            Self::Literal(value) => value.clone(),
            Self::Variable(variable) => values[*variable].clone(),
            Self::Compare(..) | Self::Not(_) | Self::And(_) | Self::Or(_) => self.holds(values).into(),
        }
    }
}

fn order(left: &VariableValue, right: &VariableValue) -> Option<Ordering> {
    match (left, right) {
        (VariableValue::Bool(left), VariableValue::Bool(right)) => Some(left.cmp(right)),
        (VariableValue::Number(left), VariableValue::Number(right)) => left.partial_cmp(right),
        (VariableValue::Text(left), VariableValue::Text(right)) => Some(left.cmp(right)),
        _ => None,
    }
}

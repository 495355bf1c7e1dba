//! Variables' values, and the `when` that tests them.

use std::collections::{BTreeMap, HashSet};

use spark_sequencer::VariableValue;

use super::codecs::{TEXT, UNKNOWN};
use super::table::{Access, Codec, Input, Row, Rows};
use crate::json::{Kind, Node, Writer};
use crate::mentions::name_cost;
use crate::text::quote;

pub(super) type Variables = BTreeMap<String, VariableValue>;

pub(super) const VARIABLES: Codec<Variables> = Codec {
    holds: "variables",
    input: Input::Variables,
    read: |_, node| read_variables(node),
    write: |_, out, variables| {
        out.object(|out| variables.iter().for_each(|(name, value)| write_value(out.field(name), value)));
    },
};

pub(super) const CONDITION: Codec<String> = TEXT.edited_as(Input::Condition);

/// `effect` is what happens only while the condition holds, such as "It fires".
pub(super) fn when_row<'r, T: Clone + 'static>(
    rows: &'r mut Rows<T>,
    when: Access<T, Option<String>>,
    effect: &str,
) -> &'r mut Row<T> {
    rows.optional("when", "When", when, CONDITION, &about_when(effect))
}

pub(super) fn about_when(effect: &str) -> String {
    format!("{effect} only if this condition on the variables holds, such as: gold >= 10 and not paid.")
}

/// Leaves out those that are `null` or wrong.
fn read_variables(node: Node<'_>) -> Option<Variables> {
    if node.kind() != Kind::Object {
        return node.expected("variables with their values, such as { \"gold\": 0 }");
    }
    let mut variables = Variables::new();
    let mut seen = HashSet::new();
    for (name_node, value) in node.members().filter(|(_, value)| value.kind() != Kind::Null) {
        let name = name_node.string()?;
        value.spend_keys(name_cost(&name))?;
        if !seen.insert(name.clone()) {
            name_node.error(format_args!("the variable {} is given twice", quote(&name)), None);
        } else if let Some(value) = read_value(value) {
            variables.insert(name, value);
        }
    }
    Some(variables)
}

/// Unlike elsewhere, quotes always mean text: the value alone gives the variable its type.
fn read_value(node: Node<'_>) -> Option<VariableValue> {
    match node.kind() {
        Kind::Text => node.text().map(|text| VariableValue::Text(text.into())),
        Kind::Bool => node.flag().map(VariableValue::Bool),
        Kind::Number => {
            let number = node.parsed().filter(|number: &f64| number.is_finite());
            number.or_else(|| node.expected("a finite number, of at most 1.7e308")).map(VariableValue::Number)
        }
        _ => node.expected("true, false, a number or text"),
    }
}

fn write_value(out: &mut Writer, value: &VariableValue) {
    match value {
        VariableValue::Bool(flag) => out.raw(flag),
        VariableValue::Text(text) => out.text(text),
        VariableValue::Number(number) => match number.abs() {
            0.0 | 1e-5..1e15 => out.raw(number),
            size if size.is_finite() => out.raw(format_args!("{number:e}")),
            // Bare text would read back as a variable of another type, and a list is refused.
            _ => out.row_list(|out| out.name(number)),
        },
        _ => out.row_list(|out| out.text(UNKNOWN)),
    }
}

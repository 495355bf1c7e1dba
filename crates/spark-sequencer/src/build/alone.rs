//! Building a child apart from its parent, for tools that need its length.

use alloc::collections::BTreeMap;
use alloc::string::String;

use crate::draft::{Draft, VariableValue};
use crate::sequence::Sequence;

/// Builds a child on its own, with the `shared` variables of its family, which its conditions may name.
pub fn build_child(child: &Draft, shared: &BTreeMap<String, VariableValue>) -> Option<Sequence> {
    if shared.keys().all(|name| child.variables.contains_key(name)) {
        return child.build().ok();
    }
    let mut alone = child.clone();
    alone.variables.clone_from(shared);
    alone.build().ok()
}

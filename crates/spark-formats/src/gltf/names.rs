//! The roles of a file's nodes and materials.

use std::collections::{HashMap, HashSet};

/// A name for each item that is unique among `members`: its own, `NAME#INDEX` if that is shared, or `#INDEX` if it has
/// none.
pub fn unique_names(given: &[impl AsRef<str>], members: &[bool]) -> Vec<String> {
    let mut uses = HashMap::new();
    for (name, _) in given.iter().zip(members).filter(|(_, is_member)| **is_member) {
        *uses.entry(name.as_ref()).or_insert(0) += 1;
    }
    let is_unique = |name: &str| !name.is_empty() && uses.get(name) == Some(&1);
    let mut made = HashSet::new();
    let names = given.iter().enumerate().map(|(index, name)| {
        let name = name.as_ref();
        if is_unique(name) {
            return name.to_string();
        }
        // Another item may really be called `NAME#INDEX`.
        let mut name = format!("{name}#{index}");
        while is_unique(&name) || !made.insert(name.clone()) {
            name = format!("{name}#{index}");
        }
        name
    });
    names.collect()
}

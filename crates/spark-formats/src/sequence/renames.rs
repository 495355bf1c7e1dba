//! The `roles` of an include or of a child, which give its roles other names.

use std::collections::BTreeMap;

use super::cast::Cast;
use crate::diagnostic::Severity;
use crate::json::Node;
use crate::text::{did_you_mean, nearest, quote};

/// `cast` is the roles that there are to rename, if that is known.
pub(super) fn read_renames(node: Node<'_>, cast: Option<&Cast>) -> Option<BTreeMap<String, String>> {
    let mut renames = BTreeMap::new();
    for (name, to) in node.object()?.members() {
        to.spend_keys(1)?;
        let (from, Some(to)) = (name.string()?, to.string()) else { continue };
        if let Some(cast) = cast.filter(|cast| !cast.contains(&from) && node.document.report.has_room_for_warnings()) {
            let message = format_args!("there is no role {} to rename", quote(&from));
            name.report(Severity::Warning, message, nearest(&from, cast).map(did_you_mean));
        }
        if renames.insert(from, to).is_some() {
            name.error("this role is renamed twice", None);
        }
    }
    Some(renames)
}

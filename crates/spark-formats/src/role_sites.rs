//! Finding where a role got the name that the outermost sequence knows it by.

use spark_sequencer::PathStep::{Field, Index};

use crate::diagnostic::Severity;
use crate::expansion::{Expansion, InstanceId, Mention};
use crate::json::{Kind, Node};
use crate::places::Place;
use crate::report::Report;

/// The fields that may hold a role's name, or an object or a list that does.
const ROLE_FIELDS: [&str; 10] = ["target", "to", "role", "frame", "of", "attach", "lookAt", "focus", "at", "parent"];
/// The lists of a track whose items may name roles.
const ITEM_LISTS: [&str; 2] = ["cues", "spans"];

/// Reports at the last rename of a role on its way up to the root, or else where it is mentioned.
pub(crate) fn report_role<'a>(
    expansion: &Expansion<'a>,
    mention: Mention<'a>,
    report: &Report,
    severity: Severity,
    message: &str,
    help: String,
) {
    let mut site = Site { place: mention.place, node: mention.place.node(&[]), instance: mention.instance };
    let mut name = mention.written;
    for link in expansion.links(mention.instance) {
        if let Some(renamed) = link.clip.roles.get(name) {
            name = renamed;
            let place = link.holder.place;
            site =
                Site { place, node: place.node(&[Field("clips"), Index(link.index)]), instance: link.holder.instance };
        }
    }
    let renamed_by_include = || {
        let sequence = expansion[site.instance].member.places?.root.node(&[])?;
        let renames = sequence.get("include")?.items().filter_map(|include| include.get("roles"));
        renames.flat_map(Node::members).map(|(_, to)| to).find(|to| is_named(*to, name))
    };
    match site.node.and_then(|node| find_role(node, name)).or_else(renamed_by_include).or(site.node) {
        Some(node) => node.report(severity, message, Some(help)),
        None => report.in_file(severity, site.place.file(), message, Some(help)),
    }
}

struct Site<'a> {
    place: &'a Place,
    /// A track, a role or a clip. `None` if the file is not JSON.
    node: Option<Node<'a>>,
    instance: InstanceId,
}

fn is_named(node: Node<'_>, name: &str) -> bool {
    node.as_text().is_some_and(|text| text == name)
}

fn find_role<'d>(node: Node<'d>, name: &str) -> Option<Node<'d>> {
    match node.kind() {
        Kind::List => node.items().find_map(|item| find_role(item, name)),
        Kind::Object => node.members().find_map(|(field, value)| match &*field.as_text()? {
            // A frame has roles as the names of fields, and a clip's renames have them as values.
            "roles" => value.members().flat_map(|(from, to)| [to, from]).find(|part| is_named(*part, name)),
            // A sound's may be a role. Any other is a curve, which need not be searched.
            "position" => is_named(value, name).then_some(value),
            field if ROLE_FIELDS.contains(&field) || ITEM_LISTS.contains(&field) => find_role(value, name),
            _ => None,
        }),
        _ => is_named(node, name).then_some(node),
    }
}

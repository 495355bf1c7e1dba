use alloc::vec::Vec;

use spark_curves::Time;

/// Closed ranges of time that can be searched in `O(log n)` for each one found, however they overlap.
///
/// They are sorted by start and read as a balanced tree, in which each node knows the latest end beneath it.
#[derive(Debug, Default)]
pub(crate) struct Spans {
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    first: Time,
    last: Time,
    reach: Time,
    item: u32,
}

impl Spans {
    /// From `(first tick, last tick, item)`.
    pub(crate) fn new(spans: impl IntoIterator<Item = (Time, Time, u32)>) -> Self {
        fn measure(nodes: &mut [Node]) -> Time {
            let (before, rest) = nodes.split_at_mut(nodes.len() / 2);
            let Some((node, after)) = rest.split_first_mut() else { return Time::MIN };
            node.reach = node.last.max(measure(before)).max(measure(after));
            node.reach
        }
        let mut nodes: Vec<_> =
            spans.into_iter().map(|(first, last, item)| Node { first, last, reach: last, item }).collect();
        nodes.sort_by_key(|node| node.first);
        measure(&mut nodes);
        Self { nodes }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Visits the items that touch `first..=last`, in order of start.
    pub(crate) fn touching(&self, first: Time, last: Time, visit: &mut impl FnMut(u32)) {
        fn search(nodes: &[Node], first: Time, last: Time, visit: &mut impl FnMut(u32)) {
            let middle = nodes.len() / 2;
            let Some(node) = nodes.get(middle).filter(|node| node.reach >= first) else { return };
            search(&nodes[..middle], first, last, visit);
            if node.first <= last {
                if node.last >= first {
                    visit(node.item);
                }
                search(&nodes[middle + 1..], first, last, visit);
            }
        }
        search(&self.nodes, first, last, visit);
    }
}

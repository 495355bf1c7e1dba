//! Finding the ranges of time that touch a given one.

use alloc::vec::Vec;

use spark_curves::Time;

/// The ticks `first..=last`, and what they belong to.
#[derive(Debug)]
pub(crate) struct Interval<T> {
    pub(crate) first: Time,
    pub(crate) last: Time,
    pub(crate) item: T,
}

/// Intervals that can be searched in `O(log n)` for each one found, however they overlap.
///
/// They are sorted by start and read as a balanced tree: the middle of a slice is its root, and the two halves are its
/// subtrees. Each node knows the latest end beneath it, so a search leaves out the subtrees that are over.
#[derive(Debug)]
pub(crate) struct IntervalTree<T> {
    nodes: Vec<Node<T>>,
}

#[derive(Debug)]
struct Node<T> {
    interval: Interval<T>,
    latest_end: Time,
}

impl<T> Default for IntervalTree<T> {
    fn default() -> Self {
        Self { nodes: Vec::new() }
    }
}

impl<T: Copy> IntervalTree<T> {
    /// Those with the same start stay in the order given.
    pub(crate) fn new(intervals: impl IntoIterator<Item = Interval<T>>) -> Self {
        let mut nodes: Vec<_> =
            intervals.into_iter().map(|interval| Node { latest_end: interval.last, interval }).collect();
        nodes.sort_by_key(|node| node.interval.first);
        find_latest_ends(&mut nodes);
        Self { nodes }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Visits the items that touch `first..=last`, in order of start.
    pub(crate) fn touching(&self, first: Time, last: Time, visit: &mut impl FnMut(T)) {
        search(&self.nodes, first, last, false, visit);
    }

    /// The same, in the opposite order.
    pub(crate) fn touching_reversed(&self, first: Time, last: Time, visit: &mut impl FnMut(T)) {
        search(&self.nodes, first, last, true, visit);
    }
}

fn find_latest_ends<T>(nodes: &mut [Node<T>]) -> Time {
    let (before, rest) = nodes.split_at_mut(nodes.len() / 2);
    let Some((node, after)) = rest.split_first_mut() else { return Time::MIN };
    node.latest_end = node.interval.last.max(find_latest_ends(before)).max(find_latest_ends(after));
    node.latest_end
}

fn search<T: Copy>(nodes: &[Node<T>], first: Time, last: Time, reversed: bool, visit: &mut impl FnMut(T)) {
    let middle = nodes.len() / 2;
    let Some(Node { interval, .. }) = nodes.get(middle).filter(|node| node.latest_end >= first) else { return };
    let before = &nodes[..middle];
    if interval.first > last {
        // Everything after it starts later still.
        return search(before, first, last, reversed, visit);
    }
    let after = &nodes[middle + 1..];
    search(if reversed { after } else { before }, first, last, reversed, visit);
    if interval.last >= first {
        visit(interval.item);
    }
    search(if reversed { before } else { after }, first, last, reversed, visit);
}

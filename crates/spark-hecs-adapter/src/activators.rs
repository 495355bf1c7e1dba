//! Finds the first activator in a volume, without trying them all.
//!
//! The list is filled anew in each frame. Once it has been searched often enough to repay the work, it is arranged in
//! place as a k-d tree: the middle item of any part of it splits the others along their widest axis, and holds a summary
//! of that part. A search passes over each part whose summary lies outside the volume's bounds, has none of its groups,
//! or has no activator that comes before the best so far.
//!
//! ```text
//! [ a  B  c   D   e  F  g ]      D sums up a..=g, B sums up a..=c, and F sums up e..=g
//! ```

use hecs::Entity;

/// Arranging costs about as much as this many plain searches.
const PLAIN_SEARCHES: usize = 32;

#[derive(Default)]
pub(crate) struct Activators {
    items: Vec<Item>,
    searches: usize,
}

/// What a trigger looks for.
pub(crate) struct Wanted<F> {
    pub(crate) except: Entity,
    pub(crate) groups: u32,
    pub(crate) center: [f32; 3],
    /// How far the volume reaches from its centre along the world's axes, at most.
    pub(crate) reach: [f32; 3],
    /// The exact test of a position.
    pub(crate) contains: F,
}

#[derive(Clone, Copy)]
struct Item {
    entity: Entity,
    groups: u32,
    position: [f32; 3],
    /// Its place in the world's order, which decides among several in one volume.
    order: usize,
    part: Summary,
}

#[derive(Clone, Copy)]
struct Summary {
    low: [f32; 3],
    high: [f32; 3],
    groups: u32,
    least_order: usize,
}

impl Summary {
    const EMPTY: Self =
        Self { low: [f32::INFINITY; 3], high: [f32::NEG_INFINITY; 3], groups: 0, least_order: usize::MAX };

    fn with(mut self, item: &Item) -> Self {
        for (axis, coordinate) in item.position.into_iter().enumerate() {
            self.low[axis] = self.low[axis].min(coordinate);
            self.high[axis] = self.high[axis].max(coordinate);
        }
        self.groups |= item.groups;
        self.least_order = self.least_order.min(item.order);
        self
    }

    /// Of a part that has been arranged.
    fn of(part: &[Item]) -> &Self {
        part.get(part.len() / 2).map_or(&Self::EMPTY, |middle| &middle.part)
    }
}

impl Activators {
    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.searches = 0;
    }

    pub(crate) fn push(&mut self, entity: Entity, groups: u32, position: [f32; 3]) {
        self.items.push(Item { entity, groups, position, order: self.items.len(), part: Summary::EMPTY });
    }

    /// Of those that are wanted, the one that was pushed first.
    pub(crate) fn first(&mut self, wanted: &Wanted<impl Fn([f32; 3]) -> bool>) -> Option<Entity> {
        self.searches += 1;
        if self.searches <= PLAIN_SEARCHES {
            return self.items.iter().find(|item| wanted.accepts(item)).map(|item| item.entity);
        }
        if self.searches == PLAIN_SEARCHES + 1 {
            arrange(&mut self.items);
        }
        wanted.search(&self.items, None).map(|item| item.entity)
    }
}

fn arrange(part: &mut [Item]) {
    if part.is_empty() {
        return;
    }
    let summary = part.iter().fold(Summary::EMPTY, Summary::with);
    let width = |axis: usize| summary.high[axis] - summary.low[axis];
    let axis = (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest });
    let (before, middle, after) =
        part.select_nth_unstable_by(part.len() / 2, |a, b| a.position[axis].total_cmp(&b.position[axis]));
    middle.part = summary;
    arrange(before);
    arrange(after);
}

impl<F: Fn([f32; 3]) -> bool> Wanted<F> {
    fn accepts(&self, item: &Item) -> bool {
        item.entity != self.except && item.groups & self.groups != 0 && (self.contains)(item.position)
    }

    /// A reach that is NaN rules nothing out.
    fn rules_out(&self, part: &Summary) -> bool {
        let is_beside = |axis: usize| {
            let (center, reach) = (self.center[axis], self.reach[axis]);
            part.low[axis] - center > reach || center - part.high[axis] > reach
        };
        part.groups & self.groups == 0 || (0..3).any(is_beside)
    }

    /// The earlier of `best` and the first that is wanted in `part`.
    fn search<'a>(&self, part: &'a [Item], mut best: Option<&'a Item>) -> Option<&'a Item> {
        let to_beat = best.map_or(usize::MAX, |best| best.order);
        let summary = Summary::of(part);
        if summary.least_order >= to_beat || self.rules_out(summary) {
            return best;
        }
        let middle = part.len() / 2;
        if part[middle].order < to_beat && self.accepts(&part[middle]) {
            best = Some(&part[middle]);
        }
        // In a crowded volume, the half with the earlier activator rules out the other.
        let mut halves = [&part[..middle], &part[middle + 1..]];
        halves.sort_unstable_by_key(|half| Summary::of(half).least_order);
        halves.into_iter().fold(best, |best, half| self.search(half, best))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_search_tests_few_positions_however_many_are_inside_or_outside() {
        let mut world = hecs::World::new();
        let entities: Vec<_> = (0..10_000).map(|_| world.spawn(())).collect();
        let mut activators = Activators::default();
        for (index, entity) in entities.iter().enumerate() {
            activators.push(*entity, 1, [-((index / 100) as f32), 0.0, (index % 100) as f32]);
        }
        let tests = Cell::new(0);
        let mut first = |center: [f32; 3], reach: f32| {
            let contains = |position: [f32; 3]| {
                tests.set(tests.get() + 1);
                (0..3).all(|axis| (position[axis] - center[axis]).abs() <= reach)
            };
            activators.first(&Wanted { except: Entity::DANGLING, groups: 1, center, reach: [reach; 3], contains })
        };
        (0..PLAIN_SEARCHES).for_each(|_| _ = first([0.0; 3], 1.0));
        for (center, reach, expected) in [
            ([-50.0, 0.0, 7.0], 0.1, Some(entities[5007])),
            ([-50.5, 0.0, 7.5], 0.1, None),
            ([0.0; 3], 1000.0, Some(entities[0])),
        ] {
            tests.set(0);
            assert_eq!(first(center, reach), expected);
            assert!(tests.get() <= 30, "{tests:?}");
        }
    }
}

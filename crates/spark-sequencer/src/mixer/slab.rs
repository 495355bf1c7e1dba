use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// Gives each key an index for as long as someone holds it. Indexes are dense, and are used again.
#[derive(Debug)]
pub(super) struct Slab<K> {
    indexes: BTreeMap<K, u32>,
    entries: Vec<(K, u32)>,
    /// No longer held, but still to be written in this update.
    dropped: Vec<u32>,
    free: Vec<u32>,
    /// How many keys have more than one holder.
    contested: usize,
}

impl<K> Default for Slab<K> {
    fn default() -> Self {
        Self { indexes: BTreeMap::new(), entries: Vec::new(), dropped: Vec::new(), free: Vec::new(), contested: 0 }
    }
}

impl<K: Copy + Ord> Slab<K> {
    /// The index is at most one past the greatest given before.
    pub(super) fn hold(&mut self, key: K) -> u32 {
        let index = *self.indexes.entry(key).or_insert_with(|| {
            let index = self.free.pop().unwrap_or(self.entries.len() as u32);
            match self.entries.get_mut(index as usize) {
                Some(entry) => *entry = (key, 0),
                None => self.entries.push((key, 0)),
            }
            // So that letting go never allocates.
            reserve_total(&mut self.dropped, self.entries.len());
            reserve_total(&mut self.free, self.entries.len());
            index
        });
        self.entries[index as usize].1 += 1;
        self.contested += usize::from(self.holders(index) == 2);
        index
    }

    pub(super) fn let_go(&mut self, index: u32) {
        self.entries[index as usize].1 -= 1;
        match self.holders(index) {
            0 => self.dropped.push(index),
            1 => self.contested -= 1,
            _ => {}
        }
    }

    /// Frees the indexes that were dropped and not taken up again.
    pub(super) fn sweep(&mut self) {
        for index in self.dropped.drain(..) {
            let (key, holders) = self.entries[index as usize];
            if holders == 0 && self.indexes.remove(&key).is_some() {
                self.free.push(index);
            }
        }
    }

    #[inline]
    pub(super) fn key(&self, index: u32) -> K {
        self.entries[index as usize].0
    }

    pub(super) fn holders(&self, index: u32) -> u32 {
        self.entries[index as usize].1
    }

    pub(super) fn is_contested(&self) -> bool {
        self.contested > 0
    }
}

pub(super) fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}

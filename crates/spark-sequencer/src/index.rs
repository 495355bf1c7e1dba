//! Typed indices, and the tables that they index.
//!
//! A sequence is a handful of flat lists that refer to each other by position. Each list has an index type of its own,
//! so that a track's index cannot be used to look up a role. None of these is public or stored.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Index, IndexMut};

use smallvec::SmallVec;

pub(crate) trait Id: Copy {
    /// `build`'s limits keep every list far shorter than `u32::MAX`.
    fn new(index: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(u32);

        impl Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A role of the whole program.
    RoleId;
    /// A track of the whole program, children's included.
    TrackId;
    /// One use of a compiled draft: the root, or a child clip.
    InstanceId;
    /// A driver of a transform channel.
    DriverId;
    /// A driver of a property.
    PropertyDriverId;
    /// One property of one role.
    RolePropertyId;
    /// One of a program's languages.
    LanguageId;
    /// One of a program's variables.
    VariableId;
    /// One of a program's conditions. Those with the same text are one.
    ConditionId;
    /// One of a program's buses.
    BusId;
    /// A role as one draft numbers it. An instance maps it to a [`RoleId`].
    LocalRole;
    /// A track as one draft numbers it. An instance maps it to a [`TrackId`].
    LocalTrack;
    /// A camera track among those of one draft.
    LocalCamera;
    /// A cue among those of one draft.
    CueId;
    /// A curve among those of its kind (number, vector, rotation or colour) in a `CurveSet`.
    Lane;
    /// One span of an attach track, in one instance.
    AttachId;
    /// A role together with what is spawned for it.
    ActorId;
    /// One source of one damped follow.
    TrailId;
    /// A slot of the mixer: the transform, or one property, of one entity.
    SlotId;
    /// One property path, whose values a sink receives together.
    BatchId;
}

impl InstanceId {
    pub(crate) const ROOT: Self = Self(0);
}

/// A list of `T` that is indexed by `I`. It dereferences to a slice for everything else.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Table<I, T, Storage = Vec<T>> {
    items: Storage,
    marker: PhantomData<fn(I) -> T>,
}

/// A table that holds up to `N` items inline. Most players move one entity, and so need no allocation for theirs.
pub(crate) type ShortTable<I, T, const N: usize = 1> = Table<I, T, SmallVec<[T; N]>>;

impl<I: Id, T, Storage: Deref<Target = [T]>> Table<I, T, Storage> {
    pub(crate) fn filled(item: T, length: usize) -> Self
    where
        T: Clone,
        Storage: FromIterator<T>,
    {
        core::iter::repeat_n(item, length).collect()
    }

    /// The id that the next item would get.
    pub(crate) fn next_id(&self) -> I {
        I::new(self.items.len())
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T, Storage> {
        (0..self.items.len()).map(I::new)
    }

    pub(crate) fn with_ids<'a>(&'a self) -> impl DoubleEndedIterator<Item = (I, &'a T)>
    where
        T: 'a,
    {
        self.items.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    pub(crate) fn with_ids_mut<'a>(&'a mut self) -> impl Iterator<Item = (I, &'a mut T)>
    where
        T: 'a,
        Storage: DerefMut,
    {
        self.items.iter_mut().enumerate().map(|(index, item)| (I::new(index), item))
    }
}

impl<I: Id, T> Table<I, T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), marker: PhantomData }
    }

    pub(crate) fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        self.items.push(item);
        id
    }

    /// Adds copies of `filler` until `id` is valid.
    pub(crate) fn grow_to(&mut self, id: I, filler: T)
    where
        T: Clone,
    {
        if self.items.len() <= id.index() {
            self.items.resize(id.index() + 1, filler);
        }
    }

    pub(crate) fn into_vec(self) -> Vec<T> {
        self.items
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }
}

impl<I, T, Storage: Default> Default for Table<I, T, Storage> {
    fn default() -> Self {
        Self { items: Storage::default(), marker: PhantomData }
    }
}

impl<I, T, Storage: FromIterator<T>> FromIterator<T> for Table<I, T, Storage> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self { items: items.into_iter().collect(), marker: PhantomData }
    }
}

impl<I, T, Storage: Deref<Target = [T]>> Deref for Table<I, T, Storage> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<I, T, Storage: DerefMut<Target = [T]>> DerefMut for Table<I, T, Storage> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<I: Id, T, Storage: Deref<Target = [T]>> Index<I> for Table<I, T, Storage> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T, Storage: DerefMut<Target = [T]>> IndexMut<I> for Table<I, T, Storage> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

/// Makes room for `total` items, so that a later update can fill the list without allocating.
pub(crate) fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}

/// Counts the times that a value is borrowed to be changed, so that what is worked out from it can be kept until then.
#[derive(Debug, Default)]
pub(crate) struct Versioned<T> {
    value: T,
    version: Version,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version(u64);

impl<T> Versioned<T> {
    #[inline]
    pub(crate) fn version(&self) -> Version {
        self.version
    }
}

impl<T> Deref for Versioned<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Versioned<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.version.0 += 1;
        &mut self.value
    }
}

/// What lists of names are sorted by, since numbers are far quicker to search than text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameHash(u32);

impl NameHash {
    pub(crate) fn of(name: &str) -> Self {
        Self(crc32fast::hash(name.as_bytes()))
    }

    /// The items of a sorted list that may have the name.
    pub(crate) fn matches<T: Copy>(self, sorted: &[(Self, T)]) -> impl Iterator<Item = T> {
        let first = sorted.partition_point(|(hash, _)| *hash < self);
        sorted[first..].iter().take_while(move |(hash, _)| *hash == self).map(|(_, item)| *item)
    }
}
